/* glTF's CUBICSPLINE keys. Assimp drops their tangents, so each clip that has any gets a twin, whose keys are all the
 * values as they are stored: the tangent in, the value and the tangent out. */
#ifndef APP_SCENE_GLTF_CUBIC_H
#define APP_SCENE_GLTF_CUBIC_H

#include "scene/store.h"

struct cJSON;

/* Adds the twins after the file's own clips, each named by its clip's index. Returns how many there are. */
uint32_t cubic_add_twins(struct cJSON *root);

/* The key a share of the way from one to the next, given the tangents, a second, that leave one and reach the other. */
scene_key cubic_between(scene_key from, scene_key leaving, scene_key reaching, scene_key to, double share);

#endif
