/* Only the window reads the config file, so scripts/check-compat cannot try a release's. */
#include "config.h"
#include "support/check.h"

static double number_of(roam_camera *cam, int32_t rig, const char *name) {
    double value = 0;
    assert_int_equal(roam_get_number(cam, rig, name, &value), 0);
    return value;
}

/* Binding what is bound already leaves the help as it was. */
static void check_bound(roam_camera *cam, int32_t rig, const char *bindings) {
    char before[4096], after[4096];
    assert_in_range(roam_help(cam, rig, ROAM_DEVICE_ALL, before, sizeof before), 1, sizeof before - 1);
    assert_int_equal(roam_bind(cam, rig, bindings), 0);
    roam_help(cam, rig, ROAM_DEVICE_ALL, after, sizeof after);
    assert_string_equal(before, after);
}

static void every_setting_in_the_config_of_1_0_applies(void **state) {
    (void)state;
    roam_camera *cam = roam_create(NULL);
    const int32_t orbit = roam_add(cam, roam_orbit(), NULL), trackball = roam_add(cam, roam_trackball(), NULL);
    failure why;
    if (!config_apply(cam, TEST_DATA "/../compat/1.0/config", &why)) fail_msg("%s", why.text);

    assert_true(number_of(cam, orbit, "fov") == 45);
    assert_true(number_of(cam, orbit, "wheel_zoom") == 0.25);
    assert_true(number_of(cam, orbit, "preset") == 0);
    assert_true(number_of(cam, trackball, "wheel_zoom") == 0.5);
    assert_true(number_of(cam, trackball, "preset") == 1);
    check_bound(cam, orbit, "e=home q=fit");
    check_bound(cam, trackball, "e=home q=fit");
    roam_destroy(cam);
}

static void every_setting_in_the_config_of_1_1_applies(void **state) {
    (void)state;
    roam_camera *cam = roam_create(NULL);
    const int32_t walk = roam_add(cam, roam_walk(), NULL), chase = roam_add(cam, roam_chase(), NULL);
    failure why;
    if (!config_apply(cam, TEST_DATA "/../compat/1.1/config", &why)) fail_msg("%s", why.text);

    assert_true(number_of(cam, chase, "distance") == 3);
    assert_true(number_of(cam, chase, "speed_fov") == 12);
    check_bound(cam, walk, "double-click=go");
    roam_destroy(cam);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_setting_in_the_config_of_1_0_applies),
                                       cmocka_unit_test(every_setting_in_the_config_of_1_1_applies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
