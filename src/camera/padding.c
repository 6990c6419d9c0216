#include "camera/padding.h"

#include <string.h>

#define END_OF(field) ((unsigned char *)&(field) + sizeof(field))
#define CLEAR_GAP(field, next) memset(END_OF(field), 0, (size_t)((unsigned char *)&(next)-END_OF(field)))
#define CLEAR_TAIL(field, whole) memset(END_OF(field), 0, (size_t)(END_OF(whole) - END_OF(field)))

static void clear_gaps_of_blend(rm_blend *blend) {
    CLEAR_GAP(blend->yields_to_input, blend->start);
    CLEAR_GAP(blend->easing, blend->from);
    CLEAR_GAP(blend->from.is_moving, blend->from.next);
    CLEAR_GAP(blend->from.follows, blend->from.followed);
    CLEAR_GAP(blend->from.takes_turns, blend->from.reach);
    CLEAR_GAP(blend->from.keeps_above_ground, blend->from.tether);
    CLEAR_GAP(blend->plan.keeps_horizon, blend->plan.yaw);
    CLEAR_GAP(blend->goes_round_globe, blend->centre);
}

void rm_clear_director_padding(rm_director *director) {
    CLEAR_GAP(director->steering.is_behind, director->steering.heading);
    clear_gaps_of_blend(&director->blend);
    CLEAR_GAP(director->blend_leg.is_short, director->blend_leg.length);
    for (rm_shake *shake = director->shakes.list; shake < director->shakes.list + RM_MOST_SHAKES; shake++)
        CLEAR_GAP(shake->tremor.seed, shake->tremor.angle);
}

void rm_clear_cutscene_padding(rm_cutscene *cutscene) {
    CLEAR_GAP(cutscene->count, cutscene->signature);
    CLEAR_GAP(cutscene->playing, cutscene->ends_at);
    CLEAR_GAP(cutscene->has_set_lens, cutscene->lens_before);
    CLEAR_TAIL(cutscene->lens_before.is_ortho, cutscene->lens_before);
}

void rm_clear_rig_padding(rm_rig *rig) {
    CLEAR_TAIL(rig->step.inquiry.habit, rig->step.inquiry);
    CLEAR_TAIL(rig->inertia.latest.thrown, rig->inertia.latest);
}

void rm_clear_slot_padding(rm_slot *slot) {
    CLEAR_GAP(slot->avoidance.extension.leg.is_short, slot->avoidance.extension.leg.length);
    rm_clear_rig_padding(&slot->rig);
    for (rm_easing *easing = slot->easings; easing < slot->easings + ROAM_MOST_EASINGS; easing++)
        CLEAR_GAP(easing->option, easing->from);
}
