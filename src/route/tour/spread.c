#include "base/arithmetic.h"
#include "route/tour/floor_plan.h"

#define ELBOW_ROOM 1.2 /* m from a wall, within which a way costs more */
#define EDGE_TOLL 0.3  /* beside furniture or a drop */
#define CROUCH_TOLL 2.0
#define SETBACK 5.0 /* m from a building, within which too little of it is in view */
#define SETBACK_TOLL 3.0

void rm_begin_spread(rm_floor_plan *plan) {
    plan->spread++;
    plan->leads.count = 0;
}

static bool offer_spot(rm_floor_plan *plan, int32_t spot, int32_t previous, float cost) {
    rm_spot *there = &plan->spots[spot];
    if (there->spread == plan->spread && there->cost <= cost) return true;
    there->spread = plan->spread;
    there->cost = cost;
    there->previous = previous;
    return rm_add_lead(plan->scout->allocator, &plan->leads, (rm_lead){.key = cost, .node = spot});
}

bool rm_spread_from(rm_floor_plan *plan, int32_t spot) {
    return offer_spot(plan, spot, RM_NO_SPOT, 0);
}

static double toll_of(const rm_floor_plan *plan, const rm_spot *spot) {
    const double by_wall =
        spot->is_in_grounds ? SETBACK_TOLL * (1 - spot->breadth / SETBACK) : 1 - spot->breadth / ELBOW_ROOM;
    return 1 + rm_greater(0, by_wall) + (spot->neighbour_count < RM_ALL_ROUND ? EDGE_TOLL : 0) +
           (rm_is_upright(plan, spot) ? 0 : CROUCH_TOLL);
}

rm_progress rm_spread_on(rm_floor_plan *plan, int32_t *spot) {
    *spot = RM_NO_SPOT;
    while (*spot == RM_NO_SPOT) {
        if (plan->leads.count == 0) return RM_DONE;
        const rm_lead lead = rm_take_lead(&plan->leads);
        if (lead.key == plan->spots[lead.node].cost) *spot = lead.node;
    }
    const rm_spot *here = &plan->spots[*spot];
    const double toll = toll_of(plan, here);
    for (int32_t i = 0; i < here->neighbour_count; i++) {
        const rm_spot *there = &plan->spots[here->neighbours[i]];
        if (there->spread == plan->spread && there->cost <= here->cost) continue;
        const double metres = roam_distance(here->at.position, there->at.position) / plan->scout->unit;
        const float cost = here->cost + (float)(metres * (toll + toll_of(plan, there)) / 2);
        if (!offer_spot(plan, here->neighbours[i], *spot, cost)) return RM_NO_MEMORY;
    }
    return RM_PAUSED;
}
