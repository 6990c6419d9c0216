/* Yaw and pitch, with and without the vertical lock. */
#include "base/arithmetic.h"

/* Roll that rounding alone can explain. Leaving it keeps a level camera the same bit for bit. */
#define ROUNDING_ROLL 1e-14

roam_quat roam_upright(roam_quat q, roam_vec3 up) {
    const roam_vec3 right = roam_right_of(q), top = roam_up_of(q), forward = roam_forward_of(q);
    if (fabs(roam_dot(right, up)) < ROUNDING_ROLL && roam_dot(top, up) > -ROUNDING_ROLL) return q;

    /* At a pole the direction of view says nothing about the heading, so the right side has to. */
    const roam_vec3 across = roam_cross(forward, up);
    const roam_vec3 level = roam_length(across) > 1e-7 ? across : roam_flattened(right, up);
    const roam_vec3 new_right = roam_unit(roam_flattened(level, up));
    const roam_vec3 ahead = roam_cross(up, new_right);
    const roam_vec3 new_forward =
        roam_unit(roam_along(roam_scaled(ahead, fabs(roam_dot(forward, ahead))), up, roam_dot(forward, up)));
    const roam_quat result =
        roam_from_axes(new_right, roam_cross(new_right, new_forward), roam_scaled(new_forward, -1));

    /* q and -q are one orientation, but a host that interpolates them wants no jump. */
    const bool flipped = rm_quat_dot(result, q) < 0;
    return flipped ? (roam_quat){-result.x, -result.y, -result.z, -result.w} : result;
}

double roam_pitch_of(roam_quat q, roam_vec3 up) {
    return atan2(roam_dot(roam_forward_of(q), up), fabs(roam_dot(roam_up_of(q), up)));
}

roam_quat roam_facing(roam_axes axes, double heading, double pitch) {
    const roam_quat to_front = roam_from_axes(axes.side, axes.up, roam_scaled(axes.front, -1));
    const roam_quat y = roam_rotation(roam_vec(0, 1, 0), heading - ROAM_PI),
                    x = roam_rotation(roam_vec(1, 0, 0), pitch);
    const roam_quat turn = {y.w * x.x, y.y * x.w, -y.y * x.x, y.w * x.w}; /* their product, without its zeros */
    return roam_normalised(roam_times(to_front, turn));
}

double roam_heading_of(roam_quat q, roam_axes axes) {
    const roam_vec3 right = roam_right_of(q);
    return atan2(-roam_dot(right, axes.front), -roam_dot(right, axes.side));
}

roam_quat roam_turned_locked(roam_quat q, roam_vec3 up, double yaw, double pitch) {
    q = roam_upright(q, up);
    const double before = roam_pitch_of(q, up);
    const double allowed = roam_clamp(pitch, -ROAM_PI / 2 - before, ROAM_PI / 2 - before);
    const roam_quat pitched = roam_times(q, roam_rotation(roam_vec(1, 0, 0), allowed));
    return roam_normalised(roam_times(roam_rotation(up, -yaw), pitched));
}

roam_quat roam_turned_free(roam_quat q, double yaw, double pitch, double roll) {
    const roam_vec3 turn = {pitch, -yaw, -roll};
    return roam_normalised(roam_times(q, roam_rotation(roam_unit(turn), roam_length(turn))));
}
