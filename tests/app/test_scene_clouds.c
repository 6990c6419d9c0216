#include "models.h"

#include <lzf.h>

/* Every file holds these two points. */
static const roam_vec3 places[] = {{1.5, -2, 3}, {4, 5.25, 6}};
static const uint8_t colours[] = {255, 128, 0, 255, 10, 20, 30, 255};

enum { HAS_COLOURS = 1, HAS_NORMALS = 2 };

static void assert_the_points(const char *path, int extras) {
    scene *model = load(path);
    assert_int_equal(model->points.count, 2);
    assert_int_equal(model->store->warning_count, 0);
    assert_string_equal(model->up, "z");
    for (size_t i = 0; i < 2; i++)
        assert_vec_near(roam_plus(model->origin, vec_from_floats(model->points.positions + 3 * i)), places[i], 1e-6);
    assert_int_equal((model->points.colours ? HAS_COLOURS : 0) | (model->points.normals ? HAS_NORMALS : 0), extras);
    if (extras & HAS_COLOURS) assert_memory_equal(model->points.colours, colours, sizeof colours);
    if (extras & HAS_NORMALS) assert_vec_near(vec_from_floats(model->points.normals + 3), roam_vec(0, 1, 0), 0);
    scene_free(model);
}

static void assert_all_refused(const char *name, const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) assert_refused(write_text(name, cases[i][0]), cases[i][1]);
}

/* ---- XYZ and PTS ---- */

static void rows_read_the_same_however_they_are_written(void **state) {
    (void)state;
    static const char *const ways[] = {
        "1.5 -2 3 255 128 0\n4 5.25 6 10 20 30",
        "\xef\xbb\xbf//X,Y,Z,R,G,B\r\n1.5,-2,3,255,128,0\r\n\r\n,,,,,\r\n4,5.25,6,10,20,30,\r\n",
        "Site 7, north wall\r\r1.5\t-2\t3\t255\t128\t0\r# a note\r4\t5.25\t6\t10\t20\t30\r",
        "1.5, -2, 3, 255, 128, 0\n4, 5.25, 6, 10, 20, 30\n",
        "1,5;-2;3;255;128;0\n4;5,25;6;10;20;30\n",
        "1,5 -2 3 255 128 0\n4 5,25 6 10 20 30\n",
        "\"x\",\"y\",\"z\",\"r\",\"g\",\"b\"\n\"1,5\",-2,3,255,128,0\n4,\"5,25\",6,10,20,30\n",
        "2\n1.5 -2 3 65535 32896 0\n4 5.25 6 2570 5140 7710\n",
        "1.5 -2 3 255 128 0 7\n4 5.25 6 10 20 30 9\n",
        "1.5 -2 3 0.5 255 128 0\n4 5.25 6 0.25 10 20 30\n",
        "Point name,Blue,Green,Red,Z (m),Y (m),X (m)\nP1,0,128,255,3,-2,1.5\nP2,30,20,10,6,5.25,4\n",
        "//X Y Z Rf Gf Bf\n1.5 -2 3 1 0.502 0\n//X Y Z Rf Gf Bf\n4 5.25 6 0.039 0.078 0.118\n"};
    for (size_t i = 0; i < COUNT(ways); i++) assert_the_points(write_text("a.XYZ", ways[i]), HAS_COLOURS);
}

static void a_named_cell_may_be_empty_or_hold_words(void **state) {
    (void)state;
    static const char *const surveys[] = {
        "id,Easting,Northing,Elevation,Note\n1,1.5,-2,3,\n2,4,5.25,6,\n",
        "id,Easting,Northing,Elevation,Note\n1,1.5,-2,3,top of kerb\n,,,,\n# a, b, c, d, e\n2,4,5.25,6,\"oak, old\"\n",
        "id,Note,Easting,Northing,Elevation\n1,,1.5,-2,3\n2, pole 7 , 4 ,\"5.25\",6\n",
        "No.;Note;x;y;z\n1;#4 bar;1,5;-2;3\n2;;4;5,25;6\n",
        "Point No\tNote\tx\ty\tz\n1\t\t1.5\t-2\t3\n2\tfence post\t4\t5.25\t6\n",
        "# columns: x y z\n1.5 -2 3 77\n4 5.25 6 78\n"};
    for (size_t i = 0; i < COUNT(surveys); i++) assert_the_points(write_text("a.xyz", surveys[i]), 0);
    assert_refused(write_text("a.xyz", "id,x,y,z\n1,2,3,4\n2,5,,7\n"), ":3: its y is missing");
    scene *model = load(write_text("a.xyz", "id x y z\n1 2 3 4 5\n"));
    assert_warned_once(model, ":2: this row has 5 values for 4 names, so its first three are taken for x, y and z");
    scene_free(model);
}

static void values_tell_normals_from_colours(void **state) {
    (void)state;
    assert_the_points(write_text("a.xyz", "1.5 -2 3 77\n4 5.25 6 78\n"), 0);
    assert_the_points(write_text("a.xyz", "1.5 -2 3 0.6 0 -0.8\n4 5.25 6 0 1 0\n"), HAS_NORMALS);
    assert_the_points(write_text("a.xyz", "1.5 -2 3 0 0 1\n4 5.25 6 0 1 0\n"), HAS_NORMALS);
    assert_the_points(write_text("a.xyz", "1.5 -2 3 0 0 1 255 128 0\n4 5.25 6 0 1 0 10 20 30\n"),
                      HAS_COLOURS | HAS_NORMALS);
    assert_the_points(write_text("a.pts", "1\n1.5 -2 3 90 255 128 0\n0\n1\n4 5.25 6 80 10 20 30\n"), HAS_COLOURS);
}

static void a_gap_takes_its_colour_with_it(void **state) {
    (void)state;
    scene *model = load(write_text("a.xyz", "nan nan nan 9 9 9\n500000.123 5400000.456 3 255 128 0\n"
                                            "500000.124 5400000.456 3 10 20 30\n"));
    assert_warned_once(model, "left out 1 points");
    assert_memory_equal(model->points.colours, colours, sizeof colours);
    assert_near(model->points.positions[3] - model->points.positions[0], 0.001, 1e-8);
    scene_free(model);
}

static void bad_rows_are_refused_by_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1 2 3\n4 5", ":2: this row has 2 values, and the first has 3; the file ends there"},
        {"1,2,3,4\n1,,3,4\n", ":2: this row has 3 values"},
        {"1 2 3\n4 five 6\n", ":2: expected a number, but found 'five'"},
        {"1 2 three\n4 5 6\n", ":1: expected a number, but found 'three'"},
        {"x y z\nn/a 2 3\n4 5 6\n", ":2: expected a number, but found 'n/a'"},
        {"2\nwater\nO 0 0 0\nH 1 0 0\n", "no row begins with a point's x, y and z"},
        {"2\n1.000 2.000 3.000\n", "it is cut off: a scan claims 2 points, and has 1"},
        {"1\n1 2 3\n4 5 6\n", ":3: a scan has more than the 1 points that it claims"},
        {"4000000000\n1 2 3\n", ":1: it is cut off: it claims 4000000000 points, and there is room for 1"}};
    assert_all_refused("a.pts", cases, COUNT(cases));
    scene *model = load(write_text("a.xyz", "n/a 2 3\n4 5 6\n"));
    assert_warned_once(model, ":1: took this row for a title");
    scene_free(model);
    char wide[1024] = "";
    for (size_t i = 0; i < 257; i++) memcpy(wide + 2 * i, "1 ", 3);
    assert_refused(write_text("a.xyz", wide), "the limit of 256 columns");
}

/* ---- PCD ---- */

#define PCD_HEAD "# .PCD v0.7\nFIELDS rgb _ z y x\nSIZE 4 1 2 8 4\nTYPE F U I F F\nCOUNT 1 2 1 1 1\nWIDTH 1\nHEIGHT 2\n"
#define PCD_XYZ "FIELDS x y z\n"

enum { PCD_RECORD = 20 };

static size_t make_pcd(char *bytes, bool is_compressed) {
    const uint32_t rgb[] = {0xffff8000, 0x000a141e};
    const int16_t padding[] = {0, 0}, z[] = {3, 6};
    const double y[] = {-2, 5.25};
    const float x[] = {1.5f, 4};
    const void *const fields[] = {rgb, padding, z, y, x};
    const size_t sizes[] = {4, 2, 2, 8, 4};
    char plain[2 * PCD_RECORD];
    for (size_t k = 0, offset = 0; k < COUNT(fields); offset += sizes[k++])
        for (size_t i = 0; i < 2; i++)
            memcpy(plain + (is_compressed ? 2 * offset + i * sizes[k] : i * PCD_RECORD + offset),
                   (const char *)fields[k] + i * sizes[k], sizes[k]);
    char *const data = stpcpy(bytes, is_compressed ? PCD_HEAD "DATA binary_compressed\n" : PCD_HEAD "DATA binary\n");
    if (!is_compressed) return (size_t)((char *)mempcpy(data, plain, sizeof plain) - bytes);
    const uint32_t packed = lzf_compress(plain, sizeof plain, data + 8, 2 * sizeof plain);
    memcpy(data, (uint32_t[]){packed, sizeof plain}, 8);
    return (size_t)(data + 8 + packed - bytes);
}

static void pcd_reads_in_all_three_layouts(void **state) {
    (void)state;
    assert_the_points(write_text("a.pcd", PCD_HEAD "DATA ascii\n4294934528 0 0 3 -2 1.5\n\n9.2557165e-40 0 0 6 5.25 4"),
                      HAS_COLOURS);
    assert_the_points(write_text("a.pcd", "A title\r\nFIELDS,x,y,z,normal_x,normal_y,normal_z\r\nPOINTS,2\r\n"
                                          "DATA,ascii\r\n1.5,-2,3,0,0,1\r\n4,5.25,6,0,1,0\r\n"),
                      HAS_NORMALS);
    for (int is_compressed = 0; is_compressed < 2; is_compressed++) {
        char bytes[512] = "";
        const size_t size = make_pcd(bytes, is_compressed);
        assert_the_points(write_bytes("no-extension", bytes, size), HAS_COLOURS);
        assert_the_points(write_bytes("padded.pcd", bytes, sizeof bytes), HAS_COLOURS);
        assert_every_cut_refused("a.pcd", bytes, size - 1);
    }
}

static void a_lying_pcd_header_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a shopping list\n", "no line 'FIELDS'"},
        {"FIELDS x y\nPOINTS 1\nDATA ascii\n1 2\n", "lack x, y or z"},
        {PCD_XYZ "SIZE 4 4\nPOINTS 1\nDATA ascii\n", "3 FIELDS, but 2 of SIZE"},
        {PCD_XYZ "SIZE 4 4 3\nPOINTS 1\nDATA ascii\n", "field 3 has TYPE F and SIZE 3"},
        {PCD_XYZ "COUNT 1 1 65535\nPOINTS 1\nDATA ascii\n", "the limit of 65,536 values"},
        {PCD_XYZ "WIDTH 2\nHEIGHT 2\nPOINTS 3\nDATA ascii\n", "claims 3 POINTS, but WIDTH times HEIGHT is 4"},
        {PCD_XYZ "WIDTH 99999999999\nHEIGHT 99999999999\nDATA binary\n", "it is cut off: it claims"},
        {PCD_XYZ "POINTS 2\nDATA ascii\n1.00 2.00 3.00\n", "it is cut off: it claims 2 points, and has 1"},
        {PCD_XYZ "POINTS 1\nDATA ascii\n1 2 3\n4 5 6\n", ":5: it has more than the 1 points"},
        {PCD_XYZ "POINTS 1\nDATA ascii\n1 2 3 4\n", ":4: there are more values"}};
    assert_all_refused("a.pcd", cases, COUNT(cases));
    static const char bomb[] = PCD_XYZ "POINTS 89478485\nDATA binary_compressed\n\1\0\0\0\xfc\xff\xff\x3f.";
    assert_refused(write_bytes("a.pcd", bomb, sizeof bomb), "its compressed points are not the 89478485");
}

/* ---- LAS ---- */

typedef struct las_plan {
    uint8_t minor_version, format;
    uint16_t record_size, colour_at, colour_step;
    uint16_t note_id, note_size;
    const void *note;
} las_plan;

static size_t make_las(uint8_t bytes[1024], las_plan plan) {
    const uint16_t header = plan.minor_version == 4 ? 375 : 227;
    const uint32_t start = header + (plan.note ? 54U + plan.note_size : 0);
    memset(bytes, 0, 1024);
    memcpy(bytes, "LASF", 5);
    memcpy(bytes + 24, (uint8_t[]){1, plan.minor_version}, 2);
    memcpy(bytes + 94, &header, 2);
    memcpy(bytes + 96, (uint32_t[]){start, plan.note != NULL}, 8);
    bytes[104] = plan.format;
    memcpy(bytes + 105, &plan.record_size, 2);
    bytes[plan.minor_version == 4 ? 247 : 107] = 2;
    memcpy(bytes + 131, (double[]){0.5, 0.25, 1, 100, 0, -10}, 48);
    if (plan.note) {
        memcpy(bytes + header + 2, "LASF_Projection", 16);
        memcpy(bytes + header + 18, (uint16_t[]){plan.note_id, plan.note_size}, 4);
        memcpy(bytes + header + 54, plan.note, plan.note_size);
    }
    const int32_t whole[2][3] = {{-197, -8, 13}, {-192, 21, 16}};
    for (size_t i = 0; i < 2; i++) {
        uint8_t *const record = bytes + start + i * plan.record_size;
        memcpy(record, whole[i], sizeof whole[i]);
        for (size_t k = 0; k < 3 && plan.colour_at > 0; k++)
            memcpy(record + plan.colour_at + 2 * k, &(uint16_t){colours[4 * i + k] * plan.colour_step}, 2);
    }
    return start + 2U * plan.record_size;
}

static void las_reads_in_every_version(void **state) {
    (void)state;
    static const struct {
        uint8_t minor_version, format;
        uint16_t record_size, colour_at, colour_step;
    } kinds[] = {{0, 0, 20, 0, 0},    {2, 2, 26, 20, 1},   {2, 3, 34, 28, 0},
                 {3, 5, 63, 28, 257}, {4, 7, 41, 30, 257}, {4, 6, 30, 0, 0}};
    uint8_t bytes[1024];
    size_t size = 0;
    for (size_t i = 0; i < COUNT(kinds); i++) {
        size = make_las(bytes, (las_plan){kinds[i].minor_version, kinds[i].format, kinds[i].record_size,
                                          kinds[i].colour_at, kinds[i].colour_step, 0, 0, NULL});
        assert_the_points(write_bytes("a.las", bytes, size), kinds[i].colour_step > 0 ? HAS_COLOURS : 0);
    }
    assert_every_cut_refused("a.las", bytes, size - 1);
}

static void las_states_its_unit(void **state) {
    (void)state;
    static const uint16_t keys[] = {1, 1, 0, 2, 1024, 0, 1, 1, 3076, 0, 1, 9003};
    static const char text[] =
        "PROJCS[\"a\",GEOGCS[\"b\",UNIT[\"degree\",0.017]],PROJECTION[\"c\"],UNIT[\"ft\",0.3048]]";
    const las_plan plans[] = {{.record_size = 20, .note_id = 34735, .note_size = sizeof keys, .note = keys},
                              {.record_size = 20, .note_id = 2112, .note_size = sizeof text, .note = text},
                              {.record_size = 20}};
    const double units[] = {39.37 / 12, 1 / 0.3048, 0};
    for (size_t i = 0; i < COUNT(plans); i++) {
        uint8_t bytes[1024];
        scene *model = load(write_bytes("a.las", bytes, make_las(bytes, plans[i])));
        assert_near(model->unit, units[i], 1e-12);
        assert_vec_near(model->bounds.low, places[0], 0);
        scene_free(model);
    }
}

static void a_lying_las_header_is_refused(void **state) {
    (void)state;
    static const struct {
        size_t at;
        uint8_t value;
        const char *cause;
    } lies[] = {{0, '~', "it is not a LAS point cloud"},
                {96, 0, "the offset of its points, is too small"},
                {99, 1, "cut off before its points"},
                {104, 0x80, "it is a LAZ point cloud"},
                {104, 11, "format 11"},
                {105, 0, "gives a point 0 bytes"},
                {110, 1, "it claims 16777218 points, and there is room for 2"}};
    for (size_t i = 0; i < COUNT(lies); i++) {
        uint8_t bytes[1024];
        const size_t size = make_las(bytes, (las_plan){.record_size = 20});
        bytes[lies[i].at] = lies[i].value;
        assert_refused(write_bytes("a.las", bytes, size), lies[i].cause);
    }
}

/* ---- PLY ---- */

#define PLY_CLOUD(type, red, green, blue)                                                                              \
    "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n"                  \
    "property " type " " red "\nproperty " type " " green "\nproperty " type " " blue "\nend_header\n"
#define PLY_WORDS PLY_CLOUD("ushort", "red", "green", "blue")

static void ply_has_splats_and_colours_in_16_bits(void **state) {
    (void)state;
    assert_the_points(write_text("a.ply", PLY_CLOUD("float", "f_dc_0", "f_dc_1",
                                                    "f_dc_2") "1.5 -2 3 2.5 0.007 -9\n4 5.25 6 -1.633 -1.494 -1.355\n"),
                      HAS_COLOURS);
    assert_the_points(write_text("a.ply", PLY_WORDS "1.5 -2 3 255 128 0\n4 5.25 6 10 20 30\n"), HAS_COLOURS);
    scene *model = load(write_text("a.ply", PLY_WORDS "0 0 0 255 100 0\n1 1 1 65535 32896 0\n"));
    assert_memory_equal(model->points.colours, ((uint8_t[]){1, 0, 0, 255, 255, 128, 0, 255}), 8);
    scene_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_read_the_same_however_they_are_written),
                                       cmocka_unit_test(a_named_cell_may_be_empty_or_hold_words),
                                       cmocka_unit_test(values_tell_normals_from_colours),
                                       cmocka_unit_test(a_gap_takes_its_colour_with_it),
                                       cmocka_unit_test(bad_rows_are_refused_by_line),
                                       cmocka_unit_test(pcd_reads_in_all_three_layouts),
                                       cmocka_unit_test(a_lying_pcd_header_is_refused),
                                       cmocka_unit_test(las_reads_in_every_version),
                                       cmocka_unit_test(las_states_its_unit),
                                       cmocka_unit_test(a_lying_las_header_is_refused),
                                       cmocka_unit_test(ply_has_splats_and_colours_in_16_bits)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
