#include "support/course.h"

#define V2(y, z) ((roam_vec2){y, z})

static const roam_vec3 origin = {0, 0, 0};

/* A car with its eye at 1, at the origin and facing +Z, on a floor that ends at z = `end`. */
static course *car_on_floor(double end) {
    course *run = course_open(roam_drive(), "eye_height=1");
    roam_stand(run->cam, &origin, 0);
    course_sheet(run, 100, V2(0, -100), V2(0, end));
    return run;
}

static void rides_a_slope_smoothly_and_leans_with_it(void **state) {
    (void)state;
    course *run = car_on_floor(5);
    course_sheet(run, 100, V2(0, 5), V2(40, 105));
    course_build(run, origin);
    course_key(run, LETTER('w'), true);
    roam_vec3 eye = course_wait(run, 0), ahead = course_forward(run);
    for (double climb = 0; eye.z < 25;) {
        const roam_vec3 next = course_wait(run, COURSE_FRAME);
        assert_near((next.y - eye.y) / COURSE_FRAME, climb, 0.6);
        assert_vec_near(course_forward(run), ahead, roam_radians(2));
        assert_near(next.y - fmax(0, 0.4 * (next.z - 5)), 1, 0.2);
        assert_at_most(run->time, 5);
        climb = (next.y - eye.y) / COURSE_FRAME;
        eye = next;
        ahead = course_forward(run);
    }
    assert_near(ahead.y / ahead.z, 0.4, 1e-6);
    course_key(run, LETTER('w'), false);
    assert_rests_within(run, 2);
    course_close(run);
}

static void takes_a_kerb_without_a_jolt_or_a_jump(void **state) {
    (void)state;
    course *run = car_on_floor(100);
    course_box(run, roam_vec(-9, 0, 6), roam_vec(9, 0.25, 90));
    course_build(run, origin);
    course_key(run, LETTER('w'), true);
    roam_vec3 eye = course_wait(run, 0);
    while (run->time < 3) {
        const roam_vec3 next = course_wait(run, COURSE_FRAME);
        assert_near(next.y, eye.y, 0.25 / 3);
        assert_at_most(next.y, 1.3);
        eye = next;
    }
    assert_near(eye.y, 1.25, 1e-3);
    assert_at_least(eye.z, 20);
    course_close(run);
}

static void falls_on_a_parabola_and_lands(void **state) {
    (void)state;
    course *run = car_on_floor(4);
    course_sheet(run, 100, V2(-20, -100), V2(-20, 100));
    course_build(run, origin);
    course_hold(run, LETTER('w'), 1.3);
    const double a = course_wait(run, 0).y, b = course_wait(run, 0.25).y, c = course_wait(run, 0.25).y;
    assert_near((a - 2 * b + c) / (0.25 * 0.25), -12, 0.1);
    assert_rests_within(run, 3);
    assert_near(course_wait(run, 0).y, -19, 1e-3);
    course_close(run);
}

static void stops_at_a_thin_wall_and_backs_away_at_once(void **state) {
    (void)state;
    course *run = car_on_floor(100);
    course_sheet(run, 100, V2(0, 20), V2(5, 20));
    course_build(run, origin);
    roam_set(run->cam, ROAM_LIVE, "top_speed=1000 acceleration=1000");
    const roam_vec3 stopped = course_hold(run, LETTER('w'), 1);
    assert_near(stopped.z, 19.55, 0.01);
    roam_set(run->cam, ROAM_LIVE, "top_speed=0 acceleration=0");
    assert_at_most(course_hold(run, LETTER('s'), 0.5).z, stopped.z - 1.2);
    course_close(run);
}

static void slides_along_a_wall_and_is_still_in_a_corner(void **state) {
    (void)state;
    course *run = car_on_floor(100);
    course_sheet(run, 100, V2(0, 3), V2(5, 3));
    course_box(run, roam_vec(15, 0, -9), roam_vec(16, 5, 3));
    course_build(run, origin);
    roam_stand(run->cam, &origin, 65);
    course_key(run, LETTER('w'), true);
    const roam_vec3 cornered = course_wait(run, 3.5);
    assert_vec_near(cornered, roam_vec(14.55, 1, 2.55), 0.01);
    for (int i = 0; i < 30; i++) assert_vec_near(course_wait(run, COURSE_FRAME), cornered, 1e-9);
    course_close(run);
}

static void cannot_climb_a_cliff_or_leave_the_world(void **state) {
    (void)state;
    course *run = car_on_floor(10);
    course_sheet(run, 100, V2(0, 10), V2(20, 20));
    course_build(run, origin);
    assert_at_most(course_hold(run, LETTER('w'), 5).y, 1.2);
    assert_vec_near(course_hold(run, LETTER('s'), 16), roam_vec(0, 1, -99.5), 0.1);
    assert_at_least(course_hold(run, LETTER('w'), 1).z, -96);
    course_close(run);
}

static void starts_beside_a_house_on_a_wide_plain(void **state) {
    (void)state;
    course *run = course_open(roam_drive(), NULL);
    course_sheet(run, 1000, V2(0, -1000), V2(0, 1000));
    course_box(run, roam_vec(-8, 0.1, -8), roam_vec(8, 18, 8));
    course_build(run, origin);
    const roam_vec3 eye = course_wait(run, 0);
    assert_near(eye.y, 1.5, 1e-6);
    assert_in_range(fmax(fabs(eye.x), fabs(eye.z)), 9, 40);
    assert_at_least(roam_distance(eye, course_hold(run, LETTER('w'), 1.5)), 12);
    course_close(run);
}

static void starts_inside_a_tunnel_and_faces_along_it(void **state) {
    (void)state;
    for (int entered = 0; entered < 2; entered++) {
        course *run = course_open(entered ? roam_orbit() : roam_drive(), NULL);
        const int32_t car = entered ? roam_add(run->cam, roam_drive(), NULL) : 1;
        roam_set(run->cam, car, "eye_height=1");
        course_box(run, roam_vec(-50, 0, -3), roam_vec(50, 4, 3));
        course_build(run, origin);
        roam_switch(run->cam, 0, car, 0.5);
        assert_vec_near(course_wait(run, 1), roam_vec(0, 1, 0), 1e-6);
        assert_near(fabs(course_forward(run).x), 1, 1e-9);
        course_close(run);
    }
}

static void never_gets_out_of_a_cluttered_room(void **state) {
    (void)state;
    uint64_t seed = 7;
    course *run = course_open(roam_drive(), "eye_height=1");
    course_box(run, roam_vec(-15, 0, -15), roam_vec(15, 6, 15));
    roam_box boxes[30];
    for (size_t i = 0; i < COUNT(boxes); i++) {
        const roam_vec3 low = {random_in(&seed, 2, 13) * (i % 2 ? 1 : -1), 0, random_in(&seed, -14, 12)};
        boxes[i] = (roam_box){low, roam_plus(low, roam_vec(1.5, random_in(&seed, 0.1, 2), 1.5))};
        course_box(run, boxes[i].low, boxes[i].high);
    }
    course_build(run, origin);
    roam_stand(run->cam, &origin, 0);
    double travelled = 0;
    roam_vec3 before = course_wait(run, 0);
    for (int i = 0; i < 2000; i++) {
        if (i % 10 == 0) roam_hold(run->cam, run->time, "faster", random_in(&seed, -1, 3));
        if (i % 7 == 0) roam_hold(run->cam, run->time, "turn-left", random_in(&seed, -1, 1.5));
        const roam_vec3 eye = course_wait(run, 0.05);
        assert_true(fabs(eye.x) < 14.8 && fabs(eye.z) < 14.8 && eye.y > 0.5 && eye.y < 5.8);
        for (const roam_box *box = boxes; box < boxes + COUNT(boxes); box++)
            assert_false(eye.x > box->low.x && eye.x < box->high.x && eye.z > box->low.z && eye.z < box->high.z &&
                         eye.y < box->high.y + 0.2);
        travelled += roam_distance(before, eye);
        before = eye;
    }
    assert_at_least(travelled, 100);
    course_close(run);
}

static void up_from_centre(void *user, const roam_vec3 *position, roam_vec3 *up) {
    (void)user;
    *up = *position;
}

static bool cast_at_planet(void *user, const roam_query *query, roam_hit *hit) {
    (void)user;
    const double along = -roam_dot(query->origin, query->direction), radius = 50 + query->radius;
    const double square = radius * radius - roam_dot(query->origin, query->origin) + along * along;
    if (along < 0 || square < 0 || along - sqrt(square) > query->length) return false;
    hit->distance = fmax(0, along - sqrt(square));
    hit->normal = roam_unit(roam_along(query->origin, query->direction, hit->distance));
    hit->point = roam_scaled(hit->normal, 50);
    return true;
}

static void drives_round_a_planet(void **state) {
    (void)state;
    course *run = course_open(roam_drive(), "eye_height=1");
    roam_world(run->cam, cast_at_planet, NULL);
    roam_world_up(run->cam, up_from_centre, NULL);
    course_home(run, roam_vec(0, 60, 0), roam_vec(0, 60, 9));
    const roam_vec3 eye = course_hold(run, LETTER('w'), 20);
    assert_at_most(eye.y, -50);
    assert_near(roam_length(eye), 51, 0.02);
    assert_vec_near(roam_up_of(run->shot->view.pose.orientation), roam_unit(eye), 0.01);
    course_close(run);
}

/* OpenSceneGraph's crashes. */
static void drives_level_with_no_scene(void **state) {
    (void)state;
    const char *const options[] = {"eye_height=1.5", "preset=osg"};
    for (size_t i = 0; i < COUNT(options); i++) {
        course *run = course_open(roam_drive(), options[i]);
        course_home(run, roam_vec(0, 3, 0), roam_vec(0, 3, 9));
        course_wait(run, 0);
        roam_button(run->cam, 0, ROAM_BUTTON_LEFT, true, i ? 399.5 : 400, 300);
        assert_vec_near(course_wait(run, 0.5), roam_vec(0, 3, 15.0 / 8), 0.07);
        course_close(run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rides_a_slope_smoothly_and_leans_with_it),
        cmocka_unit_test(takes_a_kerb_without_a_jolt_or_a_jump),
        cmocka_unit_test(falls_on_a_parabola_and_lands),
        cmocka_unit_test(stops_at_a_thin_wall_and_backs_away_at_once),
        cmocka_unit_test(slides_along_a_wall_and_is_still_in_a_corner),
        cmocka_unit_test(cannot_climb_a_cliff_or_leave_the_world),
        cmocka_unit_test(starts_beside_a_house_on_a_wide_plain),
        cmocka_unit_test(starts_inside_a_tunnel_and_faces_along_it),
        cmocka_unit_test(never_gets_out_of_a_cluttered_room),
        cmocka_unit_test(drives_round_a_planet),
        cmocka_unit_test(drives_level_with_no_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
