/* What a world that moves does to the body. The step is cut into stages, so short that nothing gets as far as the
 * body's axis in one. In each, the body goes with its carrier, and is then shoved out of whatever has come into it. */
#include "base/arithmetic.h"
#include "parts/body.h"
#include "world/movers.h"

#define LONGEST_STAGE 0.45 /* radii */
#define USUAL_HASTE 15.0   /* m/s: how fast a host's things are taken to move, as it cannot say before they touch */
#define CARRIED_FROM 3.0   /* heights above a carrier, beyond a jump, at which it still carries the body */
#define CRUSHED_TIME 0.3   /* s for which it says so: longer than any frame */

enum { MOST_STAGES = 256 };

/* ---- The carrier ---- */

/* What is under a body whose base is there. */
static rm_carrier carrier_under(const rm_body *body, const roam_step *step, roam_vec3 base) {
    const rm_walker walker = rm_walker_of(body, step);
    const double lift = fmin(walker.step, body->capsule.stature - 2 * walker.radius);
    const double depth =
        body->capsule.on_ground ? walker.radius : CARRIED_FROM * walker.height + body->jump_height * body->unit;
    roam_contact contact;
    if (!roam_step_contact(step, roam_along(base, walker.up, walker.radius + lift),
                           roam_along(base, walker.up, walker.radius - depth), 0.98 * walker.radius, ROAM_MASK_BODY,
                           &contact))
        return (rm_carrier){0};
    const roam_vec3 velocity =
        roam_plus(contact.velocity, roam_cross(contact.spin, roam_minus(base, contact.hit.point)));

    /* A contact's seconds are the clock's, and the body's are the world's. */
    const double slowness = step->time_scale > 0 ? 1 / step->time_scale : 0;
    return (rm_carrier){contact.mover != 0 || !roam_is_zero(velocity), contact.mover, roam_scaled(velocity, slowness),
                        roam_scaled(contact.spin, slowness)};
}

void rm_find_carrier(rm_body *body, const roam_step *step) {
    rm_carrier *carrier = &body->carrier;
    rm_capsule *capsule = &body->capsule;
    const bool may_move = step->has_movers || step->has_timed_world;
    if (!capsule->on_ground && !carrier->is_under) return;
    const rm_carrier under = may_move ? carrier_under(body, step, capsule->base) : (rm_carrier){0};
    if (capsule->on_ground || (under.is_under && under.mover == carrier->mover)) {
        *carrier = under;
        return;
    }

    /* It has left its carrier, and keeps the speed that it had from it. */
    const roam_vec3 up = body->axes.up;
    capsule->velocity = roam_along(capsule->velocity, up, roam_dot(carrier->velocity, up));
    *carrier = (rm_carrier){.velocity = roam_flattened(carrier->velocity, up)};
}

/* Where a point goes between two shares of the step, and how far that turns it to the left. */
typedef struct carriage {
    roam_vec3 to;
    double turn;
} carriage;

static carriage carriage_by_mover(const rm_body *body, const roam_pose *from, const roam_pose *to) {
    const roam_quat turn = roam_times(to->orientation, roam_inverse(from->orientation));
    const double twist = roam_dot(roam_vec(turn.x, turn.y, turn.z), body->axes.up);
    return (carriage){rm_carried_point(from, to, body->capsule.base),
                      fabs(twist) < 1e-14 ? 0 : 2 * atan2(turn.w < 0 ? -twist : twist, fabs(turn.w))};
}

/* A host gives only velocities. Those half way are right for the whole stage, also round a bend or while it speeds up.
 */
static carriage carriage_by_host(rm_body *body, roam_step *step, roam_vec2 left) {
    rm_carrier *carrier = &body->carrier;
    const double dt = (left.x - left.y) * step->dt;
    step->share_left = (left.x + left.y) / 2;
    const rm_carrier under = carrier_under(body, step, roam_along(body->capsule.base, carrier->velocity, dt / 2));
    if (under.mover == carrier->mover && (under.is_under || body->capsule.on_ground)) *carrier = under;
    return (carriage){roam_along(body->capsule.base, carrier->velocity, dt),
                      roam_dot(carrier->spin, body->axes.up) * dt};
}

static void carry_through_stage(rm_body *body, roam_step *step, roam_vec2 left) {
    if (!body->carrier.is_under) return;
    roam_pose from, to;
    const bool is_mover = roam_step_mover_pose(step, body->carrier.mover, left.x, &from) &&
                          roam_step_mover_pose(step, body->carrier.mover, left.y, &to);
    if (!is_mover && !step->has_timed_world) return;
    const carriage way = is_mover ? carriage_by_mover(body, &from, &to) : carriage_by_host(body, step, left);
    rm_capsule *capsule = &body->capsule;
    if (!roam_is_zero(roam_minus(way.to, capsule->base))) capsule->is_settled = false;
    capsule->base = way.to;
    if (way.turn == 0) return;
    const roam_quat turn = roam_rotation(body->axes.up, way.turn);
    capsule->velocity = roam_rotate(turn, capsule->velocity);
    body->slope = roam_rotate(turn, body->slope);
    body->heading = rm_wrapped(body->heading + way.turn);
    body->ground_turn += way.turn;
}

/* ---- Stages ---- */

/* It is 0 if nothing can have touched the body. */
static int32_t count_stages(const rm_body *body, const roam_step *step) {
    const roam_vec3 base = body->capsule.base, up = body->axes.up;
    const double carried = roam_length(body->carrier.velocity) * step->dt, radius = body->shown.radius;
    const double below = body->capsule.on_ground ? 0 : (CARRIED_FROM + 1) * body->shown.height;
    double travel = roam_step_mover_travel(step, roam_along(base, up, body->carrier.is_under ? -below : 0),
                                           roam_along(base, up, body->capsule.stature), 2 * radius + carried);
    if (step->has_timed_world)
        travel = fmax(travel, USUAL_HASTE * body->unit * step->dt - carried);
    else if (travel <= 0 && !step->is_stirred && carried == 0)
        return 0;
    return (int32_t)roam_clamp(ceil((fmax(0, travel) + carried) / (LONGEST_STAGE * radius)), 1, MOST_STAGES);
}

/* Returns whether it had to be put somewhere else. */
static bool shove_body(rm_body *body, const roam_step *step) {
    const rm_walker walker = rm_walker_of(body, step);
    const rm_capsule before = body->capsule;
    if (rm_shove_capsule(&walker, &body->capsule)) {
        /* The feet and the eyes glide over something low that has slid in under them. */
        const double climbed = roam_dot(roam_minus(body->capsule.base, before.base), walker.up);
        const double jolt = climbed + body->capsule.sole - before.sole;
        if (before.on_ground && body->capsule.on_ground && !body->carrier.is_under && jolt > 0) {
            body->feet_lag -= jolt;
            body->eye_lag -= jolt;
        }
        return false;
    }
    body->capsule = before;
    body->crushed_for = CRUSHED_TIME;
    if (!rm_escape(body, step)) return false;
    body->feet_lag = body->eye_lag = 0;
    body->carrier = (rm_carrier){0};
    rm_find_carrier(body, step);
    return true;
}

bool rm_ride(rm_body *body, roam_step *step) {
    body->ground_turn = 0;
    body->crushed_for = rm_greater(body->crushed_for - step->dt, 0);
    const int32_t stages = count_stages(body, step);
    bool has_escaped = false;
    for (int32_t i = stages; i > 0; i--) {
        const roam_vec2 left = {(double)i / stages, (double)(i - 1) / stages};
        carry_through_stage(body, step, left);
        step->share_left = left.y; /* the last stage leaves it at 0 again */

        /* With nowhere to go, one search a step is enough. */
        if (body->crushed_for < CRUSHED_TIME || has_escaped || i == 1) has_escaped |= shove_body(body, step);
    }
    if (stages == 0) return false;

    /* A view that is warped after the body turns as far as the body has. */
    if (has_escaped) body->ground_turn = 0;
    rm_tip_body(body, step);
    rm_show_body(body);
    return has_escaped;
}
