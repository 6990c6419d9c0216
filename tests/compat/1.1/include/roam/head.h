/* A head that turns to look at a point, within its limits and no faster than a neck can. It needs no camera.
 *
 *     roam_head head = roam_default_head();
 *     ... every frame, after the animation has posed the skeleton ...
 *     const roam_quat turn = roam_turn_head(&head, &bone_in_world, &shot->view.pose.position, dt);
 *     bone.rotation = roam_times(bone.rotation, turn);
 */
#ifndef ROAM_HEAD_H
#define ROAM_HEAD_H

#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct roam_head {
    size_t size; /* sizeof(roam_head) */

    /* Settings, which may change at any time. */
    roam_vec3 front, up;         /* the bone's own axes, of any length */
    double max_yaw, max_pitch;   /* degrees from rest, either way */
    double lose_yaw, regain_yaw; /* a point is lost beyond the one and found within the other, so it cannot flicker */
    double turn_rate;            /* degrees a second */

    /* State. All 0 is at rest. */
    bool is_lost;      /* there is nothing to look at, and the head is on its way to rest */
    double yaw, pitch; /* degrees to the head's left, and upward */
    double point_yaw;  /* where the point was last seen, in the same way */
} roam_head;

static inline roam_head roam_default_head(void) {
    const roam_head head = {sizeof(roam_head), {0, 0, 1}, {0, 1, 0}, 80, 45, 110, 100, 180, false, 0, 0, 0};
    return head;
}

/* Moves the head on by `dt` seconds. `rest` is the bone in the world as it would be if it looked at nothing, and
 * `point` is NULL for nothing. Returns the rotation from rest, in the bone's own space; it never has any roll. A pose
 * or a point that is not finite counts as nothing to look at, and a head whose settings make no sense stays at rest. */
ROAM_API roam_quat roam_turn_head(roam_head *head, const roam_pose *rest, const roam_vec3 *point, double dt);

#ifdef __cplusplus
}
#endif

#endif
