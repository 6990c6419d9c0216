/* A drag, from the press to the flick or the double click that it may end in. */
#include "input/input.h"

#include <string.h>

#define TRAIL_SPACING 0.008    /* s */
#define FLICK_WINDOW 0.04      /* s over which a flick's velocity is measured */
#define FLICK_PAUSE 0.06       /* s; a pointer that stood still for longer was put down, not thrown */
#define SLOWEST_FLICK 80.0     /* pixels a second */
#define FASTEST_FLICK 6000.0   /* pixels a second */
#define LAST_STEP_PAUSE 0.02   /* s */
#define SLOWEST_LAST_STEP 0.1  /* half spans a second */
#define CLICK_REACH 5.0        /* pixels */
#define TAP_REACH 24.0         /* pixels */
#define DOUBLE_CLICK_TIME 0.45 /* s, from the first press to the second */

static double pixels_between(roam_vec2 a, roam_vec2 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static double click_reach(const rm_drag *drag) {
    return drag->control.source == RM_SOURCE_ONE_FINGER ? TAP_REACH : CLICK_REACH;
}

/* Every field is named, or GCC would first clear them all with an instruction that is slow to start. */
static roam_intent drag_intent(const rm_drag *drag, int32_t phase) {
    const roam_vec3 none = roam_vec(0, 0, 0);
    return (roam_intent){.id = drag->effect.intent,
                         .phase = phase,
                         .amount = none,
                         .rate = none,
                         .start = drag->start.at,
                         .from = drag->before.at,
                         .at = drag->latest.at,
                         .velocity = none,
                         .pointed = true,
                         .thrown = false};
}

static void send_drag_phase(rm_input *input, int32_t phase) {
    const roam_intent intent = drag_intent(&input->drag, phase);
    rm_send(input, &intent, phase == ROAM_PHASE_BEGIN);
}

static rm_effect resolve_drag(rm_input *input) {
    input->drag.resolved = input->drag.control.modifiers;
    const rm_effect effect = rm_effect_of(input, rm_resolve(input->bindings, input->drag.control));
    return rm_has_amount(effect.intent) ? effect : rm_effect_of(input, NULL);
}

static void begin_drag(rm_input *input, roam_vec2 at) {
    rm_drag *drag = &input->drag;
    drag->start = drag->before = drag->latest = (rm_sample){at, input->time};
    for (int i = 0; i < RM_TRAIL_LENGTH; i++) drag->trail[i] = drag->start;
    drag->has_stepped = false;
    drag->span = input->span;
    drag->control.modifiers = input->modifiers;
    drag->effect = resolve_drag(input);
    send_drag_phase(input, ROAM_PHASE_BEGIN);
    drag->begun = true; /* only now, as the beginning may interrupt a timed move, which forgets gestures */
}

bool rm_drag_press(rm_input *input, rm_source source, int32_t code, roam_vec2 at) {
    const bool was_held = input->drag.held;
    rm_drag_cancel(input);
    input->drag = (rm_drag){.held = true, .control = {source, code, 0}, .has_strayed = was_held};
    begin_drag(input, at);
    return input->drag.effect.intent != ROAM_INTENT_NONE;
}

static double last_step_in_half_spans(const rm_input *input) {
    const rm_drag *drag = &input->drag;
    return 2 * hypot((drag->latest.at.x - drag->before.at.x) / input->span.x,
                     (drag->latest.at.y - drag->before.at.y) / input->span.y);
}

static roam_vec3 amount_since(const rm_drag *drag, rm_sample earlier) {
    return rm_dragged_amount(drag->effect, drag->latest.at.x - earlier.at.x, drag->latest.at.y - earlier.at.y);
}

static bool send_last_step(rm_input *input) {
    const double limit = input->options->jump_limit;
    roam_intent intent = drag_intent(&input->drag, ROAM_PHASE_CHANGE);
    intent.amount = amount_since(&input->drag, input->drag.before);
    if (roam_is_zero(intent.amount) || (limit > 0 && last_step_in_half_spans(input) > limit)) return false;
    rm_send(input, &intent, false);
    return true;
}

static void follow_modifiers(rm_input *input) {
    rm_drag *drag = &input->drag;
    const rm_effect effect = resolve_drag(input);
    const bool is_new = effect.intent != drag->effect.intent;
    if (is_new) send_drag_phase(input, ROAM_PHASE_END);
    drag->effect = effect;
    if (!is_new) return;
    drag->start = drag->latest;
    send_drag_phase(input, ROAM_PHASE_BEGIN);
}

/* flick=last-step measures in shares of the view, so its samples keep their share through a resize. */
static void follow_resize(rm_input *input) {
    rm_drag *drag = &input->drag;
    const bool is_resized = input->span.x != drag->span.x || input->span.y != drag->span.y;
    if (!is_resized || input->options->flick != RM_FLICK_LAST_STEP) return;
    const double x = input->span.x / drag->span.x, y = input->span.y / drag->span.y;
    drag->before.at = (roam_vec2){drag->before.at.x * x, drag->before.at.y * y};
    drag->latest.at = (roam_vec2){drag->latest.at.x * x, drag->latest.at.y * y};
    drag->span = input->span;
}

bool rm_drag_move(rm_input *input, roam_vec2 at) {
    rm_drag *drag = &input->drag;
    if (!drag->held) return false;
    if (!drag->begun) {
        drag->has_strayed = true;
        begin_drag(input, at);
        return drag->effect.intent != ROAM_INTENT_NONE;
    }
    follow_resize(input);
    if (drag->control.modifiers != drag->resolved) follow_modifiers(input);
    drag->control.modifiers = input->modifiers;
    drag->before = drag->latest;
    drag->latest = (rm_sample){at, input->time};
    drag->has_stepped = true;
    drag->has_strayed = drag->has_strayed || pixels_between(at, drag->start.at) > click_reach(drag);
    if (input->options->flick == RM_FLICK_SMOOTH && input->time - drag->trail[0].time >= TRAIL_SPACING) {
        memmove(drag->trail + 1, drag->trail, sizeof drag->trail - sizeof *drag->trail);
        drag->trail[0] = drag->latest;
    }
    send_last_step(input);
    return drag->effect.intent != ROAM_INTENT_NONE;
}

/* Where the last step is what throws, a wheel that stops throws has to take that step's place. */
void rm_drag_wheel(rm_input *input, roam_vec2 at) {
    const rm_input_options *options = input->options;
    if (rm_is_mouse_dragging(input) && options->flick == RM_FLICK_LAST_STEP && options->zoom_stops_throw)
        rm_drag_press(input, RM_SOURCE_DRAG, input->drag.control.code, at);
}

static roam_vec3 smooth_flick(const rm_input *input) {
    const rm_drag *drag = &input->drag;
    int index = 0;
    while (index < RM_TRAIL_LENGTH - 1 && drag->latest.time - drag->trail[index].time < FLICK_WINDOW) index++;
    const rm_sample earlier = drag->trail[index];
    const double seconds = input->time - earlier.time, pixels = pixels_between(drag->latest.at, earlier.at);
    const bool was_moving = input->time - drag->latest.time <= FLICK_PAUSE && pixels >= SLOWEST_FLICK * seconds;
    if (!drag->has_strayed || !was_moving || seconds <= 0) return roam_vec(0, 0, 0);
    return roam_scaled(amount_since(drag, earlier), fmin(1 / seconds, FASTEST_FLICK / pixels));
}

/* As in OpenSceneGraph, a release in motion takes the last step once more. */
static roam_vec3 last_step_flick(rm_input *input) {
    const rm_drag *drag = &input->drag;
    const double seconds = drag->latest.time - drag->before.time;
    const bool is_fast = input->time - drag->latest.time <= LAST_STEP_PAUSE &&
                         last_step_in_half_spans(input) > SLOWEST_LAST_STEP * seconds;
    if (!is_fast || !send_last_step(input) || seconds < 1e-6) return roam_vec(0, 0, 0);
    return roam_scaled(amount_since(drag, drag->before), 1 / seconds);
}

static bool count_click(rm_input *input) {
    const rm_drag *drag = &input->drag;
    const bool is_tap = drag->control.source == RM_SOURCE_ONE_FINGER;
    const bool is_click = !drag->has_strayed && (is_tap || drag->control.code == 1 << ROAM_BUTTON_LEFT);
    const bool is_second = is_click && input->has_click && drag->start.time - input->click.time <= DOUBLE_CLICK_TIME &&
                           pixels_between(drag->start.at, input->click.at) <= click_reach(drag);
    input->has_click = is_click && !is_second;
    input->click = drag->start;
    if (!is_second) return false;
    const rm_source source = is_tap ? RM_SOURCE_DOUBLE_TAP : RM_SOURCE_DOUBLE_CLICK;
    return rm_send_tap(input, rm_lookup(input, source, 0), &input->click.at);
}

bool rm_drag_release(rm_input *input) {
    rm_drag *drag = &input->drag;
    if (!drag->held) return false;
    if (drag->begun) {
        follow_resize(input);
        roam_intent end = drag_intent(drag, ROAM_PHASE_END);
        if (drag->has_stepped && input->time >= drag->throws_from)
            end.velocity = input->options->flick == RM_FLICK_SMOOTH ? smooth_flick(input) : last_step_flick(input);
        rm_send(input, &end, false);
    }
    drag->held = false;
    return count_click(input) || drag->effect.intent != ROAM_INTENT_NONE;
}

void rm_drag_cancel(rm_input *input) {
    if (input->drag.held && input->drag.begun) send_drag_phase(input, ROAM_PHASE_END);
    input->drag.held = false;
}

bool rm_is_mouse_dragging(const rm_input *input) {
    return input->drag.held && input->drag.control.source == RM_SOURCE_DRAG;
}

bool rm_input_button(rm_input *input, int32_t button, bool down, roam_vec2 at, bool may_throw) {
    const int32_t before = input->buttons.code, held = down ? before | 1 << button : before & ~(1 << button);
    if (!down && held == before) return false;

    /* The way to where the button changed belongs to the drag, though no move reported it. */
    const bool was_dragging = rm_is_mouse_dragging(input);
    if (was_dragging && !down && may_throw && input->options->flick == RM_FLICK_SMOOTH &&
        pixels_between(at, input->drag.latest.at) > 0)
        rm_drag_move(input, at);

    bool used = was_dragging && input->drag.effect.intent != ROAM_INTENT_NONE;
    if (held)
        used |= rm_drag_press(input, RM_SOURCE_DRAG, held, at);
    else if (was_dragging && may_throw)
        used |= rm_drag_release(input);
    else if (was_dragging)
        rm_drag_cancel(input);
    return rm_input_buttons(input, held, at) || used;
}
