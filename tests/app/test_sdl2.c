/* The SDL2 adapter, with SDL's own stand-ins for a display and a gamepad. */
#include "heard.h"

#include <roam/sdl2.h>

static SDL_Window *window;
static roam_camera *cam;

static int start(void **state) {
    (void)state;
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0) return -1;
    window = SDL_CreateWindow("", 0, 0, 400, 200, 0);
    cam = listening_camera(roam_orbit(), NULL);
    return window ? 0 : -1;
}

static int stop(void **state) {
    (void)state;
    roam_destroy(cam);
    SDL_Quit();
    return 0;
}

static const char *pumped(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) assert_true(roam_sdl2_event(cam, &event) >= 0);
    return take_heard();
}

static const char *sent(SDL_Event event) {
    assert_true(roam_sdl2_event(cam, &event) >= 0);
    return take_heard();
}

static SDL_Event press(Uint8 button, Uint32 mouse) {
    return (SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .which = mouse, .button = button, .state = SDL_PRESSED, .x = 10, .y = 20}};
}

static SDL_Event finger(Uint32 type, SDL_TouchID device) {
    return (SDL_Event){.tfinger = {type, .touchId = device, .fingerId = 7, .x = 0.25F, .y = 0.5F,
                                   .windowID = SDL_GetWindowID(window)}};
}

static SDL_Event key(SDL_Scancode position, SDL_Keycode letter) {
    return (SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {.scancode = position, .sym = letter}}};
}

static void passes_on_the_mouse(void **state) {
    (void)state;
    assert_string_equal(sent((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 3, .y = 4}}), "move 3 4;");
    assert_string_equal(sent(press(SDL_BUTTON_LEFT, 0)), "press left 10 20;");
    assert_string_equal(sent(press(SDL_BUTTON_MIDDLE, 0)), "press middle 10 20;");
    assert_string_equal(sent(press(SDL_BUTTON_RIGHT, 0)), "press right 10 20;");
    assert_string_equal(sent(press(SDL_BUTTON_X2, 0)), "");
}

static void keeps_a_wheels_fractions_and_its_physical_direction(void **state) {
    (void)state;
    SDL_Event event = {.wheel = {SDL_MOUSEWHEEL, .preciseY = 0.25F}};
    assert_string_equal(sent(event), "wheel 0.25 0 0;");
    event.wheel.direction = SDL_MOUSEWHEEL_FLIPPED;
    event.wheel.preciseX = 0.5F;
    assert_string_equal(sent(event), "wheel -0.25 0 0;wheel-sideways 0.5 0 0;");
}

static void takes_each_touch_once(void **state) {
    (void)state;
    assert_string_equal(sent(finger(SDL_FINGERDOWN, 1)), "touch 7 down 100 100;");
    assert_string_equal(sent(finger(SDL_FINGERMOTION, 1)), "touch 7 move 100 100;");
    assert_string_equal(sent(finger(SDL_FINGERUP, 1)), "touch 7 up 100 100;");
    assert_string_equal(sent(finger(SDL_FINGERDOWN, SDL_MOUSE_TOUCHID)), "");
    assert_string_equal(sent(press(SDL_BUTTON_LEFT, SDL_TOUCH_MOUSEID)), "");
    assert_string_equal(sent((SDL_Event){.motion = {SDL_MOUSEMOTION, .which = SDL_TOUCH_MOUSEID}}), "");
}

static void names_keys_by_position(void **state) {
    (void)state;
    assert_string_equal(sent(key(SDL_SCANCODE_W, SDLK_z)), "keydown w;"); /* a French keyboard */
    assert_string_equal(sent(key(SDL_SCANCODE_AUDIONEXT, 0)), "");        /* its number is a gamepad button's */
    const SDL_Event bound = key(SDL_SCANCODE_F, 0), unbound = key(SDL_SCANCODE_K, 0);
    assert_int_equal(roam_sdl2_event(cam, &bound), 1);
    assert_int_equal(roam_sdl2_event(cam, &unbound), 0);
}

static void follows_the_windows_size_and_focus(void **state) {
    (void)state;
    assert_non_null(strstr(pumped(), "resize 400 200;"));
    SDL_SetWindowSize(window, 300, 150);
    assert_string_equal(pumped(), "resize 300 150;");
    assert_string_equal(sent((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}}), "blur;");
}

static void a_gamepad_is_plugged_in_steers_and_is_pulled_out(void **state) {
    (void)state;
    pumped();
    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    pumped();
    SDL_Joystick *const pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(pad); /* so the adapter has opened it */
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, -32768);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDL_PRESSED);
    const char *lines = pumped();
    assert_non_null(strstr(lines, "axis right-x -1;"));
    assert_non_null(strstr(lines, "axis right-trigger 1;"));
    assert_non_null(strstr(lines, "keydown pad-left-bumper;"));

    const double now = roam_sdl2_now();
    const roam_quat before = roam_update(cam, now)->view.pose.orientation;
    assert_at_least(roam_angle_between(before, roam_update(cam, now + 0.5)->view.pose.orientation), 0.1);

    SDL_JoystickDetachVirtual(index);
    assert_non_null(strstr(pumped(), "keyup pad-left-bumper;"));
    roam_update(cam, now + 10);
    assert_false(roam_update(cam, now + 20)->flags & ROAM_SHOT_MOVING);
}

static void its_clock_never_goes_back_and_agrees_with_the_stamps(void **state) {
    (void)state;
    double before = 0;
    for (int i = 0; i < 100000; i++) {
        const SDL_Event event = {.common = {SDL_USEREVENT, SDL_GetTicks()}};
        const double stamp = roam_sdl2_time(&event), now = roam_sdl2_now();
        assert_near(stamp, event.common.timestamp / 1000.0, 0);
        assert_at_least(now, fmax(before - 1e-9, stamp));
        assert_at_most(now, (double)(SDL_GetTicks64() + 1) / 1000);
        before = now;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(passes_on_the_mouse, start, stop),
        cmocka_unit_test_setup_teardown(keeps_a_wheels_fractions_and_its_physical_direction, start, stop),
        cmocka_unit_test_setup_teardown(takes_each_touch_once, start, stop),
        cmocka_unit_test_setup_teardown(names_keys_by_position, start, stop),
        cmocka_unit_test_setup_teardown(follows_the_windows_size_and_focus, start, stop),
        cmocka_unit_test_setup_teardown(a_gamepad_is_plugged_in_steers_and_is_pulled_out, start, stop),
        cmocka_unit_test_setup_teardown(its_clock_never_goes_back_and_agrees_with_the_stamps, start, stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
