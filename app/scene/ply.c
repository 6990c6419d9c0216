/* The body of a PLY file: a mesh, or with no faces a point cloud. */
#include "scene/ply.h"

#include "scene/array.h"
#include "scene/cloud/cloud.h"
#include "scene/matrix.h"
#include "scene/readers.h"
#include "scene/store.h"
#include "scene/texture.h"
#include "scene/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct ply_list {
    double *values;
    uint32_t length;
} ply_list;

typedef struct ply_body {
    source *from;
    scene *model;
    ply_header header;

    /* The item being read */
    const ply_element *element;
    int64_t item;
    const char *text; /* the rest of its line */
    double values[PLY_UNUSED + 1];
    ply_list corners, corner_uvs;

    uint32_t *face;
    uint32_t list_room; /* of `face` and of both lists */
    bool has_vertices;
    bool is_deep; /* see cloud_colour_16 */
    cloud points;
    uint32_t material;
} ply_body;

/* In binary data, the item stands in for the line. */
static bool fail_item(const ply_body *ply, const char *cause) {
    if (ply->header.format == PLY_TEXT) return source_fail(ply->from, "%s", cause);
    return source_fail(ply->from, "%s %" PRId64 ": %s", ply->element->name, ply->item + 1, cause);
}

static bool fail_cut_off(const ply_body *ply) {
    return source_fail(ply->from, "it is cut off at %s %" PRId64 " of %" PRId64, ply->element->name, ply->item + 1,
                       ply->element->count);
}

/* ---- Values ---- */

static inline bool read_value(ply_body *ply, scalar_type type, double *value) {
    if (ply->header.format == PLY_TEXT)
        return word_number(&ply->text, value) || source_fail_expecting(ply->from, "a number", ply->text);
    const uint8_t *bytes = source_take(ply->from, scalar_size(type));
    if (!bytes) return fail_cut_off(ply);
    *value = scalar_in_order(bytes, type, ply->header.format == PLY_BIG_ENDIAN);
    return true;
}

static bool make_list_room(ply_body *ply, uint32_t length) {
    ply->list_room = length;
    return scene_has_room(ply->model, ARRAY_RESERVE(ply->face, length) && ARRAY_RESERVE(ply->corners.values, length) &&
                                          ARRAY_RESERVE(ply->corner_uvs.values, length));
}

static bool read_list(ply_body *ply, const ply_property *property) {
    const bool is_text = ply->header.format == PLY_TEXT;
    double length = 0, ignored = 0;
    /* Some writers declare a list for the vertices and never write it. */
    if (is_text && ply->element->kind == PLY_VERTICES && !word_follows(&ply->text)) return true;
    if (!read_value(ply, property->length_type, &length)) return false;
    if (!(length >= 0 && length <= INT32_MAX) || length != (uint32_t)length)
        return fail_item(ply, "the length of a list is not a count");
    const uint32_t count = (uint32_t)length;
    ply_list *list = property->role == PLY_CORNERS      ? &ply->corners
                     : property->role == PLY_CORNER_UVS ? &ply->corner_uvs
                                                        : NULL;
    if (list && count > ply->list_room) {
        if (is_text && count > strlen(ply->text)) return fail_item(ply, "a list is shorter than its length says");
        if (!is_text && count > source_bytes_left(ply->from) / scalar_size(property->type)) return fail_cut_off(ply);
        if (!make_list_room(ply, count)) return false;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!read_value(ply, property->type, list ? &list->values[i] : &ignored)) return false;
    if (list) list->length = count;
    return true;
}

/* Returns whether there is one. */
static bool find_line(ply_body *ply) {
    while ((ply->text = source_line(ply->from)))
        if (word_follows(&ply->text) && !word_take(&ply->text, "comment")) return true;
    return false;
}

static bool read_item(ply_body *ply) {
    const bool is_text = ply->header.format == PLY_TEXT;
    if (is_text && !find_line(ply)) return fail_cut_off(ply);
    const ply_element *element = ply->element;
    for (uint32_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        if (!(property->is_list ? read_list(ply, property)
                                : read_value(ply, property->type, &ply->values[property->role])))
            return false;
    }
    return !is_text || !word_follows(&ply->text) ||
           source_fail(ply->from, "there are more values than the header gives a '%s'", element->name);
}

/* ---- Vertices ---- */

static const uint8_t *colour_of(ply_body *ply, uint8_t *rgba) {
    const double harmonic = 0.28209479177387814; /* 1 / sqrt(4 pi) */
    const ply_colours kind = ply->element->colours;
    if (!ply->element->has[PLY_RED] || !wants_materials(ply->from)) return NULL;
    const double *values = ply->values + PLY_RED;
    if (kind == PLY_WORDS) {
        cloud_colour_16(&ply->is_deep, ply->header.face_count == 0 ? &ply->model->points : &ply->model->vertices,
                        values, rgba);
        return rgba;
    }
    /* Some write 0 to 255 as floats. */
    const double white = kind == PLY_SHARES && values[0] + values[1] + values[2] <= 4 ? 1 : 255;
    for (int i = 0; i < 3; i++)
        rgba[i] = colour_byte(kind == PLY_HARMONICS ? 0.5 + harmonic * values[i] : values[i] / white);
    rgba[3] = 255;
    return rgba;
}

static bool add_vertex(ply_body *ply) {
    const double *values = ply->values;
    const roam_vec3 position = {values[PLY_X], values[PLY_Y], values[PLY_Z]};
    const bool is_cloud = ply->header.face_count == 0;
    if (!is_cloud && !scene_is_in_range(position)) return fail_item(ply, SCENE_BAD_COORDINATE);
    const bool wants_looks = wants_materials(ply->from), *has = ply->element->has;
    const float xyz[3] = {(float)values[PLY_NX], (float)values[PLY_NY], (float)values[PLY_NZ]};
    const float uv[2] = {(float)values[PLY_U], (float)(1 - values[PLY_V])};
    const float *normal = wants_looks && has[PLY_NX] && ply->element->colours != PLY_HARMONICS ? xyz : NULL;
    uint8_t rgba[4];
    if (is_cloud)
        cloud_add(&ply->points, position, normal, colour_of(ply, rgba));
    else
        scene_add_vertex(ply->model, position, normal, wants_looks && has[PLY_U] && has[PLY_V] ? uv : NULL,
                         colour_of(ply, rgba));
    return true;
}

/* ---- Faces ---- */

static inline bool take_corner(ply_body *ply, uint32_t i) {
    const double index = ply->corners.values[i];
    if (index >= 0 && index < (double)ply->header.vertex_count) {
        ply->face[i] = (uint32_t)index;
        if (ply->face[i] == index) return true;
    }
    char cause[128];
    snprintf(cause, sizeof cause, "there is no vertex %.10g: the file has %" PRId64 ", counted from 0", index,
             ply->header.vertex_count);
    return fail_item(ply, cause);
}

/* A face with a colour or uvs of its own needs vertices of its own. */
static void unshare_corners(ply_body *ply, bool has_uvs) {
    scene *model = ply->model;
    const scene_vertices *all = &model->vertices;
    for (uint32_t i = 0; i < ply->corners.length && !model->store->error; i++) {
        const size_t shared = ply->face[i];
        float normal[3] = {0}, uv[2] = {0};
        uint8_t rgba[4] = {0};
        if (all->normals) memcpy(normal, all->normals + 3 * shared, sizeof normal);
        if (all->uvs) memcpy(uv, all->uvs + 2 * shared, sizeof uv);
        if (all->colours) memcpy(rgba, all->colours + 4 * shared, sizeof rgba);
        if (has_uvs) {
            uv[0] = (float)ply->corner_uvs.values[2 * i];
            uv[1] = (float)(1 - ply->corner_uvs.values[2 * i + 1]);
        }
        const bool has_colour = colour_of(ply, rgba) || all->colours;
        ply->face[i] =
            scene_add_vertex(model, scene_exact_position(all->positions, model->store->vertex_remainders, shared),
                             all->normals ? normal : NULL, has_uvs || all->uvs ? uv : NULL, has_colour ? rgba : NULL);
    }
}

/* The texture files are the materials from 1 on. */
static void choose_material(ply_body *ply) {
    const double number = ply->values[PLY_TEXTURE];
    const uint32_t material = number >= 0 && number + 1 < ply->model->material_count ? (uint32_t)number + 1 : 0;
    if (material != ply->material) scene_begin_part(ply->model, "", SCENE_NONE, material, 0);
    ply->material = material;
}

static bool add_face(ply_body *ply) {
    const uint32_t count = ply->corners.length;
    if (count < 3) return fail_item(ply, "a face needs three vertices");
    for (uint32_t i = 0; i < count; i++)
        if (!take_corner(ply, i)) return false;
    const bool has_uvs = ply->corner_uvs.length == 2 * count;
    if ((has_uvs || ply->element->has[PLY_RED]) && ply->has_vertices && wants_materials(ply->from))
        unshare_corners(ply, has_uvs);
    choose_material(ply);
    scene_add_polygon(ply->model, ply->face, count);
    return true;
}

/* An index of -1 ends a strip. */
static bool add_strips(ply_body *ply) {
    choose_material(ply);
    for (uint32_t i = 0, run = 0; i < ply->corners.length; i++) {
        run = ply->corners.values[i] == -1 ? 0 : run + 1;
        if (run > 0 && !take_corner(ply, i)) return false;
        if (run < 3) continue;
        const uint32_t a = ply->face[run % 2 ? i - 2 : i - 1], b = ply->face[run % 2 ? i - 1 : i - 2], c = ply->face[i];
        if (a != b && b != c && c != a) scene_add_triangle(ply->model, a, b, c);
    }
    return true;
}

/* ---- The whole ---- */

static bool read_element(ply_body *ply, const ply_element *element) {
    ply->element = element;
    ply->corner_uvs.length = 0;
    ply->is_deep = false;
    memset(ply->values, 0, sizeof ply->values);
    for (ply->item = 0; ply->item < element->count && element->property_count > 0; ply->item++) {
        if (ply->model->store->error || !read_item(ply)) return false;
        if (element->kind == PLY_VERTICES && !add_vertex(ply)) return false;
        if (element->kind == PLY_FACES && !add_face(ply)) return false;
        if (element->kind == PLY_STRIPS && !add_strips(ply)) return false;
    }
    if (element->kind == PLY_VERTICES && element->count > 0) ply->has_vertices = true;
    return true;
}

static void add_materials(const ply_body *ply) {
    texture_cache cache = {.model = ply->model};
    for (uint32_t i = 0; i < ply->header.texture_count; i++) {
        scene_material material = ply->model->materials[0];
        texture_assign(&cache, &material, texture_from_file(&cache, ply->from->path, ply->header.textures[i]));
        scene_add_material(ply->model, material);
    }
    texture_cache_free(&cache);
}

static void read_body(ply_body *ply) {
    source *from = ply->from;
    if (wants_materials(from) && ply->header.face_count > 0) add_materials(ply);
    for (uint32_t i = 0; i < ply->header.element_count; i++)
        if (!read_element(ply, &ply->header.elements[i])) return;
    if (ply->header.format == PLY_TEXT ? find_line(ply) : source_bytes_left(from) > strlen("\r\n"))
        scene_warn(ply->model, from->path, from->line, "ignored what follows the elements that its header claims");
    cloud_warn_of_gaps(&ply->points);
}

bool ply_read(source *from, scene *model) {
    ply_body ply = {.from = from, .model = model, .points = {.from = from, .model = model}};
    model->up = "z";
    if (ply_read_header(from, model, &ply.header)) read_body(&ply);
    ply_free_header(&ply.header);
    free(ply.corners.values);
    free(ply.corner_uvs.values);
    free(ply.face);
    return !from->failed;
}
