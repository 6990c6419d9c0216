/* Building a tree: groups are divided on the way down, and their exact boxes are gathered on the way back up. */
#include "base/memory.h"
#include "world/bvh_parts.h"
#include "world/hints.h"

/* Below this depth groups are simply halved, which is sure to finish within the levels that are left. That bounds
 * both the time and the stacks, whatever the shapes. */
enum { BUILD_CAREFUL_DEPTH = RM_BVH_DEPTH - 11 };

/* A tree does without its spans if they would take it past this. */
enum { BUILD_BYTES_FOR_A_TRIANGLE = 16 };

/* Nodes over more items than this are kept together at the front. Every walk passes through several, and scattered
 * among their descendants each would take a page of memory to itself. */
enum { BUILD_UPPER_ITEMS = 256 };

/* For no more than this, it is not worth asking what the processor can do. */
enum { BUILD_FEW_SHAPES = 128 };

/* About as many as a core's own caches hold, with their vertices and their tree. */
enum { BUILD_CACHED_SHAPES = 50000 };

typedef struct tree_builder {
    rm_bvh *bvh;
    const roam_allocator *allocator;
    rm_items items;
    uint32_t upper_count, upper_capacity;
    uint32_t node_count, node_capacity; /* these include all the room for upper nodes */
} tree_builder;

/* ---- Nodes ---- */

static void *next_cache_line(char *memory) {
    return memory + RM_CACHE_LINE - (uintptr_t)memory % RM_CACHE_LINE;
}

static bool resize_nodes(tree_builder *builder, uint32_t capacity) {
    rm_bvh *const bvh = builder->bvh;
    char *const memory = rm_allocate(builder->allocator, (size_t)capacity + RM_BVH_LINES_AHEAD, sizeof(rm_bvh_node));
    if (!memory) return false;
    void *const nodes = next_cache_line(memory);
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

/* Appends a group's items as leaves of `run` each. */
static void deal_leaves(tree_builder *builder, open_node *node, rm_group group, uint32_t run) {
    if (run > 1) rm_gather_runs(builder->items.at + group.first, group.count, run);
    for (uint32_t done = 0; done < group.count; done += run)
        node->groups[node->count++] =
            (rm_group){group.first + done, run < group.count - done ? run : group.count - done, 0};
}

static bool is_wider(rm_group a, rm_group b) {
    return a.area > b.area || (a.area == b.area && a.count > b.count);
}

/* The child that is most worth opening up, or -1. One that fits in a node of its own is opened only if all of its
 * leaves fit here, since splitting it would leave two nodes half empty. */
static int widest_child(const tree_builder *builder, const open_node *node) {
    const uint32_t leaf = builder->items.leaf_size, room = (RM_BVH_WIDTH - node->count + 1) * leaf;
    int widest = -1;
    for (int i = 0; i < (int)node->count; i++) {
        const rm_group group = node->groups[i];
        const bool opens = group.count > RM_BVH_WIDTH * leaf || (group.count > leaf && group.count <= room);
        if (opens && (widest < 0 || is_wider(group, node->groups[widest]))) widest = i;
    }
    return widest;
}

static void open_group(tree_builder *builder, open_node *node, rm_group group, bool carefully) {
    const uint32_t block = RM_BVH_WIDTH * builder->items.leaf_size;
    const bool is_upper = group.count > BUILD_UPPER_ITEMS && builder->upper_count < builder->upper_capacity;
    node->index = is_upper ? builder->upper_count++ : builder->node_count++;
    node->count = node->finished = 0;
    if (group.count <= block) {
        deal_leaves(builder, node, group, (group.count + RM_BVH_WIDTH - 1) / RM_BVH_WIDTH);
        return;
    }
    node->groups[node->count++] = group;
    for (int widest; node->count < RM_BVH_WIDTH && (widest = widest_child(builder, node)) >= 0;) {
        const rm_group chosen = node->groups[widest];
        node->groups[widest] = node->groups[--node->count];
        if (chosen.count <= block) {
            deal_leaves(builder, node, chosen, builder->items.leaf_size);
            continue;
        }
        if (carefully)
            rm_split_group(builder->items.at, chosen, block, &node->groups[node->count]);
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
    const rm_item *const items = builder->items.at + group.first;
    rm_extent extent = rm_item_extent(items);
    for (uint32_t i = 1; i < group.count; i++) extent = rm_extent_joined(extent, rm_item_extent(items + i));
    finish_child(node, builder->items.leaf_size == 1 ? items->leaf : rm_leaf_code(group.first, group.count), extent);
}

static roam_vec3 unscaled_corner(rm_lanes corner, double scale) {
    float xyz[4];
    rm_lanes_store(xyz, corner);
    return roam_scaled(rm_widened(xyz), 1 / scale);
}

static bool make_nodes(tree_builder *builder) {
    rm_bvh *const bvh = builder->bvh;
    /* Enough for nearly any mesh. */
    if (!resize_nodes(builder, builder->items.count / (builder->items.leaf_size * 4) + 1)) return false;
    builder->node_count = builder->upper_capacity = 2 * ((builder->items.count - 1) / BUILD_UPPER_ITEMS);
    memset(bvh->nodes, 0, builder->upper_capacity * sizeof *bvh->nodes);
    open_node path[RM_BVH_DEPTH];
    int depth = 0;
    open_group(builder, &path[0], (rm_group){0, builder->items.count, 0}, true);
    for (;;) {
        open_node *const node = &path[depth];
        if (node->finished == node->count) {
            const rm_extent extent =
                rm_close_node(&bvh->nodes[node->index], node->extents, node->children, node->count);
            if (depth == 0) {
                bvh->bounds =
                    (roam_box){unscaled_corner(extent.low, bvh->scale), unscaled_corner(extent.high, bvh->scale)};
                return true;
            }
            finish_child(&path[--depth], 2 * node->index, extent);
        } else if (node->groups[node->finished].count <= builder->items.leaf_size) {
            finish_leaf(builder, node, node->groups[node->finished]);
        } else {
            const uint32_t capacity = builder->node_capacity;
            if (builder->node_count == capacity && !resize_nodes(builder, capacity + capacity / 2 + 1)) return false;
            depth++;
            open_group(builder, &path[depth], node->groups[node->finished], depth < BUILD_CAREFUL_DEPTH);
        }
    }
}

/* ---- What leaves refer to ---- */

static bool list_shapes(tree_builder *builder) {
    if (builder->items.leaf_size == 1) return true;
    uint32_t *const order = builder->bvh->order = rm_allocate(builder->allocator, builder->items.count, sizeof *order);
    if (!order) return false;
    for (uint32_t i = 0; i < builder->items.count; i++) order[i] = rm_leaf_of(builder->items.at[i].leaf).first;
    return true;
}

static void find_span(const uint32_t *indices, rm_leaf leaf, uint32_t span[2]) {
    uint32_t least = UINT32_MAX, greatest = 0;
    for (const uint32_t *at = indices + 3 * (size_t)leaf.first; at < indices + 3 * (size_t)leaf.end; at += 3)
        for (int i = 0; i < 3; i++) {
            least = at[i] < least ? at[i] : least;
            greatest = at[i] > greatest ? at[i] : greatest;
        }
    span[0] = least;
    span[1] = greatest;
}

static bool make_spans(const tree_builder *builder) {
    rm_bvh *const bvh = builder->bvh;
    const uint64_t bytes = (uint64_t)builder->node_count * (sizeof(rm_bvh_node) + sizeof(rm_bvh_spans));
    if (!bvh->is_big || bvh->order || !bvh->shapes.indices ||
        bytes > (uint64_t)bvh->shapes.count * BUILD_BYTES_FOR_A_TRIANGLE)
        return true;
    bvh->span_memory = rm_allocate(builder->allocator, (size_t)builder->node_count + 1, sizeof(rm_bvh_spans));
    if (!bvh->span_memory) return false;
    bvh->spans = next_cache_line(bvh->span_memory);
    for (uint32_t node = 0; node < builder->node_count; node++) {
        const uint32_t *const children = bvh->nodes[node].children;
        bvh->spans[node] = (rm_bvh_spans){{{0}}};
        for (int slot = 0; slot < RM_BVH_WIDTH; slot++)
            if (children[slot] & 1)
                find_span(bvh->shapes.indices, rm_leaf_of(children[slot]), bvh->spans[node].vertices[slot]);
    }
    return true;
}

bool rm_bvh_build(rm_bvh *bvh, const rm_shapes *shapes, const roam_allocator *allocator) {
    int exponent;
    (void)frexp(rm_greater(shapes->magnitude, FLT_MIN), &exponent);
    *bvh = (rm_bvh){.shapes = *shapes,
                    .bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}},
                    .scale = ldexp(1, -exponent)};
    if (shapes->count == 0) return true;
    bvh->is_big = shapes->count > BUILD_CACHED_SHAPES;
    bvh->uses_avx2 = shapes->count > BUILD_FEW_SHAPES && rm_has_avx2();
    tree_builder builder = {.bvh = bvh, .allocator = allocator};
    const bool built = rm_make_items(&builder.items, bvh, allocator) && make_nodes(&builder) && list_shapes(&builder);
    rm_release(allocator, builder.items.at);
    return built && resize_nodes(&builder, builder.node_count) && make_spans(&builder);
}

void rm_bvh_release(rm_bvh *bvh, const roam_allocator *allocator) {
    rm_release(allocator, bvh->node_memory);
    rm_release(allocator, bvh->span_memory);
    rm_release(allocator, bvh->order);
}
