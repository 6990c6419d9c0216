#include "director/blend.h"

#define CARRIED_SHARE 0.333 /* of a blend's time, in which the departure slows to 1/e of its speed */
#define NEARLY_FLAT 0.1     /* radians between two verticals, within which a globe allows an arc round the focus */
#define GROUND_GAP 0.02     /* of the distance to the focus */
#define UNCLEARED_END 1e-4  /* of a blend's way */

#define LEAST_ARC 0.5      /* radians round the target; a blend that turns less is not drawn in */
#define PULL_TO_SPARE 1.25 /* as the target moves on, and the eye has a size */

enum { CLEARING_SEGMENTS = 48, CLEARING_HALVINGS = 6, LIFT_DOUBLINGS = 14, PULL_DOUBLINGS = 3 };

/* ---- The way from one end to the other ---- */

static roam_view mix_round_globe(const rm_blend *blend, const rm_blend_ends *ends, const rm_step *step, double share) {
    roam_quat turn;
    const roam_view carried = rm_carried_over(ends->from, ends->to, blend->centre, &turn);
    rm_mix_plan plan = blend->plan;
    plan.up = roam_step_up(&step->visible, ends->from->pose.position);
    return rm_swung_view(rm_mix_views(ends->from, &carried, &plan, share), blend->centre,
                         roam_slerp(roam_identity(), turn, share));
}

static roam_vec3 subject_of(const rm_blend *blend, const rm_blend_ends *ends) {
    return blend->subject == RM_KEEP_TARGET ? ends->target : roam_focus_of(ends->to);
}

static double tilt_of(const roam_view *view, const roam_step *step) {
    return roam_dot(roam_right_of(view->pose.orientation), roam_step_up(step, view->pose.position));
}

/* Bends a mix that took the ground to be flat: no lower than its lower end, and as level as its ends are. */
static roam_view bent_to_globe(const rm_blend *blend, const rm_blend_ends *ends, const roam_step *step, roam_view view,
                               double share) {
    const double least = fmin(roam_distance(ends->from->pose.position, blend->centre),
                              roam_distance(ends->to->pose.position, blend->centre));
    const roam_vec3 out = roam_minus(view.pose.position, blend->centre), up = roam_step_up(step, view.pose.position);
    if (roam_dot(out, up) > 0)
        view.pose.position = roam_along(view.pose.position, up, fmax(0, least - roam_length(out)));
    const double excess =
        tilt_of(&view, step) - (1 - share) * tilt_of(ends->from, step) - share * tilt_of(ends->to, step);
    const double top = roam_dot(roam_up_of(view.pose.orientation), up); /* 0 looking straight down, where roll is yaw */
    view.pose.orientation = roam_turned_free(view.pose.orientation, 0, 0, excess * top / fmax(top * top, 0.1));
    return view;
}

/* Higher, and looking further down, so that what it looked at keeps its place. */
static roam_view lifted_view(roam_view view, roam_vec3 subject, roam_vec3 up, double lift) {
    const roam_vec3 sight = roam_minus(subject, view.pose.position);
    const double rise = roam_dot(sight, up), run = roam_length(roam_flattened(sight, up));
    const double pitch =
        fmax(atan2(rise - lift, run) - atan2(rise, run), -ROAM_PI / 2 - roam_pitch_of(view.pose.orientation, up));
    view.pose =
        (roam_pose){roam_along(view.pose.position, up, lift), roam_turned_free(view.pose.orientation, 0, pitch, 0)};
    return view;
}

/* Nearer to the point over the target that is level with the middle of the picture, as a boom would shorten. */
static roam_view pulled_view(roam_view view, roam_vec3 target, roam_vec3 up, double pull) {
    const roam_vec3 eye = view.pose.position, forward = roam_forward_of(view.pose.orientation);
    const roam_vec3 middle = roam_along(eye, forward, roam_dot(roam_minus(target, eye), forward));
    view.pose.position =
        roam_lerp(roam_along(target, up, roam_dot(roam_minus(middle, target), up)), eye, 1 / (1 + pull));
    view.distance /= 1 + pull;
    return view;
}

static roam_view view_between(const rm_blend *blend, const rm_blend_ends *ends, const rm_step *step, double share) {
    const rm_film film = rm_film_of(step->around);

    /* A target may walk in under a line, and the view would have to spin to keep it. */
    const bool goes_round = blend->plan.is_arc || blend->subject == RM_KEEP_TARGET;
    roam_view view = blend->goes_round_globe ? mix_round_globe(blend, ends, step, share)
                     : blend->subject == RM_KEEP_NOTHING
                         ? rm_mix_views(ends->from, ends->to, &blend->plan, share)
                         : rm_mix_views_keeping(&film, ends->from, ends->to, &blend->plan, subject_of(blend, ends),
                                                goes_round, share);
    if (blend->is_on_globe && !blend->goes_round_globe) view = bent_to_globe(blend, ends, &step->visible, view, share);
    const double bulge = 4 * share * (1 - share);
    if (blend->pull > 0)
        return pulled_view(view, ends->target, roam_step_up(&step->visible, ends->target), bulge * blend->pull);
    if (blend->lift == 0) return view;
    const roam_vec3 subject = blend->subject == RM_KEEP_NOTHING ? roam_focus_of(&view) : subject_of(blend, ends);
    return lifted_view(view, subject, roam_step_up(&step->visible, view.pose.position), bulge * blend->lift);
}

/* ---- Planning ---- */

/* The centre is where the verticals at the start and at a point beside it meet. */
static void plan_for_globe(rm_blend *blend, const rm_blend_ends *ends, const rm_step *whole) {
    const roam_step *step = &whole->visible;
    const roam_vec3 a = ends->from->pose.position, b = ends->to->pose.position;
    const roam_axes axes = roam_step_axes(step, a);
    const double apart = roam_distance(a, b), spread = roam_distance(axes.up, roam_step_up(step, b));
    const roam_vec3 beside = roam_step_up(step, roam_along(a, axes.side, apart));
    if (spread == 0 || fabs(roam_dot(beside, axes.side)) < 1e-9) return;
    blend->is_on_globe = true;
    blend->centre = roam_along(a, axes.up, -apart * roam_dot(beside, axes.up) / roam_dot(beside, axes.side));

    /* A subject that is over the horizon is in the picture only for one who can see through the ground. */
    const roam_vec3 subject = subject_of(blend, ends), up = roam_step_up(step, subject);
    const rm_film film = rm_film_of(whole->around);
    roam_vec3 place;
    const bool is_seen = roam_dot(roam_minus(a, subject), up) > 0 && roam_dot(roam_minus(b, subject), up) > 0 &&
                         rm_locate(&film, ends->from, subject, &place) && fmax(fabs(place.x), fabs(place.y)) <= 1;
    if (blend->subject != RM_KEEP_NOTHING && is_seen) {
        blend->plan = rm_plan_mix(ends->from, ends->to, up, blend->plan.is_arc);
    } else if (!blend->plan.is_arc || spread > NEARLY_FLAT) {
        roam_quat turn;
        const roam_view carried = rm_carried_over(ends->from, ends->to, blend->centre, &turn);
        blend->plan = rm_plan_mix(ends->from, &carried, axes.up, false);
        blend->goes_round_globe = true;
        blend->subject = RM_KEEP_NOTHING;
    }
}

/* An end may lie on a surface, as that of a side view does on a flat floor. Touching it there is no fault. */
static bool has_clear_way(const rm_blend *blend, const rm_blend_ends *ends, const rm_step *step) {
    roam_vec3 eye = view_between(blend, ends, step, UNCLEARED_END).pose.position;
    for (int i = 1; i <= CLEARING_SEGMENTS; i++) {
        const double share = fmin((double)i / CLEARING_SEGMENTS, 1 - UNCLEARED_END);
        const roam_vec3 next = view_between(blend, ends, step, share).pose.position;
        roam_hit hit;
        if (roam_step_cast(&step->visible, eye, next, 0, ROAM_MASK_EYE, &hit)) return false;
        eye = next;
    }
    return true;
}

/* The least value for that field of the blend with which its way is clear, from `first` up; or 0 if there is none. */
static double least_to_clear(rm_blend *blend, double *field, double first, int doublings, const rm_blend_ends *ends,
                             const rm_step *step) {
    double blocked = 0, clear = *field = first;
    for (int i = 0; !has_clear_way(blend, ends, step); i++) {
        if (i == doublings) return 0;
        blocked = clear;
        *field = clear *= 2;
    }
    for (int i = 0; i < CLEARING_HALVINGS; i++) {
        *field = (blocked + clear) / 2;
        *(has_clear_way(blend, ends, step) ? &clear : &blocked) = *field;
    }
    return clear;
}

/* With some to spare. No lift helps in a cave. */
static double lift_over_ground(rm_blend blend, const rm_blend_ends *ends, const rm_step *step) {
    const double gap = GROUND_GAP * fmin(ends->from->distance, ends->to->distance);
    blend.lift = -gap;
    if (has_clear_way(&blend, ends, step)) return 0;
    const double first = 1e-3 * roam_distance(ends->from->pose.position, ends->to->pose.position);
    const double lift = least_to_clear(&blend, &blend.lift, first, LIFT_DOUBLINGS, ends, step);
    return lift > 0 ? 1.1 * lift + gap : 0;
}

/* An arc round the target is wider than a corridor. It stays as it is if no narrower one is clear either. */
static double pull_inside_walls(rm_blend blend, const rm_blend_ends *ends, const rm_step *step) {
    const bool is_ortho = ends->from->height > 0 || ends->to->height > 0;
    if (is_ortho || fabs(blend.plan.yaw) < LEAST_ARC || has_clear_way(&blend, ends, step)) return 0;
    const double pull = least_to_clear(&blend, &blend.pull, 0.5, PULL_DOUBLINGS, ends, step);
    return pull > 0 ? (1 + pull) * PULL_TO_SPARE - 1 : 0;
}

rm_blend rm_plan_blend(const rm_departure *from, const roam_framing *to, rm_blend_subject subject, roam_vec3 target,
                       const rm_step *step, double seconds) {
    if (seconds == 0 || (!from->is_moving && rm_look_the_same(&from->view, &to->view))) return (rm_blend){0};
    const rm_camera_options *options = &step->around->options;
    const bool is_auto = options->blend_path == RM_BLEND_AUTO;
    const bool passes_target =
        subject == RM_KEEP_TARGET && rm_cuts_in_toward(from->view.pose.position, to->view.pose.position, target);
    const bool is_arc =
        is_auto ? rm_wants_arc(&from->view, &to->view) || passes_target : options->blend_path == RM_BLEND_ARC;
    rm_blend blend = {
        .is_running = true,
        .start = step->visible.time,
        .seconds = seconds,
        .easing = options->easing,
        .from = *from,
        .plan = rm_plan_mix(&from->view, &to->view, roam_step_up(&step->visible, to->view.pose.position), is_arc),
        .subject = is_auto ? subject : RM_KEEP_NOTHING};
    const rm_blend_ends ends = {&from->view, &to->view, target};
    plan_for_globe(&blend, &ends, step);
    if (from->keeps_above_ground || to->keeps_above_ground)
        blend.lift = lift_over_ground(blend, &ends, step);
    else if (blend.subject == RM_KEEP_TARGET && from->tether.radius == 0 && roam_step_has_world(&step->visible))
        blend.pull = pull_inside_walls(blend, &ends, step);

    /* What comes into the picture only on the way may do so close by the eye, and would snatch the view. */
    const rm_film film = rm_film_of(step->around);
    if (!rm_can_keep(&film, ends.from, ends.to, subject_of(&blend, &ends))) blend.subject = RM_KEEP_NOTHING;
    return blend;
}

/* ---- The end that it leaves ---- */

/* The departure goes on at the velocity that it had and slows down, both as its target sees them. */
static roam_view carried_on(const rm_blend *blend, roam_vec3 target, double elapsed) {
    const rm_departure *from = &blend->from;
    roam_view view = from->view, next = from->next;
    if (from->is_moving && elapsed > 0) {
        if (from->follows)
            next.pose.position = roam_minus(next.pose.position, roam_minus(from->followed_next, from->followed));
        const bool circles = roam_distance(roam_focus_of(&view), roam_focus_of(&next)) <
                             0.5 * roam_distance(view.pose.position, next.pose.position);
        const rm_mix_plan plan = rm_plan_mix(&view, &next, blend->plan.up, circles);
        const double slowing = CARRIED_SHARE * blend->seconds;
        view = rm_mix_views(&from->view, &next, &plan, -expm1(-elapsed / slowing) * slowing / RM_MOMENT);
    }
    if (from->follows) view.pose.position = roam_plus(view.pose.position, roam_minus(target, from->followed));
    return view;
}

/* Both ends turn with the user, so the blend holds none of it back. */
static roam_view turned_with_look(const rm_blend *blend, roam_view view, const roam_step *step) {
    const roam_quat q = view.pose.orientation;
    const roam_vec3 up = roam_step_up(step, view.pose.position);
    const double pitch = roam_pitch_of(q, up),
                 rise = roam_clamp(pitch + blend->look.y, -ROAM_PI / 2, ROAM_PI / 2) - pitch;
    const roam_quat turn = roam_times(roam_rotation(up, blend->look.x), roam_rotation(roam_right_of(q), rise));
    return rm_swung_view(view, roam_along(view.pose.position, roam_forward_of(q), blend->from.reach), turn);
}

static roam_view end_left(const rm_blend *blend, const rm_blend_ends *ends, const rm_step *step) {
    const roam_view from =
        ends->from ? *ends->from : carried_on(blend, ends->target, step->visible.time - blend->start);
    return blend->look.x != 0 || blend->look.y != 0 ? turned_with_look(blend, from, &step->visible) : from;
}

void rm_track_blend(rm_blend *blend, const rm_blend_ends *ends, const rm_step *step) {
    const roam_view from = end_left(blend, ends, step);
    roam_quat turn;
    const roam_view to = blend->goes_round_globe ? rm_carried_over(&from, ends->to, blend->centre, &turn) : *ends->to;
    const roam_vec3 up = blend->goes_round_globe ? roam_step_up(&step->visible, from.pose.position) : blend->plan.up;
    const rm_mix_plan now = rm_plan_mix(&from, &to, up, false);
    if (now.keeps_horizon) blend->plan.yaw += remainder(now.yaw - blend->plan.yaw, 2 * ROAM_PI);
}

roam_view rm_blended_view(const rm_blend *blend, const rm_blend_ends *ends, const rm_step *step) {
    const double elapsed = step->visible.time - blend->start;
    const roam_view from = end_left(blend, ends, step);
    if (elapsed <= 0) return from;
    return view_between(blend, &(rm_blend_ends){&from, ends->to, ends->target}, step,
                        rm_ease(blend->easing, elapsed / blend->seconds));
}
