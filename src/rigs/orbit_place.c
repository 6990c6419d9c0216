/* Putting an orbit somewhere. */
#include "rigs/orbit.h"

static void set_distance(rm_orbit *orbit, double distance) {
    roam_view *view = &orbit->view;
    view->pose.position =
        roam_along(view->pose.position, roam_forward_of(view->pose.orientation), view->distance - distance);
    orbit->placed_distance = view->distance = distance;
}

static void land_focus(rm_orbit *orbit, const roam_step *step) {
    roam_view *view = &orbit->view;
    const roam_vec3 middle = roam_lerp(step->bounds.low, step->bounds.high, 0.5), eye = view->pose.position;
    const double reach = view->distance + 2 * (roam_distance(eye, middle) + step->size);
    roam_hit hit;
    const roam_vec3 end = roam_along(eye, roam_forward_of(view->pose.orientation), reach);
    if (roam_step_cast(step, eye, end, 0, ROAM_MASK_PICK, &hit) && hit.distance > 1e-9 * step->size)
        view->distance = hit.distance;
}

/* Unlike the lock, this rolls about the direction of view alone. */
static roam_quat rolled_level(roam_quat q, roam_vec3 up) {
    const roam_vec3 forward = roam_forward_of(q), by_view = roam_cross(forward, up);
    const roam_vec3 right = roam_length(by_view) < 0.1 ? roam_cross(roam_up_of(q), up) : by_view;
    return roam_normalised(roam_times(roam_arc(roam_up_of(q), roam_cross(right, forward)), q));
}

static void remove_roll(rm_orbit *orbit, const roam_step *step) {
    const rm_turning *turning = rm_turning_of(orbit);
    const roam_quat q = orbit->view.pose.orientation;
    const roam_vec3 up = rm_orbit_up(orbit, step);
    const roam_quat level = turning->vertical_lock    ? rm_unrolled(turning, q, up)
                            : orbit->levels_when_free ? rolled_level(q, up)
                                                      : q;
    if (roam_angle_between(q, level) > 1e-14) rm_orbit_swing(orbit, roam_focus_of(&orbit->view), level);
}

void rm_orbit_aim(rm_orbit *orbit, const roam_step *step, roam_vec3 focus) {
    roam_view *view = &orbit->view;
    const roam_vec3 sight = roam_minus(focus, view->pose.position);
    if (roam_length(sight) < 1e-9 * step->size) {
        view->pose.position = roam_along(focus, roam_forward_of(view->pose.orientation), -view->distance);
        return;
    }
    const roam_vec3 up = rm_orbit_up(orbit, step);
    const bool has_horizon =
        rm_turning_of(orbit)->vertical_lock && roam_length(roam_cross(roam_unit(sight), up)) > 1e-6;
    view->pose.orientation = roam_looking(sight, has_horizon ? up : roam_up_of(view->pose.orientation));
    view->distance = roam_length(sight);
    if (orbit->is_on_ground) land_focus(orbit, step);
    remove_roll(orbit, step);
}

/* An orthographic home that only has the size of the perspective one keeps having it. */
static void take_own_distance(rm_orbit *orbit, const roam_step *step) {
    roam_view *view = &orbit->view;
    if (view->height > 0 && fabs(rm_orbit_reach(orbit, step) / view->distance - 1) < 1e-9)
        view->height *= orbit->distance / view->distance;
    set_distance(orbit, orbit->distance);
}

static void take_view(rm_orbit *orbit, const roam_step *step, const roam_placement *placement) {
    const double own_distance = orbit->view.distance;
    orbit->view = placement->view;
    if (placement->reason == ROAM_PLACE_ENTER && orbit->keep_distance) orbit->view.distance = own_distance;
    if (orbit->is_on_ground && placement->reason != ROAM_PLACE_VIEW) land_focus(orbit, step);
    if (placement->reason == ROAM_PLACE_HOME || placement->reason == ROAM_PLACE_VIEW)
        orbit->placed_distance = orbit->view.distance;
    if (placement->reason == ROAM_PLACE_HOME && orbit->distance > 0) take_own_distance(orbit, step);
    if (placement->reason != ROAM_PLACE_POSE) orbit->grip = (rm_anchor){0};
    orbit->is_recentring = orbit->is_recentring && placement->reason == ROAM_PLACE_POSE;
}

void rm_orbit_place(void *state, roam_step *step, const roam_placement *placement) {
    rm_orbit *orbit = state;
    if (placement->reason == ROAM_PLACE_FINISH && orbit->is_recentring) rm_orbit_advance_recentring(orbit, step, 1);
    if (!placement->has_view && placement->reason != ROAM_PLACE_OPTION) return;
    if (placement->has_view) take_view(orbit, step, placement);
    if (placement->option == &orbit->distance && orbit->distance > 0) set_distance(orbit, orbit->distance);
    remove_roll(orbit, step);
    rm_orbit_enforce_limits(orbit, step);
    if (!orbit->grip.is_set) orbit->pivot = roam_focus_of(&orbit->view);
}
