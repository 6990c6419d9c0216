#include "view/view.h"

#define CUTTING_IN 0.95 /* a line that comes this much nearer the focus than its ends do is replaced by an arc */
#define LEVEL 1e-6      /* radians of roll */
#define NEAR_POLE 0.04  /* 1 less the sine of the pitch at which aiming begins to fade out */

double rm_ease(int32_t easing, double share) {
    const double s = roam_clamp(share, 0, 1);
    switch (easing) {
    case RM_EASE_SMOOTHER: return s * s * s * (10 + s * (6 * s - 15));
    case RM_EASE_OUT: return 1 - (1 - s) * (1 - s) * (1 - s);
    case RM_EASE_LINEAR: return s;
    default: return s * s * (3 - 2 * s);
    }
}

/* ---- Orientations ---- */

static bool is_level(roam_quat q, roam_vec3 up) {
    return fabs(roam_dot(roam_right_of(q), up)) < LEVEL && roam_dot(roam_up_of(q), up) > -LEVEL;
}

/* The part of the rotation from `a` to `b` that is about `up`, as the cosine and sine of half of it, scaled. From one
 * pole to the other that is 0 over 0, so level views go by their right sides. */
static roam_vec2 twist_between(roam_quat a, roam_quat b, roam_vec3 up) {
    if (is_level(a, up) && is_level(b, up)) {
        const roam_vec3 from = roam_right_of(a), to = roam_right_of(b);
        const double half = atan2(roam_dot(roam_cross(from, to), up), roam_dot(from, to)) / 2;
        return (roam_vec2){cos(half), sin(half)};
    }
    const roam_quat turn = roam_times(b, roam_inverse(a));
    return (roam_vec2){turn.w, roam_dot(roam_vec(turn.x, turn.y, turn.z), up)};
}

static double yaw_near(roam_vec2 twist, double expected) {
    return expected + remainder(2 * atan2(twist.y, twist.x) - expected, 2 * ROAM_PI);
}

/* A plain slerp between two level views rolls on the way, so the heading is taken apart from the rest. */
static roam_quat mix_orientations(roam_quat a, roam_quat b, const rm_mix_plan *plan, double share) {
    const roam_vec3 up = plan->up;
    const double yaw = plan->keeps_horizon ? yaw_near(twist_between(a, b, up), plan->yaw) : 0;
    const double pitch = roam_pitch_of(b, up) - roam_pitch_of(a, up);

    /* A slerp through half a turn may take either way round. */
    const bool is_pole_to_pole = plan->keeps_horizon && fabs(pitch) > 3 && is_level(a, up) && is_level(b, up);
    const roam_quat rest = is_pole_to_pole ? roam_times(a, roam_rotation(roam_vec(1, 0, 0), share * pitch))
                                           : roam_slerp(a, roam_times(roam_rotation(up, -yaw), b), share);
    return roam_normalised(roam_times(roam_rotation(up, share * yaw), rest));
}

/* ---- Views ---- */

rm_mix_plan rm_plan_mix(const roam_view *a, const roam_view *b, roam_vec3 up, bool is_arc) {
    const roam_vec2 twist = twist_between(a->pose.orientation, b->pose.orientation, up);
    return (rm_mix_plan){up, is_arc, hypot(twist.x, twist.y) > 1e-3, yaw_near(twist, 0)};
}

bool rm_cuts_in_toward(roam_vec3 from, roam_vec3 to, roam_vec3 focus) {
    const roam_vec3 way = roam_minus(to, from);
    if (roam_dot(way, way) == 0) return false;
    const double share = roam_clamp(roam_dot(roam_minus(focus, from), way) / roam_dot(way, way), 0, 1);
    const double nearer_end = fmin(roam_distance(from, focus), roam_distance(to, focus));
    return roam_distance(roam_along(from, way, share), focus) < CUTTING_IN * nearer_end;
}

bool rm_wants_arc(const roam_view *a, const roam_view *b) {
    const roam_vec3 from = a->pose.position, to = b->pose.position;
    const bool circles = roam_distance(roam_focus_of(a), roam_focus_of(b)) < 1e-3 * roam_distance(from, to);
    return circles || rm_cuts_in_toward(from, to, roam_focus_of(a)) || rm_cuts_in_toward(from, to, roam_focus_of(b));
}

/* A size changes by a steady factor, which looks even and never reaches 0. One that is carried on grows only by a
 * steady amount, as the factor of one that has just left 0 is huge. */
static double mix_sizes(double a, double b, double share) {
    const bool is_by_factor = a > 0 && b > 0 && (share <= 1 || b < a);
    return is_by_factor ? a * exp(fmax(share * log(b / a), -70)) : fmax(0, a + (b - a) * share);
}

roam_view rm_mix_views(const roam_view *a, const roam_view *b, const rm_mix_plan *plan, double share) {
    roam_view mixed = {
        .pose.orientation = mix_orientations(a->pose.orientation, b->pose.orientation, plan, share),
        .distance = mix_sizes(a->distance, b->distance, share),
        .fov = a->fov == b->fov ? a->fov : rm_fov_of_slope(mix_sizes(rm_slope_of(a->fov), rm_slope_of(b->fov), share)),
        .height = mix_sizes(a->height, b->height, share)};
    mixed.pose.position = plan->is_arc ? roam_along(roam_lerp(roam_focus_of(a), roam_focus_of(b), share),
                                                    roam_forward_of(mixed.pose.orientation), -mixed.distance)
                                       : roam_lerp(a->pose.position, b->pose.position, share);
    return mixed;
}

/* 1 in the picture, and fading to 0 half a view beyond its edge, so that nothing jumps when a point leaves it. */
static double prominence(roam_vec3 place) {
    return rm_ease(RM_EASE_SMOOTH, 2 - fmax(fabs(place.x), fabs(place.y)));
}

bool rm_can_keep(const rm_film *film, const roam_view *a, const roam_view *b, roam_vec3 point) {
    roam_vec3 from, to;
    return rm_locate(film, a, point, &from) && rm_locate(film, b, point, &to) && prominence(from) * prominence(to) > 0;
}

/* Yaws and pitches so that the direction `seen` comes to `wanted`. That fades out toward a pole, where it would spin.
 */
static roam_quat aimed(roam_quat q, roam_vec3 up, roam_vec3 seen, roam_vec3 wanted) {
    const roam_vec3 right = roam_unit(roam_flattened(roam_right_of(q), up)), ahead = roam_cross(up, right);
    const double reach = roam_length(roam_flattened(seen, right)), rise = roam_dot(wanted, up);
    const double trust = rm_ease(RM_EASE_SMOOTH, (reach - fabs(rise)) / NEAR_POLE);
    if (trust == 0 || roam_is_zero(right)) return q;
    const double pitch = roam_pitch_of(q, up),
                 needed = asin(rise / reach) - atan2(roam_dot(seen, up), roam_dot(seen, ahead));
    const roam_quat tilt = roam_rotation(right, roam_clamp(pitch + trust * needed, -ROAM_PI / 2, ROAM_PI / 2) - pitch);
    const roam_vec3 from = roam_flattened(roam_rotate(tilt, seen), up), to = roam_flattened(wanted, up);
    const double yaw = atan2(roam_dot(roam_cross(from, to), up), roam_dot(from, to));
    return roam_normalised(roam_times(roam_rotation(up, trust * yaw), roam_times(tilt, q)));
}

roam_view rm_mix_views_keeping(const rm_film *film, const roam_view *a, const roam_view *b, const rm_mix_plan *plan,
                               roam_vec3 point, bool goes_round, double share) {
    roam_view mixed = rm_mix_views(a, b, plan, share), kept = mixed;
    roam_vec3 from, to;
    if (!rm_locate(film, a, point, &from) || !rm_locate(film, b, point, &to)) return mixed;
    const roam_vec3 place = roam_lerp(from, to, share);
    const roam_vec2 clip = {place.x, place.y};
    double depth = from.z > 0 && to.z > 0 ? mix_sizes(from.z, to.z, share) : place.z;

    /* On a line, the eye closes in by a steady factor. */
    if (!goes_round && a->height == 0 && b->height == 0) {
        const double along = fabs(to.z - from.z) > 1e-6 * from.z ? (depth - from.z) / (to.z - from.z) : share;
        const roam_vec3 sight = roam_minus(point, roam_lerp(a->pose.position, b->pose.position, along));
        const roam_vec3 seen = rm_offset_at(film, &mixed, clip, 1);
        kept.pose.orientation = aimed(mixed.pose.orientation, plan->up, roam_unit(seen), roam_unit(sight));
        depth = roam_length(sight) / roam_length(seen);
    }
    const double weight = prominence(from) * prominence(to);
    mixed.pose.position =
        roam_lerp(mixed.pose.position, roam_minus(point, rm_offset_at(film, &kept, clip, depth)), weight);
    const rm_mix_plan toward = rm_plan_mix(&mixed, &kept, plan->up, false);
    mixed.pose.orientation = mix_orientations(mixed.pose.orientation, kept.pose.orientation, &toward, weight);
    return mixed;
}

roam_view rm_swung_view(roam_view view, roam_vec3 pivot, roam_quat turn) {
    view.pose = (roam_pose){roam_plus(pivot, roam_rotate(turn, roam_minus(view.pose.position, pivot))),
                            roam_normalised(roam_times(turn, view.pose.orientation))};
    return view;
}

roam_view rm_carried_over(const roam_view *a, const roam_view *b, roam_vec3 centre, roam_quat *turn) {
    *turn = roam_arc(roam_minus(a->pose.position, centre), roam_minus(b->pose.position, centre));
    return rm_swung_view(*b, centre, roam_inverse(*turn));
}
