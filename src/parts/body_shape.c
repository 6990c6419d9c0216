/* The character's measures, and what a host sees of it. */
#include "base/arithmetic.h"
#include "parts/body.h"

static bool cast_for_body(const void *step, roam_vec3 from, roam_vec3 to, double radius, roam_hit *hit) {
    return roam_step_cast(step, from, to, radius, ROAM_MASK_BODY, hit);
}

static bool nearest_for_body(const void *step, roam_vec3 position, double radius, roam_hit *hit) {
    return roam_step_nearest(step, position, radius, ROAM_MASK_BODY, hit);
}

/* Options that contradict each other give way to the height. */
static double radius_of_body(const rm_body *body) {
    return rm_lesser(body->body_radius, 0.45 * body->body_height) * body->unit;
}

static double lowest_of_body(const rm_body *body) {
    return rm_lesser(rm_greater(body->crouch_height * body->unit, 2.2 * radius_of_body(body)),
                     body->body_height * body->unit);
}

rm_walker rm_walker_of(const rm_body *body, const roam_step *step) {
    return (rm_walker){.cast = cast_for_body,
                       .nearest = nearest_for_body,
                       .user = step,
                       .up = body->axes.up,
                       .radius = radius_of_body(body),
                       .height = body->body_height * body->unit,
                       .lowest = lowest_of_body(body),
                       .step = body->step_height * body->unit,
                       .steepest = cos(roam_radians(body->slope_limit)) - 1e-6,
                       .ducks = body->auto_crouch};
}

roam_vec3 rm_inside_body(const rm_body *body, roam_vec3 point, double radius) {
    const double margin = rm_lesser(1.05 * radius, radius_of_body(body));
    const double height = roam_dot(roam_minus(point, body->capsule.base), body->axes.up);
    return roam_along(point, body->axes.up, roam_clamp(height, margin, body->capsule.stature - margin) - height);
}

roam_vec3 rm_level_part(const rm_body *body, roam_vec3 motion) {
    const roam_vec3 level = roam_flattened(motion, body->axes.up);
    const double run = roam_dot(level, level), rise = rm_rise_along(level, body->slope, body->axes.up);
    return run > 0 ? roam_scaled(level, sqrt(run / (run + rise * rise))) : level;
}

static roam_vec3 velocity_of_body(const rm_body *body) {
    const rm_capsule *capsule = &body->capsule;
    const roam_vec3 up = body->axes.up, level = rm_level_part(body, capsule->velocity);
    return roam_along(level, up,
                      capsule->on_ground ? rm_rise_along(level, body->slope, up) : roam_dot(capsule->velocity, up));
}

void rm_show_body(rm_body *body) {
    const rm_capsule *capsule = &body->capsule;
    const roam_vec3 up = body->axes.up, front = rm_bearing(body->axes, body->heading);
    roam_body *shown = &body->shown;
    shown->pose = (roam_pose){roam_along(capsule->base, up, body->origin_height * body->unit),
                              roam_from_axes(roam_cross(up, front), up, front)};
    shown->heading = roam_degrees(body->heading);
    shown->velocity = velocity_of_body(body);
    shown->ground = body->carrier.mover;
    shown->ground_velocity = body->carrier.velocity;
    shown->crushed = body->crushed_for > 0;
    shown->on_ground = capsule->on_ground;
    shown->height = body->body_height * body->unit;
    shown->stature = capsule->stature;
    shown->radius = radius_of_body(body);
    shown->feet = roam_along(capsule->base, up, capsule->sole + body->feet_lag);
    const double stoop = body->stoop.depth;
    shown->eyes = roam_along(capsule->base, up, capsule->sole + body->eye_lag + body->eye_height * body->unit - stoop);
}

void rm_tip_body(rm_body *body, const roam_step *step) {
    const roam_axes before = body->axes;
    body->axes = roam_step_axes(step, body->capsule.base);
    if (roam_is_zero(roam_minus(before.up, body->axes.up))) return;
    body->heading = rm_carried_heading(body->heading, before, body->axes);
    const roam_quat tip = roam_arc(before.up, body->axes.up);
    body->capsule.velocity = roam_rotate(tip, body->capsule.velocity);
    if (!body->carrier.is_under) body->carrier.velocity = roam_rotate(tip, body->carrier.velocity);
    body->slope = roam_rotate(tip, body->slope);
}
