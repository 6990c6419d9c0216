#include "route/graph.h"

#include <string.h>

enum { LEAST_SLOTS = 4 * RM_GROWTH_MARGIN, NODES_A_PIECE = 512 };

void rm_release_graph(const rm_scout *scout, rm_graph *graph) {
    rm_release(scout->allocator, graph->nodes);
    rm_release(scout->allocator, graph->links);
    rm_release(scout->allocator, graph->slots);
    *graph = (rm_graph){.medium = graph->medium};
}

void rm_reset_graph(const rm_scout *scout, rm_graph *graph, roam_vec3 near) {
    rm_release_graph(scout, graph);
    graph->axes = rm_scout_axes(scout, near);

    /* Odd fractions of a metre keep the samples off the round numbers where walls and floors are. */
    graph->origin = scout->world->up ? near : scout->has_bounds ? scout->bounds.low : roam_vec(0, 0, 0);
    graph->origin = rm_from_grid(graph, roam_scaled(roam_vec(-0.0137, -0.0291, -0.5173), scout->unit));
}

roam_vec3 rm_to_grid(const rm_graph *graph, roam_vec3 point) {
    const roam_vec3 offset = roam_minus(point, graph->origin);
    const roam_axes *axes = &graph->axes;
    return roam_vec(roam_dot(offset, axes->side), roam_dot(offset, axes->front), roam_dot(offset, axes->up));
}

roam_vec3 rm_from_grid(const rm_graph *graph, roam_vec3 place) {
    const roam_axes *axes = &graph->axes;
    const roam_vec3 level = roam_along(roam_scaled(axes->side, place.x), axes->front, place.y);
    return roam_plus(graph->origin, roam_along(level, axes->up, place.z));
}

/* ---- The table of cells ---- */

/* The slot that has the cell, or else the empty one where it belongs. */
static int32_t *slot_for(const rm_graph *graph, int32_t *slots, int32_t count, rm_grid_cell cell) {
    uint64_t hash = (uint32_t)cell.x * 0x9E3779B97F4A7C15U + (uint32_t)cell.y * 0xC2B2AE3D27D4EB4FU +
                    (uint32_t)cell.z * 0x165667B19E3779F9U + (uint32_t)cell.size * 0x27D4EB2F165667C5U;
    for (hash >>= 40;; hash++) {
        int32_t *slot = &slots[hash & (uint64_t)(count - 1)];
        if (*slot == RM_NO_NODE || memcmp(&graph->nodes[*slot].cell, &cell, sizeof cell) == 0) return slot;
    }
}

/* A piece clears some of the new slots or, once all are clear, enters some of the nodes. Returns whether it was the
 * last. */
static bool fill_table(const rm_graph *graph, rm_growth *growth, int32_t count) {
    const size_t slots = (size_t)count, all = slots + (size_t)graph->node_count;
    const size_t end = growth->done + (growth->done < slots ? RM_GROWTH_PIECE / sizeof(int32_t) : NODES_A_PIECE);
    if (growth->done < slots) {
        while (growth->done < end && growth->done < slots) ((int32_t *)growth->larger)[growth->done++] = RM_NO_NODE;
        return growth->done == all;
    }
    for (; growth->done < end && growth->done < all; growth->done++) {
        const int32_t node = (int32_t)(growth->done - slots);
        int32_t *slot = slot_for(graph, growth->larger, count, graph->nodes[node].cell);
        if (*slot == RM_NO_NODE && !rm_is_loose(&graph->nodes[node])) *slot = node;
    }
    return growth->done == all;
}

/* With `payer` NULL it is done at once. */
static rm_progress grow_table(const roam_allocator *allocator, rm_scout *payer, rm_graph *graph, rm_growth *growth) {
    const int32_t count = graph->slots ? 2 * graph->slot_count : LEAST_SLOTS;
    if (!growth->larger) growth->larger = rm_allocate(allocator, (size_t)count, sizeof *graph->slots);
    if (!growth->larger) return RM_NO_MEMORY;
    while (!fill_table(graph, growth, count)) {
        if (!payer) continue;
        rm_charge(payer, RM_GROWTH_COST);
        if (!rm_has_budget(payer)) return RM_PAUSED;
    }
    rm_release(allocator, graph->slots);
    graph->slots = growth->larger;
    graph->slot_count = count;
    *growth = (rm_growth){0};
    return RM_DONE;
}

static bool is_table_crowded(const rm_graph *graph, int32_t more) {
    return 2 * (graph->node_count + more) > graph->slot_count && graph->slot_count < 2 * RM_MOST_NODES;
}

rm_progress rm_grow_graph_ahead(rm_scout *scout, rm_graph *graph, rm_growth *growth) {
    rm_progress progress =
        RM_GROW_AHEAD(scout, growth, graph->nodes, graph->node_count, graph->node_capacity, RM_MOST_NODES);
    if (progress == RM_DONE)
        progress = RM_GROW_AHEAD(scout, growth, graph->links, graph->link_count, graph->link_capacity, RM_MOST_LINKS);
    if (progress != RM_DONE || !is_table_crowded(graph, RM_GROWTH_MARGIN)) return progress;
    return grow_table(scout->allocator, scout, graph, growth);
}

int32_t rm_first_node_in(const rm_graph *graph, rm_grid_cell cell) {
    return graph->slots ? *slot_for(graph, graph->slots, graph->slot_count, cell) : RM_NO_NODE;
}

/* ---- Nodes and links ---- */

int32_t rm_add_loose_node(const rm_scout *scout, rm_graph *graph, rm_waypoint at, int32_t grain) {
    graph->is_full = graph->is_full || graph->node_count == RM_MOST_NODES;
    if (graph->is_full || !RM_RESERVE(scout->allocator, graph->nodes, graph->node_capacity, graph->node_count + 1))
        return RM_NO_NODE;
    rm_node *node = &graph->nodes[graph->node_count];
    *node = (rm_node){.at = at,
                      .sample = at.position,
                      .cell = {.size = -1},
                      .next = RM_NO_NODE,
                      .grain = grain,
                      .state = RM_NODE_FREE};
    for (int i = 0; i < RM_GRAINS; i++) node->links[i].first = -1;
    return graph->node_count++;
}

int32_t rm_add_node(const rm_scout *scout, rm_graph *graph, rm_grid_cell cell, int32_t grain, rm_waypoint at) {
    if (is_table_crowded(graph, 1) && grow_table(scout->allocator, NULL, graph, &(rm_growth){0}) != RM_DONE)
        return RM_NO_NODE;
    const int32_t node = rm_add_loose_node(scout, graph, at, grain);
    if (node == RM_NO_NODE) return node;
    graph->nodes[node].cell = cell;
    graph->nodes[node].state = RM_NODE_UNTRIED;
    int32_t *end = slot_for(graph, graph->slots, graph->slot_count, cell);
    while (*end != RM_NO_NODE) end = &graph->nodes[*end].next;
    return *end = node;
}

rm_node_site rm_site_of(const rm_node *node, roam_vec3 sample, double room) {
    if (node->clearance < 0.95 * room) return RM_IN_A_NARROW;
    return roam_distance(sample, node->at.position) > 0.01 * room ? RM_BY_A_WALL : RM_IN_THE_OPEN;
}

bool rm_add_link(const rm_scout *scout, rm_graph *graph, int32_t to) {
    graph->is_full = graph->is_full || graph->link_count == RM_MOST_LINKS;
    if (graph->is_full || !RM_RESERVE(scout->allocator, graph->links, graph->link_capacity, graph->link_count + 1))
        return false;
    graph->links[graph->link_count++] = (rm_link){.to = to};
    return true;
}

bool rm_list_links(rm_scout *scout, rm_graph *graph, int32_t node, int32_t grain) {
    if (graph->nodes[node].links[grain].first >= 0) return true;
    const int32_t first = graph->link_count;
    if (!graph->medium->link(scout, graph, node, grain)) return false;
    graph->nodes[node].links[grain] = (rm_link_run){first, graph->link_count - first};
    return true;
}

bool rm_is_link_open(rm_scout *scout, rm_graph *graph, int32_t node, int32_t link, bool backward) {
    if (graph->nodes[node].state == RM_NODE_BLOCKED) return false;
    const rm_node *here = &graph->nodes[node], *there = &graph->nodes[graph->links[link].to];
    uint8_t *verdict = backward ? &graph->links[link].back : &graph->links[link].out;
    if (*verdict == RM_UNTESTED)
        *verdict = graph->medium->can_pass(scout, backward ? there : here, backward ? here : there) ? RM_OPEN : RM_SHUT;
    return *verdict == RM_OPEN;
}
