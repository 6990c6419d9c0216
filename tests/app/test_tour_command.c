#include "sample_models.h"

#include "commands/tour.h"
#include "files/path_file.h"
#include "report.h"
#include "support/trial.h"

#include <unistd.h>

/* A hall 8 by 4, which a door parts into two rooms. */
static const char FLAT[] = "v -4 0 -2\nv 4 0 -2\nv 4 0 2\nv -4 0 2\nv -4 3 -2\nv 4 3 -2\nv 4 3 2\nv -4 3 2\n"
                           "v 0 0 -2\nv 0 0 -0.5\nv 0 0 0.5\nv 0 0 2\nv 0 3 -2\nv 0 3 -0.5\nv 0 3 0.5\nv 0 3 2\n"
                           "o shell\nf 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
                           "f 9 10 14 13\nf 11 12 16 15\no door\nf 10 11 15 14\n";

static int tour(const char *words) {
    char line[256];
    put_file("flat.obj", FLAT);
    snprintf(line, sizeof line, "tour flat.obj %s", words);
    return call_command(tour_command, line);
}

TEST(it_writes_a_path_through_a_door) {
    failure why;
    assert_int_equal(tour("--stand -3,0,1 --seconds 12 -o a.csv"), STATUS_OK);
    assert_string_equal(text_in_file("out"), "rooms: 2\nduration: 12\n");
    roam_path *const path = path_file_load("a.csv", NULL, &why);
    assert_vec_near(roam_path_keys(path)->pose.position, roam_vec(-3, 1.65, 1), 1e-3);
    assert_at_least(roam_path_sample(path, NULL, 12).pose.position.x, 0.5);
    roam_path_destroy(path);
}

TEST(it_renders_frames) {
    assert_int_equal(tour("--seconds 3 --fps 1 --size 32x18 --samples 0 -o %d.png"), STATUS_OK);
    assert_string_equal(text_in_file("out"), "rooms: 2\nduration: 3\n");
    assert_true(access("2.png", F_OK) == 0 && access("3.png", F_OK) != 0);
}

TEST(each_error_names_its_cause_and_writes_nothing) {
    static const struct {
        const char *words, *cause;
        int status;
    } cases[] = {
        {"--seconds 5", "-o OUT is missing", STATUS_USAGE},    {"-o a.avi", "the name must end in", STATUS_USAGE},
        {"-o a.png", "no single picture", STATUS_USAGE},       {"--seconds 0 -o a.csv", "--seconds", STATUS_USAGE},
        {"--fps 10 -o a.csv", "for a video", STATUS_USAGE},    {"--size 64x36 -o a.csv", "for a video", STATUS_USAGE},
        {"--rig walk -o a.csv", "--rig", STATUS_USAGE},        {"--stand 50,0,0 -o a.csv", "no floor", STATUS_FAILED},
        {"-o nowhere/a.csv", "cannot write it", STATUS_FAILED}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(tour(cases[i].words), cases[i].status);
        assert_says(text_in_file("err"), cases[i].cause);
        assert_int_equal(files_in_folder(), 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(it_writes_a_path_through_a_door),
        IN_FOLDER(it_renders_frames),
        IN_FOLDER(each_error_names_its_cause_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
