/* Putting an orbit somewhere. */
#include "parts/frustum.h"
#include "parts/orbit.h"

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

static void remove_roll(rm_orbit *orbit, const roam_step *step) {
    const roam_quat q = orbit->view.pose.orientation, level = rm_unrolled(&orbit->turning, q, rm_orbit_up(orbit, step));
    if (roam_angle_between(q, level) > 1e-14) rm_orbit_swing(orbit, roam_focus_of(&orbit->view), level);
}

void rm_orbit_aim(rm_orbit *orbit, const roam_step *step, roam_vec3 focus) {
    rm_orbit_unbox(orbit);
    roam_view *view = &orbit->view;
    const roam_vec3 sight = roam_minus(focus, view->pose.position);
    if (roam_length(sight) < 1e-9 * step->size) {
        view->pose.position = roam_along(focus, roam_forward_of(view->pose.orientation), -view->distance);
        return;
    }
    const roam_vec3 up = rm_orbit_up(orbit, step);
    const bool has_horizon = orbit->turning.vertical_lock && roam_length(roam_cross(roam_unit(sight), up)) > 1e-6;
    view->pose.orientation = roam_looking(sight, has_horizon ? up : roam_up_of(view->pose.orientation));
    view->distance = roam_length(sight);
    if (orbit->on_ground) land_focus(orbit, step);
    remove_roll(orbit, step);
}

/* An orthographic home that only has the size of the perspective one keeps having it. */
static void take_own_distance(rm_orbit *orbit, const roam_step *step) {
    roam_view *view = &orbit->view;
    if (view->height > 0 && fabs(rm_orbit_reach(orbit, step) / view->distance - 1) < 1e-9)
        view->height *= orbit->distance / view->distance;
    set_distance(orbit, orbit->distance);
}

static void back_out_of_model(rm_orbit *orbit, const roam_step *step, const roam_view *ortho) {
    roam_view *view = &orbit->view;
    if (roam_distance(view->pose.position, orbit->clear_eye) < 1e-6 * view->distance) return;
    const double way = rm_way_out_of_model(step, ortho, view);
    view->pose.position = roam_along(view->pose.position, roam_forward_of(view->pose.orientation), -way);

    /* A focus that stays behind would have the limit on distance pull the eye back in. */
    if (!rm_orbit_may_refocus(orbit) && (orbit->max_distance == 0 || view->distance + way <= orbit->max_distance))
        view->distance += way;
}

static void take_view(rm_orbit *orbit, const roam_step *step, const roam_placement *placement) {
    const roam_view before = rm_orbit_view(orbit, step), *view = &placement->view;
    const bool keeps_focus = roam_distance(roam_focus_of(&before), roam_focus_of(view)) < 1e-6 * view->distance;
    const bool is_reprojected = keeps_focus && placement->reason == ROAM_PLACE_VIEW &&
                                roam_angle_between(before.pose.orientation, view->pose.orientation) < 1e-9;
    orbit->view = *view;
    orbit->is_boxed = false;
    if (!keeps_focus) orbit->held_back = roam_vec(0, 0, 0);
    if (view->height > 0 && (before.height == 0 || placement->reason == ROAM_PLACE_HOME))
        orbit->clear_eye = view->pose.position;
    if (is_reprojected && before.height > 0 && view->height == 0) back_out_of_model(orbit, step, &before);
    if (orbit->on_ground && placement->reason != ROAM_PLACE_VIEW) land_focus(orbit, step);
    if (placement->reason == ROAM_PLACE_HOME || placement->reason == ROAM_PLACE_VIEW)
        orbit->placed_distance = orbit->view.distance;
    if (placement->reason == ROAM_PLACE_HOME && orbit->distance > 0) take_own_distance(orbit, step);
    if (placement->reason != ROAM_PLACE_POSE) orbit->grip = (rm_anchor){0};
}

void rm_orbit_place(void *state, roam_step *step, const roam_placement *placement) {
    rm_orbit *orbit = state;
    if (placement->reason == ROAM_PLACE_ADJUST) {
        if (rm_orbit_allows(orbit, step, &placement->view)) orbit->view = placement->view;
        return;
    }
    if (placement->reason == ROAM_PLACE_EASE && placement->option == &orbit->distance)
        orbit->distance = orbit->is_boxed ? orbit->unboxed.distance : orbit->view.distance;
    if (!placement->has_view && placement->reason != ROAM_PLACE_OPTION) return;
    if (placement->has_view) take_view(orbit, step, placement);
    rm_orbit_unbox(orbit);
    if (!rm_orbit_confines_focus(orbit)) {
        rm_orbit_shift(orbit, orbit->held_back);
        orbit->held_back = roam_vec(0, 0, 0);
    }
    if (placement->option == &orbit->distance && orbit->distance > 0) set_distance(orbit, orbit->distance);
    remove_roll(orbit, step);
    rm_orbit_enforce_limits(orbit, step);
    if (!orbit->grip.is_set) orbit->pivot = roam_focus_of(&orbit->view);
}
