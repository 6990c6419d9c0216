#include "window/viewer.h"

#include <roam/sdl2.h>

#define MESSAGE_TIME 2.0     /* s, and then some for each letter */
#define TIME_FOR_LETTER 0.06 /* s */

double viewer_now(void) {
    return roam_sdl2_now();
}

void viewer_show_message(struct viewer *viewer, const char *format, ...) {
    failure line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    fail_with(&viewer->message, "%s", line.text);
    viewer->message_until = viewer_now() + MESSAGE_TIME + TIME_FOR_LETTER * (double)strlen(line.text);
    viewer->is_overlay_stale = true;
}

void viewer_explain_refusal(struct viewer *viewer, int32_t status) {
    if (status < 0) viewer_show_message(viewer, "%s", roam_error(viewer->cam));
}

static void free_pointer(struct viewer *viewer) {
    viewer->uses_panels = viewer->is_overlay_stale = true;
    viewer_allow_capture(viewer, false);
}

void viewer_show_error(struct viewer *viewer, const char *title, const char *cause) {
    viewer->error_title = title;
    fail_with(&viewer->error, "%s", cause);
    free_pointer(viewer);
}

void viewer_copy_text(struct viewer *viewer, const char *text, const char *message) {
    printf("%s%s", text, strchr(text, '\n') ? "" : "\n");
    fflush(stdout);
    if (SDL_SetClipboardText(text) == 0)
        viewer_show_message(viewer, "%s", message);
    else
        viewer_show_message(viewer, "cannot copy it: %s", SDL_GetError());
}

void viewer_toggle_panel(struct viewer *viewer, panel which) {
    viewer->panel = viewer->panel == which && !viewer->hides_overlay ? PANEL_NONE : which;
    viewer->is_panel_new = true;
    viewer->panel_scroll = (ui_scroll){0};
    viewer->is_scene_stale |= viewer->hides_overlay;
    viewer->shows_help = viewer->hides_overlay = false;
    free_pointer(viewer);
}

void viewer_quit(struct viewer *viewer) {
    viewer->is_over = viewer->has_warned || !viewer->keyframes.is_unsaved;
    viewer->has_warned = true;
    if (!viewer->is_over) viewer_show_message(viewer, "the keyframes are not saved: F5 saves them, or quit again");
}

void viewer_allow_capture(struct viewer *viewer, bool may_capture) {
    viewer->is_overlay_stale |= may_capture != viewer->may_capture;
    viewer->may_capture = may_capture;
    viewer->captures_at = 0;
}

bool viewer_rig_binds(const struct viewer *viewer, const char *control) {
    roam_binding binding;
    for (int32_t i = 0; roam_binding_at(viewer->cam, ROAM_LIVE, i, &binding); i++)
        if (strcasecmp(binding.control, control) == 0 && strcmp(binding.action, "none") != 0) return true;
    return false;
}
