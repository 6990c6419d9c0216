/* Making intents, and sending them. */
#include "input/input.h"

const rm_binding *rm_lookup(const rm_input *input, rm_source source, int32_t code) {
    return rm_resolve(input->bindings, (rm_control){source, code, input->modifiers});
}

rm_effect rm_effect_of(const rm_input *input, const rm_binding *binding) {
    if (!binding || !binding->action.row) return (rm_effect){ROAM_INTENT_NONE, {0, 0, 0}};
    rm_effect effect = {binding->action.intent, roam_scaled(binding->action.row->direction, binding->scale)};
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

roam_vec3 rm_dragged_amount(rm_effect effect, double dx, double dy) {
    const roam_vec3 weight = effect.direction;
    if (rm_is_in_pixels(effect.intent)) return roam_vec(weight.x * dx, weight.y * dy, weight.z * dx);
    return roam_scaled(weight, -dy / RM_PIXELS_PER_NOTCH);
}

bool rm_send(rm_input *input, const roam_intent *intent, bool catches_throw) {
    return input->listener.intent(input->listener.user, intent, catches_throw);
}

bool rm_send_key(rm_input *input, const rm_binding *binding, int32_t phase, const roam_vec2 *at) {
    if (!binding) return false;
    if (binding->action.row) {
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
