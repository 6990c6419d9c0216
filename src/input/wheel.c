/* The controls that are over as soon as they happen: the wheel, a look and a nudge. */
#include "input/input.h"

/* A whole gesture in one event. Within a drag it joins that, and works about the same point. */
static bool send_displacement(rm_input *input, int32_t id, roam_vec3 amount, const roam_vec2 *at) {
    if (roam_is_zero(amount)) return true;
    roam_intent intent = rm_intent_at(input, id, ROAM_PHASE_BEGIN, at);
    const bool is_used = rm_is_gesturing(input) || rm_send(input, &intent, input->options->zoom_stops_throw);
    intent.phase = ROAM_PHASE_CHANGE;
    intent.amount = amount;
    return rm_send(input, &intent, false) || is_used;
}

bool rm_input_wheel(rm_input *input, rm_source source, double notches, roam_vec2 at) {
    const rm_input_options *options = input->options;
    const rm_binding *binding = options->wheel ? rm_lookup(input, source, 0) : NULL;
    if (!binding) return false;

    /* Where the last step is what throws, a wheel that stops throws has to take that step's place. */
    if (rm_is_mouse_dragging(input) && options->flick == RM_FLICK_LAST_STEP && options->zoom_stops_throw)
        rm_drag_press(input, RM_SOURCE_DRAG, input->drag.control.code, at);
    const rm_effect effect = rm_effect_of(input, binding);
    const double amount = rm_is_in_pixels(effect.intent) ? notches * RM_PIXELS_PER_NOTCH : notches;
    if (rm_has_amount(effect.intent))
        send_displacement(input, effect.intent, roam_scaled(effect.direction, amount), &at);
    else if (amount > 0)
        rm_send_tap(input, binding, &at);
    return true;
}

roam_intent rm_change_of_look(const rm_input *input, double dx, double dy) {
    const rm_effect effect = rm_effect_of(input, rm_lookup(input, RM_SOURCE_LOOK, 0));
    roam_intent change = rm_intent_at(input, effect.intent, ROAM_PHASE_CHANGE, NULL);
    change.amount = rm_dragged_amount(effect, dx, dy);
    return change;
}

bool rm_input_look(rm_input *input, double dx, double dy) {
    const roam_intent change = rm_change_of_look(input, dx, dy);
    if (!rm_has_amount(change.id)) return false;
    send_displacement(input, change.id, change.amount, NULL);
    return true;
}

bool rm_input_nudge(rm_input *input, rm_action action, double amount) {
    const rm_effect effect = rm_effect_of(input, &(rm_binding){.action = action, .scale = 1});
    if (rm_has_amount(effect.intent))
        return send_displacement(input, effect.intent, roam_scaled(effect.direction, amount), NULL);
    if (amount <= 0) return false;
    roam_intent intent = rm_intent_at(input, effect.intent, ROAM_PHASE_PRESS, NULL);
    intent.rate = effect.direction;
    const bool is_used = rm_send(input, &intent, false);
    intent.phase = ROAM_PHASE_RELEASE;
    rm_send(input, &intent, false);
    return is_used;
}
