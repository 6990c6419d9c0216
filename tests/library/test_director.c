/* Timed moves, blends, and the other ways of placing the camera. */
#include "support/trial.h"

static const roam_vec3 origin = {0, 0, 0}, opposite = {-8, 8, -8};

static void stay_level_and_far(__attribute__((unused)) trial *t, const roam_shot *shot) {
    assert_near(roam_right_of(shot->view.pose.orientation).y, 0, 1e-9);
    assert_at_least(roam_length(shot->view.pose.position), 13.8);
    assert_true(shot->flags & ROAM_SHOT_ANIMATING);
}

TEST(a_timed_move_goes_round_the_subject_and_arrives_on_time) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    assert_ok(roam_look_at(t.cam, t.time, opposite, origin, NULL, 0.77));
    t.watcher = stay_level_and_far;
    trial_wait(&t, 0.385);
    assert_at_most(trial_shot(&t)->view.pose.position.x, -5); /* the short way round */
    trial_wait(&t, 0.385);
    assert_vec_near(trial_shot(&t)->view.pose.position, opposite, 1e-12);
    assert_false(trial_shot(&t)->flags & ROAM_SHOT_ANIMATING);
    trial_close(&t);
}

TEST(easing_and_the_path_can_be_chosen) {
    const char *options[] = {"easing=linear", "easing=smooth", "easing=smoother", "easing=out"};
    const double shares[] = {0.25, 0.15625, 0.103515625, 0.578125};
    for (size_t i = 0; i < COUNT(options); i++) {
        trial t;
        trial_open(&t, roam_orbit(), "blend_path=line");
        assert_ok(roam_set(t.cam, ROAM_LIVE, options[i]));
        assert_ok(roam_look_at(t.cam, t.time, opposite, origin, NULL, 2));
        trial_wait(&t, 0.5);
        assert_vec_near(trial_shot(&t)->view.pose.position, roam_lerp(TRIAL_EYE, opposite, shares[i]), 1e-12);
        trial_close(&t);
    }
}

TEST(input_stops_a_timed_move_at_the_pose_on_screen) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    assert_ok(roam_look_at(t.cam, t.time, opposite, origin, NULL, 2));
    trial_wait(&t, 0.7);
    assert_ok(roam_pointer(t.cam, t.time, 5, 5));
    trial_hold(&t, ROAM_KEY_SHIFT, 0.1);
    const roam_view seen = trial_shot(&t)->view;
    assert_true(trial_shot(&t)->flags & ROAM_SHOT_ANIMATING);
    assert_ok(roam_button(t.cam, t.time, ROAM_BUTTON_LEFT, true, 5, 5));
    const roam_view rested = trial_settle(&t);
    assert_at_most(views_apart(&seen, &rested), 1e-6);
    trial_close(&t);
}

TEST(finishing_jumps_to_the_end) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    assert_ok(roam_look_at(t.cam, t.time, opposite, origin, NULL, 5));
    assert_ok(roam_set_fov(t.cam, t.time, 20, 2));
    trial_wait(&t, 1);
    assert_ok(roam_finish(t.cam, t.time));
    assert_vec_near(trial_shot(&t)->view.pose.position, opposite, 1e-12);
    assert_near(trial_shot(&t)->view.fov, 20, 0);
    assert_false(trial_shot(&t)->flags & ROAM_SHOT_ANIMATING);
    trial_close(&t);
}

TEST(a_timed_move_follows_the_clock_over_a_long_gap) {
    trial t;
    trial_open(&t, roam_first_person(), "top_speed=1 speed_half_life=0 blend_path=line");
    assert_ok(roam_look_at(t.cam, t.time, opposite, origin, NULL, 100));
    assert_vec_near(roam_update(t.cam, 50)->view.pose.position, roam_lerp(TRIAL_EYE, opposite, 0.5), 1e-9);
    assert_ok(roam_key(t.cam, 1000, letter_key('w'), true));
    assert_near(roam_distance(roam_update(t.cam, 1e6)->view.pose.position, opposite), 1, 0.02);
    trial_close(&t);
}

typedef struct motion {
    roam_vec3 position, velocity;
    int frames;
    double sharpest, fastest;
} motion;

static void measure_kinks(trial *t, const roam_shot *shot) {
    motion *m = t->user;
    const roam_vec3 velocity = roam_scaled(roam_minus(shot->view.pose.position, m->position), t->fps);
    if (m->frames++ >= 2) m->sharpest = fmax(m->sharpest, roam_distance(velocity, m->velocity));
    if (m->frames > 1) m->fastest = fmax(m->fastest, roam_length(velocity));
    m->position = shot->view.pose.position;
    m->velocity = velocity;
}

TEST(interrupted_blends_are_continuous_in_velocity) {
    trial t;
    motion m = {0};
    trial_open(&t, roam_orbit(), NULL);
    trial_add(&t, roam_spherical(), "mode=map");
    trial_add(&t, roam_first_person(), NULL);
    trial_flick(&t, ROAM_BUTTON_LEFT, GROUND_PIXEL, (roam_vec2){520, 390});
    trial_wait(&t, 0.15);
    t.fps = 1000;
    t.watcher = measure_kinks;
    t.user = &m;
    trial_wait(&t, 0.0503);
    assert_ok(roam_switch(t.cam, t.time, 2, 1));
    trial_wait(&t, 0.4);
    assert_ok(roam_switch(t.cam, t.time, 3, 1));
    trial_wait(&t, 0.1);
    trial_hold(&t, letter_key('w'), 0.2);
    assert_ok(roam_look_at(t.cam, t.time, opposite, origin, NULL, 1));
    trial_wait(&t, 0.5);
    assert_ok(roam_home(t.cam, t.time, 1));
    trial_wait(&t, 1.2);
    assert_at_least(m.fastest, 10);
    assert_at_most(m.sharpest, 0.02 * m.fastest);
    trial_close(&t);
}

TEST(a_switch_hands_over_pose_focus_and_lens) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    trial_add(&t, roam_trackball(), NULL);
    trial_add(&t, roam_first_person(), NULL);
    assert_ok(roam_look_at(t.cam, t.time, opposite, roam_vec(1, 2, 3), NULL, 0));
    assert_ok(roam_set(t.cam, ROAM_LIVE, "ortho_height=7"));
    const roam_view before = trial_settle(&t);
    assert_ok(roam_switch(t.cam, t.time, 2, 1));
    assert_false(trial_shot(&t)->flags & ROAM_SHOT_ANIMATING);
    assert_memory_equal(&trial_shot(&t)->view, &before, sizeof before);

    /* first-person cannot be orthographic, so the projection blends. */
    assert_ok(roam_switch(t.cam, t.time, 3, 1));
    roam_vec2 pixel, next;
    assert_true(roam_project(t.cam, roam_vec(3, 0, 0), &pixel));
    for (int i = 0; i < 110; i++, pixel = next) {
        trial_wait(&t, 0.01);
        trial_shot(&t);
        assert_true(roam_project(t.cam, roam_vec(3, 0, 0), &next));
        assert_at_most(hypot(next.x - pixel.x, next.y - pixel.y), 5);
    }
    assert_true(trial_shot(&t)->view.height == 0 && trial_shot(&t)->view.fov == 50);
    trial_close(&t);
}

TEST(the_field_of_view_can_be_animated_under_a_drag) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    assert_ok(roam_set_fov(t.cam, t.time, 90, 1));
    trial_pull(&t, ROAM_BUTTON_LEFT, GROUND_PIXEL, MIDDLE_PIXEL, 0.5);
    assert_near(tan(roam_radians(trial_shot(&t)->view.fov / 2)), sqrt(tan(roam_radians(25))), 1e-9);
    assert_near(trial_settle(&t).fov, 90, 0);
    trial_close(&t);
}

TEST(code_can_move_and_turn_the_camera) {
    const roam_rig_type *types[] = {roam_trackball(), roam_first_person()};
    for (size_t i = 0; i < COUNT(types); i++) {
        trial t;
        trial_open(&t, types[i], NULL);
        assert_ok(roam_look_at(t.cam, t.time, origin, roam_vec(1, 0, 0), NULL, 0));
        assert_ok(roam_move(t.cam, t.time, roam_vec(1, 2, 3), NULL));
        assert_vec_near(trial_shot(&t)->view.pose.position, roam_vec(3, 2, 1), 1e-12);
        assert_ok(roam_move(t.cam, t.time, roam_vec(1, 2, 3), &(roam_quat){0, 0, 0, 5}));
        assert_ok(roam_turn(t.cam, t.time, 90, 120, true));
        assert_vec_near(trial_shot(&t)->view.pose.position, roam_vec(4, 4, -2), 1e-12);
        assert_vec_near(roam_up_of(trial_shot(&t)->view.pose.orientation), roam_vec(0, 0, -1), 1e-12);
        assert_ok(roam_turn(t.cam, t.time, 90, 0, false));
        assert_vec_near(roam_forward_of(trial_shot(&t)->view.pose.orientation), roam_vec(-1, 0, 0), 1e-12);
        trial_close(&t);
    }
}

TEST(the_standard_views_are_exact_with_either_axis_up) {
    const roam_vec3 sides[] = {{0, 0, 1}, {0, 0, -1}, {-1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1, 1, 1}};
    for (int z_up = 0; z_up < 2; z_up++) {
        trial t;
        trial_begin(&t, (trial_world){.z_up = z_up}, NULL, NULL);
        trial_add(&t, roam_orbit(), NULL);
        for (int32_t side = 0; side < ROAM_SIDE_NEAREST; side++) {
            const roam_vec3 eye = roam_scaled(roam_unit(sides[side]), roam_length(TRIAL_EYE));
            assert_ok(roam_home(t.cam, t.time, 0));
            assert_ok(roam_look_from(t.cam, t.time, side, 0.5));
            const roam_view view = trial_settle(&t);
            assert_vec_near(view.pose.position, eye, 1e-12);
            if (sides[side].y != 0) assert_at_least(roam_right_of(view.pose.orientation).x, 0.7);
            assert_ok(roam_nudge(t.cam, t.time, "turn", 30));
            trial_settle(&t);
            trial_hold(&t, letter_key('n'), 0.1);
            assert_vec_near(trial_settle(&t).pose.position, eye, 1e-11);
        }
        trial_close(&t);
    }
}

TEST(home_is_given_or_computed_from_the_bounds) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    assert_vec_near(roam_get_home(t.cam).eye, TRIAL_EYE, 0);
    const roam_box box = {{1, 2, 3}, {5, 4, 11}};
    assert_ok(roam_set_home(t.cam, NULL));
    assert_ok(roam_bounds(t.cam, &box));
    trial_hold(&t, ROAM_KEY_HOME, 0.1);
    const roam_home_view home = roam_get_home(t.cam);
    assert_vec_near(trial_settle(&t).pose.position, home.eye, 1e-12);
    assert_vec_near(home.centre, roam_vec(3, 3, 7), 1e-12);
    double reach = 0;
    for (int i = 0; i < 8; i++) {
        roam_vec2 pixel;
        assert_true(roam_project(t.cam, roam_vec(i & 1 ? 1 : 5, i & 2 ? 2 : 4, i & 4 ? 3 : 11), &pixel));
        reach = fmax(reach, fmax(fabs(pixel.x / 400 - 1), fabs(pixel.y / 300 - 1)));
    }
    assert_near(reach, 0.92, 1e-9);
    trial_close(&t);
}

/* The points must touch two opposite sides of the window that the insets leave, and cross none. */
static void check_tight(trial *t, const double *points, size_t count, double tolerance) {
    roam_box seen = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    trial_settle(t);
    for (size_t i = 0; i < count; i++) {
        roam_vec2 p;
        assert_true(roam_project(t->cam, roam_vec(points[3 * i], points[3 * i + 1], points[3 * i + 2]), &p));
        seen = (roam_box){{fmin(seen.low.x, p.x), fmin(seen.low.y, p.y), 0},
                          {fmax(seen.high.x, p.x), fmax(seen.high.y, p.y), 0}};
    }
    const double gaps[] = {seen.low.x - 250, 790 - seen.high.x, seen.low.y - 40, 600 - seen.high.y};
    for (size_t i = 0; i < COUNT(gaps); i++) assert_at_least(gaps[i], -1e-6);
    assert_at_most(fmin(gaps[0] + gaps[1], gaps[2] + gaps[3]), tolerance);
}

TEST(a_fit_is_tight_and_clear_of_the_insets) {
    uint64_t seed = 5;
    for (int round = 0; round < 8; round++) {
        trial t;
        trial_open(&t, roam_orbit(), "fit_margin=0 inset_left=250 inset_right=10 inset_top=40 lens_shift_x=0.2");
        assert_ok(roam_set_ortho(t.cam, t.time, round % 2, 0));
        const roam_quat direction = trial_shot(&t)->view.pose.orientation;
        double points[3 * 3000];
        for (size_t i = 0; i < 60; i++) points[i] = random_in(&seed, 20, i % 3 == (size_t)round % 3 ? 60 : 25);
        assert_ok(roam_fit_points(t.cam, t.time, points, 20, 0.3));
        check_tight(&t, points, 20, 1e-6);

        for (size_t i = 0; i < 24; i++) points[i] = (double)(i / 3 >> i % 3 & 1) * (1.0 + (double)(i % 3) * round);
        assert_ok(roam_fit(t.cam, t.time, &(roam_box){origin, {1, 1 + round, 1 + 2 * round}}, 0));
        check_tight(&t, points, 8, 1e-6);

        for (size_t i = 0; i < 3000; i++)
            *(roam_vec3 *)&points[3 * i] = roam_along(opposite, random_direction(&seed), 3);
        assert_ok(roam_fit_sphere(t.cam, t.time, opposite, 3, 0));
        check_tight(&t, points, 3000, 2);
        assert_at_most(roam_angle_between(direction, trial_shot(&t)->view.pose.orientation), 1e-12);
        trial_close(&t);
    }
}

TEST(a_fit_is_for_where_the_camera_is_going) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    assert_ok(roam_look_from(t.cam, t.time, ROAM_SIDE_TOP, 0.5));
    assert_ok(roam_set_fov(t.cam, t.time, 20, 0.5));
    trial_wait(&t, 0.1);
    assert_ok(roam_fit(t.cam, t.time, &(roam_box){{-1, 0, -1}, {1, 0, 1}}, 0.5));
    const roam_view view = trial_settle(&t);
    assert_near(view.fov, 20, 0);
    assert_vec_near(view.pose.position, roam_vec(0, 1 / (0.92 * tan(roam_radians(10))), 0), 1e-9);
    trial_close(&t);
}

TEST(a_rig_that_comes_late_starts_at_the_home_of_its_options) {
    roam_camera *cam = roam_create(NULL);
    roam_update(cam, 5);
    assert_ok(roam_add(cam, roam_orbit(), "up=z home_pitch=-90 distance=3"));
    assert_vec_near(roam_update(cam, 5)->view.pose.position, roam_vec(0, 0, 3), 1e-12);
    roam_destroy(cam);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timed_move_goes_round_the_subject_and_arrives_on_time),
        cmocka_unit_test(easing_and_the_path_can_be_chosen),
        cmocka_unit_test(input_stops_a_timed_move_at_the_pose_on_screen),
        cmocka_unit_test(finishing_jumps_to_the_end),
        cmocka_unit_test(a_timed_move_follows_the_clock_over_a_long_gap),
        cmocka_unit_test(interrupted_blends_are_continuous_in_velocity),
        cmocka_unit_test(a_switch_hands_over_pose_focus_and_lens),
        cmocka_unit_test(the_field_of_view_can_be_animated_under_a_drag),
        cmocka_unit_test(code_can_move_and_turn_the_camera),
        cmocka_unit_test(the_standard_views_are_exact_with_either_axis_up),
        cmocka_unit_test(home_is_given_or_computed_from_the_bounds),
        cmocka_unit_test(a_fit_is_tight_and_clear_of_the_insets),
        cmocka_unit_test(a_fit_is_for_where_the_camera_is_going),
        cmocka_unit_test(a_rig_that_comes_late_starts_at_the_home_of_its_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
