/* Taking a tuned rig away: as C, and in the config file. */
#include "config.h"
#include "config_save.h"
#include "session/rigs.h"
#include "session/tuning.h"
#include "support/check.h"
#include "support/folder.h"

#include <stdlib.h>
#include <string.h>

static failure why;

static roam_camera *started_with(const char *config) {
    roam_camera *const cam = roam_create(NULL);
    if (!rigs_add(cam, &why) || !rigs_suit_viewer(cam, &why) || !config_apply(cam, config, &why))
        fail_msg("%s", why.text);
    return cam;
}

static void save_and_check(roam_camera *cam, int32_t rig) {
    if (!config_save(cam, rig, "config", &why)) fail_msg("%s", why.text);
    roam_camera *const next = started_with("config");
    const roam_option *option;
    for (int32_t i = 0; (option = roam_option_at(cam, rig, i)); i++) {
        assert_string_equal(roam_option_at(next, rig, i)->name, option->name);
        assert_near(rigs_option(next, rig, option->name), rigs_option(cam, rig, option->name), 0);
    }
    roam_destroy(next);
}

static void the_c_has_the_parts_the_preset_and_only_what_differs(void **state) {
    (void)state;
    roam_camera *const cam = roam_create(NULL);
    roam_add(cam, roam_chase(), NULL);
    roam_attach(cam, 1, roam_part_speed(), NULL);
    roam_attach(cam, 1, roam_part_lock_on(), NULL);
    assert_int_equal(roam_set(cam, 1, "preset=ogre shoulder=0.3 invert_y=1 easing=linear up=z"), 0);
    char *const text = tuning_as_c(cam, 1);
    assert_string_equal(text, "roam_attach(cam, ROAM_LIVE, roam_part_speed(), NULL);\n"
                              "roam_attach(cam, ROAM_LIVE, roam_part_lock_on(), NULL);\n"
                              "roam_set(cam, ROAM_LIVE, \"preset=ogre shoulder=0.3 invert_y=1 easing=linear\");\n");
    free(text);
    roam_destroy(cam);
}

static void every_part_can_be_told_by_its_options(void **state) {
    (void)state;
    for (int32_t i = 0; roam_builtin_part(i); i++) {
        roam_camera *const cam = roam_create(NULL);
        roam_add(cam, tuning_plain_rig(), NULL);
        assert_false(tuning_has_part(cam, 1, roam_builtin_part(i)));
        assert_int_equal(roam_attach(cam, 1, roam_builtin_part(i), NULL), 0);
        assert_true(tuning_has_part(cam, 1, roam_builtin_part(i)));
        roam_destroy(cam);
    }
}

static void saving_keeps_the_users_lines_and_overrules_them(void **state) {
    (void)state;
    static const char own[] = "# mine\r\nsensitivity = 2 ; quick\n[orbit]\nbind g=fit\nfov = 40";
    put_file("config", own);
    roam_camera *const cam = started_with("config");
    const int32_t orbit = rigs_find(cam, "orbit"), chase = rigs_find(cam, "chase");
    roam_attach(cam, chase, roam_part_speed(), NULL);
    assert_int_equal(roam_set(cam, chase, "preset=ogre sensitivity=1 shoulder=0.1 fov=70"), 0);
    save_and_check(cam, chase);
    assert_int_equal(roam_set(cam, orbit, "fov=55"), 0);
    save_and_check(cam, orbit);
    assert_int_equal(roam_set(cam, chase, "preset=default fov=61"), 0);
    save_and_check(cam, chase);

    const char *const text = text_in_file("config");
    assert_memory_equal(text, own, strlen(own));
    assert_null(strstr(text, "ogre"));
    assert_null(strstr(strstr(text, "attach speed") + 1, "attach"));
    roam_destroy(cam);
}

static void a_line_under_a_saved_block_stays_in_its_section(void **state) {
    (void)state;
    put_file("config", "");
    roam_camera *cam = started_with("config");
    save_and_check(cam, 1);
    roam_destroy(cam);
    FILE *const file = fopen("config", "a");
    assert_non_null(file);
    fputs("sensitivity = 3\n", file);
    fclose(file);
    cam = started_with("config");
    save_and_check(cam, 1);
    roam_destroy(cam);
    cam = started_with("config");
    assert_near(rigs_option(cam, 1, "sensitivity"), 3, 0);
    assert_near(rigs_option(cam, 2, "sensitivity"), 1, 0);
    roam_destroy(cam);
}

static void what_suits_one_models_unit_is_not_saved(void **state) {
    (void)state;
    put_file("config", "");
    roam_camera *const cam = started_with("config");
    rigs_suit_unit(cam, &(session_options){0}, 1000, &(rig_scale){0});
    assert_true(config_save(cam, rigs_find(cam, "drive"), "config", &why));
    assert_null(strchr(text_in_file("config"), '='));
    roam_destroy(cam);
}

static void where_a_path_has_got_to_is_not_saved(void **state) {
    (void)state;
    put_file("config", "");
    roam_camera *const cam = started_with("config");
    assert_int_equal(roam_set(cam, rigs_find(cam, "path"), "position=4 paused=1 closed=1"), 0);
    assert_true(config_save(cam, rigs_find(cam, "path"), "config", &why));
    assert_non_null(strstr(text_in_file("config"), "\n[path]\nclosed = 1\n#"));
    roam_destroy(cam);
}

static void a_file_with_a_mistake_is_left_alone(void **state) {
    (void)state;
    put_file("config", "");
    roam_camera *const cam = started_with("config");
    put_file("config", "attach wings\n");
    assert_false(config_save(cam, 1, "config", &why));
    assert_non_null(strstr(why.text, "config:1: unknown part 'wings'"));
    assert_string_equal(text_in_file("config"), "attach wings\n");
    roam_destroy(cam);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_c_has_the_parts_the_preset_and_only_what_differs),
        cmocka_unit_test(every_part_can_be_told_by_its_options),
        IN_FOLDER(saving_keeps_the_users_lines_and_overrules_them),
        IN_FOLDER(a_line_under_a_saved_block_stays_in_its_section),
        IN_FOLDER(what_suits_one_models_unit_is_not_saved),
        IN_FOLDER(where_a_path_has_got_to_is_not_saved),
        IN_FOLDER(a_file_with_a_mistake_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
