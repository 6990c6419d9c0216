#include "director/blend.h"

static double stored_fov_at(const rm_zoom *zoom, double time) {
    if (!rm_is_zooming(zoom, time)) return zoom->to;
    if (time <= zoom->start) return zoom->from;
    const double elapsed = time - zoom->start, left = 1 - elapsed / zoom->seconds;
    const double eased = log(rm_slope_of(zoom->to) / rm_slope_of(zoom->from)) * rm_ease(zoom->easing, 1 - left);
    const double carried = roam_clamp(zoom->pace * elapsed * left * left, -1, 1);
    return fmax(0.001, rm_fov_of_slope(rm_slope_of(zoom->from) * exp(eased + carried)));
}

double rm_fov_at(const rm_zoom *zoom, double time, double side) {
    const double stored_side = zoom->view_side > 0 ? zoom->view_side : 1, fov = stored_fov_at(zoom, time);
    return side == stored_side ? fov : rm_scaled_fov(fov, stored_side / side);
}

/* With an easing that starts from rest, a change that is made every frame would never get going without the pace. */
void rm_zoom_to(rm_zoom *zoom, double fov, double time, double seconds, int32_t easing) {
    const double now = rm_fov_at(zoom, time, 1), next = rm_fov_at(zoom, time + RM_MOMENT, 1);
    const bool starts_from_rest = easing == RM_EASE_SMOOTH || easing == RM_EASE_SMOOTHER;
    const double pace = starts_from_rest && next != now ? log(rm_slope_of(next) / rm_slope_of(now)) / RM_MOMENT : 0;
    *zoom = (rm_zoom){now, fov, time, seconds, pace, easing, 0};
}
