/* The part speed. */
#include "support/arena.h"

#include <roam/parts.h>

static const char effects[] = "speed_fov=20 speed_distance=2";

static void open_racer(trial *t, trial_world world, const roam_rig_type *type, const char *options) {
    world.is_empty = true;
    trial_begin(t, world, NULL, NULL);
    trial_add(t, type, type == roam_follow() ? "eye_half_life=0 aim_half_life=0 start_pitch=0" : NULL);
    if (options) assert_ok(roam_attach(t->cam, ROAM_LIVE, roam_part_speed(), options));
}

/* Along Z, at metres a second of the clock. Returns the lens's largest change in a frame. */
static double race(trial *t, double *z, double speed, double seconds) {
    double largest = 0;
    for (int frame = 0; frame < seconds * 60; frame++) {
        const double fov = trial_shot(t)->view.fov;
        t->time += 1.0 / 60;
        *z += speed / 60;
        assert_ok(roam_target(t->cam, t->time, ROAM_LIVE,
                              &(roam_pose){trial_point(t, roam_vec(0, 0, *z)), roam_identity()}, NULL));
        largest = fmax(largest, fabs(trial_shot(t)->view.fov - fov));
    }
    return largest;
}

static void assert_share(trial *t, double share) {
    const roam_view view = trial_view(t, trial_shot(t));
    assert_near(view.fov, 50 + 20 * share, 1e-3);
    assert_near(view.distance, 4 + 2 * share, 1e-3);
}

TEST(the_lens_and_the_boom_follow_the_speed_in_any_world) {
    const trial_world worlds[] = {{.scale = 1}, {.scale = 100, .z_up = true}, {.offset = {6e6, 0, -4e6}}};
    const double speeds[] = {4, 25, -10, 0};
    for (size_t i = 0; i < COUNT(worlds); i++) {
        trial t;
        double z = 0;
        open_racer(&t, worlds[i], roam_follow(), effects);
        for (size_t k = 0; k < COUNT(speeds); k++) {
            assert_at_most(race(&t, &z, speeds[k], 2), 1.5);
            assert_share(&t, fmin(1, fabs(speeds[k]) / 10));
        }
        assert_false(trial_shot(&t)->flags & ROAM_SHOT_MOVING);
        trial_close(&t);
    }
}

TEST(a_long_frame_leaves_the_lens_alone) {
    trial t;
    double z = 0;
    open_racer(&t, (trial_world){.scale = 1}, roam_follow(), effects);
    race(&t, &z, 8, 3);
    for (int missed = 2; missed < 14; missed++) {
        t.time += missed / 60.0;
        z += 8 * missed / 60.0;
        assert_ok(roam_target(t.cam, t.time, ROAM_LIVE, &(roam_pose){{0, 0, z}, roam_identity()}, NULL));
        assert_near(trial_shot(&t)->view.fov, 50 + 20 * 0.8, 0.01);
        assert_at_most(race(&t, &z, 8, 0.5), 0.01);
    }
    trial_close(&t);
}

TEST(attaching_or_setting_at_speed_makes_no_jump) {
    trial t;
    double z = 0;
    open_racer(&t, (trial_world){0}, roam_follow(), NULL);
    race(&t, &z, 10, 1);
    assert_ok(roam_attach(t.cam, ROAM_LIVE, roam_part_speed(), effects));
    assert_share(&t, 0);
    race(&t, &z, 10, 2);
    assert_ok(roam_set(t.cam, ROAM_LIVE, "speed_fov=0 speed_distance=0"));
    assert_share(&t, 1);
    assert_at_most(race(&t, &z, 10, 2), 1.5);
    assert_share(&t, 0);
    trial_close(&t);
}

TEST(slow_motion_and_a_pause_keep_the_lens) {
    trial t;
    double z = 0;
    open_racer(&t, (trial_world){0}, roam_follow(), effects);
    assert_ok(roam_time_scale(t.cam, 0, 0.25));
    race(&t, &z, 5 * 0.25, 2);
    assert_share(&t, 0.5);
    assert_ok(roam_time_scale(t.cam, t.time, 0));
    race(&t, &z, 0, 2);
    assert_share(&t, 0.5);
    trial_close(&t);
}

TEST(a_restored_view_feeds_nothing_back) {
    const roam_rig_type *const types[] = {roam_follow(), roam_tracker(), roam_tracker()};
    for (size_t i = 0; i < COUNT(types); i++) {
        trial t;
        double z = 0;
        open_racer(&t, (trial_world){0}, types[i], effects);
        if (i == 2) assert_ok(roam_set(t.cam, ROAM_LIVE, "ortho_height=9"));
        race(&t, &z, 0, 2);
        const roam_view still = trial_shot(&t)->view;
        race(&t, &z, 10, 2);
        roam_view saved = trial_shot(&t)->view;
        assert_at_least(saved.fov + saved.height, still.fov + still.height + 3);
        saved.pose.position.x += 1e-4;
        assert_ok(roam_set_view(t.cam, t.time, &saved, 0));
        race(&t, &z, 0, 3);
        assert_near(trial_shot(&t)->view.fov, still.fov, 1e-9);
        assert_near(trial_shot(&t)->view.height, still.height, 1e-6);
        assert_near(trial_shot(&t)->view.distance, still.distance, 1e-3);
        trial_close(&t);
    }
}

TEST(a_sprint_widens_the_lens_and_a_walk_or_a_jump_does_not) {
    for (int i = 0; i < 2; i++) {
        arena c = {0};
        arena_floor(&c);
        arena_open(&c, i ? roam_walk() : roam_chase(), "fov=50");
        assert_ok(roam_attach(c.cam, ROAM_LIVE, roam_part_speed(),
                              "speed_fov=10 speed_distance=1 least_speed=3.5 top_speed=5"));
        arena_hold(&c, "w", 1);
        assert_near(arena_hold(&c, "w ", 0.3)->view.fov, 50, 0);
        assert_near(arena_hold(&c, "w^", 3)->view.fov, 60, 1e-9);
        if (i) assert_vec_near(arena_eye(&c), c.shot->body->eyes, 1e-9);
        assert_near(arena_wait(&c, 2)->view.fov, 50, 0);
        arena_close(&c);
    }
}

TEST(the_view_leans_through_a_loop_and_a_roll_with_no_jump) {
    for (int i = 0; i < 12; i++) {
        trial t;
        const double share = 0.25 * (1 + i % 4);
        const roam_vec3 axis = roam_unit(roam_vec(i / 4 != 1, 0, i / 4 != 0));
        open_racer(&t, (trial_world){0}, roam_follow(), "");
        assert_ok(roam_set_number(t.cam, ROAM_LIVE, "tilt_share", share));
        const roam_quat level = trial_shot(&t)->view.pose.orientation;
        roam_quat before = level;
        for (int frame = 0; frame <= 600; frame++, trial_wait(&t, 1.0 / 60)) {
            const double degrees = fmin(frame, 30) + roam_clamp(frame - 150, 0, 330);
            const roam_pose pose = {{0, 0, 0}, roam_rotation(axis, roam_radians(degrees))};
            assert_ok(roam_target(t.cam, t.time, ROAM_LIVE, &pose, NULL));
            const roam_quat now = trial_shot(&t)->view.pose.orientation;
            assert_at_most(roam_degrees(roam_angle_between(before, now)), 4);
            if (frame == 150) assert_near(roam_degrees(roam_angle_between(level, now)), 30 * share, 0.6);
            before = now;
        }
        assert_at_most(roam_angle_between(level, before), 1e-9);
        trial_close(&t);
    }
}

TEST(it_stacks_with_lock_on_in_either_order) {
    for (int i = 0; i < 2; i++) {
        trial t;
        double z = 0;
        open_racer(&t, (trial_world){0}, roam_follow(), i ? effects : NULL);
        assert_ok(roam_attach(t.cam, ROAM_LIVE, roam_part_lock_on(), "lock_subject=1"));
        if (!i) assert_ok(roam_attach(t.cam, ROAM_LIVE, roam_part_speed(), effects));
        const roam_vec3 foe = {2, 6, 25};
        assert_ok(roam_subject(t.cam, 0, 1, &foe, 1));
        race(&t, &z, 10, 1);
        while (z < 50) {
            race(&t, &z, 10, 0.01);
            roam_vec2 pixel;
            assert_true(roam_project(t.cam, foe, &pixel));
            assert_near(pixel.x, 400, 400);
            assert_near(pixel.y, 300, 300);
        }
        assert_near(trial_shot(&t)->view.fov, 70, 1e-3);
        trial_close(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lens_and_the_boom_follow_the_speed_in_any_world),
        cmocka_unit_test(a_long_frame_leaves_the_lens_alone),
        cmocka_unit_test(attaching_or_setting_at_speed_makes_no_jump),
        cmocka_unit_test(slow_motion_and_a_pause_keep_the_lens),
        cmocka_unit_test(a_restored_view_feeds_nothing_back),
        cmocka_unit_test(a_sprint_widens_the_lens_and_a_walk_or_a_jump_does_not),
        cmocka_unit_test(the_view_leans_through_a_loop_and_a_roll_with_no_jump),
        cmocka_unit_test(it_stacks_with_lock_on_in_either_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
