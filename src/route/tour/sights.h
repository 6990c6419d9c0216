/* What there is to show, the places from which it may be shown, and what each of those sees. */
#ifndef ROAM_ROUTE_TOUR_SIGHTS_H
#define ROAM_ROUTE_TOUR_SIGHTS_H

#include "route/tour/floor_plan.h"

/* A bearing is a heading in steps of ten degrees. */
enum { RM_BEARINGS = 36, RM_OUT_OF_SIGHT = 0xff, RM_PATCHES_A_TURN = 64 };

#define RM_BEARING_ANGLE (2 * ROAM_PI / RM_BEARINGS)
#define RM_TOUR_FOV 66.0       /* degrees */
#define RM_LEAST_BUILDING 25.0 /* square metres */

/* A sample of the floor, or of a thing that stands on it. */
typedef struct rm_patch {
    roam_vec3 position;
    double worth; /* all of them add up to 1 */
    int32_t room;
    bool is_thing, is_outside, is_shown;
} rm_patch;

/* Starts as all zeros but for the plan. */
typedef struct rm_sights {
    rm_floor_plan *plan;
    rm_patch *patches;
    int32_t patch_count, patch_capacity;
    int32_t *lookouts; /* spots, evenly spaced and as far from walls as they can be */
    int32_t lookout_count, lookout_capacity;
    uint8_t *bearings; /* of each patch from each lookout */
    bool is_building;  /* what matters is inside, and the ground round it is not shown */
    double area;       /* square metres that are to be shown */
    double shown;      /* the worth of the patches that are */

    rm_bookmark mark;
    bool *is_covered; /* for each spot, by a lookout */
} rm_sights;

/* Where a view is taken from. */
typedef struct rm_vantage {
    roam_vec3 eye, up;
    roam_vec3 ahead, left; /* level, at the headings 0 and a quarter turn */
    bool is_cramped;       /* so that the view tilts further down */
} rm_vantage;

/* A chore on the sights. */
rm_progress rm_survey_sights(void *sights, int32_t turn);
void rm_release_sights(rm_sights *sights);

rm_vantage rm_vantage_at(const rm_scout *scout, roam_vec3 eye);
rm_vantage rm_vantage_over(const rm_scout *scout, const rm_spot *spot);
int32_t rm_bearing_of(const rm_vantage *from, roam_vec3 direction);

roam_vec3 rm_toward_bearing(const rm_vantage *from, int32_t bearing);

/* Whether much of the horizon is in sight. A yard is inside. */
bool rm_is_outside(rm_scout *scout, const rm_vantage *from);

/* Whether a patch is in the picture when the view faces it. */
bool rm_is_patch_in_sight(rm_scout *scout, const rm_vantage *from, const rm_patch *patch);

/* Of what a lookout sees that is not shown yet. */
double rm_worth_from(const rm_sights *sights, int32_t lookout);

void rm_show_all_from(rm_sights *sights, int32_t lookout);
void rm_hide_patches(rm_sights *sights);

static inline const uint8_t *rm_bearings_from(const rm_sights *sights, int32_t lookout) {
    return sights->bearings + (size_t)lookout * (size_t)sights->patch_count;
}

/* From 0 to RM_BEARINGS - 1. */
static inline int32_t rm_wrapped_bearing(int32_t bearing) {
    return (bearing % RM_BEARINGS + RM_BEARINGS) % RM_BEARINGS;
}

/* The short way round, in steps. */
static inline int32_t rm_bearings_apart(int32_t a, int32_t b) {
    const int32_t steps = rm_wrapped_bearing(a - b);
    return steps > RM_BEARINGS / 2 ? RM_BEARINGS - steps : steps;
}

static inline void rm_show_patch(rm_sights *sights, rm_patch *patch) {
    if (!patch->is_shown) sights->shown += patch->worth;
    patch->is_shown = true;
}

#endif
