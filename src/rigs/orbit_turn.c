/* Turning an orbit. */
#include "rigs/orbit.h"

roam_axes rm_orbit_axes(const rm_orbit *orbit, const roam_step *step) {
    const roam_axes axes = roam_step_axes(step, roam_focus_of(&orbit->view));
    const roam_quat q = orbit->carrier;
    if (!orbit->is_carried) return axes;
    return (roam_axes){roam_rotate(q, axes.side), roam_rotate(q, axes.front), roam_rotate(q, axes.up)};
}

roam_vec3 rm_orbit_up(const rm_orbit *orbit, const roam_step *step) {
    const roam_vec3 up = roam_step_up(step, roam_focus_of(&orbit->view));
    return orbit->is_carried ? roam_rotate(orbit->carrier, up) : up;
}

/* The pivot keeps its place in the picture. */
void rm_orbit_swing(rm_orbit *orbit, roam_vec3 pivot, roam_quat orientation) {
    roam_pose *pose = &orbit->view.pose;
    const roam_vec3 seen = roam_rotate(roam_inverse(pose->orientation), roam_minus(pivot, pose->position));
    *pose = (roam_pose){roam_minus(pivot, roam_rotate(orientation, seen)), orientation};
    orbit->pivot = pivot;
}

void rm_orbit_turn(rm_orbit *orbit, const roam_step *step, roam_vec3 pivot, roam_vec3 angles) {
    const rm_turning *turning = rm_turning_of(orbit);
    const roam_quat q = orbit->view.pose.orientation;
    if (orbit->holds_heading) angles.x = 0;
    if (orbit->holds_elevation) angles.y = 0;
    if (turning->vertical_lock) {
        angles = rm_orbit_allowed_turn(orbit, step, angles);
        rm_orbit_swing(orbit, pivot, rm_turned_level(turning, q, rm_orbit_up(orbit, step), angles));
    } else {
        rm_orbit_swing(orbit, pivot, roam_turned_free(q, angles.x, angles.y, angles.z));
    }
}

/* Bell's trackball: a sphere in the middle, and a hyperbola outside it. */
static roam_vec3 lifted_to_ball(const roam_step *step, double x, double y, double radius) {
    const roam_vec3 flat = {2 * x / step->span.x - 1, 1 - 2 * y / step->span.y, 0};
    const double reach = roam_length(flat);
    const double height =
        reach < radius / sqrt(2) ? sqrt(radius * radius - reach * reach) : radius * radius / (2 * reach);
    return roam_vec(flat.x, flat.y, height);
}

static roam_quat rolled_ball(const rm_orbit *orbit, const roam_step *step, const roam_intent *change) {
    const double radius = roam_clamp(orbit->trackball_size, 0.1, 1);
    const roam_vec3 to = lifted_to_ball(step, change->at.x, change->at.y, radius);
    const roam_vec3 from =
        lifted_to_ball(step, change->at.x - change->amount.x, change->at.y - change->amount.y, radius);
    const double angle = asin(fmin(1, roam_distance(to, from) / (2 * radius)));
    return roam_normalised(
        roam_times(orbit->view.pose.orientation, roam_rotation(roam_unit(roam_cross(to, from)), angle)));
}

static roam_vec3 gripped_pivot(const rm_orbit *orbit) {
    const bool is_gripped = orbit->grip.is_on_surface && orbit->turn_about == RM_ABOUT_ANCHOR;
    return is_gripped ? orbit->grip.point : roam_focus_of(&orbit->view);
}

void rm_orbit_drag_turn(rm_orbit *orbit, const roam_step *step, const roam_intent *change) {
    const rm_turning *turning = rm_turning_of(orbit);
    if (!turning->vertical_lock && turning->turn_style == RM_TURN_SPAN)
        rm_orbit_swing(orbit, gripped_pivot(orbit), rolled_ball(orbit, step, change));
    else
        rm_orbit_turn(orbit, step, gripped_pivot(orbit), rm_dragged_angles(turning, step, change->amount));
}

/* The scene follows the fingers: under the lock it turns like a map, and otherwise the picture rolls. */
void rm_orbit_twist(rm_orbit *orbit, const roam_step *step, double clockwise) {
    const bool is_gripped = orbit->grip.is_set && orbit->turn_about == RM_ABOUT_ANCHOR;
    const roam_vec3 pivot = is_gripped ? orbit->grip.point : roam_focus_of(&orbit->view);
    const bool is_below = roam_dot(roam_forward_of(orbit->view.pose.orientation), rm_orbit_up(orbit, step)) > 0;
    const double yaw = is_below ? clockwise : -clockwise;
    rm_orbit_turn(orbit, step, pivot,
                  rm_turning_of(orbit)->vertical_lock ? roam_vec(yaw, 0, 0) : roam_vec(0, 0, -clockwise));
}
