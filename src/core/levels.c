#include "core/levels.h"

#include "base/memory.h"
#include "input/actions.h"

#include <string.h>

/* It lies just before each level's state. A distance, unlike a pointer, survives copying. */
typedef struct level_header {
    const roam_rig_type *type;
    size_t to_base; /* bytes back to the base's state; 0 if there is none */
} level_header;

enum { LEVEL_ALIGNMENT = 16, LEVEL_HEADER_SIZE = 16 };
_Static_assert(sizeof(level_header) <= LEVEL_HEADER_SIZE, "the header must fit");

static size_t level_size(const roam_rig_type *type) {
    return LEVEL_HEADER_SIZE + (type->state_size + LEVEL_ALIGNMENT - 1) / LEVEL_ALIGNMENT * LEVEL_ALIGNMENT;
}

static const level_header *header_of(const void *state) {
    return (const void *)((const unsigned char *)state - LEVEL_HEADER_SIZE);
}

bool rm_create_levels(rm_levels *levels, const roam_rig_type *type, const roam_allocator *allocator) {
    levels->size = LEVEL_HEADER_SIZE;
    for (const roam_rig_type *level = type; level; level = rm_base_of(level)) levels->size += level_size(level);
    levels->bytes = rm_allocate(allocator, 2, levels->size);
    if (!levels->bytes) return false;
    memset(levels->bytes, 0, levels->size);

    unsigned char *state = levels->top = levels->bytes + levels->size;
    for (const roam_rig_type *level = NULL, *base = type;; level = base, base = rm_base_of(base)) {
        const level_header header = {level, base ? level_size(base) : 0};
        memcpy(state - LEVEL_HEADER_SIZE, &header, sizeof header);
        if (!base) return true;
        state -= header.to_base;
    }
}

void rm_save_levels(rm_levels *levels) {
    if (levels->bytes) memcpy(levels->bytes + levels->size, levels->bytes, levels->size);
}

void rm_restore_levels(rm_levels *levels) {
    if (levels->bytes) memcpy(levels->bytes, levels->bytes + levels->size, levels->size);
}

bool rm_differs_from_saved(const rm_levels *levels) {
    return levels->bytes && memcmp(levels->bytes, levels->bytes + levels->size, levels->size) != 0;
}

const roam_rig_type *rm_type_of_state(const void *state) {
    return header_of(state)->type;
}

void *roam_state_user(const void *state) {
    return rm_type_of_state(state)->user;
}

void *roam_base_state(void *state) {
    const size_t to_base = header_of(state)->to_base;
    return to_base ? (unsigned char *)state - to_base : NULL;
}

void roam_base_place(void *state, roam_step *step, const roam_placement *placement) {
    do state = roam_base_state(state);
    while (state && !rm_type_of_state(state)->place);
    if (state) rm_type_of_state(state)->place(state, step, placement);
}

bool roam_base_act(void *state, roam_step *step, const roam_intent *intent) {
    do state = roam_base_state(state);
    while (state && !rm_type_of_state(state)->act);
    return state && rm_type_of_state(state)->act(state, step, intent);
}

bool roam_base_advance(void *state, roam_step *step) {
    do state = roam_base_state(state);
    while (state && !rm_type_of_state(state)->advance);
    return state && rm_type_of_state(state)->advance(state, step);
}

void roam_base_view(const void *state, const roam_step *step, roam_framing *framing) {
    while (header_of(state)->to_base) {
        state = (const unsigned char *)state - header_of(state)->to_base;
        if (!rm_type_of_state(state)->view) continue;
        rm_type_of_state(state)->view(state, step, framing);
        return;
    }
}

roam_view roam_base_get_view(const void *state, const roam_step *step) {
    roam_framing framing = {.view = {.pose.orientation = roam_identity(), .distance = step->size, .fov = step->fov}};
    roam_base_view(state, step, &framing);
    return framing.view;
}

void roam_base_set_view(void *state, roam_step *step, const roam_view *view) {
    roam_base_place(state, step, &(roam_placement){.reason = ROAM_PLACE_POSE, .has_view = true, .view = *view});
}
