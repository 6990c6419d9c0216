/* `roam render --trace`: a recorded session, at a steady rate of frames. */
#ifndef APP_RENDER_TRACE_H
#define APP_RENDER_TRACE_H

#include "render_film.h"

/* Returns the exit status, and fills in `why` unless that is STATUS_OK. */
int render_trace(film *roll, failure *why);

#endif
