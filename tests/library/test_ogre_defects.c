/* What is wrong with Ogre's character sample, and right in chase. */
#include "support/arena.h"

#include <fenv.h>

static const char *const both_presets[] = {"", "preset=ogre"};

static roam_pose pose_after_play(const char *options, double fps, roam_vec3 *feet) {
    arena c = {.fps = fps};
    arena_open(&c, roam_chase(), options);
    assert_ok(roam_look(c.cam, c.time, 300, 40));
    arena_hold(&c, "w", 1);
    arena_hold(&c, "wd ", 1);
    arena_hold(&c, "s", 1);
    const roam_pose pose = c.shot->view.pose;
    *feet = arena_feet(&c);
    arena_close(&c);
    return pose;
}

TEST(the_frame_rate_makes_no_difference_however_long_the_frames) {
    const double rates[] = {1, 4, 15, 144};
    for (size_t i = 0; i < 2 * COUNT(rates); i++) {
        roam_vec3 usual_feet, feet;
        const roam_pose usual = pose_after_play(both_presets[i % 2], 60, &usual_feet);
        const roam_pose pose = pose_after_play(both_presets[i % 2], rates[i / 2], &feet);
        assert_at_least(roam_length(feet), 1);
        assert_vec_near(feet, usual_feet, 1e-6);
        assert_vec_near(pose.position, usual.position, 1e-6);
    }
}

TEST(a_jump_is_a_parabola_and_a_long_step_does_not_overshoot) {
    for (int fps = 4; fps <= 256; fps *= 4) {
        arena c = {.fps = fps};
        arena_open(&c, roam_chase(), "tick=0 gravity=90 jump_height=5");
        const double eye_height = arena_eye(&c).y;
        assert_near(arena_hold(&c, " ", 0.5)->body->pose.position.y, 30 * 0.5 - 45 * 0.25, 1e-9);
        while (c.time < 3) assert_at_least(arena_frame(&c)->view.pose.position.y, eye_height - 1e-9);
        arena_close(&c);
    }
}

TEST(a_straight_run_divides_nothing_by_zero) {
    for (size_t i = 0; i < COUNT(both_presets); i++) {
        arena c = {0};
        arena_open(&c, roam_chase(), both_presets[i]);
        feclearexcept(FE_ALL_EXCEPT);
        arena_hold(&c, "w", 2);
        assert_int_equal(fetestexcept(FE_INVALID | FE_DIVBYZERO), 0);
        arena_close(&c);
    }
}

TEST(keys_relative_to_the_body_do_not_shake_it) {
    const char *const schemes[] = {"steering=tank", "steering=strafe", "boom=behind"};
    for (size_t i = 0; i < 2 * COUNT(schemes); i++) {
        arena c = {0};
        arena_open(&c, roam_chase(), schemes[i / 2]);
        arena_keys(&c, i % 2 ? "s" : "w", true);
        while (c.time < 1) assert_near(arena_frame(&c)->body->heading, 0, 0);
        assert_vec_near(c.shot->body->velocity, roam_vec(0, 0, i % 2 ? -3 : 3), 1e-9);
        arena_close(&c);
    }
}

TEST(an_about_turn_always_goes_left) {
    for (int heading = -180; heading < 180; heading += 15) {
        arena c = {0};
        arena_open(&c, roam_chase(), NULL);
        assert_ok(roam_stand(c.cam, &(roam_vec3){0, 0, 0}, heading));
        assert_ok(roam_home(c.cam, 0, 0));
        arena_keys(&c, "s", true);
        double turned = 0;
        while (c.time < 1) {
            const double turn = remainder(arena_frame(&c)->body->heading - heading - turned, 360);
            assert_near(turn, 6, 6 + 1e-9);
            turned += turn;
        }
        assert_near(turned, 180, 1e-9);
        arena_close(&c);
    }
}

TEST(the_floor_stops_the_eye_and_the_distance_is_kept) {
    arena c = {0};
    arena_floor(&c);
    arena_open(&c, roam_chase(), "distance=10");
    assert_ok(roam_look(c.cam, c.time, 0, -300));
    assert_near(arena_wait(&c, 2)->view.pose.position.y, 0.15, 1e-6);
    assert_ok(roam_look(c.cam, c.time, 0, 300));
    assert_near(arena_wait(&c, 2)->target_distance, 10, 1e-9);
    arena_close(&c);
}

TEST(steps_past_a_limit_are_clamped_and_zooms_cancel) {
    arena c = {0};
    arena_open(&c, roam_chase(), "smoothing=0 wheel_smoothing=0");
    assert_ok(roam_look(c.cam, c.time, 0, -6000));
    arena_frame(&c);
    assert_near(arena_pitch(&c), 60, 1e-9);
    arena_keys(&c, "w", true);
    for (int i = 0; i < 20; i++) {
        assert_ok(roam_wheel(c.cam, c.time, i % 2 ? -1 : 1, 0, 0));
        assert_near(arena_frame(&c)->view.distance, i % 2 ? 4 : 4.5 * 0.88 - 0.5, 1e-9);
    }
    assert_ok(roam_wheel(c.cam, c.time, -100, 0, 0));
    assert_near(arena_frame(&c)->view.distance, 25, 1e-9);
    arena_close(&c);
}

TEST(the_eye_starts_at_its_goal_and_keeps_to_the_orbit) {
    const char *const booms[] = {"boom=free", "boom=behind"};
    for (size_t i = 0; i < COUNT(booms); i++) {
        arena c = {0};
        arena_open(&c, roam_chase(), booms[i]);
        const roam_vec3 start = arena_eye(&c);
        assert_at_most(start.z, -3.9);
        assert_vec_near(arena_wait(&c, 1)->view.pose.position, start, 0);
        assert_ok(roam_look(c.cam, c.time, 1200, 0));
        while (c.time < 2) assert_near(arena_frame(&c)->target_distance, 4, 1e-9);
        assert_near(fabs(arena_heading(&c)), 180, 1e-6);
        arena_close(&c);
    }
}

TEST(a_jump_or_a_tap_of_the_opposite_key_does_not_end_a_run) {
    arena c = {0};
    arena_open(&c, roam_chase(), NULL);
    arena_keys(&c, "w^", true);
    arena_wait(&c, 1);
    arena_keys(&c, " ", true);
    while (c.time < 2.5) assert_near(arena_frame(&c)->body->velocity.z, 6, 1e-9);
    arena_hold(&c, "s", 0.1);
    assert_near(arena_wait(&c, 1)->body->velocity.z, 6, 1e-9);
    arena_close(&c);
}

TEST(neither_pitch_nor_lag_skews_a_course) {
    arena c = {0};
    arena_open(&c, roam_chase(), "start_pitch=-60 eye_half_life=0.3");
    assert_near(arena_hold(&c, "wa", 2)->body->heading, 45, 1e-9);
    assert_near(arena_hold(&c, "d", 2)->body->heading, -90, 1e-9);
    arena_close(&c);
}

TEST(from_behind_it_stays_close_and_centred_at_any_pitch) {
    arena c = {0};
    arena_open(&c, roam_chase(), "boom=behind start_pitch=-60");
    arena_hold(&c, "a", 0.4);
    assert_near(arena_hold(&c, "w^", 2)->target_distance, 4, 0.4);
    assert_near(arena_heading(&c), 60, 1e-6);
    assert_near(arena_hold(&c, "s^", 2)->target_distance, 4, 0.4);
    assert_near(arena_heading(&c), 60, 1e-6);
    arena_close(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_rate_makes_no_difference_however_long_the_frames),
        cmocka_unit_test(a_jump_is_a_parabola_and_a_long_step_does_not_overshoot),
        cmocka_unit_test(a_straight_run_divides_nothing_by_zero),
        cmocka_unit_test(keys_relative_to_the_body_do_not_shake_it),
        cmocka_unit_test(an_about_turn_always_goes_left),
        cmocka_unit_test(the_floor_stops_the_eye_and_the_distance_is_kept),
        cmocka_unit_test(steps_past_a_limit_are_clamped_and_zooms_cancel),
        cmocka_unit_test(the_eye_starts_at_its_goal_and_keeps_to_the_orbit),
        cmocka_unit_test(a_jump_or_a_tap_of_the_opposite_key_does_not_end_a_run),
        cmocka_unit_test(neither_pitch_nor_lag_skews_a_course),
        cmocka_unit_test(from_behind_it_stays_close_and_centred_at_any_pitch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
