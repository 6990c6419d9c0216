/* From what the live rig shows to the shot. */
#ifndef ROAM_CORE_COMPOSE_H
#define ROAM_CORE_COMPOSE_H

#include "core/correction.h"
#include "core/shake.h"

/* What keeps a tethered eye out of the walls: the rig's own eye, and then the blended one. */
typedef struct rm_restraint {
    rm_correction correction;
    rm_leash guard;
} rm_restraint;

/* Part of the committed state. */
typedef struct rm_composition {
    bool is_broken; /* the rig showed something that is not finite */
    rm_shakes shakes;
    rm_restraint restraint;
    bool guards_blend; /* the blend began on this same body. One from afar has to pass through walls to get here */

    /* The latest step's question and answer, which the shot that follows need not work out again. */
    bool is_answered;
    roam_tether tether;
    roam_vec3 wanted_eye, eye;
    double answered_at;
} rm_composition;

/* The rig that the step is aimed at, as it is. The view is finite, even if the rig's is not. */
void rm_frame_rig(roam_camera *cam, roam_framing *framing);

/* What is on screen at the step's time, less anything that must not be handed on to a rig. */
roam_view rm_shown_view(roam_camera *cam);

/* After the live rig's `advance`. Returns whether anything here is still moving. */
bool rm_advance_composition(roam_camera *cam);

/* The live rig was given a view, or its target jumped: ROAM_PLACE_ says which. */
void rm_recompose(roam_camera *cam, int32_t reason);

/* Fills in the camera's shot for the step's time, and leaves the flags that tell of its history. */
void rm_compose_shot(roam_camera *cam);

#endif
