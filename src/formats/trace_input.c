/* The lines of a trace that stand for the clock and for devices. */
#include "camera/internal.h"
#include "formats/trace_arguments.h"
#include "input/controls.h"

#include <string.h>

/* ---- The clock ---- */

static int32_t play_frame(rm_replay *p) {
    if (!roam_live_rig(p->cam)) return rm_fail(p->problem, ROAM_ERROR_STATE, 0, "a frame comes before any 'rig' line");
    const roam_shot *shot = roam_update(p->cam, p->time);
    if (p->host.frame) p->host.frame(p->host.user, p->time, shot);
    return 0;
}

static int32_t play_advance(rm_replay *p) {
    return roam_advance(p->cam, p->time);
}

static int32_t play_commit(rm_replay *p) {
    rm_commit_alone(p->cam);
    return 0;
}

/* ---- Input ---- */

static int32_t play_move(rm_replay *p) {
    return roam_pointer(p->cam, p->time, p->numbers[0], p->numbers[1]);
}

static int32_t play_button(rm_replay *p) {
    const int32_t button = choose(p, "button", RM_BUTTON_NAMES);
    return button < 0 ? button
                      : roam_button(p->cam, p->time, button, is_verb(p, "press"), p->numbers[0], p->numbers[1]);
}

static int32_t play_wheel(rm_replay *p) {
    return (is_verb(p, "wheel") ? roam_wheel : roam_wheel_sideways)(p->cam, p->time, p->numbers[0], p->numbers[1],
                                                                    p->numbers[2]);
}

static int32_t play_look(rm_replay *p) {
    return roam_look(p->cam, p->time, p->numbers[0], p->numbers[1]);
}

static int32_t play_touch(rm_replay *p) {
    const double id = p->numbers[0];
    const int32_t phase = choose(p, "phase of a touch", RM_TOUCH_NAMES);
    if (phase < 0) return phase;
    if (fabs(id) > 1e18 || id != floor(id)) return rm_refuse(p->cam, "the finger's id");
    return roam_touch(p->cam, p->time, (int64_t)id, phase, p->numbers[1], p->numbers[2]);
}

/* "(" and ")" are digits with a shift of their own, so that one that the trace holds stays held. */
static int32_t play_key(rm_replay *p) {
    const bool down = is_verb(p, "keydown");
    rm_control key;
    if (memchr(p->word.start, '+', p->word.length) || !rm_read_control(p->word, &key) || key.source != RM_SOURCE_KEY)
        return rm_fail(p->problem, ROAM_ERROR_TEXT, 0, "unknown key %w; keys look like 'w', 'space' or 'page-up'",
                       p->word);
    const bool shifts = down && key.modifiers && !rm_is_shift_held(p->cam);
    if (shifts) roam_key(p->cam, p->time, ROAM_KEY_RIGHT_SHIFT, true);
    const int32_t status = roam_key(p->cam, p->time, key.code, down);
    if (shifts) roam_key(p->cam, p->time, ROAM_KEY_RIGHT_SHIFT, false);
    return status;
}

static int32_t play_axis(rm_replay *p) {
    const int32_t axis = choose(p, "axis", RM_AXIS_NAMES);
    return axis < 0 ? axis : roam_axis(p->cam, p->time, axis, p->numbers[0]);
}

static int32_t play_action(rm_replay *p) {
    return (is_verb(p, "hold") ? roam_hold : roam_nudge)(p->cam, p->time, terminated(p, p->word), p->numbers[0]);
}

static int32_t play_blur(rm_replay *p) {
    return roam_blur(p->cam, p->time);
}

static int32_t play_ui(rm_replay *p) {
    return roam_ui_has(p->cam, p->time, p->numbers[0] != 0, p->numbers[1] != 0);
}

static int32_t play_reset(rm_replay *p) {
    return roam_reset(p->cam, p->time);
}

const rm_verb *rm_input_verbs(void) {
    static const rm_verb verbs[] = {
        {"frame", "-", true, "", play_frame},
        {"move", "nn", true, "X Y", play_move},
        {"press", "wnn", true, "BUTTON X Y", play_button},
        {"release", "wnn", true, "BUTTON X Y", play_button},
        {"wheel", "nnn", true, "STEPS X Y", play_wheel},
        {"wheel-sideways", "nnn", true, "STEPS X Y", play_wheel},
        {"look", "nn", true, "DX DY", play_look},
        {"touch", "nwnn", true, "ID down|move|up X Y", play_touch},
        {"keydown", "w", true, "KEY", play_key},
        {"keyup", "w", true, "KEY", play_key},
        {"axis", "wn", true, "NAME VALUE", play_axis},
        {"nudge", "wn", true, "ACTION AMOUNT", play_action},
        {"hold", "wn", true, "ACTION RATE", play_action},
        {"blur", "-", true, "", play_blur},
        {"ui", "nn", true, "POINTER KEYBOARD", play_ui},
        {"reset", "-", true, "", play_reset},
        {"advance", "-", true, "", play_advance},
        {"commit", "-", false, "", play_commit},
        {0},
    };
    return verbs;
}
