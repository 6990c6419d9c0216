/* How often a frame steps a rig and asks for its view, and that what saves the rest changes nothing. */
#include "support/trial.h"

#include <roam/character.h>
#include <roam/parts.h>
#include <roam/snapshot.h>

static trial t;
static int32_t steps, views;

static bool count_step(void *state, roam_step *step) {
    steps++;
    return roam_base_advance(state, step);
}

static void count_view(const void *state, const roam_step *step, roam_framing *framing) {
    views++;
    roam_base_view(state, step, framing);
}

static const roam_rig_type *counter(void) {
    static const roam_rig_type type = {
        .size = sizeof type, .name = "counter", .advance = count_step, .view = count_view};
    return &type;
}

static void open_counted_chase(const char *options) {
    static roam_type_fn *const parts[] = {roam_boom, counter, roam_part_body, NULL};
    static const roam_rig_type type = {.size = sizeof type, .name = "counted", .parts = parts};
    trial_open(&t, &type, options);
    trial_settle(&t);
}

/* Degrees to the left. */
static double heading_of(const roam_shot *shot) {
    return roam_degrees(roam_heading_of(shot->view.pose.orientation, roam_local_axes(t.cam, shot->focus)));
}

TEST(a_fast_mouse_costs_no_more_steps_than_the_ticks_and_the_frames) {
    open_counted_chase(NULL);
    roam_hold(t.cam, t.time, "forward", 1);
    steps = views = 0;
    for (int32_t ms = 1; ms <= 1000; ms++) {
        roam_look(t.cam, t.time + ms * 0.001, 0.5, 0);
        if (ms % 20 == 0) roam_update(t.cam, t.time + ms * 0.001 + 0.0005);
    }
    assert_in_range(steps, 120 + 50, 120 + 50 + 2);
    assert_in_range(views, steps, steps + 50 + 4);
    trial_close(&t);
}

TEST(each_look_is_smoothed_from_its_own_time) {
    const double half_life = 0.02, degrees_a_pixel = 0.15;
    open_counted_chase("smoothing=0.02 turn_speed=0.15");
    const double start = t.time, before = heading_of(trial_shot(&t));
    for (int32_t count = 1; count <= 40; count++) {
        assert_int_equal(roam_look(t.cam, start + 0.0031 * count, count % 5, 0), 1);
        const double now = start + 0.0031 * count + 0.001;
        double turn = 0;
        for (int32_t i = 1; i <= count; i++)
            turn += (i % 5) * degrees_a_pixel * (1 - roam_decay(half_life, now - start - 0.0031 * i));
        assert_true(fabs(remainder(before - heading_of(roam_update(t.cam, now)) - turn, 360)) < 1e-9);
    }
    trial_close(&t);
}

/* Milliseconds `first` to 1000 after `start`, with a look in each and a frame after some. */
static roam_pose run_and_look(double start, int32_t first, int32_t between_frames, unsigned char *halfway,
                              size_t size) {
    for (int32_t ms = first; ms <= 1000; ms++) {
        roam_look(t.cam, start + ms * 0.001, sin(ms / 50.0), 0.1);
        if (ms == 503 && halfway) assert_true(roam_snapshot(t.cam, halfway, size) <= size);
        if (ms % between_frames == 0) roam_update(t.cam, start + ms * 0.001 + 0.0004);
    }
    return roam_update(t.cam, start + 1.002)->view.pose;
}

TEST(looks_that_take_no_step_give_one_path_at_any_frame_rate_and_after_a_rewind) {
    static unsigned char halfway[1 << 16];
    roam_pose ends[3];
    for (int32_t run = 0; run < 2; run++) {
        open_counted_chase(NULL);
        roam_hold(t.cam, t.time, "forward", 1);
        ends[run] = run_and_look(t.time, 1, run ? 3 : 41, halfway, sizeof halfway);
        assert_ok(roam_rewind(t.cam, halfway, sizeof halfway));
        ends[2] = run_and_look(t.time, 504, 17, NULL, 0);
        assert_memory_equal(&ends[run], &ends[0], sizeof ends[0]);
        assert_memory_equal(&ends[2], &ends[0], sizeof ends[0]);
        trial_close(&t);
    }
}

TEST(a_look_turns_the_body_as_soon_as_the_boom_is_put_behind_it) {
    open_counted_chase("smoothing=0 turn_speed=0.15");
    const double before = trial_shot(&t)->body->heading;
    assert_ok(roam_set(t.cam, ROAM_LIVE, "boom=behind"));
    roam_look(t.cam, t.time, 100, 0);
    assert_true(fabs(remainder(before - trial_shot(&t)->body->heading - 15, 360)) < 1e-9);
    assert_ok(roam_set(t.cam, ROAM_LIVE, "boom=free"));
    roam_look(t.cam, t.time, 100, 0);
    assert_true(fabs(remainder(before - trial_shot(&t)->body->heading - 15, 360)) < 1e-9);
    trial_close(&t);
}

TEST(the_keys_follow_a_turn_that_comes_between_two_steps) {
    open_counted_chase("smoothing=0");
    assert_ok(roam_steer(t.cam, t.time, 90, 0));
    const roam_vec3 forward = roam_forward_of(trial_shot(&t)->view.pose.orientation);
    roam_hold(t.cam, t.time, "forward", 1);
    const roam_vec3 velocity = roam_update(t.cam, t.time + 0.004)->body->velocity;
    assert_true(roam_distance(roam_unit(velocity), roam_unit(roam_vec(forward.x, 0, forward.z))) < 1e-6);
    trial_close(&t);
}

TEST(what_was_gathered_of_a_mesh_is_forgotten_with_it) {
    open_counted_chase(NULL);
    roam_hold(t.cam, t.time, "forward", 0.1);
    trial_wait(&t, 0.5);
    const float y = (float)trial_shot(&t)->body->feet.y - 1;
    const float lower_floor[] = {-99, y, -99, 99, y, -99, 0, y, 99};
    roam_world_mesh(t.cam, NULL);
    roam_mesh_destroy(t.mesh);
    t.mesh = roam_mesh_create(
        &(roam_mesh_data){
            .size = sizeof(roam_mesh_data), .vertices = lower_floor, .vertex_count = 3, .triangle_count = 1},
        NULL, NULL);
    assert_ok(roam_world_mesh(t.cam, t.mesh));
    trial_wait(&t, 1);
    assert_true(fabs(trial_shot(&t)->body->feet.y - y) < 1e-6);
    trial_close(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_mouse_costs_no_more_steps_than_the_ticks_and_the_frames),
        cmocka_unit_test(each_look_is_smoothed_from_its_own_time),
        cmocka_unit_test(looks_that_take_no_step_give_one_path_at_any_frame_rate_and_after_a_rewind),
        cmocka_unit_test(a_look_turns_the_body_as_soon_as_the_boom_is_put_behind_it),
        cmocka_unit_test(the_keys_follow_a_turn_that_comes_between_two_steps),
        cmocka_unit_test(what_was_gathered_of_a_mesh_is_forgotten_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
