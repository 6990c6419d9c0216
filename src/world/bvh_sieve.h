/* Ruling out a leaf's triangles in floats, all at once, before the exact tests in doubles. Each sift returns a bit for
 * every triangle that the query may touch. It errs only toward keeping one, so it never changes an answer. */
#ifndef ROAM_WORLD_BVH_SIEVE_H
#define ROAM_WORLD_BVH_SIEVE_H

#include "world/bvh_leaf.h"

/* Four vectors, one to a lane. */
typedef struct rm_vectors {
    rm_lanes x, y, z;
} rm_vectors;

static RM_INLINE rm_vectors rm_vectors_all(roam_vec3 v) {
    return (rm_vectors){rm_lanes_all((float)v.x), rm_lanes_all((float)v.y), rm_lanes_all((float)v.z)};
}

static RM_INLINE rm_lanes rm_vectors_dot(rm_vectors a, rm_vectors b) {
    return rm_lanes_add(rm_lanes_add(rm_lanes_mul(a.x, b.x), rm_lanes_mul(a.y, b.y)), rm_lanes_mul(a.z, b.z));
}

typedef struct rm_sieve {
    const rm_bvh *bvh;
    bool is_open; /* it keeps everything, as the numbers are too big */
    rm_vectors origin;
    double span;  /* more than the distance from the origin to any corner */
    double error; /* more than floats can put in a length */
} rm_sieve;

/* Adding up every rounding in a sift gives 34 parts in 2^24 of the largest coordinate. The fourth power of a length
 * must fit in a float. */
static RM_INLINE void rm_sieve_for_point(rm_sieve *sieve, const rm_bvh *bvh, roam_vec3 origin) {
    const double size = rm_largest_part(origin) + bvh->shapes.magnitude;
    sieve->bvh = bvh;
    sieve->is_open = size > 0x1p26;
    sieve->origin = rm_vectors_all(sieve->is_open ? roam_vec(0, 0, 0) : origin);
    sieve->span = 2 * size;
    sieve->error = 0x1p-18 * size + 0x1p-50;
}

unsigned rm_sift_for_point(const rm_sieve *sieve, rm_leaf leaf, double radius);

/* Each triangle lies between two planes, which are so far along a normal from the origin. No normal is longer than 1.
 * These are floats and not lanes, so that they need no alignment. */
typedef struct rm_leaf_planes {
    float normals[3][RM_LONGEST_RUN], low[RM_LONGEST_RUN], high[RM_LONGEST_RUN];
} rm_leaf_planes;

rm_leaf_planes rm_planes_of_leaf(const rm_sieve *sieve, rm_leaf leaf);

typedef struct rm_sweep_sieve {
    rm_sieve start;
    rm_vectors axes[3]; /* of the path's frame */
    double radius;
} rm_sweep_sieve;

static RM_INLINE void rm_sieve_for_sweep(rm_sweep_sieve *sieve, const rm_bvh *bvh, const rm_sphere_path *path) {
    rm_sieve_for_point(&sieve->start, bvh, path->origin);
    sieve->axes[0] = rm_vectors_all(path->across[0]);
    sieve->axes[1] = rm_vectors_all(path->across[1]);
    sieve->axes[2] = rm_vectors_all(path->direction);
    sieve->radius = path->radius + 2 * path->slack;
}

unsigned rm_sift_for_sweep(const rm_sweep_sieve *sieve, rm_leaf leaf, double length);

#endif
