/* Reading glTF 2, as text or as GLB. */
#ifndef APP_SCENE_GLTF_GLTF_H
#define APP_SCENE_GLTF_GLTF_H

#include "scene/readers.h"

bool gltf_is_recognised(const source *from);

/* As scene_read. A file of glTF 1, which is another format under the same names, is handed to `load_older`. */
scene *gltf_load(source *from, scene *(*load_older)(source *from));

/* Reads in this process, which damaged Draco data could crash, under a root node that multiplies every length. */
bool gltf_read_scaled(source *from, scene *model, double scale);

#endif
