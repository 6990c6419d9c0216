#include "route/in_flight.h"

#include "base/arithmetic.h"

/* Metres. */
#define BERTH 0.28          /* from an edge that is dodged, or a wall that ends the way */
#define FLIGHT_PIECE 0.25   /* between the points of a straight leg, at least */
#define SHORTEST_DODGED 0.5 /* a shorter link is between fine cells, which offer their own way round */

enum { MOST_DODGES = 5, MOST_SLIDES = 4, DODGE_COST = 12 /* queries; near edges each takes longer */ };

static bool sweep_eye(rm_scout *scout, roam_vec3 from, roam_vec3 to, double metres, roam_hit *hit) {
    return rm_scout_cast(scout, from, to, metres * scout->unit, ROAM_MASK_EYE, hit);
}

static bool move_into_clear(rm_scout *scout, roam_vec3 *point, double metres) {
    return rm_push_clear(scout, point, metres * scout->unit, ROAM_MASK_EYE) > RM_FLYING_RADIUS * scout->unit;
}

bool rm_find_perch(rm_scout *scout, roam_vec3 point, rm_waypoint *eye) {
    roam_vec3 clear = point;
    roam_hit hit;
    if (!move_into_clear(scout, &clear, 1.1 * RM_FLYING_RADIUS)) return false;

    /* A ray from a point that is on a surface may meet that one. */
    if (sweep_eye(scout, roam_lerp(point, clear, 0.01), clear, 0, &hit)) return false;
    *eye = (rm_waypoint){clear, 0};
    return true;
}

bool rm_is_flight_in_sight(rm_scout *scout, rm_waypoint from, rm_waypoint to) {
    roam_hit hit;
    return !sweep_eye(scout, from.position, to.position, RM_FLYING_RADIUS, &hit);
}

/* It has many points, so that a later short cut can start from any of them. */
static rm_passage fly_straight(rm_scout *scout, rm_waypoint from, rm_waypoint to, rm_trek *trek) {
    if (!rm_is_flight_in_sight(scout, from, to)) return RM_STOPPED;
    const double metres = roam_distance(from.position, to.position) / scout->unit;
    const int32_t pieces = (int32_t)roam_clamp(metres / FLIGHT_PIECE, 1, RM_TREK_POINTS);
    for (int32_t i = 1; i < pieces; i++)
        trek->points[trek->count++] = (rm_waypoint){roam_lerp(from.position, to.position, (double)i / pieces), 0};
    trek->points[trek->count++] = to;
    return RM_ARRIVED;
}

/* Where the line passes too near an edge, it gets a bend that is pushed clear. */
static rm_passage fly_dodging(rm_scout *scout, roam_vec3 from, roam_vec3 to, rm_trek *trek) {
    const int most = roam_distance(from, to) < SHORTEST_DODGED * scout->unit ? 0 : MOST_DODGES;
    roam_vec3 ahead[MOST_DODGES + 1] = {to};
    for (int count = 1, dodges = 0; count > 0;) {
        const roam_vec3 next = ahead[count - 1], direction = roam_unit(roam_minus(next, from));
        roam_hit hit;
        if (!sweep_eye(scout, from, next, RM_FLYING_RADIUS, &hit)) {
            trek->points[trek->count++] = (rm_waypoint){next, 0};
            from = ahead[--count];
            continue;
        }
        roam_vec3 bend = roam_along(from, direction, roam_dot(roam_minus(hit.point, from), direction));
        rm_charge(scout, DODGE_COST);
        if (dodges++ == most || !move_into_clear(scout, &bend, BERTH)) return RM_STOPPED;
        ahead[count++] = bend;
    }
    return RM_ARRIVED;
}

static rm_passage fly_sliding(rm_scout *scout, roam_vec3 from, roam_vec3 to, rm_trek *trek) {
    roam_vec3 left = roam_minus(to, from);
    for (int i = 0; i < MOST_SLIDES; i++) {
        roam_hit hit;
        const bool is_hit = sweep_eye(scout, from, roam_plus(from, left), BERTH, &hit);
        const roam_vec3 end = is_hit ? roam_along(from, roam_unit(left), hit.distance) : roam_plus(from, left);
        if (roam_distance(end, to) < roam_distance(from, to) - 0.01 * scout->unit &&
            rm_is_flight_in_sight(scout, (rm_waypoint){from, 0}, (rm_waypoint){end, 0})) {
            trek->points[trek->count++] = (rm_waypoint){end, 0};
            from = end;
        }
        if (!is_hit) break;
        left = roam_flattened(roam_minus(to, from), hit.normal);
        left = roam_along(left, hit.normal, 1e-3 * roam_length(left));
    }
    return RM_STOPPED;
}

rm_passage rm_fly_toward(rm_scout *scout, rm_waypoint from, rm_waypoint to, rm_manner manner, rm_trek *trek) {
    trek->count = 0;
    if (manner == RM_STRAIGHT) return fly_straight(scout, from, to, trek);
    return (manner == RM_DODGING ? fly_dodging : fly_sliding)(scout, from.position, to.position, trek);
}
