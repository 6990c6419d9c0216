/* The character of the rigs `chase` and `walk`: what a host needs to draw and animate it.
 *
 *     const roam_body *body = roam_update(cam, now)->body;
 *     if (body) draw_hero(body->pose, clips[body->phase], body->phase_time);
 */
#ifndef ROAM_CHARACTER_H
#define ROAM_CHARACTER_H

#include "roam.h"

enum {
    ROAM_BODY_IDLE,
    ROAM_BODY_WALK,
    ROAM_BODY_RUN,
    ROAM_BODY_TAKE_OFF, /* the start of a jump */
    ROAM_BODY_AIR,      /* the rest of a jump, or a fall */
    ROAM_BODY_LANDING
};

/* The shot points to it. The library owns that one, and may add fields at its end. Lengths are world units. */
struct roam_body {
    roam_pose pose;     /* of its origin: the feet, unless a preset says otherwise. Its front is +Z and its top +Y */
    double heading;     /* degrees, from -180 to 180 */
    roam_vec3 velocity; /* along the ground, on a slope */
    int32_t phase;      /* ROAM_BODY_ */
    double phase_time;  /* seconds since the phase began; it runs on while the camera rests */
    bool on_ground;
    double crouch;    /* from 0, upright, to 1, as low as it goes */
    double height;    /* when upright */
    double radius;    /* of its capsule */
    roam_vec3 feet;   /* where to draw them: on stairs this glides while the origin steps */
    roam_vec3 eyes;   /* where `walk` looks from */
    double travelled; /* over the ground since it was placed, to pace a gait so that the feet do not skate */
    double stature;   /* the height of its capsule now, which does not wait for `crouch` */

    /* In a world that moves (movers.h). A rig reads these from its framing, as a host's own body may end above. */
    int32_t ground;            /* the mover that it stands on, or is jumping over; 0 for none */
    roam_vec3 ground_velocity; /* at which it is carried along, on top of `velocity` */
    bool crushed;              /* it has been left with no room, now or within the last 0.3 s */
};

#endif
