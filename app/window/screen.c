#include "window/screen.h"

#include "window/density.h"

#include <math.h>

#define LEAST_ZOOM 0.75 /* at which text can still be read */

enum { LEAST_WIDTH = 800, LEAST_HEIGHT = 450 }; /* that the overlay needs */

/* With no display SDL falls back on a driver whose windows nobody sees. */
static bool start_video(failure *why) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* Otherwise libwayland, when it is tried, prints a complaint of its own. */
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY"))
        SDL_setenv("XDG_RUNTIME_DIR", "/nonexistent", 0);

    const char *const driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    if (driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0)
        return true;
    return fail_with(why, "there is no display to open a window on; 'roam render MODEL -o OUT.png' needs none");
}

bool screen_open(struct screen *screen, picture_size size, failure *why) {
    if (!start_video(why)) return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    screen->window = SDL_CreateWindow("roam", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                                      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (screen->window) screen->context = SDL_GL_CreateContext(screen->window);
    if (!screen->context) return fail_with(why, "cannot open a window with OpenGL 3.3: %s", SDL_GetError());
    screen->density = density_of(screen->window);
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); /* an input method would take the keys that steer */
    struct font *const font = font_find(why);
    if (!font) return false;
    screen->overlay = canvas_create(font);
    screen->renderer = screen->overlay ? session_renderer_create(why) : NULL;
    return screen->renderer || fail_with(why, "there is not enough memory to draw");
}

void screen_close(struct screen *screen) {
    if (screen->context) {
        session_renderer_destroy(screen->renderer);
        canvas_destroy(screen->overlay);
        target_release(&screen->scene);
        SDL_GL_DeleteContext(screen->context);
    }
    if (screen->window) SDL_DestroyWindow(screen->window);
    SDL_Quit();
    *screen = (struct screen){0};
}

roam_vec2 screen_points(const struct screen *screen) {
    int width, height;
    SDL_GetWindowSize(screen->window, &width, &height);
    return (roam_vec2){SDL_max(width, 1), SDL_max(height, 1)};
}

picture_size screen_pixels(const struct screen *screen) {
    int width, height;
    SDL_GL_GetDrawableSize(screen->window, &width, &height);
    return (picture_size){SDL_max(width, 1), SDL_max(height, 1)};
}

static double overlay_zoom(const struct screen *screen) {
    const roam_vec2 size = screen_points(screen);
    return fmax(LEAST_ZOOM, fmin(fmax(screen->density, 1), fmin(size.x / LEAST_WIDTH, size.y / LEAST_HEIGHT)));
}

roam_vec2 screen_to_overlay(const struct screen *screen, roam_vec2 point) {
    const double zoom = overlay_zoom(screen);
    return (roam_vec2){point.x / zoom, point.y / zoom};
}

double screen_period(const struct screen *screen) {
    SDL_DisplayMode mode;
    const bool is_known = SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(screen->window), &mode) == 0;
    return 1.0 / (is_known && mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

/* SDL stamps an event when it fetches it. Fetching meanwhile keeps a tap's length and a flick's speed true, however
 * slow the frame is. */
static void finish_drawing(void) {
    enum { NANOSECONDS = 3000000 };
    GLsync done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    while (glClientWaitSync(done, GL_SYNC_FLUSH_COMMANDS_BIT, NANOSECONDS) == GL_TIMEOUT_EXPIRED) SDL_PumpEvents();
    glDeleteSync(done);
}

bool screen_draw_scene(struct screen *screen, const struct session *session, int samples, const line_list *lines,
                       failure *why) {
    const picture_size pixels = screen_pixels(screen);
    if (!target_begin(&screen->scene, pixels.width, pixels.height, samples, why) ||
        !session_renderer_draw(screen->renderer, session, &screen->scene, pixels.width / screen_points(screen).x, lines,
                               why))
        return false;
    target_resolve(&screen->scene);
    finish_drawing();
    return true;
}

void screen_begin_overlay(struct screen *screen) {
    const picture_size pixels = screen_pixels(screen);
    if (screen->scene.plain.name) {
        target_show(&screen->scene);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glClearColor(0.16F, 0.18F, 0.22F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glViewport(0, 0, pixels.width, pixels.height);
    canvas_begin(screen->overlay, pixels.width, pixels.height,
                 overlay_zoom(screen) * pixels.width / screen_points(screen).x);
}

void screen_present(struct screen *screen) {
    canvas_end(screen->overlay);
    SDL_GL_SwapWindow(screen->window);
}
