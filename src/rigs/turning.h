/* How a drag becomes a turn: the base of the orbiting rigs and of first-person. */
#ifndef ROAM_RIGS_TURNING_H
#define ROAM_RIGS_TURNING_H

#include <roam/rig.h>

enum { RM_TURN_EVEN, RM_TURN_SPAN };
enum { RM_POLE_STOP, RM_POLE_CREEP, RM_POLE_PASS };
enum { RM_UNROLL_VIEW, RM_UNROLL_NEAREST, RM_UNROLL_SIDE, RM_UNROLL_NONE };

typedef struct rm_turning {
    bool vertical_lock;
    int32_t turn_style;
    double turn_speed, span_yaw, span_pitch, turn_rate;
    int32_t pole, unroll;
    bool wheel_sets_centre;
    double animation_time;
} rm_turning;

const roam_rig_type *rm_turning_type(void);

/* Angles are radians: x to the right, y upward, z clockwise. */
roam_vec3 rm_dragged_angles(const rm_turning *turning, const roam_step *step, roam_vec3 pixels);
roam_vec3 rm_held_angles(const rm_turning *turning, const roam_step *step);

/* Every way of zooming that a key or a stick can be bound to. */
static inline double rm_held_zoom(const roam_step *step) {
    return step->rates[ROAM_INTENT_ZOOM].x + step->rates[ROAM_INTENT_PINCH].x + step->rates[ROAM_INTENT_DOLLY].y;
}

/* Under the vertical lock, in the way of the option `pole`. */
roam_quat rm_turned_level(const rm_turning *turning, roam_quat q, roam_vec3 up, roam_vec3 angles);

/* A view that a locked rig was given, in the way of the option `unroll`. */
roam_quat rm_unrolled(const rm_turning *turning, roam_quat q, roam_vec3 up);

/* The least rotation that makes the right side level. It leaves a camera that is upside down so. */
roam_quat rm_levelled(roam_quat q, roam_vec3 up);

/* For `wheel_sets_centre`: picks under the pointer, and centres the pointer on a hit. */
bool rm_pick_new_centre(roam_step *step, const roam_view *view, roam_vec3 *point);

/* How much of an animation that began at `start` is done, from 0 to 1. */
double rm_animation_share(const rm_turning *turning, const roam_step *step, double start);

/* Takes one notch, or what is left of one, off `notches`. */
double rm_take_notch(double *notches);

#endif
