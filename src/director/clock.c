/* Frames only observe. State is committed at ticks and at events, and an update previews the rest of the way. */
#include "base/arithmetic.h"
#include "director/director.h"

static double tick_rate(const rm_director *director) {
    return director->live ? director->live->rig.options.tick : 0;
}

/* The number of the last tick at or before `time`. A tick's time is its number divided by the rate. */
static double tick_number(double time, double rate) {
    const double guess = floor(time * rate);
    return (guess + 1) / rate <= time ? guess + 1 : guess / rate > time ? guess - 1 : guess;
}

static void take_lasting_step(rm_director *director, double until, bool at_frame) {
    const double before = director->time;
    rm_picture unseen;
    rm_take_step(director, until, at_frame, &unseen);
    if (director->journey.kind != RM_NO_JOURNEY) rm_guide_journey(director, before);
}

/* Returns whether the same rig is still live. */
static bool commit_step(rm_director *director, double until, bool at_frame) {
    const rm_slot *live = director->live;
    const uint32_t cuts = director->cuts;
    take_lasting_step(director, until, at_frame);
    rm_watch_zones(director, director->cuts != cuts);
    return director->live == live;
}

/* A tick at `until` itself has to wait, as a sample may yet come for it. Returns false if it stopped early, because
 * another rig went live, whose ticks may be others. */
static bool commit_live_ticks(rm_director *director, double until) {
    const double rate = tick_rate(director);
    if (rate == 0 || until <= director->time) return true;
    double last = tick_number(until, rate);
    if (last / rate >= until) last--;
    const double first = tick_number(director->time, rate) + 1;
    const int32_t count = (int32_t)rm_lesser(last - first + 1, ceil(RM_LONGEST_STEP * rate));
    for (int32_t i = 0; i < count && !director->is_resting; i++)
        if (!commit_step(director, (first + i) / rate, true)) return false;
    if (!director->is_resting && director->time < last / rate) {
        /* The gap is skipped, but for a last tick, in which whatever follows the clock catches up. */
        director->time = (last - 1) / rate;
        commit_step(director, last / rate, true);
    }
    director->time = rm_greater(director->time, last / rate);
    return true;
}

static void commit_ticks(rm_director *director, double until) {
    while (!commit_live_ticks(director, until)) continue;
}

/* It leaves the zones for the next tick, so that a call that commits still finds the same rig live. */
static void commit_rest(rm_director *director, double until) {
    if (until > director->time && !director->is_resting) take_lasting_step(director, until, tick_rate(director) > 0);
    director->time = until;
}

void rm_start_clock(rm_director *director) {
    for (int32_t i = 0; i < director->slot_count; i++)
        if (director->slots[i] != director->live) rm_send_home(director, director->slots[i]);
    rm_refresh(director);
    rm_watch_zones(director, true);
    director->has_started = true;
}

void rm_approach(rm_director *director, double time) {
    if (director->journey.has_course) rm_recall_course(director);
    rm_flush_touches(director->input);
    if (time > director->latest) director->input->time = director->latest = time;
    while (rm_next_cue_time(director) <= director->latest) {
        const double cue = rm_next_cue_time(director);
        commit_ticks(director, cue);
        commit_rest(director, cue);
        rm_play_next_cue(director);
    }
    commit_ticks(director, director->latest);
}

void rm_step_to_sample(rm_director *director) {
    commit_step(director, director->latest, tick_rate(director) > 0);
}

void rm_commit_latest(rm_director *director) {
    if (director->journey.has_course) rm_recall_course(director);
    rm_flush_touches(director->input);
    commit_rest(director, director->latest);
}

void rm_set_time_scale(rm_director *director, double scale) {
    director->world_clock = (rm_world_clock){scale, director->time, rm_world_time(director)};
    rm_refresh(director);
}

void rm_observe(rm_director *director, rm_frame *frame) {
    if (tick_rate(director) == 0 && !director->is_resting) commit_step(director, director->latest, true);
    if (tick_rate(director) == 0) director->time = director->latest;

    bool is_sound = true;
    if (!director->is_resting && (director->latest > director->time || director->is_stirred)) {
        rm_preview preview;
        rm_director *ahead = rm_begin_preview(&preview, director);
        rm_picture picture;
        rm_take_step(ahead, director->latest, true, &picture);
        is_sound = rm_compose_picture(ahead, &picture, frame);
    } else if (director->has_changed) {
        is_sound = rm_compose_frame(director, frame);
    }
    director->has_changed = false;
    if (frame->has_phase_start)
        frame->body.phase_time = rm_world_time_at(director, director->latest) - frame->phase_start;
    if (is_sound) return;

    /* A rig that has overflowed, or been misled by the host's answers, starts again from the last good shot. */
    rm_reset_live(director);
    rm_move_to(director, ROAM_PLACE_VIEW, &frame->shot.view, 0);
}
