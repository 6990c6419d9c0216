/* Each test has a folder from make_folder. */
#include "files/path_file.h"
#include "path_command.h"
#include "support/folder.h"
#include "support/paths.h"

#include <string.h>

#define CORNER "10 0 0 0 0 0 0 1\n11 3 0 0 0 0 0 1\n14 3 4 0 0 0 0 1\n"

static failure why;

static const char *printed_by(const char *line) {
    if (call_command(path_command, line) != STATUS_OK) fail_msg("%s: %s", line, text_in_file("err"));
    return text_in_file("out");
}

static void without_an_output_it_describes_the_path(void **state) {
    (void)state;
    put_file("a.PATH", CORNER);
    assert_string_equal(printed_by("path a.PATH"), "poses: 3\nduration: 4\nlength: 7\n");
    assert_string_equal(printed_by("path a.PATH --linear"), "poses: 121\nduration: 4\nlength: 7\n");
    assert_string_equal(printed_by("path a.PATH --linear --fps 7 --thin 0.01,1"), "poses: 3\nduration: 4\nlength: 7\n");
    assert_non_null(strstr(printed_by("path a.PATH --closed --fps 1"), "poses: 8\nduration: 6.857"));
}

static void it_converts_through_every_text_format(void **state) {
    (void)state;
    put_file("a", CORNER);
    printed_by("path a --from path -o b.tum");
    printed_by("path b.tum -o b.csv");
    printed_by("path b.csv -o b.csv");
    assert_string_equal(printed_by("path b.csv --to path -o /dev/stdout"), CORNER);
}

static void its_options_reach_the_path(void **state) {
    (void)state;
    put_file("a.path", CORNER);
    printed_by("path a.path -o b.csv --linear --constant-speed --ease 1 --look-at 0,0,9 --up y --to-up z");
    roam_path *const path = path_file_load("b.csv", NULL, &why);
    const roam_pose middle = roam_path_sample(path, NULL, 2).pose;
    assert_vec_near(middle.position, roam_vec(3, 0, 0.5), 1e-12);
    assert_vec_near(roam_forward_of(middle.orientation), roam_unit(roam_vec(-3, -9, -0.5)), 1e-12);
    assert_at_most(roam_path_keys(path)[1].pose.position.x, 1e-3);
    roam_path_destroy(path);
    assert_non_null(strstr(printed_by("path a.path --smooth 0.5,1"), "length: 6."));
}

static void failures_name_the_cause_and_write_nothing(void **state) {
    (void)state;
    put_file("a.path", CORNER);
    put_file("bad.path", CORNER "15 1 2\n");
    const struct {
        const char *line, *message;
        int status;
    } cases[] = {
        {"path bad.path -o b.csv", "roam: bad.path:4: expected 8 columns", STATUS_FAILED},
        {"path none.path -o b.csv", "roam: none.path: cannot read it", STATUS_FAILED},
        {"path a.path --camera c", "only a model has named cameras", STATUS_FAILED},
        {"path a.path --fps 1e9 -o b.csv", "over the limit", STATUS_FAILED},
        {"path a.path -o b.glb", "must end in .path", STATUS_USAGE},
        {"path a.path --to-up y", "--to-up needs --up", STATUS_USAGE},
        {"path a.path --thin 1", "a distance and degrees", STATUS_USAGE},
        {"path a.path --ease 1,-1", "--ease needs seconds", STATUS_USAGE},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(call_command(path_command, cases[i].line), cases[i].status);
        assert_non_null(strstr(text_in_file("err"), cases[i].message));
        assert_int_equal(files_in_folder(), 4);
    }
}

static void losing_a_zoom_gets_a_warning(void **state) {
    (void)state;
    put_file("a.csv", "t,px,py,pz,qx,qy,qz,qw,fov\n0,0,0,0,0,0,0,1,30\n1,0,0,0,0,0,0,1,60\n");
    printed_by("path a.csv -o b.csv");
    assert_string_equal(text_in_file("err"), "");
    printed_by("path a.csv -o b.path");
    assert_non_null(strstr(text_in_file("err"), "field of view"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(without_an_output_it_describes_the_path, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(it_converts_through_every_text_format, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(its_options_reach_the_path, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(failures_name_the_cause_and_write_nothing, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(losing_a_zoom_gets_a_warning, make_folder, remove_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
