/* When a clip has keys, for those who want a motion as it was stored. */
#ifndef APP_SCENE_KEY_TIMES_H
#define APP_SCENE_KEY_TIMES_H

#include "scene/scene.h"

/* The first time after `after` at which a clip has a key that moves a node or an ancestor of it; or infinity. */
double scene_next_key_time(const scene *model, int32_t clip, int32_t node, double after);

#endif
