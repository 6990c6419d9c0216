/* Files that are dropped on the real window, and bad ones. */
#include "commands/viewer.h"
#include "viewer_user.h"

#include <SDL.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/stat.h>

/* ---- Dropped files ---- */

/* xdotool cannot drag a file. So this program also runs as a viewer that is dropped each name written to a pipe. */
static void *pass_on_drops(void *unused) {
    FILE *const names = fopen("drops", "r+");
    for (char name[64]; names && fscanf(names, "%63s", name) == 1;) {
        SDL_Event event = {.type = SDL_DROPFILE};
        SDL_asprintf(&event.drop.file, "%s", name);
        SDL_PushEvent(&event);
    }
    return unused;
}

static void a_dropped_file_opens_unless_it_is_bad(void **state) {
    (void)state;
    assert_int_equal(mkfifo("drops", 0600), 0);
    start_as("/proc/self/exe", "--record in.trace");
    put_file("bad.obj", "v 0 0 0\nf 1 2 9\n");
    put_file("flat.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
    desktop_do("key k");
    const roam_pose before = shown_pose();

    put_file("drops", "bad.obj\n");
    wait_until(strstr(text_in_file("err"), "bad.obj:2: "));
    assert_true(desktop_has_title("^[*]box.obj"));
    desktop_do("key Escape"); /* closes the error */
    assert_pose_near(shown_pose(), before, 0);

    put_file("drops", "flat.obj\n");
    wait_until(desktop_has_title("^flat.obj"));
    assert_int_equal(keys_in("box-unsaved-1.csv"), 1);
    assert_at_least(roam_distance(shown_pose().position, before.position), 1);

    put_file("drops", "box-unsaved-1.csv\n");
    desktop_picture_at_rest();
    desktop_do("key period");
    const roam_pose visited = shown_pose();
    assert_pose_near(visited, before, 1e-12);
    quit();
    assert_pose_near(last_replayed_pose(), visited, 0);
}

/* It takes seconds to read, and only its last line is wrong. */
static void put_slow_model(const char *name) {
    FILE *const file = fopen(name, "w");
    char lines[4096];
    assert_non_null(file);
    memset(lines, '\n', sizeof lines);
    for (int i = 0; i < 8192; i++) fwrite(lines, 1, sizeof lines, file);
    fputs("f 1 2 3\n", file);
    assert_int_equal(fclose(file), 0);
}

static void a_signal_does_not_wait_for_a_dropped_model(void **state) {
    (void)state;
    assert_int_equal(mkfifo("drops", 0600), 0);
    put_slow_model("slow.obj");
    const pid_t viewer = start_as("/proc/self/exe", "--record in.trace");
    desktop_do("key k");
    const roam_pose shown = shown_pose();

    struct pollfd opening = {.fd = inotify_init1(IN_CLOEXEC), .events = POLLIN};
    assert_true(inotify_add_watch(opening.fd, "slow.obj", IN_OPEN) >= 0);
    put_file("drops", "slow.obj\n");
    assert_int_equal(poll(&opening, 1, 60000), 1);
    kill(viewer, SIGTERM);
    close(opening.fd);
    assert_int_equal(desktop_exit_status(), 0);
    assert_string_equal(text_in_file("err"), "roam: the unsaved keyframes are in ./box-unsaved-1.csv\n");
    assert_pose_near(last_replayed_pose(), shown, 0);
}

/* ---- Errors ---- */

static void each_error_is_one_line_and_leaves_no_file(void **state) {
    (void)state;
    const struct {
        const char *arguments, *words;
        int status;
    } cases[] = {
        {"absent.obj --record in.trace", "absent.obj: ", 1},
        {"--config wrong", "wrong:2: ", 1},
        {"--record nowhere/in.trace", "nowhere/in.trace", 1},
        {"--rig orbitt", "orbitt", 2},
        {"--set distnace=3", "distnace", 2},
        {"options orbitt", "orbitt", 2},
        {"-o tour.doc", "tour.doc", 2},
        {"-o nowhere/tour.csv", "nowhere/tour.csv: cannot write it", 1},
        {"--record box.obj", "box.obj: it is not a trace", 1},
        {"box.obj --config empty --record empty", "empty: it is one of this command's inputs", 1},
        {"--record tour.csv -o ./tour.csv", "cannot share a file", 2},
        {"box.obj --record in.trace", "no display", 1},
    };
    put_file("box.obj", box);
    put_file("empty", "");
    put_file("wrong", "fov=50\nfov=wide\n");
    unsetenv("DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    for (size_t i = 0; i < COUNT(cases); i++) {
        desktop_start(ROAM_PROGRAM, cases[i].arguments);
        assert_int_equal(desktop_exit_status(), cases[i].status);
        const char *const said = text_in_file("err");
        if (!strstr(said, cases[i].words) || strchr(said, '\n')[1]) fail_msg("%s: %s", cases[i].arguments, said);
        assert_false(exists("in.trace"));
    }
}

static void from_a_file_manager_a_bad_file_is_explained_in_the_window(void **state) {
    (void)state;
    put_file("bad.obj", "v 0 0 0\nf 1 2 9\n");
    desktop_start(ROAM_PROGRAM, "--stay --size 800x600 --samples 0 -- bad.obj");
    desktop_focus("island");
    const uint64_t with_error = desktop_picture_at_rest();
    assert_non_null(strstr(text_in_file("err"), "bad.obj:2: "));
    desktop_do("key Escape");
    assert_true(desktop_picture_at_rest() != with_error);
    quit();
}

static void from_a_file_manager_a_bad_config_file_is_explained_and_left_out(void **state) {
    (void)state;
    put_file("wrong", "fov=20\nfov=wide\n");
    start("--stay --config wrong --record in.trace");
    const uint64_t with_error = desktop_picture_at_rest();
    assert_non_null(strstr(text_in_file("err"), "wrong:2: "));
    desktop_do("key Escape");
    assert_true(desktop_picture_at_rest() != with_error);
    quit();
    assert_false(trace_has("fov=20"));
}

int main(int argc, char **argv) {
    pthread_t dropper;
    if (argc > 1) return pthread_create(&dropper, NULL, pass_on_drops, NULL) == 0 ? viewer_command(argc, argv) : 1;
    const struct CMUnitTest tests[] = {
        WITH_DESKTOP(a_dropped_file_opens_unless_it_is_bad),
        WITH_DESKTOP(a_signal_does_not_wait_for_a_dropped_model),
        WITH_DESKTOP(each_error_is_one_line_and_leaves_no_file),
        WITH_DESKTOP(from_a_file_manager_a_bad_file_is_explained_in_the_window),
        WITH_DESKTOP(from_a_file_manager_a_bad_config_file_is_explained_and_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
