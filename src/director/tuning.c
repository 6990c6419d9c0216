/* Setting options while rigs run. */
#include "base/checksum.h"
#include "director/director.h"

static bool is_preset(const rm_slot *slot, rm_setting setting) {
    return slot && setting.option.row == slot->rig.setup->preset_row;
}

static bool is_on_screen(const rm_director *director, const rm_slot *slot) {
    return director->has_started && slot && slot == director->live;
}

void rm_retune(rm_director *director, rm_slot *slot, const rm_departure *from, int32_t reason, const void *option) {
    const rm_requests requests = rm_tell(director, slot, (roam_placement){.reason = reason, .option = option});
    if (!is_on_screen(director, slot)) return;
    if (requests.blends)
        rm_start_move(director, from, RM_KEEP_NOTHING, requests.blend_seconds);
    else
        rm_note_jump_from(director, &from->view);
}

static void apply_ortho_height(rm_director *director, double seconds) {
    const double height = director->around->options.ortho_height / rm_held_side(director->around);
    const roam_view wanted = rm_wanted_view(director);
    roam_view view = rm_reprojected(&wanted, height > 0, rm_camera_fov(director));
    view.height = height;
    rm_move_to(director, ROAM_PLACE_VIEW, &view, seconds);
    director->blend.yields_to_input = false;
    director->is_ortho = height > 0;
}

void rm_apply_setting(rm_director *director, rm_slot *slot, rm_setting setting) {
    const rm_camera_options *options = &director->around->options;
    const void *field = is_preset(slot, setting) ? NULL : setting.option.field;
    const bool is_new = rm_load_option(setting.option) != setting.value;
    const rm_departure from = is_on_screen(director, director->live) ? rm_depart(director) : (rm_departure){0};
    const double side = rm_held_side(director->around);
    if (slot && !field) slot->easing_count = 0;
    rm_stop_easing(slot, setting.option);
    if (field)
        rm_store_setting(slot ? &slot->rig : NULL, setting);
    else
        rm_load_preset(rm_scope_of(director, slot), (int32_t)setting.value);
    rm_hold_side(director, side);
    if (field == &options->fov) rm_change_fov(director, setting.value, 0);
    if (field == &options->fov || !slot) return;

    if (!field && slot == director->live) rm_forget_motion(director);
    if (field == &options->ortho_height) {
        apply_ortho_height(director, 0);
    } else if (field == &options->up || field == &options->unit) {
        for (int32_t i = 0; i < director->slot_count && is_new; i++)
            rm_retune(director, director->slots[i], &from, ROAM_PLACE_OPTION, field);
    } else {
        rm_retune(director, slot, &from, ROAM_PLACE_OPTION, field);
        for (rm_option twin = rm_twin_of(&slot->rig, setting.option); twin.row; twin = rm_twin_of(&slot->rig, twin))
            rm_retune(director, slot, &from, ROAM_PLACE_OPTION, twin.field);
    }
}

/* A preset comes first wherever it stands, as it puts the others back. */
void rm_apply_settings(rm_director *director, rm_slot *slot, rm_span text) {
    for (int pass = 0; pass < 2; pass++) {
        rm_span rest = text;
        for (rm_span word = rm_take_word(&rest); word.length > 0; word = rm_take_word(&rest)) {
            rm_setting setting;
            if (rm_read_setting(rm_scope_of(director, slot), word, &setting, NULL) < 0) continue;
            if (is_preset(slot, setting) == (pass == 0)) rm_apply_setting(director, slot, setting);
        }
    }
}

void rm_ease_setting(rm_director *director, rm_slot *slot, rm_setting setting, double seconds) {
    rm_camera_options *options = &director->around->options;
    if (setting.option.field == &options->fov) {
        options->fov = setting.value;
        rm_zoom_to(&director->zoom, setting.value, director->time, seconds, RM_EASE_SMOOTH);
    } else if (setting.option.field == &options->ortho_height) {
        options->ortho_height = setting.value;
        apply_ortho_height(director, seconds);
    } else {
        rm_brief(director, slot);
        rm_advance_easings(director, slot, director->time);
        rm_start_easing(director, slot, setting, seconds);
    }
}

bool rm_would_ease(const rm_director *director, rm_slot *slot, rm_setting setting) {
    if (setting.option.field == &director->around->options.fov)
        return rm_final_fov(director) != rm_vertical_fov(director->around, setting.value);
    const rm_easing *easing = rm_easing_of(slot, setting.option);
    return easing ? easing->to != setting.value : rm_would_change(director, slot, setting);
}

static uint64_t sum_of_state(const rm_director *director, const rm_slot *slot) {
    const uint64_t sum = rm_sum_bytes(0, slot->rig.stack, slot->rig.stack_size);
    return director->body ? rm_sum_bytes(sum, director->body->stack, director->body->stack_size) : sum;
}

/* With a NULL `row`, the rig is told of an option that none of its parts has. */
static uint64_t sum_after_telling(const rm_director *director, rm_slot *slot, const roam_option *row) {
    rm_director alone = *director;
    alone.live = slot;
    alone.outgoing = NULL;
    rm_preview preview;
    rm_director *copy = rm_begin_preview(&preview, &alone);
    const void *field = row ? rm_find_option(rm_scope_of(copy, copy->live), rm_span_of(row->name), NULL).field : copy;
    rm_tell(copy, copy->live, (roam_placement){.reason = ROAM_PLACE_OPTION, .option = field});
    return sum_of_state(copy, copy->live);
}

/* An option may have its value and still do something when it is set, as an orbit's distance does after a zoom. */
bool rm_would_change(const rm_director *director, rm_slot *slot, rm_setting setting) {
    const rm_camera_options *options = &director->around->options;
    if (rm_load_option(setting.option) != setting.value || is_preset(slot, setting)) return true;
    if (rm_easing_of(slot, setting.option)) return true;
    if (setting.option.field == &options->fov)
        return rm_camera_fov(director) != rm_vertical_fov(director->around, setting.value);
    if (!slot) return false;
    if (setting.option.field == &options->ortho_height)
        return rm_wanted_view(director).height != setting.value / rm_held_side(director->around);

    /* Some rigs take note of the time, or round their state afresh, whichever option they are told of. */
    const uint64_t told = sum_after_telling(director, slot, setting.option.row);
    return told != sum_of_state(director, slot) && told != sum_after_telling(director, slot, NULL);
}
