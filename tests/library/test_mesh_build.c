/* Making meshes: bad data, memory, and shapes that are hard on a tree. */
#include "support/check.h"
#include "support/mesh_samples.h"
#include "world/mesh.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const roam_vec3 zero = {0, 0, 0};

static void assert_refused(const roam_mesh_data *data, const char *cause) {
    roam_problem problem;
    assert_null(roam_mesh_create(data, NULL, &problem));
    assert_string_equal(problem.cause, cause);
    assert_null(roam_mesh_create(data, NULL, NULL));
}

static void bad_data_is_refused_with_its_cause(void **state) {
    (void)state;
    float xyz[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const uint32_t indices[] = {0, 1, 2, 0, 3, 1, UINT32_MAX, 0, 0};
    const size_t size = sizeof(roam_mesh_data);
    assert_refused(NULL, "the mesh's data is NULL");
    assert_refused(&(roam_mesh_data){0}, "set the size of the mesh's data to sizeof(roam_mesh_data)");
    assert_refused(&(roam_mesh_data){.size = size, .vertex_count = 3}, "vertex_count is 3, but vertices is NULL");
    assert_refused(&(roam_mesh_data){.size = size, .point_count = 2}, "point_count is 2, but points is NULL");
    assert_refused(&(roam_mesh_data){.size = size, .triangle_count = ROAM_MESH_LIMIT + 1},
                   "a mesh holds at most 500000000 triangles, and as many points");
    assert_refused(&(roam_mesh_data){.size = size, .vertex_count = SIZE_MAX},
                   "a mesh holds at most 2147483647 vertices");
    assert_refused(&(roam_mesh_data){.size = size, .origin.y = NAN},
                   "the mesh's origin is not finite, or is beyond 1e30");

    roam_mesh_data data = {.size = size, .vertices = xyz, .vertex_count = 3, .triangle_count = 2};
    assert_refused(&data, "with no indices, 2 triangles need 6 vertices, but there are 3");
    data.indices = indices;
    assert_refused(&data, "triangle 1 uses vertex 3, but there are 3 vertices");
    data.indices = indices + 6;
    data.triangle_count = 1;
    assert_refused(&data, "triangle 0 uses vertex 4294967295, but there are 3 vertices");
    data.indices = indices;
    const float bad[] = {NAN, -NAN, INFINITY, -INFINITY, -2e30F};
    for (size_t i = 0; i < COUNT(bad); i++) {
        xyz[8] = bad[i];
        assert_refused(&data, "vertex 2 is not finite, or is beyond 1e30");
        assert_refused(&(roam_mesh_data){.size = size, .points = xyz, .point_count = 3},
                       "point 2 is not finite, or is beyond 1e30");
    }
    roam_problem problem;
    assert_null(roam_mesh_create(&(roam_mesh_data){.size = size}, &(roam_allocator){0}, &problem));
    assert_string_equal(problem.cause, "the allocator needs its size, allocate and release");
}

static void an_empty_mesh_has_no_bounds_and_no_answers(void **state) {
    (void)state;
    roam_mesh *const meshes[] = {roam_mesh_create(&(roam_mesh_data){.size = sizeof(roam_mesh_data)}, NULL, NULL), NULL};
    assert_non_null(meshes[0]);
    for (size_t i = 0; i < 2; i++) {
        const roam_query query = {.direction = {0, 0, 1}, .length = 9, .radius = 1, .spread = 1};
        roam_hit hit;
        roam_box bounds;
        assert_false(roam_mesh_bounds(meshes[i], &bounds));
        assert_false(roam_mesh_cast(meshes[i], &query, &hit));
        assert_false(roam_mesh_nearest(meshes[i], &query, &hit));
        assert_false(roam_mesh_pick(meshes[i], &query, &hit));
        roam_mesh_destroy(meshes[i]);
    }
}

static void bounds_hold_the_triangles_and_points_but_not_unused_vertices(void **state) {
    (void)state;
    const float xyz[] = {0, 0, 0.1F, 1, 0, 0, 0, 2, 0, 99, 99, 99}, points[] = {-3, 1, 0};
    const roam_mesh_data data = {sizeof data, xyz, 4, (uint32_t[]){0, 1, 2}, 1, points, 1, NULL, {5e6, 0, 0}};
    roam_mesh *const mesh = roam_mesh_create(&data, NULL, NULL);
    roam_box bounds;
    assert_true(roam_mesh_bounds(mesh, &bounds));
    assert_vec_near(bounds.low, roam_vec(5e6 - 3, 0, 0), 0);
    assert_vec_near(bounds.high, roam_vec(5e6 + 1, 2, 0.1F), 0);
    roam_mesh_destroy(mesh);
}

/* ---- Memory ---- */

typedef struct ledger {
    size_t held, peak;
    int allowed; /* allocations before one fails */
} ledger;

static void *allocate_counted(void *user, size_t bytes) {
    ledger *const book = user;
    if (book->allowed-- == 0) return NULL;
    size_t *const block = malloc(bytes + 2 * sizeof(size_t));
    block[0] = bytes;
    book->held += bytes;
    if (book->held > book->peak) book->peak = book->held;
    return block + 2;
}

static void release_counted(void *user, void *memory) {
    size_t *const block = (size_t *)memory - 2;
    ((ledger *)user)->held -= block[0];
    free(block);
}

static roam_mesh *create_counted(const roam_mesh_data *data, ledger *book, roam_problem *problem) {
    return roam_mesh_create(data, &(roam_allocator){sizeof(roam_allocator), book, allocate_counted, release_counted},
                            problem);
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    for (sample_kind kind = 0; kind < SAMPLE_KINDS; kind++) {
        const roam_mesh_data data = make_sample(kind, 500, 1, zero);
        for (int allowed = 0;; allowed++) {
            ledger book = {.allowed = allowed};
            roam_problem problem;
            roam_mesh *const mesh = create_counted(&data, &book, &problem);
            const bool is_made = mesh != NULL;
            roam_mesh_destroy(mesh);
            assert_int_equal(book.held, 0);
            assert_int_equal(is_made, book.allowed >= 0);
            if (is_made) break;
            assert_non_null(strstr(problem.cause, "out of memory for a mesh of "));
        }
        free_sample(&data);
    }
}

static void a_shape_takes_16_bytes_at_most_and_40_at_the_peak(void **state) {
    (void)state;
    for (sample_kind kind = 0; kind < SAMPLE_KINDS; kind++) {
        const roam_mesh_data data = make_sample(kind, 20000, 1, zero);
        ledger book = {.allowed = -1};
        roam_mesh *const mesh = create_counted(&data, &book, NULL);
        const double shapes = (double)(data.triangle_count + data.point_count);
        assert_at_most((double)book.held / shapes, 16);
        assert_at_most((double)book.peak / shapes, 40);
        roam_mesh_destroy(mesh);
        free_sample(&data);
    }
}

/* ---- The tree ---- */

/* Also checks that the leaves hold every shape once. */
static int depth_of_tree(const rm_bvh *bvh) {
    uint8_t *const depths = calloc(bvh->shapes.count + 1, 1), *const seen = calloc(bvh->shapes.count + 1, 1);
    int deepest = 0;
    /* Children are stored after their parents. */
    for (uint32_t node = 0, last = 0; bvh->nodes && node <= last; node++)
        for (int slot = 0; slot < bvh->nodes[node].count; slot++) {
            const uint32_t child = bvh->nodes[node].children[slot];
            if (depths[node] + 1 > deepest) deepest = depths[node] + 1;
            if (child & 1) {
                for (rm_leaf leaf = rm_leaf_of(child); leaf.first < leaf.end; leaf.first++)
                    seen[rm_bvh_shape(bvh, leaf.first)]++;
            } else {
                depths[child / 2] = depths[node] + 1;
                if (child / 2 > last) last = child / 2;
            }
        }
    for (uint32_t i = 0; i < bvh->shapes.count; i++) assert_int_equal(seen[i], 1);
    free(depths);
    free(seen);
    return deepest;
}

/* Each level of a build takes time in proportion to the shapes, so a shallow tree is also a quick one. */
static void awkward_shapes_make_shallow_trees(void **state) {
    (void)state;
    for (sample_kind kind = 0; kind < SAMPLE_KINDS; kind++) {
        const roam_mesh_data data = make_sample(kind, 30000, 1, zero);
        roam_mesh *const mesh = roam_mesh_create(&data, NULL, NULL);
        assert_at_most(depth_of_tree(&mesh->triangles), kind == SAMPLE_NESTED ? RM_BVH_DEPTH : 8);
        assert_at_most(depth_of_tree(&mesh->points), 8);
        roam_mesh_destroy(mesh);
        free_sample(&data);
    }
}

static void one_triangle_repeated_makes_a_shallow_tree(void **state) {
    (void)state;
    enum { COPIES = 100000 };
    const float xyz[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    uint32_t *const indices = malloc(3 * sizeof *indices * COPIES);
    for (uint32_t corners = 1; corners <= 3; corners++) {
        for (uint32_t i = 0; i < 3 * COPIES; i++) indices[i] = i % corners;
        const roam_mesh_data data = {.size = sizeof data, xyz, 3, indices, COPIES};
        roam_mesh *const mesh = roam_mesh_create(&data, NULL, NULL);
        assert_at_most(depth_of_tree(&mesh->triangles), 6);
        roam_hit hit;
        assert_true(roam_mesh_cast(mesh, &(roam_query){{0, 0, 3}, {0, 0, -1}, .length = 9, .radius = 1}, &hit));
        assert_near(hit.distance, 2, 1e-15);
        roam_mesh_destroy(mesh);
    }
    free(indices);
}

static void points_on_a_line_make_a_shallow_tree(void **state) {
    (void)state;
    enum { POINTS = 50000 };
    float *const points = calloc(POINTS, 3 * sizeof *points);
    for (int i = 0; i < POINTS; i++) points[3 * i] = (float)i;
    const roam_mesh_data data = {.size = sizeof data, .points = points, .point_count = POINTS};
    roam_mesh *const mesh = roam_mesh_create(&data, NULL, NULL);
    assert_at_most(depth_of_tree(&mesh->points), 6);
    roam_mesh_destroy(mesh);
    free(points);
}

/* ---- Threads ---- */

typedef struct asker {
    roam_mesh *mesh;
    double total;
} asker;

static void *ask_many(void *user) {
    asker *const self = user;
    roam_query_fn *const ask[] = {roam_mesh_cast, roam_mesh_nearest, roam_mesh_pick};
    uint64_t seed = 7;
    for (int i = 0; i < 1500; i++) {
        roam_query query = {random_direction(&seed), .length = 2, .radius = i % 2 * 0.05, .mask = ROAM_MASK_ALL};
        query.direction = random_direction(&seed);
        roam_hit hit;
        if (ask[i % 3](self->mesh, &query, &hit)) self->total += hit.distance + hit.normal.x;
    }
    return NULL;
}

static void many_threads_get_the_answers_of_one(void **state) {
    (void)state;
    const roam_mesh_data data = make_sample(SAMPLE_SOUP, 3000, 1, zero);
    asker alone = {roam_mesh_create(&data, NULL, NULL), 0}, askers[8];
    pthread_t threads[COUNT(askers)];
    for (size_t i = 0; i < COUNT(askers); i++) {
        askers[i] = alone;
        assert_int_equal(pthread_create(&threads[i], NULL, ask_many, &askers[i]), 0);
    }
    for (size_t i = 0; i < COUNT(askers); i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    ask_many(&alone);
    assert_at_least(alone.total, 10);
    for (size_t i = 0; i < COUNT(askers); i++) assert_near(askers[i].total, alone.total, 0);
    roam_mesh_destroy(alone.mesh);
    free_sample(&data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_data_is_refused_with_its_cause),
        cmocka_unit_test(an_empty_mesh_has_no_bounds_and_no_answers),
        cmocka_unit_test(bounds_hold_the_triangles_and_points_but_not_unused_vertices),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_shape_takes_16_bytes_at_most_and_40_at_the_peak),
        cmocka_unit_test(awkward_shapes_make_shallow_trees),
        cmocka_unit_test(one_triangle_repeated_makes_a_shallow_tree),
        cmocka_unit_test(points_on_a_line_make_a_shallow_tree),
        cmocka_unit_test(many_threads_get_the_answers_of_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
