#include "window/edits.h"

#include "window/preview.h"
#include "window/tour.h"

#define STRETCH_STEP 0.5 /* s */

static void show_edit_result(struct viewer *viewer, bool is_done, const failure *why) {
    const keyframes *const keys = &viewer->keyframes;
    if (!is_done)
        viewer_show_message(viewer, "%s", why->text);
    else if (keys->current < 0)
        viewer_show_message(viewer, "no keyframes are left");
    else
        viewer_show_message(viewer, "keyframe %d of %d, at %.1f s", keys->current + 1, keyframes_count(keys),
                            keyframes_time(keys, keys->current));
}

static void finish_edit(struct viewer *viewer, bool is_done, const failure *why) {
    show_edit_result(viewer, is_done, why);
    if (is_done) preview_take_keys(viewer);
    if (is_done) viewer->has_warned = false;
}

/* The legs from the key `first` to the key `last` are new. */
static void finish_legs(struct viewer *viewer, int32_t first, int32_t last) {
    failure why;
    const bool is_joined = keyframes_join(&viewer->keyframes, viewer->planner, first, last, &why);
    finish_edit(viewer, true, NULL);
    if (!is_joined) viewer_show_message(viewer, "%s", why.text);
}

void edits_add(struct viewer *viewer) {
    keyframes *const keys = &viewer->keyframes;
    failure why;
    tour_or_preview_stop(viewer);
    if (keyframes_add(keys, &viewer->shot->view, &why))
        finish_legs(viewer, keys->current - 1, keys->current + 1);
    else
        viewer_show_message(viewer, "%s", why.text);
}

void edits_delete(struct viewer *viewer) {
    const int32_t gone = viewer->keyframes.current;
    failure why;
    tour_or_preview_stop(viewer);
    if (keyframes_delete(&viewer->keyframes, &why))
        finish_legs(viewer, gone - 1, gone);
    else
        viewer_show_message(viewer, "%s", why.text);
}

void edits_stretch(struct viewer *viewer, int step) {
    failure why;
    finish_edit(viewer, keyframes_stretch(&viewer->keyframes, step * STRETCH_STEP, &why), &why);
}

void edits_step(struct viewer *viewer, int step) {
    const int32_t count = keyframes_count(&viewer->keyframes);
    if (count > 0) preview_visit(viewer, (viewer->keyframes.current + step + count) % count);
    show_edit_result(viewer, count > 0, &(failure){"there are no keyframes: k adds one"});
}

void edits_save(struct viewer *viewer) {
    failure why;
    const char *const notice = viewer->keyframes.history.notice.text;
    if (keyframes_save(&viewer->keyframes, viewer->model, &why))
        viewer_show_message(viewer, "saved %s%s%s", viewer->keyframes.file, *notice ? "; " : "", notice);
    else
        viewer_show_message(viewer, "%s", why.text);
}

void edits_undo(struct viewer *viewer) {
    tour_or_preview_stop(viewer);
    finish_edit(viewer, keyframes_undo(&viewer->keyframes), &(failure){"there is nothing to undo"});
}

void edits_redo(struct viewer *viewer) {
    tour_or_preview_stop(viewer);
    finish_edit(viewer, keyframes_redo(&viewer->keyframes), &(failure){"there is nothing to redo"});
}

/* ---- Dragging. Only the mark moves until it is dropped, so that the timeline keeps its scale ---- */

static int32_t dragged_key(const struct viewer *viewer) {
    return keyframes_at(&viewer->keyframes, viewer->preview.dragged_from);
}

void edits_grab(struct viewer *viewer, size_t mark) {
    viewer->preview.dragged = &viewer->preview.marks[mark];
    viewer->preview.dragged_from = viewer->preview.marks[mark];
}

void edits_drag(struct viewer *viewer, double seconds) {
    *viewer->preview.dragged = keyframes_nearest_free_time(&viewer->keyframes, dragged_key(viewer), seconds);
    viewer->is_overlay_stale = true;
}

void edits_drop(struct viewer *viewer) {
    const double *const mark = viewer->preview.dragged;
    failure why;
    viewer->preview.dragged = NULL;
    if (mark && *mark == viewer->preview.dragged_from)
        preview_visit(viewer, dragged_key(viewer));
    else if (mark)
        finish_edit(viewer, keyframes_move(&viewer->keyframes, dragged_key(viewer), *mark, &why), &why);
}
