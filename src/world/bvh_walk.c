/* Walking a tree, nearest child first. All lengths here are in the tree's units, in which the shapes span at most 2. */
#include "world/bvh_walk.h"

/* ---- Setting out ---- */

/* Moving the origin forward for the entry faces, and back for the exit faces, makes every box `radius` bigger. */
static RM_INLINE void aim_walk(rm_walk *walk, roam_vec3 origin, roam_vec3 direction, double radius) {
    const rm_lanes from = rm_lanes_of_vec(origin), slopes = rm_lanes_of_vec(direction), zero = rm_lanes_all(0);
    const rm_lanes senses = rm_lanes_sub(rm_lanes_where_at_most(zero, slopes, rm_lanes_all(2)), rm_lanes_all(1));
    const rm_lanes width = rm_lanes_all((float)(radius * (1 + RM_WALK_DISTANCE_ERROR) + RM_WALK_DOUBLE_ERROR));
    const rm_lanes blur = rm_lanes_mul(rm_lanes_abs(from), rm_lanes_all(RM_WALK_PLACE_ERROR));
    const rm_lanes padding = rm_lanes_mul(rm_lanes_add(width, blur), senses);
    walk->inverse = rm_lanes_div(senses, rm_lanes_max(rm_lanes_abs(slopes), rm_lanes_all(RM_WALK_LEAST_SLOPE)));
    walk->entry.origin = rm_lanes_add(from, padding);
    walk->exit.origin = rm_lanes_sub(from, padding);
    walk->entry.inverse = rm_lanes_mul(walk->inverse, rm_lanes_all(1 - RM_WALK_DISTANCE_ERROR));
    walk->exit.inverse = rm_lanes_mul(walk->inverse, rm_lanes_all(1 + RM_WALK_DISTANCE_ERROR));
    const size_t backward = rm_lanes_below(slopes, zero);
    for (size_t axis = 0; axis < 3; axis++) {
        const size_t swap = 3 * (backward >> axis & 1);
        walk->entry.planes[axis] = axis + swap;
        walk->exit.planes[axis] = axis + 3 - swap;
    }
}

static RM_INLINE void begin_walk(rm_walk *walk, const rm_bvh *bvh, rm_walk_kind kind) {
    walk->bvh = bvh;
    walk->kind = kind;
    walk->at_root = bvh->nodes != NULL;
    walk->skipped = 0;
    walk->depth = 0;
}

/* Floats would lose a distant origin's aim, so this brings it up to the tree. All that can be found is within `reach`
 * of the line. Returns the error that it adds. */
static double skip_to_tree(rm_walk *walk, roam_vec3 direction, double reach) {
    const double closest = -roam_dot(walk->origin, direction) / roam_dot(direction, direction);
    const double error = RM_WALK_DOUBLE_ERROR * rm_largest_part(walk->origin), room = 4 + 2 * (reach + error);
    walk->skipped = rm_greater(closest - room, 0);
    walk->origin = roam_along(walk->origin, direction, walk->skipped);
    if (rm_largest_part(walk->origin) > 4 * room) walk->at_root = false;
    return error;
}

void rm_walk_cone(rm_walk *walk, const rm_bvh *bvh, roam_vec3 origin, roam_vec3 direction, double radius,
                  double spread) {
    begin_walk(walk, bvh, spread > 0 ? RM_WALK_CONE : RM_WALK_LINE);
    walk->origin = roam_scaled(origin, bvh->scale);
    walk->direction = direction;
    walk->spread = spread;
    radius *= bvh->scale;
    const double away = rm_largest_part(walk->origin);
    if (away > 4) radius += skip_to_tree(walk, direction, radius + spread * 8 * away) + spread * walk->skipped;
    if (rm_greater(radius, rm_largest_part(walk->origin)) > RM_WALK_WIDEST) {
        /* The tree is a speck beside the query, so all of it is visited. */
        walk->kind = RM_WALK_LINE;
        walk->origin = roam_vec(0, 0, 0);
        radius = 4;
    }
    aim_walk(walk, walk->origin, direction, radius);
}

void rm_walk_line(rm_walk *walk, const rm_bvh *bvh, const roam_vec3 *origin, const roam_vec3 *direction,
                  double radius) {
    const roam_vec3 from = roam_scaled(*origin, bvh->scale);
    const double width = radius * bvh->scale;
    if (rm_greater(rm_largest_part(from), width) > 4) {
        rm_walk_cone(walk, bvh, *origin, *direction, radius, 0);
        return;
    }
    begin_walk(walk, bvh, RM_WALK_LINE);
    aim_walk(walk, from, *direction, width);
}

void rm_walk_ball(rm_walk *walk, const rm_bvh *bvh, roam_vec3 centre) {
    begin_walk(walk, bvh, RM_WALK_BALL);
    const roam_vec3 at = roam_scaled(centre, bvh->scale);
    const roam_vec3 clamped = {roam_clamp(at.x, -RM_WALK_WIDEST, RM_WALK_WIDEST),
                               roam_clamp(at.y, -RM_WALK_WIDEST, RM_WALK_WIDEST),
                               roam_clamp(at.z, -RM_WALK_WIDEST, RM_WALK_WIDEST)};
    /* With slopes of 1, the distance along the line to a plane is simply its offset from the centre. */
    aim_walk(walk, clamped, roam_vec(1, 1, 1), 0);
}

/* ---- How far off a node's children are ---- */

/* For each axis, a plane's distance is its byte times `rates`, plus `offsets`. */
typedef struct walk_grid {
    rm_lanes rates, entry_offsets, exit_offsets;
} walk_grid;

/* The bytes after a node's base are read as a fourth float, which is always a small normal number. */
static RM_INLINE walk_grid grid_of_node(const rm_walk *walk, const rm_bvh_node *node) {
    const rm_lanes base = rm_lanes_load(node);
    return (walk_grid){rm_lanes_halved(walk->inverse, (const uint8_t *)node + offsetof(rm_bvh_node, halvings)),
                       rm_lanes_mul(rm_lanes_sub(base, walk->entry.origin), walk->entry.inverse),
                       rm_lanes_mul(rm_lanes_sub(base, walk->exit.origin), walk->exit.inverse)};
}

/* A cone is a line that is as thick, at each node, as the cone gets there. */
static walk_grid grid_for_cone(const rm_walk *walk, const rm_bvh_node *node, double limit) {
    float steps[4];
    rm_lanes_store(steps, rm_lanes_halved(rm_lanes_all(1), (const uint8_t *)node + offsetof(rm_bvh_node, halvings)));
    const roam_vec3 way = walk->direction, forward = {rm_greater(way.x, 0), rm_greater(way.y, 0), rm_greater(way.z, 0)};
    const roam_vec3 low = roam_along(rm_widened(node->base), rm_widened(steps), RM_BYTE_BIAS);
    const double deepest =
        roam_dot(roam_minus(low, walk->origin), way) + UINT8_MAX * roam_dot(rm_widened(steps), forward);
    const double growth = walk->spread * roam_clamp(deepest, 0, limit) * (1 + 4 * RM_WALK_DISTANCE_ERROR);
    const rm_lanes lead =
        rm_lanes_mul(rm_lanes_all((float)rm_lesser(growth, 4 * RM_WALK_WIDEST)), rm_lanes_abs(walk->inverse));
    const walk_grid grid = grid_of_node(walk, node);
    return (walk_grid){grid.rates, rm_lanes_sub(grid.entry_offsets, lead), rm_lanes_add(grid.exit_offsets, lead)};
}

/* The distances to the eight children's faces on one axis. */
typedef struct walk_slabs {
    rm_lanes entries[2], exits[2];
} walk_slabs;

static RM_INLINE walk_slabs slabs_on_axis(const rm_walk *walk, const rm_bvh_node *node, const walk_grid *grid,
                                          int axis) {
    const rm_lanes rate = rm_lanes_spread(grid->rates, axis);
    const rm_lanes entry = rm_lanes_spread(grid->entry_offsets, axis), exit = rm_lanes_spread(grid->exit_offsets, axis);
    walk_slabs slabs;
    rm_lanes_from_bytes(slabs.entries, node->planes[walk->entry.planes[axis]]);
    rm_lanes_from_bytes(slabs.exits, node->planes[walk->exit.planes[axis]]);
    for (int half = 0; half < 2; half++) {
        slabs.entries[half] = rm_lanes_add(rm_lanes_mul(slabs.entries[half], rate), entry);
        slabs.exits[half] = rm_lanes_add(rm_lanes_mul(slabs.exits[half], rate), exit);
    }
    return slabs;
}

/* Makes a fork of the children that a line meets within `limit`, and returns a bit for each of them. */
static RM_INLINE unsigned fork_on_line(const rm_walk *walk, const rm_bvh_node *node, const walk_grid *grid,
                                       rm_lanes limit, rm_lanes keys[2]) {
    const walk_slabs x = slabs_on_axis(walk, node, grid, 0);
    const walk_slabs y = slabs_on_axis(walk, node, grid, 1);
    const walk_slabs z = slabs_on_axis(walk, node, grid, 2);
    unsigned met = 0;
    for (int half = 0; half < 2; half++) {
        const rm_lanes entry =
            rm_lanes_max(rm_lanes_max(x.entries[half], rm_lanes_load(rm_least_keys(node) + 4 * half)),
                         rm_lanes_max(y.entries[half], z.entries[half]));
        const rm_lanes exit =
            rm_lanes_min(rm_lanes_min(x.exits[half], limit), rm_lanes_min(y.exits[half], z.exits[half]));
        met |= rm_lanes_below(entry, exit) << 4 * half;
        keys[half] = rm_lanes_max(rm_lanes_tagged(entry, 4 * half),
                                  rm_lanes_where_at_most(exit, entry, rm_lanes_all(RM_WALK_NEVER)));
    }
    return met;
}

static RM_INLINE unsigned keys_below(const rm_lanes keys[2], rm_lanes limit) {
    return rm_lanes_below(keys[0], limit) | rm_lanes_below(keys[1], limit) << 4;
}

/* Around a point, the keys are squared distances. */
static unsigned fork_in_ball(const rm_walk *walk, const rm_bvh_node *node, rm_lanes limit, rm_lanes keys[2]) {
    const walk_grid grid = grid_of_node(walk, node);
    const rm_lanes zero = rm_lanes_all(0);
    rm_lanes sums[2] = {rm_lanes_load(rm_least_keys(node)), rm_lanes_load(rm_least_keys(node) + 4)};
    for (int axis = 0; axis < 3; axis++) {
        const walk_slabs slabs = slabs_on_axis(walk, node, &grid, axis);
        for (int half = 0; half < 2; half++) {
            const rm_lanes gap =
                rm_lanes_max(rm_lanes_max(slabs.entries[half], zero), rm_lanes_sub(zero, slabs.exits[half]));
            sums[half] = rm_lanes_add(sums[half], rm_lanes_mul(gap, gap));
        }
    }
    for (int half = 0; half < 2; half++) keys[half] = rm_lanes_tagged(sums[half], 4 * half);
    return keys_below(keys, limit);
}

static RM_INLINE unsigned fork_at_node(const rm_walk *walk, rm_walk_kind kind, const rm_bvh_node *node, double reach,
                                       rm_lanes limit, rm_lanes keys[2]) {
    if (kind == RM_WALK_BALL) return fork_in_ball(walk, node, limit, keys);
    const walk_grid grid = kind == RM_WALK_CONE ? grid_for_cone(walk, node, reach) : grid_of_node(walk, node);
    return fork_on_line(walk, node, &grid, limit, keys);
}

/* ---- The walk ---- */

static RM_INLINE rm_lanes least_key(const rm_lanes keys[2]) {
    return rm_lanes_least(rm_lanes_min(keys[0], keys[1]));
}

/* Returns the slot of the nearest child, and leaves the others in `rest`. Picking by the least key takes no branch,
 * which matters: there is no predicting them. */
static RM_INLINE unsigned take_nearest(const rm_lanes keys[2], rm_lanes rest[2]) {
    const rm_lanes least = least_key(keys);
    for (int half = 0; half < 2; half++)
        rest[half] = rm_lanes_max(keys[half], rm_lanes_where_at_most(keys[half], least, rm_lanes_all(RM_WALK_NEVER)));
    return rm_lanes_tag(least);
}

static RM_INLINE bool walk_to_leaf(rm_walk *walk, rm_walk_kind kind, double limit, rm_leaf *leaf) {
    const rm_bvh *const bvh = walk->bvh;
    const double reach = rm_walk_reach(walk, limit);
    const rm_lanes key_limit = rm_lanes_all(rm_key_limit(kind, reach));
    size_t node = 0, depth = walk->depth;
    bool is_new = walk->at_root;
    walk->at_root = false;
    for (;; is_new = true) {
        rm_lanes keys[2];
        unsigned met = is_new ? fork_at_node(walk, kind, &bvh->nodes[node], reach, key_limit, keys) : 0;
        while (met == 0) {
            if (depth == 0) return false;
            const rm_walk_fork *const fork = &walk->forks[--depth];
            keys[0] = fork->keys[0];
            keys[1] = fork->keys[1];
            node = fork->node;
            met = keys_below(keys, key_limit);
        }
        rm_walk_fork *const fork = &walk->forks[depth];
        const unsigned slot = take_nearest(keys, fork->keys);
        const bool has_more = (met & (met - 1)) != 0;
        fork->node = node;
        depth += has_more;
        /* The runner-up is often wanted next, and can be on its way meanwhile. With none, this is `slot` again. */
        const unsigned next_slot = slot ^ ((slot ^ rm_lanes_tag(least_key(fork->keys))) & (has_more ? ~0U : 0U));
        const uint32_t child = bvh->nodes[node].children[slot], next = bvh->nodes[node].children[next_slot];
        if (child & 1) {
            rm_send_for_leaf(bvh, node, slot);
            if (next & 1) rm_send_for_leaf(bvh, node, next_slot);
            walk->depth = depth;
            *leaf = rm_leaf_of(child);
            return true;
        }
        node = child / 2;
        rm_send_for_nodes(bvh, node, RM_BVH_LINES_AHEAD);
        rm_send_for_nodes(bvh, (next & 1 ? child : next) / 2, 2);
    }
}

/* Each kind gets a loop of its own. */
bool rm_walk_next(rm_walk *walk, double limit, rm_leaf *leaf) {
    if (walk->kind == RM_WALK_LINE) return walk_to_leaf(walk, RM_WALK_LINE, limit, leaf);
    if (walk->kind == RM_WALK_CONE) return walk_to_leaf(walk, RM_WALK_CONE, limit, leaf);
    return walk_to_leaf(walk, RM_WALK_BALL, limit, leaf);
}
