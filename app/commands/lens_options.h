/* --size and --intrinsics, as `roam path` and `roam render` apply them to a path's keys. */
#ifndef APP_COMMANDS_LENS_OPTIONS_H
#define APP_COMMANDS_LENS_OPTIONS_H

#include "arguments.h"

#include <roam/path.h>

#define INTRINSICS_HELP "a pinhole lens in pixels, as OpenCV's, in place of the path's"

/* Its `to` points to a roam_intrinsics, whose size it leaves alone. */
argument_reader lens_argument;

/* A key's lens at that size, or at its own if that is 0 by 0; but `told` if that has a focal length. */
roam_intrinsics lens_of_key(const roam_path *path, int32_t index, picture_size size, roam_intrinsics told);

/* For --intrinsics with no --size: warns if they seem to be for a picture of another size than this. */
void lens_warn_of_size(roam_intrinsics told, picture_size size);

/* A copy whose keys have those lenses. NULL if it fails. */
roam_path *lens_applied_to(const roam_path *path, picture_size size, roam_intrinsics told, failure *why);

#endif
