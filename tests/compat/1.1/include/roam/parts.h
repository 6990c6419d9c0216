/* What the built-in rigs are made of, for making your own. rig.h says how parts work.
 *
 *     static roam_type_fn *const parts[] = {roam_part_body, NULL};
 *     const roam_rig_type my_rig = {.size = sizeof my_rig, .name = "mine", .base = roam_boom, .parts = parts};
 *
 *     roam_attach(cam, rig, roam_part_body(), "steering=strafe");
 */
#ifndef ROAM_PARTS_H
#define ROAM_PARTS_H

#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The bottom of a stack: each is a rig by itself, and a `base` for yours ---- */

ROAM_API const roam_rig_type *roam_boom(void);    /* an arm behind the target, which the user swings and shortens */
ROAM_API const roam_rig_type *roam_eyes(void);    /* at the target, looking where the user does */
ROAM_API const roam_rig_type *roam_turning(void); /* an eye that turns on the spot; roam_base_adjust moves it */

/* ---- Parts that go on top of a rig ---- */

ROAM_API const roam_rig_type *roam_part_body(void); /* makes roam's character the target, and gives it the move keys */
ROAM_API const roam_rig_type *roam_part_ground(void);  /* keeps the eye above the ground */
ROAM_API const roam_rig_type *roam_part_group(void);   /* keeps every subject in view, on an orbiting rig or `side` */
ROAM_API const roam_rig_type *roam_part_confine(void); /* keeps the focus, the eye or the whole picture in a box */
ROAM_API const roam_rig_type *roam_part_lock_on(void); /* swings a boom to keep a subject in view with the target */
ROAM_API const roam_rig_type *roam_part_speed(void);   /* a wider lens and a longer boom at speed, and a lean */
ROAM_API const roam_rig_type *roam_part_aim(void); /* turns the view to keep the target at one place in the picture */

/* Those parts, counted from 0; NULL after the last. */
ROAM_API const roam_rig_type *roam_builtin_part(int32_t index);

#ifdef __cplusplus
}
#endif

#endif
