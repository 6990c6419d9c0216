/* What the host gives to the rigs that need it: a target, a path, viewpoints. */
#include "base/finite.h"
#include "camera/camera.h"

#include <roam/path.h>

static int32_t sample_target(roam_camera *cam, double time, int32_t rig, const roam_pose *pose,
                             const roam_vec3 *velocity, bool warps) {
    if (velocity && !rm_is_sane_vec(*velocity)) return rm_refuse(cam, "the target's velocity");
    if (!pose || !rm_is_sane_pose(pose)) return rm_refuse(cam, "the target's pose");
    if (rm_follow_schedule(cam, time) < 0) return ROAM_ERROR_VALUE;
    rm_slot *slot = rm_slot_with_id(cam, rig);
    if (!slot) return rm_refuse_rig(cam, rig);
    const roam_pose unit = {pose->position, roam_normalised(pose->orientation)};
    const double stamp = rm_reach_sample(cam, time, slot->target.time);
    if (velocity)
        RM_RECORD(cam, "target %p %v %d", &unit, *velocity, (int)slot->id);
    else
        RM_RECORD(cam, warps ? "warp %p %d" : "target %p %d", &unit, (int)slot->id);
    if (warps)
        rm_give_warp(&cam->director, slot, stamp, &unit);
    else if (rm_give_sample(&cam->director, slot, stamp, &unit, velocity))
        rm_step_to_sample(&cam->director);
    rm_show_waking(cam);
    return 0;
}

static int32_t end_target(roam_camera *cam, double time, int32_t rig) {
    if (rm_follow_schedule(cam, time) < 0) return ROAM_ERROR_VALUE;
    rm_slot *slot = rm_slot_with_id(cam, rig);
    if (!slot) return rm_refuse_rig(cam, rig);
    if (!slot->target.is_known) return 0;
    rm_commit(cam, time);
    RM_RECORD(cam, "target none %d", (int)slot->id);
    rm_end_target(&cam->director, slot);
    return rm_show_move(cam);
}

int32_t roam_target(roam_camera *cam, double time, int32_t rig, const roam_pose *pose, const roam_vec3 *velocity) {
    return pose ? sample_target(cam, time, rig, pose, velocity, false) : end_target(cam, time, rig);
}

int32_t roam_warp(roam_camera *cam, double time, int32_t rig, const roam_pose *pose) {
    return sample_target(cam, time, rig, pose, NULL, true);
}

/* ---- Lending ---- */

/* `what` is NULL when the loan is being taken back. */
static int32_t begin_loan(roam_camera *cam, int32_t rig, uint32_t need, const char *what) {
    const rm_slot *slot = rm_slot_with_id(cam, rig);
    if (!slot) return rm_refuse_rig(cam, rig);
    if (what && !rm_may_need(&slot->rig, need))
        return rm_fail(&cam->problem, ROAM_ERROR_NO_EFFECT, 0, "rig %s has no use for %s", rm_rig_name(&slot->rig),
                       what);
    rm_commit_latest(&cam->director);
    return 0;
}

/* What was lent before may be gone already, so the picture before is the latest shot's. */
static int32_t end_loan(roam_camera *cam, rm_slot *slot) {
    rm_retune(&cam->director, slot, &(rm_departure){.view = cam->frame.shot.view}, ROAM_PLACE_OPTION, NULL);
    return rm_show_setup(cam);
}

int32_t roam_lend_path(roam_camera *cam, int32_t rig, const roam_path *path) {
    const int32_t status = begin_loan(cam, rig, ROAM_NEEDS_PATH, path ? "a path" : NULL);
    if (status < 0) return status;
    rm_slot *slot = rm_slot_with_id(cam, rig);
    for (int32_t i = 0; cam->write && path && i < roam_path_count(path); i++) {
        const roam_view view = roam_path_view(path, i);
        rm_write_line(cam, view.height > 0 ? "path-key %g %p %g %g" : "path-key %g %p %g", roam_path_keys(path)[i].time,
                      &view.pose, view.fov, view.height);
    }
    RM_RECORD(cam, "lend-path %d", (int)slot->id);
    slot->rig.step.visible.path = path;
    return end_loan(cam, slot);
}

int32_t roam_lend_views(roam_camera *cam, int32_t rig, const roam_viewpoint *views, size_t count) {
    if (!views) count = 0;
    for (size_t i = 0; i < count; i++)
        if (!rm_is_sane_view(&views[i].view)) return rm_refuse(cam, "a viewpoint");
    const int32_t status = begin_loan(cam, rig, ROAM_NEEDS_VIEWS, count > 0 ? "viewpoints" : NULL);
    if (status < 0) return status;
    rm_slot *slot = rm_slot_with_id(cam, rig);
    RM_RECORD(cam, "new-views");
    for (const roam_viewpoint *point = views; count > 0 && point < views + count; point++)
        RM_RECORD(cam, "view %n %p %g %g %g", point->name, &point->view.pose, point->view.distance, point->view.fov,
                  point->view.height);
    RM_RECORD(cam, "lend-views %d", (int)slot->id);
    slot->rig.step.visible.views = views;
    slot->rig.step.visible.view_count = count;
    return end_loan(cam, slot);
}
