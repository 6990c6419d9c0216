/* The tuning panel. It names no rig, part or option: all its rows come from the library's tables. */
#include "session/tuning.h"
#include "config.h"
#include "config_save.h"
#include "panels/parts.h"
#include "session/rigs.h"

#include <roam/math.h>

enum { TAB_RIG, TAB_COMMON, TAB_CAMERA, TAB_PARTS, TABS };
enum { RESET_WIDTH = 52, VALUE_WIDTH = 124, SLIDER_HEIGHT = 18 };

/* ---- Numbers ---- */

/* A limit such as 1e6 is no guide to what is useful. Such a slider spans 30 times the default, and is logarithmic from
 * a quarter of it. */
typedef struct slider_scale {
    double least, most, knee;
} slider_scale;

static slider_scale scale_of(const roam_option *option, double initial) {
    const double size = initial != 0 ? fabs(initial) : 1, span = option->most - option->least;
    if (span <= 8 * size || (strcmp(option->unit, "degrees") == 0 && span <= 720))
        return (slider_scale){option->least, option->most, 1e3 * span};
    return (slider_scale){fmax(option->least, -30 * size), fmin(option->most, 30 * size), size / 4};
}

static double share_of(slider_scale scale, double value) {
    const double low = asinh(scale.least / scale.knee), high = asinh(scale.most / scale.knee);
    return (asinh(value / scale.knee) - low) / (high - low);
}

/* With no more digits than a step of the pointer is worth. */
static double value_at(slider_scale scale, double share) {
    const double low = asinh(scale.least / scale.knee), high = asinh(scale.most / scale.knee);
    const double at = low + share * (high - low), step = scale.knee * cosh(at) * (high - low) / 100;
    const double grain = pow(10, floor(log10(step)));
    char digits[TUNING_VALUE_SIZE];
    snprintf(digits, sizeof digits, "%.6g", grain * round(scale.knee * sinh(at) / grain));
    return roam_clamp(strtod(digits, NULL) + 0.0, scale.least, scale.most);
}

static void show_number(struct ui *ui, rect line, rect *rows, const roam_option *option, double initial,
                        double *value) {
    char text[2 * TUNING_VALUE_SIZE];
    snprintf(text, sizeof text, "%.6g %s", *value, option->unit);
    ui_number(ui, line, option->name, text, value);
    const slider_scale scale = scale_of(option, initial);
    double share = share_of(scale, *value);
    if (ui_slider(ui, cut_top(rows, SLIDER_HEIGHT), option->name, &share)) *value = value_at(scale, share);
}

/* ---- Rows ---- */

static void show_choice(struct ui *ui, rect line, const roam_option *option, double *value) {
    ui_item items[UI_MOST_ITEMS] = {0};
    int count = 1;
    for (const char *c = option->choices; *c && count < UI_MOST_ITEMS; c++) count += *c == '|';
    for (int i = 0; i < count; i++) {
        tuning_value(option, i, items[i].label);
        items[i].is_on = i == (int)*value;
    }
    const int picked =
        ui_menu(ui, line, (ui_control){.label = items[SDL_min((int)*value, count - 1)].label}, items, count);
    if (picked >= 0) *value = picked;
}

/* Returns the value that the user wants. */
static double show_option(struct ui *ui, rect *rows, const roam_option *option, double initial, double value) {
    char tip[64], text[TUNING_VALUE_SIZE];
    snprintf(tip, sizeof tip, "back to %s", tuning_value(option, initial, text));
    const bool is_changed = value != initial;
    rect line = cut_top(rows, UI_ROW);
    if (ui_button(ui, cut_right(&line, RESET_WIDTH), (ui_control){"Reset", .tip = tip, .is_disabled = !is_changed}))
        value = initial;
    rect control = cut_right(&line, VALUE_WIDTH);
    ui_label(ui, line, UI_LEFT, UI_TEXT, is_changed ? COLOUR_ACCENT : COLOUR_TEXT, option->name);
    if (option->kind == ROAM_OPTION_NUMBER)
        show_number(ui, control, rows, option, initial, &value);
    else if (option->kind == ROAM_OPTION_CHOICE)
        show_choice(ui, control, option, &value);
    else if (ui_switch(ui, cut_right(&control, 64), (ui_control){value != 0 ? "on" : "off", .is_on = value != 0}))
        value = value == 0;
    frame_note(ui, rows, option->help);
    return value;
}

/* A camera with no rig has only the camera's options, and a rig of no type only adds those of every rig. */
static int tab_of(const struct tuning *tuning, const roam_option *option) {
    if (tuning_find_option(tuning->bare, ROAM_LIVE, option) >= 0) return TAB_CAMERA;
    return tuning_find_option(tuning->plain, ROAM_LIVE, option) >= 0 ? TAB_COMMON : TAB_RIG;
}

static void show_options(struct viewer *viewer, rect *rows) {
    roam_camera *const cam = viewer->cam;
    const roam_option *option;
    for (int32_t i = 0; (option = roam_option_at(cam, ROAM_LIVE, i)); i++) {
        if (!tuning_offers(cam, ROAM_LIVE, i) || tab_of(&viewer->tuning, option) != viewer->tuning.tab) continue;
        const double value = rigs_option(cam, ROAM_LIVE, option->name);
        const double wanted =
            show_option(&viewer->ui, rows, option, tuning_default(viewer->tuning.defaults, option), value);
        if (wanted == value) continue;
        roam_advance(cam, viewer_now());
        viewer_explain_refusal(viewer, roam_set_number(cam, ROAM_LIVE, option->name, wanted));
        viewer->hint.rig = 0; /* a preset brings its own bindings */
    }
}

static void attach(struct viewer *viewer, const roam_rig_type *part) {
    roam_advance(viewer->cam, viewer_now());
    if (roam_attach(viewer->cam, ROAM_LIVE, part, NULL) < 0)
        viewer_show_message(viewer, "%s", roam_error(viewer->cam));
    else
        viewer_show_message(viewer, "the options of %s are now first under This rig", part->name);
    viewer->hint.rig = 0;
}

static void show_parts(struct viewer *viewer, rect *rows) {
    struct ui *const ui = &viewer->ui;
    const roam_rig_type *part;
    frame_note(ui, rows, "A part adds its behaviour and its options to this rig, until the viewer ends.");
    for (int32_t i = 0; (part = roam_builtin_part(i)); i++) {
        const bool is_on = tuning_has_part(viewer->cam, ROAM_LIVE, part);
        rect line = cut_top(rows, UI_ROW);
        if (ui_button(ui, cut_right(&line, 84), (ui_control){is_on ? "Attached" : "Attach", .is_disabled = is_on}))
            attach(viewer, part);
        ui_label(ui, line, UI_LEFT, UI_TEXT, is_on ? COLOUR_ACCENT : COLOUR_TEXT, part->name);
        frame_note(ui, rows, part->help);
    }
}

/* ---- Taking the result away ---- */

static void copy_as_c(struct viewer *viewer) {
    char *const text = tuning_as_c(viewer->cam, ROAM_LIVE);
    if (text) viewer_copy_text(viewer, text, "what differs from the defaults is on the clipboard, as C");
    if (!text) viewer_show_message(viewer, "there is not enough memory");
    free(text);
}

static void save(struct viewer *viewer) {
    char usual[PATH_MAX];
    failure why = {"neither XDG_CONFIG_HOME nor HOME is set: name a file with --config"};
    const char *const file = viewer->config_name ? viewer->config_name : config_usual_name(usual) ? usual : NULL;
    if (file && config_save(viewer->cam, roam_live_rig(viewer->cam), file, &why))
        viewer_show_message(viewer, "saved in %s", file);
    else
        viewer_show_error(viewer, "The options were not saved", why.text);
}

/* ---- The panel ---- */

/* The defaults are made again when the rig, its parts or its preset have changed. */
static bool prepare(struct tuning *tuning, roam_camera *cam) {
    if (!tuning->bare) tuning->bare = roam_create(NULL);
    if (!tuning->plain && (tuning->plain = roam_create(NULL))) roam_add(tuning->plain, tuning_plain_rig(), NULL);
    roam_camera *const old = tuning->defaults;
    if (!old || strcmp(roam_rig_name(old, ROAM_LIVE), roam_rig_name(cam, ROAM_LIVE)) != 0 ||
        tuning_count_options(old, ROAM_LIVE) != tuning_count_options(cam, ROAM_LIVE) ||
        rigs_option(old, ROAM_LIVE, "preset") != rigs_option(cam, ROAM_LIVE, "preset")) {
        const roam_rig_type *added[TUNING_MOST_PARTS];
        tuning->defaults = tuning_defaults(cam, ROAM_LIVE, added);
        roam_destroy(old);
    }
    return tuning->bare && tuning->plain && tuning->defaults;
}

void show_tuning_panel(struct viewer *viewer) {
    static const char *const tabs[TABS] = {"This rig", "General", "Camera", "Parts"};
    struct ui *const ui = &viewer->ui;
    char title[64];
    snprintf(title, sizeof title, "Tune: %s", roam_rig_name(viewer->cam, ROAM_LIVE));
    rect inside = frame_side_panel(viewer, title, "F6");
    const bool is_borrowed = viewer->tour.state == TOUR_PLAYING; /* and has the tour's options, which nobody chose */
    if (is_borrowed) frame_note(ui, &inside, "The options are back when the tour ends.");
    if (is_borrowed || !prepare(&viewer->tuning, viewer->cam)) return;
    const int tab = ui_tabs(ui, cut_top(&inside, UI_ROW), tabs, TABS, viewer->tuning.tab);
    if (tab >= 0) viewer->tuning.tab = tab;
    if (tab >= 0) viewer->panel_scroll = (ui_scroll){0};

    rect foot = cut_bottom(&inside, UI_ROW);
    if (ui_button(
            ui, cut_left(&foot, foot.width / 2),
            (ui_control){"Copy as C", .tip = "put what differs from the defaults on the clipboard, for your program"}))
        copy_as_c(viewer);
    if (ui_button(ui, foot, (ui_control){"Save to config file", .tip = "have the viewer start with this rig as it is"}))
        save(viewer);

    const rect window = inset(inside, 0, UI_GAP);
    rect rows = ui_scroll_begin(ui, window, &viewer->panel_scroll);
    (viewer->tuning.tab == TAB_PARTS ? show_parts : show_options)(viewer, &rows);
    ui_scroll_end(ui, window, &viewer->panel_scroll, rows);
}
