/* The floor is flooded on the coarsest grid, and again on a finer one for as long as that will not be too many spots. A
 * tight stair always gets the finest. */
#include "route/floor_grid.h"
#include "route/tour/floor_plan.h"

#define STAIR_GRADIENT 0.35 /* a sine */

static void release_flood(rm_floor_plan *plan) {
    rm_release_graph(plan->scout, &plan->graph);
    rm_drop_growth(plan->scout, &plan->growth);
    rm_release(plan->scout->allocator, plan->spot_of_node);
    plan->spot_of_node = NULL;
    plan->known_nodes = plan->node_capacity = 0;
}

void rm_release_floor_plan(rm_floor_plan *plan) {
    const roam_allocator *allocator = plan->scout->allocator;
    release_flood(plan);
    rm_release(allocator, plan->spots);
    rm_release(allocator, plan->broadest);
    rm_release(allocator, plan->rooms);
    rm_release(allocator, plan->leads.all);
}

static bool note_new_nodes(rm_floor_plan *plan) {
    if (!RM_RESERVE(plan->scout->allocator, plan->spot_of_node, plan->node_capacity, plan->graph.node_count))
        return false;
    while (plan->known_nodes < plan->graph.node_count) plan->spot_of_node[plan->known_nodes++] = RM_NO_SPOT;
    return true;
}

static bool add_spot(rm_floor_plan *plan, int32_t node) {
    if (!RM_RESERVE(plan->scout->allocator, plan->spots, plan->spot_capacity, plan->spot_count + 1)) return false;
    const rm_node *found = &plan->graph.nodes[node];
    plan->spots[plan->spot_count] = (rm_spot){.at = found->at, .node = node, .is_extra = found->grain > plan->grain};
    plan->extra_count += found->grain > plan->grain;
    plan->spot_of_node[node] = plan->spot_count++;
    return true;
}

static bool begin_flood(rm_floor_plan *plan) {
    release_flood(plan);
    plan->spot_count = plan->extra_count = 0;
    plan->graph.medium = rm_floor_medium();
    rm_reset_graph(plan->scout, &plan->graph, plan->start.position);
    const int32_t seed = rm_add_loose_node(plan->scout, &plan->graph, plan->start, plan->grain);
    return seed != RM_NO_NODE && note_new_nodes(plan) && add_spot(plan, seed);
}

/* Each pair is tried once, from the spot that was found first. */
static bool follow_link(rm_floor_plan *plan, int32_t spot, int32_t link) {
    const int32_t node = plan->graph.links[link].to, known = plan->spot_of_node[node];
    const bool is_new = known == RM_NO_SPOT;
    if (is_new ? plan->spot_count == RM_MOST_SPOTS
               : known < spot || plan->spots[known].neighbour_count == RM_SPOT_NEIGHBOURS)
        return true;
    if (plan->spots[spot].neighbour_count == RM_SPOT_NEIGHBOURS ||
        !rm_is_link_open(plan->scout, &plan->graph, plan->spots[spot].node, link, false))
        return true;
    if (is_new && !add_spot(plan, node)) return false;
    rm_spot *here = &plan->spots[spot], *there = &plan->spots[plan->spot_of_node[node]];
    here->neighbours[here->neighbour_count++] = plan->spot_of_node[node];
    there->neighbours[there->neighbour_count++] = spot;
    return true;
}

static bool list_links_to_follow(rm_floor_plan *plan, int32_t spot, int32_t grain) {
    const int32_t node = plan->spots[spot].node;
    if (!rm_list_links(plan->scout, &plan->graph, node, grain)) return plan->graph.is_full;
    plan->links = plan->graph.nodes[node].links[grain];
    return note_new_nodes(plan);
}

/* Whether a spot is on steps, and where the grid offers few ways on. */
static bool is_on_tight_stair(const rm_floor_plan *plan, const rm_spot *spot) {
    int32_t ordinary = 0;
    bool is_on_steps = false;
    for (int32_t i = 0; i < spot->neighbour_count; i++) {
        const rm_spot *other = &plan->spots[spot->neighbours[i]];
        const roam_vec3 way = roam_minus(other->at.position, spot->at.position);
        ordinary += !other->is_extra;
        is_on_steps |= fabs(roam_dot(way, plan->graph.axes.up)) > STAIR_GRADIENT * roam_length(way);
    }
    return is_on_steps && ordinary <= RM_ALL_ROUND / 2;
}

/* The cursor counts two passes for each spot: on the plan's grid, and then on the finest if it needs that. */
static bool flood_on(rm_floor_plan *plan) {
    if (plan->links.count > 0) {
        plan->links.count--;
        return follow_link(plan, (plan->cursor - 1) / 2, plan->links.first++);
    }
    const int32_t spot = plan->cursor / 2, finest = RM_GRAINS - 1;
    if (plan->cursor++ % 2 == 0) return list_links_to_follow(plan, spot, plan->grain);
    return plan->grain == finest || !is_on_tight_stair(plan, &plan->spots[spot]) ||
           list_links_to_follow(plan, spot, finest);
}

static rm_progress grow_flood_ahead(rm_floor_plan *plan) {
    const rm_progress progress = rm_grow_graph_ahead(plan->scout, &plan->graph, &plan->growth);
    if (progress != RM_DONE) return progress;
    return RM_GROW_AHEAD(plan->scout, &plan->growth, plan->spots, plan->spot_count, plan->spot_capacity, RM_MOST_SPOTS);
}

rm_progress rm_flood_floor(void *plan, int32_t turn) {
    static const int32_t most_to_refine[RM_GRAINS] = {RM_MOST_SPOTS / 7, 600, 0};
    rm_floor_plan *flood = plan;
    (void)turn;
    const rm_progress room = flood->cursor > 0 ? grow_flood_ahead(flood) : RM_DONE;
    if (room != RM_DONE) return room;
    if ((flood->cursor == 0 && !begin_flood(flood)) || !flood_on(flood)) return RM_NO_MEMORY;
    if (flood->links.count > 0 || flood->cursor < 2 * flood->spot_count) return RM_PAUSED;
    flood->cursor = 0;
    if (!flood->is_rough && flood->spot_count - flood->extra_count <= most_to_refine[flood->grain]) {
        flood->grain++;
        return RM_PAUSED;
    }
    const double spacing = rm_floor_spacing(flood->scout, flood->grain) / flood->scout->unit;
    flood->area = (flood->spot_count - flood->extra_count) * spacing * spacing;
    release_flood(flood);
    return RM_DONE;
}
