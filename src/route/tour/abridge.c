/* A tour that must be short takes the stops that are worth most for the time that they add, for as long as they fit. */
#include "route/tour/itinerary.h"

#define HASTE 1.4         /* at which a tour is hurried before it leaves stops out */
#define OUTDOOR_WORTH 0.1 /* of what a stop in the open sees, or the grounds would crowd out the rooms */

/* Seconds. Left to choose, it makes a tour that would take more than the first take about the second. */
#define LONGEST_WHOLE 360.0
#define USUAL_ABRIDGED 210.0

/* Between two visits, of which the second is -1 for the end. */
static double seconds_between(const rm_itinerary *tour, int32_t from, int32_t to) {
    return to < 0 || from < rm_first_visit(tour) ? 0 : tour->costs[from][to] / tour->speed;
}

static double seconds_of_order(const rm_itinerary *tour) {
    double seconds = 0;
    for (int32_t i = 1; i < tour->order_count; i++)
        seconds += RM_STOP_SECONDS + seconds_between(tour, tour->order[i - 1], tour->order[i]);
    return seconds;
}

static rm_room *room_of(const rm_itinerary *tour, int32_t spot) {
    return &tour->sights->plan->rooms[tour->sights->plan->spots[spot].room];
}

/* 0 if there is time for every stop. */
static double seconds_allowed(const rm_itinerary *tour) {
    if (tour->seconds == 0) return seconds_of_order(tour) > LONGEST_WHOLE ? USUAL_ABRIDGED : 0;
    return seconds_of_order(tour) > HASTE * tour->seconds ? HASTE * tour->seconds : 0;
}

static rm_progress leave_visits_out(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    (void)turn;
    tour->allowed = seconds_allowed(tour);
    if (tour->allowed == 0) return RM_DONE;
    for (rm_tour_visit *visit = tour->visits + 1; visit < tour->visits + tour->visit_count; visit++) {
        room_of(tour, visit->spot)->is_left_out = true;
        visit->is_left_out = visit->is_for_room = true;
    }
    rm_hide_patches(tour->sights);
    tour->order_count = 1;
    tour->wanted = -1; /* there is time for one look at each stop */
    return RM_DONE;
}

static rm_progress note_visits_outdoors(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    const rm_floor_plan *plan = tour->sights->plan;
    rm_tour_visit *visit = &tour->visits[turn + 1];
    if (tour->allowed == 0) return RM_DONE;
    const rm_vantage over = rm_vantage_over(plan->scout, &plan->spots[visit->spot]);
    visit->is_outdoors = rm_is_outside(plan->scout, &over);
    return rm_more_if(turn + 2 < tour->visit_count);
}

/* By what it adds to the stops that are taken, so that large rooms come before rows of small ones. */
static rm_progress value_visits(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    rm_tour_visit *visit = &tour->visits[turn + 1];
    if (visit->is_left_out)
        visit->value = (visit->is_outdoors ? OUTDOOR_WORTH : 1) * rm_worth_from(tour->sights, visit->lookout);
    return rm_more_if(turn + 2 < tour->visit_count);
}

/* The least that a visit adds, which is when it comes after the place `after` in the order. */
static double seconds_added(const rm_itinerary *tour, int32_t visit, int32_t *after) {
    double least = INFINITY;
    for (int32_t i = 0; i < tour->order_count; i++) {
        const int32_t from = tour->order[i], to = i + 1 < tour->order_count ? tour->order[i + 1] : -1;
        const double added =
            seconds_between(tour, from, visit) + seconds_between(tour, visit, to) - seconds_between(tour, from, to);
        if (added >= least) continue;
        least = added;
        *after = i;
    }
    return RM_STOP_SECONDS + least;
}

/* The root keeps a trifle nearby from using up the time for a room. If not even one fits, it takes the nearest. */
static rm_progress take_visit_back(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    const double left = tour->allowed - seconds_of_order(tour);
    double most = tour->order_count == 1 ? -INFINITY : -1;
    int32_t best = 0, place = 0;
    (void)turn;
    for (int32_t visit = 1, after = 0; visit < tour->visit_count; visit++) {
        if (!tour->visits[visit].is_left_out) continue;
        const double added = seconds_added(tour, visit, &after);
        const double yield = added <= left ? tour->visits[visit].value / sqrt(added) : -added;
        if (yield <= most) continue;
        most = yield;
        best = visit;
        place = after + 1;
    }
    rm_charge(tour->sights->plan->scout, tour->visit_count * tour->order_count / 128);
    tour->has_changed = best > 0;
    if (best == 0) return RM_DONE;
    for (int32_t i = tour->order_count++; i > place; i--) tour->order[i] = tour->order[i - 1];
    tour->order[place] = best;
    tour->visits[best].is_left_out = false;
    rm_show_all_from(tour->sights, tour->visits[best].lookout);
    return RM_DONE;
}

static rm_progress take_visits_back(void *work, int32_t turn) {
    static rm_chore_fn *const round[] = {value_visits, take_visit_back, NULL};
    rm_itinerary *tour = work;
    (void)turn;
    if (tour->allowed == 0) return RM_DONE;
    const rm_progress progress = rm_do_chores(tour->sights->plan->scout, round, &tour->round_mark, tour);
    return progress == RM_DONE ? rm_more_if(tour->has_changed) : progress;
}

static rm_progress note_rooms_entered(void *work, int32_t turn) {
    const rm_itinerary *tour = work;
    room_of(tour, tour->walk[turn])->is_left_out = false;
    return rm_more_if(turn + 1 < tour->walk_count);
}

static rm_progress walk_what_is_left(void *work, int32_t turn) {
    static rm_chore_fn *const chores[] = {rm_order_visits, rm_count_walk, rm_choose_looks, note_rooms_entered, NULL};
    rm_itinerary *tour = work;
    (void)turn;
    if (tour->allowed == 0) return RM_DONE;
    return rm_do_chores(tour->sights->plan->scout, chores, &tour->round_mark, tour);
}

rm_progress rm_abridge_itinerary(void *itinerary, int32_t turn) {
    static rm_chore_fn *const chores[] = {leave_visits_out, note_visits_outdoors, take_visits_back, walk_what_is_left,
                                          NULL};
    rm_itinerary *tour = itinerary;
    (void)turn;
    return rm_do_chores(tour->sights->plan->scout, chores, &tour->abridging_mark, tour);
}

int32_t rm_count_rooms_left_out(const rm_itinerary *itinerary) {
    const rm_floor_plan *plan = itinerary->sights->plan;
    int32_t count = 0;
    for (int32_t i = 0; i < plan->room_count; i++) count += plan->rooms[i].is_left_out;
    return count;
}
