/* The character of the rigs `chase` and `walk`. */
#ifndef ROAM_CHARACTER_H
#define ROAM_CHARACTER_H

#include "roam.h"

/* The shot points to it. The library owns it, and may add fields at its end. */
struct roam_body {
    roam_pose pose; /* of its origin: the feet, unless a preset says otherwise. Its front is +Z and its top +Y */
    double heading; /* degrees, from -180 to 180 */
    roam_vec3 velocity;
};

#endif
