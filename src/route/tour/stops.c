/* Every room gets a stop. Then, in rounds, the walk through the stops is laid, and more are added for the floor that it
 * does not show: those first that show most for the time that they take. */
#include "route/tour/itinerary.h"

#include "base/arithmetic.h"

#define WELL_INSIDE 0.9 /* of a small room's breadth */
#define INSIDE_METRES 1.0
#define ENTRY_COST 0.03      /* the share of a room that is worth going a metre further in for */
#define SMALL_ENTRY_COST 0.3 /* a small room is best seen from just inside */
#define NEAR_SIGHT 8.0       /* m, at which what is seen counts for half */
#define WIDEST_CORRIDOR 0.88 /* m from the middle to a wall */
#define LEAST_SETBACK 2.8    /* m from a building, to see it */
#define BEST_SETBACK 7.0
#define CORNER_WORTH 10.0
#define APPROACH_COST 0.05
#define TOO_CRAMPED 0.7 /* m from a wall, for any stop but a room's own */
#define ROUND_SHARE 0.5 /* of what is missing, that one round makes up; the new legs show more */
#define LEAST_YIELD 0.1 /* square metres a second */
#define LEAST_GAP 0.5   /* m between stops */

/* With only this much left to show, a stop must yield more, and not be so near another that it looks like dithering. */
#define NEARLY_DONE 0.02
#define GOOD_YIELD 0.15
#define GOOD_GAP 1.8

enum { MOST_ROUNDS = 8 };

static void add_visit(rm_itinerary *tour, int32_t lookout, bool is_for_room) {
    const int32_t spot = tour->sights->lookouts[lookout];
    tour->visits[tour->visit_count++] = (rm_tour_visit){.spot = spot, .lookout = lookout, .is_for_room = is_for_room};
}

/* Leaves each spot with its cost from the walk, or from the start while there is none. */
static rm_progress spread_from_walk(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    rm_floor_plan *plan = tour->sights->plan;
    int32_t spot;
    if (turn == 0) rm_begin_spread(plan);
    if (turn > 0 && turn >= tour->walk_count) return rm_spread_on(plan, &spot);
    return rm_spread_from(plan, tour->walk_count > 0 ? tour->walk[turn] : tour->visits[0].spot) ? RM_PAUSED
                                                                                                : RM_NO_MEMORY;
}

/* ---- The start ---- */

static rm_progress begin_visits(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    (void)turn;
    tour->visits[0] = (rm_tour_visit){.lookout = RM_NO_LOOKOUT, .main_look = RM_OUT_OF_SIGHT};
    tour->visit_count = 1;
    return RM_DONE;
}

/* How good a first picture a spot in the grounds gives. It is best from well back, with two faces of the building in
 * view. `bearing` gets the middle of all that is in sight. */
static double appeal_outside(rm_scout *scout, const rm_spot *spot, int32_t *bearing) {
    const rm_vantage from = rm_vantage_over(scout, spot);
    roam_vec3 ways = {0, 0, 0}, normals = {0, 0, 0};
    double hits = 0;
    for (int32_t i = 0; i < RM_BEARINGS; i++) {
        const roam_vec3 way = rm_toward_bearing(&from, i);
        roam_hit hit;
        if (!rm_scout_cast(scout, from.eye, roam_along(from.eye, way, 3 * RM_WIDE_OPEN * scout->unit), 0,
                           ROAM_MASK_PICK, &hit))
            continue;
        ways = roam_plus(ways, way);
        normals = roam_plus(normals, hit.normal);
        hits++;
    }
    *bearing = rm_bearing_of(&from, ways);
    const double corner = hits > 0 ? 1 - roam_length(normals) / hits : 0;
    return BEST_SETBACK - fabs(spot->breadth - BEST_SETBACK) + CORNER_WORTH * rm_lesser(corner, 0.3) -
           APPROACH_COST * spot->cost;
}

/* Left to itself, the tour of a building opens on its outside, if there is ground from which to see that. A landscape
 * opens where the flood began. */
static rm_progress start_outside(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    const rm_sights *sights = tour->sights;
    const rm_floor_plan *plan = sights->plan;
    rm_tour_visit *start = tour->visits;
    tour->has_start |= !sights->is_building;
    if (turn == 0 && tour->has_start) return RM_DONE;
    const rm_spot *spot = &plan->spots[sights->lookouts[turn]];
    const bool is_fit = spot->is_in_grounds && spot->breadth >= LEAST_SETBACK && spot->breadth < RM_WIDE_OPEN;
    int32_t bearing = 0;
    const double appeal = is_fit ? appeal_outside(plan->scout, spot, &bearing) : 0;
    if (is_fit && (!tour->has_start || appeal > start->value)) {
        start->spot = sights->lookouts[turn];
        start->value = appeal;
        start->main_look = start->looks[0] = bearing;
        start->look_count = 1;
        tour->has_start = true;
    }
    return rm_more_if(turn + 1 < sights->lookout_count);
}

/* ---- A stop in each room ---- */

static double appeal_in_room(const rm_sights *sights, int32_t lookout) {
    const rm_spot *spot = &sights->plan->spots[sights->lookouts[lookout]];
    const uint8_t *bearings = rm_bearings_from(sights, lookout);
    const double near = NEAR_SIGHT * sights->plan->scout->unit;
    double patches = 1, seen = 0;
    for (int32_t i = 0; i < sights->patch_count; i++) {
        const rm_patch *patch = &sights->patches[i];
        if (patch->room != spot->room) continue;
        patches++;
        const double far = roam_distance(patch->position, spot->at.position) / near;
        if (bearings[i] != RM_OUT_OF_SIGHT) seen += 1 / (1 + far * far);
    }
    rm_charge(sights->plan->scout, sights->patch_count / RM_PATCHES_A_TURN);
    const double entry_cost = rm_is_small_room(sights->plan, spot->room) ? SMALL_ENTRY_COST : ENTRY_COST;
    return seen / patches - entry_cost * spot->cost / rm_greater(1, sights->plan->rooms[spot->room].breadth);
}

static rm_progress rank_room_stops(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    const rm_sights *sights = tour->sights;
    const rm_floor_plan *plan = sights->plan;
    const rm_spot *spot = &plan->spots[sights->lookouts[turn]];
    if (spot->breadth >= rm_lesser(INSIDE_METRES, WELL_INSIDE * plan->rooms[spot->room].breadth) &&
        !spot->is_in_grounds) {
        const rm_lead offer = {.key = (float)-appeal_in_room(sights, turn), .node = turn};
        if (!rm_add_lead(plan->scout->allocator, &tour->offers, offer)) return RM_NO_MEMORY;
    }
    return rm_more_if(turn + 1 < sights->lookout_count);
}

static rm_progress take_room_stops(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    const rm_spot *spots = tour->sights->plan->spots;
    (void)turn;
    if (tour->offers.count == 0 || tour->visit_count == RM_MOST_VISITS) return RM_DONE;
    const int32_t lookout = rm_take_lead(&tour->offers).node;
    for (int32_t i = 1; i < tour->visit_count; i++)
        if (spots[tour->visits[i].spot].room == spots[tour->sights->lookouts[lookout]].room) return RM_PAUSED;
    add_visit(tour, lookout, true);
    return RM_PAUSED;
}

static rm_progress find_passages(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    rm_floor_plan *plan = tour->sights->plan;
    const int32_t room = plan->spots[tour->visits[turn].spot].room, first = plan->spots[tour->visits[0].spot].room;
    int32_t steps = 0;
    for (int32_t spot = tour->visits[turn].spot; spot != RM_NO_SPOT; spot = plan->spots[spot].previous, steps++)
        if (plan->spots[spot].room != room && plan->spots[spot].room != first)
            plan->rooms[plan->spots[spot].room].is_on_the_way = true;
    rm_charge(plan->scout, steps / 64);
    return rm_more_if(turn + 1 < tour->visit_count);
}

/* A corridor is seen by walking along it. */
static rm_progress skip_corridors(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    const rm_floor_plan *plan = tour->sights->plan;
    int32_t kept = 1;
    (void)turn;
    for (int32_t i = 1; i < tour->visit_count; i++) {
        const rm_room *room = &plan->rooms[plan->spots[tour->visits[i].spot].room];
        if (!room->is_on_the_way || room->breadth > WIDEST_CORRIDOR) tour->visits[kept++] = tour->visits[i];
    }
    tour->visit_count = kept;
    if (kept == 1) add_visit(tour, 0, true);
    return RM_DONE;
}

/* ---- More stops ---- */

static rm_progress offer_stops(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    const rm_sights *sights = tour->sights;
    if (turn == 0) {
        const double share = tour->round + 2 < MOST_ROUNDS ? ROUND_SHARE : 1;
        tour->offers.count = 0;
        tour->goal = sights->shown + share * (tour->wanted - sights->shown);
    }
    if (tour->round + 1 == MOST_ROUNDS) return RM_DONE;
    if (sights->plan->spots[sights->lookouts[turn]].breadth >= TOO_CRAMPED &&
        !rm_add_lead(sights->plan->scout->allocator, &tour->offers, (rm_lead){.key = -1, .node = turn}))
        return RM_NO_MEMORY;
    return rm_more_if(turn + 1 < sights->lookout_count);
}

static bool is_by_a_stop(const rm_itinerary *tour, int32_t lookout, double metres) {
    const rm_floor_plan *plan = tour->sights->plan;
    const rm_spot *spot = &plan->spots[tour->sights->lookouts[lookout]];
    for (int32_t i = 1; i < tour->visit_count; i++) {
        const rm_spot *stop = &plan->spots[tour->visits[i].spot];
        if (stop->room == spot->room &&
            roam_distance(stop->at.position, spot->at.position) < metres * plan->scout->unit)
            return true;
    }
    return false;
}

static rm_progress take_best_stops(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    rm_sights *sights = tour->sights;
    (void)turn;
    if (tour->offers.count == 0 || sights->shown >= tour->goal || tour->visit_count == RM_MOST_VISITS) return RM_DONE;
    rm_lead offer = rm_take_lead(&tour->offers);
    const double detour = sights->plan->spots[sights->lookouts[offer.node]].cost;
    const double yield = rm_worth_from(sights, offer.node) / (RM_STOP_SECONDS + 1.5 * detour / tour->speed);
    const bool is_choosy = sights->shown >= tour->wanted - NEARLY_DONE;
    if (yield * sights->area < (is_choosy ? GOOD_YIELD : LEAST_YIELD) ||
        is_by_a_stop(tour, offer.node, is_choosy ? GOOD_GAP : LEAST_GAP))
        return RM_PAUSED;
    offer.key = (float)-yield;
    if (tour->offers.count > 0 && offer.key > tour->offers.all->key)
        return rm_add_lead(sights->plan->scout->allocator, &tour->offers, offer) ? RM_PAUSED : RM_NO_MEMORY;
    add_visit(tour, offer.node, false);
    rm_show_all_from(sights, offer.node);
    return RM_PAUSED;
}

static rm_progress add_stops_in_rounds(void *work, int32_t turn) {
    static rm_chore_fn *const round[] = {rm_order_visits, rm_count_walk, rm_choose_looks, spread_from_walk, offer_stops,
                                         take_best_stops, NULL};
    rm_itinerary *tour = work;
    (void)turn;
    const rm_progress progress = rm_do_chores(tour->sights->plan->scout, round, &tour->round_mark, tour);
    if (progress != RM_DONE) return progress;
    tour->round++;
    return rm_more_if(tour->inserted_count < tour->visit_count);
}

rm_progress rm_plan_itinerary(void *itinerary, int32_t turn) {
    static rm_chore_fn *const chores[] = {begin_visits,        spread_from_walk,     start_outside, spread_from_walk,
                                          rank_room_stops,     take_room_stops,      find_passages, skip_corridors,
                                          add_stops_in_rounds, rm_abridge_itinerary, NULL};
    rm_itinerary *tour = itinerary;
    (void)turn;
    return rm_do_chores(tour->sights->plan->scout, chores, &tour->mark, tour);
}
