/* roam in an SDL2 program (2.0.18 or later). This header is all there is of it: libroam does not link SDL.
 *
 *     while (SDL_PollEvent(&event)) roam_sdl2_event(cam, &event);
 *     const roam_shot *shot = roam_update(cam, roam_sdl2_now());
 *
 * That brings the mouse, the keyboard, touch, the window's size and focus and, after SDL_INIT_GAMECONTROLLER,
 * gamepads. roam's pixels are the window's points, so on a HiDPI screen give glViewport the drawable's size.
 * Call everything here from the thread that polls the events. examples/sdl2.c is a whole program.
 */
#ifndef ROAM_SDL2_H
#define ROAM_SDL2_H

#include "roam.h"

#include <SDL.h>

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

/* When an event happened, on that clock. The stamp itself wraps after 49 days. */
static inline double roam_sdl2_time(const SDL_Event *event) {
    const Uint64 ticks = SDL_GetTicks64();
    const Uint32 age = (Uint32)ticks - event->common.timestamp;
    return ((double)ticks - age) / 1000;
}

/* ---- The parts of roam_sdl2_event ---- */

/* A captured pointer has no position of its own, and counts as being in the middle. */
static inline roam_vec2 roam_sdl2_position_(Uint32 window_id, int x, int y) {
    SDL_Window *const window = SDL_GetRelativeMouseMode() ? SDL_GetWindowFromID(window_id) : NULL;
    if (window) SDL_GetWindowSize(window, &x, &y);
    const roam_vec2 at = {window ? x / 2.0 : x, window ? y / 2.0 : y};
    return at;
}

static inline int32_t roam_sdl2_motion_(roam_camera *cam, double time, const SDL_MouseMotionEvent *motion) {
    if (motion->which == SDL_TOUCH_MOUSEID) return 0;
    if (SDL_GetRelativeMouseMode()) return roam_look(cam, time, motion->xrel, motion->yrel);
    return roam_pointer(cam, time, motion->x, motion->y);
}

static inline int32_t roam_sdl2_button_(roam_camera *cam, double time, const SDL_MouseButtonEvent *button) {
    if (button->which == SDL_TOUCH_MOUSEID) return 0;
    const roam_vec2 at = roam_sdl2_position_(button->windowID, button->x, button->y);
    return roam_button(cam, time, button->button - SDL_BUTTON_LEFT, button->state == SDL_PRESSED, at.x, at.y);
}

/* "Natural" scrolling is about which way a page slides. So it holds for sideways scrolling, which pans, and is undone
 * for the wheel, which zooms. */
static inline int32_t roam_sdl2_wheel_(roam_camera *cam, double time, const SDL_MouseWheelEvent *wheel) {
    if (wheel->which == SDL_TOUCH_MOUSEID) return 0;
#if SDL_VERSION_ATLEAST(2, 26, 0)
    const int x = wheel->mouseX, y = wheel->mouseY;
#else
    int x, y;
    SDL_GetMouseState(&x, &y);
#endif
    const roam_vec2 at = roam_sdl2_position_(wheel->windowID, x, y);
    const double away = wheel->direction == SDL_MOUSEWHEEL_FLIPPED ? -wheel->preciseY : wheel->preciseY;
    const int32_t used = away != 0 ? roam_wheel(cam, time, away, at.x, at.y) : 0;
    if (used < 0 || wheel->preciseX == 0) return used;
    const int32_t used_sideways = roam_wheel_sideways(cam, time, wheel->preciseX, at.x, at.y);
    return used_sideways != 0 ? used_sideways : used;
}

/* Fingers on a trackpad are left out, as they arrive as the pointer and the wheel too. */
static inline int32_t roam_sdl2_finger_(roam_camera *cam, double time, const SDL_TouchFingerEvent *finger) {
    SDL_Window *const window = SDL_GetWindowFromID(finger->windowID);
    if (!window || finger->touchId == SDL_MOUSE_TOUCHID) return 0;
    if (SDL_GetTouchDeviceType(finger->touchId) > SDL_TOUCH_DEVICE_DIRECT) return 0;
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    const int32_t phase = finger->type == SDL_FINGERDOWN ? ROAM_TOUCH_DOWN
                          : finger->type == SDL_FINGERUP ? ROAM_TOUCH_UP
                                                         : ROAM_TOUCH_MOVE;
    return roam_touch(cam, time, finger->fingerId, phase, (double)finger->x * width, (double)finger->y * height);
}

static inline int32_t roam_sdl2_key_(roam_camera *cam, double time, const SDL_KeyboardEvent *key) {
    const int32_t position = (int32_t)key->keysym.scancode;
    return position < ROAM_KEY_PAD_A ? roam_key(cam, time, position, key->state == SDL_PRESSED) : 0;
}

static inline int32_t roam_sdl2_window_(roam_camera *cam, double time, const SDL_WindowEvent *change) {
    if (change->event == SDL_WINDOWEVENT_FOCUS_LOST) return roam_blur(cam, time);
    SDL_Window *const window = SDL_GetWindowFromID(change->windowID);
    if (!window || (change->event != SDL_WINDOWEVENT_SHOWN && change->event != SDL_WINDOWEVENT_SIZE_CHANGED)) return 0;
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    return roam_viewport(cam, width, height);
}

/* SDL lets go of the sticks and buttons of a gamepad that is unplugged, by the usual events. */
static inline int32_t roam_sdl2_gamepad_(roam_camera *cam, double time, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); return 0;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        return 0;
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis > ROAM_AXIS_RIGHT_TRIGGER) return 0;
        return roam_axis(cam, time, event->caxis.axis, SDL_max(event->caxis.value / 32767.0, -1.0));
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return roam_key(cam, time, ROAM_KEY_PAD_A + event->cbutton.button, event->cbutton.state == SDL_PRESSED);
    default: return 0;
    }
}

/* ---- Events and requests ---- */

/* Returns 1 if roam used the event, 0 if it is the host's to use, or a negative ROAM_ERROR_ code.
 * The viewport becomes the whole window when that is shown or resized. For a part of it, keep SDL_WINDOWEVENT_SHOWN
 * and SDL_WINDOWEVENT_SIZE_CHANGED to yourself, and call roam_viewport_at. */
static inline int32_t roam_sdl2_event(roam_camera *cam, const SDL_Event *event) {
    const double time = roam_sdl2_time(event);
    switch (event->type) {
    case SDL_MOUSEMOTION: return roam_sdl2_motion_(cam, time, &event->motion);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return roam_sdl2_button_(cam, time, &event->button);
    case SDL_MOUSEWHEEL: return roam_sdl2_wheel_(cam, time, &event->wheel);
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: return roam_sdl2_finger_(cam, time, &event->tfinger);
    case SDL_KEYDOWN:
    case SDL_KEYUP: return roam_sdl2_key_(cam, time, &event->key);
    case SDL_WINDOWEVENT: return roam_sdl2_window_(cam, time, &event->window);
    default: return roam_sdl2_gamepad_(cam, time, event);
    }
}

/* Optional, after roam_update: warps the pointer and captures it, as the shot asks. With `may_capture` false it is set
 * free; the custom is to clear that on Esc, and to set it again on a click. */
static inline void roam_sdl2_obey(const roam_shot *shot, SDL_Window *window, bool may_capture) {
    const bool capture = may_capture && (shot->flags & ROAM_SHOT_CAPTURE_POINTER);
    if (capture != (SDL_GetRelativeMouseMode() == SDL_TRUE)) SDL_SetRelativeMouseMode(capture ? SDL_TRUE : SDL_FALSE);
    if (capture || !(shot->flags & ROAM_SHOT_WARP_POINTER)) return;
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    SDL_WarpMouseInWindow(window, width / 2, height / 2);
}

#endif
