#include "window/preview.h"

#include "session/rigs.h"
#include "window/guides.h"

#include <roam/math.h>

enum { PIECES_IN_LEG = 24, MOST_PIECES = 4000, MOST_CAMERAS = 24 };

static bool is_path_live(const struct viewer *viewer) {
    return roam_live_rig(viewer->cam) == session_path_rig(viewer->session);
}

/* For a key that has no lens. The option is not vertical under every fov_axis, so it serves only if the shot has none.
 */
static double present_fov(const struct viewer *viewer) {
    return viewer->shot->view.fov > 0 ? viewer->shot->view.fov : rigs_option(viewer->cam, ROAM_LIVE, "fov");
}

/* The step that picks at most `most` of the keys. */
static int32_t stride_for(const keyframes *keys, int32_t most) {
    return 1 + (keyframes_count(keys) - 1) / most;
}

void preview_show_keys(struct viewer *viewer) {
    const keyframes *const keys = &viewer->keyframes;
    const roam_path_style style = session_path_style(viewer->session);
    timeline *const bar = &viewer->preview.timeline;
    *bar = (timeline){.duration = roam_path_duration(keys->whole, &style), .keys = viewer->preview.marks};
    for (int32_t i = 0; i < keyframes_count(keys); i += stride_for(keys, MOST_TIMELINE_MARKS))
        viewer->preview.marks[bar->key_count++] = keyframes_time(keys, i);
    viewer->preview.is_open |= bar->key_count > 0;
    viewer->preview.dragged = NULL;
    if (keys->current >= 0) bar->playhead = keyframes_time(keys, keys->current);
    viewer->is_scene_stale = true;
}

void preview_take_keys(struct viewer *viewer) {
    failure why;
    if (!session_set_path(viewer->session, viewer->keyframes.whole, &why)) viewer_show_message(viewer, "%s", why.text);
    preview_show_keys(viewer);
    roam_set_number(viewer->cam, session_path_rig(viewer->session), "position", viewer->preview.timeline.playhead);
}

bool preview_has_timeline(const struct viewer *viewer) {
    return viewer->preview.is_open && viewer->tour.state != TOUR_PLAYING;
}

void preview_follow(struct viewer *viewer) {
    timeline *const bar = &viewer->preview.timeline;
    const timeline before = *bar;
    bar->playing = false;
    if (is_path_live(viewer) && viewer->tour.state != TOUR_PLAYING) {
        bar->playhead = rigs_option(viewer->cam, ROAM_LIVE, "position");
        bar->playing = rigs_option(viewer->cam, ROAM_LIVE, "paused") == 0 && (viewer->shot->flags & ROAM_SHOT_MOVING);
        viewer->keyframes.current = keyframes_at(&viewer->keyframes, bar->playhead);
    } else {
        viewer->preview.rig_before = 0;
    }
    viewer->is_overlay_stale |= bar->playing != before.playing || bar->playhead != before.playhead;
}

/* ---- In the scene ---- */

static void add_curve(struct viewer *viewer) {
    const roam_path_style style = session_path_style(viewer->session);
    const int pieces = (int)fmin((double)PIECES_IN_LEG * roam_path_count(viewer->keyframes.whole), MOST_PIECES);
    roam_vec3 from = roam_path_keys(viewer->keyframes.path)[0].pose.position;
    for (int i = 1; i <= pieces; i++) {
        const roam_vec3 to =
            roam_path_sample(viewer->keyframes.whole, &style, viewer->preview.timeline.duration * i / pieces)
                .pose.position;
        lines_add(&viewer->preview.lines, from, to, COLOUR_PATH);
        from = to;
    }
}

/* A key's frustum has the same size on screen at any distance, and is left out when the eye is at the key. */
static void add_camera(struct viewer *viewer, int32_t index, uint32_t colour) {
    const roam_keyframe *const key = &roam_path_keys(viewer->keyframes.path)[index];
    const roam_view *const eye = &viewer->shot->view;
    const double distance = roam_distance(key->pose.position, eye->pose.position);
    const double height = eye->height + 2 * distance * tan(roam_radians(eye->fov) / 2);
    const roam_view view = {.pose = key->pose, .fov = key->fov > 0 ? key->fov : present_fov(viewer)};
    const roam_vec2 size = screen_points(&viewer->screen);
    if (distance > 1e-3 * eye->distance)
        lines_add_camera(&viewer->preview.lines, &view, size.x / size.y, 0.05 * height, colour);
}

static void add_keyframes(struct viewer *viewer) {
    const keyframes *const keys = &viewer->keyframes;
    const bool is_eye_on_path = roam_rig_needs(viewer->cam, ROAM_LIVE) & ROAM_NEEDS_PATH;
    if (keyframes_count(keys) == 0 || !viewer->preview.is_open || is_eye_on_path) return;
    add_curve(viewer);
    for (int32_t i = 0; i < keyframes_count(keys); i += stride_for(keys, MOST_CAMERAS))
        if (i != keys->current) add_camera(viewer, i, COLOUR_PATH);
    add_camera(viewer, keys->current, COLOUR_ACCENT);
}

const line_list *preview_lines(struct viewer *viewer) {
    viewer->preview.lines.count = 0;
    if (viewer->hides_overlay) return NULL;
    add_keyframes(viewer);
    if (viewer->shows_sketch) guides_add_lines(viewer->cam, &viewer->preview.lines);
    return viewer->preview.lines.count > 0 ? &viewer->preview.lines : NULL;
}

/* ---- Playing ---- */

/* Makes the path rig live, and remembers which rig to go back to. */
static void play_from(struct viewer *viewer, double position, bool paused) {
    const int32_t path_rig = session_path_rig(viewer->session);
    if (!is_path_live(viewer)) viewer->preview.rig_before = roam_live_rig(viewer->cam);
    roam_switch(viewer->cam, viewer_now(), path_rig, 0);
    roam_set_number(viewer->cam, path_rig, "paused", paused);
    roam_set_number(viewer->cam, path_rig, "position", position);
    viewer->preview.timeline.playhead = position;
    viewer->keyframes.current = keyframes_at(&viewer->keyframes, position);
}

void preview_hold_at(struct viewer *viewer, double seconds) {
    play_from(viewer, seconds, true);
}

void preview_stop(struct viewer *viewer) {
    const int32_t rig = viewer->preview.rig_before;
    if (rig) roam_switch(viewer->cam, viewer_now(), rig, rigs_option(viewer->cam, rig, "switch_time"));
    viewer->preview.rig_before = 0;
}

void preview_toggle(struct viewer *viewer) {
    const timeline *const bar = &viewer->preview.timeline;
    if (keyframes_count(&viewer->keyframes) < 2)
        viewer_show_message(viewer, "a path needs two keyframes: k adds one");
    else if (!bar->playing)
        play_from(viewer, bar->playhead < bar->duration ? bar->playhead : 0, false);
    else if (viewer->preview.rig_before)
        preview_stop(viewer);
    else
        play_from(viewer, bar->playhead, true);
}

void preview_visit(struct viewer *viewer, int32_t key) {
    preview_stop(viewer);
    viewer->keyframes.current = key;
    viewer->preview.timeline.playhead = keyframes_time(&viewer->keyframes, key);
    viewer->is_scene_stale = true;
    roam_view view = roam_path_view(viewer->keyframes.path, key);
    view.distance = viewer->shot->view.distance;
    if (view.fov == 0 && view.height == 0) view.fov = present_fov(viewer);
    if (is_path_live(viewer))
        play_from(viewer, viewer->preview.timeline.playhead, true);
    else
        roam_set_view(viewer->cam, viewer_now(), &view, rigs_option(viewer->cam, ROAM_LIVE, "move_time"));
}

void preview_scrub(struct viewer *viewer, double seconds) {
    if (!viewer->preview.is_scrubbing) viewer->preview.was_playing = viewer->preview.timeline.playing;
    viewer->preview.is_scrubbing = true;
    play_from(viewer, seconds, true);
}

/* The user's own rig takes over from there, ready for the next keyframe. */
void preview_end_scrub(struct viewer *viewer) {
    if (!viewer->preview.is_scrubbing) return;
    viewer->preview.is_scrubbing = false;
    if (viewer->preview.was_playing)
        play_from(viewer, viewer->preview.timeline.playhead, false);
    else
        preview_stop(viewer);
}
