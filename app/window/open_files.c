#include "window/open_files.h"

#include "files/path_file.h"
#include "files/progress.h"
#include "window/file_names.h"
#include "window/preview.h"
#include "window/tour.h"

#include <math.h>

#define PROGRESS_DELAY 0.5     /* s before a load shows its progress */
#define PROGRESS_INTERVAL 0.15 /* s */

static void draw_progress(struct viewer *viewer, double share, double elapsed) {
    char title[PATH_MAX], detail[64] = "";
    snprintf(title, sizeof title, "Opening %s", name_of_model(viewer->loading));
    if (share > 0.02 && share < 1) snprintf(detail, sizeof detail, "%.0f s left", ceil(elapsed * (1 - share) / share));
    SDL_PumpEvents();
    screen_begin_overlay(&viewer->screen);
    widget_progress(viewer->screen.overlay, title, detail, share);
    screen_present(&viewer->screen);
}

void viewer_show_progress(struct viewer *viewer, double share) {
    const double now = seconds_now(); /* SDL's clock may not have started yet */
    if (now < viewer->progress_due) return;
    failure why;
    if (!viewer->screen.window && !screen_open(&viewer->screen, viewer->first_size, &why)) {
        screen_close(&viewer->screen); /* it is tried again after the load, which says why */
        viewer->progress_due = INFINITY;
        return;
    }
    draw_progress(viewer, share, now - viewer->loading_since);
    viewer->progress_due = seconds_now() + PROGRESS_INTERVAL;
}

static bool load_model(struct viewer *viewer, const char *model, double time, failure *why) {
    char *const name = model ? strdup(model) : NULL;
    if (model && !name) return fail_with(why, "there is not enough memory");
    viewer->loading = model;
    viewer->loading_since = seconds_now();
    viewer->progress_due = viewer->loading_since + PROGRESS_DELAY;
    const bool is_loaded = session_load(viewer->session, model, time, why);
    viewer->progress_due = INFINITY;

    failure notice;
    if (is_loaded && keyframes_rescue(&viewer->keyframes, viewer->model, &notice))
        viewer_show_message(viewer, "%s", notice.text);
    free(is_loaded ? viewer->model : name);
    if (is_loaded) viewer->model = name;
    if (is_loaded) part_list_release(&viewer->parts);
    viewer->is_scene_stale = true;
    viewer->is_model_new |= is_loaded;
    return is_loaded;
}

static bool resume_keyframes(struct viewer *viewer, const char *file, failure *why) {
    roam_path *const path = path_file_load(file, NULL, why);
    const bool is_taken = path && session_set_path(viewer->session, path, why);
    roam_path_destroy(path);
    return is_taken;
}

/* A name comes with its whole folder, which would bury the cause. */
static void show_failure(struct viewer *viewer, const char *file, const failure *why) {
    const size_t folder = file ? (size_t)(name_of_model(file) - file) : 0;
    const bool has_folder = folder > 0 && strncmp(why->text, file, folder) == 0;
    viewer_show_error(viewer, "The file cannot be opened", why->text + (has_folder ? folder : 0));
    report(STATUS_FAILED, "%s", why->text);
}

static bool load_first_model(struct viewer *viewer, const char *model, failure *why) {
    if (load_model(viewer, model, 0, why)) return true;
    const failure cause = *why;
    if (!viewer->stays_open || !model || !load_model(viewer, NULL, 0, why)) return false;
    show_failure(viewer, model, &cause);
    return true;
}

bool viewer_open_first(struct viewer *viewer, const session_options *options, const char *saved_in, failure *why) {
    const file_stamp saved = saved_in ? file_stamp_of(saved_in) : (file_stamp){0};
    const bool resumes = saved.size > 0 && !options->path;
    if (!load_first_model(viewer, options->model, why) || (resumes && !resume_keyframes(viewer, saved_in, why)) ||
        !keyframes_replace(&viewer->keyframes, session_path(viewer->session), why))
        return false;
    const bool is_source = resumes || (options->path && file_stamps_match(saved, file_stamp_of(options->path)));
    if (saved_in) keyframes_set_file(&viewer->keyframes, saved_in, is_source);
    return true;
}

/* A .gltf may hold a path too, but is far more often a model. */
static bool is_path_file(const char *file) {
    const int32_t format = roam_path_format(file);
    return format >= 0 && format != ROAM_FORMAT_GLTF;
}

static bool load_path(struct viewer *viewer, const char *file, failure *why) {
    roam_path *const path = path_file_load(file, NULL, why);
    if (!path) return false;
    failure notice;
    if (keyframes_rescue(&viewer->keyframes, viewer->model, &notice))
        viewer_show_message(viewer, "%s", notice.text);
    else
        viewer_show_message(viewer, "%s has %d keyframes; enter plays them", name_of_model(file),
                            roam_path_count(path));
    const bool is_taken = keyframes_replace(&viewer->keyframes, path, why);
    roam_path_destroy(path);
    return is_taken;
}

void viewer_open_file(struct viewer *viewer, const char *file) {
    failure why;
    if (viewer->video.encoder) video_cancel(viewer);
    tour_or_preview_stop(viewer);
    const bool is_open = file && is_path_file(file) ? load_path(viewer, file, &why)
                                                    : load_model(viewer, file, viewer_now(), &why) &&
                                                          keyframes_replace(&viewer->keyframes, NULL, &why);
    if (is_open) {
        keyframes_set_file(&viewer->keyframes, "", false); /* what was saved there belongs to the keys that have gone */
        preview_take_keys(viewer);
        viewer->error_title = NULL;
        if (viewer->panel == PANEL_OPEN) viewer->panel = PANEL_NONE;
    } else {
        show_failure(viewer, file, &why);
    }
}

void viewer_open_later(struct viewer *viewer, const char *file) {
    free(viewer->file_to_open);
    viewer->file_to_open = file ? strdup(file) : NULL;
    viewer->has_file_to_open = viewer->file_to_open || !file;
}

void viewer_open_pending(struct viewer *viewer) {
    if (viewer->has_file_to_open) viewer_open_file(viewer, viewer->file_to_open);
    viewer->has_file_to_open = false;
}
