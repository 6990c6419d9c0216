#include "path/timeline.h"

enum { KEYS_CONSULTED = 16 };

static int32_t stretch_in_range(const rm_timeline *timeline, int32_t index) {
    if (timeline->is_closed) return (index + 2 * timeline->stretches) % timeline->stretches;
    return index < 0 ? 0 : index < timeline->stretches ? index : timeline->stretches - 1;
}

static int32_t key_after(const roam_path *path, int32_t index) {
    return index + 1 < path->count ? index + 1 : 0;
}

static roam_vec3 stretch_chord(const rm_timeline *timeline, int32_t index) {
    index = stretch_in_range(timeline, index);
    const roam_keyframe *const keys = timeline->path->keys;
    return roam_minus(keys[key_after(timeline->path, index)].pose.position, keys[index].pose.position);
}

rm_arc rm_stretch_arc(const rm_timeline *timeline, int32_t index) {
    return rm_arc_between(stretch_chord(timeline, index - 1), stretch_chord(timeline, index),
                          stretch_chord(timeline, index + 1), timeline->up);
}

static double stretch_length(const rm_timeline *timeline, int32_t index) {
    const rm_arc arc = rm_stretch_arc(timeline, index);
    return timeline->is_curved ? rm_arc_length(&arc) : roam_length(arc.chord);
}

static rm_mileage mileage_at_key(const rm_timeline *timeline, int32_t index) {
    const rm_milestone *const at = &timeline->path->milestones[index];
    return (rm_mileage){(timeline->is_curved ? at->curved[timeline->axis] : at->straight) + timeline->closing_gain,
                        at->lingered};
}

/* Alike to the six digits that a file may have been saved with. */
static bool ends_meet(rm_key first, rm_key last, double length) {
    return roam_distance(first.pose.position, last.pose.position) <= 1e-6 * length &&
           roam_angle_between(first.pose.orientation, last.pose.orientation) <= 1e-5 &&
           fabs(first.fov - last.fov) <= 1e-4 && fabs(first.height - last.height) <= 1e-5 * first.height;
}

/* Closing bends the first and last stretches, so the milestones of the open path need mending there. */
static void close_timeline(rm_timeline *timeline) {
    const roam_path *const path = timeline->path;
    const int32_t last = path->count - 1;
    const double straight = path->milestones[last].straight;
    const rm_key from = rm_key_at(path, last);
    rm_key to = rm_key_at(path, 0);
    const bool needs_stretch = !ends_meet(to, from, straight);
    timeline->is_closed = true;
    if (needs_stretch) timeline->stretches++;

    if (last > 1) timeline->closing_gain = stretch_length(timeline, 0) - mileage_at_key(timeline, 1).length;
    timeline->last.length = mileage_at_key(timeline, last - 1).length + stretch_length(timeline, last - 1);
    timeline->end = timeline->last;
    if (!needs_stretch) return;

    /* It goes at the path's mean speed, but takes no less time than the mean stretch. */
    const double gap = roam_length(stretch_chord(timeline, last));
    const double seconds = timeline->duration * fmax(1.0 / last, straight > 0 ? gap / straight : 0);
    to.time = from.time + seconds;
    timeline->end.length += stretch_length(timeline, last);
    timeline->end.lingered += rm_lingering_between(&path->pace, from, to);
    timeline->duration += seconds;
}

static roam_vec3 magnitudes(roam_vec3 v) {
    return roam_vec(fabs(v.x), fabs(v.y), fabs(v.z));
}

static int greatest_axis(roam_vec3 v) {
    return v.y >= v.x && v.y >= v.z ? 1 : v.z >= v.x ? 2 : 0;
}

/* Cameras mostly have their tops toward the vertical, and hardly ever their sides. */
static int vertical_of_keys(const roam_path *path) {
    roam_vec3 votes = {0, 0, 0};
    for (int32_t i = 0; i < path->count; i += 1 + path->count / KEYS_CONSULTED) {
        const roam_quat q = path->keys[i].pose.orientation;
        votes = roam_along(roam_plus(votes, magnitudes(roam_up_of(q))), magnitudes(roam_right_of(q)), -4);
    }
    return greatest_axis(votes);
}

rm_timeline rm_timeline_of(const roam_path *path, const roam_path_style *style) {
    rm_timeline timeline = {.path = path, .is_curved = style->flags & ROAM_PATH_SPLINE};
    if (path->count < 2) return timeline;
    const bool has_up = !roam_is_zero(style->up);
    if (timeline.is_curved) timeline.axis = has_up ? greatest_axis(magnitudes(style->up)) : vertical_of_keys(path);
    timeline.up = has_up ? style->up : rm_axis(timeline.axis);
    timeline.stretches = path->count - 1;
    timeline.duration = path->keys[timeline.stretches].time - path->keys[0].time;
    timeline.last = timeline.end = mileage_at_key(&timeline, timeline.stretches);
    if (style->flags & ROAM_PATH_CLOSED) close_timeline(&timeline);
    timeline.is_steady = (style->flags & ROAM_PATH_CONSTANT_SPEED) && timeline.end.length > 0;
    return timeline;
}

static rm_mileage mileage_at_stretch(const rm_timeline *timeline, int32_t index) {
    if (index == 0) return (rm_mileage){0, 0};
    if (index == timeline->stretches) return timeline->end;
    return index < timeline->path->count - 1 ? mileage_at_key(timeline, index) : timeline->last;
}

static double stretch_start(const rm_timeline *timeline, int32_t index) {
    const roam_path *const path = timeline->path;
    if (index == 0) return 0;
    if (index == timeline->stretches) return timeline->duration;
    if (!timeline->is_steady) return path->keys[index].time - path->keys[0].time;
    const rm_mileage at = mileage_at_stretch(timeline, index);
    return at.lingered + at.length / timeline->end.length * (timeline->duration - timeline->end.lingered);
}

int32_t rm_stretch_under_way(const rm_timeline *timeline, double seconds) {
    int32_t low = 0, high = timeline->stretches;
    while (high - low > 1) {
        const int32_t middle = low + (high - low) / 2;
        *(stretch_start(timeline, middle) <= seconds ? &low : &high) = middle;
    }
    return low;
}

rm_stretch rm_stretch_at(const rm_timeline *timeline, int32_t index) {
    index = stretch_in_range(timeline, index);
    const double start = stretch_start(timeline, index);
    return (rm_stretch){rm_key_at(timeline->path, index), rm_key_at(timeline->path, key_after(timeline->path, index)),
                        start, fmax(stretch_start(timeline, index + 1) - start, 0)};
}

roam_vec3 rm_point_along(const rm_timeline *timeline, double length) {
    const roam_keyframe *const keys = timeline->path->keys;
    const double whole = timeline->end.length;
    if (timeline->is_closed && whole > 0) length -= whole * floor(length / whole);
    if (!(length > 0 && whole > 0)) return keys[0].pose.position;
    int32_t low = 0, high = timeline->stretches;
    while (high - low > 1) {
        const int32_t middle = low + (high - low) / 2;
        *(mileage_at_stretch(timeline, middle).length <= length ? &low : &high) = middle;
    }
    const double start = mileage_at_stretch(timeline, low).length, end = mileage_at_stretch(timeline, high).length;
    if (length >= end) return keys[key_after(timeline->path, low)].pose.position;
    const double share = (length - start) / (end - start);
    if (!timeline->is_curved) return roam_along(keys[low].pose.position, stretch_chord(timeline, low), share);
    const rm_arc arc = rm_stretch_arc(timeline, low);
    return roam_plus(keys[low].pose.position, rm_arc_point(&arc, share));
}
