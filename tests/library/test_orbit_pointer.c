/* The promises under the pointer, for each orbiting rig. */
#include "support/trial.h"

static const roam_vec2 drag_end = {370, 340};

static bool is_map(void **type) {
    return *type == roam_terrain();
}

static int32_t turn_button(void **type) {
    return is_map(type) ? ROAM_BUTTON_RIGHT : ROAM_BUTTON_LEFT;
}

static void keep_point_on_ground_pixel(trial *t, __attribute__((unused)) const roam_shot *shot) {
    assert_at_most(trial_miss(t, *(roam_vec3 *)t->user, GROUND_PIXEL), 0.01);
}

static roam_vec3 watch_ground_point(trial *t, roam_vec3 *point) {
    *point = trial_pick(t, GROUND_PIXEL);
    t->watcher = keep_point_on_ground_pixel;
    t->user = point;
    return *point;
}

static void each_notch_closes_the_same_share_of_the_gap(void **type) {
    trial t;
    roam_vec3 point;
    trial_open(&t, *type, NULL);
    double gap = roam_distance(TRIAL_EYE, watch_ground_point(&t, &point));
    for (int notches = 1; notches <= 16; notches *= 2) {
        trial_wheel(&t, notches, GROUND_PIXEL);
        gap *= pow(0.8, notches);
        assert_near(roam_distance(trial_settle(&t).pose.position, point), gap, 1e-6 * gap);
    }
    trial_wheel(&t, 500, GROUND_PIXEL);
    const roam_vec3 eye = trial_settle(&t).pose.position;
    assert_at_least(eye.y, 1e-4);
    assert_at_most(roam_distance(eye, point), 0.01);
    trial_close(&t);
}

static void the_wheel_adds_up_and_cancels(void **type) {
    trial t;
    trial_open(&t, *type, NULL);
    const roam_view start = trial_settle(&t);
    trial_wheel(&t, 0, GROUND_PIXEL);
    assert_false(trial_shot(&t)->flags & (ROAM_SHOT_MOVING | ROAM_SHOT_CHANGED));
    trial_wheel(&t, 1, GROUND_PIXEL);
    const roam_view one = trial_settle(&t);
    trial_wheel(&t, -1, GROUND_PIXEL);
    const roam_view back = trial_settle(&t);
    for (int i = 0; i < 100; i++, trial_wait(&t, 0.008)) trial_wheel(&t, 0.01, GROUND_PIXEL);
    const roam_view hundred = trial_settle(&t);
    assert_at_least(views_apart(&start, &one), 50);
    assert_at_most(views_apart(&start, &back), 1e-6);
    assert_at_most(views_apart(&one, &hundred), 1e-6);
    trial_close(&t);
}

static void the_grabbed_point_follows_the_pointer(void **type) {
    for (int ortho = 0; ortho < 2; ortho++) {
        trial t;
        trial_open(&t, *type, ortho ? "ortho_height=9" : NULL);
        const roam_vec3 point = trial_pick(&t, GROUND_PIXEL);
        trial_drag(&t, is_map(type) ? ROAM_BUTTON_LEFT : ROAM_BUTTON_RIGHT, GROUND_PIXEL, drag_end);
        const roam_view view = trial_settle(&t);
        assert_at_most(trial_miss(&t, point, drag_end), 1e-6);
        if (is_map(type)) assert_near(view.pose.position.y, TRIAL_EYE.y, 1e-9);
        trial_close(&t);
    }
}

static void the_pivot_stays_where_it_was_pressed(void **type) {
    trial t;
    roam_vec3 point;
    trial_open(&t, *type, NULL);
    const bool is_about_focus = *type == roam_spherical() || *type == roam_tracker();
    const roam_view start = trial_settle(&t);
    if (!is_about_focus) watch_ground_point(&t, &point);
    trial_pull(&t, turn_button(type), GROUND_PIXEL, drag_end, 0.3);
    assert_true(trial_shot(&t)->flags & ROAM_SHOT_PIVOT);
    assert_vec_near(trial_shot(&t)->pivot, is_about_focus ? roam_vec(0, 0, 0) : point, 1e-9);
    assert_ok(roam_blur(t.cam, t.time));
    const roam_view turned = trial_settle(&t);
    assert_false(trial_shot(&t)->flags & ROAM_SHOT_PIVOT);
    assert_at_least(roam_angle_between(start.pose.orientation, turned.pose.orientation), 0.4);

    t.watcher = NULL;
    assert_ok(roam_look_at(t.cam, t.time, TRIAL_EYE, roam_vec(0, 0, 0), NULL, 0));
    trial_drag(&t, turn_button(type), GROUND_PIXEL, drag_end);
    const roam_view again = trial_settle(&t);
    assert_at_most(views_apart(&turned, &again), 1e-6);
    trial_close(&t);
}

static void a_press_on_the_sky_turns_about_the_focus(void **type) {
    trial t;
    trial_open(&t, *type, NULL);
    trial_drag(&t, turn_button(type), SKY_PIXEL, (roam_vec2){300, 40});
    assert_at_least(roam_distance(trial_settle(&t).pose.position, TRIAL_EYE), 5);
    assert_at_most(trial_miss(&t, roam_vec(0, 0, 0), MIDDLE_PIXEL), 1e-6);
    trial_close(&t);
}

static void it_stops_at_the_pole_or_passes_over(void **type) {
    trial t;
    double locked = 0;
    trial_open(&t, *type, NULL);
    assert_ok(roam_get_number(t.cam, ROAM_LIVE, "vertical_lock", &locked));
    trial_drag(&t, turn_button(type), (roam_vec2){400, 100}, (roam_vec2){400, 590});
    const roam_quat there = trial_settle(&t).pose.orientation;
    if (locked != 0) assert_vec_near(roam_forward_of(there), roam_vec(0, -1, 0), 1e-9);
    if (locked == 0) assert_at_most(roam_up_of(there).y, -0.8);
    trial_drag(&t, turn_button(type), MIDDLE_PIXEL, (roam_vec2){480, 300});
    assert_near(roam_degrees(roam_angle_between(there, trial_settle(&t).pose.orientation)), 20, 1e-6);
    trial_close(&t);
}

static void a_flick_throws_and_friction_stops_it(void **type) {
    trial t;
    trial_open(&t, *type, NULL);
    const roam_quat start = trial_shot(&t)->view.pose.orientation;
    trial_flick(&t, turn_button(type), SKY_PIXEL, (roam_vec2){SKY_PIXEL.x + 60, SKY_PIXEL.y});
    trial_wait(&t, 4);
    assert_false(trial_shot(&t)->flags & ROAM_SHOT_MOVING);
    const double pixels = 60 + 600 * 0.18 / log(2);
    assert_near(roam_degrees(roam_angle_between(start, trial_shot(&t)->view.pose.orientation)), 0.25 * pixels, 0.05);
    trial_close(&t);
}

static void two_fingers_hold_the_point_between_them(void **type) {
    trial t;
    trial_open(&t, *type, NULL);
    const roam_vec3 point = trial_pick(&t, GROUND_PIXEL);
    for (int i = 0; i <= 20; i++, trial_wait(&t, 0.016)) {
        const roam_vec2 middle = {GROUND_PIXEL.x - 5 * i, GROUND_PIXEL.y - 2.5 * i};
        for (int side = -1; side <= 1; side += 2)
            assert_ok(roam_touch(t.cam, t.time, side, i ? ROAM_TOUCH_MOVE : ROAM_TOUCH_DOWN,
                                 middle.x + side * (40 + 2 * i), middle.y));
    }
    const roam_view pinched = trial_settle(&t);
    assert_at_most(trial_miss(&t, point, drag_end), 1e-6);
    assert_ok(roam_touch(t.cam, t.time, 1, ROAM_TOUCH_UP, drag_end.x + 80, drag_end.y));
    const roam_view lifted = trial_settle(&t);
    assert_memory_equal(&pinched, &lifted, sizeof lifted);
    assert_at_most(roam_distance(pinched.pose.position, point), 0.65 * roam_distance(TRIAL_EYE, point));
    trial_close(&t);
}

static void an_orthographic_zoom_changes_the_height(void **type) {
    trial t;
    roam_vec3 point;
    trial_open(&t, *type, NULL);
    const roam_view start = trial_settle(&t);
    assert_ok(roam_set_ortho(t.cam, t.time, true, 0));
    const double height = trial_shot(&t)->view.height;
    assert_near(height, 2 * start.distance * tan(roam_radians(25)), 1e-12);
    watch_ground_point(&t, &point);
    trial_wheel(&t, 3, GROUND_PIXEL);
    const roam_view zoomed = trial_settle(&t);
    assert_near(zoomed.height, height * 0.512, 1e-9);

    const roam_vec3 beside_focus = roam_plus(roam_focus_of(&zoomed), roam_right_of(zoomed.pose.orientation));
    roam_vec2 pixel;
    assert_true(roam_project(t.cam, beside_focus, &pixel));
    assert_ok(roam_set_ortho(t.cam, t.time, false, 0));
    assert_true(trial_shot(&t)->view.height == 0);
    assert_at_most(trial_miss(&t, beside_focus, pixel), 1e-6);
    trial_close(&t);
}

int main(void) {
    const roam_rig_type *types[] = {roam_orbit(),     roam_trackball(), roam_multitouch(),
                                    roam_spherical(), roam_terrain(),   roam_tracker()};
    int failures = 0;
    for (size_t i = 0; i < COUNT(types); i++) {
        void *type = (void *)types[i];
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(each_notch_closes_the_same_share_of_the_gap, type),
            cmocka_unit_test_prestate(the_wheel_adds_up_and_cancels, type),
            cmocka_unit_test_prestate(the_grabbed_point_follows_the_pointer, type),
            cmocka_unit_test_prestate(the_pivot_stays_where_it_was_pressed, type),
            cmocka_unit_test_prestate(a_press_on_the_sky_turns_about_the_focus, type),
            cmocka_unit_test_prestate(it_stops_at_the_pole_or_passes_over, type),
            cmocka_unit_test_prestate(a_flick_throws_and_friction_stops_it, type),
            cmocka_unit_test_prestate(two_fingers_hold_the_point_between_them, type),
            cmocka_unit_test_prestate(an_orthographic_zoom_changes_the_height, type),
        };
        print_message("rig %s\n", types[i]->name);
        failures += cmocka_run_group_tests_name(types[i]->name, tests, NULL, NULL);
    }
    return failures > 0;
}
