/* Choosing the point that a gesture works about. */
#include "rigs/orbit.h"

#define STALE_FOCUS 0.25 /* of the surface's depth; a focus that is nearer was left behind by an earlier zoom */

rm_anchor rm_orbit_find_anchor(const rm_orbit *orbit, const roam_step *step, const roam_vec2 *pixel) {
    rm_anchor anchor = {.is_set = true, .depth_share = orbit->grip.depth_share};
    if (!pixel || orbit->anchor == RM_ANCHOR_FOCUS) {
        anchor.point = roam_focus_of(&orbit->view);
        anchor.pixel = (roam_vec2){step->span.x / 2, step->span.y / 2};
        return anchor;
    }
    const roam_view view = rm_orbit_view(orbit, step);
    roam_vec3 surface;
    anchor.pixel = *pixel;
    anchor.is_on_surface = roam_step_pick(step, &view, *pixel, &surface);
    if (anchor.is_on_surface) anchor.depth_share = rm_orbit_depth_of(orbit, surface) / view.distance;

    /* A cloud's point lies a little off the pointer. Only its depth is taken, so the pointer's pixel stays exact. */
    const bool has_depth = anchor.is_on_surface || anchor.depth_share > 0;
    anchor.point = roam_step_point(step, &view, *pixel, view.distance * (has_depth ? anchor.depth_share : 1));
    return anchor;
}

static bool may_refocus(const rm_orbit *orbit) {
    return orbit->turn_about == RM_ABOUT_ANCHOR && orbit->confine != RM_CONFINE_FOCUS && orbit->max_distance == 0;
}

void rm_orbit_grip(rm_orbit *orbit, const roam_step *step, const roam_intent *begin) {
    const bool is_turn = begin->id == ROAM_INTENT_TURN;
    rm_anchor *grip = &orbit->grip;
    *grip = rm_orbit_find_anchor(orbit, step, is_turn && !begin->pointed ? NULL : &begin->at);
    const bool is_about_focus = is_turn && (orbit->turn_about == RM_ABOUT_FOCUS || !grip->is_on_surface);
    orbit->pivot = is_about_focus ? roam_focus_of(&orbit->view) : grip->point;

    const bool is_zoom = begin->id == ROAM_INTENT_ZOOM || begin->id == ROAM_INTENT_DOLLY;
    if (is_zoom && grip->is_on_surface && grip->depth_share * STALE_FOCUS > 1 && may_refocus(orbit)) {
        orbit->view.distance *= grip->depth_share;
        grip->depth_share = 1;
    }
}
