/* The times of a node's motion, as scene_pose_play_with_others gives it with the first clip that moves the node. */
#ifndef APP_SCENE_KEY_TIMES_H
#define APP_SCENE_KEY_TIMES_H

#include "scene/scene.h"

/* The first time after `after` at which a key moves the node or an ancestor of it; or infinity. */
double scene_next_key_time(const scene *model, int32_t node, double after);

/* Seconds, until the last of the clips that move it has ended. */
double scene_motion_duration(const scene *model, int32_t node);

#endif
