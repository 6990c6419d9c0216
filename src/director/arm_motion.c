#include "director/arm_motion.h"

#include "rig/step.h"

#define STILL_SPEED 0.05 /* m/s */
#define STILL_TURN 0.03  /* radians a second */

/* Metres from the arm. The first fits through a doorway with it, and finds a door that is hidden in the wall. */
#define CLOSE_SCOUT 0.25
#define WIDE_SCOUT 1.3

static rm_arm_motion motion_that_matters(const rm_arm *arm, roam_vec3 velocity, double turn) {
    return (rm_arm_motion){roam_length(velocity) > STILL_SPEED * arm->metre ? velocity : roam_vec(0, 0, 0),
                           fabs(turn) > STILL_TURN ? roam_clamp(turn, -RM_FASTEST_TURN, RM_FASTEST_TURN) : 0};
}

rm_arm_motion rm_motion_between(const rm_arm *before, const rm_arm *after, double seconds) {
    const roam_vec3 moved = roam_minus(after->feet, before->feet);
    const bool has_jumped = roam_length(moved) > fmax(roam_length(after->back), after->metre);
    const double turned =
        atan2(roam_dot(roam_cross(before->right, after->right), after->up), roam_dot(before->right, after->right));
    return has_jumped ? (rm_arm_motion){0}
                      : motion_that_matters(after, roam_scaled(moved, 1 / seconds), turned / seconds);
}

rm_arm_motion rm_motion_of_contact(const roam_contact *contact, const rm_arm *arm) {
    const roam_vec3 swept = roam_cross(contact->spin, roam_minus(arm->head, contact->hit.point));
    return motion_that_matters(arm, roam_plus(contact->velocity, swept), roam_dot(contact->spin, arm->up));
}

rm_arm_motion rm_scout_for_mover(const roam_step *step, const rm_arm *arm, bool wide) {
    const roam_vec3 sides[] = {{0, 0, 0}, arm->right, roam_scaled(arm->right, -1), arm->up};
    const double offset = (wide ? WIDE_SCOUT : CLOSE_SCOUT) * arm->metre;
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        const roam_vec3 from = roam_along(arm->head, sides[i], offset);
        const roam_vec3 to = roam_plus(from, roam_plus(arm->aside, arm->back));
        roam_contact contact;
        if (!roam_step_contact(step, from, to, arm->radius, ROAM_MASK_EYE, &contact)) continue;
        const rm_arm_motion motion = rm_motion_of_contact(&contact, arm);
        if (!rm_is_still(motion)) return motion;
    }
    return (rm_arm_motion){0};
}
