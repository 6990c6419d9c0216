#include "director/feelers.h"

#include "director/clearance.h"
#include "rig/step.h"

/* Metres. */
#define WAIST 0.5           /* below the head; a body ducks under what is higher */
#define DUCK_GAIN 0.4       /* of length, which makes a duck worth while */
#define SHORTEST_ADVICE 0.6 /* a mere forecast does not bring the eye nearer */

#define STEEPEST_WAY 1.2 /* rise over run; more is a jump or a fall, which does not go on */

/* The further off a forecast is, the more the boom may have left to do when it comes true. */
typedef struct forecast {
    double seconds;
    double slack; /* m */
} forecast;

enum { NOW, SOON, LATER, FORECASTS };

/* The slack of the first leaves the last word at rest to the arm's own sweep. */
static const forecast forecasts[FORECASTS] = {{0, 0.03}, {0.22, 0.2}, {0.5, 1.3}};

/* ---- The arm as it will be ---- */

typedef struct future {
    const roam_step *step;
    const rm_arm *arm;
    rm_arm_motion own, mover;
    rm_arm_motion walk; /* what will last of its own motion */
    double stops_in;    /* seconds until the body meets a wall */
    double delay;
} future;

static rm_arm_motion lasting_motion(const rm_arm *arm, rm_arm_motion motion) {
    const roam_vec3 level = roam_flattened(motion.velocity, arm->up);
    const double most = STEEPEST_WAY * roam_length(level);
    return (rm_arm_motion){roam_along(level, arm->up, roam_clamp(roam_dot(motion.velocity, arm->up), -most, most)),
                           motion.turn};
}

static double time_to_wall(const roam_step *step, const rm_arm *arm, roam_vec3 velocity, double horizon) {
    const roam_vec3 waist = roam_along(arm->head, arm->up, -WAIST * step->unit);
    roam_contact wall;
    const bool stops =
        roam_step_contact(step, waist, roam_along(waist, velocity, horizon), arm->radius, ROAM_MASK_EYE, &wall);
    return stops ? wall.hit.distance / roam_length(velocity) : horizon;
}

/* `travel` is the part of those seconds for which the body gets anywhere. */
static rm_arm arm_after(const future *ahead, rm_arm_motion motion, double seconds, double travel) {
    const roam_quat turn = roam_rotation(ahead->arm->up, motion.turn * seconds);
    rm_arm arm = *ahead->arm;
    arm.head = roam_along(arm.head, motion.velocity, travel);
    if (seconds > 0 && arm.stoop > 0) {
        const roam_vec3 upright = roam_along(arm.head, arm.up, arm.stoop);
        arm.head =
            rm_part_way(arm.head, upright, rm_clear_way(ahead->step, arm.head, upright, RM_SHOULDER_ROOM * arm.radius));
    }
    arm.aside = roam_rotate(turn, arm.aside);
    arm.back = roam_rotate(turn, arm.back);
    arm.right = roam_rotate(turn, arm.right);
    return arm;
}

static rm_arm arm_in_world(const future *ahead, double seconds) {
    return arm_after(ahead, ahead->walk, seconds, fmin(seconds, ahead->stops_in));
}

/* The world can only be asked about now, so the arm makes the mover's motion too, backward. */
static rm_arm arm_by_mover(const future *ahead, rm_arm_motion mover, double seconds) {
    const rm_arm_motion relative = {roam_minus(ahead->own.velocity, mover.velocity), ahead->own.turn - mover.turn};
    return arm_after(ahead, relative, seconds, seconds);
}

/* What cuts an arm, and where. */
typedef struct cut {
    double length;
    rm_arm_motion motion;
} cut;

static cut cut_of(const future *ahead, rm_arm arm, rm_stance stance) {
    roam_contact contact;
    if (!roam_step_contact(ahead->step, arm.head, rm_end_of_arm(&arm, stance), arm.radius, ROAM_MASK_EYE, &contact))
        return (cut){.length = INFINITY};
    return (cut){contact.hit.distance, rm_motion_of_contact(&contact, ahead->arm)};
}

/* Fixed things count in the world's forecast, and moving ones in their own. */
static double length_after(const future *ahead, rm_stance stance, double seconds) {
    const cut first = cut_of(ahead, arm_in_world(ahead, seconds), stance);
    const bool is_fixed = rm_is_still(first.motion);
    const rm_arm_motion mover = is_fixed ? ahead->mover : first.motion;
    if (seconds == 0 || rm_is_still(mover)) return first.length;
    const cut second = cut_of(ahead, arm_by_mover(ahead, mover, seconds), stance);
    return fmin(is_fixed ? first.length : (double)INFINITY,
                rm_is_still(second.motion) ? (double)INFINITY : second.length);
}

/* The middle of the delay is tried too, or two poles would pass for a wall. */
static double lasting_length(const future *ahead, rm_stance stance, double seconds) {
    double length = length_after(ahead, stance, seconds);
    for (int half = 1; half <= 2 && ahead->delay > 0 && isfinite(length); half++)
        length = fmax(length, length_after(ahead, stance, seconds + half * ahead->delay / 2));
    return length;
}

/* ---- Advice ---- */

static double shoulder_share(const future *ahead, double seconds) {
    const rm_arm arm = arm_in_world(ahead, seconds);
    const roam_vec3 shoulder = roam_plus(arm.head, arm.aside);
    const double whole = roam_distance(arm.head, shoulder);
    return whole > 0 ? rm_clear_way(ahead->step, arm.head, shoulder, RM_SHOULDER_ROOM * arm.radius) / whole : 1;
}

static double advised_length(const rm_arm *arm, forecast when, double clear) {
    return fmax(clear + when.slack * arm->metre, when.seconds > 0 ? SHORTEST_ADVICE * arm->metre : 0);
}

rm_advice rm_feel_ahead(const roam_step *step, const rm_arm *arm, rm_arm_motion own, rm_arm_motion mover,
                        rm_stance held) {
    const bool is_still = rm_is_still(own) && rm_is_still(mover);
    const double whole = roam_length(arm->back), delay = is_still ? 0 : arm->delay;
    const rm_arm_motion walk = lasting_motion(arm, own);
    const double stops_in = time_to_wall(step, arm, walk.velocity, forecasts[LATER].seconds + delay);
    const future ahead = {step, arm, own, mover, walk, stops_in, delay};
    const double share =
        fmin(shoulder_share(&ahead, 0), is_still ? 1 : shoulder_share(&ahead, forecasts[SOON].seconds));
    const rm_stance upright = {fmin(share, held.shoulder), 1}, ducked = {upright.shoulder, 0};

    double high = INFINITY, low = INFINITY, gain = 0;
    for (int i = 0; i < (is_still ? 1 : FORECASTS); i++) {
        const double clear = lasting_length(&ahead, upright, forecasts[i].seconds);
        const bool tries_duck = arm->duck > 0 && clear < whole - DUCK_GAIN * arm->metre;
        const double lower = tries_duck ? lasting_length(&ahead, ducked, forecasts[i].seconds) : clear;
        if (tries_duck) gain = fmax(gain, fmin(lower, whole) - clear);
        high = fmin(high, advised_length(arm, forecasts[i], clear));
        low = fmin(low, advised_length(arm, forecasts[i], lower));
    }
    const bool ducks = gain > DUCK_GAIN * arm->metre && low >= high;
    return (rm_advice){{share, ducks ? 0 : 1}, ducks || held.height == 0 ? low : high};
}
