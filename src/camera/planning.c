/* The host's calls on a planner, which plans in its camera's world. */
#include "base/finite.h"
#include "camera/camera.h"
#include "route/on_foot.h"
#include "route/planner.h"

#define SHORTEST_TOUR 0.1 /* seconds */
#define LONGEST_TOUR 1e6

/* Gives it the camera's world and character as they are now. */
static void brief_planner(roam_planner *planner) {
    rm_brief_scout(&planner->cam->director, &planner->scout);
    planner->scout.edition = planner->cam->world_edition;
}

roam_planner *roam_planner_create(roam_camera *cam) {
    roam_planner *planner = rm_allocate(&cam->allocator, 1, sizeof *planner);
    if (!planner) {
        rm_fail(&cam->problem, ROAM_ERROR_MEMORY, 0, "no memory for a planner");
        return NULL;
    }
    *planner = (roam_planner){.cam = cam};
    brief_planner(planner);
    return planner;
}

void roam_planner_destroy(roam_planner *planner) {
    if (!planner) return;
    rm_release_planner(planner);
    rm_release(planner->scout.allocator, planner);
}

static int32_t check_ends(roam_planner *planner, roam_vec3 from, roam_vec3 to, bool on_foot) {
    roam_camera *cam = planner->cam;
    if (!rm_is_sane_vec(from)) return rm_refuse(cam, "the start");
    if (!rm_is_sane_vec(to)) return rm_refuse(cam, "the goal");
    brief_planner(planner);
    if (rm_is_within_range(&planner->scout, from, to, on_foot)) return 0;
    return rm_fail(&cam->problem, ROAM_ERROR_VALUE, 0, "the goal is over %d km from the start; is the unit right?",
                   (int)(rm_route_range(on_foot) / 1000));
}

int32_t roam_plan_flight(roam_planner *planner, const roam_pose *from, roam_vec3 to) {
    const bool faces_way = from && rm_quat_dot(from->orientation, from->orientation) == 0;
    if (!from || !(faces_way || rm_is_sane_pose(from))) return rm_refuse(planner->cam, "the start");
    if (check_ends(planner, from->position, to, false) < 0) return ROAM_ERROR_VALUE;
    rm_begin_flight(planner, from, to);
    return 0;
}

int32_t roam_plan_walk(roam_planner *planner, roam_vec3 from, roam_vec3 to) {
    if (check_ends(planner, from, to, true) < 0) return ROAM_ERROR_VALUE;
    rm_begin_walk(planner, from, to);
    return 0;
}

int32_t roam_plan_tour(roam_planner *planner, const roam_vec3 *stand, double seconds) {
    roam_problem *problem = &planner->cam->problem;
    rm_waypoint feet;
    if (stand && !rm_is_sane_vec(*stand)) return rm_refuse(planner->cam, "the start");
    if (!(seconds == 0 || (seconds >= SHORTEST_TOUR && seconds <= LONGEST_TOUR)))
        return rm_fail(problem, ROAM_ERROR_VALUE, 0, "a tour takes from 0.1 to 1000000 seconds, or 0 for its own time");
    brief_planner(planner);
    if (!stand && !planner->scout.has_bounds)
        return rm_fail(problem, ROAM_ERROR_STATE, 0, "a tour needs a start, or the world's bounds");
    rm_scout scout = rm_without_plane(&planner->scout);
    if (stand && !(rm_is_over_ground(&scout, *stand) && rm_find_footing(&scout, *stand, &feet)))
        return rm_fail(problem, ROAM_ERROR_VALUE, 0, "there is no floor with room to stand at the start of the tour");
    if (!rm_begin_tour(planner, stand ? &feet : NULL, seconds))
        return rm_fail(problem, ROAM_ERROR_MEMORY, 0, "no memory to plan a tour");
    return 0;
}

int32_t roam_plan_join(roam_planner *planner, const roam_path *keys, int32_t index) {
    roam_problem *problem = &planner->cam->problem;
    if (!keys || index < 0 || index >= roam_path_count(keys) - 1)
        return rm_fail(problem, ROAM_ERROR_VALUE, 0, "the path has no key %d with another after it", (int)index);
    brief_planner(planner);
    return rm_begin_join(planner, keys, index) ? 0 : rm_fail(problem, ROAM_ERROR_MEMORY, 0, "no memory to join keys");
}

const roam_route *roam_plan(roam_planner *planner, int64_t queries) {
    if (planner->route.status != ROAM_ROUTE_PLANNING) return &planner->route;
    brief_planner(planner);
    const roam_route *route = rm_work_on_plan(planner, queries);
    if (route->status == ROAM_ERROR_MEMORY)
        rm_fail(&planner->cam->problem, ROAM_ERROR_MEMORY, 0, "no memory to plan a route");
    return route;
}

/* ---- The camera's own journey ---- */

int32_t roam_go(roam_camera *cam, double time, roam_vec3 point) {
    if (!rm_is_sane_vec(point)) return rm_refuse(cam, "the goal");
    if (rm_check_times(cam, time, 0) < 0) return ROAM_ERROR_VALUE;
    if (!cam->director.live) return rm_refuse_rig(cam, ROAM_LIVE);
    rm_commit(cam, time);
    RM_RECORD(cam, "go %v", point);
    if (!rm_can_go(&cam->director))
        return rm_fail(&cam->problem, ROAM_ERROR_NO_EFFECT, 0,
                       "rig %s has no character to walk, and chooses where its eye is",
                       rm_rig_name(&cam->director.live->rig));
    rm_go(&cam->director, point);
    return rm_show_move(cam);
}

int32_t roam_going(const roam_camera *cam, roam_vec3 *end) {
    const rm_journey *journey = &cam->director.journey;
    if (end && journey->status != ROAM_ROUTE_NONE) *end = rm_carry_point(&journey->carriage, journey->end);
    return journey->status;
}
