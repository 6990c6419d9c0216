/* A rig of your own: a camera on a pole, which pans and tilts, and climbs with the wheel or with E and Q.
 * It gets options, bindings, help, smoothing, throwing, blending and replay from the camera. */
#include <roam/rig.h>
#include <stdio.h>

typedef struct pole {
    double climb; /* an option */
    roam_pose pose;
} pole;

static void place(void *state, roam_step *step, const roam_placement *placement) {
    const roam_pose *given = &placement->view.pose;
    const roam_quat level = roam_upright(given->orientation, roam_step_up(step, given->position));
    if (placement->has_view) ((pole *)state)->pose = (roam_pose){given->position, level};
}

static bool act(void *state, roam_step *step, const roam_intent *intent) {
    pole *rig = state;
    const roam_vec3 up = roam_step_up(step, rig->pose.position), turn = roam_scaled(intent->amount, 0.003);
    if (intent->id == ROAM_INTENT_TURN)
        rig->pose.orientation = roam_turned_locked(rig->pose.orientation, up, turn.x, -turn.y);
    if (intent->id == ROAM_INTENT_MOVE)
        rig->pose.position = roam_along(rig->pose.position, up, intent->amount.y * rig->climb);
    return intent->id == ROAM_INTENT_TURN || intent->id == ROAM_INTENT_MOVE;
}

static bool advance(void *state, roam_step *step) {
    const roam_vec3 notches = roam_scaled(step->rates[ROAM_INTENT_MOVE], 4 * step->dt);
    act(state, step, &(roam_intent){.id = ROAM_INTENT_MOVE, .amount = notches});
    return false; /* nothing moves by itself */
}

static void view(const void *state, const roam_step *step, roam_framing *framing) {
    framing->view = (roam_view){((const pole *)state)->pose, step->size, step->fov, 0};
}

static const roam_option options[] = {ROAM_NUMBER(pole, climb, "units", 0.5, 0, 100, "of a notch"), {0}};
/* clang-format off */
static const roam_rig_type pole_rig = {
    .size = sizeof pole_rig, .name = "pole", .state_size = sizeof(pole), .options = options,
    .bindings = "left-drag=turn wheel=rise e=rise q=sink", .place = place, .act = act, .advance = advance, .view = view};
/* clang-format on */

int main(void) {
    roam_camera *cam = roam_create(NULL);
    roam_add(cam, roam_orbit(), NULL);
    const double start = roam_update(cam, 0)->view.pose.position.y;
    roam_switch(cam, 0, roam_add(cam, &pole_rig, "climb=2"), 0.5);
    roam_wheel(cam, 1, 3, 0, 0);
    const double climbed = roam_update(cam, 2)->view.pose.position.y - start;
    char help[256];
    roam_help(cam, ROAM_LIVE, ROAM_DEVICE_ALL, help, sizeof help);
    printf("%sThree notches climbed %g.\n", help, climbed);
    roam_destroy(cam);
    return fabs(climbed - 6) > 1e-5;
}
