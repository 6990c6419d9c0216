/* A camera that keeps what it is told, for testing the adapters. */
#ifndef TESTS_HEARD_H
#define TESTS_HEARD_H

#include "support/check.h"

#include <roam/trace.h>
#include <string.h>

static char heard[1 << 16];

static inline void hear(void *user, const char *text, size_t length) {
    (void)user;
    if (strlen(heard) + length < sizeof heard) strncat(heard, text, length);
}

static inline roam_camera *listening_camera(const roam_rig_type *type, const char *options) {
    roam_camera *const cam = roam_create(NULL);
    assert_int_equal(roam_record(cam, hear, NULL), 0);
    assert_int_equal(roam_add(cam, type, options), 1);
    roam_advance(cam, 0);
    heard[0] = '\0';
    return cam;
}

/* The lines since the last call, without their times, each ended by a semicolon. */
static inline const char *take_heard(void) {
    static char lines[sizeof heard];
    char *out = lines;
    for (const char *line = strtok(heard, "\n"); line; line = strtok(NULL, "\n"))
        out = stpcpy(stpcpy(out, strchr(line, ' ') + 1), ";");
    *out = heard[0] = '\0';
    return lines;
}

#endif
