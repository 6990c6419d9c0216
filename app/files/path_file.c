#include "files/path_file.h"

#include "files/camera_path.h"
#include "files/colmap_folder.h"
#include "files/input.h"
#include "files/progress.h"
#include "files/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { TRIAL_LENGTH = 1 << 20, LONG_TABLE = 16 * TRIAL_LENGTH }; /* bytes */

/* glTF's times count from 0, so roam notes the first at the top of a file that it writes. 0 for any other file. */
static double noted_start_time(const char *name) {
    static const char note[] = "\"generator\": \"roam\", \"extras\": {\"startTime\": ";
    char top[256];
    top[input_peek(name, top, sizeof top - 1)] = '\0';
    const char *const found = strstr(top, note);
    const double time = found ? strtod(found + strlen(note), NULL) : 0;
    return isfinite(time) ? time : 0;
}

/* Returns a copy whose keys come `seconds` later, and destroys `path`. */
static roam_path *delayed(roam_path *path, double seconds, const char *name, failure *why) {
    roam_path *const later = roam_path_create(NULL);
    int32_t status = later ? 0 : ROAM_ERROR_MEMORY;
    for (int32_t i = 0; i < roam_path_count(path) && status >= 0; i++)
        status = roam_path_copy_key(later, roam_path_keys(path)[i].time + seconds, path, i);
    roam_path_destroy(path);
    if (status >= 0) return later;
    fail_at(why, name, 0, "%s", later ? roam_path_error(later) : "out of memory");
    roam_path_destroy(later);
    return NULL;
}

static roam_path *load_model_camera(const char *name, const char *camera, failure *why) {
    progress meter = progress_begin("loading");
    const scene_options options = {SCENE_GEOMETRY_ONLY | SCENE_MAY_BE_EMPTY, progress_show, &meter};
    scene *const model = scene_load(name, &options, why);
    progress_end(&meter);
    if (!model) return NULL;
    roam_path *const path = camera_path(model, camera, name, why);
    scene_free(model);
    const double start = path ? noted_start_time(name) : 0;
    return start == 0 ? path : delayed(path, start, name, why);
}

typedef struct reading {
    roam_path *path;
    int32_t format;
    const char *text;
    size_t length;
    char *cameras; /* the text of COLMAP's cameras.txt, or NULL */
    size_t cameras_length;
    roam_problem problem;
    bool is_read;
} reading;

static void read_table(void *user) {
    reading *const job = user;
    const int32_t status =
        job->format == ROAM_FORMAT_COLMAP
            ? roam_path_read_colmap(job->path, job->text, job->length, job->cameras, job->cameras_length, &job->problem)
            : roam_path_read(job->path, job->format, job->text, job->length, &job->problem);
    job->is_read = status >= 0;
}

/* The library reads a table in one call, so the time for a long one is foretold from that for its start. */
static void read_long_table(reading *job, progress *meter) {
    reading trial = *job;
    trial.length = TRIAL_LENGTH;
    const double before = progress_elapsed(meter);
    read_table(&trial);
    const double expected = (progress_elapsed(meter) - before) * (double)job->length / TRIAL_LENGTH;
    progress_during(meter, expected, read_table, job);
    progress_end(meter);
}

/* Without the file the poses are still of use. */
static bool read_colmap_lenses(const char *images, reading *job, failure *why) {
    char name[PATH_MAX];
    if (!colmap_file_beside(images, "cameras.txt", name, why)) return false;
    if (access(name, F_OK) != 0) return true;
    job->cameras = text_read(name, &job->cameras_length, why);
    return job->cameras != NULL;
}

static roam_path *load_table(const char *name, int32_t format, failure *why) {
    progress meter = progress_begin("loading");
    size_t length;
    char *const text = text_read(name, &length, why);
    if (!text) return NULL;
    if (format < 0) format = roam_path_detect(name, text, length);
    reading job = {.format = format, .text = text, .length = length, .problem.cause = "out of memory"};
    if (format == ROAM_FORMAT_COLMAP && !read_colmap_lenses(name, &job, why)) {
        free(text);
        return NULL;
    }
    job.path = roam_path_create(NULL);
    if (job.path && length >= LONG_TABLE)
        read_long_table(&job, &meter);
    else if (job.path)
        read_table(&job);
    if (job.is_read && format == ROAM_FORMAT_COLMAP && !job.cameras)
        report_warning("%s: there is no cameras.txt beside it, so its poses have no lens", name);
    free(job.cameras);
    free(text);
    if (job.is_read && job.problem.cause[0]) report_warning("%s: %s", name, job.problem.cause);
    if (job.is_read) return job.path;
    roam_path_destroy(job.path);
    fail_at(why, name, job.problem.line, "%s", job.problem.cause);
    return NULL;
}

roam_path *path_file_load_as(const char *name, int32_t format, const char *camera, failure *why) {
    const int32_t kind = format < 0 ? roam_path_format(name) : format;
    if (colmap_is_binary(name)) {
        fail_at(why, name, 0,
                "it is COLMAP's binary model; make images.txt with 'colmap model_converter --output_type TXT'");
        return NULL;
    }
    if (kind < 0 || kind == ROAM_FORMAT_GLTF) return load_model_camera(name, camera, why);
    if (!camera) return load_table(name, format, why);
    fail_at(why, name, 0, "it has no camera '%s': only a model has named cameras", camera);
    return NULL;
}

roam_path *path_file_load(const char *name, const char *camera, failure *why) {
    return path_file_load_as(name, PATH_ANY_FORMAT, camera, why);
}

/* ---- Formats ---- */

const char *path_file_format_argument(const char *text, void *to) {
    static const struct {
        const char *name;
        int32_t format;
    } named[] = {{"kitti", ROAM_FORMAT_KITTI},
                 {"euroc", ROAM_FORMAT_EUROC},
                 {"colmap", ROAM_FORMAT_COLMAP},
                 {"nerfstudio", ROAM_FORMAT_NERFSTUDIO}};
    int32_t *const format = to;
    char extension[16];
    snprintf(extension, sizeof extension, ".%s", text);
    *format = roam_path_format(extension);
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        if (strcasecmp(text, named[i].name) == 0) *format = named[i].format;
    return *format >= 0 ? NULL : "one of path, tum, csv, gltf, kitti, euroc, colmap and nerfstudio";
}

int32_t path_file_format(const char *name, failure *why) {
    const int32_t format = roam_path_format(name);
    if (format < 0) fail_at(why, name, 0, "a path's name must end in .path, .tum, .txt, .csv, .json or .gltf");
    return format;
}

int32_t path_file_present_format(const char *name) {
    char head[1 << 16];
    return roam_path_detect(name, head, input_peek(name, head, sizeof head));
}
