/* An intent's way to the live rig or the body: past any timed move, and back if the rig has no use for it. */
#include "director/director.h"
#include "view/view.h"

static void focus_on_pixel(rm_director *director, roam_vec2 pixel, double seconds) {
    const roam_view shown = rm_shown_view(director);
    roam_vec3 point;
    if (!roam_step_pick(&director->live->rig.step.visible, &shown, pixel, &point)) return;
    director->has_chosen_place = !director->live->rig.setup->body_type;
    director->chosen_place = point;

    /* Turning keeps the eye where it is, and so out of the walls. Only an orthographic eye has to slide. */
    roam_view view = shown;
    const roam_quat q = shown.pose.orientation;
    const roam_axes axes = rm_axes_at(director->around, shown.pose.position);
    const roam_vec3 top = roam_up_of(q);
    const bool is_level = fabs(roam_dot(roam_right_of(q), axes.up)) < 1e-6 && roam_dot(top, axes.up) > 0.05;
    if (shown.height > 0)
        view.pose.position = roam_along(point, roam_forward_of(q), -shown.distance);
    else
        view = rm_view_looking(shown, axes, shown.pose.position, point, is_level ? NULL : &top);
    rm_move_to(director, ROAM_PLACE_VIEW, &view, seconds);
}

static bool carry_out(rm_director *director, const roam_intent *intent) {
    const double seconds = director->live->rig.options.move_time;
    roam_view view = rm_wanted_view(director);
    double corners[8 * 3];
    if (intent->id == ROAM_INTENT_HOME) {
        rm_go_home(director, false, seconds);
    } else if (intent->id == ROAM_INTENT_FIT && director->around->has_bounds) {
        const rm_balls box = rm_corners_of(&director->around->bounds, corners);
        view = rm_view_fitting(director, &box);
        rm_move_to(director, ROAM_PLACE_VIEW, &view, seconds);
    } else if (intent->id == ROAM_INTENT_FOCUS) {
        focus_on_pixel(director, intent->at, seconds);
    } else if (intent->id == ROAM_INTENT_GO) {
        rm_go_to_pixel(director, intent->at);
    } else if (intent->id == ROAM_INTENT_LOOK_FROM) {
        const int32_t side = (int32_t)roam_clamp(intent->rate.x, 0, ROAM_SIDE_NEAREST);
        view = rm_seen_from(view, rm_axes_at(director->around, roam_focus_of(&view)), side);
        rm_move_to(director, ROAM_PLACE_VIEW, &view, seconds);
    } else if (intent->id == ROAM_INTENT_PROJECTION) {
        rm_change_projection(director, view.height == 0, seconds);
    } else {
        return false;
    }
    return true;
}

static bool dispatch_press(rm_director *director, const roam_intent *intent) {
    const rm_departure from = rm_depart(director);
    const bool is_used = rm_give_intent(&director->live->rig, intent);
    const rm_requests requests = rm_grant_requests(director, director->live);
    if (!is_used) return carry_out(director, intent);
    if (requests.blends || requests.cuts) rm_start_move(director, &from, RM_KEEP_NOTHING, requests.blend_seconds);
    return true;
}

static bool dispatch_motion(rm_director *director, const roam_intent *intent) {
    rm_slot *live = director->live;
    const bool shares_look = director->blend.is_running && director->blend.from.takes_turns;
    const roam_quat before = shares_look ? rm_own_framing(director, live).gaze : roam_identity();
    const bool is_used = rm_give_intent(&live->rig, intent);
    if (shares_look) rm_share_look(director, before);
    if (rm_grant_requests(director, live).cuts) director->cuts++;
    return is_used;
}

/* Under the attached parts, which add to the view what must not be fed back. Returns whether the rig took the view. */
static bool place_turned(rm_rig *rig, double yaw, double pitch) {
    roam_step *step = &rig->step.visible;
    void *top = rm_part_state(rig->stack, &rig->setup->parts, rig->setup->parts.named + 1);
    roam_framing framing = {.view = {.distance = rig->given.distance, .fov = step->fov}};
    roam_base_view(top, step, &framing);
    const roam_view before = framing.view;
    const roam_vec3 centre = framing.has_pivot ? roam_focus_of(&before) : before.pose.position;
    const roam_vec3 up = roam_step_up(step, centre);
    const roam_quat q = before.pose.orientation;
    const double now = roam_pitch_of(q, up),
                 rise = roam_clamp(now + roam_radians(pitch), -ROAM_PI / 2, ROAM_PI / 2) - now;
    roam_view view = before;
    view.pose.orientation =
        roam_times(roam_rotation(up, -roam_radians(yaw)), roam_times(q, roam_rotation(roam_vec(1, 0, 0), rise)));
    if (framing.has_pivot)
        view.pose.position = roam_along(centre, roam_forward_of(view.pose.orientation), -view.distance);

    /* An adjustment disturbs nothing, but is refused at a limit, up to which a placement goes. */
    roam_base_adjust(top, step, &view);
    roam_view after = roam_base_get_view(top, step);
    if (rm_look_the_same(&after, &view)) return true;
    roam_base_set_view(top, step, &view);
    after = roam_base_get_view(top, step);
    return !rm_look_the_same(&before, &after);
}

bool rm_steer(rm_director *director, double yaw, double pitch) {
    roam_intent intent = rm_intent_at(director->input, ROAM_INTENT_STEER, ROAM_PHASE_CHANGE, NULL);
    intent.amount = roam_vec(yaw, pitch, 0);
    rm_look_elsewhere(director, INFINITY);
    rm_brief(director, director->live);
    rm_wake(director);
    return dispatch_motion(director, &intent) || place_turned(&director->live->rig, yaw, pitch) ||
           rm_takes_turns(director);
}

static bool takes_control(const roam_intent *intent) {
    const bool begins = intent->phase == ROAM_PHASE_BEGIN || intent->phase == ROAM_PHASE_PRESS;
    return begins && (rm_has_amount(intent->id) || intent->id == ROAM_INTENT_JUMP || intent->id >= ROAM_INTENT_OWN);
}

/* A walk goes on under a look or a zoom. The move keys end it by their rate, as a stick does. */
static void yield_journey(rm_director *director, const roam_intent *intent) {
    if (director->journey.kind == RM_WALK && intent->id == ROAM_INTENT_TURN)
        rm_look_elsewhere(director, roam_length(intent->amount));
    else if (takes_control(intent) && (director->journey.kind == RM_FLIGHT || intent->id == ROAM_INTENT_JUMP))
        rm_take_over(director);
}

static bool dispatch_intent(void *user, const roam_intent *intent, bool catches_throw) {
    rm_director *director = user;
    const rm_input *input = director->input;
    director->last_input = director->latest;
    rm_wake(director);
    if (!rm_is_in_cutscene(director)) yield_journey(director, intent);
    if (input->steers_body && rm_is_for_body(intent->id)) {
        rm_brief_body(director);
        return rm_give_intent(director->body, intent);
    }
    if (rm_is_in_cutscene(director) && intent->phase != ROAM_PHASE_RELEASE) return false;
    rm_rebrief(director, director->live);
    if (takes_control(intent)) rm_interrupt(director);
    if (intent->id == ROAM_INTENT_TURN) director->course.is_held = false;

    /* A pan that is still owed would pull a newly grabbed point out from under the pointer. */
    rm_inertia *inertia = &director->live->rig.inertia;
    const bool grabs = intent->id != ROAM_INTENT_PAN || input->drag.held || input->touches.count > 0;
    if (intent->phase == ROAM_PHASE_BEGIN && intent->pointed && grabs)
        inertia->owed[ROAM_INTENT_PAN] = roam_vec(0, 0, 0);
    if (catches_throw) inertia->is_throwing = false;
    return intent->phase == ROAM_PHASE_PRESS ? dispatch_press(director, intent) : dispatch_motion(director, intent);
}

bool rm_join_look(rm_director *director, double dx, double dy) {
    rm_rig *rig = &director->live->rig;
    const bool is_looking = !roam_is_zero(rig->inertia.owed[ROAM_INTENT_TURN]) && rig->options.tick > 0;
    const bool would_interrupt = rig->inertia.is_throwing || director->blend.is_running || director->course.is_held ||
                                 director->journey.kind != RM_NO_JOURNEY || rm_is_in_cutscene(director);
    if (!is_looking || would_interrupt) return false;
    const roam_intent change = rm_change_of_look(director->input, dx, dy);
    if (change.id != ROAM_INTENT_TURN || !rm_owe(&rig->inertia, &rig->options.input, &change, director->latest))
        return false;
    if (!roam_is_zero(change.amount)) director->last_input = director->latest;
    return true;
}

static void dispatch_setting(void *user, const char *setting) {
    rm_director *director = user;
    if (rm_is_in_cutscene(director)) return;
    rm_apply_settings(director, director->live, rm_span_of(setting));
    rm_refresh(director);
}

rm_listener rm_listener_for(rm_director *director) {
    return (rm_listener){director, dispatch_intent, dispatch_setting};
}
