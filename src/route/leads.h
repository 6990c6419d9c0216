/* What a search has yet to try, as a binary heap: the lowest rank first, and in that the least key. */
#ifndef ROAM_ROUTE_LEADS_H
#define ROAM_ROUTE_LEADS_H

#include "base/array.h"

typedef struct rm_lead {
    int16_t rank, grain;
    float key;
    int32_t node, link;
} rm_lead;

/* Starts as all zeros. The first is the best. */
typedef struct rm_leads {
    rm_lead *all;
    int32_t count, capacity;
} rm_leads;

/* Returns false if there is no memory. */
bool rm_add_lead(const roam_allocator *allocator, rm_leads *leads, rm_lead lead);

/* There must be one. */
rm_lead rm_take_lead(rm_leads *leads);

#endif
