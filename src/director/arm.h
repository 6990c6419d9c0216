/* The line from the head to the eye that a rig wants, and the two ways in which it may be drawn in. */
#ifndef ROAM_DIRECTOR_ARM_H
#define ROAM_DIRECTOR_ARM_H

#include <roam/math.h>

#define RM_SHOULDER_ROOM 1.5 /* radii, so that a boom that starts beside a wall can still run along it */

typedef struct rm_arm {
    roam_vec3 head;
    roam_vec3 feet;  /* what moves as the body does: with no character, the head */
    roam_vec3 aside; /* from the head to the shoulder */
    roam_vec3 back;  /* from the shoulder to the eye */
    roam_vec3 up;
    roam_vec3 right; /* of the view, and level */
    double duck;     /* radians by which a full duck lowers it */
    double stoop;    /* by which the head will rise where there is room */
    double radius;   /* of the eye */
    double delay;    /* what passes within these seconds does not count */
    double metre;    /* in world units, or more for a long arm, which does everything to scale */
} rm_arm;

/* Shares of what the rig wants, from 0 to 1. */
typedef struct rm_stance {
    double shoulder;
    double height; /* 0 is a full duck */
} rm_stance;

/* The turn that lowers it, or a share of that. */
static inline roam_quat rm_ducking_of(const rm_arm *arm, rm_stance stance, double share) {
    return roam_rotation(arm->right, share * (1 - stance.height) * arm->duck);
}

static inline roam_vec3 rm_end_of_arm(const rm_arm *arm, rm_stance stance) {
    const roam_vec3 back = stance.height < 1 ? roam_rotate(rm_ducking_of(arm, stance, 1), arm->back) : arm->back;
    return roam_plus(arm->head, roam_along(back, arm->aside, stance.shoulder));
}

#endif
