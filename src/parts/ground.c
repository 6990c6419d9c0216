/* Keeps the eye of any rig above the ground: by a tilt about its pivot after a turn, and otherwise by a lift. */
#include "parts/gaze.h"

#include <roam/parts.h>

#define GROUND_MARGIN 0.02 /* of the distance to the pivot */
#define FIRST_TILT 0.002   /* radians */
#define LAST_TILT 1.1

enum { TILT_BISECTIONS = 20 };

typedef struct ground_part {
    bool stay_above_ground;
} ground_part;

static const roam_option ground_options[] = {
    ROAM_SWITCH(ground_part, stay_above_ground, true, "tilt and lift the eye to keep it out of the ground"),
    {0},
};

/* The height of a point above the ground, or `most` if that is less. */
static double headroom_below(const roam_step *step, roam_vec3 point, double most) {
    roam_hit hit;
    const roam_vec3 below = roam_along(point, roam_step_up(step, point), -most);
    return roam_step_cast(step, point, below, 0, ROAM_MASK_EYE, &hit) ? hit.distance : most;
}

static double reach_of_scene(const roam_step *step, roam_vec3 point) {
    return step->has_bounds ? roam_distance(point, step->bounds.low) + 2 * step->size : 1000 * step->size;
}

static bool is_clear_way(const roam_step *step, roam_vec3 from, roam_vec3 to, double margin) {
    roam_hit hit;
    if (roam_step_cast(step, from, to, 0, ROAM_MASK_EYE, &hit)) return false;
    const double reach = fmax(margin, reach_of_scene(step, to)), headroom = headroom_below(step, to, reach);
    if (headroom < reach) return headroom >= margin;

    /* From beyond the edge of the ground, an eye can get under it without going through it. */
    return !roam_step_cast(step, to, roam_along(to, roam_step_up(step, to), reach), 0, ROAM_MASK_EYE, &hit);
}

/* Raises the eye to `margin` above the next surface over it, or else above the one just beneath. */
static roam_vec3 lifted(const roam_step *step, roam_vec3 eye, double margin, bool is_buried) {
    const roam_vec3 up = roam_step_up(step, eye), sky = roam_along(eye, up, reach_of_scene(step, eye));
    roam_hit roof;
    const bool has_roof = is_buried && roam_step_cast(step, eye, sky, 0, ROAM_MASK_EYE, &roof);
    return roam_along(eye, up, has_roof ? roof.distance + margin : margin - headroom_below(step, eye, margin));
}

static roam_pose tilted(const roam_step *step, const roam_framing *framing, double tilt) {
    const roam_pose *pose = &framing->view.pose;
    const roam_vec3 up = roam_step_up(step, roam_focus_of(&framing->view));
    const roam_quat q = roam_turned_locked(pose->orientation, up, 0, -tilt);
    const roam_vec3 seen = roam_rotate(roam_inverse(pose->orientation), roam_minus(framing->pivot, pose->position));
    return (roam_pose){roam_minus(framing->pivot, roam_rotate(q, seen)), q};
}

/* Looks down more steeply, by as little as clears the ground, so that the pivot keeps its place in the picture. */
static roam_pose tilted_clear(const roam_step *step, const roam_framing *turned, roam_pose before, double margin) {
    double blocked = 0, clear = FIRST_TILT;
    while (!is_clear_way(step, before.position, tilted(step, turned, clear).position, margin)) {
        blocked = clear;
        clear *= 2;
        if (clear >= LAST_TILT) return before;
    }
    for (int i = 0; i < TILT_BISECTIONS; i++) {
        const double middle = (blocked + clear) / 2;
        *(is_clear_way(step, before.position, tilted(step, turned, middle).position, margin) ? &clear : &blocked) =
            middle;
    }
    return tilted(step, turned, clear);
}

/* Returns whether the parts underneath took it. */
static bool adjust_pose(void *state, roam_step *step, roam_view view, roam_pose pose) {
    view.pose = pose;
    roam_base_adjust(state, step, &view);
    return roam_distance(roam_base_get_view(state, step).pose.position, pose.position) <= 1e-9 * view.distance;
}

/* Returns whether the eye needs keeping. The camera itself keeps one that has a tether out of every surface. */
static bool frame_base(const ground_part *part, const roam_step *step, roam_framing *framing) {
    *framing = rm_base_framing(part, step);
    return part->stay_above_ground && framing->tether.radius == 0;
}

static void clear_ground(void *state, roam_step *step, const roam_view *before) {
    roam_framing now;
    const roam_vec3 from = before->pose.position;
    if (!frame_base(state, step, &now) || roam_distance(now.view.pose.position, from) == 0) return;
    roam_pose pose = now.view.pose;

    /* A zoom may skim the ground on its way to the pointer, and must not be lifted off its line for that. */
    const double gap = now.has_pivot ? roam_distance(pose.position, now.pivot) : now.view.distance;
    const bool has_turned = roam_angle_between(pose.orientation, before->pose.orientation) > 1e-12;
    const bool closes_in = now.has_pivot && !has_turned &&
                           fabs(roam_distance(from, now.pivot) - gap) > 0.999 * roam_distance(pose.position, from);
    const double wanted = GROUND_MARGIN * gap, margin = closes_in ? 0 : headroom_below(step, from, wanted);
    if (is_clear_way(step, from, pose.position, now.has_pivot ? 0.999 * margin : margin)) return;
    const bool is_buried = !is_clear_way(step, from, pose.position, 0);
    if (has_turned && now.has_pivot)
        pose = tilted_clear(step, &now, before->pose, margin);
    else
        pose.position = lifted(step, pose.position, is_buried ? wanted : margin, is_buried);

    /* A motion that could only clear the ground by passing one of the rig's limits is not made. */
    if (!adjust_pose(state, step, now.view, pose)) roam_base_adjust(state, step, before);
}

static void ground_place(void *state, roam_step *step, const roam_placement *placement) {
    roam_base_place(state, step, placement);
    const bool may_move =
        placement->has_view || placement->reason == ROAM_PLACE_OPTION || placement->reason == ROAM_PLACE_ATTACH;
    roam_framing buried;
    if (!may_move || !frame_base(state, step, &buried)) return;

    /* With ground beneath it the eye is in a tunnel or under a tree, which is no harm. */
    roam_view view = buried.view;
    const double reach = reach_of_scene(step, view.pose.position);
    if (headroom_below(step, view.pose.position, reach) < reach) return;
    view.pose.position = lifted(step, view.pose.position, GROUND_MARGIN * view.distance, true);
    if (adjust_pose(state, step, view, view.pose)) return;

    /* The focus would rise with the eye, out of its box, so the eye turns to keep it. */
    const roam_vec3 sight = roam_minus(roam_focus_of(&buried.view), view.pose.position);
    view.pose.orientation = roam_looking(sight, roam_step_up(step, roam_focus_of(&view)));
    view.distance = roam_length(sight);
    roam_base_set_view(state, step, &view);
}

static bool ground_act(void *state, roam_step *step, const roam_intent *intent) {
    const roam_view before = roam_base_get_view(state, step);
    const bool is_used = roam_base_act(state, step, intent);
    clear_ground(state, step, &before);
    return is_used;
}

static bool ground_advance(void *state, roam_step *step) {
    const roam_view before = roam_base_get_view(state, step);
    const bool is_moving = roam_base_advance(state, step);
    clear_ground(state, step, &before);
    return is_moving;
}

static void ground_view(const void *state, const roam_step *step, roam_framing *framing) {
    roam_base_view(state, step, framing);
    framing->keeps_above_ground = ((const ground_part *)state)->stay_above_ground;
}

const roam_rig_type *roam_part_ground(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "ground",
                                       .is_part = true,
                                       .help = "keeps the eye above the ground",
                                       .needs = ROAM_NEEDS_WORLD,
                                       .state_size = sizeof(ground_part),
                                       .options = ground_options,
                                       .place = ground_place,
                                       .act = ground_act,
                                       .advance = ground_advance,
                                       .view = ground_view};
    return &type;
}
