#include "route/shorten.h"

enum {
    BLIND_POINTS = 16, /* out of sight in a row, after which it looks no further */
    GRAZING_COST = 2   /* more for each query, as a taut way sweeps along all that it goes round */
};

/* One pass at work. The last one goes forward. */
typedef struct shortening {
    rm_scout *scout;
    const rm_medium *medium;
    rm_shortener *state;
    const rm_way *way;
    bool is_backward;
} shortening;

static rm_waypoint point_of_pass(const shortening *s, int32_t index) {
    return s->way->points[s->is_backward ? s->way->count - 1 - index : index];
}

static void reverse_points(rm_waypoint *points, int32_t count) {
    for (int32_t i = 0; i < count / 2; i++) {
        const rm_waypoint kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}

static void turn_at(rm_shortener *state, int32_t corner) {
    state->corner = corner;
    state->farthest = corner + 1;
    state->ahead = corner + 2;
    state->leg_start = 0;
}

static bool is_looking(const shortening *s) {
    return s->state->ahead < s->way->count && s->state->ahead <= s->state->farthest + BLIND_POINTS;
}

/* It takes longer steps the farther it sees. */
static void look_further(const shortening *s) {
    rm_shortener *state = s->state;
    const int32_t last = s->way->count - 1, ahead = state->ahead;
    const bool is_seen = s->medium->is_in_sight(s->scout, point_of_pass(s, state->corner), point_of_pass(s, ahead));
    if (is_seen) state->farthest = ahead;
    const int32_t step = 1 + (is_seen ? (ahead - state->corner) / 32 : ahead - state->farthest) % BLIND_POINTS;
    state->ahead = ahead < last && ahead + step > last ? last : ahead + step;
}

/* A leg is always tried in the direction of travel. One that fails is tried again at two thirds of the length. */
static bool try_leg(const shortening *s) {
    rm_shortener *state = s->state;
    rm_way *shorter = &state->shorter;
    const roam_allocator *allocator = s->scout->allocator;
    const rm_waypoint near = point_of_pass(s, state->corner), far = point_of_pass(s, state->farthest);
    state->ahead = s->way->count;
    if (state->farthest == state->corner + 1) {
        turn_at(state, state->farthest);
        return rm_extend_way(allocator, shorter, far);
    }
    if (state->leg_start == 0) {
        state->leg_start = shorter->count;
        if (s->is_backward && !rm_extend_way(allocator, shorter, far)) return false;
    }
    rm_trek trek;
    const rm_passage passage = s->medium->travel(s->scout, shorter->points[shorter->count - 1],
                                                 s->is_backward ? near : far, RM_STRAIGHT, &trek);
    if (!rm_add_trek(allocator, shorter, &trek)) return false;
    if (passage == RM_STOPPED) {
        shorter->count = state->leg_start;
        state->leg_start = 0;
        state->farthest = state->corner + (state->farthest - state->corner) * 2 / 3;
    } else if (passage == RM_ARRIVED) {
        if (s->is_backward) reverse_points(shorter->points + state->leg_start, --shorter->count - state->leg_start);
        turn_at(state, state->farthest);
    }
    return true;
}

void rm_begin_shortening(rm_shortener *shortener, int32_t passes) {
    shortener->passes_left = passes;
    shortener->shorter.count = 0;
    turn_at(shortener, 0);
}

static void finish_pass(const shortening *s, rm_way *way) {
    rm_way *shorter = &s->state->shorter, longer = *way;
    if (s->is_backward) reverse_points(shorter->points, shorter->count);
    shorter->is_whole = way->is_whole;
    *way = *shorter;
    *shorter = longer;
    rm_begin_shortening(s->state, s->state->passes_left - 1);
}

rm_progress rm_shorten(rm_scout *scout, const rm_medium *medium, rm_shortener *shortener, rm_way *way) {
    while (shortener->passes_left > 0) {
        if (!rm_has_budget(scout)) return RM_PAUSED;
        const int64_t asked = scout->asked;
        const shortening s = {scout, medium, shortener, way, shortener->passes_left % 2 == 0};
        if (shortener->shorter.count == 0 &&
            !rm_extend_way(scout->allocator, &shortener->shorter, point_of_pass(&s, 0)))
            return RM_NO_MEMORY;
        if (shortener->corner == way->count - 1)
            finish_pass(&s, way);
        else if (is_looking(&s))
            look_further(&s);
        else if (!try_leg(&s))
            return RM_NO_MEMORY;
        rm_charge(scout, GRAZING_COST * (scout->asked - asked));
    }
    return RM_DONE;
}
