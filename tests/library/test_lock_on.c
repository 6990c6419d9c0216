/* The part lock-on. */
#include "support/arena.h"

#include <roam/parts.h>

static const roam_vec3 origin = {0, 0, 0}, pivot = {0, 1.5, 0};

/* In half views; 9 behind the eye. */
static double off_middle(const roam_camera *cam, roam_vec3 point, roam_vec2 size) {
    roam_vec2 pixel;
    if (!roam_project(cam, point, &pixel)) return 9;
    return fmax(fabs(2 * pixel.x / size.x - 1), fabs(2 * pixel.y / size.y - 1));
}

static void open_locked(arena *c, const roam_rig_type *type, const char *options, roam_vec3 foe) {
    arena_floor(c);
    arena_open(c, type, options);
    assert_ok(roam_viewport(c->cam, 800, 600));
    assert_ok(roam_attach(c->cam, ROAM_LIVE, roam_part_lock_on(), "lock_subject=1"));
    assert_ok(roam_subject(c->cam, 0, 1, &foe, 0.5));
    arena_wait(c, 1);
}

static void assert_both_shown(const arena *c, roam_vec3 foe) {
    const roam_vec3 feet = c->shot->body ? arena_feet(c) : origin;
    assert_at_most(off_middle(c->cam, roam_plus(feet, pivot), (roam_vec2){800, 600}), 1);
    assert_at_most(off_middle(c->cam, foe, (roam_vec2){800, 600}), 1);
}

static double heading_on_screen(const arena *c) {
    const roam_vec3 ahead = roam_forward_of(c->shot->view.pose.orientation);
    return roam_degrees(atan2(ahead.x, ahead.z));
}

TEST(both_stay_in_view_as_a_subject_flies_by_in_any_world_and_lens) {
    uint64_t seed = 5;
    for (int i = 0; i < 60; i++) {
        trial t;
        const trial_world world = {i % 3 ? 1 : 100, {i % 5 ? 0 : 6e6, 0, 0}, .z_up = i % 2, .is_empty = true};
        trial_begin(&t, world, NULL, NULL);
        trial_add(&t, roam_follow(), i % 4 ? NULL : "shoulder=0.6 distance=2.5");
        const roam_vec2 size = {floor(random_in(&seed, 300, 1400)), 700};
        assert_ok(roam_viewport(t.cam, size.x, size.y));
        assert_ok(roam_set_number(t.cam, ROAM_LIVE, "fov", random_in(&seed, 25, 90)));
        assert_ok(roam_set_number(t.cam, ROAM_LIVE, "lens_shift_x", random_in(&seed, -0.4, 0.4)));
        assert_ok(roam_set_number(t.cam, ROAM_LIVE, "lens_shift_y", random_in(&seed, -0.4, 0.4)));
        assert_ok(roam_attach(t.cam, ROAM_LIVE, roam_part_lock_on(), "lock_subject=3"));
        assert_ok(roam_warp(t.cam, 0, ROAM_LIVE, &(roam_pose){trial_point(&t, origin), roam_identity()}));
        const roam_vec3 nearest = roam_along(pivot, random_direction(&seed), pow(10, random_in(&seed, -2, 2)));
        const roam_vec3 velocity = roam_scaled(random_direction(&seed), random_in(&seed, 1, 30));
        for (int frame = 0; frame < 210; frame++, trial_wait(&t, 1.0 / 60)) {
            const roam_vec3 foe = trial_point(&t, roam_along(nearest, velocity, t.time - 2));
            assert_ok(roam_subject(t.cam, t.time, 3, &foe, 1));
            trial_shot(&t);
            if (frame < 60) continue;
            assert_at_most(off_middle(t.cam, foe, size), 1);
            assert_at_most(off_middle(t.cam, trial_point(&t, pivot), size), 1);
        }
        trial_wait(&t, 2.5);
        assert_false(trial_shot(&t)->flags & ROAM_SHOT_MOVING);
        trial_close(&t);
    }
}

TEST(a_wall_behind_the_eye_hides_neither) {
    const roam_vec3 foes[] = {{0, 1, 6}, {0, 9, 4}, {0.5, 4, 1}, {0, 0.3, 2}, {0, 60, 30}, {5, 3, 1}};
    for (size_t i = 0; i < 2 * COUNT(foes); i++) {
        arena c = {0};
        arena_box(&c, roam_vec(-20, 0, -5), roam_vec(20, 30, -0.8));
        open_locked(&c, i % 2 ? roam_follow() : roam_chase(), NULL, foes[i / 2]);
        assert_both_shown(&c, foes[i / 2]);
        arena_close(&c);
    }
}

TEST(a_subject_that_leaps_over_the_pivot_stays_in_view_above_the_ground) {
    uint64_t seed = 8;
    for (int i = 0; i < 40; i++) {
        arena c = {0};
        const double height = random_in(&seed, 0.5, 12), speed = random_in(&seed, 2, 12);
        const double aside = i % 2 ? 0 : random_in(&seed, -2, 2);
        open_locked(&c, roam_chase(), NULL, roam_vec(aside, height, 10));
        for (int frame = 0; frame * speed < 20 * 60; frame++) {
            const roam_vec3 foe = {aside, height, 10 - frame * speed / 60};
            assert_ok(roam_subject(c.cam, c.time + 1.0 / 60, 1, &foe, 0.5));
            arena_frame(&c);
            assert_both_shown(&c, foe);
        }
        arena_close(&c);
    }
}

TEST(the_move_keys_go_toward_the_subject_and_round_it) {
    const char *const options[] = {NULL, "steering=strafe", "boom=behind", "boom=recentre"};
    const roam_vec3 foe = {-12, 1, 0};
    for (size_t i = 0; i < COUNT(options); i++) {
        arena c = {0};
        open_locked(&c, roam_chase(), options[i], foe);
        arena_hold(&c, "w", 2);
        arena_wait(&c, 1);
        assert_at_most(arena_feet(&c).x, -4);
        assert_near(arena_feet(&c).z, 0, 0.05);
        const double radius = roam_distance(arena_feet(&c), foe);
        arena_hold(&c, "d", 3);
        assert_at_most(arena_feet(&c).z, -4);
        assert_near(roam_distance(arena_feet(&c), foe), radius, 0.5);
        assert_both_shown(&c, foe);
        assert_false(arena_wait(&c, 2.5)->flags & ROAM_SHOT_MOVING);
        arena_close(&c);
    }
}

TEST(looking_waits_for_the_end_of_the_lock_which_leaves_the_heading) {
    arena c = {0};
    open_locked(&c, roam_chase(), NULL, roam_vec(5, 9, 0));
    const roam_view locked = arena_wait(&c, 1)->view;
    assert_ok(roam_look(c.cam, c.time, 300, 200));
    assert_ok(roam_key(c.cam, c.time, ROAM_KEY_LEFT, true));
    assert_ok(roam_key(c.cam, c.time, ROAM_KEY_UP, true));
    assert_at_most(views_apart(&locked, &arena_wait(&c, 0.5)->view), 1e-3);
    assert_ok(roam_key(c.cam, c.time, ROAM_KEY_LEFT, false));
    assert_ok(roam_key(c.cam, c.time, ROAM_KEY_UP, false));

    assert_ok(roam_subject(c.cam, c.time, 1, NULL, 0));
    arena_wait(&c, 2.5);
    assert_near(heading_on_screen(&c), 90, 1e-6);
    assert_near(arena_pitch(&c), -12, 1e-6);
    assert_near(c.shot->view.distance, 4, 1e-9);
    assert_ok(roam_look(c.cam, c.time, 100, 0));
    arena_wait(&c, 0.5);
    assert_near(heading_on_screen(&c), 75, 1e-6);
    arena_close(&c);
}

TEST(a_restored_view_feeds_nothing_back) {
    arena c = {0};
    open_locked(&c, roam_follow(), NULL, roam_vec(5, 9, 0));
    const roam_view saved = c.shot->view;
    assert_ok(roam_set_view(c.cam, c.time, &saved, 0));
    assert_at_most(views_apart(&saved, &arena_frame(&c)->view), 1);
    assert_ok(roam_subject(c.cam, c.time, 1, &(roam_vec3){0, 1, -7}, 0.5));
    arena_wait(&c, 1);
    assert_ok(roam_set_view(c.cam, c.time, &saved, 0));
    assert_ok(roam_set(c.cam, ROAM_LIVE, "lock_subject=0"));
    arena_wait(&c, 2.5);
    assert_near(arena_pitch(&c), -12, 1e-6);
    assert_near(c.shot->view.distance, 4, 1e-9);
    arena_close(&c);
}

TEST(a_subject_that_teleports_is_swung_to) {
    arena c = {0};
    open_locked(&c, roam_follow(), NULL, roam_vec(0, 1, 30));
    const roam_vec3 foe = {3, 1, -40};
    for (int frame = 0; frame < 60; frame++) {
        const roam_vec3 eye = arena_eye(&c);
        assert_ok(roam_subject(c.cam, c.time, 1, frame < 3 ? &(roam_vec3){0, 1, 30} : &foe, 0.5));
        arena_frame(&c);
        assert_at_most(roam_distance(eye, arena_eye(&c)), 1.2);
    }
    assert_both_shown(&c, foe);
    arena_close(&c);
}

TEST(a_cut_to_a_locked_rig_shows_the_subject_at_once) {
    arena c = {0};
    open_locked(&c, roam_follow(), NULL, roam_vec(0, 1, 9));
    assert_ok(roam_switch(c.cam, c.time, roam_add(c.cam, roam_orbit(), NULL), 0));
    const roam_vec3 foe = {-6, 5, -6};
    assert_ok(roam_subject(c.cam, c.time, 1, &foe, 0.5));
    arena_wait(&c, 1);
    assert_ok(roam_switch(c.cam, c.time, 1, 0));
    arena_frame(&c);
    assert_both_shown(&c, foe);
    arena_close(&c);
}

static void away_from_centre(void *user, const roam_vec3 *position, roam_vec3 *up) {
    (void)user;
    *up = *position;
}

TEST(it_holds_over_the_poles_of_a_planet) {
    arena c = {0};
    arena_open_anywhere(&c, roam_follow(), NULL);
    roam_world_up(c.cam, away_from_centre, NULL);
    assert_ok(roam_viewport(c.cam, 800, 600));
    assert_ok(roam_attach(c.cam, ROAM_LIVE, roam_part_lock_on(), "lock_subject=1"));
    assert_ok(roam_attach(c.cam, ROAM_LIVE, roam_part_speed(), "tilt_share=1 speed_fov=10"));
    for (int frame = 0; frame < 800; frame++) {
        const double time = frame / 60.0;
        const roam_quat round = roam_rotation(roam_vec(1, 0, 0), time / 2);
        const roam_vec3 foe = roam_rotate(round, roam_vec(6 * sin(time), 23, 6 * cos(time)));
        assert_ok(
            roam_target(c.cam, time, ROAM_LIVE, &(roam_pose){roam_rotate(round, roam_vec(0, 20, 0)), round}, NULL));
        assert_ok(roam_subject(c.cam, time, 1, &foe, 1));
        const roam_quat view = roam_update(c.cam, time)->view.pose.orientation;
        if (frame < 60) continue;
        assert_at_most(off_middle(c.cam, foe, (roam_vec2){800, 600}), 0.8);
        assert_near(roam_dot(roam_right_of(view), roam_up_of(round)), 0, 1e-3);
    }
    arena_close(&c);
}

TEST(a_fight_in_a_small_room_stays_in_view) {
    uint64_t seed = 2;
    for (int i = 0; i < 10; i++) {
        arena c = {0};
        for (int side = -1; side <= 1; side += 2) {
            arena_box(&c, roam_vec(5 * side - 0.5, 0, -6), roam_vec(5 * side + 0.5, 6, 6));
            arena_box(&c, roam_vec(-6, 0, 5 * side - 0.5), roam_vec(6, 6, 5 * side + 0.5));
        }
        open_locked(&c, roam_chase(), i % 2 ? "shoulder=0.5" : NULL, roam_vec(0, 1.2, 3));
        const double pace = random_in(&seed, 0.3, 1.5);
        for (int move = 0; move < 10; move++) {
            const char keys[] = {"wasd"[(int)random_in(&seed, 0, 4)], 0};
            arena_keys(&c, keys, true);
            for (int frame = 0; frame < 60; frame++) {
                const double phase = pace * (c.time - 1);
                const roam_vec3 foe = {3 * sin(1.3 * phase), 1.2, 3 * cos(phase)};
                assert_ok(roam_subject(c.cam, c.time + 1.0 / 60, 1, &foe, 0.5));
                arena_frame(&c);
                assert_at_most(off_middle(c.cam, foe, (roam_vec2){800, 600}), 1);
            }
            arena_keys(&c, keys, false);
        }
        arena_close(&c);
    }
}

TEST(the_eyes_look_straight_at_the_subject) {
    arena c = {0};
    const roam_vec3 foe = {-6, 5, -3};
    open_locked(&c, roam_walk(), NULL, foe);
    arena_wait(&c, 1);
    assert_at_most(off_middle(c.cam, foe, (roam_vec2){800, 600}), 1e-6);
    assert_vec_near(arena_eye(&c), c.shot->body->eyes, 1e-9);
    arena_close(&c);
}

TEST(a_boom_that_swings_in_behind_rests_while_it_is_locked) {
    const roam_vec3 foe = {8, 1, 0};
    arena c = {0};
    open_locked(&c, roam_follow(), "boom=behind", foe);
    assert_ok(roam_warp(c.cam, c.time, ROAM_LIVE, &(roam_pose){origin, roam_identity()}));
    arena_wait(&c, 5);
    assert_both_shown(&c, foe);
    assert_false(c.shot->flags & ROAM_SHOT_MOVING);
    arena_close(&c);
}

TEST(with_keep_aim_the_subject_stays_in_the_middle_while_the_player_aims) {
    const roam_vec3 foes[] = {{0, 1, 8}, {-5, 0.5, 2}, {3, 4, 12}, {0, 1.2, -2}, {40, 1, 60}};
    const char *const aims[] = {"distance=1.5 fov=30", "shoulder=-0.6", "distance=4 fov=55"};
    for (size_t i = 0; i < 2 * COUNT(foes); i++) {
        arena c = {0};
        open_locked(&c, roam_chase(), i % 2 ? "keep_aim=1 shoulder=0.6 lens_shift_x=0.2" : "keep_aim=1 shoulder=0.6",
                    foes[i / 2]);
        arena_wait(&c, 1);
        for (size_t aim = 0; aim < COUNT(aims); aim++) {
            assert_ok(roam_ease(c.cam, c.time, ROAM_LIVE, aims[aim], 0.3));
            assert_at_most(off_middle(c.cam, foes[i / 2], (roam_vec2){800, 600}), 1e-3);
            arena_wait(&c, 1.5);
        }
        assert_ok(roam_set(c.cam, ROAM_LIVE, "lock_subject=0"));
        assert_false(arena_wait(&c, 2.5)->flags & ROAM_SHOT_MOVING);
        assert_near(arena_pitch(&c), -12, 1e-6);
        arena_close(&c);
    }
}

TEST(a_subject_on_the_same_platform_is_not_led) {
    arena c = {0};
    arena_box(&c, roam_vec(-9, -1, -9), roam_vec(9, 0, 9));
    const roam_mesh_data data = arena_data(&c);
    roam_mesh *deck = roam_mesh_create(&data, NULL, NULL);
    roam_camera *cam = roam_create(NULL);
    assert_ok(roam_add(cam, roam_chase(), "keep_aim=1 shoulder=0.5"));
    assert_ok(roam_attach(cam, ROAM_LIVE, roam_part_lock_on(), "lock_subject=1"));
    assert_ok(roam_stand(cam, &origin, 0));
    assert_ok(roam_set_mover(cam, 1, deck));
    for (int frame = 0; frame < 240; frame++) {
        const double time = frame / 60.0, x = 8 * fmax(0, time - 0.5);
        const roam_vec3 foe = {x, 1, 6};
        assert_ok(roam_place_mover(cam, time, 1, &(roam_pose){{x, 0, 0}, roam_identity()}));
        assert_ok(roam_subject(cam, time, 1, &foe, 0.5));
        roam_update(cam, time);
        if (time > 3) assert_at_most(off_middle(cam, foe, (roam_vec2){800, 600}), 0.01);
    }
    roam_destroy(cam);
    roam_mesh_destroy(deck);
}

TEST(recoil_swings_back_and_leaves_nothing_for_the_end_of_the_lock) {
    arena c = {0};
    open_locked(&c, roam_chase(), "keep_aim=1 shoulder=0.6", roam_vec(0, 1.5, 8));
    arena_wait(&c, 2);
    const double level = arena_pitch(&c);
    assert_ok(roam_steer(c.cam, c.time, 0, 3));
    c.shot = roam_update(c.cam, c.time);
    assert_near(arena_pitch(&c), level + 3, 1e-6);
    for (int shot = 0; shot < 20; shot++, arena_wait(&c, 0.1)) assert_ok(roam_steer(c.cam, c.time, 0, 3));
    assert_ok(roam_set(c.cam, ROAM_LIVE, "lock_subject=0"));
    arena_wait(&c, 3);
    assert_near(arena_pitch(&c), -12, 1e-6);
    arena_close(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_stay_in_view_as_a_subject_flies_by_in_any_world_and_lens),
        cmocka_unit_test(a_wall_behind_the_eye_hides_neither),
        cmocka_unit_test(a_subject_that_leaps_over_the_pivot_stays_in_view_above_the_ground),
        cmocka_unit_test(the_move_keys_go_toward_the_subject_and_round_it),
        cmocka_unit_test(looking_waits_for_the_end_of_the_lock_which_leaves_the_heading),
        cmocka_unit_test(a_restored_view_feeds_nothing_back),
        cmocka_unit_test(a_subject_that_teleports_is_swung_to),
        cmocka_unit_test(a_cut_to_a_locked_rig_shows_the_subject_at_once),
        cmocka_unit_test(it_holds_over_the_poles_of_a_planet),
        cmocka_unit_test(a_fight_in_a_small_room_stays_in_view),
        cmocka_unit_test(the_eyes_look_straight_at_the_subject),
        cmocka_unit_test(a_boom_that_swings_in_behind_rests_while_it_is_locked),
        cmocka_unit_test(with_keep_aim_the_subject_stays_in_the_middle_while_the_player_aims),
        cmocka_unit_test(a_subject_on_the_same_platform_is_not_led),
        cmocka_unit_test(recoil_swings_back_and_leaves_nothing_for_the_end_of_the_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
