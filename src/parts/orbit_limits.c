/* Where the host lets an orbit go. */
#include "parts/orbit.h"

static bool limits_heading(const rm_orbit *orbit) {
    return fabs(orbit->max_heading - orbit->min_heading) < 360;
}

static bool limits_elevation(const rm_orbit *orbit) {
    return orbit->min_elevation > -90 || orbit->max_elevation < 90;
}

static bool limits_angles(const rm_orbit *orbit) {
    return limits_heading(orbit) || limits_elevation(orbit);
}

/* ---- Heading and elevation ---- */

static roam_vec3 allowed_angles(const rm_orbit *orbit, roam_axes axes, roam_quat q, roam_vec3 angles) {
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

roam_vec3 rm_orbit_allowed_turn(const rm_orbit *orbit, const roam_step *step, roam_vec3 angles) {
    if (!limits_angles(orbit)) return angles;
    return allowed_angles(orbit, rm_orbit_axes(orbit, step), orbit->view.pose.orientation, angles);
}

/* With no lock the limits are on the direction of view, and the camera keeps its roll. */
static void limit_angles(rm_orbit *orbit, const roam_step *step, roam_vec3 pivot) {
    if (!limits_angles(orbit)) return;
    const roam_axes axes = rm_orbit_axes(orbit, step);
    const bool is_locked = orbit->turning.vertical_lock;
    const roam_quat q = orbit->view.pose.orientation, level = is_locked ? q : roam_upright(q, axes.up);
    const roam_vec3 correction = allowed_angles(orbit, axes, level, roam_vec(0, 0, 0));
    if (roam_length(correction) <= 1e-12) return;
    const roam_quat allowed = roam_turned_locked(level, axes.up, correction.x, correction.y);
    const roam_quat least_turn = roam_arc(roam_forward_of(q), roam_forward_of(allowed));
    rm_orbit_swing(orbit, pivot, is_locked ? allowed : roam_normalised(roam_times(least_turn, q)));
}

/* A limit that keeps the eye over the focus is there for a floor, so it keeps the eye over the pivot too. One that
 * keeps it under is for a ceiling. An eye that began beyond the limit goes no further. */
static void stay_over_pivot(rm_orbit *orbit, const roam_step *step, roam_vec3 eye_before) {
    const bool has_floor = orbit->min_elevation >= 0;
    if ((!has_floor && orbit->max_elevation > 0) || orbit->view.height > 0) return;
    const roam_pose pose = orbit->view.pose;
    const roam_vec3 up = rm_orbit_up(orbit, step), away = roam_scaled(up, has_floor ? 1 : -1);
    const roam_vec3 arm = roam_minus(pose.position, orbit->pivot);
    const double limit = roam_radians(has_floor ? orbit->min_elevation : -orbit->max_elevation);
    const double least = fmin(roam_length(arm) * sin(limit), roam_dot(roam_minus(eye_before, orbit->pivot), away));
    const double height = roam_dot(arm, away);
    if (height >= least - 1e-12 * roam_length(arm)) return;

    const roam_vec3 back = roam_cross(roam_right_of(roam_upright(pose.orientation, up)), up);
    const double behind = roam_dot(arm, back), wanted = asin(roam_clamp(least / hypot(height, behind), -1, 1));
    const double tilt = copysign(wanted - atan2(height, fabs(behind)), behind);
    rm_orbit_swing(orbit, orbit->pivot,
                   roam_normalised(roam_times(roam_rotation(roam_cross(back, away), tilt), pose.orientation)));
}

void rm_orbit_limit_turn(rm_orbit *orbit, const roam_step *step, roam_vec3 eye_before) {
    if (!limits_angles(orbit)) return;
    limit_angles(orbit, step, orbit->pivot);
    stay_over_pivot(orbit, step, eye_before);
}

/* ---- Distance ---- */

static double allowed_distance(const rm_orbit *orbit, double distance) {
    return fmax(orbit->min_distance, orbit->max_distance > 0 ? fmin(distance, orbit->max_distance) : distance);
}

static void limit_distance(rm_orbit *orbit, const roam_step *step) {
    roam_view *view = &orbit->view;
    if (view->height > 0) {
        const double reach = rm_orbit_reach(orbit, step);
        view->height *= allowed_distance(orbit, reach) / reach;
    } else if (allowed_distance(orbit, view->distance) != view->distance) {
        const roam_vec3 focus = roam_focus_of(view);
        view->distance = allowed_distance(orbit, view->distance);
        view->pose.position = roam_along(focus, roam_forward_of(view->pose.orientation), -view->distance);
    }
}

/* ---- The box ---- */

/* The eye of a carried orbit turns as it is held, or it would lose sight of what carries it. */
static void hold_carried_eye(rm_orbit *orbit, const roam_step *step, roam_vec3 eye) {
    roam_view *view = &orbit->view;
    const roam_vec3 sight = roam_minus(roam_focus_of(view), eye), pivot = orbit->pivot;
    orbit->unboxed = *view;
    orbit->is_boxed = true;
    view->pose.position = eye;
    if (roam_length(sight) < 1e-9 * view->distance) return;
    const roam_quat q =
        roam_normalised(roam_times(roam_arc(roam_forward_of(view->pose.orientation), sight), view->pose.orientation));
    view->pose.orientation = orbit->turning.vertical_lock ? roam_upright(q, rm_orbit_up(orbit, step)) : q;
    view->distance = allowed_distance(orbit, roam_length(sight));
    limit_angles(orbit, step, eye);
    orbit->pivot = pivot;
}

static void confine(rm_orbit *orbit, const roam_step *step) {
    const roam_view view = rm_orbit_view(orbit, step);
    const roam_vec3 eye = roam_step_confine(step, &view, &orbit->confinement),
                    shift = roam_minus(eye, view.pose.position);
    if (roam_is_zero(shift)) return;
    if (orbit->confinement.what == ROAM_CONFINE_EYE && orbit->is_carried) {
        hold_carried_eye(orbit, step, eye);
        return;
    }
    rm_orbit_shift(orbit, shift);
    orbit->view.pose.position = eye;
}

/* ---- All of them ---- */

void rm_orbit_enforce_limits(rm_orbit *orbit, const roam_step *step) {
    if (limits_angles(orbit)) {
        const roam_vec3 pivot = orbit->pivot;
        limit_angles(orbit, step, roam_focus_of(&orbit->view));
        orbit->pivot = pivot;
    }
    if (orbit->min_distance > 0 || orbit->max_distance > 0) limit_distance(orbit, step);
    if (orbit->confinement.what != ROAM_CONFINE_NONE) confine(orbit, step);
}

bool rm_orbit_allows(const rm_orbit *orbit, const roam_step *step, const roam_view *view) {
    const roam_vec3 eye = roam_step_confine(step, view, &orbit->confinement);
    if (roam_distance(eye, view->pose.position) > 1e-9 * view->distance) return false;
    const roam_axes axes = roam_step_axes(step, roam_focus_of(view));
    const roam_quat level = roam_upright(view->pose.orientation, axes.up);
    return roam_length(allowed_angles(orbit, axes, level, roam_vec(0, 0, 0))) < 1e-9;
}
