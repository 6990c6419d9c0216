#include "window/part_list.h"

#include "scene/array.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_GROUP = 3 };

static int compare_names(const void *a, const void *b) {
    return strcasecmp(((const named_part *)a)->name, ((const named_part *)b)->name);
}

static void merge(named_part *into, const named_part *other) {
    into->is_shown |= other->is_shown;
    into->is_solid |= other->is_solid;
    into->is_door &= other->is_door;
}

/* One for each name, which is borrowed from the model. Returns how many. */
static size_t sort_parts(const struct session *session, named_part *sorted) {
    const scene *const model = session_model(session);
    size_t count = 0, kept = 0;
    for (const scene_part *part = model->parts; part < model->parts + model->part_count; part++) {
        const char *const name = part_switch_name(model, part);
        const uint8_t mask = session_part_mask(session, part);
        if (*name)
            sorted[count++] = (named_part){.name = name,
                                           .length = strlen(name),
                                           .is_shown = mask & ROAM_MASK_PICK,
                                           .is_solid = mask & ROAM_MASK_BODY,
                                           .is_door = part->flags & SCENE_PART_DOOR};
    }
    qsort(sorted, count, sizeof *sorted, compare_names);
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || compare_names(&sorted[kept - 1], &sorted[i]) != 0) sorted[kept++] = sorted[i];
        merge(&sorted[kept - 1], &sorted[i]);
    }
    return kept;
}

static void add(part_list *list, named_part item) {
    if (ARRAY_ROOM(list->items, list->count)) list->items[list->count++] = item;
}

/* A group is of the names that are alike up to their first underscore. */
static void add_groups(part_list *list, const named_part *sorted, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        named_part group = sorted[first];
        group.length = strcspn(group.name, "_") + 1;
        group.is_group = true;
        while (end < count && strncasecmp(group.name, sorted[end].name, group.length) == 0)
            merge(&group, &sorted[end++]);
        if (end - first >= LEAST_GROUP && end - first < count) add(list, group);
    }
}

void part_list_fill(part_list *list, const struct session *session) {
    named_part *const sorted = list->count > 0 ? NULL : calloc(session_model(session)->part_count + 1, sizeof *sorted);
    if (!sorted) return;
    const size_t count = sort_parts(session, sorted);
    add_groups(list, sorted, count);
    for (size_t i = 0; i < count; i++) add(list, sorted[i]);
    free(sorted);
}

void part_list_release(part_list *list) {
    free(list->items);
    *list = (part_list){0};
}
