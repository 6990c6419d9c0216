/* What the host tells the camera about its world. */
#include "base/finite.h"
#include "camera/camera.h"

#include <roam/movers.h>

/* No trace can hold a callback, so this is not an event. It only makes the next update ask again. */
static int32_t note_new_world(roam_camera *cam) {
    cam->world_edition++;
    if (!cam->director.has_started) return rm_show_setup(cam);
    rm_refresh(&cam->director);
    rm_stir(&cam->director, 0);
    rm_show_waking(cam);
    return 0;
}

static void set_cast(roam_camera *cam, rm_oracle cast) {
    rm_world *world = &cam->around.world;
    world->cast = cast;
    world->nearby = cast.ask == rm_nearby_cast ? &cam->nearby : NULL;
    cam->director.habit = world->nearby || cast.ask == roam_mesh_cast ? RM_HABIT_REPORTS : RM_HABIT_UNKNOWN;
}

void roam_world(roam_camera *cam, roam_query_fn *cast, void *user) {
    set_cast(cam, (rm_oracle){cast, user, NULL});
    note_new_world(cam);
}

void roam_world_moving(roam_camera *cam, roam_contact_fn *cast, roam_contact_fn *nearest, void *user) {
    set_cast(cam, (rm_oracle){NULL, user, cast});
    cam->around.world.nearest = (rm_oracle){NULL, user, nearest};
    note_new_world(cam);
}

void roam_world_nearest(roam_camera *cam, roam_query_fn *nearest, void *user) {
    cam->around.world.nearest = (rm_oracle){nearest, user, NULL};
    note_new_world(cam);
}

void roam_world_pick(roam_camera *cam, roam_query_fn *pick, void *user) {
    cam->around.world.pick = (rm_oracle){pick, user, NULL};
    note_new_world(cam);
}

void roam_world_up(roam_camera *cam, roam_up_fn *up, void *user) {
    cam->around.world.up = up;
    cam->around.world.up_user = user;
    note_new_world(cam);
}

roam_axes roam_local_axes(const roam_camera *cam, roam_vec3 position) {
    return rm_axes_at(&cam->around, position);
}

/* `word` is the trace's for it. */
static int32_t set_box(roam_camera *cam, const char *word, const roam_box *box, bool *is_set, roam_box *kept) {
    if (box && rm_check_box(cam, box, "the bounds") < 0) return ROAM_ERROR_VALUE;
    if (box ? *is_set && rm_is_same_vec(box->low, kept->low) && rm_is_same_vec(box->high, kept->high) : !*is_set)
        return note_new_world(cam);
    rm_commit_latest(&cam->director);
    cam->world_edition++;
    *is_set = box != NULL;
    *kept = box ? *box : (roam_box){{0, 0, 0}, {0, 0, 0}};
    RM_RECORD(cam, box ? "%s %v %v" : "%s none", word, kept->low, kept->high);
    return rm_show_setup(cam);
}

int32_t roam_bounds(roam_camera *cam, const roam_box *bounds) {
    return set_box(cam, "bounds", bounds, &cam->around.has_bounds, &cam->around.bounds);
}

int32_t roam_outer_bounds(roam_camera *cam, const roam_box *bounds) {
    return set_box(cam, "outer-bounds", bounds, &cam->around.has_outer_bounds, &cam->around.outer_bounds);
}

int32_t roam_world_mesh(roam_camera *cam, const roam_mesh *mesh) {
    roam_box bounds;
    const bool has_bounds = mesh && roam_mesh_bounds(mesh, &bounds);
    if (has_bounds && !(rm_is_sane_vec(bounds.low) && rm_is_sane_vec(bounds.high))) return rm_refuse(cam, "the mesh");

    const rm_lent_mesh lent = {mesh};
    rm_world *world = &cam->around.world;
    rm_start_nearby(&cam->nearby, mesh);
    set_cast(cam, (rm_oracle){mesh ? rm_nearby_cast : NULL, &cam->nearby, NULL});
    world->nearest = (rm_oracle){mesh ? rm_nearby_nearest : NULL, &cam->nearby, NULL};
    world->pick = (rm_oracle){mesh ? roam_mesh_pick : NULL, lent.user, NULL};
    return roam_bounds(cam, has_bounds ? &bounds : NULL);
}

int32_t roam_stand(roam_camera *cam, const roam_vec3 *feet, double heading) {
    if ((feet && !rm_is_sane_vec(*feet)) || !rm_is_sane(heading)) return rm_refuse(cam, "the place to stand");
    rm_commit_latest(&cam->director);
    if (feet) cam->around.stand = *feet;
    RM_RECORD(cam, feet ? "stand %v %g" : "stand none", cam->around.stand, heading);
    cam->around.has_stand = feet != NULL;
    cam->around.stand_heading = heading;
    return rm_show_setup(cam);
}
