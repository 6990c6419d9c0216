/* The character's step: steering, gaining speed, falling, and the phases that an animation follows. */
#include "base/arithmetic.h"
#include "parts/body.h"

/* Seconds. */
#define FACING_HALF_LIFE 0.035 /* of the end of a turn */
#define FEET_HALF_LIFE 0.035   /* of gliding over a step */
#define EYE_HALF_LIFE 0.05     /* of the eyes after the feet */
#define CROUCH_HALF_LIFE 0.055
#define CROUCH_TIME 0.12
#define TAKE_OFF_TIME 0.12
#define STUMBLE_TIME 0.15 /* a shorter fall does not break the stride */

/* Metres a second. */
#define BODY_STANDSTILL 1e-3
#define SLOWEST_WALK 0.2
#define FASTEST_FALL 55.0

/* ---- Phases ---- */

void rm_enter_phase(rm_body *body, int32_t phase) {
    if (body->shown.phase == phase) return;
    body->shown.phase = phase;
    body->shown.phase_time = 0;
}

static int32_t stride_phase(const rm_body *body, const roam_step *step, const void *user) {
    (void)step, (void)user;

    /* Each threshold is lower on the way down, so that the phase does not flicker. */
    const double pace = roam_length(roam_flattened(body->capsule.velocity, body->axes.up)) / body->unit;
    const double slowest_run = body->speed * (1 + (body->shown.phase == ROAM_BODY_RUN ? 0.2 : 0.4));
    const double slowest_walk =
        rm_lesser(body->speed / 8, SLOWEST_WALK) * (body->shown.phase == ROAM_BODY_IDLE ? 2 : 1);
    return pace > slowest_run ? ROAM_BODY_RUN : pace > slowest_walk ? ROAM_BODY_WALK : ROAM_BODY_IDLE;
}

/* Uphill it keeps the climb that it had, so that it clears the ground by as much as on the level. */
static void leave_ground(rm_body *body, const roam_step *step) {
    rm_capsule *capsule = &body->capsule;
    const rm_walker walker = rm_walker_of(body, step);
    const double time_to_top = sqrt(2 * body->jump_height / body->gravity);
    const roam_vec3 way = roam_scaled(rm_level_part(body, capsule->velocity), time_to_top);
    const double rise = capsule->on_ground && !roam_is_zero(way) ? rm_rise_ahead(&walker, capsule, way) : 0;
    const double launch =
        sqrt(2 * body->gravity * body->jump_height) * body->unit + (rise > 0 ? rise / time_to_top : 0);
    capsule->velocity = roam_along(roam_flattened(capsule->velocity, body->axes.up), body->axes.up, launch);
    capsule->on_ground = capsule->is_wedged = false;
    body->has_jumped = true;
}

static bool try_jump(rm_body *body, const roam_step *step) {
    const bool has_footing = body->capsule.on_ground || (!body->has_jumped && body->airborne < body->jump_grace);
    if (!has_footing || body->shown.phase == ROAM_BODY_TAKE_OFF || body->jump_height == 0) return false;
    rm_enter_phase(body, ROAM_BODY_TAKE_OFF);
    if (body->jump_delay == 0) leave_ground(body, step);
    return true;
}

static void advance_phase(rm_body *body, const roam_step *step, int32_t stride) {
    const roam_body *shown = &body->shown;
    const bool on_ground = body->capsule.on_ground;
    if (on_ground && (shown->phase == ROAM_BODY_AIR || body->has_jumped)) rm_enter_phase(body, ROAM_BODY_LANDING);
    body->has_jumped = body->has_jumped && !on_ground;
    body->airborne = on_ground ? 0 : body->airborne + step->dt;
    body->shown.phase_time += step->dt;

    if (shown->phase == ROAM_BODY_TAKE_OFF) {
        if (shown->phase_time < (body->has_jumped ? TAKE_OFF_TIME : body->jump_delay)) return;
        if (!body->has_jumped) leave_ground(body, step);
        rm_enter_phase(body, ROAM_BODY_AIR);
    } else if (body->airborne > STUMBLE_TIME) {
        rm_enter_phase(body, ROAM_BODY_AIR);
    } else if (rm_is_striding(body) || (shown->phase == ROAM_BODY_LANDING && shown->phase_time >= body->landing_time)) {
        rm_enter_phase(body, stride);
    }
}

/* ---- Intents ---- */

bool rm_body_act(void *state, roam_step *step, const roam_intent *intent) {
    rm_body *body = state;
    const bool is_press = intent->phase == ROAM_PHASE_PRESS;
    rm_catch_up(body, step->world_time);
    if (is_press && body->shown.phase == ROAM_BODY_IDLE) body->is_checked = false; /* the world may have changed */
    if (intent->id == ROAM_INTENT_JUMP && is_press && !try_jump(body, step)) body->jump_wish = body->jump_grace;
    return intent->id >= ROAM_INTENT_MOVE && intent->id <= ROAM_INTENT_CROUCH;
}

/* ---- Steering ---- */

static void turn_toward(rm_body *body, double wanted, double half_life, double rate, double dt) {
    const double turn = rm_turn_between(body->heading, wanted), most = rate * dt;
    const double taken = roam_clamp(turn - rm_died_down(turn, half_life, dt, 0.02), -most, most);
    body->heading = rm_wrapped(taken == turn ? wanted : body->heading + taken);
}

void rm_turn_body(rm_body *body, double left) {
    body->heading = rm_wrapped(body->heading + left);
}

/* The body moves first, so it allows for the turn that keys, a stick or the ground are about to give the view. */
static double steered_heading(const rm_body *body, const roam_step *step) {
    const roam_steering *steering = &step->steering;
    return steering->is_behind ? body->heading
                               : steering->heading + body->ground_turn -
                                     step->rates[ROAM_INTENT_TURN].x * steering->turn_rate * step->dt;
}

/* A key that is relative to the body gives a rate or a velocity, and never a heading to reach, which would run ahead of
 * the body for ever. */
roam_vec3 rm_steer_by_keys(rm_body *body, const roam_step *step, roam_vec2 keys, double half_life) {
    const roam_steering *steering = &step->steering;
    if (steering->is_behind) rm_turn_body(body, -step->rates[ROAM_INTENT_TURN].x * steering->turn_rate * step->dt);
    if (steering->style == ROAM_STEERING_TANK) {
        rm_turn_body(body, -keys.x * steering->turn_rate * step->dt);
        return roam_scaled(rm_bearing(body->axes, body->heading), keys.y);
    }
    const double heading = steered_heading(body, step);
    if (steering->style == ROAM_STEERING_EYES) body->heading = rm_wrapped(heading);
    if (steering->style == ROAM_STEERING_STRAFE)
        turn_toward(body, heading, 0, roam_radians(body->body_turn_rate), step->dt);
    if (keys.x == 0 && keys.y == 0) return roam_vec(0, 0, 0);

    const double course = heading + atan2(-keys.x, keys.y * steering->forward);
    const double rate = body->shown.phase == ROAM_BODY_AIR ? body->air_turn_rate : body->body_turn_rate;
    if (steering->style == ROAM_STEERING_CAMERA) turn_toward(body, course, half_life, roam_radians(rate), step->dt);
    return roam_scaled(rm_bearing(body->axes, course), rm_lesser(sqrt(keys.x * keys.x + keys.y * keys.y), 1));
}

/* ---- Moving ---- */

double rm_top_speed(const rm_body *body, const roam_step *step) {
    return body->speed * body->unit * (1 + (body->fast_factor - 1) * fabs(step->rates[ROAM_INTENT_FAST].x)) *
           (1 + (body->crouch_factor - 1) * body->shown.crouch);
}

double rm_rising_after(const rm_body *body, double dt) {
    if (body->capsule.on_ground) return 0;
    const double rising = roam_dot(body->capsule.velocity, body->axes.up);
    return fmax(rising - body->gravity * body->unit * dt, fmin(rising, -FASTEST_FALL * body->unit));
}

void rm_push_body(rm_body *body, roam_vec3 wish, roam_vec3 velocity) {
    body->capsule.wish = wish;
    body->capsule.velocity = velocity;
}

/* Changes the velocity, and returns the way that it covers. */
static roam_vec3 accelerate_body(rm_body *body, const roam_step *step, roam_vec3 wish) {
    rm_capsule *capsule = &body->capsule;
    const roam_vec3 up = body->axes.up;
    const double dt = step->dt, speed = rm_top_speed(body, step);
    const double rising = rm_rising_after(body, 0), rising_after = rm_rising_after(body, dt);
    const double half_life = capsule->on_ground ? body->speed_half_life : body->air_half_life;
    const double kept = roam_decay(half_life, dt);
    const roam_vec3 goal = roam_scaled(wish, speed), excess = roam_minus(roam_flattened(capsule->velocity, up), goal);
    const bool has_arrived = roam_length(excess) * kept < BODY_STANDSTILL * body->unit;
    capsule->velocity = roam_along(roam_along(goal, excess, has_arrived ? 0 : kept), up, rising_after);
    const roam_vec3 way = roam_along(roam_scaled(goal, dt), excess, (1 - kept) * half_life / log(2));
    return roam_along(rm_level_part(body, way), up, (rising + rising_after) / 2 * dt);
}

/* The feet and the eyes follow slopes and falls at once, and glide over whatever else the ground does. */
static void glide_over_steps(rm_body *body, const rm_capsule *before, double rise, double dt) {
    const rm_capsule *after = &body->capsule;
    const roam_vec3 up = body->axes.up, moved = roam_minus(after->base, before->base);
    const double climbed = roam_dot(moved, up), tiny = 1e-3 * body->unit, most = 2 * body->step_height * body->unit;
    const double expected = before->on_ground ? rm_rise_along(roam_flattened(moved, up), after->slope, up)
                                              : roam_clamp(climbed, fmin(rise, 0), fmax(rise, 0));
    double jolt = climbed + after->sole - before->sole - expected;
    if (fabs(jolt) < 1e-3 * tiny) jolt = 0;
    const double feet = rm_died_down(body->feet_lag, FEET_HALF_LIFE * (after->on_ground ? 1 : 4), dt, tiny);
    const double eyes = feet + rm_died_down(body->eye_lag - feet, EYE_HALF_LIFE, dt, tiny);
    body->feet_lag = roam_clamp(feet - jolt, -most, most);
    body->eye_lag = roam_clamp(eyes - jolt, -2 * most, 2 * most);
}

/* Returns whether it has further to go. */
static bool ease_crouch(rm_body *body, const rm_walker *walker, double dt) {
    const double range = walker->height - walker->lowest;
    const double goal = range > 0 ? roam_clamp((walker->height - body->capsule.stature) / range, 0, 1) : 0;
    const double left = rm_died_down(body->shown.crouch - goal, CROUCH_HALF_LIFE, dt, 0.01);
    body->shown.crouch = goal + left;
    return rm_ease_stoop(&body->stoop, walker, &body->capsule, body->eye_lag, dt) || left != 0;
}

/* On stairs, the eyes lag by as much as the body climbs in the time that they take. */
static void look_for_lintel(rm_body *body, const rm_walker *walker) {
    const double climb = -body->eye_lag * log(2) / (FEET_HALF_LIFE + EYE_HALF_LIFE);
    const roam_vec3 velocity = roam_along(body->shown.velocity, walker->up, climb);
    rm_foresee_stoop(&body->stoop, walker, &body->capsule, body->has_jumped ? roam_vec(0, 0, 0) : velocity);
}

/* In the air, it goes on as the ground that it left was going, until something is in the way. */
static void move_adrift(rm_body *body, const rm_walker *walker, roam_vec3 way, double stature, double dt) {
    roam_vec3 *drift = &body->carrier.velocity;
    const bool is_adrift = !body->carrier.is_under && !roam_is_zero(*drift);
    if (is_adrift) way = roam_along(way, *drift, dt);
    const roam_vec3 goal = roam_plus(body->capsule.base, way);
    rm_move_capsule(walker, &body->capsule, way, stature);
    if (!is_adrift) return;
    const roam_vec3 lost = roam_flattened(roam_minus(goal, body->capsule.base), walker->up);
    if (roam_length(lost) > 1e-4 * walker->radius && roam_dot(lost, *drift) > 0)
        *drift = roam_flattened(*drift, roam_unit(lost));
}

bool rm_move_body(rm_body *body, roam_step *step, roam_vec3 way, rm_stride_fn *stride, const void *user) {
    const rm_walker walker = rm_walker_of(body, step);
    const rm_capsule before = body->capsule;
    const bool crouches = step->rates[ROAM_INTENT_CROUCH].x != 0;
    const double crouched =
        rm_greater(walker.lowest, before.stature - (walker.height - walker.lowest) * step->dt / CROUCH_TIME);
    move_adrift(body, &walker, way, crouches ? crouched : walker.height, step->dt);

    const roam_vec3 moved = roam_minus(body->capsule.base, before.base);
    body->fallen = body->capsule.on_ground ? 0 : body->fallen + fmax(0, -roam_dot(moved, walker.up));
    const roam_vec3 across = roam_flattened(moved, walker.up);
    if (body->capsule.on_ground || !body->has_jumped) body->slope = body->capsule.slope;
    if (body->capsule.on_ground)
        body->shown.travelled +=
            roam_length(roam_along(across, walker.up, rm_rise_along(across, body->slope, walker.up)));
    glide_over_steps(body, &before, roam_dot(way, walker.up), step->dt);
    const bool is_stooping = ease_crouch(body, &walker, step->dt);
    rm_tip_body(body, step);
    rm_find_carrier(body, step);
    if (rm_holds_beat(step->world_time, step->dt, RM_STOOP_RATE)) look_for_lintel(body, &walker);

    advance_phase(body, step, stride(body, step, user));
    if (body->jump_wish > 0) body->jump_wish = try_jump(body, step) ? 0 : fmax(0, body->jump_wish - step->dt);
    body->has_played = true;
    rm_show_body(body);
    if (rm_rescue_body(body, step)) roam_step_cut(step);

    const bool is_turning = step->steering.style == ROAM_STEERING_STRAFE && body->body_turn_rate > 0 &&
                            fabs(rm_turn_between(body->heading, steered_heading(body, step))) > 1e-9;
    const bool is_carried = !roam_is_zero(body->carrier.velocity) || !roam_is_zero(body->carrier.spin);
    return is_carried || body->crushed_for > 0 || is_stooping || body->capsule.stature < before.stature || is_turning ||
           body->shown.phase != ROAM_BODY_IDLE || !body->capsule.on_ground || !roam_is_zero(body->capsule.velocity) ||
           body->feet_lag != 0 || body->eye_lag != 0;
}

bool rm_walk_body(rm_body *body, roam_step *step, roam_vec2 keys) {
    body->capsule.wish = rm_steer_by_keys(body, step, keys, FACING_HALF_LIFE);
    return rm_move_body(body, step, accelerate_body(body, step, body->capsule.wish), stride_phase, NULL);
}

bool rm_body_advance(void *state, roam_step *step) {
    const roam_vec3 keys = step->rates[ROAM_INTENT_MOVE];
    if (rm_check_body(state, step)) roam_step_cut(step);
    return step->dt == 0 || rm_walk_body(state, step, (roam_vec2){keys.x, keys.z});
}
