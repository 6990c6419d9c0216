/* What OpenSceneGraph's orbit and first person share. */
#include "rigs/osg/osg.h"

enum { CREEP_TRIES = 20 };

static bool is_upright_under(roam_vec3 sky) {
    return fabs(sky.x) < 1e-14 && sky.y > -1e-14;
}

static roam_quat unrolled_nearest(roam_quat q, roam_vec3 up) {
    const roam_vec3 sky = rm_sky_of(q, up);
    if (is_upright_under(sky)) return q;
    return sky.y < 0 ? roam_times(rm_levelled(q, up), (roam_quat){0, 0, 1, 0}) : rm_levelled(q, up);
}

static roam_quat unrolled_by_side(roam_quat q, roam_vec3 up) {
    const roam_vec3 right = roam_unit(roam_flattened(roam_right_of(q), up)), forward = roam_forward_of(q);
    if (roam_is_zero(right)) return roam_upright(q, up);
    const double pitch = atan2(roam_dot(forward, up), roam_length(roam_cross(forward, up)));
    return roam_times(roam_looking(roam_cross(up, right), up), roam_rotation(roam_vec(1, 0, 0), pitch));
}

static roam_quat left_rolled(roam_quat q, roam_vec3 up) {
    (void)up;
    return q;
}

rm_unroll *rm_osg_unroll(int32_t choice) {
    static rm_unroll *const ways[] = {roam_upright, unrolled_nearest, unrolled_by_side, left_rolled};
    return ways[choice];
}

/* pole=creep: the pitch is about the axis from before the yaw, and is halved until the camera stays upright. */
static roam_quat turned_creeping(roam_quat q, roam_vec3 up, double yaw, double pitch) {
    roam_vec3 sky = rm_sky_of(q, up);
    if (!is_upright_under(sky)) {
        q = unrolled_nearest(q, up);
        sky = rm_sky_of(q, up);
    }
    const roam_quat yawing = roam_rotation(sky, -yaw);
    for (int tries = 0; tries < CREEP_TRIES; tries++, pitch /= 2) {
        const roam_quat turn = roam_times(roam_rotation(roam_vec(1, 0, 0), pitch), yawing);
        const roam_vec3 sky_after = rm_sky_of(turn, sky);
        if (sky_after.y > 0) return rm_levelled_under(roam_times(q, turn), sky_after);
    }
    return roam_normalised(roam_times(q, yawing));
}

static roam_quat turned_past_pole(roam_quat q, roam_vec3 up, double yaw, double pitch) {
    const roam_quat pitching = roam_rotation(roam_unit(roam_flattened(roam_right_of(q), up)), pitch);
    return roam_normalised(roam_times(roam_rotation(up, -yaw), roam_times(pitching, q)));
}

rm_turn_style rm_osg_turn_style(const rm_osg_turning *osg, bool is_locked) {
    static const rm_turn_style poles[] = {{0}, {.turned = turned_creeping}, {.turned = turned_past_pole}};
    return (rm_turn_style){.turned = poles[osg->pole].turned,
                           .unrolled = is_locked ? rm_osg_unroll(osg->unroll) : NULL};
}

roam_vec3 rm_osg_span_angles(const rm_osg_turning *osg, const roam_step *step, roam_vec3 pixels) {
    const double across = roam_radians(osg->span_yaw / step->span.x);
    return roam_vec(pixels.x * across, -pixels.y * roam_radians(osg->span_pitch / step->span.y), pixels.z * across);
}

bool rm_osg_start_centring(rm_osg_turning *osg, roam_step *step, roam_vec3 *point) {
    if (!osg->wheel_sets_centre || osg->is_centring) return false;
    const roam_view view = roam_base_get_view(osg, step);
    const roam_vec2 pixel = {(1 + step->pointer.x) * step->span.x / 2, (1 - step->pointer.y) * step->span.y / 2};
    osg->is_centring = roam_step_pick(step, &view, pixel, point);
    osg->centring_start = step->time;
    if (osg->is_centring) roam_step_centre_pointer(step);
    return osg->is_centring;
}

double rm_osg_advance_centring(rm_osg_turning *osg, const roam_step *step, bool finishes) {
    osg->is_centring = !finishes && step->time - osg->centring_start < osg->animation_time;
    return osg->is_centring ? (step->time - osg->centring_start) / osg->animation_time : 1;
}

void rm_osg_turning_place(rm_osg_turning *osg, roam_step *step, const roam_placement *placement) {
    const bool carries_on = placement->reason == ROAM_PLACE_POSE || placement->reason == ROAM_PLACE_ADJUST;
    if (placement->has_view && !carries_on) osg->is_centring = false;
    roam_base_place(osg, step, placement);
}

void rm_osg_turning_view(const void *state, const roam_step *step, roam_framing *framing) {
    roam_base_view(state, step, framing);
    framing->animating |= ((const rm_osg_turning *)state)->is_centring;
}
