/* The host's input calls: checked, recorded, and passed on in the order that the clock needs. Hosts repeat some
 * of them every frame, so one that changes nothing is dropped: it would make the frame an event. */
#include "base/finite.h"
#include "camera/camera.h"

#define FARTHEST_PIXEL 1e9
#define MOST_NOTCHES 1e6
#define LARGEST_FINGER 9007199254740992 /* a trace holds an id as a double */

enum { KEY_NAME_SIZE = 24 };

/* Returns 0 if there is a rig to take an event at that time and position. */
static int32_t check_event(roam_camera *cam, double time, double x, double y) {
    if (rm_check_times(cam, time, 0) < 0) return ROAM_ERROR_VALUE;
    if (!(fabs(x) <= FARTHEST_PIXEL && fabs(y) <= FARTHEST_PIXEL)) return rm_refuse(cam, "the pointer's position");
    return cam->director.live ? 0 : rm_refuse_rig(cam, ROAM_LIVE);
}

static int32_t end_event(roam_camera *cam, bool was_used) {
    rm_show_waking(cam);
    return was_used && (!rm_is_in_cutscene(&cam->director) || cam->input.steers_body);
}

static roam_vec2 in_viewport(const roam_camera *cam, double x, double y) {
    return (roam_vec2){x - cam->around.corner.x, y - cam->around.corner.y};
}

static bool is_inside(const roam_camera *cam, roam_vec2 at) {
    return at.x >= 0 && at.y >= 0 && at.x < cam->around.viewport.x && at.y < cam->around.viewport.y;
}

/* Whether a new gesture at that position is the camera's. */
static bool is_ours(const roam_camera *cam, roam_vec2 at) {
    return !cam->ui_has_pointer && (is_inside(cam, at) || !cam->is_part_of_window);
}

static roam_vec2 sample_pointer(roam_camera *cam, double time, double x, double y) {
    const roam_vec2 at = in_viewport(cam, x, y);
    rm_reach(cam, time);
    if (!cam->ui_has_pointer) cam->director.pointer = rm_clip_of(at, cam->input.span);
    cam->director.has_pointer = !cam->ui_has_pointer && is_inside(cam, at);
    if (cam->director.is_resting && !rm_may_need(&cam->director.live->rig, ROAM_NEEDS_POINTER))
        rm_commit_latest(&cam->director);
    else
        rm_step_to_sample(&cam->director);
    return at;
}

int32_t roam_pointer(roam_camera *cam, double time, double x, double y) {
    const int32_t status = check_event(cam, time, x, y);
    if (status < 0) return status;
    const roam_vec2 at = sample_pointer(cam, time, x, y);
    RM_RECORD(cam, "move %g %g", x, y);
    if (!rm_is_mouse_dragging(&cam->input)) return end_event(cam, false);
    if (cam->ui_has_pointer) rm_forget_gestures(&cam->input);
    return end_event(cam, !cam->ui_has_pointer && rm_drag_move(&cam->input, at));
}

int32_t roam_button(roam_camera *cam, double time, int32_t button, bool down, double x, double y) {
    const int32_t status = button < 0 ? rm_refuse(cam, "the button") : check_event(cam, time, x, y);
    if (status < 0 || button >= RM_BUTTON_COUNT) return status;
    const roam_vec2 at = sample_pointer(cam, time, x, y);
    RM_RECORD(cam, "%s%t %g %g", down ? "press" : "release", rm_choice_at(RM_BUTTON_NAMES, button), x, y);
    if (down && !is_ours(cam, at)) return 0;
    return end_event(cam, rm_input_button(&cam->input, button, down, at, !cam->ui_has_pointer));
}

static int32_t turn_wheel(roam_camera *cam, double time, rm_source source, double notches, double x, double y) {
    const int32_t status = fabs(notches) <= MOST_NOTCHES ? check_event(cam, time, x, y) : rm_refuse(cam, "the wheel");
    if (status < 0) return status;
    const roam_vec2 at = sample_pointer(cam, time, x, y);
    RM_RECORD(cam, "%s %g %g %g", source == RM_SOURCE_WHEEL ? "wheel" : "wheel-sideways", notches, x, y);
    return end_event(cam, is_ours(cam, at) && rm_input_wheel(&cam->input, source, notches, at));
}

int32_t roam_wheel(roam_camera *cam, double time, double notches, double x, double y) {
    return turn_wheel(cam, time, RM_SOURCE_WHEEL, notches, x, y);
}

int32_t roam_wheel_sideways(roam_camera *cam, double time, double notches, double x, double y) {
    return turn_wheel(cam, time, RM_SOURCE_WHEEL_SIDEWAYS, notches, x, y);
}

int32_t roam_look(roam_camera *cam, double time, double dx, double dy) {
    const int32_t status = check_event(cam, time, dx, dy);
    if (status < 0) return status;
    rm_reach(cam, time);
    const bool has_joined = !cam->ui_has_pointer && rm_join_look(&cam->director, dx, dy);
    if (!has_joined) rm_commit_latest(&cam->director);
    RM_RECORD(cam, "look %g %g", dx, dy);
    return end_event(cam, has_joined || (!cam->ui_has_pointer && rm_input_look(&cam->input, dx, dy)));
}

int32_t roam_touch(roam_camera *cam, double time, int64_t finger, int32_t phase, double x, double y) {
    if (phase < ROAM_TOUCH_DOWN || phase > ROAM_TOUCH_UP) return rm_refuse(cam, "the touch's phase");
    const int32_t status = check_event(cam, time, x, y);
    if (status < 0) return status;
    if (!cam->input.touches.changed || time - cam->clock.epoch > cam->director.latest) rm_commit(cam, time);
    finger %= LARGEST_FINGER;
    RM_RECORD(cam, "touch %g%t %g %g", (double)finger, rm_choice_at(RM_TOUCH_NAMES, phase), x, y);
    const roam_vec2 at = in_viewport(cam, x, y);
    if (phase == ROAM_TOUCH_DOWN && !is_ours(cam, at)) return 0;
    if (cam->ui_has_pointer) rm_forget_gestures(&cam->input);
    if (cam->ui_has_pointer && phase == ROAM_TOUCH_MOVE) return 0;
    return end_event(cam, rm_input_touch(&cam->input, finger, phase, at));
}

bool rm_is_shift_held(const roam_camera *cam) {
    return cam->input.modifiers & RM_SHIFT;
}

static void record_key(roam_camera *cam, int32_t key, bool down) {
    char name[KEY_NAME_SIZE];
    rm_text text = rm_text_in(name, sizeof name);
    rm_put_key_name(&text, key);
    rm_write_line(cam, "%s %s", down ? "keydown" : "keyup", name);
}

/* The rig that a digit selects, unless the live rig has a use for the key. */
static rm_slot *rig_for_digit(const roam_camera *cam, int32_t key) {
    const rm_input *input = &cam->input;
    if (key < ROAM_KEY_1 || key >= ROAM_KEY_0 || input->options->digit_keys == RM_DIGITS_OFF) return NULL;
    if (rm_is_key_held(input, key) && !input->options->repeats_press) return NULL;
    const rm_binding *binding = rm_match(input->bindings, (rm_control){RM_SOURCE_KEY, key, input->modifiers});
    if (binding && binding->control.modifiers) return NULL; /* such as `(`, which is shift+9 */
    if ((binding || (input->modifiers & ~(uint32_t)RM_SHIFT)) && input->options->digit_keys != RM_DIGITS_ALWAYS)
        return NULL;
    return cam->director.slot_count > 1 ? rm_slot_with_id(cam, key - ROAM_KEY_1 + 1) : NULL;
}

int32_t roam_key(roam_camera *cam, double time, int32_t key, bool down) {
    const int32_t status = key < 0 ? rm_refuse(cam, "the key") : check_event(cam, time, 0, 0);
    if (status < 0 || key == 0 || key > RM_LAST_KEY) return status;
    rm_commit(cam, time);
    if (cam->write) record_key(cam, key, down);
    if (down && cam->ui_has_keyboard && key < ROAM_KEY_PAD_A) return 0;
    rm_slot *selected = down ? rig_for_digit(cam, key) : NULL;
    if (selected && !rm_is_in_cutscene(&cam->director))
        rm_choose(&cam->director, selected, selected->rig.options.switch_time);
    const bool used = rm_input_key(&cam->input, key, down) || selected;
    if (cam->input.has_rates) rm_wake(&cam->director);
    if (selected) rm_show_move(cam);
    return end_event(cam, used);
}

int32_t roam_axis(roam_camera *cam, double time, int32_t axis, double value) {
    if (axis < 0 || axis >= RM_AXIS_COUNT || !rm_is_sane(value)) return rm_refuse(cam, "the axis or its value");
    const int32_t status = check_event(cam, time, 0, 0);
    if (status < 0) return status;
    if (cam->input.axes[axis] == roam_clamp(value, -1, 1)) return rm_lookup(&cam->input, RM_SOURCE_AXIS, axis) != NULL;
    rm_commit(cam, time);
    RM_RECORD(cam, "axis%t %g", rm_choice_at(RM_AXIS_NAMES, axis), value);
    return end_event(cam, rm_input_axis(&cam->input, axis, roam_clamp(value, -1, 1)));
}

static int32_t check_action(roam_camera *cam, double time, const char *name, double value, rm_action *action) {
    const int32_t status = fabs(value) <= FARTHEST_PIXEL ? check_event(cam, time, 0, 0) : rm_refuse(cam, "the amount");
    if (status < 0) return status;
    rm_follow_schedule(cam, time);
    *action = rm_find_action(&cam->director.live->rig.setup->parts.actions, rm_span_of(name), &cam->problem);
    return action->row ? 0 : ROAM_ERROR_TEXT;
}

int32_t roam_nudge(roam_camera *cam, double time, const char *action, double amount) {
    rm_action found = {0};
    const int32_t status = check_action(cam, time, action, amount, &found);
    if (status < 0) return status;
    rm_commit(cam, time);
    RM_RECORD(cam, "nudge %s %g", action, amount);
    return end_event(cam, rm_input_nudge(&cam->input, found, amount));
}

int32_t roam_hold(roam_camera *cam, double time, const char *action, double rate) {
    rm_action found = {0};
    const int32_t status = check_action(cam, time, action, rate, &found);
    if (status < 0) return status;
    if (rm_held_rate(&cam->input, found) == roam_clamp(rate, -1, 1)) return 1;
    if (cam->input.hold_count == RM_MOST_HOLDS && rm_held_rate(&cam->input, found) == 0)
        return rm_fail(&cam->problem, ROAM_ERROR_NO_EFFECT, 0, "at most %d actions can be held", RM_MOST_HOLDS);
    rm_commit(cam, time);
    RM_RECORD(cam, "hold %s %g", action, rate);
    rm_input_hold(&cam->input, found, roam_clamp(rate, -1, 1));
    return end_event(cam, true);
}

int32_t roam_blur(roam_camera *cam, double time) {
    const int32_t status = check_event(cam, time, 0, 0);
    if (status < 0) return status;
    rm_commit(cam, time);
    RM_RECORD(cam, "blur");
    rm_release_everything(&cam->input);
    cam->director.has_pointer = false;
    rm_wake(&cam->director);
    return end_event(cam, false);
}

int32_t roam_ui_has(roam_camera *cam, double time, bool pointer, bool keyboard) {
    const int32_t status = check_event(cam, time, 0, 0);
    if (status < 0 || (pointer == cam->ui_has_pointer && keyboard == cam->ui_has_keyboard)) return status;
    rm_commit(cam, time);
    RM_RECORD(cam, "ui %d %d", (int)pointer, (int)keyboard);
    if (keyboard) rm_release_keys_below(&cam->input, ROAM_KEY_PAD_A);
    if (pointer) cam->director.has_pointer = false;
    cam->ui_has_pointer = pointer;
    cam->ui_has_keyboard = keyboard;
    return end_event(cam, false);
}

int32_t roam_reset(roam_camera *cam, double time) {
    if (rm_check_times(cam, time, 0) < 0) return ROAM_ERROR_VALUE;
    rm_commit(cam, time);
    RM_RECORD(cam, "reset");
    rm_take_over(&cam->director);
    if (cam->director.live) rm_reset_live(&cam->director);
    return end_event(cam, false);
}
