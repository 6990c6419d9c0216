/* What the library accepts as a number. The limit leaves room to square and multiply without overflow. */
#ifndef ROAM_BASE_FINITE_H
#define ROAM_BASE_FINITE_H

#include "base/arithmetic.h"

#define RM_HUGE 1e30

static inline bool rm_is_sane(double value) {
    return fabs(value) <= RM_HUGE;
}

static inline bool rm_is_sane_vec(roam_vec3 v) {
    return rm_is_sane(v.x) && rm_is_sane(v.y) && rm_is_sane(v.z);
}

static inline bool rm_is_sane_pose(const roam_pose *pose) {
    const double square = rm_quat_dot(pose->orientation, pose->orientation);
    return rm_is_sane_vec(pose->position) && square >= 1 / RM_HUGE && square <= RM_HUGE;
}

/* A distance of 0, and a lens that is all 0, pass: they stand for the camera's own. */
static inline bool rm_is_sane_view(const roam_view *view) {
    return rm_is_sane_pose(&view->pose) && view->distance >= 0 && view->distance <= RM_HUGE && view->fov >= 0 &&
           view->fov < 180 && view->height >= 0 && view->height <= RM_HUGE;
}

#endif
