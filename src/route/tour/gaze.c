/* The headings of a whole tour are chosen at once, by Viterbi's method: the cheapest sequence, where time costs more
 * the less there is to see, and turning and looking away from the course cost too. So it leans toward open space, and
 * turns round through the open side. */
#include "route/tour/gaze.h"

#include "base/arithmetic.h"

#define DEEP_VIEW 7.0         /* m: deeper is no better */
#define SKY_DEPTH 4.0         /* what a view of nothing is as good as */
#define GROUNDS_SKY_DEPTH 0.5 /* where there is a building to look at */
#define THING_DEPTH 2.5       /* what furniture adds */
#define THING_SLOPE 0.45      /* of the rays that look for it */
#define DOOR_HALF_WIDTH 0.5
#define BLANK_DEPTH 1.6
#define CLEAR_DEPTH 2.6

/* In seconds. */
#define SHALLOW_COST 1.6 /* for each second */
#define BLANK_COST 3.0
#define TURN_COST 0.03    /* for the square of the bearings turned at one bead */
#define SIDELONG_COST 2.2 /* for a metre that is walked looking 60 degrees aside */
#define GROUNDS_SIDELONG_COST 0.6
#define BACKWARD_COST 8.0
#define BACKING_OUT_COST 4.0 /* just after a stop, which saves turning round in a tight place */

/* The view aims this many metres under the horizon on what is ahead, so that near walls keep their floor. */
#define AIM_BELOW 0.65
#define THING_BELOW 0.35 /* more, with furniture in front */
#define CLOSE_PITCH (-29 * ROAM_PI / 180)
#define OUTSIDE_PITCH (9 * ROAM_PI / 180)
#define LOWEST_PITCH (-32 * ROAM_PI / 180)
#define LOFTY_PITCH (9 * ROAM_PI / 180) /* by which it looks higher among tall things */
#define LOW_CEILING 1.8                 /* m above the eye */
#define HIGH_CEILING 3.2
#define SLOPE_SHARE 0.6

enum { BACKING_BEADS = 8, STEADYING_SWEEPS = 10, NEARBY_BEADS = 48, PICTURE_BEARINGS = 3 /* to each side */ };

static bool is_passed_soon(const rm_trail *trail, int32_t index, roam_vec3 point) {
    for (int32_t i = -NEARBY_BEADS; i <= NEARBY_BEADS; i += 2)
        if (roam_distance(rm_bead_at(trail, index + i)->eye, point) < DOOR_HALF_WIDTH * trail->scout->unit) return true;
    return false;
}

/* A door is seen but is not solid. It will be open if the trail goes through it, and otherwise it is a wall. */
static double depth_toward(const rm_trail *trail, int32_t index, roam_vec3 way, double sky) {
    rm_scout *scout = trail->scout;
    const roam_vec3 eye = trail->beads[index].eye, end = roam_along(eye, way, 5 * DEEP_VIEW * scout->unit);
    roam_hit hit;
    bool is_hit = rm_scout_cast(scout, eye, end, 0, ROAM_MASK_PICK, &hit);
    if (is_hit && is_passed_soon(trail, index, hit.point))
        is_hit = rm_scout_cast(scout, eye, end, 0, ROAM_MASK_EYE, &hit);
    return is_hit ? rm_lesser(hit.distance / scout->unit, DEEP_VIEW) : sky;
}

/* Something low stands well before the wall, and above the floor. */
static bool has_thing_toward(rm_scout *scout, const rm_bead *bead, roam_vec3 way, double depth) {
    const double height = roam_distance(bead->eye, bead->position) - scout->walker.step;
    const double reach = rm_lesser(depth * scout->unit - scout->walker.radius, height / THING_SLOPE);
    const roam_vec3 end = roam_along(bead->eye, roam_along(way, bead->up, -THING_SLOPE), reach);
    roam_hit hit;
    return reach > 0 && rm_scout_cast(scout, bead->eye, end, 0, ROAM_MASK_EYE, &hit);
}

static rm_progress sound_depths(void *work, int32_t turn) {
    rm_tour_gaze *gaze = work;
    rm_scout *scout = gaze->trail->scout;
    const rm_bead *bead = &gaze->trail->beads[turn];
    rm_outlook *outlook = &gaze->outlooks[turn];
    const rm_vantage from = rm_vantage_at(scout, bead->eye);
    const bool has_moved = turn == 0 || !rm_is_same_vec(bead[-1].eye, bead->eye);
    outlook->is_in_grounds = gaze->admires_outside && rm_is_outside(scout, &from);
    for (int32_t i = 0; i < RM_BEARINGS; i++) {
        const roam_vec3 way = rm_toward_bearing(&from, i);
        const double sky = outlook->is_in_grounds ? GROUNDS_SKY_DEPTH : SKY_DEPTH;
        outlook->depths[i] = has_moved ? (float)depth_toward(gaze->trail, turn, way, sky) : outlook[-1].depths[i];
        outlook->has_thing[i] =
            has_moved ? has_thing_toward(scout, bead, way, outlook->depths[i]) : outlook[-1].has_thing[i];
    }
    rm_charge(scout, 8);
    return rm_more_if(turn + 1 < gaze->trail->count);
}

static double depth_of_picture(const rm_outlook *outlook, int32_t bearing) {
    double sum = 0;
    for (int32_t i = -PICTURE_BEARINGS; i <= PICTURE_BEARINGS; i++)
        sum += outlook->depths[rm_wrapped_bearing(bearing + i)] * (PICTURE_BEARINGS + 1 - fabs((double)i));
    return sum / ((PICTURE_BEARINGS + 1) * (PICTURE_BEARINGS + 1));
}

/* The share of the picture's middle that has things in it. */
static double things_in_picture(const rm_outlook *outlook, int32_t bearing) {
    double count = 0;
    for (int32_t i = -2; i <= 2; i++) count += outlook->has_thing[rm_wrapped_bearing(bearing + i)];
    return count / 5;
}

static double cost_of_a_second(const rm_outlook *outlook, int32_t bearing) {
    const double things = THING_DEPTH * things_in_picture(outlook, bearing);
    double deepest = 0;
    for (int32_t i = -2; i <= 2; i += 2)
        deepest = rm_greater(deepest, outlook->depths[rm_wrapped_bearing(bearing + i)] + things / 2);
    const double depth = rm_lesser(depth_of_picture(outlook, bearing) + things, DEEP_VIEW);
    const double blankness = roam_clamp((CLEAR_DEPTH - deepest) / (CLEAR_DEPTH - BLANK_DEPTH), 0, 1);
    return 1 + SHALLOW_COST * (1 - depth / DEEP_VIEW) + BLANK_COST * blankness;
}

static bool has_just_stopped(const rm_trail *trail, int32_t index) {
    for (int32_t i = 1; i <= BACKING_BEADS; i++)
        if (rm_bead_at(trail, index - i)->is_pinned) return true;
    return false;
}

static rm_progress weigh_bearings(void *work, int32_t turn) {
    rm_tour_gaze *gaze = work;
    const rm_trail *trail = gaze->trail;
    const rm_bead *bead = &trail->beads[turn];
    rm_outlook *outlook = &gaze->outlooks[turn];
    const rm_vantage from = rm_vantage_at(trail->scout, bead->eye);
    const double metres = roam_distance(rm_bead_at(trail, turn - 1)->eye, bead->eye) / trail->scout->unit;
    const int32_t course = rm_bearing_of(&from, rm_course_at(trail, turn, 0.3, bead->is_pinned ? 0 : 1.2));
    const double sidelong = outlook->is_in_grounds ? GROUNDS_SIDELONG_COST : SIDELONG_COST;
    const double backward = has_just_stopped(trail, turn) ? BACKING_OUT_COST : BACKWARD_COST;
    double rates[RM_BEARINGS], before[RM_BEARINGS];
    for (int32_t i = 0; i < RM_BEARINGS; i++) {
        rates[i] = cost_of_a_second(outlook, i);
        before[i] = turn > 0 ? gaze->costs[i] : 2 * rates[i];
    }
    for (int32_t i = 0; i < RM_BEARINGS; i++) {
        const double aside = rm_bearings_apart(i, course) / (RM_BEARINGS / 6.0);
        const double straying = metres * rm_lesser(sidelong * aside * aside, backward);
        gaze->costs[i] = INFINITY;
        outlook->turns[i] = 0;
        if (outlook->look != RM_OUT_OF_SIGHT && outlook->look != i) continue;
        for (int32_t steps = -RM_MOST_TURN; steps <= RM_MOST_TURN; steps++) {
            const int32_t last = rm_wrapped_bearing(i - steps);
            const double turning = fabs(steps * RM_BEARING_ANGLE) / trail->style.turn_rate;
            const double cost = before[last] + straying + TURN_COST * steps * steps +
                                hypot(metres / trail->style.speed, turning) * (rates[last] + rates[i]) / 2;
            if (cost >= gaze->costs[i]) continue;
            gaze->costs[i] = cost;
            outlook->turns[i] = (int8_t)steps;
        }
    }
    rm_charge(trail->scout, 16);
    return rm_more_if(turn + 1 < trail->count);
}

static bool faces_near_wall(rm_scout *scout, const rm_vantage *from, int32_t bearing) {
    const roam_vec3 end = roam_along(from->eye, rm_toward_bearing(from, bearing), CLEAR_DEPTH * scout->unit);
    roam_hit hit;
    return rm_scout_cast(scout, from->eye, end, 0, ROAM_MASK_PICK, &hit);
}

/* From 0 under a home's ceiling or an empty sky, to 1 if the top of the picture has tall things in it. */
static double loftiness_toward(rm_scout *scout, const rm_vantage *from, int32_t bearing) {
    double sum = 0;
    for (int32_t i = -PICTURE_BEARINGS; i <= PICTURE_BEARINGS; i++) {
        const roam_vec3 way =
            roam_along(rm_toward_bearing(from, bearing + i), from->up, tan(roam_radians(RM_TOUR_FOV / 2)));
        roam_hit hit;
        if (!rm_scout_cast(scout, from->eye, roam_along(from->eye, way, 5 * DEEP_VIEW * scout->unit), 0, ROAM_MASK_PICK,
                           &hit))
            continue;
        const double height = roam_dot(roam_minus(hit.point, from->eye), from->up) / scout->unit;
        sum += roam_clamp((height - LOW_CEILING) / (HIGH_CEILING - LOW_CEILING), 0, 1);
    }
    return rm_lesser(1, sum / (PICTURE_BEARINGS + 1));
}

static double pitch_at_bead(const rm_tour_gaze *gaze, int32_t index) {
    const rm_bead *bead = &gaze->trail->beads[index];
    const rm_vantage from = rm_vantage_at(gaze->trail->scout, bead->eye);
    const roam_vec3 course = rm_course_at(gaze->trail, index, 0, 2);
    const double along = rm_greater(0, cos((rm_bearing_of(&from, course) - gaze->bearing) * RM_BEARING_ANGLE));
    const double slope = bead->is_pinned ? 0 : SLOPE_SHARE * along * rm_pitch_toward(bead, course);
    const rm_outlook *outlook = &gaze->outlooks[index];
    if (outlook->is_in_grounds && !faces_near_wall(gaze->trail->scout, &from, gaze->bearing)) return OUTSIDE_PITCH;
    const double depth = depth_of_picture(outlook, gaze->bearing);
    const double below = AIM_BELOW + THING_BELOW * things_in_picture(outlook, gaze->bearing);
    const double aim = rm_greater(-atan2(below, outlook->is_in_grounds ? DEEP_VIEW : depth), CLOSE_PITCH);
    return rm_greater(aim + slope + LOFTY_PITCH * loftiness_toward(gaze->trail->scout, &from, gaze->bearing),
                      LOWEST_PITCH);
}

/* From the end. It is best to end on something to see. */
static rm_progress trace_bearings(void *work, int32_t turn) {
    rm_tour_gaze *gaze = work;
    const int32_t index = gaze->trail->count - 1 - turn;
    const rm_outlook *outlook = &gaze->outlooks[index];
    for (int32_t i = 0; turn == 0 && i < RM_BEARINGS; i++) {
        gaze->costs[i] += 4 * cost_of_a_second(outlook, i);
        if (gaze->costs[i] < gaze->costs[gaze->bearing]) gaze->bearing = i;
    }
    gaze->trail->beads[index].heading = gaze->bearing * RM_BEARING_ANGLE;
    gaze->trail->beads[index].pitch = pitch_at_bead(gaze, index);
    gaze->bearing -= outlook->turns[rm_wrapped_bearing(gaze->bearing)];
    return rm_more_if(index > 0);
}

static rm_progress steady_bearings(void *work, int32_t turn) {
    const rm_tour_gaze *gaze = work;
    const int32_t index = turn % gaze->trail->count;
    rm_bead *bead = &gaze->trail->beads[index];
    const double heading = bead->heading;
    rm_steady_gaze_at(gaze->trail, index);
    if (gaze->outlooks[index].look != RM_OUT_OF_SIGHT) bead->heading = heading;
    return rm_more_if(turn + 1 < STEADYING_SWEEPS * gaze->trail->count);
}

rm_progress rm_direct_gaze(void *gaze, int32_t turn) {
    static rm_chore_fn *const chores[] = {sound_depths, weigh_bearings, trace_bearings, steady_bearings, NULL};
    rm_tour_gaze *directed = gaze;
    (void)turn;
    return rm_do_chores(directed->trail->scout, chores, &directed->mark, gaze);
}
