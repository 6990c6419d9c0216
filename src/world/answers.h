/* Asking the host about the world, and not believing nonsense. */
#ifndef ROAM_WORLD_ANSWERS_H
#define ROAM_WORLD_ANSWERS_H

#include <roam/math.h>

typedef struct rm_oracle {
    roam_query_fn *ask;
    void *user;
} rm_oracle;

typedef struct rm_world {
    rm_oracle cast, nearest, pick;
    roam_up_fn *up;
    void *up_user;
} rm_world;

/* A hit that these return is finite and within the query's reach, and has a unit normal. */
bool rm_world_cast(const rm_world *world, const roam_query *query, roam_hit *hit);
bool rm_world_nearest(const rm_world *world, const roam_query *query, roam_hit *hit);

/* A point that this returns is finite, and ahead of the query's origin. */
bool rm_world_pick(const rm_world *world, const roam_query *query, roam_vec3 *point);

/* `level` is the camera's own, which the host's callback tips over. */
roam_axes rm_world_axes(const rm_world *world, const roam_axes *level, roam_vec3 position);

#endif
