/* What a boom makes of its feelers' advice: it holds the worst of it for a while, and eases toward that. */
#ifndef ROAM_DIRECTOR_FORESIGHT_H
#define ROAM_DIRECTOR_FORESIGHT_H

#include "director/eased.h"
#include "director/feelers.h"

enum { RM_REMEMBERED = 32 }; /* pieces of advice, which is about a second's worth */

typedef struct rm_foresight {
    bool has_felt;
    double felt_at;
    rm_arm felt;          /* the arm as it was then */
    rm_arm_motion motion; /* and how it was moving */
    bool is_still, is_falling;
    rm_arm_motion mover; /* of what was last found moving beside it */
    int32_t mover_age;   /* in feels */
    bool scouts_wide;
    rm_advice advice[RM_REMEMBERED]; /* the newest first */
    rm_advice goal;
    rm_eased shoulder, height;
} rm_foresight;

static inline rm_stance rm_stance_of(const rm_foresight *foresight) {
    return (rm_stance){foresight->shoulder.value, foresight->height.value};
}

/* Starts as if the arm had stood there for ever. */
void rm_start_foresight(rm_foresight *foresight, const roam_step *step, const rm_arm *arm);

/* Takes new advice if it is time to. That counts from the next step on, so a preview can do without. */
void rm_update_foresight(rm_foresight *foresight, const roam_step *step, const rm_arm *arm, double hidden_for,
                         double dt);

/* The arm has jumped here, which says nothing of where it is going. */
void rm_skip_motion(rm_foresight *foresight, const rm_arm *arm);

/* How many times faster the arm is turning than can be foreseen, or 1. */
double rm_haste_of(const rm_foresight *foresight, const rm_arm *arm, double time);

/* Moves the stance on by `dt`. */
void rm_ease_stance(rm_foresight *foresight, double dt);

/* Whether nothing would change if the arm and the world stayed as they are. */
bool rm_is_foresight_settled(const rm_foresight *foresight, const rm_arm *arm);

#endif
