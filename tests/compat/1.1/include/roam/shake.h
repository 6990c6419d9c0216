/* Camera shake, on top of any rig. It is a pure function of time and of its seed, the rig never sees it, and it stops
 * short of the world's surfaces.
 *
 *     const roam_tremor blast = {.size = sizeof blast, .angle = 2, .shift = 0.1, .frequency = 14};
 *     roam_impulse(cam, now, &blast, 0.8, &grenade, 30);
 */
#ifndef ROAM_SHAKE_H
#define ROAM_SHAKE_H

#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct roam_tremor {
    size_t size; /* sizeof(roam_tremor) */
    uint32_t seed;
    double angle;     /* the most that the camera turns about each of its axes; degrees, up to 90 */
    double shift;     /* the most that it moves along each; world units */
    double frequency; /* swings a second, roughly; above 0 and up to 1000 */
} roam_tremor;

/* Steady noise, as of an engine or a hand-held camera. It takes over from the one before in `seconds`. NULL is none. */
ROAM_API int32_t roam_shake(roam_camera *cam, double time, const roam_tremor *tremor, double seconds);

/* A jolt that dies away in `seconds`. With an `origin` it is weaker the further the eye is from there, and nothing at
 * `reach`. Up to 12 shakes add up; one more replaces the one that is nearest its end. */
ROAM_API int32_t roam_impulse(roam_camera *cam, double time, const roam_tremor *tremor, double seconds,
                              const roam_vec3 *origin, double reach);

#ifdef __cplusplus
}
#endif

#endif
