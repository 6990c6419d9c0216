/* From what the running rigs show to one picture: each rig's walls, and then the blend. */
#include "base/finite.h"
#include "director/director.h"
#include "world/mesh_nearby.h"

#define NEARBY_REACH 4.5 /* m; it holds the body, the usual boom, and most of what they feel for */

static bool is_sound_tether(const roam_tether *tether) {
    return tether->radius >= 1 / RM_HUGE && rm_is_sane(tether->radius) && rm_is_sane_vec(tether->root) &&
           rm_is_sane_vec(tether->shoulder);
}

/* Returns whether what the rig shows is finite. */
static bool frame_slot(const rm_director *director, const rm_slot *slot, roam_framing *framing) {
    const bool is_usable = rm_frame_rig(&slot->rig, director->body, framing);
    if (!is_sound_tether(&framing->tether)) framing->tether = (roam_tether){0};

    /* The sphere has to cover a near plane that the host has fixed. An automatic one is drawn in to fit the sphere. */
    const double near_plane = director->around->options.depth.near_plane;
    if (framing->tether.radius > 0 && near_plane > 0)
        framing->tether.radius =
            fmax(framing->tether.radius, roam_step_corner(&slot->rig.step.visible, &framing->view, near_plane));
    return is_usable;
}

roam_framing rm_own_framing(const rm_director *director, const rm_slot *slot) {
    roam_framing framing;
    frame_slot(director, slot, &framing);
    return framing;
}

roam_view rm_wanted_view(const rm_director *director) {
    return rm_own_framing(director, director->live).view;
}

static bool avoids_walls(const rm_director *director, const roam_framing *framing) {
    return framing->tether.radius > 0 && rm_has_surfaces(&director->around->world);
}

static bool frame_clear_of_walls(const rm_director *director, const rm_slot *slot, roam_framing *framing) {
    const bool is_usable = frame_slot(director, slot, framing);
    if (avoids_walls(director, framing)) rm_frame_avoiding(&slot->avoidance, &slot->rig.step.visible, framing);
    return is_usable;
}

roam_framing rm_clear_framing(const rm_director *director, const rm_slot *slot) {
    roam_framing framing;
    frame_clear_of_walls(director, slot, &framing);
    return framing;
}

/* Blends the live rig's framing, which has been through its walls, and moves the blended eye's own leg on by `dt`.
 * Returns whether that has further to go. */
static bool blend_framing(const rm_director *director, rm_leg *leg, double dt, roam_framing *framing) {
    const rm_blend *blend = &director->blend;
    const rm_step *step = &director->live->rig.step;
    if (blend->is_running) {
        const roam_view from = director->outgoing ? rm_clear_framing(director, director->outgoing).view : framing->view;
        rm_blend_ends ends = {director->outgoing ? &from : NULL, &framing->view, blend->from.followed};
        if (!rm_followed_by(director, director->live, &ends.target) && director->outgoing)
            rm_followed_by(director, director->outgoing, &ends.target);
        const roam_view blended = rm_blended_view(blend, &ends, step);
        if (rm_is_usable_view(&blended)) framing->view = blended;
        if (director->journey.kind == RM_DETOUR) framing->view.pose = director->journey.gliding.pose;
    }
    const bool is_tethered = blend->is_running ? blend->from.tether.radius > 0 : leg->is_short;
    if (!is_tethered || !avoids_walls(director, framing)) return false;
    if (framing->has_foresight && !leg->is_short && rm_is_good_eye(&step->visible, framing)) return true;
    const bool is_growing = rm_shorten_leg(leg, &step->visible, &framing->tether, dt, &framing->view.pose.position);

    /* With the blend over, the leg has only to grow out of the way. */
    if (!blend->is_running && !is_growing) leg->is_short = false;
    return true;
}

bool rm_frame_shown(const rm_director *director, roam_framing *framing) {
    const roam_view *idle = &director->rigless_view;
    if (!director->live) {
        *framing = (roam_framing){.view = {idle->pose, idle->distance, rm_camera_fov(director), 0}};
        return true;
    }
    const bool is_usable = frame_clear_of_walls(director, director->live, framing);
    rm_leg scratch = director->blend_leg;
    blend_framing(director, &scratch, 0, framing);
    return is_usable;
}

roam_view rm_shown_view(const rm_director *director) {
    roam_framing framing;
    rm_frame_shown(director, &framing);
    return framing.view;
}

/* Nearly all of the coming queries are about there. */
static void gather_round_target(const rm_director *director, const roam_framing *framing) {
    const rm_surroundings *around = director->around;
    const bool is_tethered = framing->tether.radius > 0;
    if (around->world.nearby && (is_tethered || (framing->body && director->is_body_moving)))
        rm_gather_nearby(around->world.nearby, is_tethered ? framing->tether.root : framing->body->eyes,
                         NEARBY_REACH * around->options.unit);
}

static bool advance_avoidance_of(const rm_director *director, rm_slot *slot, double dt, rm_picture *picture) {
    picture->is_ready = frame_slot(director, slot, &picture->framing);
    if (slot == director->live) gather_round_target(director, &picture->framing);
    return avoids_walls(director, &picture->framing) &&
           rm_avoid_walls(&slot->avoidance, &slot->rig.step.visible, dt, director->is_preview, &picture->framing);
}

bool rm_advance_avoidance(rm_director *director, double dt, rm_picture *picture) {
    director->has_steering = rm_has_surfaces(&director->around->world);
    if (!director->has_steering) return false;
    if (director->outgoing) advance_avoidance_of(director, director->outgoing, dt, picture);
    const bool is_growing = advance_avoidance_of(director, director->live, dt, picture);
    roam_framing *framing = &picture->framing;
    director->steering = framing->steering;
    if (!director->blend.is_running && !director->blend_leg.is_short) return is_growing;
    picture->is_ready = false;
    return (framing->tether.radius > 0 && blend_framing(director, &director->blend_leg, dt, framing)) || is_growing;
}

void rm_note_jump_from(rm_director *director, const roam_view *before) {
    if (!director->has_started) return;
    const roam_view after = rm_shown_view(director);
    if (!rm_look_the_same(before, &after)) director->cuts++;
}

void rm_share_look(rm_director *director, roam_quat before) {
    const roam_framing framing = rm_own_framing(director, director->live);
    const roam_axes axes = rm_axes_at(director->around, framing.view.pose.position);
    director->blend.look.x +=
        remainder(roam_heading_of(framing.gaze, axes) - roam_heading_of(before, axes), 2 * ROAM_PI);
    director->blend.look.y += roam_pitch_of(framing.gaze, axes.up) - roam_pitch_of(before, axes.up);
}
