#include "route/octree.h"

#include "base/arithmetic.h"

#define SMALLEST_CELL 0.2  /* m */
#define HALF_DIAGONAL 0.87 /* of a cube, in widths */

/* Sizes. A descent holds 7 cells for each. */
enum { LARGEST_CELL = 9, SMALLEST_COARSE = RM_GRAINS - 1, DEEPEST_DESCENT = 1 + 7 * LARGEST_CELL };

/* Feeling with casts would miss whole rooms in a cell that is larger than this. */
enum { LARGEST_FELT = 4 };

/* The cells of size 0 from `low` to `high`, both included. */
typedef struct cell_range {
    int64_t low[3], high[3];
} cell_range;

static double cube_width(const rm_scout *scout, int32_t size) {
    return SMALLEST_CELL * scout->unit * (1 << size);
}

/* The clearance of its centre that saves a cell from being split. The corners of a small one hide nothing that an eye
 * could get into. */
static double room_for_cube(const rm_scout *scout, int32_t size) {
    static const double small[] = {0.22, 0.26, 0.44, 0.9}; /* m */
    return size < 4 ? small[size] * scout->unit : HALF_DIAGONAL * cube_width(scout, size);
}

static int32_t add_cube(rm_scout *scout, rm_graph *graph, rm_grid_cell cell) {
    const double width = cube_width(scout, cell.size), room = room_for_cube(scout, cell.size);
    const roam_vec3 centre =
        rm_from_grid(graph, roam_scaled(roam_vec(cell.x + 0.5, cell.y + 0.5, cell.z + 0.5), width));
    const bool is_large = cell.size > SMALLEST_COARSE;
    const int32_t index =
        rm_add_node(scout, graph, cell, is_large ? 0 : SMALLEST_COARSE - cell.size, (rm_waypoint){centre, 0});
    if (index == RM_NO_NODE) return index;
    rm_node *node = &graph->nodes[index];
    roam_hit hit;
    if (cell.size > LARGEST_FELT && !rm_knows_nearest(scout))
        node->clearance = 0;
    else if (is_large)
        node->clearance = rm_scout_nearest(scout, centre, room, ROAM_MASK_EYE, &hit) ? hit.distance : room;
    else
        node->clearance = rm_push_clear(scout, &node->at.position, room, ROAM_MASK_EYE);
    node->state = node->clearance >= room && rm_is_same_vec(centre, node->at.position) ? RM_NODE_FREE : RM_NODE_SPLIT;
    node->site = rm_site_of(node, centre, room);
    for (int i = 0; i < 8; i++) node->eighths[i] = RM_NO_NODE;
    return index;
}

/* The bits of `eighth` say which half it is in, along each axis. */
static int32_t eighth_of(rm_scout *scout, rm_graph *graph, int32_t parent, int32_t eighth) {
    if (graph->nodes[parent].eighths[eighth] != RM_NO_NODE) return graph->nodes[parent].eighths[eighth];
    const rm_grid_cell whole = graph->nodes[parent].cell;
    const int32_t node = add_cube(scout, graph,
                                  (rm_grid_cell){2 * whole.x + (eighth & 1), 2 * whole.y + (eighth >> 1 & 1),
                                                 2 * whole.z + (eighth >> 2), whole.size - 1});
    return graph->nodes[parent].eighths[eighth] = node;
}

/* A bit for each eighth of a cell that the range reaches into. */
static unsigned eighths_in(const cell_range *range, rm_grid_cell cell) {
    static const unsigned lower_halves[3] = {0x55, 0x33, 0x0f};
    const int64_t half = (int64_t)1 << (cell.size - 1), corner[3] = {cell.x, cell.y, cell.z};
    unsigned eighths = 0xff;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t middle = (2 * corner[axis] + 1) * half;
        eighths &= range->low[axis] >= middle ? ~lower_halves[axis] : ~0U;
        eighths &= range->high[axis] < middle ? lower_halves[axis] : ~0U;
    }
    return eighths;
}

static int32_t top_cube_index(int64_t index) {
    const int64_t width = 1 << LARGEST_CELL;
    return (int32_t)((index < 0 ? index - width + 1 : index) / width);
}

/* All that touches a node's cell, or the cell of the grain that it lies in if that is larger. */
static cell_range range_round(const rm_scout *scout, const rm_graph *graph, const rm_node *node, int32_t smallest) {
    rm_grid_cell cell = node->cell;
    if (cell.size < smallest) {
        const roam_vec3 place = rm_to_grid(graph, node->at.position);
        const double width = cube_width(scout, smallest);
        cell = (rm_grid_cell){rm_cell_index(place.x, width), rm_cell_index(place.y, width),
                              rm_cell_index(place.z, width), smallest};
    }
    const int64_t width = (int64_t)1 << cell.size, x = cell.x * width, y = cell.y * width, z = cell.z * width;
    return (cell_range){{x - 1, y - 1, z - 1}, {x + width, y + width, z + width}};
}

/* To all that one of the largest cells has in the range. */
static bool link_within(rm_scout *scout, rm_graph *graph, int32_t node, int32_t smallest, const cell_range *range,
                        rm_grid_cell largest) {
    int32_t stack[DEEPEST_DESCENT];
    stack[0] = rm_first_node_in(graph, largest);
    if (stack[0] == RM_NO_NODE) stack[0] = add_cube(scout, graph, largest);
    for (int count = 1; count > 0;) {
        const int32_t other = stack[--count];
        if (other == RM_NO_NODE) return false;
        const rm_node *there = &graph->nodes[other];
        if (there->state == RM_NODE_SPLIT && there->cell.size > smallest) {
            const unsigned eighths = eighths_in(range, there->cell);
            for (int32_t i = 0; i < 8; i++)
                if (eighths >> i & 1) stack[count++] = eighth_of(scout, graph, other, i);
        } else if (other != node && there->clearance > RM_FLYING_RADIUS * scout->unit &&
                   !rm_add_link(scout, graph, other))
            return false;
    }
    return true;
}

static bool link_in_air(rm_scout *scout, rm_graph *graph, int32_t node, int32_t grain) {
    const int32_t smallest = SMALLEST_COARSE - grain;
    const cell_range range = range_round(scout, graph, &graph->nodes[node], smallest);
    for (int32_t z = top_cube_index(range.low[2]); z <= top_cube_index(range.high[2]); z++)
        for (int32_t y = top_cube_index(range.low[1]); y <= top_cube_index(range.high[1]); y++)
            for (int32_t x = top_cube_index(range.low[0]); x <= top_cube_index(range.high[0]); x++)
                if (!link_within(scout, graph, node, smallest, &range, (rm_grid_cell){x, y, z, LARGEST_CELL}))
                    return false;
    return true;
}

/* Whether the clear balls round two nodes hold all of the way between them, for a sphere of that radius. */
static bool balls_cover(const rm_node *a, const rm_node *b, double radius) {
    return rm_lesser(a->clearance, b->clearance) > radius &&
           sqrt(a->clearance * a->clearance - radius * radius) + sqrt(b->clearance * b->clearance - radius * radius) >
               roam_distance(a->at.position, b->at.position);
}

/* A ray rules out a wall sooner than a sphere does. A clearance that was only felt proves nothing. */
static bool can_pass_in_air(rm_scout *scout, const rm_node *from, const rm_node *to) {
    const bool is_known = rm_knows_nearest(scout);
    roam_hit hit;
    rm_trek trek;
    if (is_known && balls_cover(from, to, RM_FLYING_RADIUS * scout->unit)) return true;
    if (!(is_known && balls_cover(from, to, 0)) &&
        rm_scout_cast(scout, from->at.position, to->at.position, 0, ROAM_MASK_EYE, &hit))
        return false;
    return rm_fly_toward(scout, from->at, to->at, RM_DODGING, &trek) == RM_ARRIVED;
}

const rm_medium *rm_air_medium(void) {
    static const rm_medium medium = {.link = link_in_air,
                                     .can_pass = can_pass_in_air,
                                     .settle = rm_find_perch,
                                     .is_in_sight = rm_is_flight_in_sight,
                                     .travel = rm_fly_toward,
                                     .patience = 24000,
                                     .fine_share = 32};
    return &medium;
}
