/* From one view to another, smoothly. A blend is a pure function of time and of the views at its two ends. */
#ifndef ROAM_DIRECTOR_BLEND_H
#define ROAM_DIRECTOR_BLEND_H

#include "rig/step.h"
#include "view/view.h"

/* Seconds. A view's velocity is measured over this. */
#define RM_MOMENT 1e-4

/* The picture that a blend leaves. */
typedef struct rm_departure {
    roam_view view;
    bool is_moving;
    roam_view next; /* a moment later */
    bool follows;
    roam_vec3 followed, followed_next; /* where the target is that it follows */
    bool takes_turns;                  /* the user can turn it */
    double reach;                      /* from the eye to what it turns about */
    bool is_shortened;                 /* by a wall */
    bool keeps_above_ground;
    roam_tether tether; /* with a radius of 0 unless the eye is being kept out of the walls */
} rm_departure;

/* What a blend keeps in the picture. */
typedef enum rm_blend_subject { RM_KEEP_NOTHING, RM_KEEP_FOCUS, RM_KEEP_TARGET } rm_blend_subject;

typedef struct rm_blend {
    bool is_running;
    bool yields_to_input; /* a timed move does; a switch of rigs goes on under the user's hands */
    double start, seconds;
    int32_t easing;
    rm_departure from;
    roam_vec2 look; /* radians to the left and upward by which the user has turned the live rig since the start */

    rm_mix_plan plan;
    rm_blend_subject subject;
    bool is_on_globe, goes_round_globe;
    roam_vec3 centre; /* of the globe */
    double lift;      /* half way, to clear the ground */
    double pull;      /* half way, the eye is 1 + this times nearer to the target, to keep inside the walls */
} rm_blend;

/* A blend's two ends at one time. */
typedef struct rm_blend_ends {
    const roam_view *from; /* the outgoing rig's if that still runs; with NULL the departure is carried on */
    const roam_view *to;
    roam_vec3 target;
} rm_blend_ends;

/* It starts at the step's time, and is not running if it has no time or nothing to hide. `from->follows` says whether
 * the departure is to go along with `target`. */
rm_blend rm_plan_blend(const rm_departure *from, const roam_framing *to, rm_blend_subject subject, roam_vec3 target,
                       const rm_step *step, double seconds);

/* After each step. Its ends may turn, and it has to go on round the same way however far they do. */
void rm_track_blend(rm_blend *blend, const rm_blend_ends *ends, const rm_step *step);

roam_view rm_blended_view(const rm_blend *blend, const rm_blend_ends *ends, const rm_step *step);

/* ---- zoom.c: a timed change of the field of view ---- */

typedef struct rm_zoom {
    double from, to; /* degrees, across the side that the option `fov_axis` names */
    double start, seconds;
    double pace; /* at the start: of the logarithm of the lens's slope, a second */
    int32_t easing;
    double view_side; /* if not 0, `to` is a view's own, vertical angle, and this was rm_held_side when it came */
} rm_zoom;

static inline bool rm_is_zooming(const rm_zoom *zoom, double time) {
    return time < zoom->start + zoom->seconds;
}

/* The vertical angle, in a picture whose rm_held_side is `side`. */
double rm_fov_at(const rm_zoom *zoom, double time, double side);

/* Heads for another field of view from where it is, at the pace that it has. */
void rm_zoom_to(rm_zoom *zoom, double fov, double time, double seconds, int32_t easing);

#endif
