/* The camera's rigs: adding them, putting parts on them, and switching between them. */
#include "base/array.h"
#include "camera/camera.h"
#include "rig/options.h"

enum { MOST_RIGS = 1 << 16 };

/* What a call has built and checked, before it changes the camera. */
typedef struct new_rig {
    rm_rig rig;
    rm_rig body; /* all zeros unless the rig brings the camera's first */
} new_rig;

static void release_new_rig(const roam_camera *cam, new_rig *built) {
    rm_release_rig(&built->rig, &cam->allocator);
    rm_release_rig(&built->body, &cam->allocator);
}

static int32_t build_body(roam_camera *cam, const roam_rig_type *type, rm_rig *body) {
    const rm_slot *owner = cam->director.body_slot;
    if (!type || (owner && owner->rig.setup->body_type == type)) return 0;
    if (owner) return rm_fail(&cam->problem, ROAM_ERROR_VALUE, 0, "cannot use this type: the camera has another body");
    const int32_t status = rm_build_rig(body, &(rm_rig){0}, type, &cam->allocator, &cam->problem);
    if (status == 0) rm_reset_parts(body, 0);
    return status;
}

/* `slot` is NULL for a rig that is being added. */
static int32_t check_fit(roam_camera *cam, const rm_slot *slot, const rm_parts *parts) {
    const roam_rig_type *type = &parts->types[parts->actions.count - 1];
    if (!slot && type->is_part)
        return rm_fail(&cam->problem, ROAM_ERROR_VALUE, 0, "%s is a part; add a rig, and attach it to that",
                       type->name);
    if (!slot || !type->misfit || parts->types[parts->named].needs == 0) return 0;
    const roam_framing under = rm_own_framing(&cam->director, slot);
    const char *cause = type->misfit(&under);
    if (!cause) return 0;
    return rm_fail(&cam->problem, ROAM_ERROR_NO_EFFECT, 0, "%s would do nothing on rig %s, which %s", type->name,
                   rm_rig_name(&slot->rig), cause);
}

static int32_t build_new_rig(roam_camera *cam, const rm_slot *slot, const roam_rig_type *type, const char *options,
                             new_rig *built) {
    *built = (new_rig){0};
    int32_t status = rm_build_rig(&built->rig, slot ? &slot->rig : &(rm_rig){0}, type, &cam->allocator, &cam->problem);
    if (status == 0) status = check_fit(cam, slot, &built->rig.setup->parts);
    if (status == 0) status = build_body(cam, built->rig.setup->body_type, &built->body);
    const rm_option_scope scope = {&built->rig, built->body.setup ? &built->body : &cam->body, &cam->around.options};
    if (status == 0) status = rm_check_presets(scope, &cam->problem);
    if (status == 0) status = rm_read_settings(scope, rm_span_of(options), false, &cam->problem);
    if (status < 0) release_new_rig(cam, built);
    return status;
}

/* The parts from `first` up are new. */
static void install_new_rig(roam_camera *cam, rm_slot *slot, const new_rig *built, int32_t first) {
    rm_director *director = &cam->director;
    slot->rig = built->rig;
    if (built->body.setup) {
        cam->body = built->body;
        director->body = &cam->body;
        director->body_slot = slot;
    }
    rm_load_parts(rm_scope_of(director, slot), first);
    rm_connect_input(director);
}

int32_t roam_add(roam_camera *cam, const roam_rig_type *type, const char *options) {
    rm_director *director = &cam->director;
    if (director->slot_count == MOST_RIGS)
        return rm_fail(&cam->problem, ROAM_ERROR_MEMORY, 0, "a camera holds at most %d rigs", MOST_RIGS);
    new_rig built;
    const int32_t status = build_new_rig(cam, NULL, type, options, &built);
    if (status < 0) return status;
    rm_slot *slot = rm_allocate(&cam->allocator, 1, sizeof *slot);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (!slot || !RM_RESERVE(&cam->allocator, director->slots, cam->slot_capacity, director->slot_count + 1)) {
        rm_release(&cam->allocator, slot);
        release_new_rig(cam, &built);
        return rm_fail(&cam->problem, ROAM_ERROR_MEMORY, 0, "no memory for %s", type->name);
    }
    rm_commit_latest(director);
    RM_RECORD(cam, "rig %s%t", type->name, rm_span_of(options));
    *slot = (rm_slot){.id = director->slot_count + 1};
    director->slots[director->slot_count++] = slot;
    if (!director->live) {
        director->live = slot;
        cam->schedule.chosen = slot->id;
    }
    install_new_rig(cam, slot, &built, 0);

    /* A rig needs a place before it is told of options, and then its options may move its home. */
    rm_welcome(director, slot);
    rm_apply_settings(director, slot, rm_span_of(options));
    if (director->has_started) rm_welcome(director, slot);
    rm_show_setup(cam);
    return slot->id;
}

/* The new part moves every option's id, by which an easing knows it. */
static void stack_part(roam_camera *cam, rm_slot *slot, new_rig *built) {
    const rm_option_scope scope = rm_scope_of(&cam->director, slot);
    const int32_t count = slot->easing_count;
    const char *eased[ROAM_MOST_EASINGS];
    for (int32_t i = 0; i < count; i++) eased[i] = rm_option_with_id(scope, slot->easings[i].option).row->name;
    rm_rig below = slot->rig;
    rm_take_over_state(&built->rig, &below);
    install_new_rig(cam, slot, built, below.setup->parts.actions.count);
    rm_release_rig(&below, &cam->allocator);
    for (int32_t i = 0; i < count; i++)
        slot->easings[i].option = rm_find_option(rm_scope_of(&cam->director, slot), rm_span_of(eased[i]), NULL).id;
}

int32_t roam_attach(roam_camera *cam, int32_t rig, const roam_rig_type *part, const char *options) {
    rm_director *director = &cam->director;
    rm_slot *slot = rm_slot_with_id(cam, rig);
    if (!slot) return rm_refuse_rig(cam, rig);
    new_rig built;
    const int32_t status = build_new_rig(cam, slot, part, options, &built);
    if (status < 0) return status;
    rm_commit_latest(director);
    RM_RECORD(cam, "attach %d %s%t", (int)slot->id, part->name, rm_span_of(options));
    const rm_departure from = rm_depart(director);
    stack_part(cam, slot, &built);
    rm_retune(director, slot, &from, ROAM_PLACE_ATTACH, NULL);
    rm_apply_settings(director, slot, rm_span_of(options));
    return rm_show_setup(cam);
}

int32_t roam_switch(roam_camera *cam, double time, int32_t rig, double seconds) {
    if (rm_check_times(cam, time, seconds) < 0) return ROAM_ERROR_VALUE;
    rm_slot *slot = rm_slot_with_id(cam, rig);
    if (!slot) return rm_refuse_rig(cam, rig);
    rm_commit(cam, time);
    RM_RECORD(cam, "switch %d %g", (int)slot->id, seconds);
    rm_choose(&cam->director, slot, seconds);
    return rm_show_move(cam);
}

int32_t roam_live_rig(const roam_camera *cam) {
    return cam->director.live ? cam->director.live->id : 0;
}

const char *roam_rig_name(const roam_camera *cam, int32_t rig) {
    const rm_slot *slot = rm_slot_with_id(cam, rig);
    return slot ? rm_rig_name(&slot->rig) : NULL;
}

uint32_t roam_rig_needs(const roam_camera *cam, int32_t rig) {
    const rm_slot *slot = rm_slot_with_id(cam, rig);
    if (!slot) return 0;
    return slot->rig.setup->needs |
           (rm_steers_from_picture(&cam->director, slot) ? ROAM_NEEDS_BODY | ROAM_NEEDS_WORLD : 0U);
}
