/* The state is the camera's own, then each slot with its parts, the body with its parts, the zones and the movers.
 * Structs are copied whole. A `link_` function gives one the fields that stay out: from nothing to write, and the
 * camera's to read.
 */
#include "camera/state.h"

#include "base/checksum.h"
#include "camera/padding.h"

#include <string.h>

typedef struct saved_camera {
    rm_director director;
    int32_t live, outgoing, body_slot; /* ids, or 0 */
    rm_input input;
    int32_t held_actions[RM_MOST_HOLDS]; /* among the live rig's */
    rm_surroundings around;
    rm_host_clock clock;
    bool ui_has_pointer, ui_has_keyboard;
    rm_frame frame;
    rm_drawn drawn;
    int32_t chosen, zone_count;
    uint32_t entries;
    rm_cutscene cutscene;
    int32_t mover_count;
    rm_ease_call ease_calls[ROAM_MOST_EASINGS];
} saved_camera;

uint64_t rm_layout_signature(void) {
    const uint64_t sizes[] = {sizeof(saved_camera), sizeof(rm_slot), sizeof(rm_zone), sizeof(rm_mover), sizeof(void *)};
    return rm_sum_bytes(rm_sum_text(0, ROAM_VERSION), sizes, sizeof sizes);
}

/* ---- What stays out ---- */

static void link_rig(rm_rig *rig, const rm_rig *from) {
    roam_step *step = &rig->step.visible;
    step->rates = from->step.visible.rates;
    step->path = from->step.visible.path;
    step->views = from->step.visible.views;
    step->view_count = from->step.visible.view_count;
    step->body = from->step.visible.body;
    rig->step.around = from->step.around;
    rig->step.body_top = from->step.body_top;
    rig->stack = from->stack;
    rig->stack_size = from->stack_size;
    rig->setup = from->setup;
}

static void link_director(rm_director *director, const rm_director *from) {
    director->around = from->around;
    director->input = from->input;
    director->schedule = from->schedule;
    director->guide = from->guide;
    director->joint_bindings = from->joint_bindings;
    director->slots = from->slots;
    director->slot_count = from->slot_count;
    director->live = from->live;
    director->outgoing = from->outgoing;
    director->body = from->body;
    director->body_slot = from->body_slot;
}

static void link_input(rm_input *input, const rm_input *from) {
    input->bindings = from->bindings;
    input->options = from->options;
    input->listener = from->listener;
}

static void link_surroundings(rm_surroundings *around, const rm_surroundings *from) {
    around->world = from->world;
}

/* ---- Writing ---- */

static size_t parts_size(const rm_rig *rig) {
    size_t size = 0;
    for (int32_t i = 0; i < rig->setup->parts.actions.count; i++) size += rig->setup->parts.types[i].state_size;
    return size;
}

static size_t size_before_zones(const roam_camera *cam) {
    size_t size = sizeof(saved_camera) + (cam->director.body ? sizeof(rm_rig) + parts_size(&cam->body) : 0);
    for (int32_t i = 0; i < cam->director.slot_count; i++)
        size += sizeof(rm_slot) + parts_size(&cam->director.slots[i]->rig);
    return size;
}

size_t rm_state_size(const roam_camera *cam) {
    return size_before_zones(cam) + (size_t)cam->schedule.zone_count * sizeof(rm_zone) +
           (size_t)cam->around.world.movers.count * sizeof(rm_mover);
}

static void put(unsigned char **at, const void *from, size_t size) {
    memcpy(*at, from, size);
    *at += size;
}

static void put_parts(unsigned char **at, const rm_rig *rig) {
    const rm_parts *parts = &rig->setup->parts;
    for (int32_t i = 0; i < parts->actions.count; i++)
        put(at, rm_part_state(rig->stack, parts, i), parts->types[i].state_size);
}

static int32_t id_of(const rm_slot *slot) {
    return slot ? slot->id : 0;
}

static int32_t index_of_action(const rm_actions *actions, rm_action action) {
    int32_t index = 0;
    while (rm_action_at(actions, index).row && rm_action_at(actions, index).row != action.row) index++;
    return index;
}

static void put_camera(unsigned char **at, const roam_camera *cam) {
    const rm_director *director = &cam->director;
    const rm_schedule *schedule = &cam->schedule;
    saved_camera saved;
    memset(&saved, 0, sizeof saved);
    saved.director = *director;
    saved.live = id_of(director->live);
    saved.outgoing = id_of(director->outgoing);
    saved.body_slot = id_of(director->body_slot);
    saved.input = cam->input;
    saved.around = cam->around;
    saved.clock = cam->clock;
    saved.ui_has_pointer = cam->ui_has_pointer;
    saved.ui_has_keyboard = cam->ui_has_keyboard;
    saved.frame = cam->frame;
    saved.drawn = cam->drawn;
    saved.chosen = schedule->chosen;
    saved.zone_count = schedule->zone_count;
    saved.entries = schedule->entries;
    saved.cutscene = schedule->cutscene;
    saved.mover_count = cam->around.world.movers.count;
    memcpy(saved.ease_calls, schedule->ease_calls, sizeof saved.ease_calls);
    link_director(&saved.director, &(rm_director){0});
    link_input(&saved.input, &(rm_input){0});
    link_surroundings(&saved.around, &(rm_surroundings){0});
    for (int32_t i = 0; i < RM_MOST_HOLDS; i++) {
        if (i < cam->input.hold_count)
            saved.held_actions[i] =
                index_of_action(&director->live->rig.setup->parts.actions, cam->input.holds[i].action);
        saved.input.holds[i].action.row = NULL;
    }
    saved.frame.shot.body = saved.drawn.shot.body = NULL;
    saved.cutscene.cues = NULL;
    rm_clear_director_padding(&saved.director);
    rm_clear_cutscene_padding(&saved.cutscene);
    put(at, &saved, sizeof saved);
}

void rm_write_state(const roam_camera *cam, unsigned char *bytes) {
    static const rm_rig unlinked = {0};
    put_camera(&bytes, cam);
    for (int32_t i = 0; i < cam->director.slot_count; i++) {
        rm_slot slot = *cam->director.slots[i];
        link_rig(&slot.rig, &unlinked);
        rm_clear_slot_padding(&slot);
        put(&bytes, &slot, sizeof slot);
        put_parts(&bytes, &cam->director.slots[i]->rig);
    }
    if (cam->director.body) {
        rm_rig body = cam->body;
        link_rig(&body, &unlinked);
        rm_clear_rig_padding(&body);
        put(&bytes, &body, sizeof body);
        put_parts(&bytes, &cam->body);
    }
    put(&bytes, cam->schedule.zones, (size_t)cam->schedule.zone_count * sizeof(rm_zone));
    const rm_movers *movers = &cam->around.world.movers;
    for (int32_t i = 0; i < movers->count; i++) put(&bytes, &movers->all[i], sizeof(rm_mover));
}

/* ---- Checking whatever is an index or a count ---- */

static void take(const unsigned char **at, void *to, size_t size) {
    memcpy(to, *at, size);
    *at += size;
}

static bool is_within(int32_t number, int32_t least, int32_t most) {
    return number >= least && number <= most;
}

static bool is_sound_input(const roam_camera *cam, const saved_camera *saved) {
    const rm_input *input = &saved->input;
    if (!is_within(input->hold_count, 0, saved->live ? RM_MOST_HOLDS : 0)) return false;
    for (int32_t i = 0; i < input->hold_count; i++)
        if (!rm_action_at(&rm_slot_with_id(cam, saved->live)->rig.setup->parts.actions, saved->held_actions[i]).row)
            return false;
    return is_within(input->key_count, 0, RM_MOST_KEYS) && is_within(input->touches.count, 0, RM_MOST_FINGERS) &&
           is_within(input->drag.effect.intent, 0, RM_INTENT_COUNT - 1);
}

static bool is_sound_journey(const roam_camera *cam, const saved_camera *saved) {
    const rm_journey *journey = &saved->director.journey;
    if (journey->kind == RM_NO_JOURNEY) return !journey->has_course;
    return saved->live && journey->walking.leg >= 0 && is_within(journey->beats, 0, INT32_MAX / 2) &&
           (rm_is_in_air(journey) || (journey->kind == RM_WALK && cam->director.body));
}

static bool is_sound_camera(const roam_camera *cam, const saved_camera *saved) {
    const int32_t rigs = cam->director.slot_count, first = rigs > 0;
    if (!is_within(saved->live, first, rigs) || !is_within(saved->chosen, first, rigs) ||
        !is_within(saved->outgoing, 0, rigs) || !is_within(saved->body_slot, 0, rigs))
        return false;
    const bool has_body = saved->body_slot && rm_slot_with_id(cam, saved->body_slot)->rig.setup->body_type;
    return has_body == (cam->director.body != NULL) && is_within(saved->director.shakes.count, 0, RM_MOST_SHAKES) &&
           is_within(saved->around.options.up, 0, 5) && is_within(saved->zone_count, 0, ROAM_MOST_ZONES) &&
           saved->mover_count >= 0 && is_within(saved->director.vicinity.count, 0, RM_MOST_REGIONS) &&
           is_sound_input(cam, saved) && is_sound_journey(cam, saved);
}

static bool is_sound_slot(const roam_camera *cam, rm_slot *present, const rm_slot *saved) {
    if (saved->id != present->id || !is_within(saved->lender, 0, cam->director.slot_count) ||
        !is_within(saved->easing_count, 0, ROAM_MOST_EASINGS))
        return false;
    for (int32_t i = 0; i < saved->easing_count; i++)
        if (!rm_option_with_id(rm_scope_of(&cam->director, present), saved->easings[i].option).row) return false;
    return rm_check_value(present->rig.setup->preset_row, saved->rig.options.preset, NULL) == 0;
}

const char *rm_check_state(roam_camera *cam, const unsigned char *bytes, size_t size) {
    static const char unsound[] = "holds a value that no camera can have";
    const size_t before_zones = size_before_zones(cam);
    const unsigned char *zones = bytes + (size < before_zones ? size : before_zones);
    saved_camera saved;
    if (size < before_zones) return unsound;
    take(&bytes, &saved, sizeof saved);
    if (!is_sound_camera(cam, &saved) || size != before_zones + (uint64_t)saved.zone_count * sizeof(rm_zone) +
                                                     (uint64_t)saved.mover_count * sizeof(rm_mover))
        return unsound;
    for (int32_t i = 0; i < cam->director.slot_count; i++) {
        rm_slot slot;
        take(&bytes, &slot, sizeof slot);
        bytes += parts_size(&cam->director.slots[i]->rig);
        if (!is_sound_slot(cam, cam->director.slots[i], &slot)) return unsound;
    }
    for (int32_t i = 0; i < saved.zone_count; i++) {
        rm_zone zone;
        take(&zones, &zone, sizeof zone);
        if (!is_within(zone.rig, 1, cam->director.slot_count)) return unsound;
    }
    for (int32_t i = 0; i < saved.mover_count; i++) {
        rm_mover mover;
        take(&zones, &mover, sizeof mover);
        if (mover.samples.is_known && !rm_mover_with_id(&cam->around.world.movers, mover.id))
            return "has a mover that the camera has not; give its mesh to roam_set_mover first";
    }
    const rm_cutscene *lent = &cam->schedule.cutscene;
    if (saved.cutscene.playing != 0 && saved.cutscene.signature != lent->signature)
        return "was taken in a cutscene; give its cues to roam_cutscene first";
    return is_within(saved.cutscene.playing, 0, lent->count) ? NULL : unsound;
}

/* ---- Reading ---- */

static void take_parts(const unsigned char **at, const rm_rig *rig) {
    const rm_parts *parts = &rig->setup->parts;
    for (int32_t i = 0; i < parts->actions.count; i++)
        take(at, rm_part_state(rig->stack, parts, i), parts->types[i].state_size);
}

static rm_slot *slot_or_none(const roam_camera *cam, int32_t id) {
    return id ? rm_slot_with_id(cam, id) : NULL;
}

static void read_camera(roam_camera *cam, saved_camera *saved) {
    rm_director *director = &cam->director;
    link_director(&saved->director, director);
    *director = saved->director;
    director->live = slot_or_none(cam, saved->live);
    director->outgoing = slot_or_none(cam, saved->outgoing);
    director->body_slot = slot_or_none(cam, saved->body_slot);

    link_input(&saved->input, &cam->input);
    cam->input = saved->input;
    for (int32_t i = 0; i < cam->input.hold_count; i++)
        cam->input.holds[i].action = rm_action_at(&director->live->rig.setup->parts.actions, saved->held_actions[i]);
    link_surroundings(&saved->around, &cam->around);
    cam->around = saved->around;
    cam->clock = saved->clock;
    cam->ui_has_pointer = saved->ui_has_pointer;
    cam->ui_has_keyboard = saved->ui_has_keyboard;
    saved->frame.shot.body = saved->drawn.shot.body = director->body ? &cam->frame.body : NULL;
    cam->frame = saved->frame;
    cam->drawn = saved->drawn;

    rm_schedule *schedule = &cam->schedule;
    saved->cutscene.cues = schedule->cutscene.cues;
    saved->cutscene.count = schedule->cutscene.count;
    saved->cutscene.signature = schedule->cutscene.signature;
    schedule->cutscene = saved->cutscene;
    schedule->chosen = saved->chosen;
    schedule->zone_count = saved->zone_count;
    schedule->entries = saved->entries;
    memcpy(schedule->ease_calls, saved->ease_calls, sizeof saved->ease_calls);
}

static void read_slot(const unsigned char **at, const rm_director *director, rm_slot *slot) {
    rm_slot saved;
    take(at, &saved, sizeof saved);

    /* A preset brings its bindings, and a briefing points the step at what suits a live rig or an idle one. */
    if (saved.rig.options.preset != slot->rig.options.preset)
        rm_load_preset(rm_scope_of(director, slot), saved.rig.options.preset);
    rm_brief(director, slot);
    link_rig(&saved.rig, &slot->rig);
    *slot = saved;
    take_parts(at, &slot->rig);
}

/* One that has been added since is absent. */
static void read_movers(const unsigned char **at, rm_movers *movers, int32_t count) {
    rm_withdraw_movers(movers);
    for (int32_t i = 0; i < count; i++) {
        rm_mover saved;
        take(at, &saved, sizeof saved);
        if (saved.samples.is_known) rm_restore_mover(movers, rm_mover_with_id(movers, saved.id), &saved);
    }
}

void rm_read_state(roam_camera *cam, const unsigned char *bytes) {
    cam->world_edition++; /* the movers may go back too */
    rm_director *director = &cam->director;
    saved_camera saved;
    take(&bytes, &saved, sizeof saved);
    read_camera(cam, &saved);
    for (int32_t i = 0; i < director->slot_count; i++) read_slot(&bytes, director, director->slots[i]);
    if (director->body) {
        rm_rig body;
        take(&bytes, &body, sizeof body);
        rm_brief_body(director);
        link_rig(&body, &cam->body);
        cam->body = body;
        take_parts(&bytes, &cam->body);
    }
    take(&bytes, cam->schedule.zones, (size_t)saved.zone_count * sizeof(rm_zone));
    read_movers(&bytes, &cam->around.world.movers, saved.mover_count);
    cam->around.world.epoch = cam->clock.epoch;
    cam->around.options = saved.around.options; /* which a preset may have set */
    if (director->live) rm_connect_input(director);
}
