/* Devices, bindings and options, seen through a rig that only keeps count. */
#include "support/trial.h"

#include <string.h>

typedef struct tally {
    double gain;
    bool flag;
    int32_t mood;
    roam_vec3 turn, move;
    double honks;
} tally;

static bool tally_act(void *state, __attribute__((unused)) roam_step *step, const roam_intent *intent) {
    tally *rig = state;
    if (intent->id == ROAM_INTENT_TURN) rig->turn = roam_along(rig->turn, intent->amount, rig->gain);
    if (intent->id == ROAM_INTENT_MOVE) rig->move = roam_plus(rig->move, intent->amount);
    rig->honks += intent->id == ROAM_INTENT_OWN && intent->phase == ROAM_PHASE_PRESS;
    return true;
}

static bool tally_advance(void *state, roam_step *step) {
    tally *rig = state;
    rig->move = roam_along(rig->move, step->rates[ROAM_INTENT_MOVE], step->dt);
    return false;
}

static void tally_view(const void *state, __attribute__((unused)) const roam_step *step, roam_framing *framing) {
    const tally *rig = state;
    framing->view.pose = (roam_pose){rig->move, roam_identity()};
    framing->view.distance = 1 + rig->honks;
    framing->has_pivot = true;
    framing->pivot = rig->turn;
}

static const roam_rig_type *tally_type(void) {
    static const roam_option options[] = {ROAM_NUMBER(tally, gain, "", 1, 0, 10, "gain"),
                                          ROAM_SWITCH(tally, flag, false, "flag"),
                                          ROAM_CHOICE(tally, mood, "calm|wild", 0, "mood"),
                                          {0}};
    static const roam_action actions[] = {{"honk", ROAM_INTENT_OWN, {1, 0, 0}, "make a noise"}, {0}};
    static const roam_preset presets[] = {{"loud", "gain=3", "all=none h=honk"}, {0}};
    static const roam_rig_type type = {
        .size = sizeof type,
        .name = "tally",
        .state_size = sizeof(tally),
        .options = options,
        .actions = actions,
        .presets = presets,
        .act = tally_act,
        .advance = tally_advance,
        .view = tally_view,
        .bindings =
            "left-drag=turn wheel=forward w=forward s=back shift+s=rise left-x=right left-y=back tz=back (=honk"};
    return &type;
}

static trial t;

static int open_tally(__attribute__((unused)) void **state) {
    trial_open(&t, tally_type(), NULL);
    return 0;
}

static int close_tally(__attribute__((unused)) void **state) {
    trial_close(&t);
    return 0;
}

static roam_vec3 moved(void) {
    return trial_settle(&t).pose.position;
}

static roam_vec3 turned(void) {
    trial_settle(&t);
    return trial_shot(&t)->pivot;
}

static double option(const char *name) {
    double value = NAN;
    assert_ok(roam_get_number(t.cam, ROAM_LIVE, name, &value));
    return value;
}

TEST(a_displacement_is_whole_and_a_rate_is_times_dt) {
    trial_wheel(&t, 2.5, MIDDLE_PIXEL);
    trial_hold(&t, letter_key('w'), 0.3217);
    assert_vec_near(moved(), roam_vec(0, 0, 2.8217), 1e-12);
    assert_int_equal(roam_nudge(t.cam, t.time, "left", 4), 1);
    assert_int_equal(roam_hold(t.cam, t.time, "rise", 0.5), 1);
    assert_vec_near(moved(), roam_vec(-4, 1, 2.8217), 1e-12);
}

TEST(events_say_whether_they_were_used) {
    assert_int_equal(roam_pointer(t.cam, 0, 5, 5), 0);
    assert_int_equal(roam_button(t.cam, 0, ROAM_BUTTON_RIGHT, true, 5, 5), 0);
    assert_int_equal(roam_button(t.cam, 0, ROAM_BUTTON_RIGHT, false, 5, 5), 0);
    assert_int_equal(roam_button(t.cam, 0, ROAM_BUTTON_LEFT, false, 5, 5), 0);
    assert_int_equal(roam_button(t.cam, 0, ROAM_BUTTON_LEFT, true, 5, 5), 1);
    assert_int_equal(roam_pointer(t.cam, 0, 6, 5), 1);
    assert_int_equal(roam_button(t.cam, 0, ROAM_BUTTON_LEFT, false, 6, 5), 1);
    assert_int_equal(roam_key(t.cam, 0, letter_key('j'), true), 0);
    assert_int_equal(roam_key(t.cam, 0, ROAM_KEY_1, true), 0);
    assert_int_equal(roam_touch(t.cam, 0, 1, ROAM_TOUCH_DOWN, 5, 5), 0);
    assert_int_equal(roam_wheel(t.cam, 0, 1, 5, 5), 1);
    assert_ok(roam_set(t.cam, ROAM_LIVE, "wheel=off"));
    assert_int_equal(roam_wheel(t.cam, 0, 1, 5, 5), 0);
    assert_vec_near(moved(), roam_vec(0, 0, 1), 1e-12);
}

TEST(a_user_interface_takes_all_but_the_end_of_a_drag) {
    trial_pull(&t, ROAM_BUTTON_LEFT, MIDDLE_PIXEL, (roam_vec2){460, 300}, 0.1);
    assert_ok(roam_key(t.cam, t.time, letter_key('w'), true));
    assert_ok(roam_ui_has(t.cam, t.time, true, true));
    assert_int_equal(roam_pointer(t.cam, t.time, 500, 300), 0);
    assert_int_equal(roam_button(t.cam, t.time, ROAM_BUTTON_LEFT, false, 500, 300), 1);
    assert_int_equal(roam_wheel(t.cam, t.time, 1, 500, 300), 0);
    assert_int_equal(roam_key(t.cam, t.time, letter_key('s'), true), 0);
    trial_drag(&t, ROAM_BUTTON_LEFT, MIDDLE_PIXEL, SKY_PIXEL);
    assert_ok(roam_ui_has(t.cam, t.time, false, false));
    assert_int_equal(roam_pointer(t.cam, t.time, 0, 0), 0);
    assert_vec_near(turned(), roam_vec(60, 0, 0), 1e-9);
    assert_vec_near(moved(), roam_vec(0, 0, 0), 0);
}

TEST(only_gestures_that_begin_in_the_viewport_count) {
    assert_ok(roam_viewport_at(t.cam, 200, 100, 300, 300));
    trial_drag(&t, ROAM_BUTTON_LEFT, SKY_PIXEL, MIDDLE_PIXEL);
    assert_int_equal(roam_wheel(t.cam, t.time, 1, 199, 150), 0);
    trial_drag(&t, ROAM_BUTTON_LEFT, MIDDLE_PIXEL, SKY_PIXEL);
    assert_vec_near(turned(), roam_vec(-300, -296, 0), 1e-9);
}

TEST(blur_and_reset_end_gestures_with_no_throw) {
    trial_pull(&t, ROAM_BUTTON_LEFT, MIDDLE_PIXEL, (roam_vec2){460, 300}, 0.1);
    assert_ok(roam_axis(t.cam, t.time, ROAM_AXIS_LEFT_X, 1));
    assert_ok(roam_key(t.cam, t.time, letter_key('w'), true));
    assert_ok(roam_blur(t.cam, t.time));
    assert_ok(roam_pointer(t.cam, t.time, 0, 0));
    assert_vec_near(turned(), roam_vec(60, 0, 0), 1e-9);
    assert_vec_near(moved(), roam_vec(0, 0, 0), 0);
    assert_ok(roam_set(t.cam, ROAM_LIVE, "smoothing=0"));
    trial_flick(&t, ROAM_BUTTON_LEFT, MIDDLE_PIXEL, (roam_vec2){460, 300});
    assert_ok(roam_reset(t.cam, t.time));
    assert_vec_near(turned(), roam_vec(120, 0, 0), 1e-9);
}

TEST(turning_has_a_sensitivity_and_can_be_inverted) {
    assert_ok(roam_set(t.cam, ROAM_LIVE, "sensitivity=2 invert_y=1"));
    trial_drag(&t, ROAM_BUTTON_LEFT, MIDDLE_PIXEL, (roam_vec2){410, 330});
    assert_vec_near(turned(), roam_vec(20, -60, 0), 1e-9);
}

TEST(opposite_keys_cancel_and_the_most_specific_chord_wins) {
    assert_ok(roam_key(t.cam, t.time, letter_key('w'), true));
    trial_hold(&t, letter_key('s'), 1);
    assert_ok(roam_key(t.cam, t.time, ROAM_KEY_RIGHT_SHIFT, true));
    trial_hold(&t, letter_key('s'), 0.5);
    assert_ok(roam_key(t.cam, t.time, letter_key('w'), false));
    assert_vec_near(moved(), roam_vec(0, 0.5, 0.5), 1e-12);
}

TEST(a_binding_wins_over_the_digit_that_selects_a_rig) {
    for (int i = 0; i < 8; i++) trial_add(&t, tally_type(), NULL);
    assert_ok(roam_key(t.cam, t.time, ROAM_KEY_SHIFT, true));
    trial_hold(&t, ROAM_KEY_1 + 8, 0.1);
    assert_int_equal(trial_shot(&t)->rig, 1);
    assert_near(trial_shot(&t)->view.distance, 2, 0);
    assert_ok(roam_key(t.cam, t.time, ROAM_KEY_SHIFT, false));
    trial_hold(&t, ROAM_KEY_1 + 8, 0.1);
    assert_int_equal(trial_shot(&t)->rig, 9);
}

TEST(a_stick_has_a_round_dead_zone_and_a_curve) {
    assert_ok(roam_set(t.cam, ROAM_LIVE, "dead_zone=0.2 stick_curve=2"));
    assert_ok(roam_axis(t.cam, t.time, ROAM_AXIS_LEFT_X, 0.168));
    assert_vec_near(moved(), roam_vec(0, 0, 0), 0);
    assert_false(trial_shot(&t)->flags & ROAM_SHOT_MOVING);
    assert_ok(roam_axis(t.cam, t.time, ROAM_AXIS_LEFT_Y, -0.576));
    assert_vec_near(moved(), roam_scaled(roam_vec(0.28, 0, 0.96), 2 * 0.25), 1e-9);
    assert_ok(roam_blur(t.cam, t.time));
    assert_ok(roam_axis(t.cam, t.time, ROAM_AXIS_TZ, 0.1));
    assert_near(moved().z, 0.48 - 0.02, 1e-9);
}

TEST(bindings_change_at_run_time_and_the_help_follows) {
    assert_ok(
        roam_bind(t.cam, ROAM_LIVE, "w=none wheel=rise*-2 ctrl+left-drag+right-drag=yaw\tg=mood=wild pad-a=honk"));
    trial_hold(&t, letter_key('w'), 1);
    trial_hold(&t, letter_key('g'), 0.1);
    trial_wheel(&t, 1, MIDDLE_PIXEL);
    assert_vec_near(moved(), roam_vec(0, -2, 0), 1e-12);
    assert_near(option("mood"), 1, 0);
    const char *wanted = "home\tgo home\nleft-drag\tturn\nwheel, shift+s\trise and sink\ns\tmove\n(\tmake a noise\n"
                         "ctrl+left-drag+right-drag\tturn sideways only\ng\tset mood=wild\n";
    char help[512], start[6];
    assert_int_equal(roam_help(t.cam, ROAM_LIVE, ROAM_DEVICE_MOUSE | ROAM_DEVICE_KEYBOARD, help, sizeof help),
                     strlen(wanted));
    assert_string_equal(help, wanted);
    assert_int_equal(roam_help(t.cam, 1, ROAM_DEVICE_GAMEPAD, start, sizeof start),
                     strlen("left-x, left-y\tmove\npad-a\tmake a noise\n"));
    assert_string_equal(start, "left-");
}

TEST(a_preset_comes_first_and_belongs_to_its_rig) {
    trial_add(&t, tally_type(), NULL);
    assert_ok(roam_set(t.cam, 1, "flag=1 tick=30"));
    assert_ok(roam_set(t.cam, 1, "mood=wild preset=loud"));
    assert_true(option("gain") == 3 && option("flag") == 0 && option("tick") == 120 && option("mood") == 1);
    assert_int_equal(roam_key(t.cam, 0, letter_key('w'), true), 0);
    assert_ok(roam_switch(t.cam, 0, 2, 0));
    assert_true(option("gain") == 1 && option("preset") == 0);
    assert_int_equal(roam_key(t.cam, 0, letter_key('s'), true), 1);
    assert_string_equal(roam_option_at(t.cam, 1, 0)->choices, "default|loud");
}

TEST(bad_text_names_its_cause_and_changes_nothing) {
    const char *settings[][2] = {{"flag=1 gian=2", "unknown option 'gian' for rig tally; did you mean 'gain'?"},
                                 {"flag=1 qqqq=2", "unknown option 'qqqq' for rig tally"},
                                 {"flag=1 gain", "expected KEY=VALUE, not 'gain'"},
                                 {"flag=1 gain=nan", "option 'gain' takes a number, not 'nan'"},
                                 {"flag=1 gain=11", "option 'gain' goes from 0 to 10, not to 11"},
                                 {"flag=1 mood=%s\033", "option 'mood' takes calm|wild, not '%s?'"},
                                 {"flag=1 preset=osg", "option 'preset' takes default|loud, not 'osg'"}};
    for (size_t i = 0; i < COUNT(settings); i++) {
        assert_true(roam_set(t.cam, ROAM_LIVE, settings[i][0]) < 0);
        assert_string_equal(roam_error(t.cam), settings[i][1]);
        assert_true(roam_add(t.cam, tally_type(), settings[i][0]) < 0);
    }
    const char *bindings[][2] = {{"w=none s=forwrd", "did you mean 'forward'"},
                                 {"w=none w+s=back", "unknown control 'w+s'"},
                                 {"w=none s", "CONTROL=ACTION"},
                                 {"w=none s=gain=99", "from 0 to 10"},
                                 {"w=none s=back*x", "the scale 'x'"}};
    for (size_t i = 0; i < COUNT(bindings); i++) {
        assert_true(roam_bind(t.cam, ROAM_LIVE, bindings[i][0]) < 0);
        if (!strstr(roam_error(t.cam), bindings[i][1])) fail_msg("%s", roam_error(t.cam));
    }
    assert_near(option("flag"), 0, 0);
    assert_null(roam_rig_name(t.cam, 2));
    assert_int_equal(roam_key(t.cam, 0, letter_key('w'), true), 1);
}

TEST(a_faulty_type_is_refused) {
    roam_rig_type types[4] = {*tally_type(), *tally_type(), *tally_type(), *tally_type()};
    types[0].size = 8;
    types[1].view = NULL;
    types[2].state_size = 4;
    types[3].bindings = "w=fly";
    for (size_t i = 0; i < COUNT(types); i++) assert_true(roam_add(t.cam, &types[i], NULL) < 0);
    assert_true(roam_add(t.cam, roam_builtin_named("no such rig"), NULL) < 0);
}

TEST(a_hold_can_be_let_go_after_a_switch) {
    roam_rig_type other = *tally_type();
    other.actions = (const roam_action[]){
        {"honk", ROAM_INTENT_OWN, {1, 0, 0}, NULL}, {"forward", ROAM_INTENT_MOVE, {0, 1, 0}, NULL}, {0}};
    trial_add(&t, &other, NULL);
    assert_ok(roam_hold(t.cam, t.time, "forward", 1));
    assert_ok(roam_switch(t.cam, t.time, 2, 0));
    assert_vec_near(moved(), roam_vec(0, 2, 0), 1e-12);
    assert_ok(roam_hold(t.cam, t.time, "forward", 0));
    assert_vec_near(moved(), roam_vec(0, 2, 0), 1e-12);
}

/* A metre is `unit` units, and 1 unless that is set. */
static const char *unit_of(const roam_option *option) {
    return strcmp(option->unit, "m") == 0 ? "units" : option->unit;
}

TEST(one_name_has_one_kind_and_one_unit) {
    int32_t last = 1;
    for (int32_t i = 0; roam_builtin(i); i++) last = trial_add(&t, roam_builtin(i), NULL);
    const roam_option *rows[4096];
    size_t count = 0;
    for (int32_t rig = 2; rig <= last; rig++)
        for (int32_t i = 0; roam_option_at(t.cam, rig, i); i++) rows[count++] = roam_option_at(t.cam, rig, i);
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++)
            if (strcmp(rows[a]->name, rows[b]->name) == 0 &&
                (rows[a]->kind != rows[b]->kind || strcmp(unit_of(rows[a]), unit_of(rows[b])) != 0))
                fail_msg("%s is in '%s' and in '%s'", rows[a]->name, rows[a]->unit, rows[b]->unit);
}

#define TALLY_TEST(name) cmocka_unit_test_setup_teardown(name, open_tally, close_tally)

int main(void) {
    const struct CMUnitTest tests[] = {
        TALLY_TEST(a_displacement_is_whole_and_a_rate_is_times_dt),
        TALLY_TEST(events_say_whether_they_were_used),
        TALLY_TEST(a_user_interface_takes_all_but_the_end_of_a_drag),
        TALLY_TEST(only_gestures_that_begin_in_the_viewport_count),
        TALLY_TEST(blur_and_reset_end_gestures_with_no_throw),
        TALLY_TEST(turning_has_a_sensitivity_and_can_be_inverted),
        TALLY_TEST(opposite_keys_cancel_and_the_most_specific_chord_wins),
        TALLY_TEST(a_binding_wins_over_the_digit_that_selects_a_rig),
        TALLY_TEST(a_stick_has_a_round_dead_zone_and_a_curve),
        TALLY_TEST(bindings_change_at_run_time_and_the_help_follows),
        TALLY_TEST(a_preset_comes_first_and_belongs_to_its_rig),
        TALLY_TEST(bad_text_names_its_cause_and_changes_nothing),
        TALLY_TEST(a_hold_can_be_let_go_after_a_switch),
        TALLY_TEST(a_faulty_type_is_refused),
        TALLY_TEST(one_name_has_one_kind_and_one_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
