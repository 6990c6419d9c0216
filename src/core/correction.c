#include "core/correction.h"

#define SHOULDER_ROOM 1.5   /* radii, so that a boom that starts beside a wall can still run along it */
#define SIGHT_RADIUS 0.25   /* radii */
#define REGROWTH_EXCESS 0.2 /* radii past its goal that a leash aims for, so that it arrives */

enum { SIGHT_HALVINGS = 12, MOST_ROOT_SHOVES = 3 };

static double clear_way(const roam_step *step, roam_vec3 from, roam_vec3 to, double radius) {
    roam_hit hit;
    return roam_step_cast(step, from, to, radius, ROAM_MASK_EYE, &hit) ? hit.distance : roam_distance(from, to);
}

static roam_vec3 part_way(roam_vec3 from, roam_vec3 to, double length) {
    const double whole = roam_distance(from, to);
    return length >= whole ? to : roam_lerp(from, to, length / whole);
}

roam_vec3 rm_head_of_tether(const roam_step *step, const roam_tether *tether) {
    const roam_vec3 up = roam_step_up(step, tether->root);
    return roam_along(tether->root, up, roam_dot(roam_minus(tether->shoulder, tether->root), up));
}

/* ---- Leashes ---- */

/* Its length after `dt` of growing toward `goal`. The growth itself starts gently. */
static double grown_length(const rm_leash *leash, const roam_tether *tether, double goal, double dt) {
    if (!leash->is_short || leash->length >= goal || tether->half_life <= 0) return goal;
    const double keenness = fmin(1, (leash->slack_for + dt / 2) / tether->half_life);
    const double gap = goal + REGROWTH_EXCESS * tether->radius - leash->length;
    return fmin(goal, leash->length + gap * (1 - roam_decay(tether->half_life, keenness * dt)));
}

/* Returns whether it has further to grow. */
static bool set_leash(rm_leash *leash, double length, double clear, double whole, double dt) {
    const bool is_pulled = !leash->is_short || length < leash->length;
    *leash = (rm_leash){length < whole, length, is_pulled ? 0 : leash->slack_for + dt};
    return length < clear;
}

bool rm_restrain_eye(rm_leash *leash, const roam_step *step, const roam_tether *tether, double dt, roam_vec3 *eye) {
    const double clear = clear_way(step, tether->root, *eye, tether->radius);
    const double length = grown_length(leash, tether, clear, dt), whole = roam_distance(tether->root, *eye);
    *eye = part_way(tether->root, *eye, length);
    return set_leash(leash, length, clear, whole, dt);
}

/* ---- The boom ---- */

void rm_clear_root(const roam_step *step, roam_tether *tether, roam_vec3 *eye) {
    const roam_vec3 before = tether->root;
    roam_hit hit;
    for (int i = 0;
         i < MOST_ROOT_SHOVES && roam_step_nearest(step, tether->root, 0.99 * tether->radius, ROAM_MASK_EYE, &hit); i++)
        tether->root = roam_along(hit.point, hit.normal, tether->radius);
    const roam_vec3 shove = roam_minus(tether->root, before);
    tether->shoulder = roam_plus(tether->shoulder, shove);
    *eye = roam_plus(*eye, shove);
}

static bool is_in_sight(const roam_step *step, const roam_tether *tether, roam_vec3 head, roam_vec3 eye) {
    roam_hit hit;
    return !roam_step_cast(step, head, eye, SIGHT_RADIUS * tether->radius, ROAM_MASK_EYE, &hit);
}

/* How far the eye can go from `start` toward `end`, up to `length`, and be seen from `head`. */
static double way_in_sight(const roam_step *step, const roam_tether *tether, roam_vec3 head, roam_vec3 start,
                           roam_vec3 end, double length) {
    if (is_in_sight(step, tether, head, part_way(start, end, length))) return length;
    double seen = 0, hidden = length;
    for (int i = 0; i < SIGHT_HALVINGS; i++) {
        const double middle = (seen + hidden) / 2;
        *(is_in_sight(step, tether, head, part_way(start, end, middle)) ? &seen : &hidden) = middle;
    }
    return seen;
}

/* A boom on the shoulder can be clear while a corner hides the body. Returns how much of `length` is in sight. */
static double length_in_sight(const roam_step *step, const roam_tether *tether, roam_vec3 end, double length) {
    const roam_vec3 head = rm_head_of_tether(step, tether);
    const bool is_central = roam_distance(head, tether->shoulder) < SIGHT_RADIUS * tether->radius;
    return is_central ? length : way_in_sight(step, tether, head, tether->shoulder, end, length);
}

/* The eye may wait behind an obstacle for a while, but not go into one. */
static bool may_wait(const rm_correction *correction, const roam_step *step, const roam_tether *tether, roam_vec3 eye) {
    roam_hit hit;
    return correction->has_eye && correction->hidden_for < tether->delay &&
           !roam_step_cast(step, correction->eye, eye, tether->radius, ROAM_MASK_EYE, &hit);
}

static bool correct_boom(rm_correction *correction, const roam_step *step, const roam_tether *tether, double dt,
                         roam_vec3 *eye) {
    rm_leash *leash = &correction->boom;
    const double whole = roam_distance(tether->shoulder, *eye);
    const double clear = length_in_sight(step, tether, *eye, clear_way(step, tether->shoulder, *eye, tether->radius));
    const double present = leash->is_short ? fmin(leash->length, whole) : whole;
    correction->hidden_for = clear < whole ? correction->hidden_for + dt : 0;
    if (clear < present && may_wait(correction, step, tether, part_way(tether->shoulder, *eye, present))) {
        *eye = part_way(tether->shoulder, *eye, present);
        return true;
    }
    double length = grown_length(leash, tether, clear, dt);
    const bool is_growing = length < clear;
    if (is_growing) length = length_in_sight(step, tether, *eye, length);
    const bool is_held = is_growing && dt > 0 && length <= present;
    if (clear < present) correction->hidden_for = fmax(correction->hidden_for, tether->delay);
    *eye = part_way(tether->shoulder, *eye, length);
    return set_leash(leash, length, clear, whole, dt) && !is_held;
}

bool rm_correct_eye(rm_correction *correction, const roam_step *step, const roam_tether *tether, double dt,
                    roam_vec3 *eye) {
    roam_tether leg = *tether;
    leg.radius *= SHOULDER_ROOM;
    roam_vec3 shoulder = leg.shoulder;
    bool is_moving = rm_restrain_eye(&correction->shoulder, step, &leg, dt, &shoulder);
    *eye = roam_plus(*eye, roam_minus(shoulder, tether->shoulder));

    leg.radius = tether->radius;
    leg.shoulder = shoulder;
    is_moving |= correct_boom(correction, step, &leg, dt, eye);
    correction->has_eye = true;
    correction->eye = *eye;
    return is_moving;
}

roam_vec3 rm_nudged_eye(const roam_step *step, const roam_tether *tether, roam_vec3 eye, roam_vec3 wanted) {
    const double clear = clear_way(step, eye, wanted, tether->radius);
    const bool is_watched = is_in_sight(step, tether, tether->root, eye);
    return part_way(eye, wanted, is_watched ? way_in_sight(step, tether, tether->root, eye, wanted, clear) : clear);
}
