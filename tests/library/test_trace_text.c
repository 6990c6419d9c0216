/* Reading traces, however they were saved, and saying what is wrong with them. */
#include "support/trial.h"

#include <roam/trace.h>
#include <stdio.h>
#include <string.h>

#define HEADER "roam-trace 1\nhome 0 0 10 0 0 0 0 1 0\nrig orbit\n"

typedef struct outcome {
    roam_view view;
    int frames;
    char host_lines[256];
    roam_problem problem;
} outcome;

static void keep_view(void *user, __attribute__((unused)) double time, const roam_shot *shot) {
    outcome *result = user;
    result->view = shot->view;
    result->frames++;
}

static int32_t note_line(void *user, const char *word, const char *rest, int32_t rig,
                         __attribute__((unused)) roam_problem *problem) {
    char *lines = ((outcome *)user)->host_lines;
    snprintf(lines + strlen(lines), 64, "%s<%s>%d ", word, rest, (int)rig);
    return strcmp(word, "scene") == 0 || strcmp(word, "file") == 0;
}

static outcome replayed(const char *text) {
    outcome result = {0};
    roam_camera *cam = roam_create(NULL);
    const roam_replay_host host = {.size = sizeof host, .user = &result, .frame = keep_view, .line = note_line};
    const int32_t status = roam_replay(cam, text, strlen(text), &host, &result.problem);
    assert_int_equal(status < 0, result.problem.cause[0] != '\0');
    roam_destroy(cam);
    return result;
}

TEST(the_way_a_trace_was_saved_makes_no_difference) {
    const outcome clean = replayed(HEADER "0.001 wheel 1 400 300\n1 frame\n");
    assert_vec_near(clean.view.pose.position, roam_vec(0, 0, 8), 1e-9);
    const char *variants[] = {
        "\xef\xbb\xbfroam-trace 1\r\nhome 0 0 10 0 0 0 0 1 0\r\nrig orbit\r\n0.001 wheel 1 400 300\r\n1 frame",
        "# caf\xc3\xa9\r\r  roam-trace\t1 # one\rrig orbit#\rhome\t0 0 1E1 0 0 0 0 +1 0\r1e-3  wheel +1 400. 300#in\r1 "
        "frame\r\r",
    };
    for (size_t i = 0; i < COUNT(variants); i++) {
        const outcome other = replayed(variants[i]);
        assert_int_equal(other.frames, 1);
        assert_memory_equal(&other.view, &clean.view, sizeof clean.view);
    }
}

TEST(files_are_handed_to_the_host_with_their_whole_names) {
    const outcome result =
        replayed("roam-trace 1\nscene my house#2.obj # comment\nrig orbit\nrig orbit file=a b.path distance=3\n"
                 "0 switch 2 0\n0 home\n0 frame\n");
    assert_string_equal(result.host_lines, "scene<my house#2.obj>0 file<a b.path>2 ");
    assert_near(result.view.distance, 3, 1e-12);
}

TEST(a_bad_line_is_named_with_its_cause) {
    const struct {
        const char *text, *cause;
        int line;
    } cases[] = {
        {"", "it is empty", 0},
        {"viewport 1 1\n", "does not start with 'roam-trace 1'", 1},
        {"roam-trace 2\n", "version 1, not '2'", 1},
        {"roam-trace 1\nlens 30\n", "no 'rig' line", 0},
        {"roam-trace 1\n\n0 frame\n", "before any 'rig' line", 3},
        {"roam-trace 1\nrig orbti\n", "unknown rig 'orbti'; did you mean 'orbit'?", 2},
        {"roam-trace 1\nrig orbit distnace=1\n", "did you mean 'distance'?", 2},
        {"roam-trace 1\nup w\n", "unknown up axis 'w'", 2},
        {"roam-trace 1\nlens 200\n", "goes from 0.001 to 179", 2},
        {"roam-trace 1\nhome 1 2 3\n", "expected 'home", 2},
        {HEADER "1 frame\n0.5 frame\n", "goes back from 1 to 0.5", 5},
        {HEADER "-1 frame\n", "before 0", 4},
        {HEADER "frame\n", "needs a time", 4},
        {HEADER "1\n", "nothing follows", 4},
        {HEADER "1 frme\n", "unknown line 'frme'; did you mean 'frame'?", 4},
        {HEADER "1 move 3", "expected 'move X Y'", 4},
        {HEADER "1 move 3 4 5", "expected 'move X Y'", 4},
        {HEADER "1 move 3 nan", "'nan' is not a finite number", 4},
        {HEADER "1 move 3,5 1", "'3,5' is not a finite number", 4},
        {HEADER "1 press top 1 1", "unknown button 'top'", 4},
        {HEADER "1 keydown wheel", "unknown key 'wheel'", 4},
        {HEADER "1 pose 0 0 0 0 0 0 0", "the pose", 4},
        {HEADER "1 switch 2 0", "no rig 2", 4},
        {HEADER "1 fit -1", "seconds", 4},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const outcome result = replayed(cases[i].text);
        if (!strstr(result.problem.cause, cases[i].cause)) fail_msg("case %zu: %s", i, result.problem.cause);
        assert_int_equal(result.problem.line, cases[i].line);
    }
}

TEST(a_recording_must_start_with_the_camera) {
    roam_camera *cam = roam_create(NULL);
    assert_ok(roam_add(cam, roam_orbit(), NULL));
    assert_int_equal(roam_record(cam, (roam_write_fn *)(void (*)(void))keep_view, NULL), ROAM_ERROR_STATE);
    assert_int_equal(roam_replay(cam, HEADER, strlen(HEADER), NULL, NULL), ROAM_ERROR_STATE);
    assert_int_equal(roam_record_line(cam, "scene a\n0 frame"), ROAM_ERROR_TEXT);
    roam_destroy(cam);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_way_a_trace_was_saved_makes_no_difference),
        cmocka_unit_test(files_are_handed_to_the_host_with_their_whole_names),
        cmocka_unit_test(a_bad_line_is_named_with_its_cause),
        cmocka_unit_test(a_recording_must_start_with_the_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
