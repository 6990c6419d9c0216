/* Features of games that once went wrong only together. */
#include "support/arena.h"

#include <roam/parts.h>
#include <roam/route.h>
#include <roam/trace.h>
#include <stdio.h>
#include <string.h>

static roam_pose standing_at(double x, double z) {
    return (roam_pose){{x, 0, z}, roam_identity()};
}

static roam_camera *camera_with(const roam_rig_type *type, const char *options) {
    roam_camera *cam = roam_create(NULL);
    assert_ok(roam_add(cam, type, options));
    return cam;
}

static double distance_at(roam_camera *cam, double time) {
    return roam_update(cam, time)->view.distance;
}

/* ---- Parts and options ---- */

TEST(a_part_that_would_do_nothing_is_refused) {
    for (int32_t i = 0; roam_builtin(i); i++) {
        char name[40];
        snprintf(name, sizeof name, " %s ", roam_builtin(i)->name);
        roam_camera *cam = camera_with(roam_builtin(i), NULL);
        assert_int_equal(roam_attach(cam, 1, roam_part_lock_on(), NULL),
                         strstr(" follow chase walk ", name) ? 0 : ROAM_ERROR_NO_EFFECT);
        const bool has_focus = strstr(" orbit trackball multitouch spherical terrain tracker side ", name);
        assert_int_equal(roam_attach(cam, 1, roam_part_group(), NULL), has_focus ? 0 : ROAM_ERROR_NO_EFFECT);
        assert_non_null(strstr(roam_error(cam), "would do nothing on rig"));
        roam_destroy(cam);
    }
}

TEST(a_part_is_refused_as_a_rig) {
    roam_camera *cam = roam_create(NULL);
    for (int32_t i = 0; roam_builtin_part(i); i++) {
        assert_int_equal(roam_add(cam, roam_builtin_part(i), NULL), ROAM_ERROR_VALUE);
        assert_non_null(strstr(roam_error(cam), "is a part"));
    }
    roam_destroy(cam);
}

TEST(setting_what_is_set_wakes_no_rig) {
    for (int32_t i = 0; roam_builtin(i); i++) {
        roam_camera *cam = camera_with(roam_builtin(i), NULL);
        roam_update(cam, 0);
        roam_update(cam, 9);
        assert_ok(roam_set(cam, 1, "sensitivity=1 fov=55"));
        assert_false(roam_update(cam, 9.001)->flags & (ROAM_SHOT_CHANGED | ROAM_SHOT_MOVING));
        roam_destroy(cam);
    }
}

TEST(the_speed_part_feels_a_vehicle_s_own_speed_in_any_unit) {
    for (int unit = 1; unit <= 100; unit *= 100) {
        roam_camera *cam = camera_with(roam_flight(), "acceleration=1000");
        assert_ok(roam_set_number(cam, 1, "unit", unit));
        assert_ok(roam_attach(cam, 1, roam_part_speed(), "speed_fov=20 least_speed=100 top_speed=300"));
        assert_near(roam_update(cam, 0)->view.fov, 55, 0);
        assert_ok(roam_hold(cam, 0, "faster", 1));
        for (int second = 1; second < 5; second++) roam_update(cam, second);
        assert_near(roam_update(cam, 5)->view.fov, 75, 1e-3);
        roam_destroy(cam);
    }
}

TEST(a_car_in_a_large_scene_is_of_life_size_in_the_host_s_unit) {
    roam_camera *cam = camera_with(roam_drive(), "unit=100");
    assert_ok(roam_bounds(cam, &(roam_box){{-1e5, 0, -1e5}, {1e5, 2e4, 1e5}}));
    assert_ok(roam_stand(cam, &(roam_vec3){0, 0, 0}, 0));
    assert_near(roam_update(cam, 0)->view.pose.position.y, 150, 1e-9);
    roam_destroy(cam);
}

TEST(a_flight_leaves_a_lens_that_speed_has_widened) {
    roam_camera *cam = camera_with(roam_watch(), NULL);
    assert_ok(roam_attach(cam, 1, roam_part_speed(), "speed_fov=10 top_speed=1"));
    for (int frame = 0; frame < 300; frame++) {
        const double time = frame / 60.0;
        const roam_pose runner = standing_at(3 * time, -20);
        assert_ok(roam_target(cam, time, 1, &runner, NULL));
        if (frame == 10) assert_ok(roam_go(cam, time, roam_vec(4, 2, 4)));
        assert_at_most(roam_update(cam, time)->view.fov, 65 + 1e-9);
    }
    roam_destroy(cam);
}

/* ---- Easing ---- */

TEST(an_ease_that_is_asked_for_in_every_frame_lets_the_user_zoom) {
    roam_camera *cam = camera_with(roam_chase(), "wheel_zoom=0.5");
    for (int frame = 0; frame < 120; frame++) {
        assert_ok(roam_ease(cam, frame / 60.0, 1, "distance=4", 0.25));
        if (frame == 10) assert_ok(roam_wheel(cam, frame / 60.0, 1, 400, 300));
    }
    assert_near(distance_at(cam, 2), 1.75, 1e-6);
    assert_ok(roam_ease(cam, 3, 1, "distance=4", 0.25));
    assert_near(distance_at(cam, 3.25), 4, 1e-12);
    roam_destroy(cam);
}

TEST(an_ease_of_the_orthographic_height_ends_under_a_group) {
    roam_camera *cam = camera_with(roam_side(), "ortho_height=12");
    assert_ok(roam_attach(cam, 1, roam_part_group(), NULL));
    assert_ok(roam_subject(cam, 0, 1, &(roam_vec3){0, 0, 0}, 1));
    for (int frame = 0; frame < 120; frame++) assert_ok(roam_ease(cam, frame / 60.0, 1, "ortho_height=6", 0.25));
    assert_false(roam_update(cam, 2)->flags & ROAM_SHOT_MOVING);
    roam_destroy(cam);
}

TEST(an_ease_goes_on_when_a_part_is_attached) {
    roam_camera *cam = camera_with(roam_follow(), NULL);
    assert_ok(roam_ease(cam, 0, 1, "distance=8", 1));
    roam_update(cam, 0.25);
    assert_ok(roam_attach(cam, 1, roam_part_speed(), NULL));
    assert_near(distance_at(cam, 0.5), 6, 1e-9);
    roam_destroy(cam);
}

TEST(a_switch_to_an_orbit_that_is_easing_is_blended) {
    roam_camera *cam = camera_with(roam_orbit(), "distance=2");
    assert_ok(roam_add(cam, roam_orbit(), "distance=20"));
    assert_ok(roam_ease(cam, 0, 2, "distance=10", 2));
    assert_ok(roam_switch(cam, 1, 2, 1));
    assert_near(distance_at(cam, 1.01), 2, 0.01);
    assert_near(distance_at(cam, 2), 10, 1e-9);
    roam_destroy(cam);
}

/* ---- Subjects and targets ---- */

/* Samples come 60 times a second, and frames 144 times. At 2 s the subject hops, and all may be put `warp` away. */
static double longest_stride(roam_camera *cam, double hop, double warp) {
    double longest = 0;
    roam_vec3 before = {0, 0, 0};
    for (int sample = 0, frame = 0; sample < 240; sample++) {
        const double time = sample / 60.0, x = sample < 120 ? 0 : warp;
        const roam_pose player = standing_at(x, 0);
        assert_ok(roam_subject(cam, time, 1, &(roam_vec3){sample < 120 ? 0 : x + hop, 1, 1.2}, 0.5));
        assert_ok(sample == 120 && warp > 0 ? roam_warp(cam, time, 1, &player)
                                            : roam_target(cam, time, 1, &player, NULL));
        for (; frame * 60 < (sample + 1) * 144; frame++) {
            const roam_vec3 eye = roam_minus(roam_update(cam, frame / 144.0)->view.pose.position, player.position);
            if (sample > 100) longest = fmax(longest, roam_distance(eye, before));
            before = eye;
        }
    }
    return longest;
}

TEST(a_subject_that_leaps_is_not_carried_on_past_its_place) {
    for (int i = 0; i < 4; i++) {
        roam_camera *cam = camera_with(i % 2 ? roam_side() : roam_follow(), NULL);
        assert_ok(roam_attach(cam, 1, i % 2 ? roam_part_group() : roam_part_lock_on(),
                              i % 2 ? "min_distance=6" : "lock_subject=1"));
        assert_at_most(i < 2 ? longest_stride(cam, 2.5, 0) : longest_stride(cam, 0, 500), i < 2 ? 0.2 : 1e-3);
        roam_destroy(cam);
    }
}

typedef struct recording {
    char text[4096];
    size_t length;
    roam_vec3 focus;
} recording;

static void keep_text(void *user, const char *text, size_t length) {
    recording *kept = user;
    assert_at_most(kept->length + length, sizeof kept->text);
    memcpy(kept->text + kept->length, text, length);
    kept->length += length;
}

static void keep_focus(void *user, __attribute__((unused)) double time, const roam_shot *shot) {
    ((recording *)user)->focus = shot->focus;
}

TEST(a_target_that_has_ended_leaves_the_rigs_to_the_character) {
    recording kept = {0};
    roam_camera *cam = roam_create(NULL), *replayed = roam_create(NULL);
    assert_ok(roam_record(cam, keep_text, &kept));
    const int32_t driving = roam_add(cam, roam_follow(), NULL), on_foot = roam_add(cam, roam_chase(), NULL);
    const int32_t fixed = roam_add(cam, roam_watch(), "fixed_eye=1 eye_y=3 eye_z=-10");
    const roam_pose car = standing_at(20, 0), hero = standing_at(-3, 1);
    assert_ok(roam_stand(cam, &hero.position, 0));
    assert_ok(roam_target(cam, 0, driving, &car, NULL));
    assert_ok(roam_switch(cam, 1, fixed, 0));
    assert_vec_near(roam_update(cam, 1)->focus, car.position, 1e-9);
    assert_ok(roam_switch(cam, 2, on_foot, 0));
    assert_ok(roam_target(cam, 3, ROAM_LIVE, NULL, NULL));
    assert_ok(roam_switch(cam, 4, fixed, 0));
    assert_vec_near(roam_update(cam, 5)->focus, hero.position, 0.01);

    const roam_replay_host host = {.size = sizeof host, .user = &kept, .frame = keep_focus};
    assert_int_equal(roam_replay(replayed, kept.text, kept.length, &host, NULL), 0);
    assert_vec_near(kept.focus, roam_update(cam, 5)->focus, 0);
    roam_destroy(cam);
    roam_destroy(replayed);
}

/* ---- Zones, cutscenes and blends ---- */

TEST(a_zone_may_be_given_in_every_frame) {
    roam_camera *cam = camera_with(roam_follow(), NULL);
    const int32_t fixed = roam_add(cam, roam_watch(), NULL);
    for (int frame = 0; frame < 2 * ROAM_MOST_ZONES; frame++)
        assert_ok(roam_zone(cam, fixed, &(roam_box){{4, 0, -1}, {8, 3, 1}}, frame < 9 ? 5 : 0));
    for (int second = 0; second < 2; second++) {
        const roam_pose player = standing_at(5 * second, 0);
        assert_ok(roam_target(cam, second, ROAM_LIVE, &player, NULL));
    }
    assert_true(roam_update(cam, 1)->rig == fixed && !(roam_update(cam, 1)->flags & ROAM_SHOT_ANIMATING));
    roam_destroy(cam);
}

TEST(a_cue_s_lens_blends_in_and_ends_with_the_cutscene) {
    const roam_cue cues[] = {{2, 1, 0.5, "fov=20"}, {2, 1, 0.5, "ortho_height=3"}};
    for (size_t i = 0; i < 2 * COUNT(cues); i++) {
        roam_camera *cam = camera_with(i % 2 ? roam_orbit() : roam_chase(), NULL);
        assert_ok(roam_add(cam, roam_side(), NULL));
        const roam_view own = roam_update(cam, 0)->view;
        assert_ok(roam_cutscene(cam, 1, &cues[i / 2], 1, 0.5));
        assert_at_most(views_apart(&roam_update(cam, 1.0001)->view, &own), 0.01);
        const roam_view shown = roam_update(cam, 1.9999)->view;
        assert_near(i < 2 ? shown.fov : shown.height, i < 2 ? 20 : 3, 1e-9);
        const roam_shot *shot = roam_update(cam, 2.0001);
        assert_at_most(views_apart(&shot->view, &shown), 0.01);
        assert_false(shot->flags & ROAM_SHOT_CUT);
        assert_at_most(views_apart(&roam_update(cam, 3)->view, &own), 1e-6);
        roam_destroy(cam);
    }
}

TEST(a_blend_to_a_fixed_camera_stays_inside_a_corridor) {
    arena c = {0};
    arena_floor(&c);
    for (int side = -1; side <= 1; side += 2)
        arena_box(&c, roam_vec(2 * side - 0.1, 0, -20), roam_vec(2 * side + 0.1, 5, 20));
    arena_open(&c, roam_chase(), NULL);
    const int32_t fixed =
        roam_add(c.cam, roam_watch(), "fixed_eye=1 eye_x=1 eye_y=3 eye_z=12 aim_height=1 steers_body=1");
    assert_ok(roam_zone(c.cam, fixed, &(roam_box){{-2, 0, 3}, {2, 3, 7}}, 0.6));
    arena_keys(&c, "w", true);
    int fixed_frames = 0;
    for (int frame = 0; frame < 210; frame++) {
        fixed_frames += arena_frame(&c)->rig == fixed;
        assert_at_most(fabs(arena_eye(&c).x), 1.8);
    }
    assert_true(fixed_frames > 60 && c.shot->rig == 1);
    arena_close(&c);
}

static void away_from_centre(__attribute__((unused)) void *user, const roam_vec3 *position, roam_vec3 *up) {
    *up = roam_plus(*position, roam_vec(0, 40, 0));
}

static void blend_from_a_spinning_boom(roam_up_fn *up) {
    roam_camera *cam = camera_with(roam_follow(), "boom=behind behind_half_life=0 recentre_delay=0");
    assert_ok(roam_add(cam, roam_side(), NULL));
    roam_world_up(cam, up, NULL);
    roam_quat before = roam_identity();
    for (int frame = 0; frame < 180; frame++) {
        const double time = frame / 60.0;
        assert_ok(roam_target(cam, time, 1, &(roam_pose){{0, 0, 0}, roam_rotation(roam_vec(0, 1, 0), 3 * time)}, NULL));
        if (frame == 30) assert_ok(roam_switch(cam, time, 2, 2));
        const roam_quat now = roam_update(cam, time)->view.pose.orientation;
        if (frame > 1) assert_at_most(roam_angle_between(before, now), 0.1);
        before = now;
    }
    roam_destroy(cam);
}

TEST(a_blend_keeps_its_way_round_while_one_end_makes_a_whole_turn) {
    blend_from_a_spinning_boom(NULL);
    blend_from_a_spinning_boom(away_from_centre);
}

TEST(the_host_s_lens_waits_for_a_cue_s_unless_it_is_new) {
    const roam_cue cue = {2, 1, 0, "fov=20"};
    roam_camera *cam = camera_with(roam_chase(), NULL);
    assert_ok(roam_add(cam, roam_watch(), NULL));
    for (int frame = 0; frame < 50; frame++) {
        if (frame == 10) assert_ok(roam_cutscene(cam, frame / 60.0, &cue, 1, 0));
        assert_ok(roam_ease(cam, frame / 60.0, 1, "fov=55", 0.1));
    }
    assert_near(roam_update(cam, 1)->view.fov, 20, 0);
    assert_ok(roam_set_fov(cam, 1, 70, 0));
    assert_near(roam_update(cam, 2)->view.fov, 70, 0);
    roam_destroy(cam);
}

TEST(going_home_into_a_zone_is_one_cut) {
    roam_camera *cam = camera_with(roam_chase(), NULL);
    const int32_t fixed = roam_add(cam, roam_watch(), "fixed_eye=1 eye_y=3 eye_z=9");
    assert_ok(roam_zone(cam, fixed, &(roam_box){{19, 0, -1}, {21, 3, 1}}, 0.5));
    assert_ok(roam_stand(cam, &(roam_vec3){0, 0, 0}, 0));
    assert_int_equal(roam_update(cam, 0)->rig, 1);
    assert_ok(roam_stand(cam, &(roam_vec3){20, 0, 0}, 0));
    assert_ok(roam_home(cam, 1, 0));
    assert_vec_near(roam_update(cam, 1)->view.pose.position, roam_vec(0, 3, 9), 0);
    assert_vec_near(roam_update(cam, 1)->focus, roam_vec(20, 0, 0), 0.01);
    roam_destroy(cam);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_that_would_do_nothing_is_refused),
        cmocka_unit_test(setting_what_is_set_wakes_no_rig),
        cmocka_unit_test(the_speed_part_feels_a_vehicle_s_own_speed_in_any_unit),
        cmocka_unit_test(a_car_in_a_large_scene_is_of_life_size_in_the_host_s_unit),
        cmocka_unit_test(a_flight_leaves_a_lens_that_speed_has_widened),
        cmocka_unit_test(an_ease_that_is_asked_for_in_every_frame_lets_the_user_zoom),
        cmocka_unit_test(an_ease_of_the_orthographic_height_ends_under_a_group),
        cmocka_unit_test(an_ease_goes_on_when_a_part_is_attached),
        cmocka_unit_test(a_switch_to_an_orbit_that_is_easing_is_blended),
        cmocka_unit_test(a_subject_that_leaps_is_not_carried_on_past_its_place),
        cmocka_unit_test(a_target_that_has_ended_leaves_the_rigs_to_the_character),
        cmocka_unit_test(a_zone_may_be_given_in_every_frame),
        cmocka_unit_test(a_cue_s_lens_blends_in_and_ends_with_the_cutscene),
        cmocka_unit_test(a_blend_to_a_fixed_camera_stays_inside_a_corridor),
        cmocka_unit_test(a_blend_keeps_its_way_round_while_one_end_makes_a_whole_turn),
        cmocka_unit_test(a_part_is_refused_as_a_rig),
        cmocka_unit_test(the_host_s_lens_waits_for_a_cue_s_unless_it_is_new),
        cmocka_unit_test(going_home_into_a_zone_is_one_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
