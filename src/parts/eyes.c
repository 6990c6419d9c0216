/* A camera at the step's target, which looks where the user does. */
#include "parts/course.h"
#include "parts/gaze.h"

#include <roam/character.h>
#include <roam/parts.h>

#define USUAL_HEIGHT 1.8   /* m */
#define EYES_FOCUS 0.5     /* heights ahead */
#define EYES_REGROWTH 0.05 /* s */

typedef struct eyes_part {
    rm_gaze gaze;
    double eye_radius;
    roam_axes axes;
} eyes_part;

static const roam_option eyes_options[] = {
    RM_GAZE_OPTIONS,
    ROAM_NUMBER(eyes_part, eye_radius, "m", 0.12, 0, 1000,
                "how far the eye keeps from surfaces; 0 lets it through them"),
    {0},
};

static double heading_of_pose(const roam_step *step, const roam_pose *pose) {
    return rm_follow_course(&(rm_course){0}, step, pose);
}

static void eyes_place(void *state, roam_step *step, const roam_placement *placement) {
    eyes_part *eyes = state;
    rm_gaze *gaze = &eyes->gaze;
    const double heading = heading_of_pose(step, &step->target);
    const double turn =
        placement->reason == ROAM_PLACE_WARP ? heading - heading_of_pose(step, &step->target_before) : 0;
    eyes->axes = roam_step_axes(step, step->target.position);
    if (placement->reason == ROAM_PLACE_HOME)
        rm_point_gaze(gaze, heading, roam_radians(gaze->start_pitch));
    else if (placement->has_view)
        rm_take_gaze(gaze, &placement->view, eyes->axes);
    else
        rm_point_gaze(gaze, gaze->heading + turn, gaze->pitch);
}

static bool eyes_advance(void *state, roam_step *step) {
    eyes_part *eyes = state;
    const roam_axes before = eyes->axes;
    rm_gaze_advance(&eyes->gaze, step);
    eyes->axes = roam_step_axes(step, step->target.position);
    eyes->gaze.heading = rm_carried_heading(eyes->gaze.heading, before, eyes->axes);
    return false;
}

static void eyes_view(const void *state, const roam_step *step, roam_framing *framing) {
    const eyes_part *eyes = state;
    const roam_body *body = step->body ? framing->body : NULL;
    const roam_vec3 eye = body ? body->eyes : step->target.position;
    rm_show_gaze(&eyes->gaze, eyes->axes, ROAM_STEERING_EYES, framing);
    framing->view =
        (roam_view){{eye, framing->gaze}, EYES_FOCUS * (body ? body->height : USUAL_HEIGHT * step->unit), step->fov, 0};
    framing->tether = (roam_tether){eye, eye, eyes->eye_radius * step->unit, 0, EYES_REGROWTH};
}

const roam_rig_type *roam_eyes(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "eyes",
                                       .help = "at the target, looking where the user does",
                                       .is_bottom = true,
                                       .state_size = sizeof(eyes_part),
                                       .options = eyes_options,
                                       .defaults = "allow_throw=0 smoothing=0.008",
                                       .bindings = RM_GAZE_BINDINGS,
                                       .needs = ROAM_NEEDS_TARGET,
                                       .place = eyes_place,
                                       .act = rm_gaze_act,
                                       .advance = eyes_advance,
                                       .view = eyes_view};
    return &type;
}
