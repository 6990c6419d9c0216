/* Large polygons, and input at and past the stated limits. */
#include "models.h"

#include "scene/outline.h"

enum { MOST_CORNERS = 20000 };

static corner ring[MOST_CORNERS];
static uint32_t ring_size;

static void put(double x, double y) {
    ring[ring_size] = (corner){.x = x, .y = y, .vertex = ring_size};
    ring_size++;
}

/* The sweep itself must do it, as the clipping of ears that stands in for it is quadratic. Triangles that all face one
 * way and have the outline's area cannot overlap. */
static void assert_swept(double angle) {
    static uint32_t triangles[3 * MOST_CORNERS];
    for (uint32_t i = 0; i < ring_size; i++) {
        const double x = ring[i].x, y = ring[i].y;
        ring[i] = (corner){x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle), i,
                           (i + ring_size - 1) % ring_size, (i + 1) % ring_size};
    }
    double wanted = 0, covered = 0;
    for (uint32_t i = 0; i < ring_size; i++) wanted += turn(ring, &ring[i], &ring[ring[i].after]);
    assert_true(outline_sweep(ring, ring_size, triangles));
    for (const uint32_t *t = triangles; t < triangles + 3 * (size_t)(ring_size - 2); t += 3)
        covered += fabs(turn(&ring[t[0]], &ring[t[1]], &ring[t[2]]));
    assert_near(covered / wanted, 1, 1e-9);
    ring_size = 0;
}

static void put_star(uint32_t count, uint64_t *seed) {
    for (uint32_t i = 0; i < count; i++) {
        const double angle = 2 * ROAM_PI * i / count, radius = random_in(seed, 0.1, 3);
        put(radius * cos(angle), radius * sin(angle));
    }
}

/* With corners in line, repeated corners and hairs. */
static void put_comb(int teeth, uint64_t *seed) {
    put(2 * teeth, -1);
    for (int x = 2 * teeth; x > 0; x -= 2) {
        const double height = floor(random_in(seed, 1, 4));
        put(x, 0);
        put(x, height);
        if (height == 2) put(x, 5);
        put(x, height);
        put(x - 1, height);
        put(x - 1, 0);
    }
    put(0, -1);
}

static void put_spiral(int steps) {
    for (int i = 0; i < 2 * steps; i++) {
        const double angle = 0.3 * (i < steps ? i : 2 * steps - 1 - i), radius = angle + (i < steps ? 9 : 6);
        put(radius * cos(angle), radius * sin(angle));
    }
}

/* A wall whose windows are each joined to its foot by a bridge. */
static void put_wall(int windows) {
    static const roam_vec2 window[] = {{0, 0}, {0, 1}, {0, 2}, {1, 2}, {1, 1}, {0, 1}, {0, 0}};
    put(0, 0);
    for (int i = 0; i < windows; i++)
        for (size_t k = 0; k < COUNT(window); k++) put(2 * i + 1 + window[k].x, window[k].y);
    put(2 * windows + 1, 0);
    put(2 * windows + 1, 3);
    put(0, 3);
}

static void sweeps_any_outline_at_any_angle(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int trial = 0; trial < 200; trial++) {
        const double angle = trial % 2 ? random_in(&seed, 0, 7) : trial % 16 * ROAM_PI / 8;
        const int size = trial < 2 ? 2500 : 5 + trial;
        put_star(8 * (uint32_t)size, &seed);
        assert_swept(angle);
        put_comb(size, &seed);
        assert_swept(angle);
        put_spiral(size);
        assert_swept(angle);
        put_wall(size);
        assert_swept(angle);
    }
}

static void kinks_do_not_spoil_a_large_face(void **state) {
    (void)state;
    enum { CORNERS = 30000 };
    static uint32_t corners[CORNERS];
    uint64_t seed = 4;
    scene *model = scene_create();
    for (uint32_t i = 0; i < CORNERS; i++) {
        const double angle = 2 * ROAM_PI * (i + random_in(&seed, -2, 2)) / CORNERS;
        const double radius = 2 + sin(7 * angle) + random_in(&seed, -1e-3, 1e-3);
        corners[i] = scene_add_vertex(model, roam_vec(radius * cos(angle), radius * sin(angle), 0), NULL, NULL, NULL);
    }
    scene_add_polygon(model, corners, CORNERS);
    model = scene_finish(model, "flower", &(failure){""});
    assert_int_equal(model->store->warning_count, 0);
    assert_near(area_of(model), 4.5 * ROAM_PI, 0.02);
    scene_free(model);
}

static void a_tangled_outline_still_gets_its_triangles(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (uint32_t count = 33; count < 300; count++) {
        scene *model = scene_create();
        uint32_t corners[300];
        for (uint32_t i = 0; i < count; i++) {
            const roam_vec3 p = {floor(random_in(&seed, 0, count - 31)), floor(random_in(&seed, 0, 4)), 0};
            corners[i] = scene_add_vertex(model, p, NULL, NULL, NULL);
        }
        scene_add_polygon(model, corners, count);
        model = scene_finish(model, "tangle", &(failure){""});
        assert_true(model && scene_is_valid(model) && model->triangle_count == count - 2);
        scene_free(model);
    }
}

static void every_format_cuts_a_large_face_alike(void **state) {
    (void)state;
    static const char *const files[][4] = {
        {"a.obj", "", "v ", "f"},
        {"a.ply",
         "ply\nformat ascii 1.0\nelement vertex 14004\nproperty float x\nproperty float y\nproperty float z\n"
         "element face 1\nproperty list int int vertex_indices\nend_header\n",
         "", "14004"},
        {"a.x", "xof 0303txt 0032\nMesh {\n14004;\n", "", "1;\n14004;"}};
    put_wall(2000);
    for (size_t i = 0; i < COUNT(files); i++) {
        const bool is_x = i == 2;
        FILE *const file = fopen(files[i][0], "w");
        assert_non_null(file);
        fputs(files[i][1], file);
        for (uint32_t k = 0; k < ring_size; k++)
            fprintf(file, is_x ? "%s%g;%g;0;,\n" : "%s%g %g 0\n", files[i][2], ring[k].x, ring[k].y);
        fputs(files[i][3], file);
        for (uint32_t k = 0; k < ring_size; k++) fprintf(file, is_x ? "%u," : " %u", k + (i == 0));
        fputs(is_x ? ";\n}\n" : "\n", file);
        fclose(file);
        scene *const model = load(files[i][0]);
        assert_int_equal(model->store->warning_count, 0);
        assert_near(area_of(model), 3 * 4001 - 2000, 1e-6);
        scene_free(model);
    }
    ring_size = 0;
}

/* The body is a hole, which takes no room. */
static const char *write_vast(const char *name, const void *header, size_t size) {
    assert_int_equal(truncate(write_bytes(name, header, size), (off_t)size + 50 * (off_t)700000001), 0);
    return name;
}

static void a_count_past_a_limit_is_refused_for_that(void **state) {
    (void)state;
    static const char ply[] =
        "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\nproperty float "
        "y\nelement face 700000001\nproperty list uchar int vertex_indices\nend_header\n";
    assert_refused(write_vast("a.stl", (uint32_t[21]){[20] = 700000001}, 84), "limit of 700 million");
    assert_refused(write_vast("a.ply", ply, sizeof ply - 1), "limit of 700 million");
    assert_refused(write_text("a.off", "OFF\n3 700000001 0\n"), "limit of 700 million");
    assert_refused(write_text("a.gltf", "{\"accessors\":[{\"type\":\"VEC3\",\"count\":3e9}]}"), "limit of 2,100");
}

static void an_off_file_must_have_all_that_it_claims(void **state) {
    (void)state;
    assert_plain_triangle(write_text("a.off", "OFF\n# note\n3 1 0\n0 0 0\n1.5 0 0\n0 2 0\n3 0 1 2"));
    assert_refused(write_text("a.off", "OFF 3 2 0\n0 0 0\n1.5 0 0\n0 2 0\n3 0 1 2\n"), "cut off");
    assert_refused(write_text("a.off", "OFF 3 1 0\n0 0 0 1.5 0 0 0 2 0\n3 0 1 2\n"), "lacks a line for each");
}

static const char *write_nest(int depth) {
    FILE *const file = fopen("nest.x", "w");
    assert_non_null(file);
    fputs("xof 0303txt 0032\n", file);
    for (int i = 0; i < depth; i++) fprintf(file, "Frame f%d {\n", i);
    fputs("Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; }\n", file);
    for (int i = 0; i < depth; i++) fputs("}\n", file);
    fclose(file);
    return "nest.x";
}

static void nesting_past_the_limit_is_refused_for_that(void **state) {
    (void)state;
    scene_free(load(write_nest(SCENE_MOST_NESTING)));
    assert_refused(write_nest(SCENE_MOST_NESTING + 2), SCENE_TOO_DEEP);
    assert_refused(write_nest(200000), SCENE_TOO_DEEP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sweeps_any_outline_at_any_angle),
        cmocka_unit_test(kinks_do_not_spoil_a_large_face),
        cmocka_unit_test(a_tangled_outline_still_gets_its_triangles),
        cmocka_unit_test(every_format_cuts_a_large_face_alike),
        cmocka_unit_test(a_count_past_a_limit_is_refused_for_that),
        cmocka_unit_test(an_off_file_must_have_all_that_it_claims),
        cmocka_unit_test(nesting_past_the_limit_is_refused_for_that),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
