/* gait=stepped and opposite_keys=latest: Sinbad goes where he faces, starts each phase from a stop, and falls by Euler
 * steps. */
#include "parts/body.h"
#include "rigs/ogre/ogre.h"

enum { GAIT_SMOOTH, GAIT_STEPPED };
enum { KEYS_CANCEL, KEYS_LATEST };

typedef struct ogre_gait {
    int32_t gait, opposite_keys;
    roam_vec2 keys; /* the latest pressed: to the right, and forward */
    double gain;    /* the share of the full speed */
} ogre_gait;

static const roam_option ogre_gait_options[] = {
    ROAM_CHOICE(
        ogre_gait, gait, "smooth|stepped", GAIT_SMOOTH,
        "the character has momentum, or goes where it faces, starts each phase from a stop, and falls by Euler steps"),
    ROAM_CHOICE(ogre_gait, opposite_keys, "cancel|latest", KEYS_CANCEL,
                "two opposite keys cancel, or the later one wins and the earlier is forgotten"),
    {0},
};

static roam_vec2 keys_in_force(const ogre_gait *part, const roam_step *step) {
    const roam_vec3 rate = step->rates[ROAM_INTENT_MOVE];
    const bool is_steered = (step->steering.style != ROAM_STEERING_NONE && !step->is_led) || step->dt == 0;
    return part->opposite_keys == KEYS_LATEST && is_steered ? part->keys : (roam_vec2){rate.x, rate.z};
}

static int32_t stepped_stride(const rm_body *body, const roam_step *step, const void *part) {
    const roam_vec2 keys = keys_in_force(part, step);
    const bool is_fast = body->fast_factor <= 1 || fabs(step->rates[ROAM_INTENT_FAST].x) > 0.5;
    return keys.x == 0 && keys.y == 0 ? ROAM_BODY_IDLE : is_fast ? ROAM_BODY_RUN : ROAM_BODY_WALK;
}

static void ogre_gait_place(void *state, roam_step *step, const roam_placement *placement) {
    ogre_gait *part = state;
    const roam_vec3 rate = step->rates[ROAM_INTENT_MOVE];
    roam_base_place(state, step, placement);
    if (placement->reason == ROAM_PLACE_ENTER) part->keys = (roam_vec2){rate.x, rate.z};
    if (placement->reason == ROAM_PLACE_HOME) part->gain = 0;
}

static void note_key(double *axis, double rate, bool is_press) {
    if (rate != 0 && (is_press || *axis == rate)) *axis = is_press ? rate : 0;
}

static bool ogre_gait_act(void *state, roam_step *step, const roam_intent *intent) {
    ogre_gait *part = state;
    rm_body *body = roam_base_state(state);
    const int32_t phase = body->shown.phase;
    const bool is_stepped = part->gait == GAIT_STEPPED, is_press = intent->phase == ROAM_PHASE_PRESS;
    if (is_stepped && intent->id == ROAM_INTENT_JUMP && !rm_is_striding(body)) return true;
    const bool is_used = roam_base_act(state, step, intent);
    if (intent->id == ROAM_INTENT_MOVE && (is_press || intent->phase == ROAM_PHASE_RELEASE)) {
        note_key(&part->keys.x, intent->rate.x, is_press);
        note_key(&part->keys.y, intent->rate.z, is_press);
        if (is_stepped && rm_is_striding(body)) rm_enter_phase(body, stepped_stride(body, step, part));
    }
    if (body->shown.phase != phase) part->gain = 0;
    return is_used;
}

static bool take_stepped_stride(ogre_gait *part, rm_body *body, roam_step *step) {
    const roam_vec3 up = body->axes.up;
    roam_vec3 wish = rm_steer_by_keys(body, step, keys_in_force(part, step), 0);
    if (step->steering.style == ROAM_STEERING_CAMERA)
        wish = roam_scaled(rm_bearing(body->axes, body->heading), roam_length(wish));
    const roam_vec3 level = roam_scaled(wish, rm_top_speed(body, step) * part->gain);
    const roam_vec3 way = roam_scaled(roam_along(rm_level_part(body, level), up, rm_rising_after(body, 0)), step->dt);
    rm_push_body(body, wish, roam_along(level, up, rm_rising_after(body, step->dt)));

    const int32_t phase = body->shown.phase;
    const bool is_moving = rm_move_body(body, step, way, stepped_stride, part);
    const double gained = body->speed_half_life > 0 ? step->dt * log(2) / body->speed_half_life : 1;
    part->gain = fmin(1, (body->shown.phase == phase ? part->gain : 0) + gained);
    return is_moving;
}

static bool ogre_gait_advance(void *state, roam_step *step) {
    ogre_gait *part = state;
    rm_body *body = roam_base_state(state);
    if (step->dt == 0 || (part->gait == GAIT_SMOOTH && part->opposite_keys == KEYS_CANCEL))
        return roam_base_advance(state, step);
    if (rm_check_body(body, step)) roam_step_cut(step);
    return part->gait == GAIT_STEPPED ? take_stepped_stride(part, body, step)
                                      : rm_walk_body(body, step, keys_in_force(part, step));
}

const roam_rig_type *rm_ogre_gait(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "ogre-gait",
                                       .base = rm_body_type,
                                       .state_size = sizeof(ogre_gait),
                                       .hidden_options = ogre_gait_options,
                                       .place = ogre_gait_place,
                                       .act = ogre_gait_act,
                                       .advance = ogre_gait_advance};
    return &type;
}
