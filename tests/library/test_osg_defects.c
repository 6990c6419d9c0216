/* What OpenSceneGraph gets wrong, preset=osg gets right. docs/coming-from-openscenegraph.md numbers the defects. */
#include "support/trial.h"

static const roam_vec2 flick_end = {490, 390};

TEST(d1_a_locked_throw_spins_alike_at_any_frame_rate) {
    const roam_rig_type *types[] = {roam_orbit(), roam_terrain(), roam_tracker(), roam_first_person()};
    for (size_t i = 0; i < 2 * COUNT(types); i++) {
        trial t;
        trial_open(&t, types[i / 2], "preset=osg vertical_lock=1");
        t.fps = i % 2 ? 30 : 240;
        trial_flick(&t, ROAM_BUTTON_LEFT, GROUND_PIXEL, flick_end);
        const roam_quat released = trial_shot(&t)->view.pose.orientation;
        trial_wait(&t, 1);
        assert_near(roam_angle_between(released, trial_shot(&t)->view.pose.orientation), 200 * 2.0 / 799, 1e-9);
        trial_close(&t);
    }
}

static roam_view after_fingers(int updates, double spread, double slide) {
    trial t;
    trial_open(&t, roam_multitouch(), "preset=osg");
    for (int i = 0; i <= updates; i++, trial_wait(&t, 0.01))
        for (int side = -50; side <= 50; side += 100)
            assert_ok(roam_touch(t.cam, t.time, side, i ? ROAM_TOUCH_MOVE : ROAM_TOUCH_DOWN,
                                 400 + slide * i / updates + side * pow(spread, (double)i / updates), 300));
    const roam_view view = trial_settle(&t);
    trial_close(&t);
    return view;
}

TEST(d2_a_slow_pinch_zooms_too) {
    assert_near(after_fingers(48, 2, 0).distance / roam_length(TRIAL_EYE), 0.5, 0.01);
}

TEST(d3_the_first_person_wheel_always_moves) {
    trial t;
    trial_open(&t, roam_first_person(), "preset=osg animation_time=0");
    trial_wheel(&t, -2, MIDDLE_PIXEL);
    const double size = sqrt(39 * 39 + 38 * 38 + 1.75 * 1.75) / 2;
    assert_near(roam_length(trial_settle(&t).pose.position), roam_length(TRIAL_EYE) - 0.1 * size, 1e-9);
    trial_close(&t);
}

TEST(d4_degenerate_input_does_no_harm) {
    trial t;
    trial_begin(&t, (trial_world){.is_empty = true}, NULL, NULL);
    trial_add(&t, roam_spherical(), "preset=osg");
    trial_pull(&t, ROAM_BUTTON_LEFT, GROUND_PIXEL, flick_end, 0.1);
    assert_ok(roam_pointer(t.cam, t.time, 500, 390));
    assert_ok(roam_button(t.cam, t.time, ROAM_BUTTON_LEFT, false, 500, 390));
    trial_settle(&t);
    assert_false(trial_shot(&t)->flags & ROAM_SHOT_MOVING);

    trial_wheel(&t, -200, MIDDLE_PIXEL);
    assert_at_least(trial_settle(&t).distance, 0.01 * roam_length(TRIAL_EYE));
    trial_flick(&t, ROAM_BUTTON_RIGHT, GROUND_PIXEL, (roam_vec2){470, 200});
    trial_wait(&t, 80);
    assert_near(trial_shot(&t)->view.distance, 1000 * roam_length(TRIAL_EYE), 1e-6);

    assert_ok(roam_set_home(t.cam, &(roam_home_view){{1, 2, 3}, {1, 2, 3}, {0, 1, 0}}));
    assert_ok(roam_home(t.cam, t.time, 0));
    trial_wheel(&t, 1, MIDDLE_PIXEL);
    assert_near(roam_distance(trial_settle(&t).pose.position, roam_vec(1, 2, 3)), 0.1, 1e-9);
    trial_close(&t);
}

TEST(d6_home_is_the_one_asked_for) {
    trial t;
    trial_open(&t, roam_spherical(), "preset=osg");
    assert_vec_near(trial_shot(&t)->view.pose.position, TRIAL_EYE, 1e-12);
    assert_ok(roam_set(t.cam, ROAM_LIVE, "mode=map"));
    trial_hold(&t, ROAM_KEY_SPACE, 0.1);
    assert_vec_near(roam_forward_of(trial_shot(&t)->view.pose.orientation), roam_vec(0, -1, 0), 1e-12);
    trial_close(&t);

    const roam_rig_type *types[] = {roam_orbit(), roam_first_person()};
    for (size_t i = 0; i < COUNT(types); i++) {
        trial_open(&t, types[i], "preset=osg wheel_sets_centre=1");
        trial_wheel(&t, -1, GROUND_PIXEL);
        assert_int_equal(trial_shot(&t)->flags & (ROAM_SHOT_ANIMATING | ROAM_SHOT_WARP_POINTER),
                         ROAM_SHOT_ANIMATING | ROAM_SHOT_WARP_POINTER);
        trial_wait(&t, 0.05);
        trial_hold(&t, ROAM_KEY_SPACE, 1);
        assert_at_most(trial_miss(&t, roam_vec(0, 0, 0), MIDDLE_PIXEL), 1e-6);
        trial_close(&t);
    }
}

TEST(d7_switching_keeps_the_pose) {
    const roam_rig_type *types[] = {roam_terrain(), roam_tracker()};
    const roam_vec3 centres[] = {{0, 30, 0}, {0, 0, 0}};
    for (size_t i = 0; i < COUNT(types); i++) {
        trial t;
        trial_open(&t, roam_orbit(), "preset=osg");
        trial_add(&t, types[i], "preset=osg");
        assert_ok(roam_look_at(t.cam, t.time, roam_vec(-4, 3, 2), centres[i], NULL, 0));
        const roam_view before = trial_settle(&t);
        trial_hold(&t, ROAM_KEY_1 + 1, 0.1);
        assert_int_equal(trial_shot(&t)->rig, 2);
        assert_at_most(views_apart(&before, &trial_shot(&t)->view), 1e-6);
        trial_close(&t);
    }
}

TEST(d8_spherical_pushes_forward_and_its_wheel_keeps_its_step) {
    trial t;
    trial_open(&t, roam_spherical(), "preset=osg");
    trial_wheel(&t, -40, MIDDLE_PIXEL);
    const roam_view pushed = trial_settle(&t);
    assert_vec_near(roam_unit(roam_focus_of(&pushed)), roam_forward_of(pushed.pose.orientation), 1e-9);
    trial_flick(&t, ROAM_BUTTON_LEFT, GROUND_PIXEL, flick_end);
    trial_wait(&t, 0.2);
    trial_wheel(&t, 1, MIDDLE_PIXEL);
    assert_near(trial_settle(&t).distance, 1.1 * pushed.distance, 1e-9);
    trial_close(&t);
}

TEST(d9_two_fingers_pan_as_the_mouse_does) {
    trial t;
    trial_open(&t, roam_multitouch(), "preset=osg");
    trial_drag(&t, ROAM_BUTTON_MIDDLE, MIDDLE_PIXEL, (roam_vec2){460, 300});
    const roam_view by_mouse = trial_settle(&t), by_fingers = after_fingers(10, 1, 60);
    assert_at_least(roam_distance(by_mouse.pose.position, TRIAL_EYE), 0.5);
    assert_at_most(views_apart(&by_mouse, &by_fingers), 1e-6);
    trial_close(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(d1_a_locked_throw_spins_alike_at_any_frame_rate),
        cmocka_unit_test(d2_a_slow_pinch_zooms_too),
        cmocka_unit_test(d3_the_first_person_wheel_always_moves),
        cmocka_unit_test(d4_degenerate_input_does_no_harm),
        cmocka_unit_test(d6_home_is_the_one_asked_for),
        cmocka_unit_test(d7_switching_keeps_the_pose),
        cmocka_unit_test(d8_spherical_pushes_forward_and_its_wheel_keeps_its_step),
        cmocka_unit_test(d9_two_fingers_pan_as_the_mouse_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
