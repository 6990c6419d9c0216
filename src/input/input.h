/* Devices in, intents out. Positions are pixels of the viewport. */
#ifndef ROAM_INPUT_INPUT_H
#define ROAM_INPUT_INPUT_H

#include "input/bindings.h"

enum { RM_FLICK_SMOOTH, RM_FLICK_LAST_STEP };
enum { RM_DIGITS_UNBOUND, RM_DIGITS_ALWAYS, RM_DIGITS_OFF };
enum { RM_SPAN_FULL, RM_SPAN_INNER };

/* rig/common_options.c describes each. */
typedef struct rm_input_options {
    double sensitivity;
    bool invert_x, invert_y;
    bool wheel, repeats_press;
    int32_t digit_keys;
    double smoothing, wheel_smoothing;
    bool allow_throw, zoom_stops_throw;
    double throw_half_life;
    int32_t flick;
    int32_t pointer_span;
    double jump_limit;
    double dead_zone, stick_curve;
} rm_input_options;

static inline roam_vec2 rm_turn_scale(const rm_input_options *options) {
    return (roam_vec2){options->invert_x ? -options->sensitivity : options->sensitivity,
                       options->invert_y ? -options->sensitivity : options->sensitivity};
}

/* Where intents go. `intent` returns whether the rig used it. */
typedef struct rm_listener {
    void *user;
    bool (*intent)(void *user, const roam_intent *intent, bool catches_throw);
    void (*setting)(void *user, const char *setting);
} rm_listener;

enum { RM_TRAIL_LENGTH = 8, RM_MOST_KEYS = 32, RM_MOST_FINGERS = 10, RM_MOST_HOLDS = 32 };

typedef struct rm_sample {
    roam_vec2 at;
    double time;
} rm_sample;

/* What a binding makes of a control. It is a copy, as the bindings may change while a gesture lasts. */
typedef struct rm_effect {
    int32_t intent;
    roam_vec3 direction;
} rm_effect;

/* A drag of the mouse or of one finger. */
typedef struct rm_drag {
    bool held;
    bool begun;         /* false after a reset, until the next move begins it afresh */
    rm_control control; /* with the modifiers as they were at the latest sample */
    uint32_t resolved;  /* the modifiers that `effect` was looked up with */
    rm_effect effect;
    rm_sample start, before, latest;
    roam_vec2 span;                   /* that the samples were taken in */
    bool has_stepped;                 /* `before` is a sample of its own */
    bool has_strayed;                 /* too far for a click */
    double throws_from;               /* an earlier release does not throw */
    rm_sample trail[RM_TRAIL_LENGTH]; /* thinned, newest first */
} rm_drag;

typedef struct rm_finger {
    int64_t id;
    roam_vec2 at;
} rm_finger;

typedef struct rm_touches {
    rm_finger fingers[RM_MOST_FINGERS];
    int32_t count;
    bool changed, regrouped; /* since the last flush: any finger, and which fingers are down */
    int32_t count_before;
    roam_vec2 pair_before[2], start;
    double unspent_twist; /* radians; a twist has to be meant before it turns anything */
    bool twisting, begun;
} rm_touches;

typedef struct rm_hold {
    rm_action action;
    double rate;
} rm_hold;

typedef struct rm_input {
    /* The director keeps these up to date. */
    const rm_bindings *bindings;
    const rm_input_options *options;
    rm_listener listener;
    roam_vec2 span;
    double time;
    bool steers_body; /* the intents that move a body are not the rig's */

    rm_control keys[RM_MOST_KEYS]; /* held, each with the modifiers that it was pressed with */
    int32_t key_count;
    uint32_t modifiers;
    rm_control buttons;
    double axes[RM_AXIS_COUNT];
    rm_hold holds[RM_MOST_HOLDS];
    int32_t hold_count;
    roam_vec3 rates[RM_INTENT_COUNT];
    roam_vec3 body_rates[RM_INTENT_COUNT];
    bool has_rates;

    rm_drag drag;
    bool has_click;
    rm_sample click;
    rm_touches touches;
} rm_input;

/* Those that return bool say whether a binding took the event. */

/* intents.c */
const rm_binding *rm_lookup(const rm_input *input, rm_source source, int32_t code);
rm_effect rm_effect_of(const rm_input *input, const rm_binding *binding);
roam_intent rm_intent_at(const rm_input *input, int32_t id, int32_t phase, const roam_vec2 *at);
roam_vec3 rm_dragged_amount(rm_effect effect, double dx, double dy);
bool rm_send(rm_input *input, const roam_intent *intent, bool catches_throw);
bool rm_send_key(rm_input *input, const rm_binding *binding, int32_t phase, const roam_vec2 *at);
bool rm_send_tap(rm_input *input, const rm_binding *binding, const roam_vec2 *at);

/* wheel.c */
bool rm_input_wheel(rm_input *input, rm_source source, double notches, roam_vec2 at);
bool rm_input_look(rm_input *input, double dx, double dy);
roam_intent rm_change_of_look(const rm_input *input, double dx, double dy); /* what that would send */
bool rm_input_nudge(rm_input *input, rm_action action, double amount);

/* held.c */
bool rm_input_key(rm_input *input, int32_t key, bool down);
bool rm_input_button(rm_input *input, int32_t button, bool down, roam_vec2 at, bool may_throw);
bool rm_input_axis(rm_input *input, int32_t axis, double value);
void rm_input_hold(rm_input *input, rm_action action, double rate); /* there must be room */
double rm_held_rate(const rm_input *input, rm_action action);
void rm_carry_holds(rm_input *input, const rm_actions *to);
bool rm_is_key_held(const rm_input *input, int32_t key);
void rm_release_keys_below(rm_input *input, int32_t limit);
void rm_release_everything(rm_input *input);
void rm_sum_rates(rm_input *input);

/* drag.c */
bool rm_drag_press(rm_input *input, rm_source source, int32_t code, roam_vec2 at);
bool rm_drag_move(rm_input *input, roam_vec2 at);
bool rm_drag_release(rm_input *input);
void rm_drag_cancel(rm_input *input);

/* osg/flick.c, for flick=last-step */
double rm_last_step_in_half_spans(const rm_drag *drag, roam_vec2 span);
void rm_stretch_last_step(rm_drag *drag, roam_vec2 span);
double rm_last_step_flick(rm_drag *drag, roam_vec2 span, double time);

/* touch.c. Touches are gathered, and take effect together at the flush. */
bool rm_input_touch(rm_input *input, int64_t id, int32_t phase, roam_vec2 at);
void rm_flush_touches(rm_input *input);

/* Whatever is held stays held, and its next move begins a new gesture. */
static inline void rm_forget_gestures(rm_input *input) {
    input->drag.begun = input->touches.begun = false;
}

static inline bool rm_is_mouse_dragging(const rm_input *input) {
    return input->drag.held && input->drag.control.source == RM_SOURCE_DRAG;
}

static inline bool rm_is_gesturing(const rm_input *input) {
    return (input->drag.held && input->drag.begun && input->drag.effect.intent != ROAM_INTENT_NONE) ||
           input->touches.begun;
}

/* ---- inertia.c: smoothing and throwing, as the amounts that a rig is still owed. Flat, as previews copy it ---- */

enum { RM_MOST_OWED = ROAM_INTENT_MOVE + 1 };

typedef struct rm_inertia {
    uint32_t owing;               /* a bit for each intent that has anything owed or due */
    roam_vec3 owed[RM_MOST_OWED]; /* for each intent */
    roam_vec3 due[RM_MOST_OWED];  /* what smoothing has let through, for the next step to pay out */
    double due_until;
    roam_intent latest; /* lends its positions to what is paid out */
    bool is_throwing;
    roam_intent thrown; /* its velocity is the present one */
    double thrown_until;
} rm_inertia;

/* Keeps back the amount of a change, to be paid out smoothly. Returns false if there is no smoothing for it. */
bool rm_owe(rm_inertia *inertia, const rm_input_options *options, const roam_intent *change, double time);

void rm_throw(rm_inertia *inertia, const rm_input_options *options, const roam_intent *end, double time);

/* A throw keeps its pace against the view when that is resized by these factors. */
void rm_stretch_throw(rm_inertia *inertia, double x, double y);

/* Fills `changes` with those of one step, and returns how many. */
int32_t rm_pay_out(rm_inertia *inertia, const rm_input_options *options, const roam_step *step,
                   roam_intent changes[RM_MOST_OWED]);

static inline bool rm_has_inertia(const rm_inertia *inertia) {
    return inertia->owing || inertia->is_throwing;
}

#endif
