/* The feel of speed: a wider lens, a longer boom, and a view that leans with the target. */
#include "parts/course.h"
#include "parts/gaze.h"
#include "parts/spring.h"

#include <roam/character.h>
#include <roam/parts.h>

#define TILT_HALF_LIFE 0.07  /* s */
#define USUAL_TOP_SPEED 10.0 /* m/s */
#define LONGEST_FRAME 0.25   /* s */
#define WIDEST_LENS 170.0    /* degrees */
#define NARROWEST_LENS 1.0

#define CLOSE_DEGREES 2e-3
#define CLOSE_METRES 2e-4
#define CLOSE_RADIANS 1e-4

typedef struct speed_part {
    double speed_fov, speed_distance, least_speed, top_speed, stretch_half_life, tilt_share;

    double speed;       /* the target's; units a second of the world's time */
    double own_speed;   /* of a rig that travels by itself */
    double stopped_for; /* s that the target has seemed to stand, while `speed` was kept */
    double time;
    rm_course course;
    rm_spring wider, longer; /* degrees, and metres */
    roam_quat tilt;          /* in the world's axes; all zeros for none */
} speed_part;

static const roam_option speed_options[] = {
    ROAM_NUMBER(speed_part, speed_fov, "degrees", 0, -170, 170, "how much wider the lens is at top_speed"),
    ROAM_NUMBER(speed_part, speed_distance, "m", 0, 0, 1e6, "how much further back the eye is at top_speed"),
    ROAM_NUMBER(speed_part, least_speed, "units/s", 0, 0, 1e20, "the speed up to which the view stays as it is"),
    ROAM_NUMBER(
        speed_part, top_speed, "units/s", 0, 0, 1e20,
        "the greatest speed, at which speed_fov and speed_distance have their whole effect; 0 is 10 m/s for those"),
    ROAM_NUMBER(speed_part, stretch_half_life, "s", 0.17, 0, 100,
                "half-life with which the lens and the distance follow the speed"),
    ROAM_NUMBER(speed_part, tilt_share, "", 0, 0, 1, "share of the target's pitch and roll that passes to the view"),
    {0},
};

/* A target whose next sample is late seems to stop dead. The speed is kept for a while, or each long frame would pump
 * the lens. */
static void measure_speed(speed_part *part, const roam_step *step, double dt) {
    part->stopped_for = roam_is_zero(step->target_velocity) ? part->stopped_for + dt : 0;
    if (part->stopped_for > 0 && part->stopped_for < LONGEST_FRAME && part->speed > 0) return;
    part->speed = roam_length(step->target_velocity) / step->time_scale;
    part->stopped_for = 0;
}

/* A body's jumps do not count, or each would pump the lens. */
static double share_of_speed(speed_part *part, const roam_step *step, double dt) {
    const roam_body *body = step->body ? rm_base_framing(part, step).body : NULL;
    if (body)
        part->speed = roam_length(roam_flattened(body->velocity, roam_step_up(step, body->feet)));
    else if (step->time_scale > 0)
        measure_speed(part, step, dt);
    const double speed = fmax(part->speed, part->own_speed);
    const double top = part->top_speed > 0 ? part->top_speed : USUAL_TOP_SPEED * step->unit;
    return speed <= part->least_speed ? 0 : speed >= top ? 1 : (speed - part->least_speed) / (top - part->least_speed);
}

/* Half a turn one way is half a turn the other, so a share of it has no meaning. Past a quarter turn the share goes to
 * all or nothing, whichever is nearer, and that takes the view through a loop or a roll with no jump. */
static roam_quat wanted_tilt(speed_part *part, const roam_step *step) {
    const double heading = rm_follow_course(&part->course, step, &step->target);
    if (part->tilt_share == 0 || !step->has_target || step->body) return roam_identity();
    const roam_vec3 side = roam_rotate(step->target.orientation, step->level.side);
    const roam_vec3 top = roam_rotate(step->target.orientation, step->level.up);
    const roam_quat level = roam_facing(roam_step_axes(step, step->target.position), heading, 0);
    const roam_quat whole = roam_times(roam_looking(roam_cross(side, top), top), roam_inverse(level));
    const double past = fmax(0, roam_angle_between(roam_identity(), whole) / (ROAM_PI / 2) - 1);
    const double share = part->tilt_share + (round(part->tilt_share) - part->tilt_share) * past * past * (3 - 2 * past);
    return roam_slerp(roam_identity(), whole, share);
}

static bool follow_tilt(speed_part *part, const roam_step *step, double dt) {
    const roam_quat goal = wanted_tilt(part, step), tilt = roam_normalised(part->tilt);
    const bool is_moving = roam_angle_between(tilt, goal) > CLOSE_RADIANS;
    part->tilt = is_moving ? roam_slerp(tilt, goal, 1 - roam_decay(TILT_HALF_LIFE, dt)) : goal;
    return is_moving;
}

static bool follow_speed(speed_part *part, const roam_step *step, double dt) {
    const double share = share_of_speed(part, step, dt), half_life = part->stretch_half_life;
    bool is_moving = rm_pull_spring(&part->wider, share * part->speed_fov, half_life, dt, CLOSE_DEGREES);
    is_moving |= rm_pull_spring(&part->longer, share * part->speed_distance, half_life, dt, CLOSE_METRES);
    part->time = step->time;
    return follow_tilt(part, step, dt) || is_moving || (part->stopped_for > 0 && step->time_scale > 0);
}

static bool speed_advance(void *state, roam_step *step) {
    speed_part *part = state;
    const roam_framing before = step->body ? (roam_framing){.has_gaze = true} : rm_base_framing(state, step);
    const bool is_moving = roam_base_advance(state, step);
    if (step->dt > 0 && !before.has_gaze && !before.has_pivot)
        part->own_speed =
            roam_distance(before.view.pose.position, roam_base_get_view(state, step).pose.position) / step->dt;
    return follow_speed(part, step, step->dt) || is_moving;
}

/* ---- The view ---- */

static bool is_tilted(const speed_part *part) {
    return !roam_is_zero(roam_vec(part->tilt.x, part->tilt.y, part->tilt.z));
}

static roam_vec3 about_target(const roam_step *step, roam_quat turn, roam_vec3 point) {
    return roam_plus(step->target.position, roam_rotate(turn, roam_minus(point, step->target.position)));
}

static roam_pose leaned(const roam_step *step, roam_quat turn, roam_pose pose) {
    return (roam_pose){about_target(step, turn, pose.position), roam_times(turn, pose.orientation)};
}

static double widened(double fov, double degrees) {
    return roam_clamp(fov + degrees, fmin(fov, NARROWEST_LENS), fmax(fov, WIDEST_LENS));
}

/* Adds the lens and the length to a view of the rig's, or with a `sign` of -1 takes them out again. An orthographic
 * picture grows as a perspective one would at the focus. */
static void stretch(const speed_part *part, const roam_step *step, const roam_framing *own, double sign,
                    roam_view *view) {
    const double extra = part->longer.value * step->unit * (own->has_gaze ? rm_boom_share(step, own) : 1);
    const double back = fmax(sign * extra, -view->distance * extra / (own->view.distance + extra));
    const double wide = widened(step->fov, part->wider.value);
    if (view->height > 0)
        view->height *=
            pow(tan(roam_radians(wide) / 2) / tan(roam_radians(step->fov) / 2), sign) * (1 + back / view->distance);
    view->pose.position = roam_along(view->pose.position, roam_forward_of(view->pose.orientation), -back);
    view->distance += back;
}

static void speed_view(const void *state, const roam_step *step, roam_framing *framing) {
    const speed_part *part = state;
    roam_base_view(state, step, framing);
    roam_view view = framing->view;
    stretch(part, step, framing, 1, &view);
    if (view.fov > 0) view.fov = widened(view.fov, part->wider.value);
    framing->view = view;
    if (!is_tilted(part)) return;
    framing->view.pose = leaned(step, part->tilt, view.pose);
    framing->tether.root = about_target(step, part->tilt, framing->tether.root);
    framing->tether.shoulder = about_target(step, part->tilt, framing->tether.shoulder);
}

/* The rig is given the view without what this part adds to it. A gaze that is handed on has none of that. */
static void speed_place(void *state, roam_step *step, const roam_placement *placement) {
    speed_part *part = state;
    const int32_t reason = placement->reason;
    if (reason == ROAM_PLACE_HOME || (reason == ROAM_PLACE_ENTER && part->time != step->time)) {
        part->course = (rm_course){0};
        part->own_speed = 0;
        follow_speed(part, step, RM_AT_ONCE);
    }
    if (reason == ROAM_PLACE_WARP) follow_tilt(part, step, RM_AT_ONCE);

    roam_placement passed = *placement;
    const roam_framing own = rm_base_framing(part, step);
    if (!placement->has_view) {
        passed.view = own.view;
    } else if (reason != ROAM_PLACE_HOME && !(reason == ROAM_PLACE_ENTER && own.has_gaze)) {
        if (is_tilted(part)) passed.view.pose = leaned(step, roam_inverse(part->tilt), passed.view.pose);
        if (passed.view.fov == widened(own.view.fov, part->wider.value)) passed.view.fov = own.view.fov;
        stretch(part, step, &own, -1, &passed.view);
    }
    roam_base_place(state, step, &passed);
}

const roam_rig_type *roam_part_speed(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "speed",
                                       .is_part = true,
                                       .help =
                                           "widens the lens and draws back with the target's speed, and leans with it",
                                       .state_size = sizeof(speed_part),
                                       .options = speed_options,
                                       .needs = ROAM_NEEDS_TARGET,
                                       .place = speed_place,
                                       .advance = speed_advance,
                                       .view = speed_view};
    return &type;
}
