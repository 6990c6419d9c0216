/* The model's panel: its up axis, its unit, its clips and its parts. */
#include "panels/parts.h"
#include "session/rigs.h"
#include "window/tour.h"

#include <roam/math.h>

enum { SWITCH_COLUMN = 52, AXES = 6, UNITS = 5 };

static void show_up_axis(struct viewer *viewer, rect *rows) {
    static const char *const labels[AXES] = {"X", "Y", "Z", "-X", "-Y", "-Z"};
    struct ui *const ui = &viewer->ui;
    const int up = (int)rigs_option(viewer->cam, ROAM_LIVE, "up");
    frame_heading(ui, rows, "Which way is up");
    const int axis = ui_tabs(ui, cut_top(rows, UI_ROW), labels, AXES, up);
    cut_top(rows, UI_GAP);
    if (axis < 0 || axis == up) return;
    tour_stop(viewer);
    session_set_up(viewer->session, axis, viewer_now());
}

static void show_unit(struct viewer *viewer, rect *rows) {
    static const char *const labels[UNITS] = {"metre", "cm", "mm", "inch", "foot"};
    static const double in_a_metre[UNITS] = {1, 100, 1000, 1 / 0.0254, 1 / 0.3048};
    struct ui *const ui = &viewer->ui;
    const double unit = rigs_option(viewer->cam, ROAM_LIVE, "unit");
    int chosen = -1;
    for (int i = 0; i < UNITS; i++)
        if (fabs(unit / in_a_metre[i] - 1) < 1e-4) chosen = i;
    frame_heading(ui, rows, "One unit of the file is a");
    const int clicked = ui_tabs(ui, cut_top(rows, UI_ROW), labels, UNITS, chosen);
    const roam_vec2 heights = session_heights(viewer->session);
    char note[128];
    snprintf(note, sizeof note, "That makes the model %.3g m high.", (heights.y - heights.x) / unit);
    frame_note(ui, rows, note);
    if (clicked < 0 || clicked == chosen) return;
    tour_stop(viewer);
    session_set_unit(viewer->session, in_a_metre[clicked], viewer_now());
}

static void show_clips(struct viewer *viewer, rect *rows) {
    const bool plays = session_plays_clips(viewer->session);
    if (!session_has_clips(viewer->session)) return;
    const ui_control control = {"Play its animation in every rig", .is_on = plays,
                                .tip = "otherwise it plays only while you walk, or follow something"};
    if (ui_switch(&viewer->ui, cut_top(rows, UI_ROW), control)) session_play_clips(viewer->session, !plays);
}

static void switch_parts(struct viewer *viewer, const named_part *item, part_setting setting) {
    failure why = {"out of memory"};
    char *const name = strndup(item->name, item->length);
    tour_stop(viewer);
    if (!name ||
        !session_switch_parts(viewer->session, (part_switch){name, item->is_group, setting}, viewer_now(), &why))
        viewer_show_message(viewer, "%s", why.text);
    session_start_collider(viewer->session);
    free(name);
}

/* Returns whether one of its switches was clicked. */
static bool show_part(struct viewer *viewer, rect row, const named_part *item) {
    struct ui *const ui = &viewer->ui;
    const ui_control solid = {"", .is_on = item->is_solid, .is_disabled = item->is_door || !item->is_shown,
                              .tip = item->is_door ? "a door always lets you through"
                                                   : "whether it stops you and the camera"};
    const bool flips_solid = ui_switch(ui, cut_right(&row, SWITCH_COLUMN), solid);
    const bool flips_shown = ui_switch(ui, cut_right(&row, SWITCH_COLUMN), (ui_control){"", .is_on = item->is_shown});
    char label[256];
    snprintf(label, sizeof label, item->is_group ? "all of %.*s..." : "%.*s", (int)item->length, item->name);
    const bool is_cut = canvas_text_width(ui->canvas, UI_TEXT, phrase_of(label)) > row.width - UI_GAP;
    ui_claim(ui, label, row, is_cut ? label : NULL);
    ui_label(ui, cut_left(&row, row.width - UI_GAP), UI_LEFT, UI_TEXT, item->is_shown ? COLOUR_TEXT : COLOUR_FAINT,
             label);
    if (flips_solid) switch_parts(viewer, item, item->is_solid ? PART_PASSABLE : PART_SOLID);
    if (flips_shown) switch_parts(viewer, item, item->is_shown ? PART_HIDDEN : PART_SHOWN);
    return flips_solid || flips_shown;
}

static void show_parts(struct viewer *viewer, rect *rows) {
    struct ui *const ui = &viewer->ui;
    part_list_fill(&viewer->parts, viewer->session);
    rect head = cut_top(rows, UI_ROW);
    ui_label(ui, head, UI_LEFT, TEXT_SIZE, COLOUR_TEXT, "Parts");
    if (viewer->parts.count == 0) {
        frame_note(ui, rows, "This model has no parts with names.");
        return;
    }
    ui_label(ui, cut_right(&head, SWITCH_COLUMN), UI_LEFT, UI_SMALL_TEXT, COLOUR_FAINT, "solid");
    ui_label(ui, cut_right(&head, SWITCH_COLUMN), UI_LEFT, UI_SMALL_TEXT, COLOUR_FAINT, "shown");
    bool is_stale = false;
    for (size_t i = 0; i < viewer->parts.count; i++) {
        const rect row = cut_top(rows, UI_ROW);
        if (ui_shows(ui, row)) is_stale |= show_part(viewer, row, &viewer->parts.items[i]);
    }
    if (is_stale) part_list_release(&viewer->parts);
}

void show_model_panel(struct viewer *viewer) {
    const rect window = frame_side_panel(viewer, "The model", "F7");
    rect rows = ui_scroll_begin(&viewer->ui, window, &viewer->panel_scroll);
    if (viewer->model) show_up_axis(viewer, &rows);
    if (viewer->model) show_unit(viewer, &rows);
    show_clips(viewer, &rows);
    show_parts(viewer, &rows);
    ui_scroll_end(&viewer->ui, window, &viewer->panel_scroll, rows);
}
