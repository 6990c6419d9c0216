#include "route/trail_probe.h"

#include "base/arithmetic.h"

#define LOOK_BEYOND 0.6   /* m past the berth, so that a bead in the open need not ask again */
#define SAME_FENCE 0.6    /* the cosine between two normals */
#define LEAST_SPARE 0.002 /* m */
#define USUAL_SPARE 0.05
#define FEELER_SIZE 0.8 /* of the character's radius */
#define HIP_SIZE 0.92
#define DROP_STEPS 1.6 /* a floor that is this many steps down is a drop */

enum { WIDE_LOOK_COST = 3 }; /* more, for a nearest point that may be that far off */

/* ---- In the air ---- */

/* No more than the truth. */
static double known_clearance(const rm_bead *bead) {
    return bead->clearance - roam_distance(bead->position, bead->probed);
}

static void note_fence(rm_bead *bead, const roam_hit *hit) {
    int32_t slot = 0;
    while (slot < RM_FENCES - 1 && roam_dot(bead->fences[slot].normal, hit->normal) < SAME_FENCE) slot++;
    for (; slot > 0; slot--) bead->fences[slot] = bead->fences[slot - 1];
    bead->fences[0] = (rm_fence){hit->normal, roam_dot(hit->normal, hit->point)};
}

static void probe_air(rm_trail *trail, rm_bead *bead) {
    const double unit = trail->scout->unit, reach = (trail->style.berth + LOOK_BEYOND) * unit;
    const bool is_known = bead->clearance > 0 && rm_is_same_vec(bead->position, bead->probed);
    if (is_known || known_clearance(bead) >= trail->style.berth * unit) return;
    roam_hit hit;
    const bool is_near = rm_scout_nearest(trail->scout, bead->position, reach, ROAM_MASK_EYE, &hit);
    rm_charge(trail->scout, WIDE_LOOK_COST);
    bead->probed = bead->position;
    bead->clearance = is_near ? hit.distance : reach;
    if (is_near) note_fence(bead, &hit);
}

static bool check_air(rm_trail *trail, rm_bead *from, rm_bead *to) {
    rm_scout *scout = trail->scout;
    const double least = RM_CLEARANCE * scout->unit, usual = USUAL_SPARE * scout->unit;
    probe_air(trail, from);
    probe_air(trail, to);
    const double ends = rm_lesser(known_clearance(from), known_clearance(to));
    const double half = roam_distance(from->position, to->position) / 2;
    roam_hit hit;
    to->spare = sqrt(rm_greater(0, ends * ends - half * half)) - least;
    if (to->spare >= usual / 2 && rm_knows_nearest(scout)) return true;
    to->spare = usual;
    if (ends >= least + usual &&
        !rm_scout_cast(scout, from->position, to->position, least + usual, ROAM_MASK_EYE, &hit))
        return true;
    to->spare = LEAST_SPARE * scout->unit;
    return ends >= least && !rm_scout_cast(scout, from->position, to->position, least, ROAM_MASK_EYE, &hit);
}

/* ---- On foot ---- */

/* The centre of a sphere that clears every step. */
static roam_vec3 hip_of(const rm_scout *scout, const rm_bead *bead) {
    return roam_along(bead->position, bead->up, scout->walker.step + scout->walker.radius);
}

static roam_vec3 head_of(const rm_scout *scout, const rm_bead *bead, double stature) {
    return roam_along(bead->position, bead->up, stature - scout->walker.radius);
}

static bool find_floor_near(rm_scout *scout, roam_vec3 point, roam_vec3 up, double depth, roam_hit *hit) {
    const roam_vec3 top = roam_along(point, up, scout->walker.step + scout->walker.radius);
    return rm_scout_cast(scout, top, roam_along(point, up, -depth), 0, ROAM_MASK_BODY, hit);
}

static bool settle_on_floor(rm_scout *scout, rm_bead *bead) {
    roam_hit hit;
    if (!find_floor_near(scout, bead->position, bead->up, scout->walker.step, &hit)) return false;
    if (roam_dot(roam_minus(hit.point, bead->position), bead->up) > scout->walker.step) return false;
    bead->position = hit.point;
    return true;
}

/* How far it is to a wall or a drop in a level direction, up to `reach`. */
static double room_beside(rm_scout *scout, const rm_bead *bead, roam_vec3 side, double reach) {
    const double feeler = FEELER_SIZE * scout->walker.radius, drop = DROP_STEPS * scout->walker.step;
    const roam_vec3 heights[] = {hip_of(scout, bead), head_of(scout, bead, bead->stature)};
    roam_hit hit;
    for (int i = 0; i < 2; i++)
        if (rm_scout_cast(scout, heights[i], roam_along(heights[i], side, reach - feeler), feeler, ROAM_MASK_BODY,
                          &hit))
            reach = hit.distance + feeler;

    double firm = 0, brink = reach - feeler / 2;
    if (brink > feeler && !find_floor_near(scout, roam_along(bead->position, side, feeler / 2), bead->up, drop, &hit))
        brink = feeler / 2; /* a gap that is narrow enough to look across */
    else if (find_floor_near(scout, roam_along(bead->position, side, brink), bead->up, drop, &hit))
        return reach;
    for (int i = 0; i < 4; i++) {
        const double middle = (firm + brink) / 2;
        *(find_floor_near(scout, roam_along(bead->position, side, middle), bead->up, drop, &hit) ? &firm : &brink) =
            middle;
    }
    return (firm + brink) / 2;
}

static void probe_floor(rm_trail *trail, rm_bead *bead) {
    rm_scout *scout = trail->scout;
    const double reach = trail->style.berth * scout->unit + scout->walker.radius / 2;
    if (bead->clearance > 0 && roam_distance(bead->position, bead->probed) < scout->walker.radius / 16) return;
    settle_on_floor(scout, bead);
    bead->probed = bead->position;
    bead->clearance = reach;
    const roam_vec3 right = roam_unit(roam_cross(roam_minus(bead[1].position, bead[-1].position), bead->up));
    for (int i = 0; i < 2 && !roam_is_zero(right); i++) {
        const roam_vec3 side = roam_scaled(right, i ? 1 : -1);
        const double room = room_beside(scout, bead, side, reach);
        bead->fences[i] = (rm_fence){roam_scaled(side, -1), -roam_dot(side, bead->position) - room};
    }
}

static bool check_floor(rm_trail *trail, const rm_bead *from, rm_bead *to) {
    rm_scout *scout = trail->scout;
    const rm_walker *walker = &scout->walker;
    const double size = HIP_SIZE * walker->radius;
    roam_hit hit;
    to->spare = rm_greater(LEAST_SPARE * scout->unit, 0.7 * walker->radius - RM_CLEARANCE * scout->unit);
    if (!to->is_pinned && !settle_on_floor(scout, to)) return false;
    const roam_vec3 leg = roam_minus(to->position, from->position);
    return fabs(roam_dot(leg, to->up)) <= walker->step + roam_length(roam_flattened(leg, to->up)) / 2 &&
           !rm_scout_cast(scout, hip_of(scout, from), hip_of(scout, to), size, ROAM_MASK_BODY, &hit) &&
           !rm_scout_cast(scout, head_of(scout, from, walker->lowest), head_of(scout, to, walker->lowest), size,
                          ROAM_MASK_BODY, &hit);
}

void rm_raise_eye(rm_trail *trail, rm_bead *bead) {
    rm_scout *scout = trail->scout;
    const double lowest = scout->walker.lowest - scout->walker.radius, spare_height = scout->walker.step;
    const roam_vec3 from = roam_along(bead->position, bead->up, lowest);
    double ceiling = scout->eye_height + spare_height;
    roam_hit hit;
    if (ceiling > lowest && rm_scout_cast(scout, from, roam_along(bead->position, bead->up, ceiling),
                                          FEELER_SIZE * scout->walker.radius, ROAM_MASK_EYE, &hit))
        ceiling = lowest + hit.distance;
    const double height = rm_lesser(scout->eye_height, ceiling);
    bead->eye = roam_along(bead->position, bead->up, height);
    bead->headroom = ceiling - height;
}

/* ---- Either ---- */

void rm_probe_bead(rm_trail *trail, int32_t index) {
    (trail->style.is_on_foot ? probe_floor : probe_air)(trail, &trail->beads[index]);
}

bool rm_check_leg(rm_trail *trail, int32_t index) {
    rm_bead *to = &trail->beads[index];
    return trail->style.is_on_foot ? check_floor(trail, to - 1, to) : check_air(trail, to - 1, to);
}
