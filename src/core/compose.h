/* From what the live rig shows to the shot. */
#ifndef ROAM_CORE_COMPOSE_H
#define ROAM_CORE_COMPOSE_H

#include <roam/rig.h>

/* Part of the committed state. */
typedef struct rm_composition {
    bool is_broken; /* the rig showed something that is not finite */
} rm_composition;

/* The rig that the step is aimed at, as it is. The view is finite, even if the rig's is not. */
void rm_frame_rig(roam_camera *cam, roam_framing *framing);

/* What is on screen at the step's time, less anything that must not be handed on to a rig. */
roam_view rm_shown_view(roam_camera *cam);

/* After the live rig's `advance`. Returns whether anything here is still moving. */
bool rm_advance_composition(roam_camera *cam);

/* The live rig was given a view, or its target jumped: ROAM_PLACE_ says which. */
void rm_recompose(roam_camera *cam, int32_t reason);

/* Fills in the camera's shot for the step's time, but for the flags that tell of its history. */
void rm_compose_shot(roam_camera *cam);

#endif
