/* A tour of the model. It borrows the `path` rig from the keyframes, and gives way to the user at a touch. */
#ifndef APP_WINDOW_TOUR_H
#define APP_WINDOW_TOUR_H

#include "window/viewer.h"

/* The first plays a tour, or stops it. The second makes it the keyframes. Each plans one if need be. */
void tour_toggle(struct viewer *viewer);
void tour_keep(struct viewer *viewer);

/* Hands the view on screen to a rig that can take it. */
void tour_stop(struct viewer *viewer);

/* Before anything else moves the camera, changes the keyframes or uses the planner. */
void tour_or_preview_stop(struct viewer *viewer);

/* Call the first before the camera gets an event, and the second before each update. */
void tour_yield(struct viewer *viewer, const SDL_Event *event);
void tour_follow(struct viewer *viewer);

#endif
