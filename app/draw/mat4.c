#include "draw/mat4.h"

mat4 mat4_from_floats(const float values[16]) {
    mat4 result;
    for (int i = 0; i < 16; i++) result.m[i] = values[i];
    return result;
}

mat4 mat4_placing(roam_pose pose, double scale) {
    const roam_vec3 x = roam_scaled(roam_right_of(pose.orientation), scale);
    const roam_vec3 y = roam_scaled(roam_up_of(pose.orientation), scale);
    const roam_vec3 z = roam_scaled(roam_forward_of(pose.orientation), -scale);
    const roam_vec3 at = pose.position;
    return (mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}};
}

mat4 mat4_times(const mat4 *a, const mat4 *b) {
    mat4 product = {{0}};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            for (int i = 0; i < 4; i++) product.m[4 * column + row] += a->m[4 * i + row] * b->m[4 * column + i];
    return product;
}

static roam_vec3 row_of(const mat4 *a, int row) {
    return roam_vec(a->m[row], a->m[4 + row], a->m[8 + row]);
}

roam_vec3 mat4_direction(const mat4 *a, roam_vec3 direction) {
    return roam_vec(roam_dot(row_of(a, 0), direction), roam_dot(row_of(a, 1), direction),
                    roam_dot(row_of(a, 2), direction));
}

roam_vec3 mat4_point(const mat4 *a, roam_vec3 point) {
    return roam_plus(mat4_direction(a, point), roam_vec(a->m[12], a->m[13], a->m[14]));
}

overlap mat4_sees(const mat4 *to_clip, const roam_box *box) {
    const double margin = 1.02; /* for the width of points, and for rounding */
    const roam_vec3 centre = roam_lerp(box->low, box->high, 0.5), half = roam_minus(box->high, centre);
    overlap seen = OVERLAP_ALL;
    for (int side = 0; side < 4; side++) { /* the planes w + x, w - x, w + y and w - y */
        const double sign = side % 2 ? -1 : 1;
        const roam_vec3 normal = roam_along(roam_scaled(row_of(to_clip, 3), margin), row_of(to_clip, side / 2), sign);
        const double inside = roam_dot(normal, centre) + margin * to_clip->m[15] + sign * to_clip->m[12 + side / 2];
        const double reach = fabs(normal.x) * half.x + fabs(normal.y) * half.y + fabs(normal.z) * half.z;
        if (inside < -reach) return OVERLAP_NONE;
        if (inside < reach) seen = OVERLAP_SOME;
    }
    return seen;
}
