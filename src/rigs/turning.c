#include "rigs/turning.h"

#define ONE_RADIAN_A_HALF_SPAN (360 / ROAM_PI) /* degrees across the whole */
#define MOST_SEPARATE_NOTCHES 1000.0

enum { CREEP_TRIES = 20 };

static const roam_option turning_options[] = {
    ROAM_SWITCH(rm_turning, vertical_lock, true, "keep the horizon level"),
    ROAM_CHOICE(rm_turning, turn_style, "even|span", RM_TURN_EVEN,
                "a drag turns by turn_speed, or by its share of the view (an unlocked orbit then rolls a ball)"),
    ROAM_NUMBER(rm_turning, turn_speed, "degrees/pixel", 0.25, 0, 100, "of a drag or a look, with turn_style=even"),
    ROAM_NUMBER(rm_turning, span_yaw, "degrees", ONE_RADIAN_A_HALF_SPAN, 0, 3600,
                "of a drag across the view, with turn_style=span"),
    ROAM_NUMBER(rm_turning, span_pitch, "degrees", ONE_RADIAN_A_HALF_SPAN, 0, 3600,
                "of a drag down the view, likewise"),
    ROAM_NUMBER(rm_turning, turn_rate, "degrees/s", 120, 0, 3600, "of turning by keys or a stick"),
    ROAM_CHOICE(rm_turning, pole, "stop|creep|pass", RM_POLE_STOP,
                "looking straight up or down, a locked rig stops exactly, creeps toward it, or goes over"),
    ROAM_CHOICE(rm_turning, unroll, "view|nearest|side|none", RM_UNROLL_VIEW,
                "given a rolled pose, a locked rig keeps its direction, turns least, keeps its side's heading, or "
                "stays rolled"),
    ROAM_SWITCH(rm_turning, wheel_sets_centre, false, "zooming in turns to face the point under the pointer"),
    ROAM_NUMBER(rm_turning, animation_time, "s", 0.2, 0, 1000, "of that turn"),
    {0},
};

const roam_rig_type *rm_turning_type(void) {
    static const roam_rig_type type = {
        .size = sizeof type, .name = "turning", .state_size = sizeof(rm_turning), .options = turning_options};
    return &type;
}

roam_vec3 rm_dragged_angles(const rm_turning *turning, const roam_step *step, roam_vec3 pixels) {
    const bool is_even = turning->turn_style == RM_TURN_EVEN;
    const double across = roam_radians(is_even ? turning->turn_speed : turning->span_yaw / step->span.x);
    const double down = roam_radians(is_even ? turning->turn_speed : turning->span_pitch / step->span.y);
    return roam_vec(pixels.x * across, -pixels.y * down, pixels.z * across);
}

roam_vec3 rm_held_angles(const rm_turning *turning, const roam_step *step) {
    const roam_vec3 rate = step->rates[ROAM_INTENT_TURN];
    return roam_scaled(roam_vec(rate.x, -rate.y, rate.z), roam_radians(turning->turn_rate) * step->dt);
}

/* OpenSceneGraph levels a camera by a roll or, if it looks more than 45 degrees up or down, by a yaw about its own
 * top. `sky` is the up direction in the camera's axes. The result is in those too, and is not normalised. */
static roam_quat levelling_turn(roam_vec3 sky) {
    const bool rolls = fabs(sky.y) > fabs(sky.z);
    const double along = rolls ? sky.y : sky.z, sine = along < 0 ? sky.x : -sky.x;
    const double w = fabs(along) + sqrt(along * along + sky.x * sky.x);
    return rolls ? (roam_quat){0, 0, sine, w} : (roam_quat){0, -sine, 0, w};
}

roam_quat rm_levelled(roam_quat q, roam_vec3 up) {
    return roam_normalised(roam_times(q, levelling_turn(roam_rotate(roam_inverse(q), up))));
}

static bool is_upright(roam_vec3 sky) {
    return fabs(sky.x) < 1e-14 && sky.y > -1e-14;
}

static roam_quat nearest_upright(roam_quat q, roam_vec3 up) {
    const roam_vec3 sky = roam_rotate(roam_inverse(q), up);
    if (is_upright(sky)) return q;
    const roam_quat level = rm_levelled(q, up);
    return sky.y < 0 ? roam_times(level, (roam_quat){0, 0, 1, 0}) : level;
}

roam_quat rm_unrolled(const rm_turning *turning, roam_quat q, roam_vec3 up) {
    if (turning->unroll == RM_UNROLL_NONE) return q;
    if (turning->unroll == RM_UNROLL_NEAREST) return nearest_upright(q, up);
    const roam_vec3 right = roam_unit(roam_flattened(roam_right_of(q), up));
    if (turning->unroll == RM_UNROLL_VIEW || roam_is_zero(right)) return roam_upright(q, up);
    const roam_vec3 forward = roam_forward_of(q);
    const double pitch = atan2(roam_dot(forward, up), roam_length(roam_cross(forward, up)));
    return roam_times(roam_looking(roam_cross(up, right), up), roam_rotation(roam_vec(1, 0, 0), pitch));
}

/* OpenSceneGraph's way: the pitch is about the axis from before the yaw, and is halved until it stays upright. */
static roam_quat turned_creeping(roam_quat q, roam_vec3 up, double yaw, double pitch) {
    roam_vec3 sky = roam_rotate(roam_inverse(q), up);
    if (!is_upright(sky)) {
        q = nearest_upright(q, up);
        sky = roam_rotate(roam_inverse(q), up);
    }
    const roam_quat yawing = roam_rotation(sky, -yaw);
    for (int tries = 0; tries < CREEP_TRIES; tries++, pitch /= 2) {
        const roam_quat turn = roam_times(roam_rotation(roam_vec(1, 0, 0), pitch), yawing);
        const roam_vec3 new_sky = roam_rotate(roam_inverse(turn), sky);
        if (new_sky.y > 0) return roam_normalised(roam_times(roam_times(q, turn), levelling_turn(new_sky)));
    }
    return roam_normalised(roam_times(q, yawing));
}

roam_quat rm_turned_level(const rm_turning *turning, roam_quat q, roam_vec3 up, roam_vec3 angles) {
    if (turning->pole == RM_POLE_STOP) return roam_turned_locked(q, up, angles.x, angles.y);
    if (turning->pole == RM_POLE_CREEP) return turned_creeping(q, up, angles.x, angles.y);
    const roam_quat pitch = roam_rotation(roam_unit(roam_flattened(roam_right_of(q), up)), angles.y);
    return roam_normalised(roam_times(roam_rotation(up, -angles.x), roam_times(pitch, q)));
}

bool rm_pick_new_centre(roam_step *step, const roam_view *view, roam_vec3 *point) {
    const roam_vec2 pixel = {(1 + step->pointer.x) * step->span.x / 2, (1 - step->pointer.y) * step->span.y / 2};
    if (!roam_step_pick(step, view, pixel, point)) return false;
    roam_step_centre_pointer(step);
    return true;
}

double rm_animation_share(const rm_turning *turning, const roam_step *step, double start) {
    return step->time - start < turning->animation_time ? (step->time - start) / turning->animation_time : 1;
}

double rm_take_notch(double *notches) {
    const double all = roam_clamp(*notches, -MOST_SEPARATE_NOTCHES, MOST_SEPARATE_NOTCHES);
    const double one = roam_clamp(all, -1, 1);
    *notches = all - one;
    return one;
}
