/* The window, and what OpenGL holds for it. */
#ifndef APP_WINDOW_SCREEN_H
#define APP_WINDOW_SCREEN_H

#include "draw/canvas.h"
#include "stage/picture.h"

#include <SDL.h>

/* Starts as {0}. */
typedef struct screen {
    SDL_Window *window;
    SDL_GLContext context;
    picture *painter;
    target scene; /* kept clear of the overlay, which can then change without the scene being drawn again */
    canvas *overlay;
} screen;

/* `size` is in points. Close the screen even if this fails. */
bool screen_open(screen *view, picture_size size, failure *why);
void screen_close(screen *view);

roam_vec2 screen_points(const screen *view);

/* The shortest time between frames that the display can show; seconds. */
double screen_period(const screen *view);

/* It returns when the drawing is done. `samples` is as for target_begin. */
bool screen_draw_scene(screen *view, const stage *show, int samples, const line_list *lines, failure *why);

/* The overlay is drawn between these, over the scene or, if there is none yet, over nothing. */
void screen_begin_overlay(screen *view);
void screen_present(screen *view);

#endif
