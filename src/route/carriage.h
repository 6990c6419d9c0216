/* A way aboard something that moves is planned and kept as if that had stayed where it was. Its carriage takes it to
 * where the thing is now. */
#ifndef ROAM_ROUTE_CARRIAGE_H
#define ROAM_ROUTE_CARRIAGE_H

#include "world/movers.h"

#include <roam/math.h>

/* All zeros carries nothing. */
typedef struct rm_carriage {
    int64_t mover; /* or 0; as wide as a double, so that a snapshot has no padding here */
    roam_pose then, now;
} rm_carriage;

static inline roam_vec3 rm_carry_direction(const rm_carriage *carriage, roam_vec3 direction) {
    if (!carriage->mover) return direction;
    return roam_rotate(carriage->now.orientation, roam_rotate(roam_inverse(carriage->then.orientation), direction));
}

static inline roam_vec3 rm_carry_point(const rm_carriage *carriage, roam_vec3 point) {
    return carriage->mover ? rm_carried_point(&carriage->then, &carriage->now, point) : point;
}

static inline rm_carriage rm_reversed_carriage(const rm_carriage *carriage) {
    return (rm_carriage){carriage->mover, carriage->now, carriage->then};
}

static inline roam_vec3 rm_carry_back(const rm_carriage *carriage, roam_vec3 point) {
    const rm_carriage back = rm_reversed_carriage(carriage);
    return rm_carry_point(&back, point);
}

#endif
