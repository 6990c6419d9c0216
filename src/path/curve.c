/* The camera between two keys. On the spline, distance, rotation and lens are each a cubic in time, whose
 * rates at a key suit the stretches on both sides of it. */
#include "path/timeline.h"

/* The rate at a key, as a multiple of the stretch's mean rate, when the stretch changes something by `change` and its
 * neighbour by `other_change`. This is Fritsch and Butland's weighted harmonic mean: it is the same rate from either
 * side, and never above 3, where a cubic would start to overshoot. */
static double rate_at_key(const rm_stretch *stretch, double change, const rm_stretch *other, double other_change) {
    const double own = change * other->duration, theirs = other_change * stretch->duration;
    if (!((own > 0 && theirs > 0) || (own < 0 && theirs < 0))) return 0;
    const double weight = (stretch->duration + 2 * other->duration) / (3 * (stretch->duration + other->duration));
    return 1 / (weight + (1 - weight) * (own / theirs));
}

/* The same at constant speed. A stretch that lingers for its turn meets its neighbour's speed, as far as it can. */
static double steady_rate_at_key(const rm_stretch *stretch, double length, const rm_stretch *other,
                                 double other_length) {
    const double own = length * other->duration, theirs = other_length * stretch->duration;
    return own > 0 ? roam_clamp(theirs / own, 1, 3) : 1;
}

/* Hermite's cubic from 0 to 1. */
static double cubic_share(double u, double first_rate, double last_rate) {
    return roam_clamp(u * u * (3 - 2 * u) + u * (1 - u) * (first_rate * (1 - u) - last_rate * u), 0, 1);
}

/* `stretches` are the one before, the one under way and the one after, here and below. */
static roam_vec3 spline_position(const rm_timeline *timeline, int32_t index, const rm_stretch stretches[3], double u) {
    const rm_arc arc = rm_stretch_arc(timeline, index);
    const double length = rm_arc_length(&arc);
    double rates[2];
    for (int side = 0; side < 2; side++) {
        const rm_arc other = rm_stretch_arc(timeline, index + 2 * side - 1);
        const double other_length = rm_arc_length(&other);
        const double slowing = roam_length(rm_tangent_between(arc.chord, other.chord, timeline->up));
        rates[side] = timeline->is_steady
                          ? steady_rate_at_key(&stretches[1], length, &stretches[2 * side], other_length)
                          : slowing * rate_at_key(&stretches[1], length, &stretches[2 * side], other_length);
    }
    return roam_plus(stretches[1].from.pose.position, rm_arc_point(&arc, cubic_share(u, rates[0], rates[1])));
}

/* The axis times the angle, the short way round. It is the same in the frames of both keys. */
static roam_vec3 stretch_turn(const rm_stretch *stretch) {
    const roam_quat turn = roam_times(roam_inverse(stretch->from.pose.orientation), stretch->to.pose.orientation);
    const roam_vec3 axis = roam_vec(turn.x, turn.y, turn.z);
    return roam_scaled(roam_unit(axis), (turn.w < 0 ? -2 : 2) * atan2(roam_length(axis), fabs(turn.w)));
}

static roam_quat rotation_by(roam_vec3 turn, double share) {
    return roam_rotation(roam_unit(turn), share * roam_length(turn));
}

/* A Bezier curve in Kim, Kim and Shin's cumulative form: three turns, each made by a growing share. */
static roam_quat spline_orientation(const rm_stretch stretches[3], double u) {
    const roam_vec3 turn = stretch_turn(&stretches[1]);
    const double angle = roam_length(turn);
    roam_vec3 handles[2];
    for (int side = 0; side < 2; side++) {
        const roam_vec3 other = stretch_turn(&stretches[2 * side]);
        const double rate = rate_at_key(&stretches[1], angle, &stretches[2 * side], roam_length(other));
        handles[side] = roam_scaled(rm_through_corner(turn, other), rate * angle / 3);
    }
    const roam_quat middle =
        roam_times(roam_times(rotation_by(handles[0], -1), rotation_by(turn, 1)), rotation_by(handles[1], -1));
    roam_quat q =
        roam_times(stretches[1].from.pose.orientation, rotation_by(handles[0], 1 - (1 - u) * (1 - u) * (1 - u)));
    q = roam_times(q, roam_slerp(roam_identity(), middle, u * u * (3 - 2 * u)));
    return roam_normalised(roam_times(q, rotation_by(handles[1], u * u * u)));
}

/* The shortest turn between two level cameras tilts the horizon on the way. This takes the tilt out. */
static roam_quat kept_level(roam_quat q, const rm_stretch *stretch, double u, roam_vec3 up) {
    const roam_quat from = stretch->from.pose.orientation, to = stretch->to.pose.orientation;
    const double first = roam_dot(roam_right_of(from), up), last = roam_dot(roam_right_of(to), up);
    if (roam_is_zero(up) || fabs(first) > 1e-3 || fabs(last) > 1e-3) return q;
    const bool rolls_over = fabs(roam_dot(roam_right_of(roam_slerp(from, to, 0.5)), up)) > 0.7;
    if (rolls_over) return q;
    const double tilt = first + (last - first) * u;
    const roam_vec3 right = roam_right_of(q), level = roam_unit(roam_flattened(right, up));
    return roam_normalised(roam_times(roam_arc(right, roam_along(level, up, tilt / sqrt(1 - tilt * tilt))), q));
}

/* x is the field of view, and y the height. */
static roam_vec2 stretch_zoom(const rm_stretch *stretch) {
    if (!rm_has_lens(&stretch->from) || !rm_has_lens(&stretch->to)) return (roam_vec2){0, 0};
    return (roam_vec2){stretch->to.fov - stretch->from.fov, stretch->to.height - stretch->from.height};
}

static rm_key with_lens_along(roam_pose pose, const rm_stretch *stretch, roam_vec2 share) {
    const rm_key *const first = rm_has_lens(&stretch->from) ? &stretch->from : &stretch->to;
    const roam_vec2 zoom = stretch_zoom(stretch);
    return (rm_key){0, pose, first->fov + share.x * zoom.x, first->height + share.y * zoom.y, NULL};
}

static roam_vec2 spline_zoom_share(const rm_stretch stretches[3], double u) {
    const roam_vec2 zoom = stretch_zoom(&stretches[1]);
    roam_vec2 rates[2];
    for (int side = 0; side < 2; side++) {
        const roam_vec2 other = stretch_zoom(&stretches[2 * side]);
        rates[side].x = rate_at_key(&stretches[1], zoom.x, &stretches[2 * side], other.x);
        rates[side].y = rate_at_key(&stretches[1], zoom.y, &stretches[2 * side], other.y);
    }
    return (roam_vec2){cubic_share(u, rates[0].x, rates[1].x), cubic_share(u, rates[0].y, rates[1].y)};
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

rm_key rm_curve_at(const rm_timeline *timeline, const roam_path_style *style, double seconds) {
    seconds = eased_seconds(seconds, timeline->duration, style->ease_in, style->ease_out);
    if (timeline->stretches == 0 || seconds <= 0) return rm_key_at(timeline->path, 0);
    const int32_t index = rm_stretch_under_way(timeline, seconds);
    const rm_stretch stretch = rm_stretch_at(timeline, index);
    if (seconds >= timeline->duration || seconds - stretch.start >= stretch.duration) return stretch.to;
    if (seconds <= stretch.start) return stretch.from;
    const double u = (seconds - stretch.start) / stretch.duration;
    if (!timeline->is_curved) {
        const roam_pose *const from = &stretch.from.pose, *const to = &stretch.to.pose;
        const roam_pose pose = {roam_lerp(from->position, to->position, u),
                                roam_slerp(from->orientation, to->orientation, u)};
        return with_lens_along(pose, &stretch, (roam_vec2){u, u});
    }
    const rm_stretch stretches[3] = {rm_stretch_at(timeline, index - 1), stretch, rm_stretch_at(timeline, index + 1)};
    const roam_pose pose = {spline_position(timeline, index, stretches, u),
                            kept_level(spline_orientation(stretches, u), &stretch, u, style->up)};
    return with_lens_along(pose, &stretch, spline_zoom_share(stretches, u));
}
