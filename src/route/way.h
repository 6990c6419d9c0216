/* What a search finds: straight legs, with no time and no direction of view. */
#ifndef ROAM_ROUTE_WAY_H
#define ROAM_ROUTE_WAY_H

#include "base/array.h"

#include <roam/math.h>

typedef struct rm_waypoint {
    roam_vec3 position; /* of the eye in flight, and of the feet on foot */
    double stature;     /* on foot, the height that the character has there; 0 in flight */
} rm_waypoint;

/* In flight every leg is clear by RM_CLEARANCE or more. On foot the character can walk each, and the points lie close
 * enough together to follow the floor. */
typedef struct rm_way {
    rm_waypoint *points;
    int32_t count, capacity;
    bool is_whole; /* it ends at the goal, and not only near it */
} rm_way;

enum { RM_TREK_POINTS = 32 };

/* Where a traveller has been, without its start. */
typedef struct rm_trek {
    rm_waypoint points[RM_TREK_POINTS];
    int32_t count;
} rm_trek;

#define RM_CLEARANCE 0.15 /* m */

/* Returns false if there is no memory. */
static inline bool rm_extend_way(const roam_allocator *allocator, rm_way *way, rm_waypoint point) {
    if (!RM_RESERVE(allocator, way->points, way->capacity, way->count + 1)) return false;
    way->points[way->count++] = point;
    return true;
}

static inline bool rm_add_trek(const roam_allocator *allocator, rm_way *way, const rm_trek *trek) {
    for (int32_t i = 0; i < trek->count; i++)
        if (!rm_extend_way(allocator, way, trek->points[i])) return false;
    return true;
}

static inline double rm_way_length(const rm_way *way) {
    double length = 0;
    for (int32_t i = 1; i < way->count; i++)
        length += roam_distance(way->points[i - 1].position, way->points[i].position);
    return length;
}

#endif
