#include "base/arithmetic.h"
#include "route/bend.h"
#include "route/planner.h"

/* The pace of a film. Metres, seconds and radians. */
#define JOIN_SPEED 1.4
#define OPEN_SPEED 0.5 /* of the distance to the nearest surface, a second, if that is faster */
#define JOIN_TURN_RATE (40 * ROAM_PI / 180)
#define SHORTEST_JOIN 1.0
#define ROUTE_SLOWING 2.2 /* against a route that is in a hurry */
#define JOIN_KEY_RATE 10.0

#define JOIN_CLEARANCE 0.1
#define STANCE_SLACK 0.2 /* by which eyes on a stair may be higher or lower than on the level */
#define AFLOAT 0.6       /* by which a curve may be higher or lower than that, and still seem to be on foot */
#define NEAR_ENOUGH 0.4  /* to a key that is too close to a surface for a route to end there */
#define THINNED_BY 0.03
#define THINNED_DEGREES 2.0

enum { JOIN_PIECES = 48 };

/* ---- Looking at the keys ---- */

/* How far a surface is straight above a point or, with a negative reach, below it. */
static double room_vertically(rm_scout *scout, roam_vec3 point, double reach) {
    roam_hit hit;
    const roam_vec3 end = roam_along(point, rm_scout_axes(scout, point).up, reach);
    return rm_scout_cast(scout, point, end, 0, ROAM_MASK_BODY, &hit) ? hit.distance : fabs(reach);
}

static double height_over_floor(rm_scout *scout, roam_vec3 eye) {
    return room_vertically(scout, eye, -2 * scout->walker.height);
}

/* Whether the character's eyes would be there: upright, or as high as a ceiling lets them be. */
static bool is_at_eye_height(rm_scout *scout, roam_vec3 eye) {
    const double excess = height_over_floor(scout, eye) - scout->eye_height, slack = STANCE_SLACK * scout->unit;
    if (excess > slack || excess < scout->walker.lowest - scout->walker.height - slack) return false;
    return excess >= -slack || room_vertically(scout, eye, 3 * slack) < 3 * slack;
}

static double room_round(rm_scout *scout, roam_vec3 eye, double reach) {
    roam_hit hit;
    return rm_scout_nearest(scout, eye, reach, ROAM_MASK_EYE, &hit) ? hit.distance : reach;
}

/* Far from everything, a long way makes little difference to the picture. */
static double plain_seconds(rm_scout *scout, const rm_join *join, bool is_on_foot) {
    const roam_pose *from = &join->ends[0].pose, *to = &join->ends[1].pose;
    const double way = roam_distance(from->position, to->position);
    double speed = JOIN_SPEED * scout->unit;
    if (way > 0 && !is_on_foot) {
        const double room = (room_round(scout, from->position, 2 * way) + room_round(scout, to->position, 2 * way)) / 2;
        speed = rm_greater(speed, OPEN_SPEED * room);
    }
    const double turn = roam_angle_between(from->orientation, to->orientation);
    return rm_greater(SHORTEST_JOIN, hypot(way / speed, turn / JOIN_TURN_RATE));
}

static roam_path *new_path(const rm_scout *scout) {
    return roam_path_create(scout->allocator->allocate ? scout->allocator : NULL);
}

/* The leg at its new length, from the time 0, between the keys that bend it. */
static roam_path *leg_with_neighbours(const rm_scout *scout, const roam_path *keys, int32_t index, double seconds) {
    const roam_keyframe *key = roam_path_keys(keys);
    roam_path *path = new_path(scout);
    for (int32_t i = index > 0 ? index - 1 : 0; path && i <= index + 2 && i < roam_path_count(keys); i++) {
        const roam_view view = roam_path_view(keys, i);
        const double time = i <= index ? key[i].time - key[index].time : seconds + key[i].time - key[index + 1].time;
        if (roam_path_add_view(path, time, &view) >= 0) continue;
        roam_path_destroy(path);
        return NULL;
    }
    return path;
}

static bool is_curve_blocked(rm_scout *scout, const roam_path *curve, const rm_join *join, bool is_on_foot) {
    roam_vec3 eye = join->ends[0].pose.position;
    const roam_path_style style = {.size = sizeof style, .flags = ROAM_PATH_SPLINE, .up = rm_scout_axes(scout, eye).up};
    const double lead_in = -roam_path_keys(curve)[0].time, widest = JOIN_CLEARANCE * scout->unit;
    const double radius =
        0.9 * rm_lesser(room_round(scout, eye, widest), room_round(scout, join->ends[1].pose.position, widest));
    for (int i = 1; i <= JOIN_PIECES; i++) {
        const roam_vec3 next = roam_path_sample(curve, &style, lead_in + join->seconds * i / JOIN_PIECES).pose.position;
        roam_hit hit;
        if (rm_scout_cast(scout, eye, next, radius, ROAM_MASK_EYE, &hit)) return true;
        if (is_on_foot && fabs(height_over_floor(scout, next) - scout->eye_height) > AFLOAT * scout->unit) return true;
        eye = next;
    }
    return false;
}

/* ---- Making the leg ---- */

static roam_path *plain_leg(const rm_scout *scout, const rm_join *join, double seconds) {
    roam_path *path = new_path(scout);
    if (path && roam_path_add_view(path, 0, &join->ends[0]) >= 0 &&
        roam_path_add_view(path, seconds, &join->ends[1]) >= 0)
        return path;
    roam_path_destroy(path);
    return NULL;
}

static rm_progress join_plainly(roam_planner *planner) {
    const rm_join *join = &planner->join;
    roam_path_destroy(planner->path);
    planner->path = plain_leg(&planner->scout, join, join->seconds);
    planner->falls_short = join->is_blocked;
    planner->route.end = join->ends[1].pose.position;
    planner->route.length = roam_distance(join->ends[0].pose.position, planner->route.end);
    return planner->path ? RM_DONE : RM_NO_MEMORY;
}

/* The turn between a key's view and the route's, and when it is made on the route's clock. */
typedef struct end_turn {
    rm_bend bend;
    double seconds;
} end_turn;

static end_turn turn_at_end(const roam_planner *planner, int32_t key, const roam_pose *wanted) {
    const roam_pose *own = &roam_path_keys(planner->path)[key].pose;
    const rm_bend bend = rm_bend_between(own, wanted, rm_scout_axes(&planner->scout, wanted->position));
    return (end_turn){bend, rm_greater(SHORTEST_JOIN, rm_angle_of_bend(&bend) / JOIN_TURN_RATE)};
}

/* The route, slowed down, turning from the first key's view and to the second's. The lens changes evenly. */
static roam_path *routed_leg(const roam_planner *planner) {
    static const roam_path_style curved = {.size = sizeof curved, .flags = ROAM_PATH_SPLINE};
    const rm_join *join = &planner->join;
    const end_turn first = turn_at_end(planner, 0, &join->ends[0].pose);
    const end_turn last = turn_at_end(planner, roam_path_count(planner->path) - 1, &join->ends[1].pose);
    const double travel = ROUTE_SLOWING * roam_path_duration(planner->path, NULL);
    const double start = rm_lesser(-first.seconds / 3, travel - first.seconds);
    const double end = rm_greater(travel + last.seconds / 3, last.seconds);
    const int32_t count = (int32_t)ceil(JOIN_KEY_RATE * (end - start));
    roam_path *lenses = plain_leg(&planner->scout, join, count), *path = new_path(&planner->scout);
    bool is_whole = lenses && path;
    for (int32_t i = 0; i <= count && is_whole; i++) {
        const double time = (end - start) * i / count, clock = start + time;
        roam_view view = roam_path_sample_view(lenses, NULL, i);
        view.pose = roam_path_sample(planner->path, &curved, clock / ROUTE_SLOWING).pose;
        view.pose = rm_bent_pose(view.pose, &first.bend, 1 - time / first.seconds);
        view.pose = rm_bent_pose(view.pose, &last.bend, 1 - (end - clock) / last.seconds);
        is_whole = roam_path_add_view(path, time, i == 0 || i == count ? &join->ends[i > 0] : &view) >= 0;
    }
    roam_path_destroy(lenses);
    if (is_whole && roam_path_thin(path, THINNED_BY * planner->scout.unit, THINNED_DEGREES) >= 0) return path;
    roam_path_destroy(path);
    return NULL;
}

static bool leads_to_key(roam_planner *planner) {
    const roam_vec3 end = roam_path_keys(planner->path)[roam_path_count(planner->path) - 1].pose.position;
    const roam_vec3 key = planner->join.ends[1].pose.position;
    roam_hit hit;
    return !planner->falls_short || (roam_distance(end, key) < NEAR_ENOUGH * planner->scout.unit &&
                                     !rm_scout_cast(&planner->scout, end, key, 0, ROAM_MASK_EYE, &hit));
}

static rm_progress join_by_route(roam_planner *planner);

/* What has been asked so far still counts. */
static void fly_instead(roam_planner *planner) {
    const roam_route so_far = planner->route;
    const int64_t asked = planner->scout.asked;
    rm_begin_flight(planner, &planner->join.ends[0].pose, planner->join.ends[1].pose.position);
    planner->afterwards = join_by_route;
    planner->route.progress = so_far.progress;
    planner->scout.asked = asked;
}

static rm_progress join_by_route(roam_planner *planner) {
    if (!leads_to_key(planner)) {
        if (!planner->finder.is_on_foot) return join_plainly(planner);
        fly_instead(planner);
        return RM_DONE;
    }
    roam_path *leg = routed_leg(planner);
    roam_path_destroy(planner->path);
    planner->path = leg;
    planner->falls_short = false;
    planner->route.end = planner->join.ends[1].pose.position;
    return leg ? RM_DONE : RM_NO_MEMORY;
}

static roam_vec3 floor_under(rm_scout *scout, roam_vec3 eye) {
    return roam_along(eye, rm_scout_axes(scout, eye).up, -height_over_floor(scout, eye));
}

bool rm_begin_join(roam_planner *planner, const roam_path *keys, int32_t index) {
    rm_scout copy = rm_without_plane(&planner->scout), *scout = &copy;
    rm_join join = {.ends = {roam_path_view(keys, index), roam_path_view(keys, index + 1)}};
    const roam_vec3 from = join.ends[0].pose.position, to = join.ends[1].pose.position;
    const bool has_eye = join.ends[0].height == 0 && join.ends[1].height == 0 && !rm_is_same_vec(from, to);
    const bool is_on_foot = has_eye && is_at_eye_height(scout, from) && is_at_eye_height(scout, to);
    join.seconds = plain_seconds(scout, &join, is_on_foot);
    roam_path *curve = leg_with_neighbours(scout, keys, index, join.seconds);
    if (!curve) return false;
    join.is_blocked = has_eye && is_curve_blocked(scout, curve, &join, is_on_foot);
    roam_path_destroy(curve);

    if (!join.is_blocked)
        rm_begin_plan(planner, from, join_plainly);
    else if (is_on_foot)
        rm_begin_walk(planner, floor_under(scout, from), floor_under(scout, to));
    else
        rm_begin_flight(planner, &join.ends[0].pose, to);
    if (join.is_blocked) planner->afterwards = join_by_route;
    planner->join = join;
    return true;
}
