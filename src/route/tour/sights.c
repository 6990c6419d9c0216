#include "route/tour/sights.h"

#include "base/arithmetic.h"

#include <string.h>

#define PATCH_AREA 0.3 /* square metres, at least */
#define USUAL_PATCHES 1500.0
#define LOOKOUT_GAP 1.1 /* m, at least */
#define SMALL_ROOM_GAP 0.5
#define USUAL_LOOKOUTS 400.0
#define ROOMS_SHARE 0.3 /* of all worth is divided evenly among the rooms, so that a small one matters too */
#define GOLDEN_RATIO 0.6180339887498949

#define THING_HEIGHT 0.55    /* m, at which furniture is felt for */
#define THING_REACH 0.53     /* short of the floor */
#define THING_DEPTH 0.25     /* by which it stands out from a wall, at least */
#define WIDEST_FURNISHED 3.5 /* from the middle of a room to a wall; in a hall or a yard, things are seen from afar */

#define FIELD_WORTH 0.05 /* of bare ground, against other floor */
#define MOST_GROUNDS 3.0 /* against the inside; with more it is a landscape */
#define HORIZON 150.0    /* m */

#define FURTHEST_SIGHT 18.0 /* m */
#define FURTHEST_THING 4.5  /* further off, furniture is too small to count as shown */
#define STEEPEST_DOWN 0.9   /* gradients at the bottom and the top of the picture */
#define STEEPEST_UP 0.3
#define CRAMPED_DOWN 1.25
#define CRAMPED 1.0 /* m from a wall */

void rm_release_sights(rm_sights *sights) {
    const roam_allocator *allocator = sights->plan->scout->allocator;
    rm_release(allocator, sights->patches);
    rm_release(allocator, sights->lookouts);
    rm_release(allocator, sights->bearings);
    rm_release(allocator, sights->is_covered);
}

/* ---- Seeing ---- */

rm_vantage rm_vantage_at(const rm_scout *scout, roam_vec3 eye) {
    const roam_axes axes = rm_scout_axes(scout, eye);
    const roam_vec3 ahead = roam_scaled(axes.front, -1);
    return (rm_vantage){eye, axes.up, ahead, roam_cross(axes.up, ahead), false};
}

rm_vantage rm_vantage_over(const rm_scout *scout, const rm_spot *spot) {
    const double height = rm_lesser(scout->eye_height, spot->at.stature - scout->walker.radius / 2);
    rm_vantage over =
        rm_vantage_at(scout, roam_along(spot->at.position, rm_scout_axes(scout, spot->at.position).up, height));
    over.is_cramped = spot->breadth < CRAMPED;
    return over;
}

int32_t rm_bearing_of(const rm_vantage *from, roam_vec3 direction) {
    const double heading = atan2(roam_dot(direction, from->left), roam_dot(direction, from->ahead));
    return rm_wrapped_bearing((int32_t)round(heading / RM_BEARING_ANGLE));
}

roam_vec3 rm_toward_bearing(const rm_vantage *from, int32_t bearing) {
    const double heading = bearing * RM_BEARING_ANGLE;
    return roam_along(roam_scaled(from->ahead, cos(heading)), from->left, sin(heading));
}

bool rm_is_outside(rm_scout *scout, const rm_vantage *from) {
    enum { SPOKES = 9, OPEN_SPOKES = 3 };
    int32_t open = 0;
    roam_hit hit;
    for (int32_t i = 0; i < SPOKES && open < OPEN_SPOKES; i++) {
        const roam_vec3 way = rm_toward_bearing(from, i * RM_BEARINGS / SPOKES + 1);
        open +=
            !rm_scout_cast(scout, from->eye, roam_along(from->eye, way, HORIZON * scout->unit), 0, ROAM_MASK_EYE, &hit);
    }
    return open == OPEN_SPOKES;
}

bool rm_is_patch_in_sight(rm_scout *scout, const rm_vantage *from, const rm_patch *patch) {
    const roam_vec3 way = roam_minus(patch->position, from->eye);
    const double rise = roam_dot(way, from->up), level = roam_length(roam_flattened(way, from->up));
    const double steepest = from->is_cramped ? CRAMPED_DOWN : STEEPEST_DOWN;
    roam_hit hit;
    return level < (patch->is_thing ? FURTHEST_THING : FURTHEST_SIGHT) * scout->unit && rise > -steepest * level &&
           rise < STEEPEST_UP * level && !rm_scout_cast(scout, from->eye, patch->position, 0, ROAM_MASK_EYE, &hit);
}

double rm_worth_from(const rm_sights *sights, int32_t lookout) {
    const uint8_t *bearings = rm_bearings_from(sights, lookout);
    double worth = 0;
    for (int32_t i = 0; i < sights->patch_count; i++)
        if (bearings[i] != RM_OUT_OF_SIGHT && !sights->patches[i].is_shown) worth += sights->patches[i].worth;
    rm_charge(sights->plan->scout, sights->patch_count / RM_PATCHES_A_TURN);
    return worth;
}

void rm_show_all_from(rm_sights *sights, int32_t lookout) {
    for (int32_t i = 0; i < sights->patch_count; i++)
        if (rm_bearings_from(sights, lookout)[i] != RM_OUT_OF_SIGHT) rm_show_patch(sights, &sights->patches[i]);
}

void rm_hide_patches(rm_sights *sights) {
    for (int32_t i = 0; i < sights->patch_count; i++) sights->patches[i].is_shown = false;
    sights->shown = 0;
}

/* ---- The survey ---- */

/* Furniture is nearer to the knees than any wall is to the shoulders. */
static bool find_thing_by(rm_scout *scout, const rm_spot *spot, roam_vec3 up, roam_vec3 *thing) {
    const roam_vec3 knees = roam_along(spot->at.position, up, THING_HEIGHT * scout->unit);
    const double reach = rm_lesser(THING_REACH, spot->breadth - THING_DEPTH) * scout->unit;
    roam_hit hit;
    if (reach <= scout->walker.radius || !rm_scout_nearest(scout, knees, reach, ROAM_MASK_EYE, &hit) ||
        roam_dot(hit.normal, up) > 0.7)
        return false;
    *thing = roam_lerp(hit.point, knees, 0.2);
    return true;
}

static rm_progress choose_patches(void *work, int32_t turn) {
    rm_sights *sights = work;
    const rm_floor_plan *plan = sights->plan;
    rm_scout *scout = plan->scout;
    const rm_spot *spot = &plan->spots[turn];
    const double share = rm_lesser(USUAL_PATCHES, plan->area / PATCH_AREA) / (plan->spot_count - plan->extra_count);
    if (turn == 0 || (!spot->is_extra && rm_is_upright(plan, spot) && fmod(turn * GOLDEN_RATIO, 1) < share)) {
        if (!RM_RESERVE(scout->allocator, sights->patches, sights->patch_capacity, sights->patch_count + 2))
            return RM_NO_MEMORY;
        const rm_vantage over = rm_vantage_over(scout, spot);
        const bool is_outside = rm_is_outside(scout, &over);
        const double worth = (1 - ROOMS_SHARE) / (plan->spot_count - plan->extra_count) +
                             ROOMS_SHARE / plan->room_count / plan->rooms[spot->room].spot_count;
        sights->patches[sights->patch_count++] =
            (rm_patch){.position = roam_along(spot->at.position, over.up, scout->walker.radius / 8),
                       .worth = is_outside && spot->breadth >= RM_WIDE_OPEN ? FIELD_WORTH * worth : worth,
                       .room = spot->room,
                       .is_outside = is_outside};
        rm_patch *thing = &sights->patches[sights->patch_count];
        *thing = (rm_patch){.worth = worth, .room = spot->room, .is_thing = true};
        sights->patch_count += !is_outside && plan->rooms[spot->room].breadth < WIDEST_FURNISHED &&
                               find_thing_by(scout, spot, over.up, &thing->position);
    }
    return rm_more_if(turn + 1 < plan->spot_count);
}

static rm_progress weigh_patches(void *work, int32_t turn) {
    rm_sights *sights = work;
    double worths[2] = {0, 0}; /* inside and outside */
    int32_t floors = 0, inside = 0, kept = 0;
    (void)turn;
    for (const rm_patch *patch = sights->patches; patch < sights->patches + sights->patch_count; patch++) {
        worths[patch->is_outside] += patch->worth;
        floors += !patch->is_thing;
        inside += !patch->is_thing && !patch->is_outside;
    }
    sights->is_building = sights->plan->area * inside / floors >= RM_LEAST_BUILDING &&
                          (sights->plan->scout->has_plane || worths[1] <= MOST_GROUNDS * worths[0]);
    for (int32_t i = 0; i < sights->patch_count; i++) {
        if (sights->is_building && sights->patches[i].is_outside) continue;
        sights->patches[kept] = sights->patches[i];
        sights->patches[kept++].worth /= worths[0] + (sights->is_building ? 0 : worths[1]);
    }
    sights->area = sights->plan->area * (sights->is_building ? inside : floors) / floors;
    sights->patch_count = kept;
    return RM_DONE;
}

static rm_progress find_grounds(void *work, int32_t turn) {
    const rm_sights *sights = work;
    rm_floor_plan *plan = sights->plan;
    if (!sights->is_building) return RM_DONE;
    const rm_vantage over = rm_vantage_over(plan->scout, &plan->spots[turn]);
    plan->spots[turn].is_in_grounds = rm_is_outside(plan->scout, &over);
    return rm_more_if(turn + 1 < plan->spot_count);
}

static rm_progress uncover_spots(void *work, int32_t turn) {
    rm_sights *sights = work;
    const size_t spots = (size_t)sights->plan->spot_count;
    (void)turn;
    sights->is_covered = rm_allocate(sights->plan->scout->allocator, spots, sizeof *sights->is_covered);
    if (!sights->is_covered) return RM_NO_MEMORY;
    memset(sights->is_covered, 0, spots * sizeof *sights->is_covered);
    return RM_DONE;
}

/* Every room gets one at its broadest, as a lookout covers only its own room. */
static rm_progress choose_lookouts(void *work, int32_t turn) {
    rm_sights *sights = work;
    rm_floor_plan *plan = sights->plan;
    const int32_t lookout = plan->broadest[turn];
    const bool is_fit = turn == 0 || (rm_is_upright(plan, &plan->spots[lookout]) && !plan->spots[lookout].is_extra);
    if (sights->is_covered[lookout] || !is_fit) return rm_more_if(turn + 1 < plan->spot_count);
    rm_begin_spread(plan);
    if (!RM_RESERVE(plan->scout->allocator, sights->lookouts, sights->lookout_capacity, sights->lookout_count + 1) ||
        !rm_spread_from(plan, lookout))
        return RM_NO_MEMORY;
    sights->lookouts[sights->lookout_count++] = lookout;

    const double area = plan->spots[lookout].is_in_grounds ? plan->area : sights->area;
    const double gap = rm_is_small_room(plan, plan->spots[lookout].room)
                           ? SMALL_ROOM_GAP
                           : rm_greater(LOOKOUT_GAP, sqrt(area / USUAL_LOOKOUTS));
    for (int32_t spot = lookout; spot != RM_NO_SPOT && plan->spots[spot].cost < gap;) {
        sights->is_covered[spot] |= plan->spots[spot].room == plan->spots[lookout].room;
        if (rm_spread_on(plan, &spot) == RM_NO_MEMORY) return RM_NO_MEMORY;
        rm_charge(plan->scout, 1);
    }
    return rm_more_if(turn + 1 < plan->spot_count);
}

static rm_progress look_from_lookouts(void *work, int32_t turn) {
    rm_sights *sights = work;
    rm_scout *scout = sights->plan->scout;
    const int32_t count = sights->patch_count, turns_each = (count + RM_PATCHES_A_TURN - 1) / RM_PATCHES_A_TURN;
    if (turn == 0) sights->bearings = rm_allocate(scout->allocator, (size_t)sights->lookout_count, (size_t)count);
    if (!sights->bearings) return RM_NO_MEMORY;
    const int32_t lookout = turn / turns_each, first = turn % turns_each * RM_PATCHES_A_TURN;
    const rm_vantage from = rm_vantage_over(scout, &sights->plan->spots[sights->lookouts[lookout]]);
    uint8_t *bearings = sights->bearings + (size_t)lookout * (size_t)count;
    for (int32_t i = first; i < count && i < first + RM_PATCHES_A_TURN; i++) {
        const rm_patch *patch = &sights->patches[i];
        const bool is_seen = rm_is_patch_in_sight(scout, &from, patch);
        bearings[i] =
            (uint8_t)(is_seen ? rm_bearing_of(&from, roam_minus(patch->position, from.eye)) : RM_OUT_OF_SIGHT);
    }
    rm_charge(scout, 1);
    return rm_more_if(turn + 1 < turns_each * sights->lookout_count);
}

rm_progress rm_survey_sights(void *sights, int32_t turn) {
    static rm_chore_fn *const chores[] = {choose_patches,  weigh_patches,      find_grounds, uncover_spots,
                                          choose_lookouts, look_from_lookouts, NULL};
    rm_sights *surveyed = sights;
    (void)turn;
    return rm_do_chores(surveyed->plan->scout, chores, &surveyed->mark, sights);
}
