#include "rig/surroundings.h"

double rm_scene_size(const rm_surroundings *around) {
    const double from_bounds = around->has_bounds ? roam_distance(around->bounds.low, around->bounds.high) / 2 : 0;
    if (from_bounds > 1e-20) return from_bounds;
    const double from_home = around->has_home ? roam_distance(around->home.eye, around->home.centre) : 0;
    return from_home > 1e-20 ? from_home : 1;
}

static double home_distance(const rm_surroundings *around, const rm_rig_options *options, roam_quat orientation) {
    const rm_film film = rm_film_of(around);
    const double size = rm_scene_size(around), slope = rm_slope_of(rm_vertical_fov(around, around->options.fov));
    if (!around->has_bounds) return 1;
    if (options->home_distance > 0) return options->home_distance * size;
    if (options->home_fit == RM_HOME_FIT_SPHERE) return size / sin(atan(slope * fmin(1, film.aspect)));
    const double usable = slope * (1 - around->options.fit_margin);
    return fmax(rm_distance_to_see(&film, &around->bounds, orientation, usable), 0.1 * size);
}

roam_view rm_home_view(const rm_surroundings *around, const rm_rig_options *options) {
    const double fov = rm_vertical_fov(around, around->options.fov);
    if (around->has_home) {
        const roam_axes axes = rm_axes_at(around, around->home.eye);
        const roam_view like = {
            .pose.orientation = roam_facing(axes, ROAM_PI, 0), .distance = rm_scene_size(around), .fov = fov};
        return rm_view_looking(like, axes, around->home.eye, around->home.centre, &around->home.up);
    }
    const rm_rig_options usual = {.home_heading = RM_HOME_HEADING, .home_pitch = RM_HOME_PITCH};
    if (!options) options = &usual;
    const roam_vec3 centre = roam_lerp(around->bounds.low, around->bounds.high, 0.5);
    const roam_quat orientation =
        roam_facing(rm_axes_at(around, centre), roam_radians(options->home_heading), roam_radians(options->home_pitch));
    const double distance = home_distance(around, options, orientation);
    return (roam_view){{roam_along(centre, roam_forward_of(orientation), -distance), orientation}, distance, fov, 0};
}
