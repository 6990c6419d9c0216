#include "rig/parts.h"

#include "rig/step.h"

#include <string.h>

/* It lies just before each part's state. A distance, unlike a pointer, survives copying. */
typedef struct part_header {
    const roam_rig_type *type;
    const uint8_t *aliases; /* NULL if it has none */
    size_t to_base;         /* bytes back to the state of the part under it; 0 if there is none */
} part_header;

enum { STATE_ALIGNMENT = 16, PART_HEADER_SIZE = 32 };
_Static_assert(sizeof(part_header) <= PART_HEADER_SIZE, "the header must fit");

static size_t state_offset(const rm_parts *parts, int32_t index) {
    size_t offset = PART_HEADER_SIZE;
    for (int32_t i = 0; i < index; i++)
        offset +=
            (parts->types[i].state_size + STATE_ALIGNMENT - 1) / STATE_ALIGNMENT * STATE_ALIGNMENT + PART_HEADER_SIZE;
    return offset;
}

size_t rm_stack_size(const rm_parts *parts) {
    return state_offset(parts, parts->actions.count);
}

void *rm_part_state(unsigned char *bytes, const rm_parts *parts, int32_t index) {
    return bytes + state_offset(parts, index);
}

void rm_lay_out_stack(unsigned char *bytes, const rm_parts *parts) {
    static const uint8_t no_aliases[RM_OWN_INTENTS] = {0};
    memset(bytes, 0, rm_stack_size(parts));
    for (int32_t i = 0; i <= parts->actions.count; i++) {
        part_header header = {.to_base = i > 0 ? state_offset(parts, i) - state_offset(parts, i - 1) : 0};
        if (i < parts->actions.count) header.type = &parts->types[i];
        if (header.type && memcmp(parts->actions.tables[i].aliases, no_aliases, sizeof no_aliases) != 0)
            header.aliases = parts->actions.tables[i].aliases;
        memcpy(bytes + state_offset(parts, i) - PART_HEADER_SIZE, &header, sizeof header);
    }
}

static const part_header *header_of(const void *state) {
    return (const void *)((const unsigned char *)state - PART_HEADER_SIZE);
}

void *roam_state_user(const void *state) {
    return header_of(state)->type->user;
}

void *roam_base_state(void *state) {
    const size_t to_base = header_of(state)->to_base;
    return to_base ? (unsigned char *)state - to_base : NULL;
}

/* ---- Own intents. A part sees its own under their usual numbers, swapped with their aliases ---- */

static int32_t swapped_intent(const part_header *part, int32_t intent) {
    for (int32_t own = 0; part->aliases && own < RM_OWN_INTENTS; own++) {
        if (part->aliases[own] == 0) continue;
        if (intent == ROAM_INTENT_OWN + own) return part->aliases[own];
        if (intent == part->aliases[own]) return ROAM_INTENT_OWN + own;
    }
    return intent;
}

static bool numbers_alike(const void *state, const void *base) {
    return !header_of(state)->aliases && !header_of(base)->aliases;
}

static int32_t renumbered_intent(const void *from, const void *to, int32_t intent) {
    return swapped_intent(header_of(to), swapped_intent(header_of(from), intent));
}

/* A step's rates as another part numbers them, and those to put back. */
typedef struct renumbering {
    roam_vec3 rates[RM_INTENT_COUNT];
    const roam_vec3 *before;
} renumbering;

static void renumber_rates(const void *from, const void *to, roam_step *step, renumbering *room) {
    for (int32_t id = 0; id < RM_INTENT_COUNT; id++) room->rates[renumbered_intent(from, to, id)] = step->rates[id];
    room->before = step->rates;
    step->rates = room->rates;
}

static bool act_renumbered(void *state, void *base, roam_step *step, const roam_intent *intent) {
    renumbering room;
    renumber_rates(state, base, step, &room);
    roam_intent renumbered = *intent;
    renumbered.id = renumbered_intent(state, base, intent->id);
    const bool is_used = header_of(base)->type->act(base, step, &renumbered);
    step->rates = room.before;
    return is_used;
}

static bool advance_renumbered(void *state, void *base, roam_step *step) {
    renumbering room;
    renumber_rates(state, base, step, &room);
    const bool is_moving = header_of(base)->type->advance(base, step);
    step->rates = room.before;
    return is_moving;
}

static void view_renumbered(const void *state, const void *base, const roam_step *step, roam_framing *framing) {
    renumbering room;
    rm_step copy = *rm_whole_step(step);
    renumber_rates(state, base, &copy.visible, &room);
    header_of(base)->type->view(base, &copy.visible, framing);
}

/* ---- Calling the parts underneath ---- */

void roam_base_place(void *state, roam_step *step, const roam_placement *placement) {
    void *base = roam_base_state(state);
    while (base && !header_of(base)->type->place) base = roam_base_state(base);
    if (!base) return;
    renumbering room;
    room.before = step->rates;
    if (!numbers_alike(state, base)) renumber_rates(state, base, step, &room);
    header_of(base)->type->place(base, step, placement);
    step->rates = room.before;
}

bool roam_base_act(void *state, roam_step *step, const roam_intent *intent) {
    void *base = roam_base_state(state);
    while (base && !header_of(base)->type->act) base = roam_base_state(base);
    if (!base) return false;
    if (!numbers_alike(state, base)) return act_renumbered(state, base, step, intent);
    return header_of(base)->type->act(base, step, intent);
}

bool roam_base_advance(void *state, roam_step *step) {
    void *base = roam_base_state(state);
    while (base && !header_of(base)->type->advance) base = roam_base_state(base);
    if (!base) return false;
    if (!numbers_alike(state, base)) return advance_renumbered(state, base, step);
    return header_of(base)->type->advance(base, step);
}

void roam_base_view(const void *state, const roam_step *step, roam_framing *framing) {
    const unsigned char *base = state;
    do {
        if (header_of(base)->to_base == 0) return;
        base -= header_of(base)->to_base;
    } while (!header_of(base)->type->view);
    if (numbers_alike(state, base))
        header_of(base)->type->view(base, step, framing);
    else
        view_renumbered(state, base, step, framing);
}

roam_view roam_base_get_view(const void *state, const roam_step *step) {
    roam_framing framing = {.view = {.pose.orientation = roam_identity(), .distance = step->size, .fov = step->fov}};
    roam_base_view(state, step, &framing);
    return framing.view;
}

void roam_base_set_view(void *state, roam_step *step, const roam_view *view) {
    roam_base_place(state, step, &(roam_placement){.reason = ROAM_PLACE_POSE, .has_view = true, .view = *view});
}

void roam_base_adjust(void *state, roam_step *step, const roam_view *view) {
    roam_base_place(state, step, &(roam_placement){.reason = ROAM_PLACE_ADJUST, .has_view = true, .view = *view});
}

bool roam_step_place_body(roam_step *step, const roam_placement *placement) {
    rm_step *whole = (rm_step *)step;
    const bool had_cut = whole->requests.cuts;
    whole->requests.cuts = false;
    if (whole->body_top) roam_base_place(whole->body_top, step, placement);
    const bool was_put = whole->requests.cuts;
    whole->requests.cuts |= had_cut;
    return was_put;
}

bool roam_step_act_on_body(roam_step *step, const roam_intent *intent) {
    void *top = ((rm_step *)step)->body_top;
    return top && roam_base_act(top, step, intent);
}
