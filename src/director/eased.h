/* A number that closes on a goal with no jump in its speed, and arrives. */
#ifndef ROAM_DIRECTOR_EASED_H
#define ROAM_DIRECTOR_EASED_H

#include "base/arithmetic.h"

typedef struct rm_eased {
    double value, speed;
} rm_eased;

typedef struct rm_briskness {
    double half_life; /* seconds, above 0 */
    double top_speed, acceleration;
    double excess; /* past the goal that it aims for */
} rm_briskness;

/* It keeps its speed on arriving, in case the goal moves on. */
static inline void rm_close_on(rm_eased *eased, double goal, rm_briskness pace, double dt) {
    const double gap = goal - eased->value, most = pace.acceleration * dt;
    const double wish = copysign(rm_lesser((fabs(gap) + pace.excess) * log(2) / pace.half_life, pace.top_speed), gap);
    eased->speed = gap == 0 ? 0 : eased->speed + roam_clamp(wish - eased->speed, -most, most);
    eased->value += eased->speed * dt;
    if ((goal - eased->value) * gap <= 0) eased->value = goal;
}

#endif
