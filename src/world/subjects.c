#include "world/subjects.h"

#include "base/arithmetic.h"

#define SUDDEN_SPEED 40.0 /* m/s gained from one sample to the next */

/* A subject that has been put somewhere else, or whose id has passed to another, must not be carried on that way. */
static bool has_leapt(const rm_subject *before, const rm_target *after, double unit) {
    const double change =
        fmin(roam_distance(after->velocity, before->motion.velocity), roam_distance(after->velocity, before->stride));
    return change > SUDDEN_SPEED * unit && change * after->interval > before->radius;
}

bool rm_sample_subject(rm_subjects *subjects, int32_t id, double time, double now, const roam_vec3 *centre,
                       double radius, double longest, double unit) {
    rm_subject *subject = &subjects->list[id - 1];
    const rm_subject before = *subject;
    if (!centre) {
        *subject = (rm_subject){0};
        return before.motion.is_known;
    }
    rm_target *motion = &subject->motion;
    rm_sample_target(motion, fmax(time, motion->time), now, &(roam_pose){*centre, roam_identity()}, NULL, longest);
    subject->radius = radius;
    subject->stride = motion->velocity;
    if (has_leapt(&before, motion, unit)) motion->velocity = roam_vec(0, 0, 0);
    subjects->moving_until = fmax(subjects->moving_until, motion->time + 2 * motion->horizon);
    return !before.motion.is_known || before.motion.horizon > 0 || before.radius != radius ||
           !rm_is_same_vec(before.motion.pose.position, *centre);
}
