#include "support/arena.h"

#include <roam/shake.h>
#include <roam/trace.h>
#include <stdio.h>
#include <stdlib.h>

static const roam_tremor rumble = {.size = sizeof rumble, .seed = 7, .angle = 2, .shift = 0.1, .frequency = 10};

static roam_pose pose_after_shaking(double fps, uint32_t seed) {
    arena c = {.fps = fps};
    arena_open(&c, roam_orbit(), NULL);
    assert_ok(roam_shake(c.cam, 0, &(roam_tremor){sizeof rumble, seed, 2, 0.1, 10}, 0.5));
    const roam_pose pose = arena_wait(&c, 1)->view.pose;
    arena_close(&c);
    return pose;
}

TEST(it_depends_only_on_the_time_and_the_seed) {
    const roam_pose usual = pose_after_shaking(60, 1), slow = pose_after_shaking(4, 1);
    assert_vec_near(usual.position, slow.position, 1e-9);
    assert_near(roam_angle_between(usual.orientation, slow.orientation), 0, 1e-7);
    assert_at_least(roam_distance(usual.position, pose_after_shaking(60, 2).position), 0.01);
}

TEST(it_has_its_size_and_frequency_and_leaves_no_trace) {
    arena c = {.fps = 500};
    arena_open(&c, roam_walk(), NULL);
    const roam_pose still = c.shot->view.pose;
    assert_ok(roam_shake(c.cam, 0, &rumble, 0));
    double widest = 0, sharpest = 0, crossings = 0;
    while (c.time < 4) {
        const double before = arena_eye(&c).x;
        assert_true(arena_frame(&c)->flags & ROAM_SHOT_MOVING);
        crossings += before * arena_eye(&c).x < 0;
        widest = fmax(widest, fabs(arena_eye(&c).x));
        sharpest = fmax(sharpest, fabs(arena_pitch(&c)));
    }
    assert_near(widest, 0.09, 0.01);
    assert_near(sharpest, 1.85, 0.2);
    assert_near(crossings / 8, 10, 2.2);
    assert_ok(roam_shake(c.cam, c.time, NULL, 0.2));
    assert_false(arena_wait(&c, 0.3)->flags & ROAM_SHOT_MOVING);
    assert_memory_equal(&c.shot->view.pose, &still, sizeof still);
    arena_close(&c);
}

static double kick_from(double distance) {
    arena c = {0};
    arena_open(&c, roam_walk(), NULL);
    const roam_vec3 still = arena_eye(&c), origin = roam_plus(still, roam_vec(distance, 0, 0));
    assert_ok(roam_impulse(c.cam, 0, &rumble, 0.5, &origin, 20));
    const double kick = roam_distance(arena_wait(&c, 0.1)->view.pose.position, still);
    assert_vec_near(arena_wait(&c, 0.42)->view.pose.position, still, 0);
    arena_close(&c);
    return kick;
}

TEST(an_impulse_fades_with_distance_and_time) {
    assert_at_least(kick_from(0), 0.01);
    assert_near(kick_from(10), kick_from(0) / 4, 1e-12);
    assert_near(kick_from(20), 0, 0);
}

TEST(it_never_pushes_the_eye_into_a_wall) {
    const char *const rigs[] = {"walk", "chase", "follow"};
    for (size_t i = 0; i < COUNT(rigs); i++) {
        arena c = {0};
        arena_box(&c, roam_vec(-0.5, 0, -0.5), roam_vec(0.5, 1.9, 0.5));
        arena_open(&c, roam_builtin_named(rigs[i]), NULL);
        for (uint32_t seed = 0; seed < 20; seed++)
            assert_ok(roam_impulse(c.cam, 0, &(roam_tremor){sizeof rumble, seed, 5, 1, 10}, 2, NULL, 0));
        double widest = 0;
        while (c.time < 2) {
            const roam_vec3 eye = arena_frame(&c)->view.pose.position;
            assert_at_least(judge_gap(c.world, eye, roam_vec(0, 1, 0), 1), 0.1);
            widest = fmax(widest, fabs(eye.x));
        }
        assert_at_least(widest, 0.3);
        arena_close(&c);
    }
}

TEST(bad_values_are_refused) {
    const roam_tremor bad[] = {
        {0, 0, 1, 1, 1}, {sizeof rumble, 0, NAN, 1, 1}, {sizeof rumble, 0, 1, -1, 1}, {sizeof rumble, 0, 1, 1, 0}};
    roam_camera *cam = roam_create(NULL);
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_int_equal(roam_shake(cam, 0, &bad[i], 0), ROAM_ERROR_VALUE);
        assert_int_equal(roam_impulse(cam, 0, &bad[i], 1, NULL, 0), ROAM_ERROR_VALUE);
    }
    assert_int_equal(roam_impulse(cam, 0, NULL, 1, NULL, 0), ROAM_ERROR_VALUE);
    assert_int_equal(roam_impulse(cam, 0, &rumble, 1, &(roam_vec3){0, 0, 0}, 0), ROAM_ERROR_VALUE);
    assert_int_equal(roam_shake(cam, 0, &rumble, -1), ROAM_ERROR_VALUE);
    assert_false(roam_update(cam, 1)->flags & ROAM_SHOT_MOVING);
    roam_destroy(cam);
}

static void write_to_stream(void *stream, const char *text, size_t length) {
    fwrite(text, 1, length, stream);
}

TEST(a_recording_shakes_the_same) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    roam_camera *cam = roam_create(NULL), *copy = roam_create(NULL);
    assert_ok(roam_record(cam, write_to_stream, stream));
    assert_ok(roam_add(cam, roam_orbit(), NULL));
    assert_ok(roam_shake(cam, 0, &(roam_tremor){sizeof rumble, UINT32_MAX, 1, 0.2, 3}, 0.1));
    assert_ok(roam_impulse(cam, 0.1, &rumble, 1, NULL, 0));
    assert_ok(roam_impulse(cam, 0.2, &rumble, 1, &(roam_vec3){1, 2, 3}, 30));
    assert_ok(roam_shake(cam, 0.3, NULL, 1));
    const roam_pose pose = roam_update(cam, 0.4)->view.pose;
    fclose(stream);
    assert_ok(roam_replay(copy, text, length, &(roam_replay_host){.size = sizeof(roam_replay_host)}, NULL));
    assert_memory_equal(&roam_update(copy, 0.4)->view.pose, &pose, sizeof pose);
    free(text);
    roam_destroy(cam);
    roam_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_depends_only_on_the_time_and_the_seed),
        cmocka_unit_test(it_has_its_size_and_frequency_and_leaves_no_trace),
        cmocka_unit_test(an_impulse_fades_with_distance_and_time),
        cmocka_unit_test(it_never_pushes_the_eye_into_a_wall),
        cmocka_unit_test(bad_values_are_refused),
        cmocka_unit_test(a_recording_shakes_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
