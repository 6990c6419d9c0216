/* The file of options and bindings. */
#include "config.h"
#include "support/check.h"
#include "support/folder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { ORBIT = 1, FIRST_PERSON = 2 };

static roam_camera *cam;
static failure why;

static bool apply_file(const char *name) {
    roam_destroy(cam);
    cam = roam_create(NULL);
    roam_add(cam, roam_orbit(), NULL);
    roam_add(cam, roam_first_person(), NULL);
    return config_apply(cam, name, &why);
}

static bool apply_text(const char *text) {
    put_file("config", text);
    return apply_file("config");
}

static double option(int32_t rig, const char *name) {
    double value = NAN;
    assert_int_equal(roam_get_number(cam, rig, name, &value), 0);
    return value;
}

static bool has_help(int32_t rig, const char *line) {
    char help[4096];
    roam_help(cam, rig, ROAM_DEVICE_ALL, help, sizeof help);
    return strstr(help, line) != NULL;
}

static void reads_alike_however_it_was_saved(void **state) {
    (void)state;
    const char *const texts[] = {
        "sensitivity=2\n[first-person]\nsensitivity=0.5 invert_y=1\nbind g=jump\n",
        "\xEF\xBB\xBFsensitivity=2\r\n\r\n[first-person]\r\nsensitivity=0.5\r\ninvert_y=1\r\nbind g=jump",
        "sensitivity=2\r[first-person]\rsensitivity=0.5 invert_y=1\rbind g=jump\r",
        "# mine\n\tsensitivity\t=\t+2 # quick\n[ First-Person ] #\nsensitivity = 5e-1  invert_y= 1\nbind\tg =jump\n",
        "; mine\nSENSITIVITY=\xC2\xA0\"2\"\n[first-person]\nsensitivity='0.5' invert_y=1 ; upside down\nBind G=Jump\n",
        "[first-person]\ninvert_y=1\n[all]\nsensitivity=2\n[first-person]\nsensitivity=.5\nbind g=jump\n",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        if (!apply_text(texts[i])) fail_msg("%s", why.text);
        assert_near(option(ORBIT, "sensitivity"), 2, 0);
        assert_near(option(FIRST_PERSON, "sensitivity"), 0.5, 0);
        assert_true(option(FIRST_PERSON, "invert_y") == 1 && option(ORBIT, "invert_y") == 0);
        assert_true(has_help(FIRST_PERSON, "g\tjump") && !has_help(ORBIT, "g\tjump"));
    }
    assert_true(apply_text(""));
}

static void a_line_for_all_goes_to_the_rigs_that_take_it(void **state) {
    (void)state;
    assert_true(apply_text("wheel_zoom=0.5\npreset=ogre\n"));
    assert_near(option(ORBIT, "wheel_zoom"), 0.5, 0);
    assert_true(option(ORBIT, "preset") == 0 && option(FIRST_PERSON, "preset") != 0);
}

static void a_preset_does_not_undo_the_lines_above_it(void **state) {
    (void)state;
    assert_true(apply_text("sensitivity=3\nbind g=fit\n[orbit]\npreset=blender\n"));
    assert_near(option(ORBIT, "sensitivity"), 3, 0);
    assert_true(has_help(ORBIT, "g\tfit") && has_help(ORBIT, "keypad-plus"));
}

static void an_error_names_the_file_the_line_and_the_cause(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"\nsensitivty=2", "did you mean 'sensitivity'"},
        {"#\r\nsensitivity=fast\r\n", "fast"},
        {"\nslow_near_surfaces=maybe", "maybe"},
        {"[first-person]\nwheel_zoom=1", "wheel_zoom"},
        {"\n[orbitt]", "unknown rig 'orbitt'"},
        {"\n[orbit", "expected [RIG]"},
        {"\n[orbit] fov=3", "expected [RIG]"},
        {"\nbind left-drug=turn", "left-drug"},
        {"\nbind g=jmup", "jmup"},
        {"\nsensitivity 2", "sensitivity"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_false(apply_text(cases[i][0]));
        if (strstr(why.text, "config:2: ") != why.text || !strstr(why.text, cases[i][1])) fail_msg("%s", why.text);
    }
    assert_false(apply_file("absent"));
    assert_string_equal(why.text, "absent: No such file or directory");
}

static void finds_the_usual_file_if_there_is_one(void **state) {
    setenv("HOME", *state, 1);
    unsetenv("XDG_CONFIG_HOME");
    assert_true(apply_file(NULL));
    assert_true(mkdir(".config", 0700) == 0 && mkdir(".config/roam", 0700) == 0 && mkdir("roam", 0700) == 0);
    put_file(".config/roam/config", "fov=50");
    put_file("roam/config", "fov=60");
    assert_true(apply_file(NULL) && option(ORBIT, "fov") == 50);
    setenv("XDG_CONFIG_HOME", *state, 1);
    assert_true(apply_file(NULL) && option(ORBIT, "fov") == 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_alike_however_it_was_saved),
        cmocka_unit_test(a_line_for_all_goes_to_the_rigs_that_take_it),
        cmocka_unit_test(a_preset_does_not_undo_the_lines_above_it),
        cmocka_unit_test(an_error_names_the_file_the_line_and_the_cause),
        cmocka_unit_test(finds_the_usual_file_if_there_is_one),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
