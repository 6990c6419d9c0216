/* Finding a way through the world: round walls, through doors and up stairs. Nothing is baked. It asks the world only
 * what the camera asks, so it works with a mesh or with a host's callbacks.
 *
 *     roam_go(cam, now, point);                     the camera flies there, or the character walks
 *
 *     roam_planner *planner = roam_planner_create(cam);
 *     roam_plan_tour(planner, NULL, 0);
 *     while (roam_plan(planner, 10000)->status == ROAM_ROUTE_PLANNING) ... draw a frame ...
 *     roam_lend_path(cam, path_rig, roam_plan(planner, 0)->path);
 */
#ifndef ROAM_ROUTE_H
#define ROAM_ROUTE_H

#include "path.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ROAM_ROUTE_NONE, /* nothing has been asked, or the user has taken over */
    ROAM_ROUTE_PLANNING,
    ROAM_ROUTE_GOING,   /* only after roam_go */
    ROAM_ROUTE_REACHED, /* a plan leads all the way; after roam_go, it has arrived */
    ROAM_ROUTE_NO_WAY   /* it leads, or has led, to the nearest place that can be reached */
};

/* ---- Going somewhere ---- */

/* If the live rig has the character or steers it, that walks to the floor at the point. Otherwise the eye flies there.
 * The way is planned over the next frames, which allocates, and again if something moves into it. A move key or a
 * placing call takes over, and so does a drag in flight. It fails under a rig that chooses where its eye is. */
ROAM_API int32_t roam_go(roam_camera *cam, double time, roam_vec3 point);

/* The ROAM_ROUTE_ of the latest roam_go, or ROAM_ERROR_MEMORY. Unless that is ROAM_ROUTE_NONE, `end` gets where it
 * leads: the goal or, once the plan is made, as near as it can get. `end` may be NULL. */
ROAM_API int32_t roam_going(const roam_camera *cam, roam_vec3 *end);

/* ---- Planning a path ---- */

typedef struct roam_planner roam_planner;

/* It plans in the camera's world, with its up, `unit`, bounds and character, and must not outlive it. It keeps what it
 * has learnt until that world changes. Returns NULL if there is no memory. Failures are in roam_error. */
ROAM_API roam_planner *roam_planner_create(roam_camera *cam);
ROAM_API void roam_planner_destroy(roam_planner *planner);

/* Each of these four begins a plan in place of the last; roam_plan does the work. */

/* For the eye. It starts out facing as `from` does or, if that orientation is all zeros, along its way. */
ROAM_API int32_t roam_plan_flight(roam_planner *planner, const roam_pose *from, roam_vec3 to);

/* For the character's feet; the path is that of its eyes. */
ROAM_API int32_t roam_plan_walk(roam_planner *planner, roam_vec3 from, roam_vec3 to);

/* Through every room that can be reached on foot from the floor at `stand`, or round a model that has none. With NULL
 * it chooses where to start. With 0 `seconds` it takes its own time, but leaves rooms out if that is over six minutes.
 */
ROAM_API int32_t roam_plan_tour(roam_planner *planner, const roam_vec3 *stand, double seconds);

/* From the key `index` of a path of yours to the next. The result has those two keys, at the time 0 and as much later
 * as suits the distance and the turn. If the spline would then cross a surface, it has more between them, which go
 * round: along the floor, if both are at the height of the character's eyes. With no way round it has just the two. */
ROAM_API int32_t roam_plan_join(roam_planner *planner, const roam_path *keys, int32_t index);

/* A place in a tour from which it looks round. A plain value. */
typedef struct roam_tour_stop {
    roam_vec3 feet;
    double time;  /* on the path */
    int32_t room; /* from 0 */
} roam_tour_stop;

/* The library owns it, and may add fields at its end. All of it lasts until the next plan is begun. */
typedef struct roam_route {
    int32_t status;        /* ROAM_ROUTE_, or a negative ROAM_ERROR_ code */
    double progress;       /* a guess, from 0 to 1, which never falls */
    int64_t queries;       /* that this plan has asked so far */
    const roam_path *path; /* NULL while it is planning */
    roam_vec3 end;         /* of the eye or the feet */
    double length;         /* of their way; world units */

    /* Of a tour. */
    const roam_tour_stop *stops;
    int32_t stop_count;
    const roam_box *rooms; /* round the floor of each */
    int32_t room_count;
    int32_t rooms_left_out; /* for want of time */
} roam_route;

/* Works on until it has asked about that many more queries; 0 is until it is done. However the work is divided, the
 * result is the same. */
ROAM_API const roam_route *roam_plan(roam_planner *planner, int64_t queries);

#ifdef __cplusplus
}
#endif

#endif
