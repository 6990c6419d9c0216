/* Weighted A* from both ends of a way. A link is tested only when it is the best lead. An end that has run out of
 * coarse leads looks for a gap with the finer grains, and goes back to the coarse one once it is through.
 *
 * If the goal proves to be shut in, the nodes just outside take its place one by one, the nearest first.
 * Its limits count nodes and not queries, so the result is the same however much the graph knew already. */
#ifndef ROAM_ROUTE_SEARCH_H
#define ROAM_ROUTE_SEARCH_H

#include "route/front.h"
#include "route/graph.h"

/* Starts as all zeros. */
typedef struct rm_search {
    rm_front out, back;
    rm_leads outside;     /* nodes that the goal's front has failed to reach, by their distance from the goal */
    bool is_goal_shut_in; /* so the front from it has other roots too */
    int32_t patience, fine_share, fine_work, last_rank;
    int32_t meeting, nearest; /* nodes: on the best way so far, and the nearest to the goal that `out` has */
    double best, gap;         /* their cost, and their distance from the goal; metres */
    double first_gap;         /* from the start */
    int32_t work_at_nearest;
    uint32_t idle_turns; /* that have asked nothing */
    rm_growth growth;

    /* Once it is done: the nodes of the way. It is whole if it ends with the goal. */
    int32_t *chain;
    int32_t chain_count, chain_capacity;
} rm_search;

void rm_release_search(const rm_scout *scout, rm_search *search);

/* The ends are loose nodes. The goal may be a blocked one. Returns false if there is no memory. */
bool rm_begin_search(rm_scout *scout, rm_graph *graph, rm_search *search, int32_t start, int32_t goal);
rm_progress rm_search_on(rm_scout *scout, rm_graph *graph, rm_search *search);

/* A guess, from 0 to 1. */
double rm_search_progress(const rm_search *search);

#endif
