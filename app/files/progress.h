/* A line on stderr, such as "rendering: 42%, 1 min 5 s left", for work that turns out to take over a second.
 * On a terminal it is redrawn in place and wiped at the end. In a log there is a new one every five seconds. */
#ifndef APP_FILES_PROGRESS_H
#define APP_FILES_PROGRESS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct progress {
    const char *doing;
    FILE *stream;
    bool is_terminal, is_showing;
    double began, next_line; /* seconds */
} progress;

/* `doing` must outlive it. */
progress progress_begin(const char *doing);

/* `meter` is a progress, and `share` is from 0 to 1. It is cheap enough to call often, and fits scene_options. */
void progress_show(void *meter, double share);

/* The same, at a time on the clock of `began`. */
void progress_show_at(progress *meter, double share, double now);

/* Runs work that cannot tell how far it has got, and shows progress by the seconds that it is expected to take. */
void progress_during(progress *meter, double expected, void (*work)(void *job), void *job);

/* Seconds since it began. */
double progress_elapsed(const progress *meter);

/* Call it before printing anything else. */
void progress_end(progress *meter);

/* On a clock that needs no starting, and never steps. */
double seconds_now(void);

#endif
