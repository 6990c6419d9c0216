/* What a rig may ask during a step. */
#include "rig/step.h"

#define UNBOUNDED_PICK 1e6 /* distances to the focus */

static const rm_surroundings *surroundings_of(const roam_step *step) {
    return rm_whole_step(step)->around;
}

static rm_inquiry inquiry_with_left(const roam_step *step, double left) {
    rm_inquiry inquiry = rm_whole_step(step)->inquiry;
    inquiry.instant.left = roam_clamp(left, 0, 1);
    return inquiry;
}

roam_axes roam_step_axes(const roam_step *step, roam_vec3 position) {
    return rm_axes_at(surroundings_of(step), position);
}

roam_vec3 roam_step_up(const roam_step *step, roam_vec3 position) {
    return rm_axes_at(surroundings_of(step), position).up;
}

bool roam_step_has_world(const roam_step *step) {
    return rm_has_surfaces(&surroundings_of(step)->world);
}

bool roam_step_contact(const roam_step *step, roam_vec3 from, roam_vec3 to, double radius, uint32_t mask,
                       roam_contact *contact) {
    const roam_vec3 way = roam_minus(to, from);
    const roam_query query = {
        .origin = from, .direction = roam_unit(way), .length = roam_length(way), .radius = radius, .mask = mask};
    const rm_inquiry inquiry = inquiry_with_left(step, step->share_left);
    return query.length > 0 && rm_world_cast(&surroundings_of(step)->world, &inquiry, &query, contact);
}

bool roam_step_cast(const roam_step *step, roam_vec3 from, roam_vec3 to, double radius, uint32_t mask, roam_hit *hit) {
    roam_contact contact;
    const bool is_hit = roam_step_contact(step, from, to, radius, mask, &contact);
    *hit = is_hit ? contact.hit : (roam_hit){0};
    return is_hit;
}

bool roam_step_nearest(const roam_step *step, roam_vec3 position, double radius, uint32_t mask, roam_hit *hit) {
    const roam_query query = {.origin = position, .direction = {0, 0, 1}, .radius = radius, .mask = mask};
    roam_contact contact;
    const rm_inquiry inquiry = inquiry_with_left(step, step->share_left);
    const bool is_hit = rm_world_nearest(&surroundings_of(step)->world, &inquiry, &query, &contact);
    *hit = is_hit ? contact.hit : (roam_hit){0};
    return is_hit;
}

bool roam_step_mover_pose(const roam_step *step, int32_t id, double share_left, roam_pose *pose) {
    const rm_mover *mover = rm_mover_with_id(&surroundings_of(step)->world.movers, id);
    if (!mover || !mover->samples.is_known) return false;
    const rm_inquiry inquiry = inquiry_with_left(step, share_left);
    *pose = rm_pose_of_mover(mover, &inquiry.instant);
    return true;
}

double roam_step_mover_travel(const roam_step *step, roam_vec3 from, roam_vec3 to, double radius) {
    return rm_travel_of_movers(&surroundings_of(step)->world.movers, &rm_whole_step(step)->inquiry.instant,
                               &(rm_region){from, to, radius});
}

bool roam_step_pick(const roam_step *step, const roam_view *view, roam_vec2 pixel, roam_vec3 *point) {
    const rm_surroundings *around = surroundings_of(step);
    const rm_film film = rm_film_of(around);
    const roam_box *bounds = around->has_outer_bounds ? &around->outer_bounds : &step->bounds;
    const double size = fmax(step->size, roam_distance(bounds->low, bounds->high) / 2);
    const bool sees_behind = view->fov == 0 && step->has_bounds;
    const double start = sees_behind ? fmin(0, rm_depths_of(&step->bounds, &view->pose).x - 0.01 * step->size) : 0;
    const roam_ray ray = rm_ray_at(&film, view, rm_clip_of(pixel, step->span), start);
    const double share = 2 * around->options.pick_radius / step->span.y;
    const bool is_bounded = step->has_bounds && !around->world.movers.levels; /* a mover may have left the bounds */
    const roam_query query = {.origin = ray.origin,
                              .direction = ray.direction,
                              .length = is_bounded ? roam_distance(ray.origin, bounds->low) + 4 * size
                                                   : UNBOUNDED_PICK * fmax(view->distance, step->size),
                              .radius = share * view->height / 2,
                              .spread = share * rm_slope_of(view->fov),
                              .pixel = {pixel.x + around->corner.x, pixel.y + around->corner.y},
                              .mask = ROAM_MASK_PICK};
    const rm_inquiry inquiry = inquiry_with_left(step, step->share_left);
    if (!rm_world_pick(&around->world, &inquiry, &query, point)) return false;
    const double depth = roam_dot(roam_minus(*point, view->pose.position), roam_forward_of(view->pose.orientation));
    return rm_half_height_at(view, depth) > 0;
}

roam_vec3 roam_step_point(const roam_step *step, const roam_view *view, roam_vec2 pixel, double depth) {
    const rm_film film = rm_film_of(surroundings_of(step));
    return roam_plus(view->pose.position, rm_offset_at(&film, view, rm_clip_of(pixel, step->span), depth));
}

double roam_step_corner(const roam_step *step, const roam_view *view, double depth) {
    const rm_film film = rm_film_of(surroundings_of(step));
    return rm_corner_at(&film, view, depth);
}

/* ---- Requests ---- */

static rm_requests *requests_of(roam_step *step) {
    return &((rm_step *)step)->requests;
}

void roam_step_centre_pointer(roam_step *step) {
    step->pointer = (roam_vec2){0, 0};
    requests_of(step)->centres_pointer = true;
}

void roam_step_stop_throw(roam_step *step) {
    requests_of(step)->stops_throw = true;
}

void roam_step_blend(roam_step *step, double seconds) {
    requests_of(step)->blends = true;
    requests_of(step)->blend_seconds = seconds > 0 ? fmin(seconds, 1e6) : 0;
}

void roam_step_cut(roam_step *step) {
    requests_of(step)->cuts = true;
}

bool roam_step_subject(const roam_step *step, int32_t id, roam_vec3 *centre, double *radius, roam_vec3 *velocity) {
    if (id < 1 || id > ROAM_MOST_SUBJECTS) return false;
    const rm_subject *subject = &((const rm_step *)step)->around->subjects.list[id - 1];
    if (!subject->motion.is_known) return false;
    roam_pose pose;
    roam_vec3 unwanted;
    rm_target_at(&subject->motion, step->time, &pose, velocity ? velocity : &unwanted);
    *centre = pose.position;
    *radius = subject->radius;
    return true;
}
