/* The camera between two keys. On the spline, distance, rotation and field of view are each a cubic in time, whose
 * rates at a key suit the legs on both sides of it. */
#include "path/route.h"

#include <roam/math.h>
#include <string.h>

/* The rate at a key, as a multiple of the leg's mean rate, when the leg changes something by `change` and its
 * neighbour by `other_change`. This is Fritsch and Butland's weighted harmonic mean: it is the same rate from either
 * side, and never above 3, where a cubic would start to overshoot. */
static double rate_at_key(const rm_leg *leg, double change, const rm_leg *other, double other_change) {
    const double own = change * other->duration, theirs = other_change * leg->duration;
    if (!((own > 0 && theirs > 0) || (own < 0 && theirs < 0))) return 0;
    const double weight = (leg->duration + 2 * other->duration) / (3 * (leg->duration + other->duration));
    return 1 / (weight + (1 - weight) * (own / theirs));
}

/* Hermite's cubic from 0 to 1. */
static double cubic_share(double u, double first_rate, double last_rate) {
    return roam_clamp(u * u * (3 - 2 * u) + u * (1 - u) * (first_rate * (1 - u) - last_rate * u), 0, 1);
}

/* `legs` are the one before, the one under way and the one after, here and below. */
static roam_vec3 spline_position(const rm_route *route, int32_t index, const rm_leg legs[3], double u) {
    const rm_arc arc = rm_leg_arc(route, index);
    const double length = rm_arc_length(&arc);
    double rates[2] = {1, 1};
    for (int side = 0; side < 2 && !route->is_steady; side++) {
        const rm_arc other = rm_leg_arc(route, index + 2 * side - 1);
        const double slowing = roam_length(rm_through_corner(arc.chord, other.chord));
        rates[side] = slowing * rate_at_key(&legs[1], length, &legs[2 * side], rm_arc_length(&other));
    }
    return roam_plus(legs[1].from->pose.position, rm_arc_point(&arc, cubic_share(u, rates[0], rates[1])));
}

/* The axis times the angle, the short way round. It is the same in the frames of both keys. */
static roam_vec3 leg_turn(const rm_leg *leg) {
    const roam_quat turn = roam_times(roam_inverse(leg->from->pose.orientation), leg->to->pose.orientation);
    const roam_vec3 axis = roam_vec(turn.x, turn.y, turn.z);
    return roam_scaled(roam_unit(axis), (turn.w < 0 ? -2 : 2) * atan2(roam_length(axis), fabs(turn.w)));
}

static roam_quat rotation_by(roam_vec3 turn, double share) {
    return roam_rotation(roam_unit(turn), share * roam_length(turn));
}

/* A Bezier curve in Kim, Kim and Shin's cumulative form: three turns, each made by a growing share. */
static roam_quat spline_orientation(const rm_leg legs[3], double u) {
    const roam_vec3 turn = leg_turn(&legs[1]);
    const double angle = roam_length(turn);
    roam_vec3 handles[2];
    for (int side = 0; side < 2; side++) {
        const roam_vec3 other = leg_turn(&legs[2 * side]);
        const double rate = rate_at_key(&legs[1], angle, &legs[2 * side], roam_length(other));
        handles[side] = roam_scaled(rm_through_corner(turn, other), rate * angle / 3);
    }
    const roam_quat middle =
        roam_times(roam_times(rotation_by(handles[0], -1), rotation_by(turn, 1)), rotation_by(handles[1], -1));
    roam_quat q = roam_times(legs[1].from->pose.orientation, rotation_by(handles[0], 1 - (1 - u) * (1 - u) * (1 - u)));
    q = roam_times(q, roam_slerp(roam_identity(), middle, u * u * (3 - 2 * u)));
    return roam_normalised(roam_times(q, rotation_by(handles[1], u * u * u)));
}

/* The shortest turn between two level cameras tilts the horizon on the way. This takes the tilt out. */
static roam_quat kept_level(roam_quat q, const rm_leg *leg, double u, roam_vec3 up) {
    const roam_quat from = leg->from->pose.orientation, to = leg->to->pose.orientation;
    const double first = roam_dot(roam_right_of(from), up), last = roam_dot(roam_right_of(to), up);
    if (roam_is_zero(up) || fabs(first) > 1e-3 || fabs(last) > 1e-3) return q;
    const bool rolls_over = fabs(roam_dot(roam_right_of(roam_slerp(from, to, 0.5)), up)) > 0.7;
    if (rolls_over) return q;
    const double tilt = first + (last - first) * u;
    const roam_vec3 right = roam_right_of(q), level = roam_unit(roam_flattened(right, up));
    return roam_normalised(roam_times(roam_arc(right, roam_along(level, up, tilt / sqrt(1 - tilt * tilt))), q));
}

static double leg_zoom(const rm_leg *leg) {
    return leg->from->fov > 0 && leg->to->fov > 0 ? leg->to->fov - leg->from->fov : 0;
}

static double fov_along(const rm_leg *leg, double share) {
    return leg->from->fov > 0 ? leg->from->fov + share * leg_zoom(leg) : leg->to->fov;
}

static double spline_fov(const rm_leg legs[3], double u) {
    const double first_rate = rate_at_key(&legs[1], leg_zoom(&legs[1]), &legs[0], leg_zoom(&legs[0]));
    const double last_rate = rate_at_key(&legs[1], leg_zoom(&legs[1]), &legs[2], leg_zoom(&legs[2]));
    return fov_along(&legs[1], cubic_share(u, first_rate, last_rate));
}

static roam_keyframe sample_route(const rm_route *route, double seconds, roam_vec3 up) {
    if (route->legs == 0 || seconds <= 0) return route->path->keys[0];
    const int32_t index = rm_leg_under_way(route, seconds);
    const rm_leg leg = rm_leg_at(route, index);
    if (seconds >= route->duration || seconds - leg.start >= leg.duration) return *leg.to;
    if (seconds <= leg.start) return *leg.from;
    const double u = (seconds - leg.start) / leg.duration;
    if (!route->is_curved) {
        const roam_pose *const from = &leg.from->pose, *const to = &leg.to->pose;
        const roam_pose pose = {roam_lerp(from->position, to->position, u),
                                roam_slerp(from->orientation, to->orientation, u)};
        return (roam_keyframe){.pose = pose, .fov = fov_along(&leg, u)};
    }
    const rm_leg legs[3] = {rm_leg_at(route, index - 1), leg, rm_leg_at(route, index + 1)};
    const roam_pose pose = {spline_position(route, index, legs, u),
                            kept_level(spline_orientation(legs, u), &leg, u, up)};
    return (roam_keyframe){.pose = pose, .fov = spline_fov(legs, u)};
}

/* How far a clock has run, whose rate climbs from 0 to 1 by a smoothstep that takes `ramp` seconds. */
static double ramped_clock(double seconds, double ramp) {
    if (seconds >= ramp) return seconds - ramp / 2;
    const double u = seconds / ramp;
    return ramp * u * u * u * (1 - u / 2);
}

static double eased_seconds(double seconds, double duration, double in, double out) {
    if (in + out == 0 || seconds <= 0 || seconds >= duration) return seconds;
    const double fit = fmin(duration / (in + out), 1);
    in *= fit;
    out *= fit;
    const double haste = duration / (duration - (in + out) / 2);
    if (seconds <= duration - out) return haste * ramped_clock(seconds, in);
    return duration - haste * ramped_clock(duration - seconds, out);
}

static bool is_usable_vector(roam_vec3 v) {
    return rm_path_accepts(v.x) && rm_path_accepts(v.y) && rm_path_accepts(v.z);
}

/* A sample cannot fail, so whatever makes no sense in a style is left out. */
static roam_path_style usable_style(const roam_path_style *given) {
    roam_path_style style = {0};
    if (given) memcpy(&style, given, given->size < sizeof style ? given->size : sizeof style);
    if (!(style.ease_in > 0 && rm_path_accepts(style.ease_in))) style.ease_in = 0;
    if (!(style.ease_out > 0 && rm_path_accepts(style.ease_out))) style.ease_out = 0;
    if (!is_usable_vector(style.target)) style.flags &= ~(uint32_t)ROAM_PATH_LOOK_AT;
    style.up = is_usable_vector(style.up) ? roam_unit(style.up) : roam_vec(0, 0, 0);
    return style;
}

static roam_quat aimed_at_target(roam_pose pose, const roam_path_style *style) {
    const roam_vec3 forward = roam_unit(roam_minus(style->target, pose.position));
    if (roam_is_zero(forward)) return pose.orientation;
    const bool has_horizon = roam_length(roam_cross(forward, style->up)) > 1e-9;
    return roam_looking(forward, has_horizon ? style->up : roam_up_of(pose.orientation));
}

roam_keyframe roam_path_sample(const roam_path *path, const roam_path_style *style, double seconds) {
    if (path->count == 0) return (roam_keyframe){.pose.orientation = roam_identity()};
    const roam_path_style usable = usable_style(style);
    const rm_route route = rm_route_of(path, usable.flags);
    seconds = seconds > 0 ? fmin(seconds, route.duration) : 0;
    roam_keyframe key =
        sample_route(&route, eased_seconds(seconds, route.duration, usable.ease_in, usable.ease_out), usable.up);
    key.time = path->keys[0].time + seconds;
    if (usable.flags & ROAM_PATH_LOOK_AT) key.pose.orientation = aimed_at_target(key.pose, &usable);
    return key;
}

double roam_path_duration(const roam_path *path, const roam_path_style *style) {
    return rm_route_of(path, usable_style(style).flags).duration;
}

double roam_path_length(const roam_path *path, const roam_path_style *style) {
    const rm_route route = rm_route_of(path, usable_style(style).flags);
    return rm_route_length(&route);
}
