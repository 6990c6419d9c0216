#include "parts/lock_view.h"

#include "parts/frustum.h"
#include "parts/gaze.h"

/* Of the way to the picture's edge. */
#define HIGHEST_SUBJECT 0.55
#define LOWEST_PIVOT 0.55
#define AMPLE_EDGE 0.8
#define LAST_EDGE 0.98

/* Degrees. */
#define OVER_THE_HEAD 12.0 /* at which the boom looks down past the pivot, so that the body hides no subject */
#define STEEPEST_BOOM 88.0

/* Metres across the ground from the pivot, between which a subject comes to be aimed at. */
#define NEAREST_AIMED 0.5
#define WHOLLY_AIMED 1.5

/* A subject's elevation is taken from this share of the boom behind the pivot, so that it is steady as one passes. */
#define BACK_FOR_RISING 0.1
#define BACK_FOR_SINKING 0.5

/* Within this distance from the pivot, plus this share of the subject's height, any heading will do. */
#define NEXT_TO_PIVOT 0.25 /* m */
#define OVER_PIVOT 0.04
#define PLAY_ENDS 3.0 /* times as far away, only the exact one does */

/* Of the room that each length of boom gains in a view that looks along it. With less, growing fades out. */
#define POOR_GAIN 0.25

enum { SIGHTING_ROUNDS = 3 };

static roam_quat pitched(const roam_framing *framing, double angle) {
    return roam_rotation(roam_right_of(framing->gaze), angle);
}

static roam_quat swung(const roam_step *step, const roam_framing *framing, double aside, double rise) {
    const roam_quat pitch = pitched(framing, rise);
    return aside == 0 ? pitch : roam_times(roam_rotation(roam_step_up(step, framing->tether.root), aside), pitch);
}

static roam_vec3 along_boom(const roam_step *step, const roam_framing *framing, rm_lock_stance stance) {
    return roam_rotate(swung(step, framing, stance.aside, stance.rise), roam_forward_of(framing->gaze));
}

roam_view rm_view_in_stance(const roam_step *step, const roam_framing *framing, rm_lock_stance stance) {
    roam_view view = framing->view;
    if (stance.rise == 0 && stance.tilt == 0 && stance.extra == 0 && stance.aside == 0) return view;
    const roam_vec3 shoulder = framing->tether.shoulder;
    const roam_vec3 arm =
        roam_rotate(swung(step, framing, stance.aside, stance.rise), roam_minus(view.pose.position, shoulder));
    view.pose.position = roam_plus(shoulder, roam_along(arm, along_boom(step, framing, stance), -stance.extra));
    view.pose.orientation =
        roam_times(swung(step, framing, stance.aside, stance.rise + stance.tilt), view.pose.orientation);
    view.distance += stance.extra;
    return view;
}

double rm_turn_to_face(const roam_step *step, roam_axes axes, double heading, roam_vec3 offset) {
    const double near = NEXT_TO_PIVOT * step->unit + OVER_PIVOT * fabs(roam_dot(offset, axes.up));
    const double away = roam_length(roam_flattened(offset, axes.up)) / near;
    const double play = ROAM_PI * roam_clamp((PLAY_ENDS - away) / (PLAY_ENDS - 1), 0, 1);
    const double turn = rm_turn_between(heading, rm_heading_along(axes, offset));
    return turn - roam_clamp(turn, -play, play);
}

/* The elevation that must be in view. Until the boom has swung round, a subject that has passed overhead is beyond the
 * zenith, and growing would not help, as the ground is in the way. */
static double lowest_sight(const roam_framing *framing, roam_vec3 up, roam_vec3 offset, double length) {
    const double height = roam_dot(offset, up), away = roam_length(roam_flattened(offset, up));
    if (height <= 0) return atan2(height, away + BACK_FOR_SINKING * length);
    const double ahead = roam_dot(offset, roam_cross(up, roam_right_of(framing->gaze)));
    const double overhead = height * height / (roam_dot(offset, offset) + length * length / 4);
    return atan2(height, away + (ahead - away) * overhead + BACK_FOR_RISING * length);
}

/* If the way from the pivot to the subject is itself a direction in the picture, the boom's length does not matter. */
rm_lock_stance rm_stance_for(const roam_step *step, const roam_framing *framing, roam_vec3 offset) {
    const rm_frustum frustum = rm_frustum_of(step, framing->view.fov, 0);
    const double share = rm_boom_share(step, framing);
    const double above = share * atan(HIGHEST_SUBJECT * fmax(0, frustum.top));
    const double below = share * atan(LOWEST_PIVOT * fmax(0, frustum.bottom));

    const roam_vec3 up = roam_step_up(step, framing->tether.root);
    const double length = roam_distance(framing->view.pose.position, framing->tether.shoulder);
    const double height = roam_dot(offset, up), away = roam_length(roam_flattened(offset, up));
    const double least = lowest_sight(framing, up, offset, length) - above;
    const double most =
        atan2(height, away + (height > 0 ? 0 : BACK_FOR_SINKING) * length) - fmin(above, roam_radians(OVER_THE_HEAD));

    const double pitch = roam_pitch_of(framing->gaze, up), steepest = roam_radians(STEEPEST_BOOM);
    const double turn = roam_clamp(fmax(least, fmin(pitch, most)), -steepest, steepest) - pitch;
    const double tilt = roam_clamp(turn / 2, 0, below);
    return (rm_lock_stance){.rise = turn - tilt, .tilt = tilt};
}

double rm_share_of_aim(const roam_step *step, const roam_framing *framing, roam_vec3 offset) {
    const double away = roam_length(roam_flattened(offset, roam_step_up(step, framing->tether.root))) / step->unit;
    return roam_clamp((away - NEAREST_AIMED) / (WHOLLY_AIMED - NEAREST_AIMED), 0, 1);
}

/* A lag or a shifted lens takes the middle of the view past the shoulder, so each round corrects the one before. */
rm_lock_stance rm_stance_aiming_at(const roam_step *step, const roam_framing *framing, roam_vec3 offset) {
    const roam_axes axes = roam_step_axes(step, framing->tether.root);
    const double to_face = rm_turn_between(roam_heading_of(framing->gaze, axes), rm_heading_along(axes, offset));
    const roam_vec3 subject =
        roam_plus(rm_head_of(step, &framing->tether), roam_rotate(roam_rotation(axes.up, -to_face), offset));
    const double length = roam_distance(framing->view.pose.position, framing->tether.shoulder);
    const double pitch = roam_pitch_of(framing->gaze, axes.up), steepest = roam_radians(STEEPEST_BOOM);
    rm_lock_stance stance = {0};
    for (int round = 0; round < SIGHTING_ROUNDS; round++) {
        const roam_view view = rm_view_in_stance(step, framing, stance);
        const roam_vec3 ahead =
            roam_step_point(step, &view, (roam_vec2){step->span.x / 2, step->span.y / 2}, view.distance);
        const roam_vec3 middle = roam_unit(roam_minus(ahead, view.pose.position));
        const roam_vec3 wanted = roam_minus(subject, roam_along(view.pose.position, middle, length));
        const double rise = stance.rise + rm_elevation_along(wanted, axes.up) - rm_elevation_along(middle, axes.up);
        stance.rise = roam_clamp(rise, -steepest - pitch, steepest - pitch);
        stance.aside += rm_turn_between(rm_heading_along(axes, middle), rm_heading_along(axes, wanted));
    }
    return stance;
}

/* How far a point, in the camera's axes, has to go along `way` to be within `edge` of the way to the picture's edge. */
static double way_into_view(const rm_frustum *frustum, double edge, roam_vec3 point, roam_vec3 way) {
    const roam_vec3 inward[] = {{1, 0, -edge * frustum->left},
                                {-1, 0, -edge * frustum->right},
                                {0, 1, -edge * frustum->bottom},
                                {0, -1, -edge * frustum->top}};
    double most = 0;
    for (int i = 0; i < 4; i++) {
        const double gain = roam_dot(inward[i], way), poor = POOR_GAIN * fabs(inward[i].z);
        if (gain > 0) most = fmax(most, -roam_dot(inward[i], point) * gain / fmax(gain * gain, poor * poor));
    }
    return most;
}

rm_lock_lengths rm_lengths_for(const roam_step *step, const roam_framing *framing, rm_lock_stance stance,
                               roam_vec3 offset) {
    stance.extra = 0;
    const roam_pose eye = rm_view_in_stance(step, framing, stance).pose;
    const rm_frustum frustum = rm_frustum_of(step, framing->view.fov, 0);
    const roam_quat to_eye = roam_inverse(eye.orientation);
    const roam_vec3 pivot = rm_seen_by(&eye, rm_head_of(step, &framing->tether));
    const roam_vec3 subject = roam_plus(pivot, roam_rotate(to_eye, offset));
    const roam_vec3 way = roam_rotate(to_eye, along_boom(step, framing, stance));
    const double least =
        fmax(way_into_view(&frustum, LAST_EDGE, pivot, way), way_into_view(&frustum, LAST_EDGE, subject, way));
    const double ample = fmax(least, way_into_view(&frustum, AMPLE_EDGE, subject, way));
    const double share = rm_boom_share(step, framing);
    return (rm_lock_lengths){share * least, share * ample};
}
