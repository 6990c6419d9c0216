/* A built-in rig with one action replaced: an orbit whose pan runs only up and down, like a lift. */
#include <roam/rig.h>
#include <stdio.h>

static bool act(void *state, roam_step *step, const roam_intent *intent) {
    if (intent->id != ROAM_INTENT_PAN || intent->phase != ROAM_PHASE_CHANGE) return roam_base_act(state, step, intent);

    roam_view view = roam_base_get_view(state, step);
    const double rise = intent->amount.y / step->span.y * view.distance;
    view.pose.position = roam_along(view.pose.position, roam_step_up(step, view.pose.position), rise);
    roam_base_set_view(state, step, &view);
    return true;
}

/* Everything else, options and presets too, is the orbit's. */
static const roam_rig_type lift_rig = {.size = sizeof lift_rig, .name = "lift", .base = roam_orbit, .act = act};

int main(void) {
    roam_camera *cam = roam_create(NULL);
    roam_add(cam, &lift_rig, "distance=6 allow_throw=0");
    roam_viewport(cam, 800, 600);
    roam_button(cam, 0, ROAM_BUTTON_RIGHT, true, 400, 300);
    roam_button(cam, 0.2, ROAM_BUTTON_RIGHT, false, 700, 400);
    const roam_vec3 focus = roam_update(cam, 1)->focus;
    printf("A slanting drag took the focus to %.3f %.3f %.3f.\n", focus.x, focus.y, focus.z);
    roam_destroy(cam);
    return roam_distance(focus, roam_vec(0, 1, 0)) > 1e-9;
}
