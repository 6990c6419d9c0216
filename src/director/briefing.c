/* Keeping each rig's step up to date, and telling a rig of something. */
#include "base/arithmetic.h"
#include "director/director.h"

#define MOST_INSET 0.98 /* of the viewport */

bool rm_steers_from_picture(const rm_director *director, const rm_slot *slot) {
    return director->body && slot->rig.options.steers_body && !slot->rig.setup->body_type;
}

static roam_vec2 span_for(const rm_director *director, const rm_rig *rig) {
    const double inset = rig->options.input.pointer_span == RM_SPAN_INNER ? 1 : 0;
    return (roam_vec2){fmax(1, director->around->viewport.x - inset), fmax(1, director->around->viewport.y - inset)};
}

/* Insets that would leave next to nothing shrink alike. */
static void brief_insets(const rm_camera_options *options, roam_step *step) {
    const roam_vec2 span = step->span, most = {MOST_INSET * span.x, MOST_INSET * span.y};
    const double across = options->inset_left + options->inset_right, down = options->inset_top + options->inset_bottom;
    const double x = across > most.x ? most.x / across : 1, y = down > most.y ? most.y / down : 1;
    step->clear_from = (roam_vec2){x * options->inset_left, y * options->inset_top};
    step->clear_to = (roam_vec2){span.x - x * options->inset_right, span.y - y * options->inset_bottom};
}

/* What only a call that ends in rm_refresh can change. */
static void brief_setup(const rm_director *director, rm_rig *rig) {
    const rm_surroundings *around = rig->step.around = director->around;
    roam_step *step = &rig->step.visible;
    step->span = span_for(director, rig);
    brief_insets(&around->options, step);
    step->size = rm_scene_size(around);
    step->has_bounds = around->has_bounds;
    step->bounds = around->bounds;
    step->has_stand = around->has_stand;
    step->stand = around->stand;
    step->stand_heading = around->stand_heading;
    step->level = *rm_level_axes(around);
    step->unit = around->options.unit;
    step->time_scale = director->world_clock.scale;
}

/* The rest. `rates` is NULL for a rig that the user's hands are not on. */
static void brief_moment(const rm_director *director, rm_rig *rig, const roam_vec3 *rates) {
    static const roam_vec3 no_rates[RM_INTENT_COUNT] = {{0}};
    const rm_world *world = &director->around->world;
    const bool is_busy = director->input->has_rates || rm_is_gesturing(director->input);
    roam_step *step = &rig->step.visible;
    rig->step.inquiry = rm_inquiry_of(director);
    step->time = director->time;
    step->idle = is_busy ? 0 : rm_greater(director->time - director->last_input, 0);
    step->has_rates = rates && director->input->has_rates;
    step->has_started = director->has_started;
    step->at_frame = director->at_frame;
    step->rates = rates ? rates : no_rates;
    if (rates) step->pointer = director->pointer;
    step->is_hovering = rates && director->has_pointer && !rm_is_mouse_dragging(director->input);
    step->turn_scale = rm_turn_scale(&rig->options.input);
    step->has_chosen_place = director->has_chosen_place;
    step->chosen_place = director->chosen_place;
    step->world_time = rm_world_time(director);
    step->has_movers = world->movers.levels;
    step->has_host_world = rm_can_answer(&world->cast);
    step->has_timed_world = world->cast.ask_in_time;
    step->is_stirred = director->is_stirred;
    step->fov = rm_camera_fov(director);
}

void rm_rebrief(const rm_director *director, rm_slot *slot) {
    rm_step *step = &slot->rig.step;
    const bool is_in_hand = slot == director->live && !rm_is_in_cutscene(director);
    step->body_top = slot->rig.setup->body_type ? rm_top_of(director->body) : NULL;
    step->visible.body = step->body_top ? roam_base_state(step->body_top) : NULL;
    brief_moment(director, &slot->rig, is_in_hand ? director->input->rates : NULL);
}

void rm_rebrief_body(const rm_director *director) {
    const rm_slot *live = director->live;
    const bool is_steered =
        (live->rig.setup->body_type && !rm_is_in_cutscene(director)) || rm_steers_from_picture(director, live);
    director->body->step.visible.body = roam_base_state(rm_top_of(director->body));
    brief_moment(director, director->body, is_steered ? director->input->body_rates : NULL);
}

void rm_brief(const rm_director *director, rm_slot *slot) {
    brief_setup(director, &slot->rig);
    rm_rebrief(director, slot);
}

void rm_brief_body(const rm_director *director) {
    brief_setup(director, director->body);
    rm_rebrief_body(director);
}

void rm_brief_running(const rm_director *director) {
    if (!director->live) return;
    rm_brief(director, director->live);
    if (director->outgoing) rm_brief(director, director->outgoing);
    if (director->body) rm_brief_body(director);
}

/* ---- Targets ---- */

const roam_body *rm_shown_body(const rm_director *director, const rm_slot *slot) {
    roam_framing framing = {0};
    if (director->body) roam_base_view(rm_top_of(director->body), &slot->rig.step.visible, &framing);
    return framing.body;
}

bool rm_brief_target(const rm_director *director, rm_slot *slot) {
    roam_step *step = &slot->rig.step.visible;
    const bool is_needed = rm_may_need(&slot->rig, ROAM_NEEDS_TARGET);
    const bool is_moving = rm_target_at(&slot->target, director->time, &step->target, &step->target_velocity);
    const roam_body *body = is_needed && !slot->target.is_known && !step->body ? rm_shown_body(director, slot) : NULL;
    step->has_target = slot->target.is_known || body;
    if (!body) return is_moving && is_needed;

    /* A body's own axes are fixed, and a target's are the world's when it is not rotated. */
    const roam_quat unrotated = roam_from_axes(step->level.side, step->level.up, roam_scaled(step->level.front, -1));
    step->target = (roam_pose){body->feet, roam_times(body->pose.orientation, roam_inverse(unrotated))};
    step->target_velocity = roam_scaled(body->velocity, step->time_scale);
    return false;
}

bool rm_followed_by(const rm_director *director, const rm_slot *slot, roam_vec3 *position) {
    const roam_step *step = &slot->rig.step.visible;
    const roam_body *body = step->body ? rm_shown_body(director, slot) : NULL;
    if (!body && !(step->has_target && (slot->rig.setup->needs & ROAM_NEEDS_TARGET))) return false;
    *position = body ? body->feet : step->target.position;
    return true;
}

/* ---- Telling ---- */

rm_requests rm_grant_requests(rm_director *director, rm_slot *slot) {
    const rm_requests requests = slot->rig.step.requests;
    slot->rig.step.requests = (rm_requests){0};
    if (requests.centres_pointer && slot == director->live) {
        director->pointer = (roam_vec2){0, 0};
        director->wants_warp = true;
    }
    return requests;
}

rm_requests rm_tell_unbriefed(rm_director *director, rm_slot *slot, roam_placement placement) {
    if (!placement.has_view) {
        roam_framing framing;
        rm_frame_rig(&slot->rig, director->body, &framing);
        placement.view = framing.view;
    }
    rm_place_rig(&slot->rig, &placement);
    slot->rig.step.visible.target_before = slot->rig.step.visible.target;
    rm_wake(director);
    return rm_grant_requests(director, slot);
}

rm_requests rm_tell(rm_director *director, rm_slot *slot, roam_placement placement) {
    rm_brief(director, slot);
    rm_brief_target(director, slot);
    slot->rig.step.visible.target_before = slot->rig.step.visible.target;
    return rm_tell_unbriefed(director, slot, placement);
}

void rm_tell_of_warp(rm_director *director, rm_slot *slot) {
    slot->rig.step.visible.target_before = slot->rig.step.visible.target;
    rm_brief(director, slot);
    rm_brief_target(director, slot);
    rm_tell_unbriefed(director, slot, (roam_placement){.reason = ROAM_PLACE_WARP});
    slot->avoidance.extension.has_eye = false;
}

const rm_bindings *rm_bindings_in_force(const rm_director *director, const rm_slot *slot, rm_bindings *room) {
    if (!rm_steers_from_picture(director, slot)) return &slot->rig.setup->bindings;
    *room = slot->rig.setup->bindings;
    rm_add_body_bindings(room, &director->body_slot->rig.setup->bindings);
    return room;
}

void rm_connect_input(rm_director *director) {
    rm_input *input = director->input;
    const rm_rig *rig = &director->live->rig;
    input->bindings = rm_bindings_in_force(director, director->live, director->joint_bindings);
    input->options = &rig->options.input;
    input->span = span_for(director, rig);
    input->steers_body = rm_steers_from_picture(director, director->live);
    rm_sum_rates(input);
}
