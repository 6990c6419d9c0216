/* Searching a mesh's triangles, about the mesh's own origin.
 *
 * The leaves come in any order: from a neighbourhood, or from a walk by whichever instructions the processor has. The
 * answer is the same to the bit, because each triangle's own answer depends on nothing else, nothing that could win or
 * tie is passed over, and a tie goes to the triangle that the mesh lists first. */
#ifndef ROAM_WORLD_MESH_SEARCH_H
#define ROAM_WORLD_MESH_SEARCH_H

#include "world/mesh_nearby.h"

/* Beyond anything that a mesh can hold, yet products of six such stay finite. */
#define RM_LARGEST_QUERY 1e40

#define RM_NO_TRIANGLE UINT32_MAX

/* A host that works in floats has only a rough idea of length 1. */
static inline roam_vec3 rm_exact_direction(const roam_query *query) {
    const bool is_exact = fabs(roam_dot(query->direction, query->direction) - 1) <= 4 * DBL_EPSILON;
    return is_exact ? query->direction : roam_unit(query->direction);
}

typedef struct rm_mesh_search {
    const roam_mesh *mesh;
    uint32_t mask;
    const rm_nearby *nearby; /* NULL if it walks */
    rm_nearby_set listed;
    rm_walk walk;
} rm_mesh_search;

/* For all that a probe may touch: along its line, or round its origin. `nearby` may be NULL. Returns false if there is
 * nothing to find. */
static RM_INLINE bool rm_begin_mesh_search(rm_mesh_search *search, const roam_mesh *mesh, const rm_nearby *nearby,
                                           uint32_t mask, const rm_probe *probe, rm_walk_kind kind) {
    search->mesh = mesh;
    search->mask = mask;
    search->nearby = nearby && rm_list_nearby(nearby, probe, &search->listed) ? nearby : NULL;
    if (search->nearby) return !rm_is_empty_set(&search->listed);
    if (kind == RM_WALK_BALL)
        rm_walk_ball(&search->walk, &mesh->triangles, probe->origin);
    else
        rm_walk_line(&search->walk, &mesh->triangles, &probe->origin, &probe->direction, probe->radius);
    return search->walk.at_root;
}

/* Returns how far off anything better can be. */
typedef double rm_leaf_fn(void *user, rm_leaf leaf);

void rm_search_leaves(rm_mesh_search *search, double limit, rm_leaf_fn *visit, void *user);

/* Finds the triangle at a place in a leaf. Returns false if its mask hides it from the query. */
static RM_INLINE bool rm_is_searched(const rm_mesh_search *search, uint32_t place, uint32_t *index) {
    *index = rm_bvh_shape(&search->mesh->triangles, place);
    return !search->mesh->masks || search->mesh->masks[*index] & search->mask;
}

static RM_INLINE rm_triangle rm_searched_triangle(const rm_mesh_search *search, uint32_t index) {
    return rm_triangle_at(&search->mesh->triangles.shapes, index);
}

/* The nearest triangle so far. */
typedef struct rm_best {
    double distance;
    uint32_t index;
} rm_best;

/* A distance of NaN is a miss. */
static RM_INLINE bool rm_improve_best(rm_best *best, double distance, uint32_t index) {
    if (!(distance < best->distance || (distance == best->distance && index < best->index))) return false;
    *best = (rm_best){distance, index};
    return true;
}

/* ---- mesh_ray.c, mesh_sweep.c and mesh_nearest.c. The queries are sound ---- */

bool rm_cast_ray(const roam_mesh *mesh, const rm_nearby *nearby, const roam_query *query, roam_hit *hit);
bool rm_cast_sphere(const roam_mesh *mesh, const rm_nearby *nearby, const roam_query *query, roam_hit *hit);
bool rm_find_nearest_triangle(const roam_mesh *mesh, const rm_nearby *nearby, const roam_query *query, roam_hit *hit);

#endif
