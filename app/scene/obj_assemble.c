/* Makes a scene's vertices, points and materials from an OBJ file that has been read to its end. */
#include "scene/obj.h"

#include "scene/readers.h"
#include "scene/store.h"

#include <inttypes.h>
#include <math.h>

bool obj_fail_missing(const obj_file *obj, int list, int64_t number) {
    static const char *const names[OBJ_LISTS] = {"vertex", "texture coordinate", "normal"};
    return source_fail(obj->from, "there is no %s %" PRId64 ": the file has given %u", names[list], number,
                       obj->counts[list]);
}

static bool check_references(const obj_file *obj) {
    for (int list = 0; list < OBJ_LISTS; list++) {
        const obj_reference highest = obj->highest[list];
        /* People strip all the "vt" or "vn" lines from a file to make it smaller. */
        if (highest.number <= obj->counts[list] || (list != OBJ_POSITION && obj->counts[list] == 0)) continue;
        obj->from->line = highest.line;
        return obj_fail_missing(obj, list, highest.number);
    }
    for (uint32_t i = 0; i < obj->bad_position_count; i++) {
        const obj_reference bad = obj->bad_positions[i];
        const bool is_used = bad.number <= obj->latest_count && obj->latest_corner[bad.number - 1] != 0;
        if (!is_used && obj->bad_position_count < obj->counts[OBJ_POSITION]) continue;
        obj->from->line = bad.line;
        return source_fail(obj->from, SCENE_BAD_COORDINATE);
    }
    return true;
}

static void find_materials(obj_file *obj) {
    const mtl_library *library = &obj->library;
    bool may_warn = library->count > 0 && !library->is_partial;
    for (uint32_t i = 0; i < obj->model->part_count; i++) {
        scene_part *part = &obj->model->parts[i];
        obj_usage *usage = &obj->usages[part->material];
        usage->mapping = mtl_use(&obj->library, usage->name);
        part->material = usage->mapping.material;
        if (part->material != 0 || !*usage->name || !may_warn) continue;
        scene_warn(obj->model, obj->from->path, usage->line, "no material file defines '%s'", usage->name);
        may_warn = false;
    }
}

/* Colours run to 1, or in some files to 255. */
static const uint8_t *colour_of(const obj_file *obj, uint32_t number, uint8_t *rgba) {
    if (number > obj->colour_count || isnan(obj->colours[number - 1][0])) return NULL;
    const double white = obj->brightest > 2 ? 255 : 1;
    for (int i = 0; i < 3; i++) rgba[i] = colour_byte(obj->colours[number - 1][i] / white);
    rgba[3] = 255;
    return rgba;
}

static const float *uv_of(const obj_file *obj, const obj_corner *corner, float *uv) {
    if (corner->numbers[OBJ_UV] == 0 || !obj->uvs) return NULL;
    const float *given = obj->uvs[corner->numbers[OBJ_UV] - 1];
    const mtl_mapping *mapping = &obj->usages[corner->usage].mapping;
    uv[0] = (float)(given[0] * mapping->scale[0] + mapping->offset[0]);
    uv[1] = (float)(1 - (given[1] * mapping->scale[1] + mapping->offset[1]));
    return uv;
}

static void add_vertices(const obj_file *obj) {
    for (uint32_t i = 0; i < obj->corner_count; i++) {
        const obj_corner *corner = &obj->corners[i];
        const uint32_t position = corner->numbers[OBJ_POSITION], normal = corner->numbers[OBJ_NORMAL];
        float uv[2];
        uint8_t rgba[4];
        scene_add_vertex(obj->model, obj->positions[position - 1],
                         normal && obj->normals ? obj->normals[normal - 1] : NULL, uv_of(obj, corner, uv),
                         colour_of(obj, position, rgba));
    }
}

/* With no faces and no "p", scanners mean every vertex to be a point. */
static void add_points(const obj_file *obj) {
    const bool all = obj->faces == 0 && obj->point_count == 0;
    const bool has_normals = all && wants_materials(obj->from) && obj->counts[OBJ_NORMAL] == obj->counts[OBJ_POSITION];
    const uint32_t count = all ? obj->counts[OBJ_POSITION] : obj->point_count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t number = all ? i + 1 : obj->points[i];
        uint8_t rgba[4];
        if (scene_is_in_range(obj->positions[number - 1]))
            scene_add_point(obj->model, obj->positions[number - 1], has_normals ? obj->normals[i] : NULL,
                            colour_of(obj, number, rgba));
    }
}

static void warn_of_gaps(const obj_file *obj) {
    const char *path = obj->from->path;
    if (obj->bad_position_count > 0)
        scene_warn(obj->model, path, obj->bad_positions[0].line,
                   "a coordinate is not a number; left out %u such vertices, which no face uses",
                   obj->bad_position_count);
    if (obj->has_lines) scene_warn(obj->model, path, 0, "its lines are not drawn");
    if (obj->faces == 0 && obj->point_count == 0 && obj->faces_announced != 0 && obj->counts[OBJ_POSITION] > 0)
        scene_warn(obj->model, path, 0, "it has no faces, so it is a point cloud or was cut off before them");
}

bool obj_assemble(obj_file *obj) {
    /* Some count polygons, and some count triangles. */
    if (obj->faces < obj->faces_announced && obj->model->triangle_count != obj->faces_announced)
        return source_fail(
            obj->from, "it is cut off after %" PRId64 " faces, unless its comment 'Faces: %" PRId64 "' is out of date",
            obj->faces, obj->faces_announced);
    if (!check_references(obj)) return false;
    warn_of_gaps(obj);
    find_materials(obj);
    add_vertices(obj);
    add_points(obj);
    return true;
}
