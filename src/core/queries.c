/* What a rig may ask of the camera during a step. */
#include "core/camera.h"

#define UNBOUNDED_PICK 1e6 /* distances to the focus */

roam_axes roam_local_axes(const roam_camera *cam, roam_vec3 position) {
    return rm_world_axes(&cam->world, &cam->level, position);
}

roam_axes roam_step_axes(const roam_step *step, roam_vec3 position) {
    return roam_local_axes(rm_camera_of(step), position);
}

roam_vec3 roam_step_up(const roam_step *step, roam_vec3 position) {
    const roam_camera *cam = rm_camera_of(step);
    return cam->world.up ? roam_local_axes(cam, position).up : cam->level.up;
}

bool roam_step_has_world(const roam_step *step) {
    return rm_camera_of(step)->world.cast.ask != NULL;
}

bool roam_step_cast(const roam_step *step, roam_vec3 from, roam_vec3 to, double radius, uint32_t mask, roam_hit *hit) {
    const roam_vec3 way = roam_minus(to, from);
    const roam_query query = {
        .origin = from, .direction = roam_unit(way), .length = roam_length(way), .radius = radius, .mask = mask};
    return query.length > 0 && rm_world_cast(&rm_camera_of(step)->world, &query, hit);
}

bool roam_step_nearest(const roam_step *step, roam_vec3 position, double radius, uint32_t mask, roam_hit *hit) {
    const roam_query query = {.origin = position, .direction = {0, 0, 1}, .radius = radius, .mask = mask};
    return rm_world_nearest(&rm_camera_of(step)->world, &query, hit);
}

bool roam_step_pick(const roam_step *step, const roam_view *view, roam_vec2 pixel, roam_vec3 *point) {
    const roam_camera *cam = rm_camera_of(step);
    const bool sees_behind = view->fov == 0 && step->has_bounds;
    const double start = sees_behind ? fmin(0, rm_depths_of(&step->bounds, &view->pose).x - 0.01 * step->size) : 0;
    const roam_ray ray = rm_ray_at(&cam->film, view, rm_clip_of(pixel, step->span), start);
    const double share = 2 * cam->settings.pick_radius / step->span.y;
    const roam_query query = {.origin = ray.origin,
                              .direction = ray.direction,
                              .length = step->has_bounds ? roam_distance(ray.origin, step->bounds.low) + 4 * step->size
                                                         : UNBOUNDED_PICK * fmax(view->distance, step->size),
                              .radius = share * view->height / 2,
                              .spread = share * rm_slope_of(view->fov),
                              .pixel = {pixel.x + cam->corner.x, pixel.y + cam->corner.y},
                              .mask = ROAM_MASK_PICK};
    if (!rm_world_pick(&cam->world, &query, point)) return false;
    const double depth = roam_dot(roam_minus(*point, view->pose.position), roam_forward_of(view->pose.orientation));
    return rm_half_height_at(view, depth) > 0;
}

roam_vec3 roam_step_point(const roam_step *step, const roam_view *view, roam_vec2 pixel, double depth) {
    const rm_film *film = &rm_camera_of(step)->film;
    return roam_plus(view->pose.position, rm_offset_at(film, view, rm_clip_of(pixel, step->span), depth));
}

double roam_step_corner(const roam_step *step, const roam_view *view, double depth) {
    return rm_corner_at(&rm_camera_of(step)->film, view, depth);
}

void roam_step_centre_pointer(roam_step *step) {
    step->pointer = (roam_vec2){0, 0};
    ((rm_state *)step)->wants_warp = true;
}

void roam_step_stop_throw(roam_step *step) {
    ((rm_state *)step)->inertia.is_throwing = false;
}

void roam_step_blend(roam_step *step, double seconds) {
    ((rm_state *)step)->wanted_blend = seconds > 0 ? fmin(seconds, 1e6) : 0;
}
