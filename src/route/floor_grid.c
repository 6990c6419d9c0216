/* A cell is a stretch of a column. A ray down it finds every surface that may be a floor, and each of those is tried
 * only when a node at about its height asks for its neighbours. */
#include "route/floor_grid.h"

#define STOREY 4.0       /* the height of a cell, in widths of the coarsest */
#define STEEPEST_WAY 1.3 /* a gradient, besides one step */

enum { MOST_SURFACES = 24 /* in a cell */ };

static int32_t floor_cell_size(int32_t grain) {
    return RM_GRAINS - 1 - grain;
}

/* A cell with no floor gets one blocked node, to show that it has been sounded. */
static bool sound_cell(rm_scout *scout, rm_graph *graph, rm_grid_cell cell, int32_t grain) {
    const double width = rm_floor_spacing(scout, grain), height = STOREY * rm_floor_spacing(scout, 0);
    const roam_vec3 bottom =
        rm_from_grid(graph, roam_vec((cell.x + 0.5) * width, (cell.y + 0.5) * width, cell.z * height));
    const rm_walker walker = rm_walker_at(scout, bottom);
    const double gap = walker.radius / 16;
    roam_vec3 from = roam_along(bottom, graph->axes.up, height);
    roam_hit hit;
    for (int i = 0; i < MOST_SURFACES && roam_dot(roam_minus(from, bottom), graph->axes.up) > 0 &&
                    rm_scout_cast(scout, from, bottom, 0, ROAM_MASK_BODY, &hit);
         i++) {
        from = roam_along(from, graph->axes.up, -hit.distance - gap);
        if (!rm_is_walkable(&walker, &hit) || (i > 0 && hit.distance < walker.lowest - walker.step)) continue;
        if (rm_add_node(scout, graph, cell, grain, (rm_waypoint){hit.point, 0}) == RM_NO_NODE) return false;
    }
    if (rm_first_node_in(graph, cell) != RM_NO_NODE) return true;
    const int32_t mark = rm_add_node(scout, graph, cell, grain, (rm_waypoint){bottom, 0});
    if (mark != RM_NO_NODE) graph->nodes[mark].state = RM_NODE_BLOCKED;
    return mark != RM_NO_NODE;
}

/* The finer grains keep less room, so that they offer several lines through a tight place. */
static void try_floor(rm_scout *scout, const rm_graph *graph, rm_node *node) {
    static const double rooms[RM_GRAINS] = {1.45, 1.3, 1.1};
    const double room = rooms[node->grain] * scout->walker.radius;
    node->clearance = rm_stand_near(scout, node->sample, room, &node->at);
    const double lift = roam_dot(roam_minus(node->at.position, node->sample), graph->axes.up);
    node->site = fabs(lift) > scout->walker.radius / 4 ? RM_IN_A_NARROW : rm_site_of(node, node->sample, room);
    node->state = node->clearance > 0 ? RM_NODE_FREE : RM_NODE_BLOCKED;
}

static bool is_within_climb(const rm_scout *scout, const rm_graph *graph, roam_vec3 way) {
    const double level = roam_length(roam_flattened(way, graph->axes.up));
    return fabs(roam_dot(way, graph->axes.up)) <= STEEPEST_WAY * level + scout->walker.step + scout->walker.radius;
}

static bool link_to_cell(rm_scout *scout, rm_graph *graph, int32_t node, rm_grid_cell cell, int32_t grain) {
    if (rm_first_node_in(graph, cell) == RM_NO_NODE && !sound_cell(scout, graph, cell, grain)) return false;
    const roam_vec3 here = graph->nodes[node].at.position;
    for (int32_t other = rm_first_node_in(graph, cell); other != RM_NO_NODE; other = graph->nodes[other].next) {
        rm_node *there = &graph->nodes[other];
        if (other == node || !is_within_climb(scout, graph, roam_minus(there->sample, here))) continue;
        if (there->state == RM_NODE_UNTRIED) try_floor(scout, graph, there);
        if (there->state == RM_NODE_FREE && !rm_add_link(scout, graph, other)) return false;
    }
    return true;
}

static bool link_on_floor(rm_scout *scout, rm_graph *graph, int32_t node, int32_t grain) {
    const rm_node *here = &graph->nodes[node];
    const double width = rm_floor_spacing(scout, grain), height = STOREY * rm_floor_spacing(scout, 0);
    const double climb = STEEPEST_WAY * 1.5 * width + scout->walker.step + scout->walker.radius;
    const roam_vec3 place = rm_to_grid(graph, here->at.position);
    const int32_t size = floor_cell_size(grain);
    const bool is_own = here->cell.size == size;
    const int32_t x = is_own ? here->cell.x : rm_cell_index(place.x, width);
    const int32_t y = is_own ? here->cell.y : rm_cell_index(place.y, width);
    const int32_t top = rm_cell_index(place.z + climb, height);
    for (int32_t z = rm_cell_index(place.z - climb, height); z <= top; z++)
        for (int32_t i = 0; i < 9; i++)
            if (!link_to_cell(scout, graph, node, (rm_grid_cell){x + i % 3 - 1, y + i / 3 - 1, z, size}, grain))
                return false;
    return true;
}

static bool can_pass_on_floor(rm_scout *scout, const rm_node *from, const rm_node *to) {
    return rm_can_walk(scout, from->at, to->at);
}

const rm_medium *rm_floor_medium(void) {
    static const rm_medium medium = {.link = link_on_floor,
                                     .can_pass = can_pass_on_floor,
                                     .settle = rm_find_footing,
                                     .is_in_sight = rm_is_walk_in_sight,
                                     .travel = rm_walk_toward,
                                     .patience = 12000,
                                     .fine_share = 4};
    return &medium;
}
