#include "world/target.h"

#include "base/arithmetic.h"

#define TRUSTED_INTERVALS 3.0 /* a host may miss two samples before the target is taken to have stopped */
#define SHORTEST_INTERVAL 1e-5
#define LEAST_TURN 5e-13 /* the sine of half its angle; less is rounding */

static roam_vec3 axis_of_turn(roam_quat turn) {
    return roam_vec(turn.x, turn.y, turn.z);
}

static void estimate_motion(rm_target *target, double interval, const roam_pose *pose, double longest) {
    const bool is_steady_stream = target->is_known && interval <= TRUSTED_INTERVALS * longest;
    const roam_vec3 step = roam_minus(pose->position, target->pose.position);
    target->interval = is_steady_stream ? interval : longest;
    target->velocity = roam_scaled(step, is_steady_stream ? 1 / interval : 0);
    const roam_quat turn = roam_times(roam_inverse(target->pose.orientation), pose->orientation);
    const bool turns = is_steady_stream && roam_dot(axis_of_turn(turn), axis_of_turn(turn)) > LEAST_TURN * LEAST_TURN;
    target->turn = turns ? turn : roam_identity();
}

void rm_sample_target(rm_target *target, double time, double now, const roam_pose *pose, const roam_vec3 *velocity,
                      double longest) {
    const double interval = time - target->time;
    if (!target->is_known || interval >= SHORTEST_INTERVAL) estimate_motion(target, interval, pose, longest);
    if (target->interval == 0) target->interval = longest;
    if (velocity) target->velocity = *velocity;
    const bool moves = !roam_is_zero(target->velocity) || !roam_is_zero(axis_of_turn(target->turn));
    target->horizon = moves ? rm_lesser(longest, now - time + TRUSTED_INTERVALS * target->interval) : 0;
    target->is_known = true;
    target->time = time;
    target->pose = *pose;
}

void rm_warp_target(rm_target *target, double time, const roam_pose *pose) {
    /* An object on the move goes on the same way by its own lights, as through a portal. */
    const roam_quat turn = roam_times(pose->orientation, roam_inverse(target->pose.orientation));
    const bool is_moving = target->is_known && time - target->time < target->horizon;
    target->velocity = is_moving ? roam_rotate(turn, target->velocity) : roam_vec(0, 0, 0);
    if (!is_moving) *target = (rm_target){.is_known = true, .turn = roam_identity()};
    target->time = time;
    target->pose = *pose;
}

bool rm_target_at(const rm_target *target, double time, roam_pose *pose, roam_vec3 *velocity) {
    *pose = target->is_known ? target->pose : (roam_pose){.orientation = roam_identity()};
    *velocity = roam_vec(0, 0, 0);
    const double age = rm_greater(time - target->time, 0);
    if (age >= 2 * target->horizon) return false;

    /* Past the horizon the guess was wrong, and is taken back as fast as it was made. */
    const double ahead = fmin(age, 2 * target->horizon - age);
    if (age <= target->horizon) *velocity = target->velocity;
    pose->position = roam_along(pose->position, target->velocity, ahead);
    if (ahead == 0 || roam_is_zero(axis_of_turn(target->turn))) return true;
    pose->orientation =
        roam_slerp(pose->orientation, roam_times(pose->orientation, target->turn), ahead / target->interval);
    return true;
}

void rm_motion_of_target(const rm_target *target, double time, roam_vec3 *velocity, roam_vec3 *spin) {
    const bool is_trusted = time - target->time <= target->horizon && target->horizon > 0;
    const roam_vec3 axis = roam_scaled(axis_of_turn(target->turn), target->turn.w < 0 ? -1 : 1);
    *velocity = is_trusted ? target->velocity : roam_vec(0, 0, 0);
    *spin = roam_vec(0, 0, 0);
    if (!is_trusted || roam_is_zero(axis)) return;
    const double rate = 2 * atan2(roam_length(axis), fabs(target->turn.w)) / target->interval;
    *spin = roam_rotate(target->pose.orientation, roam_scaled(roam_unit(axis), rate));
}

double rm_reach_of_target(const rm_target *target, double arm) {
    roam_vec3 velocity, spin;
    rm_motion_of_target(target, target->time, &velocity, &spin);
    return (roam_length(velocity) + roam_length(spin) * arm) * target->horizon;
}
