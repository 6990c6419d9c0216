/* roam in an SDL2 program (2.0.18 or later). It is all in headers: libroam does not link SDL.
 *
 *     while (SDL_PollEvent(&event)) roam_sdl2_event(cam, &event);
 *     const roam_shot *shot = roam_update(cam, roam_sdl2_now());
 *
 * That brings the mouse, the keyboard, touch, the window's size and focus and, after SDL_INIT_GAMECONTROLLER,
 * gamepads. roam's pixels are the window's points, so on a HiDPI screen give glViewport the drawable's size.
 * With several windows, see roam_sdl2_event_in. Call everything here from the thread that polls the events.
 * examples/sdl2.c is a whole program.
 */
#ifndef ROAM_SDL2_H
#define ROAM_SDL2_H

#include <SDL.h>

#include "sdl_common.h"

/* Seconds on the clock that stamps SDL's events. SDL counts whole milliseconds, which would make motion uneven at a
 * high frame rate, so the fraction comes from the performance counter. */
static inline double roam_sdl2_now(void) {
    static double counter_lead;
    const double counter = (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
    const double ticks = (double)SDL_GetTicks64(), least = ticks / 1000, most = (ticks + 1) / 1000;
    const double now = SDL_clamp(counter - counter_lead, least, most);
    counter_lead = counter - now;
    return now;
}

/* When an event happened, on that clock. A stamp that is not of the last moments stands for now: sdl2-compat gives
 * captured motion stamps near 0. The stamp itself wraps after 49 days. */
static inline double roam_sdl2_time(const SDL_Event *event) {
    const Uint64 ticks = SDL_GetTicks64();
    const Uint32 age = (Uint32)ticks - event->common.timestamp, oldest = 900; /* ms */
    return (double)(age <= oldest && age <= ticks ? ticks - age : ticks) / 1000;
}

/* ---- The parts of roam_sdl2_event ---- */

/* SDL2 has one capture for all windows. */
static inline bool roam_sdl_is_captured_(Uint32 window_id) {
    (void)window_id;
    return SDL_GetRelativeMouseMode();
}

static inline Uint32 roam_sdl2_window_id_(const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION: return event->motion.windowID;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return event->button.windowID;
    case SDL_MOUSEWHEEL: return event->wheel.windowID;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: return event->tfinger.windowID;
    case SDL_KEYDOWN:
    case SDL_KEYUP: return event->key.windowID;
    case SDL_WINDOWEVENT: return event->window.windowID;
    default: return 0;
    }
}

static inline int32_t roam_sdl2_wheel_(roam_camera *cam, double time, const SDL_MouseWheelEvent *wheel) {
    if (wheel->which == SDL_TOUCH_MOUSEID) return 0;
#if SDL_VERSION_ATLEAST(2, 26, 0)
    const int x = wheel->mouseX, y = wheel->mouseY;
#else
    int x, y;
    SDL_GetMouseState(&x, &y);
#endif
    return roam_sdl_wheel_(cam, time, wheel->preciseX, wheel->preciseY, roam_sdl_position_(wheel->windowID, x, y));
}

static inline int32_t roam_sdl2_finger_(roam_camera *cam, double time, const SDL_TouchFingerEvent *finger,
                                        int32_t phase) {
    return roam_sdl_finger_(cam, time, finger, finger->touchId, finger->fingerId, phase);
}

static inline int32_t roam_sdl2_window_(roam_sdl_hook_ *hook, double time, const SDL_WindowEvent *change) {
    switch (change->event) {
    case SDL_WINDOWEVENT_FOCUS_LOST: return roam_sdl_blur_(hook, time);
    case SDL_WINDOWEVENT_SHOWN:
    case SDL_WINDOWEVENT_SIZE_CHANGED: return roam_sdl_fill_(hook);
    default: return 0;
    }
}

static inline int32_t roam_sdl2_pass_(roam_sdl_hook_ *hook, double time, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION) return roam_sdl_motion_(hook, time, &event->motion);
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        return roam_sdl_button_(hook, time, &event->button, event->button.state == SDL_PRESSED);
    if (roam_sdl_is_elsewhere_(hook, roam_sdl2_window_id_(event))) return 0;

    roam_camera *const cam = hook->cam;
    switch (event->type) {
    case SDL_MOUSEWHEEL: return roam_sdl2_wheel_(cam, time, &event->wheel);
    case SDL_FINGERDOWN: return roam_sdl2_finger_(cam, time, &event->tfinger, ROAM_TOUCH_DOWN);
    case SDL_FINGERMOTION: return roam_sdl2_finger_(cam, time, &event->tfinger, ROAM_TOUCH_MOVE);
    case SDL_FINGERUP: return roam_sdl2_finger_(cam, time, &event->tfinger, ROAM_TOUCH_UP);
    case SDL_KEYDOWN:
    case SDL_KEYUP: return roam_sdl_key_(cam, time, event->key.keysym.scancode, event->key.state == SDL_PRESSED);
    case SDL_WINDOWEVENT: return roam_sdl2_window_(hook, time, &event->window);
    /* SDL lets go of the sticks and buttons of a gamepad that is unplugged, by the usual events. */
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); return 0;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        return 0;
    case SDL_CONTROLLERAXISMOTION: return roam_sdl_axis_(cam, time, event->caxis.axis, event->caxis.value);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return roam_key(cam, time, ROAM_KEY_PAD_A + event->cbutton.button, event->cbutton.state == SDL_PRESSED);
    default: return 0;
    }
}

/* ---- Events and requests ---- */

/* Returns 1 if roam used the event, 0 if it is the host's to use, or a negative ROAM_ERROR_ code.
 * The camera's window is the first whose event it is given, until that is destroyed or hidden. Other windows' events
 * are the host's.
 * The viewport becomes the whole window when that is shown or resized. For a part of it, keep SDL_WINDOWEVENT_SHOWN
 * and SDL_WINDOWEVENT_SIZE_CHANGED to yourself, and call roam_viewport_at. */
static inline int32_t roam_sdl2_event(roam_camera *cam, const SDL_Event *event) {
    roam_sdl_hook_ *const hook = roam_sdl_find_(cam);
    const double time = roam_sdl2_time(event);
    roam_sdl_offer_(hook, time, roam_sdl2_window_id_(event));
    return roam_sdl2_pass_(hook, time, event);
}

/* The same, for a program that says which window is the camera's. Give every event to each camera. Gamepads do not
 * steer this one while another of the windows has the focus. */
static inline int32_t roam_sdl2_event_in(roam_camera *cam, SDL_Window *window, const SDL_Event *event) {
    roam_sdl_hook_ *const hook = roam_sdl_find_(cam);
    const double time = roam_sdl2_time(event);
    roam_sdl_move_to_(hook, time, SDL_GetWindowID(window));
    const bool steers = event->type == SDL_CONTROLLERAXISMOTION || event->type == SDL_CONTROLLERBUTTONDOWN;
    return steers && roam_sdl_focus_elsewhere_(window) ? 0 : roam_sdl2_pass_(hook, time, event);
}

/* Optional, after roam_update: warps the pointer and captures it, as the shot asks. With `may_capture` false it is set
 * free; the custom is to clear that on Esc, and to set it again on a click. */
static inline void roam_sdl2_obey(const roam_shot *shot, SDL_Window *window, bool may_capture) {
    /* SDL has one capture for all windows, so it is for the one with the focus to say. */
    SDL_Window *const other = roam_sdl_focus_elsewhere_(window);
    const bool capture = may_capture && !other && (shot->flags & ROAM_SHOT_CAPTURE_POINTER);
    const bool had_captured = SDL_SetWindowData(window, "roam captures", capture ? window : NULL) != NULL;
    if (other && (!had_captured || SDL_GetWindowData(other, "roam captures"))) return;
    if (capture != (SDL_GetRelativeMouseMode() == SDL_TRUE)) SDL_SetRelativeMouseMode(capture ? SDL_TRUE : SDL_FALSE);
    if (capture || other || !(shot->flags & ROAM_SHOT_WARP_POINTER)) return;
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    SDL_WarpMouseInWindow(window, width / 2, height / 2);
}

#endif
