/* roam in an SDL3 program. It is all in headers: libroam does not link SDL.
 *
 *     while (SDL_PollEvent(&event)) roam_sdl3_event(cam, &event);
 *     const roam_shot *shot = roam_update(cam, roam_sdl3_now());
 *
 * That brings the mouse, the keyboard, touch, the window's size and focus and, after SDL_INIT_GAMEPAD, gamepads.
 * roam's pixels are the window's coordinates, so on a HiDPI screen give glViewport SDL_GetWindowSizeInPixels.
 * With several windows, see roam_sdl3_event_in. Call everything here from the main thread.
 * examples/sdl3.c is a whole program.
 */
#ifndef ROAM_SDL3_H
#define ROAM_SDL3_H

#include <SDL3/SDL.h>

#include "sdl_common.h"

/* Seconds on the clock that stamps SDL's events. */
static inline double roam_sdl3_now(void) {
    return (double)SDL_GetTicksNS() / 1e9;
}

/* When an event happened, on that clock. A stamp that is not of the last moments stands for now. */
static inline double roam_sdl3_time(const SDL_Event *event) {
    const double now = roam_sdl3_now(), stamp = (double)event->common.timestamp / 1e9, oldest = 0.9; /* s */
    return stamp <= now && now - stamp <= oldest ? stamp : now;
}

/* ---- The parts of roam_sdl3_event ---- */

static inline bool roam_sdl_is_captured_(Uint32 window_id) {
    SDL_Window *const window = SDL_GetWindowFromID(window_id);
    return window && SDL_GetWindowRelativeMouseMode(window);
}

static inline Uint32 roam_sdl3_window_id_(const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_MOUSE_MOTION: return event->motion.windowID;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP: return event->button.windowID;
    case SDL_EVENT_MOUSE_WHEEL: return event->wheel.windowID;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED: return event->tfinger.windowID;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: return event->key.windowID;
    default:
        if (event->type < SDL_EVENT_WINDOW_FIRST || event->type > SDL_EVENT_WINDOW_LAST) return 0;
        return event->window.windowID;
    }
}

static inline int32_t roam_sdl3_wheel_(roam_camera *cam, double time, const SDL_MouseWheelEvent *wheel) {
    if (wheel->which == SDL_TOUCH_MOUSEID) return 0;
    const roam_vec2 at = roam_sdl_position_(wheel->windowID, wheel->mouse_x, wheel->mouse_y);
    return roam_sdl_wheel_(cam, time, wheel->x, wheel->y, at);
}

/* A pen arrives as the mouse too. Some systems stamp each finger as SDL gets to it, so the time is cut to a whole
 * millisecond, and fingers that moved together count as that. */
static inline int32_t roam_sdl3_finger_(roam_camera *cam, double time, const SDL_TouchFingerEvent *finger,
                                        int32_t phase) {
    if (finger->touchID == SDL_PEN_TOUCHID) return 0;
    return roam_sdl_finger_(cam, SDL_floor(time * 1000) / 1000, finger, finger->touchID, (int64_t)finger->fingerID,
                            phase);
}

static inline int32_t roam_sdl3_pass_(roam_sdl_hook_ *hook, double time, const SDL_Event *event) {
    if (event->type == SDL_EVENT_MOUSE_MOTION) return roam_sdl_motion_(hook, time, &event->motion);
    if (event->type == SDL_EVENT_MOUSE_BUTTON_DOWN || event->type == SDL_EVENT_MOUSE_BUTTON_UP)
        return roam_sdl_button_(hook, time, &event->button, event->button.down);
    if (roam_sdl_is_elsewhere_(hook, roam_sdl3_window_id_(event))) return 0;

    roam_camera *const cam = hook->cam;
    switch (event->type) {
    case SDL_EVENT_MOUSE_WHEEL: return roam_sdl3_wheel_(cam, time, &event->wheel);
    case SDL_EVENT_FINGER_DOWN: return roam_sdl3_finger_(cam, time, &event->tfinger, ROAM_TOUCH_DOWN);
    case SDL_EVENT_FINGER_MOTION: return roam_sdl3_finger_(cam, time, &event->tfinger, ROAM_TOUCH_MOVE);
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED: return roam_sdl3_finger_(cam, time, &event->tfinger, ROAM_TOUCH_UP);
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: return roam_sdl_key_(cam, time, event->key.scancode, event->key.down);
    case SDL_EVENT_WINDOW_FOCUS_LOST: return roam_sdl_blur_(hook, time);
    case SDL_EVENT_WINDOW_SHOWN:
    case SDL_EVENT_WINDOW_RESIZED: return roam_sdl_fill_(hook);
    /* SDL lets go of the sticks and buttons of a gamepad that is unplugged, by the usual events. */
    case SDL_EVENT_GAMEPAD_ADDED: SDL_OpenGamepad(event->gdevice.which); return 0;
    case SDL_EVENT_GAMEPAD_REMOVED: SDL_CloseGamepad(SDL_GetGamepadFromID(event->gdevice.which)); return 0;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: return roam_sdl_axis_(cam, time, event->gaxis.axis, event->gaxis.value);
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        return roam_key(cam, time, ROAM_KEY_PAD_A + event->gbutton.button, event->gbutton.down);
    default: return 0;
    }
}

/* ---- Events and requests ---- */

/* Returns 1 if roam used the event, 0 if it is the host's to use, or a negative ROAM_ERROR_ code.
 * The camera's window is the first whose event it is given, until that is destroyed or hidden. Other windows' events
 * are the host's.
 * The viewport becomes the whole window when that is shown or resized. For a part of it, keep SDL_EVENT_WINDOW_SHOWN
 * and SDL_EVENT_WINDOW_RESIZED to yourself, and call roam_viewport_at. */
static inline int32_t roam_sdl3_event(roam_camera *cam, const SDL_Event *event) {
    roam_sdl_hook_ *const hook = roam_sdl_find_(cam);
    const double time = roam_sdl3_time(event);
    roam_sdl_offer_(hook, time, roam_sdl3_window_id_(event));
    return roam_sdl3_pass_(hook, time, event);
}

/* The same, for a program that says which window is the camera's. Give every event to each camera. Gamepads do not
 * steer this one while another of the windows has the focus. */
static inline int32_t roam_sdl3_event_in(roam_camera *cam, SDL_Window *window, const SDL_Event *event) {
    roam_sdl_hook_ *const hook = roam_sdl_find_(cam);
    const double time = roam_sdl3_time(event);
    roam_sdl_move_to_(hook, time, SDL_GetWindowID(window));
    const bool steers = event->type == SDL_EVENT_GAMEPAD_AXIS_MOTION || event->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN;
    return steers && roam_sdl_focus_elsewhere_(window) ? 0 : roam_sdl3_pass_(hook, time, event);
}

/* Optional, after roam_update: warps the pointer and captures it, as the shot asks. With `may_capture` false it is set
 * free; the custom is to clear that on Esc, and to set it again on a click. */
static inline void roam_sdl3_obey(const roam_shot *shot, SDL_Window *window, bool may_capture) {
    const bool capture = may_capture && (shot->flags & ROAM_SHOT_CAPTURE_POINTER);
    if (capture != SDL_GetWindowRelativeMouseMode(window)) SDL_SetWindowRelativeMouseMode(window, capture);
    if (capture || roam_sdl_focus_elsewhere_(window) || !(shot->flags & ROAM_SHOT_WARP_POINTER)) return;
    int width = 0, height = 0;
    SDL_GetWindowSize(window, &width, &height);
    SDL_WarpMouseInWindow(window, (float)width / 2, (float)height / 2);
}

#endif
