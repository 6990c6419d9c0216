/* Replays a reference trace against the poses that the original recorded. It needs only roam and the C library. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include <stdbool.h>

typedef struct reference_result {
    double position, angle; /* the worst errors: in scene sizes, and in degrees */
    char fault[512];        /* why it failed */
} reference_result;

/* `trace` ends in ".trace", and the table beside it in ".csv". The limits are those of the trace's `# tolerance`
 * comment, or 2e-4 and 0.01. */
bool reference_check(const char *trace, reference_result *result);

#endif
