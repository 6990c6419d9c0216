/* One walk over a scene serves both ends, so they cannot disagree. Structs travel as their bytes, and the receiver
 * then replaces every pointer in them. It does so even after a failure, so that the scene can be freed. */
#include "scene/transfer.h"

#include "scene/store.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct transfer {
    FILE *pipe;
    scene *model;
    bool receiving, failed;
} transfer;

static void transfer_bytes(transfer *t, void *bytes, size_t size) {
    for (char *at = bytes; size > 0 && !t->failed;) {
        const size_t done = t->receiving ? fread(at, 1, size, t->pipe) : fwrite(at, 1, size, t->pipe);
        t->failed = done < size && !(ferror(t->pipe) && errno == EINTR);
        clearerr(t->pipe);
        at += done;
        size -= done;
    }
}

/* Returns whether the array is there. */
static bool transfer_items(transfer *t, void *address_of_array, size_t count, size_t item_size) {
    void *items = NULL;
    memcpy(&items, address_of_array, sizeof items);
    uint8_t present = items && count > 0;
    transfer_bytes(t, &present, sizeof present);
    if (t->receiving) items = present && count > 0 && !t->failed ? calloc(count, item_size) : NULL;
    if (present && !items) t->failed = true;
    if (items) transfer_bytes(t, items, count * item_size);
    memcpy(address_of_array, &items, sizeof items);
    return items != NULL;
}

static void transfer_list(transfer *t, void *address_of_array, uint32_t *count, size_t item_size) {
    transfer_bytes(t, count, sizeof *count);
    if (!transfer_items(t, address_of_array, *count, item_size)) *count = 0;
}

#define TRANSFER_LIST(t, array, count) transfer_list(t, &(array), &(count), sizeof *(array))

static void transfer_name(transfer *t, const char **name) {
    char text[1024] = "";
    if (!t->receiving) snprintf(text, sizeof text, "%s", *name);
    size_t length = strlen(text);
    transfer_bytes(t, &length, sizeof length);
    if (length >= sizeof text) t->failed = true;
    transfer_bytes(t, text, length);
    if (t->receiving) *name = scene_keep_name(t->model, text);
}

static void transfer_vertices(transfer *t, scene_vertices *vertices) {
    transfer_list(t, &vertices->positions, &vertices->count, 3 * sizeof(float));
    transfer_items(t, &vertices->normals, vertices->count, 3 * sizeof(float));
    transfer_items(t, &vertices->uvs, vertices->count, 2 * sizeof(float));
    transfer_items(t, &vertices->emission_uvs, vertices->count, 2 * sizeof(float));
    transfer_items(t, &vertices->colours, vertices->count, 4);
}

static void transfer_clips(transfer *t, scene *model) {
    TRANSFER_LIST(t, model->clips, model->clip_count);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        scene_clip *clip = &model->clips[i];
        transfer_name(t, &clip->name);
        TRANSFER_LIST(t, clip->tracks, clip->track_count);
        for (uint32_t k = 0; k < clip->track_count; k++)
            TRANSFER_LIST(t, clip->tracks[k].keys, clip->tracks[k].key_count);
    }
}

static void transfer_store(transfer *t, scene_store *store) {
    TRANSFER_LIST(t, store->joints, store->joint_count);
    transfer_bytes(t, &store->moving.first, sizeof store->moving.first);
    TRANSFER_LIST(t, store->bindings, store->moving.count);
    TRANSFER_LIST(t, store->offsets, store->offset_count);
    transfer_bytes(t, &store->warning_count, sizeof store->warning_count);
    transfer_bytes(t, store->warnings, sizeof store->warnings);
    for (int i = 0; i < MOST_WARNINGS; i++) store->warnings[i].text[sizeof store->warnings[i].text - 1] = '\0';
}

static void transfer_scene(transfer *t, scene *model) {
    transfer_bytes(t, &model->origin, sizeof model->origin);
    transfer_bytes(t, &model->bounds, sizeof model->bounds);
    transfer_bytes(t, &model->core, sizeof model->core);
    transfer_name(t, &model->up);
    transfer_bytes(t, &model->unit, sizeof model->unit);
    transfer_vertices(t, &model->vertices);
    transfer_vertices(t, &model->points);
    transfer_bytes(t, &model->line_count, sizeof model->line_count);
    transfer_list(t, &model->indices, &model->triangle_count, 3 * sizeof *model->indices);
    TRANSFER_LIST(t, model->materials, model->material_count);
    TRANSFER_LIST(t, model->textures, model->texture_count);
    for (uint32_t i = 0; i < model->texture_count; i++) {
        scene_texture *texture = &model->textures[i];
        transfer_items(t, &texture->pixels, (size_t)texture->width * (size_t)texture->height, 4);
    }
    TRANSFER_LIST(t, model->parts, model->part_count);
    for (uint32_t i = 0; i < model->part_count; i++) transfer_name(t, &model->parts[i].name);
    TRANSFER_LIST(t, model->nodes, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) transfer_name(t, &model->nodes[i].name);
    TRANSFER_LIST(t, model->cameras, model->camera_count);
    for (uint32_t i = 0; i < model->camera_count; i++) transfer_name(t, &model->cameras[i].name);
    transfer_clips(t, model);
    transfer_store(t, model->store);
}

void scene_send(scene *model, FILE *pipe) {
    transfer_scene(&(transfer){.pipe = pipe, .model = model}, model);
}

scene *scene_receive(FILE *pipe) {
    scene *model = scene_create();
    if (!model) return NULL;
    free(model->materials);
    model->materials = NULL;
    transfer t = {.pipe = pipe, .model = model, .receiving = true};
    transfer_scene(&t, model);
    if (!t.failed && !model->store->error && scene_is_valid(model)) return model;
    scene_free(model);
    return NULL;
}
