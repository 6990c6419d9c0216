/* Tours of buildings whose rooms are known, judged on the curve as it is played. */
#include "support/site.h"

#include <stdlib.h>
#include <string.h>

#define STOREY 3.0
#define TICK 0.05

static const roam_path_style played = {sizeof played, ROAM_PATH_SPLINE, .up = {0, 1, 0}};

/* The last is upstairs. */
static const roam_box rooms[] = {
    {{0, 0, 0}, {5, 3, 8}}, {{5, 0, 0}, {10, 3, 5}}, {{5, 0, 5}, {7, 3, 8}}, {{0, 3, 0}, {10, 6, 8}}};
static const roam_box cupboard = {{7, 0, 5}, {8, 3, 5.9}}, sealed = {{7, 0, 6}, {10, 3, 8}};
static const roam_vec3 doorways[] = {{5, 0, 2.45}, {5, 0, 6.45}};

static void add_block(double x0, double y0, double z0, double x1, double y1, double z1) {
    arena_box(&site, roam_vec(x0, y0, z0), roam_vec(x1, y1, z1));
}

static void add_inner_walls(void) {
    const double piers[][2] = {{0, 2}, {2.9, 6}, {6.9, 8}};
    for (size_t i = 0; i < COUNT(piers); i++) add_block(4.95, 0, piers[i][0], 5.05, STOREY, piers[i][1]);
    add_block(4.95, 2.05, 0, 5.05, STOREY, 8);
    add_block(5, 0, 4.95, 7.1, STOREY, 5.05);
    add_block(6.95, 0, 5, 7.05, STOREY, 8);
    add_block(7, 0, 5.9, 8, STOREY, 6);
    add_block(7.9, 0, 4.95, 10, STOREY, 6);
    add_block(7, 0, 0.8, 9, 0.6, 2.4); /* a bed */
}

/* With a front door it stands on a plot. */
static void build_house(bool has_front_door) {
    const double plot = has_front_door ? 6 : 0;
    add_block(-plot, -0.2, -plot, 10 + plot, 0, 8 + plot);
    add_block(0, 2 * STOREY, 0, 10, 2 * STOREY + 0.2, 8);
    add_block(-0.1, 0, 0, 0, 2 * STOREY, 8);
    add_block(10, 0, 0, 10.1, 2 * STOREY, 8);
    add_block(0, 0, 8, 10, 2 * STOREY, 8.1);
    add_block(0, 0, -0.1, 2.5, 2 * STOREY, 0);
    add_block(2.5, has_front_door ? 2.1 : 0, -0.1, 3.5, 2 * STOREY, 0);
    add_block(3.5, 0, -0.1, 10, 2 * STOREY, 0);
    add_inner_walls();
    for (int i = 0; i < 15; i++) add_block(0, 0, 2 + 0.28 * i, 1.1, 0.2 * (i + 1), 2 + 0.28 * (i + 1));
    add_block(1.1, STOREY - 0.2, 0, 10, STOREY, 8);
    add_block(0, STOREY - 0.2, 6.2, 1.1, STOREY, 8);
}

static const roam_route *tour_from(const roam_vec3 *start, double seconds) {
    assert_ok(roam_plan_tour(site_planner, start, seconds));
    const roam_route *route = roam_plan(site_planner, 0);
    assert_int_equal(route->status, ROAM_ROUTE_REACHED);
    return route;
}

static roam_pose pose_at(const roam_route *route, double time) {
    return roam_path_sample(route->path, &played, time).pose;
}

static int ticks_of(const roam_route *route) {
    return (int)(roam_path_duration(route->path, NULL) / TICK);
}

static bool box_holds(roam_box box, roam_vec3 p, double margin) {
    return p.x > box.low.x + margin && p.x < box.high.x - margin && p.z > box.low.z + margin &&
           p.z < box.high.z - margin && p.y >= box.low.y - 0.01 && p.y < box.high.y - 0.01;
}

static bool enters(const roam_route *route, roam_box box, double margin) {
    for (int i = 0; i <= ticks_of(route); i++)
        if (box_holds(box, pose_at(route, i * TICK).position, margin)) return true;
    return false;
}

static bool shows(const roam_route *route, roam_vec3 point) {
    const double slope = tan(roam_radians(roam_path_keys(route->path)->fov / 2));
    for (int i = 0; i <= ticks_of(route); i += 8) {
        const roam_pose pose = pose_at(route, i * TICK);
        const roam_vec3 seen = roam_rotate(roam_inverse(pose.orientation), roam_minus(point, pose.position));
        if (fabs(seen.y) < -seen.z * slope && fabs(seen.x) < -seen.z * slope * 16 / 9 &&
            judge_gap(site.world, pose.position, point, 0.01) > 0)
            return true;
    }
    return false;
}

static void assert_calm(const roam_route *route, double haste) {
    for (int i = 1; i < ticks_of(route); i++) {
        const roam_pose a = pose_at(route, (i - 1) * TICK), b = pose_at(route, i * TICK);
        const roam_vec3 next = pose_at(route, (i + 1) * TICK).position;
        assert_at_least(judge_gap(site.world, a.position, b.position, 0.2), 0.15);
        assert_at_most(roam_distance(a.position, b.position) / TICK, 1.8 * haste);
        assert_at_most(roam_distance(roam_lerp(a.position, next, 0.5), b.position) * 2 / TICK / TICK,
                       3 * haste * haste);
        assert_at_most(roam_degrees(roam_angle_between(a.orientation, b.orientation)) / TICK, 60 * haste);
        assert_near(roam_right_of(b.orientation).y, 0, 1e-6);
    }
}

static void assert_shows_the_house(const roam_route *route) {
    uint64_t seed = 1;
    int points = 0, shown = 0;
    for (size_t room = 0; room < COUNT(rooms); room++) {
        const roam_box box = rooms[room];
        assert_true(enters(route, box, 0.4));
        for (int i = 0; i < 30; i++) {
            const roam_vec3 p = {random_in(&seed, fmax(box.low.x, 1.1) + 0.3, box.high.x - 0.3), box.low.y + 0.05,
                                 random_in(&seed, box.low.z + 0.3, box.high.z - 0.3)};
            if (box_holds((roam_box){{7, 0, 0.8}, {9, 1, 2.4}}, p, -0.3) || (room == 1 && p.z < 0.8)) continue;
            points++;
            shown += shows(route, p);
        }
    }
    assert_at_least(shown, 0.92 * points);
    assert_false(enters(route, cupboard, 0.1) || enters(route, sealed, 0));
    assert_at_most(roam_path_duration(route->path, NULL), 7.5 * 4 + 0.5 * 160);
    assert_calm(route, 1);
}

TEST(it_shows_every_room_on_both_storeys_and_reports_them) {
    build_house(false);
    open_site(NULL);
    const roam_route *route = tour_from(&(roam_vec3){3, 0.4, 1}, 0);
    assert_vec_near(pose_at(route, 0).position, roam_vec(3, 1.65, 1), 0.01);
    assert_shows_the_house(route);
    assert_int_equal(route->room_count, COUNT(rooms));
    uint32_t visited = 0;
    for (const roam_tour_stop *stop = route->stops; stop < route->stops + route->stop_count; stop++) {
        assert_true(stop == route->stops || stop->time >= stop[-1].time);
        assert_vec_near(pose_at(route, stop->time).position, roam_plus(stop->feet, roam_vec(0, 1.65, 0)), 0.3);
        assert_true(box_holds(
            (roam_box){route->rooms[stop->room].low, roam_plus(route->rooms[stop->room].high, roam_vec(0, 1, 0))},
            stop->feet, -0.5));
        visited |= 1U << stop->room;
    }
    assert_int_equal(visited, 0xf);
}

TEST(it_goes_through_the_middle_of_doorways) {
    build_house(false);
    open_site(NULL);
    const roam_route *route = tour_from(&(roam_vec3){3, 0, 1}, 0);
    int passes = 0;
    for (int i = 0; i < ticks_of(route); i++) {
        const roam_vec3 a = pose_at(route, i * TICK).position, b = pose_at(route, (i + 1) * TICK).position;
        if ((a.x < 5) == (b.x < 5) || a.y > STOREY) continue;
        assert_near(a.z, doorways[a.z > 4].z, 0.1);
        passes++;
    }
    assert_int_equal(passes, 4);
}

TEST(left_to_itself_it_opens_on_the_outside_and_does_not_tour_the_plot) {
    build_house(true);
    open_site(NULL);
    const roam_route *route = tour_from(NULL, 0);
    const roam_pose first = pose_at(route, 0);
    const roam_vec3 to_house = roam_minus(roam_vec(5, 3, 4), first.position);
    assert_at_least(roam_length(to_house), 8);
    assert_at_least(roam_dot(roam_unit(to_house), roam_forward_of(first.orientation)), 0.95);
    assert_shows_the_house(route);
    for (int i = 0; i < route->stop_count; i++)
        assert_true(box_holds((roam_box){{0, 0, 0}, {10, 6, 8}}, route->stops[i].feet, 0));
}

TEST(it_does_not_start_in_a_pocket_however_inviting) {
    for (int i = 0; i < 2; i++) { /* two yards; the small one is in the middle of the model */
        const double x = i ? 4.5 : -4, length = i ? 26 : 8;
        add_block(x, -0.2, -4, x + length, 0, 4);
        for (int side = 0; side < 2; side++) {
            add_block(x + side * length, 0, -4, x + side * length + 0.1, 3, 4);
            add_block(x, 0, 8 * side - 4, x + length, 3, 8 * side - 3.9);
        }
    }
    add_block(-30.1, 0, 0, -30, 0.1, 0.1);
    open_site(NULL);
    assert_at_least(tour_from(NULL, 0)->end.x, 4.5);
}

/* Two flats back to back, each with its door at an end of the building, and nothing round them. */
static void build_flats(void) {
    add_block(0, -0.2, 0, 14, 0, 6);
    add_block(0, STOREY, 0, 14, STOREY + 0.2, 6);
    add_block(6.9, 0, 0, 7.1, STOREY, 6);
    for (int side = 0; side < 2; side++) {
        add_block(0, 0, 5.9 * side, 14, STOREY, 5.9 * side + 0.1);
        add_block(13.9 * side, 0, 0, 13.9 * side + 0.1, STOREY, 2.5);
        add_block(13.9 * side, 0, 3.5, 13.9 * side + 0.1, STOREY, 6);
    }
}

TEST(with_no_ground_it_still_walks_round_from_one_flat_to_the_next) {
    const roam_box flats[] = {{{0, 0, 0}, {7, 3, 6}}, {{7, 0, 0}, {14, 3, 6}}}, plot = {{-4, -1, -4}, {18, 3, 10}};
    build_flats();
    open_site(NULL);
    const roam_route *route = tour_from(NULL, 0);
    assert_true(enters(route, flats[0], 0.8) && enters(route, flats[1], 0.8));
    assert_false(box_holds(plot, pose_at(route, 0).position, 0));
    assert_calm(route, 1);
    for (int i = 0; i < ticks_of(route); i++) { /* it keeps back from the long walls, and looks toward them */
        const roam_pose pose = pose_at(route, i * TICK);
        const double out = pose.position.z - 3;
        if (fabs(pose.position.x - 7) > 3 || fabs(out) < 3) continue;
        assert_at_least(fabs(out), 5);
        assert_at_most(roam_forward_of(pose.orientation).z * copysign(1, out), -0.2);
    }
    assert_int_equal(roam_plan_tour(site_planner, &(roam_vec3){-3, 0, 3}, 0), ROAM_ERROR_VALUE);
    assert_false(enters(tour_from(&(roam_vec3){3, 0, 3}, 0), flats[1], 0));
}

TEST(it_goes_up_to_furniture_that_it_could_see_from_afar) {
    add_block(0, 0, 0, 14, STOREY, 4);
    add_block(13.3, 0, 0, 14, 0.9, 4);
    open_site(NULL);
    assert_at_least(tour_from(&(roam_vec3){1, 0, 2}, 0)->end.x, 8.5);
}

TEST(it_looks_higher_in_a_lofty_hall) {
    double pitches[2];
    for (int is_lofty = 0; is_lofty < 2; is_lofty++) {
        if (is_lofty) close_site(NULL);
        add_block(0, 0, 0, 12, is_lofty ? 9 : STOREY, 12);
        open_site(NULL);
        pitches[is_lofty] =
            roam_degrees(asin(roam_forward_of(pose_at(tour_from(&(roam_vec3){1, 0, 1}, 0), 0).orientation).y));
    }
    assert_at_most(pitches[0], -4);
    assert_at_least(pitches[1], 2);
}

static void add_partition(double x, double z, double width, double depth) {
    arena_quad(&site, roam_vec(x, 0, z), roam_vec(width, 0, depth), roam_vec(0, STOREY, 0));
}

/* A corridor from x = 0 to 90 has 60 cells beside it, and a hall at its end. */
static void build_offices(void) {
    add_block(0, 0, -4, 104, STOREY, 4);
    for (int i = 0; i < 60; i++) {
        const double x = 3 * (i >> 1), side = i & 1 ? 1 : -1;
        add_partition(x, side, 1, 0);
        add_partition(x + 2, side, 1, 0);
        add_partition(x + 3, side, 0, 3 * side);
    }
}

TEST(a_great_many_rooms_are_abridged_to_the_best_unless_there_is_time) {
    const roam_vec3 start = {1, 0, 0};
    build_offices();
    open_site(NULL);
    const roam_route *route = tour_from(&start, 0);
    assert_near(roam_path_duration(route->path, NULL), 210, 50);
    assert_in_range(route->rooms_left_out, 20, 59);
    assert_true(shows(route, roam_vec(100, 0.05, 3)) && shows(route, roam_vec(100, 0.05, -3)));
    assert_calm(route, 1);
    route = tour_from(&start, 600);
    assert_int_equal(route->rooms_left_out, 0);
    assert_at_least(route->stop_count, 60);
}

TEST(a_short_tour_puts_the_rooms_before_the_park) {
    build_house(true);
    add_block(-30, -0.2, -50, 40, 0, -6);
    for (int i = 0; i < 24; i++) {
        const int row = i / 6;
        const double x = -25 + 11 * (i % 6), z = -14 - 9 * row;
        add_block(x, 0, z, x + 1, 3, z + 1); /* a tree */
    }
    open_site(NULL);
    assert_true(enters(tour_from(&(roam_vec3){3, 0, -12}, 20), rooms[0], 0.3));
}

TEST(a_host_with_only_casts_gets_a_tour_too) {
    site.casts_only = true;
    build_house(false);
    open_site(NULL);
    assert_shows_the_house(tour_from(&(roam_vec3){3, 0, 1}, 0));
}

TEST(another_up_axis_and_unit_give_the_same_rooms) {
    build_house(false);
    carry_site(roam_arc(roam_vec(0, 1, 0), roam_vec(0, 0, 1)), 10);
    open_site("up=z unit=10");
    const roam_route *route = tour_from(NULL, 0);
    assert_int_equal(route->room_count, COUNT(rooms));
    assert_near(route->end.z, 10 * STOREY, 0.1);
    assert_near(roam_path_keys(route->path)->pose.position.z, 16.5, 0.1);
    assert_near(roam_right_of(roam_path_keys(route->path)->pose.orientation).z, 0, 1e-9);
}

TEST(it_is_fitted_to_a_length) {
    const roam_vec3 start = {3, 0, 1};
    build_house(false);
    open_site(NULL);
    const int32_t stops = tour_from(&start, 0)->stop_count;
    const roam_route *route = tour_from(&start, 200);
    assert_near(roam_path_duration(route->path, NULL), 200, 1e-9);
    assert_int_equal(route->stop_count, stops);
    route = tour_from(&start, 14);
    assert_near(roam_path_duration(route->path, NULL), 14, 1e-9);
    assert_in_range(route->stop_count, 1, stops - 1);
    assert_calm(route, 2);
    assert_near(roam_path_duration(tour_from(&start, 0.1)->path, NULL), 0.1, 1e-9);
}

TEST(it_is_the_same_however_the_work_is_divided) {
    build_house(true);
    open_site(NULL);
    const roam_route *whole = tour_from(NULL, 40);
    for (int64_t share = 1; share < 1000; share *= 600) {
        roam_planner *divided = roam_planner_create(site.cam);
        assert_ok(roam_plan_tour(divided, NULL, 40));
        const roam_route *route = &(roam_route){.status = ROAM_ROUTE_PLANNING};
        for (roam_route before = *route; route->status == ROAM_ROUTE_PLANNING; before = *route) {
            route = roam_plan(divided, share);
            assert_at_most((double)(route->queries - before.queries), (double)share + 600);
            assert_at_least(route->progress, before.progress);
        }
        assert_int_equal(roam_path_count(route->path), roam_path_count(whole->path));
        assert_memory_equal(roam_path_keys(route->path), roam_path_keys(whole->path),
                            (size_t)roam_path_count(whole->path) * sizeof(roam_keyframe));
        roam_planner_destroy(divided);
    }
}

TEST(a_thing_is_turned_round_even_if_it_can_be_stood_on) {
    add_block(-2, 0, -3, 2, 1, 3);
    open_site(NULL);
    roam_viewport(site.cam, 600, 600);
    const roam_route *route = tour_from(NULL, 0);
    const double slope = tan(roam_radians(roam_path_keys(route->path)->fov / 2));
    double widest = 0;
    assert_int_equal(route->room_count + route->stop_count, 0);
    assert_vec_near(pose_at(route, 0).position, pose_at(route, 99).position, 1e-9);
    assert_near(roam_dot(roam_right_of(pose_at(route, 0).orientation), roam_right_of(pose_at(route, 7).orientation)),
                -1, 1e-6);
    for (int i = 0; i < 8 * ticks_of(route); i++) {
        const roam_pose pose = pose_at(route, (i >> 3) * TICK);
        const roam_vec3 corner = {i & 1 ? 2 : -2, i & 2 ? 1 : 0, i & 4 ? 3 : -3};
        const roam_vec3 seen = roam_rotate(roam_inverse(pose.orientation), roam_minus(corner, pose.position));
        widest = fmax(widest, fmax(fabs(seen.x), fabs(seen.y)) / (-seen.z * slope));
    }
    assert_near(widest, 0.95, 0.05);
}

TEST(a_floor_with_room_only_to_stand_or_to_crouch_still_has_a_tour) {
    add_block(-0.35, -1, -0.35, 0.35, 0, 0.35);
    add_block(5, -1, -2, 9, 0, 2);
    add_block(5, 1.4, -2, 9, 2, 2);
    open_site(NULL);
    assert_calm(tour_from(&(roam_vec3){0, 0, 0}, 0), 1);
    assert_calm(tour_from(&(roam_vec3){7, 0, 0}, 0), 1);
}

TEST(nonsense_is_refused) {
    open_site(NULL);
    assert_int_equal(roam_plan_tour(site_planner, NULL, 0), ROAM_ERROR_STATE);
    assert_int_equal(roam_plan_tour(site_planner, &(roam_vec3){0, 0, 0}, 0), ROAM_ERROR_VALUE);
    assert_non_null(strstr(roam_error(site.cam), "no floor"));
    assert_int_equal(roam_plan_tour(site_planner, &(roam_vec3){NAN, 0, 0}, 0), ROAM_ERROR_VALUE);
    assert_ok(roam_bounds(site.cam, &(roam_box){{0, 0, 0}, {1, 1, 1}}));
    assert_int_equal(roam_plan_tour(site_planner, NULL, -1), ROAM_ERROR_VALUE);
    assert_int_equal(roam_plan_tour(site_planner, NULL, NAN), ROAM_ERROR_VALUE);
    assert_int_equal(tour_from(NULL, 0)->room_count, 0);
}

static void *allocate_until(void *user, size_t bytes) {
    int *allowed = user;
    return (*allowed)-- == 0 ? NULL : malloc(bytes);
}

static void release_freely(void *user, void *memory) {
    (void)user;
    free(memory);
}

TEST(every_allocation_may_fail) {
    int allowed = -1, failures = 0;
    add_block(0, -1, 0, 2, 0, 2);
    open_site(NULL);
    roam_camera *cam = roam_create(&(roam_allocator){sizeof(roam_allocator), &allowed, allocate_until, release_freely});
    assert_ok(roam_world_mesh(cam, site.mesh));
    roam_planner *own = roam_planner_create(cam);
    for (int32_t status = ROAM_ERROR_MEMORY; status == ROAM_ERROR_MEMORY; failures++) {
        allowed = failures;
        status = roam_plan_tour(own, &(roam_vec3){1, 0, 1}, 0);
        if (status == 0) status = roam_plan(own, 0)->status;
        assert_int_equal(status, allowed < 0 ? ROAM_ERROR_MEMORY : ROAM_ROUTE_REACHED);
    }
    assert_at_least(failures, 20);
    roam_planner_destroy(own);
    roam_destroy(cam);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(it_shows_every_room_on_both_storeys_and_reports_them, close_site),
        cmocka_unit_test_teardown(it_goes_through_the_middle_of_doorways, close_site),
        cmocka_unit_test_teardown(left_to_itself_it_opens_on_the_outside_and_does_not_tour_the_plot, close_site),
        cmocka_unit_test_teardown(it_does_not_start_in_a_pocket_however_inviting, close_site),
        cmocka_unit_test_teardown(with_no_ground_it_still_walks_round_from_one_flat_to_the_next, close_site),
        cmocka_unit_test_teardown(it_goes_up_to_furniture_that_it_could_see_from_afar, close_site),
        cmocka_unit_test_teardown(it_looks_higher_in_a_lofty_hall, close_site),
        cmocka_unit_test_teardown(a_great_many_rooms_are_abridged_to_the_best_unless_there_is_time, close_site),
        cmocka_unit_test_teardown(a_short_tour_puts_the_rooms_before_the_park, close_site),
        cmocka_unit_test_teardown(a_host_with_only_casts_gets_a_tour_too, close_site),
        cmocka_unit_test_teardown(another_up_axis_and_unit_give_the_same_rooms, close_site),
        cmocka_unit_test_teardown(it_is_fitted_to_a_length, close_site),
        cmocka_unit_test_teardown(it_is_the_same_however_the_work_is_divided, close_site),
        cmocka_unit_test_teardown(a_thing_is_turned_round_even_if_it_can_be_stood_on, close_site),
        cmocka_unit_test_teardown(a_floor_with_room_only_to_stand_or_to_crouch_still_has_a_tour, close_site),
        cmocka_unit_test_teardown(nonsense_is_refused, close_site),
        cmocka_unit_test_teardown(every_allocation_may_fail, close_site),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
