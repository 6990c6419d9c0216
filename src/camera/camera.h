/* The camera's insides. Each of the host's calls checks its arguments, commits the clock, records itself, and is
 * forwarded to the director. */
#ifndef ROAM_CAMERA_CAMERA_H
#define ROAM_CAMERA_CAMERA_H

#include "camera/internal.h"
#include "director/director.h"
#include "world/mesh_nearby.h"

#include <roam/route.h>

/* The director's times are the host's less the epoch. */
typedef struct rm_host_clock {
    double epoch;
    double last_update;  /* the host's time of the latest update that was in order */
    double early_update; /* and of one after it that was much earlier */
    bool has_early_update;
} rm_host_clock;

/* What the host was last told to draw, as far as a change in it calls for another picture. */
typedef struct rm_drawn {
    roam_shot shot; /* its `body` is not for reading */
    roam_pose body_pose;
    uint32_t cuts;
} rm_drawn;

struct roam_camera {
    rm_surroundings around;
    rm_input input;
    rm_bindings joint_bindings;
    rm_rig body;
    rm_schedule schedule;
    rm_guide guide;
    rm_director director;
    int32_t slot_capacity;

    rm_host_clock clock;
    bool is_part_of_window, ui_has_pointer, ui_has_keyboard;
    rm_frame frame;
    rm_drawn drawn;
    bool must_redraw;

    rm_nearby nearby;
    uint64_t world_edition; /* counts the changes to the world, for planners */

    roam_write_fn *write;
    void *write_user;
    bool has_unrecorded_past;
    uint64_t recorded_snapshots;
    roam_allocator allocator;
    roam_problem problem;
};

/* ---- errors.c ---- */

/* NULL if there is no such rig; the second then fails with the cause. */
rm_slot *rm_slot_with_id(const roam_camera *cam, int32_t id);
int32_t rm_refuse_rig(roam_camera *cam, int32_t id);

/* Returns 0, or fails. */
int32_t rm_check_box(roam_camera *cam, const roam_box *box, const char *what);

/* ---- record.c ---- */

/* Writes one line of a trace, as rm_print would. Here %v is a roam_vec3, %p a roam_pose * and %t an rm_span whose
 * words are each put after a blank, and %n a name to make one word of. Call it once the call has been accepted, and the
 * clock has been moved. */
void rm_write_line(roam_camera *cam, const char *format, ...);
#define RM_RECORD(cam, ...) ((cam)->write ? rm_write_line(cam, __VA_ARGS__) : (void)((cam)->has_unrecorded_past = true))

/* ---- update.c ---- */

/* Commit the ticks before the host's `time`, or all the way to it. Both start the camera. */
void rm_reach(roam_camera *cam, double time);
void rm_commit(roam_camera *cam, double time);

/* For a call that looks at the live rig before it moves the clock: a cue or a zone may bring another by `time`.
 * Returns 0, or fails for a bad time. */
int32_t rm_follow_schedule(roam_camera *cam, double time);

/* A physics step's sample may be older than the latest frame. Returns its own time, to be carried on from there. */
double rm_reach_sample(roam_camera *cam, double time, double earliest);

/* Each returns 0. They end a call that moved the camera, and one that changed its surroundings or a rig's set-up. */
int32_t rm_show_move(roam_camera *cam);
int32_t rm_show_setup(roam_camera *cam);

/* For a host that looks at the flags again before it sleeps. */
static inline void rm_show_waking(roam_camera *cam) {
    if (rm_is_busy(&cam->director)) cam->frame.shot.flags |= ROAM_SHOT_MOVING;
}

#endif
