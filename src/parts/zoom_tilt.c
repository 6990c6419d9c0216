/* Ties an orbit's elevation to its distance: a map from above when far, and a landscape when near. */
#include "parts/gaze.h"
#include "parts/map.h"
#include "parts/orbit.h"

#define USUAL_FAR 3.0    /* scene sizes, with no max_distance */
#define USUAL_NEAR 0.02  /* of the far distance, with no min_distance */
#define FLATTEST_RAY 0.1 /* the sine of the least slope along which the eye slides to keep its height */

typedef struct zoom_tilt_part {
    double near_elevation, far_elevation;
} zoom_tilt_part;

static const roam_option zoom_tilt_options[] = {
    ROAM_NUMBER(zoom_tilt_part, near_elevation, "degrees", 0, 0, 90,
                "angle of the eye above the focus at min_distance; no tilt if far_elevation is 0 too"),
    ROAM_NUMBER(zoom_tilt_part, far_elevation, "degrees", 0, 0, 90,
                "angle of the eye above the focus at max_distance; no tilt if near_elevation is 0 too"),
    {0},
};

static bool is_tilting(const zoom_tilt_part *part) {
    return part->near_elevation != 0 || part->far_elevation != 0;
}

/* From 0 when near to 1 when far. Each notch of the wheel is the same share. */
static double farness(const rm_orbit *orbit, const roam_step *step) {
    const double most = orbit->max_distance > 0 ? orbit->max_distance : USUAL_FAR * step->size;
    const double least = orbit->min_distance > 0 ? orbit->min_distance : USUAL_NEAR * most;
    const double distance = orbit->view.height > 0 ? rm_orbit_reach(orbit, step) : orbit->view.distance;
    return most > least ? roam_clamp(log(distance / least) / log(most / least), 0, 1) : 0;
}

/* Goes `share` of the way to an elevation. The pivot keeps its place in the picture, and the focus its height. */
static void tilt_toward(rm_orbit *orbit, const roam_step *step, roam_vec3 pivot, double degrees, double share) {
    roam_view *view = &orbit->view;
    const roam_vec3 focus = roam_focus_of(view), up = rm_orbit_up(orbit, step);
    const roam_quat q = view->pose.orientation;
    const double wanted = -roam_radians(degrees) - roam_pitch_of(roam_upright(q, up), up);
    const double rise = rm_orbit_allowed_turn(orbit, step, roam_vec(0, share * wanted, 0)).y;
    if (fabs(rise) < 1e-12) return;
    rm_orbit_swing(orbit, pivot, roam_turned_free(q, 0, rise, 0));

    const roam_vec3 ray =
        view->height > 0 ? roam_forward_of(view->pose.orientation) : roam_unit(roam_minus(pivot, view->pose.position));
    const double gained = roam_dot(roam_minus(roam_focus_of(view), focus), up);
    view->pose.position = roam_along(view->pose.position, ray, gained / fmax(-roam_dot(ray, up), FLATTEST_RAY));
    rm_orbit_enforce_limits(orbit, step);
}

/* It heads for the elevation at the end that the zoom is going to, so a view that a hill has tilted does not jump. */
static void follow_zoom(zoom_tilt_part *part, const roam_step *step, double before, bool is_gripped) {
    rm_orbit *orbit = rm_bottom_state(part);
    const double now = farness(orbit, step);
    const roam_vec3 pivot = is_gripped ? orbit->pivot : roam_focus_of(&orbit->view);
    if (now < before) tilt_toward(orbit, step, pivot, part->near_elevation, (before - now) / before);
    if (now > before) tilt_toward(orbit, step, pivot, part->far_elevation, (now - before) / (1 - before));
}

static void zoom_tilt_place(void *state, roam_step *step, const roam_placement *placement) {
    const zoom_tilt_part *part = state;
    rm_orbit *orbit = rm_bottom_state(state);
    const double before = is_tilting(part) && !placement->has_view ? farness(orbit, step) : 0;
    roam_base_place(state, step, placement);
    if (!is_tilting(part) || placement->reason == ROAM_PLACE_ADJUST || placement->reason == ROAM_PLACE_POSE) return;
    const void *option = placement->option;
    const double now = farness(orbit, step);
    const bool is_own = option == &part->near_elevation || option == &part->far_elevation ||
                        option == &orbit->min_distance || option == &orbit->max_distance;
    if (placement->has_view || (placement->reason == ROAM_PLACE_OPTION && (is_own || now != before)))
        tilt_toward(orbit, step, roam_focus_of(&orbit->view),
                    part->near_elevation + now * (part->far_elevation - part->near_elevation), 1);
}

static bool zoom_tilt_act(void *state, roam_step *step, const roam_intent *intent) {
    if (!is_tilting(state) || intent->phase != ROAM_PHASE_CHANGE) return roam_base_act(state, step, intent);
    const double before = farness(rm_bottom_state(state), step);
    const bool held_pitch = step->holds_pitch;
    step->holds_pitch = true;
    const bool is_used = roam_base_act(state, step, intent);
    step->holds_pitch = held_pitch;
    follow_zoom(state, step, before, true);
    return is_used;
}

static bool zoom_tilt_advance(void *state, roam_step *step) {
    if (!is_tilting(state)) return roam_base_advance(state, step);
    const double before = farness(rm_bottom_state(state), step);
    const bool held_pitch = step->holds_pitch;
    step->holds_pitch = true;
    const bool is_moving = roam_base_advance(state, step);
    step->holds_pitch = held_pitch;
    follow_zoom(state, step, before, false);
    return is_moving;
}

const roam_rig_type *rm_zoom_tilt_part(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "zoom-tilt",
                                       .state_size = sizeof(zoom_tilt_part),
                                       .options = zoom_tilt_options,
                                       .place = zoom_tilt_place,
                                       .act = zoom_tilt_act,
                                       .advance = zoom_tilt_advance};
    return &type;
}
