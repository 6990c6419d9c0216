#include "parts/stoop.h"

#include "base/arithmetic.h"
#include "parts/gaze.h"

/* Seconds. The half-lives are near those with which the eyes glide over steps, so that under a ceiling the two cancel.
 */
#define LEADING_HALF_LIFE 0.035
#define DEPTH_HALF_LIFE 0.05
#define LOOK_AHEAD 0.4

/* Radii of the body. */
#define PROBE 0.8   /* thinner than the body, to pass the walls that it brushes */
#define EXCESS 0.01 /* past its goal that it aims for, so that it arrives */

/* The depth that gets the head under the first thing on its `way`; 0 for nothing, or for what it cannot pass. */
static double depth_ahead(const rm_walker *walker, const rm_capsule *capsule, roam_vec3 way) {
    const double radius = PROBE * walker->radius;
    const roam_vec3 head = roam_along(capsule->base, walker->up, capsule->stature - walker->radius);
    roam_hit hit;
    if (!walker->cast(walker->user, head, roam_plus(head, way), radius, &hit)) return 0;

    const double drop = capsule->stature - walker->lowest + walker->step; /* on stairs it squeezes */
    const roam_vec3 low = roam_along(head, walker->up, -drop);
    const roam_vec3 under = roam_along(low, roam_unit(way), hit.distance + walker->radius);
    if (walker->cast(walker->user, low, under, radius, &hit)) return 0;
    if (!walker->cast(walker->user, under, roam_along(under, walker->up, drop), radius, &hit)) return 0;
    return walker->height - (capsule->stature - drop + hit.distance - (walker->radius - radius));
}

bool rm_ease_stoop(rm_stoop *stoop, const rm_walker *walker, const rm_capsule *capsule, double lag, double dt) {
    const double duck = rm_greater(walker->height - capsule->stature, stoop->foreseen);
    const double goal = duck + roam_clamp(lag, 0, duck), excess = EXCESS * walker->radius;
    stoop->leading = goal + rm_died_down(stoop->leading - goal, LEADING_HALF_LIFE, dt, excess);
    stoop->depth = stoop->leading + rm_died_down(stoop->depth - stoop->leading, DEPTH_HALF_LIFE, dt, excess);
    return stoop->depth != goal || stoop->foreseen > 0;
}

void rm_foresee_stoop(rm_stoop *stoop, const rm_walker *walker, const rm_capsule *capsule, roam_vec3 velocity) {
    const bool looks = walker->ducks && !roam_is_zero(velocity);
    stoop->foreseen = looks ? depth_ahead(walker, capsule, roam_scaled(velocity, LOOK_AHEAD)) : 0;
}
