/* Corners of preset=osg that the reference traces do not reach. */
#include "support/trial.h"

static roam_pose pose_now(trial *t) {
    return trial_shot(t)->view.pose;
}

static void key_down(trial *t, int32_t key) {
    assert_ok(roam_key(t->cam, t->time, key, true));
}

static void key_up(trial *t, int32_t key) {
    assert_ok(roam_key(t->cam, t->time, key, false));
}

TEST(a_locked_tracker_takes_the_roll_out_of_home) {
    trial t;
    trial_open(&t, roam_tracker(), "preset=osg vertical_lock=1");
    assert_ok(roam_set_home(t.cam, &(roam_home_view){{0, 0, 10}, {0, 0, 0}, {1, 2, 0}}));
    assert_ok(roam_home(t.cam, t.time, 0));
    assert_vec_near(roam_up_of(pose_now(&t).orientation), roam_vec(0, 1, 0), 1e-12);
    trial_close(&t);
}

TEST(pausing_a_path_that_has_played_out_leaves_it_at_its_end) {
    trial t;
    trial_open(&t, roam_playback(), "preset=osg loop=once playback_rate=1000");
    const roam_view end = trial_settle(&t);
    key_down(&t, letter_key('p'));
    assert_vec_near(pose_now(&t).position, end.pose.position, 0);
    trial_close(&t);
}

static double turn_after_wheel_and_release(const roam_rig_type *type) {
    trial t;
    trial_open(&t, type, "preset=osg");
    trial_pull(&t, ROAM_BUTTON_LEFT, MIDDLE_PIXEL, GROUND_PIXEL, 0.1);
    trial_wheel(&t, 1, GROUND_PIXEL);
    const roam_quat before = pose_now(&t).orientation;
    assert_ok(roam_button(t.cam, t.time, ROAM_BUTTON_LEFT, false, GROUND_PIXEL.x, GROUND_PIXEL.y));
    trial_wait(&t, 0.1);
    const double turn = roam_angle_between(before, pose_now(&t).orientation);
    trial_close(&t);
    return turn;
}

TEST(the_wheel_just_before_a_release_stops_only_the_spherical_throw) {
    assert_near(turn_after_wheel_and_release(roam_spherical()), 0, 1e-12);
    assert_at_least(turn_after_wheel_and_release(roam_orbit()), 0.1);
}

TEST(a_spherical_drag_goes_by_shares_of_the_view_through_a_resize) {
    trial t;
    trial_open(&t, roam_spherical(), "preset=osg");
    trial_pull(&t, ROAM_BUTTON_LEFT, MIDDLE_PIXEL, GROUND_PIXEL, 0.1);
    const roam_quat before = pose_now(&t).orientation;
    assert_ok(roam_viewport(t.cam, 1001, TRIAL_HEIGHT));
    assert_ok(roam_pointer(t.cam, t.time, 600, GROUND_PIXEL.y));
    assert_near(roam_angle_between(before, pose_now(&t).orientation), ROAM_PI * (0.6 - GROUND_PIXEL.x / 799), 1e-9);
    trial_close(&t);
}

TEST(the_ufo_stops_once_however_long_the_key_is_held) {
    trial t;
    trial_open(&t, roam_ufo(), "preset=osg");
    key_down(&t, ROAM_KEY_UP);
    key_down(&t, ROAM_KEY_SHIFT);
    key_down(&t, ROAM_KEY_SPACE);
    key_up(&t, ROAM_KEY_SHIFT);
    key_down(&t, ROAM_KEY_UP);
    const roam_vec3 start = pose_now(&t).position;
    assert_near(roam_distance(trial_settle(&t).pose.position, start), 2 * 0.4, 1e-9);
    trial_close(&t);
}

TEST(the_ufo_takes_one_step_a_frame) {
    trial t;
    trial_open(&t, roam_ufo(), "preset=osg");
    key_down(&t, ROAM_KEY_UP);
    const roam_vec3 start = pose_now(&t).position;
    assert_ok(roam_key(t.cam, t.time + 0.05, ROAM_KEY_UP, true));
    t.time += 0.1;
    assert_near(roam_distance(pose_now(&t).position, start), 0.8 * 0.1, 1e-9);
    trial_close(&t);
}

TEST(an_auto_repeat_goes_home_again) {
    trial t;
    trial_open(&t, roam_orbit(), "preset=osg");
    key_down(&t, ROAM_KEY_SPACE);
    trial_drag(&t, ROAM_BUTTON_LEFT, MIDDLE_PIXEL, GROUND_PIXEL);
    key_down(&t, ROAM_KEY_SPACE);
    assert_vec_near(pose_now(&t).position, TRIAL_EYE, 1e-9);
    trial_close(&t);
}

TEST(a_digit_selects_its_rig_while_ctrl_is_held) {
    trial t;
    trial_open(&t, roam_orbit(), "preset=osg");
    const int32_t second = trial_add(&t, roam_trackball(), "preset=osg");
    key_down(&t, ROAM_KEY_CTRL);
    key_down(&t, ROAM_KEY_1 + 1);
    assert_int_equal(trial_shot(&t)->rig, second);
    trial_close(&t);
}

TEST(a_bracket_is_not_the_ninth_rigs_digit) {
    trial t;
    trial_open(&t, roam_playback(), "preset=osg");
    const int32_t first = trial_shot(&t)->rig;
    for (int i = 0; i < 8; i++) trial_add(&t, roam_orbit(), "preset=osg");
    key_down(&t, ROAM_KEY_SHIFT);
    key_down(&t, ROAM_KEY_1 + 8);
    assert_int_equal(trial_shot(&t)->rig, first);
    trial_close(&t);
}

TEST(the_turn_to_a_new_centre_comes_after_the_throw_in_a_frame) {
    trial t;
    trial_open(&t, roam_first_person(), "preset=osg wheel_sets_centre=1 animation_time=0.5");
    const roam_vec3 sight = roam_unit(roam_minus(trial_pick(&t, GROUND_PIXEL), TRIAL_EYE));
    trial_wheel(&t, -1, GROUND_PIXEL);
    trial_flick(&t, ROAM_BUTTON_LEFT, MIDDLE_PIXEL, GROUND_PIXEL);
    t.time += 0.5;
    assert_vec_near(roam_forward_of(pose_now(&t).orientation), sight, 2e-3);
    trial_close(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_locked_tracker_takes_the_roll_out_of_home),
        cmocka_unit_test(pausing_a_path_that_has_played_out_leaves_it_at_its_end),
        cmocka_unit_test(the_wheel_just_before_a_release_stops_only_the_spherical_throw),
        cmocka_unit_test(a_spherical_drag_goes_by_shares_of_the_view_through_a_resize),
        cmocka_unit_test(the_ufo_stops_once_however_long_the_key_is_held),
        cmocka_unit_test(the_ufo_takes_one_step_a_frame),
        cmocka_unit_test(an_auto_repeat_goes_home_again),
        cmocka_unit_test(a_digit_selects_its_rig_while_ctrl_is_held),
        cmocka_unit_test(a_bracket_is_not_the_ninth_rigs_digit),
        cmocka_unit_test(the_turn_to_a_new_centre_comes_after_the_throw_in_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
