#include "models.h"

#include <stb_image_write.h>

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define VERTEX_HEAD "ply\nformat ascii 1.0\nelement vertex 3\n" XYZ
#define FACE_HEAD "element face 1\nproperty list uchar int vertex_indices\n"
#define VERTICES "0 0 0\n1.5 0 0\n0 2 0\n"
#define UP_TO_FACES VERTEX_HEAD FACE_HEAD "end_header\n" VERTICES

static const struct type {
    const char *name;
    size_t size;
    char kind;
} types[] = {{"char", 1, 'i'},   {"uchar", 1, 'u'},   {"short", 2, 'i'},  {"ushort", 2, 'u'}, {"int", 4, 'i'},
             {"uint", 4, 'u'},   {"float", 4, 'f'},   {"double", 8, 'f'}, {"int8", 1, 'i'},   {"uint8", 1, 'u'},
             {"int16", 2, 'i'},  {"uint16", 2, 'u'},  {"int32", 4, 'i'},  {"uint32", 4, 'u'}, {"int64", 8, 'i'},
             {"uint64", 8, 'u'}, {"float32", 4, 'f'}, {"float64", 8, 'f'}};

static char *put(char *to, const struct type *type, bool is_big, double value) {
    uint64_t bits = (uint64_t)(int64_t)value;
    if (type->kind == 'f') memcpy(&bits, type->size == 4 ? (void *)&(float){(float)value} : &value, type->size);
    for (size_t i = 0; i < type->size; i++) to[is_big ? type->size - 1 - i : i] = (char)(bits >> 8 * i);
    return to + type->size;
}

/* Everything is of one type. The first value is 10, so that a byte of it looks like a newline. */
static size_t make_binary(char *bytes, const struct type *type, bool is_big, double z) {
    const char *name = type->name;
    char *end =
        bytes + sprintf(bytes,
                        "ply\r\nformat binary_%s_endian 1.0\r\nelement vertex 3\r\nproperty %s x\r\nproperty %s y\r\n"
                        "property list %s %s other\r\nproperty %s z\r\nelement face 1\r\n"
                        "property list %s %s vertex_index\r\nend_header\r\n",
                        is_big ? "big" : "little", name, name, name, name, name, name, name);
    const double values[] = {10, 0, 0, 0, 11, 0, 2, 9, 9, 0, 10, 1, 0, z, 3, 0, 1, 2};
    for (size_t i = 0; i < COUNT(values); i++) end = put(end, type, is_big, values[i]);
    return (size_t)(end - bytes);
}

static void reads_text_however_it_was_saved(void **state) {
    (void)state;
    assert_plain_however_saved("a.PLY", UP_TO_FACES "3 0 1 2\n");
    assert_plain_triangle(write_text("named wrongly.obj", UP_TO_FACES "3 0 1 2\n"));
    assert_plain_triangle(write_text("a.ply",
                                     "ply\nformat ascii 1.0\nCreated by hand\ncomment end_header\n" FACE_HEAD
                                     "element camera 1\nproperty float x\nelement vertex 3\n" XYZ
                                     "end_header\n3 0 1 2\n7\ncomment here\n0 0 0 # note\n15e-1 0 0\n0 +2 0\n"));
}

static void reads_every_type_in_both_byte_orders(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT(types); i++) {
        const struct type *type = &types[i / 2];
        const double z = type->kind == 'f'   ? -0.5
                         : type->kind == 'i' ? -100
                                             : ldexp(1, 8 * (int)type->size - (type->size == 8 ? 9 : 1));
        char bytes[1024];
        scene *model = load(write_bytes("a.ply", bytes, make_binary(bytes, type, i % 2, z)));
        assert_int_equal(model->triangle_count, 1);
        assert_vec_near(corner_at(model, 0), roam_vec(10, 0, 0), 0);
        assert_vec_near(corner_at(model, 2), roam_vec(10, 1, z), 0);
        scene_free(model);
    }
}

static void refuses_every_cut(void **state) {
    (void)state;
    static const char text[] = UP_TO_FACES "3 0 1 2";
    assert_every_cut_refused("a.ply", text, strlen(text) - 1);
    char bytes[1024];
    assert_every_cut_refused("a.ply", bytes, make_binary(bytes, &types[2], true, 1) - 1);
}

static void names_the_line_and_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"hello\n", ":1: it is not a PLY file"},
        {"ply\nformat text 1.0\n", ":2: expected 'ascii'"},
        {"ply\nformat ascii 1.0\nelement vertex -1\n", ":3: expected a count"},
        {VERTEX_HEAD "property real w\n", ":7: expected a type such as 'float', but found 'real'"},
        {"ply\nformat ascii 1.0\nelement vertex 4000000000\n" XYZ "end_header\n",
         ":3: it is cut off: the header claims 4000000000"},
        {UP_TO_FACES "3 0 1 3\n", ":13: there is no vertex 3"},
        {UP_TO_FACES "3 0 1 -1\n", ":13: there is no vertex -1"},
        {UP_TO_FACES "3 0 1 1.5\n", ":13: there is no vertex 1.5"},
        {UP_TO_FACES "2 0 1\n", ":13: a face needs three vertices"},
        {UP_TO_FACES "2000000000 0 1 2\n", ":13: a list is shorter"},
        {UP_TO_FACES "3 0 1 2 0\n", ":13: there are more values"},
        {VERTEX_HEAD FACE_HEAD "end_header\n0 0 0\nnan 0 0\n0 1 0\n3 0 1 2\n", ":11: a coordinate is not a number"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) assert_refused(write_text("a.ply", cases[i][0]), cases[i][1]);
}

static void reads_a_cloud_with_colours_and_holes(void **state) {
    (void)state;
    static const char *const colours[][2] = {
        {"uchar", "255 51 0"}, {"ushort", "65535 13107 0"}, {"float", "1 0.2 0"}, {"double", "255 51 0"}};
    for (size_t i = 0; i < COUNT(colours); i++) {
        char text[512];
        const char *type = colours[i][0];
        snprintf(text, sizeof text,
                 VERTEX_HEAD "property %s red\nproperty %s green\nproperty %s blue\nelement face 0\nend_header\n"
                             "500000.125 5400000.456 0 %s\nnan nan nan 0 0 0\n500001 5400001 1 0 0 0\n",
                 type, type, type, colours[i][1]);
        scene *model = load(write_text("a.ply", text));
        assert_int_equal(model->points.count, 2);
        assert_memory_equal(model->points.colours, "\xff\x33\x00\xff", 4);
        assert_near(model->origin.y + model->points.positions[1], 5400000.456, 1e-6);
        assert_warned_once(model, "left out 1 points");
        scene_free(model);
    }
}

static void strips_keep_one_winding(void **state) {
    (void)state;
    scene *model = load(write_text("a.ply", "ply\nformat ascii 1.0\nelement vertex 4\n" XYZ
                                            "element tristrips 1\nproperty list int int vertex_indices\nend_header\n"
                                            "0 0 0\n1 0 0\n0 1 0\n1 1 0\n9 0 1 2 3 3 -1 0 1 2\n"));
    assert_int_equal(model->triangle_count, 3);
    for (size_t i = 0; i < 3; i++) assert_vec_near(facing_of(model, i), roam_vec(0, 0, 0.5), 0);
    scene_free(model);
}

static void faces_may_have_colours_and_uvs(void **state) {
    (void)state;
    assert_true(stbi_write_png("skin.png", 1, 1, 3, "abc", 3));
    scene *model = load(write_text("a.ply", VERTEX_HEAD
                                   "comment TextureFile skin.png\n" FACE_HEAD
                                   "property list uchar float texcoord\nproperty uchar red\nproperty uchar green\n"
                                   "property uchar blue\nend_header\n" VERTICES "3 0 1 2 6 0 0 1 0.25 0 1 1 2 3\n"));
    assert_memory_equal(model->vertices.colours + 4 * model->indices[1], "\x01\x02\x03\xff", 4);
    assert_near(model->vertices.uvs[2 * model->indices[1] + 1], 0.75, 0);
    assert_int_equal(model->materials[model->parts[0].material].texture, 0);
    assert_near(area_of(model), 1.5, 0);
    scene_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_text_however_it_was_saved),
        cmocka_unit_test(reads_every_type_in_both_byte_orders),
        cmocka_unit_test(refuses_every_cut),
        cmocka_unit_test(names_the_line_and_the_cause),
        cmocka_unit_test(reads_a_cloud_with_colours_and_holes),
        cmocka_unit_test(strips_keep_one_winding),
        cmocka_unit_test(faces_may_have_colours_and_uvs),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
