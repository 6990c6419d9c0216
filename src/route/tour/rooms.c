/* Rooms are parted at the narrows: a watershed of the distance to the nearest wall. */
#include "base/arithmetic.h"
#include "route/floor_grid.h"
#include "route/tour/floor_plan.h"

#define WALL_HEIGHT 0.8    /* at which walls are looked for, as a share of the stature */
#define FLATTEST_WALL 0.75 /* the upward or downward part of its normal */
#define WALLED_IN 4.0      /* m */
#define LEAST_STOREY 12.0  /* square metres */
#define SMALL_ROOM 8.0     /* square metres */

/* These are half widths, in metres. */
#define WIDEST_DOORWAY 1.0
#define NARROWEST_ROOM 0.58 /* a cupboard is less */
#define NARROW_ROOM 0.9
#define STAIR_BREADTH 0.4 /* the most that an extra spot has, so that it is never a room */
#define WIDENING 1.35     /* of a room against its doorway */

/* ---- Breadth ---- */

static bool offer_wall(rm_floor_plan *plan, int32_t index, roam_vec3 wall) {
    rm_spot *spot = &plan->spots[index];
    const roam_vec3 up = rm_scout_axes(plan->scout, spot->at.position).up;
    const roam_vec3 way = roam_minus(wall, spot->at.position);
    const double height = roam_dot(way, up);
    const double other_storey =
        height - roam_clamp(height, plan->scout->walker.height / 2, plan->scout->walker.height * 1.2);
    const double breadth = roam_length(roam_along(way, up, other_storey - height)) / plan->scout->unit;
    if (breadth >= spot->breadth) return true;
    spot->wall = wall;
    spot->breadth = breadth;
    return rm_add_lead(plan->scout->allocator, &plan->leads, (rm_lead){.key = (float)breadth, .node = index});
}

static rm_progress feel_for_walls(void *work, int32_t turn) {
    rm_floor_plan *plan = work;
    rm_scout *scout = plan->scout;
    rm_spot *spot = &plan->spots[turn];
    const roam_vec3 up = rm_scout_axes(scout, spot->at.position).up;
    const roam_vec3 shoulders = roam_along(spot->at.position, up, WALL_HEIGHT * spot->at.stature);
    const double reach = 2 * scout->walker.radius + rm_floor_spacing(scout, plan->grain) / 2;
    roam_hit hit;
    spot->breadth = RM_WIDE_OPEN;
    spot->room = RM_NO_SPOT;
    if (!rm_is_upright(plan, spot) && !offer_wall(plan, turn, shoulders)) return RM_NO_MEMORY;
    if (rm_scout_nearest(scout, shoulders, reach, ROAM_MASK_EYE, &hit) &&
        fabs(roam_dot(hit.normal, up)) < FLATTEST_WALL && !offer_wall(plan, turn, hit.point))
        return RM_NO_MEMORY;
    return rm_more_if(turn + 1 < plan->spot_count);
}

static rm_progress pass_walls_on(void *work, int32_t turn) {
    rm_floor_plan *plan = work;
    (void)turn;
    if (plan->leads.count == 0) return RM_DONE;
    const rm_spot *spot = &plan->spots[rm_take_lead(&plan->leads).node];
    for (int32_t i = 0; i < spot->neighbour_count; i++)
        if (!offer_wall(plan, spot->neighbours[i], spot->wall)) return RM_NO_MEMORY;
    return RM_PAUSED;
}

static rm_progress rank_by_breadth(void *work, int32_t turn) {
    rm_floor_plan *plan = work;
    const roam_allocator *allocator = plan->scout->allocator;
    if (turn == 0) plan->broadest = rm_allocate(allocator, (size_t)plan->spot_count, sizeof *plan->broadest);
    if (plan->spots[turn].is_extra) plan->spots[turn].breadth = rm_lesser(plan->spots[turn].breadth, STAIR_BREADTH);
    const rm_lead lead = {.key = (float)-plan->spots[turn].breadth, .node = turn};
    plan->walled_count += plan->spots[turn].breadth < WALLED_IN;
    if (!plan->broadest || !rm_add_lead(allocator, &plan->leads, lead)) return RM_NO_MEMORY;
    return rm_more_if(turn + 1 < plan->spot_count);
}

/* ---- The watershed. Until the rooms are numbered, a spot's `room` leads toward the broadest spot of it ---- */

static int32_t heart_of(rm_spot *spots, int32_t spot) {
    while (spots[spot].room != spot) spot = spots[spot].room = spots[spots[spot].room].room;
    return spot;
}

static bool is_between_walls(const rm_floor_plan *plan, const rm_spot *spot) {
    rm_scout *scout = plan->scout;
    const roam_vec3 up = rm_scout_axes(scout, spot->at.position).up;
    const roam_vec3 shoulders = roam_along(spot->at.position, up, WALL_HEIGHT * spot->at.stature);
    const roam_vec3 across = roam_unit(roam_flattened(roam_minus(shoulders, spot->wall), up));
    const roam_vec3 end = roam_along(shoulders, across, (2 * WIDEST_DOORWAY - spot->breadth) * scout->unit);
    roam_hit hit;
    return rm_scout_cast(scout, shoulders, end, scout->walker.radius, ROAM_MASK_EYE, &hit);
}

/* Unlike a ledge. The jambs may be a spot further on. */
static bool is_doorway(const rm_floor_plan *plan, const rm_spot *narrows) {
    if (narrows->is_extra || !rm_is_upright(plan, narrows)) return false;
    for (int32_t i = 0; i < narrows->neighbour_count; i++) {
        const rm_spot *other = &plan->spots[narrows->neighbours[i]];
        if (other->breadth < WIDEST_DOORWAY && is_between_walls(plan, other)) return true;
    }
    return is_between_walls(plan, narrows);
}

/* Other narrows, such as steps, part off a storey but not a niche. */
static bool is_room_apart(const rm_floor_plan *plan, const rm_spot *heart, const rm_spot *narrows) {
    const double spacing = rm_floor_spacing(plan->scout, plan->grain) / plan->scout->unit;
    return narrows->breadth < WIDEST_DOORWAY &&
           heart->breadth >= rm_greater(NARROWEST_ROOM, WIDENING * narrows->breadth) &&
           (heart->basin * spacing * spacing >= LEAST_STOREY || is_doorway(plan, narrows));
}

static rm_progress grow_rooms(void *work, int32_t turn) {
    rm_floor_plan *plan = work;
    rm_spot *spots = plan->spots;
    const int32_t index = plan->broadest[turn] = rm_take_lead(&plan->leads).node;
    rm_spot *spot = &spots[index];
    int32_t inward = index;
    for (int32_t i = 0; i < spot->neighbour_count; i++) {
        const int32_t other = spot->neighbours[i];
        if (spots[other].room != RM_NO_SPOT && (inward == index || spots[other].breadth > spots[inward].breadth))
            inward = other;
    }
    spot->room = inward;
    spots[heart_of(spots, index)].basin += !spot->is_extra;
    for (int32_t i = 0; i < spot->neighbour_count; i++) {
        if (spots[spot->neighbours[i]].room == RM_NO_SPOT) continue;
        const int32_t ours = heart_of(spots, index), theirs = heart_of(spots, spot->neighbours[i]);
        const int32_t lesser = spots[ours].breadth < spots[theirs].breadth ? ours : theirs;
        if (ours == theirs) continue;
        spots[lesser].is_apart = spots[lesser].is_apart || is_room_apart(plan, &spots[lesser], spot);
        if (spots[lesser].is_apart) continue;
        spots[lesser].room = ours + theirs - lesser;
        spots[spots[lesser].room].basin += spots[lesser].basin;
    }
    return rm_more_if(turn + 1 < plan->spot_count);
}

/* A heart keeps its room's number in `node`, which the flood has finished with. */
static rm_progress number_rooms(void *work, int32_t turn) {
    rm_floor_plan *plan = work;
    rm_spot *spot = &plan->spots[turn];
    spot->room = heart_of(plan->spots, turn);
    if (spot->room == turn) {
        if (!RM_RESERVE(plan->scout->allocator, plan->rooms, plan->room_capacity, plan->room_count + 1))
            return RM_NO_MEMORY;
        plan->rooms[plan->room_count] =
            (rm_room){.bounds = {spot->at.position, spot->at.position}, .breadth = spot->breadth};
        spot->node = plan->room_count++;
    }
    return rm_more_if(turn + 1 < plan->spot_count);
}

static rm_progress measure_rooms(void *work, int32_t turn) {
    rm_floor_plan *plan = work;
    rm_spot *spot = &plan->spots[turn];
    spot->room = plan->spots[spot->room].node;
    rm_room *room = &plan->rooms[spot->room];
    const roam_vec3 p = spot->at.position, low = room->bounds.low, high = room->bounds.high;
    room->bounds = (roam_box){{rm_lesser(low.x, p.x), rm_lesser(low.y, p.y), rm_lesser(low.z, p.z)},
                              {rm_greater(high.x, p.x), rm_greater(high.y, p.y), rm_greater(high.z, p.z)}};
    room->spot_count += !spot->is_extra;
    return rm_more_if(turn + 1 < plan->spot_count);
}

rm_progress rm_find_rooms(void *plan, int32_t turn) {
    static rm_chore_fn *const chores[] = {feel_for_walls, pass_walls_on, rank_by_breadth, grow_rooms, number_rooms,
                                          measure_rooms,  NULL};
    rm_floor_plan *divided = plan;
    (void)turn;
    return rm_do_chores(divided->scout, chores, &divided->mark, plan);
}

bool rm_is_small_room(const rm_floor_plan *plan, int32_t room) {
    const double spacing = rm_floor_spacing(plan->scout, plan->grain) / plan->scout->unit;
    return plan->rooms[room].breadth < NARROW_ROOM && plan->rooms[room].spot_count * spacing * spacing < SMALL_ROOM;
}
