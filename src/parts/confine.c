/* Shifts any rig's view to keep its focus, its eye or its whole picture in a box. */
#include "parts/box.h"
#include "parts/gaze.h"

#include <roam/parts.h>

#define ENTRY_TIME 0.5 /* s, to bring in a view that is outside as the box starts to apply */

typedef struct confine_part {
    roam_confinement confinement;
    roam_vec3 own_eye, eye; /* the latest, of the rig underneath and confined */
    bool is_new;            /* it has been attached since the last step, so its first options are still being set */
} confine_part;

static const roam_option confine_options[] = {RM_BOX_OPTIONS(confine_part), {0}};

/* As much of a shift as undoes that travel. */
static double undoing(double shift, double travel) {
    return roam_clamp(shift, fmin(0, -travel), fmax(0, -travel));
}

/* A rig that the user moves is moved back, so that pushing against the box builds up no overshoot. One that follows a
 * target is left as it is, and takes up with the target again where it left. Moving a rig that aims itself need not
 * bring its focus in, so unless `is_whole` only its own travel is undone, or it would be moved without end. */
static void hold_base(confine_part *part, roam_step *step, bool is_whole) {
    roam_framing framing = rm_base_framing(part, step);
    const roam_vec3 own = framing.view.pose.position, travel = roam_minus(own, part->own_eye);
    part->eye = roam_step_confine(step, &framing.view, &part->confinement);
    part->own_eye = own;
    roam_vec3 shift = roam_minus(part->eye, own);
    if (!is_whole && part->confinement.what != ROAM_CONFINE_EYE)
        shift = roam_vec(undoing(shift.x, travel.x), undoing(shift.y, travel.y), undoing(shift.z, travel.z));
    if (framing.has_gaze || roam_is_zero(shift)) return;
    framing.view.pose.position = roam_plus(own, shift);
    roam_base_adjust(part, step, &framing.view);
    part->own_eye = roam_base_get_view(part, step).pose.position;
}

static void confine_place(void *state, roam_step *step, const roam_placement *placement) {
    confine_part *part = state;
    const roam_vec3 before = part->eye;
    part->is_new |= placement->reason == ROAM_PLACE_ATTACH;

    /* A side that is set later moves the view at once, so that it can be eased. */
    const bool starts =
        placement->reason == ROAM_PLACE_OPTION && (part->is_new || placement->option == &part->confinement.what);
    roam_base_place(state, step, placement);
    hold_base(part, step, starts || (placement->has_view && placement->reason != ROAM_PLACE_ADJUST));
    if (starts && roam_distance(before, part->eye) > 0) roam_step_blend(step, ENTRY_TIME);
}

static bool confine_act(void *state, roam_step *step, const roam_intent *intent) {
    const bool is_used = roam_base_act(state, step, intent);
    hold_base(state, step, false);
    return is_used;
}

static bool confine_advance(void *state, roam_step *step) {
    confine_part *part = state;
    const bool is_moving = roam_base_advance(state, step);
    hold_base(part, step, false);
    part->is_new = false;
    return is_moving;
}

static void confine_view(const void *state, const roam_step *step, roam_framing *framing) {
    const confine_part *part = state;
    roam_base_view(state, step, framing);
    framing->view.pose.position = roam_step_confine(step, &framing->view, &part->confinement);
    framing->confinement = part->confinement;
}

const roam_rig_type *roam_part_confine(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "confine",
                                       .is_part = true,
                                       .help = "keeps the focus, the eye or the whole picture in a box",
                                       .state_size = sizeof(confine_part),
                                       .options = confine_options,
                                       .place = confine_place,
                                       .act = confine_act,
                                       .advance = confine_advance,
                                       .view = confine_view};
    return &type;
}
