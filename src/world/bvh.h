/* Finds the triangles or points that a query may touch. */
#ifndef ROAM_WORLD_BVH_H
#define ROAM_WORLD_BVH_H

#include "world/triangle.h"

/* Triangles or points, borrowed. */
typedef struct rm_shapes {
    const float *vertices;
    const uint32_t *indices; /* NULL if the vertices are used in turn */
    uint32_t count;
    uint32_t corners; /* of each: 3 or 1 */
} rm_shapes;

static inline rm_triangle rm_triangle_at(const rm_shapes *shapes, uint32_t index) {
    const size_t first = 3 * (size_t)index;
    const float *const xyz = shapes->vertices;
    if (!shapes->indices) return (rm_triangle){{xyz + 3 * first, xyz + 3 * first + 3, xyz + 3 * first + 6}};
    const uint32_t *const at = shapes->indices + first;
    return (rm_triangle){{xyz + 3 * (size_t)at[0], xyz + 3 * (size_t)at[1], xyz + 3 * (size_t)at[2]}};
}

typedef struct rm_bvh {
    rm_shapes shapes;
    roam_box bounds;
    double magnitude;
} rm_bvh;

bool rm_bvh_build(rm_bvh *bvh, const rm_shapes *shapes, const roam_allocator *allocator);
void rm_bvh_release(rm_bvh *bvh, const roam_allocator *allocator);

typedef struct rm_leaf {
    uint32_t first, end;
} rm_leaf;

static inline uint32_t rm_bvh_shape(const rm_bvh *bvh, uint32_t place) {
    (void)bvh;
    return place;
}

typedef struct rm_walk {
    uint32_t left;
} rm_walk;

void rm_walk_line(rm_walk *walk, const rm_bvh *bvh, roam_vec3 origin, roam_vec3 direction, double radius);
void rm_walk_cone(rm_walk *walk, const rm_bvh *bvh, roam_vec3 origin, roam_vec3 direction, double radius,
                  double spread);
void rm_walk_ball(rm_walk *walk, const rm_bvh *bvh, roam_vec3 centre);
bool rm_walk_next(rm_walk *walk, double limit, rm_leaf *leaf);

#endif
