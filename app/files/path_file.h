/* Camera paths, from and to files. */
#ifndef APP_FILES_PATH_FILE_H
#define APP_FILES_PATH_FILE_H

#include "arguments.h"
#include "files/output.h"

#include <roam/path.h>

/* ---- path_file.c ---- */

enum { PATH_ANY_FORMAT = -1 };

/* By the name's extension and the file's contents. A .gltf, or any extension that is not a path's, is loaded as a
 * model, and gives its camera as camera_path does; `camera` may be NULL. Returns NULL if it fails, and otherwise a key
 * at least. */
roam_path *path_file_load(const char *name, const char *camera, failure *why);
roam_path *path_file_load_as(const char *name, int32_t format, const char *camera, failure *why);

/* Its `to` points to an int32_t, for the ROAM_FORMAT_ of a name such as "tum" or "colmap". */
argument_reader path_file_format_argument;

/* The ROAM_FORMAT_ to save a name in, to check before the work is done; negative if it has none. */
int32_t path_file_format(const char *name, failure *why);

/* That of the file which has the name now, or else the extension's. */
int32_t path_file_present_format(const char *name);

/* Whether it lists a data set's images, each with a name and a calibrated lens. */
static inline bool path_format_has_images(int32_t format) {
    return format == ROAM_FORMAT_COLMAP || format == ROAM_FORMAT_NERFSTUDIO;
}

/* ---- path_save.c. These write as output.h does, and warn of what the format cannot hold ---- */

bool path_file_save(const roam_path *path, const char *name, failure *why); /* by the name's extension */
bool path_file_save_as(const roam_path *path, const char *name, int32_t format, failure *why);

/* For an editor, which saves again and again. */
bool path_file_revise(const roam_path *path, const char *name, int32_t format, output_history *history, failure *why);

/* Whether the path could be saved in that ROAM_FORMAT_, to ask before the work is done. */
bool path_file_check(const char *name, int32_t format, failure *why);

#endif
