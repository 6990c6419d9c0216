/* Making intents, and the controls that are over as soon as they happen. */
#include "input/input.h"

#define PIXELS_PER_NOTCH 40.0

const rm_binding *rm_lookup(const rm_input *input, rm_source source, int32_t code) {
    return rm_resolve(input->bindings, (rm_control){source, code, input->modifiers});
}

roam_vec2 rm_turn_scale(const rm_input_options *options) {
    return (roam_vec2){options->invert_x ? -options->sensitivity : options->sensitivity,
                       options->invert_y ? -options->sensitivity : options->sensitivity};
}

rm_effect rm_effect_of(const rm_input *input, const rm_binding *binding) {
    if (!binding || !binding->action) return (rm_effect){ROAM_INTENT_NONE, {0, 0, 0}};
    rm_effect effect = {binding->action->intent, roam_scaled(binding->action->direction, binding->scale)};
    if (effect.intent == ROAM_INTENT_TURN) {
        const roam_vec2 scale = rm_turn_scale(input->options);
        effect.direction.x *= scale.x;
        effect.direction.y *= scale.y;
    }
    return effect;
}

roam_intent rm_intent_at(const rm_input *input, int32_t id, int32_t phase, const roam_vec2 *at) {
    const roam_vec2 where = at ? *at : (roam_vec2){input->span.x / 2, input->span.y / 2};
    return (roam_intent){.id = id, .phase = phase, .start = where, .from = where, .at = where, .pointed = at != NULL};
}

static bool is_in_pixels(int32_t intent) {
    return intent == ROAM_INTENT_TURN || intent == ROAM_INTENT_PAN || intent == ROAM_INTENT_DOLLY;
}

roam_vec3 rm_dragged_amount(rm_effect effect, double dx, double dy) {
    const roam_vec3 weight = effect.direction;
    if (is_in_pixels(effect.intent)) return roam_vec(weight.x * dx, weight.y * dy, weight.z * dx);
    return roam_scaled(weight, -dy / PIXELS_PER_NOTCH);
}

void rm_send(rm_input *input, const roam_intent *intent, bool catches_throw) {
    input->listener.intent(input->listener.user, intent, catches_throw);
}

bool rm_send_key(rm_input *input, const rm_binding *binding, int32_t phase, const roam_vec2 *at) {
    if (!binding) return false;
    if (binding->action) {
        const rm_effect effect = rm_effect_of(input, binding);
        roam_intent intent = rm_intent_at(input, effect.intent, phase, at);
        intent.rate = effect.direction;
        rm_send(input, &intent, phase == ROAM_PHASE_PRESS && rm_has_amount(effect.intent));
    } else if (phase == ROAM_PHASE_PRESS) {
        const rm_binding copy = *binding; /* a preset rewrites the bindings */
        input->listener.setting(input->listener.user, copy.setting);
    }
    return true;
}

bool rm_send_tap(rm_input *input, const rm_binding *binding, const roam_vec2 *at) {
    if (!binding) return false;
    const rm_binding copy = *binding;
    rm_send_key(input, &copy, ROAM_PHASE_PRESS, at);
    return rm_send_key(input, &copy, ROAM_PHASE_RELEASE, at);
}

/* A whole gesture in one event. Within a drag it joins that, and works about the same point. */
static void send_displacement(rm_input *input, int32_t id, roam_vec3 amount, const roam_vec2 *at) {
    if (roam_is_zero(amount)) return;
    roam_intent intent = rm_intent_at(input, id, ROAM_PHASE_BEGIN, at);
    if (!rm_is_gesturing(input)) rm_send(input, &intent, input->options->zoom_stops_throw);
    intent.phase = ROAM_PHASE_CHANGE;
    intent.amount = amount;
    rm_send(input, &intent, false);
}

static void send_scalar(rm_input *input, const rm_binding *binding, double amount, const roam_vec2 *at) {
    const rm_effect effect = rm_effect_of(input, binding);
    if (rm_has_amount(effect.intent))
        send_displacement(input, effect.intent, roam_scaled(effect.direction, amount), at);
    else if (amount > 0)
        rm_send_tap(input, binding, at);
}

bool rm_input_wheel(rm_input *input, rm_source source, double notches, roam_vec2 at) {
    const rm_binding *binding = input->options->wheel ? rm_lookup(input, source, 0) : NULL;
    if (!binding) return false;
    rm_drag_wheel(input, at);
    const bool in_pixels = binding->action && is_in_pixels(binding->action->intent);
    send_scalar(input, binding, in_pixels ? notches * PIXELS_PER_NOTCH : notches, &at);
    return true;
}

bool rm_input_look(rm_input *input, double dx, double dy) {
    const rm_effect effect = rm_effect_of(input, rm_lookup(input, RM_SOURCE_LOOK, 0));
    if (!rm_has_amount(effect.intent)) return false;
    send_displacement(input, effect.intent, rm_dragged_amount(effect, dx, dy), NULL);
    return true;
}

void rm_input_nudge(rm_input *input, const roam_action *action, double amount) {
    const rm_binding binding = {.action = action, .scale = 1};
    send_scalar(input, &binding, amount, NULL);
}
