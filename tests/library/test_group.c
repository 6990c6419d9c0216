/* The part `group`. */
#include "support/trial.h"

#include <roam/parts.h>

#define RADIUS 0.5

typedef struct party {
    roam_vec3 places[ROAM_MOST_SUBJECTS];
    int count;
    double stride;  /* the longest step of the eye in a frame */
    roam_vec3 last; /* the eye of the frame before */
} party;

static void open_group(trial *t, party *p, trial_world world, const roam_rig_type *rig, const char *options) {
    trial_begin(t, world, NULL, NULL);
    trial_add(t, rig, NULL);
    assert_ok(roam_attach(t->cam, ROAM_LIVE, roam_part_group(), options));
    *p = (party){0};
    t->user = p;
    trial_wait(t, 0.1);
}

static void put(trial *t, int index, roam_vec3 place) {
    party *p = t->user;
    const roam_vec3 centre = trial_point(t, place);
    p->places[index] = place;
    p->count = index < p->count ? p->count : index + 1;
    assert_ok(roam_subject(t->cam, t->time, index + 1, &centre, RADIUS * t->world.scale));
}

static void put_three(trial *t) {
    put(t, 0, roam_vec(-9, 1, 2));
    put(t, 1, roam_vec(6, 3, -4));
    put(t, 2, roam_vec(2, 1, 8));
}

static void dismiss(trial *t) {
    party *p = t->user;
    for (; p->count > 0; p->count--) assert_ok(roam_subject(t->cam, t->time, p->count, NULL, 0));
}

/* The pixels that the spheres cover, by 64 points on each. */
static roam_box covered(trial *t) {
    const party *p = t->user;
    roam_box box = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    uint64_t seed = 1;
    for (int i = 0; i < 64 * p->count; i++) {
        roam_vec2 at;
        assert_true(
            roam_project(t->cam, trial_point(t, roam_along(p->places[i / 64], random_direction(&seed), RADIUS)), &at));
        box = (roam_box){{fmin(box.low.x, at.x), fmin(box.low.y, at.y), 0},
                         {fmax(box.high.x, at.x), fmax(box.high.y, at.y), 0}};
    }
    return box;
}

static void check_in_view(trial *t, __attribute__((unused)) const roam_shot *shot) {
    const roam_box box = covered(t);
    assert_at_least(fmin(box.low.x, box.low.y), 0);
    assert_at_most(box.high.x, TRIAL_WIDTH);
    assert_at_most(box.high.y, TRIAL_HEIGHT);
}

static void check_framed(trial *t) {
    check_in_view(t, trial_shot(t));
    const roam_box box = covered(t);
    assert_near(fmax((box.high.x - box.low.x) / TRIAL_WIDTH, (box.high.y - box.low.y) / TRIAL_HEIGHT), 0.78, 0.021);
    assert_false(trial_shot(t)->flags & ROAM_SHOT_MOVING);
}

static void note_stride(trial *t, const roam_shot *shot) {
    party *p = t->user;
    p->stride = fmax(p->stride, roam_distance(p->last, shot->view.pose.position));
    p->last = shot->view.pose.position;
}

/* Waits for the eye to get somewhere else, by steps that are each a small share of the way. */
static void check_glide(trial *t, roam_vec3 from, double seconds) {
    party *p = t->user;
    p->last = from;
    p->stride = 0;
    t->watcher = note_stride;
    trial_wait(t, seconds);
    t->watcher = NULL;
    assert_at_least(roam_distance(from, p->last), 1);
    assert_at_most(p->stride, 0.1 * roam_distance(from, p->last));
}

TEST(thirty_two_runners_stay_in_view_in_any_world_and_lens) {
    const trial_world worlds[] = {{0}, {.z_up = true, .scale = 100}, {.offset = {3e6, -2e6, 5e6}, .is_empty = true}};
    const char *const lenses[] = {"fov=50", "ortho_height=9", "lens_shift_x=0.5 lens_shift_y=-0.3"};
    uint64_t seed = 4;
    for (int i = 0; i < 9; i++) {
        trial t;
        party p;
        open_group(&t, &p, worlds[i / 3], i & 1 ? roam_trackball() : roam_orbit(), lenses[i % 3]);
        roam_vec3 ways[ROAM_MOST_SUBJECTS];
        for (int who = 0; who < ROAM_MOST_SUBJECTS; who++) {
            ways[who] = random_direction(&seed);
            put(&t, who, roam_scaled(random_direction(&seed), 6));
        }
        trial_wait(&t, 1);
        assert_ok(roam_hold(t.cam, t.time, "turn-right", 1));
        for (int frame = 0; frame < 40; frame++, trial_wait(&t, 1.0 / 60)) {
            for (int who = 0; who < p.count; who++) put(&t, who, roam_along(p.places[who], ways[who], 0.5));
            check_in_view(&t, trial_shot(&t));
        }
        assert_ok(roam_hold(t.cam, t.time, "turn-right", 0));
        trial_settle(&t);
        check_framed(&t);
        trial_close(&t);
    }
}

TEST(coming_going_and_teleporting_make_no_jump_at_any_distance) {
    for (int power = 2; power < 7; power += 2) {
        const double far = pow(10, power);
        trial t;
        party p;
        open_group(&t, &p, (trial_world){.is_empty = true}, roam_orbit(), NULL);
        const roam_view home = trial_shot(&t)->view;
        put(&t, 0, roam_vec(far, 0, 0));
        check_glide(&t, home.pose.position, 1);
        check_in_view(&t, NULL);
        put(&t, 1, roam_vec(0, 0, far));
        check_glide(&t, p.last, 1);
        check_in_view(&t, NULL);
        assert_ok(roam_subject(t.cam, t.time, 2, NULL, 0));
        put(&t, 1, roam_vec(-9 * far, 0, 0));
        check_glide(&t, p.last, 1);
        check_in_view(&t, NULL);
        dismiss(&t);
        check_glide(&t, p.last, 1);
        assert_vec_near(p.last, home.pose.position, 0);
        trial_close(&t);
    }
}

TEST(the_first_frame_and_a_warp_are_framed_at_once) {
    trial t;
    party p = {0};
    trial_begin(&t, (trial_world){0}, NULL, NULL);
    t.user = &p;
    trial_add(&t, roam_tracker(), NULL);
    assert_ok(roam_attach(t.cam, ROAM_LIVE, roam_part_group(), NULL));
    put_three(&t);
    const roam_vec3 first = trial_shot(&t)->view.pose.position, way = {500, 0, 0};
    assert_vec_near(trial_settle(&t).pose.position, first, 0);
    for (int who = 0; who < 3; who++) put(&t, who, roam_plus(p.places[who], way));
    assert_ok(roam_warp(t.cam, t.time, ROAM_LIVE, &(roam_pose){way, roam_identity()}));
    const roam_shot *shot = trial_shot(&t);
    assert_true(shot->flags & ROAM_SHOT_CUT);
    assert_vec_near(shot->view.pose.position, roam_plus(first, way), 1e-9);
    trial_close(&t);
}

TEST(the_user_turns_as_without_it_and_nothing_else_reaches_the_rig) {
    roam_view ends[2];
    for (int has_party = 0; has_party < 2; has_party++) {
        trial t;
        party p;
        open_group(&t, &p, (trial_world){0}, roam_orbit(), has_party ? NULL : "turn_about=focus");
        if (has_party) put_three(&t);
        trial_settle(&t);
        t.watcher = has_party ? check_in_view : NULL;
        trial_drag(&t, ROAM_BUTTON_LEFT, GROUND_PIXEL, (roam_vec2){200, 420});
        assert_ok(roam_steer(t.cam, t.time, 70, 0));
        trial_settle(&t);
        if (has_party) {
            trial_drag(&t, ROAM_BUTTON_RIGHT, GROUND_PIXEL, SKY_PIXEL);
            trial_wheel(&t, 4, GROUND_PIXEL);
            trial_hold(&t, ROAM_KEY_MINUS, 0.5);
            const roam_view saved = trial_settle(&t);
            assert_ok(roam_set_view(t.cam, t.time, &saved, 0));
            assert_vec_near(trial_shot(&t)->view.pose.position, saved.pose.position, 1e-9);
            assert_ok(roam_switch(t.cam, t.time, trial_add(&t, roam_first_person(), NULL), 0));
            assert_ok(roam_switch(t.cam, t.time, 1, 0));
            t.watcher = NULL;
            assert_ok(roam_set(t.cam, ROAM_LIVE, "group=0"));
        }
        ends[has_party] = trial_settle(&t);
        trial_close(&t);
    }
    assert_vec_near(ends[0].pose.position, ends[1].pose.position, 1e-9);
}

TEST(the_insets_are_kept_clear) {
    trial t;
    party p;
    open_group(&t, &p, (trial_world){0}, roam_orbit(), "inset_left=450 inset_bottom=200 group_margin=0");
    put_three(&t);
    trial_settle(&t);
    const roam_box box = covered(&t);
    assert_near(box.low.x, 451, 1);
    assert_near(box.high.x, 799, 1);
    assert_near((box.low.y + box.high.y) / 2, 200, 30);
    trial_close(&t);
}

TEST(the_limits_on_distance_win_and_it_still_comes_to_rest) {
    trial t;
    party p;
    open_group(&t, &p, (trial_world){0}, roam_orbit(), "min_distance=6 max_distance=14");
    put(&t, 0, roam_vec(1, 2, 3));
    assert_near(trial_settle(&t).distance, 6, 1e-9);
    put_three(&t);
    assert_near(trial_settle(&t).distance, 14, 1e-9);
    assert_false(trial_shot(&t)->flags & ROAM_SHOT_MOVING);
    trial_close(&t);
}

TEST(a_lone_point_keeps_the_rigs_distance) {
    trial t;
    party p;
    open_group(&t, &p, (trial_world){0}, roam_orbit(), NULL);
    const roam_vec3 point = {4, 1, -3};
    assert_ok(roam_subject(t.cam, t.time, 32, &point, 0));
    assert_vec_near(trial_settle(&t).pose.position, roam_plus(point, TRIAL_EYE), 1e-9);
    trial_close(&t);
}

TEST(a_box_holds_in_either_order_and_as_the_orbits_own_option) {
    for (int order = 0; order < 3; order++) {
        trial t;
        party p = {0};
        trial_open(&t, roam_orbit(), NULL);
        t.user = &p;
        if (order == 1) assert_ok(roam_attach(t.cam, ROAM_LIVE, roam_part_confine(), NULL));
        assert_ok(roam_attach(t.cam, ROAM_LIVE, roam_part_group(), NULL));
        if (order == 2) assert_ok(roam_attach(t.cam, ROAM_LIVE, roam_part_confine(), NULL));
        assert_ok(roam_set(t.cam, ROAM_LIVE, "confine=focus box_max_x=5"));
        put(&t, 0, roam_vec(30, 2, 1));
        trial_settle(&t);
        assert_vec_near(trial_shot(&t)->focus, roam_vec(5, 2, 1), 1e-9);
        dismiss(&t);
        assert_vec_near(trial_settle(&t).pose.position, TRIAL_EYE, 1e-9);
        trial_close(&t);
    }
}

TEST(a_maps_eye_stays_above_the_ground) {
    trial t;
    party p;
    open_group(&t, &p, (trial_world){0}, roam_terrain(), "min_distance=5");
    put(&t, 0, roam_vec(3, -6, 3));
    assert_at_least(trial_settle(&t).pose.position.y, 0.05);
    assert_at_most(trial_miss(&t, p.places[0], MIDDLE_PIXEL), 1e-6);
    trial_close(&t);
}

TEST(it_frames_on_each_rig_with_a_pivot) {
    roam_type_fn *const rigs[] = {roam_orbit,   roam_trackball, roam_multitouch, roam_spherical,
                                  roam_terrain, roam_tracker,   roam_side};
    for (size_t rig = 0; rig < COUNT(rigs); rig++) {
        roam_view views[2];
        for (int has_party = 0; has_party < 2; has_party++) {
            trial t;
            party p;
            open_group(&t, &p, (trial_world){0}, rigs[rig](), NULL);
            if (has_party) put_three(&t);
            views[has_party] = trial_settle(&t);
            if (has_party) check_framed(&t);
            trial_close(&t);
        }
        assert_at_most(roam_angle_between(views[0].pose.orientation, views[1].pose.orientation), 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thirty_two_runners_stay_in_view_in_any_world_and_lens),
        cmocka_unit_test(coming_going_and_teleporting_make_no_jump_at_any_distance),
        cmocka_unit_test(the_first_frame_and_a_warp_are_framed_at_once),
        cmocka_unit_test(the_user_turns_as_without_it_and_nothing_else_reaches_the_rig),
        cmocka_unit_test(the_insets_are_kept_clear),
        cmocka_unit_test(the_limits_on_distance_win_and_it_still_comes_to_rest),
        cmocka_unit_test(a_lone_point_keeps_the_rigs_distance),
        cmocka_unit_test(a_box_holds_in_either_order_and_as_the_orbits_own_option),
        cmocka_unit_test(a_maps_eye_stays_above_the_ground),
        cmocka_unit_test(it_frames_on_each_rig_with_a_pivot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
