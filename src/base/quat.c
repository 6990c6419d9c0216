#include "base/arithmetic.h"

roam_quat roam_normalised(roam_quat q) {
    if (rm_is_unit_quat(q)) return q;
    const double square = rm_quat_dot(q, q);
    if (!(square > DBL_MIN && square < DBL_MAX)) return roam_identity();
    const double length = sqrt(square);
    return (roam_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* Shepperd's method: start from the largest component, which is never near 0. */
roam_quat roam_from_axes(roam_vec3 right, roam_vec3 up, roam_vec3 back) {
    const double trace = right.x + up.y + back.z;
    const double wx = up.z - back.y, wy = back.x - right.z, wz = right.y - up.x;
    const double xy = up.x + right.y, xz = back.x + right.z, yz = back.y + up.z;
    if (trace > 0) return roam_normalised((roam_quat){wx, wy, wz, 1 + trace});
    if (right.x >= up.y && right.x >= back.z) return roam_normalised((roam_quat){1 + 2 * right.x - trace, xy, xz, wx});
    if (up.y >= back.z) return roam_normalised((roam_quat){xy, 1 + 2 * up.y - trace, yz, wy});
    return roam_normalised((roam_quat){xz, yz, 1 + 2 * back.z - trace, wz});
}

/* As near to X as can be, so that a view along the Y or the Z axis has X to its right. */
static roam_vec3 perpendicular_to(roam_vec3 direction) {
    const roam_vec3 axis = fabs(direction.x) < 0.9 ? roam_vec(1, 0, 0) : roam_vec(0, 1, 0);
    return roam_unit(roam_flattened(axis, direction));
}

roam_quat roam_looking(roam_vec3 forward, roam_vec3 up) {
    forward = roam_unit(forward);
    if (roam_is_zero(forward)) forward = roam_vec(0, 0, -1);
    const roam_vec3 across = roam_cross(forward, roam_unit(up));
    const roam_vec3 right =
        roam_length(across) > 1e-9 ? roam_unit(roam_flattened(across, forward)) : perpendicular_to(forward);
    return roam_from_axes(right, roam_cross(right, forward), roam_scaled(forward, -1));
}

roam_quat roam_arc(roam_vec3 from, roam_vec3 to) {
    from = roam_unit(from);
    const roam_vec3 halfway = roam_plus(from, roam_unit(to));
    if (roam_length(halfway) < 1e-9 && !roam_is_zero(from)) return roam_rotation(perpendicular_to(from), ROAM_PI);
    const roam_vec3 axis = roam_cross(from, halfway);
    return roam_normalised((roam_quat){axis.x, axis.y, axis.z, roam_dot(from, halfway)});
}

roam_quat roam_slerp(roam_quat a, roam_quat b, double share) {
    const roam_quat turn = roam_times(roam_inverse(a), b);
    const roam_vec3 axis = roam_scaled(roam_vec(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    const double angle = 2 * atan2(roam_length(axis), fabs(turn.w));
    return roam_normalised(roam_times(a, roam_rotation(roam_unit(axis), share * angle)));
}

double roam_angle_between(roam_quat a, roam_quat b) {
    const roam_quat turn = roam_times(roam_inverse(a), b);
    return 2 * atan2(roam_length(roam_vec(turn.x, turn.y, turn.z)), fabs(turn.w));
}
