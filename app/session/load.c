/* Loading a model into a session. */
#include "builtin/level.h"
#include "files/path_file.h"
#include "session/internal.h"
#include "session/rigs.h"
#include "session/trace_lines.h"

#include <roam/rig.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* All that can fail in a load, gathered before anything is changed. */
typedef struct pending_load {
    loaded_model model;
    struct subject subject;
    viewpoints *views;
} pending_load;

static bool load_extras(struct session *session, failure *why) {
    if (!session->character) session->character = character_create(&session->options.character, &session->rules, why);
    if (!session->character || !session->options.path) return session->character != NULL;
    roam_path *const path = path_file_load(session->options.path, NULL, why);
    const bool is_set = path && session_set_path(session, path, why);
    roam_path_destroy(path);
    return is_set;
}

/* The home of these rigs depends on what is solid, and a recording must pick what its replay will. */
static bool needs_collider_at_once(const struct session *session) {
    const uint32_t needs = roam_rig_needs(session_camera(session), ROAM_LIVE);
    return session->host.record || (needs & (ROAM_NEEDS_WORLD | ROAM_NEEDS_BODY | ROAM_NEEDS_TARGET));
}

static bool prepare_load(struct session *session, const char *file, const char *follow, pending_load *next,
                         failure *why) {
    const scene_options how = {0, session->host.progress, session->host.user};
    if (!loaded_model_load(&next->model, file, &session->rules, &how, why)) return false;
    next->views = file ? viewpoints_of_model(next->model.scene) : viewpoints_of_level();
    if ((next->views || fail_with(why, "out of memory")) && subject_find(&next->subject, &next->model, follow, why) &&
        (!needs_collider_at_once(session) || collider_wait(next->model.collider, why)))
        return true;
    subject_release(&next->subject);
    free(next->views);
    loaded_model_release(&next->model);
    return false;
}

static void warn_of_unused_patterns(const struct session *session, const char *option, const text_list *patterns) {
    for (int i = 0; i < patterns->count; i++)
        if (!any_part_matches(session_model(session), patterns->items[i]) &&
            !any_part_matches(character_scene(session->character), patterns->items[i]))
            report_warning("%s '%s' matches no part", option, patterns->items[i]);
}

static void warn_of_unused_options(const struct session *session) {
    const character_options *const character = &session->options.character;
    bool names_clip = character->head_bone != NULL;
    for (int i = 0; i < GAIT_COUNT; i++) names_clip |= character->clips[i] != NULL;
    if (names_clip && !character->file) report_warning("clips and --head-bone have no effect without --character");
    if (session->draw_list.is_level && session->options.up && strcmp(session->options.up, "y") != 0)
        report_warning("--up has no effect on the built-in level");
    warn_of_unused_patterns(session, "--hide", &session->rules.hidden);
    warn_of_unused_patterns(session, "--passable", &session->rules.passable);
}

static void set_up_axis(const struct session *session, const loaded_model *loaded) {
    const char *const set = session_options_setting(&session->options, NULL, "up");
    const char *const given = set ? set : session->options.up;
    const char *const axis = !loaded->file ? "y" : given ? given : loaded->scene->up;
    char setting[32];
    snprintf(setting, sizeof setting, "up=%.*s", (int)strcspn(axis, " \t"), axis);
    roam_set(session_camera(session), ROAM_LIVE, setting);
}

/* 0 for that of the command line and the config file. One that was given for a model does not suit the level. */
static double unit_of(const struct session *session, const loaded_model *loaded, bool is_first) {
    const bool is_given = session->options.unit > 0 || session_options_setting(&session->options, NULL, "unit");
    if (!loaded->file) return is_given && !is_first ? 1 : 0;
    return is_given ? 0 : loaded->scene->unit;
}

/* The camera computes the home of a foreground too, by taking that for the whole for a moment. */
void session_choose_home(const struct session *session) {
    roam_camera *const cam = session_camera(session);
    const loaded_model *const loaded = &session->world.model;
    roam_home_view home = level_home();
    roam_box foreground;
    roam_set_home(cam, loaded->file ? NULL : &home);
    if (!loaded->file || !parts_foreground(&session->rules, loaded->scene, &loaded->bounds, &foreground)) return;
    roam_bounds(cam, &foreground);
    home = roam_get_home(cam);
    roam_bounds(cam, &loaded->bounds);
    roam_set_home(cam, &home);
}

static void set_starting_points(const struct session *session, bool is_first) {
    roam_camera *const cam = session_camera(session);
    const stand_option *const stand = &session->options.stand;
    if (is_first && stand->is_given) {
        roam_stand(cam, &stand->feet, stand->heading);
    } else if (session->draw_list.is_level) {
        const bool is_driving = roam_live_rig(cam) == rigs_find(cam, roam_drive()->name);
        const standing_point point = is_driving ? level_road() : level_stand();
        roam_stand(cam, &point.feet, point.heading);
    } else if (!is_first) {
        roam_stand(cam, NULL, 0);
    }
}

/* A camera never forgets a target, so one from an earlier model is moved to this one's subject, or to its middle. */
static void place_target(struct session *session, double time) {
    roam_camera *const cam = session_camera(session);
    session->has_sent_target |= session_offers_subject(session, cam);
    if (session->has_sent_target) roam_warp(cam, time, ROAM_LIVE, &session->subject.world_pose);
}

static void commit_load(struct session *session, const pending_load *next, double time, bool is_first) {
    roam_camera *const cam = session_camera(session);
    roam_advance(cam, time);
    movers_withdraw(session->world.model.movers, cam, time);
    session->world.waits = needs_collider_at_once(session) ? WAIT_ALWAYS : WAIT_NEVER;
    subject_release(&session->subject);
    session->subject = next->subject;
    session->plays_clips = false;
    session_lend_viewpoints(session, next->views);
    set_up_axis(session, &next->model);
    rigs_suit_unit(cam, &session->options, unit_of(session, &next->model, is_first), &session->scale);
    if (is_first) trace_note_character(cam, &session->options.character);
    trace_note_model(cam, next->model.file, &session->rules, is_first ? session->options.follow : NULL);
    world_set_model(&session->world, &next->model);
    movers_place(next->model.movers, cam, time, true);
    session->draw_list = (draw_list){.cam = cam,
                                     .model = next->model.scene,
                                     .loads = session->draw_list.loads + 1,
                                     .is_level = !next->model.file,
                                     .rules = &session->rules};
    session_set_section(session, is_first ? session->options.section : (struct section){0});
    session_choose_home(session);
    set_starting_points(session, is_first);
    place_target(session, time);
    roam_home(cam, time, 0);
    if (is_first && session->options.view && roam_restore_view(cam, time, session->options.view, 0) < 0)
        report_warning("--view has no effect: %s", roam_error(cam));
    session->model_camera = SCENE_NONE;
    session->knows_door_crossings = false;
    session->was_following = session->was_playing = session->is_target_stale = false;
    session->has_changed = true;
}

bool session_load(struct session *session, const char *model, double time, failure *why) {
    const bool is_first = !session_model(session);
    pending_load next = {0};
    if (is_first && !load_extras(session, why)) return false;
    if (!prepare_load(session, model, is_first ? session->options.follow : NULL, &next, why)) return false;
    commit_load(session, &next, time, is_first);
    if (is_first) warn_of_unused_options(session);
    return true;
}

void session_start_collider(struct session *session) {
    if (!session_model(session)) return;
    collider_start(session->world.model.collider);
    if (session->world.waits == WAIT_NEVER) session->world.waits = WAIT_UNLESS_PICKING;
}

bool session_wait_for_collider(struct session *session, failure *why) {
    session->world.waits = WAIT_ALWAYS;
    return !session_model(session) || collider_wait(session->world.model.collider, why);
}
