/* A drag, from the press to the flick or the double click that it may end in. */
#include "input/input.h"

#include <string.h>

#define TRAIL_SPACING 0.008    /* s */
#define FLICK_WINDOW 0.04      /* s over which a flick's velocity is measured */
#define FLICK_PAUSE 0.06       /* s; a pointer that stood still for longer was put down, not thrown */
#define SLOWEST_FLICK 80.0     /* pixels a second */
#define FASTEST_FLICK 6000.0   /* pixels a second */
#define CLICK_REACH 5.0        /* pixels */
#define TAP_REACH 24.0         /* pixels */
#define DOUBLE_CLICK_TIME 0.45 /* s, from the first press to the second */

static double pixels_between(roam_vec2 a, roam_vec2 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static double click_reach(const rm_drag *drag) {
    return drag->control.source == RM_SOURCE_ONE_FINGER ? TAP_REACH : CLICK_REACH;
}

static roam_intent drag_intent(const rm_drag *drag, int32_t phase) {
    return (roam_intent){.id = drag->effect.intent,
                         .phase = phase,
                         .start = drag->start.at,
                         .from = drag->before.at,
                         .at = drag->latest.at,
                         .pointed = true};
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

static roam_vec3 amount_since(const rm_drag *drag, rm_sample earlier) {
    return rm_dragged_amount(drag->effect, drag->latest.at.x - earlier.at.x, drag->latest.at.y - earlier.at.y);
}

static bool send_last_step(rm_input *input) {
    const double limit = input->options->jump_limit;
    roam_intent intent = drag_intent(&input->drag, ROAM_PHASE_CHANGE);
    intent.amount = amount_since(&input->drag, input->drag.before);
    if (roam_is_zero(intent.amount) || (limit > 0 && rm_last_step_in_half_spans(&input->drag, input->span) > limit))
        return false;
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

bool rm_drag_move(rm_input *input, roam_vec2 at) {
    rm_drag *drag = &input->drag;
    if (!drag->held) return false;
    if (!drag->begun) {
        drag->has_strayed = true;
        begin_drag(input, at);
        return drag->effect.intent != ROAM_INTENT_NONE;
    }
    const bool is_resized = input->span.x != drag->span.x || input->span.y != drag->span.y;
    if (is_resized && input->options->flick == RM_FLICK_LAST_STEP) rm_stretch_last_step(drag, input->span);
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

static roam_vec3 flick_velocity(rm_input *input) {
    if (input->options->flick == RM_FLICK_SMOOTH) return smooth_flick(input);
    const double seconds = rm_last_step_flick(&input->drag, input->span, input->time);
    const bool is_repeated = seconds >= 0 && send_last_step(input);
    const roam_vec3 amount = amount_since(&input->drag, input->drag.before);
    return roam_scaled(amount, is_repeated && seconds >= 1e-6 ? 1 / seconds : 0);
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
        const bool may_throw = drag->has_stepped && input->time >= drag->throws_from;
        const roam_vec3 velocity = may_throw ? flick_velocity(input) : roam_vec(0, 0, 0);
        roam_intent end = drag_intent(drag, ROAM_PHASE_END);
        end.velocity = velocity;
        rm_send(input, &end, false);
    }
    drag->held = false;
    return count_click(input) || drag->effect.intent != ROAM_INTENT_NONE;
}

void rm_drag_cancel(rm_input *input) {
    if (input->drag.held && input->drag.begun) send_drag_phase(input, ROAM_PHASE_END);
    input->drag.held = false;
}
