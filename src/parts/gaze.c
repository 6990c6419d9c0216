#include "parts/gaze.h"

#include "base/arithmetic.h"

#define ABOUT_TURN (ROAM_PI - 1e-6)

void rm_point_gaze(rm_gaze *gaze, double heading, double pitch) {
    gaze->heading = rm_wrapped(heading);
    gaze->pitch =
        roam_clamp(pitch, roam_radians(gaze->min_pitch), roam_radians(rm_greater(gaze->min_pitch, gaze->max_pitch)));
}

void rm_take_gaze(rm_gaze *gaze, const roam_view *view, roam_axes axes) {
    const roam_quat level = roam_upright(view->pose.orientation, axes.up);
    rm_point_gaze(gaze, roam_heading_of(level, axes), roam_pitch_of(level, axes.up));
}

/* `degrees` is to the right and downward. */
static void turn_gaze(rm_gaze *gaze, const roam_step *step, roam_vec3 degrees) {
    rm_point_gaze(gaze, gaze->heading - roam_radians(degrees.x), gaze->pitch - roam_radians(degrees.y));
    gaze->turned_at = step->time;
}

bool rm_gaze_act(void *state, roam_step *step, const roam_intent *intent) {
    rm_gaze *gaze = state;
    const roam_vec3 amount = intent->amount;
    if (intent->id == ROAM_INTENT_STEER)
        rm_point_gaze(gaze, gaze->heading - roam_radians(amount.x), gaze->pitch + roam_radians(amount.y));
    if (intent->id != ROAM_INTENT_TURN) return intent->id == ROAM_INTENT_STEER;
    if (intent->phase == ROAM_PHASE_CHANGE) turn_gaze(gaze, step, roam_scaled(amount, gaze->turn_speed));
    return true;
}

void rm_gaze_advance(rm_gaze *gaze, const roam_step *step) {
    const roam_vec3 rate = step->rates[ROAM_INTENT_TURN];
    if (step->ground_turn != 0) gaze->heading = rm_wrapped(gaze->heading + step->ground_turn);
    if (!roam_is_zero(rate)) turn_gaze(gaze, step, roam_scaled(rate, gaze->turn_rate * step->dt));
}

void rm_show_gaze(const rm_gaze *gaze, roam_axes axes, int32_t style, roam_framing *framing) {
    framing->has_gaze = true;
    framing->gaze = roam_facing(axes, gaze->heading, gaze->pitch);
    framing->steering = (roam_steering){style, false, gaze->heading, 1, roam_radians(gaze->turn_rate)};
}

roam_framing rm_base_framing(const void *state, const roam_step *step) {
    roam_framing framing = {.view = {.pose.orientation = roam_identity(), .distance = step->size, .fov = step->fov}};
    roam_base_view(state, step, &framing);
    return framing;
}

roam_vec3 rm_head_of(const roam_step *step, const roam_tether *tether) {
    const roam_vec3 up = roam_step_up(step, tether->root);
    return roam_along(tether->root, up, roam_dot(roam_minus(tether->shoulder, tether->root), up));
}

double rm_boom_share(const roam_step *step, const roam_framing *framing) {
    if (framing->steering.style == ROAM_STEERING_EYES) return 0;
    return fmin(1, roam_distance(framing->view.pose.position, framing->tether.shoulder) / step->unit);
}

roam_vec3 rm_bearing(roam_axes axes, double heading) {
    return roam_along(roam_scaled(axes.side, sin(heading)), axes.front, -cos(heading));
}

double rm_heading_along(roam_axes axes, roam_vec3 direction) {
    return atan2(roam_dot(direction, axes.side), 0 - roam_dot(direction, axes.front));
}

double rm_turn_between(double from, double to) {
    const double turn = rm_wrapped(to - from);
    return turn < -ABOUT_TURN ? turn + 2 * ROAM_PI : turn;
}

double rm_carried_heading(double heading, roam_axes before, roam_axes after) {
    if (roam_is_zero(roam_minus(before.up, after.up))) return heading;
    return rm_heading_along(after, roam_rotate(roam_arc(before.up, after.up), rm_bearing(before, heading)));
}

double rm_died_down(double value, double half_life, double dt, double overshoot) {
    if (value == 0) return 0;
    return copysign(rm_greater((fabs(value) + overshoot) * roam_decay(half_life, dt) - overshoot, 0), value);
}
