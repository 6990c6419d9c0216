/* How a path holds its keys. */
#ifndef ROAM_PATH_KEYS_H
#define ROAM_PATH_KEYS_H

#include <roam/path.h>

/* Running totals from the first key, so that travel at constant speed can find its place by bisection. */
typedef struct rm_milestone {
    double straight, curved; /* distances along the lines, and along the open spline */
    double turning;          /* seconds spent turning or zooming on the spot */
} rm_milestone;

struct roam_path {
    roam_allocator allocator;
    roam_keyframe *keys;
    rm_milestone *milestones; /* one for each key, in the same block */
    int32_t count, capacity;
    const char *fault;
};

/* Keeps the cause for roam_path_error, and returns ROAM_ERROR_VALUE. */
int32_t rm_path_refuse(roam_path *path, const char *cause);

/* Passes a status on, keeping its cause if it is that memory ran out. */
int32_t rm_path_outcome(roam_path *path, int32_t status);

/* Whether a number is finite, and small enough for its square to be. */
bool rm_path_accepts(double value);

/* Whether a key can go in a path. If so, its quaternion is normalised. */
bool rm_admit_key(roam_keyframe *key);

bool rm_same_view(const roam_keyframe *a, const roam_keyframe *b);

/* Many keys are gathered, in any order, in a draft, which ends by being adopted or discarded. */
roam_path rm_draft_for(const roam_path *path);
int32_t rm_draft_reserve(roam_path *draft, int32_t capacity);
int32_t rm_draft_append(roam_path *draft, const roam_keyframe *admitted);
void rm_draft_discard(roam_path *draft);

/* The draft's keys replace the path's. Of those with the same time, the last one appended wins. */
int32_t rm_draft_adopt(roam_path *draft, roam_path *path);

#endif
