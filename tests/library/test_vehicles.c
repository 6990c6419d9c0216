/* What flight, drive and ufo share, and what is particular to the two that fly. */
#include "support/course.h"

static const roam_rig_type *(*const vehicles[])(void) = {roam_flight, roam_drive, roam_ufo};
static const roam_vec3 up = {0, 1, 0}, north = {0, 0, -1};

/* At a height of 5 and facing -Z, so +X is on the right. A wall stands at z = -60. */
static course *over_floor(const roam_rig_type *type, const char *options) {
    course *run = course_open(type, options);
    course_sheet(run, 100, (roam_vec2){0, -100}, (roam_vec2){0, 100});
    course_sheet(run, 100, (roam_vec2){0, -60}, (roam_vec2){24, -60});
    course_build(run, roam_vec(0, 0, 0));
    course_home(run, roam_vec(0, 5, 0), roam_vec(0, 5, -10));
    course_wait(run, 0);
    return run;
}

static double bank_of(const course *run) {
    return -roam_degrees(asin(roam_dot(roam_right_of(run->shot->view.pose.orientation), up)));
}

static void the_pointer_steers_only_with_a_button(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(vehicles); i++) {
        course *run = over_floor(vehicles[i](), NULL);
        roam_pointer(run->cam, 0, 790, 300);
        assert_at_most(course_hold(run, LETTER('w'), 0.5).z, -0.5);
        assert_vec_near(course_forward(run), north, 1e-12);
        roam_button(run->cam, run->time, ROAM_BUTTON_LEFT, true, 790, 300);
        course_wait(run, 0.5);
        assert_at_least(course_forward(run).x, 0.3);
        assert_false(run->shot->flags & ROAM_SHOT_WARP_POINTER);
        course_close(run);
    }
}

static void a_tap_on_stop_brings_each_to_rest(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(vehicles); i++) {
        course *run = over_floor(vehicles[i](), NULL);
        course_key(run, LETTER('a'), true);
        course_hold(run, LETTER('w'), 1);
        course_key(run, LETTER('a'), false);
        const roam_vec3 braked = course_hold(run, LETTER('x'), 0.01);
        assert_at_least(roam_distance(braked, course_wait(run, 0.1)), 0.1);
        assert_rests_within(run, 1.5);
        course_close(run);
    }
}

static void opposite_keys_and_a_blur_add_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(vehicles); i++) {
        course *messy = over_floor(vehicles[i](), NULL), *plain = over_floor(vehicles[i](), NULL);
        const int32_t keys[] = {LETTER('w'), LETTER('a'), LETTER('s'), LETTER('d')};
        for (size_t k = 0; k < 4; k++) course_key(messy, keys[k], true);
        for (size_t k = 2; k < 4; k++) course_key(messy, keys[k], false);
        course_wait(messy, 0.6);
        roam_blur(messy->cam, messy->time);
        course_key(plain, LETTER('a'), true);
        course_hold(plain, LETTER('w'), 0.6);
        course_key(plain, LETTER('a'), false);
        assert_vec_near(course_wait(messy, 2), course_wait(plain, 2), 1e-9);
        assert_at_most(course_forward(messy).x, -0.5);
        course_close(messy);
        course_close(plain);
    }
}

static void flight_banks_into_a_turn_and_levels_out(void **state) {
    (void)state;
    course *run = over_floor(roam_flight(), NULL);
    course_hold(run, LETTER('d'), 1.5);
    assert_near(bank_of(run), 20, 1e-6);
    assert_rests_within(run, 1.5);
    assert_near(bank_of(run), 0, 1e-9);
    assert_near(course_forward(run).y, 0, 1e-12);
    assert_near(course_forward(run).x, sin(roam_radians(105)), 0.01);
    course_close(run);
}

static void flight_changes_its_handling_with_no_jump(void **state) {
    (void)state;
    course *run = over_floor(roam_flight(), NULL);
    course_hold(run, LETTER('e'), 0);
    course_hold(run, LETTER('d'), 1);
    assert_rests_within(run, 1);
    assert_near(bank_of(run), 70, 0.5);
    const roam_quat rolled = run->shot->view.pose.orientation;
    course_hold(run, LETTER('q'), 0);
    assert_at_most(roam_angle_between(rolled, run->shot->view.pose.orientation), 1e-9);
    assert_rests_within(run, 1.5);
    assert_near(bank_of(run), 0, 1e-9);
    course_close(run);
}

static void flight_stops_before_it_reverses_and_comes_out_of_reverse(void **state) {
    (void)state;
    course *run = over_floor(roam_flight(), NULL);
    course_hold(run, LETTER('w'), 1);
    const roam_vec3 stopped = course_hold(run, LETTER('s'), 2);
    assert_vec_near(course_wait(run, 1), stopped, 0);
    assert_at_least(course_hold(run, LETTER('s'), 3).z, stopped.z + 50);
    course_hold(run, LETTER('w'), 2.5);
    assert_rests_within(run, 0.1);
    course_close(run);
}

static void ufo_keeps_its_clearance_and_slides(void **state) {
    (void)state;
    course *run = over_floor(roam_ufo(), "ground_clearance=2");
    assert_near(course_hold(run, LETTER('q'), 2).y, 2, 1e-6);
    course_hold(run, ROAM_KEY_PAGE_DOWN, 0.5);
    course_hold(run, LETTER('d'), 0.3);
    const roam_vec3 eye = course_hold(run, LETTER('w'), 4);
    assert_near(eye.y, 2, 1e-6);
    assert_near(eye.z, -59, 0.01);
    assert_at_least(course_wait(run, 0.5).x, eye.x + 2);
    course_close(run);
}

/* OpenSceneGraph's turns 5.4 or 43.2 degrees. */
static void ufo_turns_and_fades_alike_at_any_frame_rate(void **state) {
    (void)state;
    for (int rate = 30; rate <= 240; rate *= 2) {
        course *run = over_floor(roam_ufo(), "preset=osg");
        for (int i = 0; i < 10; i++) course_hold(run, ROAM_KEY_LEFT, 0);
        course_key(run, ROAM_KEY_SHIFT, true);
        course_hold(run, ROAM_KEY_UP, 0);
        course_key(run, ROAM_KEY_SHIFT, false);
        for (int frame = 1; frame <= 2 * rate; frame++) roam_update(run->cam, (double)frame / rate);
        assert_near(roam_degrees(asin(-course_forward(run).x)), 10.8, 1e-9);
        assert_near(run->shot->view.pose.position.y, 5 + 0.4 / 60 * (1 - pow(0.98, 120)) / 0.02, 0.004);
        course_close(run);
    }
}

/* OpenSceneGraph's rises with the scene's distance from the origin. */
static void ufo_has_a_home_that_moves_with_the_scene(void **state) {
    (void)state;
    roam_vec3 homes[2];
    for (int i = 0; i < 2; i++) {
        course *run = course_open(roam_ufo(), "preset=osg");
        course_box(run, roam_vec(-20, 0, -20), roam_vec(20, 3, 20));
        course_build(run, roam_vec(1000 * i, 0, 0));
        homes[i] = course_wait(run, 0.1);
        course_close(run);
    }
    assert_vec_near(roam_minus(homes[1], homes[0]), roam_vec(1000, 0, 0), 1e-9);
}

/* In OpenSceneGraph's, up turns left. */
static void ufo_looks_the_way_of_the_arrow(void **state) {
    (void)state;
    const int32_t keys[] = {ROAM_KEY_UP, ROAM_KEY_LEFT};
    const roam_vec3 sights[] = {{0, sqrt(0.75), -0.5}, {-1, 0, 0}};
    for (int i = 0; i < 4; i++) {
        course *run = over_floor(roam_ufo(), i < 2 ? "preset=osg" : NULL);
        course_key(run, ROAM_KEY_CTRL, true);
        assert_vec_near(course_hold(run, keys[i % 2], 1.5), roam_vec(0, 5, 0), 0);
        assert_vec_near(course_forward(run), sights[i % 2], 1e-9);
        assert_rests_within(run, 1.5);
        assert_vec_near(course_forward(run), north, 1e-12);
        course_close(run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pointer_steers_only_with_a_button),
        cmocka_unit_test(a_tap_on_stop_brings_each_to_rest),
        cmocka_unit_test(opposite_keys_and_a_blur_add_nothing),
        cmocka_unit_test(flight_banks_into_a_turn_and_levels_out),
        cmocka_unit_test(flight_changes_its_handling_with_no_jump),
        cmocka_unit_test(flight_stops_before_it_reverses_and_comes_out_of_reverse),
        cmocka_unit_test(ufo_keeps_its_clearance_and_slides),
        cmocka_unit_test(ufo_turns_and_fades_alike_at_any_frame_rate),
        cmocka_unit_test(ufo_has_a_home_that_moves_with_the_scene),
        cmocka_unit_test(ufo_looks_the_way_of_the_arrow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
