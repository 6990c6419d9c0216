/* Wavefront OBJ. */
#include "scene/obj.h"

#include "scene/array.h"
#include "scene/matrix.h"
#include "scene/readers.h"
#include "scene/store.h"
#include "scene/words.h"

#include <stdlib.h>
#include <string.h>

/* ---- Vertices ---- */

static bool has_room(const obj_file *obj, int list, bool allocated) {
    if (obj->counts[list] == SCENE_MOST_VERTICES) return source_fail(obj->from, SCENE_TOO_MANY_VERTICES);
    return scene_has_room(obj->model, allocated);
}

static void add_colour(obj_file *obj, const double *values) {
    while (obj->colour_count < obj->counts[OBJ_POSITION]) {
        if (!scene_has_room(obj->model, ARRAY_ROOM(obj->colours, obj->colour_count))) return;
        obj->colours[obj->colour_count++][0] = NAN;
    }
    for (int i = 0; i < 3; i++) {
        const float value = obj->colours[obj->colour_count - 1][i] = (float)values[i];
        if (value > obj->brightest) obj->brightest = value;
    }
}

/* A word that only begins as a number gives NaN, which matters only if something uses it. */
static bool take_number(obj_file *obj, const char **at, double *value) {
    if (word_number(at, value)) return true;
    const char *digits = *at;
    int64_t ignored = 0;
    if (!word_integer(&digits, &ignored) || obj->from->unterminated)
        return source_fail_expecting(obj->from, "a number", *at);
    *at += word_length(*at);
    *value = NAN;
    return true;
}

/* "x y z", "x y z w", "x y z r g b" or "x y z r g b a". The weight w matters only to curves. */
static bool read_position(obj_file *obj, const char *at) {
    double values[7];
    int count = 0;
    while (count < 3 || (count < 7 && word_follows(&at)))
        if (!take_number(obj, &at, &values[count++])) return false;
    if (count == 5 && obj->from->unterminated) return source_fail_expecting(obj->from, "a number", at);
    if (!has_room(obj, OBJ_POSITION, ARRAY_ROOM(obj->positions, obj->counts[OBJ_POSITION]))) return false;
    const roam_vec3 position = obj->positions[obj->counts[OBJ_POSITION]++] = roam_vec(values[0], values[1], values[2]);
    if (!scene_is_in_range(position) &&
        scene_has_room(obj->model, ARRAY_ROOM(obj->bad_positions, obj->bad_position_count)))
        obj->bad_positions[obj->bad_position_count++] = (obj_reference){obj->counts[OBJ_POSITION], obj->from->line};
    if (count >= 6 && wants_materials(obj->from)) add_colour(obj, values + 3);
    return true;
}

static bool take_floats(obj_file *obj, const char *at, float *values, int least, int most) {
    for (int i = 0; i < most; i++) {
        double value = 0;
        if ((i < least || word_follows(&at)) && !word_number(&at, &value))
            return source_fail_expecting(obj->from, "a number", at);
        values[i] = (float)value;
    }
    return true;
}

static bool read_uv(obj_file *obj, const char *at) {
    return has_room(obj, OBJ_UV, ARRAY_ROOM(obj->uvs, obj->counts[OBJ_UV])) &&
           take_floats(obj, at, obj->uvs[obj->counts[OBJ_UV]++], 1, 2);
}

static bool read_normal(obj_file *obj, const char *at) {
    return has_room(obj, OBJ_NORMAL, ARRAY_ROOM(obj->normals, obj->counts[OBJ_NORMAL])) &&
           take_floats(obj, at, obj->normals[obj->counts[OBJ_NORMAL]++], 3, 3);
}

/* ---- Faces ---- */

/* For a number that is not simply that of an earlier entry: it counts back from the last, or points ahead. */
static bool resolve(obj_file *obj, int list, int64_t *number) {
    const int64_t count = obj->counts[list];
    if (*number == 0 && list != OBJ_POSITION) return true;
    if (*number == 0) return source_fail(obj->from, "there is no vertex 0: they are counted from 1");
    const uint64_t most_to_come = source_bytes_left(obj->from) / 4;
    if (*number < -count || *number > SCENE_MOST_VERTICES ||
        (list == OBJ_POSITION && *number - count > (int64_t)most_to_come))
        return obj_fail_missing(obj, list, *number);
    if (*number < 0)
        *number += count + 1;
    else if (*number > obj->highest[list].number)
        obj->highest[list] = (obj_reference){(uint32_t)*number, obj->from->line};
    return true;
}

/* "v", "v/vt", "v//vn" or "v/vt/vn". Returns how many of its three places it reaches, or 0. */
static inline int take_corner(obj_file *obj, const char **at, obj_corner *corner) {
    const char *c = *at;
    int places = 0;
    for (int list = 0; list < OBJ_LISTS && (list == 0 || *c == '/'); list++) {
        int64_t number = 0;
        c += list > 0;
        if (!word_integer(&c, &number)) {
            if (list == OBJ_POSITION) break;
            continue;
        }
        if ((number <= 0 || number > obj->counts[list]) && !resolve(obj, list, &number)) return 0;
        corner->numbers[list] = (uint32_t)number;
        places = list + 1;
    }
    if (places == 0 || !word_stops(c)) return source_fail_expecting(obj->from, "a vertex's number", *at);
    *at = c;
    return places;
}

/* The scene's vertex for a corner. The search is cut short, or the tip of a cone would make it quadratic. */
static inline uint32_t vertex_for(obj_file *obj, obj_corner corner) {
    const uint32_t position = corner.numbers[OBJ_POSITION];
    while (obj->latest_count < position) {
        if (!scene_has_room(obj->model, ARRAY_ROOM(obj->latest_corner, obj->latest_count))) return 0;
        obj->latest_corner[obj->latest_count++] = 0;
    }
    corner.previous = obj->latest_corner[position - 1];
    for (uint32_t seen = corner.previous, tries = 0; seen && tries < 8; tries++) {
        const obj_corner *other = &obj->corners[seen - 1];
        if (other->numbers[OBJ_UV] == corner.numbers[OBJ_UV] &&
            other->numbers[OBJ_NORMAL] == corner.numbers[OBJ_NORMAL] && other->usage == corner.usage)
            return seen - 1;
        seen = other->previous;
    }
    if (!scene_has_room(obj->model, ARRAY_ROOM(obj->corners, obj->corner_count))) return 0;
    obj->corners[obj->corner_count++] = corner;
    obj->latest_corner[position - 1] = obj->corner_count;
    return obj->corner_count - 1;
}

static bool read_face(obj_file *obj, const char *at) {
    const bool wants_looks = wants_materials(obj->from);
    uint32_t count = 0;
    int first_places = 0, places = 0;
    for (; word_follows(&at); count++) {
        obj_corner corner = {.usage = obj->usage_count - 1};
        places = take_corner(obj, &at, &corner);
        if (places == 0) return false;
        if (count == 0) first_places = places;
        if (count == obj->face_room) {
            if (!scene_has_room(obj->model, ARRAY_ROOM(obj->face, count))) return false;
            obj->face_room++;
        }
        if (!wants_looks) corner.numbers[OBJ_UV] = corner.numbers[OBJ_NORMAL] = 0;
        obj->face[count] = vertex_for(obj, corner);
    }
    /* Blender has written loose edges as faces. */
    if (count == 2 && !obj->from->unterminated) return obj->has_lines = true;
    if (count < 3) return source_fail(obj->from, "a face needs three vertices, and this has %u", count);
    if (places < first_places && obj->from->unterminated)
        return source_fail(obj->from, "the last corner is incomplete");
    if (obj->part_is_due) scene_begin_part(obj->model, obj->group, obj->object, obj->usage_count - 1, 0);
    obj->part_is_due = false;
    obj->faces++;
    scene_add_polygon(obj->model, obj->face, count);
    return true;
}

static bool read_points(obj_file *obj, const char *at) {
    while (word_follows(&at)) {
        obj_corner corner = {0};
        if (!take_corner(obj, &at, &corner) || !scene_has_room(obj->model, ARRAY_ROOM(obj->points, obj->point_count)))
            return false;
        obj->points[obj->point_count++] = corner.numbers[OBJ_POSITION];
    }
    return true;
}

/* ---- The rest ---- */

/* Even for the geometry alone, so that the textures count as used files; but then its materials and faults are dropped.
 */
static void read_materials(obj_file *obj, const char *names) {
    const uint32_t warnings = obj->model->store->warning_count;
    mtl_read_named(&obj->library, obj->from, names);
    if (wants_materials(obj->from)) return;
    obj->model->store->warning_count = warnings;
    obj->library.count = 0;
}

static void use_material(obj_file *obj, const char *name) {
    if (obj->usage_count > 0 &&
        (!wants_materials(obj->from) || strcmp(obj->usages[obj->usage_count - 1].name, name) == 0))
        return;
    if (!scene_has_room(obj->model, ARRAY_ROOM(obj->usages, obj->usage_count))) return;
    obj->usages[obj->usage_count++] = (obj_usage){.name = scene_keep_name(obj->model, name), .line = obj->from->line};
    obj->part_is_due = true;
}

static void begin_object(obj_file *obj, const char *name) {
    obj->object =
        scene_add_node(obj->model, name, SCENE_NONE, (scene_transform){{0, 0, 0}, roam_identity(), {1, 1, 1}});
    obj->group = obj->object == SCENE_NONE ? "" : obj->model->nodes[obj->object].name;
    obj->part_is_due = true;
}

/* MeshLab and others begin with "# Faces: 12", which is the only way to tell a file that is cut between lines. */
static void read_comment(obj_file *obj, const char *at) {
    if (obj->counts[OBJ_POSITION] == 0 && word_take(&at, "faces:") && word_follows(&at))
        word_integer(&at, &obj->faces_announced);
}

static bool skip_statement(obj_file *obj, const char *at) {
    static const char *const harmless[] = {"s",      "vp",     "mg",    "lod",   "bevel",      "c_interp", "d_interp",
                                           "usemap", "maplib", "ctech", "stech", "shadow_obj", "trace_obj"};
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
        if (word_take(&at, harmless[i])) return true;
    if (obj->from->unterminated && !word_take(&at, "end")) return source_fail_expecting(obj->from, "a keyword", at);
    if (!obj->warned_of_keyword)
        scene_warn(obj->model, obj->from->path, obj->from->line, "skipped '%.*s' and any other unsupported statement",
                   word_shown_length(at), at);
    obj->warned_of_keyword = true;
    return true;
}

static bool read_statement(obj_file *obj, char *line) {
    const char *at = line;
    if (word_take(&at, "f")) return read_face(obj, at);
    if (word_take(&at, "v")) return read_position(obj, at);
    if (word_take(&at, "vn")) return read_normal(obj, at);
    if (word_take(&at, "vt")) return read_uv(obj, at);
    if (word_take(&at, "p")) return read_points(obj, at);
    word_cut_comment(line);
    if (*at == '#') {
        read_comment(obj, at + 1);
    } else if (word_take(&at, "l")) {
        obj->has_lines = true;
    } else if (word_take(&at, "o")) {
        begin_object(obj, word_skip_blanks(at));
    } else if (word_take(&at, "g")) {
        obj->group = scene_keep_name(obj->model, word_skip_blanks(at));
        obj->part_is_due = true;
    } else if (word_take(&at, "usemtl")) {
        use_material(obj, word_skip_blanks(at));
    } else if (word_take(&at, "mtllib")) {
        read_materials(obj, word_skip_blanks(at));
    } else if (*at) {
        return skip_statement(obj, at);
    }
    return true;
}

bool obj_read(source *from, scene *model) {
    obj_file obj = {.from = from,
                    .model = model,
                    .library.cache.model = model,
                    .group = "",
                    .object = SCENE_NONE,
                    .faces_announced = -1};
    use_material(&obj, "");
    from->joins_lines = true;
    bool good = source_begin_text(from);
    for (char *line; good && !model->store->error && (line = source_line(from));) good = read_statement(&obj, line);
    from->unterminated = false;
    if (!from->failed && !model->store->error) obj_assemble(&obj);

    void *const arrays[] = {obj.positions, obj.colours,       obj.uvs,  obj.normals, obj.bad_positions,
                            obj.corners,   obj.latest_corner, obj.face, obj.points,  obj.usages};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    mtl_free(&obj.library);
    return !from->failed;
}
