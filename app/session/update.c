/* Moving a session on from one shot to the next. */
#include "files/camera_path.h"
#include "scene/box.h"
#include "scene/key_times.h"
#include "session/internal.h"
#include "session/rigs.h"
#include "session/trace_lines.h"

#include <roam/character.h>
#include <roam/rig.h>
#include <roam/route.h>
#include <stdlib.h>

/* After a rest the window's next frame may come much later, and that time was not spent moving. */
static double time_spent(const struct session *session, double time, bool was_moving) {
    return was_moving ? fmax(0, time - session->time) : 0;
}

static bool follows_subject(const struct session *session, const roam_camera *cam) {
    return (roam_rig_needs(cam, ROAM_LIVE) & ROAM_NEEDS_TARGET) && subject_moves(&session->subject) &&
           session_offers_subject(session, cam);
}

/* Returns whether the subject jumped. */
static bool move_subject(struct session *session, const roam_camera *cam, double time) {
    const bool is_following = follows_subject(session, cam);
    const double dt = time_spent(session, time, session->was_following);
    const bool was_stale = session->is_target_stale;
    session->was_following = is_following;
    session->has_changed |= is_following;
    session->is_target_stale = !is_following && (was_stale || (session->was_playing && session->subject.is_moved));
    return is_following && (subject_advance(&session->subject, session->world.model.pose, dt) || was_stale);
}

/* ---- The model's clips ---- */

static void show_pose(struct session *session) {
    session->draw_list.pose = session->world.model.pose;
    session->draw_list.poses++;
}

/* Beyond the outer bounds the far plane would cut a mover off, and its rider would be taken to have fallen out. They
 * grow with room to spare, so that they seldom have to. */
static void keep_movers_in_bounds(struct world *world) {
    roam_box *const outer = &world->model.outer_bounds;
    const roam_box needed = box_joined(*outer, movers_bounds(world->model.movers));
    if (!world->model.has_bounds || box_diagonal(needed) == box_diagonal(*outer)) return;
    *outer = (roam_box){roam_lerp(needed.high, needed.low, 1.1), roam_lerp(needed.low, needed.high, 1.1)};
    roam_outer_bounds(world->cam, outer);
}

void session_play_to(struct session *session, playhead to, double time) {
    struct world *const world = &session->world;
    const bool leaves_rest = !world->has_played;
    trace_note_play(world->cam, to);
    world_play(world, to);
    movers_place(world->model.movers, world->cam, time, leaves_rest);
    keep_movers_in_bounds(world);
    show_pose(session);
}

/* They play for a walker and for a follower. Otherwise the model holds still, so that the viewer can sleep. */
static void play_clips(struct session *session, const roam_camera *cam, double time) {
    const struct world *const world = &session->world;
    if (!world->model.pose) return;
    const bool is_following = follows_subject(session, cam);
    const bool is_playing =
        is_following || session->plays_clips || (world->model.movers && session_shows_character(session, cam));
    const playhead to = {world->played.time + time_spent(session, time, is_playing && session->was_playing), SCENE_NONE,
                         is_following ? session->subject.node : SCENE_NONE};
    if (is_playing || session->was_playing) session_play_to(session, to, time);
    session->was_playing = is_playing;
}

bool session_has_clips(const struct session *session) {
    return session->world.model.pose != NULL;
}

bool session_plays_clips(const struct session *session) {
    return session->plays_clips;
}

void session_play_clips(struct session *session, bool always) {
    session->plays_clips = always;
}

void session_seek_clips(struct session *session, double seconds, double time) {
    if (session_has_clips(session)) session_play_to(session, (playhead){seconds, SCENE_NONE, SCENE_NONE}, time);
    session->was_playing = false;
}

/* Whether a replay's movers stand for this session's nodes: `roam render` may be given another model. */
static bool shares_movers(const struct session *session, const struct world *other) {
    const scene *const ours = session_model(session), *const theirs = other->model.scene;
    return session->world.model.movers && other->model.movers && ours->node_count == theirs->node_count &&
           ours->triangle_count == theirs->triangle_count;
}

static void copy_pose(struct session *session, const struct world *other) {
    if (!other->has_played) return;
    scene_pose_loop(session->world.model.pose, other->played.time);
    movers_pose_as_seen(other->model.movers, other->cam, session->world.model.pose);
    show_pose(session);
}

/* ---- The character ---- */

/* The character knows only the ground that is still. In a jump its shadow falls on a mover, if one is above that. */
static void lift_shadow(const struct world *world, const roam_body *body, actor_model *actor) {
    const roam_vec3 up = roam_up_of(body->pose.orientation), above = roam_along(body->feet, up, body->radius);
    const roam_query ray = {.origin = above,
                            .direction = roam_scaled(up, -1),
                            .length = body->ground ? INFINITY : roam_distance(above, actor->shadow_centre),
                            .mask = ROAM_MASK_BODY};
    roam_hit hit;
    if (!body->on_ground && movers_cast(world->model.movers, world->cam, ray, &hit)) actor->shadow_centre = hit.point;
}

static void move_character(struct session *session, const struct world *world, double time) {
    actor_model *const actor = &session->draw_list.actors[ACTOR_CHARACTER];
    const bool was_drawn = actor->model != NULL;
    const bool is_leaving = was_drawn && (session->shot.flags & ROAM_SHOT_ANIMATING); /* it stays to the blend's end */
    const bool is_drawn = session->shot.body && (is_leaving || session_shows_character(session, world->cam));
    const double dt = time_spent(session, time, session->was_animating);
    roam_mesh *const ground = world->model.collider ? collider_peek(world->model.collider) : NULL;
    *actor = (actor_model){0};
    const bool is_animating = is_drawn && character_animate(session->character, &session->shot, ground, dt, actor);
    if (is_drawn) lift_shadow(world, session->shot.body, actor);
    const bool is_busy = is_drawn && (session->shot.flags & ROAM_SHOT_MOVING);
    session->has_changed |= is_animating || is_busy || session->was_animating || is_drawn != was_drawn;
    session->was_animating = is_animating || is_busy;
}

/* ---- Doors ---- */

#define DOOR_REACH 0.6     /* heights of the character */
#define EYE_DOOR_REACH 0.7 /* m */

static void follow_path_through_doors(struct session *session, double unit, door_traffic *traffic) {
    if (!session->knows_door_crossings) {
        const roam_path_style style = session_path_style(session);
        free(session->door_crossings);
        session->door_crossings = doors_crossed_by(session_model(session), session->path, &style, unit);
        session->knows_door_crossings = true;
    }
    traffic->crossings = session->door_crossings;
    traffic->playhead = rigs_option(session_camera(session), ROAM_LIVE, "position");
}

/* An eye that orbits has come to look at a door, not to pass it. */
static door_traffic traffic_at_doors(struct session *session, roam_camera *cam) {
    const roam_shot *const shot = &session->shot;
    const roam_vec3 eye = shot->view.pose.position;
    if (shot->body && session->draw_list.actors[ACTOR_CHARACTER].model)
        return (door_traffic){.eye = eye, .walker = shot->body->eyes, .reach = DOOR_REACH * shot->body->height};
    const int32_t live = roam_live_rig(cam);
    const bool is_passing = (roam_rig_needs(cam, live) & ROAM_NEEDS_PATH) || session->model_camera != SCENE_NONE ||
                            live == rigs_find(cam, roam_first_person()->name) || (shot->flags & ROAM_SHOT_ANIMATING) ||
                            roam_going(cam, NULL) == ROAM_ROUTE_GOING;
    if (!is_passing || !session_model(session)) return (door_traffic){0};
    const double unit = rigs_option(cam, live, "unit");
    door_traffic traffic = {.eye = eye, .walker = eye, .reach = EYE_DOOR_REACH * unit};
    if (cam == session_camera(session) && live == session_path_rig(session))
        follow_path_through_doors(session, unit, &traffic);
    return traffic;
}

/* ---- The shot ---- */

static const roam_shot *accept_shot(struct session *session, const struct world *world, const roam_shot *shot,
                                    double time) {
    session->shot = *shot;
    if (session_model(session)) {
        move_character(session, world, time);
        subject_add_to_draw_list(&session->subject, &session->draw_list);
    }
    session->draw_list.cam = world->cam;
    session->draw_list.view = shot->view;
    session->draw_list.section = world->section;
    session->draw_list.traffic = traffic_at_doors(session, world->cam);
    if (session->has_changed) session->shot.flags |= ROAM_SHOT_CHANGED;
    if (session->was_following || session->was_playing || session->was_animating)
        session->shot.flags |= ROAM_SHOT_MOVING;
    session->has_changed = false;
    session->time = fmax(session->time, time);
    return &session->shot;
}

/* Making a path of it finds a wrong name, or a pose out of range, before the first frame. */
bool session_look_through(struct session *session, const char *camera, double *duration, failure *why) {
    const loaded_model *const loaded = &session->world.model;
    roam_path *const trial = camera_path(loaded->scene, camera, loaded_model_name(loaded), why);
    if (!trial) return false;
    roam_path_destroy(trial);
    session->model_camera = scene_find_camera(loaded->scene, camera);
    *duration = scene_motion_duration(loaded->scene, loaded->scene->cameras[session->model_camera].node);
    roam_camera *const cam = session_camera(session);
    return roam_switch(cam, session->time, rigs_find(cam, roam_trackball()->name), 0) >= 0;
}

/* A trackball takes any roll, and either projection. */
static void look_through(struct session *session, double time) {
    const loaded_model *const loaded = &session->world.model;
    const scene_camera *const camera = &loaded->scene->cameras[session->model_camera];
    const int32_t clip = loaded->pose ? scene_clip_moving(loaded->scene, camera->node) : SCENE_NONE;
    if (clip != SCENE_NONE) session_play_to(session, (playhead){time, clip, SCENE_NONE}, time);
    const roam_view view = view_of_camera(
        camera, clip == SCENE_NONE ? camera->pose : scene_pose_of_camera(loaded->pose, session->model_camera));
    roam_set_view(session_camera(session), time, &view, 0);
}

const roam_shot *session_update(struct session *session, double time) {
    roam_camera *const cam = session_camera(session);
    if (session->model_camera != SCENE_NONE)
        look_through(session, time);
    else
        play_clips(session, cam, time);
    const bool has_jumped = move_subject(session, cam, time);
    if (has_jumped)
        roam_warp(cam, time, ROAM_LIVE, &session->subject.world_pose);
    else if (session->was_following)
        roam_target(cam, time, ROAM_LIVE, &session->subject.world_pose, NULL);
    const roam_shot *const shot = roam_update(cam, time);
    session->has_changed |= session->was_playing && movers_stir_view(session->world.model.movers, cam, &shot->view);
    return accept_shot(session, &session->world, shot, time);
}

void session_update_from_replay(struct session *session, const struct world *world, const roam_shot *shot,
                                double time) {
    if (shares_movers(session, world))
        copy_pose(session, world);
    else
        play_clips(session, world->cam, time);
    move_subject(session, world->cam, time);
    accept_shot(session, world, shot, time);
}

const draw_list *session_draw_list(const struct session *session) {
    return &session->draw_list;
}
