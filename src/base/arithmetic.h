/* Small sums that the library shares, and that have no place in its public math.h. */
#ifndef ROAM_BASE_ARITHMETIC_H
#define ROAM_BASE_ARITHMETIC_H

#include <float.h>
#include <roam/math.h>

/* Unlike fmin and fmax, these are one instruction. */
static inline double rm_lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double rm_greater(double a, double b) {
    return a > b ? a : b;
}

/* The same angle from -pi to pi. Most are there already, and `remainder` is slow. */
static inline double rm_wrapped(double radians) {
    return fabs(radians) <= ROAM_PI ? radians : remainder(radians, 2 * ROAM_PI);
}

static inline bool rm_is_same_vec(roam_vec3 a, roam_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool rm_is_same_pose(const roam_pose *a, const roam_pose *b) {
    const roam_quat p = a->orientation, q = b->orientation;
    return rm_is_same_vec(a->position, b->position) && p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
}

static inline double rm_quat_dot(roam_quat a, roam_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* To within rounding. */
static inline bool rm_is_unit_quat(roam_quat q) {
    return fabs(rm_quat_dot(q, q) - 1) <= 8 * DBL_EPSILON;
}

/* Whether the step that ends at `time` holds one of `rate` beats a second. They go by the clock, so that a rest does
 * not shift them, and each falls a little before a tick, so that rounding does not. */
static inline bool rm_holds_beat(double time, double dt, double rate) {
    return floor(time * rate + 0.01) != floor((time - dt) * rate + 0.01);
}

#endif
