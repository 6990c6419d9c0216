#include "parts/boom.h"

#include <roam/parts.h>

#define ZOOM_BEYOND 0.5 /* m; the wheel closes on a point this far past the pivot, so that it can reach the pivot */
#define RECENTRING_SPEED 3.0 /* m/s, from which on it recentres at the full rate */
#define LEAD_HALF_LIFE 0.09  /* s */
#define MOST_IGNORED 0.35    /* of the boom's length; the rest of a higher jump is followed */
#define HELD_NOTCHES 5.0     /* a second */
#define PIXELS_A_NOTCH 40.0

static const roam_option boom_options[] = {
    ROAM_NUMBER(rm_boom, distance, "m", 4, 0, 1e6, "from the eye to the focus, now and at home; 0 is first person"),
    ROAM_NUMBER(rm_boom, min_distance, "m", 0, 0, 1e6, "the shortest that zooming makes the boom"),
    ROAM_NUMBER(rm_boom, max_distance, "m", 25, 0, 1e6, "the longest that zooming makes the boom"),
    ROAM_NUMBER(rm_boom, wheel_zoom, "", 0.12, -0.99, 0.99, "share of the distance that a notch of the wheel closes"),
    ROAM_NUMBER(rm_boom, shoulder, "m", 0, -1000, 1000, "shifts the boom to the right"),
    ROAM_NUMBER(rm_boom, pivot_height, "m", 1.5, -1000, 1000,
                "height above the feet of the point that the boom turns about"),
    ROAM_NUMBER(rm_boom, look_ahead, "m", 0, 0, 1000, "aim this far in front of the body, or half the boom if less"),
    ROAM_SWITCH(rm_boom, keep_aim, false,
                "what is in the middle of the view stays there when distance, shoulder or pivot_height changes"),
    RM_GAZE_OPTIONS,
    ROAM_CHOICE(rm_boom, boom, "free|recentre|behind", RM_BOOM_FREE,
                "the boom keeps its direction, drifts round behind a body that moves, or stays behind the body's back"),
    ROAM_NUMBER(rm_boom, behind_half_life, "s", 0.12, 0, 100,
                "half-life with which boom=behind swings in behind the body"),
    ROAM_NUMBER(rm_boom, recentre_half_life, "s", 0.6, 0, 100,
                "half-life with which boom=recentre drifts in behind the body"),
    ROAM_NUMBER(rm_boom, recentre_delay, "s", 0.7, 0, 1e6,
                "wait after the user has turned the boom, before it swings back behind"),
    ROAM_NUMBER(rm_boom, eye_half_life, "s", 0.07, 0, 100, "half-life with which the eye follows the body"),
    ROAM_NUMBER(rm_boom, aim_half_life, "s", 0.07, 0, 100,
                "half-life with which the point that is looked at follows the body"),
    ROAM_NUMBER(rm_boom, dead_zone_x, "half views", 0, 0, 1,
                "how far sideways the body goes before the camera follows"),
    ROAM_NUMBER(rm_boom, dead_zone_y, "half views", 0, 0, 1,
                "how far up or down the body goes before the camera follows"),
    ROAM_NUMBER(rm_boom, eye_radius, "m", 0.15, 0, 1000, "how far the eye keeps from surfaces; 0 lets it through them"),
    ROAM_SWITCH(rm_boom, foresight, true,
                "the boom eases in before a wall, swings round an edge, ducks, and keeps still through a jump"),
    ROAM_NUMBER(rm_boom, occlusion_delay, "s", 0, 0, 1000,
                "how long something may hide the body before the eye moves in"),
    ROAM_NUMBER(rm_boom, regrow_half_life, "s", 0.16, 0, 100, "half-life with which a shortened boom grows back"),
    {0},
};

static const roam_option hidden_boom_options[] = {
    ROAM_SWITCH(rm_boom, behind_steers, true,
                "with boom=behind and a character, turning the view turns the character too"),
    {0},
};

static rm_mount mount_on_target(const rm_boom *boom, const roam_step *step, double heading) {
    const roam_axes axes = roam_step_axes(step, step->target.position);
    return (rm_mount){.pivot = roam_along(step->target.position, axes.up, boom->pivot_height * step->unit),
                      .velocity = step->target_velocity,
                      .axes = axes,
                      .heading = heading,
                      .unit = step->unit,
                      .time = step->time};
}

/* ---- Placing ---- */

static void settle_boom(rm_boom *boom) {
    const rm_mount *mount = &boom->mount;
    boom->slack = boom->eye_lag = boom->aim_lag = roam_vec(0, 0, 0);
    boom->jump = (rm_jump){.rising = roam_dot(mount->velocity, mount->axes.up) / mount->unit};
    boom->lead = roam_scaled(rm_bearing(mount->axes, mount->heading), boom->look_ahead * mount->unit);
}

static void start_boom(rm_boom *boom) {
    boom->length = boom->distance;
    boom->gaze.turned_at = -boom->recentre_delay;
    rm_point_gaze(&boom->gaze, boom->mount.heading, roam_radians(boom->gaze.start_pitch));
    settle_boom(boom);
}

static void take_boom_view(rm_boom *boom, const roam_placement *placement) {
    const roam_view *view = &placement->view;
    rm_take_gaze(&boom->gaze, view, boom->mount.axes);
    if (placement->reason != ROAM_PLACE_VIEW) return;
    if (roam_distance(roam_focus_of(view), boom->mount.pivot) < view->distance / 2)
        boom->length = roam_clamp(view->distance / boom->mount.unit, boom->min_distance, boom->max_distance);
    settle_boom(boom);
}

static void take_boom_option(rm_boom *boom, const void *option) {
    if (!option || option == &boom->distance) boom->length = boom->distance;
    if (option == &boom->min_distance) boom->length = fmax(boom->length, boom->min_distance);
    if (option == &boom->max_distance) boom->length = fmin(boom->length, boom->max_distance);
    rm_point_gaze(&boom->gaze, boom->gaze.heading, boom->gaze.pitch);
    if (!option) settle_boom(boom);
}

static void warp_boom(rm_boom *boom, const roam_step *step) {
    const roam_axes before = boom->mount.axes;
    const double heading = boom->gaze.heading,
                 was_heading = rm_follow_course(&boom->course, step, &step->target_before);
    boom->mount = mount_on_target(boom, step, rm_follow_course(&boom->course, step, &step->target));
    const double turn = boom->mount.heading - was_heading;
    const roam_quat change =
        roam_times(roam_facing(boom->mount.axes, heading + turn, 0), roam_inverse(roam_facing(before, heading, 0)));
    roam_vec3 *const offsets[] = {&boom->slack, &boom->eye_lag, &boom->aim_lag, &boom->lead, NULL};
    for (roam_vec3 *const *offset = offsets; *offset; offset++) **offset = roam_rotate(change, **offset);
    rm_point_gaze(&boom->gaze, heading + turn, boom->gaze.pitch);
}

static void boom_place(void *state, roam_step *step, const roam_placement *placement) {
    rm_boom *boom = state;
    const int32_t reason = placement->reason;
    if (reason == ROAM_PLACE_WARP) warp_boom(boom, step);
    if (reason == ROAM_PLACE_EASE && placement->option == &boom->distance) boom->distance = boom->length;
    if (!placement->has_view && reason != ROAM_PLACE_OPTION && reason != ROAM_PLACE_ATTACH) return;

    /* A boom that was running until now has a lag and a course that are still good. */
    const bool is_stale = reason == ROAM_PLACE_HOME || (reason == ROAM_PLACE_ENTER && boom->mount.time != step->time);
    const rm_boom before = *boom;
    if (is_stale) boom->course = (rm_course){0};
    boom->mount = mount_on_target(boom, step, rm_follow_course(&boom->course, step, &step->target));
    if (!placement->has_view) boom->mount.time = before.mount.time;
    if (is_stale) settle_boom(boom);
    if (reason == ROAM_PLACE_HOME)
        start_boom(boom);
    else if (placement->has_view)
        take_boom_view(boom, placement);
    else if (reason == ROAM_PLACE_OPTION)
        take_boom_option(boom, placement->option);
    rm_keep_aim(boom, before, step, placement->option);
}

/* ---- Zooming ---- */

double rm_boom_notches(const rm_boom *boom, const roam_intent *intent) {
    switch (intent->id) {
    case ROAM_INTENT_ZOOM: return intent->amount.x;
    case ROAM_INTENT_DOLLY: return (intent->amount.x + intent->amount.y) / PIXELS_A_NOTCH;
    case ROAM_INTENT_PINCH: return intent->amount.x / fmax(0.01, fabs(log1p(-boom->wheel_zoom)));
    default: return 0;
    }
}

/* The option `distance` may have put it outside the limits, and it must not jump back in. */
void rm_set_boom_length(rm_boom *boom, double length) {
    boom->length = roam_clamp(length, fmin(boom->min_distance, boom->length), fmax(boom->max_distance, boom->length));
}

static void zoom_boom(rm_boom *boom, double notches) {
    if (notches != 0)
        rm_set_boom_length(boom, (boom->length + ZOOM_BEYOND) * pow(1 - boom->wheel_zoom, notches) - ZOOM_BEYOND);
}

static bool boom_act(void *state, roam_step *step, const roam_intent *intent) {
    rm_boom *boom = state;
    zoom_boom(boom, rm_boom_notches(boom, intent));
    return (intent->id >= ROAM_INTENT_ZOOM && intent->id <= ROAM_INTENT_PINCH) ||
           rm_gaze_act(&boom->gaze, step, intent);
}

/* ---- Following ---- */

/* Returns whether it has further to swing. */
static bool swing_behind(rm_boom *boom, const roam_step *step) {
    const rm_mount *mount = &boom->mount;
    rm_gaze *gaze = &boom->gaze;
    if (step->holds_heading) return false;
    const double waited =
        rm_boom_turns_body(boom, step) ? step->dt : step->time - gaze->turned_at - boom->recentre_delay;
    const double dt = roam_clamp(waited, 0, step->dt);
    if (boom->boom == RM_BOOM_BEHIND) {
        const double turn = rm_turn_between(gaze->heading, mount->heading);
        const double left = dt > 0 ? rm_died_down(turn, boom->behind_half_life, dt, 1e-3) : turn;
        if (left != turn) gaze->heading = mount->heading - left;
        return left != 0;
    }
    const roam_vec3 velocity = roam_flattened(mount->velocity, mount->axes.up);
    if (boom->boom == RM_BOOM_FREE || dt == 0 || roam_is_zero(velocity)) return false;

    /* A body that comes toward the camera is left in view from the front. */
    const double turn = rm_turn_between(gaze->heading, rm_heading_along(mount->axes, velocity));
    const double urge = fmin(1, roam_length(velocity) / (RECENTRING_SPEED * mount->unit)) * (1 + cos(turn)) / 2;
    rm_point_gaze(gaze, gaze->heading + turn * (1 - roam_decay(boom->recentre_half_life, urge * dt)), gaze->pitch);
    return false;
}

/* These two return the part of the pivot's motion that the camera has to follow. */
static roam_vec3 past_jump(rm_boom *boom, const roam_step *step, roam_vec3 moved) {
    if (step->time_scale == 0) return moved;
    const roam_vec3 up = boom->mount.axes.up;
    const double before = boom->jump.ignored, most = boom->foresight ? MOST_IGNORED * boom->length * step->unit : 0;
    const double rising = roam_dot(boom->mount.velocity, up) / (step->unit * step->time_scale);
    rm_watch_jump(&boom->jump, roam_dot(moved, up), rising, most, step->unit, step->dt * step->time_scale);
    return roam_along(moved, up, before - boom->jump.ignored);
}

static roam_vec3 past_dead_zone(rm_boom *boom, const roam_step *step, roam_vec3 moved) {
    if (boom->dead_zone_x == 0 && boom->dead_zone_y == 0 && roam_is_zero(boom->slack)) return moved;
    const roam_quat facing = roam_facing(boom->mount.axes, boom->gaze.heading, boom->gaze.pitch);
    const double half_height = boom->length * boom->mount.unit * tan(roam_radians(step->fov) / 2);
    const double wide = boom->dead_zone_x * half_height * step->span.x / step->span.y;
    const double high = boom->dead_zone_y * half_height;
    const roam_vec3 loose = roam_minus(boom->slack, moved), right = roam_right_of(facing), top = roam_up_of(facing);
    boom->slack = roam_along(roam_scaled(right, roam_clamp(roam_dot(loose, right), -wide, wide)), top,
                             roam_clamp(roam_dot(loose, top), -high, high));
    return roam_minus(boom->slack, loose);
}

/* Returns whether any of the lag is left. */
static bool trail_after(roam_vec3 *lag, roam_vec3 moved, double half_life, double dt, double unit) {
    *lag = roam_minus(roam_damped(*lag, roam_vec(0, 0, 0), moved, half_life, dt), moved);
    if (roam_length(*lag) > RM_SETTLED_LAG * unit) return true;
    if (roam_length(moved) > RM_SETTLED_LAG * unit * dt) return !roam_is_zero(*lag);
    *lag = roam_vec(0, 0, 0);
    return false;
}

static bool lead_body(rm_boom *boom, double dt) {
    const rm_mount *mount = &boom->mount;
    if (boom->look_ahead == 0 && roam_is_zero(boom->lead)) return false;
    const roam_vec3 goal = roam_scaled(rm_bearing(mount->axes, mount->heading), boom->look_ahead * mount->unit);
    roam_vec3 lag = roam_minus(boom->lead, goal);
    const bool is_moving = trail_after(&lag, roam_vec(0, 0, 0), LEAD_HALF_LIFE, dt, mount->unit);
    boom->lead = roam_plus(goal, lag);
    return is_moving;
}

static bool boom_advance(void *state, roam_step *step) {
    rm_boom *boom = state;
    const rm_mount before = boom->mount;
    const double dt = step->dt;
    rm_gaze_advance(&boom->gaze, step);

    /* A free boom has no use for the heading, and a body is always upright, so its course needs no following. */
    const bool heeds_course = !step->body || boom->boom != RM_BOOM_FREE || boom->look_ahead > 0;
    const double heading = heeds_course ? rm_follow_course(&boom->course, step, &step->target) : before.heading;
    boom->mount = mount_on_target(boom, step, heading);
    boom->gaze.heading = rm_carried_heading(boom->gaze.heading, before.axes, boom->mount.axes);
    zoom_boom(boom, step->rates[ROAM_INTENT_ZOOM].x * HELD_NOTCHES * dt);

    const roam_vec3 followed =
        past_dead_zone(boom, step, past_jump(boom, step, roam_minus(boom->mount.pivot, before.pivot)));
    bool is_moving = step->time_scale > 0 && (boom->jump.is_under_way || boom->jump.ignored > 0);
    is_moving |= trail_after(&boom->eye_lag, followed, boom->eye_half_life, dt, step->unit);
    is_moving |= trail_after(&boom->aim_lag, followed, boom->aim_half_life, dt, step->unit);
    is_moving |= lead_body(boom, dt);
    return swing_behind(boom, step) || is_moving;
}

const roam_rig_type *roam_boom(void) {
    static const roam_rig_type type = {
        .size = sizeof type,
        .name = "boom",
        .help = "an arm behind the target",
        .is_bottom = true,
        .state_size = sizeof(rm_boom),
        .options = boom_options,
        .hidden_options = hidden_boom_options,
        .defaults = "min_pitch=-80 max_pitch=60 start_pitch=-12 allow_throw=0 smoothing=0.008 wheel_smoothing=0.05",
        .bindings = RM_GAZE_BINDINGS "wheel=zoom equals=zoom minus=zoom-out pinch=pinch pad-up=zoom pad-down=zoom-out",
        .needs = ROAM_NEEDS_TARGET | ROAM_NEEDS_WORLD,
        .place = boom_place,
        .act = boom_act,
        .advance = boom_advance,
        .view = rm_show_boom};
    return &type;
}
