/* The direction that the user looks in, for the boom and the eyes, and the arithmetic of headings. */
#ifndef ROAM_PARTS_GAZE_H
#define ROAM_PARTS_GAZE_H

#include <roam/rig.h>

/* It comes first in a rig's state, whose table of options includes RM_GAZE_OPTIONS. */
typedef struct rm_gaze {
    double turn_speed, turn_rate, min_pitch, max_pitch, start_pitch;

    double heading, pitch; /* radians */
    double turned_at;      /* when the user last turned it */
} rm_gaze;

#define RM_GAZE_OPTIONS                                                                                                \
    ROAM_NUMBER(rm_gaze, turn_speed, "degrees/pixel", 0.15, 0, 100, "how far a drag or a look turns the view"),        \
        ROAM_NUMBER(rm_gaze, turn_rate, "degrees/s", 150, 0, 3600, "how fast keys or a stick turn the view"),          \
        ROAM_NUMBER(rm_gaze, min_pitch, "degrees", -90, -90, 90, "the furthest that the view looks down"),             \
        ROAM_NUMBER(rm_gaze, max_pitch, "degrees", 90, -90, 90, "the furthest that the view looks up"),                \
        ROAM_NUMBER(rm_gaze, start_pitch, "degrees", 0, -90, 90, "pitch of the view at home; below 0 looks down")

#define RM_GAZE_BINDINGS                                                                                               \
    "left-drag=turn look=turn left=turn-left right=turn-right up=turn-up down=turn-down one-finger=turn "              \
    "right-x=turn-right right-y=turn-down ry=turn-left rx=turn-up "

/* Radians, within the limits. */
void rm_point_gaze(rm_gaze *gaze, double heading, double pitch);
void rm_take_gaze(rm_gaze *gaze, const roam_view *view, roam_axes axes);

/* These two turn it, by an intent, or by what is held and by the ground. The first returns whether it used the intent.
 */
bool rm_gaze_act(void *state, roam_step *step, const roam_intent *intent);
void rm_gaze_advance(rm_gaze *gaze, const roam_step *step);

/* Fills in the framing's gaze, and its steering in that style. */
void rm_show_gaze(const rm_gaze *gaze, roam_axes axes, int32_t style, roam_framing *framing);

/* ---- For a part that goes on others ---- */

/* The state of a stack's lowest part: the boom, the eyes, the orbit, the turning or the vehicle. */
static inline void *rm_bottom_state(void *state) {
    while (roam_base_state(state)) state = roam_base_state(state);
    return state;
}

/* What the parts under it show. */
roam_framing rm_base_framing(const void *state, const roam_step *step);

/* The point that the rig turns about: over the tether's root, at the height of its shoulder. */
roam_vec3 rm_head_of(const roam_step *step, const roam_tether *tether);

/* How far the rig is a boom: 0 in first person, and 1 with the eye a metre or more from the shoulder. */
double rm_boom_share(const roam_step *step, const roam_framing *framing);

/* ---- Headings, in radians. 0 faces away from `axes.front`, and a greater one is a turn to the left ---- */

roam_vec3 rm_bearing(roam_axes axes, double heading);
double rm_heading_along(roam_axes axes, roam_vec3 direction);

static inline double rm_elevation_along(roam_vec3 direction, roam_vec3 up) {
    return atan2(roam_dot(direction, up), roam_length(roam_flattened(direction, up)));
}

/* The short way. An about-turn always goes to the left, whatever the rounding. */
double rm_turn_between(double from, double to);

/* The heading that goes straight on after a move across a curved world. */
double rm_carried_heading(double heading, roam_axes before, roam_axes after);

/* Decays like roam_decay, but toward `overshoot` past 0, so that it arrives. */
double rm_died_down(double value, double half_life, double dt, double overshoot);

#endif
