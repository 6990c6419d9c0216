#include "commands/lens_options.h"

#include <math.h>

#define MOST_OFF_CENTRE 0.1 /* of a side; a real camera's is a few hundredths */

const char *lens_argument(const char *text, void *to) {
    double v[4];
    if (!argument_numbers(text, v, 4) || v[0] <= 0 || v[1] <= 0)
        return "FX,FY,CX,CY in pixels, such as 525,525,319.5,239.5";
    *(roam_intrinsics *)to = (roam_intrinsics){0, 0, v[0], v[1], v[2], v[3]};
    return NULL;
}

roam_intrinsics lens_of_key(const roam_path *path, int32_t index, picture_size size, roam_intrinsics told) {
    const roam_intrinsics own = roam_path_intrinsics(path, index, size.width, size.height);
    return told.fy > 0 ? (roam_intrinsics){own.width, own.height, told.fx, told.fy, told.cx, told.cy} : own;
}

void lens_warn_of_size(roam_intrinsics told, picture_size size) {
    const double off_centre = fmax(fabs((told.cx + 0.5) / size.width - 0.5), fabs((told.cy + 0.5) / size.height - 0.5));
    if (told.fy > 0 && off_centre > MOST_OFF_CENTRE)
        report_warning(
            "--intrinsics has its centre far from that of a picture of %dx%d; if it is for another, add --size",
            size.width, size.height);
}

roam_path *lens_applied_to(const roam_path *path, picture_size size, roam_intrinsics told, failure *why) {
    roam_path *const copy = roam_path_create(NULL);
    int32_t status = copy ? 0 : ROAM_ERROR_MEMORY;
    for (int32_t i = 0; i < roam_path_count(path) && status >= 0; i++) {
        const roam_keyframe *const key = &roam_path_keys(path)[i];
        const roam_intrinsics lens = lens_of_key(path, i, size, told);
        status = lens.fy > 0 ? roam_path_add_calibrated(copy, key->time, &key->pose, &lens)
                             : roam_path_copy_key(copy, key->time, path, i);
    }
    if (status >= 0) return copy;
    fail_with(why, status == ROAM_ERROR_MEMORY ? "out of memory"
                                               : "--size and --intrinsics give a lens that is out of range");
    roam_path_destroy(copy);
    return NULL;
}
