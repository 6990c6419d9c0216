/* What the walk shows by itself, and which ways to look at the stops for the rest. */
#include "route/tour/itinerary.h"

#include "base/arithmetic.h"

#define COURSE_METRES 1.2
#define VIEW_GAP 1.0         /* m between the views that are counted */
#define WALKING_VIEW 0.77    /* the cosine of what it is sure to see to each side */
#define NEAREST_VIEW 1.2     /* eye heights ahead */
#define LOOKS_BEYOND 0.01    /* what is wanted, as a look is cheaper than a stop */
#define UNSEEN_PULL 0.02     /* of floor that is out of sight, as all of it is in a tiny room */
#define LEAST_LOOK 0.6       /* square metres */
#define SHOWN_IN_PASSING 0.7 /* the share of a room that is enough, if the walk goes straight through */
#define THING_PULL 3.0       /* against floor */

enum { HALF_VIEW = 4, SHARP_TURN = 9 /* bearings */ };

static const rm_spot *spot_at_step(const rm_itinerary *tour, int32_t step) {
    return &tour->sights->plan->spots[tour->walk[step]];
}

/* The step that is some metres on, or the end. */
static int32_t step_beyond(const rm_itinerary *tour, int32_t step, int32_t way, double metres) {
    double left = metres * tour->sights->plan->scout->unit;
    for (; left > 0 && step + way >= 0 && step + way < tour->walk_count; step += way)
        left -= roam_distance(spot_at_step(tour, step)->at.position, spot_at_step(tour, step + way)->at.position);
    return step;
}

static roam_vec3 course_of_walk(const rm_itinerary *tour, int32_t step, int32_t way) {
    const rm_spot *other = spot_at_step(tour, step_beyond(tour, step, way, COURSE_METRES));
    return roam_scaled(roam_minus(other->at.position, spot_at_step(tour, step)->at.position), way);
}

/* The bearing of the walk, from one of its steps to a little further on or, with a `way` of -1, from a little before.
 * RM_OUT_OF_SIGHT at that end of it. */
static int32_t bearing_of_walk(const rm_itinerary *itinerary, int32_t step, int32_t way) {
    const rm_vantage from = rm_vantage_over(itinerary->sights->plan->scout, spot_at_step(itinerary, step));
    const roam_vec3 course = course_of_walk(itinerary, step, way);
    return roam_is_zero(course) ? RM_OUT_OF_SIGHT : rm_bearing_of(&from, course);
}

rm_progress rm_count_walk(void *itinerary, int32_t turn) {
    rm_itinerary *tour = itinerary;
    rm_sights *sights = tour->sights;
    rm_scout *scout = sights->plan->scout;
    if (turn == 0) {
        rm_hide_patches(sights);
        tour->cursor = 0;
    }
    const int32_t turns_each = (sights->patch_count + RM_PATCHES_A_TURN - 1) / RM_PATCHES_A_TURN;
    const int32_t first = turn % turns_each * RM_PATCHES_A_TURN;
    const rm_vantage from = rm_vantage_over(scout, spot_at_step(tour, tour->cursor));
    const roam_vec3 ahead = roam_unit(roam_flattened(course_of_walk(tour, tour->cursor, 1), from.up));
    for (int32_t i = first; i < sights->patch_count && i < first + RM_PATCHES_A_TURN; i++) {
        rm_patch *patch = &sights->patches[i];
        const roam_vec3 way = roam_flattened(roam_minus(patch->position, from.eye), from.up);
        if (!patch->is_shown &&
            roam_dot(way, ahead) > rm_greater(WALKING_VIEW * roam_length(way), NEAREST_VIEW * scout->eye_height) &&
            rm_is_patch_in_sight(scout, &from, patch))
            rm_show_patch(sights, patch);
    }
    rm_charge(scout, 1);
    if ((turn + 1) % turns_each == 0) tour->cursor = step_beyond(tour, tour->cursor, 1, VIEW_GAP);
    return rm_more_if(tour->cursor + 1 < tour->walk_count);
}

/* ---- Looks ---- */

/* The bearing that has most in view, and best in the middle of the view. `amount` gets all that is in it. */
static int32_t fullest_bearing(const double amounts[RM_BEARINGS], double *amount) {
    int32_t best = 0;
    double most = -1;
    for (int32_t bearing = 0; bearing < RM_BEARINGS; bearing++) {
        double sum = 0, centred = 0;
        for (int32_t i = -HALF_VIEW; i <= HALF_VIEW; i++) {
            sum += amounts[rm_wrapped_bearing(bearing + i)];
            centred += amounts[rm_wrapped_bearing(bearing + i)] * (1 - 0.03 * i * i);
        }
        if (centred <= most) continue;
        most = centred;
        best = bearing;
        *amount = sum;
    }
    return best;
}

static void add_look(rm_sights *sights, rm_tour_visit *visit, int32_t bearing) {
    const uint8_t *bearings = rm_bearings_from(sights, visit->lookout);
    visit->looks[visit->look_count++] = bearing;
    for (int32_t i = 0; i < sights->patch_count; i++)
        if (bearings[i] != RM_OUT_OF_SIGHT && rm_bearings_apart(bearings[i], bearing) <= HALF_VIEW)
            rm_show_patch(sights, &sights->patches[i]);
}

bool rm_walks_straight_on(const rm_itinerary *itinerary, const rm_tour_visit *visit) {
    const int32_t arriving = bearing_of_walk(itinerary, visit->step, -1);
    const int32_t leaving = bearing_of_walk(itinerary, visit->step, 1);
    return arriving != RM_OUT_OF_SIGHT && leaving != RM_OUT_OF_SIGHT &&
           rm_bearings_apart(arriving, leaving) <= SHARP_TURN;
}

/* One look is enough for a small room, as more would be of bare walls. */
static bool is_glance(const rm_itinerary *tour, const rm_tour_visit *visit) {
    const rm_floor_plan *plan = tour->sights->plan;
    return visit->is_for_room && rm_is_small_room(plan, plan->spots[visit->spot].room);
}

static double share_shown(const rm_sights *sights, int32_t room) {
    double patches = 0, shown = 0;
    for (const rm_patch *patch = sights->patches; patch < sights->patches + sights->patch_count; patch++) {
        patches += patch->room == room;
        shown += patch->room == room && patch->is_shown;
    }
    return patches > 0 ? shown / patches : 1;
}

/* The far parts of a room count most, so this is along its longest sight lines. */
static rm_progress look_along_rooms(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    rm_sights *sights = tour->sights;
    rm_tour_visit *visit = &tour->visits[tour->order[turn]];
    const rm_spot *spot = &sights->plan->spots[visit->spot];
    double depths[RM_BEARINGS] = {0}, depth = 0;
    if (turn == 0) return RM_PAUSED;
    const bool looks = visit->is_for_room &&
                       !(rm_walks_straight_on(tour, visit) && share_shown(sights, spot->room) >= SHOWN_IN_PASSING);
    const rm_vantage from = rm_vantage_over(sights->plan->scout, spot);
    for (int32_t i = 0; looks && i < sights->patch_count; i++) {
        if (sights->patches[i].room != spot->room) continue;
        const roam_vec3 way = roam_flattened(roam_minus(sights->patches[i].position, from.eye), from.up);
        const bool is_seen = rm_bearings_from(sights, visit->lookout)[i] != RM_OUT_OF_SIGHT;
        const double pull = sights->patches[i].is_thing && is_glance(tour, visit) ? THING_PULL
                            : is_seen                                             ? 1
                                                                                  : UNSEEN_PULL;
        depths[rm_bearing_of(&from, way)] += pull * roam_length(way);
    }
    const int32_t bearing = fullest_bearing(depths, &depth);
    visit->look_count = 0;
    visit->main_look = depth > 0 ? bearing : RM_OUT_OF_SIGHT;
    if (depth > 0) add_look(sights, visit, bearing);
    rm_charge(sights->plan->scout, sights->patch_count / RM_PATCHES_A_TURN);
    return rm_more_if(turn + 1 < tour->order_count);
}

static rm_progress offer_looks(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    const rm_lead offer = {.key = -1, .node = tour->order[turn]};
    if (turn == 0) tour->offers.count = 0;
    if (turn > 0 && !is_glance(tour, &tour->visits[offer.node]) &&
        !rm_add_lead(tour->sights->plan->scout->allocator, &tour->offers, offer))
        return RM_NO_MEMORY;
    return rm_more_if(turn + 1 < tour->order_count);
}

/* Greedy. What a stop has to offer only falls, so just the best offer needs working out again. */
static rm_progress take_best_looks(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    rm_sights *sights = tour->sights;
    (void)turn;
    if (tour->offers.count == 0 || sights->shown >= tour->wanted + LOOKS_BEYOND) return RM_DONE;
    rm_lead offer = rm_take_lead(&tour->offers);
    rm_tour_visit *visit = &tour->visits[offer.node];
    const uint8_t *bearings = rm_bearings_from(sights, visit->lookout);
    double worths[RM_BEARINGS] = {0}, worth = 0;
    for (int32_t i = 0; i < sights->patch_count; i++)
        if (bearings[i] != RM_OUT_OF_SIGHT && !sights->patches[i].is_shown)
            worths[bearings[i]] += sights->patches[i].worth;
    const int32_t bearing = fullest_bearing(worths, &worth);
    rm_charge(sights->plan->scout, sights->patch_count / RM_PATCHES_A_TURN);
    if (worth * sights->area < LEAST_LOOK || visit->look_count == RM_MOST_LOOKS) return RM_PAUSED;
    offer.key = (float)-worth;
    if (tour->offers.count == 0 || offer.key <= tour->offers.all->key) add_look(sights, visit, bearing);
    return rm_add_lead(sights->plan->scout->allocator, &tour->offers, offer) ? RM_PAUSED : RM_NO_MEMORY;
}

static int32_t turning_through(const rm_itinerary *tour, const rm_tour_visit *visit) {
    const int32_t arriving = bearing_of_walk(tour, visit->step, -1), leaving = bearing_of_walk(tour, visit->step, 1);
    int32_t steps = arriving == RM_OUT_OF_SIGHT ? 0 : rm_bearings_apart(arriving, visit->looks[0]);
    for (int32_t i = 1; i < visit->look_count; i++) steps += rm_bearings_apart(visit->looks[i - 1], visit->looks[i]);
    return steps + (leaving == RM_OUT_OF_SIGHT ? 0 : rm_bearings_apart(visit->looks[visit->look_count - 1], leaving));
}

/* Swapping the first pair and the second pair in turn goes through every order of three. */
static rm_progress sort_looks(void *work, int32_t turn) {
    rm_itinerary *tour = work;
    rm_tour_visit *visit = &tour->visits[tour->order[turn]], trial = *visit;
    for (int32_t i = 0; i < 5 && trial.look_count > 1; i++) {
        int32_t *pair = &trial.looks[i % (trial.look_count - 1)];
        const int32_t first = pair[0];
        pair[0] = pair[1];
        pair[1] = first;
        if (turning_through(tour, &trial) < turning_through(tour, visit)) *visit = trial;
    }
    return rm_more_if(turn + 1 < tour->order_count);
}

rm_progress rm_choose_looks(void *itinerary, int32_t turn) {
    static rm_chore_fn *const chores[] = {look_along_rooms, offer_looks, take_best_looks, sort_looks, NULL};
    rm_itinerary *tour = itinerary;
    (void)turn;
    return rm_do_chores(tour->sights->plan->scout, chores, &tour->order_mark, tour);
}
