/* Checks a scene from an importer, whose indices may be anything if the file is damaged. */
#include "scene/store.h"

#include <math.h>

static bool is_index(int32_t index, uint32_t count) {
    return index >= 0 && (uint32_t)index < count;
}

static bool is_index_or_none(int32_t index, uint32_t count) {
    return index == SCENE_NONE || is_index(index, count);
}

static bool are_finite(const scene_vertices *vertices) {
    bool finite = true;
    for (size_t i = 0; i < 3 * (size_t)vertices->count; i++) finite &= isfinite(vertices->positions[i]) != 0;
    return finite;
}

static bool has_valid_triangles(const scene *model) {
    uint32_t out_of_range = 0;
    for (size_t i = 0; i < 3 * (size_t)model->triangle_count; i++)
        out_of_range |= model->indices[i] >= model->vertices.count;
    uint64_t covered = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const scene_part *part = &model->parts[i];
        if (part->first_triangle != covered || part->material >= model->material_count ||
            !is_index_or_none(part->node, model->node_count))
            return false;
        covered += part->triangle_count;
    }
    return !out_of_range && covered == model->triangle_count;
}

static bool is_valid_map(const scene *model, int32_t texture, const scene_sampler *sampler) {
    return is_index_or_none(texture, model->texture_count) && sampler->wrap[0] <= SCENE_MIRROR &&
           sampler->wrap[1] <= SCENE_MIRROR && sampler->enlarging <= SCENE_NEAREST &&
           sampler->shrinking <= SCENE_NEAREST && sampler->mipmaps <= SCENE_NEAREST;
}

static bool has_valid_materials(const scene *model) {
    for (uint32_t i = 0; i < model->material_count; i++) {
        const scene_material *material = &model->materials[i];
        if (!is_valid_map(model, material->texture, &material->sampler) ||
            !is_valid_map(model, material->emission_texture, &material->emission_sampler) ||
            material->alpha > SCENE_BLENDED)
            return false;
    }
    for (uint32_t i = 0; i < model->texture_count; i++)
        if (!model->textures[i].pixels || model->textures[i].width <= 0 || model->textures[i].height <= 0) return false;
    return model->material_count > 0;
}

static bool has_valid_nodes(const scene *model) {
    for (uint32_t i = 0; i < model->node_count; i++)
        if (!is_index_or_none(model->nodes[i].parent, i) || !is_index_or_none(model->nodes[i].clip, model->clip_count))
            return false;
    for (uint32_t i = 0; i < model->camera_count; i++)
        if (!is_index(model->cameras[i].node, model->node_count)) return false;
    for (uint32_t i = 0; i < model->clip_count; i++)
        for (uint32_t k = 0; k < model->clips[i].track_count; k++) {
            const scene_track *track = &model->clips[i].tracks[k];
            if (!is_index(track->node, model->node_count) || track->key_count == 0) return false;
        }
    return true;
}

static bool has_valid_skins(const scene *model) {
    const scene_store *store = model->store;
    for (uint32_t i = 0; i < store->joint_count; i++)
        if (!is_index(store->joints[i].node, model->node_count)) return false;
    for (uint32_t i = 0; i < store->moving.count; i++)
        for (int k = 0; k < JOINTS_PER_VERTEX; k++)
            if (store->bindings[i].weights[k] > 0 && store->bindings[i].joints[k] >= store->joint_count) return false;
    for (uint32_t i = 0; i < store->offset_count; i++)
        if (!is_index(store->offsets[i].node, model->node_count)) return false;
    return (uint64_t)store->moving.first + store->moving.count <= model->vertices.count;
}

bool scene_is_valid(const scene *model) {
    return are_finite(&model->vertices) && are_finite(&model->points) && model->line_count <= model->points.count / 2 &&
           has_valid_triangles(model) && has_valid_materials(model) && has_valid_nodes(model) && has_valid_skins(model);
}
