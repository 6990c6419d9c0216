/* What a game tells its camera: who matters, where which rig is live, and when to aim, slow down or cut away.
 * parts.h has the parts that make use of it, and docs/cookbook.md a recipe for each kind of game.
 *
 *     roam_subject(cam, now, 1, &boss, 2);
 *     roam_ease(cam, now, boom, is_aiming ? "distance=1.5 fov=40" : "distance=4 fov=55", 0.25);
 */
#ifndef ROAM_GAME_H
#define ROAM_GAME_H

#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Subjects: what else matters in the picture ---- */

enum { ROAM_MOST_SUBJECTS = 32 };

/* Where the subject `id`, from 1, is: a sphere. Call it every frame, as roam_target. A NULL `centre` ends it. */
ROAM_API int32_t roam_subject(roam_camera *cam, double time, int32_t id, const roam_vec3 *centre, double radius);

/* ---- Changing a rig from code ---- */

enum { ROAM_MOST_EASINGS = 12 }; /* of one rig at a time */

/* Takes a rig's numeric options, `fov` or `ortho_height` smoothly from what is on screen to those values, where they
 * are after exactly `seconds`. Asking again for the same values changes nothing, so it may be called every frame. */
ROAM_API int32_t roam_ease(roam_camera *cam, double time, int32_t rig, const char *options, double seconds);
ROAM_API int32_t roam_ease_number(roam_camera *cam, double time, int32_t rig, const char *name, double value,
                                  double seconds);

/* Turns the live rig's view at once by exactly those degrees, to the right and upward: recoil, say. A boom or an orbit
 * turns about its focus. Whatever else the camera is doing goes on. */
ROAM_API int32_t roam_steer(roam_camera *cam, double time, double yaw, double pitch);

/* ---- Slow motion ---- */

/* The world runs `scale` times as fast as the clock, from 0 to 100. The body, vehicles, paths, shakes and cutscenes go
 * at the world's pace, and so does a velocity that the host gives. Looking, easing and blends keep the clock's. */
ROAM_API int32_t roam_time_scale(roam_camera *cam, double time, double scale);

/* ---- Zones ---- */

enum { ROAM_MOST_ZONES = 256 };

/* Adds a box, unless that rig has it already. The rig is live while the feet of the target, or of the body, are in it,
 * and blends in and out in `seconds`. The zone that was entered last wins, also over roam_switch, which chooses the rig
 * for outside them. NULL removes the rig's zones. */
ROAM_API int32_t roam_zone(roam_camera *cam, int32_t rig, const roam_box *box, double seconds);

/* ---- Cutscenes ---- */

/* One shot of a cutscene. A plain value. */
typedef struct roam_cue {
    int32_t rig;         /* its id. It keeps the view that it has, and a path plays from its start */
    double seconds;      /* until the next cue */
    double blend;        /* how many of those go into blending from the picture before; 0 is a cut */
    const char *options; /* set on the rig, such as "index=2", or NULL. A `fov` among them ends with the cutscene */
} roam_cue;

/* Plays the cues, which are lent until the next call. The user's input does not reach their rigs. Then it blends in
 * `seconds` to the rig that was live, as that was left. NULL takes the cues back, and ends the cutscene. */
ROAM_API int32_t roam_cutscene(roam_camera *cam, double time, const roam_cue *cues, size_t count, double seconds);

/* Ends the cutscene now, with a blend of `seconds`. */
ROAM_API int32_t roam_skip_cutscene(roam_camera *cam, double time, double seconds);

#ifdef __cplusplus
}
#endif

#endif
