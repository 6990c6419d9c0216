/* Limits, anchors, and what is particular to each orbiting rig. */
#include "support/trial.h"

static const roam_axes y_up = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};

static double heading_of(const roam_view *view) {
    return roam_degrees(roam_heading_of(view->pose.orientation, y_up));
}

static double elevation_of(const roam_view *view) {
    return -roam_degrees(roam_pitch_of(view->pose.orientation, y_up.up));
}

static roam_view after_nudge(trial *t, const char *action, double amount) {
    assert_ok(roam_nudge(t->cam, t->time, action, amount));
    return trial_settle(t);
}

TEST(the_distance_option_holds_now_and_at_home) {
    trial t;
    trial_open(&t, roam_orbit(), "distance=5");
    assert_near(roam_length(trial_shot(&t)->view.pose.position), 5, 1e-12);
    after_nudge(&t, "zoom", 2);
    assert_ok(roam_set(t.cam, ROAM_LIVE, "distance=5"));
    assert_near(trial_shot(&t)->view.distance, 5, 1e-12);
    assert_ok(roam_home(t.cam, t.time, 0));
    assert_near(roam_length(trial_shot(&t)->view.pose.position), 5, 1e-12);
    trial_close(&t);
}

TEST(distance_stays_within_its_limits) {
    trial t;
    trial_open(&t, roam_orbit(), "min_distance=3 max_distance=10");
    assert_near(trial_shot(&t)->view.distance, 10, 1e-12);
    assert_near(after_nudge(&t, "zoom", 50).distance, 3, 1e-9);
    assert_near(after_nudge(&t, "zoom", -1).distance, 3.75, 1e-9);
    assert_near(after_nudge(&t, "zoom", -50).distance, 10, 1e-9);
    trial_close(&t);
}

TEST(heading_and_elevation_stay_within_their_limits) {
    trial t;
    trial_open(&t, roam_orbit(), "min_heading=150 max_heading=-160 min_elevation=10 max_elevation=30");
    roam_view view = trial_settle(&t);
    assert_near(heading_of(&view), -160, 1e-9);
    assert_near(elevation_of(&view), 30, 1e-9);
    view = after_nudge(&t, "turn-right", 5000);
    assert_near(heading_of(&view), 150, 1e-9);
    view = after_nudge(&t, "turn-up", 5000);
    assert_near(elevation_of(&view), 10, 1e-9);
    view = after_nudge(&t, "turn-left", 40);
    assert_near(heading_of(&view), 160, 1e-9);
    trial_close(&t);
}

TEST(a_box_confines_the_focus_or_the_eye) {
    trial t;
    trial_open(&t, roam_orbit(), "confine=focus box_min_x=-1 box_max_x=1 box_min_z=-2 box_max_z=2");
    after_nudge(&t, "pan-right", 5000);
    assert_vec_near(trial_shot(&t)->focus, roam_vec(1, 0, -2), 1e-9);
    assert_ok(roam_set(t.cam, ROAM_LIVE, "confine=eye box_max_y=4"));
    const roam_vec3 eye = after_nudge(&t, "zoom", -20).pose.position;
    assert_vec_near(eye, roam_vec(1, 4, 2), 1e-9);
    trial_close(&t);
}

TEST(it_rotates_by_itself_only_while_the_user_is_idle) {
    trial t;
    trial_open(&t, roam_orbit(), "auto_rotate=10 auto_rotate_delay=2.5");
    const roam_view waiting = trial_settle(&t);
    assert_vec_near(waiting.pose.position, TRIAL_EYE, 0);
    assert_true(trial_shot(&t)->flags & ROAM_SHOT_MOVING);
    const roam_view first = trial_settle(&t), second = trial_settle(&t);
    assert_near(remainder(heading_of(&first) - heading_of(&second), 360), 20, 1e-9);
    assert_ok(roam_button(t.cam, t.time, ROAM_BUTTON_LEFT, true, 1, 1));
    trial_wait(&t, 5);
    assert_vec_near(trial_shot(&t)->view.pose.position, second.pose.position, 1e-9);
    trial_close(&t);
}

TEST(pushing_goes_through_the_surface) {
    trial t;
    trial_open(&t, roam_orbit(), "zoom_limit=push");
    for (int i = 0; i < 60; i++, trial_wait(&t, 0.1)) trial_wheel(&t, 1, GROUND_PIXEL);
    assert_at_most(trial_settle(&t).pose.position.y, -1e-4);
    trial_close(&t);
}

/* A depth buffer in which only the right half of the window has anything, 5 from the eye. */
static bool read_depth_buffer(void *user, const roam_query *query, roam_hit *hit) {
    (void)user;
    hit->point = roam_along(query->origin, query->direction, 5);
    return query->pixel.x > 400;
}

TEST(after_a_miss_the_last_depth_serves) {
    trial t;
    trial_begin(&t, (trial_world){.is_empty = true}, NULL, NULL);
    trial_add(&t, roam_orbit(), NULL);
    roam_world_pick(t.cam, read_depth_buffer, NULL);
    trial_wheel(&t, 1, (roam_vec2){400.001, 300});
    const roam_vec3 first = trial_settle(&t).pose.position;
    assert_near(roam_distance(first, TRIAL_EYE), 1, 1e-9);
    trial_wheel(&t, 1, (roam_vec2){399.999, 300});
    assert_near(roam_distance(trial_settle(&t).pose.position, first), 0.8, 1e-9);
    trial_close(&t);
}

TEST(a_cloud_is_picked_within_a_few_pixels) {
    const float points[] = {3.5F, 4, 4.5F, -5, -5, -5, 5, -5, 5};
    roam_mesh *cloud = roam_mesh_create(
        &(roam_mesh_data){.size = sizeof(roam_mesh_data), .points = points, .point_count = 3}, NULL, NULL);
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    assert_ok(roam_world_mesh(t.cam, cloud));
    for (int off = 4; off <= 12; off += 8) {
        assert_ok(roam_button(t.cam, t.time, ROAM_BUTTON_LEFT, true, 400 + off, 300));
        assert_vec_near(trial_shot(&t)->pivot, off < 6 ? roam_vec(3.5, 4, 4.5) : roam_vec(0, 0, 0), 0.05);
        assert_ok(roam_blur(t.cam, t.time));
    }
    trial_close(&t);
    roam_mesh_destroy(cloud);
}

TEST(a_double_click_focuses_and_two_slow_ones_do_not) {
    for (int slow = 0; slow < 2; slow++) {
        trial t;
        trial_open(&t, roam_orbit(), NULL);
        const roam_vec3 point = trial_pick(&t, GROUND_PIXEL);
        for (int i = 0; i < 4; i++, trial_wait(&t, slow ? 0.4 : 0.08))
            assert_ok(roam_button(t.cam, t.time, ROAM_BUTTON_LEFT, i % 2 == 0, GROUND_PIXEL.x, GROUND_PIXEL.y));
        trial_settle(&t);
        assert_vec_near(trial_shot(&t)->focus, slow ? roam_vec(0, 0, 0) : point, 1e-9);
        trial_close(&t);
    }
}

TEST(a_twist_turns_the_scene_with_the_fingers) {
    const roam_rig_type *types[] = {roam_orbit(), roam_trackball()};
    for (size_t i = 0; i < COUNT(types); i++) {
        trial t;
        trial_open(&t, types[i], NULL);
        assert_ok(roam_look_from(t.cam, t.time, ROAM_SIDE_TOP, 0));
        for (int step = 0; step <= 10; step++, trial_wait(&t, 0.02))
            for (int side = -90; side <= 90; side += 180)
                assert_ok(roam_touch(t.cam, t.time, side, step ? ROAM_TOUCH_MOVE : ROAM_TOUCH_DOWN,
                                     400 + side * cos(0.1 * step), 300 + side * sin(0.1 * step)));
        trial_settle(&t);
        roam_vec2 pixel;
        assert_true(roam_project(t.cam, roam_vec(1, 0, 0), &pixel));
        assert_near(atan2(pixel.y - 300, pixel.x - 400), 0.8, 1e-6); /* the first two steps only start it */
        trial_close(&t);
    }
}

TEST(blender_and_maya_have_their_own_buttons) {
    const struct {
        const char *preset;
        int32_t key, button;
        double turn, distance;
    } habits[] = {{"preset=blender", 0, ROAM_BUTTON_MIDDLE, 24, 1},
                  {"preset=blender", 0, ROAM_BUTTON_LEFT, 0, 1},
                  {"preset=blender", ROAM_KEY_CTRL, ROAM_BUTTON_MIDDLE, 0, exp(0.2)},
                  {"preset=maya", ROAM_KEY_ALT, ROAM_BUTTON_LEFT, 24, 1},
                  {"preset=maya", 0, ROAM_BUTTON_LEFT, 0, 1},
                  {"preset=maya", ROAM_KEY_ALT, ROAM_BUTTON_RIGHT, 0, exp(-0.2)}};
    for (size_t i = 0; i < COUNT(habits); i++) {
        trial t;
        trial_open(&t, roam_orbit(), habits[i].preset);
        const roam_view start = trial_settle(&t);
        assert_ok(roam_key(t.cam, t.time, habits[i].key, true));
        trial_drag(&t, habits[i].button, GROUND_PIXEL, (roam_vec2){GROUND_PIXEL.x, GROUND_PIXEL.y + 60});
        const roam_view end = trial_settle(&t);
        assert_near(elevation_of(&end) - elevation_of(&start), habits[i].turn, 1e-6);
        assert_near(end.distance / start.distance, habits[i].distance, 1e-9);
        assert_vec_near(roam_focus_of(&end), roam_vec(0, 0, 0), 1e-9);
        trial_close(&t);
    }
}

static void stay_over_the_ground(__attribute__((unused)) trial *t, const roam_shot *shot) {
    assert_at_least(shot->view.pose.position.y, 0.01);
}

TEST(terrain_stays_over_the_ground_and_out_of_the_blocks) {
    trial t;
    trial_open(&t, roam_terrain(), NULL);
    t.watcher = stay_over_the_ground;
    const roam_vec3 point = trial_pick(&t, GROUND_PIXEL);
    trial_drag(&t, ROAM_BUTTON_RIGHT, GROUND_PIXEL, (roam_vec2){700, 0});
    const roam_view low = trial_settle(&t);
    assert_at_most(low.pose.position.y, 0.5);
    assert_at_most(trial_miss(&t, point, GROUND_PIXEL), 1e-6);
    assert_ok(roam_look_at(t.cam, t.time, roam_vec(2, -3, 2), roam_vec(0, 0, 0), NULL, 0));
    trial_settle(&t);

    assert_ok(roam_look_at(t.cam, t.time, roam_vec(1.8, 0.5, 8), roam_vec(1.8, 0, 7.5), NULL, 0));
    assert_ok(roam_hold(t.cam, t.time, "pan-up", 1));
    while (trial_shot(&t)->view.pose.position.z > 6.6 && t.time < 30) trial_wait(&t, 0.02);
    assert_near(trial_shot(&t)->view.pose.position.y, 1.02, 0.02); /* on the first block's roof */
    trial_close(&t);
}

static void keep_target_centred(trial *t, __attribute__((unused)) const roam_shot *shot) {
    assert_at_most(trial_miss(t, roam_vec(9 * t->time, 0, -4 * t->time), MIDDLE_PIXEL), 1e-6);
}

TEST(the_tracker_holds_a_target_that_is_sampled_slower_than_it_is_drawn) {
    for (int late = 0; late < 2; late++) {
        trial t;
        trial_open(&t, roam_tracker(), NULL);
        t.fps = 144;
        for (int i = 0; i < 60; i++) {
            const double time = fmax(0, t.time - late * 0.011);
            assert_ok(
                roam_target(t.cam, time, ROAM_LIVE, &(roam_pose){{9 * time, 0, -4 * time}, roam_identity()}, NULL));
            t.watcher = i > 0 ? keep_target_centred : NULL;
            trial_wait(&t, 1.0 / 60);
        }
        t.watcher = NULL;
        const roam_pose far_away = {{1000, 50, 0}, roam_identity()};
        assert_ok(roam_warp(t.cam, t.time, ROAM_LIVE, &far_away));
        assert_vec_near(trial_shot(&t)->view.pose.position, roam_plus(far_away.position, TRIAL_EYE), 1e-9);
        assert_vec_near(trial_settle(&t).pose.position, roam_plus(far_away.position, TRIAL_EYE), 1e-9);
        trial_close(&t);
    }
}

TEST(zooming_in_never_backs_away_in_a_vast_scene) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    assert_ok(roam_bounds(t.cam, &(roam_box){{-1e4, -1e4, -1e4}, {1e4, 1e4, 1e4}}));
    assert_ok(roam_look_at(t.cam, t.time, roam_vec(0, 0.1, 0.1), roam_vec(0, 0, 0), NULL, 0));
    assert_vec_near(after_nudge(&t, "zoom", 1).pose.position, roam_vec(0, 0.1, 0.1), 1e-12);
    trial_close(&t);
}

TEST(with_no_bounds_the_distance_given_sets_the_scale) {
    trial t = {.cam = roam_create(NULL), .world.scale = 1, .fps = 60};
    assert_ok(roam_add(t.cam, roam_orbit(), "distance=2000"));
    assert_near(after_nudge(&t, "zoom", -1).distance, 2500, 1e-9);
    assert_ok(roam_home(t.cam, t.time, 0));
    assert_ok(roam_set_ortho(t.cam, t.time, true, 0));
    const double height = trial_shot(&t)->view.height;
    assert_ok(roam_home(t.cam, t.time, 0));
    assert_near(trial_shot(&t)->view.height, height, 1e-9);
    trial_close(&t);
}

TEST(a_timed_move_arrives_exactly_in_spite_of_auto_rotation) {
    trial t;
    trial_open(&t, roam_orbit(), "auto_rotate=30 auto_rotate_delay=0");
    trial_settle(&t);
    assert_ok(roam_look_at(t.cam, t.time, roam_vec(0, 1, 5), roam_vec(0, 1, 0), NULL, 2));
    assert_vec_near(trial_settle(&t).pose.position, roam_vec(0, 1, 5), 1e-12);
    trial_close(&t);
}

TEST(limits_hold_on_going_live_and_when_an_option_moves_the_eye) {
    trial t;
    trial_open(&t, roam_terrain(), NULL);
    assert_ok(roam_look_at(t.cam, t.time, roam_vec(0, 1, -3), roam_vec(0, 3, 0), NULL, 0));
    assert_ok(roam_set(t.cam, ROAM_LIVE, "distance=12"));
    assert_at_least(trial_shot(&t)->view.pose.position.y, 0.1);
    const int32_t tracker = trial_add(&t, roam_tracker(), "max_distance=3 min_elevation=30");
    assert_ok(roam_target(t.cam, t.time, tracker, &(roam_pose){{0, 5, 0}, roam_identity()}, NULL));
    assert_ok(roam_switch(t.cam, t.time, tracker, 0));
    const roam_view view = trial_settle(&t);
    assert_at_most(view.distance, 3);
    assert_at_least(elevation_of(&view), 30);
    assert_vec_near(roam_focus_of(&view), roam_vec(0, 5, 0), 1e-9);
    trial_close(&t);
}

TEST(any_zoom_or_pan_can_be_held) {
    const char *actions[] = {"zoom", "dolly", "pinch", "pan-left"};
    for (size_t i = 0; i < 2 * COUNT(actions); i++) {
        trial t;
        trial_open(&t, i % 2 ? roam_orbit() : roam_first_person(), NULL);
        const roam_quat q = trial_shot(&t)->view.pose.orientation;
        assert_ok(roam_hold(t.cam, t.time, actions[i / 2], 0.2));
        const roam_vec3 way = roam_unit(roam_minus(trial_settle(&t).pose.position, TRIAL_EYE));
        assert_vec_near(way, i < 6 ? roam_forward_of(q) : roam_scaled(roam_right_of(q), -1), 1e-9);
        trial_close(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_distance_option_holds_now_and_at_home),
        cmocka_unit_test(distance_stays_within_its_limits),
        cmocka_unit_test(heading_and_elevation_stay_within_their_limits),
        cmocka_unit_test(a_box_confines_the_focus_or_the_eye),
        cmocka_unit_test(it_rotates_by_itself_only_while_the_user_is_idle),
        cmocka_unit_test(pushing_goes_through_the_surface),
        cmocka_unit_test(after_a_miss_the_last_depth_serves),
        cmocka_unit_test(a_cloud_is_picked_within_a_few_pixels),
        cmocka_unit_test(a_double_click_focuses_and_two_slow_ones_do_not),
        cmocka_unit_test(a_twist_turns_the_scene_with_the_fingers),
        cmocka_unit_test(blender_and_maya_have_their_own_buttons),
        cmocka_unit_test(terrain_stays_over_the_ground_and_out_of_the_blocks),
        cmocka_unit_test(the_tracker_holds_a_target_that_is_sampled_slower_than_it_is_drawn),
        cmocka_unit_test(zooming_in_never_backs_away_in_a_vast_scene),
        cmocka_unit_test(with_no_bounds_the_distance_given_sets_the_scale),
        cmocka_unit_test(a_timed_move_arrives_exactly_in_spite_of_auto_rotation),
        cmocka_unit_test(limits_hold_on_going_live_and_when_an_option_moves_the_eye),
        cmocka_unit_test(any_zoom_or_pan_can_be_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
