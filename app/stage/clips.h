/* Finding a character's clips and its head by name. */
#ifndef APP_STAGE_CLIPS_H
#define APP_STAGE_CLIPS_H

#include "scene/scene.h"
#include "stage/options.h"

/* A model may have a clip for each stage of a jump, or one for all of it. */
enum { CLIP_FALL = GAIT_COUNT, CLIP_LAND, CLIP_CROUCH, CLIP_COUNT };

/* Each is SCENE_NONE if the model has none. */
typedef struct repertoire {
    int32_t clips[CLIP_COUNT];
    int32_t head;
} repertoire;

/* It fails only if the costume names something that the model lacks. */
bool repertoire_find(const scene *model, const costume *dress, repertoire *found, failure *why);

#endif
