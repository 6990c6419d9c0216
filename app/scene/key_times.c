#include "scene/key_times.h"

#include "scene/store.h"

#include <math.h>

static double next_time_in_track(const scene_track *track, double after) {
    uint32_t low = 0, high = track->key_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (track->keys[middle].time > after)
            high = middle;
        else
            low = middle + 1;
    }
    return low < track->key_count ? track->keys[low].time : INFINITY;
}

static double next_time_in_clip(const scene *model, int32_t clip, int32_t node, double after) {
    double next = INFINITY;
    for (uint32_t i = 0; clip != SCENE_NONE && i < model->clips[clip].track_count; i++) {
        const scene_track *const track = &model->clips[clip].tracks[i];
        if (track->node == node && track->key_count > 1) next = fmin(next, next_time_in_track(track, after));
    }
    return next;
}

double scene_next_key_time(const scene *model, int32_t node, double after) {
    const int32_t first = model->nodes[node].clip;
    double next = INFINITY;
    for (int32_t at = node; at != SCENE_NONE; at = model->nodes[at].parent) {
        const int32_t own = model->nodes[at].looped_clip;
        next = fmin(next, next_time_in_clip(model, first, at, after));
        if (own != first) next = fmin(next, next_time_in_clip(model, own, at, after));
    }
    return next;
}

double scene_motion_duration(const scene *model, int32_t node) {
    const int32_t first = model->nodes[node].clip;
    double duration = first == SCENE_NONE ? 0 : model->clips[first].duration;
    for (int32_t at = node; at != SCENE_NONE; at = model->nodes[at].parent) {
        const int32_t own = model->nodes[at].looped_clip;
        if (own != SCENE_NONE) duration = fmax(duration, model->clips[own].duration);
    }
    return duration;
}
