/* Which ways are found, and what they are like. */
#include "support/cottage.h"
#include "support/site.h"

/* On the curve as it is played. */
static double clearance_of(const roam_path *path) {
    const roam_path_style style = {.size = sizeof style, .flags = ROAM_PATH_SPLINE};
    roam_vec3 before = roam_path_sample(path, &style, 0).pose.position;
    double least = 1;
    for (int frame = 1; frame <= 50 * roam_path_duration(path, &style) + 1; frame++) {
        const roam_vec3 eye = roam_path_sample(path, &style, frame / 50.0).pose.position;
        least = judge_gap(site.world, before, eye, least);
        before = eye;
    }
    return least;
}

static const roam_route *assert_reaches(bool on_foot, roam_vec3 from, roam_vec3 to) {
    const roam_route *route = plan_route(site_planner, on_foot, from, to);
    assert_int_equal(route->status, ROAM_ROUTE_REACHED);
    assert_vec_near(route->end, on_foot ? to : roam_plus(to, roam_vec(0, 1.4, 0)), on_foot ? 0.3 : 0);
    assert_at_least(clearance_of(route->path), on_foot ? 0.1 : 0.15);
    return route;
}

static int32_t status_of(bool on_foot, roam_vec3 from, roam_vec3 to) {
    return plan_route(site_planner, on_foot, from, to)->status;
}

static void assert_tours_cottage(void) {
    for (int on_foot = 0; on_foot < 2; on_foot++) {
        /* By the middle of the door it is 12.05 m. */
        assert_near(assert_reaches(on_foot, COTTAGE_PANTRY, COTTAGE_HALL)->length, 12.2, 0.4);
        assert_reaches(on_foot, COTTAGE_PANTRY, COTTAGE_LOFT);
        assert_reaches(on_foot, COTTAGE_LOFT, COTTAGE_HALL);
    }
}

TEST(ways_lead_through_doors_and_up_stairs) {
    cottage_build(&site);
    open_site(NULL);
    assert_tours_cottage();
}

TEST(a_host_needs_only_casts_and_may_answer_in_floats) {
    site.casts_only = true;
    site.float_offset = 300;
    cottage_build(&site);
    open_site(NULL);
    assert_tours_cottage();
}

TEST(the_walls_need_not_lie_along_the_grid) {
    uint64_t seed = 5;
    for (int i = 0; i < 6; i++) {
        if (i > 0) close_site(NULL);
        const roam_quat turn = roam_rotation(roam_vec(0, 1, 0), random_in(&seed, 0, 2 * ROAM_PI));
        const roam_vec3 below = {random_in(&seed, 0.4, 3.6), 0, random_in(&seed, 0.4, 7.6)};
        const roam_vec3 above = {random_in(&seed, 0.4, 11.6), 3, random_in(&seed, 0.4, 6.4)};
        cottage_build(&site);
        carry_site(turn, 1);
        open_site(NULL);
        assert_reaches(true, roam_rotate(turn, below), roam_rotate(turn, above));
        assert_reaches(false, roam_rotate(turn, above), roam_rotate(turn, below));
    }
}

TEST(any_up_axis_and_unit_give_the_same_way) {
    cottage_build(&site);
    open_site(NULL);
    const double walked = plan_route(site_planner, true, COTTAGE_PANTRY, COTTAGE_LOFT)->length;
    const double flown = plan_route(site_planner, false, COTTAGE_PANTRY, COTTAGE_LOFT)->length;
    close_site(NULL);

    const roam_quat turn = roam_arc(roam_vec(0, 1, 0), roam_vec(-1, 0, 0));
    const roam_vec3 from = roam_scaled(roam_rotate(turn, COTTAGE_PANTRY), 1000), lift = {-1400, 0, 0};
    const roam_vec3 to = roam_scaled(roam_rotate(turn, COTTAGE_LOFT), 1000);
    cottage_build(&site);
    carry_site(turn, 1000);
    open_site(NULL);
    assert_ok(roam_set(site.cam, ROAM_LIVE, "up=-x unit=1000"));
    assert_near(plan_route(site_planner, true, from, to)->length / 1000, walked, 0.03 * walked);
    assert_ok(
        roam_plan_flight(site_planner, &(roam_pose){roam_plus(from, lift), roam_identity()}, roam_plus(to, lift)));
    assert_near(roam_plan(site_planner, 0)->length / 1000, flown, 0.03 * flown);
    assert_int_equal(roam_plan(site_planner, 0)->status, ROAM_ROUTE_REACHED);
}

/* Two closed rooms, 8 m wide, with a hole in the wall z = 0 between them. */
static void build_two_rooms(double left, double width, double low, double high) {
    arena_box(&site, roam_vec(-4, 0, -6), roam_vec(4, 3, 6));
    arena_box(&site, roam_vec(-4, 0, 0), roam_vec(left, 3, 0.2));
    arena_box(&site, roam_vec(left + width, 0, 0), roam_vec(4, 3, 0.2));
    arena_box(&site, roam_vec(left, high, 0), roam_vec(left + width, 3, 0.2));
    if (low > 0) arena_box(&site, roam_vec(left, 0, 0), roam_vec(left + width, low, 0.2));
}

#define FIRST_ROOM roam_vec(-3, 0, -4)
#define SECOND_ROOM roam_vec(-3, 0, 4)

TEST(a_tight_gap_is_found_wherever_it_is) {
    for (int i = 0; i < 16; i++) {
        const bool on_foot = i % 2;
        const double shift = 0.053 * i;
        if (i > 0) close_site(NULL);
        build_two_rooms(1 + shift, on_foot ? 0.66 : 0.45, on_foot ? 0 : 0.9 + shift, on_foot ? 2 : 1.35 + shift);
        open_site(NULL);
        assert_reaches(on_foot, FIRST_ROOM, SECOND_ROOM);
    }
}

TEST(a_walk_is_for_the_cameras_own_character) {
    build_two_rooms(1, 0.9, 0.3, 1.7);
    open_site(NULL);
    assert_reaches(true, FIRST_ROOM, SECOND_ROOM);
    static const char *const hindrances[][2] = {{"auto_crouch=0", "auto_crouch=1"},
                                                {"body_radius=0.5", "body_radius=0.3"},
                                                {"step_height=0.1", "step_height=0.35"}};
    for (size_t i = 0; i < COUNT(hindrances); i++) {
        assert_ok(roam_set(site.cam, ROAM_LIVE, hindrances[i][0]));
        assert_int_equal(status_of(true, FIRST_ROOM, SECOND_ROOM), ROAM_ROUTE_NO_WAY);
        assert_ok(roam_set(site.cam, ROAM_LIVE, hindrances[i][1]));
        assert_int_equal(status_of(true, FIRST_ROOM, SECOND_ROOM), ROAM_ROUTE_REACHED);
    }
}

TEST(a_walk_keeps_back_from_drops) {
    arena_floor(&site);
    arena_box(&site, roam_vec(0, 0, 0), roam_vec(10, 2, 1.2));
    arena_box(&site, roam_vec(0, 0, 1.2), roam_vec(1.2, 2, 10));
    open_site(NULL);
    const roam_path *path = assert_reaches(true, roam_vec(9, 2, 0.6), roam_vec(0.6, 2, 9))->path;
    for (int32_t i = 0; i < roam_path_count(path); i++) {
        const roam_vec3 eye = roam_path_keys(path)[i].pose.position;
        assert_at_least(hypot(fmax(0, 1.2 - eye.x), fmax(0, 1.2 - eye.z)), 0.2);
        assert_near(eye.y, 3.65, 0.01);
    }
}

TEST(a_walk_takes_no_jump_and_no_fall) {
    const roam_vec3 top = {5, 0.7, 0}, ground = {-3, 0, 4};
    arena_floor(&site);
    arena_box(&site, roam_vec(4, 0, -1), roam_vec(6, 0.7, 1));
    open_site(NULL);
    const roam_route *route = plan_route(site_planner, true, ground, top);
    assert_int_equal(route->status, ROAM_ROUTE_NO_WAY);
    assert_near(route->end.y, 0, 1e-6);
    assert_vec_near(route->end, top, hypot(1.3, 0.7) + 0.1);
    route = plan_route(site_planner, true, top, ground);
    assert_int_equal(route->status, ROAM_ROUTE_NO_WAY);
    assert_near(route->end.y, 0.7, 1e-6);
    assert_at_least(fmin(route->end.x - 4, 1 - route->end.z), 0.195);
}

TEST(with_no_way_it_leads_to_the_nearest_place) {
    cottage_build(&site);
    open_site(NULL);
    for (int on_foot = 0; on_foot < 2; on_foot++) {
        const double height = on_foot ? 0 : 1.4;
        const roam_route *route = plan_route(site_planner, on_foot, COTTAGE_LOFT, COTTAGE_VAULT);
        assert_int_equal(route->status, ROAM_ROUTE_NO_WAY);
        assert_vec_near(route->end, roam_vec(8.7, height, 1.5), 0.3);
        assert_at_least(clearance_of(route->path), 0.15);

        route = plan_route(site_planner, on_foot, COTTAGE_VAULT, COTTAGE_HALL);
        assert_int_equal(route->status, ROAM_ROUTE_NO_WAY);
        assert_vec_near(route->end, roam_vec(9.4, height, 1), 0.3);

        route = plan_route(site_planner, on_foot, COTTAGE_HALL, roam_vec(-30, 0, 2));
        assert_int_equal(route->status, ROAM_ROUTE_NO_WAY);
        assert_near(route->end.x, 0.3, 0.15);
    }
}

TEST(a_flight_starts_and_ends_exactly_unless_that_is_too_near_a_surface) {
    cottage_build(&site);
    open_site(NULL);
    const roam_pose from = {{0.16, 1, 1}, {0, 0, 0, 0}};
    assert_ok(roam_plan_flight(site_planner, &from, roam_vec(6, 0.16, 1)));
    const roam_route *route = roam_plan(site_planner, 0);
    const roam_keyframe *keys = roam_path_keys(route->path);
    assert_int_equal(route->status, ROAM_ROUTE_REACHED);
    assert_vec_near(keys[0].pose.position, from.position, 1e-12);
    assert_vec_near(keys[roam_path_count(route->path) - 1].pose.position, roam_vec(6, 0.16, 1), 1e-12);
    assert_at_least(roam_dot(roam_forward_of(keys[0].pose.orientation), roam_unit(roam_vec(3.8, 0, 5.4))), 0.9);

    assert_ok(roam_plan_flight(site_planner, &from, roam_vec(6, 0.05, 1)));
    assert_int_equal(roam_plan(site_planner, 0)->status, ROAM_ROUTE_NO_WAY);
    assert_vec_near(route->end, roam_vec(6, 0.2, 1), 0.05);
}

TEST(a_walk_goes_to_the_floor_under_a_point) {
    cottage_build(&site);
    open_site(NULL);
    const roam_route *route = plan_route(site_planner, true, COTTAGE_PANTRY, roam_vec(6, 1.65, 1));
    assert_int_equal(route->status, ROAM_ROUTE_REACHED);
    assert_vec_near(route->end, COTTAGE_HALL, 0.02);
    assert_near(assert_reaches(true, COTTAGE_HALL, COTTAGE_HALL)->length, 0, 1e-9);
}

TEST(with_no_floor_it_walks_on_the_level_of_its_feet) {
    arena_box(&site, roam_vec(-3, -1, 0), roam_vec(3, 3, 0.2));
    open_site(NULL);
    assert_near(assert_reaches(true, roam_vec(0, 0, -4), roam_vec(0, 0, 4))->length, 10.7, 0.4);
    close_site(NULL);
    open_site(NULL);
    for (int on_foot = 0; on_foot < 2; on_foot++)
        assert_near(plan_route(site_planner, on_foot, roam_vec(0, 0, 0), roam_vec(30, 0, 40))->length, 50, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(ways_lead_through_doors_and_up_stairs, close_site),
        cmocka_unit_test_teardown(a_host_needs_only_casts_and_may_answer_in_floats, close_site),
        cmocka_unit_test_teardown(the_walls_need_not_lie_along_the_grid, close_site),
        cmocka_unit_test_teardown(any_up_axis_and_unit_give_the_same_way, close_site),
        cmocka_unit_test_teardown(a_tight_gap_is_found_wherever_it_is, close_site),
        cmocka_unit_test_teardown(a_walk_is_for_the_cameras_own_character, close_site),
        cmocka_unit_test_teardown(a_walk_keeps_back_from_drops, close_site),
        cmocka_unit_test_teardown(a_walk_takes_no_jump_and_no_fall, close_site),
        cmocka_unit_test_teardown(with_no_way_it_leads_to_the_nearest_place, close_site),
        cmocka_unit_test_teardown(a_flight_starts_and_ends_exactly_unless_that_is_too_near_a_surface, close_site),
        cmocka_unit_test_teardown(a_walk_goes_to_the_floor_under_a_point, close_site),
        cmocka_unit_test_teardown(with_no_floor_it_walks_on_the_level_of_its_feet, close_site),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
