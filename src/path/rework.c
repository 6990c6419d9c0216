/* Changes that make each new key on its own: resampling, and another up axis. */
#include "path/keys.h"

static int32_t draft_reworked_key(roam_path *draft, rm_key key) {
    const int32_t status = rm_admit_key(&key) ? rm_draft_append(draft, &key) : ROAM_ERROR_VALUE;
    if (status < 0) rm_draft_discard(draft);
    return status;
}

/* A sample has the calibration of the key before it, zoomed to its own field of view. */
static int32_t draft_sample(roam_path *draft, double time, const roam_view *view, rm_key before) {
    rm_key key = {time, view->pose, view->fov, view->height, NULL};
    if (!before.calibration || view->height > 0) return draft_reworked_key(draft, key);
    rm_calibration zoomed = *before.calibration;
    const double zoom = tan(roam_radians(before.fov) / 2) / tan(roam_radians(view->fov) / 2);
    zoomed.lens.fx *= zoom;
    zoomed.lens.fy *= zoom;
    if (rm_is_valid_lens(&zoomed.lens)) key.calibration = &zoomed;
    return draft_reworked_key(draft, key);
}

int32_t roam_path_resample(roam_path *path, const roam_path_style *style, double fps) {
    if (!(fps > 0 && rm_is_sane(fps))) return rm_path_refuse(path, "fps is not a number above 0");
    if (style && style->size < sizeof *style) return rm_path_refuse(path, "the style's size is not set");
    if (path->count == 0) return 0;
    const double start = path->keys[0].time, duration = roam_path_duration(path, style);

    /* A sample within a thousandth of a step of the end gives way to the end. */
    const double steps = fmax(ceil(duration * fps - 1e-3), 1);
    roam_path draft = rm_draft_for(path);
    if (steps >= ROAM_PATH_MOST_KEYS || rm_draft_reserve(&draft, (int32_t)steps + 1) < 0)
        return rm_path_outcome(path, ROAM_ERROR_MEMORY);
    for (int32_t i = 0, before = 0; i <= (int32_t)steps; i++) {
        /* A Unix time is coarse: sample at the time that the key will really have. */
        const double seconds = i < steps ? (start + i / fps) - start : duration;
        const roam_view view = roam_path_sample_view(path, style, seconds);
        while (before + 1 < path->count && path->keys[before + 1].time <= start + seconds) before++;
        const int32_t status = draft_sample(&draft, start + seconds, &view, rm_key_at(path, before));
        if (status < 0) return rm_path_outcome(path, status);
    }
    rm_draft_adopt(&draft, path);
    return 0;
}

/* From one axis to another, coordinates then only change places and signs, exactly. */
static roam_vec3 snapped_to_axis(roam_vec3 direction) {
    const roam_vec3 axis = {round(direction.x), round(direction.y), round(direction.z)};
    return roam_distance(axis, direction) < 1e-14 ? axis : direction;
}

int32_t roam_path_change_up(roam_path *path, roam_vec3 from, roam_vec3 to) {
    const double from_length = roam_length(from), to_length = roam_length(to);
    if (!(from_length > 0 && to_length > 0 && rm_is_sane(from_length + to_length)))
        return rm_path_refuse(path, "an up axis has no length, or is not finite");
    const roam_quat turn = roam_arc(from, to);
    const roam_vec3 x = snapped_to_axis(roam_right_of(turn)), y = snapped_to_axis(roam_up_of(turn));
    const roam_vec3 z = roam_cross(x, y);
    roam_path draft = rm_draft_for(path);
    if (rm_draft_reserve(&draft, path->count) < 0) return rm_path_outcome(path, ROAM_ERROR_MEMORY);
    for (int32_t i = 0; i < path->count; i++) {
        rm_key key = rm_key_at(path, i);
        const roam_vec3 p = key.pose.position;
        key.pose.position = roam_along(roam_along(roam_scaled(x, p.x), y, p.y), z, p.z);
        key.pose.orientation = roam_times(turn, key.pose.orientation);
        const int32_t status = draft_reworked_key(&draft, key);
        if (status < 0) return rm_path_outcome(path, status);
    }
    rm_draft_adopt(&draft, path);
    return 0;
}
