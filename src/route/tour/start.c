#include "route/tour/start.h"

#include "base/arithmetic.h"
#include "route/floor_grid.h"
#include "route/tour/sights.h"

#define RIVAL_APPEAL 0.7       /* of the best, which a roof or a bare field does not have */
#define RIVAL_AREA 1.5         /* times as much floor makes up for less appeal */
#define LARGEST_POCKET 200.0   /* square metres */
#define POCKET_SHARE 0.15      /* of the ground that the model covers, at most */
#define MOST_PORCH 0.25        /* the share of a floor that may be outside, if it has no ground */
#define PLANE_MARGIN 8.0       /* m */
#define MOST_WITH_PLANE 2700.0 /* square metres; more would be flooded too coarsely */

enum { MOST_FLOODS = 8, TERRITORY_SAMPLES = 64 };

static rm_progress find_inviting_floors(void *work, int32_t turn) {
    rm_start_search *search = work;
    rm_scout *scout = search->plan->scout;
    const roam_vec3 middle = roam_lerp(scout->bounds.low, scout->bounds.high, 0.5);
    const rm_walker walker = rm_walker_at(scout, middle);
    const double least = RIVAL_APPEAL * search->most_appeal;
    double appeal = least;
    roam_ray floor = {.origin = middle};
    rm_try_floor_column(&walker, &scout->bounds, rm_scout_axes(scout, middle), turn, &appeal, &floor);
    search->starts[turn] = (rm_start){floor.origin, appeal > least ? appeal : 0};
    search->most_appeal = rm_greater(search->most_appeal, appeal);
    return rm_more_if(turn + 1 < RM_FLOOR_COLUMNS);
}

/* ---- A round ---- */

static rm_progress take_best_start(void *work, int32_t turn) {
    rm_start_search *search = work;
    rm_start *best = search->starts;
    (void)turn;
    for (rm_start *start = best; start < search->starts + RM_FLOOR_COLUMNS; start++)
        if (start->appeal > best->appeal) best = start;
    search->has_start = best->appeal > RIVAL_APPEAL * search->most_appeal;
    best->appeal = 0;
    return rm_more_if(search->has_start && !rm_find_footing(search->plan->scout, best->floor, &search->plan->start));
}

static rm_progress flood_from_start(void *work, int32_t turn) {
    rm_start_search *search = work;
    return search->has_start ? rm_flood_floor(search->plan, turn) : RM_DONE;
}

static rm_progress strike_out_flooded_starts(void *work, int32_t turn) {
    rm_start_search *search = work;
    const rm_floor_plan *plan = search->plan;
    const double near = rm_floor_spacing(plan->scout, 0);
    rm_start *start = &search->starts[turn];
    int32_t spot = 0;
    for (; spot < plan->spot_count && start->appeal > 0; spot++)
        if (roam_distance(plan->spots[spot].at.position, start->floor) < near) start->appeal = 0;
    rm_charge(plan->scout, spot / 256);
    return rm_more_if(turn + 1 < RM_FLOOR_COLUMNS);
}

static rm_progress describe_territory(void *work, int32_t turn) {
    rm_start_search *search = work;
    const rm_floor_plan *plan = search->plan;
    rm_territory *territory = &search->latest;
    if (turn == 0) *territory = (rm_territory){.start = plan->start, .lowest = plan->start.position};
    if (!search->has_start) return RM_DONE;
    const rm_vantage over = rm_vantage_over(plan->scout, &plan->spots[turn]);
    const roam_vec3 feet = plan->spots[turn].at.position;
    territory->area = plan->area;
    if (roam_dot(roam_minus(feet, territory->lowest), over.up) < 0) territory->lowest = feet;
    if (turn % (1 + plan->spot_count / TERRITORY_SAMPLES) == 0) {
        territory->samples++;
        territory->outdoors += rm_is_outside(plan->scout, &over);
    }
    return rm_more_if(turn + 1 < plan->spot_count);
}

/* The square metres that the model covers, with a margin in metres. */
static double ground_covered(const rm_scout *scout, double margin) {
    const roam_axes axes = rm_scout_axes(scout, roam_lerp(scout->bounds.low, scout->bounds.high, 0.5));
    return 4 * (rm_half_extent(&scout->bounds, axes.side) / scout->unit + margin) *
           (rm_half_extent(&scout->bounds, axes.front) / scout->unit + margin);
}

static rm_progress flood_in_rounds(void *work, int32_t turn) {
    static rm_chore_fn *const round[] = {take_best_start, flood_from_start, strike_out_flooded_starts,
                                         describe_territory, NULL};
    rm_start_search *search = work;
    rm_floor_plan *plan = search->plan;
    (void)turn;
    plan->is_rough = true;
    const rm_progress progress = rm_do_chores(plan->scout, round, &search->round_mark, search);
    if (progress != RM_DONE) return progress;
    if (search->latest.area > RIVAL_AREA * search->best.area) search->best = search->latest;
    plan->is_rough = false;
    plan->start = search->best.start;
    const double largest_pocket = rm_lesser(LARGEST_POCKET, POCKET_SHARE * ground_covered(plan->scout, 0));
    return rm_more_if(search->has_start && ++search->floods < MOST_FLOODS && search->best.area < largest_pocket);
}

/* It lies just under the lowest floor, so that it changes nothing inside. */
static rm_progress lay_plane(void *work, int32_t turn) {
    const rm_start_search *search = work;
    const rm_territory *best = &search->best;
    rm_scout *scout = search->plan->scout;
    (void)turn;
    scout->has_plane = best->area >= RM_LEAST_BUILDING && best->outdoors <= MOST_PORCH * best->samples &&
                       best->area + ground_covered(scout, PLANE_MARGIN) <= MOST_WITH_PLANE;
    scout->plane = roam_along(best->lowest, rm_scout_axes(scout, best->lowest).up, -scout->walker.radius / 16);
    scout->plane_margin = PLANE_MARGIN * scout->unit;
    return RM_DONE;
}

rm_progress rm_search_for_start(void *search, int32_t turn) {
    static rm_chore_fn *const chores[] = {find_inviting_floors, flood_in_rounds, lay_plane, NULL};
    rm_start_search *under_way = search;
    (void)turn;
    return rm_do_chores(under_way->plan->scout, chores, &under_way->mark, search);
}
