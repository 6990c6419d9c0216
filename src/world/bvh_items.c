/* Boxing the shapes, and joining them into runs where they already lie together. */
#include "base/memory.h"
#include "world/bvh_parts.h"

static inline rm_extent extent_of_shape(const rm_shapes *shapes, uint32_t index, rm_lanes scale) {
    if (shapes->are_points) {
        const rm_lanes point = rm_lanes_mul(rm_lanes_load_xyz(shapes->vertices + 3 * (size_t)index), scale);
        return (rm_extent){point, point};
    }
    const rm_triangle triangle = rm_triangle_at(shapes, index);
    const rm_lanes a = rm_lanes_load_xyz(triangle.corners[0]);
    const rm_lanes b = rm_lanes_load_xyz(triangle.corners[1]);
    const rm_lanes c = rm_lanes_load_xyz(triangle.corners[2]);
    return (rm_extent){rm_lanes_mul(rm_lanes_min(rm_lanes_min(a, b), c), scale),
                       rm_lanes_mul(rm_lanes_max(rm_lanes_max(a, b), c), scale)};
}

static inline void add_item(rm_items *items, rm_extent extent, uint32_t first, uint32_t count) {
    rm_item *const item = &items->at[items->count++];
    float high[4];
    rm_lanes_store(item->box, extent.low);
    rm_lanes_store(high, extent.high);
    memcpy(item->box + 3, high, 3 * sizeof *high);
    item->leaf = rm_leaf_code(first, count);
}

/* A run of `count` grows if its box would have less than this share of the area of its triangles' own boxes. A big tree
 * waits mostly for memory, so it gains by fuller leaves and fewer nodes. Without AVX2, a ray pays for each triangle. */
static inline float share_for_run(const rm_bvh *bvh, uint32_t count) {
    if (bvh->is_big) return 0.9F;
    return bvh->uses_avx2 || count == 1 ? 0.75F : 0.45F;
}

/* Makes items of triangles that follow each other and lie together, such as the halves of a quad. Returns false if
 * there are more than `most`. */
static bool add_runs(rm_items *items, const rm_bvh *bvh, uint32_t most) {
    const rm_shapes shapes = bvh->shapes;
    const rm_lanes scale = rm_lanes_all((float)bvh->scale);
    rm_extent run = extent_of_shape(&shapes, 0, scale);
    float apart = rm_extent_area(run);
    uint32_t first = 0;
    for (uint32_t i = 1; i < shapes.count; i++) {
        const rm_extent next = extent_of_shape(&shapes, i, scale), joined = rm_extent_joined(run, next);
        const float area = rm_extent_area(next);
        if (i - first < RM_LONGEST_RUN && rm_extent_area(joined) < share_for_run(bvh, i - first) * (apart + area)) {
            run = joined;
            apart += area;
            continue;
        }
        if (items->count + 2 > most) return false;
        add_item(items, run, first, i - first);
        run = next;
        apart = area;
        first = i;
    }
    add_item(items, run, first, shapes.count - first);
    return true;
}

bool rm_make_items(rm_items *items, const rm_bvh *bvh, const roam_allocator *allocator) {
    *items = (rm_items){.leaf_size = 1};
    const uint32_t count = bvh->shapes.count;
    if (!bvh->shapes.are_points) {
        /* With more runs than this, a list of the shapes takes less memory than the nodes would. */
        const uint32_t most = count / 4 * 3 + RM_BVH_WIDTH;
        items->at = rm_allocate(allocator, most, sizeof(rm_item));
        if (!items->at) return false;
        if (add_runs(items, bvh, most)) return true;
        rm_release(allocator, items->at);
    }
    items->leaf_size = RM_LONGEST_RUN;
    items->count = 0;
    items->at = rm_allocate(allocator, count, sizeof(rm_item));
    if (!items->at) return false;
    const rm_lanes scale = rm_lanes_all((float)bvh->scale);
    for (uint32_t i = 0; i < count; i++) add_item(items, extent_of_shape(&bvh->shapes, i, scale), i, 1);
    return true;
}
