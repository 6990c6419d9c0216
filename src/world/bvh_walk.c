/* Walking a tree, nearest child first. All lengths here are in the tree's units, in which the shapes span at most 2. */
#include "world/bvh.h"

/* What rounding can do, with room to spare: to a place held in floats, to a distance worked out in them, to a plane (in
 * steps of its grid), and to the tests in doubles that the walk must not contradict. */
#define WALK_PLACE_ERROR 0x1p-22F
#define WALK_DISTANCE_ERROR 0x1p-20F
#define WALK_PLANE_ERROR 0x1p-5F
#define WALK_DOUBLE_ERROR 0x1p-48

/* These keep every product finite and every key a normal number, whose tag survives a host's flush-to-zero mode. */
#define WALK_LEAST_SLOPE 0x1p-60
#define WALK_WIDEST 0x1p30
#define WALK_NEAREST 0x1p-100F
#define WALK_FURTHEST 0x1p110F
#define WALK_NEVER 0x1p120F

/* ---- Setting out ---- */

static rm_lanes lanes_of_vec(roam_vec3 v) {
    return rm_lanes_of((float)v.x, (float)v.y, (float)v.z, 0);
}

static rm_lanes lanes_without_signs(rm_lanes v) {
    return rm_lanes_max(v, rm_lanes_sub(rm_lanes_all(0), v));
}

static inline void aim_walk_side(rm_walk_side *side, rm_lanes origin, rm_lanes inverse, rm_lanes padding, float sense) {
    const rm_lanes margin = rm_lanes_mul(lanes_without_signs(inverse), rm_lanes_all(sense * WALK_PLANE_ERROR));
    side->origin = rm_lanes_add(origin, rm_lanes_mul(padding, rm_lanes_all(sense)));
    side->inverse = rm_lanes_mul(inverse, rm_lanes_all(1 - sense * WALK_DISTANCE_ERROR));
    side->bias = rm_lanes_add(rm_lanes_mul(inverse, rm_lanes_all(RM_BYTE_BIAS)), margin);
}

static double inverse_slope(double slope) {
    return 1 / copysign(rm_greater(fabs(slope), WALK_LEAST_SLOPE), slope);
}

/* The sense in which the walk runs along each axis. */
static rm_lanes walk_senses(const rm_walk *walk) {
    const rm_lanes backward = rm_lanes_where_at_most(walk->inverse, rm_lanes_all(0), rm_lanes_all(2));
    return rm_lanes_sub(rm_lanes_all(1), backward);
}

/* Moving the origin forward for the entry faces, and back for the exit faces, makes every box `radius` bigger. */
static inline void aim_walk(rm_walk *walk, roam_vec3 origin, roam_vec3 direction, double radius) {
    const rm_lanes from = lanes_of_vec(origin);
    const rm_lanes width = rm_lanes_all((float)(radius * (1 + WALK_DISTANCE_ERROR) + WALK_DOUBLE_ERROR));
    const rm_lanes blur = rm_lanes_mul(lanes_without_signs(from), rm_lanes_all(WALK_PLACE_ERROR));
    walk->inverse =
        lanes_of_vec(roam_vec(inverse_slope(direction.x), inverse_slope(direction.y), inverse_slope(direction.z)));
    const rm_lanes padding = rm_lanes_mul(rm_lanes_add(width, blur), walk_senses(walk));
    aim_walk_side(&walk->entry, from, walk->inverse, padding, 1);
    aim_walk_side(&walk->exit, from, walk->inverse, padding, -1);
    const double slopes[3] = {direction.x, direction.y, direction.z};
    for (size_t axis = 0; axis < 3; axis++) {
        const size_t backward = signbit(slopes[axis]) ? 3 : 0;
        walk->entry.planes[axis] = axis + backward;
        walk->exit.planes[axis] = axis + 3 - backward;
    }
}

static void begin_walk(rm_walk *walk, const rm_bvh *bvh) {
    walk->nodes = walk->root = bvh->nodes;
    walk->scale = bvh->scale;
    walk->skipped = 0;
    walk->depth = 0;
}

/* Floats would lose a distant origin's aim, so this brings it up to the tree. All that can be found is within `reach`
 * of the line. Returns the error that it adds. */
static double skip_to_tree(rm_walk *walk, roam_vec3 direction, double reach) {
    const double closest = -roam_dot(walk->origin, direction) / roam_dot(direction, direction);
    const double error = WALK_DOUBLE_ERROR * rm_largest_part(walk->origin), room = 4 + 2 * (reach + error);
    walk->skipped = rm_greater(closest - room, 0);
    walk->origin = roam_along(walk->origin, direction, walk->skipped);
    if (rm_largest_part(walk->origin) > 4 * room) walk->root = NULL;
    return error;
}

void rm_walk_cone(rm_walk *walk, const rm_bvh *bvh, roam_vec3 origin, roam_vec3 direction, double radius,
                  double spread) {
    begin_walk(walk, bvh);
    walk->kind = spread > 0 ? RM_WALK_CONE : RM_WALK_LINE;
    walk->origin = roam_scaled(origin, bvh->scale);
    walk->direction = direction;
    walk->spread = spread;
    radius *= bvh->scale;
    const double away = rm_largest_part(walk->origin);
    if (away > 4) radius += skip_to_tree(walk, direction, radius + spread * 8 * away) + spread * walk->skipped;
    if (rm_greater(radius, rm_largest_part(walk->origin)) > WALK_WIDEST) {
        /* The tree is a speck beside the query, so all of it is visited. */
        walk->kind = RM_WALK_LINE;
        walk->origin = roam_vec(0, 0, 0);
        radius = 4;
    }
    aim_walk(walk, walk->origin, direction, radius);
}

void rm_walk_line(rm_walk *walk, const rm_bvh *bvh, roam_vec3 origin, roam_vec3 direction, double radius) {
    rm_walk_cone(walk, bvh, origin, direction, radius, 0);
}

void rm_walk_ball(rm_walk *walk, const rm_bvh *bvh, roam_vec3 centre) {
    begin_walk(walk, bvh);
    walk->kind = RM_WALK_BALL;
    const roam_vec3 at = roam_scaled(centre, bvh->scale);
    const roam_vec3 near = {roam_clamp(at.x, -WALK_WIDEST, WALK_WIDEST), roam_clamp(at.y, -WALK_WIDEST, WALK_WIDEST),
                            roam_clamp(at.z, -WALK_WIDEST, WALK_WIDEST)};
    /* With slopes of 1, the distance along the line to a plane is simply its offset from the centre. */
    aim_walk(walk, near, roam_vec(1, 1, 1), 0);
}

/* ---- How far off a node's children are ---- */

/* For each axis, a plane's distance is its byte times `rates`, plus `offsets`. */
typedef struct walk_grid {
    rm_lanes rates, entry_offsets, exit_offsets;
} walk_grid;

static inline rm_lanes side_offsets(const rm_walk_side *side, rm_lanes base, rm_lanes steps) {
    return rm_lanes_sub(rm_lanes_mul(rm_lanes_sub(base, side->origin), side->inverse), rm_lanes_mul(steps, side->bias));
}

static inline walk_grid grid_of_node(const rm_walk *walk, const rm_bvh_node *node) {
    const rm_lanes base = rm_lanes_load_xyz(node->base);
    const rm_lanes steps = rm_lanes_from_exponents((const uint8_t *)node + offsetof(rm_bvh_node, steps));
    return (walk_grid){rm_lanes_mul(steps, walk->inverse), side_offsets(&walk->entry, base, steps),
                       side_offsets(&walk->exit, base, steps)};
}

/* A cone is a line that is as thick, at each node, as the cone gets there. */
static walk_grid grid_for_cone(const rm_walk *walk, const rm_bvh_node *node, double limit) {
    float steps[4];
    rm_lanes_store(steps, rm_lanes_from_exponents((const uint8_t *)node + offsetof(rm_bvh_node, steps)));
    const roam_vec3 way = walk->direction, forward = {rm_greater(way.x, 0), rm_greater(way.y, 0), rm_greater(way.z, 0)};
    const double deepest = roam_dot(roam_minus(rm_widened(node->base), walk->origin), way) +
                           (UINT8_MAX + 1) * roam_dot(rm_widened(steps), forward);
    const double growth = walk->spread * roam_clamp(deepest, 0, limit) * (1 + 4 * WALK_DISTANCE_ERROR);
    const rm_lanes lead =
        rm_lanes_mul(rm_lanes_all((float)rm_lesser(growth, 4 * WALK_WIDEST)), lanes_without_signs(walk->inverse));
    const walk_grid grid = grid_of_node(walk, node);
    return (walk_grid){grid.rates, rm_lanes_sub(grid.entry_offsets, lead), rm_lanes_add(grid.exit_offsets, lead)};
}

/* The distances to the eight children's faces on one axis. */
typedef struct walk_slabs {
    rm_lanes entries[2], exits[2];
} walk_slabs;

static inline walk_slabs slabs_on_axis(const rm_walk *walk, const rm_bvh_node *node, const walk_grid *grid, int axis) {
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

/* The least that each of four keys can be, which puts a node's empty slots out of reach. */
static inline rm_lanes least_keys(const rm_bvh_node *node, int half) {
    static const float keys[2 * RM_BVH_WIDTH] = {
        WALK_NEAREST, WALK_NEAREST, WALK_NEAREST, WALK_NEAREST, WALK_NEAREST, WALK_NEAREST, WALK_NEAREST, WALK_NEAREST,
        WALK_NEVER,   WALK_NEVER,   WALK_NEVER,   WALK_NEVER,   WALK_NEVER,   WALK_NEVER,   WALK_NEVER,   WALK_NEVER};
    return rm_lanes_load(keys + RM_BVH_WIDTH + 4 * half - node->count);
}

/* Makes a fork of the children that a line meets within `limit`, and returns a bit for each of them. */
static inline unsigned fork_on_line(const rm_walk *walk, const rm_bvh_node *node, const walk_grid *grid, rm_lanes limit,
                                    rm_lanes keys[2]) {
    const walk_slabs x = slabs_on_axis(walk, node, grid, 0);
    const walk_slabs y = slabs_on_axis(walk, node, grid, 1);
    const walk_slabs z = slabs_on_axis(walk, node, grid, 2);
    unsigned met = 0;
    for (int half = 0; half < 2; half++) {
        const rm_lanes entry = rm_lanes_max(rm_lanes_max(x.entries[half], least_keys(node, half)),
                                            rm_lanes_max(y.entries[half], z.entries[half]));
        const rm_lanes exit =
            rm_lanes_min(rm_lanes_min(x.exits[half], limit), rm_lanes_min(y.exits[half], z.exits[half]));
        met |= rm_lanes_below(entry, exit) << 4 * half;
        keys[half] = rm_lanes_max(rm_lanes_tagged(entry, 4 * half),
                                  rm_lanes_where_at_most(exit, entry, rm_lanes_all(WALK_NEVER)));
    }
    return met;
}

static inline unsigned keys_below(const rm_lanes keys[2], rm_lanes limit) {
    return rm_lanes_below(keys[0], limit) | rm_lanes_below(keys[1], limit) << 4;
}

/* Around a point, the keys are squared distances. */
static unsigned fork_in_ball(const rm_walk *walk, const rm_bvh_node *node, rm_lanes limit, rm_lanes keys[2]) {
    const walk_grid grid = grid_of_node(walk, node);
    const rm_lanes zero = rm_lanes_all(0);
    rm_lanes sums[2] = {least_keys(node, 0), least_keys(node, 1)};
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

/* ---- The walk ---- */

/* Returns the nearest of a node's children, and leaves the others, if `met` has any, for later. Picking by the least
 * key takes no branch, which matters: there is no predicting them. */
static inline uint32_t take_nearest(rm_walk_fork *forks, size_t *depth, const rm_bvh_node *node, const rm_lanes keys[2],
                                    unsigned met) {
    const rm_lanes least = rm_lanes_least(rm_lanes_min(keys[0], keys[1]));
    rm_walk_fork *const fork = &forks[*depth];
    for (int half = 0; half < 2; half++)
        fork->keys[half] =
            rm_lanes_max(keys[half], rm_lanes_where_at_most(keys[half], least, rm_lanes_all(WALK_NEVER)));
    fork->node = node;
    *depth += (met & (met - 1)) != 0;
    return node->children[rm_lanes_tag(least)];
}

bool rm_walk_next(rm_walk *walk, double limit, rm_leaf *leaf) {
    const double reach =
        rm_greater(limit * walk->scale - walk->skipped, 0) * (1 + 8 * WALK_DISTANCE_ERROR) + WALK_DOUBLE_ERROR;
    const rm_lanes key_limit =
        rm_lanes_all((float)rm_lesser(walk->kind == RM_WALK_BALL ? reach * reach : reach, WALK_FURTHEST));
    const rm_bvh_node *node = walk->root;
    size_t depth = walk->depth;
    walk->root = NULL;
    for (;;) {
        rm_lanes keys[2];
        unsigned met = 0;
        if (node && walk->kind == RM_WALK_BALL) {
            met = fork_in_ball(walk, node, key_limit, keys);
        } else if (node) {
            const walk_grid grid =
                walk->kind == RM_WALK_CONE ? grid_for_cone(walk, node, reach) : grid_of_node(walk, node);
            met = fork_on_line(walk, node, &grid, key_limit, keys);
        }
        while (met == 0) {
            if (depth == 0) return false;
            const rm_walk_fork *const fork = &walk->forks[--depth];
            keys[0] = fork->keys[0];
            keys[1] = fork->keys[1];
            node = fork->node;
            met = keys_below(keys, key_limit);
        }
        const uint32_t child = take_nearest(walk->forks, &depth, node, keys, met);
        if (child & 1) {
            walk->depth = depth;
            *leaf = rm_leaf_of(child);
            return true;
        }
        node = walk->nodes + child / 2;
    }
}
