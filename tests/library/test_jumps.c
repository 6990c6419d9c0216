/* Pictures that once jumped, or that went one way or another as rounding fell. */
#include "support/arena.h"

#include <roam/parts.h>

static roam_camera *camera_with(const roam_rig_type *type, const char *options) {
    roam_camera *cam = roam_create(NULL);
    assert_ok(roam_add(cam, type, options));
    assert_ok(roam_viewport(cam, TRIAL_WIDTH, TRIAL_HEIGHT));
    return cam;
}

static void put_target(roam_camera *cam, double time, double x, double z) {
    assert_ok(roam_target(cam, time, ROAM_LIVE, &(roam_pose){{x, 0, z}, roam_identity()}, NULL));
}

/* ---- Blends ---- */

TEST(a_blend_does_not_spin_as_its_target_runs_in_under_it) {
    for (int miss = -3; miss <= 3; miss++) {
        roam_camera *cam = camera_with(roam_watch(), "fixed_eye=1 eye_y=8 eye_z=-6");
        assert_ok(roam_add(cam, roam_follow(), "boom=behind recentre_delay=0 behind_half_life=0.05"));
        roam_quat before = roam_identity();
        for (int frame = 0; frame < 70; frame++) {
            const double time = frame / 60.0;
            const roam_pose runner = {{0.2 * miss, 0, -time}, roam_rotation(roam_vec(0, 1, 0), 3)};
            assert_ok(roam_target(cam, time, ROAM_LIVE, &runner, NULL));
            if (frame == 5) assert_ok(roam_switch(cam, time, 2, 1));
            const roam_quat now = roam_update(cam, time)->view.pose.orientation;
            if (frame > 0) assert_at_most(roam_angle_between(before, now), 0.15);
            before = now;
        }
        roam_destroy(cam);
    }
}

TEST(a_target_that_darts_past_the_eye_does_not_snatch_a_blend) {
    roam_camera *cam = camera_with(roam_first_person(), NULL);
    assert_ok(roam_add(cam, roam_watch(), "fixed_eye=1 eye_x=3 eye_y=1 eye_z=-4"));
    assert_ok(roam_look_at(cam, 0, roam_vec(0, 0.1, 0), roam_vec(0, 0.1, 10), NULL, 0));
    roam_vec3 before = {0, 0.1, 0};
    for (int frame = 0; frame < 70; frame++) {
        const double time = frame / 60.0;
        put_target(cam, time, 6 * time - 3.5, 0.3);
        if (frame == 5) assert_ok(roam_switch(cam, time, 2, 1));
        const roam_vec3 eye = roam_update(cam, time)->view.pose.position;
        assert_at_most(roam_distance(before, eye), 0.25);
        before = eye;
    }
    roam_destroy(cam);
}

TEST(a_change_of_projection_that_is_taken_back_at_once_keeps_the_picture_s_size) {
    for (int from_ortho = 0; from_ortho < 2; from_ortho++) {
        roam_camera *cam = camera_with(roam_orbit(), NULL);
        assert_ok(roam_set_ortho(cam, 0, from_ortho, 0));
        const roam_view own = roam_update(cam, 0)->view;
        assert_ok(roam_set_ortho(cam, 1, !from_ortho, 0.5));
        assert_ok(roam_set_ortho(cam, 1.01, from_ortho, 0.5));
        for (int frame = 1; frame < 40; frame++)
            assert_at_most(views_apart(&own, &roam_update(cam, 1.01 + frame / 60.0)->view), 1);
        roam_destroy(cam);
    }
}

TEST(a_blend_to_an_eye_in_the_floor_s_plane_climbs_alike_in_any_frame) {
    for (int i = 0; i < 12; i++) {
        roam_view views[2];
        for (int z_up = 0; z_up < 2; z_up++) {
            trial t;
            trial_begin(&t, (trial_world){.z_up = z_up}, NULL, NULL);
            trial_add(&t, roam_terrain(), NULL);
            trial_add(&t, roam_side(), NULL);
            const roam_pose target = {trial_point(&t, roam_vec(0.37 * i - 2, 0, 0.1 * i)), roam_identity()};
            assert_ok(roam_target(t.cam, 0, 2, &target, NULL));
            trial_shot(&t);
            assert_ok(roam_switch(t.cam, 1, 2, 1));
            views[z_up] = trial_view(&t, roam_update(t.cam, 1.5));
            trial_close(&t);
        }
        assert_at_most(views[0].pose.position.y, TRIAL_EYE.y);
        assert_at_most(views_apart(&views[0], &views[1]), 1e-3);
    }
}

/* ---- Distances ---- */

TEST(an_ease_of_the_distance_starts_from_a_tracker_that_a_box_is_holding) {
    roam_camera *cam = camera_with(roam_tracker(), "distance=12 confine=eye box_min_z=-6 box_max_z=6");
    put_target(cam, 0, 0, 0);
    const roam_vec3 held = roam_update(cam, 0)->view.pose.position;
    assert_near(fabs(held.z), 6, 1e-9);
    put_target(cam, 0.5, 3, 0);
    const roam_view before = roam_update(cam, 1)->view;
    assert_ok(roam_ease(cam, 1, 1, "distance=2", 1));
    assert_at_most(views_apart(&before, &roam_update(cam, 1.01)->view), 1);
    assert_near(roam_update(cam, 2)->view.distance, 2, 1e-9);
    roam_destroy(cam);
}

TEST(a_move_that_is_interrupted_under_an_ease_settles_into_it) {
    roam_camera *cam = camera_with(roam_orbit(), "distance=4");
    roam_update(cam, 0);
    assert_ok(roam_look_at(cam, 0, roam_vec(0, 0, 4), roam_vec(0, 0, 0), NULL, 0));
    assert_ok(roam_ease(cam, 0, 1, "distance=20", 2));
    assert_ok(roam_look_at(cam, 0.1, roam_vec(4, 0, 0), roam_vec(0, 0, 0), NULL, 2));
    const double before = roam_update(cam, 1)->view.distance;
    assert_ok(roam_button(cam, 1, ROAM_BUTTON_LEFT, true, 400, 300));
    assert_near(roam_update(cam, 1.01)->view.distance, before, 0.1);
    assert_near(roam_update(cam, 2)->view.distance, 20, 1e-9);
    roam_destroy(cam);
}

TEST(a_boom_in_the_open_takes_the_length_of_any_view_of_its_pivot) {
    arena c = {0};
    arena_floor(&c);
    arena_open(&c, roam_chase(), "shoulder=0.5");
    arena_keys(&c, "wd", true);
    for (int i = 0; i < 300; i++) {
        const roam_vec3 pivot = roam_plus(arena_frame(&c)->body->feet, roam_vec(0, 1.5, 0));
        const roam_vec3 eye = roam_plus(pivot, roam_vec((5 + i % 2) * sin(i), 1, (5 + i % 2) * cos(i)));
        assert_ok(roam_look_at(c.cam, c.time, eye, pivot, NULL, 0));
        assert_near(roam_update(c.cam, c.time)->view.distance, roam_distance(eye, pivot), 1e-6);
    }
    arena_close(&c);
}

/* ---- Lock-on ---- */

/* Behind the body, and that many degrees round the way that the boom is to go. */
static void open_by_a_pillar(arena *c, double degrees, double away) {
    const roam_vec3 foot = {-away * sin(roam_radians(degrees)), 0, -away * cos(roam_radians(degrees))};
    arena_floor(c);
    arena_box(c, roam_plus(foot, roam_vec(-0.25, 0, -0.25)), roam_plus(foot, roam_vec(0.25, 4, 0.25)));
    arena_open(c, roam_chase(), NULL);
    assert_ok(roam_attach(c->cam, 1, roam_part_lock_on(), NULL));
    assert_ok(roam_subject(c->cam, 0, 1, &(roam_vec3){20, 1, 0}, 0.5));
    arena_wait(c, 0.1);
}

/* The eye goes about 0.2 m sideways in each of these frames, and a snap to the pillar is 0.8 m. */
TEST(a_boom_that_is_whipped_round_into_a_pillar_comes_in_at_that_pace) {
    for (int i = 0; i < 12; i++) {
        arena c = {.fps = 144};
        const int degrees = 20 + 9 * (i / 2);
        open_by_a_pillar(&c, degrees, 3.5);
        if (i % 2) assert_ok(roam_set(c.cam, 1, "lock_subject=1"));
        double length = 4, least = 4;
        for (int frame = 0; frame < 72; frame++) {
            if (i % 2 == 0 && frame < 36) assert_ok(roam_look(c.cam, c.time, -90 / 0.15 / 36, 0));
            const double now = roam_distance(arena_frame(&c)->view.pose.position, roam_vec(0, 1.5, 0));
            assert_at_most(length - now, 0.3);
            least = fmin(least, length = now);
        }
        assert_at_most(least, 3.5);
        arena_close(&c);
    }
}

TEST(a_lock_does_not_run_off_when_growing_barely_helps) {
    for (int i = 0; i < 10; i++) {
        roam_camera *cam = camera_with(roam_follow(), "fov=35");
        assert_ok(roam_attach(cam, 1, roam_part_aim(), NULL));
        assert_ok(roam_set_number(cam, 1, "aim_height", 0.1 * i));
        assert_ok(roam_attach(cam, 1, roam_part_lock_on(), "lock_subject=1"));
        put_target(cam, 0, 0, 0);
        assert_ok(roam_subject(cam, 0, 1, &(roam_vec3){0, 3, 8}, 0.5));
        for (int frame = 0; frame < 20; frame++) assert_at_most(roam_update(cam, frame / 10.0)->view.distance, 40);
        roam_destroy(cam);
    }
}

/* ---- Where the character starts ---- */

/* Over a room with an open side, or in it. */
TEST(the_character_starts_on_a_roof_only_if_the_host_s_view_is_of_the_roof) {
    const roam_vec3 looked_at[] = {{1, 1, 1}, {1, 0, 1}, {1, 2.9, 1}, {1, 3.2, 1}, {1, 5, 1}};
    for (size_t i = 0; i <= COUNT(looked_at); i++) {
        arena c = {0};
        arena_box(&c, roam_vec(-5, -0.2, -5), roam_vec(5, 0, 5));
        arena_box(&c, roam_vec(-5, 3, -5), roam_vec(5, 3.2, 5));
        arena_box(&c, roam_vec(-5, 0, -5), roam_vec(-4.8, 3, 5));
        arena_box(&c, roam_vec(4.8, 0, -5), roam_vec(5, 3, 5));
        arena_box(&c, roam_vec(-5, 0, -5), roam_vec(5, 3, -4.8));
        arena_open_anywhere(&c, roam_chase(), NULL);
        const bool is_given = i < COUNT(looked_at);
        if (is_given) assert_ok(roam_set_home(c.cam, &(roam_home_view){{9, 12, 14}, looked_at[i], {0, 1, 0}}));
        assert_near(arena_frame(&c)->body->feet.y, is_given && looked_at[i].y > 3 ? 3.2 : 0, 0.02);
        arena_close(&c);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blend_does_not_spin_as_its_target_runs_in_under_it),
        cmocka_unit_test(a_target_that_darts_past_the_eye_does_not_snatch_a_blend),
        cmocka_unit_test(a_change_of_projection_that_is_taken_back_at_once_keeps_the_picture_s_size),
        cmocka_unit_test(a_blend_to_an_eye_in_the_floor_s_plane_climbs_alike_in_any_frame),
        cmocka_unit_test(an_ease_of_the_distance_starts_from_a_tracker_that_a_box_is_holding),
        cmocka_unit_test(a_move_that_is_interrupted_under_an_ease_settles_into_it),
        cmocka_unit_test(a_boom_in_the_open_takes_the_length_of_any_view_of_its_pivot),
        cmocka_unit_test(a_boom_that_is_whipped_round_into_a_pillar_comes_in_at_that_pace),
        cmocka_unit_test(a_lock_does_not_run_off_when_growing_barely_helps),
        cmocka_unit_test(the_character_starts_on_a_roof_only_if_the_host_s_view_is_of_the_roof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
