#include "support/check.h"

#include <roam/head.h>

static const roam_pose upright = {{0, 0, 0}, {0, 0, 0, 1}};
static const roam_vec3 front = {0, 0, 1};

static roam_vec3 point_at(double yaw, double pitch) {
    const double y = roam_radians(yaw), p = roam_radians(pitch);
    return roam_vec(sin(y) * cos(p), sin(p), cos(y) * cos(p));
}

static roam_quat look(roam_head *head, double yaw, double pitch, double dt) {
    const roam_vec3 point = point_at(yaw, pitch);
    return roam_turn_head(head, &upright, &point, dt);
}

static void faces_the_point_whatever_the_bone_and_the_neck(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        roam_head head = roam_default_head();
        const roam_quat bone = roam_rotation(random_direction(&seed), random_in(&seed, -3, 3));
        head.front = roam_rotate(bone, roam_vec(0, 0, 2));
        head.up = roam_rotate(bone, roam_vec(0, 3, 1));
        const roam_pose rest = {random_direction(&seed), roam_rotation(random_direction(&seed), 2)};
        const roam_vec3 sight = roam_rotate(roam_times(rest.orientation, bone),
                                            point_at(random_in(&seed, -80, 80), random_in(&seed, -45, 45)));
        const roam_vec3 point = roam_along(rest.position, sight, 7);
        const roam_quat turn = roam_turn_head(&head, &rest, &point, 1);
        assert_vec_near(roam_rotate(roam_times(rest.orientation, turn), roam_unit(head.front)), sight, 1e-12);
    }
}

static void stops_at_its_limits(void **state) {
    (void)state;
    roam_head head = roam_default_head();
    assert_vec_near(roam_rotate(look(&head, -105, 70, 9), front), point_at(-80, 45), 1e-12);
}

static void crosses_at_its_rate_with_no_roll(void **state) {
    (void)state;
    roam_head head = roam_default_head();
    roam_quat before = look(&head, -80, -45, 9);
    for (int i = 0; i < 100; i++) {
        const roam_quat turn = look(&head, 80, 45, 0.01);
        assert_near(roam_degrees(roam_angle_between(before, turn)), 1.8, 1e-4);
        assert_near(roam_right_of(turn).y, 0, 1e-14);
        before = turn;
    }
}

static void loses_a_point_behind_it_without_flicker(void **state) {
    (void)state;
    roam_head head = roam_default_head();
    const double yaws[][2] = {{109, 80}, {111, 0}, {109, 0}, {101, 0}, {99, 80}, {105, 80}};
    for (size_t i = 0; i < COUNT(yaws); i++) {
        look(&head, yaws[i][0], 0, 9);
        assert_near(head.yaw, yaws[i][1], 0);
    }
}

static void keeps_its_yaw_for_a_point_overhead(void **state) {
    (void)state;
    roam_head head = roam_default_head();
    look(&head, 30, 0, 9);
    assert_vec_near(roam_rotate(roam_turn_head(&head, &upright, &(roam_vec3){0, 5, 0}, 9), front), point_at(30, 45),
                    1e-12);
}

static void returns_to_rest_with_nothing_to_see(void **state) {
    (void)state;
    const roam_vec3 *const nothings[3] = {NULL, &upright.position, &(roam_vec3){NAN, 0, 1}};
    for (size_t i = 0; i < 3; i++) {
        roam_head head = roam_default_head();
        look(&head, 60, 0, 9);
        roam_turn_head(&head, &upright, nothings[i], 0.25);
        assert_near(head.yaw, 15, 1e-12);
        assert_vec_near(roam_rotate(roam_turn_head(&head, &upright, nothings[i], 0.25), front), front, 0);
    }
}

static void stays_put_for_bad_times_and_settings(void **state) {
    (void)state;
    roam_head head = roam_default_head();
    assert_vec_near(roam_rotate(look(&head, 60, 0, NAN), front), front, 0);
    assert_vec_near(roam_rotate(look(&head, 60, 0, -1), front), front, 0);
    head.up = head.front;
    assert_vec_near(roam_rotate(look(&head, 60, 0, 1), front), front, 0);
    assert_vec_near(roam_rotate(look(NULL, 60, 0, 1), front), front, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_the_point_whatever_the_bone_and_the_neck),
        cmocka_unit_test(stops_at_its_limits),
        cmocka_unit_test(crosses_at_its_rate_with_no_roll),
        cmocka_unit_test(loses_a_point_behind_it_without_flicker),
        cmocka_unit_test(keeps_its_yaw_for_a_point_overhead),
        cmocka_unit_test(returns_to_rest_with_nothing_to_see),
        cmocka_unit_test(stays_put_for_bad_times_and_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
