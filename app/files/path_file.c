#include "files/path_file.h"

#include "files/camera_path.h"
#include "files/input.h"
#include "files/output.h"
#include "files/progress.h"

#include <stdlib.h>

static roam_path *load_model_camera(const char *name, const char *camera, failure *why) {
    progress meter = progress_begin("loading");
    const scene_options options = {SCENE_GEOMETRY_ONLY | SCENE_MAY_BE_EMPTY, progress_show, &meter};
    scene *const model = scene_load(name, &options, why);
    progress_end(&meter);
    if (!model) return NULL;
    roam_path *const path = camera_path(model, camera, name, why);
    scene_free(model);
    return path;
}

static roam_path *load_table(const char *name, int32_t format, failure *why) {
    size_t length;
    char *const text = input_read(name, &length, why);
    if (!text) return NULL;
    roam_problem problem = {0, "out of memory"};
    roam_path *const path = roam_path_create(NULL);
    const bool is_read = path && roam_path_read(path, format, text, length, &problem) >= 0;
    free(text);
    if (is_read) return path;
    roam_path_destroy(path);
    fail_at(why, name, problem.line, "%s", problem.cause);
    return NULL;
}

roam_path *path_file_load_as(const char *name, int32_t format, const char *camera, failure *why) {
    if (format < 0 || format == ROAM_FORMAT_GLTF) return load_model_camera(name, camera, why);
    if (!camera) return load_table(name, format, why);
    fail_at(why, name, 0, "it has no camera '%s': only a model has named cameras", camera);
    return NULL;
}

roam_path *path_file_load(const char *name, const char *camera, failure *why) {
    return path_file_load_as(name, roam_path_format(name), camera, why);
}

static bool zooms(const roam_path *path) {
    const roam_keyframe *const keys = roam_path_keys(path);
    for (int32_t i = 1; i < roam_path_count(path); i++)
        if (keys[i].fov != keys[0].fov) return true;
    return false;
}

bool path_file_save_as(const roam_path *path, const char *name, int32_t format, failure *why) {
    output *const file = output_begin(name, why);
    if (!file) return false;
    if (roam_path_write(path, format, output_write, file) < 0) {
        output_abandon(file);
        return fail_at(why, name, 0, "there are no poses to write");
    }
    if (!output_finish(file, why)) return false;
    if (format != ROAM_FORMAT_TABLE && zooms(path))
        report_warning("%s: the changes in the field of view are left out; a .csv file keeps them", name);
    return true;
}

int32_t path_file_format(const char *name, failure *why) {
    const int32_t format = roam_path_format(name);
    if (format < 0) fail_at(why, name, 0, "a path's name must end in .path, .tum, .txt, .csv or .gltf");
    return format;
}

bool path_file_save(const roam_path *path, const char *name, failure *why) {
    const int32_t format = path_file_format(name, why);
    return format >= 0 && path_file_save_as(path, name, format, why);
}
