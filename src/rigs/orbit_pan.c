/* Panning an orbit, across the view or along the ground. */
#include "rigs/orbit.h"

#define FIXED_PAN 0.6       /* of the distance, for a drag across the view */
#define FLATTEST_GRAB 0.035 /* the sine of 2 degrees: nearer the horizon, a pixel is too long a way */
#define GROUND_REACH 0.25   /* scene sizes above and below the focus */

/* Each of these returns how far the eye moves. */

static roam_vec3 grab_across_view(const rm_orbit *orbit, const roam_step *step, const rm_anchor *anchor, roam_vec2 to) {
    roam_view view = rm_orbit_view(orbit, step);
    view.pose.position = roam_vec(0, 0, 0); /* a difference of far-off points would lose digits */
    const double depth = rm_orbit_depth_of(orbit, anchor->point);
    return roam_minus(roam_step_point(step, &view, anchor->pixel, depth), roam_step_point(step, &view, to, depth));
}

/* Where a pixel's ray meets the level plane that lies `drop` below the eye. False if it hardly does. */
static bool meet_ground(const roam_step *step, const roam_view *view, roam_vec2 pixel, roam_vec3 up, double drop,
                        roam_vec3 *point) {
    const roam_vec3 start = roam_step_point(step, view, pixel, 0);
    const roam_vec3 ray = roam_unit(roam_minus(roam_step_point(step, view, pixel, view->distance), start));
    const double descent = -roam_dot(ray, up);
    *point = roam_along(start, ray, (drop + roam_dot(start, up)) / fmax(descent, FLATTEST_GRAB));
    return descent > FLATTEST_GRAB;
}

static roam_vec3 grab_ground(const rm_orbit *orbit, const roam_step *step, const rm_anchor *anchor, roam_vec2 to) {
    roam_view view = rm_orbit_view(orbit, step);
    const roam_vec3 up = roam_step_up(step, anchor->point);
    const double drop = roam_dot(roam_minus(view.pose.position, anchor->point), up);
    view.pose.position = roam_vec(0, 0, 0);
    roam_vec3 held, wanted;
    const bool holds = meet_ground(step, &view, anchor->pixel, up, drop, &held);
    const bool reaches = meet_ground(step, &view, to, up, drop, &wanted);
    if ((holds || reaches) && (drop > 0 || view.height > 0)) return roam_flattened(roam_minus(held, wanted), up);

    /* A hillside, or the sky: what would have been a rise becomes a step ahead. */
    const roam_vec3 across = grab_across_view(orbit, step, anchor, to);
    const roam_vec3 right = roam_right_of(view.pose.orientation), ahead = roam_unit(roam_cross(up, right));
    return roam_along(roam_scaled(roam_cross(ahead, up), roam_dot(across, right)), ahead,
                      roam_dot(across, roam_up_of(view.pose.orientation)));
}

static roam_vec3 fixed_pan(const rm_orbit *orbit, const roam_step *step, roam_vec3 pixels, roam_vec3 right,
                           roam_vec3 top) {
    const double reach = FIXED_PAN * orbit->view.distance;
    return roam_along(roam_scaled(right, -reach * pixels.x / step->span.x), top, reach * pixels.y / step->span.y);
}

static roam_vec3 fixed_pan_on_ground(const rm_orbit *orbit, const roam_step *step, roam_vec3 pixels) {
    const roam_vec3 focus = roam_focus_of(&orbit->view), up = roam_step_up(step, focus);
    const roam_vec3 ahead = roam_unit(roam_cross(up, roam_right_of(orbit->view.pose.orientation)));
    const roam_vec3 shift = fixed_pan(orbit, step, pixels, roam_cross(ahead, up), ahead),
                    moved = roam_plus(focus, shift);

    const double reach = GROUND_REACH * step->size;
    roam_hit above, below;
    const bool has_above = roam_step_cast(step, moved, roam_along(moved, up, reach), 0, ROAM_MASK_PICK, &above);
    const bool has_below = roam_step_cast(step, moved, roam_along(moved, up, -reach), 0, ROAM_MASK_PICK, &below);
    if (has_above && (!has_below || above.distance < below.distance)) return roam_along(shift, up, above.distance);
    return has_below ? roam_along(shift, up, -below.distance) : shift;
}

static roam_vec3 pan_shift(const rm_orbit *orbit, const roam_step *step, const rm_anchor *anchor, roam_vec3 pixels) {
    const roam_quat q = orbit->view.pose.orientation;
    const roam_vec2 to = {anchor->pixel.x + pixels.x, anchor->pixel.y + pixels.y};
    if (orbit->pan_style == RM_PAN_GRAB)
        return orbit->is_on_ground ? grab_ground(orbit, step, anchor, to) : grab_across_view(orbit, step, anchor, to);
    return orbit->is_on_ground ? fixed_pan_on_ground(orbit, step, pixels)
                               : fixed_pan(orbit, step, pixels, roam_right_of(q), roam_up_of(q));
}

void rm_orbit_pan(rm_orbit *orbit, const roam_step *step, const rm_anchor *anchor, roam_vec3 pixels) {
    const roam_vec3 up_before = rm_orbit_up(orbit, step);
    roam_pose *pose = &orbit->view.pose;
    pose->position = roam_plus(pose->position, pan_shift(orbit, step, anchor, pixels));

    /* On a globe the horizon tips as the focus travels, and the camera tips with it. */
    const roam_vec3 up = rm_orbit_up(orbit, step);
    if (roam_distance(up, up_before) > 0 && rm_turning_of(orbit)->vertical_lock)
        rm_orbit_swing(orbit, anchor->point, roam_normalised(roam_times(roam_arc(up_before, up), pose->orientation)));
}
