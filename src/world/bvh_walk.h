/* What the walks in bvh_walk.c and bvh_avx2.h share. Lengths are in the tree's units. */
#ifndef ROAM_WORLD_BVH_WALK_H
#define ROAM_WORLD_BVH_WALK_H

#include "world/bvh.h"
#include "world/hints.h"

/* What rounding can do, with room to spare: to a place held in floats, to a distance worked out in them, and to the
 * tests in doubles that the walk must not contradict. */
#define RM_WALK_PLACE_ERROR 0x1p-22F
#define RM_WALK_DISTANCE_ERROR 0x1p-20F
#define RM_WALK_DOUBLE_ERROR 0x1p-44

/* These keep every product finite and every key a normal number, whose tag survives a host's flush-to-zero mode. */
#define RM_WALK_LEAST_SLOPE 0x1p-60F
#define RM_WALK_WIDEST 0x1p30
#define RM_WALK_NEAREST 0x1p-100F
#define RM_WALK_FURTHEST 0x1p110F
#define RM_WALK_NEVER 0x1p120F

/* A query's limit, in the tree. */
static RM_INLINE double rm_walk_reach(const rm_walk *walk, double limit) {
    return rm_greater(limit * walk->bvh->scale - walk->skipped, 0) * (1 + 8 * RM_WALK_DISTANCE_ERROR) +
           RM_WALK_DOUBLE_ERROR;
}

/* A child's key is how far off it is. Around a point, that is squared. */
static RM_INLINE float rm_key_limit(rm_walk_kind kind, double reach) {
    return (float)rm_lesser(kind == RM_WALK_BALL ? reach * reach : reach, RM_WALK_FURTHEST);
}

/* The least that each of a node's keys can be, which puts its empty slots out of reach. */
static RM_INLINE const float *rm_least_keys(const rm_bvh_node *node) {
    static const float keys[2 * RM_BVH_WIDTH] = {RM_WALK_NEAREST, RM_WALK_NEAREST, RM_WALK_NEAREST, RM_WALK_NEAREST,
                                                 RM_WALK_NEAREST, RM_WALK_NEAREST, RM_WALK_NEAREST, RM_WALK_NEAREST,
                                                 RM_WALK_NEVER,   RM_WALK_NEVER,   RM_WALK_NEVER,   RM_WALK_NEVER,
                                                 RM_WALK_NEVER,   RM_WALK_NEVER,   RM_WALK_NEVER,   RM_WALK_NEVER};
    return keys + RM_BVH_WIDTH - node->count;
}

/* Nodes are stored depth first, so the lines after one hold the first of its descendants: near the leaves, where the
 * caches miss, most of them. */
static RM_INLINE void rm_send_for_nodes(const rm_bvh *bvh, size_t node, size_t lines) {
    if (!bvh->is_big) return;
    for (size_t line = 0; line < lines; line++) RM_PREFETCH((const char *)&bvh->nodes[node] + line * RM_CACHE_LINE);
    if (bvh->spans) RM_PREFETCH(&bvh->spans[node]);
}

static RM_INLINE void rm_send_for_leaf(const rm_bvh *bvh, size_t node, unsigned slot) {
    if (!bvh->spans) return;
    const rm_leaf leaf = rm_leaf_of(bvh->nodes[node].children[slot]);
    const uint32_t *const span = bvh->spans[node].vertices[slot];
    const float *const least = bvh->shapes.vertices + 3 * (size_t)span[0];
    const float *const greatest = bvh->shapes.vertices + 3 * (size_t)span[1];
    RM_PREFETCH(bvh->shapes.indices + 3 * (size_t)leaf.first);
    RM_PREFETCH(bvh->shapes.indices + 3 * (size_t)leaf.end - 1);
    /* On a grid, these are the two rows of a pair of quads. */
    const size_t neighbour = least + 3 < greatest ? 6 : 0;
    RM_PREFETCH(least);
    RM_PREFETCH(least + neighbour + 2);
    RM_PREFETCH(greatest - neighbour);
    RM_PREFETCH(greatest + 2);
}

#endif
