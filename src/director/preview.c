/* Looking ahead on a copy. */
#include "director/director.h"

#define FASTEST_CARRY 100.0 /* radians, or scene sizes, a second; anything faster was a jump */

static rm_slot *copy_slot(rm_slot *copy, const rm_slot *slot) {
    if (!slot) return NULL;
    *copy = *slot;
    rm_copy_stack(&copy->rig);
    return copy;
}

rm_director *rm_begin_preview(rm_preview *preview, const rm_director *director) {
    rm_director *copy = &preview->director;
    *copy = *director;
    copy->is_preview = true;
    copy->live = copy_slot(&preview->live, director->live);
    copy->outgoing = copy_slot(&preview->outgoing, director->outgoing);
    if (!director->body) return copy;
    preview->body = *director->body;
    copy->body = &preview->body;
    rm_copy_stack(copy->body);
    rm_rebrief(copy, copy->live);
    if (copy->outgoing) rm_rebrief(copy, copy->outgoing);
    return copy;
}

bool rm_takes_turns(const rm_director *director) {
    rm_preview preview;
    rm_rig *rig = &rm_begin_preview(&preview, director)->live->rig;
    const roam_intent nothing = rm_intent_at(director->input, ROAM_INTENT_TURN, ROAM_PHASE_CHANGE, NULL);
    return roam_base_act(rm_top_of(rig), &rig->step.visible, &nothing);
}

static void measure_motion(const rm_director *director, rm_departure *departure) {
    rm_preview preview;
    rm_director *ahead = rm_begin_preview(&preview, director);
    rm_brief_running(ahead); /* the set-up may be half way through a change */
    rm_picture unseen;
    rm_take_step(ahead, director->time + RM_MOMENT, true, &unseen);
    departure->next = rm_shown_view(ahead);
    rm_followed_by(ahead, ahead->live, &departure->followed_next);

    const roam_view *view = &departure->view, *next = &departure->next;
    const double travel = roam_distance(view->pose.position, next->pose.position);
    const double stride = travel / fmax(view->distance, rm_scene_size(director->around)) +
                          fabs(roam_radians(next->fov - view->fov)) +
                          roam_angle_between(view->pose.orientation, next->pose.orientation) +
                          fabs(next->height - view->height) / rm_half_height_at(view, view->distance);
    departure->is_moving = stride > 1e-14 && stride < FASTEST_CARRY * RM_MOMENT;
}

rm_departure rm_depart(const rm_director *director) {
    roam_framing shown;
    rm_frame_shown(director, &shown);
    const bool is_clear = !director->blend.is_running || director->blend.from.tether.radius > 0;
    const double to_root = roam_distance(shown.view.pose.position, shown.tether.root);
    rm_departure departure = {.view = shown.view,
                              .takes_turns = rm_takes_turns(director),
                              .reach = shown.tether.radius > 0 ? fmin(shown.view.distance, to_root)
                                       : shown.has_pivot       ? shown.view.distance
                                                               : 0,
                              .is_shortened = rm_is_avoiding(&director->live->avoidance),
                              .keeps_above_ground = shown.keeps_above_ground,
                              .tether = shown.tether};
    if (!is_clear) departure.tether.radius = 0;
    departure.follows = rm_followed_by(director, director->live, &departure.followed);
    if (!director->is_resting) measure_motion(director, &departure);
    return departure;
}
