/* Creating a session, and changing its section, path and viewpoints. */
#include "session/internal.h"
#include "session/rigs.h"
#include "session/trace_lines.h"

#include <roam/math.h>
#include <roam/trace.h>
#include <stdlib.h>

/* ---- Creating ---- */

static bool set_up_camera(struct session *session, failure *why) {
    roam_camera *const cam = session->world.cam = roam_create(NULL);
    const session_host *const host = &session->host;
    if (!cam) return fail_with(why, "out of memory");
    if (host->record) roam_record(cam, host->record, host->record_user);
    if (host->width > 0) roam_viewport(cam, host->width, host->height);
    session->rig_count = rigs_add(cam, why);
    return session->rig_count > 0 && (!host->configure || host->configure(host->user, cam, why)) &&
           rigs_configure(cam, &session->options, why) && session_set_path(session, NULL, why);
}

struct session *session_create(const session_options *options, const session_host *host, failure *why) {
    struct session *const session = calloc(1, sizeof *session);
    if (session) {
        session->options = *options;
        session->host = *host;
        session->model_camera = SCENE_NONE;
        session->rules = (part_rules){true, options->hidden, options->passable, !options->is_still};
    }
    if (session ? set_up_camera(session, why) : fail_with(why, "out of memory")) return session;
    session_destroy(session);
    return NULL;
}

void session_destroy(struct session *session) {
    if (!session) return;
    roam_destroy(session->world.cam);
    subject_release(&session->subject);
    character_destroy(session->character);
    free(session->views);
    free(session->door_crossings);
    roam_path_destroy(session->path);
    loaded_model_release(&session->world.model);
    free(session);
}

/* ---- What it holds ---- */

roam_camera *session_camera(const struct session *session) {
    return session->world.cam;
}

const scene *session_model(const struct session *session) {
    return session->world.model.scene;
}

roam_vec3 session_up(const struct session *session) {
    return roam_local_axes(session_camera(session), roam_vec(0, 0, 0)).up;
}

int32_t session_rig_count(const struct session *session) {
    return session->rig_count;
}

/* A user who steers the character under a rig that follows something wants to see the character. */
bool session_offers_subject(const struct session *session, const roam_camera *cam) {
    if (session->subject.is_named) return true;
    return subject_moves(&session->subject) && !rigs_needing(cam, ROAM_NEEDS_TARGET | ROAM_NEEDS_BODY);
}

bool session_shows_character(const struct session *session, const roam_camera *cam) {
    const uint32_t needs = roam_rig_needs(cam, ROAM_LIVE);
    if (needs & ROAM_NEEDS_BODY) return true;
    return (needs & ROAM_NEEDS_TARGET) && !session->has_sent_target && !session_offers_subject(session, cam);
}

struct section session_section(const struct session *session) {
    return session->world.section;
}

void session_set_section(struct session *session, struct section section) {
    if (!section.is_on && !session->world.section.is_on) return;
    trace_note_section(session_camera(session), section);
    world_set_section(&session->world, section);
    movers_restore(session->world.model.movers, session_camera(session));
    session->has_changed = true;
}

roam_vec2 session_heights(const struct session *session) {
    const loaded_model *const loaded = &session->world.model;
    if (!loaded->has_bounds) return (roam_vec2){0, 0};
    const double a = roam_dot(loaded->bounds.low, session_up(session)),
                 b = roam_dot(loaded->bounds.high, session_up(session));
    return (roam_vec2){fmin(a, b), fmax(a, b)};
}

const roam_path *session_path(const struct session *session) {
    return session->path;
}

static roam_path *copy_of(const roam_path *path) {
    roam_path *const copy = roam_path_create(NULL);
    for (int32_t i = 0; copy && path && i < roam_path_count(path); i++) {
        if (roam_path_copy_key(copy, roam_path_keys(path)[i].time, path, i) >= 0) continue;
        roam_path_destroy(copy);
        return NULL;
    }
    return copy;
}

roam_path *session_copy_path(const struct session *session) {
    return copy_of(session->path);
}

bool session_set_path(struct session *session, const roam_path *path, failure *why) {
    roam_camera *const cam = session_camera(session);
    roam_path *const copy = copy_of(path);
    if (!copy) return fail_with(why, "out of memory");
    if (roam_lend_path(cam, session_path_rig(session), copy) < 0) {
        roam_path_destroy(copy);
        return fail_with(why, "%s", roam_error(cam));
    }

    /* The rigs after the one that plays it, such as the rail. */
    for (int32_t rig = session_path_rig(session) + 1; rig <= session->rig_count; rig++)
        if (roam_rig_needs(cam, rig) & ROAM_NEEDS_PATH) roam_lend_path(cam, rig, copy);
    roam_path_destroy(session->path);
    session->path = copy;
    session->knows_door_crossings = false;
    return true;
}

int32_t session_path_rig(const struct session *session) {
    return rigs_needing(session_camera(session), ROAM_NEEDS_PATH);
}

roam_path_style session_path_style(const struct session *session) {
    roam_camera *const cam = session_camera(session);
    const int32_t rig = session_path_rig(session);
    const uint32_t flags = (rigs_option(cam, rig, "spline") != 0 ? ROAM_PATH_SPLINE : 0U) |
                           (rigs_option(cam, rig, "constant_speed") != 0 ? ROAM_PATH_CONSTANT_SPEED : 0U) |
                           (rigs_option(cam, rig, "closed") != 0 ? ROAM_PATH_CLOSED : 0U);
    return (roam_path_style){.size = sizeof(roam_path_style),
                             .flags = flags,
                             .ease_in = rigs_option(cam, rig, "ease_in"),
                             .ease_out = rigs_option(cam, rig, "ease_out"),
                             .up = session_up(session)};
}

/* If the camera refuses the new list, it must still let go of the old one, which is freed. */
void session_lend_viewpoints(struct session *session, viewpoints *views) {
    roam_camera *const cam = session_camera(session);
    const int32_t rig = rigs_needing(cam, ROAM_NEEDS_VIEWS);
    if (roam_lend_views(cam, rig, views->items, views->count) < 0) {
        report_warning("the model's cameras are left out: %s", roam_error(cam));
        roam_lend_views(cam, rig, NULL, 0);
        views->count = views->saved = 0;
    }
    free(session->views);
    session->views = views;
}

size_t session_viewpoint_count(const struct session *session) {
    return session->views ? session->views->count : 0;
}

const char *session_save_viewpoint(struct session *session, failure *why) {
    viewpoints *const longer = session->views ? viewpoints_with(session->views, &session->shot.view) : NULL;
    if (!longer) {
        fail_with(why, "cannot save the view: %s", session->views ? "out of memory" : "there is no model");
        return NULL;
    }
    const char *const name = longer->items[longer->count - 1].name;
    session_lend_viewpoints(session, longer);
    return name;
}
