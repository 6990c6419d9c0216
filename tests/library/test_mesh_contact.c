/* The borderline cases that random questions never reach: shared edges, touching starts, sliding, and extremes. */
#include "support/check.h"
#include "support/mesh_samples.h"
#include "support/mesh_trial.h"

#include <float.h>
#include <string.h>

static const roam_vec3 zero = {0, 0, 0}, down = {0, -1, 0};

static bool cast(roam_mesh *mesh, roam_vec3 origin, roam_vec3 direction, double length, double radius, roam_hit *hit) {
    return roam_mesh_cast(mesh, &(roam_query){origin, direction, length, radius, .mask = ROAM_MASK_ALL}, hit);
}

/* ---- Leaks ---- */

/* A vertex, or a point of an edge. */
static roam_vec3 random_seam(const roam_mesh_data *data, uint64_t *seed, int round) {
    const size_t triangle = (size_t)random_in(seed, 0, (double)data->triangle_count), corner = (size_t)round % 3;
    const double share = round % 2 ? random_in(seed, 0, 1) : 0;
    return roam_lerp(sample_corner(data, triangle, corner), sample_corner(data, triangle, (corner + 1) % 3), share);
}

static void assert_watertight(sample_kind kind, const roam_mesh_data *data, double size, roam_vec3 middle) {
    roam_mesh *const mesh = roam_mesh_create(data, NULL, NULL);
    uint64_t seed = 1;
    for (int round = 0; round < 4000; round++) {
        const roam_vec3 target = random_seam(data, &seed, round), inward = roam_minus(middle, target);
        if (kind == SAMPLE_TERRAIN && fmax(fabs(inward.x), fabs(inward.z)) > 0.9 * size) continue;
        const roam_vec3 square_on = kind == SAMPLE_TERRAIN ? down : roam_unit(inward);
        const roam_vec3 direction = roam_unit(roam_along(square_on, random_direction(&seed), round % 5 * 0.1));
        const double back = size * exp2(random_in(&seed, -6, 16));
        const double radius = round % 7 ? 0 : size * exp2(random_in(&seed, -55, -10));
        roam_hit hit;
        assert_true(cast(mesh, roam_along(target, direction, -back), direction, 2 * back, radius, &hit));
        assert_near(hit.distance, back, 3 * radius + 1e-8 * size);
    }
    roam_mesh_destroy(mesh);
    free_sample(data);
}

static void nothing_leaks_through_seams(void **state) {
    (void)state;
    const double sizes[] = {1e-6, 1, 4000};
    for (int scene = 0; scene < 9; scene++) {
        const sample_kind kind = (sample_kind)(scene % 3);
        const double size = sizes[scene / 3];
        roam_mesh_data data = make_sample(kind, 2000, size, zero);
        data.origin = roam_vec(size == 1 ? 5e6 : 0, 0, 0);
        assert_watertight(kind, &data, size, data.origin);
    }
}

static void nothing_leaks_where_floats_are_coarse(void **state) {
    (void)state;
    const roam_vec3 far_off = {30000, 10000, -20000};
    const roam_mesh_data moved = make_sample(SAMPLE_TERRAIN, 2000, 1, far_off);
    assert_watertight(SAMPLE_TERRAIN, &moved, 1, far_off);

    /* One corner is dragged away, so that the rest is a speck in the mesh. */
    const roam_mesh_data stretched = make_sample(SAMPLE_TERRAIN, 2000, 1, zero);
    memcpy((float *)stretched.vertices, (float[]){-1e5F, -1e5F, -1e5F}, 3 * sizeof(float));
    assert_watertight(SAMPLE_TERRAIN, &stretched, 1, zero);
}

/* ---- A room of boxes, whose hidden faces meet the floor and the walls at every seam ---- */

enum { TILES = 4, BOXES = TILES * TILES + 4 * TILES };

typedef struct room {
    float vertices[BOXES][8][3];
    uint32_t indices[BOXES][36];
    roam_mesh_data data;
    roam_mesh *mesh;
    roam_quat turn;
} room;

static void add_box(room *r, uint32_t box, roam_vec3 low, double height) {
    static const uint32_t faces[36] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                       2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    for (int i = 0; i < 8; i++) {
        const roam_vec3 at = roam_rotate(r->turn, roam_plus(low, roam_vec(i & 1, (i >> 1 & 1) * height, i >> 2)));
        memcpy(r->vertices[box][i], (float[]){(float)at.x, (float)at.y, (float)at.z}, 3 * sizeof(float));
    }
    for (int i = 0; i < 36; i++) r->indices[box][i] = 8 * box + faces[i];
}

/* Before it is turned, the floor is at y = 0, and the walls at x and z = 0 and TILES. */
static void build_room(room *r, roam_quat turn, roam_vec3 origin) {
    r->turn = turn;
    uint32_t box = 0;
    for (int x = -1; x <= TILES; x++)
        for (int z = -1; z <= TILES; z++) {
            const int walls = (x < 0 || x == TILES) + (z < 0 || z == TILES);
            if (walls < 2) add_box(r, box++, roam_vec(x, -1, z), walls ? 4 : 1);
        }
    r->data =
        (roam_mesh_data){sizeof r->data, r->vertices[0][0], 8 * BOXES, r->indices[0], 12 * BOXES, .origin = origin};
    r->mesh = roam_mesh_create(&r->data, NULL, NULL);
}

static void a_touching_sphere_hits_only_if_it_moves_closer(void **state) {
    (void)state;
    room r;
    build_room(&r, roam_identity(), zero);
    const double heights[] = {0.25, 0.25 - 1e-16, 0.25 + 1e-16, 0.1, 1e-6};
    for (size_t i = 0; i < COUNT(heights); i++) {
        const roam_vec3 at = {1.3, heights[i], 1.6};
        roam_hit hit;
        assert_true(cast(r.mesh, at, roam_unit(roam_vec(1, -1e-9, 0)), 1, 0.25, &hit));
        assert_near(hit.distance, 0, 0);
        assert_vec_near(hit.normal, roam_vec(0, 1, 0), 0);
        assert_vec_near(hit.point, roam_vec(1.3, 0, 1.6), 1e-15);
        assert_true(cast(r.mesh, at, down, 0, 0.25, &hit));
        assert_false(cast(r.mesh, at, roam_vec(0, 1, 0), 1, 0.25, &hit));
        assert_false(cast(r.mesh, at, roam_unit(roam_vec(1, 1e-3, 0)), 2, 0.25, &hit));
    }
    roam_mesh_destroy(r.mesh);
}

static void a_sphere_slides_over_seams_to_the_far_wall(void **state) {
    (void)state;
    const double gaps[] = {0.3, 0.3 - 1e-12, 0.299, 0.1};
    for (int survey = 0; survey < 2; survey++) {
        room r;
        build_room(&r, roam_identity(), roam_vec(survey * 5e6, survey * 1234.567, survey * -4e5));
        /* Along a wall, along a seam, and across them. */
        for (size_t i = 0; i < 4 * COUNT(gaps); i++) {
            const double gap = gaps[i / 4], lanes[] = {gap, 2, 1.9, 1.5};
            const roam_vec3 start = roam_plus(r.data.origin, roam_vec(0.5, gap, lanes[i % 4]));
            const roam_vec3 direction = i % 4 == 3 ? roam_unit(roam_vec(3, 0, 1)) : roam_vec(1, 0, 0);
            roam_hit hit;
            assert_true(cast(r.mesh, start, direction, 9, 0.3, &hit));
            assert_near(hit.distance * direction.x, TILES - 0.5 - 0.3, 1e-8);
            assert_vec_near(hit.normal, roam_vec(-1, 0, 0), 1e-7);
        }
        roam_mesh_destroy(r.mesh);
    }
}

/* Moves right up to each surface, with no skin, and carries on along it. Returns the distance covered. */
static double slide(roam_mesh *mesh, roam_vec3 *at, roam_vec3 move, double radius) {
    double covered = 0;
    for (int bounce = 0; bounce < 6 && roam_length(move) > 1e-9; bounce++) {
        const double length = roam_length(move);
        roam_hit hit = {.distance = length};
        cast(mesh, *at, roam_unit(move), length, radius, &hit);
        *at = roam_along(*at, roam_unit(move), hit.distance);
        move = roam_flattened(roam_scaled(move, 1 - hit.distance / length), hit.normal);
        covered += hit.distance;
    }
    return covered;
}

static void a_sliding_sphere_neither_sinks_nor_sticks(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int scene = 0; scene < 8; scene++) {
        room r;
        const roam_quat turn = scene < 2 ? roam_identity() : roam_rotation(random_direction(&seed), scene);
        build_room(&r, turn, roam_vec(scene % 2 * 5e6, 0, 0));
        roam_vec3 at = roam_plus(r.data.origin, roam_rotate(turn, roam_vec(2, 1, 2)));
        double covered = 0;
        for (int step = 0; step < 300; step++) {
            const double heading = random_in(&seed, 0, 2 * ROAM_PI);
            covered += slide(r.mesh, &at, roam_rotate(turn, roam_vec(cos(heading), -0.3, sin(heading))), 0.3);
            /* A turned room is flat only as far as floats go. */
            assert_at_least(brute_force_distance(&r.data, at), 0.3 - (scene == 0 ? 1e-12 : 1e-5));
        }
        assert_at_least(covered, 0.75 * 300);
        roam_mesh_destroy(r.mesh);
    }
}

static void a_sphere_skims_a_ledge_but_not_the_gentlest_ramp(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 400; round++) {
        const float rise = round % 2 ? (float)exp2(random_in(&seed, -30, -20)) : 0;
        const float xyz[] = {0, 0, -3, 0, 0, 3, 7, rise, 0, /* and the side below it */ 0, 0, -3, 0, 0, 3, 0, -1, 0};
        const roam_mesh_data data = {sizeof data, xyz, 6, .triangle_count = 2};
        roam_mesh *const mesh = roam_mesh_create(&data, NULL, NULL);
        const double radius = random_in(&seed, 0.1, 1), back = random_in(&seed, 1, 2);
        const roam_vec3 start = {-back, radius - random_in(&seed, 0, 1e-15), random_in(&seed, -1, 1)};
        roam_hit hit = {.distance = back};
        assert_int_equal(cast(mesh, start, roam_vec(1, 0, 0), 9, radius, &hit), rise > 0);
        assert_near(hit.distance, back, 1e-5);
        roam_mesh_destroy(mesh);
    }
}

static void rays_stop_at_their_length_and_hit_what_they_start_on(void **state) {
    (void)state;
    room r;
    build_room(&r, roam_identity(), zero);
    roam_hit hit;
    assert_false(cast(r.mesh, roam_vec(2, 0.5, 2), down, nextafter(0.5, 0), 0, &hit));
    assert_true(cast(r.mesh, roam_vec(2, 0.5, 2), down, 0.5, 0, &hit));
    assert_vec_near(hit.normal, roam_vec(0, 1, 0), 0);
    assert_true(cast(r.mesh, roam_vec(1.2, 0, 1.7), down, 1, 0, &hit));
    assert_near(hit.distance, 0, 0);
    assert_true(roam_mesh_nearest(r.mesh, &(roam_query){.origin = {1.25, 0, 1.5}}, &hit));
    assert_near(fabs(hit.normal.y), 1, 0);
    roam_mesh_destroy(r.mesh);
}

static void a_ray_misses_a_line_that_only_points_at_it(void **state) {
    (void)state;
    const float xyz[] = {1, 1, 0, 2, 2, 0, 3, 3, 0, -9, 9, 1, 9, -9, 1, 9, -9, 1};
    roam_mesh *const mesh =
        roam_mesh_create(&(roam_mesh_data){sizeof(roam_mesh_data), xyz, 6, .triangle_count = 2}, NULL, NULL);
    uint64_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        const roam_vec3 direction = random_direction(&seed);
        const double along = random_in(&seed, 0.9, 0.999);
        roam_hit hit;
        assert_false(cast(mesh, roam_along(roam_vec(along, along, 0), direction, -0.5), direction, 1, 0, &hit));
    }
    roam_mesh_destroy(mesh);
}

static void a_pick_takes_whichever_is_in_front(void **state) {
    (void)state;
    const float wall[] = {-9, -9, -10, 9, -9, -10, 0, 9, -10};
    const float points[] = {0.4F, 0, -5, 0.1F, 0, -5, 0.3F, 0, -5, 0, 0, -20, 0, 0, 1};
    const roam_mesh_data data = {sizeof data, wall, 3, NULL, 1, points, 5, .masks = (uint8_t[]){ROAM_MASK_PICK}};
    roam_mesh *const mesh = roam_mesh_create(&data, NULL, NULL);
    roam_query query = {.direction = {0, 0, -1}, .length = 99, .spread = 0.1, .mask = ROAM_MASK_PICK};
    roam_hit hit;
    assert_true(roam_mesh_pick(mesh, &query, &hit));
    assert_vec_near(hit.point, roam_vec(0.1F, 0, -5), 0);
    query.spread = 0.01;
    assert_true(roam_mesh_pick(mesh, &query, &hit));
    assert_vec_near(hit.point, roam_vec(0, 0, -10), 0);
    query.mask = ROAM_MASK_BODY;
    assert_true(roam_mesh_pick(mesh, &query, &hit));
    assert_vec_near(hit.point, roam_vec(0, 0, -20), 0);
    assert_false(roam_mesh_cast(mesh, &query, &hit));
    roam_mesh_destroy(mesh);
}

static void a_pick_finds_a_point_at_the_rim_of_its_cone(void **state) {
    (void)state;
    const roam_mesh_data data = make_sample(SAMPLE_CLOUD, 3000, 1, zero);
    roam_mesh *const mesh = roam_mesh_create(&data, NULL, NULL);
    uint64_t seed = 6;
    for (int round = 0; round < 200; round++) {
        /* It looks past the cloud, and is only just wide enough to catch one point. */
        const roam_vec3 direction = random_direction(&seed);
        const roam_vec3 aside = roam_unit(roam_cross(direction, random_direction(&seed)));
        const roam_vec3 eye = roam_along(roam_scaled(aside, 3), direction, -exp2(random_in(&seed, 1, 12)));
        double narrowest = INFINITY;
        for (const float *p = data.points; p < data.points + 3 * data.point_count; p += 3) {
            const roam_vec3 way = roam_minus(roam_vec(p[0], p[1], p[2]), eye);
            narrowest = fmin(narrowest, roam_length(roam_cross(way, direction)) / roam_dot(way, direction));
        }
        roam_hit hit;
        assert_true(roam_mesh_pick(mesh, &(roam_query){eye, direction, 1e4, .spread = narrowest * (1 + 1e-9)}, &hit));
        assert_false(roam_mesh_pick(mesh, &(roam_query){eye, direction, 1e4, .spread = narrowest * (1 - 1e-9)}, &hit));
    }
    roam_mesh_destroy(mesh);
    free_sample(&data);
}

static double extreme(uint64_t *seed) {
    static const double values[] = {0, 0, 1, 1, 0.3, -1, 1e-300, 1e-40, 1e-9, 1e9, 1e29, -1e39, DBL_MAX, INFINITY, NAN};
    const size_t count = COUNT(values);
    return values[(size_t)random_in(seed, 0, (double)count)];
}

static void extreme_queries_get_finite_answers_or_none(void **state) {
    (void)state;
    const double sizes[] = {0, 1e-42, 1e-20, 1, 9e29};
    roam_query_fn *const ask[] = {roam_mesh_cast, roam_mesh_nearest, roam_mesh_pick};
    uint64_t seed = 4;
    int hits = 0;
    for (size_t scene = 0; scene < COUNT(sizes); scene++) {
        const roam_mesh_data data = make_sample(SAMPLE_SOUP, 60, sizes[scene], zero);
        roam_mesh *const mesh = roam_mesh_create(&data, NULL, NULL);
        for (int i = 0; i < 9000; i++) {
            roam_query query = {.direction = i % 2 ? down : random_direction(&seed), .mask = ROAM_MASK_ALL};
            query.origin = roam_scaled(query.direction, -extreme(&seed));
            double *const fields[] = {&query.length, &query.radius, &query.spread, &query.origin.x, &query.direction.z};
            for (int field = 0; field < 3 + i % 5 / 2; field++) *fields[field] = extreme(&seed);
            roam_hit hit;
            if (!ask[i % 3](mesh, &query, &hit)) continue;
            hits++;
            assert_true(isfinite(hit.distance + roam_length(hit.point)));
            assert_at_least(hit.distance, 0);
            assert_near(roam_length(hit.normal), 1, 1e-12);
        }
        roam_mesh_destroy(mesh);
        free_sample(&data);
    }
    assert_at_least(hits, 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_leaks_through_seams),
        cmocka_unit_test(nothing_leaks_where_floats_are_coarse),
        cmocka_unit_test(a_touching_sphere_hits_only_if_it_moves_closer),
        cmocka_unit_test(a_sphere_slides_over_seams_to_the_far_wall),
        cmocka_unit_test(a_sliding_sphere_neither_sinks_nor_sticks),
        cmocka_unit_test(a_sphere_skims_a_ledge_but_not_the_gentlest_ramp),
        cmocka_unit_test(rays_stop_at_their_length_and_hit_what_they_start_on),
        cmocka_unit_test(a_ray_misses_a_line_that_only_points_at_it),
        cmocka_unit_test(a_pick_takes_whichever_is_in_front),
        cmocka_unit_test(a_pick_finds_a_point_at_the_rim_of_its_cone),
        cmocka_unit_test(extreme_queries_get_finite_answers_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
