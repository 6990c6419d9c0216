/* The numbers of keys, buttons and axes. roam.h includes this. */
#ifndef ROAM_KEYS_H
#define ROAM_KEYS_H

enum { ROAM_BUTTON_LEFT, ROAM_BUTTON_MIDDLE, ROAM_BUTTON_RIGHT };

enum { ROAM_TOUCH_DOWN, ROAM_TOUCH_MOVE, ROAM_TOUCH_UP };

enum {
    /* A gamepad. The sticks' y is positive toward the user. */
    ROAM_AXIS_LEFT_X,
    ROAM_AXIS_LEFT_Y,
    ROAM_AXIS_RIGHT_X,
    ROAM_AXIS_RIGHT_Y,
    ROAM_AXIS_LEFT_TRIGGER,
    ROAM_AXIS_RIGHT_TRIGGER,
    /* A 3D mouse, in the camera's axes: pushed right, pulled up, pulled back, and right-handed turns about those. */
    ROAM_AXIS_TX,
    ROAM_AXIS_TY,
    ROAM_AXIS_TZ,
    ROAM_AXIS_RX,
    ROAM_AXIS_RY,
    ROAM_AXIS_RZ
};

/* A key is a position, named for what a US keyboard has there, so that W A S D lie alike on every layout. The numbers
 * are USB HID usages, and so are SDL's scancodes. Any number from 1 to 255 may be sent. */
enum {
    /* clang-format off */
    ROAM_KEY_A = 4, ROAM_KEY_B, ROAM_KEY_C, ROAM_KEY_D, ROAM_KEY_E, ROAM_KEY_F, ROAM_KEY_G, ROAM_KEY_H, ROAM_KEY_I,
    ROAM_KEY_J, ROAM_KEY_K, ROAM_KEY_L, ROAM_KEY_M, ROAM_KEY_N, ROAM_KEY_O, ROAM_KEY_P, ROAM_KEY_Q, ROAM_KEY_R,
    ROAM_KEY_S, ROAM_KEY_T, ROAM_KEY_U, ROAM_KEY_V, ROAM_KEY_W, ROAM_KEY_X, ROAM_KEY_Y, ROAM_KEY_Z,
    /* clang-format on */
    ROAM_KEY_1 = 30, /* then 2 to 9 */
    ROAM_KEY_0 = 39,
    ROAM_KEY_ENTER,
    ROAM_KEY_ESCAPE,
    ROAM_KEY_BACKSPACE,
    ROAM_KEY_TAB,
    ROAM_KEY_SPACE,
    ROAM_KEY_MINUS,
    ROAM_KEY_EQUALS,
    ROAM_KEY_LEFT_BRACKET,
    ROAM_KEY_RIGHT_BRACKET,
    ROAM_KEY_BACKSLASH,
    ROAM_KEY_SEMICOLON = 51,
    ROAM_KEY_APOSTROPHE,
    ROAM_KEY_GRAVE,
    ROAM_KEY_COMMA,
    ROAM_KEY_PERIOD,
    ROAM_KEY_SLASH,
    ROAM_KEY_F1 = 58, /* then F2 to F12 */
    ROAM_KEY_INSERT = 73,
    ROAM_KEY_HOME,
    ROAM_KEY_PAGE_UP,
    ROAM_KEY_DELETE,
    ROAM_KEY_END,
    ROAM_KEY_PAGE_DOWN,
    ROAM_KEY_RIGHT,
    ROAM_KEY_LEFT,
    ROAM_KEY_DOWN,
    ROAM_KEY_UP,
    ROAM_KEY_KEYPAD_MINUS = 86,
    ROAM_KEY_KEYPAD_PLUS,
    ROAM_KEY_KEYPAD_ENTER,
    ROAM_KEY_KEYPAD_1, /* then 2 to 9 */
    ROAM_KEY_KEYPAD_0 = 98,
    ROAM_KEY_KEYPAD_PERIOD,
    ROAM_KEY_CTRL = 224,
    ROAM_KEY_SHIFT,
    ROAM_KEY_ALT,
    ROAM_KEY_META,
    ROAM_KEY_RIGHT_CTRL, /* in a chord, either side will do */
    ROAM_KEY_RIGHT_SHIFT,
    ROAM_KEY_RIGHT_ALT,
    ROAM_KEY_RIGHT_META,

    /* A gamepad's buttons, by their places on an Xbox controller. */
    ROAM_KEY_PAD_A = 256,
    ROAM_KEY_PAD_B,
    ROAM_KEY_PAD_X,
    ROAM_KEY_PAD_Y,
    ROAM_KEY_PAD_BACK,
    ROAM_KEY_PAD_GUIDE,
    ROAM_KEY_PAD_START,
    ROAM_KEY_PAD_LEFT_STICK,
    ROAM_KEY_PAD_RIGHT_STICK,
    ROAM_KEY_PAD_LEFT_BUMPER,
    ROAM_KEY_PAD_RIGHT_BUMPER,
    ROAM_KEY_PAD_UP,
    ROAM_KEY_PAD_DOWN,
    ROAM_KEY_PAD_LEFT,
    ROAM_KEY_PAD_RIGHT
};

#endif
