/* roam_go while something else carries the character, holds its view or changes its gait. */
#include "support/trial.h"
#include "support/two_rooms.h"

#include <roam/character.h>
#include <roam/game.h>
#include <roam/movers.h>
#include <roam/parts.h>
#include <roam/sketch.h>

/* It sails, climbs and turns. */
static roam_pose ship_at(double time) {
    return (roam_pose){{5 * time, 0.5 * time, 0}, roam_rotation(roam_vec(0, 1, 0), 0.3 * time)};
}

static roam_vec3 aboard(const course *run, roam_vec3 point) {
    const roam_pose ship = ship_at(run->time);
    return roam_plus(ship.position, roam_rotate(ship.orientation, point));
}

static void sail_a_frame(course *run) {
    const roam_pose ship = ship_at(run->time + COURSE_FRAME);
    assert_ok(roam_place_mover(run->cam, run->time + COURSE_FRAME, 1, &ship));
    course_wait(run, COURSE_FRAME);
}

static roam_vec3 end_of_sketched_route(const course *run) {
    roam_sketch_line lines[1024];
    const int32_t count = roam_sketch(run->cam, lines, 1024);
    assert_in_range(count, 1, 1024);
    assert_int_equal(lines[count - 1].kind, ROAM_SKETCH_ROUTE);
    return lines[count - 1].to;
}

static void a_goal_aboard_goes_along_with_the_ship(void **state) {
    (void)state;
    course *ship = two_rooms_open(roam_orbit(), NULL), *run = course_open(roam_chase(), "plan_budget=200");
    const roam_pose moored = ship_at(0);
    roam_vec3 end = THIS_ROOM;
    course_sheet(run, 100, (roam_vec2){-5, -100}, (roam_vec2){-5, 100});
    course_build(run, roam_vec(0, 0, 0));
    assert_ok(roam_set_mover(run->cam, 1, ship->mesh));
    assert_ok(roam_place_mover(run->cam, 0, 1, &moored));
    assert_ok(roam_stand(run->cam, &end, 180));
    course_wait(run, 0);
    while (run->time < 0.5) sail_a_frame(run);

    assert_ok(roam_go(run->cam, run->time, aboard(run, THAT_ROOM)));
    while (roam_going(run->cam, &end) == ROAM_ROUTE_PLANNING && run->time < 9) sail_a_frame(run);
    while (roam_going(run->cam, &end) == ROAM_ROUTE_GOING && run->time < 9) {
        assert_vec_near(end, aboard(run, THAT_ROOM), 0.15);
        assert_vec_near(end_of_sketched_route(run), end, 0.15);
        sail_a_frame(run);
    }
    assert_int_equal(roam_going(run->cam, &end), ROAM_ROUTE_REACHED);
    assert_vec_near(end, aboard(run, THAT_ROOM), 0.15);
    assert_vec_near(run->shot->body->feet, aboard(run, THAT_ROOM), 0.3);
    course_close(run);
    course_close(ship);
}

static void it_walks_on_while_a_lock_holds_the_eyes(void **state) {
    (void)state;
    const roam_vec3 foe = {-4, 1, 4};
    course *run = two_rooms_open(roam_walk(), NULL);
    assert_ok(roam_attach(run->cam, ROAM_LIVE, roam_part_lock_on(), "lock_subject=1"));
    assert_ok(roam_subject(run->cam, run->time, 1, &foe, 0.5));
    assert_ok(roam_go(run->cam, run->time, THAT_ROOM));
    for (int frame = 0; frame < 5 * 60; frame++) course_wait(run, COURSE_FRAME);
    assert_int_equal(roam_going(run->cam, NULL), ROAM_ROUTE_REACHED);
    assert_vec_near(run->shot->body->feet, THAT_ROOM, 0.1);
    assert_vec_near(course_forward(run), roam_unit(roam_minus(foe, run->shot->view.pose.position)), 0.05);
    course_close(run);
}

static void a_change_of_speed_on_the_way_is_allowed_for(void **state) {
    (void)state;
    course *run = two_rooms_open(roam_chase(), "speed=1");
    assert_ok(roam_go(run->cam, run->time, THAT_ROOM));
    for (int frame = 0; frame < 4 * 60; frame++) {
        if (frame == 30) assert_ok(roam_set(run->cam, ROAM_LIVE, "speed=12"));
        course_wait(run, COURSE_FRAME);
        assert_at_least(two_rooms_clearance(run, raised(run->shot->body->feet, 1)), 0.33);
    }
    assert_int_equal(roam_going(run->cam, NULL), ROAM_ROUTE_REACHED);
    assert_vec_near(run->shot->body->feet, THAT_ROOM, 0.1);
    course_close(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_aboard_goes_along_with_the_ship),
        cmocka_unit_test(it_walks_on_while_a_lock_holds_the_eyes),
        cmocka_unit_test(a_change_of_speed_on_the_way_is_allowed_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
