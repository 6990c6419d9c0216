/* How a path holds its keys. */
#ifndef ROAM_PATH_KEYS_H
#define ROAM_PATH_KEYS_H

#include "base/finite.h"

#include <roam/path.h>

/* What holds when a lens is fitted to a picture of another shape. */
typedef enum rm_lens_fit {
    RM_LENS_STRETCHES,    /* it was measured: the picture is resized as a photograph would be */
    RM_LENS_HOLDS_HEIGHT, /* it was given as a field of view, so its pixels stay square */
    RM_LENS_HOLDS_WIDTH
} rm_lens_fit;

typedef struct rm_calibration {
    roam_intrinsics lens; /* its width is 0 for a key that has none */
    rm_lens_fit fit;
} rm_calibration;

/* A roam_keyframe with the whole of its lens. */
typedef struct rm_key {
    double time;
    roam_pose pose;
    double fov, height;                /* as in a roam_view; both 0 for no lens */
    const rm_calibration *calibration; /* borrowed; NULL for none */
} rm_key;

/* Running totals from the first key, so that travel at constant speed can find its place by bisection. */
typedef struct rm_milestone {
    double straight;  /* the distance along the lines */
    double curved[3]; /* and along the open spline, with X, Y or Z as the vertical */
    double turned;    /* radians */
    double lingered;  /* seconds that turns are given beyond the time to travel */
} rm_milestone;

/* How the path goes at constant speed. */
typedef struct rm_pace {
    double slowness;         /* seconds for a unit of length */
    double turn_rate;        /* radians a second, above which a turn is not hurried */
    double length, duration; /* of the path when those were worked out */
} rm_pace;

/* How roam_path_record turns the host's times into the keys'. */
typedef struct rm_take {
    bool has_begun;
    double latest, delay; /* the host's last time, and what is added to it */
} rm_take;

struct roam_path {
    roam_allocator allocator;
    roam_keyframe *keys;
    double *heights;              /* one for each key, in the same block */
    rm_milestone *milestones;     /* likewise */
    rm_calibration *calibrations; /* one for each key; NULL until a key has one */
    int32_t count, capacity;
    rm_pace pace;
    rm_take take;
    const char *fault;
};

static inline rm_key rm_key_at(const roam_path *path, int32_t index) {
    const roam_keyframe *const key = &path->keys[index];
    const bool is_calibrated = path->calibrations && path->calibrations[index].lens.width > 0;
    return (rm_key){key->time, key->pose, key->fov, path->heights[index],
                    is_calibrated ? &path->calibrations[index] : NULL};
}

static inline void rm_put_key(roam_path *path, int32_t index, rm_key key) {
    path->keys[index] = (roam_keyframe){key.time, key.pose, key.fov};
    path->heights[index] = key.height;
    if (path->calibrations) path->calibrations[index] = key.calibration ? *key.calibration : (rm_calibration){0};
}

static inline bool rm_has_lens(const rm_key *key) {
    return key->fov > 0 || key->height > 0;
}

static inline bool rm_same_view(rm_key a, rm_key b) {
    const roam_quat p = a.pose.orientation, q = b.pose.orientation;
    const double sign = rm_quat_dot(p, q) < 0 ? -1 : 1;
    return rm_is_same_vec(a.pose.position, b.pose.position) && a.fov == b.fov && a.height == b.height &&
           p.x == sign * q.x && p.y == sign * q.y && p.z == sign * q.z && p.w == sign * q.w;
}

/* Keeps the cause for roam_path_error, and returns ROAM_ERROR_VALUE. */
int32_t rm_path_refuse(roam_path *path, const char *cause);

/* Passes a status on, keeping its cause if it is that memory ran out. */
int32_t rm_path_outcome(roam_path *path, int32_t status);

/* Whether a key can go in a path. If so, its quaternion is normalised. */
bool rm_admit_key(rm_key *key);

/* As roam_path_add, for a key that is later than all others, and quicker. The path is measured only every few keys, and
 * is fit for use after the one that `is_last`. */
int32_t rm_path_append(roam_path *path, const roam_keyframe *key, bool is_last);

/* As roam_path_add. */
int32_t rm_insert_key(roam_path *path, rm_key key);

/* Many keys are gathered in a draft, which ends by being adopted or discarded. */
roam_path rm_draft_for(const roam_path *path);
int32_t rm_draft_reserve(roam_path *draft, int32_t capacity);
int32_t rm_draft_allow_calibrations(roam_path *draft); /* for rm_put_key, once there is room for a key */
int32_t rm_draft_append(roam_path *draft, const rm_key *admitted);
void rm_draft_discard(roam_path *draft);

/* The draft's keys, whose times must not fall, replace the path's. Of those with the same time, the last wins. */
void rm_draft_adopt(roam_path *draft, roam_path *path);

/* ---- survey.c: measuring a path as its keys change: its milestones, and its pace at constant speed ---- */

/* Brings them up to date, after the keys from `first_changed` on have changed. */
void rm_survey_path(roam_path *path, int32_t first_changed);

/* The seconds that a stretch is given at constant speed beyond its time to travel. */
double rm_lingering_between(const rm_pace *pace, rm_key from, rm_key to);

/* X, Y or Z, for 0, 1 or 2. */
static inline roam_vec3 rm_axis(int axis) {
    return roam_vec(axis == 0, axis == 1, axis == 2);
}

/* ---- intrinsics.c ---- */

enum { RM_LONGEST_SIDE = 1000000 }; /* of a picture, in pixels */

bool rm_is_valid_lens(const roam_intrinsics *lens);
double rm_fov_of_lens(const roam_intrinsics *lens);
roam_intrinsics rm_centred_lens(int32_t width, int32_t height, double fov);

#endif
