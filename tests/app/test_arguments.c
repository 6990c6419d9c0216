/* Each test has a folder from make_folder. */
#include "arguments.h"
#include "support/check.h"
#include "support/folder.h"

#include <stdio.h>

/* Prints what it read. */
static int echo(int argc, char **argv) {
    bool quiet = false;
    const char *output = "";
    int32_t frames = 0;
    double fps = 0;
    picture_size size = {0, 0};
    roam_vec3 at = {0, 0, 0};
    const argument options[] = {
        {"quiet", 'q', NULL, "say less", argument_flag, &quiet},
        {"output", 'o', "FILE", "where\nto write", argument_text, &output},
        {.help = "Numbers:"},
        {"frames", 0, "N", "a", argument_count, &frames},
        {"fps", 0, "N", "b", argument_positive, &fps},
        {"size", 0, "WxH", "c", argument_size, &size},
        {"at", 0, "X,Y,Z", "d", argument_vector, &at},
        {"a-very-long-name-for-up", 'u', "AXIS", "e", argument_axis, &at},
        {0},
    };
    int status;
    if (!arguments_read(&(command_line){"echo", "IN [MORE]", "Echoes.", options, 1, 2}, &argc, argv, &status))
        return status;
    printf("%d '%s' %d %g %dx%d %g,%g,%g", quiet, output, frames, fps, size.width, size.height, at.x, at.y, at.z);
    for (int i = 1; i < argc; i++) printf(" %s", argv[i]);
    return 0;
}

static void options_go_anywhere_in_any_form(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"echo a --quiet --fps=+1e-3 b --at -1,.5,3 -o -x", "1 '-x' 0 0.001 0x0 -1,0.5,3 a b"},
        {"echo -q -oa=b --size 64X48 --frames 3 - -u -Z", "1 'a=b' 3 0 64x48 0,0,-1 -"},
        {"echo --fps 1 --fps 2 -- --help -q", "0 '' 0 2 0x0 0,0,0 --help -q"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(call_command(echo, cases[i][0]), STATUS_OK);
        assert_string_equal(text_in_file("out"), cases[i][1]);
    }
}

static void wrong_usage_gets_one_line_and_status_2(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"echo", "roam: IN is missing; usage: echo IN [MORE]\n"},
        {"echo a b c", "roam: unexpected 'c'; usage: echo IN [MORE]\n"},
        {"echo a --qui", "roam: unknown option '--qui'; see 'echo --help'\n"},
        {"echo a -qq", "roam: unknown option '-qq'; see 'echo --help'\n"},
        {"echo a --quiet=1", "roam: --quiet takes no value\n"},
        {"echo a -o", "roam: --output needs a value, FILE\n"},
        {"echo a --output=", "roam: --output needs a value, not ''\n"},
        {"echo a --fps %s", "roam: --fps needs a number above 0, not '%s'\n"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(call_command(echo, cases[i][0]), STATUS_USAGE);
        assert_string_equal(text_in_file("err"), cases[i][1]);
    }
}

static void bad_values_are_refused(void **state) {
    (void)state;
    const char *const bad[] = {"--fps 0",      "--fps nan",      "--fps 1e99",   "--fps 0x10",  "--fps 1,5",
                               "--fps 1e",     "--frames 1.5",   "--frames 3e9", "--size 0x10", "--size 10",
                               "--size 1x2x3", "--size 16385x1", "--at 1,2",     "--at 1,2,3,", "--at 1,,3",
                               "-u w",         "-u -",           "-u xy"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        char line[64];
        snprintf(line, sizeof line, "echo a %s", bad[i]);
        assert_int_equal(call_command(echo, line), STATUS_USAGE);
    }
}

static void help_comes_from_the_table(void **state) {
    (void)state;
    assert_int_equal(call_command(echo, "echo --help"), STATUS_OK);
    assert_string_equal(text_in_file("out"), "usage: echo IN [MORE]\n\nEchoes.\n\n"
                                             "  -h, --help                  print this and exit\n"
                                             "  -q, --quiet                 say less\n"
                                             "  -o, --output FILE           where\n"
                                             "                              to write\n"
                                             "\nNumbers:\n"
                                             "      --frames N              a\n"
                                             "      --fps N                 b\n"
                                             "      --size WxH              c\n"
                                             "      --at X,Y,Z              d\n"
                                             "  -u, --a-very-long-name-for-up AXIS\n"
                                             "                              e\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(options_go_anywhere_in_any_form, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(wrong_usage_gets_one_line_and_status_2, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(bad_values_are_refused, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(help_comes_from_the_table, make_folder, remove_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
