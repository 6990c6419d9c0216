/* How a boom must stand to show a subject as well as its pivot. An `offset` is from the pivot to the subject. */
#ifndef ROAM_PARTS_LOCK_VIEW_H
#define ROAM_PARTS_LOCK_VIEW_H

#include <roam/rig.h>

/* What is added to the boom's view. */
typedef struct rm_lock_stance {
    double rise;  /* radians by which the boom pitches up, about its shoulder */
    double tilt;  /* and by which the view then does, about the eye */
    double extra; /* length */
    double aside; /* radians by which it swings to the left, about its shoulder */
} rm_lock_stance;

/* Two values of `extra`: with the subject at the picture's edge, and with it well inside. */
typedef struct rm_lock_lengths {
    double least, ample;
} rm_lock_lengths;

roam_view rm_view_in_stance(const roam_step *step, const roam_framing *framing, rm_lock_stance stance);

/* Radians to the left. A subject that is next to the pivot, or right over it, can be seen from any side. */
double rm_turn_to_face(const roam_step *step, roam_axes axes, double heading, roam_vec3 offset);

/* The rise and the tilt for a boom that faces the subject. They hold however much a wall shortens it. */
rm_lock_stance rm_stance_for(const roam_step *step, const roam_framing *framing, roam_vec3 offset);

/* How far a boom can put the subject in the middle of the view: 0 for one that is next to the pivot, up to 1. */
double rm_share_of_aim(const roam_step *step, const roam_framing *framing, roam_vec3 offset);

/* The rise and the swing aside that do so, once the boom faces the subject. They too hold when it is shortened. */
rm_lock_stance rm_stance_aiming_at(const roam_step *step, const roam_framing *framing, roam_vec3 offset);

rm_lock_lengths rm_lengths_for(const roam_step *step, const roam_framing *framing, rm_lock_stance stance,
                               roam_vec3 offset);

#endif
