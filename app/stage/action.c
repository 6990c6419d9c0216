/* What happens on a stage from one shot to the next. */
#include "files/camera_path.h"
#include "stage/inside.h"
#include "stage/roster.h"

#include <roam/character.h>
#include <roam/math.h>

/* After a rest the window's next frame may come much later, and that time was not spent moving. */
static double time_spent(const stage *show, double time, bool was_moving) {
    return was_moving ? fmax(0, time - show->time) : 0;
}

/* Each of them, so that it is up to date when the user switches to it; the live one last, as its sample ends a step. */
void stage_send_subject(stage *show, double time, bool has_jumped) {
    roam_camera *const cam = stage_camera(show);
    for (int32_t rig = 1; rig <= show->rig_count + 1; rig++) {
        const int32_t id = rig <= show->rig_count ? rig : ROAM_LIVE;
        if (!roster_is_among(cam, id, FOLLOWING_RIGS) || id == stage_rig(show, roam_rig_name(cam, ROAM_LIVE))) continue;
        if (has_jumped)
            roam_warp(cam, time, id, &show->star.place);
        else
            roam_target(cam, time, id, &show->star.place, NULL);
    }
}

/* Returns whether the subject jumped. */
static bool move_subject(stage *show, const roam_camera *cam, double time) {
    const bool is_following = subject_moves(&show->star) && roster_is_among(cam, ROAM_LIVE, FOLLOWING_RIGS);
    const double dt = time_spent(show, time, show->was_following);
    show->was_following = is_following;
    show->has_changed |= is_following;
    return is_following && subject_advance(&show->star, dt);
}

#define DOOR_REACH 0.6 /* heights of the character */

static void move_character(stage *show, const world *around, double time) {
    player *const seen = &show->seen.players[PLAYER_CHARACTER];
    const bool was_there = seen->model != NULL;
    const bool is_there = show->shot.body && roster_is_among(around->cam, ROAM_LIVE, CHARACTER_RIGS);
    const double dt = time_spent(show, time, show->was_acting);
    roam_mesh *const ground = around->place.solid ? collider_peek(around->place.solid) : NULL;
    *seen = (player){0};
    const bool is_acting = is_there && performer_act(show->hero, &show->shot, ground, dt, seen);
    const bool is_busy = is_there && (show->shot.flags & ROAM_SHOT_MOVING);
    show->has_changed |= is_acting || is_busy || show->was_acting || is_there != was_there;
    show->was_acting = is_acting || is_busy;
}

static const roam_shot *take_shot(stage *show, const world *around, const roam_shot *shot, double time) {
    show->shot = *shot;
    if (stage_model(show)) {
        move_character(show, around, time);
        subject_show(&show->star, &show->seen);
    }
    show->seen.cam = around->cam;
    show->seen.view = shot->view;
    show->seen.cut = around->cut;
    const bool is_walking = shot->body && roster_is_among(around->cam, ROAM_LIVE, CHARACTER_RIGS);
    show->seen.door_reach = is_walking ? DOOR_REACH * shot->body->height : 0;
    if (is_walking) show->seen.visitor = shot->body->eyes;
    if (show->has_changed) show->shot.flags |= ROAM_SHOT_CHANGED;
    if (show->was_following || show->was_acting) show->shot.flags |= ROAM_SHOT_MOVING;
    show->has_changed = false;
    show->time = fmax(show->time, time);
    return &show->shot;
}

/* Making a path of it finds a wrong name, or a pose out of range, before the first frame. */
bool stage_look_through(stage *show, const char *camera, double *duration, failure *why) {
    const scenery *const place = &show->around.place;
    roam_path *const trial = camera_path(place->model, camera, scenery_name(place), why);
    if (!trial) return false;
    roam_path_destroy(trial);
    const int32_t through = scene_find_camera(place->model, camera);
    if (!subject_choose(&show->star, place->model, place->model->cameras[through].node, why)) return false;
    show->through = through;
    *duration = show->star.duration;
    return roam_switch(stage_camera(show), show->time, stage_rig(show, "trackball"), 0) >= 0;
}

/* A trackball takes any roll, and either projection. */
static void look_through(stage *show, double time) {
    subject_seek(&show->star, time);
    const roam_view view = view_of_camera(&stage_model(show)->cameras[show->through],
                                          scene_pose_of_camera(show->star.pose, show->through));
    roam_set_view(stage_camera(show), time, &view, 0);
}

const roam_shot *stage_update(stage *show, double time) {
    roam_camera *const cam = stage_camera(show);
    if (show->through != SCENE_NONE) look_through(show, time);
    const bool has_jumped = move_subject(show, cam, time);
    if (show->was_following) stage_send_subject(show, time, has_jumped);
    return take_shot(show, &show->around, roam_update(cam, time), time);
}

void stage_mirror(stage *show, const world *around, const roam_shot *shot, double time) {
    move_subject(show, around->cam, time);
    take_shot(show, around, shot, time);
}

const sight *stage_sight(const stage *show) {
    return &show->seen;
}
