#include "sample_models.h"

#include "commands/replay.h"
#include "report.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define START "roam-trace 1\nviewport 800 600\n"

static const char *table_of(const char *trace) {
    put_file("a.trace", trace);
    if (call_command(replay_command, "replay a.trace") != STATUS_OK) fail_msg("%s", text_in_file("err"));
    return text_in_file("out");
}

static void numbers_are_short_and_read_back_exactly(void **state) {
    (void)state;
    assert_string_equal(table_of(START "rig trackball\n0.1 pose 0.30000000000000004 1e-20 5e6 0 0 0 1\n0.1 frame\n"),
                        "t,px,py,pz,qx,qy,qz,qw\n0.1,0.30000000000000004,1e-20,5000000,0,0,0,1\n");
    assert_string_equal(table_of(START "rig orbit\n"), "t,px,py,pz,qx,qy,qz,qw\n");
}

static void a_late_projection_or_an_idle_character_adds_its_columns_to_every_row(void **state) {
    (void)state;
    assert_says(table_of(START "rig orbit\n0 pose 0 0 1 0 0 0 1\n0 frame\n1 set ortho_height=3\n1 frame\n"),
                "qw,height\n0,0,0,1,0,0,0,1,0\n1,0,0,1,0,0,0,1,3\n");
    const char *const table = table_of(START "stand 1 0 2 90\nrig orbit\nrig walk\n0 frame\n");
    assert_says(table, "qw,bx,by,bz,byaw\n");
    assert_says(table, ",1,0,2,90\n");
}

static void asked_columns_come_last_and_only_once(void **state) {
    (void)state;
    put_file("a.trace", START "rig orbit fov=50 near=0.25\n0 pose 0 0 1 0 0 0 1\n0 frame\n");
    assert_int_equal(call_command(replay_command, "replay a.trace --with near,fov --with near"), STATUS_OK);
    assert_string_equal(text_in_file("out"), "t,px,py,pz,qx,qy,qz,qw,near,fov\n0,0,0,1,0,0,0,1,0.25,50\n");
    put_file("a.trace", START "rig orbit\n0 frame\n0 projection ortho 2\n1 frame\n");
    assert_int_equal(call_command(replay_command, "replay a.trace --with cut,fov"), STATUS_OK);
    assert_says(text_in_file("out"), ",qw,height,fov,cut\n");
    assert_int_equal(call_command(replay_command, "replay a.trace --with fov,far"), STATUS_USAGE);
    assert_says(text_in_file("err"), "--with needs some of fov, near and cut");
}

static void files_are_found_from_the_trace(void **state) {
    (void)state;
    assert_int_equal(mkdir("sub", 0700), 0);
    put_file("sub/no thing.obj", "");
    put_file("sub/my keys.path", "0 1 2 3 0 0 0 1\n");
    put_file("sub/a.trace",
             START "scene no thing.obj\nscene /gone/no thing.obj\nrig path file=my keys.path\n0 frame\n");
    assert_int_equal(call_command(replay_command, "replay sub/a.trace"), STATUS_OK);
    assert_says(text_in_file("out"), "\n0,1,2,3,0,0,0,1\n");
    assert_says(text_in_file("err"), "/gone/no thing.obj is missing, so sub/no thing.obj stands in");
}

#define ZOOM_AT_THE_SCREENS "rig orbit wheel_zoom=0.5\n0 look-at 0 1 -9 0 1 0 0\n0 wheel 1 400 300\n3 frame\n"

/* The collider is at z = -6, the curtain at -4 and the door at -2. */
static void a_plain_scene_is_all_of_its_triangles(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    const struct {
        const char *lines;
        double z;
    } cases[] = {{"", -7.5}, {"marks\n", -6.5}, {"marks\nhide \"cur\\x74ain\"\n", -5.5}, {"marks\nlevel\n", -7.5}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char trace[512];
        snprintf(trace, sizeof trace, START "%sscene house.obj\n" ZOOM_AT_THE_SCREENS, cases[i].lines);
        const char *field = strchr(table_of(trace), '\n');
        for (int column = 0; column < 3; column++) field = strchr(field + 1, ',');
        assert_near(strtod(field + 1, NULL), cases[i].z, 1e-6);
    }
}

static void a_bad_line_gets_one_message_and_no_table(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"scene gone.obj", "gone.obj: "},
        {"scene", "expected 'scene FILE'"},
        {"level 2", "expected 'level'"},
        {"hide", "expected a pattern"},
        {"section high", "expected 'section HEIGHT'"},
        {"path-key 0 1 2", "expected 'path-key T "},
        {"path-key 0 0 0 0 0 0 0 1 200", "the key is missing, not finite, or has no"},
        {"lend-path 2", "the camera has no rig 2"},
        {"lend-path 0.5", "the camera has no rig"},
        {"set file=gone.path", "gone.path: "},
        {"1 jiggle", "unknown line"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, START "rig orbit\n0 frame\n%s\n", cases[i][0]);
        put_file("a.trace", text);
        assert_int_equal(call_command(replay_command, "replay a.trace"), STATUS_FAILED);
        assert_string_equal(text_in_file("out"), "");
        snprintf(text, sizeof text, "roam: a.trace:5: %s", cases[i][1]);
        const char *const message = text_in_file("err");
        assert_says(message, text);
        assert_string_equal(strchr(message, '\n'), "\n");
    }
    assert_int_equal(call_command(replay_command, "replay"), STATUS_USAGE);
}

static int replay_into_closed_pipe(int argc, char **argv) {
    int ends[2];
    if (pipe(ends) != 0 || dup2(ends[1], STDOUT_FILENO) < 0) return -1;
    close(ends[0]);
    close(ends[1]);
    const int status = replay_command(argc, argv);
    clearerr(stdout);
    return status;
}

static void a_failed_write_is_reported(void **state) {
    (void)state;
    put_file("a.trace", START "rig orbit\n0 frame\n");
    assert_int_equal(call_command(replay_into_closed_pipe, "replay a.trace"), STATUS_FAILED);
    assert_string_equal(text_in_file("err"), "roam: cannot write the output: Broken pipe\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(numbers_are_short_and_read_back_exactly),
        IN_FOLDER(a_late_projection_or_an_idle_character_adds_its_columns_to_every_row),
        IN_FOLDER(asked_columns_come_last_and_only_once),
        IN_FOLDER(files_are_found_from_the_trace),
        IN_FOLDER(a_plain_scene_is_all_of_its_triangles),
        IN_FOLDER(a_bad_line_gets_one_message_and_no_table),
        IN_FOLDER(a_failed_write_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
