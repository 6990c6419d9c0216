/* A leaf's triangles, one to a lane. */
#ifndef ROAM_WORLD_BVH_LEAF_H
#define ROAM_WORLD_BVH_LEAF_H

#include "world/bvh.h"

/* A bit for each. */
static RM_INLINE unsigned rm_whole_leaf(rm_leaf leaf) {
    return (1U << (leaf.end - leaf.first)) - 1;
}

static RM_INLINE void rm_load_corner(rm_lanes to[3], const float *a, const float *b, const float *c, const float *d) {
    rm_lanes_from_points(to, (const float *const[]){a, b, c, d});
}

/* The x, y and z of each corner. Lanes that are left over repeat one of them. */
static RM_INLINE void rm_load_leaf(const rm_bvh *bvh, rm_leaf leaf, rm_lanes corners[3][3]) {
    const size_t first = leaf.first, last = leaf.end - 1 - leaf.first;
    size_t triangles[RM_LONGEST_RUN] = {first, first + (last > 0), first + (last & 2), first + last};
    if (bvh->order)
        for (int i = 0; i < RM_LONGEST_RUN; i++) triangles[i] = bvh->order[triangles[i]];
    const float *const xyz = bvh->shapes.vertices;
    const uint32_t *const indices = bvh->shapes.indices;
    if (!indices) {
        const float *const a = xyz + 9 * triangles[0], *const b = xyz + 9 * triangles[1];
        const float *const c = xyz + 9 * triangles[2], *const d = xyz + 9 * triangles[3];
        for (size_t k = 0; k < 3; k++) rm_load_corner(corners[k], a + 3 * k, b + 3 * k, c + 3 * k, d + 3 * k);
        return;
    }
    const uint32_t *const a = indices + 3 * triangles[0], *const b = indices + 3 * triangles[1];
    const uint32_t *const c = indices + 3 * triangles[2], *const d = indices + 3 * triangles[3];
    for (int k = 0; k < 3; k++)
        rm_load_corner(corners[k], xyz + 3 * (size_t)a[k], xyz + 3 * (size_t)b[k], xyz + 3 * (size_t)c[k],
                       xyz + 3 * (size_t)d[k]);
}

#endif
