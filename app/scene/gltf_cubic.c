#include "scene/gltf_cubic.h"

#include "scene/json.h"

#include <stdio.h>
#include <stdlib.h>

enum { GLTF_FLOAT = 5126 };

/* cJSON's arrays are lists, and a character may have tens of thousands of accessors. */
typedef struct accessor_table {
    cJSON *list;
    const cJSON **own; /* the file's */
    int own_count, count;
} accessor_table;

/* Adds an accessor that reads a sampler's values as times, of which only the number matters. Returns it, or -1. */
static int add_mock_times(accessor_table *accessors, const cJSON *sampler) {
    const cJSON *index = json_member(sampler, "output");
    if (!cJSON_IsNumber(index) || index->valueint < 0 || index->valueint >= accessors->own_count) return -1;
    const cJSON *values = accessors->own[index->valueint];
    if (cJSON_GetNumberValue(json_member(values, "componentType")) != GLTF_FLOAT || json_member(values, "sparse"))
        return -1;
    cJSON *times = cJSON_Duplicate(values, true);
    json_set(times, "type", cJSON_CreateString("SCALAR"));
    return json_append(accessors->list, times) ? accessors->count++ : -1;
}

static void add_twin_channel(cJSON *twin, accessor_table *accessors, const cJSON *channel, const cJSON *sampler) {
    const int times = add_mock_times(accessors, sampler);
    if (times < 0) return;
    cJSON *samplers = json_member(twin, "samplers");
    cJSON *new_sampler = cJSON_Duplicate(sampler, true);
    json_set(new_sampler, "input", cJSON_CreateNumber(times));
    json_set(new_sampler, "interpolation", cJSON_CreateString("LINEAR"));
    if (!json_append(samplers, new_sampler)) return;
    cJSON *new_channel = cJSON_Duplicate(channel, true);
    json_set(new_channel, "sampler", cJSON_CreateNumber(cJSON_GetArraySize(samplers) - 1));
    json_append(json_member(twin, "channels"), new_channel);
}

/* NULL if the clip needs none. */
static cJSON *twin_of(const cJSON *clip, int index, accessor_table *accessors) {
    char name[16];
    snprintf(name, sizeof name, "%d", index);
    cJSON *twin = cJSON_CreateObject();
    json_set(twin, "name", cJSON_CreateString(name));
    json_set(twin, "samplers", cJSON_CreateArray());
    json_set(twin, "channels", cJSON_CreateArray());
    for (const cJSON *channel = json_first(clip, "channels"); channel; channel = channel->next) {
        const cJSON *sampler = json_indexed(json_member(clip, "samplers"), json_member(channel, "sampler"));
        if (json_has_text(sampler, "interpolation", "CUBICSPLINE") &&
            !json_has_text(json_member(channel, "target"), "path", "weights"))
            add_twin_channel(twin, accessors, channel, sampler);
    }
    if (json_first(twin, "channels")) return twin;
    cJSON_Delete(twin);
    return NULL;
}

uint32_t cubic_add_twins(cJSON *root) {
    accessor_table accessors = {.list = json_member(root, "accessors")};
    accessors.own = calloc((size_t)cJSON_GetArraySize(accessors.list) + 1, sizeof(const cJSON *));
    if (!accessors.own) return 0;
    for (const cJSON *item = json_first(root, "accessors"); item; item = item->next)
        accessors.own[accessors.own_count++] = item;
    accessors.count = accessors.own_count;

    cJSON *clips = json_member(root, "animations");
    const int count = cJSON_GetArraySize(clips);
    const cJSON *clip = json_first(root, "animations");
    uint32_t added = 0;
    for (int i = 0; clip && i < count; i++, clip = clip->next)
        added += json_append(clips, twin_of(clip, i, &accessors));
    free(accessors.own);
    return added;
}

scene_key cubic_between(scene_key from, scene_key leaving, scene_key reaching, scene_key to, double share) {
    const double span = to.time - from.time, rest = 1 - share, eased = share * share * (3 - 2 * share);
    scene_key key = {.time = from.time + share * span};
    for (int i = 0; i < 4; i++)
        key.value[i] = (float)(from.value[i] + eased * ((double)to.value[i] - from.value[i]) +
                               span * share * rest * (rest * leaving.value[i] - share * reaching.value[i]));
    return key;
}
