/* The timeline and its export, with the mouse alone. */
#include "viewer_user.h"

#include <glob.h>

static double saved_duration(void) {
    desktop_do(SAVE_PATH);
    desktop_picture_at_rest();
    roam_path *const path = saved_path("keys.csv", ROAM_FORMAT_TABLE);
    const double seconds = roam_path_duration(path, NULL);
    roam_path_destroy(path);
    return seconds;
}

static void a_key_is_dragged_and_the_video_exported(void **state) {
    (void)state;
    const pid_t viewer = start("--samples 0 -o keys.csv --record in.trace");
    desktop_do(VIDEO ADD_KEYFRAME DRAG);
    desktop_picture_at_rest();
    desktop_do(ADD_KEYFRAME);
    const double joined = saved_duration();
    assert_at_least(joined, 0.6);
    desktop_do("mousemove 650 569 mousedown 1 mousemove 300 569 mousemove 20 500 mouseup 1");
    assert_near(saved_duration(), 0.5, 1e-9);
    desktop_do(UNDO);
    assert_near(saved_duration(), joined, 0);

    desktop_do(REDO EXPORT);
    wait_until(exists("box-video-1.mp4"));
    wait_until(desktop_has_title("orbit"));
    end_and_check_replay(viewer);
    desktop_start("ffprobe", "-v error -show_entries stream=width,height,nb_frames -of csv=p=0 box-video-1.mp4");
    assert_int_equal(desktop_exit_status(), 0);
    assert_string_equal(text_in_file("out"), "800,600,16\n");
}

static void an_export_goes_at_the_rate_of_the_preview(void **state) {
    (void)state;
    put_file("short.tum", "0 0 0 9 0 0 0 1\n1 1 0 9 0 0 0 1\n");
    start("--samples 0 -o short.tum --set playback_rate=-5");
    desktop_do(EXPORT);
    wait_until(exists("box-video-1.mp4") && desktop_has_title("orbit"));
    quit();
    desktop_start("ffprobe", "-v error -show_entries stream=nb_frames -of csv=p=0 box-video-1.mp4");
    assert_int_equal(desktop_exit_status(), 0);
    assert_string_equal(text_in_file("out"), "7\n");
}

static bool has_any_video(void) {
    glob_t found;
    const bool is_found = glob("*.mp4", GLOB_PERIOD, NULL, &found) == 0;
    globfree(&found);
    return is_found;
}

static void a_cancelled_export_leaves_no_file(void **state) {
    (void)state;
    put_file("long.tum", "0 0 0 9 0 0 0 1\n3600 1 0 9 0 0 0 1\n");
    start("--samples 0 -o long.tum");
    desktop_do(EXPORT);
    wait_until(has_any_video() && desktop_has_title("path"));
    desktop_do(CANCEL_EXPORT);
    wait_until(desktop_has_title("orbit"));
    assert_false(has_any_video());
    quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_DESKTOP(a_key_is_dragged_and_the_video_exported),
        WITH_DESKTOP(an_export_goes_at_the_rate_of_the_preview),
        WITH_DESKTOP(a_cancelled_export_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
