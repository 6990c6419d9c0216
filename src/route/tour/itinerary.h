/* Where a tour stops, in what order, by which spots it goes, and where it looks at each stop. */
#ifndef ROAM_ROUTE_TOUR_ITINERARY_H
#define ROAM_ROUTE_TOUR_ITINERARY_H

#include "route/tour/sights.h"

enum { RM_MOST_VISITS = 256, RM_MOST_LOOKS = 3, RM_NO_LOOKOUT = -1 };

#define RM_STOP_SECONDS 4.0 /* about what one takes */

typedef struct rm_tour_visit {
    int32_t spot, lookout;                    /* the start has no lookout */
    bool is_for_room;                         /* it is the one that every room has */
    int32_t step;                             /* where it comes in the walk */
    int32_t looks[RM_MOST_LOOKS], look_count; /* bearings, in order */
    int32_t main_look;                        /* along the room, or RM_OUT_OF_SIGHT */
    double value;                             /* to a tour that must be short; of the start, its appeal */
    bool is_outdoors;
    bool is_left_out;
} rm_tour_visit;

/* Starts as all zeros but for the first five. */
typedef struct rm_itinerary {
    rm_sights *sights;
    bool has_start; /* otherwise visit 0 is not made, and the tour begins where that suits it */
    double speed;   /* m/s */
    double wanted;  /* the worth to show */
    double seconds; /* that it should not take much more than; 0 for its own choice */

    rm_tour_visit visits[RM_MOST_VISITS];
    int32_t visit_count, measured_count, inserted_count;
    float costs[RM_MOST_VISITS][RM_MOST_VISITS]; /* between those that are measured, as a spread has them */
    int32_t order[RM_MOST_VISITS], order_count;  /* of visits, from 0 */
    int32_t *walk;                               /* spots */
    int32_t walk_count, walk_capacity;

    rm_bookmark mark, round_mark, order_mark, abridging_mark;
    int32_t round, cursor;
    bool is_spreading, has_changed;
    double goal;    /* the worth that is to be shown by the end of this round */
    double allowed; /* the seconds to which it is abridged, or 0 */
    rm_leads offers;
} rm_itinerary;

/* Each of these is a chore on an itinerary. */

/* stops.c: all of it. */
rm_progress rm_plan_itinerary(void *itinerary, int32_t turn);

/* abridge.c: leaves visits out of the order, if there are too many for `seconds`. */
rm_progress rm_abridge_itinerary(void *itinerary, int32_t turn);

/* order.c: puts the new visits in the order, shortens it, and lays the walk. */
rm_progress rm_order_visits(void *itinerary, int32_t turn);

/* looks.c: marks as shown what is seen on the way, and nothing else. */
rm_progress rm_count_walk(void *itinerary, int32_t turn);

/* looks.c: after that, chooses the looks that show the rest. */
rm_progress rm_choose_looks(void *itinerary, int32_t turn);

/* abridge.c: once it is planned, the rooms that it has no time to enter. */
int32_t rm_count_rooms_left_out(const rm_itinerary *itinerary);

/* The place in the order at which the walk begins. */
static inline int32_t rm_first_visit(const rm_itinerary *itinerary) {
    return itinerary->has_start ? 0 : 1;
}

/* Whether the walk goes on from a visit with no sharp turn. */
bool rm_walks_straight_on(const rm_itinerary *itinerary, const rm_tour_visit *visit);

#endif
