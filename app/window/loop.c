#include "window/loop.h"

#include "panels/panels.h"
#include "window/density.h"
#include "window/file_names.h"
#include "window/open_files.h"
#include "window/overlay.h"
#include "window/preview.h"
#include "window/shortcuts.h"
#include "window/signals.h"
#include "window/tour.h"

#include <math.h>
#include <roam/sdl2.h>

#define REST_BEFORE_BEST 0.2 /* s; a slow antialiased frame must not fall in a pause of a drag */
#define CAPTURE_DELAY 0.45   /* s, for the second half of a double click, which needs the pointer where it is */
#define CLICK_RADIUS 4.0     /* points */

/* ---- Events ---- */

static void note_device(struct viewer *viewer, uint32_t device) {
    viewer->is_overlay_stale |= viewer->shows_help && !(viewer->devices & device);
    viewer->devices |= device;
}

static void take_window_event(struct viewer *viewer, const SDL_WindowEvent *change) {
    switch (change->event) {
    case SDL_WINDOWEVENT_EXPOSED: viewer->is_overlay_stale = true; break;
    case SDL_WINDOWEVENT_SIZE_CHANGED: viewer->is_scene_stale = true; break;
    case SDL_WINDOWEVENT_DISPLAY_CHANGED:
        viewer->screen.density = density_of(viewer->screen.window);
        viewer->is_scene_stale = true;
        break;
    case SDL_WINDOWEVENT_FOCUS_LOST: preview_end_scrub(viewer); break;
    default: break;
    }
}

/* A click captures the pointer, unless there is a panel that needs it. A drag and a double click do not. */
static void note_click(struct viewer *viewer, const SDL_MouseButtonEvent *button) {
    viewer->is_right_click = button->button == SDL_BUTTON_RIGHT;
    if (viewer->may_capture || viewer->panel != PANEL_NONE || viewer->is_right_click) return;
    viewer->captures_at = button->clicks > 1 ? 0 : viewer_now() + CAPTURE_DELAY;
    viewer->clicked_at = (roam_vec2){button->x, button->y};
}

static void note_motion(struct viewer *viewer, const SDL_MouseMotionEvent *motion) {
    if (!motion->state) return;
    viewer->is_right_click = false;
    if (hypot(motion->x - viewer->clicked_at.x, motion->y - viewer->clicked_at.y) > CLICK_RADIUS)
        viewer->captures_at = 0;
}

/* A right click frees it again, in a rig that has no use for that. */
static void note_release(struct viewer *viewer, const SDL_MouseButtonEvent *button) {
    if (button->button == SDL_BUTTON_RIGHT && viewer->is_right_click && !viewer_rig_binds(viewer, "right-button"))
        viewer_allow_capture(viewer, false);
}

/* The rig has the first claim on a key, so a user may bind any. */
static void take_event(struct viewer *viewer, const SDL_Event *event) {
    if (panels_take(viewer, event)) {
        viewer_open_pending(viewer);
        return;
    }
    if (event->type == SDL_KEYDOWN && viewer_press_chord(viewer, &event->key)) return;
    tour_yield(viewer, event);
    if (overlay_take(viewer, event)) return;
    const bool is_used = roam_sdl2_event(viewer->cam, event) > 0;
    hint_note(&viewer->hint, event, viewer_now());
    switch (event->type) {
    case SDL_QUIT: viewer_quit(viewer); break;
    case SDL_WINDOWEVENT: take_window_event(viewer, &event->window); break;
    case SDL_MOUSEBUTTONDOWN: note_click(viewer, &event->button); break;
    case SDL_MOUSEBUTTONUP: note_release(viewer, &event->button); break;
    case SDL_MOUSEMOTION: note_motion(viewer, &event->motion); break;
    case SDL_FINGERDOWN: note_device(viewer, ROAM_DEVICE_TOUCH); break;
    case SDL_CONTROLLERDEVICEADDED: note_device(viewer, ROAM_DEVICE_GAMEPAD); break;
    case SDL_KEYDOWN:
        viewer->uses_panels = false;
        if (!is_used) viewer_press(viewer, &event->key);
        break;
    case SDL_DROPFILE:
        viewer_open_file(viewer, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT: SDL_free(event->drop.file); break;
    default: break;
    }
}

/* When there is something to do even if no event comes. */
static double next_deadline(const struct viewer *viewer) {
    if ((viewer->shot->flags & ROAM_SHOT_MOVING) || viewer->tour.state != TOUR_NONE || viewer->captures_at > 0 ||
        viewer->video.encoder || (viewer->hint.gone_at > 0 && viewer->hint_opacity > 0))
        return 0;
    return fmin(viewer->is_scene_rough ? viewer->changed_at + REST_BEFORE_BEST : INFINITY,
                viewer->message.text[0] ? viewer->message_until : INFINITY);
}

static bool wait_for_event(SDL_Event *event, double until) {
    const double milliseconds = 1000 * (until - viewer_now());
    if (isinf(until)) return SDL_WaitEvent(event);
    return milliseconds > 0 ? SDL_WaitEventTimeout(event, (int)ceil(milliseconds)) : SDL_PollEvent(event);
}

/* Where swapping does not wait for the display, `earliest` keeps frames from being drawn that nobody would see. */
static void take_events(struct viewer *viewer, double earliest) {
    SDL_Event event;
    for (double until = fmax(next_deadline(viewer), earliest); wait_for_event(&event, until); until = earliest)
        take_event(viewer, &event);
}

/* ---- Frames ---- */

static void follow_going(struct viewer *viewer) {
    const int32_t going = roam_going(viewer->cam, NULL);
    if (going == viewer->shown_going) return;
    viewer->shown_going = going;
    viewer->is_overlay_stale = true;
    if (going == ROAM_ROUTE_NO_WAY) viewer_show_message(viewer, "there is no way to get nearer");
    if (going < 0) viewer_show_message(viewer, "there is not enough memory to find a way");
}

static void follow_hint(struct viewer *viewer) {
    hint_follow(&viewer->hint, viewer->cam, SDL_GetRelativeMouseMode());
    const double opacity = hint_opacity(&viewer->hint, viewer_now());
    viewer->is_overlay_stale |= opacity != viewer->hint_opacity;
    viewer->hint_opacity = opacity;
}

static void update(struct viewer *viewer) {
    if (viewer->captures_at > 0 && viewer_now() >= viewer->captures_at) viewer_allow_capture(viewer, true);
    tour_follow(viewer);
    if (viewer->tour.state == TOUR_PLANNING) return; /* so that doors and lifts stay where the plan finds them */
    viewer->shot = session_update(viewer->session, viewer_now());
    viewer->is_scene_stale |= (viewer->shot->flags & ROAM_SHOT_CHANGED) != 0;
    if (viewer->shot->rig != viewer->shown_rig || viewer->is_model_new) {
        viewer->shown_rig = viewer->shot->rig;
        viewer->is_scene_stale = true;
        viewer->may_capture = !viewer->uses_panels && viewer->panel == PANEL_NONE;
        const char *const advice = session_advice(viewer->session);
        if (*advice && !(viewer->is_model_new && viewer->message.text[0])) viewer_show_message(viewer, "%s", advice);
    }
    preview_follow(viewer);
    follow_going(viewer);
    const bool was_captured = SDL_GetRelativeMouseMode();
    roam_sdl2_obey(viewer->shot, viewer->screen.window, viewer->may_capture);
    viewer->is_overlay_stale |= was_captured != (bool)SDL_GetRelativeMouseMode();
    follow_hint(viewer);
    if (viewer->message.text[0] && viewer_now() >= viewer->message_until) {
        viewer->message.text[0] = '\0';
        viewer->is_overlay_stale = true;
    }
}

static bool draw_scene(struct viewer *viewer, quality wanted, failure *why) {
    const int samples = wanted == QUALITY_BEST ? viewer->samples : wanted == QUALITY_DRAFT ? TARGET_DRAFT : 0;
    const double began = viewer_now();
    if (!screen_draw_scene(&viewer->screen, viewer->session, samples, preview_lines(viewer), why)) return false;
    quality_note_frame(&viewer->quality, wanted, viewer_now() - began);
    viewer->is_scene_rough = samples != viewer->samples;
    viewer->is_scene_stale = false;
    viewer->is_overlay_stale = true;
    return true;
}

static void set_title(struct viewer *viewer) {
    char title[PATH_MAX];
    snprintf(title, sizeof title, "%s%s - %s - roam", viewer->keyframes.is_unsaved ? "*" : "",
             name_of_model(viewer->model), roam_rig_name(viewer->cam, ROAM_LIVE));
    if (strcmp(title, SDL_GetWindowTitle(viewer->screen.window)) != 0) SDL_SetWindowTitle(viewer->screen.window, title);
}

static bool draw(struct viewer *viewer, failure *why) {
    if (SDL_GetWindowFlags(viewer->screen.window) & SDL_WINDOW_MINIMIZED) {
        viewer->is_scene_stale |= viewer->is_scene_rough;
        viewer->is_scene_rough = false;
        return true;
    }
    if (viewer->is_scene_stale) {
        if (!draw_scene(viewer, viewer->quality.in_motion, why)) return false;
        viewer->changed_at = viewer_now();
    } else if (viewer->is_scene_rough && viewer_now() >= viewer->changed_at + REST_BEFORE_BEST) {
        if (!draw_scene(viewer, QUALITY_BEST, why)) return false;
    }
    if (viewer->is_overlay_stale) {
        screen_begin_overlay(&viewer->screen);
        overlay_draw(viewer);
        screen_present(&viewer->screen);
        viewer->is_overlay_stale = false;
    }
    set_title(viewer);
    return true;
}

/* The collider and the gamepads are slow to start, so they wait until the first frame is up. */
static void start_slow_parts(struct viewer *viewer) {
    session_start_collider(viewer->session);
    if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER)) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    if (viewer->model) file_list_remember(viewer->model);
    viewer->is_model_new = false;
}

bool viewer_run(struct viewer *viewer, failure *why) {
    const roam_vec2 size = screen_points(&viewer->screen);
    roam_viewport(viewer->cam, size.x, size.y);
    viewer->devices = ROAM_DEVICE_MOUSE | ROAM_DEVICE_KEYBOARD;
    preview_show_keys(viewer);
    while (!viewer->is_over && !signals_caught()) {
        const double began = viewer_now();
        update(viewer);
        if (viewer->video.encoder) video_add_frame(viewer);
        if (!draw(viewer, why)) return false;
        if (viewer->is_model_new) start_slow_parts(viewer);
        take_events(viewer, began + 0.8 * screen_period(&viewer->screen));
    }
    return true;
}
