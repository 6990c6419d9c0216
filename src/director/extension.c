#include "director/extension.h"

#include "director/clearance.h"

/* Metres. */
#define SMALL_SNAP 0.035   /* is not worth a swing */
#define NEAREST_COAST 0.6  /* a boom that is coming in does not overshoot its goal to nearer than this */
#define GROWTH_STRIDE 0.35 /* the most that it grows in one of its half-lives */

#define HURRIED_GROWTH 3.0 /* times that stride: in a fall, and once the arm is still, so that it soon rests */
#define HURRIED_EXCESS 2.0 /* times as far past its goal as it aims otherwise, which saves a half-life */
#define GROWTH_RAMP 0.7    /* half-lives in which it gets up to speed */

/* In metres and seconds: toward what is foreseen, and out of what has cut the arm already. */
static const rm_briskness easing_in = {.half_life = 0.07, .top_speed = 6, .acceleration = 120, .excess = 0.03};
static const rm_briskness hurrying_in = {.half_life = 0.04, .top_speed = 11, .acceleration = 180, .excess = 0.1};

/* The eye may stay behind an obstacle for a while, but not go into one, nor let one come through it. Once it has had to
 * move, it waits no more until the arm is clear. */
static bool waits_at(rm_extension *extension, const roam_step *step, const roam_tether *tether, roam_vec3 eye) {
    roam_hit hit;
    const bool waits = extension->has_eye && extension->hidden_for < tether->delay &&
                       !roam_step_cast(step, extension->eye, eye, tether->radius, ROAM_MASK_EYE, &hit) &&
                       rm_is_clear_at(step, eye, tether->radius);
    if (waits)
        extension->eye = eye;
    else
        extension->hidden_for = fmax(extension->hidden_for, tether->delay);
    return waits;
}

/* ---- Plainly ---- */

bool rm_extend_plainly(rm_extension *extension, const roam_step *step, const roam_tether *tether, roam_vec3 head,
                       roam_vec3 end, double dt) {
    const double whole = roam_distance(head, end), length = rm_length_of_leg(&extension->leg, whole);
    const double clear = rm_clear_way(step, head, end, tether->radius);
    extension->hidden_for = clear < whole ? extension->hidden_for + dt : 0;
    if (clear < length && waits_at(extension, step, tether, rm_part_way(head, end, length))) return true;
    const bool is_growing = rm_fit_leg(&extension->leg, tether, clear, whole, dt);
    extension->eye = rm_part_way(head, end, extension->leg.length);
    return is_growing;
}

/* ---- Calmly ---- */

static rm_briskness growing(const roam_tether *tether, bool hurries) {
    const double top_speed = (hurries ? HURRIED_GROWTH : 1) * GROWTH_STRIDE / tether->half_life;
    return (rm_briskness){tether->half_life, top_speed, top_speed / (GROWTH_RAMP * tether->half_life),
                          (hurries ? HURRIED_EXCESS : 1) * easing_in.excess};
}

static double eased_length(rm_extension *extension, double length, double goal, rm_briskness pace, double metre,
                           double dt) {
    if (pace.half_life <= 0) return goal;
    if (extension->speed < 0) pace.acceleration = fmax(pace.acceleration, easing_in.acceleration);
    rm_eased eased = {length / metre, extension->speed};
    rm_close_on(&eased, goal / metre, pace, dt);
    const double least = fmin(fmin(length, goal) / metre, NEAREST_COAST);
    extension->speed = eased.value < least ? 0 : eased.speed;
    return eased.value == goal / metre ? goal : fmax(least, eased.value) * metre;
}

/* For an eye at `length`, past the `hit` that cuts the arm. Returns the length that it can keep. */
static double length_past_cut(rm_extension *extension, const rm_swing_frame *frame, const roam_tether *tether,
                              const roam_hit *hit, double length, double dt) {
    const roam_vec3 eye = rm_part_way(frame->arm->head, rm_swung_end(&extension->swing, frame), length);
    if (waits_at(extension, frame->step, tether, eye)) return length;
    if (length - hit->distance <= SMALL_SNAP * frame->arm->metre) return hit->distance;
    if (extension->has_eye && rm_give_way(&extension->swing, frame, hit, length, dt)) return length;
    extension->speed = 0;
    return hit->distance;
}

bool rm_extend_calmly(rm_extension *extension, const rm_swing_frame *frame, const roam_tether *tether,
                      const rm_foresight *foresight, double dt) {
    const rm_arm *arm = frame->arm;
    rm_relax_swing(&extension->swing, frame, dt);
    const roam_vec3 end = rm_swung_end(&extension->swing, frame);
    const double whole = roam_distance(arm->head, end), before = rm_length_of_leg(&extension->leg, whole);
    roam_hit hit;
    const bool is_cut = roam_step_cast(frame->step, arm->head, end, arm->radius, ROAM_MASK_EYE, &hit);
    const double clear = is_cut ? hit.distance : whole;
    extension->hidden_for = is_cut ? extension->hidden_for + dt : 0;

    const double room = extension->hidden_for < tether->delay ? fmax(clear, before) : clear;
    const double goal = fmin(foresight->goal.length, room);
    const rm_briskness pace = room < before - SMALL_SNAP * arm->metre ? hurrying_in
                              : goal < before                         ? easing_in
                                              : growing(tether, foresight->is_still || foresight->is_falling);
    const double paced_dt = goal < before ? frame->haste * dt : dt;
    double length = fmin(whole, eased_length(extension, before, goal, pace, arm->metre, paced_dt));
    if (length > clear) length = length_past_cut(extension, frame, tether, &hit, length, dt);

    extension->leg = (rm_leg){length < whole, length, 0};
    extension->eye = rm_part_way(arm->head, rm_swung_end(&extension->swing, frame), length);
    return length != fmin(foresight->goal.length, clear) || rm_is_swung(&extension->swing);
}
