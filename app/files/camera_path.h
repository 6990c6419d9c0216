/* A model's animated camera, as a path. */
#ifndef APP_FILES_CAMERA_PATH_H
#define APP_FILES_CAMERA_PATH_H

#include "scene/scene.h"

#include <roam/path.h>

/* The camera of that name or, with NULL, the first that moves, or else the first. One that never moves gives a single
 * key. The model's own motion is straight lines between the keys. `file` is for messages. NULL if it fails. */
roam_path *camera_path(const scene *model, const char *camera, const char *file, failure *why);

#endif
