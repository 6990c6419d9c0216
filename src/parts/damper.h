/* Two dampers in a row. What comes out has no kink, even when the goal jumps. */
#ifndef ROAM_PARTS_DAMPER_H
#define ROAM_PARTS_DAMPER_H

#include <roam/math.h>

#define RM_STAGE_SHARE 0.41 /* with this share of a half-life each, the two close half a gap in it */

/* Both are from the goal, so zero is at rest. */
typedef struct rm_damper {
    roam_vec3 once, twice;
} rm_damper;

/* The goal has moved by `motion` in `dt`. Returns false once it is still, and they have snapped to it from `near`. */
static inline bool rm_run_damper(rm_damper *damper, roam_vec3 motion, double half_life, double dt, double near) {
    const roam_vec3 here = {0, 0, 0}, once = roam_minus(damper->once, motion);
    damper->once = roam_damped(once, roam_minus(here, motion), here, half_life, dt);
    damper->twice = roam_damped(roam_minus(damper->twice, motion), once, damper->once, half_life, dt);
    if (!roam_is_zero(motion) || roam_length(damper->once) + roam_length(damper->twice) >= near) return true;
    *damper = (rm_damper){here, here};
    return false;
}

#endif
