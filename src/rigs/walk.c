/* roam's own character, seen from its eyes. */
#include "rigs/body.h"

#define WALK_FOCUS 0.5     /* heights ahead */
#define WALK_REGROWTH 0.05 /* s */
#define AT_ONCE 1e9        /* radians a second */

typedef struct stroller {
    rm_gaze gaze;
    double eye_radius;
} stroller;

static const roam_option stroller_options[] = {
    RM_GAZE_OPTIONS,
    ROAM_NUMBER(stroller, eye_radius, "m", 0.12, 0, 1000,
                "how far the eye keeps from surfaces; 0 lets it through them"),
    {0},
};

static void stroller_place(void *state, roam_step *step, const roam_placement *placement) {
    rm_gaze *gaze = state;
    rm_body *body = step->body;
    if (rm_place_body(body, step, placement)) {
        rm_point_gaze(gaze, body->heading, roam_radians(gaze->start_pitch));
        return;
    }
    rm_point_gaze(gaze, gaze->heading, gaze->pitch);
    if (!placement->has_view) return;

    /* A view from somewhere else takes the body along, to the floor under it. */
    const roam_vec3 eye = placement->view.pose.position;
    if (placement->reason != ROAM_PLACE_ENTER && roam_distance(eye, body->shown.eyes) > 1e-6 * body->unit)
        rm_drop_body(body, step, eye, roam_heading_of(placement->view.pose.orientation, roam_step_axes(step, eye)));
    rm_take_gaze(gaze, &placement->view, body->axes);
}

static bool stroller_act(void *state, roam_step *step, const roam_intent *intent) {
    return rm_body_act(step->body, step, intent) || rm_gaze_act(state, step, intent);
}

static bool stroller_advance(void *state, roam_step *step) {
    rm_gaze *gaze = state;
    rm_body *body = step->body;
    const double heading = body->heading;
    if (rm_check_body(body, step)) rm_point_gaze(gaze, gaze->heading + body->heading - heading, gaze->pitch);
    rm_gaze_advance(gaze, step);

    const roam_axes before = body->axes;
    const bool is_moving = rm_advance_body(body, step, &(rm_orders){RM_STEER_STRAFE, gaze->heading, 1, AT_ONCE});
    gaze->heading = rm_carried_heading(gaze->heading, before, body->axes);
    return rm_rescue_body(body, step) || is_moving;
}

static void stroller_view(const void *state, const roam_step *step, roam_framing *framing) {
    const stroller *rig = state;
    const rm_body *body = step->body;
    const double radius = rig->eye_radius * body->unit;
    const roam_vec3 root = rm_inside_body(body, body->shown.eyes, radius);
    framing->view = (roam_view){{body->shown.eyes, roam_facing(body->axes, rig->gaze.heading, rig->gaze.pitch)},
                                WALK_FOCUS * body->shown.height,
                                step->fov,
                                0};
    framing->tether = (roam_tether){root, root, radius, 0, WALK_REGROWTH};
}

const roam_rig_type *roam_walk(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "walk",
                                       .help = "a character, seen from its eyes",
                                       .state_size = sizeof(stroller),
                                       .options = stroller_options,
                                       .defaults = "capture_pointer=1 move_time=0 allow_throw=0 smoothing=0.008",
                                       .bindings = RM_GAZE_BINDINGS RM_BODY_BINDINGS,
                                       .body = rm_body_type,
                                       .place = stroller_place,
                                       .act = stroller_act,
                                       .advance = stroller_advance,
                                       .view = stroller_view};
    return &type;
}
