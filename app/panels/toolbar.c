/* The toolbar, and the section's slider under it. Widths are fixed, so nothing moves with the font or the rig. */
#include "panels/parts.h"
#include "session/rigs.h"
#include "window/preview.h"
#include "window/shortcuts.h"
#include "window/tour.h"

#include <roam/math.h>
#include <roam/rig.h>

enum { WHOLE_WIDTH = 800, GROUP_GAP = 8, MAIN_RIGS = 3, DIGITS = 9, SECTION_WIDTH = 290 };

typedef struct toolbar {
    struct viewer *viewer;
    rect rest;
    double squeeze; /* below 1 in a narrow window */
} toolbar;

static rect next_place(toolbar *bar, double width) {
    return cut_left(&bar->rest, width * bar->squeeze);
}

static void key_tool(toolbar *bar, double width, SDL_Scancode key, ui_control control) {
    control.is_flat = true;
    frame_key_button(bar->viewer, next_place(bar, width), control, key);
}

static void end_group(toolbar *bar) {
    const rect gap = next_place(bar, GROUP_GAP);
    canvas_panel(bar->viewer->ui.canvas, (rect){gap.x + gap.width / 2, gap.y + 6, 1, gap.height - 12}, 0,
                 COLOUR_GROOVE);
}

/* ---- Rigs ---- */

static ui_item rig_item(const roam_camera *cam, int32_t rig) {
    const roam_rig_type *const type = roam_builtin_named(roam_rig_name(cam, rig));
    ui_item item = {.help = type->help, .is_on = rig == roam_live_rig(cam)};
    snprintf(item.label, sizeof item.label, "%s", type->name);
    if (rig <= DIGITS) snprintf(item.key, sizeof item.key, "%d", rig);
    return item;
}

static void choose_rig(struct viewer *viewer, int32_t rig) {
    tour_stop(viewer);
    roam_switch(viewer->cam, viewer_now(), rig, rigs_option(viewer->cam, rig, "switch_time"));
}

static void show_rigs(toolbar *bar) {
    static const char *const labels[MAIN_RIGS] = {"Orbit", "Fly", "Walk"};
    struct viewer *const viewer = bar->viewer;
    ui_item items[UI_MOST_ITEMS] = {0};
    const int count = SDL_min(session_rig_count(viewer->session), UI_MOST_ITEMS);
    for (int i = 0; i < count; i++) items[i] = rig_item(viewer->cam, i + 1);
    for (int i = 0; i < MAIN_RIGS; i++) {
        const ui_control tool = {labels[i], items[i].key, items[i].help, .is_on = items[i].is_on, .is_flat = true};
        if (ui_button(&viewer->ui, next_place(bar, 42), tool)) choose_rig(viewer, i + 1);
    }
    const bool is_other = roam_live_rig(viewer->cam) > MAIN_RIGS;
    const ui_control more = {is_other ? roam_rig_name(viewer->cam, ROAM_LIVE) : "More", "tab", "all the ways of moving",
                             .is_on = is_other, .is_flat = true};
    const int picked = ui_menu(&viewer->ui, next_place(bar, 84), more, items, count);
    if (picked >= 0) choose_rig(viewer, picked + 1);
}

/* ---- Views ---- */

/* With the first key that the live rig has for the action. */
static ui_item action_item(const roam_camera *cam, const char *label, const char *action) {
    ui_item item = {0};
    roam_binding binding;
    snprintf(item.label, sizeof item.label, "%s", label);
    for (int32_t i = 0; !item.key[0] && roam_binding_at(cam, ROAM_LIVE, i, &binding); i++)
        if (binding.device == ROAM_DEVICE_KEYBOARD && strcmp(binding.action, action) == 0)
            SDL_strlcpy(item.key, binding.control, sizeof item.key);
    return item;
}

/* Gives the camera back to the user's rig, and returns how long a move takes in that. */
static double prepare_move(struct viewer *viewer) {
    tour_or_preview_stop(viewer);
    return rigs_option(viewer->cam, ROAM_LIVE, "move_time");
}

static void show_fit(toolbar *bar) {
    struct viewer *const viewer = bar->viewer;
    const ui_item fit = action_item(viewer->cam, "Fit", "fit");
    if (!ui_button(&viewer->ui, next_place(bar, 34),
                   (ui_control){fit.label, fit.key, "bring the whole model into view", .is_flat = true}))
        return;
    const double seconds = prepare_move(viewer);
    viewer_explain_refusal(viewer, roam_fit(viewer->cam, viewer_now(), NULL, seconds));
}

enum { ITEM_HOME = ROAM_SIDE_ISOMETRIC + 1, ITEM_PROJECTION, VIEW_ITEMS };

static void go_to_view(struct viewer *viewer, int item) {
    roam_camera *const cam = viewer->cam;
    const double seconds = prepare_move(viewer), now = viewer_now();
    viewer_explain_refusal(viewer, item == ITEM_HOME ? roam_home(cam, now, seconds)
                                   : item == ITEM_PROJECTION
                                       ? roam_set_ortho(cam, now, viewer->shot->view.fov > 0, seconds)
                                       : roam_look_from(cam, now, item, seconds));
}

static void show_views(toolbar *bar) {
    static const char *const actions[VIEW_ITEMS][2] = {
        {"From the front", "from-front"}, {"From the back", "from-back"}, {"From the left", "from-left"},
        {"From the right", "from-right"}, {"From the top", "from-top"},   {"From below", "from-bottom"},
        {"Isometric", "isometric"},       {"Back to the start", "home"},  {"Orthographic", "projection"}};
    static const struct {
        ui_item item;
        SDL_Scancode key;
    } others[] = {{{.label = "Keep this view", .key = "v"}, SDL_SCANCODE_V},
                  {{.label = "Copy this view", .key = "F2"}, SDL_SCANCODE_F2},
                  {{.label = "Go to the copied view", .key = "F3"}, SDL_SCANCODE_F3},
                  {{.label = "Full screen", .key = "F11"}, SDL_SCANCODE_F11}};
    struct viewer *const viewer = bar->viewer;
    ui_item items[VIEW_ITEMS + SDL_arraysize(others)];
    for (int i = 0; i < VIEW_ITEMS; i++) items[i] = action_item(viewer->cam, actions[i][0], actions[i][1]);
    for (size_t i = 0; i < SDL_arraysize(others); i++) items[VIEW_ITEMS + i] = others[i].item;
    items[ITEM_PROJECTION].is_on = viewer->shot->view.fov == 0;
    const ui_control tool = {"View", NULL, "standard views, and the projection", .is_flat = true};
    const int picked = ui_menu(&viewer->ui, next_place(bar, 52), tool, items, SDL_arraysize(items));
    if (picked >= VIEW_ITEMS)
        viewer_do_key(viewer, others[picked - VIEW_ITEMS].key, false);
    else if (picked >= 0)
        go_to_view(viewer, picked);
}

/* ---- The bar ---- */

static void show_panel_tools(toolbar *bar) {
    const struct viewer *const viewer = bar->viewer;
    key_tool(bar, 44, SDL_SCANCODE_F6,
             (ui_control){"Tune", "F6", "change how the camera feels: its speed, its lens and all else",
                          .is_on = viewer->panel == PANEL_TUNING});
    key_tool(bar, 48, SDL_SCANCODE_F7,
             (ui_control){"Model", "F7", "its up axis, its unit, its parts and its animation",
                          .is_on = viewer->panel == PANEL_MODEL});
    key_tool(bar, 56, SDL_SCANCODE_F8,
             (ui_control){"Guides", "F8", "draw what the camera is thinking: boom, feelers, dead zone and route",
                          .is_on = viewer->shows_sketch});
    key_tool(bar, 46, SDL_SCANCODE_F9,
             (ui_control){"Video", "F9", "make a fly-through from keyframes, and export it",
                          .is_on = preview_has_timeline(viewer)});
}

void show_toolbar(struct viewer *viewer) {
    struct ui *const ui = &viewer->ui;
    const rect area = {0, 0, ui->clip.width, TOOLBAR_HEIGHT};
    toolbar bar = {viewer, inset(area, 3, 2), fmin(area.width / WHOLE_WIDTH, 1)};
    ui_claim(ui, "toolbar", area, NULL);
    canvas_panel(ui->canvas, area, 0, colour_faded(COLOUR_DARK, 0.9));
    if (ui_button(ui, next_place(&bar, 50), (ui_control){"Open", "ctrl+o", "open a model or a path", .is_flat = true}))
        viewer_toggle_panel(viewer, PANEL_OPEN);
    end_group(&bar);
    show_rigs(&bar);
    end_group(&bar);
    show_fit(&bar);
    show_views(&bar);
    key_tool(&bar, 58, SDL_SCANCODE_I,
             (ui_control){"Section", "i", "cut away what is above a level plane",
                          .is_on = session_section(viewer->session).is_on});
    key_tool(&bar, 42, SDL_SCANCODE_T,
             (ui_control){"Tour", "t", "be shown round the model", .is_on = viewer->tour.state != TOUR_NONE});
    end_group(&bar);
    show_panel_tools(&bar);
    cut_left(&bar.rest, fmax(area.width - WHOLE_WIDTH, 0));
    end_group(&bar);
    key_tool(&bar, 78, SDL_SCANCODE_F12, (ui_control){"Screenshot", "F12", .tip = "save the picture as a PNG file"});
    key_tool(&bar, 42, SDL_SCANCODE_F1, (ui_control){"Help", "F1", "list every control", .is_on = viewer->shows_help});
}

void show_section_bar(struct viewer *viewer) {
    struct ui *const ui = &viewer->ui;
    const rect card = {ui->clip.width - GIZMO_ROOM - SECTION_WIDTH, TOOLBAR_HEIGHT + BAR_HEIGHT + 2 * UI_GAP,
                       SECTION_WIDTH, BAR_HEIGHT};
    const roam_vec2 heights = session_heights(viewer->session);
    const struct section section = session_section(viewer->session);
    double share = heights.y > heights.x ? (section.height - heights.x) / (heights.y - heights.x) : 0;
    rect inside = inset(card, PADDING, 4);
    ui_card(ui, card);
    ui_label(ui, cut_left(&inside, 72), UI_LEFT, UI_TEXT, COLOUR_TEXT, "Cut height");
    ui_label(ui, cut_right(&inside, 28), UI_RIGHT, UI_SMALL_TEXT, COLOUR_FAINT, "j, u");
    if (!ui_slider(ui, inside, "section", &share)) return;
    const double height = heights.x + share * (heights.y - heights.x);
    if (height != section.height) session_set_section(viewer->session, (struct section){true, height});
}
