/* A neighbourhood: the leaves of a mesh within a ball, gathered once for the many short queries that a camera makes
 * there. It changes how soon an answer comes, and never a bit of it, so it is no part of anyone's state. A mesh is
 * shared between threads, so each caller keeps its own. */
#ifndef ROAM_WORLD_MESH_NEARBY_H
#define ROAM_WORLD_MESH_NEARBY_H

#include "world/bvh_sieve.h"
#include "world/mesh.h"

enum { RM_NEARBY_WORDS = 2, RM_NEARBY_LEAVES = 64 * RM_NEARBY_WORDS, RM_NEARBY_SLICES = 64 };

/* A bit for each leaf. */
typedef struct rm_nearby_set {
    uint64_t words[RM_NEARBY_WORDS];
} rm_nearby_set;

static inline bool rm_is_empty_set(const rm_nearby_set *set) {
    uint64_t any = 0;
    for (int i = 0; i < RM_NEARBY_WORDS; i++) any |= set->words[i];
    return any == 0;
}

/* Flat. Its places are about the mesh's origin. */
typedef struct rm_nearby {
    const roam_mesh *mesh;
    roam_vec3 centre;
    double radius;  /* 0 until something is gathered */
    bool is_listed; /* it is not if the ball has too many leaves, or is too small for where it is */
    double density; /* slices in a unit */
    rm_leaf leaves[RM_NEARBY_LEAVES];
    rm_leaf_planes planes[RM_NEARBY_LEAVES]; /* from the centre */

    /* The cube round the ball is sliced along each axis. These are the leaves that begin in a slice or before it, and
     * those that end in it or after it. So six of the sets give the leaves that meet any box. */
    rm_nearby_set begun[3][RM_NEARBY_SLICES], unfinished[3][RM_NEARBY_SLICES];
} rm_nearby;

/* Makes it empty. The mesh may be NULL. */
void rm_start_nearby(rm_nearby *nearby, const roam_mesh *mesh);

/* Makes it hold a ball in the world's coordinates. It gathers with room to spare, so most calls have nothing to do. */
void rm_gather_nearby(rm_nearby *nearby, roam_vec3 centre, double radius);

/* roam_mesh_cast and roam_mesh_nearest for an rm_nearby, which they only read. A query may go anywhere. */
bool rm_nearby_cast(void *nearby, const roam_query *query, roam_hit *hit);
bool rm_nearby_nearest(void *nearby, const roam_query *query, roam_hit *hit);

/* ---- For the mesh's queries ---- */

/* All that is within `radius` of a stretch of a line. */
typedef struct rm_probe {
    roam_vec3 origin, direction;
    double length, radius;
} rm_probe;

/* The leaves that a probe may touch. Returns false if it may touch some that are not listed. */
bool rm_list_nearby(const rm_nearby *nearby, const rm_probe *probe, rm_nearby_set *set);

#endif
