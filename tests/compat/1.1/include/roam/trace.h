/* Traces: everything that a camera was told, as text that replays to the same poses. docs/traces.md has the format. */
#ifndef ROAM_TRACE_H
#define ROAM_TRACE_H

#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Writes a line for every call that the camera accepts from now on; NULL stops. Start straight after roam_create. */
ROAM_API int32_t roam_record(roam_camera *cam, roam_write_fn *write, void *user);

/* Adds a line of the host's own, such as "scene house.obj", for what the camera knows only through callbacks.
 * A replay hands it back. It does nothing while there is no recording. */
ROAM_API int32_t roam_record_line(roam_camera *cam, const char *line);

/* Every field but `size` may be left 0. */
typedef struct roam_replay_host {
    size_t size; /* sizeof(roam_replay_host) */
    void *user;

    /* The host's own rigs and parts, ended by NULL. */
    const roam_rig_type *const *types;

    /* Gets the shot of each `frame` line. */
    void (*frame)(void *user, double time, const roam_shot *shot);

    /* Gets each line that the library does not know, such as `scene`: its first word, and the rest of it. A rig's
     * `file=NAME` comes as the word "file", with that rig's id; otherwise `rig` is ROAM_LIVE. Returns 1 if it dealt
     * with the line, 0 if it does not know it either, or a negative code after filling in the problem's cause. */
    int32_t (*line)(void *user, const char *word, const char *rest, int32_t rig, roam_problem *problem);
} roam_replay_host;

/* Feeds a trace to a new camera. It stops at the first bad line, which `problem` then names. It allocates room for
 * the trace's viewpoints and paths, and takes them back at the end. `host` and `problem` may be NULL.
 * A line that can have no effect is passed over. Returns how many were, and `problem` names the first. */
ROAM_API int32_t roam_replay(roam_camera *cam, const char *text, size_t length, const roam_replay_host *host,
                             roam_problem *problem);

#ifdef __cplusplus
}
#endif

#endif
