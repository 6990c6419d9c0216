/* How a drag becomes a turn, for the orbit and for the eye that turns on the spot. */
#ifndef ROAM_PARTS_TURNING_H
#define ROAM_PARTS_TURNING_H

#include <roam/rig.h>

/* What a part above may put in place of the usual ways of turning. Zeroed, it changes nothing. */
typedef struct rm_turn_style {
    roam_quat (*turned)(roam_quat q, roam_vec3 up, double yaw, double pitch); /* under the vertical lock */
    roam_quat (*unrolled)(roam_quat q, roam_vec3 up);                         /* a view that the rig is given */
    bool turns_level; /* the eye turns about the world's up even with no lock */
} rm_turn_style;

/* It comes first in a part's state, whose table of options includes RM_TURNING_OPTIONS. */
typedef struct rm_turning {
    bool vertical_lock;
    double turn_speed, turn_rate;
    rm_turn_style style;
} rm_turning;

#define RM_TURNING_OPTIONS                                                                                             \
    ROAM_SWITCH(rm_turning, vertical_lock, true, "keep the horizon level"),                                            \
        ROAM_NUMBER(rm_turning, turn_speed, "degrees/pixel", 0.25, 0, 100, "how far a drag or a look turns the view"), \
        ROAM_NUMBER(rm_turning, turn_rate, "degrees/s", 120, 0, 3600, "how fast keys or a stick turn the view")

/* The right stick, and a 3D mouse's turns. */
#define RM_TURNING_AXES "right-x=turn-right right-y=turn-down ry=turn-left rx=turn-up rz=roll-left "

void rm_set_turn_style(rm_turning *turning, rm_turn_style style);

/* Angles are radians: x to the right, y upward, z clockwise. */
roam_vec3 rm_angles_of(roam_vec3 amount, double degrees_each);
roam_quat rm_turned(const rm_turning *turning, const roam_step *step, roam_quat q, roam_vec3 up, roam_vec3 angles);
roam_quat rm_unrolled(const rm_turning *turning, roam_quat q, roam_vec3 up);

/* The world's up in a camera's own axes. */
static inline roam_vec3 rm_sky_of(roam_quat q, roam_vec3 up) {
    return roam_rotate(roam_inverse(q), up);
}

/* The least rotation that makes the right side level. It leaves a camera that is upside down so. */
roam_quat rm_levelled_under(roam_quat q, roam_vec3 sky);

static inline roam_quat rm_levelled(roam_quat q, roam_vec3 up) {
    return rm_levelled_under(q, rm_sky_of(q, up));
}

/* Moves a pose. On a globe it tips with the horizon, by the rotation that is returned. */
roam_quat rm_shift_pose(roam_pose *pose, const roam_step *step, roam_vec3 by);

/* Every way of zooming that a key or a stick can be bound to. */
static inline double rm_held_zoom(const roam_step *step) {
    return step->rates[ROAM_INTENT_ZOOM].x + step->rates[ROAM_INTENT_PINCH].x + step->rates[ROAM_INTENT_DOLLY].y;
}

/* Takes one notch, or what is left of one, off `notches`. */
double rm_take_notch(double *notches);

#endif
