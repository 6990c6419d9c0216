/* An OpenGL 3.3 core context that needs no display. It has no window, so draw into a target (target.h). */
#ifndef APP_DRAW_HEADLESS_H
#define APP_DRAW_HEADLESS_H

#include "report.h"

typedef struct headless headless;

/* The context is current on the calling thread. Returns NULL, and says why, if there is none to be had. */
headless *headless_open(failure *why);
void headless_close(headless *gl);

#endif
