/* Reading a trace: replay.c takes it apart, and trace_input.c, trace_verbs.c and trace_game.c make the calls. */
#ifndef ROAM_FORMATS_REPLAY_H
#define ROAM_FORMATS_REPLAY_H

#include "base/text.h"

#include <roam/game.h>
#include <roam/path.h>
#include <roam/trace.h>

enum { RM_MOST_LINE_NUMBERS = 16, RM_LONGEST_LINE = 8192 };

typedef struct rm_kept_snapshot {
    size_t rewinds; /* that are still to come */
    void *bytes;
    size_t size;
    double time;
} rm_kept_snapshot;

typedef struct rm_replay {
    roam_camera *cam;
    roam_replay_host host;
    roam_problem *problem; /* the camera's own */
    bool has_started;
    int32_t rig_count;
    double time;
    double sample_time; /* of the next target or mover; below 0 for the line's own */

    /* Room for every `view` line and its name. The batch is those since `new-views`. */
    roam_viewpoint *views;
    char *names;
    size_t view_count, batch_start;
    bool lends_by_itself;    /* the trace has no `new-views`, so its `views` rigs get every viewpoint */
    int32_t rigs_with_views; /* how many have all of them so far */

    /* The keys since the last `lend-path`, and the paths that rigs have been lent. */
    roam_path *next_path;
    roam_path **paths;
    size_t path_count;

    /* Room for every `cue` line. A `cutscene` line plays those since the one before. */
    roam_cue *cues;
    size_t cue_count, cues_played;

    /* One for every `snapshot` line. */
    rm_kept_snapshot *snapshots;
    size_t snapshot_count, snapshots_taken;

    int32_t passed_over; /* lines that could have no effect */
    roam_problem first_passed_over;

    /* The line that is being played. */
    rm_span verb;
    rm_span word; /* the verb's leading word, if it takes one */
    rm_span rest; /* after the verb, or that word */
    double numbers[RM_MOST_LINE_NUMBERS];
    int32_t count;
    char text[RM_LONGEST_LINE]; /* for calls that need a terminated copy */
} rm_replay;

typedef struct rm_verb {
    const char *name;
    /* What follows the name: "w" for a word, "n" for each number, "-" for nothing, "t" for any text. Other forms follow
     * a "|". */
    const char *forms;
    bool needs_time;
    const char *usage;
    int32_t (*play)(rm_replay *replay);
} rm_verb;

/* Each is ended by a row of {0}. */
const rm_verb *rm_input_verbs(void);
const rm_verb *rm_camera_verbs(void);
const rm_verb *rm_game_verbs(void);

enum { RM_VERB_TABLES = 3 };

/* The commonest lines first. */
static inline const rm_verb *rm_verb_table(int32_t index) {
    return index == 0 ? rm_input_verbs() : index == 1 ? rm_camera_verbs() : rm_game_verbs();
}

/* Where the trace does not say who gets its viewpoints, lends the new ones to every rig. */
void rm_lend_due_views(rm_replay *p);

/* Offers a line to the host. */
int32_t rm_pass_to_host(rm_replay *replay, rm_span word, rm_span rest, int32_t rig);

/* ---- trace_snapshots.c ---- */

/* Before the replay, for each `rewind` line. */
void rm_expect_rewind(rm_replay *p, rm_span number);
int32_t rm_play_snapshot(rm_replay *p);
int32_t rm_play_rewind(rm_replay *p);

#endif
