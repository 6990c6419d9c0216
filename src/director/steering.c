/* The camera's body goes on whichever rig is live. That rig, or the picture, says what the move keys mean. */
#include "base/arithmetic.h"
#include "director/director.h"

#define SAME_KEYS 0.35 /* between two directions of length 1: a stick that wavers by less has not changed */

static roam_steering wanted_steering(const rm_director *director) {
    if (director->live->rig.setup->body_type)
        return director->has_steering ? director->steering : rm_own_framing(director, director->live).steering;
    if (!rm_steers_from_picture(director, director->live)) return (roam_steering){.style = ROAM_STEERING_NONE};
    const roam_pose eye = rm_shown_view(director).pose;
    const roam_axes axes = rm_axes_at(director->around, eye.position);
    const double heading = roam_heading_of(roam_upright(eye.orientation, axes.up), axes);
    return (roam_steering){.style = ROAM_STEERING_CAMERA, .heading = heading, .forward = 1};
}

void rm_hold_course(rm_director *director) {
    const roam_vec3 keys = roam_unit(director->input->body_rates[ROAM_INTENT_MOVE]);
    if (director->course.is_held || roam_is_zero(keys) || !director->body) return;
    const roam_steering steering = director->body->step.visible.steering;
    director->course = (rm_held_course){steering.style != ROAM_STEERING_NONE, steering.heading, keys};
}

void rm_steer_body(rm_director *director) {
    rm_held_course *course = &director->course;
    roam_steering steering = wanted_steering(director);
    const roam_vec3 keys = director->input->body_rates[ROAM_INTENT_MOVE];
    course->is_held = course->is_held && steering.style == ROAM_STEERING_CAMERA &&
                      roam_distance(roam_unit(keys), course->keys) <= SAME_KEYS;
    if (course->is_held) steering.heading = course->heading;
    director->body->step.visible.steering = steering;
}

static void warp_if_on_body(rm_director *director, rm_slot *slot) {
    roam_vec3 position;
    if (!slot || !rm_followed_by(director, slot, &position) || (slot->target.is_known && !slot->rig.setup->body_type))
        return;
    rm_tell_of_warp(director, slot);
    director->cuts++;
}

static bool advance_led_body(rm_director *director) {
    roam_step *step = &director->body->step.visible;
    const roam_vec3 *held = step->rates;
    roam_vec3 rates[RM_INTENT_COUNT];
    rm_lead_body(director, rates);
    const bool is_moving = rm_advance_rig(director->body);
    step->rates = held;
    step->is_led = false;
    return is_moving;
}

bool rm_advance_body(rm_director *director, double dt) {
    rm_rig *body = director->body;
    director->is_body_moving |= director->is_stirred && director->is_body_in_play;
    director->is_body_moving |= director->journey.kind == RM_WALK;
    if (body->step.visible.steering.style == ROAM_STEERING_NONE && !director->is_body_moving) return false;

    rm_rebrief_body(director);
    body->step.visible.dt = rm_lesser(dt * director->world_clock.scale, RM_LONGEST_STEP);
    director->is_body_in_play = true;
    director->is_body_moving = director->journey.kind == RM_WALK ? advance_led_body(director) : rm_advance_rig(body);
    if (body->step.requests.cuts) {
        warp_if_on_body(director, director->live);
        warp_if_on_body(director, director->outgoing);
    }
    body->step.requests = (rm_requests){0};
    return director->is_body_moving && director->world_clock.scale > 0;
}
