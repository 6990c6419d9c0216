#include "route/tour/tour.h"

#include "base/arithmetic.h"
#include "route/tour/gaze.h"
#include "route/tour/itinerary.h"
#include "route/tour/start.h"
#include "route/tour/turn_round.h"

#include <string.h>

#define LEAST_FLOOR 3.0   /* square metres that are worth walking */
#define LEAST_WALLED 0.15 /* the share of a floor that has walls near, below which it is the top of something */
#define STROLL 1.6        /* m/s in a home */
#define BRISK_WALK 1.75   /* and over a great floor */
#define GREAT_FLOOR 800.0 /* square metres */
#define HOME_FLOOR 250.0
#define HOME_SHOWN 0.96
#define GREAT_SHOWN 0.93
#define PAN_RATE 58.0     /* degrees a second */
#define ROOM_SECONDS 5.0  /* a tour that would take less than these is slowed */
#define FLOOR_SECONDS 0.5 /* for a square metre, up to the size of a home */
#define LINGERING 0.5     /* seconds for the look along a room */
#define BREATH 0.4        /* at any other stop, as going straight back from it would jolt */
#define END_PAUSE 0.5
#define USUAL_QUERIES 1e5 /* of a stage, at which it guesses that it is half done */

enum { BEADS_A_LOOK = 2 * RM_BEARINGS / 3 / RM_MOST_TURN };

struct rm_tour {
    rm_scout *scout;
    size_t stage;
    rm_bookmark mark;
    int64_t asked_before; /* this stage */
    rm_start_search search;
    bool has_floor;
    rm_floor_plan plan;
    rm_sights sights;
    rm_itinerary itinerary;
    rm_trail trail;
    rm_tour_gaze gaze;
    int32_t next_visit; /* in the order, while the trail is laid */
    int32_t stop_beads[RM_MOST_VISITS];
    roam_tour_stop stops[RM_MOST_VISITS];
    roam_box *rooms;
};

rm_tour *rm_create_tour(rm_scout *scout, const rm_waypoint *start, double seconds) {
    rm_tour *tour = rm_allocate(scout->allocator, 1, sizeof *tour);
    if (!tour) return NULL;
    memset(tour, 0, sizeof *tour);
    tour->scout = tour->plan.scout = scout;
    tour->search.plan = tour->sights.plan = &tour->plan;
    tour->itinerary.sights = &tour->sights;
    tour->itinerary.has_start = start != NULL;
    tour->itinerary.seconds = seconds;
    tour->gaze.trail = &tour->trail;
    if (start) tour->plan.start = *start;
    return tour;
}

void rm_destroy_tour(rm_tour *tour) {
    if (!tour) return;
    const roam_allocator *allocator = tour->scout->allocator;
    rm_release_trail(tour->scout, &tour->trail);
    rm_release_sights(&tour->sights);
    rm_release_floor_plan(&tour->plan);
    rm_release(allocator, tour->itinerary.walk);
    rm_release(allocator, tour->itinerary.offers.all);
    rm_release(allocator, tour->gaze.outlooks);
    rm_release(allocator, tour->rooms);
    rm_release(allocator, tour);
}

/* ---- The floor ---- */

static rm_progress find_start(void *work, int32_t turn) {
    rm_tour *tour = work;
    const rm_progress progress = tour->itinerary.has_start ? RM_DONE : rm_search_for_start(&tour->search, turn);
    tour->has_floor = tour->itinerary.has_start || tour->search.best.area > 0;
    return progress;
}

static rm_progress flood_tour(void *work, int32_t turn) {
    return rm_flood_floor(&((rm_tour *)work)->plan, turn);
}

static rm_progress divide_tour(void *work, int32_t turn) {
    return rm_find_rooms(&((rm_tour *)work)->plan, turn);
}

static rm_progress judge_floor(void *work, int32_t turn) {
    rm_tour *tour = work;
    const rm_floor_plan *plan = &tour->plan;
    (void)turn;
    const bool is_walled = plan->walled_count >= LEAST_WALLED * plan->spot_count;
    tour->has_floor = tour->itinerary.has_start || (plan->area >= LEAST_FLOOR && is_walled);
    return RM_DONE;
}

static rm_progress survey_tour(void *work, int32_t turn) {
    return rm_survey_sights(&((rm_tour *)work)->sights, turn);
}

/* Between what suits a home and what suits a great floor. */
static double by_size(const rm_tour *tour, double home, double great) {
    return home + (great - home) * roam_clamp((tour->sights.area - HOME_FLOOR) / (GREAT_FLOOR - HOME_FLOOR), 0, 1);
}

static rm_progress plan_tour_stops(void *work, int32_t turn) {
    rm_tour *tour = work;
    if (turn == 0) {
        tour->itinerary.speed = by_size(tour, STROLL, BRISK_WALK);
        tour->itinerary.wanted = by_size(tour, HOME_SHOWN, GREAT_SHOWN);
    }
    return rm_plan_itinerary(&tour->itinerary, turn);
}

/* ---- The trail ---- */

static void begin_tour_trail(rm_tour *tour) {
    const rm_trail_style style = {.is_on_foot = true,
                                  .spacing = 0.2,
                                  .berth = 0.7,
                                  .rounds = 6,
                                  .speed = tour->itinerary.speed,
                                  .acceleration = 1.4,
                                  .turn_rate = roam_radians(PAN_RATE),
                                  .blur = 0.3,
                                  .key_rate = 10,
                                  .fov = RM_TOUR_FOV};
    rm_begin_trail(&tour->trail, tour->scout, &style, 0);
    tour->gaze.admires_outside = tour->sights.is_building;
    tour->trail.leisure =
        ROOM_SECONDS * tour->plan.room_count + FLOOR_SECONDS * rm_lesser(tour->sights.area, HOME_FLOOR);
    tour->trail.seconds = tour->itinerary.seconds;
    tour->next_visit = rm_first_visit(&tour->itinerary);
}

static bool lay_tour_beads(rm_tour *tour, rm_waypoint to, bool is_pinned) {
    rm_tour_gaze *gaze = &tour->gaze;
    int32_t bead = tour->trail.count;
    if (!rm_lay_trail(&tour->trail, to, is_pinned) ||
        !RM_RESERVE(tour->scout->allocator, gaze->outlooks, gaze->capacity, tour->trail.count))
        return false;
    for (; bead < tour->trail.count; bead++) gaze->outlooks[bead].look = RM_OUT_OF_SIGHT;
    return true;
}

/* A stop has beads in one place, enough for the view to turn the long way round from each look to the next. */
static bool lay_stop(rm_tour *tour, const rm_tour_visit *visit) {
    const rm_waypoint at = tour->plan.spots[visit->spot].at;
    for (int32_t look = 0; look <= visit->look_count; look++) {
        for (int32_t i = 0; i < BEADS_A_LOOK; i++)
            if (!lay_tour_beads(tour, at, true)) return false;
        if (look == visit->look_count) break;
        tour->gaze.outlooks[tour->trail.count - 1].look = (uint8_t)visit->looks[look];
        if (visit->looks[look] == visit->main_look) tour->trail.beads[tour->trail.count - 1].pause = LINGERING;
    }
    if (visit->main_look == RM_OUT_OF_SIGHT) tour->trail.beads[tour->trail.count - 1].pause = BREATH;
    return true;
}

static rm_progress lay_tour(void *work, int32_t turn) {
    rm_tour *tour = work;
    const rm_itinerary *itinerary = &tour->itinerary;
    if (turn == 0) begin_tour_trail(tour);
    bool halts = false;
    for (; tour->next_visit < itinerary->order_count; tour->next_visit++) {
        const rm_tour_visit *visit = &itinerary->visits[itinerary->order[tour->next_visit]];
        if (visit->step != turn) break;
        tour->stop_beads[tour->next_visit] = tour->trail.count;
        if (visit->look_count == 0 && rm_walks_straight_on(itinerary, visit)) continue;
        if (!lay_stop(tour, visit)) return RM_NO_MEMORY;
        halts = true;
    }
    if (!halts && !lay_tour_beads(tour, tour->plan.spots[itinerary->walk[turn]].at, false)) return RM_NO_MEMORY;
    if (turn + 1 < itinerary->walk_count) return RM_PAUSED;
    tour->trail.beads[0].pause = tour->trail.beads[tour->trail.count - 1].pause = END_PAUSE;
    return RM_DONE;
}

static rm_progress shape_tour(void *work, int32_t turn) {
    return rm_shape_trail(&((rm_tour *)work)->trail, turn);
}

static rm_progress direct_tour(void *work, int32_t turn) {
    return rm_direct_gaze(&((rm_tour *)work)->gaze, turn);
}

static rm_progress time_tour(void *work, int32_t turn) {
    return rm_time_trail(&((rm_tour *)work)->trail, turn);
}

/* ---- The whole ---- */

static bool report_tour(rm_tour *tour, roam_route *route) {
    const rm_itinerary *itinerary = &tour->itinerary;
    tour->rooms = rm_allocate(tour->scout->allocator, (size_t)tour->plan.room_count, sizeof *tour->rooms);
    if (!tour->rooms) return false;
    for (int32_t i = 0; i < tour->plan.room_count; i++) tour->rooms[i] = tour->plan.rooms[i].bounds;
    for (int32_t i = 1; i < itinerary->order_count; i++) {
        const rm_bead *bead = rm_bead_at(&tour->trail, tour->stop_beads[i]);
        tour->stops[i - 1] = (roam_tour_stop){bead->position, rm_time_at_bead(&tour->trail, bead),
                                              tour->plan.spots[itinerary->visits[itinerary->order[i]].spot].room};
    }
    route->rooms = tour->rooms;
    route->room_count = tour->plan.room_count;
    route->rooms_left_out = rm_count_rooms_left_out(itinerary);
    route->stops = tour->stops;
    route->stop_count = itinerary->order_count - 1;
    route->end = tour->trail.beads[tour->trail.count - 1].position;
    route->length = tour->trail.length;
    return true;
}

typedef struct tour_stage {
    rm_chore_fn *chore;
    double progress; /* when it is done */
} tour_stage;

rm_progress rm_work_on_tour(rm_tour *tour, roam_route *route, roam_path **path) {
    static const tour_stage stages[] = {
        {find_start, 0.15},      {flood_tour, 0.45}, {divide_tour, 0.5}, {judge_floor, 0.5},  {survey_tour, 0.65},
        {plan_tour_stops, 0.85}, {lay_tour, 0.85},   {shape_tour, 0.93}, {direct_tour, 0.98}, {time_tour, 1}};
    for (; tour->stage < sizeof stages / sizeof *stages && (tour->stage == 0 || tour->has_floor); tour->stage++) {
        const tour_stage *stage = &stages[tour->stage];
        const rm_progress progress =
            rm_do_chores(tour->scout, (rm_chore_fn *const[]){stage->chore, NULL}, &tour->mark, tour);
        if (progress != RM_DONE) {
            const double before = tour->stage > 0 ? stage[-1].progress : 0;
            const double asked = (double)(tour->scout->asked - tour->asked_before);
            route->progress = before + (stage->progress - before) * asked / (asked + USUAL_QUERIES);
            return progress;
        }
        tour->asked_before = tour->scout->asked;
    }
    if (tour->has_floor && !report_tour(tour, route)) return RM_NO_MEMORY;
    *path = tour->has_floor ? tour->trail.path : rm_turn_round(tour->scout, tour->itinerary.seconds);
    tour->trail.path = NULL;
    return *path ? RM_DONE : RM_NO_MEMORY;
}
