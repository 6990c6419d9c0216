/* Hiding parts and passing through them, as the model's panel does. */
#include "sample_models.h"

#include "session/draw_list.h"
#include "session/trace_lines.h"
#include "window/part_list.h"

#include <roam/character.h>
#include <stdlib.h>

enum { SLABS = 100, PICK = ROAM_MASK_PICK, ALL = ROAM_MASK_ALL };

static failure why;

static struct session *open_with(session_options options, session_host host) {
    struct session *const session = session_create(&options, &host, &why);
    if (!session || !session_load(session, options.model, 0, &why)) fail_msg("%s", why.text);
    return session;
}

/* Slab_1 is at y = 1 and so on, over a floor. The part of each has its number. */
static void put_slabs(void) {
    FILE *const file = fopen("slabs.obj", "w");
    assert_non_null(file);
    for (int i = 0; i <= SLABS; i++)
        fprintf(file, "o %s_%d\nv -9 %d -9\nv 0 %d 9\nv 9 %d -9\nf -3 -2 -1\n", i > 0 ? "Slab" : "Floor #", i, i, i, i);
    assert_int_equal(fclose(file), 0);
}

static void set_parts(struct session *session, const char *name, bool is_prefix, part_setting setting, double time) {
    if (!session_switch_parts(session, (part_switch){name, is_prefix, setting}, time, &why)) fail_msg("%s", why.text);
}

static int mask_of(const struct session *session, int part) {
    return session_part_mask(session, &session_model(session)->parts[part]);
}

static void any_number_of_parts_are_hidden_one_by_one(void **state) {
    (void)state;
    put_slabs();
    struct session *const session = open_with((session_options){.model = "slabs.obj"}, (session_host){0});
    for (int i = 1; i <= SLABS; i++) {
        char name[32];
        snprintf(name, sizeof name, "slab_%d", i);
        assert_int_equal(mask_of(session, i), ALL);
        set_parts(session, name, false, PART_HIDDEN, 0);
        assert_int_equal(mask_of(session, i), 0);
    }
    assert_near(session_heights(session).y, 0, 0);
    assert_true(session_load(session, "slabs.obj", 0, &why));
    assert_int_equal(mask_of(session, 1), ALL);
    session_destroy(session);
}

static named_part first_row(const struct session *session) {
    part_list list = {0};
    part_list_fill(&list, session);
    assert_int_equal(list.count, 1 + 1 + SLABS);
    const named_part row = list.items[0];
    part_list_release(&list);
    return row;
}

static void one_part_comes_back_without_the_rest_of_its_group(void **state) {
    (void)state;
    put_slabs();
    struct session *const session = open_with(
        (session_options){.model = "slabs.obj", .hidden = {{"slab"}, 1}, .passable = {{"*"}, 1}}, (session_host){0});
    assert_true(first_row(session).is_group && !first_row(session).is_shown);
    set_parts(session, "Slab_7", false, PART_SHOWN, 0);
    assert_true(mask_of(session, 7) == PICK && mask_of(session, 8) == 0 && first_row(session).is_shown);
    set_parts(session, "Slab_7", false, PART_SOLID, 0);
    assert_true(mask_of(session, 7) == ALL && mask_of(session, 0) == PICK);
    set_parts(session, "Slab_", true, PART_HIDDEN, 0);
    assert_true(mask_of(session, 7) == 0 && mask_of(session, 0) == PICK && !first_row(session).is_shown);
    session_destroy(session);
}

/* ---- In a recording ---- */

enum { FRAMES = 240 };

typedef struct shown_eyes {
    roam_vec3 eyes[FRAMES];
    int count;
} shown_eyes;

static void write_trace(void *file, const char *text, size_t length) {
    fwrite(text, 1, length, file);
}

static void compare_frame(void *user, double time, const roam_shot *shot, const trace_state *state) {
    shown_eyes *const seen = user;
    (void)time;
    assert_true(seen->count < FRAMES && state->model_count == 1);
    assert_vec_near(shot->view.pose.position, seen->eyes[seen->count++], 0);
}

/* Switches those parts at 4 s, and returns where the feet are at 8 s, once the replay has agreed. */
static roam_vec3 feet_after(session_options options, part_switch change) {
    char *text = NULL;
    size_t length = 0;
    FILE *const trace = open_memstream(&text, &length);
    options.rig = "chase";
    struct session *const session = open_with(options, (session_host){800, 600, write_trace, trace, NULL, NULL, NULL});
    shown_eyes seen = {0};
    const roam_shot *shot = NULL;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == FRAMES / 2) set_parts(session, change.name, change.is_prefix, change.setting, frame / 30.0);
        shot = session_update(session, frame / 30.0);
        seen.eyes[frame] = shot->view.pose.position;
    }
    const roam_vec3 feet = shot->body->feet;
    session_destroy(session);
    fclose(trace);
    if (!trace_play("a.trace", text, length, (trace_listener){compare_frame, &seen}, &why)) fail_msg("%s", why.text);
    assert_int_equal(seen.count, FRAMES);
    free(text);
    return feet;
}

static void a_walker_falls_through_what_is_made_passable(void **state) {
    (void)state;
    put_slabs();
    const session_options options = {.model = "slabs.obj", .stand = {true, {0, SLABS, 0}, 0}};
    assert_near(feet_after(options, (part_switch){"Slab_100", false, PART_PASSABLE}).y, SLABS - 1, 0.02);
    assert_near(feet_after(options, (part_switch){"Floor #_0", false, PART_HIDDEN}).y, SLABS, 0.02);
}

static void a_lift_carries_on_while_another_part_is_hidden(void **state) {
    (void)state;
    const session_options options = {.stand = {true, {8.2, 0.15, 1.4}, -90}};
    assert_vec_near(feet_after(options, (part_switch){"plants", false, PART_HIDDEN}), roam_vec(8.2, 4.55, 1.4), 0.02);
}

static void a_wrong_line_is_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"roam-trace 1\npart hidden roof\n", "a.trace:2: there is no scene"},
                                           {"roam-trace 1\nlevel\npart gone roof\n", "a.trace:3: expected 'part shown"},
                                           {"roam-trace 1\nlevel\nparts hidden\n", "a.trace:3: expected 'parts shown"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_false(trace_play("a.trace", cases[i][0], strlen(cases[i][0]), (trace_listener){0}, &why));
        assert_says(why.text, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(any_number_of_parts_are_hidden_one_by_one),
        IN_FOLDER(one_part_comes_back_without_the_rest_of_its_group),
        IN_FOLDER(a_walker_falls_through_what_is_made_passable),
        IN_FOLDER(a_lift_carries_on_while_another_part_is_hidden),
        IN_FOLDER(a_wrong_line_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
