#include "support/check.h"

#include <roam/mesh.h>

#include "builtin/island.h"
#include "builtin/level.h"

static const roam_vec3 UP = {0, 1, 0}, DOWN = {0, -1, 0};
static const double RADIUS = 0.3, TALL = 1.8, STEP = 0.35;

static scene *level;
static roam_mesh *mesh;

static int build(void **state) {
    (void)state;
    failure why;
    level = level_create(&why);
    const roam_mesh_data data = {.size = sizeof data,
                                 .vertices = level->vertices.positions,
                                 .vertex_count = level->vertices.count,
                                 .indices = level->indices,
                                 .triangle_count = level->triangle_count};
    mesh = roam_mesh_create(&data, NULL, NULL);
    return mesh ? 0 : -1;
}

static int destroy(void **state) {
    (void)state;
    roam_mesh_destroy(mesh);
    scene_free(level);
    return 0;
}

static bool cast(roam_vec3 from, roam_vec3 direction, double length, double radius, roam_hit *hit) {
    const roam_query query = {
        .origin = from, .direction = direction, .length = length, .radius = radius, .mask = ROAM_MASK_ALL};
    return roam_mesh_cast(mesh, &query, hit);
}

static bool is_clear(roam_vec3 centre, double radius) {
    roam_hit hit;
    return !roam_mesh_nearest(mesh, &(roam_query){.origin = centre, .radius = radius, .mask = ROAM_MASK_ALL}, &hit);
}

/* Whether a body can go in a straight line, in short steps, with ground no steeper than 45 degrees under it. */
static bool walk(roam_vec3 *feet, roam_vec2 to) {
    const roam_vec3 way = {to.x - feet->x, 0, to.y - feet->z};
    const int steps = (int)ceil(roam_length(way) / 0.05);
    for (int i = 0; i < steps; i++) {
        roam_hit hit;
        const roam_vec3 knee = roam_along(roam_along(*feet, way, 1.0 / steps), UP, STEP);
        if (!cast(knee, DOWN, 2 * STEP, 0, &hit) || hit.normal.y < M_SQRT1_2) return false;
        *feet = hit.point;
        for (int ball = 0; ball <= 3; ball++)
            if (!is_clear(roam_along(*feet, UP, STEP + RADIUS + ball * (TALL - STEP - 2 * RADIUS) / 3), RADIUS))
                return false;
    }
    return true;
}

static roam_vec3 walk_route(roam_vec3 feet, const roam_vec2 *route, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!walk(&feet, route[i])) fail_msg("stuck at %.2f %.2f %.2f", feet.x, feet.y, feet.z);
    return feet;
}

static void every_room_can_be_walked_through(void **state) {
    (void)state;
    static const roam_vec2 route[] = {{-4, 0}, {-4, -7}, {-9, -7}, {1, -7}, {1, -12.5}};
    assert_near(walk_route(level_stand().feet, route, COUNT(route)).y, 0, 0.05);
}

static void the_stair_and_the_ramp_meet_on_the_roof(void **state) {
    (void)state;
    static const roam_vec2 up[] = {{-2, 0}, {4, -1}, {4, -9.5}, {1, -9.5}, {1, -5}, {-4.45, -5}, {-4.45, -9}};
    static const roam_vec2 down[] = {{-4.45, -5.5}, {-12.4, -5.5}, {-12.4, 10}};
    const roam_vec3 loft = walk_route(level_stand().feet, up, COUNT(up));
    assert_near(loft.y, 3.6, 1e-5);
    assert_near(walk_route(loft, down, COUNT(down)).y, 0, 0.05);
}

static void the_tower_can_be_climbed(void **state) {
    (void)state;
    static const roam_vec2 route[] = {{-2, 0}, {9, -2.5}};
    roam_vec3 feet = walk_route(level_stand().feet, route, COUNT(route));
    for (int heading = -15; heading <= 330; heading += 15) {
        const roam_vec3 at = polar(heading, 2.8, 0);
        feet = walk_route(feet, &(roam_vec2){11 + at.x, at.z - 6}, 1);
    }
    assert_near(feet.y, 7.2, 1e-5);
}

static void the_temple_can_be_reached_from_the_road(void **state) {
    (void)state;
    const roam_vec2 route[] = {{summit().x, summit().z}};
    assert_near(walk_route(polar(SUMMIT_HEADING, ROAD_MIDDLE, 0), route, COUNT(route)).y, summit().y + 3 * RISE, 1e-5);
}

static void the_road_is_level_and_clear(void **state) {
    (void)state;
    for (int heading = 0; heading < 360; heading++) {
        roam_hit hit;
        const roam_vec3 above = polar(heading, roam_length(level_road().feet), 2);
        assert_true(is_clear(above, 1.9));
        assert_true(cast(above, DOWN, 3, 0, &hit));
        assert_near(hit.point.y, 0, 1e-6);
    }
}

static void the_ground_has_no_holes_and_the_shore_no_way_out(void **state) {
    (void)state;
    uint64_t seed = 7;
    roam_hit hit;
    for (int i = 0; i < 20000; i++) {
        const roam_vec3 spot =
            roam_plus(roam_vec(-4, 20, -5), polar(random_in(&seed, 0, 360), 32 * sqrt(random_in(&seed, 0, 1)), 0));
        assert_true(cast(spot, DOWN, 20.1, 0, &hit));
    }
    for (int heading = 0; heading < 720; heading++) {
        bool stopped = false;
        for (int step = 0; step < 70 && !stopped; step++) {
            roam_vec3 knee = roam_plus(roam_vec(-4, 0, -5), polar(heading / 2.0, 31 + 0.1 * step, 0));
            knee.y = ground_height(knee.x, knee.z) + 2 * STEP;
            stopped = cast(knee, polar(heading / 2.0, 1, 0), 0.1, 0, &hit);
        }
        assert_true(stopped);
    }
}

static void the_views_and_the_drone_are_in_the_open(void **state) {
    (void)state;
    roam_viewpoint views[LEVEL_VIEWPOINTS];
    roam_hit hit;
    level_viewpoints(views);
    for (int i = 0; i < LEVEL_VIEWPOINTS; i++)
        assert_false(cast(views[i].view.pose.position, roam_forward_of(views[i].view.pose.orientation), 3, 0.3, &hit));
    for (int i = 0; i < 800; i++) {
        const roam_pose pose = drone_pose(i * 0.05);
        const roam_vec3 travel = roam_unit(roam_minus(drone_pose(i * 0.05 + 0.01).position, pose.position));
        assert_true(is_clear(pose.position, 1));
        assert_at_least(roam_dot(roam_rotate(pose.orientation, roam_vec(0, 0, 1)), travel), 0.9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_room_can_be_walked_through),
        cmocka_unit_test(the_stair_and_the_ramp_meet_on_the_roof),
        cmocka_unit_test(the_tower_can_be_climbed),
        cmocka_unit_test(the_temple_can_be_reached_from_the_road),
        cmocka_unit_test(the_road_is_level_and_clear),
        cmocka_unit_test(the_ground_has_no_holes_and_the_shore_no_way_out),
        cmocka_unit_test(the_views_and_the_drone_are_in_the_open),
    };
    return cmocka_run_group_tests(tests, build, destroy);
}
