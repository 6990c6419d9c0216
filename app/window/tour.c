#include "window/tour.h"

#include "session/rigs.h"
#include "window/preview.h"

#include <roam/character.h>
#include <roam/rig.h>

#define KEPT_WITHIN 0.06 /* m: how far the curve through the kept keys may stray from the tour */
#define KEPT_DEGREES 6.0
#define LENS_TIME 0.6 /* s, from the tour's lens back to the user's */

enum { QUERIES_A_FRAME = 40000, STICK_PUSHED = 16000 };

/* ---- Ending ---- */

/* The character stands under the eye only if it is seen from its eyes. */
static int32_t rig_to_take_over(const struct viewer *viewer) {
    const uint32_t needs = roam_rig_needs(viewer->cam, viewer->tour.rig_before);
    if (needs & ROAM_NEEDS_BODY) return rigs_find(viewer->cam, roam_walk()->name);
    if (needs & (ROAM_NEEDS_TARGET | ROAM_NEEDS_PATH | ROAM_NEEDS_VIEWS))
        return rigs_find(viewer->cam, roam_first_person()->name);
    return viewer->tour.rig_before;
}

static void hand_over_view(struct viewer *viewer) {
    roam_camera *const cam = viewer->cam;
    const double now = viewer_now();
    const roam_view view = viewer->shot->view;
    roam_switch(cam, now, rig_to_take_over(viewer), 0);
    roam_set_view(cam, now, &view, 0);
    roam_set_fov(cam, now, rigs_option(cam, ROAM_LIVE, "fov"), LENS_TIME);
}

void tour_stop(struct viewer *viewer) {
    const tour_state state = viewer->tour.state;
    viewer->tour.state = TOUR_NONE;
    if (state == TOUR_PLANNING) viewer_show_message(viewer, "the tour is called off");
    if (state != TOUR_PLAYING) return;
    const int32_t path_rig = session_path_rig(viewer->session);
    if (roam_live_rig(viewer->cam) == path_rig) hand_over_view(viewer);
    roam_set_number(viewer->cam, path_rig, "loop", viewer->tour.loop_before);
    preview_take_keys(viewer);
}

void tour_or_preview_stop(struct viewer *viewer) {
    tour_stop(viewer);
    preview_stop(viewer);
}

/* The function keys are for the window and its picture, but for the one that goes to a view. */
static bool leaves_tour_alone(SDL_Scancode key) {
    return key == SDL_SCANCODE_T || (key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI) ||
           (key >= SDL_SCANCODE_F1 && key <= SDL_SCANCODE_F12 && key != SDL_SCANCODE_F3);
}

static bool takes_over(const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN: return !event->key.repeat && !leaves_tour_alone(event->key.keysym.scancode);
    case SDL_CONTROLLERAXISMOTION: return abs(event->caxis.value) > STICK_PUSHED;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEWHEEL:
    case SDL_FINGERDOWN:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_DROPFILE: return true;
    default: return false;
    }
}

void tour_yield(struct viewer *viewer, const SDL_Event *event) {
    if (takes_over(event)) tour_stop(viewer);
}

/* ---- Playing and keeping ---- */

static void play_tour(struct viewer *viewer, const roam_route *route) {
    roam_camera *const cam = viewer->cam;
    const int32_t path_rig = session_path_rig(viewer->session);
    failure why;
    if (!session_set_path(viewer->session, route->path, &why)) {
        viewer_show_message(viewer, "%s", why.text);
        return;
    }
    viewer->tour = (struct tour){TOUR_PLAYING, false, roam_live_rig(cam), rigs_option(cam, path_rig, "loop")};
    roam_switch(cam, viewer_now(), path_rig, 0);
    roam_set(cam, path_rig, "loop=once paused=0 position=0");
    viewer_show_message(viewer, "a tour of %.0f s; any key takes over, and shift+t keeps it as keyframes",
                        roam_path_duration(route->path, NULL));
}

static void keep_tour(struct viewer *viewer, const roam_path *path) {
    keyframes *const keys = &viewer->keyframes;
    failure notice, why;
    const bool had_keys = keyframes_rescue(keys, viewer->model, &notice);
    const double within = KEPT_WITHIN * rigs_option(viewer->cam, ROAM_LIVE, "unit");
    if (keyframes_adopt(keys, path, within, KEPT_DEGREES, &why))
        viewer_show_message(viewer, "the tour is now %d keyframes%s%s", keyframes_count(keys), had_keys ? "; " : "",
                            had_keys ? notice.text : "");
    else
        viewer_show_message(viewer, "%s", why.text);
    viewer->has_warned = false;
    preview_take_keys(viewer);
}

/* ---- Planning ---- */

/* It starts where the character stands, if that is about and can. */
static void plan_tour(struct viewer *viewer, bool is_to_keep) {
    preview_stop(viewer);
    const bool has_start = (roam_rig_needs(viewer->cam, ROAM_LIVE) & ROAM_NEEDS_BODY) && viewer->shot->body;
    if ((has_start && roam_plan_tour(viewer->planner, &viewer->shot->body->feet, 0) >= 0) ||
        roam_plan_tour(viewer->planner, NULL, 0) >= 0)
        viewer->tour = (struct tour){.state = TOUR_PLANNING, .is_to_keep = is_to_keep};
    else
        viewer_show_message(viewer, "%s", roam_error(viewer->cam));
}

void tour_toggle(struct viewer *viewer) {
    if (viewer->tour.state == TOUR_NONE)
        plan_tour(viewer, false);
    else
        tour_stop(viewer);
}

void tour_keep(struct viewer *viewer) {
    if (viewer->tour.state == TOUR_NONE) plan_tour(viewer, true);
    viewer->tour.is_to_keep = true;
    if (viewer->tour.state != TOUR_PLAYING) return;
    tour_stop(viewer);
    keep_tour(viewer, roam_plan(viewer->planner, 0)->path);
}

static void plan_on(struct viewer *viewer) {
    const roam_route *const route = roam_plan(viewer->planner, QUERIES_A_FRAME);
    if (route->status == ROAM_ROUTE_PLANNING) {
        viewer_show_message(viewer, "planning a tour: %.0f%%", 100 * route->progress);
        return;
    }
    viewer->tour.state = TOUR_NONE;
    if (route->status < 0)
        viewer_show_message(viewer, "%s", roam_error(viewer->cam));
    else if (viewer->tour.is_to_keep)
        keep_tour(viewer, route->path);
    else
        play_tour(viewer, route);
}

static bool has_played_out(const struct viewer *viewer) {
    return roam_live_rig(viewer->cam) != session_path_rig(viewer->session) ||
           rigs_option(viewer->cam, ROAM_LIVE, "position") >= roam_path_duration(session_path(viewer->session), NULL);
}

void tour_follow(struct viewer *viewer) {
    if (viewer->tour.state == TOUR_PLANNING)
        plan_on(viewer);
    else if (viewer->tour.state == TOUR_PLAYING && has_played_out(viewer))
        tour_stop(viewer);
}
