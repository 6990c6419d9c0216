/* What sdl2.h and sdl3.h share. Include one of those, and not this: nothing here is public. It uses only the calls
 * that both versions of SDL have. */
#ifndef ROAM_SDL_COMMON_H
#define ROAM_SDL_COMMON_H

#include "roam.h"

/* Each adapter says whether the pointer is captured in that window. */
static inline bool roam_sdl_is_captured_(Uint32 window_id);

/* ---- A camera and its window ---- */

/* What the adapter remembers of a camera. */
typedef struct roam_sdl_hook_ {
    roam_camera *cam;
    Uint32 window_id;
    bool fills_window; /* the adapter has set the viewport */
    Uint32 buttons;    /* those that the camera was told are down, as SDL's mask */
    roam_vec2 pointer; /* where it was last told that the pointer is */
} roam_sdl_hook_;

/* The calls carry only the camera, so the hooks of those used most lately are kept here, the latest first. */
static inline roam_sdl_hook_ *roam_sdl_find_(roam_camera *cam) {
    static roam_sdl_hook_ hooks[64];
    size_t index = 0;
    while (index < SDL_arraysize(hooks) - 1 && hooks[index].cam != cam) index++;
    roam_sdl_hook_ found = hooks[index];
    if (found.cam != cam) SDL_zero(found);
    found.cam = cam;
    SDL_memmove(hooks + 1, hooks, index * sizeof *hooks);
    hooks[0] = found;
    return hooks;
}

/* An id of 0 is that of an event of no window's, such as a gamepad's. */
static inline bool roam_sdl_is_elsewhere_(const roam_sdl_hook_ *hook, Uint32 window_id) {
    return window_id && window_id != hook->window_id;
}

/* The program's window that has the focus, if it is not this one. */
static inline SDL_Window *roam_sdl_focus_elsewhere_(const SDL_Window *window) {
    SDL_Window *const focus = SDL_GetKeyboardFocus();
    return focus != window ? focus : NULL;
}

/* Returns false, and leaves `size` alone, if the window is gone. */
static inline bool roam_sdl_size_(Uint32 window_id, roam_vec2 *size) {
    SDL_Window *const window = SDL_GetWindowFromID(window_id);
    if (!window) return false;
    int width = 0, height = 0;
    SDL_GetWindowSize(window, &width, &height);
    size->x = width, size->y = height;
    return true;
}

static inline int32_t roam_sdl_fill_(roam_sdl_hook_ *hook) {
    roam_vec2 size;
    if (!roam_sdl_size_(hook->window_id, &size)) return 0;
    hook->fills_window = true;
    return roam_viewport(hook->cam, size.x, size.y);
}

/* The old window will report no more releases. */
static inline void roam_sdl_move_to_(roam_sdl_hook_ *hook, double time, Uint32 window_id) {
    if (window_id == hook->window_id) return;
    if (hook->window_id) roam_blur(hook->cam, time);
    hook->window_id = window_id;
    if (hook->fills_window) roam_sdl_fill_(hook);
}

/* Moves to an event's window if the camera's own is destroyed, or hidden by the program. */
static inline void roam_sdl_offer_(roam_sdl_hook_ *hook, double time, Uint32 window_id) {
    if (!window_id) return;
    SDL_Window *const own = hook->window_id ? SDL_GetWindowFromID(hook->window_id) : NULL;
    if (!own || (SDL_GetWindowFlags(own) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) == SDL_WINDOW_HIDDEN)
        roam_sdl_move_to_(hook, time, window_id);
}

static inline int32_t roam_sdl_blur_(roam_sdl_hook_ *hook, double time) {
    hook->buttons = 0;
    return roam_blur(hook->cam, time);
}

/* ---- Devices ---- */

/* A captured pointer has no position of its own, and counts as being in the middle. */
static inline roam_vec2 roam_sdl_position_(Uint32 window_id, double x, double y) {
    roam_vec2 at = {x, y};
    if (roam_sdl_is_captured_(window_id) && roam_sdl_size_(window_id, &at)) at.x /= 2, at.y /= 2;
    return at;
}

/* A release may go to another window, or nowhere. Once that is known, the drag ends where it was last seen. */
static inline void roam_sdl_keep_only_(roam_sdl_hook_ *hook, double time, Uint32 held) {
    for (int32_t button = ROAM_BUTTON_LEFT; button <= ROAM_BUTTON_RIGHT; button++)
        if (hook->buttons & ~held & 1U << button)
            roam_button(hook->cam, time, button, false, hook->pointer.x, hook->pointer.y);
    hook->buttons &= held;
}

/* This and the next take another window's events too, as those can end a drag. */
static inline int32_t roam_sdl_motion_(roam_sdl_hook_ *hook, double time, const SDL_MouseMotionEvent *motion) {
    if (motion->which == SDL_TOUCH_MOUSEID) return 0;
    roam_sdl_keep_only_(hook, time, motion->state);
    if (roam_sdl_is_elsewhere_(hook, motion->windowID)) return 0;
    hook->pointer = roam_sdl_position_(motion->windowID, motion->x, motion->y);
    if (roam_sdl_is_captured_(motion->windowID)) return roam_look(hook->cam, time, motion->xrel, motion->yrel);
    return roam_pointer(hook->cam, time, motion->x, motion->y);
}

static inline int32_t roam_sdl_button_(roam_sdl_hook_ *hook, double time, const SDL_MouseButtonEvent *button,
                                       bool down) {
    if (button->which == SDL_TOUCH_MOUSEID || button->button < SDL_BUTTON_LEFT || button->button > SDL_BUTTON_RIGHT)
        return 0;
    const int32_t ours = button->button - SDL_BUTTON_LEFT;
    const Uint32 mask = 1U << ours;
    if (roam_sdl_is_elsewhere_(hook, button->windowID)) {
        roam_sdl_keep_only_(hook, time, ~mask);
        return 0;
    }
    hook->buttons = down ? hook->buttons | mask : hook->buttons & ~mask;
    hook->pointer = roam_sdl_position_(button->windowID, button->x, button->y);
    return roam_button(hook->cam, time, ours, down, hook->pointer.x, hook->pointer.y);
}

/* "Natural" scrolling is the user's choice, so both axes stay as the system gives them, as in GLFW and browsers. */
static inline int32_t roam_sdl_wheel_(roam_camera *cam, double time, double right, double away, roam_vec2 at) {
    const int32_t used = away != 0 ? roam_wheel(cam, time, away, at.x, at.y) : 0;
    if (used < 0 || right == 0) return used;
    const int32_t used_sideways = roam_wheel_sideways(cam, time, right, at.x, at.y);
    return used_sideways != 0 ? used_sideways : used;
}

/* Fingers on a trackpad are left out, as they arrive as the pointer and the wheel too. */
static inline int32_t roam_sdl_finger_(roam_camera *cam, double time, const SDL_TouchFingerEvent *finger,
                                       SDL_TouchID device, int64_t id, int32_t phase) {
    roam_vec2 size;
    if (!roam_sdl_size_(finger->windowID, &size) || device == SDL_MOUSE_TOUCHID) return 0;
    if (SDL_GetTouchDeviceType(device) > SDL_TOUCH_DEVICE_DIRECT) return 0;
    return roam_touch(cam, time, id, phase, finger->x * size.x, finger->y * size.y);
}

/* The highest scancodes have the numbers of roam's gamepad buttons. */
static inline int32_t roam_sdl_key_(roam_camera *cam, double time, SDL_Scancode key, bool down) {
    return (int32_t)key < ROAM_KEY_PAD_A ? roam_key(cam, time, (int32_t)key, down) : 0;
}

static inline int32_t roam_sdl_axis_(roam_camera *cam, double time, int32_t axis, Sint16 value) {
    return axis <= ROAM_AXIS_RIGHT_TRIGGER ? roam_axis(cam, time, axis, SDL_max(value / 32767.0, -1.0)) : 0;
}

#endif
