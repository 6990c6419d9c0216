#include "parts/frustum.h"

#include "base/arithmetic.h"

#define LEAST_ROOM 1e-9  /* of a motion, for a point that starts outside */
#define CRAMPED_GAP 0.25 /* of the distance: a surface that is nearer would be shown far too large */

rm_frustum rm_frustum_of(const roam_step *step, double fov, double height) {
    /* The edges of a picture of half height 1 are scaled, so that the tangent is taken once. */
    const roam_view view = {{{0, 0, 0}, roam_identity()}, 1, 0, 2};
    const double half = height / 2 + tan(roam_radians(fov) / 2);
    const roam_vec3 first = roam_step_point(step, &view, (roam_vec2){0, 0}, 1);
    const roam_vec3 last = roam_step_point(step, &view, step->span, 1);
    return (rm_frustum){-half * first.x, half * last.x, -half * last.y, half * first.y, height > 0};
}

double rm_room_used(const rm_frustum *frustum, double edge, roam_vec3 from, roam_vec3 to) {
    const double reaches[] = {frustum->left, frustum->right, frustum->bottom, frustum->top};
    const double starts[] = {-from.x, from.x, -from.y, from.y}, ends[] = {-to.x, to.x, -to.y, to.y};
    double most = 0;
    for (int i = 0; i < 4; i++) {
        const double room = edge * reaches[i] * (frustum->is_ortho ? 1 : -from.z) - starts[i];
        const double used = room - (edge * reaches[i] * (frustum->is_ortho ? 1 : -to.z) - ends[i]);
        if (used > 0) most = rm_greater(most, used / rm_greater(room, LEAST_ROOM * used));
    }
    return most;
}

double rm_way_out_of_model(const roam_step *step, const roam_view *ortho, const roam_view *view) {
    const rm_frustum picture = rm_frustum_of(step, 0, ortho->height); /* a shifted lens has its axis off the middle */
    const roam_vec2 axis = {step->span.x * picture.left / (picture.left + picture.right),
                            step->span.y * picture.top / (picture.top + picture.bottom)};
    roam_vec3 surface;
    const double depth = roam_step_pick(step, ortho, axis, &surface) ? -rm_seen_by(&view->pose, surface).z : INFINITY;
    return depth < CRAMPED_GAP * view->distance ? view->distance - depth : 0;
}

roam_view rm_view_for_perspective(const roam_step *step, const roam_placement *placement) {
    roam_view view = placement->view;
    const bool is_handed_ortho = placement->reason == ROAM_PLACE_ENTER && view.height > 0;
    const double way = is_handed_ortho ? rm_way_out_of_model(step, &view, &view) : 0;
    view.pose.position = roam_along(view.pose.position, roam_forward_of(view.pose.orientation), -way);
    return view;
}
