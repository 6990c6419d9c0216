/* Keeps a subject in the picture along with the boom's pivot. The boom itself is steered to face the subject, so the
 * move keys follow, and the heading outlasts the lock. Pitch and length are only added to its view, and go again. */
#include "parts/gaze.h"
#include "parts/lock_view.h"
#include "parts/spring.h"

#include <roam/character.h>
#include <roam/parts.h>

/* Shares of `lock_time`. */
#define SWING_HALF_LIFE 0.17
#define FORESIGHT 0.2  /* aiming this far ahead of a moving subject makes up for the swing's lag */
#define GRIP_START 0.6 /* from then on, the boom comes to grow at once by what the swing falls short of */

#define CLOSE_ENOUGH 1e-4 /* radians, and metres */
#define LEAP 0.5          /* m; a subject that goes this much further in a step than its speed takes it is found anew */

typedef struct lock_on {
    double lock_subject, lock_time;
    bool keep_aim;

    int32_t subject; /* that it is locked on, or 0 */
    double held_for;
    double time;
    roam_vec3 offset;  /* from the pivot to the subject */
    roam_vec3 feet;    /* the body's, at the step before */
    double swing_rate; /* radians a second, to the left */
    rm_spring rise, tilt, extra, aside;
} lock_on;

static const roam_option lock_on_options[] = {
    ROAM_NUMBER(lock_on, lock_subject, "", 0, 0, ROAM_MOST_SUBJECTS,
                "id of the subject that is kept in view along with the target; 0 is none"),
    ROAM_NUMBER(lock_on, lock_time, "s", 0.8, 0.2, 10, "how long the view takes to swing round to a locked subject"),
    ROAM_SWITCH(lock_on, keep_aim, false,
                "a locked subject is in the middle of the view; with none, what is there stays as the boom changes"),
    {0},
};

static rm_lock_stance stance_of(const lock_on *lock) {
    return (rm_lock_stance){lock->rise.value, lock->tilt.value, lock->extra.value, lock->aside.value};
}

static bool has_subject(const lock_on *lock, const roam_step *step) {
    roam_vec3 centre;
    double radius;
    return roam_step_subject(step, (int32_t)lock->lock_subject, &centre, &radius, NULL);
}

/* A body's own velocity leaves out that of a lift, so its feet are watched instead. */
static roam_vec3 pivot_velocity(lock_on *lock, const roam_step *step, const roam_framing *framing, double dt) {
    if (!step->body || !framing->body) return step->target_velocity;
    const roam_vec3 stride = roam_minus(framing->body->feet, lock->feet);
    lock->feet = framing->body->feet;
    return roam_scaled(stride, dt > 0 && roam_length(stride) < LEAP * step->unit ? 1 / dt : 0);
}

/* Notes where the subject is from the pivot, and returns where it is about to be. */
static roam_vec3 find_subject(lock_on *lock, const roam_step *step, const roam_framing *framing, double dt) {
    const int32_t id = (int32_t)lock->lock_subject;
    roam_vec3 centre = {0, 0, 0}, velocity = {0, 0, 0};
    double radius;
    roam_step_subject(step, id, &centre, &radius, &velocity);
    const roam_vec3 offset = roam_minus(centre, rm_head_of(step, &framing->tether));
    const roam_vec3 own = pivot_velocity(lock, step, framing, dt);
    const double reach = LEAP * step->unit + 2 * (roam_length(velocity) + roam_length(own)) * dt;
    const bool is_same = id == lock->subject && roam_distance(offset, lock->offset) < reach;
    lock->held_for = fmin(lock->lock_time, (is_same ? lock->held_for : 0) + dt);
    lock->subject = id;
    lock->offset = offset;
    return roam_along(offset, roam_minus(velocity, own), is_same && dt < RM_AT_ONCE ? FORESIGHT * lock->lock_time : 0);
}

static void steer_boom(lock_on *lock, roam_step *step, double left, double upward) {
    const roam_intent intent = {
        .id = ROAM_INTENT_STEER, .phase = ROAM_PHASE_CHANGE, .amount = {-roam_degrees(left), roam_degrees(upward), 0}};
    if (fabs(left) + fabs(upward) > 1e-12) roam_base_act(lock, step, &intent);
}

static bool pull(const lock_on *lock, rm_spring *spring, double goal, double dt, double unit) {
    return rm_pull_spring(spring, goal, SWING_HALF_LIFE * lock->lock_time, dt, CLOSE_ENOUGH * unit);
}

/* Undoes whatever has turned the boom since it had that gaze, and turns it on to the left. */
static void steer_from(lock_on *lock, roam_step *step, const roam_framing *now, roam_quat gaze, double left) {
    const roam_axes axes = roam_step_axes(step, now->tether.root);
    steer_boom(lock, step, rm_turn_between(roam_heading_of(now->gaze, axes), roam_heading_of(gaze, axes)) + left,
               roam_pitch_of(gaze, axes.up) - roam_pitch_of(now->gaze, axes.up));
}

static bool take_stance(lock_on *lock, const roam_step *step, roam_vec3 coming, double dt) {
    const roam_framing framing = rm_base_framing(lock, step);
    const double aim = lock->keep_aim ? rm_share_of_aim(step, &framing, coming) : 0;
    const rm_lock_stance wide = rm_stance_for(step, &framing, coming);
    const rm_lock_stance aimed = aim > 0 ? rm_stance_aiming_at(step, &framing, coming) : wide;
    bool is_moving = pull(lock, &lock->rise, wide.rise + aim * (aimed.rise - wide.rise), dt, 1);
    is_moving |= pull(lock, &lock->tilt, (1 - aim) * wide.tilt, dt, 1);
    is_moving |= pull(lock, &lock->aside, aim * aimed.aside, dt, 1);

    /* A boom that aims keeps its length, even if a narrow lens then leaves the body out. */
    const double grip = roam_clamp((lock->held_for / lock->lock_time - GRIP_START) / (1 - GRIP_START), 0, 1);
    const rm_lock_lengths lengths = rm_lengths_for(step, &framing, stance_of(lock), lock->offset);
    is_moving |= pull(lock, &lock->extra, (1 - aim) * grip * lengths.ample, dt, step->unit);
    lock->extra.value = fmax(lock->extra.value, (1 - aim) * grip * lengths.least);
    return is_moving || grip < 1;
}

static bool hold_subject(lock_on *lock, roam_step *step, roam_quat gaze, double dt) {
    const roam_framing framing = rm_base_framing(lock, step);
    const bool was_held = lock->held_for == lock->lock_time && lock->subject == (int32_t)lock->lock_subject;
    const roam_vec3 coming = find_subject(lock, step, &framing, dt);
    if (was_held && lock->held_for < lock->lock_time) return true; /* it has leapt, and the target may be about to */
    const roam_axes axes = roam_step_axes(step, framing.tether.root);
    rm_spring swing = {0, lock->swing_rate};
    const bool is_swinging =
        pull(lock, &swing, rm_turn_to_face(step, axes, roam_heading_of(gaze, axes), coming), dt, 1);
    lock->swing_rate = swing.rate;
    steer_from(lock, step, &framing, gaze, swing.value);
    return take_stance(lock, step, coming, dt) || is_swinging;
}

/* A swing that was under way coasts to a stop. */
static bool let_go(lock_on *lock, roam_step *step, double dt) {
    rm_spring swing = {0, lock->swing_rate};
    bool is_moving = pull(lock, &swing, swing.rate * SWING_HALF_LIFE * lock->lock_time / RM_SPRING_HALVING, dt, 1);
    steer_boom(lock, step, swing.value, 0);
    lock->swing_rate = swing.rate;
    lock->subject = 0;
    is_moving |= pull(lock, &lock->rise, 0, dt, 1);
    is_moving |= pull(lock, &lock->tilt, 0, dt, 1);
    is_moving |= pull(lock, &lock->aside, 0, dt, 1);
    return pull(lock, &lock->extra, 0, dt, step->unit) || is_moving;
}

static bool lock_on_advance(void *state, roam_step *step) {
    lock_on *lock = state;
    const roam_framing before = has_subject(lock, step) ? rm_base_framing(lock, step) : (roam_framing){0};
    const bool was_held = step->holds_heading;
    step->holds_heading |= before.has_gaze; /* or a boom that swings in behind would pull against the lock for ever */
    const bool is_moving = roam_base_advance(state, step);
    step->holds_heading = was_held;
    lock->time = step->time;
    return (before.has_gaze ? hold_subject(lock, step, before.gaze, step->dt) : let_go(lock, step, step->dt)) ||
           is_moving;
}

/* The view may be a saved or a corrected one, with the lock's own pitch and length in it, so only its heading counts.
 */
static void take_heading(lock_on *lock, roam_step *step, roam_placement placement) {
    const roam_framing framing = rm_base_framing(lock, step);
    const roam_axes axes = roam_step_axes(step, framing.tether.root);
    roam_quat *orientation = &placement.view.pose.orientation;
    *orientation = roam_facing(axes, roam_heading_of(*orientation, axes) - lock->aside.value,
                               roam_pitch_of(framing.gaze, axes.up));
    if (placement.reason == ROAM_PLACE_VIEW) placement.reason = ROAM_PLACE_POSE;
    if (placement.reason == ROAM_PLACE_POSE) lock->held_for = 0;
    roam_base_place(lock, step, &placement);
}

/* With keep_aim the boom would turn to keep what its own view has in the middle, which is not the subject. */
static void pass_option(lock_on *lock, roam_step *step, const roam_placement *placement) {
    const roam_quat gaze = rm_base_framing(lock, step).gaze;
    roam_base_place(lock, step, placement);
    const roam_framing framing = rm_base_framing(lock, step);
    steer_from(lock, step, &framing, gaze, 0);
}

static void lock_on_place(void *state, roam_step *step, const roam_placement *placement) {
    lock_on *lock = state;
    const int32_t reason = placement->reason;
    const bool is_given = reason == ROAM_PLACE_VIEW || reason == ROAM_PLACE_POSE;
    const bool is_pitched = lock->rise.value != 0 || lock->tilt.value != 0 || lock->aside.value != 0;
    if ((is_given && lock->subject) || (reason == ROAM_PLACE_ADJUST && is_pitched)) {
        take_heading(lock, step, *placement);
        return;
    }
    if (reason == ROAM_PLACE_OPTION && lock->subject && lock->keep_aim)
        pass_option(lock, step, placement);
    else
        roam_base_place(state, step, placement);

    /* It goes straight to where it would come to rest, and the camera blends to there. */
    const bool is_stale = reason == ROAM_PLACE_ENTER && lock->time != step->time;
    if (!is_given && !is_stale && reason != ROAM_PLACE_HOME && reason != ROAM_PLACE_FINISH) return;
    const roam_framing framing = rm_base_framing(lock, step);
    lock->swing_rate = 0;
    if (!is_given && framing.has_gaze && has_subject(lock, step))
        hold_subject(lock, step, framing.gaze, RM_AT_ONCE);
    else
        let_go(lock, step, RM_AT_ONCE);
}

/* Recoil goes into the lock's own pitch, or it would pile up unseen in the user's until the lock ended. */
static bool lock_on_act(void *state, roam_step *step, const roam_intent *intent) {
    lock_on *lock = state;
    if (!lock->subject || !has_subject(lock, step)) return roam_base_act(state, step, intent);
    if (intent->id != ROAM_INTENT_STEER) return intent->id == ROAM_INTENT_TURN || roam_base_act(state, step, intent);
    const roam_framing framing = rm_base_framing(lock, step);
    const double pitch = roam_pitch_of(framing.gaze, roam_step_up(step, framing.tether.root)) + lock->tilt.value;
    lock->rise.value =
        roam_clamp(lock->rise.value + roam_radians(intent->amount.y), -ROAM_PI / 2 - pitch, ROAM_PI / 2 - pitch);
    steer_boom(lock, step, -roam_radians(intent->amount.x), 0);
    return true;
}

static void lock_on_view(const void *state, const roam_step *step, roam_framing *framing) {
    const lock_on *lock = state;
    roam_base_view(state, step, framing);
    if (framing->has_gaze) framing->view = rm_view_in_stance(step, framing, stance_of(lock));
    if (!lock->subject) return;

    /* A body that turns with the view can no longer be turned by the keys, so it sidesteps. */
    if (framing->steering.is_behind) framing->steering.style = ROAM_STEERING_STRAFE;
    framing->steering.is_behind = false;
    framing->steering.turn_rate = 0;
}

static const char *lock_on_misfit(const roam_framing *under) {
    return under->has_gaze ? NULL : "has no boom and no eyes to turn";
}

const roam_rig_type *roam_part_lock_on(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "lock-on",
                                       .is_part = true,
                                       .help = "swings a boom to keep a subject in view along with the target",
                                       .state_size = sizeof(lock_on),
                                       .options = lock_on_options,
                                       .needs = ROAM_NEEDS_SUBJECTS,
                                       .place = lock_on_place,
                                       .act = lock_on_act,
                                       .advance = lock_on_advance,
                                       .view = lock_on_view,
                                       .misfit = lock_on_misfit};
    return &type;
}
