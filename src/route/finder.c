#include "route/finder.h"

#include "base/arithmetic.h"
#include "route/floor_grid.h"
#include "route/octree.h"
#include <string.h>

#define SEARCHED 0.8 /* the progress when the search is over */

enum { WALK_PASSES = 2, FLIGHT_PASSES = 4 };

/* ---- What has been learnt ---- */

static bool is_same_character(const rm_walker *a, const rm_walker *b) {
    return a->radius == b->radius && a->height == b->height && a->lowest == b->lowest && a->step == b->step &&
           a->steepest == b->steepest && a->ducks == b->ducks;
}

/* A host whose world moves does not say when. Where up varies, a grid is laid for one plan's neighbourhood. */
static bool is_same_world(const rm_scout *then, const rm_scout *now) {
    return then->world && then->edition == now->edition && then->unit == now->unit && !now->world->cast.ask_in_time &&
           !now->world->up && rm_is_same_vec(then->level.up, now->level.up) &&
           rm_is_same_vec(then->level.side, now->level.side);
}

static bool has_room_to_learn(const rm_graph *graph) {
    return graph->node_count < RM_MOST_NODES / 4 && graph->link_count < RM_MOST_LINKS / 4;
}

void rm_refresh_finder(rm_scout *scout, rm_finder *finder, roam_vec3 near) {
    const bool is_same = is_same_world(&finder->learnt_by, scout);
    finder->air.medium = rm_air_medium();
    finder->floor.medium = rm_floor_medium();
    if (!is_same || !has_room_to_learn(&finder->air)) rm_reset_graph(scout, &finder->air, near);
    if (!is_same || !has_room_to_learn(&finder->floor) || scout->has_plane ||
        !is_same_character(&finder->learnt_by.walker, &scout->walker))
        rm_reset_graph(scout, &finder->floor, near);
    scout->has_plane = false;
    scout->plane_margin = 0;
    finder->learnt_by = *scout;
}

void rm_release_finder(const rm_scout *scout, rm_finder *finder) {
    rm_release_graph(scout, &finder->air);
    rm_release_graph(scout, &finder->floor);
    rm_release_search(scout, &finder->search);
    rm_release(scout->allocator, finder->shortener.shorter.points);
    rm_release(scout->allocator, finder->way.points);
}

/* ---- The stages. Each returns false if there is no memory ---- */

static rm_graph *graph_in_use(rm_finder *finder) {
    return finder->is_on_foot ? &finder->floor : &finder->air;
}

static rm_waypoint end_of_way(const rm_way *way) {
    return way->points[way->count - 1];
}

static bool begin_searching(rm_scout *scout, rm_finder *finder) {
    rm_graph *graph = graph_in_use(finder);
    const int32_t start = rm_add_loose_node(scout, graph, finder->start, 0);
    finder->goal_node = rm_add_loose_node(scout, graph, finder->goal, 0);
    if (start == RM_NO_NODE || finder->goal_node == RM_NO_NODE) return false;
    if (!finder->has_goal) graph->nodes[finder->goal_node].state = RM_NODE_BLOCKED;
    finder->way.count = 1;
    finder->retraced = 0;
    finder->stage = RM_SEARCHING;
    return rm_begin_search(scout, graph, &finder->search, start, finder->goal_node);
}

static bool settle_ends(rm_scout *scout, rm_finder *finder) {
    const rm_medium *medium = graph_in_use(finder)->medium;
    if (finder->is_on_foot && !rm_is_over_ground(scout, finder->from)) {
        scout->has_plane = true;
        scout->plane = finder->from;
        rm_reset_graph(scout, &finder->floor, finder->from);
    }
    const double stature = finder->is_on_foot ? scout->walker.height : 0;
    finder->start = (rm_waypoint){finder->from, stature};
    finder->goal = (rm_waypoint){finder->to, stature};

    /* An eye in a tight place can still fly away from what is near. */
    const bool has_start = rm_is_within_range(scout, finder->from, finder->to, finder->is_on_foot) &&
                           (medium->settle(scout, finder->from, &finder->start) || !finder->is_on_foot);
    finder->has_goal = medium->settle(scout, finder->to, &finder->goal);
    if (!rm_extend_way(scout->allocator, &finder->way, finder->start)) return false;
    finder->stage = has_start ? RM_GOING_STRAIGHT : RM_WAY_FOUND;
    if (!has_start || (finder->has_goal && medium->is_in_sight(scout, finder->start, finder->goal))) return true;
    return begin_searching(scout, finder);
}

/* An eye starts and ends exactly where it was asked to, though that be nearer to a surface than it flies. */
static bool finish_way(rm_scout *scout, rm_finder *finder) {
    rm_way *way = &finder->way;
    finder->stage = RM_WAY_FOUND;
    if (finder->is_on_foot) return true;
    roam_hit hit;
    if (way->is_whole && !rm_is_same_vec(finder->to, finder->goal.position)) {
        way->is_whole =
            !rm_scout_nearest(scout, finder->to, (1 - 1e-6) * RM_CLEARANCE * scout->unit, ROAM_MASK_EYE, &hit);
        if (way->is_whole && !rm_extend_way(scout->allocator, way, (rm_waypoint){finder->to, 0})) return false;
    }
    if (rm_is_same_vec(finder->from, finder->start.position)) return true;
    if (!rm_extend_way(scout->allocator, way, finder->start)) return false;
    memmove(way->points + 1, way->points, (size_t)(way->count - 1) * sizeof *way->points);
    way->points[0].position = finder->from;
    return true;
}

static bool go_straight(rm_scout *scout, rm_finder *finder) {
    rm_way *way = &finder->way;
    rm_trek trek;
    const rm_passage passage =
        graph_in_use(finder)->medium->travel(scout, end_of_way(way), finder->goal, RM_STRAIGHT, &trek);
    if (passage == RM_STOPPED) return begin_searching(scout, finder);
    if (!rm_add_trek(scout->allocator, way, &trek)) return false;
    way->is_whole = passage == RM_ARRIVED;
    return !way->is_whole || finish_way(scout, finder);
}

/* A search keeps no treks, so the links of the way are travelled once more. */
static bool retrace_link(rm_scout *scout, rm_finder *finder) {
    const rm_graph *graph = graph_in_use(finder);
    const rm_search *search = &finder->search;
    rm_way *way = &finder->way;
    rm_trek trek;
    if (++finder->retraced < search->chain_count) {
        const rm_waypoint next = graph->nodes[search->chain[finder->retraced]].at;
        if (graph->medium->travel(scout, end_of_way(way), next, RM_DODGING, &trek) != RM_ARRIVED) trek.count = 0;
        if (trek.count > 0) trek.count--;
        return rm_add_trek(scout->allocator, way, &trek) && rm_extend_way(scout->allocator, way, next);
    }
    way->is_whole = search->chain[search->chain_count - 1] == finder->goal_node;
    finder->stage = RM_SHORTENING;
    rm_begin_shortening(&finder->shortener, finder->is_on_foot ? WALK_PASSES : FLIGHT_PASSES);
    if (way->is_whole) return true;
    graph->medium->travel(scout, end_of_way(way), finder->goal, RM_APPROACHING, &trek);
    return rm_add_trek(scout->allocator, way, &trek);
}

static bool search_further(rm_scout *scout, rm_finder *finder) {
    const rm_progress progress = rm_search_on(scout, graph_in_use(finder), &finder->search);
    finder->progress = SEARCHED * (progress == RM_DONE ? 1 : rm_search_progress(&finder->search));
    if (progress == RM_DONE) finder->stage = RM_RETRACING;
    return progress != RM_NO_MEMORY;
}

static bool shorten_further(rm_scout *scout, rm_finder *finder) {
    const rm_progress progress = rm_shorten(scout, graph_in_use(finder)->medium, &finder->shortener, &finder->way);
    return progress == RM_DONE ? finish_way(scout, finder) : progress == RM_PAUSED;
}

void rm_begin_way(rm_finder *finder, roam_vec3 from, roam_vec3 to, bool on_foot) {
    finder->from = from;
    finder->to = to;
    finder->is_on_foot = on_foot;
    finder->stage = RM_SETTLING_ENDS;
    finder->progress = 0;
    finder->way.count = 0;
    finder->way.is_whole = false;
}

rm_progress rm_find_way(rm_scout *scout, rm_finder *finder) {
    static bool (*const stages[])(rm_scout *, rm_finder *) = {[RM_SETTLING_ENDS] = settle_ends,
                                                              [RM_GOING_STRAIGHT] = go_straight,
                                                              [RM_SEARCHING] = search_further,
                                                              [RM_RETRACING] = retrace_link,
                                                              [RM_SHORTENING] = shorten_further};
    while (finder->stage != RM_WAY_FOUND) {
        if (!rm_has_budget(scout)) return RM_PAUSED;
        if (!stages[finder->stage](scout, finder)) return RM_NO_MEMORY;
    }
    finder->progress = 1;
    return RM_DONE;
}
