/* Only the window reads the config file, so scripts/check-compat cannot try a release's. */
#include "config.h"
#include "support/check.h"

static double number_of(roam_camera *cam, int32_t rig, const char *name) {
    double value = 0;
    assert_int_equal(roam_get_number(cam, rig, name, &value), 0);
    return value;
}

static void the_config_of_1_0_means_the_same(void **state) {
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
    assert_int_equal(roam_key(cam, 0, ROAM_KEY_A + ('e' - 'a'), true), 1);
    assert_int_equal(roam_key(cam, 0, ROAM_KEY_A + ('q' - 'a'), true), 1);
    assert_int_equal(roam_key(cam, 0, ROAM_KEY_A + ('j' - 'a'), true), 0);
    roam_destroy(cam);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_config_of_1_0_means_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
