/* Joins a rig to the camera's character: the parts under this one have it for their target, and it gets the move keys.
 */
#include "parts/body.h"

enum { STEERING_CAMERA, STEERING_TANK, STEERING_STRAFE };

typedef struct body_part {
    int32_t steering;
    roam_pose seen; /* the body, as the parts underneath last saw it */
    bool is_behind; /* as they said when they were last placed */
} body_part;

static const roam_option body_part_options[] = {
    ROAM_CHOICE(body_part, steering, "camera|tank|strafe", STEERING_CAMERA,
                "the character turns to go where the keys point on screen, or left and right turn it, or it sidesteps"),
    {0},
};

/* What of a step describes its target. */
typedef struct step_target {
    bool is_known;
    roam_pose pose, before;
    roam_vec3 velocity;
} step_target;

static void put_target(roam_step *step, const step_target *target) {
    step->has_target = target->is_known;
    step->target = target->pose;
    step->target_before = target->before;
    step->target_velocity = target->velocity;
}

/* It stands under the eyes, so that a boom glides over steps and sinks in a crouch as they do. Returns the step's own
 * target, to be put back. */
static step_target make_body_target(body_part *part, roam_step *step) {
    const step_target own = {step->has_target, step->target, step->target_before, step->target_velocity};
    const rm_body *body = rm_body_of(step);
    const roam_quat unrotated = roam_from_axes(step->level.side, step->level.up, roam_scaled(step->level.front, -1));
    step->has_target = true;
    step->target_before = part->seen;
    step->target = part->seen = (roam_pose){roam_along(body->shown.eyes, body->axes.up, -body->eye_height * body->unit),
                                            roam_times(body->shown.pose.orientation, roam_inverse(unrotated))};
    step->target_velocity = roam_scaled(body->shown.velocity, step->time_scale);
    return own;
}

static roam_steering steering_underneath(const void *state, const roam_step *step) {
    roam_framing framing = {.body = &rm_body_of(step)->shown};
    roam_base_view(state, step, &framing);
    return framing.steering;
}

/* Seen from its eyes, a view from somewhere else takes the body along, to the floor under it. */
static void take_body_along(const void *state, const roam_step *step, const roam_pose *eye) {
    rm_body *body = rm_body_of(step);
    if (steering_underneath(state, step).style == ROAM_STEERING_EYES &&
        roam_distance(eye->position, body->shown.eyes) > 1e-6 * body->unit)
        rm_drop_body(body, step, eye->position, roam_heading_of(eye->orientation, roam_step_axes(step, eye->position)));
}

/* A view that stays behind the body takes the body round with it. `before` is the heading that it had. */
static void turn_with_view(const void *state, const roam_step *step, double before) {
    const double turn = steering_underneath(state, step).heading - before;
    if (turn == 0) return;
    rm_turn_body(rm_body_of(step), turn);
    rm_show_body(rm_body_of(step));
}

static void body_part_place(void *state, roam_step *step, const roam_placement *placement) {
    body_part *part = state;
    roam_placement passed = *placement;

    /* On a body that was put somewhere new, the view starts afresh. */
    if (roam_step_place_body(step, placement) && placement->reason != ROAM_PLACE_HOME)
        passed =
            (roam_placement){.reason = ROAM_PLACE_HOME, .has_view = true, .view = placement->view, .computed = true};
    if (placement->reason == ROAM_PLACE_VIEW || placement->reason == ROAM_PLACE_POSE)
        take_body_along(state, step, &placement->view.pose);
    const roam_steering before =
        passed.reason == ROAM_PLACE_OPTION ? steering_underneath(state, step) : (roam_steering){0};
    const step_target own = make_body_target(state, step);
    roam_base_place(state, step, &passed);
    put_target(step, &own);
    if (before.is_behind) turn_with_view(state, step, before.heading);
    part->is_behind = steering_underneath(state, step).is_behind;
}

static bool body_part_act(void *state, roam_step *step, const roam_intent *intent) {
    const body_part *part = state;
    if (roam_step_act_on_body(step, intent)) return true;
    const bool turns = intent->id == ROAM_INTENT_TURN || intent->id == ROAM_INTENT_STEER;
    if (!turns || !part->is_behind) return roam_base_act(state, step, intent);
    const double before = steering_underneath(state, step).heading;
    const bool is_used = roam_base_act(state, step, intent);
    turn_with_view(state, step, before);
    return is_used;
}

static bool body_part_advance(void *state, roam_step *step) {
    const step_target own = make_body_target(state, step);
    const double own_turn = step->ground_turn;
    step->ground_turn = rm_body_of(step)->ground_turn;
    const bool is_moving = roam_base_advance(state, step);
    step->ground_turn = own_turn;
    put_target(step, &own);
    return is_moving;
}

static void body_part_view(const void *state, const roam_step *step, roam_framing *framing) {
    const body_part *part = state;
    const rm_body *body = rm_body_of(step);
    if (!framing->body) framing->body = &body->shown; /* a part above this one is asking */
    roam_base_view(state, step, framing);

    /* The sphere starts inside the capsule, which is clear already, at the height of the shoulder if it fits there. */
    roam_tether *tether = &framing->tether;
    const roam_vec3 neck =
        roam_along(tether->root, body->axes.up, roam_dot(roam_minus(tether->shoulder, tether->root), body->axes.up));
    tether->root = rm_inside_body(body, neck, tether->radius);
    tether->shoulder = roam_plus(tether->shoulder, roam_minus(tether->root, neck));

    roam_steering *steering = &framing->steering;
    if (steering->style == ROAM_STEERING_NONE) {
        const roam_quat level = roam_upright(framing->view.pose.orientation, body->axes.up);
        *steering = (roam_steering){ROAM_STEERING_CAMERA, false, roam_heading_of(level, body->axes), 1, 0};
    }
    if (steering->style != ROAM_STEERING_CAMERA) return;
    if (part->steering == STEERING_STRAFE)
        steering->style = ROAM_STEERING_STRAFE;
    else if (part->steering == STEERING_TANK || steering->is_behind)
        steering->style = ROAM_STEERING_TANK;
}

const roam_rig_type *rm_body_part(void) {
    static const roam_rig_type type = {
        .size = sizeof type,
        .name = "body",
        .state_size = sizeof(body_part),
        .options = body_part_options,
        .defaults = "capture_pointer=1 move_time=0",
        .bindings = "w=forward a=left s=back d=right shift=fast right-shift=fast space=jump c=crouch left-x=right "
                    "left-y=back pad-a=jump pad-b=crouch pad-left-stick=fast right-trigger=fast tx=right tz=back",
        .needs = ROAM_NEEDS_WORLD,
        .place = body_part_place,
        .act = body_part_act,
        .advance = body_part_advance,
        .view = body_part_view};
    return &type;
}
