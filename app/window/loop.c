/* Events in and frames out, with sleep whenever there is neither. */
#include "window/viewer.h"

#include "window/names.h"
#include "window/signals.h"

#include <math.h>
#include <roam/sdl2.h>

#define REST_BEFORE_POLISH 0.2 /* s; a slow antialiased frame must not fall in a pause of a drag */
#define MESSAGE_TIME 2.0       /* s, and then some for each letter */
#define TIME_FOR_LETTER 0.06   /* s */

double viewer_now(void) {
    return roam_sdl2_now();
}

int32_t viewer_live_rig(const viewer *app) {
    return stage_rig(app->show, roam_rig_name(app->cam, ROAM_LIVE));
}

double viewer_option(const viewer *app, int32_t rig, const char *name) {
    double value = 0;
    roam_get_number(app->cam, rig, name, &value);
    return value;
}

void viewer_say(viewer *app, const char *format, ...) {
    failure line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    fail_with(&app->message, "%s", line.text);
    app->message_until = viewer_now() + MESSAGE_TIME + TIME_FOR_LETTER * (double)strlen(line.text);
    app->is_overlay_stale = true;
}

void viewer_quit(viewer *app) {
    app->is_over = app->has_warned || !app->keys.is_unsaved;
    app->has_warned = true;
    if (!app->is_over) viewer_say(app, "the keyframes are not saved: F5 saves them, or quit again");
}

/* ---- Events ---- */

static void note_device(viewer *app, uint32_t device) {
    app->is_overlay_stale |= app->shows_help && !(app->devices & device);
    app->devices |= device;
}

static void take_window_event(viewer *app, const SDL_WindowEvent *change) {
    switch (change->event) {
    case SDL_WINDOWEVENT_EXPOSED: app->is_overlay_stale = true; break;
    case SDL_WINDOWEVENT_SIZE_CHANGED:
    case SDL_WINDOWEVENT_DISPLAY_CHANGED: app->is_scene_stale = true; break;
    case SDL_WINDOWEVENT_FOCUS_LOST: preview_end_scrub(app); break;
    default: break;
    }
}

/* The rig has the first claim on a key, so a user may bind any. */
static void take_event(viewer *app, const SDL_Event *event) {
    if (overlay_take(app, event)) return;
    const bool is_used = roam_sdl2_event(app->cam, event) > 0;
    switch (event->type) {
    case SDL_QUIT: viewer_quit(app); break;
    case SDL_WINDOWEVENT: take_window_event(app, &event->window); break;
    case SDL_MOUSEBUTTONDOWN: viewer_allow_capture(app, true); break;
    case SDL_FINGERDOWN: note_device(app, ROAM_DEVICE_TOUCH); break;
    case SDL_CONTROLLERDEVICEADDED: note_device(app, ROAM_DEVICE_GAMEPAD); break;
    case SDL_KEYDOWN:
        if (!is_used) viewer_press(app, &event->key);
        break;
    case SDL_DROPFILE:
        viewer_open_dropped(app, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT: SDL_free(event->drop.file); break;
    default: break;
    }
}

void viewer_allow_capture(viewer *app, bool may_capture) {
    app->is_overlay_stale |= may_capture != app->may_capture;
    app->may_capture = may_capture;
}

/* When there is something to do even if no event comes. */
static double next_duty(const viewer *app) {
    if (app->shot->flags & ROAM_SHOT_MOVING) return 0;
    return fmin(app->is_scene_rough ? app->changed_at + REST_BEFORE_POLISH : INFINITY,
                app->message.text[0] ? app->message_until : INFINITY);
}

static bool wait_for_event(SDL_Event *event, double until) {
    const double milliseconds = 1000 * (until - viewer_now());
    if (isinf(until)) return SDL_WaitEvent(event);
    return milliseconds > 0 ? SDL_WaitEventTimeout(event, (int)ceil(milliseconds)) : SDL_PollEvent(event);
}

/* Where swapping does not wait for the display, `earliest` keeps frames from being drawn that nobody would see. */
static void take_events(viewer *app, double earliest) {
    SDL_Event event;
    for (double until = fmax(next_duty(app), earliest); wait_for_event(&event, until); until = earliest)
        take_event(app, &event);
}

/* ---- Frames ---- */

static void update(viewer *app) {
    app->shot = stage_update(app->show, viewer_now());
    app->is_scene_stale |= (app->shot->flags & ROAM_SHOT_CHANGED) != 0;
    if (app->shot->rig != app->shown_rig || app->is_model_new) {
        app->shown_rig = app->shot->rig;
        app->is_scene_stale = app->may_capture = true;
        const char *const advice = stage_advice(app->show);
        if (*advice && !(app->is_model_new && app->message.text[0])) viewer_say(app, "%s", advice);
    }
    preview_follow(app);
    roam_sdl2_obey(app->shot, app->view.window, app->may_capture);
    if (app->message.text[0] && viewer_now() >= app->message_until) {
        app->message.text[0] = '\0';
        app->is_overlay_stale = true;
    }
}

static bool draw_scene(viewer *app, quality wanted, failure *why) {
    const int samples = wanted == QUALITY_BEST ? app->samples : wanted == QUALITY_DRAFT ? TARGET_DRAFT : 0;
    const double began = viewer_now();
    if (!screen_draw_scene(&app->view, app->show, samples, preview_lines(app), why)) return false;
    quality_note_frame(&app->judge, wanted, viewer_now() - began);
    app->is_scene_rough = samples != app->samples;
    app->is_scene_stale = false;
    app->is_overlay_stale = true;
    return true;
}

static void set_title(viewer *app) {
    char title[PATH_MAX];
    snprintf(title, sizeof title, "%s%s - %s - roam", app->keys.is_unsaved ? "*" : "", name_of_model(app->model),
             roam_rig_name(app->cam, ROAM_LIVE));
    if (strcmp(title, SDL_GetWindowTitle(app->view.window)) != 0) SDL_SetWindowTitle(app->view.window, title);
}

static bool draw(viewer *app, failure *why) {
    if (SDL_GetWindowFlags(app->view.window) & SDL_WINDOW_MINIMIZED) {
        app->is_scene_stale |= app->is_scene_rough;
        app->is_scene_rough = false;
        return true;
    }
    if (app->is_scene_stale) {
        if (!draw_scene(app, app->judge.in_motion, why)) return false;
        app->changed_at = viewer_now();
    } else if (app->is_scene_rough && viewer_now() >= app->changed_at + REST_BEFORE_POLISH) {
        if (!draw_scene(app, QUALITY_BEST, why)) return false;
    }
    if (app->is_overlay_stale) {
        screen_begin_overlay(&app->view);
        overlay_draw(app);
        screen_present(&app->view);
        app->is_overlay_stale = false;
    }
    set_title(app);
    return true;
}

/* Neither is worth keeping the first frame waiting. */
static void start_slow_parts(viewer *app) {
    stage_prepare(app->show);
    if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER)) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    app->is_model_new = false;
}

bool viewer_run(viewer *app, failure *why) {
    const roam_vec2 size = screen_points(&app->view);
    roam_viewport(app->cam, size.x, size.y);
    app->devices = ROAM_DEVICE_MOUSE | ROAM_DEVICE_KEYBOARD;
    preview_show_keys(app);
    while (!app->is_over && !signals_caught()) {
        const double began = viewer_now();
        update(app);
        if (!draw(app, why)) return false;
        if (app->is_model_new) start_slow_parts(app);
        take_events(app, began + 0.8 * screen_period(&app->view));
    }
    return true;
}
