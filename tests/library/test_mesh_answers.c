/* Every way that a mesh has of answering: against brute force, and against each other to the bit. */
#include "support/check.h"
#include "support/mesh_samples.h"
#include "support/mesh_trial.h"
#include "support/portable_mesh.h"
#include "world/bvh_sieve.h"
#include "world/mesh_nearby.h"

/* ---- The ways ---- */

static roam_mesh *create_narrow(const roam_mesh_data *data, const roam_allocator *allocator, roam_problem *problem) {
    roam_mesh *const mesh = roam_mesh_create(data, allocator, problem);
    mesh->triangles.uses_avx2 = false;
    return mesh;
}

/* Even a small mesh, and as if it were big. */
static roam_mesh *create_wide(const roam_mesh_data *data, const roam_allocator *allocator, roam_problem *problem) {
    roam_mesh *const mesh = roam_mesh_create(data, allocator, problem);
    mesh->triangles.uses_avx2 = rm_has_avx2();
    mesh->triangles.is_big = true;
    return mesh;
}

static int listed_queries;

/* From a neighbourhood that only just holds the query, or only just fails to. */
static bool ask_nearby(roam_query_fn *ask, const roam_mesh *mesh, const roam_query *query, roam_hit *hit) {
    static rm_nearby nearby;
    static uint64_t seed;
    const double length = ask == rm_nearby_cast ? query->length : 0, reach = length / 2 + query->radius;
    const roam_vec3 middle = roam_along(query->origin, query->direction, length / 2), aside = random_direction(&seed);
    rm_start_nearby(&nearby, mesh);
    rm_gather_nearby(&nearby, roam_along(middle, aside, random_in(&seed, 0, 0.4) * reach), reach);
    const rm_probe probe = {roam_minus(query->origin, mesh->origin), query->direction, length, query->radius};
    listed_queries += rm_list_nearby(&nearby, &probe, &(rm_nearby_set){{0}});
    return ask(&nearby, query, hit);
}

static bool cast_nearby(void *mesh, const roam_query *query, roam_hit *hit) {
    return ask_nearby(rm_nearby_cast, mesh, query, hit);
}

static bool find_nearest_nearby(void *mesh, const roam_query *query, roam_hit *hit) {
    return ask_nearby(rm_nearby_nearest, mesh, query, hit);
}

/* Plain C, which sifts nothing, is not among them: they are compared with it. */
static const mesh_build ways[] = {
    {create_narrow, roam_mesh_destroy, roam_mesh_cast, roam_mesh_nearest, roam_mesh_pick},
    {create_wide, roam_mesh_destroy, roam_mesh_cast, roam_mesh_nearest, roam_mesh_pick},
    {roam_mesh_create, roam_mesh_destroy, cast_nearby, find_nearest_nearby, roam_mesh_pick},
};

static void every_way_gives_the_answers_of_brute_force(void **state) {
    (void)state;
    const trial_result plain = run_mesh_trial(&portable_mesh_build, 60);
    assert_int_equal(plain.wrong, 0);
    for (int kind = 0; kind < TRIAL_KINDS; kind++) {
        assert_at_least(plain.hits[kind], 200);
        assert_at_least(plain.misses[kind], 200);
    }
    for (size_t way = 0; way < COUNT(ways); way++) {
        const trial_result result = run_mesh_trial(&ways[way], 60);
        assert_int_equal(result.wrong, 0);
        assert_int_equal(result.digest, plain.digest);
    }
}

/* ---- Where rounding decides ---- */

typedef struct rivals {
    const roam_mesh_data *data;
    roam_mesh *plain, *others[COUNT(ways)];
    int hits;
} rivals;

static bool ask_one(const mesh_build *way, roam_mesh *mesh, const roam_query *query, roam_hit *hit) {
    *hit = (roam_hit){0};
    return (roam_is_zero(query->direction) ? way->nearest : way->cast)(mesh, query, hit);
}

/* A query with no direction is for the nearest point. */
static bool ask_all(rivals *all, roam_query query, roam_hit *hit) {
    query.mask = ROAM_MASK_ALL & ~ROAM_MASK_PICK;
    const bool is_hit = ask_one(&portable_mesh_build, all->plain, &query, hit);
    for (size_t way = 0; way < COUNT(ways); way++) {
        roam_hit other;
        assert_int_equal(ask_one(&ways[way], all->others[way], &query, &other), is_hit);
        assert_memory_equal(&other, hit, sizeof other);
    }
    all->hits += is_hit;
    return is_hit;
}

/* Again with a reach that ends exactly at the hit, and just short of it. */
static void ask_to_the_limit(rivals *all, roam_query query) {
    roam_hit hit;
    if (!ask_all(all, query, &hit)) return;
    double *const reach = roam_is_zero(query.direction) ? &query.radius : &query.length;
    *reach = hit.distance;
    ask_all(all, query, &hit);
    *reach = nextafter(*reach, 0);
    ask_all(all, query, &hit);
}

static roam_vec3 any_way_along(uint64_t *seed, const roam_vec3 corners[3]) {
    const roam_vec3 first = roam_scaled(roam_minus(corners[1], corners[0]), random_in(seed, -1, 1));
    const roam_vec3 way = roam_unit(roam_along(first, roam_minus(corners[2], corners[0]), random_in(seed, -1, 1)));
    return roam_is_zero(way) ? random_direction(seed) : way;
}

/* At a corner, an edge or a face: square on, slanting, and in the plane; touching, sunk and grazing. */
static void ask_about_a_triangle(rivals *all, uint64_t *seed, int round, double size) {
    const size_t index = (size_t)random_in(seed, 0, (double)all->data->triangle_count);
    roam_vec3 at[3];
    for (size_t k = 0; k < 3; k++) at[k] = sample_corner(all->data, index, (k + (size_t)round / 3) % 3);
    const roam_vec3 edge = roam_minus(at[1], at[0]), other = roam_minus(at[2], at[0]);
    const roam_vec3 spot =
        roam_along(roam_along(at[0], edge, round % 3 > 0 ? 0.5 : 0), other, round % 3 > 1 ? 0.25 : 0);
    const roam_vec3 face = roam_unit(roam_cross(roam_unit(edge), roam_unit(other)));
    const roam_vec3 up = roam_is_zero(face) ? roam_vec(0, 1, 0) : face;
    const roam_vec3 directions[] = {roam_scaled(up, -1), random_direction(seed), any_way_along(seed, at), {0, -1, 0}};
    const double radius = size * exp2(random_in(seed, -12, -3)), back = size * exp2(random_in(seed, -8, -1));
    for (size_t i = 0; i < COUNT(directions); i++) {
        const roam_vec3 way = directions[i], start = roam_along(spot, way, -back);
        const roam_query queries[] = {
            {.origin = start, .direction = way, .length = 1.2 * back},
            {.origin = spot, .direction = way, .length = radius},
            {.origin = start, .direction = way, .length = 1.2 * back, .radius = radius},
            {.origin = roam_along(start, up, radius), .direction = way, .length = 1.2 * back, .radius = radius},
            {.origin = roam_along(spot, up, radius), .direction = way, .length = back, .radius = radius},
            {.origin = roam_along(spot, up, radius / 2), .direction = way, .length = back, .radius = radius},
            {.origin = start, .radius = 1.2 * back},
        };
        for (size_t k = 0; k < COUNT(queries); k++) ask_to_the_limit(all, queries[k]);
    }
}

static int compare_on_sample(const roam_mesh_data *data, double size, int rounds) {
    rivals all = {.data = data, .plain = portable_mesh_build.create(data, NULL, NULL)};
    for (size_t way = 0; way < COUNT(ways); way++) all.others[way] = ways[way].create(data, NULL, NULL);
    uint64_t seed = data->triangle_count;
    for (int round = 0; round < rounds; round++) ask_about_a_triangle(&all, &seed, round, size);
    for (size_t way = 0; way < COUNT(ways); way++) ways[way].destroy(all.others[way]);
    portable_mesh_build.destroy(all.plain);
    return all.hits;
}

enum { ROUNDS = 9 };

static void every_way_agrees_where_rounding_decides(void **state) {
    (void)state;
    static const struct {
        double size;
        roam_vec3 middle, origin;
    } settings[] = {{.size = 1},
                    {.size = 1e-12},
                    {.size = 1e-30},
                    {.size = 1e7},
                    {.size = 1e20},
                    {.size = 5, .middle = {9000, -20000, 300}},
                    {.size = 50, .origin = {5e6, 100, -4e5}}};
    listed_queries = 0;
    int hits = 0;
    for (size_t i = 0; i < COUNT(settings); i++)
        for (sample_kind kind = 0; kind < SAMPLE_CLOUD; kind++) {
            roam_mesh_data data = make_sample(kind, 200, settings[i].size, settings[i].middle);
            data.origin = settings[i].origin;
            hits += compare_on_sample(&data, settings[i].size, ROUNDS);
            free_sample(&data);
        }
    assert_at_least(hits, 10000);
    assert_at_least(listed_queries, 10000);
}

/* Panels on a lattice overlap in one plane, meet in crowds at a corner, and tie all the time. */
static void every_way_breaks_ties_alike(void **state) {
    (void)state;
    enum { PANELS = 300 };
    static float xyz[PANELS][3][3];
    uint64_t seed = 7;
    for (int turned = 0; turned < 2; turned++) {
        const roam_quat turn = turned ? roam_arc(roam_vec(0, 1, 0), roam_unit(roam_vec(1, 2, 3))) : roam_identity();
        for (int i = 0; i < PANELS; i++) {
            const double level = floor(random_in(&seed, -2, 3));
            for (int k = 0; k < 3; k++) {
                double at[3] = {level, level, level};
                for (int axis = 1; axis < 3; axis++) at[(i + axis) % 3] = floor(random_in(&seed, -2, 3));
                const roam_vec3 corner = roam_rotate(turn, roam_vec(at[0], at[1], at[2]));
                memcpy(xyz[i][k], (float[]){(float)corner.x, (float)corner.y, (float)corner.z}, sizeof xyz[i][k]);
            }
        }
        const roam_mesh_data data = {
            .size = sizeof data, .vertices = &xyz[0][0][0], .vertex_count = 3 * PANELS, .triangle_count = PANELS};
        assert_at_least(compare_on_sample(&data, 4, 5 * ROUNDS), 1000);
    }
}

/* The third corner is off the line through the others only by rounding. */
static void every_way_agrees_on_slivers(void **state) {
    (void)state;
    enum { SLIVERS = 200 };
    static float xyz[SLIVERS][3][3];
    uint64_t seed = 11;
    for (int i = 0; i < SLIVERS; i++)
        for (int axis = 0; axis < 3; axis++) {
            const double from = random_in(&seed, -1, 1), to = axis == i % 4 ? from : from + random_in(&seed, -0.3, 0.3);
            for (int k = 0; k < 3; k++) xyz[i][k][axis] = (float)(from + (to - from) * k * k / 4);
        }
    const roam_mesh_data data = {.size = sizeof data, &xyz[0][0][0], 3 * SLIVERS, .triangle_count = SLIVERS};
    assert_at_least(compare_on_sample(&data, 1, 10 * ROUNDS), 1000);
}

/* A search looks for a hit only where the ray is in the triangle's box. */
static void a_ray_in_a_triangles_plane_hits_it_within_its_box(void **state) {
    (void)state;
    uint64_t seed = 5;
    int hits = 0;
    for (int round = 0; round < 5000; round++) {
        float xyz[3][3];
        for (int i = 0; i < 9; i++) xyz[i / 3][i % 3] = (float)random_in(&seed, -1, 1);
        const roam_vec3 corners[3] = {rm_widened(xyz[0]), rm_widened(xyz[1]), rm_widened(xyz[2])};
        const roam_vec3 way = any_way_along(&seed, corners),
                        start = roam_along(roam_lerp(corners[0], corners[1], 0.3), way, -2);
        const rm_ray_frame ray = rm_frame_of_ray(start, way);
        const double depth = rm_ray_depth(&ray, &(rm_triangle){{xyz[0], xyz[1], xyz[2]}});
        if (isnan(depth)) continue;
        hits++;
        const roam_vec3 point = roam_along(start, way, depth);
        const double at[3] = {point.x, point.y, point.z};
        for (int axis = 0; axis < 3; axis++) {
            assert_at_least(at[axis], fminf(fminf(xyz[0][axis], xyz[1][axis]), xyz[2][axis]) - 1e-13);
            assert_at_most(at[axis], fmaxf(fmaxf(xyz[0][axis], xyz[1][axis]), xyz[2][axis]) + 1e-13);
        }
    }
    assert_at_least(hits, 100);
}

static void a_big_mesh_is_walked_alike(void **state) {
    (void)state;
    const roam_mesh_data data = make_sample(SAMPLE_TERRAIN, 60000, 100, roam_vec(0, 0, 0));
    assert_at_least(compare_on_sample(&data, 10, ROUNDS), 200);
    free_sample(&data);
}

/* ---- That the short cuts cut anything ---- */

static void the_sieve_keeps_only_what_is_within_reach(void **state) {
    (void)state;
    if (RM_LANES_AT_ONCE == 1) skip();
    const roam_mesh_data data = make_sample(SAMPLE_SOUP, 2000, 1, roam_vec(0, 0, 0));
    roam_mesh *const mesh = roam_mesh_create(&data, NULL, NULL);
    const rm_bvh *const bvh = &mesh->triangles;
    uint64_t seed = 3;
    for (uint32_t place = 0; place < data.triangle_count; place++) {
        const rm_triangle triangle = rm_triangle_at(&bvh->shapes, rm_bvh_shape(bvh, place));
        const rm_leaf leaf = {place, place + 1};
        const roam_vec3 aside = random_direction(&seed),
                        centre = roam_along(rm_widened(triangle.corners[0]), aside, 0.05);
        const double distance = roam_length(rm_way_to_triangle(&triangle, centre));
        rm_sieve sieve;
        rm_sieve_for_point(&sieve, bvh, centre);
        assert_int_equal(rm_sift_for_point(&sieve, leaf, distance), 1);
        if (distance > 1e-3) assert_int_equal(rm_sift_for_point(&sieve, leaf, distance - 1e-3), 0);

        rm_sphere_path path = {roam_along(centre, aside, 1), roam_scaled(aside, -1), 0.05, .slack = 1e-14};
        rm_frame_sphere_path(&path);
        rm_contact contact;
        assert_int_equal(rm_sweep_triangle(&path, &triangle, 2, &contact), RM_SWEEP_HITS);
        rm_sweep_sieve moving;
        rm_sieve_for_sweep(&moving, bvh, &path);
        assert_int_equal(rm_sift_for_sweep(&moving, leaf, contact.distance), 1);
        assert_int_equal(rm_sift_for_sweep(&moving, leaf, contact.distance - 0.02), 0);
    }
    roam_mesh_destroy(mesh);
    free_sample(&data);
}

static void a_neighbourhood_is_kept_until_it_is_left(void **state) {
    (void)state;
    const roam_mesh_data data = make_sample(SAMPLE_TERRAIN, 20000, 100, roam_vec(0, 0, 0));
    roam_mesh *const mesh = roam_mesh_create(&data, NULL, NULL);
    static rm_nearby nearby;
    rm_start_nearby(&nearby, mesh);
    const rm_probe probe = {{0, 4, 0}, {0, -1, 0}, 4, 0.3};
    rm_nearby_set set;
    assert_false(rm_list_nearby(&nearby, &probe, &set));
    rm_gather_nearby(&nearby, roam_vec(0, 0, 0), 5);
    assert_true(rm_list_nearby(&nearby, &probe, &set));
    rm_gather_nearby(&nearby, roam_vec(1, 0, 0), 5);
    assert_true(nearby.centre.x == 0);
    rm_gather_nearby(&nearby, roam_vec(9, 0, 0), 5);
    assert_false(rm_list_nearby(&nearby, &probe, &set));

    /* Too many leaves, and balls that are nonsense. */
    const double radii[] = {100, 0, -1, INFINITY, NAN};
    for (size_t i = 0; i < COUNT(radii); i++) {
        rm_gather_nearby(&nearby, roam_vec(0, 0, 0), radii[i]);
        assert_false(rm_list_nearby(&nearby, &probe, &set));
    }
    rm_gather_nearby(&nearby, roam_vec(NAN, 0, 0), 5);
    assert_false(rm_list_nearby(&nearby, &probe, &set));
    roam_mesh_destroy(mesh);
    free_sample(&data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_gives_the_answers_of_brute_force),
        cmocka_unit_test(every_way_agrees_where_rounding_decides),
        cmocka_unit_test(every_way_breaks_ties_alike),
        cmocka_unit_test(every_way_agrees_on_slivers),
        cmocka_unit_test(a_ray_in_a_triangles_plane_hits_it_within_its_box),
        cmocka_unit_test(a_big_mesh_is_walked_alike),
        cmocka_unit_test(the_sieve_keeps_only_what_is_within_reach),
        cmocka_unit_test(a_neighbourhood_is_kept_until_it_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
