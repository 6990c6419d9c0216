/* A sample of the target goes to the rig that it was given to, and to the running rigs that share its target. */
#include "director/director.h"

static void warp(rm_director *director, rm_slot *slot, double stamp, const roam_pose *pose) {
    rm_commit_latest(director);
    rm_warp_slot(director, slot, stamp, pose);
}

/* The rig that was told, and then the running rigs that share its target, which any with none of its own does. */
static int list_receivers(const rm_director *director, rm_slot *told, rm_slot *receivers[3]) {
    rm_slot *const running[] = {director->outgoing, director->live};
    int count = 0;
    receivers[count++] = told;
    told->lender = 0;
    for (int i = 0; i < 2; i++) {
        rm_slot *slot = running[i];
        if (!slot || slot == told || (slot->target.is_known && slot->lender != told->id)) continue;
        slot->lender = told->id;
        receivers[count++] = slot;
    }
    return count;
}

bool rm_give_sample(rm_director *director, rm_slot *slot, double stamp, const roam_pose *pose,
                    const roam_vec3 *velocity) {
    rm_slot *receivers[3];
    const int count = list_receivers(director, slot, receivers);
    const bool is_first = !director->live->target.is_known;
    const roam_vec3 on_clock = velocity ? roam_scaled(*velocity, director->world_clock.scale) : roam_vec(0, 0, 0);
    for (int i = 0; i < count; i++) {
        rm_slot *receiver = receivers[i];

        /* The first sample is not a step from the origin. */
        if (!receiver->target.is_known) warp(director, receiver, stamp, pose);
        rm_sample_target(&receiver->target, fmax(stamp, receiver->target.time), director->latest, pose,
                         velocity ? &on_clock : NULL, receiver->rig.options.extrapolation);
    }
    if (is_first) rm_watch_zones(director, true);
    const rm_slot *last = receivers[count - 1];
    const bool moves_visitor = slot->id == director->schedule->chosen && director->schedule->zone_count > 0;
    return slot == director->live || moves_visitor ||
           (last == director->live && rm_may_need(&last->rig, ROAM_NEEDS_TARGET));
}

void rm_give_warp(rm_director *director, rm_slot *slot, double stamp, const roam_pose *pose) {
    rm_slot *receivers[3];
    const int count = list_receivers(director, slot, receivers);
    for (int i = 0; i < count; i++) warp(director, receivers[i], stamp, pose);
    rm_watch_zones(director, true);
}

static void forget_target(rm_director *director, rm_slot *slot) {
    if (!slot->target.is_known) return;
    slot->target = (rm_target){0};
    rm_tell_of_warp(director, slot);
}

void rm_end_target(rm_director *director, rm_slot *slot) {
    const roam_view before = rm_shown_view(director);
    forget_target(director, slot);
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (int32_t i = 0; i < director->slot_count; i++) {
            rm_slot *borrower = director->slots[i];
            rm_slot *lender = borrower->lender ? director->slots[borrower->lender - 1] : NULL;
            if (!lender || (borrower->target.is_known && lender->target.is_known)) continue;
            forget_target(director, borrower);
            forget_target(director, lender);
            borrower->lender = 0;
            has_spread = true;
        }
    }
    rm_note_jump_from(director, &before);
    rm_watch_zones(director, true);
}
