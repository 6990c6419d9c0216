/* A model, or the built-in level, joined to a camera that has every rig. It needs no OpenGL: session_renderer.h draws
 * it.
 *
 *     struct session *session = session_create(&options, &host, &why);    failing here is wrong usage
 *     session_load(session, options.model, 0, &why);
 *     for (;;) {
 *         ... input goes straight to session_camera(session) ...
 *         const roam_shot *shot = session_update(session, now);
 *         if (shot->flags & ROAM_SHOT_CHANGED) session_renderer_draw(renderer, session, &out, 1, NULL, &why);
 *     }
 *
 * Times are the camera's, whose clock session_create starts at 0. Whatever is changed through the session gets into a
 * recording, so change the camera's world, paths, viewpoints and targets in no other way. */
#ifndef APP_SESSION_SESSION_H
#define APP_SESSION_SESSION_H

#include "session/part_switch.h"

#include <roam/path.h>

struct session;

/* Any of it may be left 0. */
typedef struct session_host {
    double width, height; /* the first viewport, which the home view has to fit */

    roam_write_fn *record; /* gets the trace */
    void *record_user;

    /* Called when the rigs are there, before --set is applied: the place for a file of settings. */
    bool (*configure)(void *user, roam_camera *cam, failure *why);
    void (*progress)(void *user, double share); /* of a load */
    void *user;
} session_host;

/* Quick: it reads no file. The options are copied, though not their texts. NULL if it fails. */
struct session *session_create(const session_options *options, const session_host *host, failure *why);
void session_destroy(struct session *session);

/* Shows a model, or with NULL the built-in level, from its home. The first load also reads --character and --path, and
 * only it takes --view, --stand, --follow and --section. If it fails, the session is as it was. */
bool session_load(struct session *session, const char *model, double time, failure *why);

/* Starts building the collider on another thread: call it once the first frame is up. Until that ends, picks miss, and
 * whatever needs the ground waits for it. A recording never misses, as its loads wait. */
void session_start_collider(struct session *session);

/* Builds the collider now, or waits for it. False if it cannot be built, and the world is then not solid. */
bool session_wait_for_collider(struct session *session, failure *why);

/* In place of roam_update. The shot's flags also cover the character, the model's animation and the section. */
const roam_shot *session_update(struct session *session, double time);

roam_camera *session_camera(const struct session *session);
const scene *session_model(const struct session *session); /* NULL before the first load */
roam_vec3 session_up(const struct session *session);

/* The rigs' ids run from 1 to the count, the main ones first. */
int32_t session_rig_count(const struct session *session);

/* Whether the live rig has the character, steers it or watches it. `cam` is the session's own, or a replay's. */
bool session_shows_character(const struct session *session, const roam_camera *cam);

/* One line for the user about the live rig, such as that the model may need --unit, or that there is no path to play.
 * "" if there is nothing to say. It lasts until the next call. */
const char *session_advice(struct session *session);

/* From now until the next load, updates look through one of the model's cameras, and play the clip that moves it once,
 * from the time 0. */
bool session_look_through(struct session *session, const char *camera, double *duration, failure *why);

/* In place of session_update: shows the shot of another camera, in a replay's world (trace_lines.h). */
void session_update_from_replay(struct session *session, const struct world *world, const roam_shot *shot, double time);

/* ---- Revising the model. It all lasts until the next load ---- */

/* `axis` counts x, y, z, -x, -y, -z, and `unit` is the model's units in a metre. Each sends the camera home. */
void session_set_up(struct session *session, int32_t axis, double time);
void session_set_unit(struct session *session, double unit, double time);

/* The ROAM_MASK_ bits of the queries that it answers. */
uint8_t session_part_mask(const struct session *session, const scene_part *part);

/* The collider is then to be started again. */
bool session_switch_parts(struct session *session, part_switch change, double time, failure *why);

/* Whether the clips play under every rig, and not only for a walker or a follower. */
bool session_has_clips(const struct session *session);
bool session_plays_clips(const struct session *session);
void session_play_clips(struct session *session, bool always);

/* Poses the model as it is after that many seconds of them. */
void session_seek_clips(struct session *session, double seconds, double time);

/* ---- The section ---- */

struct section session_section(const struct session *session);
void session_set_section(struct session *session, struct section section);

/* The heights of the model's bottom (x) and top (y). */
roam_vec2 session_heights(const struct session *session);

/* ---- What `path` plays ---- */

/* Never NULL, though it may have no keys. It lasts until the next session_set_path. */
const roam_path *session_path(const struct session *session);

/* The caller's own. NULL if there is no memory. */
roam_path *session_copy_path(const struct session *session);

/* The session keeps a copy. NULL is a path with no keys. */
bool session_set_path(struct session *session, const roam_path *path, failure *why);

/* The rig that plays it, and those of its options that change where the eye is at a time. */
int32_t session_path_rig(const struct session *session);
roam_path_style session_path_style(const struct session *session);

/* ---- What `views` steps through: the model's cameras or the level's, and then those saved since it was loaded ---- */

size_t session_viewpoint_count(const struct session *session);

/* Adds the latest shot's view, and returns its name; NULL if it fails. */
const char *session_save_viewpoint(struct session *session, failure *why);

#endif
