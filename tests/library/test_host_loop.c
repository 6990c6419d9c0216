/* What real programs do every frame. */
#include "support/trial.h"

#include <roam/trace.h>
#include <string.h>

static void say_it_all_again(trial *t, __attribute__((unused)) const roam_shot *shot) {
    roam_box bounds;
    assert_true(roam_mesh_bounds(t->mesh, &bounds));
    assert_ok(roam_viewport(t->cam, TRIAL_WIDTH, TRIAL_HEIGHT));
    assert_ok(roam_bounds(t->cam, &bounds));
    assert_ok(roam_set(t->cam, ROAM_LIVE, "sensitivity=1 turn_rate=120 fov=50 ortho_height=0"));
    assert_ok(roam_ui_has(t->cam, t->time, false, false));
    assert_ok(roam_hold(t->cam, t->time, "forward", 0));
    assert_ok(roam_axis(t->cam, t->time, ROAM_AXIS_LEFT_X, 0));
}

TEST(saying_the_same_again_every_frame_changes_nothing) {
    const roam_rig_type *types[] = {roam_orbit(), roam_first_person()};
    for (size_t i = 0; i < 2 * COUNT(types); i++) {
        roam_view views[2];
        for (int repeats = 0; repeats < 2; repeats++) {
            trial t;
            trial_open(&t, types[i / 2], i % 2 ? "preset=osg allow_throw=0" : NULL);
            t.watcher = repeats ? say_it_all_again : NULL;
            t.fps = 47;
            trial_workout(&t);
            views[repeats] = trial_settle(&t);
            assert_false(trial_shot(&t)->flags & (ROAM_SHOT_CHANGED | ROAM_SHOT_MOVING));
            trial_close(&t);
        }
        assert_memory_equal(&views[0], &views[1], sizeof *views);
    }
}

TEST(the_flags_hold_for_a_host_that_acts_between_updating_and_sleeping) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    trial_settle(&t);
    const roam_shot *shot = trial_shot(&t);
    assert_int_equal(shot->flags, 0);
    assert_ok(roam_look_from(t.cam, t.time, ROAM_SIDE_TOP, 0.5));
    assert_int_equal(shot->flags, ROAM_SHOT_MOVING | ROAM_SHOT_ANIMATING);
    trial_wait(&t, 0.1);
    assert_ok(roam_set(t.cam, ROAM_LIVE, "inset_left=10"));
    assert_int_equal(shot->flags, ROAM_SHOT_CHANGED | ROAM_SHOT_MOVING | ROAM_SHOT_ANIMATING);
    trial_close(&t);
}

TEST(the_digits_can_be_left_to_the_host) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    trial_add(&t, roam_trackball(), NULL);
    trial_add(&t, roam_first_person(), NULL);
    assert_ok(roam_bind(t.cam, ROAM_LIVE, "2=none"));
    assert_int_equal(roam_key(t.cam, 0, ROAM_KEY_1 + 1, true), 0);
    assert_ok(roam_set(t.cam, ROAM_LIVE, "digit_keys=off"));
    assert_int_equal(roam_key(t.cam, 0, ROAM_KEY_1 + 2, true), 0);
    assert_int_equal(trial_shot(&t)->rig, 1);
    trial_close(&t);
}

TEST(finishing_a_switch_to_a_boom_finishes_it) {
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    assert_ok(roam_switch(t.cam, t.time, trial_add(&t, roam_follow(), NULL), 2));
    trial_wait(&t, 1);
    assert_ok(roam_finish(t.cam, t.time));
    const roam_view finished = trial_shot(&t)->view, rested = trial_settle(&t);
    assert_at_most(views_apart(&finished, &rested), 1e-6);
    trial_close(&t);
}

static void discard(__attribute__((unused)) void *user, __attribute__((unused)) const char *text,
                    __attribute__((unused)) size_t length) {}

TEST(a_recording_that_would_lack_the_set_up_is_refused) {
    roam_camera *cam = roam_create(NULL);
    assert_ok(roam_viewport(cam, 640, 480));
    assert_int_equal(roam_record(cam, discard, NULL), ROAM_ERROR_STATE);
    roam_destroy(cam);
}

TEST(a_path_says_why_it_refused) {
    roam_path *path = roam_path_create(NULL);
    assert_int_equal(roam_path_add(path, &(roam_keyframe){0}), ROAM_ERROR_VALUE);
    assert_non_null(strstr(roam_path_error(path), "no orientation"));
    assert_int_equal(roam_path_resample(path, &(roam_path_style){.flags = ROAM_PATH_SPLINE}, 30), ROAM_ERROR_VALUE);
    assert_non_null(strstr(roam_path_error(path), "size"));
    roam_path_destroy(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saying_the_same_again_every_frame_changes_nothing),
        cmocka_unit_test(the_flags_hold_for_a_host_that_acts_between_updating_and_sleeping),
        cmocka_unit_test(the_digits_can_be_left_to_the_host),
        cmocka_unit_test(finishing_a_switch_to_a_boom_finishes_it),
        cmocka_unit_test(a_recording_that_would_lack_the_set_up_is_refused),
        cmocka_unit_test(a_path_says_why_it_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
