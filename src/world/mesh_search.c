#include "world/mesh_search.h"

#include "world/bvh_avx2.h"

static void search_nearby(const rm_mesh_search *search, rm_leaf_fn *visit, void *user) {
    for (size_t word = 0; word < RM_NEARBY_WORDS; word++)
        for (uint64_t left = search->listed.words[word]; left; left &= left - 1)
            visit(user, search->nearby->leaves[64 * word + rm_lowest_bit(left)]);
}

#ifdef RM_AVX2
static RM_AVX2 RM_INLINE void search_wide(const rm_walk *walk, rm_walk_kind kind, double limit, rm_leaf_fn *visit,
                                          void *user) {
    rm_wide_fork forks[RM_WIDE_FORKS];
    rm_wide_walk wide = rm_widen_walk(walk, kind, limit, forks);
    for (rm_leaf leaf; rm_wide_next(&wide, &leaf);) {
        const double shorter = visit(user, leaf);
        if (shorter < limit) rm_limit_wide_walk(&wide, limit = shorter);
    }
}

/* Each kind gets a loop of its own. */
static RM_AVX2 void search_by_avx2(const rm_walk *walk, double limit, rm_leaf_fn *visit, void *user) {
    if (walk->kind == RM_WALK_BALL)
        search_wide(walk, RM_WALK_BALL, limit, visit, user);
    else
        search_wide(walk, RM_WALK_LINE, limit, visit, user);
}
#endif

static void search_tree(rm_walk *walk, double limit, rm_leaf_fn *visit, void *user) {
#ifdef RM_AVX2
    if (walk->bvh->uses_avx2) {
        search_by_avx2(walk, limit, visit, user);
        return;
    }
#endif
    for (rm_leaf leaf; rm_walk_next(walk, limit, &leaf);) limit = visit(user, leaf);
}

void rm_search_leaves(rm_mesh_search *search, double limit, rm_leaf_fn *visit, void *user) {
    if (search->nearby)
        search_nearby(search, visit, user);
    else
        search_tree(&search->walk, limit, visit, user);
}
