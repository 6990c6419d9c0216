/* The character against walls, steps, slopes and ceilings. Each frame also checks that it is inside nothing. */
#include "support/arena.h"

static roam_vec3 end_of_walk(arena *c, const char *options, const char *keys, double seconds) {
    arena_floor(c);
    arena_open(c, roam_walk(), options);
    arena_hold(c, keys, seconds);
    assert_false(arena_wait(c, 2)->flags & ROAM_SHOT_MOVING);
    const roam_vec3 feet = arena_feet(c);
    arena_close(c);
    return feet;
}

TEST(a_thin_wall_stops_it_at_any_speed_and_frame_rate) {
    const char *const options[] = {"", "speed=900", "speed=50 tick=0"};
    for (size_t i = 0; i < COUNT(options); i++) {
        arena c = {.fps = i ? 1 : 60};
        arena_wall(&c, 2);
        assert_vec_near(end_of_walk(&c, options[i], "w^", 2), roam_vec(0, 0, 1.7), 0.005);
    }
}

TEST(a_bar_stops_it_at_any_height) {
    for (int tenths = 4; tenths <= 17; tenths++) {
        arena c = {0};
        arena_box(&c, roam_vec(-9, tenths / 10.0, 2), roam_vec(9, tenths / 10.0 + 0.01, 2.01));
        assert_near(end_of_walk(&c, "auto_crouch=0", "w", 1.5).z, 1.74, 0.045);
    }
}

TEST(it_slides_over_seams_at_full_speed) {
    arena c = {0};
    for (int i = -1; i < 40; i++) {
        arena_quad(&c, roam_vec(-2, 0, 0.37 * i), roam_vec(4, 0, 0), roam_vec(0, 0, 0.37));
        arena_quad(&c, roam_vec(0.4, 0, 0.37 * i), roam_vec(0, 3, 0), roam_vec(0, 0, 0.37));
    }
    arena_open(&c, roam_walk(), NULL);
    arena_keys(&c, "wa", true);
    arena_wait(&c, 1);
    while (c.time < 6) {
        const roam_vec3 before = arena_feet(&c);
        assert_true(arena_frame(&c)->body->on_ground);
        assert_vec_near(arena_feet(&c), roam_plus(before, roam_vec(0, 0, 3 / sqrt(2) / 60)), 1e-4);
    }
    arena_close(&c);
}

TEST(it_does_not_tremble_in_a_corner) {
    const double half_angles[] = {10, 25, 45, 60, 80}, leans[] = {0, 0.5, -0.2};
    for (size_t i = 0; i < COUNT(half_angles) * COUNT(leans); i++) {
        const double angle = roam_radians(half_angles[i / COUNT(leans)]), lean = leans[i % COUNT(leans)];
        arena c = {.fps = 144};
        arena_floor(&c);
        for (int side = -1; side <= 1; side += 2)
            arena_quad(&c, roam_vec(0.2, 0, 6), roam_vec(9 * side * sin(angle), 0, -9 * cos(angle)),
                       roam_vec(0, 3, 3 * lean / sin(angle)));
        arena_open(&c, roam_walk(), NULL);
        arena_keys(&c, "w^", true);
        const roam_vec3 cornered = arena_wait(&c, 4)->view.pose.position;
        while (c.time < 5) assert_vec_near(arena_frame(&c)->view.pose.position, cornered, 1e-3);
        assert_int_equal(c.shot->body->phase, ROAM_BODY_IDLE);
        arena_close(&c);
    }
}

TEST(it_climbs_a_step_up_to_its_limit) {
    const double heights[] = {0.02, 0.2, 0.349, 0.36, 0.6};
    for (size_t i = 0; i < 2 * COUNT(heights); i++) {
        arena c = {0};
        const double height = heights[i / 2];
        arena_box(&c, roam_vec(-9, 0, 0.5), roam_vec(9, height, 9));
        const roam_vec3 feet = end_of_walk(&c, i % 2 ? "speed=0.4" : NULL, "w", 2);
        assert_near(feet.y, height < 0.35 ? height : 0, 1e-6);
        assert_at_most(feet.z, height < 0.35 ? 9 : 0.201);
    }
}

TEST(it_climbs_a_slope_up_to_its_limit) {
    const double angles[] = {20, 49.5, 51, 70, 85};
    for (size_t i = 0; i < COUNT(angles); i++) {
        arena c = {0};
        arena_ramp(&c, 1, 1.5, angles[i]);
        assert_near(end_of_walk(&c, NULL, "w", 3).y, angles[i] < 50 ? 1.5 : 0, 0.005);
    }
    arena kerb = {0};
    arena_ramp(&kerb, 1, 0.3, 56);
    assert_near(end_of_walk(&kerb, NULL, "w", 1).y, 0.3, 1e-6);
}

TEST(jumping_does_not_get_it_up_a_cliff) {
    arena c = {0};
    arena_floor(&c);
    arena_ramp(&c, 1, 6, 55);
    arena_open(&c, roam_walk(), NULL);
    arena_keys(&c, "w", true);
    while (c.time < 8) assert_at_most(arena_hold(&c, " ", 0.1)->body->pose.position.y, 1.05);
    arena_close(&c);
}

TEST(it_keeps_to_the_ground_and_its_eye_glides_on_stairs) {
    arena c = {0};
    arena_floor(&c);
    for (int i = 0; i < 8; i++) arena_box(&c, roam_vec(-2, 0, 2 + 0.3 * i), roam_vec(2, 0.2 * (i + 1), 9 - 0.3 * i));
    arena_open(&c, roam_walk(), NULL);
    arena_keys(&c, "w", true);
    double top = 0, climb = 0;
    while (c.time < 4) {
        const double before = arena_eye(&c).y, climb_before = climb;
        assert_true(arena_frame(&c)->body->on_ground);
        climb = arena_eye(&c).y - before;
        assert_at_most(fabs(climb), 0.2 / 4);
        assert_at_most(fabs(climb - climb_before), 0.015);
        top = fmax(top, arena_eye(&c).y);
    }
    assert_near(top, 1.6 + 1.65, 0.01);
    assert_near(arena_feet(&c).y, 0, 1e-6);
    arena_close(&c);
}

TEST(it_ducks_under_a_beam_and_stands_up_after_it) {
    const double clearances[] = {1.75, 1.45, 1.22, 1.1};
    for (size_t i = 0; i < COUNT(clearances); i++) {
        arena c = {0};
        arena_floor(&c);
        arena_box(&c, roam_vec(-9, clearances[i], 2), roam_vec(9, 3, 4));
        arena_open(&c, roam_walk(), NULL);
        const roam_body *body = arena_hold(&c, "w", 1.1)->body;
        arena_wait(&c, 1);
        assert_near(body->stature, clearances[i] > 1.2 ? clearances[i] : 1.8, 0.006);
        assert_near(body->crouch, (1.8 - body->stature) / 0.6, 1e-9);
        arena_hold(&c, "w", 2);
        assert_true((arena_feet(&c).z > 4.5) == (clearances[i] > 1.2));
        assert_near(body->stature, 1.8, 0);
        arena_close(&c);
    }
}

TEST(it_does_not_duck_into_a_wall_that_leans) {
    arena c = {0};
    arena_floor(&c);
    arena_quad(&c, roam_vec(-9, 0, 3), roam_vec(18, 0, 0), roam_vec(0, 3, -1.5));
    arena_open(&c, roam_walk(), NULL);
    assert_near(arena_hold(&c, "w", 2)->body->stature, 1.8, 0);
    arena_close(&c);
}

TEST(it_goes_up_and_down_a_stair_under_a_low_floor) {
    arena c = {0};
    arena_floor(&c);
    for (int i = 1; i <= 15; i++)
        arena_box(&c, roam_vec(-1, 0.18 * i - 0.05, 1 + 0.17 * i),
                  roam_vec(1, 0.18 * i, i < 15 ? 1.19 + 0.17 * i : 30));
    arena_box(&c, roam_vec(-3, 2.5, -3), roam_vec(3, 2.7, 2.15));
    arena_open(&c, roam_walk(), NULL);
    assert_near(arena_hold(&c, "w", 2.5)->body->pose.position.y, 2.7, 1e-6);
    assert_near(arena_hold(&c, "s", 3.5)->body->pose.position.y, 0, 1e-6);
    arena_close(&c);
}

TEST(a_ceiling_ends_a_jump) {
    arena c = {0};
    arena_floor(&c);
    arena_box(&c, roam_vec(-9, 2, -9), roam_vec(9, 2.1, 9));
    arena_open(&c, roam_walk(), NULL);
    arena_keys(&c, " ", true);
    double top = 0;
    while (c.time < 0.25) top = fmax(top, arena_frame(&c)->body->pose.position.y);
    assert_near(top, 0.2, 0.01);
    assert_true(c.shot->body->on_ground);
    arena_close(&c);
}

TEST(it_rests_in_a_steep_groove_and_can_leave_it) {
    arena c = {0};
    for (int side = -1; side <= 1; side += 2)
        arena_quad(&c, roam_vec(0.3, -2, -30), roam_vec(0, 0, 60), roam_vec(2 * side, 4, 0));
    arena_open(&c, roam_walk(), NULL);
    assert_false(arena_wait(&c, 3)->flags & ROAM_SHOT_MOVING);
    assert_vec_near(arena_feet(&c), roam_vec(0.3, -2 + 0.3 * (sqrt(5) - 1), 0), 0.02);
    assert_at_least(arena_hold(&c, "w", 2)->body->pose.position.z, 5);
    assert_at_least(arena_hold(&c, " ", 0.3)->body->pose.position.y, -0.8);
    arena_close(&c);
}

TEST(it_falls_or_stays_in_a_groove_that_descends_and_never_creeps) {
    for (int tenths = 2; tenths <= 20; tenths += 3) {
        arena c = {0};
        const roam_vec3 down = roam_unit(roam_vec(0, -tenths, 10));
        for (int side = -1; side <= 1; side += 2)
            arena_quad(&c, roam_along(roam_vec(0.05, -3, 0), down, -9), roam_scaled(down, 900), roam_vec(side, 4, 0));
        arena_open(&c, roam_walk(), NULL);
        while (c.time < 2) {
            const roam_body before = *c.shot->body;
            if (arena_frame(&c)->body->on_ground && before.on_ground)
                assert_vec_near(arena_feet(&c), before.pose.position, 1e-9);
        }
        arena_close(&c);
    }
}

TEST(it_gets_out_of_geometry_with_or_without_a_nearest_point) {
    const roam_box traps[] = {{{-9, 0, 0.1}, {9, 3, 0.12}},     {{-9, 0, -0.1}, {9, 3, 0.1}},
                              {{-0.1, 0, -0.1}, {0.1, 3, 0.1}}, {{-1, 0, -1}, {1, 0.6, 1}},
                              {{-1, 0.85, -1}, {1, 0.9, 1}},    {{-9, 1.4, -9}, {9, 1.5, 9}}};
    for (size_t i = 0; i < 2 * COUNT(traps); i++) {
        arena c = {.casts_only = i % 2};
        arena_floor(&c);
        arena_box(&c, traps[i / 2].low, traps[i / 2].high);
        arena_open(&c, roam_chase(), NULL);
        const roam_vec3 freed = arena_frame(&c)->body->pose.position;
        assert_at_most(roam_length(freed), 1.5);
        assert_at_least(freed.y, -1e-6);
        assert_at_least(roam_distance(arena_hold(&c, "wa", 1)->body->pose.position, freed), 1);
        arena_close(&c);
    }
}

TEST(a_running_frame_asks_little_and_one_at_rest_nothing) {
    arena c = {0};
    arena_floor(&c);
    arena_wall(&c, 1);
    arena_wall(&c, -2);
    arena_open(&c, roam_chase(), NULL);
    arena_keys(&c, "wa^", true);
    arena_wait(&c, 1);
    c.queries = 0;
    assert_near(arena_hold(&c, "", 1)->body->velocity.x, 6 / sqrt(2), 0.01);
    assert_at_most((double)c.queries, 25 * 60);
    arena_keys(&c, "wa^", false);
    arena_wait(&c, 2);
    c.queries = 0;
    arena_wait(&c, 1);
    assert_int_equal(c.queries, 0);
    arena_close(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thin_wall_stops_it_at_any_speed_and_frame_rate),
        cmocka_unit_test(a_bar_stops_it_at_any_height),
        cmocka_unit_test(it_slides_over_seams_at_full_speed),
        cmocka_unit_test(it_does_not_tremble_in_a_corner),
        cmocka_unit_test(it_climbs_a_step_up_to_its_limit),
        cmocka_unit_test(it_climbs_a_slope_up_to_its_limit),
        cmocka_unit_test(jumping_does_not_get_it_up_a_cliff),
        cmocka_unit_test(it_keeps_to_the_ground_and_its_eye_glides_on_stairs),
        cmocka_unit_test(it_ducks_under_a_beam_and_stands_up_after_it),
        cmocka_unit_test(it_does_not_duck_into_a_wall_that_leans),
        cmocka_unit_test(it_goes_up_and_down_a_stair_under_a_low_floor),
        cmocka_unit_test(a_ceiling_ends_a_jump),
        cmocka_unit_test(it_rests_in_a_steep_groove_and_can_leave_it),
        cmocka_unit_test(it_falls_or_stays_in_a_groove_that_descends_and_never_creeps),
        cmocka_unit_test(it_gets_out_of_geometry_with_or_without_a_nearest_point),
        cmocka_unit_test(a_running_frame_asks_little_and_one_at_rest_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
