/* Keeps every subject in view. The rig underneath chooses the direction, and this the focus and the distance. */
#include "parts/damper.h"
#include "parts/gaze.h"
#include "parts/group_fit.h"

#include <roam/parts.h>
#include <string.h>

#define CATCH_TIME 0.9     /* s in which a new subject is brought in, and the rig comes back after the last has gone */
#define HARD_MARGIN 0.25   /* of the margin: no subject gets nearer the edge, however fast it is */
#define LEAP_SPEED 60.0    /* half views a second: a subject that leaves the picture faster has been teleported */
#define SETTLED_GAP 1e-4   /* half views */
#define GROUND_MARGIN 0.02 /* of the distance */

typedef struct group_part {
    bool group;
    double group_margin, group_half_life, min_distance, max_distance;

    rm_field lead, field;            /* the goal damped once, and that damped again */
    double hold;                     /* how much `field` replaces the rig's own: 1 while there are subjects */
    double ages[ROAM_MOST_SUBJECTS]; /* in catch times, up to 1 */
    bool cuts;                       /* until time passes, the view is at its goal */
} group_part;

static const roam_option group_options[] = {
    ROAM_SWITCH(group_part, group, true, "keep every subject in view"),
    ROAM_NUMBER(group_part, group_margin, "half views", 0.2, 0, 0.9, "room between the subjects and the edge, at rest"),
    ROAM_NUMBER(group_part, group_half_life, "s", 0.2, 0, 100, "half-life with which the view follows the subjects"),
    ROAM_NUMBER(group_part, min_distance, "units", 0, 0, 1e30, "the nearest that the eye comes to the focus"),
    ROAM_NUMBER(group_part, max_distance, "units", 0, 0, 1e30, "the farthest from the focus; 0 lets every subject fit"),
    {0},
};

/* ---- Fields and views ---- */

static double eased(double share) {
    return share * share * (3 - 2 * share);
}

/* An orthographic view has the limits of the perspective one of the same size. */
static double slope_of(const roam_step *step, const roam_view *view) {
    return tan(roam_radians(view->height > 0 ? step->fov : view->fov) / 2);
}

static rm_field field_of(const roam_step *step, const roam_view *view) {
    const double half_height = view->height > 0 ? view->height / 2 : view->distance * slope_of(step, view);
    return (rm_field){roam_focus_of(view), half_height, 0};
}

static roam_view view_of(const roam_step *step, roam_view view, rm_field field) {
    view.distance = view.height > 0 ? fmax(view.distance, field.headroom) : field.half_height / slope_of(step, &view);
    view.height = view.height > 0 ? 2 * field.half_height : 0;
    view.pose.position = roam_along(field.focus, roam_forward_of(view.pose.orientation), -view.distance);
    return view;
}

static rm_field mixed(rm_field a, rm_field b, double share) {
    if (share == 1) return b;
    return (rm_field){roam_lerp(a.focus, b.focus, share), a.half_height + share * (b.half_height - a.half_height),
                      a.headroom + share * (b.headroom - a.headroom)};
}

static bool is_near(rm_field a, rm_field b) {
    const double gap = roam_distance(a.focus, b.focus) + fabs(a.half_height - b.half_height);
    return gap + fabs(a.headroom - b.headroom) <= SETTLED_GAP * b.half_height;
}

static rm_window window_for(const group_part *part, const roam_step *step, const roam_view *view, double margin) {
    rm_window window = rm_window_of(step, view, margin);
    window.least = part->min_distance * slope_of(step, view);
    if (part->max_distance > 0) window.most = part->max_distance * slope_of(step, view);
    return window;
}

/* ---- Following ---- */

/* Each new subject pulls so that, of its way outside the window, nothing is left after the catch time. */
static int gather_subjects(group_part *part, const roam_step *step, const rm_window *window, rm_sphere *spheres) {
    const bool finds_leaps = step->dt > 0 && window->most > part->field.half_height;
    const double leap = LEAP_SPEED * fmax(step->dt, 1.0 / 120) * part->field.half_height;
    int count = 0;
    for (int32_t id = 1; id <= ROAM_MOST_SUBJECTS; id++) {
        rm_sphere *sphere = &spheres[count];
        double *age = &part->ages[id - 1];
        const bool is_there = part->group && roam_step_subject(step, id, &sphere->centre, &sphere->radius, NULL);
        if (!is_there || (*age == 1 && finds_leaps && rm_way_outside(window, sphere, &part->field) > leap)) *age = 0;
        if (!is_there) continue;
        const double left = 1 - eased(*age);
        *age = part->cuts ? 1 : fmin(1, *age + step->dt / CATCH_TIME);
        sphere->pull = *age == 1 ? 1 : 1 - (1 - eased(*age)) / left;
        count++;
    }
    return count;
}

/* Returns whether it has further to go. */
static bool damp_toward(group_part *part, rm_field goal, double dt) {
    const double share = part->cuts ? 1 : dt > 0 ? 1 - roam_decay(RM_STAGE_SHARE * part->group_half_life, dt) : 0;
    part->lead = mixed(part->lead, goal, share);
    part->field = mixed(part->field, part->lead, share);
    const bool has_arrived = is_near(part->lead, goal) && is_near(part->field, goal);
    if (has_arrived) part->lead = part->field = goal;
    return !has_arrived;
}

/* Returns whether it is still moving. Only a rig that turns about a point has a focus that may be moved. */
static bool follow_subjects(group_part *part, const roam_step *step, const roam_framing *base) {
    if (!base->has_pivot) return false;
    const rm_window edges = window_for(part, step, &base->view, HARD_MARGIN * part->group_margin);
    const rm_field own = field_of(step, &base->view);
    rm_sphere spheres[ROAM_MOST_SUBJECTS];
    const int count = gather_subjects(part, step, &edges, spheres);
    if (count == 0) {
        part->hold = part->cuts ? 0 : fmax(0, part->hold - step->dt / CATCH_TIME);
        damp_toward(part, own, step->dt);
        return part->hold > 0;
    }
    if (part->hold < 1) part->lead = part->field = mixed(own, part->field, eased(part->hold));
    part->hold = 1;

    const rm_window window = window_for(part, step, &base->view, part->group_margin);
    rm_field goal = rm_fitted_field(&window, spheres, count, own.half_height);
    if (goal.half_height >= window.most) goal = rm_field_showing(&edges, spheres, count, goal);
    bool is_moving = damp_toward(part, goal, step->dt);
    if (is_moving) part->field = rm_field_showing(&edges, spheres, count, part->field);
    for (int i = 0; i < count; i++) is_moving |= spheres[i].pull < 1;
    return is_moving;
}

static bool follow_over_base(group_part *part, const roam_step *step) {
    const roam_framing base = rm_base_framing(part, step);
    return follow_subjects(part, step, &base);
}

/* ---- The part ---- */

/* A map's eye must not back into a hill. It rises over it, and turns to keep the focus. */
static void rise_over_ground(const roam_step *step, roam_view *view) {
    const roam_vec3 focus = roam_focus_of(view), up = roam_step_up(step, focus);
    const roam_vec3 feet = roam_along(view->pose.position, up, -GROUND_MARGIN * view->distance);
    roam_hit hit;
    const double reach = view->distance + 2 * step->size;
    if (roam_step_cast(step, feet, roam_along(feet, up, -reach), 0, ROAM_MASK_EYE, &hit)) return;
    if (!roam_step_cast(step, feet, roam_along(feet, up, reach), 0, ROAM_MASK_EYE, &hit)) return;
    view->pose.position = roam_along(view->pose.position, up, hit.distance);
    view->pose.orientation = roam_looking(roam_minus(focus, view->pose.position), up);
    view->distance = roam_distance(focus, view->pose.position);
}

static void group_view(const void *state, const roam_step *step, roam_framing *framing) {
    const group_part *part = state;
    roam_base_view(state, step, framing);
    group_part settled;
    if (part->cuts) {
        settled = *part;
        follow_subjects(&settled, step, framing);
        part = &settled;
    }
    if (part->hold == 0) return;
    roam_view *view = &framing->view;
    *view = view_of(step, *view, mixed(field_of(step, view), part->field, eased(part->hold)));
    if (framing->keeps_above_ground) rise_over_ground(step, view);
    framing->pivot = roam_focus_of(view);
}

/* While there are subjects, the rig takes only the direction and the projection of a view, and keeps its own focus. */
static void group_place(void *state, roam_step *step, const roam_placement *placement) {
    group_part *part = state;
    const int32_t reason = placement->reason;
    if (reason == ROAM_PLACE_ADJUST && part->hold > 0) return;
    roam_placement passed = *placement;
    const bool is_back = reason == ROAM_PLACE_ENTER && roam_distance(roam_focus_of(&passed.view), part->field.focus) <=
                                                           SETTLED_GAP * part->field.half_height;
    if (part->hold == 1 && (reason == ROAM_PLACE_VIEW || reason == ROAM_PLACE_POSE || is_back)) {
        const roam_view own = roam_base_get_view(state, step);
        passed.view.distance = own.distance;
        passed.view = view_of(step, passed.view, field_of(step, &own));
    }
    roam_base_place(state, step, &passed);
    part->cuts |=
        !step->has_started || reason == ROAM_PLACE_ENTER || reason == ROAM_PLACE_WARP || reason == ROAM_PLACE_FINISH;
    follow_over_base(part, step);
}

static bool moves_focus(int32_t intent) {
    return intent >= ROAM_INTENT_PAN && intent <= ROAM_INTENT_PINCH;
}

static bool group_act(void *state, roam_step *step, const roam_intent *intent) {
    group_part *part = state;
    if (part->hold == 0) return roam_base_act(state, step, intent);
    if (moves_focus(intent->id)) return true;

    /* The rig would pick by its own view, which is not the one on screen. */
    roam_intent passed = *intent;
    passed.pointed = false;
    const bool is_used = roam_base_act(state, step, &passed);
    follow_over_base(part, step);
    return is_used;
}

static bool group_advance(void *state, roam_step *step) {
    group_part *part = state;
    const roam_vec3 *held = step->rates;
    roam_vec3 rates[ROAM_INTENT_COUNT];
    if (part->hold > 0 && step->has_rates) {
        step->rates = memcpy(rates, held, sizeof rates);
        for (int32_t id = ROAM_INTENT_PAN; moves_focus(id); id++) rates[id] = roam_vec(0, 0, 0);
    }
    bool is_moving = roam_base_advance(state, step);
    step->rates = held;
    is_moving |= follow_over_base(part, step);
    part->cuts &= step->dt == 0;
    return is_moving || part->cuts;
}

static const char *group_misfit(const roam_framing *under) {
    return under->has_pivot ? NULL : "is neither an orbiting rig nor `side`";
}

const roam_rig_type *roam_part_group(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "group",
                                       .is_part = true,
                                       .help = "keeps every subject in view, on an orbiting rig or `side`",
                                       .needs = ROAM_NEEDS_SUBJECTS,
                                       .state_size = sizeof(group_part),
                                       .options = group_options,
                                       .place = group_place,
                                       .act = group_act,
                                       .advance = group_advance,
                                       .view = group_view,
                                       .misfit = group_misfit};
    return &type;
}
