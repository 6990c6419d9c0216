/* The host's clock, and the shot that it gets back. */
#include "base/arithmetic.h"
#include "camera/camera.h"

#define CLOCK_JITTER 0.1 /* s by which updates may come out of order on one clock */

enum { HISTORY_FLAGS = ROAM_SHOT_CHANGED | ROAM_SHOT_MOVING | ROAM_SHOT_WARP_POINTER | ROAM_SHOT_CUT };

bool rm_has_started(const roam_camera *cam) {
    return cam->director.has_started;
}

void rm_reach(roam_camera *cam, double time) {
    if (!cam->director.has_started) {
        cam->around.world.epoch = cam->clock.epoch = cam->clock.last_update = time;
        rm_start_clock(&cam->director);
    }
    cam->around.world.epoch = cam->clock.epoch;
    rm_approach(&cam->director, time - cam->clock.epoch);
}

void rm_commit(roam_camera *cam, double time) {
    rm_reach(cam, time);
    rm_commit_latest(&cam->director);
}

double rm_reach_sample(roam_camera *cam, double time, double earliest) {
    rm_reach(cam, time);
    const double stamp = fmax(time - cam->clock.epoch, earliest);
    if (stamp < cam->director.latest) RM_RECORD(cam, "sampled %g", stamp);
    return stamp;
}

void rm_commit_alone(roam_camera *cam) {
    rm_commit_latest(&cam->director);
    RM_RECORD(cam, "commit");
}

int32_t roam_advance(roam_camera *cam, double time) {
    if (rm_check_times(cam, time, 0) < 0) return ROAM_ERROR_VALUE;
    rm_reach(cam, time);
    RM_RECORD(cam, "advance");
    return 0;
}

int32_t rm_follow_schedule(roam_camera *cam, double time) {
    const bool may_change = cam->schedule.zone_count > 0 || rm_is_in_cutscene(&cam->director);
    const bool is_later = !cam->director.has_started || time - cam->clock.epoch > cam->director.latest;
    return may_change && is_later ? roam_advance(cam, time) : rm_check_times(cam, time, 0);
}

/* One early time may be a stray, or stand for "now". A second that runs on from it shows that the clock stepped back.
 */
static void follow_clock_back(rm_host_clock *clock, double time, double latest) {
    const bool is_early = time < clock->last_update - CLOCK_JITTER;
    if (is_early && !(clock->has_early_update && time > clock->early_update)) {
        clock->has_early_update = true;
        clock->early_update = time;
        return;
    }
    if (is_early) clock->epoch = clock->early_update - latest;
    clock->last_update = is_early ? time : rm_greater(time, clock->last_update);
    clock->has_early_update = false;
}

/* ---- The shot ---- */

const roam_shot *rm_latest_shot(const roam_camera *cam) {
    return &cam->frame.shot;
}

int32_t rm_show_move(roam_camera *cam) {
    const uint32_t history = cam->frame.shot.flags & HISTORY_FLAGS;
    rm_compose_frame(&cam->director, &cam->frame);
    cam->frame.shot.flags |= history;
    rm_show_waking(cam);
    return 0;
}

int32_t rm_show_setup(roam_camera *cam) {
    rm_refresh(&cam->director);
    cam->must_redraw = true;
    return rm_show_move(cam);
}

static bool is_as_drawn(const roam_camera *cam) {
    const roam_shot *a = &cam->frame.shot, *b = &cam->drawn.shot;
    const uint32_t marks = a->flags & ROAM_SHOT_PIVOT;
    return rm_is_same_pose(&a->view.pose, &b->view.pose) && a->view.fov == b->view.fov &&
           a->view.height == b->view.height && a->near_plane == b->near_plane && a->far_plane == b->far_plane &&
           a->rig == b->rig && a->cue == b->cue && marks == (b->flags & ROAM_SHOT_PIVOT) &&
           (!marks || rm_is_same_vec(a->pivot, b->pivot)) &&
           (!a->body || rm_is_same_pose(&cam->frame.body.pose, &cam->drawn.body_pose));
}

const roam_shot *roam_update(roam_camera *cam, double time) {
    rm_director *director = &cam->director;
    const bool is_usable = rm_check_times(cam, time, 0) == 0;
    if (is_usable && director->has_started) follow_clock_back(&cam->clock, time, director->latest);
    if (is_usable || director->has_started) {
        rm_reach(cam, is_usable ? time : cam->clock.epoch);
        RM_RECORD(cam, "frame");
        rm_observe(director, &cam->frame);
    }
    uint32_t flags = cam->frame.shot.flags & ~(uint32_t)HISTORY_FLAGS;
    if (cam->must_redraw || !is_as_drawn(cam)) flags |= ROAM_SHOT_CHANGED;
    if (rm_is_busy(director)) flags |= ROAM_SHOT_MOVING;
    if (director->wants_warp) flags |= ROAM_SHOT_WARP_POINTER;
    if (cam->frame.cuts > cam->drawn.cuts) flags |= ROAM_SHOT_CUT;
    cam->frame.shot.flags = flags;
    cam->drawn.shot = cam->frame.shot;
    cam->drawn.body_pose = cam->frame.body.pose;
    cam->drawn.cuts = cam->frame.cuts;
    cam->must_redraw = director->wants_warp = false;
    return &cam->frame.shot;
}
