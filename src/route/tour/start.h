/* Where to start a tour of a model. The most inviting floor may be a pocket, and then others are tried.
 *
 * Many a building is modelled with no ground. It is then given a plane, from which its outside can be seen, and over
 * which the tour can walk from one entrance to another. */
#ifndef ROAM_ROUTE_TOUR_START_H
#define ROAM_ROUTE_TOUR_START_H

#include "route/tour/floor_plan.h"

typedef struct rm_start {
    roam_vec3 floor;
    double appeal; /* 0 once a flood has reached it */
} rm_start;

/* What can be reached from a start. */
typedef struct rm_territory {
    rm_waypoint start;
    double area; /* square metres; 0 if there is no floor */
    roam_vec3 lowest;
    int32_t samples, outdoors; /* spots that were tried, and those of them that are outside */
} rm_territory;

/* Starts as all zeros but for the plan. */
typedef struct rm_start_search {
    rm_floor_plan *plan;
    rm_start starts[RM_FLOOR_COLUMNS];
    double most_appeal;
    int32_t floods;
    bool has_start; /* for the flood of this round */
    rm_territory latest, best;
    rm_bookmark mark, round_mark;
} rm_start_search;

/* A chore on a search, in a world with bounds. It sets the plan's start, and may give the scout a plane. */
rm_progress rm_search_for_start(void *search, int32_t turn);

#endif
