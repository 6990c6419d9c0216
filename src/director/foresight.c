#include "director/foresight.h"

#include "base/arithmetic.h"
#include "rig/step.h"

#include <string.h>

#define FEELING_RATE 30.0 /* a second */
#define LONG_FALL 7.0     /* m/s; faster than a jump lands. What such a fall has passed is not coming back */
#define SHORTEST_HELD 0.9 /* m; an eye that is nearer does not wait to get away */
#define MOST_HASTE 8.0    /* a turn that is faster still is as good as a cut */

/* Pieces of advice. A stance is held for all that are remembered. */
enum {
    LENGTH_HOLD = 22,
    MOVER_HOLD = 10, /* for which a mover that the scouts have lost is taken to go on */
    STILL_HURRY = 3  /* what one counts for while the arm is still, so that the camera soon comes to rest */
};

static const rm_briskness stance_pace = {.half_life = 0.1, .top_speed = 3, .acceleration = 25, .excess = 0.03};

/* ---- Holding ---- */

static void remember(rm_foresight *foresight, rm_advice advice, size_t count) {
    memmove(foresight->advice + count, foresight->advice, (RM_REMEMBERED - count) * sizeof advice);
    for (size_t i = 0; i < count; i++) foresight->advice[i] = advice;
}

static rm_advice held_advice(const rm_foresight *foresight, double metre) {
    rm_advice held = foresight->advice[0];
    for (int i = 1; i < RM_REMEMBERED; i++) {
        const rm_advice *older = &foresight->advice[i];
        held.stance.shoulder = rm_lesser(held.stance.shoulder, older->stance.shoulder);
        held.stance.height = rm_lesser(held.stance.height, older->stance.height);
        if (i < LENGTH_HOLD) held.length = rm_lesser(held.length, rm_greater(older->length, SHORTEST_HELD * metre));
    }
    return held;
}

/* ---- Feeling ---- */

void rm_start_foresight(rm_foresight *foresight, const roam_step *step, const rm_arm *arm) {
    const rm_advice advice = rm_feel_ahead(step, arm, (rm_arm_motion){0}, (rm_arm_motion){0}, (rm_stance){1, 1});
    *foresight = (rm_foresight){.has_felt = true,
                                .felt = *arm,
                                .is_still = true,
                                .goal = advice,
                                .shoulder = {advice.stance.shoulder, 0},
                                .height = {advice.stance.height, 0}};
    remember(foresight, advice, RM_REMEMBERED);
}

void rm_skip_motion(rm_foresight *foresight, const rm_arm *arm) {
    foresight->felt = *arm;
    foresight->is_still = true;
}

/* It costs nothing unless the world has stirred nearby. */
static void scout(rm_foresight *foresight, const roam_step *step, const rm_arm *arm) {
    const bool is_stirred = step->is_stirred;
    foresight->scouts_wide = is_stirred && !foresight->scouts_wide;
    const rm_arm_motion found = is_stirred ? rm_scout_for_mover(step, arm, foresight->scouts_wide) : (rm_arm_motion){0};
    if (rm_is_still(found) && is_stirred && ++foresight->mover_age < MOVER_HOLD) return;
    foresight->mover = found;
    foresight->mover_age = 0;
}

/* With a delay, what comes between a still body and its eye may be passing by, though the host does not say so. */
static rm_advice patient_advice(rm_advice advice, rm_advice held) {
    if (isfinite(held.length)) return advice;
    return (rm_advice){{advice.stance.shoulder, fmax(advice.stance.height, held.stance.height)}, INFINITY};
}

void rm_update_foresight(rm_foresight *foresight, const roam_step *step, const rm_arm *arm, double hidden_for,
                         double dt) {
    if (!rm_holds_beat(step->time, dt, FEELING_RATE)) return;

    /* A still arm may have been at rest since. */
    const double seconds = foresight->is_still ? fmax(dt, 1 / FEELING_RATE) : step->time - foresight->felt_at;
    const rm_arm_motion motion = rm_motion_between(&foresight->felt, arm, seconds);
    foresight->felt = *arm;
    foresight->felt_at = step->time;
    foresight->motion = motion;
    foresight->is_still = rm_is_still(motion);
    foresight->is_falling = roam_dot(motion.velocity, arm->up) < -LONG_FALL * step->unit;

    scout(foresight, step, arm);
    rm_advice advice = rm_feel_ahead(step, arm, motion, foresight->mover, foresight->goal.stance);
    if (foresight->is_still && rm_is_still(foresight->mover) && hidden_for < arm->delay)
        advice = patient_advice(advice, foresight->goal);
    remember(foresight, advice, foresight->is_falling ? RM_REMEMBERED : foresight->is_still ? STILL_HURRY : 1);
    foresight->goal = held_advice(foresight, arm->metre);
}

double rm_haste_of(const rm_foresight *foresight, const rm_arm *arm, double time) {
    const double foreseen = RM_FASTEST_TURN * rm_lesser(time - foresight->felt_at, 1 / FEELING_RATE);
    const double turned = roam_distance(foresight->felt.right, arm->right);
    return turned > foreseen && foreseen > 0 ? rm_lesser(turned / foreseen, MOST_HASTE) : 1;
}

/* ---- Easing ---- */

static void ease_share(rm_eased *share, double goal, double dt) {
    rm_close_on(share, goal, stance_pace, dt);
    share->value = roam_clamp(share->value, 0, 1);
}

void rm_ease_stance(rm_foresight *foresight, double dt) {
    ease_share(&foresight->shoulder, foresight->goal.stance.shoulder, dt);
    ease_share(&foresight->height, foresight->goal.stance.height, dt);
}

/* ---- Resting ---- */

static bool is_same_stance(rm_stance a, rm_stance b) {
    return a.shoulder == b.shoulder && a.height == b.height;
}

bool rm_is_foresight_settled(const rm_foresight *foresight, const rm_arm *arm) {
    const rm_arm *felt = &foresight->felt;
    const rm_advice *newest = &foresight->advice[0], *goal = &foresight->goal;
    return foresight->is_still && rm_is_still(foresight->mover) && rm_is_same_vec(felt->head, arm->head) &&
           rm_is_same_vec(felt->back, arm->back) && rm_is_same_vec(felt->aside, arm->aside) &&
           goal->length == newest->length && is_same_stance(goal->stance, newest->stance) &&
           is_same_stance(goal->stance, rm_stance_of(foresight));
}
