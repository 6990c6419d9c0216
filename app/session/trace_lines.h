/* The program's own lines in a trace, which say what world.h was told. Both the writing and the reading are here.
 *
 *     scene FILE                            all its triangles, as they are stored
 *     level                                 the built-in one
 *     marks                                 the next of those obeys the file's marks on doors, colliders and voids
 *     hide PATTERN, passable PATTERN        and these
 *     animated                              and what its clips move are movers; the level then has its machines
 *     follow NODE                           and this is what moves in it, for the rigs that need a target
 *     character FILE                        the model that is drawn for the body
 *     idle-clip NAME, walk-clip NAME, run-clip NAME, jump-clip NAME, head-bone NAME
 *     play SECONDS [NODE]                   the clips have played that long; the eye passes through that node
 *     section HEIGHT, section none
 *     part SETTING NAME, parts SETTING START   those parts are now shown, hidden, solid or passable
 *
 * A name or a pattern is the rest of the line. In double quotes, \xNN stands for a byte. */
#ifndef APP_SESSION_TRACE_LINES_H
#define APP_SESSION_TRACE_LINES_H

#include "session/part_switch.h"

/* Each adds to a camera's recording, and belongs just before the call to world.h that it describes. */
void trace_note_model(roam_camera *cam, const char *file, const part_rules *rules, const char *follow);
void trace_note_character(roam_camera *cam, const character_options *options);
void trace_note_play(roam_camera *cam, playhead played);
void trace_note_section(roam_camera *cam, struct section section);
void trace_note_switch(roam_camera *cam, part_switch change);

/* A camera that is being fed a trace, and what it has been told so far. */
typedef struct trace_state {
    struct world world;
    part_rules rules;      /* of the present model */
    const char *follow;    /* its node, or NULL */
    part_switch *switches; /* made since it was loaded */
    size_t switch_count;
    character_options character;
    int32_t model_count; /* how many it has loaded */
} trace_state;

typedef struct trace_listener {
    void (*frame)(void *user, double time, const roam_shot *shot, const trace_state *state);
    void *user;
} trace_listener;

/* Replays a trace's text, showing each frame to the listener. `name` is for messages, and for relative file names. */
bool trace_play(const char *name, const char *text, size_t length, trace_listener listener, failure *why);

#endif
