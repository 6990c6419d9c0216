/* Slides the eye along the lent path, to be nearest the target. Places on the path are lengths from its first key, so
 * neither the keys' times nor their number makes a difference. */
#include "parts/damper.h"
#include "parts/tripod.h"

#include <roam/path.h>

#define STRIDE 0.125    /* of the distance to the target: the search steps over any wiggle that is shorter */
#define TRACK_REST 1e-5 /* of the distance to the target */
enum { FEWEST_STRIDES = 32, MOST_STRIDES_A_STEP = 24, REFINEMENTS = 3, SPARE_PROBES = 4096 };

typedef struct track_part {
    double eye_half_life;
    bool spline, closed;

    uint32_t shape; /* the ROAM_PATH_ flags that places are measured with */
    roam_vec3 target;
    double goal;   /* the nearest place on this stretch */
    rm_damper lag; /* in x alone */
    roam_vec3 eye;
    bool is_searching;
} track_part;

static const roam_option track_options[] = {
    ROAM_NUMBER(track_part, eye_half_life, "s", 0.15, 0, 100, "half-life with which the eye follows the target"),
    ROAM_SWITCH(track_part, spline, true, "join the keys with a smooth curve, not straight lines"),
    ROAM_SWITCH(track_part, closed, false, "carry on from the last key to the first"),
    {0},
};

/* ---- Searching ---- */

typedef struct search {
    const roam_path *path;
    roam_path_style style;
    double length;
    roam_vec3 target;
} search;

typedef struct probe {
    double place, distance;
} probe;

static bool has_track(const roam_step *step) {
    return step->path && roam_path_count(step->path) > 0;
}

static uint32_t shape_of(const track_part *track) {
    return (track->spline ? ROAM_PATH_SPLINE : 0U) | (track->closed ? ROAM_PATH_CLOSED : 0U);
}

static search search_for(const track_part *track, const roam_step *step) {
    const roam_path_style style = {.size = sizeof style, .flags = track->shape, .up = step->level.up};
    return (search){step->path, style, roam_path_length(step->path, &style), track->target};
}

static probe probe_at(const search *in, double place) {
    if (!(in->style.flags & ROAM_PATH_CLOSED)) place = roam_clamp(place, 0, in->length);
    return (probe){place, roam_distance(roam_path_point(in->path, &in->style, place), in->target)};
}

static probe nearer(probe old, probe other) {
    return other.distance < old.distance * (1 - 1e-14) ? other : old;
}

/* The whole path. A place that is further than the best by some length has no better one within that length. */
static double nearest_anywhere(const search *in) {
    const double shortest = in->length / ((double)roam_path_count(in->path) + SPARE_PROBES);
    probe at = probe_at(in, 0), best = at;
    while (at.place < in->length) {
        const double stride = fmax(shortest, fmin(STRIDE * best.distance / 2, in->length / FEWEST_STRIDES));
        at = probe_at(in, at.place + fmax(stride, at.distance - best.distance));
        best = nearer(best, at);
    }
    return best.place;
}

/* Goes downhill from a place, and so keeps to its stretch. Returns false if there is further to go. */
static bool descend(const search *in, double *place) {
    probe best = probe_at(in, *place);
    double stride = fmin(STRIDE * best.distance, in->length / FEWEST_STRIDES);
    int refinements = 0;
    for (int strides = 0; strides < MOST_STRIDES_A_STEP && refinements < REFINEMENTS; strides++) {
        const probe here = best, back = probe_at(in, here.place - stride), on = probe_at(in, here.place + stride);
        best = nearer(nearer(here, back), on);
        if (best.place != here.place) continue;

        /* Beside a straight rail, the square of the distance is a parabola. */
        const double a = back.distance * back.distance, b = on.distance * on.distance;
        const double bend = a + b - 2 * here.distance * here.distance;
        if (bend > 0) best = nearer(here, probe_at(in, here.place + stride * roam_clamp((a - b) / (2 * bend), -1, 1)));
        stride *= STRIDE;
        refinements++;
    }
    *place = best.place;
    return refinements == REFINEMENTS;
}

/* ---- The part ---- */

static void start_afresh(track_part *track, const roam_step *step) {
    const search in = search_for(track, step);
    track->goal = nearest_anywhere(&in);
    track->is_searching = !descend(&in, &track->goal);
    track->lag.once = track->lag.twice = roam_vec(0, 0, 0);
    track->eye = roam_path_point(in.path, &in.style, track->goal);
}

static void track_place(void *state, roam_step *step, const roam_placement *placement) {
    track_part *track = state;
    const int32_t reason = placement->reason;
    roam_base_place(state, step, placement);
    const roam_view under = roam_base_get_view(state, step);
    const roam_vec3 target = step->has_target ? step->target.position : roam_focus_of(&under);
    const bool has_new_path = reason == ROAM_PLACE_OPTION && (!placement->option || track->shape != shape_of(track));
    const bool has_missed_motion = reason <= ROAM_PLACE_ENTER && roam_distance(target, track->target) > 0;
    if (!has_new_path && !has_missed_motion && reason != ROAM_PLACE_HOME && reason != ROAM_PLACE_WARP) return;
    track->target = target;
    track->shape = shape_of(track);
    if (has_track(step)) start_afresh(track, step);
}

static bool track_advance(void *state, roam_step *step) {
    track_part *track = state;
    const bool is_moving = roam_base_advance(state, step);
    if (step->has_target) {
        track->is_searching |= roam_distance(track->target, step->target.position) > 0;
        track->target = step->target.position;
    }
    if (!has_track(step)) return is_moving;

    const search in = search_for(track, step);
    const double goal_before = track->goal, half_life = RM_STAGE_SHARE * track->eye_half_life;
    if (track->is_searching) track->is_searching = !descend(&in, &track->goal);
    const double near = TRACK_REST * fmax(roam_distance(track->eye, track->target), 1e-3 * step->size);
    const bool is_lagging =
        rm_run_damper(&track->lag, roam_vec(track->goal - goal_before, 0, 0), half_life, step->dt, near);
    track->eye = roam_path_point(in.path, &in.style, track->goal + track->lag.twice.x);
    return is_moving || track->is_searching || is_lagging;
}

static void track_view(const void *state, const roam_step *step, roam_framing *framing) {
    const track_part *track = state;
    roam_base_view(state, step, framing);
    if (!has_track(step)) return;
    const roam_vec3 sight = roam_minus(track->target, track->eye);
    framing->view.pose = (roam_pose){track->eye, roam_looking(sight, roam_step_up(step, track->eye))};
    framing->view.distance = fmax(roam_length(sight), 1e-6 * step->size);
}

const roam_rig_type *rm_track(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "track",
                                       .state_size = sizeof(track_part),
                                       .options = track_options,
                                       .needs = ROAM_NEEDS_TARGET | ROAM_NEEDS_PATH,
                                       .place = track_place,
                                       .advance = track_advance,
                                       .view = track_view};
    return &type;
}
