/* roam_sketch. */
#include "support/arena.h"

#include <roam/parts.h>
#include <roam/route.h>
#include <roam/sketch.h>
#include <roam/snapshot.h>

enum { MOST_LINES = 2000 };

typedef struct strokes {
    roam_sketch_line lines[MOST_LINES];
    int count;
    double length;
} strokes;

static const strokes *of_kind(const roam_camera *cam, int32_t kind) {
    static strokes found;
    const int32_t count = roam_sketch(cam, found.lines, MOST_LINES);
    assert_at_most(count, MOST_LINES);
    found.count = 0;
    found.length = 0;
    for (int32_t i = 0; i < count; i++) {
        const roam_sketch_line line = found.lines[i];
        assert_true(isfinite(roam_distance(line.from, line.to)));
        if (line.kind != kind) continue;
        found.lines[found.count++] = line;
        found.length += roam_distance(line.from, line.to);
    }
    return &found;
}

TEST(the_boom_ends_at_the_eye_and_a_wall_blocks_its_feelers) {
    arena c = {0};
    arena_floor(&c);
    arena_wall(&c, -8);
    arena_open(&c, roam_chase(), "steering=strafe");
    arena_wait(&c, 1);
    assert_int_equal(of_kind(c.cam, ROAM_SKETCH_BLOCKED)->count, 0);
    assert_at_least(of_kind(c.cam, ROAM_SKETCH_FEELER)->length, 3);
    arena_keys(&c, "s", true);
    arena_wait(&c, 6);
    arena_keys(&c, "s", false);
    arena_wait(&c, 4);
    const strokes *boom = of_kind(c.cam, ROAM_SKETCH_BOOM);
    assert_vec_near(boom->lines[boom->count - 1].to, arena_eye(&c), 1e-9);
    assert_at_least(of_kind(c.cam, ROAM_SKETCH_BLOCKED)->length, 3);
    const strokes *feelers = of_kind(c.cam, ROAM_SKETCH_FEELER);
    for (int i = 0; i < feelers->count; i++) assert_at_least(feelers->lines[i].to.z, -8);
    arena_close(&c);
}

TEST(a_target_that_runs_sideways_is_on_the_edge_of_the_dead_zone) {
    const roam_rig_type *const types[] = {roam_follow(), roam_side(), roam_watch()};
    const char *const options[] = {"pivot_height=0 shoulder=0.5 lens_shift_x=0.2",
                                   "pivot_height=0 lead_time=0 recentre_delay=60", "screen_x=0.3"};
    for (size_t i = 0; i < COUNT(types); i++) {
        trial t;
        trial_begin(&t, (trial_world){.is_empty = true}, NULL, NULL);
        trial_add(&t, types[i], options[i]);
        assert_ok(roam_set(t.cam, ROAM_LIVE, "dead_zone_x=0.2 dead_zone_y=0.3"));
        roam_pose target = {.orientation = roam_identity()};
        assert_ok(roam_warp(t.cam, 0, ROAM_LIVE, &target));
        const roam_vec3 right = roam_right_of(trial_settle(&t).pose.orientation);
        for (int frame = 0; frame < 360; frame++) {
            target.position = roam_scaled(right, 3 - 3 * cos(ROAM_PI * fmin(1, frame / 120.0)));
            assert_ok(roam_target(t.cam, t.time, ROAM_LIVE, &target, NULL));
            trial_wait(&t, 1.0 / 60);
        }
        trial_shot(&t);
        const strokes *zone = of_kind(t.cam, ROAM_SKETCH_DEAD_ZONE);
        assert_int_equal(zone->count, 4);
        roam_vec2 edge, seen;
        assert_true(roam_project(t.cam, zone->lines[1].from, &edge) && roam_project(t.cam, target.position, &seen));
        assert_near(seen.x, edge.x, 1);
        trial_close(&t);
    }
}

TEST(subjects_zones_and_a_route_are_where_they_were_put) {
    arena c = {0};
    arena_floor(&c);
    arena_box(&c, roam_vec(-2, 0, 4), roam_vec(2, 3, 5));
    arena_open(&c, roam_chase(), NULL);
    const roam_vec3 foe = {3, 1, 7}, goal = {0, 0, 9};
    assert_ok(roam_subject(c.cam, 0, 5, &foe, 0.7));
    assert_ok(roam_zone(c.cam, ROAM_LIVE, &(roam_box){{10, 0, 0}, {11, 2, 3}}, 0));
    assert_int_equal(of_kind(c.cam, ROAM_SKETCH_ROUTE)->count, 0);
    assert_ok(roam_go(c.cam, 0, goal));
    arena_wait(&c, 1.5);
    const strokes *found = of_kind(c.cam, ROAM_SKETCH_SUBJECT);
    assert_int_equal(found->count, 48);
    for (int i = 0; i < found->count; i++) assert_near(roam_distance(found->lines[i].to, foe), 0.7, 1e-9);
    assert_near(of_kind(c.cam, ROAM_SKETCH_ZONE)->length, 4 * (1 + 2 + 3), 1e-9);
    found = of_kind(c.cam, ROAM_SKETCH_ROUTE);
    assert_at_least(found->length, 10);
    assert_vec_near(found->lines[found->count - 1].to, goal, 0.3);
    arena_wait(&c, 10);
    assert_int_equal(of_kind(c.cam, ROAM_SKETCH_ROUTE)->count, 0);
    arena_close(&c);
}

TEST(it_writes_no_more_than_fits_and_changes_nothing) {
    static unsigned char before[1 << 16], after[1 << 16];
    arena c = {0};
    arena_floor(&c);
    arena_open(&c, roam_chase(), NULL);
    assert_ok(roam_attach(c.cam, ROAM_LIVE, roam_part_confine(), "confine=eye box_min_x=-5"));
    arena_keys(&c, "w", true);
    arena_wait(&c, 1);
    const size_t size = roam_snapshot(c.cam, before, sizeof before);
    roam_sketch_line lines[3] = {[2] = {.kind = -1}};
    const int32_t count = roam_sketch(c.cam, lines, 2);
    assert_true(count > 12 && count == roam_sketch(c.cam, NULL, 0) && lines[2].kind == -1);
    assert_int_equal(of_kind(c.cam, ROAM_SKETCH_ZONE)->count, 12);
    assert_int_equal(roam_snapshot(c.cam, after, sizeof after), size);
    assert_memory_equal(before, after, size);
    arena_close(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_boom_ends_at_the_eye_and_a_wall_blocks_its_feelers),
        cmocka_unit_test(a_target_that_runs_sideways_is_on_the_edge_of_the_dead_zone),
        cmocka_unit_test(subjects_zones_and_a_route_are_where_they_were_put),
        cmocka_unit_test(it_writes_no_more_than_fits_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
