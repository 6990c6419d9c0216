/* At constant speed a stretch takes the longer of two times: that to travel it, and that to make its turn gently. The
 * speed is the one at which those add up to the path's duration. */
#include "path/timeline.h"

#define GENTLE_TURN (ROAM_PI / 2) /* radians a second */
#define STALE_SHARE (1.0 / 16)

enum { FEW_KEYS = 256, MOST_PACING_ROUNDS = 16 };

/* A zoom by a factor of e counts as a radian, and a change of projection as a quarter turn. */
static double zoom_between(double a, double b) {
    return a == b ? 0 : a > 0 && b > 0 ? fabs(log(a) - log(b)) : ROAM_PI / 2;
}

static double turn_of_keys(rm_key from, rm_key to) {
    const double angle = roam_angle_between(from.pose.orientation, to.pose.orientation);
    if (!rm_has_lens(&from) || !rm_has_lens(&to)) return angle;
    return fmax(angle, fmax(zoom_between(from.fov, to.fov), zoom_between(from.height, to.height)));
}

/* A turn on the spot keeps its time. A camera that turns about its eye may still move by a rounding error. */
static double lingering(const rm_pace *pace, rm_key from, rm_key to, double turn) {
    const roam_vec3 eye = from.pose.position, step = roam_minus(to.pose.position, eye);
    const bool is_on_the_spot = roam_dot(step, step) <= 1e-26 * roam_dot(eye, eye);
    if (is_on_the_spot && rm_same_view(from, to)) return 0;
    const double seconds = to.time - from.time;
    const double least = is_on_the_spot ? seconds : rm_lesser(seconds, turn / pace->turn_rate);
    return rm_greater(least - pace->slowness * roam_length(step), 0);
}

double rm_lingering_between(const rm_pace *pace, rm_key from, rm_key to) {
    return lingering(pace, from, to, turn_of_keys(from, to));
}

/* Returns the length of the stretches that do not linger. */
static double time_stretches(roam_path *path, int32_t first) {
    double free_length = 0;
    for (int32_t i = first; i + 1 < path->count; i++) {
        rm_milestone *const at = &path->milestones[i];
        const double extra =
            lingering(&path->pace, rm_key_at(path, i), rm_key_at(path, i + 1), at[1].turned - at->turned);
        at[1].lingered = at->lingered + extra;
        if (extra == 0) free_length += at[1].straight - at->straight;
    }
    return free_length;
}

/* Newton's method: each round takes the time that turns overran by from the stretches that are free to go faster. */
static void find_pace(roam_path *path, double duration) {
    const rm_milestone *const end = &path->milestones[path->count - 1];
    rm_pace *const pace = &path->pace;
    *pace = (rm_pace){end->straight > 0 ? fmin(duration / end->straight, 1e200) : 0,
                      fmax(GENTLE_TURN, 2 * end->turned / duration), end->straight, duration};
    for (int round = 0; round < MOST_PACING_ROUNDS; round++) {
        const double free_length = time_stretches(path, 0);
        const double overrun = pace->slowness * end->straight + end->lingered - duration;
        if (overrun <= 1e-12 * duration || free_length == 0) break;
        pace->slowness = fmax(pace->slowness - overrun / free_length, 0);
    }
}

/* Beyond its ends a path repeats its first or last step. */
static roam_vec3 step_after(const roam_path *path, int32_t index) {
    index = index < 0 ? 0 : index < path->count - 1 ? index : path->count - 2;
    return roam_minus(path->keys[index + 1].pose.position, path->keys[index].pose.position);
}

static void measure_stretch(roam_path *path, int32_t index) {
    rm_milestone *const at = &path->milestones[index];
    const roam_vec3 before = step_after(path, index - 1), step = step_after(path, index),
                    after = step_after(path, index + 1);
    at[1].straight = at->straight + roam_length(step);
    at[1].turned = at->turned + turn_of_keys(rm_key_at(path, index), rm_key_at(path, index + 1));
    for (int axis = 0; axis < 3; axis++) {
        const rm_arc arc = rm_arc_between(before, step, after, rm_axis(axis));
        at[1].curved[axis] = at->curved[axis] + rm_arc_length(&arc);
    }
}

static bool has_drifted(double value, double from) {
    return fabs(value - from) > STALE_SHARE * from;
}

void rm_survey_path(roam_path *path, int32_t first_changed) {
    if (path->count == 0) return;
    const int32_t first = first_changed > 2 ? first_changed - 2 : 0, last = path->count - 1;
    path->milestones[0] = (rm_milestone){0};
    if (last == 0) return;
    for (int32_t i = first; i < last; i++) measure_stretch(path, i);

    /* The pace depends on every key. A long path keeps it while it changes little, so that recording stays linear. */
    const double duration = path->keys[last].time - path->keys[0].time;
    if (first == 0 || path->count <= FEW_KEYS || has_drifted(duration, path->pace.duration) ||
        has_drifted(path->milestones[last].straight, path->pace.length))
        find_pace(path, duration);
    else
        time_stretches(path, first);
}
