#include "session/part_switch.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *part_switch_name(const scene *model, const scene_part *part) {
    if (part->flags & SCENE_PART_UNSEEN) return "";
    return *part->name || part->node == SCENE_NONE ? part->name : model->nodes[part->node].name;
}

static uint32_t switched_flags(const scene *model, const scene_part *part, part_switch change) {
    static const uint32_t set[PART_SETTINGS] = {SCENE_PART_SHOWN, SCENE_PART_HIDDEN, SCENE_PART_SOLID,
                                                SCENE_PART_PASSABLE};
    static const uint32_t cleared[PART_SETTINGS] = {SCENE_PART_HIDDEN, SCENE_PART_SHOWN, SCENE_PART_PASSABLE,
                                                    SCENE_PART_SOLID};
    const char *const name = part_switch_name(model, part);
    const bool fits = *name && strncasecmp(name, change.name, strlen(change.name) + !change.is_prefix) == 0;
    return fits ? (part->flags & ~cleared[change.setting]) | set[change.setting] : part->flags;
}

bool part_switch_apply(struct world *world, const part_rules *rules, part_switch change, failure *why) {
    scene *const model = world->model.scene;
    uint32_t *const before = calloc(model->part_count + 1, sizeof *before);
    if (!before) return fail_with(why, "out of memory");
    for (uint32_t i = 0; i < model->part_count; i++) {
        before[i] = model->parts[i].flags;
        model->parts[i].flags = switched_flags(model, &model->parts[i], change);
    }
    loaded_model next;
    const bool is_revised = loaded_model_revise(&next, &world->model, rules, why);
    if (is_revised) world_set_model(world, &next);
    for (uint32_t i = 0; !is_revised && i < model->part_count; i++) model->parts[i].flags = before[i];
    free(before);
    return is_revised;
}
