/* The built-in figure's body, standing straight. Each joint is the scene's node of that index. */
#ifndef APP_BUILTIN_ROBOT_H
#define APP_BUILTIN_ROBOT_H

#include "scene/scene.h"

/* A limb's joints are for the side at +x; add LIMB_JOINTS for the other. A parent comes before its children. */
enum {
    HIPS,
    CHEST,
    HEAD,
    SHOULDER,
    ELBOW,
    THIGH,
    KNEE,
    ANKLE,
    LIMB_JOINTS = ANKLE - HEAD,
    JOINTS = ANKLE + LIMB_JOINTS + 1
};

#define ANKLE_HEIGHT 0.1
#define BONE_LENGTH 0.36 /* of the thigh, and of the shin */
#define HIP_HEIGHT (ANKLE_HEIGHT + 2 * BONE_LENGTH)

scene *robot_create(failure *why);

#endif
