/* The lenses of keys, as pinhole cameras. */
#include "path/keys.h"

enum { USUAL_PICTURE_WIDTH = 1280, USUAL_PICTURE_HEIGHT = 720 };

double rm_fov_of_lens(const roam_intrinsics *lens) {
    return roam_degrees(2 * atan(lens->height / (2 * lens->fy)));
}

static bool is_valid_side(int32_t pixels) {
    return pixels >= 1 && pixels <= RM_LONGEST_SIDE;
}

bool rm_is_valid_lens(const roam_intrinsics *lens) {
    return is_valid_side(lens->width) && is_valid_side(lens->height) && lens->fx > 0 && lens->fy > 0 &&
           rm_is_sane(lens->fx + lens->fy + fabs(lens->cx) + fabs(lens->cy)) && rm_fov_of_lens(lens) < 180;
}

roam_intrinsics rm_centred_lens(int32_t width, int32_t height, double fov) {
    const double focal_length = height / (2 * tan(roam_radians(fov) / 2));
    return (roam_intrinsics){width, height, focal_length, focal_length, (width - 1) / 2.0, (height - 1) / 2.0};
}

static roam_intrinsics resized_lens(const rm_calibration *calibration, int32_t width, int32_t height) {
    const roam_intrinsics *const lens = &calibration->lens;
    if (width == lens->width && height == lens->height) return *lens;
    const double x = (double)width / lens->width, y = (double)height / lens->height;
    return (roam_intrinsics){width,
                             height,
                             lens->fx * (calibration->fit == RM_LENS_HOLDS_HEIGHT ? y : x),
                             lens->fy * (calibration->fit == RM_LENS_HOLDS_WIDTH ? x : y),
                             (lens->cx + 0.5) * x - 0.5,
                             (lens->cy + 0.5) * y - 0.5};
}

roam_intrinsics roam_path_intrinsics(const roam_path *path, int32_t index, int32_t width, int32_t height) {
    const rm_key key = index >= 0 && index < path->count ? rm_key_at(path, index) : (rm_key){0};
    if (width <= 0 || height <= 0) {
        const rm_calibration *const sized =
            key.calibration || path->count == 0 ? key.calibration : rm_key_at(path, 0).calibration;
        width = sized ? sized->lens.width : USUAL_PICTURE_WIDTH;
        height = sized ? sized->lens.height : USUAL_PICTURE_HEIGHT;
    }
    if (key.calibration) return resized_lens(key.calibration, width, height);
    if (key.fov > 0 && key.height == 0) return rm_centred_lens(width, height, key.fov);
    return (roam_intrinsics){.width = width, .height = height};
}

int32_t roam_path_add_calibrated(roam_path *path, double time, const roam_pose *pose, const roam_intrinsics *lens) {
    if (!pose || !lens || !rm_is_valid_lens(lens))
        return rm_path_refuse(path, "the pose or the lens is missing, or a size or a focal length is out of range");
    const rm_calibration calibration = {*lens, RM_LENS_STRETCHES};
    return rm_insert_key(path, (rm_key){time, *pose, rm_fov_of_lens(lens), 0, &calibration});
}
