/* Turns a rig's view, so that the target stays at one place in the picture. */
#include "parts/damper.h"
#include "parts/gaze.h"
#include "parts/sighting.h"

#include <roam/character.h>
#include <roam/parts.h>

#define FARTHEST_SPOT 0.98 /* half views; no place or dead zone goes further from the middle */
#define LOOSEST_AIM 0.7    /* of the way from its place to the picture's edge that the target may get */
#define LEVELLING_RATE 5.0 /* radians a second; the picture turns over no faster when the target passes overhead */
#define AIM_REST 5e-6      /* radians between the aim and the target */
#define FIRST_TURN 0.5     /* s, when the part is put on a rig that is on screen */

typedef struct aim_part {
    double aim_height, screen_x, screen_y, dead_zone_x, dead_zone_y, aim_half_life;

    bool is_placed, has_target;
    bool has_begun; /* until a step is taken, `orientation` is only where to start from, as options may yet change */
    roam_quat orientation;
    roam_vec3 target;
    rm_damper lag;
    roam_vec3 error; /* from the target's point to what is aimed at */
    roam_vec2 spot;  /* where in the dead zone that is shown, in the frustum's terms */
    double distance;
} aim_part;

static const roam_option aim_options[] = {
    ROAM_NUMBER(aim_part, aim_height, "units", 0, -1e20, 1e20, "height above the target of the point to look at"),
    ROAM_NUMBER(aim_part, screen_x, "half views", 0, -0.95, 0.95, "how far right of the middle the target is kept"),
    ROAM_NUMBER(aim_part, screen_y, "half views", 0, -0.95, 0.95, "how far above the middle the target is kept"),
    ROAM_NUMBER(aim_part, dead_zone_x, "half views", 0, 0, 1,
                "how far sideways the target goes before the camera follows"),
    ROAM_NUMBER(aim_part, dead_zone_y, "half views", 0, 0, 1,
                "how far up or down the target goes before the camera follows"),
    ROAM_NUMBER(aim_part, aim_half_life, "s", 0.09, 0, 100, "half-life with which the aim follows the target"),
    {0},
};

/* ---- Aiming ---- */

/* Along one axis of a picture that reaches from `-low` to `high`. */
static double within_zone(double at, double place, double zone, double low, double high) {
    const double half = (low + high) / 2, middle = high - half;
    return roam_clamp(roam_clamp(at, (place - zone) * half, (place + zone) * half), middle - FARTHEST_SPOT * half,
                      middle + FARTHEST_SPOT * half);
}

static roam_vec2 nearest_spot(const aim_part *aim, const rm_frustum *picture, roam_vec2 at) {
    return (roam_vec2){within_zone(at.x, aim->screen_x, aim->dead_zone_x, picture->left, picture->right),
                       within_zone(at.y, aim->screen_y, aim->dead_zone_y, picture->bottom, picture->top)};
}

static roam_vec3 sight_to_point(const aim_part *aim, const roam_step *step, const roam_view *view) {
    return roam_minus(roam_along(aim->target, roam_step_up(step, aim->target), aim->aim_height), view->pose.position);
}

/* Damping twice lags twice as far as damping once, so this aim is smooth, and yet has no lag at a steady speed.
 * Returns whether the view is level. */
static bool face_target(aim_part *aim, const roam_step *step, const roam_view *view, double most_roll) {
    const rm_frustum picture = rm_frustum_of(step, view->fov, view->height);
    const roam_vec3 sight = sight_to_point(aim, step, view),
                    error = roam_minus(roam_scaled(aim->lag.once, 2), aim->lag.twice);
    aim->distance = fmax(roam_length(sight), 1e-6 * step->size);
    const double size = roam_length(error),
                 most = size > 0 ? rm_room_at_spot(&picture, aim->spot, aim->distance, LOOSEST_AIM) : 0;
    aim->error = roam_scaled(error, most > 0 ? most * tanh(size / most) / size : 0);
    const roam_vec3 aimed = roam_plus(sight, aim->error);
    if (roam_length(aimed) < 1e-6 * step->size) return true;
    return rm_turn_level_to(&aim->orientation, rm_way_to_spot(&picture, aim->spot, roam_length(aimed)),
                            roam_unit(aimed), roam_step_up(step, view->pose.position), most_roll);
}

/* ---- Following ---- */

static double share_beyond(double before, double wanted, double allowed, double zone) {
    return zone == 0 ? 1 : wanted == allowed ? 0 : fmin(1, fabs(wanted - allowed) / fabs(wanted - before));
}

/* Lets the target move within the dead zone. Returns the rest of its motion, which the view has to follow. */
static roam_vec3 take_up_slack(aim_part *aim, const roam_step *step, const roam_view *view, roam_vec3 target) {
    const rm_frustum picture = rm_frustum_of(step, view->fov, view->height);
    const roam_vec3 motion = roam_rotate(roam_inverse(aim->orientation), roam_minus(target, aim->target));
    const roam_vec2 before = aim->spot;
    aim->target = target;
    const roam_vec2 wanted =
        rm_spot_of(&picture, aim->orientation, roam_plus(sight_to_point(aim, step, view), aim->error));
    aim->spot = nearest_spot(aim, &picture, wanted);
    const double x = share_beyond(before.x, wanted.x, aim->spot.x, aim->dead_zone_x);
    const double y = share_beyond(before.y, wanted.y, aim->spot.y, aim->dead_zone_y);
    return roam_rotate(aim->orientation, roam_vec(motion.x * x, motion.y * y, motion.z * fmax(x, y)));
}

/* The eye, the lens or an option may have changed since the last step. */
static void close_in(aim_part *aim, const roam_step *step, const roam_view *view) {
    take_up_slack(aim, step, view, aim->target);
    face_target(aim, step, view, aim->has_begun ? 0 : ROAM_PI);
    aim->has_begun = true;
}

static bool follow_target(aim_part *aim, const roam_step *step, const roam_view *view, roam_vec3 target) {
    const roam_vec3 motion = take_up_slack(aim, step, view, target);
    const bool is_lagging = rm_run_damper(&aim->lag, motion, aim->aim_half_life, step->dt, AIM_REST * aim->distance);
    return !face_target(aim, step, view, LEVELLING_RATE * step->dt) || is_lagging;
}

/* ---- The part ---- */

/* The host's target, or else the rig's body, unless the rig looks out of it. */
static bool find_target(const roam_step *step, const roam_framing *under, roam_vec3 *target) {
    const bool is_body = under->body && !step->has_target;
    *target = is_body ? under->body->feet : step->target.position;
    if (under->steering.style == ROAM_STEERING_EYES) return under->body && step->has_target;
    return is_body || step->has_target;
}

/* An orbit or a boom, whose distance is its own. */
static bool goes_round_its_focus(const roam_framing *under) {
    return under->has_pivot || (under->has_gaze && under->steering.style != ROAM_STEERING_EYES);
}

static void start_from(aim_part *aim, roam_quat orientation) {
    aim->orientation = orientation;
    aim->lag.once = aim->lag.twice = aim->error = roam_vec(0, 0, 0);
    aim->has_begun = false;
}

static roam_view aimed_view(aim_part aim, const roam_step *step, const roam_framing *under) {
    roam_view view = under->view;
    if (!aim.has_target) return view;
    close_in(&aim, step, &view);
    view.pose.orientation = aim.orientation;
    if (!goes_round_its_focus(under)) view.distance = aim.distance;
    return view;
}

/* A view that this part has turned, as the rig under it would have it. Any other stays as it is. */
static roam_view unaimed(const aim_part *aim, const roam_step *step, roam_view view) {
    const roam_framing under = rm_base_framing(aim, step);
    const roam_view shown = aimed_view(*aim, step, &under);
    if (roam_angle_between(view.pose.orientation, shown.pose.orientation) < 1e-9) {
        view.pose.orientation = under.view.pose.orientation;
        view.distance *= under.view.distance / shown.distance;
        return view;
    }
    if (!goes_round_its_focus(&under)) return view;
    aim_part trial = *aim;
    start_from(&trial, view.pose.orientation);
    close_in(&trial, step, &view);
    if (roam_angle_between(view.pose.orientation, trial.orientation) > 1e-9) return view;
    const roam_vec3 to_focus = roam_minus(roam_focus_of(&under.view), view.pose.position);
    view.pose.orientation = roam_looking(to_focus, roam_step_up(step, view.pose.position));
    return view;
}

static void aim_place(void *state, roam_step *step, const roam_placement *placement) {
    aim_part *aim = state;
    const int32_t reason = placement->reason;
    roam_placement passed = *placement;
    if (aim->has_target && placement->has_view && reason != ROAM_PLACE_HOME)
        passed.view = unaimed(aim, step, placement->view);
    roam_base_place(state, step, &passed);
    if (!aim->is_placed && reason == ROAM_PLACE_ATTACH) roam_step_blend(step, FIRST_TURN);
    aim->is_placed = true;

    const bool starts = !aim->has_target || reason <= ROAM_PLACE_ENTER;
    if (!starts && reason != ROAM_PLACE_WARP) return;
    const roam_framing under = rm_base_framing(state, step);
    const roam_pose *own = &under.view.pose, *given = &placement->view.pose;
    const bool is_taken = placement->has_view && reason != ROAM_PLACE_HOME &&
                          roam_distance(own->position, given->position) <= 1e-6 * under.view.distance;
    aim->has_target = find_target(step, &under, &aim->target);
    if (starts || !aim->has_begun)
        start_from(aim, is_taken ? given->orientation : own->orientation);
    else
        face_target(aim, step, &under.view, ROAM_PI);
}

static bool aim_advance(void *state, roam_step *step) {
    aim_part *aim = state;
    if (aim->has_target && !aim->has_begun) {
        const roam_view view = roam_base_get_view(state, step);
        close_in(aim, step, &view);
    }
    const bool is_moving = roam_base_advance(state, step);
    const roam_framing under = rm_base_framing(state, step);
    roam_vec3 target;
    if (!find_target(step, &under, &target)) return is_moving;
    if (aim->has_target) return follow_target(aim, step, &under.view, target) || is_moving;

    /* The camera has been given a body since the rig was placed. */
    aim->has_target = true;
    aim->target = target;
    start_from(aim, under.view.pose.orientation);
    return is_moving;
}

static void aim_view(const void *state, const roam_step *step, roam_framing *framing) {
    const aim_part *aim = state;
    roam_base_view(state, step, framing);
    framing->view = aimed_view(*aim, step, framing);
    framing->dead_zone = (roam_dead_zone){{aim->screen_x, aim->screen_y}, {aim->dead_zone_x, aim->dead_zone_y}};
}

const roam_rig_type *roam_part_aim(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "aim",
                                       .is_part = true,
                                       .help = "turns the view to keep the target at one place in the picture",
                                       .state_size = sizeof(aim_part),
                                       .options = aim_options,
                                       .needs = ROAM_NEEDS_TARGET,
                                       .place = aim_place,
                                       .advance = aim_advance,
                                       .view = aim_view};
    return &type;
}
