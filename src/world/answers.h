/* Asking the host and the movers about the world, and not believing nonsense. */
#ifndef ROAM_WORLD_ANSWERS_H
#define ROAM_WORLD_ANSWERS_H

#include "world/movers.h"

/* It has one callback at most. */
typedef struct rm_oracle {
    roam_query_fn *ask;
    void *user;
    roam_contact_fn *ask_in_time;
} rm_oracle;

typedef struct rm_world {
    rm_oracle cast, nearest, pick;
    roam_up_fn *up;
    void *up_user;
    double epoch; /* the host's time at the camera's start */
    rm_movers movers;
    struct rm_nearby *nearby; /* of the built-in mesh, while that answers the casts; or NULL */
} rm_world;

/* What an engine does with a surface that a sweep starts out overlapping. */
typedef enum rm_habit { RM_HABIT_UNKNOWN, RM_HABIT_REPORTS, RM_HABIT_SKIPS } rm_habit;

/* What goes with every question of a step. */
typedef struct rm_inquiry {
    rm_instant instant;
    rm_habit habit;
} rm_inquiry;

static inline bool rm_can_answer(const rm_oracle *oracle) {
    return oracle->ask || oracle->ask_in_time;
}

static inline bool rm_has_surfaces(const rm_world *world) {
    return rm_can_answer(&world->cast) || world->movers.count > 0;
}

/* ---- host_answers.c: the host alone ---- */

/* A contact that these return is finite and within the query's reach, and has a unit normal. A sweep follows the rule
 * of roam_world for a sphere that starts out touching, whatever the host's engine does. */
bool rm_host_cast(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query, roam_contact *contact);
bool rm_host_nearest(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query, roam_contact *contact);

/* Only the point is set. */
bool rm_host_pick(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query, roam_contact *contact);

/* Tries a sphere of the query's radius on the surface that its ray meets, if there is one. */
rm_habit rm_find_habit(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query);

/* ---- answers.c: the host and the movers ---- */

bool rm_world_cast(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query, roam_contact *contact);
bool rm_world_nearest(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query, roam_contact *contact);

/* A point that this returns is finite, and ahead of the query's origin. */
bool rm_world_pick(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query, roam_vec3 *point);

/* `level` is the camera's own, which the host's callback tips over. */
roam_axes rm_world_axes(const rm_world *world, const roam_axes *level, roam_vec3 position);

#endif
