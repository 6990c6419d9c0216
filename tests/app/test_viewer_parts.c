/* The parts of the viewer that need no window. */
#include "support/check.h"
#include "support/folder.h"
#include "window/overlay.h"
#include "window/preview.h"
#include "window/shortcuts.h"

#include <sys/stat.h>
#include <unistd.h>

static failure why;

/* A binding also matches with more modifiers held, so each of their combinations is tried. */
static void check_key_is_free(roam_camera *cam, const char *preset, SDL_Scancode key) {
    for (int modifiers = 0; modifiers < 8; modifiers++) {
        roam_blur(cam, 0);
        for (int i = 0; i < 3; i++)
            if (modifiers >> i & 1) roam_key(cam, 0, ROAM_KEY_CTRL + i, true);
        if (roam_key(cam, 0, (int32_t)key, true) != 0)
            fail_msg("rig %s with preset %s uses %s", roam_rig_name(cam, ROAM_LIVE), preset, SDL_GetScancodeName(key));
    }
}

static void check_rig_leaves_keys_free(roam_camera *cam) {
    const roam_option *presets = NULL;
    for (int32_t i = 0; !presets || strcmp(presets->name, "preset") != 0; i++) presets = roam_option_at(cam, 1, i);
    char names[256], *rest = names;
    snprintf(names, sizeof names, "%s", presets->choices);
    for (int index = 0; rest; index++) {
        const char *const preset = strsep(&rest, "|");
        assert_int_equal(roam_set_number(cam, 1, "preset", index), 0);
        for (const shortcut *row = viewer_shortcuts(); row->names; row++)
            for (int i = 0; i < 2 && row->keys[i]; i++) check_key_is_free(cam, preset, row->keys[i]);
        assert_int_equal(roam_bind(cam, 1, "k=home"), 0); /* a clash would show */
        assert_int_equal(roam_key(cam, 0, SDL_SCANCODE_K, true), 1);
    }
}

static void the_viewers_keys_are_clear_of_every_rigs(void **state) {
    (void)state;
    for (int32_t i = 0; roam_builtin(i); i++) {
        roam_camera *const cam = roam_create(NULL);
        assert_int_equal(roam_add(cam, roam_builtin(i), NULL), 1);
        check_rig_leaves_keys_free(cam);
        roam_destroy(cam);
    }
}

static void the_viewers_keys_are_clear_of_each_other_and_the_digits(void **state) {
    (void)state;
    int uses[SDL_NUM_SCANCODES] = {0};
    for (int digit = SDL_SCANCODE_1; digit <= SDL_SCANCODE_9; digit++) uses[digit]++;
    for (const shortcut *row = viewer_shortcuts(); row->names; row++)
        for (int i = 0; i < 2 && row->keys[i]; i++) assert_int_equal(uses[row->keys[i]]++, 0);
}

/* ---- Keyframes ---- */

static void add_at(keyframes *keys, double x) {
    assert_true(keyframes_add(keys, &(roam_view){.pose = {{x, 0, 0}, roam_identity()}, .fov = 45}, &why));
}

/* As "x@time", with a star on the current one. */
static const char *listed(const keyframes *keys) {
    static char text[256];
    int used = 0;
    text[0] = '\0';
    for (int32_t i = 0; i < keyframes_count(keys); i++)
        used += sprintf(text + used, "%s%g@%g ", i == keys->current ? "*" : "",
                        roam_path_keys(keys->path)[i].pose.position.x, keyframes_time(keys, i));
    return text;
}

static void edits_move_the_later_keys(void **state) {
    (void)state;
    keyframes keys = {0};
    assert_true(keyframes_replace(&keys, NULL, &why));
    assert_false(keyframes_delete(&keys, &why) || keyframes_stretch(&keys, 1, &why) ||
                 keyframes_save(&keys, NULL, &why));
    add_at(&keys, 1);
    add_at(&keys, 3);
    keys.current = 0;
    add_at(&keys, 2);
    assert_string_equal(listed(&keys), "1@0 *2@3 3@6 ");
    assert_true(keyframes_stretch(&keys, -10, &why));
    assert_string_equal(listed(&keys), "1@0 *2@0.5 3@3.5 ");
    assert_true(keyframes_at(&keys, 0.4) == 0 && keyframes_at(&keys, 0.5) == 1 && keyframes_at(&keys, 9) == 2);
    assert_true(keyframes_delete(&keys, &why));
    assert_string_equal(listed(&keys), "*1@0 3@0.5 ");
    assert_true(keyframes_delete(&keys, &why));
    assert_string_equal(listed(&keys), "*3@0 ");
    assert_true(keys.is_unsaved && keyframes_delete(&keys, &why));
    assert_true(keys.current == -1 && !keys.is_unsaved);
    keyframes_release(&keys);
}

static void a_moved_key_leaves_the_others_and_edits_are_undone(void **state) {
    (void)state;
    keyframes keys = {0};
    assert_true(keyframes_replace(&keys, NULL, &why));
    for (int x = 1; x <= 3; x++) add_at(&keys, x);
    assert_true(keyframes_move(&keys, 1, 99, &why));
    assert_string_equal(listed(&keys), "1@0 *2@5.5 3@6 ");
    assert_true(keyframes_undo(&keys) && keyframes_undo(&keys));
    assert_string_equal(listed(&keys), "1@0 *2@3 ");
    assert_true(keyframes_redo(&keys));
    assert_string_equal(listed(&keys), "1@0 2@3 *3@6 ");
    for (int i = 0; i <= MOST_UNDOS; i++) assert_true(keyframes_stretch(&keys, 1, &why));
    assert_false(keyframes_redo(&keys));
    while (keyframes_undo(&keys)) continue;
    assert_string_equal(listed(&keys), "1@0 2@3 *3@7 ");
    keyframes_release(&keys);
}

static void saving_and_rescuing_overwrite_nothing_of_the_users(void **state) {
    (void)state;
    keyframes keys = {.current = -1};
    put_file("my house-path-1.csv", "mine");
    add_at(&keys, 1);
    assert_true(keyframes_save(&keys, "models/my house.glb", &why));
    assert_string_equal(keys.file, "my house-path-2.csv");
    assert_false(keyframes_rescue(&keys, NULL, &why));

    add_at(&keys, 2);
    strcpy(keys.file, "nowhere/tour.csv");
    assert_false(keyframes_save(&keys, NULL, &why));
    assert_true(keyframes_rescue(&keys, NULL, &why));
    assert_string_equal(why.text, "the unsaved keyframes are in ./island-unsaved-1.csv");
    assert_string_equal(text_in_file("my house-path-1.csv"), "mine");
    keyframes_release(&keys);
}

static void a_save_that_loses_the_lens_says_so(void **state) {
    (void)state;
    keyframes keys = {.current = -1};
    add_at(&keys, 1);
    put_file("tour.tum", "0 5 5 5 0 0 0 1\n");
    keyframes_set_file(&keys, "tour.tum", false);
    assert_true(keyframes_save(&keys, NULL, &why));
    assert_string_equal(keys.history.notice.text, "the field of view is left out, which a .csv file would keep; "
                                                  "what was in tour.tum is now in tour-old-1.tum");
    keyframes_set_file(&keys, "tour.csv", false);
    assert_true(keyframes_save(&keys, NULL, &why));
    assert_string_equal(keys.history.notice.text, "");
    keyframes_release(&keys);
}

static void a_rescue_goes_home_if_the_working_directory_has_gone(void **state) {
    keyframes keys = {.current = -1};
    add_at(&keys, 1);
    setenv("HOME", *state, 1);
    assert_true(mkdir("gone", 0700) == 0 && chdir("gone") == 0 && rmdir("../gone") == 0);
    assert_true(keyframes_rescue(&keys, "a.obj", &why));
    assert_int_equal(chdir(*state), 0);
    assert_non_null(strstr(text_in_file("a-unsaved-1.csv"), "t,px"));
    keyframes_release(&keys);
}

static void scrubbing_ends_when_the_pointer_moves_with_no_button_down(void **state) {
    (void)state;
    struct viewer viewer = {.session = session_create(&(session_options){0}, &(session_host){0}, &why),
                            .keyframes.current = -1,
                            .hides_overlay = true};
    viewer.cam = session_camera(viewer.session);
    add_at(&viewer.keyframes, 1);
    add_at(&viewer.keyframes, 2);
    preview_take_keys(&viewer);
    preview_scrub(&viewer, 1);
    assert_true(overlay_take(&viewer, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .state = SDL_BUTTON_LMASK}}));
    assert_string_equal(roam_rig_name(viewer.cam, ROAM_LIVE), "path");
    assert_false(overlay_take(&viewer, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION}}));
    assert_string_equal(roam_rig_name(viewer.cam, ROAM_LIVE), "orbit");
    session_destroy(viewer.session);
    keyframes_release(&viewer.keyframes);
}

/* ---- The hint ---- */

static void the_hint_names_what_works_now_and_fades_once_all_is_used(void **state) {
    (void)state;
    roam_camera *const cam = roam_create(NULL);
    struct hint hint = {0};
    roam_add(cam, roam_chase(), NULL);
    hint_follow(&hint, cam, true);
    assert_ptr_equal(strstr(hint.text, "move the mouse to turn"), hint.text);
    hint_follow(&hint, cam, false);
    assert_ptr_equal(strstr(hint.text, "drag to turn"), hint.text);
    hint_note(&hint, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .state = SDL_BUTTON_LMASK}}, 1);
    hint_note(&hint, &(SDL_Event){.type = SDL_MOUSEWHEEL}, 2);
    assert_near(hint_opacity(&hint, 9), 1, 0);
    hint_note(&hint, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_S}}, 10);
    assert_near(hint_opacity(&hint, 10.4), 0.5, 1e-9);
    assert_near(hint_opacity(&hint, 11), 0, 0);
    roam_destroy(cam);
}

/* ---- Quality ---- */

/* The quality in motion that a machine settles on, from the seconds that it takes for a plain frame. */
static quality settled(quality_tracker *tracker, double plain) {
    const double costs[] = {[QUALITY_DRAFT] = plain / 3, [QUALITY_PLAIN] = plain, [QUALITY_BEST] = plain * 3};
    quality_note_frame(tracker, QUALITY_BEST, costs[QUALITY_BEST]);
    for (int frame = 0; frame < 10; frame++) quality_note_frame(tracker, tracker->in_motion, costs[tracker->in_motion]);
    return tracker->in_motion;
}

static void quality_follows_the_time_that_frames_take(void **state) {
    (void)state;
    quality_tracker tracker = {0};
    assert_int_equal(tracker.in_motion, QUALITY_PLAIN);
    assert_int_equal(settled(&tracker, 0.001), QUALITY_BEST);
    quality_note_frame(&tracker, QUALITY_BEST, 1);
    assert_int_equal(tracker.in_motion, QUALITY_BEST);
    assert_int_equal(settled(&tracker, 0.03), QUALITY_PLAIN);
    assert_int_equal(settled(&tracker, 0.2), QUALITY_DRAFT);
    assert_int_equal(settled(&tracker, 0.03), QUALITY_PLAIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_viewers_keys_are_clear_of_every_rigs),
        cmocka_unit_test(the_viewers_keys_are_clear_of_each_other_and_the_digits),
        cmocka_unit_test(edits_move_the_later_keys),
        cmocka_unit_test(a_moved_key_leaves_the_others_and_edits_are_undone),
        cmocka_unit_test_setup_teardown(saving_and_rescuing_overwrite_nothing_of_the_users, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_save_that_loses_the_lens_says_so, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_rescue_goes_home_if_the_working_directory_has_gone, make_folder,
                                        remove_folder),
        cmocka_unit_test(scrubbing_ends_when_the_pointer_moves_with_no_button_down),
        cmocka_unit_test(the_hint_names_what_works_now_and_fades_once_all_is_used),
        cmocka_unit_test(quality_follows_the_time_that_frames_take),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
