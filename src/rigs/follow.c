/* A boom on the host's own character. */
#include "rigs/boom.h"

#define ROOT_SHARE 0.6 /* of the pivot's height: the middle of the body, which is clear even under a low ceiling */

typedef struct follower {
    double unit;
} follower;

static const roam_option follower_options[] = {
    ROAM_NUMBER(follower, unit, "units/m", 1, 1e-12, 1e12, "world units in a metre"),
    {0},
};

static rm_subject subject_of_target(follower *rig, const roam_step *step, const roam_pose *target) {
    const rm_boom *boom = roam_base_state(rig);
    const roam_axes axes = roam_step_axes(step, target->position);
    const double height = boom->pivot_height * rig->unit;

    /* The side keeps a heading when the target pitches straight up. */
    const roam_vec3 front = roam_rotate(target->orientation, roam_scaled(step->level.front, -1));
    const roam_vec3 side = roam_rotate(target->orientation, step->level.side);
    return (rm_subject){.pivot = roam_along(target->position, axes.up, height),
                        .root = roam_along(target->position, axes.up, ROOT_SHARE * height),
                        .neck = roam_along(target->position, axes.up, height),
                        .velocity = step->target_velocity,
                        .axes = axes,
                        .heading = rm_heading_along(axes, roam_plus(front, roam_cross(side, axes.up))),
                        .unit = rig->unit};
}

static void follower_place(void *state, roam_step *step, const roam_placement *placement) {
    rm_boom *boom = roam_base_state(state);
    const rm_subject subject = subject_of_target(state, step, &step->target);
    if (placement->reason == ROAM_PLACE_HOME)
        rm_start_boom(boom, &subject, subject.heading);
    else if (placement->reason == ROAM_PLACE_WARP)
        rm_warp_boom(boom, &subject, subject.heading - subject_of_target(state, step, &step->target_before).heading);
    else
        rm_place_boom(boom, &subject, placement);
}

static bool follower_advance(void *state, roam_step *step) {
    rm_boom *boom = roam_base_state(state);
    const rm_subject subject = subject_of_target(state, step, &step->target);
    rm_gaze_advance(&boom->gaze, step);
    return rm_advance_boom(boom, &subject, step);
}

const roam_rig_type *roam_follow(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "follow",
                                       .help = "a third-person boom on the target",
                                       .base = rm_boom_type,
                                       .state_size = sizeof(follower),
                                       .options = follower_options,
                                       .place = follower_place,
                                       .advance = follower_advance};
    return &type;
}
