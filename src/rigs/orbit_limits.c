/* Where the host lets an orbit go. */
#include "rigs/orbit.h"

static bool limits_heading(const rm_orbit *orbit) {
    return fabs(orbit->max_heading - orbit->min_heading) < 360;
}

static bool limits_elevation(const rm_orbit *orbit) {
    return orbit->min_elevation > -90 || orbit->max_elevation < 90;
}

roam_vec3 rm_orbit_allowed_turn(const rm_orbit *orbit, const roam_step *step, roam_vec3 angles) {
    if (!limits_heading(orbit) && !limits_elevation(orbit)) return angles;
    const roam_axes axes = rm_orbit_axes(orbit, step);
    const roam_quat q = orbit->view.pose.orientation;
    if (limits_heading(orbit)) {
        /* The range runs upward from the least, through 180 if the most is below it. */
        const double range = orbit->max_heading - orbit->min_heading;
        const double half = roam_radians(range < 0 ? range + 360 : range) / 2;
        const double off = remainder(roam_heading_of(q, axes) - roam_radians(orbit->min_heading) - half, 2 * ROAM_PI);
        angles.x = off - roam_clamp(off - angles.x, -half, half);
    }
    if (limits_elevation(orbit)) {
        const double pitch = roam_pitch_of(q, axes.up), highest = -roam_radians(orbit->min_elevation);
        angles.y = roam_clamp(pitch + angles.y, fmin(-roam_radians(orbit->max_elevation), highest), highest) - pitch;
    }
    return angles;
}

void rm_orbit_confine(rm_orbit *orbit) {
    if (orbit->confine == RM_CONFINE_NONE) return;
    roam_vec3 *eye = &orbit->view.pose.position;
    const roam_vec3 point = orbit->confine == RM_CONFINE_EYE ? *eye : roam_focus_of(&orbit->view);
    const roam_vec3 inside = {fmax(orbit->box_min_x, fmin(point.x, orbit->box_max_x)),
                              fmax(orbit->box_min_y, fmin(point.y, orbit->box_max_y)),
                              fmax(orbit->box_min_z, fmin(point.z, orbit->box_max_z))};
    const roam_vec3 shift = roam_minus(inside, point);
    *eye = orbit->confine == RM_CONFINE_EYE ? inside : roam_plus(*eye, shift);

    /* The anchor comes along, or a zoom against the box's side would bring it no closer and never end. */
    orbit->grip.point = roam_plus(orbit->grip.point, shift);
}

static double allowed_distance(const rm_orbit *orbit, double distance) {
    return fmax(orbit->min_distance, orbit->max_distance > 0 ? fmin(distance, orbit->max_distance) : distance);
}

void rm_orbit_enforce_limits(rm_orbit *orbit, const roam_step *step) {
    roam_view *view = &orbit->view;
    const roam_vec3 focus = roam_focus_of(view);
    const roam_vec3 correction = rm_orbit_allowed_turn(orbit, step, roam_vec(0, 0, 0));
    if (rm_turning_of(orbit)->vertical_lock && roam_length(correction) > 1e-12) {
        const roam_vec3 up = rm_orbit_up(orbit, step);
        rm_orbit_swing(orbit, focus, roam_turned_locked(view->pose.orientation, up, correction.x, correction.y));
    }
    if (view->height > 0) {
        const double reach = rm_orbit_reach(orbit, step);
        view->height *= allowed_distance(orbit, reach) / reach;
    } else if (allowed_distance(orbit, view->distance) != view->distance) {
        view->distance = allowed_distance(orbit, view->distance);
        view->pose.position = roam_along(focus, roam_forward_of(view->pose.orientation), -view->distance);
    }
    rm_orbit_confine(orbit);
}
