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

double scene_next_key_time(const scene *model, int32_t clip, int32_t node, double after) {
    double next = INFINITY;
    for (uint32_t i = 0; i < model->clips[clip].track_count; i++) {
        const scene_track *const track = &model->clips[clip].tracks[i];
        for (int32_t at = node; at != SCENE_NONE && track->key_count > 1; at = model->nodes[at].parent)
            if (at == track->node) next = fmin(next, next_time_in_track(track, after));
    }
    return next;
}
