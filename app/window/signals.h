/* Lets the viewer finish its files when it is told to end. */
#ifndef APP_WINDOW_SIGNALS_H
#define APP_WINDOW_SIGNALS_H

#include "report.h"

/* From now on SIGINT, SIGTERM and SIGHUP only wake SDL's queue with an event. */
bool signals_catch(failure *why);

/* The first that came, or 0. */
int signals_caught(void);

/* Call it before SDL_Quit. */
void signals_stop_waking(void);

#endif
