/* roam in a GLFW program (3.3 or later). This header is all there is of it: libroam does not link GLFW.
 *
 *     roam_glfw hook;
 *     roam_glfw_attach(&hook, cam, window);
 *     for (;;) {
 *         glfwPollEvents();
 *         const roam_shot *shot = roam_glfw_update(&hook);
 *     }
 *
 * That brings the mouse, the keyboard, gamepads, and the window's size and focus; GLFW has no touch. The clock is
 * glfwGetTime. roam's pixels are GLFW's screen coordinates, so on a HiDPI screen give glViewport the framebuffer's
 * size. Call everything here from the main thread. examples/glfw.c is a whole program.
 */
#ifndef ROAM_GLFW_H
#define ROAM_GLFW_H

#include "roam.h"

#include <GLFW/glfw3.h>
#include <string.h>

typedef struct roam_glfw {
    bool used;        /* for the program's own callbacks: whether roam used the event that they are given */
    bool may_capture; /* whether a rig may capture the pointer. Esc clears it, and a click sets it */

    /* The rest is the adapter's. */
    roam_camera *cam;
    GLFWwindow *window;
    struct roam_glfw *next, **list;
    roam_vec2 cursor;
    bool knows_cursor, has_captured;
    GLFWgamepadstate gamepad; /* as roam was last told, with the triggers from 0 to 1 */
    int gamepad_id;
    bool has_axis[GLFW_GAMEPAD_AXIS_LAST + 1]; /* it has read something other than 0 */
    GLFWcursorposfun on_cursor;
    GLFWmousebuttonfun on_button;
    GLFWscrollfun on_scroll;
    GLFWkeyfun on_key;
    GLFWwindowsizefun on_size;
    GLFWwindowfocusfun on_focus;
} roam_glfw;

/* roam's number for a GLFW_KEY_, or 0. Both name positions on a US keyboard. */
static inline int32_t roam_glfw_key(int key) {
    /* Keys that have consecutive numbers in roam. */
    static const struct {
        int32_t first;
        int keys[7]; /* ended by 0 */
    } runs[] = {
        {ROAM_KEY_0, {GLFW_KEY_0, GLFW_KEY_ENTER, GLFW_KEY_ESCAPE, GLFW_KEY_BACKSPACE, GLFW_KEY_TAB, GLFW_KEY_SPACE}},
        {ROAM_KEY_MINUS, {GLFW_KEY_MINUS, GLFW_KEY_EQUAL, GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET}},
        {ROAM_KEY_BACKSLASH, {GLFW_KEY_BACKSLASH}},
        {ROAM_KEY_SEMICOLON, {GLFW_KEY_SEMICOLON, GLFW_KEY_APOSTROPHE, GLFW_KEY_GRAVE_ACCENT, GLFW_KEY_COMMA}},
        {ROAM_KEY_PERIOD, {GLFW_KEY_PERIOD, GLFW_KEY_SLASH, GLFW_KEY_CAPS_LOCK}},
        {ROAM_KEY_INSERT, {GLFW_KEY_INSERT, GLFW_KEY_HOME, GLFW_KEY_PAGE_UP, GLFW_KEY_DELETE, GLFW_KEY_END}},
        {ROAM_KEY_PAGE_DOWN, {GLFW_KEY_PAGE_DOWN, GLFW_KEY_RIGHT, GLFW_KEY_LEFT, GLFW_KEY_DOWN}},
        {ROAM_KEY_UP, {GLFW_KEY_UP, GLFW_KEY_NUM_LOCK, GLFW_KEY_KP_DIVIDE, GLFW_KEY_KP_MULTIPLY}},
        {ROAM_KEY_KEYPAD_MINUS, {GLFW_KEY_KP_SUBTRACT, GLFW_KEY_KP_ADD, GLFW_KEY_KP_ENTER}},
        {ROAM_KEY_KEYPAD_0, {GLFW_KEY_KP_0, GLFW_KEY_KP_DECIMAL}},
        {ROAM_KEY_CTRL, {GLFW_KEY_LEFT_CONTROL, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_LEFT_ALT, GLFW_KEY_LEFT_SUPER}},
        {ROAM_KEY_RIGHT_CTRL, {GLFW_KEY_RIGHT_CONTROL, GLFW_KEY_RIGHT_SHIFT, GLFW_KEY_RIGHT_ALT, GLFW_KEY_RIGHT_SUPER}},
    };

    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return ROAM_KEY_A + key - GLFW_KEY_A;
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9) return ROAM_KEY_1 + key - GLFW_KEY_1;
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return ROAM_KEY_F1 + key - GLFW_KEY_F1;
    if (key >= GLFW_KEY_KP_1 && key <= GLFW_KEY_KP_9) return ROAM_KEY_KEYPAD_1 + key - GLFW_KEY_KP_1;
    for (size_t run = 0; run < sizeof runs / sizeof *runs; run++)
        for (int32_t i = 0; runs[run].keys[i]; i++)
            if (runs[run].keys[i] == key) return runs[run].first + i;
    return 0;
}

/* ---- The callbacks ---- */

/* GLFW's callbacks carry only the window, and its user pointer is the program's. So the hooks are kept in a list. */
static inline roam_glfw **roam_glfw_list_(void) {
    static roam_glfw *first;
    return &first;
}

static inline roam_glfw *roam_glfw_find_(GLFWwindow *window) {
    roam_glfw *hook = *roam_glfw_list_();
    while (hook->window != window) hook = hook->next;
    return hook;
}

static inline bool roam_glfw_is_captured_(GLFWwindow *window) {
    return glfwGetInputMode(window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}

static inline roam_vec2 roam_glfw_middle_(GLFWwindow *window) {
    int width, height;
    glfwGetWindowSize(window, &width, &height);
    const roam_vec2 middle = {width / 2.0, height / 2.0};
    return middle;
}

/* Where the pointer was at the event in hand; glfwGetCursorPos tells where it has got to since. */
static inline roam_vec2 roam_glfw_position_(const roam_glfw *hook) {
    if (roam_glfw_is_captured_(hook->window)) return roam_glfw_middle_(hook->window);
    roam_vec2 at = hook->cursor;
    if (!hook->knows_cursor) glfwGetCursorPos(hook->window, &at.x, &at.y);
    return at;
}

static inline void roam_glfw_cursor_(GLFWwindow *window, double x, double y) {
    roam_glfw *const hook = roam_glfw_find_(window);
    const double dx = x - hook->cursor.x, dy = y - hook->cursor.y;
    if (roam_glfw_is_captured_(window))
        hook->used = hook->knows_cursor && roam_look(hook->cam, glfwGetTime(), dx, dy) > 0;
    else
        hook->used = roam_pointer(hook->cam, glfwGetTime(), x, y) > 0;
    hook->cursor.x = x;
    hook->cursor.y = y;
    hook->knows_cursor = true;
    if (hook->on_cursor) hook->on_cursor(window, x, y);
}

static inline void roam_glfw_button_(GLFWwindow *window, int button, int action, int modifiers) {
    roam_glfw *const hook = roam_glfw_find_(window);
    const roam_vec2 at = roam_glfw_position_(hook);
    const int32_t ours = button == GLFW_MOUSE_BUTTON_RIGHT    ? ROAM_BUTTON_RIGHT
                         : button == GLFW_MOUSE_BUTTON_MIDDLE ? ROAM_BUTTON_MIDDLE
                                                              : button;
    hook->used = roam_button(hook->cam, glfwGetTime(), ours, action == GLFW_PRESS, at.x, at.y) > 0;
    if (action == GLFW_PRESS) hook->may_capture = true;
    if (hook->on_button) hook->on_button(window, button, action, modifiers);
}

static inline void roam_glfw_scroll_(GLFWwindow *window, double left, double away) {
    roam_glfw *const hook = roam_glfw_find_(window);
    const roam_vec2 at = roam_glfw_position_(hook);
    hook->used = away != 0 && roam_wheel(hook->cam, glfwGetTime(), away, at.x, at.y) > 0;
    if (left != 0 && roam_wheel_sideways(hook->cam, glfwGetTime(), -left, at.x, at.y) > 0) hook->used = true;
    if (hook->on_scroll) hook->on_scroll(window, left, away);
}

static inline void roam_glfw_key_(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    roam_glfw *const hook = roam_glfw_find_(window);
    hook->used = roam_key(hook->cam, glfwGetTime(), roam_glfw_key(key), action != GLFW_RELEASE) > 0;
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS && hook->has_captured) {
        hook->may_capture = false;
        hook->used = true;
    }
    if (hook->on_key) hook->on_key(window, key, scancode, action, modifiers);
}

static inline void roam_glfw_size_(GLFWwindow *window, int width, int height) {
    roam_glfw *const hook = roam_glfw_find_(window);
    roam_viewport(hook->cam, width, height);
    hook->used = false;
    if (hook->on_size) hook->on_size(window, width, height);
}

static inline void roam_glfw_focus_(GLFWwindow *window, int is_focused) {
    roam_glfw *const hook = roam_glfw_find_(window);
    if (!is_focused) roam_blur(hook->cam, glfwGetTime());
    memset(&hook->gamepad, 0, sizeof hook->gamepad);
    hook->used = hook->knows_cursor = false;
    if (hook->on_focus) hook->on_focus(window, is_focused);
}

/* ---- Attaching ---- */

/* Sends a window's input to a camera, and then on to the callbacks that the program has set so far. The viewport is
 * the whole window, unless the program's own size callback calls roam_viewport_at. `hook` must stay where it is until
 * it is detached, or the program ends. A window takes one hook. */
static inline void roam_glfw_attach(roam_glfw *hook, roam_camera *cam, GLFWwindow *window) {
    memset(hook, 0, sizeof *hook);
    hook->may_capture = true;
    hook->cam = cam;
    hook->window = window;
    hook->list = roam_glfw_list_();
    hook->next = *hook->list;
    *hook->list = hook;
    hook->on_cursor = glfwSetCursorPosCallback(window, roam_glfw_cursor_);
    hook->on_button = glfwSetMouseButtonCallback(window, roam_glfw_button_);
    hook->on_scroll = glfwSetScrollCallback(window, roam_glfw_scroll_);
    hook->on_key = glfwSetKeyCallback(window, roam_glfw_key_);
    hook->on_size = glfwSetWindowSizeCallback(window, roam_glfw_size_);
    hook->on_focus = glfwSetWindowFocusCallback(window, roam_glfw_focus_);
    const roam_vec2 middle = roam_glfw_middle_(window);
    roam_viewport(cam, 2 * middle.x, 2 * middle.y);
}

static inline void roam_glfw_capture_(roam_glfw *hook, bool capture) {
    if (capture == hook->has_captured) return;
    if (glfwRawMouseMotionSupported()) glfwSetInputMode(hook->window, GLFW_RAW_MOUSE_MOTION, capture);
    glfwSetInputMode(hook->window, GLFW_CURSOR, capture ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    glfwGetCursorPos(hook->window, &hook->cursor.x, &hook->cursor.y);
    hook->has_captured = capture;
    hook->knows_cursor = true;
}

/* Gives the window its callbacks back, and lets go of whatever is held. Call it before destroying the window or the
 * camera. */
static inline void roam_glfw_detach(roam_glfw *hook) {
    roam_blur(hook->cam, glfwGetTime());
    roam_glfw_capture_(hook, false);
    glfwSetCursorPosCallback(hook->window, hook->on_cursor);
    glfwSetMouseButtonCallback(hook->window, hook->on_button);
    glfwSetScrollCallback(hook->window, hook->on_scroll);
    glfwSetKeyCallback(hook->window, hook->on_key);
    glfwSetWindowSizeCallback(hook->window, hook->on_size);
    glfwSetWindowFocusCallback(hook->window, hook->on_focus);
    roam_glfw **link = hook->list;
    while (*link != hook) link = &(*link)->next;
    *link = hook->next;
}

/* ---- Each frame ---- */

/* Tells the camera what has changed on a gamepad. NULL lets go of everything. */
static inline void roam_glfw_gamepad_(roam_glfw *hook, double time, const GLFWgamepadstate *state) {
    static const int32_t keys[GLFW_GAMEPAD_BUTTON_LAST + 1] = {
        ROAM_KEY_PAD_A,          ROAM_KEY_PAD_B,           ROAM_KEY_PAD_X,
        ROAM_KEY_PAD_Y,          ROAM_KEY_PAD_LEFT_BUMPER, ROAM_KEY_PAD_RIGHT_BUMPER,
        ROAM_KEY_PAD_BACK,       ROAM_KEY_PAD_START,       ROAM_KEY_PAD_GUIDE,
        ROAM_KEY_PAD_LEFT_STICK, ROAM_KEY_PAD_RIGHT_STICK, ROAM_KEY_PAD_UP,
        ROAM_KEY_PAD_RIGHT,      ROAM_KEY_PAD_DOWN,        ROAM_KEY_PAD_LEFT};
    for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; i++) {
        const bool down = state && state->buttons[i] == GLFW_PRESS;
        if (down != (hook->gamepad.buttons[i] != 0)) roam_key(hook->cam, time, keys[i], down);
        hook->gamepad.buttons[i] = down;
    }
    for (int i = 0; i <= GLFW_GAMEPAD_AXIS_LAST; i++) {
        /* A trigger rests at -1, but one that the gamepad lacks always reads 0, as if half pressed. */
        const bool is_trigger = i >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER;
        hook->has_axis[i] = state && (hook->has_axis[i] || state->axes[i] != 0);
        const float value = !hook->has_axis[i] ? 0 : is_trigger ? (state->axes[i] + 1) / 2 : state->axes[i];
        if (value != hook->gamepad.axes[i]) roam_axis(hook->cam, time, i, value);
        hook->gamepad.axes[i] = value;
    }
}

/* In place of roam_update. It first reads the first gamepad that is plugged in, and afterwards warps the pointer and
 * captures it, as the shot asks. A gamepad sends no events, so it does not end glfwWaitEvents. */
static inline const roam_shot *roam_glfw_update(roam_glfw *hook) {
    const double now = glfwGetTime();
    GLFWgamepadstate state;
    int id = glfwGetWindowAttrib(hook->window, GLFW_FOCUSED) ? 0 : GLFW_JOYSTICK_LAST + 1;
    while (id <= GLFW_JOYSTICK_LAST && !glfwGetGamepadState(id, &state)) id++;
    if (id != hook->gamepad_id) roam_glfw_gamepad_(hook, now, NULL);
    if (id <= GLFW_JOYSTICK_LAST) roam_glfw_gamepad_(hook, now, &state);
    hook->gamepad_id = id;

    const roam_shot *const shot = roam_update(hook->cam, now);
    roam_glfw_capture_(hook, hook->may_capture && (shot->flags & ROAM_SHOT_CAPTURE_POINTER));
    if ((shot->flags & ROAM_SHOT_WARP_POINTER) && !roam_glfw_is_captured_(hook->window)) {
        hook->cursor = roam_glfw_middle_(hook->window);
        glfwSetCursorPos(hook->window, hook->cursor.x, hook->cursor.y);
    }
    return shot;
}

#endif
