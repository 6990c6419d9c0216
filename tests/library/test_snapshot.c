/* The camera to bytes and back. test_mixtures.c rewinds every rig and part. */
#include "support/trial.h"

#include <roam/character.h>
#include <roam/shake.h>
#include <roam/snapshot.h>
#include <roam/trace.h>
#include <stdlib.h>
#include <string.h>

static unsigned char bytes[1 << 16];

static void assert_same_view(const roam_view *a, const roam_view *b) {
    assert_memory_equal(a, b, sizeof *a);
}

static void assert_refused(roam_camera *cam, size_t size, const char *cause) {
    assert_int_equal(roam_rewind(cam, bytes, size), ROAM_ERROR_VALUE);
    if (!strstr(roam_error(cam), cause)) fail_msg("%s", roam_error(cam));
}

static size_t open_and_run(trial *t) {
    trial_open(t, roam_chase(), NULL);
    assert_ok(roam_hold(t->cam, t->time, "forward", 1));
    assert_ok(roam_ease(t->cam, t->time, ROAM_LIVE, "distance=7", 2));
    trial_wait(t, 0.5);
    trial_shot(t);
    const size_t size = roam_snapshot(t->cam, bytes, sizeof bytes);
    assert_at_most(size, sizeof bytes);
    return size;
}

TEST(a_snapshot_outlives_its_camera) {
    trial first, second;
    const size_t size = open_and_run(&first);
    trial_open(&second, roam_chase(), "preset=ogre");
    trial_wait(&first, 1);
    const roam_view wanted = trial_shot(&first)->view;
    trial_close(&first);

    assert_ok(roam_rewind(second.cam, bytes, size));
    second.time = 0.5;
    trial_wait(&second, 1);
    assert_same_view(&trial_shot(&second)->view, &wanted);
    trial_close(&second);
}

TEST(a_saved_game_carries_on_under_another_clock_and_window_with_no_keys_held) {
    trial first, second;
    const size_t size = open_and_run(&first);
    const roam_view saved = trial_shot(&first)->view;
    trial_open(&second, roam_chase(), NULL);
    assert_ok(roam_viewport(second.cam, 1000, 600));
    assert_ok(roam_resume(second.cam, second.time = 5000, bytes, size));
    assert_true(trial_shot(&second)->flags & ROAM_SHOT_CUT);
    assert_at_most(views_apart(&trial_shot(&second)->view, &saved), 1e-6);
    assert_at_most(trial_miss(&second, trial_shot(&second)->focus, (roam_vec2){500, 300}), 1e-6);
    trial_wait(&second, 0.5);
    assert_near(trial_shot(&second)->view.distance, 5.5, 1e-6);
    trial_wait(&second, 3);
    assert_false(trial_shot(&second)->flags & ROAM_SHOT_MOVING);
    trial_close(&first);
    trial_close(&second);
}

TEST(damage_anywhere_is_refused_and_changes_nothing) {
    trial t;
    const size_t size = open_and_run(&t);
    trial_wait(&t, 0.3);
    const roam_view before = trial_shot(&t)->view;
    for (size_t i = 0; i < size; i += 1 + i / 200) {
        bytes[i] ^= 1U << i % 8;
        assert_true(roam_rewind(t.cam, bytes, size) < 0);
        bytes[i] ^= 1U << i % 8;
        assert_refused(t.cam, i, i ? "cut off" : "empty");
    }
    bytes[size / 2]++;
    assert_refused(t.cam, size, "damaged");
    bytes[0]++;
    assert_refused(t.cam, size, "does not start");
    assert_same_view(&trial_shot(&t)->view, &before);
    trial_close(&t);
}

TEST(other_rigs_are_refused) {
    trial t, other;
    const size_t size = open_and_run(&t);
    trial_open(&other, roam_walk(), NULL);
    assert_refused(other.cam, size, "other rigs");
    trial_add(&t, roam_orbit(), NULL);
    assert_refused(t.cam, size, "other rigs");
    trial_close(&t);
    trial_close(&other);
}

TEST(a_rewind_into_a_cutscene_needs_its_cues) {
    const roam_cue cues[] = {{2, 1, 0, NULL}, {2, 1, 0, "index=1"}};
    trial t;
    trial_open(&t, roam_orbit(), NULL);
    trial_add(&t, roam_views(), NULL);
    assert_ok(roam_cutscene(t.cam, 0, cues, 2, 0));
    const size_t size = roam_snapshot(t.cam, bytes, sizeof bytes);
    assert_ok(roam_skip_cutscene(t.cam, 0.5, 0));
    assert_ok(roam_rewind(t.cam, bytes, size));
    assert_int_equal(roam_update(t.cam, 1.5)->cue, 2);
    assert_ok(roam_cutscene(t.cam, 2, NULL, 0, 0));
    assert_refused(t.cam, size, "give its cues");
    trial_close(&t);
}

static void *allocate_counted(void *user, size_t size) {
    ++*(int *)user;
    return malloc(size);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

TEST(nothing_is_allocated_and_a_short_buffer_is_left_alone) {
    int allocations = 0;
    roam_camera *cam = roam_create(&(roam_allocator){sizeof(roam_allocator), &allocations, allocate_counted, release});
    assert_ok(roam_add(cam, roam_chase(), NULL));
    allocations = 0;
    const size_t size = roam_snapshot(cam, NULL, 0);
    bytes[0] = 7;
    assert_int_equal(roam_snapshot(cam, bytes, size - 1), size);
    assert_int_equal(bytes[0], 7);
    assert_int_equal(roam_snapshot(cam, bytes + 1, size), size);
    assert_ok(roam_rewind(cam, bytes + 1, size));
    assert_int_equal(allocations, 0);
    roam_destroy(cam);
}

static void append(void *user, const char *text, size_t length) {
    strncat(user, text, length);
}

static void keep_view(void *user, double time, const roam_shot *shot) {
    (void)time;
    *(roam_view *)user = shot->view;
}

TEST(a_session_with_rewinds_and_every_game_call_replays_exactly) {
    static char trace[1 << 15];
    const roam_cue cues[] = {{2, 0.3, 0.1, "distance=9"}, {1, 0.2, 0, NULL}};
    roam_camera *cam = roam_create(NULL), *copy = roam_create(NULL);
    assert_ok(roam_record(cam, append, trace));
    assert_ok(roam_add(cam, roam_follow(), NULL));
    assert_ok(roam_zone(cam, roam_add(cam, roam_tracker(), NULL), &(roam_box){{2, -1, -1}, {9, 1, 1}}, 0.4));
    assert_ok(roam_cutscene(cam, 100, cues, 2, 0.2));
    size_t size = 0;
    for (int frame = 0, rewinds = 0; frame < 60; frame++) {
        const double time = 100 + frame / 30.0;
        if (frame % 10 == 0) size = roam_snapshot(cam, bytes, sizeof bytes);
        assert_ok(roam_target(cam, time, ROAM_LIVE, &(roam_pose){{frame * 0.1, 0, 0}, roam_identity()}, NULL));
        assert_ok(roam_subject(cam, time, 3, frame < 40 ? &(roam_vec3){frame, 1, 2} : NULL, 1));
        assert_ok(roam_ease(cam, time, 1, frame < 20 ? "shoulder=1 fov=40" : "shoulder=-1", 0.5));
        assert_ok(roam_steer(cam, time, rewinds, 0.1));
        assert_ok(roam_time_scale(cam, time, frame < 5 ? 0.5 : 1));
        if (frame == 50) assert_ok(roam_zone(cam, 2, NULL, 1));
        if (frame == 25 && rewinds++ < 2) {
            assert_ok(roam_rewind(cam, bytes, size));
            frame = 20;
        }
    }
    roam_view last;
    const roam_view wanted = roam_update(cam, 102)->view;
    const roam_replay_host host = {.size = sizeof host, .user = &last, .frame = keep_view};
    assert_int_equal(roam_replay(copy, trace, strlen(trace), &host, NULL), 0);
    assert_same_view(&last, &wanted);

    roam_destroy(copy);
    copy = roam_create(NULL);
    assert_ok(roam_record(copy, append, trace));
    assert_ok(roam_add(copy, roam_follow(), NULL));
    assert_ok(roam_add(copy, roam_tracker(), NULL));
    assert_refused(copy, size, "before this recording");
    roam_destroy(copy);
    roam_destroy(cam);
}

static __attribute__((noinline)) void litter_stack(unsigned char litter) {
    volatile unsigned char stack[1 << 16];
    for (size_t i = 0; i < sizeof stack; i++) stack[i] = litter;
}

static size_t play_on_litter(unsigned char litter, unsigned char *snapshot) {
    static const roam_cue cue = {2, 1, 0.5, "fov=30"};
    roam_tremor tremor;
    memset(&tremor, litter, sizeof tremor);
    tremor.size = sizeof tremor;
    tremor.seed = 1;
    tremor.angle = tremor.shift = tremor.frequency = 1;
    trial t;
    trial_open(&t, roam_chase(), NULL);
    trial_add(&t, roam_watch(), NULL);
    for (int turn = 0; turn < 6; turn++) {
        litter_stack(litter);
        if (turn == 0) assert_ok(roam_hold(t.cam, t.time, "forward", 1));
        if (turn == 1) assert_ok(roam_look(t.cam, t.time, 90, 10));
        if (turn == 2) assert_ok(roam_impulse(t.cam, t.time, &tremor, 9, NULL, 0));
        if (turn == 3) assert_ok(roam_ease(t.cam, t.time, 1, "distance=2", 9));
        if (turn == 4) assert_ok(roam_cutscene(t.cam, t.time, &cue, 1, 0));
        trial_wait(&t, 0.1);
    }
    litter_stack(litter);
    const size_t size = roam_snapshot(t.cam, snapshot, sizeof bytes);
    trial_close(&t);
    return size;
}

TEST(the_same_calls_give_the_same_bytes) {
    static unsigned char others[sizeof bytes];
    const size_t size = play_on_litter(0x55, bytes);
    assert_int_equal(play_on_litter(0xaa, others), size);
    assert_memory_equal(bytes, others, size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_outlives_its_camera),
        cmocka_unit_test(a_saved_game_carries_on_under_another_clock_and_window_with_no_keys_held),
        cmocka_unit_test(damage_anywhere_is_refused_and_changes_nothing),
        cmocka_unit_test(other_rigs_are_refused),
        cmocka_unit_test(a_rewind_into_a_cutscene_needs_its_cues),
        cmocka_unit_test(nothing_is_allocated_and_a_short_buffer_is_left_alone),
        cmocka_unit_test(a_session_with_rewinds_and_every_game_call_replays_exactly),
        cmocka_unit_test(the_same_calls_give_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
