/* How an arm moves, and how the things about it do. */
#ifndef ROAM_DIRECTOR_ARM_MOTION_H
#define ROAM_DIRECTOR_ARM_MOTION_H

#include "director/arm.h"

#include <roam/movers.h>
#include <roam/rig.h>

#define RM_FASTEST_TURN 2.5 /* radians a second that are foreseen; a flick of the mouse does not go on */

/* In a second. Each part is 0 if it is too slow to matter. */
typedef struct rm_arm_motion {
    roam_vec3 velocity; /* at the head */
    double turn;        /* radians, to the left */
} rm_arm_motion;

static inline bool rm_is_still(rm_arm_motion motion) {
    return roam_is_zero(motion.velocity) && motion.turn == 0;
}

rm_arm_motion rm_motion_between(const rm_arm *before, const rm_arm *after, double seconds);

/* The motion that the arm would have if it were fixed to what was touched. */
rm_arm_motion rm_motion_of_contact(const roam_contact *contact, const rm_arm *arm);

/* Of something that moves on or beside the arm, if a few sweeps find one. They are `wide` of it, or close to it. */
rm_arm_motion rm_scout_for_mover(const roam_step *step, const rm_arm *arm, bool wide);

#endif
