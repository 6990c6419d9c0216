#include "path/route.h"

#include <roam/math.h>

static int32_t leg_in_range(const rm_route *route, int32_t index) {
    if (route->is_closed) return (index + 2 * route->legs) % route->legs;
    return index < 0 ? 0 : index < route->legs ? index : route->legs - 1;
}

static const roam_keyframe *key_after(const roam_path *path, int32_t index) {
    return &path->keys[index + 1 < path->count ? index + 1 : 0];
}

static roam_vec3 leg_chord(const rm_route *route, int32_t index) {
    index = leg_in_range(route, index);
    return roam_minus(key_after(route->path, index)->pose.position, route->path->keys[index].pose.position);
}

rm_arc rm_leg_arc(const rm_route *route, int32_t index) {
    return rm_arc_between(leg_chord(route, index - 1), leg_chord(route, index), leg_chord(route, index + 1));
}

static rm_milestone milestone_after_leg(const rm_route *route, int32_t index, rm_milestone before, double seconds) {
    const rm_arc arc = rm_leg_arc(route, index);
    rm_milestone after = {before.straight + roam_length(arc.chord), before.curved + rm_arc_length(&arc),
                          before.turning};

    /* A camera that turns about its eye may still move by a rounding error. */
    const roam_keyframe *const from = &route->path->keys[index];
    const bool stays = roam_length(arc.chord) <= 1e-13 * roam_length(from->pose.position);
    if (stays && !rm_same_view(from, key_after(route->path, index))) after.turning += seconds;
    return after;
}

void rm_survey_route(roam_path *path, int32_t first_changed) {
    if (path->count == 0) return;
    const rm_route route = {.path = path, .legs = path->count - 1};
    path->milestones[0] = (rm_milestone){0, 0, 0};
    for (int32_t i = first_changed > 2 ? first_changed - 2 : 0; i < route.legs; i++) {
        const double seconds = path->keys[i + 1].time - path->keys[i].time;
        path->milestones[i + 1] = milestone_after_leg(&route, i, path->milestones[i], seconds);
    }
}

/* Alike to the six digits that a file may have been saved with. */
static bool ends_meet(const roam_keyframe *first, const roam_keyframe *last, double length) {
    return roam_distance(first->pose.position, last->pose.position) <= 1e-6 * length &&
           roam_angle_between(first->pose.orientation, last->pose.orientation) <= 1e-5 &&
           fabs(first->fov - last->fov) <= 1e-4;
}

/* Closing bends the first and last legs, so the milestones of the open path need mending there. */
static void close_route(rm_route *route) {
    const roam_path *const path = route->path;
    const int32_t last = path->count - 1;
    const bool needs_leg = !ends_meet(&path->keys[0], &path->keys[last], route->last.straight);
    route->is_closed = true;
    if (needs_leg) route->legs++;

    const rm_arc first_arc = rm_leg_arc(route, 0), last_arc = rm_leg_arc(route, last - 1);
    if (last > 1) route->closing_gain = rm_arc_length(&first_arc) - path->milestones[1].curved;
    route->last.curved = path->milestones[last - 1].curved + route->closing_gain + rm_arc_length(&last_arc);
    route->end = route->last;
    if (!needs_leg) return;

    /* It goes at the path's mean speed, but takes no less time than the mean leg. */
    const double gap = roam_length(leg_chord(route, last));
    const double seconds =
        route->duration * fmax(1.0 / last, route->last.straight > 0 ? gap / route->last.straight : 0);
    route->end = milestone_after_leg(route, last, route->last, seconds);
    route->duration += seconds;
}

rm_route rm_route_of(const roam_path *path, uint32_t flags) {
    rm_route route = {.path = path, .is_curved = flags & ROAM_PATH_SPLINE};
    if (path->count < 2) return route;
    route.legs = path->count - 1;
    route.duration = path->keys[route.legs].time - path->keys[0].time;
    route.last = route.end = path->milestones[route.legs];
    if (flags & ROAM_PATH_CLOSED) close_route(&route);
    route.is_steady = (flags & ROAM_PATH_CONSTANT_SPEED) && rm_route_length(&route) > 0;
    return route;
}

double rm_route_length(const rm_route *route) {
    return route->is_curved ? route->end.curved : route->end.straight;
}

static double leg_start(const rm_route *route, int32_t index) {
    const roam_path *const path = route->path;
    if (index == 0) return 0;
    if (index == route->legs) return route->duration;
    if (!route->is_steady) return path->keys[index].time - path->keys[0].time;
    rm_milestone at = route->last;
    if (index < path->count - 1) {
        at = path->milestones[index];
        at.curved += route->closing_gain;
    }
    const double share = (route->is_curved ? at.curved : at.straight) / rm_route_length(route);
    return at.turning + share * (route->duration - route->end.turning);
}

int32_t rm_leg_under_way(const rm_route *route, double seconds) {
    int32_t low = 0, high = route->legs;
    while (high - low > 1) {
        const int32_t middle = low + (high - low) / 2;
        *(leg_start(route, middle) <= seconds ? &low : &high) = middle;
    }
    return low;
}

rm_leg rm_leg_at(const rm_route *route, int32_t index) {
    index = leg_in_range(route, index);
    const double start = leg_start(route, index);
    return (rm_leg){&route->path->keys[index], key_after(route->path, index), start,
                    fmax(leg_start(route, index + 1) - start, 0)};
}
