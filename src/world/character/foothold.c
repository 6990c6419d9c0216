/* Whether a contact holds a capsule. A sphere on the edge of a step and one on a cliff feel the same, so what lies
 * behind the contact decides. */
#include "world/character/stride.h"

#define NOSING_DEPTH 0.13 /* radii; how far behind an edge to look for a tread */

/* Looks from the head, past the place where a contact's plane is `higher`, and down to the contact's level. */
static bool look_behind(const rm_stride *s, const roam_hit *contact, double higher, roam_hit *seen) {
    const rm_walker *walker = s->walker;
    const double depth = NOSING_DEPTH * walker->radius + rm_way_past_face(walker, contact, higher);
    const double drop = s->head - rm_height_of(s, contact->point);
    const roam_vec3 head = rm_on_axis(s, s->head);
    const roam_vec3 aim =
        roam_along(roam_along(contact->point, rm_away_from(walker, contact), -depth), walker->up, higher);
    const double beyond = higher > 0 ? drop / fmax(drop - higher, drop / 4) : 1;
    return walker->cast(walker->user, head, roam_lerp(head, aim, beyond), 0, seen);
}

/* Whether the legs reach the ground from a contact. One that lands has to find more than a rib there, while one that
 * walks has come from it. */
static bool has_floor_within_step(const rm_stride *s, const roam_hit *contact) {
    const rm_walker *walker = s->walker;
    const double height = rm_height_of(s, contact->point);
    roam_hit floor;
    return walker->cast(walker->user, rm_on_axis(s, height), rm_on_axis(s, height - walker->step), 0, &floor) &&
           rm_is_walkable(walker, &floor) &&
           (s->from.on_ground || rm_is_broad(walker, &floor, rm_away_from(walker, contact)));
}

/* `top` is on the walkable surface that the contact leads up to. A rib is too narrow to climb on from. */
static bool is_foothold(const rm_stride *s, const roam_hit *contact, roam_vec3 top) {
    const rm_walker *walker = s->walker;
    if (roam_dot(contact->normal, walker->up) >= RM_LEVEL_ENOUGH) return true;

    /* This is has_floor_within_step with no query, and settles nearly every stride on a slope. */
    const double over_sole = rm_height_of(s, contact->point) - s->sole;
    if (s->from.on_ground && s->has_sole && over_sole > 0 && over_sole < walker->step) return true;

    const double higher = fmax(0, roam_dot(roam_minus(top, contact->point), walker->up));
    const roam_vec3 ahead = roam_scaled(rm_away_from(walker, contact), -1);
    const roam_vec3 edge =
        roam_along(roam_along(contact->point, walker->up, higher), ahead, rm_way_past_face(walker, contact, higher));
    return rm_is_tread(walker, edge, ahead) || has_floor_within_step(s, contact);
}

/* A steep face that ends within a step is no obstacle: it is a bevelled kerb, or the foot of a wall that the legs brush
 * while the feet are on the floor. */
static bool is_low_bank(const rm_stride *s, const roam_hit *contact, double spare) {
    const rm_walker *walker = s->walker;
    const double height = rm_height_of(s, contact->point);
    roam_hit seen;
    if (!look_behind(s, contact, spare, &seen) || roam_dot(seen.normal, contact->normal) >= RM_LEVEL_ENOUGH)
        return false;
    if (rm_is_walkable(walker, &seen))
        return rm_height_of(s, seen.point) <= height + spare && is_foothold(s, contact, seen.point);
    return has_floor_within_step(s, contact);
}

rm_ground_kind rm_judge_ground(const rm_stride *s, const roam_hit *contact) {
    const rm_walker *walker = s->walker;
    const double spare = s->from.support + walker->step - rm_height_of(s, contact->point);
    const bool is_in_reach = spare >= -RM_STRIDE_ROUNDING * walker->radius;
    roam_hit seen;
    if (rm_is_walkable(walker, contact) || !look_behind(s, contact, 0, &seen))
        return is_in_reach && is_foothold(s, contact, contact->point) ? RM_GROUND_HOLDS : RM_STEEP_EDGE;
    if (rm_is_walkable(walker, &seen))
        return is_in_reach && is_foothold(s, contact, seen.point) ? RM_GROUND_HOLDS : RM_STEEP_EDGE;
    if (roam_dot(seen.normal, contact->normal) < RM_LEVEL_ENOUGH) return RM_STEEP_EDGE;

    return spare > 0 && is_low_bank(s, contact, spare) ? RM_GROUND_HOLDS : RM_STEEP_FACE;
}
