/* Keeping a tethered eye out of the walls, and in sight of its body. */
#ifndef ROAM_CORE_CORRECTION_H
#define ROAM_CORE_CORRECTION_H

#include <roam/rig.h>

/* How far the eye may go along one leg of its way. It shortens at once and grows back gently. */
typedef struct rm_leash {
    bool is_short;
    double length;
    double slack_for; /* seconds since it was last pulled in */
} rm_leash;

typedef struct rm_correction {
    rm_leash shoulder, boom;
    double hidden_for; /* seconds for which the boom has been blocked */
    bool has_eye;
    roam_vec3 eye; /* the corrected one */
} rm_correction;

/* Shoves a root that is too near a surface away from it, and the shoulder and the eye along with it. */
void rm_clear_root(const roam_step *step, roam_tether *tether, roam_vec3 *eye);

/* Moves `eye` in, and the state on by `dt`, which may be 0. Returns whether the state has further to go. */
bool rm_correct_eye(rm_correction *correction, const roam_step *step, const roam_tether *tether, double dt,
                    roam_vec3 *eye);

/* The same along a straight line from the tether's root. */
bool rm_restrain_eye(rm_leash *leash, const roam_step *step, const roam_tether *tether, double dt, roam_vec3 *eye);

/* As far from a corrected eye toward `wanted` as is clear, and in sight of the root. */
roam_vec3 rm_nudged_eye(const roam_step *step, const roam_tether *tether, roam_vec3 eye, roam_vec3 wanted);

/* Over the root, at the height of the shoulder. */
roam_vec3 rm_head_of_tether(const roam_step *step, const roam_tether *tether);

#endif
