/* The inside of a stage, for the rest of stage/. */
#ifndef APP_STAGE_INSIDE_H
#define APP_STAGE_INSIDE_H

#include "stage/performer.h"
#include "stage/stage.h"
#include "stage/subject.h"
#include "stage/viewpoints.h"
#include "stage/world.h"

/* For roster_is_among. */
#define FOLLOWING_RIGS " tracker follow watch "
#define CHARACTER_RIGS " chase walk "
#define GROUNDED_RIGS " chase walk follow drive ufo terrain " /* whose home depends on what is solid */

struct stage {
    stage_options options;
    stage_host host;
    int32_t rig_count;
    part_rules rules;
    world around;
    const roam_path *path; /* the world owns it */
    viewpoints *views;
    subject star;
    performer *hero;
    int32_t through; /* the model's camera that places ours, or SCENE_NONE */

    double time; /* of the latest shot */
    roam_shot shot;
    sight seen;
    bool has_changed; /* since then, in a way that the camera knows nothing of */
    bool was_following, was_acting;
    char advice[200];
};

/* Tells the following rigs where the subject is. */
void stage_send_subject(stage *show, double time, bool has_jumped);

#endif
