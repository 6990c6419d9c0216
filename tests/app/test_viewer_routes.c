/* Routes in the viewer: a double click, a tour, and keyframes on both sides of a wall. */
#include "sample_models.h"

#include "session/rigs.h"
#include "viewer_user.h"
#include "window/edits.h"
#include "window/shortcuts.h"
#include "window/tour.h"

#include <roam/character.h>

static failure why;

/* ---- With no window ---- */

static void open_viewer(struct viewer *viewer, const char *rig) {
    put_file("yard.obj", yard);
    const session_options options = {.model = "yard.obj", .rig = rig, .stand = {true, {-1, 0, 2}, 180}};
    *viewer = (struct viewer){.session = session_create(&options, &(session_host){0}, &why)};
    assert_true(viewer->session && session_load(viewer->session, options.model, 0, &why) &&
                session_wait_for_collider(viewer->session, &why) && keyframes_replace(&viewer->keyframes, NULL, &why));
    viewer->cam = session_camera(viewer->session);
    viewer->planner = roam_planner_create(viewer->cam);
    viewer->shot = session_update(viewer->session, viewer_now());
}

static void close_viewer(struct viewer *viewer) {
    keyframes_release(&viewer->keyframes);
    roam_planner_destroy(viewer->planner);
    session_destroy(viewer->session);
}

static void press(struct viewer *viewer, SDL_Scancode key, Uint16 modifiers) {
    const SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = key, .mod = modifiers}}};
    tour_yield(viewer, &event);
    viewer_press(viewer, &event.key);
    do tour_follow(viewer);
    while (viewer->tour.state == TOUR_PLANNING);
    viewer->shot = session_update(viewer->session, viewer_now());
}

static void add_key_at(struct viewer *viewer, double x, double z) {
    roam_look_at(viewer->cam, viewer_now(), roam_vec(x, 1.65, z), roam_vec(x, 1.65, z - 1), NULL, 0);
    viewer->shot = session_update(viewer->session, viewer_now());
    press(viewer, SDL_SCANCODE_K, 0);
}

static int crossings_of_wall(const roam_path *path) {
    const roam_path_style style = {.size = sizeof style, .flags = ROAM_PATH_SPLINE};
    int count = 0;
    for (int i = 0; i < 1000; i++) {
        const double step = roam_path_duration(path, &style) / 1000;
        const roam_vec3 a = roam_path_sample(path, &style, i * step).pose.position;
        const roam_vec3 b = roam_path_sample(path, &style, (i + 1) * step).pose.position;
        count += (a.z < 0) != (b.z < 0) && a.x < 2.1;
    }
    return count;
}

static void keyframes_stay_joined_round_a_wall_through_every_edit(void **state) {
    (void)state;
    struct viewer viewer;
    const keyframes *const keys = &viewer.keyframes;
    open_viewer(&viewer, "walk");
    add_key_at(&viewer, -3, 2);
    add_key_at(&viewer, -0.2, 2);
    assert_near(keyframes_time(keys, 1), 2, 1e-3);
    add_key_at(&viewer, -1, -2);
    const double reached = keyframes_time(keys, 2);
    assert_int_equal(keyframes_count(keys), 3);
    assert_at_least(reached, 2 + 7 / 1.4);
    assert_int_equal(crossings_of_wall(keys->path), 1);
    assert_int_equal(crossings_of_wall(session_path(viewer.session)), 0);

    press(&viewer, SDL_SCANCODE_M, 0);
    assert_near(roam_path_duration(session_path(viewer.session), NULL), reached + 0.5, 1e-9);
    assert_int_equal(crossings_of_wall(session_path(viewer.session)), 0);
    press(&viewer, SDL_SCANCODE_COMMA, 0);
    press(&viewer, SDL_SCANCODE_DELETE, 0);
    press(&viewer, SDL_SCANCODE_F5, 0);
    roam_path *const saved = path_file_load(keys->file, NULL, &why);
    assert_int_equal(keyframes_count(keys), 2);
    assert_int_equal(crossings_of_wall(saved), 0);
    roam_path_destroy(saved);

    press(&viewer, SDL_SCANCODE_DELETE, 0);
    assert_int_equal(roam_path_count(session_path(viewer.session)), 1);
    close_viewer(&viewer);
}

static void a_tour_is_taken_over_where_it_is_and_gives_the_path_back(void **state) {
    (void)state;
    static const char *const rigs[][2] = {{"orbit", "orbit"}, {"chase", "walk"}, {"views", "first-person"}};
    for (size_t i = 0; i < COUNT(rigs); i++) {
        struct viewer viewer;
        open_viewer(&viewer, rigs[i][0]);
        press(&viewer, SDL_SCANCODE_K, 0);
        press(&viewer, SDL_SCANCODE_T, 0);
        assert_string_equal(roam_rig_name(viewer.cam, ROAM_LIVE), "path");
        roam_set(viewer.cam, ROAM_LIVE, "position=5");
        press(&viewer, SDL_SCANCODE_LSHIFT, 0);
        const roam_pose shown = viewer.shot->view.pose;
        press(&viewer, SDL_SCANCODE_W, 0);
        assert_string_equal(roam_rig_name(viewer.cam, ROAM_LIVE), rigs[i][1]);
        assert_vec_near(viewer.shot->view.pose.position, shown.position, 0.1);
        assert_at_most(roam_angle_between(viewer.shot->view.pose.orientation, shown.orientation), 1e-6);
        assert_int_equal(roam_path_count(session_path(viewer.session)), 1);
        assert_near(rigs_option(viewer.cam, session_path_rig(viewer.session), "loop"), 0, 0);
        close_viewer(&viewer);
    }
}

static void a_tour_becomes_keyframes_and_loses_none(void **state) {
    (void)state;
    struct viewer viewer;
    open_viewer(&viewer, "walk");
    press(&viewer, SDL_SCANCODE_K, 0);
    press(&viewer, SDL_SCANCODE_T, 0);
    const double seconds = roam_path_duration(session_path(viewer.session), NULL);
    press(&viewer, SDL_SCANCODE_T, KMOD_LSHIFT);
    assert_true(viewer.keyframes.is_unsaved && viewer.tour.state == TOUR_NONE);
    assert_in_range(keyframes_count(&viewer.keyframes), 3, 3 * seconds);
    assert_near(roam_path_duration(session_path(viewer.session), NULL), seconds, 1e-9);
    assert_int_equal(crossings_of_wall(session_path(viewer.session)), 0);
    assert_non_null(strstr(text_in_file("island-unsaved-1.csv"), "t,px"));
    close_viewer(&viewer);
}

/* A button and a chord reach the keyframes without the key or the click that a tour yields to. */
static void an_edit_ends_a_tour_and_is_not_taken_for_it(void **state) {
    (void)state;
    struct viewer viewer;
    open_viewer(&viewer, "walk");
    add_key_at(&viewer, -3, 2);
    add_key_at(&viewer, -2, 2);
    tour_keep(&viewer);
    assert_int_equal(viewer.tour.state, TOUR_PLANNING);
    edits_add(&viewer);
    tour_follow(&viewer);
    assert_int_equal(keyframes_count(&viewer.keyframes), 3);

    press(&viewer, SDL_SCANCODE_T, 0);
    edits_undo(&viewer);
    assert_int_equal(viewer.tour.state, TOUR_NONE);
    assert_string_equal(roam_rig_name(viewer.cam, ROAM_LIVE), "walk");
    assert_int_equal(roam_path_count(session_path(viewer.session)), 2);
    close_viewer(&viewer);
}

/* ---- In the window ---- */

/* The view that the window copies once it rests. */
static void a_double_click_walks_there_and_replays_with_a_tour(void **state) {
    (void)state;
    put_file("yard.obj", yard);
    desktop_start(ROAM_PROGRAM, "yard.obj --size 800x600 --rig walk --stand -3,0,2,90 --record in.trace");
    desktop_focus("yard.obj");
    desktop_do("key Escape");
    desktop_picture_at_rest();
    desktop_do("mousemove 400 538 click --repeat 2 --delay 20 1");
    assert_vec_near(shown_pose().position, roam_vec(1, 1.65, 2), 0.15);

    desktop_do("key t");
    wait_until(desktop_has_title("path"));
    desktop_do("sleep 1 key Escape");
    wait_until(desktop_has_title("walk"));
    const roam_vec3 shown = shown_pose().position;
    desktop_do("key F10");
    assert_int_equal(desktop_exit_status(), 0);
    assert_int_equal(call_command(replay_command, "replay in.trace"), 0);
    roam_path *const replayed = path_file_load_as("out", ROAM_FORMAT_TABLE, NULL, &why);
    assert_vec_near(roam_path_keys(replayed)[roam_path_count(replayed) - 1].pose.position, shown, 0);
    roam_path_destroy(replayed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(keyframes_stay_joined_round_a_wall_through_every_edit),
        IN_FOLDER(a_tour_is_taken_over_where_it_is_and_gives_the_path_back),
        IN_FOLDER(a_tour_becomes_keyframes_and_loses_none),
        IN_FOLDER(an_edit_ends_a_tour_and_is_not_taken_for_it),
        cmocka_unit_test_setup_teardown(a_double_click_walks_there_and_replays_with_a_tour, open_desktop,
                                        close_desktop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
