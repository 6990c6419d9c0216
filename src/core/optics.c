/* The host's calls that change the lens. */
#include "core/camera.h"

int32_t roam_set_fov(roam_camera *cam, double time, double degrees, double seconds) {
    if (!(degrees >= 0.001 && degrees <= 179)) return rm_refuse(cam, "the field of view");
    if (rm_check_times(cam, time, seconds) < 0) return ROAM_ERROR_VALUE;
    rm_commit(cam, time);
    RM_RECORD(cam, "fov %g %g", degrees, seconds);
    rm_state *now = &cam->now;
    cam->settings.fov = degrees;
    now->zoom = (rm_zoom){seconds > 0, now->step.fov, degrees, now->step.time, seconds};
    if (seconds == 0) now->step.fov = degrees;
    rm_reconfigure(cam);
    return 0;
}

int32_t roam_set_ortho(roam_camera *cam, double time, bool ortho, double seconds) {
    const int32_t status = rm_begin_placing(cam, time, seconds);
    if (status < 0) return status;
    RM_RECORD(cam, "projection %s %g", ortho ? "ortho" : "perspective", seconds);
    rm_change_projection(cam, ortho, seconds);
    return 0;
}

int32_t roam_set_intrinsics(roam_camera *cam, double fx, double fy, double cx, double cy) {
    if (!(fx > 0 && fy > 0 && isfinite(fx + fy + cx + cy))) return rm_refuse(cam, "a focal length or the centre");
    const roam_vec2 shift = rm_clip_of((roam_vec2){cx + 0.5, cy + 0.5}, cam->viewport);
    char options[256];
    rm_text text = rm_text_in(options, sizeof options);
    rm_print(&text, "fov=%g pixel_aspect=%g lens_shift_x=%g lens_shift_y=%g",
             roam_degrees(2 * atan(cam->viewport.y / 2 / fy)), fmin(fy / fx, 1e30), shift.x, shift.y);
    return roam_set(cam, ROAM_LIVE, options);
}
