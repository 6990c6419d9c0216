/* An orbit that the target carries along. */
#include "rigs/orbit.h"

enum { INHERIT_POSITION, INHERIT_HEADING, INHERIT_ROTATION };

typedef struct tracker_rig {
    int32_t inherit;
    bool keep_centred;
    bool has_met_target;
    roam_vec3 position; /* of the target, as far as the orbit has been carried */
} tracker_rig;

static const roam_option tracker_options[] = {
    ROAM_CHOICE(tracker_rig, inherit, "position|heading|rotation", INHERIT_POSITION,
                "how much of the target's motion the camera shares"),
    ROAM_SWITCH(tracker_rig, keep_centred, false, "the focus never leaves the target"),
    {0},
};

static const roam_preset tracker_presets[] = {
    {"osg", "inherit=rotation keep_centred=1 vertical_lock=0 pole=pass min_distance_ratio=0", NULL},
    {0},
};

static roam_quat inherited_turn(const tracker_rig *rig, const roam_step *step) {
    if (rig->inherit != INHERIT_HEADING)
        return rig->inherit == INHERIT_ROTATION ? step->target.orientation : roam_identity();
    const roam_axes axes = roam_step_axes(step, step->target.position);
    const roam_vec3 side = roam_rotate(step->target.orientation, axes.side);
    return roam_rotation(axes.up, atan2(roam_dot(side, axes.front), roam_dot(side, axes.side)));
}

static void rebase_on_target(tracker_rig *rig, rm_orbit *orbit, const roam_step *step) {
    rig->position = step->target.position;
    orbit->carrier = inherited_turn(rig, step);
    orbit->is_carried = true;
}

static void centre_on_target(rm_orbit *orbit, const roam_step *step) {
    roam_view *view = &orbit->view;
    view->pose.position = roam_along(step->target.position, roam_forward_of(view->pose.orientation), -view->distance);
}

static roam_vec3 carried_point(roam_vec3 point, roam_vec3 from, roam_vec3 to, roam_quat turn) {
    return roam_plus(to, roam_rotate(turn, roam_minus(point, from)));
}

static void carry_orbit(tracker_rig *rig, rm_orbit *orbit, const roam_step *step) {
    const roam_vec3 from = rig->position, to = step->target.position;
    const roam_quat before = orbit->carrier, after = inherited_turn(rig, step);
    const bool is_new = step->has_target && !rig->has_met_target;
    const bool has_turned = before.x != after.x || before.y != after.y || before.z != after.z || before.w != after.w;
    if (roam_distance(from, to) == 0 && !has_turned && !is_new) return;

    const roam_quat turn = roam_times(after, roam_inverse(before));
    orbit->view.pose.position = carried_point(orbit->view.pose.position, from, to, turn);
    orbit->grip.point = carried_point(orbit->grip.point, from, to, turn);
    orbit->pivot = carried_point(orbit->pivot, from, to, turn);
    orbit->view.pose.orientation = roam_normalised(roam_times(turn, orbit->view.pose.orientation));
    rebase_on_target(rig, orbit, step);
    if (is_new || rig->keep_centred) centre_on_target(orbit, step);
    rig->has_met_target = step->has_target;
}

static void tracker_place(void *state, roam_step *step, const roam_placement *placement) {
    tracker_rig *rig = state;
    rm_orbit *orbit = roam_base_state(state);
    if (orbit->is_carried && placement->reason != ROAM_PLACE_OPTION) carry_orbit(rig, orbit, step);
    rebase_on_target(rig, orbit, step);

    /* Home is a view of the target, in the target's own frame. */
    const bool is_home = placement->reason == ROAM_PLACE_HOME, has_subject = step->has_target || rig->keep_centred;
    roam_placement carried = *placement;
    if (is_home) carried.view.pose.orientation = roam_times(orbit->carrier, placement->view.pose.orientation);
    roam_base_place(state, step, &carried);
    if (has_subject && is_home)
        centre_on_target(orbit, step);
    else if (has_subject && placement->has_view && (rig->keep_centred || placement->reason == ROAM_PLACE_ENTER))
        rm_orbit_aim(orbit, step, step->target.position);
    if (!placement->has_view) return;
    rm_orbit_enforce_limits(orbit, step);
    orbit->pivot = roam_focus_of(&orbit->view);
}

static bool tracker_act(void *state, roam_step *step, const roam_intent *intent) {
    const tracker_rig *rig = state;
    const bool used = roam_base_act(state, step, intent);
    if (rig->keep_centred && intent->phase == ROAM_PHASE_CHANGE) centre_on_target(roam_base_state(state), step);
    return used;
}

static bool tracker_advance(void *state, roam_step *step) {
    tracker_rig *rig = state;
    carry_orbit(rig, roam_base_state(state), step);
    const bool is_moving = roam_base_advance(state, step);
    if (rig->keep_centred) centre_on_target(roam_base_state(state), step);
    return is_moving;
}

const roam_rig_type *roam_tracker(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "tracker",
                                       .help = "an orbit carried by a moving object",
                                       .base = roam_orbit,
                                       .state_size = sizeof(tracker_rig),
                                       .options = tracker_options,
                                       .defaults = "turn_about=focus",
                                       .presets = tracker_presets,
                                       .place = tracker_place,
                                       .act = tracker_act,
                                       .advance = tracker_advance};
    return &type;
}
