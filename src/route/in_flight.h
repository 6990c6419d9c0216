/* Where the eye can be and fly. */
#ifndef ROAM_ROUTE_IN_FLIGHT_H
#define ROAM_ROUTE_IN_FLIGHT_H

#include "route/graph.h"

/* In metres. What it has over RM_CLEARANCE is for rounding the corners. */
#define RM_FLYING_RADIUS 0.18

/* As the functions of an rm_medium. */
bool rm_find_perch(rm_scout *scout, roam_vec3 point, rm_waypoint *eye);
bool rm_is_flight_in_sight(rm_scout *scout, rm_waypoint from, rm_waypoint to);
rm_passage rm_fly_toward(rm_scout *scout, rm_waypoint from, rm_waypoint to, rm_manner manner, rm_trek *trek);

#endif
