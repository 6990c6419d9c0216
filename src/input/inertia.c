#include "input/input.h"

#define NEGLIGIBLE_AMOUNT 1e-6 /* is paid at once, so that smoothing ends and loses nothing */
#define SLOWEST_THROW 0.5      /* pixels a second */
#define LONGEST_THROW_STEP 1.0 /* s */

static double smoothing_for(const rm_input_options *options, int32_t intent) {
    return intent == ROAM_INTENT_ZOOM || intent == ROAM_INTENT_MOVE ? options->wheel_smoothing : options->smoothing;
}

/* For that intent, or a later one. */
static bool is_owing_from(const rm_inertia *inertia, int32_t id) {
    return id < RM_MOST_OWED && inertia->owing >> id;
}

/* Lets what is owed fall due, up to `time`. That may be longer ago than a step, where the clock has skipped a gap. */
static void fall_due(rm_inertia *inertia, const rm_input_options *options, double time) {
    const double elapsed = time - inertia->due_until;
    inertia->due_until = time;
    for (int32_t id = ROAM_INTENT_TURN; is_owing_from(inertia, id) && elapsed > 0; id++) {
        const roam_vec3 owed = inertia->owed[id];
        if (roam_is_zero(owed)) continue;
        roam_vec3 left = roam_scaled(owed, roam_decay(smoothing_for(options, id), elapsed));
        if (roam_length(left) < NEGLIGIBLE_AMOUNT) left = roam_vec(0, 0, 0);
        inertia->owed[id] = left;
        inertia->due[id] = roam_plus(inertia->due[id], roam_minus(owed, left));
    }
}

bool rm_owe(rm_inertia *inertia, const rm_input_options *options, const roam_intent *change, double time) {
    if (!rm_has_amount(change->id) || smoothing_for(options, change->id) == 0) return false;
    fall_due(inertia, options, time);
    inertia->owed[change->id] = roam_plus(inertia->owed[change->id], change->amount);
    inertia->latest = *change;
    inertia->owing |= 1U << change->id;
    return true;
}

void rm_throw(rm_inertia *inertia, const rm_input_options *options, const roam_intent *end, double time) {
    if (!options->allow_throw || roam_is_zero(end->velocity)) return;
    inertia->is_throwing = true;
    inertia->thrown = *end;
    inertia->thrown.phase = ROAM_PHASE_CHANGE;
    inertia->thrown.thrown = true;
    inertia->thrown_until = time;
}

void rm_stretch_throw(rm_inertia *inertia, double x, double y) {
    roam_intent *thrown = &inertia->thrown;
    thrown->velocity = roam_vec(thrown->velocity.x * x, thrown->velocity.y * y, thrown->velocity.z);
    thrown->from = (roam_vec2){thrown->from.x * x, thrown->from.y * y};
    thrown->at = (roam_vec2){thrown->at.x * x, thrown->at.y * y};
}

static roam_intent pay_throw(rm_inertia *inertia, double half_life, double time) {
    const double dt = fmin(time - inertia->thrown_until, LONGEST_THROW_STEP);
    const double kept = half_life > 0 ? roam_decay(half_life, dt) : 1;
    roam_intent change = inertia->thrown;
    change.amount = roam_scaled(change.velocity, half_life > 0 ? (1 - kept) * half_life / log(2) : dt);
    inertia->thrown.velocity = roam_scaled(change.velocity, kept);
    inertia->thrown_until = time;
    inertia->is_throwing = half_life == 0 || roam_length(inertia->thrown.velocity) > SLOWEST_THROW;
    return change;
}

int32_t rm_pay_out(rm_inertia *inertia, const rm_input_options *options, const roam_step *step,
                   roam_intent changes[RM_MOST_OWED]) {
    int32_t count = 0;
    if (inertia->is_throwing && step->at_frame && step->time > inertia->thrown_until)
        changes[count++] = pay_throw(inertia, options->throw_half_life, step->time);
    if (!inertia->owing || step->dt == 0) return count;
    fall_due(inertia, options, step->time);
    for (int32_t id = ROAM_INTENT_TURN; is_owing_from(inertia, id); id++) {
        if (roam_is_zero(inertia->owed[id])) inertia->owing &= ~(1U << id);
        if (roam_is_zero(inertia->due[id])) continue;
        changes[count] = inertia->latest;
        changes[count].id = id;
        changes[count++].amount = inertia->due[id];
        inertia->due[id] = roam_vec(0, 0, 0);
    }
    return count;
}
