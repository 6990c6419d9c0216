#include "files/path_file.h"

#include "files/colmap_folder.h"

#include <math.h>

/* ---- What a format has no room for ---- */

/* A key with no lens goes with any. */
static const char *lens_left_out(const roam_path *path, int32_t format) {
    const bool holds_fov = path_format_has_images(format) || format == ROAM_FORMAT_NERFSTUDIO_PATH;
    roam_view first = {0};
    for (int32_t i = 0; i < roam_path_count(path) && format != ROAM_FORMAT_TABLE; i++) {
        const roam_view view = roam_path_view(path, i);
        if (view.height == 0 && (view.fov == 0 || holds_fov)) continue;
        if (format != ROAM_FORMAT_GLTF)
            return view.fov > 0 && !holds_fov ? "the field of view" : "the orthographic lens";
        if (first.fov == 0 && first.height == 0) first = view;
        if (view.height != first.height || (view.fov > 0 && view.height > 0)) return "the change of lens";
        if (view.fov != first.fov) return "the change in the field of view";
    }
    return NULL;
}

static bool is_more_than_fov(roam_intrinsics lens) {
    const double off_centre = fmax(fabs(lens.cx - (lens.width - 1) / 2.0), fabs(lens.cy - (lens.height - 1) / 2.0));
    return lens.fy > 0 && (off_centre > 1e-3 || fabs(lens.fx / lens.fy - 1) > 1e-6);
}

static bool has_no_perspective(roam_intrinsics lens) {
    return lens.fy == 0;
}

static bool any_lens(const roam_path *path, bool (*is_so)(roam_intrinsics)) {
    for (int32_t i = 0; i < roam_path_count(path); i++)
        if (is_so(roam_path_intrinsics(path, i, 0, 0))) return true;
    return false;
}

/* Files with no times are read with even ones, from 0. */
static bool has_own_times(const roam_path *path) {
    const int32_t count = roam_path_count(path);
    const double step = count > 1 ? roam_path_duration(path, NULL) / (count - 1) : 0;
    for (int32_t i = 0; i < count; i++)
        if (fabs(roam_path_keys(path)[i].time - i * step) > 1e-3 * step) return true;
    return false;
}

/* On stderr, and in front of what the editor shows. */
static void warn_of_loss(const char *name, const char *lost, const char *keeper, output_history *history) {
    const failure earlier = history->notice;
    report_warning("%s: %s is left out; %s keeps it", name, lost, keeper);
    fail_with(&history->notice, "%s is left out, which %s would keep%s%s", lost, keeper, *earlier.text ? "; " : "",
              earlier.text);
}

static void warn_of_losses(const roam_path *path, const char *name, int32_t format, output_history *history) {
    const char *const lens = lens_left_out(path, format);
    const bool needs_lens = path_format_has_images(format) || format == ROAM_FORMAT_NERFSTUDIO_PATH;
    if (format == ROAM_FORMAT_COLMAP && !colmap_names_model(name))
        warn_of_loss(name, "cameras.txt", "the name images.txt", history);
    else if (!path_format_has_images(format) && any_lens(path, is_more_than_fov))
        warn_of_loss(name, lens ? "the lens" : "the lens's calibration", "a transforms.json", history);
    else if (lens)
        warn_of_loss(name, lens, "a .csv file", history);
    else if (needs_lens && any_lens(path, has_no_perspective))
        report_warning(
            "%s: poses with no lens get a field of view of 55 degrees; 'roam path --intrinsics' gives another", name);
    if ((path_format_has_images(format) || format == ROAM_FORMAT_KITTI) && has_own_times(path))
        warn_of_loss(name, "the timing", "a .csv file", history);
}

/* TUM's rows look like those of roam's table and of OpenSceneGraph's, so only the name tells them apart. */
static void warn_of_misleading_name(const char *name, int32_t format) {
    const int32_t named = roam_path_format(name);
    if (format == ROAM_FORMAT_TUM && (named == ROAM_FORMAT_OSG || named == ROAM_FORMAT_TABLE))
        report_warning("%s: by this name it is read as facing the other way, unless --from tum is given", name);
    if (named == ROAM_FORMAT_TUM && (format == ROAM_FORMAT_OSG || format == ROAM_FORMAT_TABLE))
        report_warning("%s: by this name it is read as TUM's, facing the other way, unless --from is given", name);
}

/* ---- Saving ---- */

static file_kind kind_of(int32_t format) {
    return format == ROAM_FORMAT_GLTF ? FILE_GLTF_CAMERA : FILE_POSES;
}

static bool is_colmap_model(const char *name, int32_t format) {
    return format == ROAM_FORMAT_COLMAP && colmap_names_model(name);
}

bool path_file_check(const char *name, int32_t format, failure *why) {
    return output_check(name, kind_of(format), why) &&
           (!is_colmap_model(name, format) || colmap_check_others(name, why));
}

static const char *why_unwritable(int32_t format) {
    switch (format) {
    case ROAM_FORMAT_GLTF:
        return "glTF's floats cannot keep these times apart; use .csv, or fewer poses (--thin or --fps)";
    case ROAM_FORMAT_EUROC: return "its nanoseconds cannot hold these times, or keep them apart; are they in seconds?";
    case ROAM_FORMAT_NERFSTUDIO_PATH:
        return "it would have over 10 million frames, or a lens or a rate that is out of range";
    default: return "it would have over 10 million images, or a lens that is out of range";
    }
}

bool path_file_revise(const roam_path *path, const char *name, int32_t format, output_history *history, failure *why) {
    if (format == ROAM_FORMAT_NERFSTUDIO && roam_path_format(name) == ROAM_FORMAT_NERFSTUDIO_PATH)
        format = ROAM_FORMAT_NERFSTUDIO_PATH;
    if (is_colmap_model(name, format) && !colmap_check_others(name, why)) return false;
    output *const file = output_begin(name, kind_of(format), why);
    if (!file) return false;
    output_set_history(file, history);
    const int32_t status = roam_path_write(path, format, output_write, file);
    if (status < 0) {
        output_abandon(file);
        return fail_at(why, name, 0, "%s",
                       status == ROAM_ERROR_STATE ? "there are no poses to write" : why_unwritable(format));
    }
    if (!output_finish(file, why) || (is_colmap_model(name, format) && !colmap_save_others(path, name, why)))
        return false;
    warn_of_losses(path, name, format, history);
    warn_of_misleading_name(name, format);
    return true;
}

bool path_file_save_as(const roam_path *path, const char *name, int32_t format, failure *why) {
    return path_file_revise(path, name, format, &(output_history){0}, why);
}

bool path_file_save(const roam_path *path, const char *name, failure *why) {
    const int32_t format = path_file_format(name, why);
    return format >= 0 && path_file_save_as(path, name, format, why);
}
