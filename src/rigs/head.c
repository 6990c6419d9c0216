/* A head that looks at a point. */
#include "base/finite.h"

#include <roam/head.h>

#define OVERHEAD 1e-9 /* radians from the head's up axis, within which a point has no yaw */

/* With `side` to the head's left. Returns false if the settings are of no use. */
static bool read_head_axes(const roam_head *head, roam_axes *axes) {
    if (!head || head->size < sizeof *head || !rm_is_sane_vec(head->front) || !rm_is_sane_vec(head->up)) return false;
    axes->front = roam_unit(head->front);
    axes->side = roam_unit(roam_cross(head->up, axes->front));
    axes->up = roam_cross(axes->front, axes->side);
    return !roam_is_zero(axes->side) && head->max_yaw >= 0 && head->max_pitch >= 0 && head->turn_rate >= 0 &&
           rm_is_sane(head->yaw) && rm_is_sane(head->pitch) && rm_is_sane(head->point_yaw);
}

/* In the bone's space; 0 if there is nothing to see. */
static roam_vec3 head_sight(const roam_pose *rest, const roam_vec3 *point) {
    if (!rest || !point || !rm_is_sane_pose(rest) || !rm_is_sane_vec(*point)) return roam_vec(0, 0, 0);
    return roam_rotate(roam_inverse(roam_normalised(rest->orientation)), roam_minus(*point, rest->position));
}

/* The yaw and the pitch to make for. */
static roam_vec2 aim_head(roam_head *head, roam_axes axes, roam_vec3 sight) {
    const double left = roam_dot(sight, axes.side), ahead = roam_dot(sight, axes.front);
    const double level = hypot(left, ahead), height = roam_dot(sight, axes.up);
    if (level > OVERHEAD * fabs(height)) head->point_yaw = roam_degrees(atan2(left, ahead));
    const double yaw = fabs(head->point_yaw);
    head->is_lost = roam_is_zero(sight) || (head->is_lost ? yaw >= head->regain_yaw : yaw > head->lose_yaw);
    if (head->is_lost) return (roam_vec2){0, 0};
    return (roam_vec2){roam_clamp(head->point_yaw, -head->max_yaw, head->max_yaw),
                       roam_clamp(roam_degrees(atan2(height, level)), -head->max_pitch, head->max_pitch)};
}

roam_quat roam_turn_head(roam_head *head, const roam_pose *rest, const roam_vec3 *point, double dt) {
    roam_axes axes;
    if (!read_head_axes(head, &axes)) return roam_identity();
    const roam_vec2 aim = aim_head(head, axes, head_sight(rest, point));

    /* A slerp would roll on the way. The two axes are at right angles, so this line's length is the angle turned. */
    const double gap = hypot(aim.x - head->yaw, aim.y - head->pitch);
    const double reach = dt > 0 ? fmax(0, head->turn_rate * dt) : 0;
    const bool arrives = gap <= reach;
    head->yaw = arrives ? aim.x : head->yaw + (aim.x - head->yaw) * reach / gap;
    head->pitch = arrives ? aim.y : head->pitch + (aim.y - head->pitch) * reach / gap;
    return roam_times(roam_rotation(axes.up, roam_radians(head->yaw)),
                      roam_rotation(axes.side, roam_radians(-head->pitch)));
}
