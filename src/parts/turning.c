#include "parts/turning.h"

#include "parts/frustum.h"

#include <roam/parts.h>

#define MOST_SEPARATE_NOTCHES 1000.0

void rm_set_turn_style(rm_turning *turning, rm_turn_style style) {
    turning->style = style;
}

roam_vec3 rm_angles_of(roam_vec3 amount, double degrees_each) {
    return roam_scaled(roam_vec(amount.x, -amount.y, amount.z), roam_radians(degrees_each));
}

roam_quat rm_turned(const rm_turning *turning, const roam_step *step, roam_quat q, roam_vec3 up, roam_vec3 angles) {
    const double yaw = step->holds_heading ? 0 : angles.x, pitch = step->holds_pitch ? 0 : angles.y;
    if (!turning->vertical_lock && !turning->style.turns_level) return roam_turned_free(q, yaw, pitch, angles.z);
    return (turning->style.turned ? turning->style.turned : roam_turned_locked)(q, up, yaw, pitch);
}

roam_quat rm_unrolled(const rm_turning *turning, roam_quat q, roam_vec3 up) {
    if (turning->style.unrolled) return turning->style.unrolled(q, up);
    return turning->vertical_lock ? roam_upright(q, up) : q;
}

/* By a roll or, if it looks more than 45 degrees up or down, by a yaw about its own top. */
roam_quat rm_levelled_under(roam_quat q, roam_vec3 sky) {
    const bool rolls = fabs(sky.y) > fabs(sky.z);
    const double along = rolls ? sky.y : sky.z, sine = along < 0 ? sky.x : -sky.x;
    const double w = fabs(along) + sqrt(along * along + sky.x * sky.x);
    return roam_normalised(roam_times(q, rolls ? (roam_quat){0, 0, sine, w} : (roam_quat){0, -sine, 0, w}));
}

roam_quat rm_shift_pose(roam_pose *pose, const roam_step *step, roam_vec3 by) {
    const roam_vec3 up_before = roam_step_up(step, pose->position);
    pose->position = roam_plus(pose->position, by);
    const roam_vec3 up = roam_step_up(step, pose->position);
    const roam_quat tip = roam_distance(up, up_before) > 0 ? roam_arc(up_before, up) : roam_identity();
    pose->orientation = roam_normalised(roam_times(tip, pose->orientation));
    return tip;
}

double rm_take_notch(double *notches) {
    const double all = roam_clamp(*notches, -MOST_SEPARATE_NOTCHES, MOST_SEPARATE_NOTCHES);
    const double one = roam_clamp(all, -1, 1);
    *notches = all - one;
    return one;
}

/* ---- The eye that turns on the spot ---- */

typedef struct turning_part {
    rm_turning turning;
    roam_view view;
} turning_part;

static void turn_eye(turning_part *eye, const roam_step *step, roam_vec3 angles) {
    roam_pose *pose = &eye->view.pose;
    pose->orientation = rm_turned(&eye->turning, step, pose->orientation, roam_step_up(step, pose->position), angles);
}

static void turning_place(void *state, roam_step *step, const roam_placement *placement) {
    turning_part *eye = state;
    roam_pose *pose = &eye->view.pose;
    if (placement->has_view) eye->view = rm_view_for_perspective(step, placement);
    if (placement->has_view ? placement->reason != ROAM_PLACE_ADJUST : placement->reason == ROAM_PLACE_OPTION)
        pose->orientation = rm_unrolled(&eye->turning, pose->orientation, roam_step_up(step, pose->position));
}

static bool turning_act(void *state, roam_step *step, const roam_intent *intent) {
    turning_part *eye = state;
    if (intent->id != ROAM_INTENT_TURN) return false;
    if (intent->phase == ROAM_PHASE_CHANGE) turn_eye(eye, step, rm_angles_of(intent->amount, eye->turning.turn_speed));
    return true;
}

static bool turning_advance(void *state, roam_step *step) {
    turning_part *eye = state;
    const roam_vec3 rate = step->rates[ROAM_INTENT_TURN];
    if (!roam_is_zero(rate)) turn_eye(eye, step, rm_angles_of(rate, eye->turning.turn_rate * step->dt));
    return false;
}

static void turning_view(const void *state, const roam_step *step, roam_framing *framing) {
    const turning_part *eye = state;
    framing->view = (roam_view){eye->view.pose, eye->view.distance, step->fov, 0};
}

const roam_rig_type *roam_turning(void) {
    static const roam_option options[] = {RM_TURNING_OPTIONS, {0}};
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "turning",
                                       .help = "an eye that turns on the spot",
                                       .is_bottom = true,
                                       .state_size = sizeof(turning_part),
                                       .options = options,
                                       .defaults = "turn_speed=0.15 allow_throw=0 smoothing=0.008",
                                       .bindings =
                                           "left-drag=turn look=turn left=turn-left right=turn-right up=turn-up "
                                           "down=turn-down z=roll-left x=roll-right one-finger=turn " RM_TURNING_AXES,
                                       .place = turning_place,
                                       .act = turning_act,
                                       .advance = turning_advance,
                                       .view = turning_view};
    return &type;
}
