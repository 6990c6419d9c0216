/* How planning asks the world: at one instant, and counting every question against a budget. */
#ifndef ROAM_ROUTE_SCOUT_H
#define ROAM_ROUTE_SCOUT_H

#include "route/carriage.h"
#include "world/answers.h"
#include "world/character/capsule.h"

typedef struct rm_scout {
    const rm_world *world;
    rm_inquiry inquiry;
    rm_carriage carriage; /* from its own coordinates to the world's */
    roam_axes level;
    double unit; /* world units in a metre */
    bool has_bounds;
    roam_box bounds;
    rm_walker walker;  /* the character's shape; rm_walker_at gives one that can ask */
    double eye_height; /* of the character, upright; world units */
    bool has_plane;    /* with no floor under it, the character walks on a level plane through `plane` */
    roam_vec3 plane;
    double plane_margin; /* how far beyond the bounds that reaches; 0 for no end */
    double fov, aspect;
    const roam_allocator *allocator;
    uint64_t edition; /* of the world: what was learnt of another is out of date */
    int64_t asked, allowed;
} rm_scout;

/* A stage of planning keeps its place in a struct of its own, and works in small pieces while there is budget left. */
typedef enum rm_progress { RM_PAUSED, RM_DONE, RM_NO_MEMORY } rm_progress;

static inline bool rm_has_budget(const rm_scout *scout) {
    return scout->asked < scout->allowed;
}

/* Work that asks nothing takes time too: as much as that many queries. */
static inline void rm_charge(rm_scout *scout, int64_t queries) {
    scout->allowed -= queries;
}

/* For looking at the world before a plan begins, as the last one may have had a plane. */
static inline rm_scout rm_without_plane(const rm_scout *scout) {
    rm_scout copy = *scout;
    copy.has_plane = false;
    return copy;
}

static inline roam_axes rm_scout_axes(const rm_scout *scout, roam_vec3 position) {
    return rm_world_axes(scout->world, &scout->level, position);
}

/* `mask` is a ROAM_MASK_. */
bool rm_scout_cast(rm_scout *scout, roam_vec3 from, roam_vec3 to, double radius, uint32_t mask, roam_hit *hit);

static inline bool rm_knows_nearest(const rm_scout *scout) {
    return rm_can_answer(&scout->world->nearest) || !rm_can_answer(&scout->world->cast);
}

/* The nearest surface point within `radius`. For a host that has no nearest point to offer, it feels with casts. */
bool rm_scout_nearest(rm_scout *scout, roam_vec3 position, double radius, uint32_t mask, roam_hit *hit);

/* Pushes a point until it is `wanted` from every surface, or else midway between two, and returns how far it is then.
 * A body is never pushed upward. */
double rm_push_clear(rm_scout *scout, roam_vec3 *point, double wanted, uint32_t mask);

/* The character, upright for that position, asking through the scout. */
rm_walker rm_walker_at(rm_scout *scout, roam_vec3 position);

#endif
