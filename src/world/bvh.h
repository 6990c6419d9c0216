/* A bounding volume hierarchy: finds the triangles or points that a query may touch, nearest first.
 *
 * A node has eight children, whose boxes are bytes on a grid of its own. A leaf is a run of up to four shapes. Most
 * meshes list neighbouring triangles together, so a run can name them directly; otherwise it is a run of `order`.
 * The tree is in floats, scaled to lie between -1 and 1, and every rounding errs toward finding too much. */
#ifndef ROAM_WORLD_BVH_H
#define ROAM_WORLD_BVH_H

#include "world/lanes.h"
#include "world/triangle.h"

static RM_INLINE rm_lanes rm_lanes_of_vec(roam_vec3 v) {
    return rm_lanes_of((float)v.x, (float)v.y, (float)v.z, 0);
}

/* Triangles or points, borrowed. */
typedef struct rm_shapes {
    const float *vertices;
    const uint32_t *indices; /* NULL if the vertices are used in turn */
    uint32_t count;
    bool are_points;
    float magnitude; /* the largest coordinate, without its sign */
} rm_shapes;

static inline rm_triangle rm_triangle_at(const rm_shapes *shapes, uint32_t index) {
    const size_t first = 3 * (size_t)index;
    const float *const xyz = shapes->vertices;
    if (!shapes->indices) return (rm_triangle){{xyz + 3 * first, xyz + 3 * first + 3, xyz + 3 * first + 6}};
    const uint32_t *const at = shapes->indices + first;
    return (rm_triangle){{xyz + 3 * (size_t)at[0], xyz + 3 * (size_t)at[1], xyz + 3 * (size_t)at[2]}};
}

enum { RM_BVH_WIDTH = 8, RM_BVH_DEPTH = 32, RM_LONGEST_RUN = 4 };

/* A walk sends for this many cache lines from the start of a node, so there is room for them after the last. */
enum { RM_BVH_LINES_AHEAD = 8 };

/* 96 bytes, aligned so that it touches two cache lines and no more. A plane lies RM_BYTE_BIAS plus its byte steps from
 * `base`, and at least an eighth of a step outside the child's box, which covers the walk's rounding of it. */
typedef struct rm_bvh_node {
    float base[3];
    uint8_t halvings[3];             /* of 1, to give the step */
    uint8_t count;                   /* of children */
    uint8_t planes[6][RM_BVH_WIDTH]; /* low x, y and z, then high */
    uint32_t children[RM_BVH_WIDTH]; /* twice a node's index, or an rm_leaf_code, which is odd */
} rm_bvh_node;

/* The least and the greatest vertex that each leaf of a node uses. A walk spends its time waiting for memory, and with
 * these it can send for a leaf's vertices without first waiting for its indices. */
typedef struct rm_bvh_spans {
    uint32_t vertices[RM_BVH_WIDTH][2];
} rm_bvh_spans;

typedef struct rm_bvh {
    rm_shapes shapes;
    roam_box bounds;                 /* inside out if there are no shapes */
    double scale;                    /* from the shapes' units to the tree's; a power of two */
    bool is_big;                     /* too big to stay in the caches, so a walk sends for what it will need */
    bool uses_avx2;                  /* to walk it, which changes no answer */
    rm_bvh_node *nodes;              /* the root comes first; NULL if there are no shapes */
    rm_bvh_spans *spans;             /* one for each node; may be NULL */
    uint32_t *order;                 /* may be NULL */
    void *node_memory, *span_memory; /* before they were aligned */
} rm_bvh;

/* Returns false if there is no memory. The tree is to be released either way. */
bool rm_bvh_build(rm_bvh *bvh, const rm_shapes *shapes, const roam_allocator *allocator);
void rm_bvh_release(rm_bvh *bvh, const roam_allocator *allocator);

/* A run of places, each of which rm_bvh_shape turns into a shape's index. */
typedef struct rm_leaf {
    uint32_t first, end;
} rm_leaf;

static inline uint32_t rm_leaf_code(uint32_t first, uint32_t count) {
    return first << 3 | (count - 1) << 1 | 1;
}

static inline rm_leaf rm_leaf_of(uint32_t code) {
    return (rm_leaf){code >> 3, (code >> 3) + (code >> 1 & 3) + 1};
}

static inline uint32_t rm_bvh_shape(const rm_bvh *bvh, uint32_t place) {
    return bvh->order ? bvh->order[place] : place;
}

/* ---- Walking the tree. The fields are the walk's own ---- */

/* The children of a node that are yet to be visited: how far off each is, tagged with its slot. */
typedef struct rm_walk_fork {
    rm_lanes keys[2];
    size_t node;
} rm_walk_fork;

/* Turns a node's planes into distances along a line, for the faces that it enters by or those that it leaves by. */
typedef struct rm_walk_side {
    rm_lanes origin, inverse;
    size_t planes[3];
} rm_walk_side;

typedef enum rm_walk_kind { RM_WALK_LINE, RM_WALK_CONE, RM_WALK_BALL } rm_walk_kind;

typedef struct rm_walk {
    const rm_bvh *bvh;
    rm_walk_kind kind;
    bool at_root;
    double skipped; /* a distance is this much shorter in the tree, after scaling */
    rm_lanes inverse;
    rm_walk_side entry, exit;
    roam_vec3 origin, direction; /* these three are for a cone */
    double spread;
    size_t depth;
    rm_walk_fork forks[RM_BVH_DEPTH + 1];
} rm_walk;

/* For all that is within `radius` of a half-line, within `radius + spread * distance` of it, or around a point. */
void rm_walk_line(rm_walk *walk, const rm_bvh *bvh, const roam_vec3 *origin, const roam_vec3 *direction, double radius);
void rm_walk_cone(rm_walk *walk, const rm_bvh *bvh, roam_vec3 origin, roam_vec3 direction, double radius,
                  double spread);
void rm_walk_ball(rm_walk *walk, const rm_bvh *bvh, roam_vec3 centre);

/* The next leaf that may hold something no further off than `limit`, which may shrink from call to call. */
bool rm_walk_next(rm_walk *walk, double limit, rm_leaf *leaf);

#endif
