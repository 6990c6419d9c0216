#include "scene/gltf/materials.h"

#include "scene/files.h"
#include "scene/gltf/buffers.h"
#include "scene/readers.h"
#include "scene/subprocess.h"
#include "scene/texture.h"

#include <roam/math.h>

/* glTF has OpenGL's codes. */
enum { NEAREST = 9728, LINEAR, NEAREST_MIPMAP_NEAREST = 9984, LINEAR_MIPMAP_NEAREST, NEAREST_MIPMAP_LINEAR };
enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

typedef struct gltf_texture {
    int32_t image; /* or SCENE_NONE */
    scene_sampler sampler;
} gltf_texture;

/* ---- Textures ---- */

static scene_wrap wrap_of(const cJSON *sampler, const char *name) {
    const double code = json_number(sampler, name, 0);
    return code == CLAMP_TO_EDGE ? SCENE_CLAMP : code == MIRRORED_REPEAT ? SCENE_MIRROR : SCENE_REPEAT;
}

static scene_sampler read_sampler(const cJSON *json) {
    const double shrinking = json_number(json, "minFilter", 0);
    scene_sampler sampler = {.wrap = {wrap_of(json, "wrapS"), wrap_of(json, "wrapT")}};
    if (json_number(json, "magFilter", 0) == NEAREST) sampler.enlarging = SCENE_NEAREST;
    if (shrinking == NEAREST || shrinking == NEAREST_MIPMAP_NEAREST || shrinking == NEAREST_MIPMAP_LINEAR)
        sampler.shrinking = SCENE_NEAREST;
    if (shrinking == NEAREST_MIPMAP_NEAREST || shrinking == LINEAR_MIPMAP_NEAREST) sampler.mipmaps = SCENE_NEAREST;
    sampler.skips_mipmaps = shrinking == NEAREST || shrinking == LINEAR;
    return sampler;
}

/* An image of a kind that cannot be decoded is the last resort, so that its warning says why none is shown. */
static const cJSON *best_source(gltf_item texture) {
    const cJSON *image = json_member(gltf_extension(texture, "EXT_texture_webp").json, "source");
    if (!image) image = json_member(texture.json, "source");
    const cJSON *extensions = json_member(texture.json, "extensions");
    for (const cJSON *other = extensions ? extensions->child : NULL; other && !image; other = other->next)
        image = json_member(other, "source");
    return image;
}

bool gltf_prepare_materials(gltf_file *file) {
    scene_sampler *samplers = gltf_allocate(file, file->samplers.count, sizeof *samplers);
    file->open_textures = gltf_allocate(file, file->textures.count, sizeof *file->open_textures);
    file->open_materials = gltf_allocate(file, file->materials.count, sizeof *file->open_materials);
    if (!gltf_goes_on(file)) return false;
    for (uint32_t i = 0; i < file->samplers.count; i++) samplers[i] = read_sampler(file->samplers.items[i]);
    for (uint32_t i = 0; i < file->textures.count; i++) {
        const gltf_item texture = gltf_at(&file->textures, i);
        const int32_t sampler = gltf_optional(texture, "sampler", &file->samplers);
        file->open_textures[i].image = gltf_index(texture, best_source(texture), &file->images);
        if (sampler != SCENE_NONE) file->open_textures[i].sampler = samplers[sampler];
    }
    for (uint32_t i = 0; i < file->images.count; i++) {
        const char *uri = json_text(file->images.items[i], "uri");
        if (uri && !gltf_is_data_uri(uri)) scene_has_room(file->model, file_note_named(file->from->path, uri));
    }
    return gltf_goes_on(file);
}

/* ---- Materials ---- */

static gltf_map read_map(const gltf_file *file, gltf_item info, scene_sampler *sampler) {
    const int32_t texture = gltf_optional(info, "index", &file->textures);
    if (texture == SCENE_NONE) return (gltf_map){.image = SCENE_NONE};
    const gltf_item transform = gltf_extension(info, "KHR_texture_transform");
    const double turn = json_number(transform.json, "rotation", 0), c = cos(turn), s = sin(turn);
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    json_numbers(transform.json, "offset", offset, 2);
    json_numbers(transform.json, "scale", scale, 2);
    *sampler = file->open_textures[texture].sampler;
    return (gltf_map){.is_given = true,
                      .image = file->open_textures[texture].image,
                      .uv_set = (uint32_t)gltf_whole(transform, "texCoord", gltf_whole(info, "texCoord", 0)),
                      .u_row = {c * scale[0], s * scale[1], offset[0]},
                      .v_row = {-s * scale[0], c * scale[1], offset[1]}};
}

static void read_alpha(gltf_item item, scene_material *material) {
    const double transmission =
        json_number(gltf_extension(item, "KHR_materials_transmission").json, "transmissionFactor", 0);
    material->alpha_cutoff = (float)roam_clamp(json_number(item.json, "alphaCutoff", 0.5), 0, 2);
    material->alpha = json_has_text(item.json, "alphaMode", "BLEND")  ? SCENE_BLENDED
                      : json_has_text(item.json, "alphaMode", "MASK") ? SCENE_MASKED
                                                                      : SCENE_OPAQUE;
    if (material->alpha == SCENE_OPAQUE) material->colour[3] = 1;
    if (material->alpha == SCENE_MASKED || transmission <= 0) return;
    /* Glass is drawn as a faint blended surface. */
    material->colour[3] = fminf(material->colour[3], (float)(1 - 0.75 * fmin(transmission, 1)));
    material->alpha = SCENE_BLENDED;
}

static gltf_map read_colour(const gltf_file *file, gltf_item item, scene_material *material) {
    const gltf_item older = gltf_extension(item, "KHR_materials_pbrSpecularGlossiness");
    const gltf_item base = older.json ? older : gltf_member(item, "pbrMetallicRoughness");
    double colour[4] = {1, 1, 1, 1};
    json_numbers(base.json, older.json ? "diffuseFactor" : "baseColorFactor", colour, 4);
    for (int i = 0; i < 4; i++) material->colour[i] = (float)roam_clamp(colour[i], 0, 1);
    return read_map(file, gltf_member(base, older.json ? "diffuseTexture" : "baseColorTexture"), &material->sampler);
}

static gltf_map read_emission(const gltf_file *file, gltf_item item, scene_material *material) {
    const double brightest = 1e6;
    const double strength =
        json_number(gltf_extension(item, "KHR_materials_emissive_strength").json, "emissiveStrength", 1);
    double emission[3] = {0, 0, 0};
    if (!material->unlit) json_numbers(item.json, "emissiveFactor", emission, 3);
    for (int i = 0; i < 3; i++) material->emission[i] = (float)roam_clamp(emission[i] * strength, 0, brightest);
    if (material->emission[0] + material->emission[1] + material->emission[2] == 0)
        return (gltf_map){.image = SCENE_NONE};
    return read_map(file, gltf_member(item, "emissiveTexture"), &material->emission_sampler);
}

const gltf_material *gltf_open_material(gltf_file *file, int32_t index) {
    static const gltf_material plain = {0};
    if (index == SCENE_NONE || !wants_materials(file->from)) return &plain;
    gltf_material *const open = &file->open_materials[index];
    if (open->in_scene > 0) return open;
    const gltf_item item = gltf_at(&file->materials, (uint32_t)index);
    scene_material material = scene_coloured(1, 1, 1);
    material.unlit = gltf_extension(item, "KHR_materials_unlit").json != NULL;
    material.is_single_sided = !cJSON_IsTrue(json_member(item.json, "doubleSided"));
    open->maps[GLTF_COLOUR_MAP] = read_colour(file, item, &material);
    open->maps[GLTF_EMISSION_MAP] = read_emission(file, item, &material);
    read_alpha(item, &material);
    open->in_scene = scene_add_material(file->model, material);
    return open;
}

/* ---- Images ---- */

typedef struct loaded_image {
    bool is_tried;
    int32_t texture;
} loaded_image;

static int32_t load_image(gltf_file *file, texture_cache *cache, gltf_item image) {
    const char *uri = json_text(image.json, "uri");
    if (uri && !gltf_is_data_uri(uri)) return texture_from_file(cache, file->from->path, uri);
    const int32_t view = uri ? SCENE_NONE : gltf_optional(image, "bufferView", &file->views);
    const gltf_bytes bytes = uri ? gltf_decode_uri(file, uri) : gltf_open_view(file, view).bytes;
    char name[32];
    snprintf(name, sizeof name, "image %u", image.index);
    return texture_from_bytes(cache, file->from->path, name, bytes.at, (size_t)bytes.size);
}

static int32_t texture_of(gltf_file *file, texture_cache *cache, loaded_image *loaded, const gltf_map *map) {
    if (map->image == SCENE_NONE) return SCENE_NONE;
    if (loaded[map->image].is_tried) return loaded[map->image].texture;
    const int32_t index = load_image(file, cache, gltf_at(&file->images, (uint32_t)map->image));
    loaded[map->image] = (loaded_image){true, index};
    if (index != SCENE_NONE) subprocess_allow_for_texture(&file->model->textures[index]);
    return index;
}

bool gltf_load_images(gltf_file *file) {
    texture_cache cache = {.model = file->model};
    loaded_image *loaded = gltf_allocate(file, file->images.count, sizeof *loaded);
    for (uint32_t i = 0; i < file->materials.count && gltf_goes_on(file); i++) {
        const gltf_material *const open = &file->open_materials[i];
        if (open->in_scene == 0) continue;
        source_report_progress(file->from, 0.1 + 0.5 * i / file->materials.count);
        scene_material *const material = &file->model->materials[open->in_scene];
        material->texture = texture_of(file, &cache, loaded, &open->maps[GLTF_COLOUR_MAP]);
        material->emission_texture = texture_of(file, &cache, loaded, &open->maps[GLTF_EMISSION_MAP]);
        /* With a map the emission is only a factor, and most often white. */
        if (open->maps[GLTF_EMISSION_MAP].is_given && material->emission_texture == SCENE_NONE)
            memset(material->emission, 0, sizeof material->emission);
    }
    texture_cache_free(&cache);
    return gltf_goes_on(file);
}
