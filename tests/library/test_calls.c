/* A call has its effect or fails, whichever rig is live, however often it is made and whatever the clock does. */
#include "support/trial.h"

#include <roam/engines.h>
#include <roam/head.h>
#include <roam/path.h>
#include <roam/rig.h>
#include <roam/shake.h>
#include <roam/trace.h>
#include <string.h>

enum { LOOK_AT, SET_POSE, MOVE, TURN, ORTHO, FROM_TOP, CALL_COUNT };

static int32_t make_call(trial *t, int call, double seconds) {
    const roam_pose pose = {{-3, 1.5, 2}, roam_looking(roam_vec(1, -0.2, 0.3), roam_vec(0, 1, 0))};
    switch (call) {
    case LOOK_AT: return roam_look_at(t->cam, t->time, roam_vec(-4, 3, 2), roam_vec(0, 1, 0), NULL, seconds);
    case SET_POSE: return roam_set_pose(t->cam, t->time, &pose, seconds);
    case MOVE: return roam_move(t->cam, t->time, roam_vec(0.5, 0, 0.5), NULL);
    case TURN: return roam_turn(t->cam, t->time, 20, 0, true);
    case ORTHO: return roam_set_ortho(t->cam, t->time, true, seconds);
    default: return roam_look_from(t->cam, t->time, ROAM_SIDE_TOP, seconds);
    }
}

TEST(placing_changes_the_picture_or_fails) {
    int refusals = 0;
    for (int32_t rig = 0; roam_builtin(rig); rig++) {
        for (int call = 0; call < CALL_COUNT; call++) {
            trial t;
            trial_open(&t, roam_builtin(rig), NULL);
            assert_ok(roam_warp(t.cam, 0, ROAM_LIVE, &(roam_pose){.orientation = roam_identity()}));
            const roam_view before = trial_shot(&t)->view;
            const int32_t status = make_call(&t, call, 0);
            const roam_view after = trial_shot(&t)->view;
            const bool has_changed = views_apart(&before, &after) > 0.1 || after.height != before.height;
            if (has_changed != (status == 0)) fail_msg("call %d on %s: %d", call, roam_builtin(rig)->name, status);
            if (status < 0) assert_int_equal(status, ROAM_ERROR_NO_EFFECT);
            if (status < 0) assert_non_null(strstr(roam_error(t.cam), roam_builtin(rig)->name));
            refusals += status < 0;
            trial_close(&t);
        }
    }
    assert_in_range(refusals, 30, 40);
}

TEST(nothing_to_fit_and_an_unused_action_are_reported) {
    roam_camera *cam = roam_create(NULL);
    assert_ok(roam_add(cam, roam_orbit(), NULL));
    assert_int_equal(roam_fit(cam, 0, NULL, 0), ROAM_ERROR_NO_EFFECT);
    assert_int_equal(roam_fit_points(cam, 0, NULL, 0, 0), ROAM_ERROR_NO_EFFECT);
    assert_int_equal(roam_nudge(cam, 0, "jump", 1), 0);
    assert_int_equal(roam_nudge(cam, 0, "zoom", 1), 1);
    const roam_tremor blast = {.size = sizeof blast, .angle = 2, .frequency = 9};
    assert_int_equal(roam_impulse(cam, 0, &blast, 0, NULL, 0), ROAM_ERROR_NO_EFFECT);
    roam_destroy(cam);
}

TEST(a_trace_plays_on_past_a_line_with_no_effect) {
    const char trace[] = "roam-trace 1\nrig walk\n0 frame\n1 projection ortho\n1 fit 0\n2 fov 30 0\n2 frame\n";
    roam_camera *cam = roam_create(NULL);
    roam_problem problem;
    assert_int_equal(roam_replay(cam, trace, sizeof trace - 1, NULL, &problem), 2);
    assert_int_equal(problem.line, 4);
    assert_near(roam_update(cam, 2)->view.fov, 30, 0);
    roam_destroy(cam);
}

static void ask_again(trial *t, __attribute__((unused)) const roam_shot *shot) {
    const roam_tremor engine = {.size = sizeof engine, .angle = 1, .frequency = 7};
    const int call = *(const int *)t->user;
    if (call < CALL_COUNT) assert_ok(make_call(t, call, 0.5));
    if (call == CALL_COUNT) assert_ok(roam_home(t->cam, t->time, 0.5));
    if (call == CALL_COUNT + 1) assert_ok(roam_set_fov(t->cam, t->time, 70, 0.5));
    if (call == CALL_COUNT + 2) assert_ok(roam_shake(t->cam, t->time, &engine, 0.5));
}

TEST(a_timed_change_that_is_asked_for_every_frame_keeps_its_time) {
    for (int call = 0; call < CALL_COUNT + 3; call++) {
        if (call == MOVE || call == TURN) continue;
        roam_view views[2];
        for (int repeats = 0; repeats < 2; repeats++) {
            trial t;
            trial_open(&t, roam_orbit(), NULL);
            assert_ok(make_call(&t, TURN, 0));
            const roam_view before = trial_shot(&t)->view;
            t.user = &call;
            ask_again(&t, NULL);
            t.watcher = repeats ? ask_again : NULL;
            trial_wait(&t, 0.41);
            views[repeats] = trial_shot(&t)->view;
            assert_true(views_apart(&before, &views[repeats]) > 1 || views[repeats].height > 0);
            trial_close(&t);
        }
        assert_at_most(views_apart(&views[0], &views[1]), 1e-6);
    }
}

TEST(a_lens_keeps_up_with_a_goal_that_changes_every_frame) {
    trial t;
    trial_open(&t, roam_follow(), NULL);
    for (int frame = 0; frame <= 120; frame++) assert_ok(roam_set_fov(t.cam, frame / 60.0, 50 + frame / 6.0, 0.3));
    assert_near(roam_update(t.cam, 2)->view.fov, 70, 2.5);
    trial_close(&t);
}

static double flown_in_a_second(roam_camera *cam, double start) {
    const roam_vec3 from = roam_update(cam, start)->view.pose.position;
    for (int frame = 1; frame < 50; frame++) roam_update(cam, start + frame / 50.0);
    return roam_distance(from, roam_update(cam, start + 1)->view.pose.position);
}

TEST(the_camera_carries_on_when_the_clock_steps_back) {
    roam_camera *cam = roam_create(NULL);
    assert_ok(roam_add(cam, roam_first_person(), "top_speed=2 speed_half_life=0"));
    assert_ok(roam_key(cam, 5000, letter_key('w'), true));
    assert_near(flown_in_a_second(cam, 5000), 2, 1e-9);
    assert_near(flown_in_a_second(cam, 5000.7), 2, 1e-9);
    assert_near(flown_in_a_second(cam, -80), 2, 1e-9);

    /* One early time stands for the latest. */
    const roam_vec3 here = roam_update(cam, -5000)->view.pose.position;
    assert_vec_near(roam_update(cam, -79)->view.pose.position, here, 0);
    roam_destroy(cam);
}

static void count_placements(void *state, roam_step *step, const roam_placement *placement) {
    ++*(long *)roam_state_user(state);
    roam_base_place(state, step, placement);
}

TEST(adding_rigs_is_linear) {
    long placements = 0;
    const roam_rig_type counted = {
        .size = sizeof counted, .name = "counted", .user = &placements, .base = roam_orbit, .place = count_placements};
    roam_camera *cam = roam_create(NULL);
    for (int32_t id = 1; id <= 400; id++) assert_int_equal(roam_add(cam, &counted, NULL), id);
    roam_update(cam, 0);
    assert_in_range(placements, 400, 400 * 8);
    roam_destroy(cam);
}

#define assert_ends_with(type, field) assert_int_equal(offsetof(type, field) + sizeof((type){0}.field), sizeof(type))

/* A field that a later version put into such padding would be read from an older program's stack. */
static void no_struct_that_gives_its_size_ends_with_padding(void **state) {
    (void)state;
    assert_ends_with(roam_allocator, release);
    assert_ends_with(roam_engine_world, user);
    assert_ends_with(roam_head, point_yaw);
    assert_ends_with(roam_mesh_data, origin);
    assert_ends_with(roam_path_style, up);
    assert_ends_with(roam_replay_host, line);
    assert_ends_with(roam_rig_type, misfit);
    assert_ends_with(roam_tremor, frequency);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placing_changes_the_picture_or_fails),
        cmocka_unit_test(nothing_to_fit_and_an_unused_action_are_reported),
        cmocka_unit_test(a_trace_plays_on_past_a_line_with_no_effect),
        cmocka_unit_test(a_timed_change_that_is_asked_for_every_frame_keeps_its_time),
        cmocka_unit_test(a_lens_keeps_up_with_a_goal_that_changes_every_frame),
        cmocka_unit_test(the_camera_carries_on_when_the_clock_steps_back),
        cmocka_unit_test(adding_rigs_is_linear),
        cmocka_unit_test(no_struct_that_gives_its_size_ends_with_padding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
