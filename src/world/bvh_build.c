/* Building a tree: groups are divided on the way down, and their exact boxes are gathered on the way back up. */
#include "base/memory.h"
#include "world/bvh.h"
#include "world/bvh_split.h"

/* Below this depth groups are simply halved, which is sure to finish within the levels that are left. That bounds
 * both the time and the stacks, whatever the shapes. */
enum { BUILD_CAREFUL_DEPTH = RM_BVH_DEPTH - 11, BUILD_NODE_ALIGNMENT = 32 };

typedef struct tree_builder {
    rm_bvh *bvh;
    const roam_allocator *allocator;
    rm_item *items;
    uint32_t item_count;
    uint32_t leaf_size; /* in items: 1 if each is a run already */
    uint32_t node_count, node_capacity;
} tree_builder;

/* ---- Items ---- */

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

static inline void add_item(tree_builder *builder, rm_extent extent, uint32_t first, uint32_t count) {
    rm_item *const item = &builder->items[builder->item_count++];
    float high[4];
    rm_lanes_store(item->box, extent.low);
    rm_lanes_store(high, extent.high);
    memcpy(item->box + 3, high, 3 * sizeof *high);
    item->leaf = rm_leaf_code(first, count);
}

#ifndef VISIT
#define VISIT 3
#endif
/* What a leaf costs the rays that meet it, in triangle tests. */
static inline float cost_of_run(float area, uint32_t count) {
    return area * (float)(VISIT + count);
}

/* Makes items of triangles that follow each other and lie together, such as the halves of a quad. Returns false if
 * there are more than `most`. */
static bool add_runs(tree_builder *builder, uint32_t most) {
    const rm_shapes shapes = builder->bvh->shapes;
    const rm_lanes scale = rm_lanes_all((float)builder->bvh->scale);
    rm_extent run = extent_of_shape(&shapes, 0, scale);
    float run_cost = cost_of_run(rm_extent_area(run), 1);
    uint32_t first = 0;
    for (uint32_t i = 1; i < shapes.count; i++) {
        const rm_extent next = extent_of_shape(&shapes, i, scale), joined = rm_extent_joined(run, next);
        const float next_cost = cost_of_run(rm_extent_area(next), 1);
        const float joined_cost = cost_of_run(rm_extent_area(joined), i - first + 1);
        if (i - first < RM_LONGEST_RUN && joined_cost < run_cost + next_cost) {
            run = joined;
            run_cost = joined_cost;
            continue;
        }
        if (builder->item_count + 2 > most) return false;
        add_item(builder, run, first, i - first);
        run = next;
        run_cost = next_cost;
        first = i;
    }
    add_item(builder, run, first, shapes.count - first);
    return true;
}

static bool make_items(tree_builder *builder) {
    rm_bvh *const bvh = builder->bvh;
    const uint32_t count = bvh->shapes.count;
    if (!bvh->shapes.are_points) {
        /* With more runs than this, a list of the shapes takes less memory than the nodes would. */
        const uint32_t most = count / 5 * 3 + RM_BVH_WIDTH;
        builder->leaf_size = 1;
        builder->items = rm_allocate(builder->allocator, most, sizeof(rm_item));
        if (!builder->items) return false;
        if (add_runs(builder, most)) return true;
        rm_release(builder->allocator, builder->items);
    }
    builder->leaf_size = RM_LONGEST_RUN;
    builder->item_count = 0;
    builder->items = rm_allocate(builder->allocator, count, sizeof(rm_item));
    if (!builder->items) return false;
    const rm_lanes scale = rm_lanes_all((float)bvh->scale);
    for (uint32_t i = 0; i < count; i++) add_item(builder, extent_of_shape(&bvh->shapes, i, scale), i, 1);
    return true;
}

static bool list_shapes(tree_builder *builder) {
    if (builder->leaf_size == 1) return true;
    uint32_t *const order = builder->bvh->order = rm_allocate(builder->allocator, builder->item_count, sizeof *order);
    if (!order) return false;
    for (uint32_t i = 0; i < builder->item_count; i++) order[i] = rm_leaf_of(builder->items[i].leaf).first;
    return true;
}

/* ---- Nodes ---- */

static bool resize_nodes(tree_builder *builder, uint32_t capacity) {
    rm_bvh *const bvh = builder->bvh;
    char *const memory = rm_allocate(builder->allocator, (size_t)capacity + 1, sizeof(rm_bvh_node));
    if (!memory) return false;
    void *const nodes = memory + BUILD_NODE_ALIGNMENT - (uintptr_t)memory % BUILD_NODE_ALIGNMENT;
    if (bvh->nodes) memcpy(nodes, bvh->nodes, builder->node_count * sizeof(rm_bvh_node));
    rm_release(builder->allocator, bvh->node_memory);
    bvh->node_memory = memory;
    bvh->nodes = nodes;
    builder->node_capacity = capacity;
    return true;
}

/* A node whose children are being built. */
typedef struct open_node {
    uint32_t index, count, finished;
    rm_group groups[RM_BVH_WIDTH];
    rm_extent extents[RM_BVH_WIDTH];
    uint32_t children[RM_BVH_WIDTH];
} open_node;

static uint32_t divided_up(uint32_t count, uint32_t by) {
    return (count + by - 1) / by;
}

/* Appends a group's items as leaves of `run` each. */
static void deal_leaves(tree_builder *builder, open_node *node, rm_group group, uint32_t run) {
    if (run > 1) rm_gather_runs(builder->items + group.first, group.count, run);
    for (uint32_t done = 0; done < group.count; done += run)
        node->groups[node->count++] =
            (rm_group){group.first + done, run < group.count - done ? run : group.count - done, 0};
}

/* The child that is most worth opening up, or -1. One that fits in a node of its own is opened only if all of its
 * leaves fit here, since splitting it would leave two nodes half empty. */
static int widest_child(const tree_builder *builder, const open_node *node) {
    const uint32_t leaf = builder->leaf_size, room = (RM_BVH_WIDTH - node->count + 1) * leaf;
    int widest = -1;
    for (int i = 0; i < (int)node->count; i++) {
        const rm_group group = node->groups[i];
        const bool opens = group.count > RM_BVH_WIDTH * leaf || (group.count > leaf && group.count <= room);
        if (opens && (widest < 0 || group.area > node->groups[widest].area)) widest = i;
    }
    return widest;
}

static void open_group(tree_builder *builder, open_node *node, rm_group group, bool carefully) {
    const uint32_t block = RM_BVH_WIDTH * builder->leaf_size;
    node->index = builder->node_count++;
    node->count = node->finished = 0;
    if (group.count <= block) {
        deal_leaves(builder, node, group, divided_up(group.count, RM_BVH_WIDTH));
        return;
    }
    node->groups[node->count++] = group;
    if (!carefully) node->groups[0].area = (float)group.count;
    for (int widest; node->count < RM_BVH_WIDTH && (widest = widest_child(builder, node)) >= 0;) {
        const rm_group chosen = node->groups[widest];
        node->groups[widest] = node->groups[--node->count];
        if (chosen.count <= block) {
            deal_leaves(builder, node, chosen, builder->leaf_size);
            continue;
        }
        if (carefully)
            rm_split_group(builder->items, chosen, block, &node->groups[node->count]);
        else
            rm_halve_group(chosen, &node->groups[node->count]);
        node->count += 2;
    }
}

static void finish_child(open_node *node, uint32_t code, rm_extent extent) {
    node->children[node->finished] = code;
    node->extents[node->finished++] = extent;
}

static void finish_leaf(const tree_builder *builder, open_node *node, rm_group group) {
    const rm_item *const items = builder->items + group.first;
    rm_extent extent = rm_item_extent(items);
    for (uint32_t i = 1; i < group.count; i++) extent = rm_extent_joined(extent, rm_item_extent(items + i));
    finish_child(node, builder->leaf_size == 1 ? items->leaf : rm_leaf_code(group.first, group.count), extent);
}

/* The biased exponent of the least power of two that is above `length`. The floor keeps products from underflowing. */
static uint8_t exponent_above(float length) {
    const float floored = length > 0x1p-60F ? length : 0x1p-60F;
    uint32_t bits;
    memcpy(&bits, &floored, sizeof bits);
    return (uint8_t)((bits >> RM_FLOAT_EXPONENT_SHIFT) + 1);
}

/* Rounds the children's boxes outward to a grid, and returns the box round them all. */
static rm_extent close_node(const open_node *from, rm_bvh_node *node) {
    rm_extent whole = rm_no_extent();
    for (uint32_t i = 0; i < from->count; i++) whole = rm_extent_joined(whole, from->extents[i]);
    float base[4], size[4];
    rm_lanes_store(base, whole.low);
    rm_lanes_store(size, rm_lanes_sub(whole.high, whole.low));
    *node = (rm_bvh_node){.base = {base[0], base[1], base[2]}, .count = (uint8_t)from->count};
    uint8_t inverses[4] = {0};
    for (int axis = 0; axis < 3; axis++) {
        node->steps[axis] = exponent_above(size[axis] * (1.0F / (UINT8_MAX - 1)));
        inverses[axis] = (uint8_t)(2 * (FLT_MAX_EXP - 1) - node->steps[axis]);
    }
    const rm_lanes density = rm_lanes_from_exponents(inverses);
    for (uint32_t i = 0; i < from->count; i++) {
        int32_t low[4], high[4];
        rm_lanes_truncate(low, rm_lanes_mul(rm_lanes_sub(from->extents[i].low, whole.low), density));
        rm_lanes_truncate(high, rm_lanes_mul(rm_lanes_sub(from->extents[i].high, whole.low), density));
        for (int axis = 0; axis < 3; axis++) {
            node->planes[axis][i] = (uint8_t)low[axis];
            node->planes[3 + axis][i] = (uint8_t)(high[axis] + 1);
        }
        node->children[i] = from->children[i];
    }
    return whole;
}

static roam_vec3 unscaled_corner(rm_lanes corner, double scale) {
    float xyz[4];
    rm_lanes_store(xyz, corner);
    return roam_scaled(rm_widened(xyz), 1 / scale);
}

static bool make_nodes(tree_builder *builder) {
    rm_bvh *const bvh = builder->bvh;
    /* Enough for nearly any mesh. */
    if (!resize_nodes(builder, builder->item_count / (builder->leaf_size * 7 / 2) + 1)) return false;
    open_node path[RM_BVH_DEPTH];
    int depth = 0;
    open_group(builder, &path[0], (rm_group){0, builder->item_count, 0}, true);
    for (;;) {
        open_node *const node = &path[depth];
        if (node->finished == node->count) {
            const rm_extent extent = close_node(node, &bvh->nodes[node->index]);
            if (depth == 0) {
                bvh->bounds =
                    (roam_box){unscaled_corner(extent.low, bvh->scale), unscaled_corner(extent.high, bvh->scale)};
                return true;
            }
            finish_child(&path[--depth], 2 * node->index, extent);
        } else if (node->groups[node->finished].count <= builder->leaf_size) {
            finish_leaf(builder, node, node->groups[node->finished]);
        } else {
            const uint32_t capacity = builder->node_capacity;
            if (builder->node_count == capacity && !resize_nodes(builder, capacity + capacity / 2 + 1)) return false;
            depth++;
            open_group(builder, &path[depth], node->groups[node->finished], depth < BUILD_CAREFUL_DEPTH);
        }
    }
}

bool rm_bvh_build(rm_bvh *bvh, const rm_shapes *shapes, const roam_allocator *allocator) {
    int exponent;
    (void)frexp(rm_greater(shapes->magnitude, FLT_MIN), &exponent);
    *bvh = (rm_bvh){.shapes = *shapes,
                    .bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}},
                    .scale = ldexp(1, -exponent)};
    if (shapes->count == 0) return true;
    tree_builder builder = {.bvh = bvh, .allocator = allocator};
    const bool built = make_items(&builder) && make_nodes(&builder) && list_shapes(&builder);
    rm_release(allocator, builder.items);
    return built && resize_nodes(&builder, builder.node_count);
}

void rm_bvh_release(rm_bvh *bvh, const roam_allocator *allocator) {
    rm_release(allocator, bvh->node_memory);
    rm_release(allocator, bvh->order);
}
