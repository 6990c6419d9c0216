/* The viewer's state, which the rest of window/ shares. The camera is the library's, and the model the session's.
 */
#ifndef APP_WINDOW_VIEWER_H
#define APP_WINDOW_VIEWER_H

#include "widgets/ui.h"
#include "window/file_list.h"
#include "window/hint.h"
#include "window/keyframes.h"
#include "window/part_list.h"
#include "window/quality.h"
#include "window/screen.h"
#include "window/video.h"

enum { MOST_TIMELINE_MARKS = 256 };

/* The keyframes as they are shown and played. */
struct preview {
    timeline timeline;
    double marks[MOST_TIMELINE_MARKS]; /* the timeline's keys */
    line_list lines;
    int32_t rig_before; /* to go back to, while a preview has borrowed the camera; else 0 */
    bool is_scrubbing, was_playing;
    bool is_open;    /* the timeline shows, and the path in the scene */
    double *dragged; /* one of the marks, or NULL */
    double dragged_from, grabbed_x;
};

typedef enum tour_state { TOUR_NONE, TOUR_PLANNING, TOUR_PLAYING } tour_state;

struct tour {
    tour_state state;
    bool is_to_keep; /* as keyframes, once it is planned */
    int32_t rig_before;
    double loop_before; /* the path rig's option */
};

typedef enum panel { PANEL_NONE, PANEL_OPEN, PANEL_TUNING, PANEL_MODEL } panel;

/* The tuning panel's spare cameras are made when it first opens. */
struct tuning {
    int tab;
    roam_camera *defaults;     /* as from tuning_defaults */
    roam_camera *bare, *plain; /* with no rig, and with one that has no options of its own */
};

struct viewer {
    struct session *session;
    roam_camera *cam;      /* the session's */
    const roam_shot *shot; /* the latest */
    char *model;           /* its file; NULL for the built-in level */
    struct screen screen;
    picture_size first_size;
    int32_t samples;
    keyframes keyframes;
    struct preview preview;
    struct tour tour;
    roam_planner *planner; /* of tours, and of the legs between keyframes */

    video video;
    const char *config_name; /* NULL for the usual one */

    /* The controls. */
    struct ui ui;
    panel panel;
    bool is_panel_new; /* and not yet shown */
    ui_scroll panel_scroll;
    struct tuning tuning;
    file_list files;
    part_list parts;
    struct hint hint;
    double hint_opacity;
    const char *error_title; /* NULL unless an error is showing */
    failure error;
    bool uses_panels; /* they were used last, so a new rig leaves the pointer free */

    /* What is on the screen. Times are the camera's. */
    bool is_scene_stale, is_overlay_stale, is_scene_rough;
    double changed_at;
    quality_tracker quality;
    int32_t shown_rig, shown_going;
    failure message;
    double message_until;
    bool shows_help, shows_sketch, hides_overlay;
    roam_vec2 pointer;
    bool is_hovering; /* the pointer is in the window, with no button held */
    uint32_t devices; /* ROAM_DEVICE_ bits of those in use, for the help */

    bool has_file_to_open; /* once the present event has been dealt with */
    char *file_to_open;    /* NULL for the built-in level */
    const char *loading;   /* the file that is being read */
    double loading_since, progress_due;
    bool is_model_new; /* and not yet drawn */

    bool may_capture;
    double captures_at; /* after a click, unless that turns out to be a double one; otherwise 0 */
    roam_vec2 clicked_at;
    bool is_right_click;     /* that button is down, and the pointer has not moved */
    bool has_section_height; /* the section has been given a height */
    bool has_warned;         /* that quitting would leave keyframes unsaved */
    bool stays_open;         /* if the first model or the config file is bad */
    bool is_over;
};

/* Seconds on the camera's clock. */
double viewer_now(void);

/* Shows a line for a few seconds. */
void viewer_show_message(struct viewer *viewer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Shows the camera's error, if the status that it returned is one. */
void viewer_explain_refusal(struct viewer *viewer, int32_t status);

/* Shows it until the user closes it. `title` must last. */
void viewer_show_error(struct viewer *viewer, const char *title, const char *cause);

/* To the clipboard and to stdout. */
void viewer_copy_text(struct viewer *viewer, const char *text, const char *message);

/* Whether the live rig has a binding of that very name. */
bool viewer_rig_binds(const struct viewer *viewer, const char *control);

void viewer_toggle_panel(struct viewer *viewer, panel which);

void viewer_allow_capture(struct viewer *viewer, bool may_capture);

/* With unsaved keyframes, it has to be asked twice. */
void viewer_quit(struct viewer *viewer);

#endif
