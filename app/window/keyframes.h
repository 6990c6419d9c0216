/* The keyframes that the user is editing. */
#ifndef APP_WINDOW_KEYFRAMES_H
#define APP_WINDOW_KEYFRAMES_H

#include "files/output.h"

#include <limits.h>
#include <roam/route.h>

#define KEYFRAME_GAP 3.0       /* seconds from one key to a new one, until they are joined */
#define KEYFRAME_LEAST_GAP 0.5 /* that stretching leaves */

enum { MOST_UNDOS = 100 };

typedef struct key_version {
    roam_path *path, *whole;
    int32_t current;
} key_version;

typedef struct key_versions {
    key_version items[MOST_UNDOS]; /* the latest last */
    int count;
} key_versions;

/* Starts as {0}, and is then given keyframes_replace. An edit that fails has changed nothing. */
typedef struct keyframes {
    roam_path *path;
    roam_path *whole; /* the same keys and those that lead round walls between them, to play and to save */
    int32_t current;  /* the key last added or visited; -1 if there are none */
    bool is_unsaved;
    char file[PATH_MAX]; /* where they are saved; "" until that is chosen */
    int32_t format;      /* the ROAM_FORMAT_ that they are saved in */
    output_history history;
    key_versions undo, redo;
} keyframes;

/* With a copy of `path`, or with NULL none. */
bool keyframes_replace(keyframes *keys, const roam_path *path, failure *why);

/* The same for a path that is in no file, with only the keys that it needs, as by roam_path_thin. */
bool keyframes_adopt(keyframes *keys, const roam_path *path, double distance, double degrees, failure *why);
void keyframes_release(keyframes *keys);

int32_t keyframes_count(const keyframes *keys);

/* Seconds after the first key. */
double keyframes_time(const keyframes *keys, int32_t index);

/* The last key at or before that many seconds after the first. */
int32_t keyframes_at(const keyframes *keys, double seconds);

/* Each works at the current key, and moves the later ones in time to make room, or to close the gap. */
bool keyframes_add(keyframes *keys, const roam_view *view, failure *why); /* after it */
bool keyframes_delete(keyframes *keys, failure *why);
bool keyframes_stretch(keyframes *keys, double seconds, failure *why); /* the leg that leads to it */

/* Gives a key another time, between its neighbours, which keep theirs. It becomes the current one. */
bool keyframes_move(keyframes *keys, int32_t index, double seconds, failure *why);
double keyframes_nearest_free_time(const keyframes *keys, int32_t index, double seconds);

/* Each is false if there is no such edit. Joining is a part of the edit before it, and replacing forgets them all. */
bool keyframes_undo(keyframes *keys);
bool keyframes_redo(keyframes *keys);

/* After an edit: times the legs from key `first` to key `last`, and leads them round walls, and also any leg next to
 * them that now crosses one. If it fails for a leg, that stays a plain curve. */
bool keyframes_join(keyframes *keys, roam_planner *planner, int32_t first, int32_t last, failure *why);

/* Makes `file` the place to save them. If `is_source`, they were read from it and have not been changed. */
void keyframes_set_file(keyframes *keys, const char *file, bool is_source);

/* To `file`, which becomes a new one in the working directory, named for the model, if there is none or something else
 * has taken its name. */
bool keyframes_save(keyframes *keys, const char *model, failure *why);

/* For keys that are about to be lost: puts any unsaved ones wherever it can, and says where on stderr and in `notice`.
 * Returns whether there were any. */
bool keyframes_rescue(keyframes *keys, const char *model, failure *notice);

#endif
