/* Where a tour looks from each bead of its trail. */
#ifndef ROAM_ROUTE_TOUR_GAZE_H
#define ROAM_ROUTE_TOUR_GAZE_H

#include "route/tour/sights.h"
#include "route/trail.h"

enum { RM_MOST_TURN = 3 }; /* bearings from one bead to the next */

/* What is round a bead. */
typedef struct rm_outlook {
    float depths[RM_BEARINGS];   /* metres */
    bool has_thing[RM_BEARINGS]; /* there is furniture, or a railing, that way */
    int8_t turns[RM_BEARINGS];   /* the best way to have come to each bearing */
    bool is_in_grounds;
    uint8_t look; /* the bearing that it must have, or RM_OUT_OF_SIGHT */
} rm_outlook;

/* Starts as all zeros but for the first two, and an outlook for each bead that has its `look`. */
typedef struct rm_tour_gaze {
    rm_trail *trail;
    bool admires_outside; /* from the grounds, it looks up at a building */
    rm_outlook *outlooks;
    int32_t capacity;
    double costs[RM_BEARINGS]; /* of the best way to each bearing at the latest bead */
    int32_t bearing;
    rm_bookmark mark;
} rm_tour_gaze;

/* A chore on a gaze, after the trail is shaped. It sets the beads' headings and pitches. */
rm_progress rm_direct_gaze(void *gaze, int32_t turn);

#endif
