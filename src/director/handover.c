/* Switching rigs: what one hands on to the next, of the view and of the target. */
#include "director/director.h"

/* ---- Targets ---- */

void rm_warp_slot(rm_director *director, rm_slot *slot, double stamp, const roam_pose *pose) {
    const bool is_seen = slot == director->live || slot == director->outgoing;
    const roam_view before = is_seen ? rm_shown_view(director) : (roam_view){0};
    rm_brief(director, slot);
    rm_brief_target(director, slot);
    rm_warp_target(&slot->target, stamp, pose);
    rm_tell_of_warp(director, slot);
    if (is_seen) rm_note_jump_from(director, &before);
}

/* A rig whose own samples are still coming keeps them, though the other's may be a moment newer. */
static void hand_over_target(rm_director *director, rm_slot *from, rm_slot *to) {
    const bool is_shared = to->lender == from->id || from->lender == to->id;
    const double margin = is_shared ? 0 : 1.5 * to->target.interval;
    const bool is_newer = !to->target.is_known || from->target.time > to->target.time + margin;
    if (!from->target.is_known || !(is_newer || is_shared)) return;
    if (!to->target.is_known) rm_warp_slot(director, to, from->target.time, &from->target.pose);
    if (is_newer) to->target = from->target;
    if (from->lender != to->id) to->lender = from->lender ? from->lender : from->id;
    if (!from->lender) from->lender = to->id;
}

/* ---- Views ---- */

static roam_quat handed_orientation(const rm_director *director, const rm_departure *from, const rm_slot *to) {
    const roam_framing old = rm_own_framing(director, director->live), own = rm_own_framing(director, to);
    const roam_quat shown = from->view.pose.orientation;
    if (!own.has_gaze || old.has_gaze) return own.has_gaze ? old.gaze : shown;
    if (from->takes_turns || !to->was_left) return shown;

    /* The user had no say in the pitch on screen. */
    const roam_axes axes = rm_axes_at(director->around, own.view.pose.position);
    return roam_facing(axes, roam_heading_of(roam_upright(shown, axes.up), axes), roam_pitch_of(own.gaze, axes.up));
}

static roam_view handed_view(const rm_director *director, const rm_departure *from, const rm_slot *to, rm_entry entry) {
    roam_view view = from->view;
    if (entry == RM_KEEP_VIEW || (to->was_left && rm_is_same_place(&from->view, &to->left_view))) {
        const roam_framing own = rm_own_framing(director, to);
        view = own.view;
        if (own.has_gaze) view.pose.orientation = own.gaze;
    } else {
        view.pose.orientation = handed_orientation(director, from, to);
    }

    /* The lens is the camera's: that of the outgoing rig ends with it, and that of a blend is a mix. */
    view = rm_reprojected(&view, director->is_ortho, rm_camera_fov(director));
    if (!director->is_ortho) view.fov = rm_camera_fov(director);
    return view;
}

void rm_switch_to(rm_director *director, rm_slot *slot, rm_entry entry, double seconds) {
    rm_slot *old = director->live;
    if (slot == old) return;
    const rm_departure from = rm_depart(director);
    const bool was_blending = director->blend.is_running;
    const bool was_flown = (director->input->has_rates || director->journey.kind == RM_FLIGHT) && !from.follows;
    if (slot != director->outgoing && !(slot->was_left && slot->left_at == director->time))
        slot->avoidance = (rm_avoidance){0};
    director->outgoing = NULL;
    hand_over_target(director, old, slot);
    rm_brief(director, slot);
    rm_advance_easings(director, slot, director->time);
    const roam_placement placement = {.reason = ROAM_PLACE_ENTER,
                                      .has_view = true,
                                      .view = handed_view(director, &from, slot, entry),
                                      .shares_body = slot->rig.setup->body_type && rm_is_steering_body(director)};
    if (rm_steers_from_picture(director, old)) rm_hold_course(director);
    old->was_left = true;
    old->left_at = director->time;
    old->left_view = was_blending ? (roam_view){0} : from.view;

    director->live = slot;
    if (slot->rig.setup->body_type) director->body_slot = slot;
    rm_connect_input(director);
    rm_carry_holds(director->input, &slot->rig.setup->parts.actions);
    const bool has_put_body = rm_tell(director, slot, placement).cuts;
    rm_advance_easings(director, slot,
                       director->time); /* one that is under way overrules the view that was handed on */
    if (slot->rig.setup->body_type) director->has_chosen_place = false;
    if (has_put_body) rm_take_over(director);
    rm_reset_live(director);
    if (rm_takes_turns(director)) director->is_ortho = rm_wanted_view(director).height > 0;
    rm_start_blend(director, &from, from.follows && !was_blending ? RM_KEEP_TARGET : RM_KEEP_NOTHING, seconds);

    /* The rig runs on unless the picture was not its alone, or it would stop dead with no hands on it. */
    if (director->blend.is_running && !was_blending && !was_flown && !has_put_body) {
        director->outgoing = old;
        rm_brief(director, old);
    }
}
