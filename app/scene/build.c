#include "scene/array.h"
#include "scene/matrix.h"
#include "scene/store.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

scene *scene_create(void) {
    scene *model = calloc(1, sizeof *model);
    scene_store *store = calloc(1, sizeof *store);
    if (!model || !store) {
        free(model);
        free(store);
        return NULL;
    }
    model->store = store;
    model->up = "y";
    scene_add_material(model, scene_coloured(0.6f, 0.6f, 0.6f));
    return model;
}

const char *scene_keep_name(scene *model, const char *name) {
    scene_store *store = model->store;
    if (!name || !*name || !scene_has_room(model, ARRAY_ROOM(store->names, store->name_count))) return "";
    char *copy = strdup(name);
    if (!copy) {
        scene_has_room(model, false);
        return "";
    }
    for (char *c = copy; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = ' ';
    store->names[store->name_count++] = copy;
    return copy;
}

const char *scene_name_or_number(scene *model, const char *name, const char *kind, uint32_t index) {
    char numbered[32];
    snprintf(numbered, sizeof numbered, "%s%u", kind, index + 1);
    return scene_keep_name(model, *name ? name : numbered);
}

void scene_warn(scene *model, const char *file, int64_t line, const char *format, ...) {
    scene_store *store = model->store;
    if (store->warning_count++ >= MOST_WARNINGS) return;
    failure cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    fail_at(&store->warnings[store->warning_count - 1], file, line, "%s", cause.text);
}

/* ---- Materials and textures ---- */

scene_material scene_coloured(float red, float green, float blue) {
    return (scene_material){
        .colour = {red, green, blue, 1}, .texture = SCENE_NONE, .emission_texture = SCENE_NONE, .alpha_cutoff = 0.5f};
}

uint32_t scene_add_material(scene *model, scene_material material) {
    if (!scene_has_room(model, ARRAY_ROOM(model->materials, model->material_count))) return 0;
    model->materials[model->material_count] = material;
    return model->material_count++;
}

int32_t scene_adopt_texture(scene *model, scene_texture texture) {
    if (!scene_has_room(model, texture.pixels && ARRAY_ROOM(model->textures, model->texture_count))) {
        free(texture.pixels);
        return SCENE_NONE;
    }
    model->textures[model->texture_count] = texture;
    return (int32_t)model->texture_count++;
}

/* ---- Nodes and skins ---- */

int32_t scene_add_node(scene *model, const char *name, int32_t parent, scene_transform rest) {
    if (!scene_has_room(model, ARRAY_ROOM(model->nodes, model->node_count))) return SCENE_NONE;
    model->nodes[model->node_count] = (scene_node){.name = scene_keep_name(model, name),
                                                   .parent = parent,
                                                   .clip = SCENE_NONE,
                                                   .looped_clip = SCENE_NONE,
                                                   .rest = rest,
                                                   .matrix = matrix_of(rest)};
    return (int32_t)model->node_count++;
}

void scene_add_camera(scene *model, scene_camera camera) {
    if (!scene_has_room(model, ARRAY_ROOM(model->cameras, model->camera_count))) return;
    camera.name = scene_name_or_number(model, model->nodes[camera.node].name, "camera", model->camera_count);
    model->cameras[model->camera_count++] = camera;
}

uint32_t scene_add_joint(scene *model, int32_t node, scene_matrix inverse_bind) {
    scene_store *store = model->store;
    if (!scene_has_room(model, ARRAY_ROOM(store->joints, store->joint_count))) return 0;
    store->joints[store->joint_count] = (scene_joint){node, inverse_bind};
    return store->joint_count++;
}

void scene_bind(scene *model, uint32_t vertex, const scene_binding *binding) {
    scene_store *store = model->store;
    if (store->moving.count == 0) store->moving.first = vertex;
    while (store->moving.count <= vertex - store->moving.first) {
        if (!scene_has_room(model, ARRAY_ROOM(store->bindings, store->moving.count))) return;
        store->bindings[store->moving.count++] = (scene_binding){0};
    }
    store->bindings[vertex - store->moving.first] = *binding;
}

void scene_add_offset(scene *model, const scene_offset *offset) {
    scene_store *store = model->store;
    if (scene_has_room(model, ARRAY_ROOM(store->offsets, store->offset_count)))
        store->offsets[store->offset_count++] = *offset;
}

void binding_add_weight(scene_binding *binding, uint32_t joint, float weight) {
    int at = JOINTS_PER_VERTEX;
    for (; at > 0 && weight > binding->weights[at - 1]; at--) {
        if (at == JOINTS_PER_VERTEX) continue;
        binding->joints[at] = binding->joints[at - 1];
        binding->weights[at] = binding->weights[at - 1];
    }
    if (at == JOINTS_PER_VERTEX) return;
    binding->joints[at] = joint;
    binding->weights[at] = weight;
}

void binding_normalise(scene_binding *binding) {
    float *weights = binding->weights;
    const float sum = weights[0] + weights[1] + weights[2] + weights[3];
    for (int i = 0; i < JOINTS_PER_VERTEX; i++) weights[i] /= sum;
}

/* ---- Clips ---- */

void scene_begin_clip(scene *model, const char *name, int32_t node) {
    scene_track *const tracks = calloc(2, sizeof *tracks);
    if (!scene_has_room(model, tracks && ARRAY_ROOM(model->clips, model->clip_count)) || !tracks) {
        free(tracks);
        return;
    }
    tracks[0] = (scene_track){.node = node, .channel = CHANNEL_TRANSLATION};
    tracks[1] = (scene_track){.node = node, .channel = CHANNEL_ROTATION};
    model->clips[model->clip_count++] = (scene_clip){scene_keep_name(model, name), 0, tracks, 2};
    model->nodes[node].keyed = model->nodes[node].moves = true;
}

void scene_add_key(scene *model, double time, roam_pose pose) {
    if (model->store->error) return;
    scene_clip *const clip = &model->clips[model->clip_count - 1];
    const roam_vec3 p = pose.position;
    const roam_quat q = pose.orientation;
    const scene_key keys[] = {{time, {(float)p.x, (float)p.y, (float)p.z, 0}},
                              {time, {(float)q.x, (float)q.y, (float)q.z, (float)q.w}}};
    for (scene_track *track = clip->tracks; track < clip->tracks + 2; track++)
        if (scene_has_room(model, ARRAY_ROOM(track->keys, track->key_count)))
            track->keys[track->key_count++] = keys[track - clip->tracks];
    clip->duration = time;
}

/* ---- Vertices ---- */

/* Appends to an array that exists only once a vertex has had a value for it. The others get bytes of `blank`. */
static inline bool append_optional(void *address_of_array, size_t count, const void *value, size_t size, int blank) {
    uint8_t *items = NULL;
    memcpy(&items, address_of_array, sizeof items);
    if (!items && !value) return true;
    if (!items || array_is_full(count)) {
        const bool is_new = !items;
        if (!array_grow(address_of_array, count, size)) return false;
        memcpy(&items, address_of_array, sizeof items);
        if (is_new) memset(items, blank, count * size);
    }
    if (value)
        memcpy(items + count * size, value, size);
    else
        memset(items + count * size, blank, size);
    return true;
}

static uint32_t append_vertex(scene *model, scene_vertices *to, float **remainders, roam_vec3 position,
                              const float *normal, const float *uv, const uint8_t *colour) {
    if (to->count == SCENE_MOST_VERTICES) model->store->error = SCENE_TOO_MANY_VERTICES;
    if (!scene_is_in_range(position)) model->store->error = SCENE_BAD_COORDINATE;
    if (model->store->error) return 0;

    /* Volatile, because GCC 12's vectoriser takes a round trip through float for no change. */
    const volatile float x = (float)position.x, y = (float)position.y, z = (float)position.z;
    const float rounded[3] = {x, y, z};
    const roam_vec3 lost = roam_minus(position, vec_from_floats(rounded));
    float remainder[3];
    vec_to_floats(lost, remainder);
    if (normal && !isfinite(normal[0] + normal[1] + normal[2])) normal = NULL;
    if (uv && !isfinite(uv[0] + uv[1])) uv = NULL;

    const size_t count = to->count;
    const bool allocated =
        append_optional(&to->positions, count, rounded, sizeof rounded, 0) &&
        append_optional(remainders, count, roam_is_zero(lost) ? NULL : remainder, sizeof remainder, 0) &&
        append_optional(&to->normals, count, normal, 3 * sizeof *normal, 0) &&
        append_optional(&to->uvs, count, uv, 2 * sizeof *uv, 0) &&
        append_optional(&to->emission_uvs, count, NULL, 2 * sizeof *uv, 0) &&
        append_optional(&to->colours, count, colour, 4, 0xff);
    return scene_has_room(model, allocated) ? to->count++ : 0;
}

uint32_t scene_add_vertex(scene *model, roam_vec3 position, const float *normal, const float *uv,
                          const uint8_t *colour) {
    return append_vertex(model, &model->vertices, &model->store->vertex_remainders, position, normal, uv, colour);
}

void scene_set_emission_uv(scene *model, uint32_t vertex, const float *uv) {
    scene_vertices *to = &model->vertices;
    const size_t size = 2 * sizeof *uv;
    if (!to->emission_uvs) scene_has_room(model, append_optional(&to->emission_uvs, to->count, uv, size, 0));
    if (to->emission_uvs && isfinite(uv[0] + uv[1])) memcpy(to->emission_uvs + 2 * (size_t)vertex, uv, size);
}

void scene_add_point(scene *model, roam_vec3 position, const float *normal, const uint8_t *colour) {
    append_vertex(model, &model->points, &model->store->point_remainders, position, normal, NULL, colour);
}

/* ---- Triangles ---- */

void scene_begin_part(scene *model, const char *name, int32_t node, uint32_t material, uint32_t flags) {
    if (!scene_has_room(model, ARRAY_ROOM(model->parts, model->part_count))) return;
    model->parts[model->part_count++] = (scene_part){.first_triangle = model->triangle_count,
                                                     .name = scene_keep_name(model, name),
                                                     .node = node,
                                                     .material = material,
                                                     .flags = flags};
}

void scene_add_triangle(scene *model, uint32_t a, uint32_t b, uint32_t c) {
    const size_t count = model->triangle_count;
    if (model->part_count == 0) scene_begin_part(model, "", SCENE_NONE, 0, 0);
    if (count == SCENE_MOST_TRIANGLES) model->store->error = SCENE_TOO_MANY_TRIANGLES;
    if (!scene_has_room(model, !array_is_full(count) || array_grow(&model->indices, count, 3 * sizeof a))) return;
    uint32_t *corners = model->indices + 3 * count;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    model->triangle_count++;
}

void scene_add_polygon(scene *model, const uint32_t *corners, uint32_t count) {
    scene_store *store = model->store;
    if (count > 3 && scene_has_room(model, ARRAY_ROOM(store->fans, store->fan_count)))
        store->fans[store->fan_count++] = (scene_fan){model->triangle_count, count};
    for (uint32_t i = 2; i < count; i++) scene_add_triangle(model, corners[0], corners[i - 1], corners[i]);
}
