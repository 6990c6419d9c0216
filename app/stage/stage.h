/* A model, or the built-in level, joined to a camera that has every rig. It needs no OpenGL: picture.h draws it.
 *
 *     stage *show = stage_create(&options, &host, &why);    failing here is wrong usage
 *     stage_load(show, options.model, 0, &why);
 *     for (;;) {
 *         ... input goes straight to stage_camera(show) ...
 *         const roam_shot *shot = stage_update(show, now);
 *         if (shot->flags & ROAM_SHOT_CHANGED) picture_draw(painter, show, &out, 1, NULL, &why);
 *     }
 *
 * Times are the camera's, whose clock stage_create starts at 0. Whatever is changed through the stage gets into a
 * recording, so change the camera's world, paths, viewpoints and targets in no other way. */
#ifndef APP_STAGE_STAGE_H
#define APP_STAGE_STAGE_H

#include "scene/scene.h"
#include "stage/options.h"

#include <roam/path.h>

typedef struct stage stage;

/* Any of it may be left 0. */
typedef struct stage_host {
    double width, height; /* the first viewport, which the home view has to fit */

    roam_write_fn *record; /* gets the trace */
    void *record_user;

    /* Called when the rigs are there, before --set is applied: the place for a file of settings. */
    bool (*configure)(void *user, roam_camera *cam, failure *why);
    void (*progress)(void *user, double share); /* of a load */
    void *user;
} stage_host;

/* Quick: it reads no file. The options are copied, though not their texts. NULL if it fails. */
stage *stage_create(const stage_options *options, const stage_host *host, failure *why);
void stage_destroy(stage *show);

/* Shows a model, or with NULL the built-in level, from its home. The first load also reads --character and --path, and
 * only it takes --view, --stand, --follow and --section. If it fails, the stage is as it was. */
bool stage_load(stage *show, const char *model, double time, failure *why);

/* Starts building the collider on another thread: call it once the first frame is up. Until that ends, picks miss, and
 * whatever needs the ground waits for it. A recording never misses, as its loads wait. */
void stage_prepare(stage *show);

/* Builds the collider now, or waits for it. False if it cannot be built, and the world is then not solid. */
bool stage_wait(stage *show, failure *why);

/* In place of roam_update. The shot's flags also cover the character, the model's animation and the section. */
const roam_shot *stage_update(stage *show, double time);

roam_camera *stage_camera(const stage *show);
const scene *stage_model(const stage *show); /* NULL before the first load */
roam_vec3 stage_up(const stage *show);

/* The rigs' ids run from 1 to the count, the main ones first. stage_rig gives 0 for an unknown name. */
int32_t stage_rig_count(const stage *show);
int32_t stage_rig(const stage *show, const char *name);

/* One line for the user about the live rig, such as that the model may need --unit, or that there is no path to play.
 * "" if there is nothing to say. It lasts until the next call. */
const char *stage_advice(stage *show);

/* From now until the next load, updates look through one of the model's cameras, and play the clip that moves it once,
 * from the time 0. */
bool stage_look_through(stage *show, const char *camera, double *duration, failure *why);

/* In place of stage_update: shows the shot of another camera, in a replay's world (trace_lines.h). */
struct world;
void stage_mirror(stage *show, const struct world *around, const roam_shot *shot, double time);

/* ---- The section ---- */

section stage_section(const stage *show);
void stage_set_section(stage *show, section cut);

/* The heights of the model's bottom (x) and top (y). */
roam_vec2 stage_heights(const stage *show);

/* ---- What `path` plays ---- */

/* Never NULL, though it may have no keys. It lasts until the next stage_set_path. */
const roam_path *stage_path(const stage *show);

/* The stage keeps a copy. NULL is a path with no keys. */
bool stage_set_path(stage *show, const roam_path *path, failure *why);

/* ---- What `views` steps through: the model's cameras or the level's, and then those saved since it was loaded ---- */

size_t stage_viewpoint_count(const stage *show);

/* Adds the latest shot's view, and returns its name; NULL if it fails. */
const char *stage_save_viewpoint(stage *show, failure *why);

#endif
