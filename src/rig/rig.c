#include "rig/rig.h"

#include "base/checksum.h"
#include "base/finite.h"
#include "base/memory.h"

#include <string.h>

/* The topmost part's `body`, or NULL. */
static const roam_rig_type *body_type_of(const rm_parts *parts) {
    for (int32_t i = parts->actions.count; i-- > 0;)
        if (parts->types[i].body) return parts->types[i].body();
    return NULL;
}

static uint32_t needs_of_parts(const rm_parts *parts) {
    uint32_t needs = 0;
    for (int32_t i = 0; i < parts->actions.count; i++) {
        /* A body is the target of the parts under it. */
        if (parts->types[i].body) needs = (needs & ~(uint32_t)ROAM_NEEDS_TARGET) | ROAM_NEEDS_BODY;
        needs |= parts->types[i].needs;
    }
    return needs;
}

static uint64_t signature_of(const rm_parts *parts) {
    uint64_t sum = 0;
    for (const roam_rig_type *type = parts->types; type < parts->types + parts->actions.count; type++) {
        sum = rm_sum_word(rm_sum_text(sum, type->name), type->state_size);
        for (const roam_option *row = type->options; row && row->name; row++)
            sum = rm_sum_word(rm_sum_text(sum, row->name), row->offset);
    }
    return sum;
}

int32_t rm_build_rig(rm_rig *rig, const rm_rig *below, const roam_rig_type *type, const roam_allocator *allocator,
                     roam_problem *problem) {
    rm_parts parts = {0};
    if (below->setup) parts = below->setup->parts;
    const char *fault = rm_add_parts(&parts, type);
    if (fault) return rm_fail(problem, ROAM_ERROR_VALUE, 0, "cannot use this type: %s", fault);

    *rig = (rm_rig){.stack_size = rm_stack_size(&parts)};
    rig->stack = rm_allocate(allocator, 2, rig->stack_size);
    rig->setup = rm_allocate(allocator, 1, sizeof *rig->setup);
    if (!rig->stack || !rig->setup) {
        rm_release_rig(rig, allocator);
        return rm_fail(problem, ROAM_ERROR_MEMORY, 0, "no memory for %s", type->name);
    }
    *rig->setup = (rm_rig_setup){.parts = parts,
                                 .body_type = body_type_of(&parts),
                                 .needs = needs_of_parts(&parts),
                                 .signature = signature_of(&parts),
                                 .spare = rig->stack + rig->stack_size};
    rm_lay_out_stack(rig->stack, &rig->setup->parts);
    return 0;
}

void rm_take_over_state(rm_rig *rig, const rm_rig *below) {
    const rm_parts *parts = &below->setup->parts;
    for (int32_t i = 0; i < parts->actions.count; i++)
        memcpy(rm_part_state(rig->stack, parts, i), rm_part_state(below->stack, parts, i), parts->types[i].state_size);
    rig->setup->bindings = below->setup->bindings;
    *rig = (rm_rig){below->step, below->options, below->inertia, below->given, rig->stack, rig->stack_size, rig->setup};
}

void rm_release_rig(rm_rig *rig, const roam_allocator *allocator) {
    rm_release(allocator, rig->stack);
    rm_release(allocator, rig->setup);
    *rig = (rm_rig){0};
}

void rm_copy_stack(rm_rig *copy) {
    copy->stack = memcpy(copy->setup->spare, copy->stack, copy->stack_size);
}

void rm_place_rig(rm_rig *rig, const roam_placement *placement) {
    if (placement->has_view) rig->given = placement->view;
    roam_base_place(rm_top_of(rig), &rig->step.visible, placement);
}

static void grant_throw_stop(rm_rig *rig) {
    if (rig->step.requests.stops_throw) rig->inertia.is_throwing = rig->step.requests.stops_throw = false;
}

static bool act_on_rig(rm_rig *rig, const roam_intent *intent) {
    const bool is_used = roam_base_act(rm_top_of(rig), &rig->step.visible, intent);
    grant_throw_stop(rig);
    return is_used;
}

bool rm_give_intent(rm_rig *rig, const roam_intent *intent) {
    const double time = rig->step.visible.time;
    if (intent->phase == ROAM_PHASE_END) rm_throw(&rig->inertia, &rig->options.input, intent, time);
    if (intent->phase == ROAM_PHASE_CHANGE && rm_owe(&rig->inertia, &rig->options.input, intent, time)) return false;
    return act_on_rig(rig, intent);
}

static void pay_inertia(rm_rig *rig) {
    if (!rm_has_inertia(&rig->inertia)) return;
    roam_step *step = &rig->step.visible;
    roam_intent due[RM_MOST_OWED];
    const int32_t count = rm_pay_out(&rig->inertia, &rig->options.input, step, due);
    const double dt = step->dt;
    step->dt = 0;
    for (int32_t i = 0; i < count; i++) act_on_rig(rig, &due[i]);
    step->dt = dt;
}

static bool advance_parts(rm_rig *rig) {
    roam_step *step = &rig->step.visible;
    const double dt = step->dt, scale = rig->setup->needs & ROAM_NEEDS_WORLD_TIME ? step->time_scale : 1;
    step->dt = rm_lesser(dt * scale, RM_LONGEST_STEP);
    const bool is_moving = roam_base_advance(rm_top_of(rig), step);
    step->dt = dt;
    return is_moving && scale > 0;
}

bool rm_advance_rig(rm_rig *rig) {
    roam_step *step = &rig->step.visible;

    /* Where a frame is a single step, a throw is its input, and the rig's own animation has the last word. */
    const bool pays_first = rig->options.tick == 0;
    if (pays_first) pay_inertia(rig);
    bool is_moving = advance_parts(rig);
    grant_throw_stop(rig);
    step->target_before = step->target;

    /* What is paid out may set the rig moving, so it gets one more step to say so. */
    is_moving |= rm_has_inertia(&rig->inertia);
    if (!pays_first) pay_inertia(rig);
    step->dt = 0;
    return is_moving;
}

bool rm_frame_rig(const rm_rig *rig, const rm_rig *body, roam_framing *framing) {
    const roam_step *step = &rig->step.visible;
    *framing = (roam_framing){.view = {.distance = rig->given.distance, .fov = step->fov}};
    if (body) roam_base_view(rm_top_of(body), step, framing);
    roam_base_view(rm_top_of(rig), step, framing);
    const bool is_usable = rm_is_usable_view(&framing->view) && rm_is_sane_vec(framing->pivot);
    if (!is_usable) *framing = (roam_framing){.view = rig->given};
    framing->view.pose.orientation = roam_normalised(framing->view.pose.orientation);
    if (framing->confinement.what != ROAM_CONFINE_NONE)
        framing->view.pose.position = roam_step_confine(step, &framing->view, &framing->confinement);
    framing->gaze = framing->has_gaze ? roam_normalised(framing->gaze) : framing->view.pose.orientation;
    return is_usable;
}
