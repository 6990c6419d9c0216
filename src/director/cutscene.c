/* Playing a list of cues, one rig after another. */
#include "base/checksum.h"
#include "director/director.h"

static rm_chosen_lens chosen_lens_of(const rm_director *director) {
    const rm_camera_options *options = &director->around->options;
    return (rm_chosen_lens){options->fov, options->ortho_height, director->is_ortho};
}

/* Returns whether they changed the lens. That is the whole camera's, so the cutscene has to give it back. */
static bool set_cue_options(rm_director *director, const roam_cue *cue) {
    rm_cutscene *cutscene = &director->schedule->cutscene;
    const rm_chosen_lens before = chosen_lens_of(director);
    rm_tell(director, director->live, (roam_placement){.reason = ROAM_PLACE_CUE});
    rm_apply_settings(director, director->live, rm_span_of(cue->options));
    const rm_chosen_lens after = chosen_lens_of(director);
    if (after.fov == before.fov && after.ortho_height == before.ortho_height) return false;
    if (!cutscene->has_set_lens) cutscene->lens_before = before;
    cutscene->has_set_lens = true;
    cutscene->cue_fov = after.fov;
    return true;
}

static void show_cue(rm_director *director, const roam_cue *cue) {
    const rm_departure from = rm_depart(director);
    const uint32_t cuts = director->cuts;
    const rm_slot *old = director->live;
    rm_switch_to(director, director->slots[cue->rig - 1], RM_KEEP_VIEW, cue->blend);
    rm_slot *outgoing = director->outgoing == old ? director->outgoing : NULL;
    const bool has_set_lens = set_cue_options(director, cue);

    /* Only the cue says whether the picture jumps. A rig that ran on would show the new lens at once. */
    director->cuts = cuts;
    rm_start_blend(director, &from, outgoing && from.follows ? RM_KEEP_TARGET : RM_KEEP_NOTHING, cue->blend);
    if (director->blend.is_running && !has_set_lens) director->outgoing = outgoing;
    rm_refresh(director);
}

/* A field of view that the host has set since the cue is its own, and stays. */
static void give_lens_back(rm_director *director, const rm_cutscene *cutscene, double seconds) {
    rm_chosen_lens lens = cutscene->lens_before;
    if (director->around->options.fov != cutscene->cue_fov) lens.fov = director->around->options.fov;
    const rm_departure from = rm_depart(director);
    const uint32_t cuts = director->cuts;
    director->around->options.fov = lens.fov;
    director->around->options.ortho_height = lens.ortho_height;
    rm_change_fov(director, lens.fov, 0);
    director->is_ortho = lens.is_ortho;
    rm_switch_to(director, rm_due_slot(director), RM_KEEP_VIEW, 0);
    rm_change_projection(director, lens.is_ortho, 0);
    director->cuts = cuts;
    rm_start_blend(director, &from, RM_KEEP_NOTHING, seconds);
}

void rm_end_cutscene(rm_director *director, double seconds) {
    rm_cutscene *cutscene = &director->schedule->cutscene;
    if (!rm_is_in_cutscene(director)) return;
    cutscene->playing = 0;
    if (cutscene->has_set_lens)
        give_lens_back(director, cutscene, seconds);
    else
        rm_switch_to(director, rm_due_slot(director), RM_KEEP_VIEW, seconds);
    cutscene->has_set_lens = false;
    rm_refresh(director);
}

void rm_play_next_cue(rm_director *director) {
    rm_cutscene *cutscene = &director->schedule->cutscene;
    if (cutscene->playing == cutscene->count) {
        rm_end_cutscene(director, cutscene->return_time);
        return;
    }
    const roam_cue *cue = &cutscene->cues[cutscene->playing++];
    cutscene->ends_at += cue->seconds;
    show_cue(director, cue);
}

void rm_start_cutscene(rm_director *director, const roam_cue *cues, int32_t count, double return_time) {
    uint64_t signature = 0;
    for (const roam_cue *cue = cues; cue < cues + count; cue++) {
        const double numbers[] = {cue->rig, cue->seconds, cue->blend};
        for (rm_span rest = rm_span_of(cue->options), word; (word = rm_take_word(&rest)).length > 0;)
            signature = rm_sum_bytes(signature, word.start, word.length);
        signature = rm_sum_bytes(signature, numbers, sizeof numbers);
    }
    rm_cutscene *cutscene = &director->schedule->cutscene;
    cutscene->cues = cues;
    cutscene->count = count;
    cutscene->signature = signature;
    cutscene->playing = 0;
    cutscene->ends_at = rm_world_time(director);
    cutscene->return_time = return_time;
    rm_reset_live(director);
    rm_play_next_cue(director);
}

double rm_next_cue_time(const rm_director *director) {
    const rm_world_clock *world = &director->world_clock;
    if (!rm_is_in_cutscene(director) || world->scale == 0) return INFINITY;
    return fmax(director->time,
                world->since + (director->schedule->cutscene.ends_at - world->world_then) / world->scale);
}
