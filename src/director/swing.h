/* Giving way. When an edge cuts the arm, the eye swings round it, which gives the boom time to shorten gently. The view
 * keeps its direction, so a swing is measured by how far it shifts the head in the picture. */
#ifndef ROAM_DIRECTOR_SWING_H
#define ROAM_DIRECTOR_SWING_H

#include "director/arm.h"

#include <roam/rig.h>

typedef struct rm_swing {
    roam_vec2 shift; /* of the eye, to the view's right and top, for each unit that it is behind the head */
    double spent; /* world units that the eye has been pushed of late, which limits its speed however short a step is */
} rm_swing;

/* What a swing works on. */
typedef struct rm_swing_frame {
    const roam_step *step;
    const rm_arm *arm;
    const roam_view *view;
    roam_vec3 end; /* of the arm, with no swing */
    double haste;  /* 1, or more in a fast turn: the eye gives way and comes in this many times as fast */
} rm_swing_frame;

static inline bool rm_is_swung(const rm_swing *swing) {
    return swing->shift.x != 0 || swing->shift.y != 0;
}

/* The end of the swung arm, which is as long as ever. */
roam_vec3 rm_swung_end(const rm_swing *swing, const rm_swing_frame *frame);

/* Lets it die away for `dt`. */
void rm_relax_swing(rm_swing *swing, const rm_swing_frame *frame, double dt);

/* Swings away from what the arm has hit, until an eye at `length` is clear and sees the head. Returns false, and stays
 * as it was, if that would be too far or too fast. */
bool rm_give_way(rm_swing *swing, const rm_swing_frame *frame, const roam_hit *hit, double length, double dt);

#endif
