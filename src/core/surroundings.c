/* What the host tells the camera about its world, and lends to its rigs. */
#include "base/finite.h"
#include "core/camera.h"

#include <roam/mesh.h>

/* No trace can hold a callback, so this is not an event. It only makes the next update ask again. */
static void note_new_world(roam_camera *cam) {
    if (cam->has_started)
        rm_wake(cam);
    else
        rm_reconfigure(cam);
}

static void set_oracle(roam_camera *cam, rm_oracle *oracle, roam_query_fn *ask, void *user) {
    *oracle = (rm_oracle){ask, user};
    note_new_world(cam);
}

void roam_world(roam_camera *cam, roam_query_fn *cast, void *user) {
    set_oracle(cam, &cam->world.cast, cast, user);
}

void roam_world_nearest(roam_camera *cam, roam_query_fn *nearest, void *user) {
    set_oracle(cam, &cam->world.nearest, nearest, user);
}

void roam_world_pick(roam_camera *cam, roam_query_fn *pick, void *user) {
    set_oracle(cam, &cam->world.pick, pick, user);
}

void roam_world_up(roam_camera *cam, roam_up_fn *up, void *user) {
    cam->world.up = up;
    cam->world.up_user = user;
    note_new_world(cam);
}

int32_t roam_bounds(roam_camera *cam, const roam_box *bounds) {
    if (bounds && !(rm_is_sane_vec(bounds->low) && rm_is_sane_vec(bounds->high))) return rm_refuse(cam, "the bounds");
    if (bounds && (bounds->low.x > bounds->high.x || bounds->low.y > bounds->high.y || bounds->low.z > bounds->high.z))
        return rm_fail(&cam->problem, ROAM_ERROR_VALUE, 0, "the bounds' low corner is above their high one");
    const roam_step *step = &cam->now.step;
    const bool is_same =
        bounds ? step->has_bounds &&
                     roam_distance(bounds->low, step->bounds.low) + roam_distance(bounds->high, step->bounds.high) == 0
               : !step->has_bounds;
    if (is_same) {
        note_new_world(cam);
        return 0;
    }
    rm_commit_latest(cam);
    if (bounds)
        RM_RECORD(cam, "bounds %v %v", bounds->low, bounds->high);
    else
        RM_RECORD(cam, "bounds none");
    cam->now.step.has_bounds = bounds != NULL;
    cam->now.step.bounds = bounds ? *bounds : (roam_box){{0, 0, 0}, {0, 0, 0}};
    rm_reconfigure(cam);
    return 0;
}

int32_t roam_world_mesh(roam_camera *cam, const roam_mesh *mesh) {
    roam_box bounds;
    const bool has_bounds = mesh && roam_mesh_bounds(mesh, &bounds);
    if (has_bounds && !(rm_is_sane_vec(bounds.low) && rm_is_sane_vec(bounds.high))) return rm_refuse(cam, "the mesh");

    /* A callback's pointer is not const, but these three only read. */
    const union {
        const roam_mesh *mesh;
        void *user;
    } lent = {mesh};
    cam->world.cast = (rm_oracle){mesh ? roam_mesh_cast : NULL, lent.user};
    cam->world.nearest = (rm_oracle){mesh ? roam_mesh_nearest : NULL, lent.user};
    cam->world.pick = (rm_oracle){mesh ? roam_mesh_pick : NULL, lent.user};
    return roam_bounds(cam, has_bounds ? &bounds : NULL);
}

int32_t roam_stand(roam_camera *cam, const roam_vec3 *feet, double heading) {
    if ((feet && !rm_is_sane_vec(*feet)) || !rm_is_sane(heading)) return rm_refuse(cam, "the place to stand");
    rm_commit_latest(cam);
    if (feet) {
        RM_RECORD(cam, "stand %v %g", *feet, heading);
        cam->now.step.stand = *feet;
    } else {
        RM_RECORD(cam, "stand none");
    }
    cam->now.step.has_stand = feet != NULL;
    cam->now.step.stand_heading = heading;
    rm_reconfigure(cam);
    return 0;
}

/* ---- Targets ---- */

static int32_t check_target(roam_camera *cam, double time, int32_t id, const roam_pose *pose, rm_rig **rig) {
    if (rm_check_times(cam, time, 0) < 0) return ROAM_ERROR_VALUE;
    const int32_t status = rm_find_rig(cam, id, rig);
    return status < 0 || (pose && rm_is_sane_pose(pose)) ? status : rm_refuse(cam, "the target's pose");
}

static void warp_target(roam_camera *cam, rm_rig *rig, double stamp, const roam_pose *pose) {
    rm_commit_latest(cam);
    rm_aim(cam, rig);
    const roam_pose before = cam->now.step.target;
    rm_warp_target(&rig->target, stamp, pose);
    rm_aim(cam, rig);
    cam->now.step.target_before = before;
    const roam_vec3 jump = roam_minus(cam->now.step.target.position, before.position);
    rm_tell_rig(cam, rig, ROAM_PLACE_WARP, NULL);
    if (rig != cam->live) return;

    /* A blend that is under way goes along, or it would sweep across the whole jump. */
    rm_departure *from = &cam->now.blend.from;
    from->view.pose.position = roam_plus(from->view.pose.position, jump);
    from->next.pose.position = roam_plus(from->next.pose.position, jump);
}

/* A physics step's sample may be older than the latest frame. It keeps its own time, to be carried on from there. */
static double approach_sample(roam_camera *cam, double time, const rm_rig *rig) {
    rm_approach(cam, time);
    const double stamp = fmax(time - cam->epoch, rig->target.is_known ? rig->target.time : 0);
    if (stamp < cam->latest) RM_RECORD(cam, "sampled %g", stamp);
    return stamp;
}

int32_t roam_target(roam_camera *cam, double time, int32_t rig, const roam_pose *pose, const roam_vec3 *velocity) {
    if (velocity && !rm_is_sane_vec(*velocity)) return rm_refuse(cam, "the target's velocity");
    rm_rig *found = NULL;
    const int32_t status = check_target(cam, time, rig, pose, &found);
    if (status < 0) return status;
    const roam_pose unit = {pose->position, roam_normalised(pose->orientation)};
    const double stamp = approach_sample(cam, time, found);
    if (velocity)
        RM_RECORD(cam, "target %p %v %d", &unit, *velocity, (int)found->id);
    else
        RM_RECORD(cam, "target %p %d", &unit, (int)found->id);

    /* The first sample is not a step from the origin. */
    if (!found->target.is_known) warp_target(cam, found, stamp, &unit);
    rm_sample_target(&found->target, stamp, cam->latest, &unit, velocity, found->settings.extrapolation);
    if (found == cam->live) rm_step_to_sample(cam);
    return 0;
}

int32_t roam_warp(roam_camera *cam, double time, int32_t rig, const roam_pose *pose) {
    rm_rig *found = NULL;
    const int32_t status = check_target(cam, time, rig, pose, &found);
    if (status < 0) return status;
    const roam_pose unit = {pose->position, roam_normalised(pose->orientation)};
    const double stamp = approach_sample(cam, time, found);
    RM_RECORD(cam, "warp %p %d", &unit, (int)found->id);
    warp_target(cam, found, stamp, &unit);
    return 0;
}

/* ---- Lending ---- */

static void note_loan(roam_camera *cam, rm_rig *rig) {
    rm_aim(cam, cam->live);
    rm_tell_rig(cam, rig, ROAM_PLACE_OPTION, NULL);
    rm_reconfigure(cam);
}

int32_t roam_lend_path(roam_camera *cam, int32_t rig, const roam_path *path) {
    rm_rig *found = NULL;
    const int32_t status = rm_find_rig(cam, rig, &found);
    if (status < 0) return status;
    rm_commit_latest(cam);
    rm_place_nowhere(cam);
    found->path = path;
    note_loan(cam, found);
    return 0;
}

int32_t roam_lend_views(roam_camera *cam, int32_t rig, const roam_viewpoint *views, size_t count) {
    if (!views) count = 0;
    for (size_t i = 0; i < count; i++)
        if (!rm_is_sane_view(&views[i].view)) return rm_refuse(cam, "a viewpoint");
    rm_rig *found = NULL;
    const int32_t status = rm_find_rig(cam, rig, &found);
    if (status < 0) return status;
    rm_commit_latest(cam);
    RM_RECORD(cam, "new-views");
    for (const roam_viewpoint *point = views; count > 0 && point < views + count; point++)
        RM_RECORD(cam, "view %n %p %g %g %g", point->name, &point->view.pose, point->view.distance, point->view.fov,
                  point->view.height);
    RM_RECORD(cam, "lend-views %d", (int)found->id);
    found->views = views;
    found->view_count = count;
    note_loan(cam, found);
    return 0;
}
