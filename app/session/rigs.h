/* The rigs of the program's camera, and what the command line sets in them. */
#ifndef APP_SESSION_RIGS_H
#define APP_SESSION_RIGS_H

#include "session/options.h"

/* Adds every built-in rig, the main ones first, so that the digit keys reach them. Returns how many, or 0. */
int32_t rigs_add(roam_camera *cam, failure *why);

/* Where the viewer starts from other defaults than the library's. */
bool rigs_suit_viewer(roam_camera *cam, failure *why);

/* The id of a rig, or 0. */
int32_t rigs_find(const roam_camera *cam, const char *name);

/* The first rig that has all these ROAM_NEEDS_ flags, or 0. */
int32_t rigs_needing(const roam_camera *cam, uint32_t needs);

/* A rig's option, or 0 if it has none of that name. */
double rigs_option(roam_camera *cam, int32_t rig, const char *name);

/* The unit that the model states, or 0; and what the camera had before it, for a later model that states none. */
typedef struct rig_scale {
    double stated, own_unit, own_eye_height;
} rig_scale;

/* Takes a model's unit, or with 0 the camera's own again. `scale` starts as all zeros. */
void rigs_suit_unit(roam_camera *cam, const session_options *options, double stated, rig_scale *scale);

/* Whether an option has the value that the model's unit gave it, which would not suit another model. */
bool rigs_comes_from_unit(roam_camera *cam, int32_t rig, const char *name);

/* Applies --rig, --unit and --set, and checks --view. */
bool rigs_configure(roam_camera *cam, const session_options *options, failure *why);

#endif
