/* A world in an engine's coordinates: each question is converted on its way out, and its answer on the way back. */
#include "base/finite.h"
#include "camera/camera.h"

#include <roam/engines.h>

/* A callback's pointer is not const, but those here only read. */
static void *as_user(const void *data) {
    const union {
        const void *data;
        void *user;
    } lent = {data};
    return lent.user;
}

static bool ask_engine(const roam_engine_world *world, roam_query_fn *own, roam_query_fn *of_mesh,
                       const roam_query *query, roam_hit *hit) {
    roam_query asked = *query;
    asked.origin = roam_vec_to_engine(world->engine, query->origin);
    asked.direction = roam_vec_to_engine(world->engine, query->direction);
    roam_hit found = {0};
    if (!(own ? own(world->user, &asked, &found) : of_mesh(as_user(world->mesh), &asked, &found))) return false;
    *hit = (roam_hit){found.distance, roam_vec_from_engine(world->engine, found.point),
                      roam_vec_from_engine(world->engine, found.normal)};
    return true;
}

static bool cast_in_engine(void *user, const roam_query *query, roam_hit *hit) {
    const roam_engine_world *world = user;
    return ask_engine(world, world->cast, roam_mesh_cast, query, hit);
}

static bool nearest_in_engine(void *user, const roam_query *query, roam_hit *hit) {
    const roam_engine_world *world = user;
    return ask_engine(world, world->nearest, roam_mesh_nearest, query, hit);
}

static bool pick_in_engine(void *user, const roam_query *query, roam_hit *hit) {
    const roam_engine_world *world = user;
    return ask_engine(world, world->pick, roam_mesh_pick, query, hit);
}

static void up_in_engine(void *user, const roam_vec3 *position, roam_vec3 *up) {
    const roam_engine_world *world = user;
    const roam_vec3 asked = roam_vec_to_engine(world->engine, *position);
    roam_vec3 found = roam_vec_to_engine(world->engine, *up);
    world->up(world->user, &asked, &found);
    *up = roam_vec_from_engine(world->engine, found);
}

int32_t roam_world_from_engine(roam_camera *cam, const roam_engine_world *world) {
    static const roam_engine_world none = {.size = sizeof none};
    if (!world) world = &none;
    if (world->size < sizeof *world)
        return rm_fail(&cam->problem, ROAM_ERROR_VALUE, 0, "set the size of the world to sizeof(roam_engine_world)");
    if (world->engine < ROAM_ENGINE_NONE || world->engine > ROAM_ENGINE_DIRECT3D) return rm_refuse(cam, "the engine");
    roam_box bounds = {0};
    const bool has_bounds = world->mesh && roam_mesh_bounds(world->mesh, &bounds);
    if (has_bounds && !(rm_is_sane_vec(bounds.low) && rm_is_sane_vec(bounds.high))) return rm_refuse(cam, "the mesh");

    /* All four change before any is asked, as the world that was lent before may be gone. */
    rm_world *answers = &cam->around.world;
    void *user = as_user(world);
    answers->nearest = (rm_oracle){world->nearest || world->mesh ? nearest_in_engine : NULL, user, NULL};
    answers->pick = (rm_oracle){world->pick || world->mesh ? pick_in_engine : NULL, user, NULL};
    answers->up = world->up ? up_in_engine : NULL;
    answers->up_user = user;
    roam_world(cam, world->cast || world->mesh ? cast_in_engine : NULL, user);
    if (!world->mesh) return 0;
    bounds = roam_box_from_engine(world->engine, bounds);
    return roam_bounds(cam, has_bounds ? &bounds : NULL);
}
