/* The walk along a line or round a point, with AVX2: all eight children of a node at once. Its rounding differs from
 * that of bvh_walk.c, within the same bounds.
 *
 * A walk's time is the length of its chain from one node to the next. So keys are compared as integers, which takes
 * one cycle where floats take four. That is sound, as the order among negative ones never matters. */
#ifndef ROAM_WORLD_BVH_AVX2_H
#define ROAM_WORLD_BVH_AVX2_H

#include "world/bvh_walk.h"

#ifdef RM_AVX2

#include <immintrin.h>

/* Each key is this many of a float's last places less than it was worked out to be, which covers its rounding and that
 * of the exit that it is compared with. A child that is missed or taken has every bit of its key set. */
enum { RM_WIDE_KEY_ERROR = 32 };

/* The children of a node that are yet to be visited. The nearest is picked out beforehand, to be ready at once. */
typedef struct rm_wide_fork {
    __m256i others;
    const rm_bvh_node *node;
    uint32_t key, child;
} rm_wide_fork;

/* One for each level, with a floor below them and a spare above. */
enum { RM_WIDE_FORKS = RM_BVH_DEPTH + 2 };

/* The forks are kept apart from it, so that it can live in registers. */
typedef struct rm_wide_walk {
    const rm_walk *walk;
    const rm_bvh *bvh;
    rm_walk_kind kind;
    bool at_root;
    __m256 inverse[3], entry[3], exit[3]; /* on each axis; the last two are an origin times the first */
    __m256i limits;
    uint32_t limit;
    rm_wide_fork *floor, *top;
} rm_wide_walk;

static RM_AVX2 RM_INLINE uint32_t rm_wide_first(__m256i v) {
    return (uint32_t)_mm_cvtsi128_si32(_mm256_castsi256_si128(v));
}

static RM_AVX2 RM_INLINE void rm_limit_wide_walk(rm_wide_walk *wide, double limit) {
    wide->limits = _mm256_castps_si256(_mm256_set1_ps(rm_key_limit(wide->kind, rm_walk_reach(wide->walk, limit))));
    wide->limit = rm_wide_first(wide->limits);
}

/* From a walk of that kind which is at the root. */
static RM_AVX2 RM_INLINE rm_wide_walk rm_widen_walk(const rm_walk *walk, rm_walk_kind kind, double limit,
                                                    rm_wide_fork forks[RM_WIDE_FORKS]) {
    rm_wide_walk wide = {.walk = walk, .bvh = walk->bvh, .kind = kind, .floor = forks, .top = forks, .at_root = true};
    const __m256 inverse = _mm256_castps128_ps256(walk->inverse);
    const __m256 entry = _mm256_castps128_ps256(_mm_mul_ps(walk->entry.origin, walk->inverse));
    const __m256 exit = _mm256_castps128_ps256(_mm_mul_ps(walk->exit.origin, walk->inverse));
    for (int axis = 0; axis < 3; axis++) {
        wide.inverse[axis] = _mm256_permutevar8x32_ps(inverse, _mm256_set1_epi32(axis));
        wide.entry[axis] = _mm256_permutevar8x32_ps(entry, _mm256_set1_epi32(axis));
        wide.exit[axis] = _mm256_permutevar8x32_ps(exit, _mm256_set1_epi32(axis));
    }
    rm_limit_wide_walk(&wide, limit);
    forks[0].key = forks[0].child = 0;
    return wide;
}

/* ---- How far off a node's children are ---- */

/* As rm_lanes_from_bytes. A byte of the pattern with its top bit set gives zero. */
static RM_AVX2 RM_INLINE __m256 rm_wide_from_bytes(const uint8_t from[8]) {
    const __m256i pattern = _mm256_setr_epi32(~0xff00, ~0xfe00, ~0xfd00, ~0xfc00, ~0xfb00, ~0xfa00, ~0xf900, ~0xf800);
    const __m256i bytes = _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)(const void *)from));
    return _mm256_or_ps(_mm256_castsi256_ps(_mm256_shuffle_epi8(bytes, pattern)), _mm256_set1_ps(RM_BYTE_BIAS));
}

/* The distances to the children's faces on one axis. */
typedef struct rm_wide_slabs {
    __m256i entries, exits;
} rm_wide_slabs;

static RM_AVX2 RM_INLINE rm_wide_slabs rm_wide_slabs_on(const rm_wide_walk *wide, const rm_bvh_node *node, int axis) {
    const __m256 inverse = wide->inverse[axis], base = _mm256_set1_ps(node->base[axis]);
    const __m256i halvings = _mm256_srli_epi32(_mm256_slli_epi32(_mm256_set1_epi8((char)node->halvings[axis]), 24), 1);
    const __m256 rate = _mm256_castsi256_ps(_mm256_sub_epi32(_mm256_castps_si256(inverse), halvings));
    const __m256 entries = rm_wide_from_bytes(node->planes[wide->walk->entry.planes[axis]]);
    const __m256 exits = rm_wide_from_bytes(node->planes[wide->walk->exit.planes[axis]]);
    return (rm_wide_slabs){
        _mm256_castps_si256(_mm256_fmadd_ps(entries, rate, _mm256_fmsub_ps(base, inverse, wide->entry[axis]))),
        _mm256_castps_si256(_mm256_fmadd_ps(exits, rate, _mm256_fmsub_ps(base, inverse, wide->exit[axis])))};
}

/* Adds the square of how far a point is outside the slabs. */
static RM_AVX2 RM_INLINE __m256i rm_wide_add_gaps(__m256i sums, rm_wide_slabs slabs) {
    const __m256i beyond = _mm256_xor_si256(slabs.exits, _mm256_set1_epi32(INT32_MIN));
    const __m256 gaps =
        _mm256_castsi256_ps(_mm256_max_epi32(_mm256_max_epi32(slabs.entries, beyond), _mm256_setzero_si256()));
    return _mm256_castps_si256(_mm256_fmadd_ps(gaps, gaps, _mm256_castsi256_ps(sums)));
}

/* Each is tagged with its slot. */
static RM_AVX2 RM_INLINE __m256i rm_wide_keys(const rm_wide_walk *wide, const rm_bvh_node *node, bool *is_any_met) {
    const rm_wide_slabs x = rm_wide_slabs_on(wide, node, 0), y = rm_wide_slabs_on(wide, node, 1),
                        z = rm_wide_slabs_on(wide, node, 2);
    __m256i entries = _mm256_castps_si256(_mm256_loadu_ps(rm_least_keys(node))), exits = wide->limits;
    if (wide->kind == RM_WALK_BALL) {
        entries = rm_wide_add_gaps(rm_wide_add_gaps(rm_wide_add_gaps(entries, x), y), z);
    } else {
        entries = _mm256_max_epi32(_mm256_max_epi32(x.entries, y.entries), _mm256_max_epi32(z.entries, entries));
        exits = _mm256_min_epi32(_mm256_min_epi32(x.exits, y.exits), _mm256_min_epi32(z.exits, exits));
    }
    const __m256i tags =
        _mm256_sub_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(RM_WIDE_KEY_ERROR));
    const __m256i keys = _mm256_add_epi32(_mm256_and_si256(entries, _mm256_set1_epi32(~RM_TAG_MASK)), tags);
    const __m256i missed = _mm256_cmpgt_epi32(keys, exits);
    *is_any_met = _mm256_movemask_ps(_mm256_castsi256_ps(missed)) != 0xff;
    return _mm256_or_si256(keys, missed);
}

/* ---- The walk ---- */

/* Returns the least key, and takes it out. */
static RM_AVX2 RM_INLINE uint32_t rm_wide_take_least(__m256i *keys) {
    __m256i least = _mm256_min_epu32(*keys, _mm256_shuffle_epi32(*keys, 0xb1));
    least = _mm256_min_epu32(least, _mm256_shuffle_epi32(least, 0x4e));
    least = _mm256_min_epu32(least, _mm256_permute2x128_si256(least, least, 1));
    *keys = _mm256_or_si256(*keys, _mm256_cmpeq_epi32(*keys, least));
    return rm_wide_first(least);
}

/* Leaves a fork, if there are any keys. Its nearest child is often wanted next, and can be on its way meanwhile.
 * A branch here could not be predicted, so there is none: where that child is no node, it sends for the root. */
static RM_AVX2 RM_INLINE void rm_wide_push(rm_wide_walk *wide, const rm_bvh_node *node, __m256i keys) {
    const uint32_t is_any = (uint32_t)(_mm256_movemask_ps(_mm256_castsi256_ps(keys)) - 0xff) >> 31;
    const uint32_t key = rm_wide_take_least(&keys), child = node->children[key & RM_TAG_MASK];
    wide->top[1] = (rm_wide_fork){keys, node, key, child};
    wide->top += is_any;
    const uint32_t is_node = is_any & ~child;
    rm_send_for_nodes(wide->bvh, (size_t)is_node * (child / 2), 2);
}

/* Goes down by the nearest children. Returns false if it comes to a node with none. */
static RM_AVX2 RM_INLINE bool rm_wide_descend(rm_wide_walk *wide, uint32_t *child) {
    for (;;) {
        const size_t index = *child / 2;
        const rm_bvh_node *const node = &wide->bvh->nodes[index];
        rm_send_for_nodes(wide->bvh, index, RM_BVH_LINES_AHEAD);
        bool is_any_met;
        __m256i keys = rm_wide_keys(wide, node, &is_any_met);
        if (!is_any_met) return false;
        const unsigned slot = rm_wide_take_least(&keys) & RM_TAG_MASK;
        *child = node->children[slot];
        rm_wide_push(wide, node, keys);
        if (*child & 1) {
            rm_send_for_leaf(wide->bvh, index, slot);
            return true;
        }
    }
}

/* Takes the nearest child that waits, and is within the limit. */
static RM_AVX2 RM_INLINE bool rm_wide_pop(rm_wide_walk *wide, uint32_t *child) {
    while (wide->top->key > wide->limit) wide->top--;
    if (wide->top == wide->floor) return false;
    const rm_wide_fork *const fork = wide->top--;
    *child = fork->child;
    rm_wide_push(wide, fork->node, fork->others);
    return true;
}

/* As rm_walk_next. */
static RM_AVX2 RM_INLINE bool rm_wide_next(rm_wide_walk *wide, rm_leaf *leaf) {
    uint32_t child = 0;
    for (bool at_root = wide->at_root;; at_root = false) {
        if (!at_root && !rm_wide_pop(wide, &child)) return false;
        if (child & 1 || rm_wide_descend(wide, &child)) break;
    }
    wide->at_root = false;
    const rm_wide_fork *const next = wide->top;
    if (wide->bvh->spans && next->child & 1)
        rm_send_for_leaf(wide->bvh, (size_t)(next->node - wide->bvh->nodes), next->key & RM_TAG_MASK);
    *leaf = rm_leaf_of(child);
    return true;
}

#endif
#endif
