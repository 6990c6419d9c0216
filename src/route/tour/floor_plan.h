/* All the floor that can be reached from a start, as spots joined to their neighbours, and divided into rooms. */
#ifndef ROAM_ROUTE_TOUR_FLOOR_PLAN_H
#define ROAM_ROUTE_TOUR_FLOOR_PLAN_H

#include "route/chores.h"
#include "route/graph.h"
#include "route/leads.h"

enum { RM_MOST_SPOTS = 30000, RM_ALL_ROUND = 8, RM_SPOT_NEIGHBOURS = 20, RM_NO_SPOT = -1 };

#define RM_WIDE_OPEN 12.0 /* m: a wall that is further off counts as none */

typedef struct rm_spot {
    rm_waypoint at;
    int32_t node;  /* in the graph, during the flood */
    bool is_extra; /* it is from a finer grid than the rest, and stands for no area */
    int32_t neighbours[RM_SPOT_NEIGHBOURS], neighbour_count;

    roam_vec3 wall;     /* the nearest, at about the height of the eyes, so that furniture does not count */
    double breadth;     /* metres to that */
    bool is_in_grounds; /* of a building */
    int32_t room;
    int32_t basin; /* while rooms grow: the spots in the one whose heart this is */
    bool is_apart; /* and whether that is known to be a room */

    /* Of the latest spread that came here. */
    float cost; /* metres, of which those in tight places count for more */
    int32_t previous, spread;
} rm_spot;

typedef struct rm_room {
    roam_box bounds;
    double breadth;     /* of its broadest spot */
    int32_t spot_count; /* without the extra ones */
    bool is_left_out;   /* for want of time */
    bool is_on_the_way; /* to another room */
} rm_room;

/* Starts as all zeros but for the scout and the start, which is spot 0. */
typedef struct rm_floor_plan {
    rm_scout *scout;
    rm_waypoint start;
    rm_spot *spots;
    int32_t spot_count, spot_capacity, extra_count;
    bool is_rough; /* the flood keeps to the coarsest grid */
    int32_t grain;
    double area; /* square metres */

    int32_t *broadest; /* all the spots, in order of falling breadth */
    rm_room *rooms;
    int32_t room_count, room_capacity;
    int32_t walled_count; /* spots that have a wall within a few metres */

    rm_bookmark mark;
    rm_graph graph;
    rm_growth growth;
    rm_link_run links; /* that are still to be followed from a spot */
    int32_t *spot_of_node, known_nodes, node_capacity;
    int32_t cursor, spread;
    rm_leads leads;
} rm_floor_plan;

static inline bool rm_is_upright(const rm_floor_plan *plan, const rm_spot *spot) {
    return spot->at.stature >= plan->scout->walker.height - plan->scout->walker.radius / 2;
}

/* ---- flood.c ---- */

/* A chore on a floor plan. */
rm_progress rm_flood_floor(void *plan, int32_t turn);
void rm_release_floor_plan(rm_floor_plan *plan);

/* ---- rooms.c ---- */

/* The same, after the flood. */
rm_progress rm_find_rooms(void *plan, int32_t turn);

/* Such as a lavatory. */
bool rm_is_small_room(const rm_floor_plan *plan, int32_t room);

/* ---- spread.c: Dijkstra's search, one at a time ---- */

void rm_begin_spread(rm_floor_plan *plan);

/* Returns false if there is no memory. */
bool rm_spread_from(rm_floor_plan *plan, int32_t spot);

/* Gives the nearest spot that it has not given yet, whose `cost` and `previous` are then right, and returns RM_PAUSED.
 * With none left it gives RM_NO_SPOT and is done. */
rm_progress rm_spread_on(rm_floor_plan *plan, int32_t *spot);

#endif
