/* The host's calls of game.h, but for easing, which is with the options. */
#include "base/arithmetic.h"
#include "base/finite.h"
#include "camera/camera.h"

#define FASTEST_WORLD 100.0

enum { MOST_CUES = 100000 };

int32_t roam_subject(roam_camera *cam, double time, int32_t id, const roam_vec3 *centre, double radius) {
    if (id < 1 || id > ROAM_MOST_SUBJECTS)
        return rm_fail(&cam->problem, ROAM_ERROR_VALUE, 0, "a subject's id goes from 1 to %d", ROAM_MOST_SUBJECTS);
    if (centre && !(rm_is_sane_vec(*centre) && rm_is_sane(radius) && radius >= 0))
        return rm_refuse(cam, "the subject's centre or radius");
    if (rm_check_times(cam, time, 0) < 0) return ROAM_ERROR_VALUE;
    rm_director *director = &cam->director;
    const double stamp = rm_reach_sample(cam, time, 0);
    if (centre)
        RM_RECORD(cam, "subject %d %v %g", (int)id, *centre, radius);
    else
        RM_RECORD(cam, "subject %d none", (int)id);
    const double longest = director->live ? director->live->rig.options.extrapolation : 0;
    const bool is_news = rm_sample_subject(&cam->around.subjects, id, stamp, director->latest, centre, radius, longest,
                                           cam->around.options.unit);
    if (is_news && (rm_heeds_subjects(director->live) || rm_heeds_subjects(director->outgoing))) rm_wake(director);
    rm_show_waking(cam);
    return 0;
}

int32_t roam_steer(roam_camera *cam, double time, double yaw, double pitch) {
    if (!rm_is_sane(yaw) || !rm_is_sane(pitch)) return rm_refuse(cam, "the angle");
    if (rm_check_times(cam, time, 0) < 0) return ROAM_ERROR_VALUE;
    const rm_slot *slot = cam->director.live;
    if (!slot) return rm_refuse_rig(cam, ROAM_LIVE);
    rm_commit(cam, time);
    RM_RECORD(cam, "steer %g %g", yaw, pitch);
    if (rm_steer(&cam->director, yaw, pitch)) return rm_show_move(cam);
    return rm_fail(&cam->problem, ROAM_ERROR_NO_EFFECT, 0, "rig %s cannot be turned",
                   rm_rig_name(&cam->director.live->rig));
}

int32_t roam_time_scale(roam_camera *cam, double time, double scale) {
    if (!(scale >= 0 && scale <= FASTEST_WORLD))
        return rm_fail(&cam->problem, ROAM_ERROR_VALUE, 0, "the time scale goes from 0 to %g", FASTEST_WORLD);
    if (rm_check_times(cam, time, 0) < 0) return ROAM_ERROR_VALUE;
    if (cam->director.has_started && scale == cam->director.world_clock.scale) return 0;
    rm_commit(cam, time);
    RM_RECORD(cam, "time-scale %g", scale);
    rm_set_time_scale(&cam->director, scale);
    return rm_show_move(cam);
}

static rm_zone *zone_with_box(rm_schedule *schedule, int32_t rig, const roam_box *box) {
    for (rm_zone *zone = schedule->zones; zone < schedule->zones + schedule->zone_count; zone++)
        if (zone->rig == rig && rm_is_same_vec(zone->box.low, box->low) && rm_is_same_vec(zone->box.high, box->high))
            return zone;
    return NULL;
}

int32_t roam_zone(roam_camera *cam, int32_t rig, const roam_box *box, double seconds) {
    rm_schedule *schedule = &cam->schedule;
    if ((box && rm_check_box(cam, box, "the zone") < 0) || rm_check_times(cam, 0, seconds) < 0) return ROAM_ERROR_VALUE;
    const rm_slot *slot = rm_slot_with_id(cam, rig);
    if (!slot) return rm_refuse_rig(cam, rig);
    rm_zone *same = box ? zone_with_box(schedule, slot->id, box) : NULL;
    if (same && same->seconds == seconds) return 0;
    if (box && !same && schedule->zone_count == ROAM_MOST_ZONES)
        return rm_fail(&cam->problem, ROAM_ERROR_MEMORY, 0, "a camera holds at most %d zones", ROAM_MOST_ZONES);
    rm_commit_latest(&cam->director);
    if (box) {
        RM_RECORD(cam, "zone %d %v %v %g", (int)slot->id, box->low, box->high, seconds);
        if (same)
            same->seconds = seconds;
        else
            schedule->zones[schedule->zone_count++] = (rm_zone){*box, seconds, slot->id, 0};
        if (cam->director.has_started) rm_watch_zones(&cam->director, false);
    } else {
        RM_RECORD(cam, "zone %d none %g", (int)slot->id, seconds);
        rm_remove_zones(&cam->director, slot, seconds);
    }
    return rm_show_move(cam);
}

static int32_t check_cue(roam_camera *cam, const roam_cue *cue) {
    if (!(cue->seconds > 0 && cue->seconds <= RM_LATEST_TIME)) return rm_refuse(cam, "a cue's length");
    if (cue->rig == ROAM_LIVE) return rm_fail(&cam->problem, ROAM_ERROR_VALUE, 0, "a cue needs a rig's id");
    if (rm_check_times(cam, 0, cue->blend) < 0) return ROAM_ERROR_VALUE;
    rm_slot *slot = rm_slot_with_id(cam, cue->rig);
    if (!slot) return rm_refuse_rig(cam, cue->rig);
    return rm_read_settings(rm_scope_of(&cam->director, slot), rm_span_of(cue->options), false, &cam->problem);
}

int32_t roam_cutscene(roam_camera *cam, double time, const roam_cue *cues, size_t count, double seconds) {
    if (!cues) count = 0;
    if (count > MOST_CUES)
        return rm_fail(&cam->problem, ROAM_ERROR_MEMORY, 0, "a cutscene has at most %d cues", MOST_CUES);
    int32_t status = rm_check_times(cam, time, seconds);
    for (size_t i = 0; i < count && status == 0; i++) status = check_cue(cam, &cues[i]);
    if (status < 0) return status;
    rm_commit(cam, time);
    for (size_t i = 0; i < count; i++)
        RM_RECORD(cam, "cue %d %g %g%t", (int)cues[i].rig, cues[i].seconds, cues[i].blend, rm_span_of(cues[i].options));
    RM_RECORD(cam, "cutscene %g", seconds);
    if (count > 0) {
        rm_start_cutscene(&cam->director, cues, (int32_t)count, seconds);
    } else {
        rm_end_cutscene(&cam->director, seconds);
        cam->schedule.cutscene = (rm_cutscene){0};
    }
    return rm_show_move(cam);
}

int32_t roam_skip_cutscene(roam_camera *cam, double time, double seconds) {
    if (rm_check_times(cam, time, seconds) < 0) return ROAM_ERROR_VALUE;
    rm_commit(cam, time);
    RM_RECORD(cam, "skip-cutscene %g", seconds);
    if (!rm_is_in_cutscene(&cam->director))
        return rm_fail(&cam->problem, ROAM_ERROR_NO_EFFECT, 0, "no cutscene is playing");
    rm_end_cutscene(&cam->director, seconds);
    return rm_show_move(cam);
}
