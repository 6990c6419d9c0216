/* Each test has a folder from make_folder. */
#include "commands/route.h"
#include "files/path_file.h"
#include "support/folder.h"
#include "support/trial.h"

#include <stdlib.h>
#include <string.h>

/* A floor 20 m square, and on it a wall 2 m high from x = -10 to 3. */
#define YARD                                                                                                           \
    "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nv -10 0 0\nv 3 0 0\nv 3 2 0\nv -10 2 0\n"                         \
    "o floor\nf 1 2 3 4\no wall\nf 5 6 7 8\n"

static double length_from(const char *line, int status) {
    put_file("yard.obj", YARD);
    assert_int_equal(call_command(route_command, line), status);
    const char *const opening = status == STATUS_OK ? "reached: yes\nlength: " : "reached: no\nlength: ";
    assert_memory_equal(text_in_file("out"), opening, strlen(opening));
    return strtod(text_in_file("out") + strlen(opening), NULL);
}

TEST(it_flies_over_a_wall_and_walks_round_it) {
    assert_near(length_from("route yard.obj --from 0,1,-4 --to 0,1,4", STATUS_OK), 8.5, 0.2);
    assert_near(length_from("route yard.obj --from 0,0,-4 --to 0,0,4 --walk -o a.csv", STATUS_OK), 10.5, 0.3);
    failure why;
    roam_path *const path = path_file_load("a.csv", NULL, &why);
    assert_vec_near(roam_path_keys(path)[0].pose.position, roam_vec(0, 1.65, -4), 1e-3);
    assert_vec_near(roam_path_keys(path)[roam_path_count(path) - 1].pose.position, roam_vec(0, 1.65, 4), 1e-2);
    roam_path_destroy(path);
}

TEST(the_options_of_the_model_and_the_character_count) {
    assert_near(length_from("route yard.obj --from 0,0,-4 --to 0,0,4 --walk --passable wall", STATUS_OK), 8, 1e-3);
    assert_near(length_from("route yard.obj --from 0,0,-4 --to 0,0,4 --walk --set body_radius=0.8", STATUS_OK), 11.3,
                0.5);
}

TEST(a_gltf_has_y_up_whatever_the_model_has) {
    length_from("route yard.obj --up z --from 0,30,7 --to 2,30,7 -o a.gltf", STATUS_OK);
    failure why;
    roam_path *const path = path_file_load("a.gltf", NULL, &why);
    assert_vec_near(roam_path_keys(path)[0].pose.position, roam_vec(0, 7, -30), 1e-4);
    roam_path_destroy(path);
}

TEST(with_no_way_it_says_so_and_writes_the_way_to_the_nearest_place) {
    assert_near(length_from("route yard.obj --from 0,0,4 --to 0,0,30 --walk -o a.csv", STATUS_FAILED), 5.7, 0.3);
    assert_non_null(strstr(text_in_file("out"), "\nnearest: "));
    assert_non_null(strchr(text_in_file("a.csv"), ','));
}

TEST(wrong_usage_is_named_and_writes_nothing) {
    static const char *const cases[][2] = {{"route --from 0,0,0", "--to"},
                                           {"route --to 0,0,0", "--from"},
                                           {"route --from 0,0 --to 1,1,1", "--from"},
                                           {"route --from 0,0,0 --to 1,1,1 -o a.mp4", "must end in"},
                                           {"route --from 0,0,0 --to 1,1,1 --samples 4", "--samples"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(call_command(route_command, cases[i][0]), STATUS_USAGE);
        assert_non_null(strstr(text_in_file("err"), cases[i][1]));
    }
    assert_int_equal(call_command(route_command, "route none.obj --from 0,0,0 --to 1,1,1 -o a.csv"), STATUS_FAILED);
    assert_non_null(strstr(text_in_file("err"), "none.obj"));
    assert_int_equal(files_in_folder(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(it_flies_over_a_wall_and_walks_round_it, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(the_options_of_the_model_and_the_character_count, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_gltf_has_y_up_whatever_the_model_has, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(with_no_way_it_says_so_and_writes_the_way_to_the_nearest_place, make_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(wrong_usage_is_named_and_writes_nothing, make_folder, remove_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
