/* One step of time: the body, each running rig, and then their walls. */
#include "director/director.h"

static bool advance_slot(rm_director *director, rm_slot *slot, double dt) {
    rm_rebrief(director, slot);
    const bool may_have_target = slot->target.is_known || rm_may_need(&slot->rig, ROAM_NEEDS_TARGET);
    const bool target_moves = may_have_target && rm_brief_target(director, slot);
    slot->rig.step.visible.dt = dt;
    const bool rig_moves = rm_advance_rig(&slot->rig);
    if (rm_grant_requests(director, slot).cuts) {
        director->cuts++;
        if (rm_steers_from_picture(director, director->live)) rm_hold_course(director);
    }
    return rig_moves || target_moves ||
           (rm_heeds_subjects(slot) && director->time < director->around->subjects.moving_until);
}

static bool advance_live(rm_director *director, double dt) {
    rm_slot *live = director->live;
    const bool may_turn = rm_has_inertia(&live->rig.inertia) || !roam_is_zero(director->input->rates[ROAM_INTENT_TURN]);
    const bool shares_look = may_turn && director->blend.is_running && director->blend.from.takes_turns;
    const roam_quat before = shares_look ? rm_own_framing(director, live).gaze : roam_identity();
    const bool is_moving = advance_slot(director, live, dt);
    if (shares_look) rm_share_look(director, before);
    return is_moving || director->input->has_rates;
}

/* A walk waits while the world's time stands still, but its planning does not. */
static bool advance_journey(rm_director *director, double dt) {
    const rm_journey *journey = &director->journey;
    if (journey->kind != RM_WALK) {
        rm_advance_gliding(director);
        return true;
    }
    rm_lead_view(director, dt * fmin(1, director->world_clock.scale));
    return director->world_clock.scale > 0 || journey->phase == RM_PLANNING;
}

static void advance_blend(rm_director *director) {
    rm_blend *blend = &director->blend;
    if (director->time >= blend->start + blend->seconds) {
        blend->is_running = false;
        director->outgoing = NULL;
        return;
    }
    const roam_view to = rm_wanted_view(director);
    const roam_view from = director->outgoing ? rm_own_framing(director, director->outgoing).view : to;
    rm_track_blend(blend, &(rm_blend_ends){director->outgoing ? &from : NULL, &to, blend->from.followed},
                   &director->live->rig.step);
}

void rm_take_step(rm_director *director, double until, bool at_frame, rm_picture *picture) {
    const double dt = roam_clamp(until - director->time, 0, RM_LONGEST_STEP);
    const rm_blend *blend = &director->blend;
    bool is_moving =
        rm_prune_shakes(&director->shakes, rm_world_time_at(director, until)) && director->world_clock.scale > 0;
    is_moving |= rm_is_zooming(&director->zoom, until);
    picture->is_ready = false;
    director->at_frame = at_frame;
    director->step_start = (rm_moment){director->time, director->steps++};
    if (director->live) {
        is_moving |= rm_advance_easings(director, director->live, until);
        if (director->outgoing) rm_advance_easings(director, director->outgoing, until);
        rm_learn_habit(director);
        if (director->body) rm_steer_body(director);
        director->time = until;
        if (director->body) is_moving |= rm_advance_body(director, dt);
        is_moving |= advance_live(director, dt);
        if (director->outgoing) advance_slot(director, director->outgoing, dt);
        if (director->journey.kind != RM_NO_JOURNEY) is_moving |= advance_journey(director, dt);
        if (blend->is_running) advance_blend(director);
        is_moving |= rm_advance_avoidance(director, dt, picture) || blend->is_running;
    }
    director->time = until;
    director->is_stirred &= until <= director->stirred_until;
    director->has_vicinity = false;
    director->is_resting = !is_moving && !director->is_stirred;
    director->has_changed = true;
}
