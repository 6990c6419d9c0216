/* Vectors and quaternions, for rig authors and for any host that wants them. Angles here are radians. */
#ifndef ROAM_MATH_H
#define ROAM_MATH_H

#include <math.h>

#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ROAM_PI 3.14159265358979323846

static inline double roam_radians(double degrees) {
    return degrees * (ROAM_PI / 180);
}

static inline double roam_degrees(double radians) {
    return radians * (180 / ROAM_PI);
}

static inline double roam_clamp(double value, double least, double most) {
    return value < least ? least : value > most ? most : value;
}

/* ---- Vectors ---- */

static inline roam_vec3 roam_vec(double x, double y, double z) {
    const roam_vec3 v = {x, y, z};
    return v;
}

static inline roam_vec3 roam_plus(roam_vec3 a, roam_vec3 b) {
    return roam_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline roam_vec3 roam_minus(roam_vec3 a, roam_vec3 b) {
    return roam_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline roam_vec3 roam_scaled(roam_vec3 v, double factor) {
    return roam_vec(v.x * factor, v.y * factor, v.z * factor);
}

/* from + direction * amount */
static inline roam_vec3 roam_along(roam_vec3 from, roam_vec3 direction, double amount) {
    return roam_plus(from, roam_scaled(direction, amount));
}

static inline roam_vec3 roam_lerp(roam_vec3 a, roam_vec3 b, double share) {
    return roam_along(a, roam_minus(b, a), share);
}

static inline double roam_dot(roam_vec3 a, roam_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline roam_vec3 roam_cross(roam_vec3 a, roam_vec3 b) {
    return roam_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double roam_length(roam_vec3 v) {
    return sqrt(roam_dot(v, v));
}

static inline double roam_distance(roam_vec3 a, roam_vec3 b) {
    return roam_length(roam_minus(a, b));
}

static inline bool roam_is_zero(roam_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/* A vector of no length stays so. */
static inline roam_vec3 roam_unit(roam_vec3 v) {
    const double length = roam_length(v);
    return length > 0 ? roam_vec(v.x / length, v.y / length, v.z / length) : roam_vec(0, 0, 0);
}

/* What is left of `v` in the plane that has this unit normal. */
static inline roam_vec3 roam_flattened(roam_vec3 v, roam_vec3 normal) {
    return roam_along(v, normal, -roam_dot(v, normal));
}

/* ---- Quaternions ---- */

static inline roam_quat roam_identity(void) {
    const roam_quat q = {0, 0, 0, 1};
    return q;
}

/* A right-handed rotation about a unit axis. */
static inline roam_quat roam_rotation(roam_vec3 axis, double angle) {
    const double sine = sin(angle / 2);
    const roam_quat q = {axis.x * sine, axis.y * sine, axis.z * sine, cos(angle / 2)};
    return q;
}

/* Rotates by `b`, and then by `a`. */
static inline roam_quat roam_times(roam_quat a, roam_quat b) {
    const roam_quat q = {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                         a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    return q;
}

static inline roam_quat roam_inverse(roam_quat q) {
    const roam_quat inverse = {-q.x, -q.y, -q.z, q.w};
    return inverse;
}

static inline roam_vec3 roam_rotate(roam_quat q, roam_vec3 v) {
    const roam_vec3 axis = {q.x, q.y, q.z};
    const roam_vec3 twice = roam_scaled(roam_cross(axis, v), 2);
    return roam_plus(roam_along(v, twice, q.w), roam_cross(axis, twice));
}

/* A camera's own axes. */
static inline roam_vec3 roam_right_of(roam_quat q) {
    return roam_vec(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y));
}

static inline roam_vec3 roam_up_of(roam_quat q) {
    return roam_vec(2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x));
}

static inline roam_vec3 roam_forward_of(roam_quat q) {
    return roam_vec(-2 * (q.x * q.z + q.w * q.y), -2 * (q.y * q.z - q.w * q.x), 2 * (q.x * q.x + q.y * q.y) - 1);
}

static inline roam_vec3 roam_focus_of(const roam_view *view) {
    return roam_along(view->pose.position, roam_forward_of(view->pose.orientation), view->distance);
}

/* One that has length 1 to within rounding comes back bit for bit. One of no length becomes the identity. */
ROAM_API roam_quat roam_normalised(roam_quat q);

/* The orientation that has these axes, which must be orthonormal. */
ROAM_API roam_quat roam_from_axes(roam_vec3 right, roam_vec3 up, roam_vec3 back);

/* A camera that looks along `forward` with its top toward `up`. Any two vectors give a valid one. */
ROAM_API roam_quat roam_looking(roam_vec3 forward, roam_vec3 up);

/* The shortest rotation that takes the direction of `from` to that of `to`. */
ROAM_API roam_quat roam_arc(roam_vec3 from, roam_vec3 to);

/* At a steady rate, the short way round. A share outside 0 to 1 carries on. */
ROAM_API roam_quat roam_slerp(roam_quat a, roam_quat b, double share);

ROAM_API double roam_angle_between(roam_quat a, roam_quat b);

/* ---- The vertical lock. `up` has length 1 ---- */

/* Takes the roll out of a camera, and turns one that is upside down the right way up. */
ROAM_API roam_quat roam_upright(roam_quat q, roam_vec3 up);

/* How far an upright camera looks above the horizon. */
ROAM_API double roam_pitch_of(roam_quat q, roam_vec3 up);

/* An upright camera. Heading 0 faces away from `axes.front`, and a greater one is a turn to the left. */
ROAM_API roam_quat roam_facing(roam_axes axes, double heading, double pitch);

/* From -pi to pi. It is read from the camera's right side, which has one at the poles too. */
ROAM_API double roam_heading_of(roam_quat q, roam_axes axes);

/* Turns to the right about `up`, and upward as far as the pole. */
ROAM_API roam_quat roam_turned_locked(roam_quat q, roam_vec3 up, double yaw, double pitch);

/* Turns to the right, upward and clockwise about the camera's own axes. */
ROAM_API roam_quat roam_turned_free(roam_quat q, double yaw, double pitch, double roll);

/* ---- Damping. Both are exact, so the length of the steps makes no difference ---- */

/* The share of a gap that is left after `dt`. A half-life of 0 leaves none. */
static inline double roam_decay(double half_life, double dt) {
    return half_life > 0 ? exp2(-dt / half_life) : 0;
}

/* Where a follower is after `dt`, during which its goal moved steadily from `goal_before` to `goal`. */
ROAM_API roam_vec3 roam_damped(roam_vec3 follower, roam_vec3 goal_before, roam_vec3 goal, double half_life, double dt);

#ifdef __cplusplus
}
#endif

#endif
