/* What a search has reached from one end of a way, and its leads from there.
 *
 * In the air some twenty links lead to each node, and the first that is tried is usually open. So a lead that is worse
 * than another to the same node stays out of the heap until that one has failed. */
#ifndef ROAM_ROUTE_FRONT_H
#define ROAM_ROUTE_FRONT_H

#include "route/growth.h"
#include "route/leads.h"

enum { RM_MOST_LEADS = 1 << 19 /* in a heap; more are dropped */ };

typedef struct rm_reached {
    float cost; /* in metres; below 0 until it is reached */
    int32_t parent;
    int32_t rank; /* and key, of the best lead to it that is in the heap */
    float key;
    int32_t standby; /* the first of the others, or -1 */
} rm_reached;

typedef struct rm_standby {
    rm_lead lead;
    int32_t next;
} rm_standby;

/* Starts as all zeros. */
typedef struct rm_front {
    rm_leads leads;
    rm_reached *visits; /* by node */
    rm_standby *standbys;
    int32_t visit_count, visit_capacity, standby_count, standby_capacity;
    int32_t work;  /* coarse nodes */
    double widest; /* the most clearance that it has found; metres, and 1 at least */
    roam_vec3 aim;
} rm_front;

void rm_clear_front(rm_front *front, roam_vec3 aim);
void rm_release_front(const roam_allocator *allocator, rm_front *front);
rm_progress rm_grow_front_ahead(rm_scout *scout, rm_front *front, rm_growth *growth);

static inline bool rm_has_reached(const rm_front *front, int32_t node) {
    return node < front->visit_count && front->visits[node].cost >= 0;
}

/* These return false if there is no memory. */
bool rm_mark_reached(const roam_allocator *allocator, rm_front *front, int32_t node, int32_t parent, double cost);
bool rm_offer_link(const roam_allocator *allocator, rm_front *front, rm_lead lead, int32_t to);

/* After a lead to that node has failed. */
bool rm_call_up_standbys(const roam_allocator *allocator, rm_front *front, int32_t to);

/* After the leads to that node have been dropped from the heap. */
void rm_forget_links_to(rm_front *front, int32_t to);

static inline bool rm_offer_lead(const roam_allocator *allocator, rm_leads *leads, rm_lead lead) {
    return leads->count == RM_MOST_LEADS || rm_add_lead(allocator, leads, lead);
}

#endif
