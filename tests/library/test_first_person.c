#include "support/trial.h"

static roam_vec3 way_for_keys(const char *options, const char *letters, bool shift) {
    trial t;
    trial_open(&t, roam_first_person(), options);
    assert_ok(roam_look_at(t.cam, t.time, roam_vec(0, 9, 0), roam_vec(0, 5, -3), NULL, 0));
    assert_ok(roam_key(t.cam, t.time, ROAM_KEY_SHIFT, shift));
    for (const char *c = letters; *c; c++) assert_int_equal(roam_key(t.cam, t.time, letter_key(*c), true), 1);
    trial_wait(&t, 1);
    assert_ok(roam_blur(t.cam, t.time));
    const roam_vec3 way = roam_minus(trial_settle(&t).pose.position, roam_vec(0, 9, 0));
    trial_close(&t);
    return way;
}

TEST(keys_move_it_at_its_top_speed) {
    assert_vec_near(way_for_keys("top_speed=5", "w", false), roam_vec(0, -4, -3), 1e-4);
    assert_vec_near(way_for_keys("top_speed=5", "a", true), roam_vec(-20, 0, 0), 1e-4);
    assert_vec_near(way_for_keys("top_speed=5", "e", false), roam_vec(0, 5, 0), 1e-4);
    assert_vec_near(way_for_keys("top_speed=5 vertical_lock=0", "e", false), roam_vec(0, 3, -4), 1e-4);
    assert_near(roam_length(way_for_keys("top_speed=5", "wdq", false)), 5, 1e-4);
    assert_vec_near(way_for_keys("top_speed=5", "ws", false), roam_vec(0, 0, 0), 0);
}

TEST(it_can_slow_down_near_surfaces) {
    assert_near(way_for_keys("top_speed=100 slow_near_surfaces=1", "d", false).x, 17, 1.5);
}

TEST(it_rolls_only_when_unlocked) {
    for (int locked = 0; locked < 2; locked++) {
        trial t;
        trial_open(&t, roam_first_person(), locked ? NULL : "vertical_lock=0");
        const roam_quat before = trial_shot(&t)->view.pose.orientation;
        trial_hold(&t, letter_key('x'), 0.75);
        const roam_quat after = trial_settle(&t).pose.orientation;
        assert_vec_near(roam_up_of(after), locked ? roam_up_of(before) : roam_right_of(before), 1e-9);
        trial_close(&t);
    }
}

TEST(it_stops_at_the_pole_and_ogre_goes_over) {
    for (int ogre = 0; ogre < 2; ogre++) {
        trial t;
        trial_open(&t, roam_first_person(), ogre ? "preset=ogre" : NULL);
        assert_ok(roam_look_from(t.cam, t.time, ROAM_SIDE_FRONT, 0));
        assert_ok(roam_look(t.cam, t.time, 0, -1200));
        assert_vec_near(roam_forward_of(trial_settle(&t).pose.orientation),
                        ogre ? roam_vec(0, 0, 1) : roam_vec(0, 1, 0), 1e-9);
        assert_ok(roam_look(t.cam, t.time, 600, 0));
        assert_vec_near(roam_right_of(trial_settle(&t).pose.orientation), roam_vec(0, 0, 1), 1e-9);
        trial_close(&t);
    }
}

static double speed_now(trial *t) {
    const roam_vec3 before = trial_shot(t)->view.pose.position;
    trial_wait(t, 1e-4);
    return roam_distance(before, trial_shot(t)->view.pose.position) / 1e-4;
}

TEST(ogre_reaches_its_top_speed_in_a_tenth_and_coasts_fifteen) {
    const double rates[] = {4, 15, 240};
    for (size_t i = 0; i < COUNT(rates); i++) {
        trial t;
        trial_open(&t, roam_first_person(), "preset=ogre");
        t.fps = rates[i];
        assert_ok(roam_key(t.cam, t.time, ROAM_KEY_UP, true));
        trial_wait(&t, 0.05);
        assert_near(speed_now(&t), 75, 0.2);
        trial_wait(&t, 0.05);
        assert_near(speed_now(&t), 150, 1e-4);
        trial_hold(&t, ROAM_KEY_SHIFT, 0.5);
        trial_wait(&t, 0.1);
        assert_near(speed_now(&t), 150 + 2850 / exp(1), 30);
        trial_wait(&t, 3);
        assert_ok(roam_key(t.cam, t.time, ROAM_KEY_UP, false));
        const roam_vec3 released = trial_shot(&t)->view.pose.position;
        assert_near(roam_distance(released, trial_settle(&t).pose.position), 15, 1e-3);
        trial_close(&t);
    }
}

TEST(the_wheel_adds_up_and_cancels) {
    trial t;
    trial_open(&t, roam_first_person(), NULL);
    for (int i = 0; i < 100; i++, trial_wait(&t, 0.008)) trial_wheel(&t, 0.01, GROUND_PIXEL);
    assert_at_most(roam_length(trial_settle(&t).pose.position), roam_length(TRIAL_EYE) - 1);
    trial_wheel(&t, -1, SKY_PIXEL);
    assert_vec_near(trial_settle(&t).pose.position, TRIAL_EYE, 1e-9);
    trial_close(&t);
}

static void away_from_origin(__attribute__((unused)) void *user, const roam_vec3 *position, roam_vec3 *up) {
    *up = *position;
}

TEST(on_a_globe_the_horizon_stays_level) {
    trial t;
    trial_open(&t, roam_first_person(), "top_speed=10");
    roam_world_up(t.cam, away_from_origin, NULL);
    assert_ok(roam_look_at(t.cam, t.time, roam_vec(0, 10, 0), roam_vec(0, 10, -1), NULL, 0));
    trial_hold(&t, letter_key('w'), ROAM_PI);
    const roam_pose pose = trial_settle(&t).pose;
    assert_vec_near(pose.position, roam_vec(0, -10, 0), 0.3);
    assert_vec_near(roam_up_of(pose.orientation), roam_unit(pose.position), 1e-9);
    const roam_axes axes = roam_local_axes(t.cam, roam_vec(5, 0, 0));
    assert_vec_near(axes.up, roam_vec(1, 0, 0), 1e-12);
    assert_vec_near(roam_cross(axes.side, axes.front), axes.up, 1e-12);
    trial_close(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_move_it_at_its_top_speed),
        cmocka_unit_test(it_can_slow_down_near_surfaces),
        cmocka_unit_test(it_rolls_only_when_unlocked),
        cmocka_unit_test(it_stops_at_the_pole_and_ogre_goes_over),
        cmocka_unit_test(ogre_reaches_its_top_speed_in_a_tenth_and_coasts_fifteen),
        cmocka_unit_test(the_wheel_adds_up_and_cancels),
        cmocka_unit_test(on_a_globe_the_horizon_stays_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
