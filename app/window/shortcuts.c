#include "window/shortcuts.h"

#include "session/rigs.h"
#include "video/png_file.h"
#include "window/edits.h"
#include "window/file_names.h"
#include "window/preview.h"
#include "window/tour.h"

#include <roam/math.h>
#include <roam/sketch.h>

enum { SECTION_STEPS = 50 }; /* from the model's bottom to its top */

static void toggle_help(struct viewer *viewer) {
    viewer->shows_help = !viewer->shows_help;
    if (viewer->shows_help) viewer->panel = PANEL_NONE;
}

static void toggle_open_panel(struct viewer *viewer) {
    viewer_toggle_panel(viewer, PANEL_OPEN);
}

static void toggle_tuning_panel(struct viewer *viewer) {
    viewer_toggle_panel(viewer, PANEL_TUNING);
}

static void toggle_model_panel(struct viewer *viewer) {
    viewer_toggle_panel(viewer, PANEL_MODEL);
}

static void toggle_sketch(struct viewer *viewer) {
    viewer->shows_sketch = !viewer->shows_sketch;
    viewer->is_scene_stale = true;
    if (viewer->shows_sketch && roam_sketch(viewer->cam, NULL, 0) == 0)
        viewer_show_message(viewer, "this rig has no guides to show just now; chase has");
}

static void toggle_timeline(struct viewer *viewer) {
    viewer->preview.is_open = !viewer->preview.is_open;
    viewer->is_scene_stale = true;
}

static void toggle_overlay(struct viewer *viewer) {
    viewer->hides_overlay = !viewer->hides_overlay;
    viewer->is_scene_stale = true;
}

static void toggle_full_screen(struct viewer *viewer) {
    const bool is_full = SDL_GetWindowFlags(viewer->screen.window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(viewer->screen.window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void back_out(struct viewer *viewer) {
    if (SDL_GetRelativeMouseMode())
        viewer_allow_capture(viewer, false);
    else if (viewer->shows_help)
        viewer->shows_help = false;
    else if (viewer->preview.rig_before)
        preview_stop(viewer);
    else
        viewer->panel = PANEL_NONE;
}

static void step_rig(struct viewer *viewer, int step) {
    const int32_t count = session_rig_count(viewer->session), live = roam_live_rig(viewer->cam);
    const int32_t next = (live - 1 + step + count) % count + 1;
    roam_switch(viewer->cam, viewer_now(), next, rigs_option(viewer->cam, next, "switch_time"));
}

/* ---- Views ---- */

static void copy_view(struct viewer *viewer) {
    char text[ROAM_VIEW_TEXT_SIZE];
    roam_save_view(viewer->cam, text, sizeof text);
    viewer_copy_text(viewer, text, "the view is on the clipboard, for --view");
}

static void paste_view(struct viewer *viewer) {
    char *const text = SDL_GetClipboardText();
    tour_or_preview_stop(viewer);
    const int32_t status =
        roam_restore_view(viewer->cam, viewer_now(), text, rigs_option(viewer->cam, ROAM_LIVE, "move_time"));
    if (status < 0)
        viewer_show_message(viewer, "%s%s", status == ROAM_ERROR_NO_EFFECT ? "" : "the clipboard holds no view: ",
                            roam_error(viewer->cam));
    SDL_free(text);
}

static void save_viewpoint(struct viewer *viewer) {
    failure why;
    const char *const name = session_save_viewpoint(viewer->session, &why);
    if (name)
        viewer_show_message(viewer, "kept as '%s' for the views rig", name);
    else
        viewer_show_message(viewer, "%s", why.text);
}

static bool write_screenshot(struct viewer *viewer, const char *name, failure *why) {
    if (!screen_draw_scene(&viewer->screen, viewer->session, viewer->samples, NULL, why)) return false;
    const framebuffer *const drawn = &viewer->screen.scene.plain;
    uint8_t *const pixels = malloc(4 * (size_t)drawn->width * (size_t)drawn->height);
    if (!pixels) return fail_with(why, "there is not enough memory for a screenshot");
    target_read(&viewer->screen.scene, pixels);
    const bool is_saved = png_file_save(name, pixels, (picture_size){drawn->width, drawn->height}, why);
    free(pixels);
    return is_saved;
}

static void take_screenshot(struct viewer *viewer) {
    char name[PATH_MAX];
    failure why;
    name_new_file(name, "", viewer->model, "shot", "png");
    if (write_screenshot(viewer, name, &why))
        viewer_show_message(viewer, "saved %s", name);
    else
        viewer_show_message(viewer, "%s", why.text);
    viewer->is_scene_stale |= preview_lines(viewer) != NULL;
}

static void take_tour(struct viewer *viewer, int step) {
    (step > 0 ? tour_toggle : tour_keep)(viewer);
}

/* ---- The section ---- */

/* With a step of 0 it turns the section on or off. The first cut is halfway up. */
static void change_section(struct viewer *viewer, int step) {
    const roam_vec2 heights = session_heights(viewer->session);
    struct section section = session_section(viewer->session);
    const bool is_inside = section.height > heights.x && section.height < heights.y;
    if (section.is_on)
        section.height =
            roam_clamp(section.height + step * (heights.y - heights.x) / SECTION_STEPS, heights.x, heights.y);
    else if (!viewer->has_section_height || !is_inside)
        section.height = (heights.x + heights.y) / 2;
    section.is_on = step != 0 || !section.is_on;
    viewer->has_section_height = true;
    session_set_section(viewer->session, section);
    if (section.is_on)
        viewer_show_message(viewer, "cut at a height of %.5g; u raises it and j lowers it", section.height);
    else
        viewer_show_message(viewer, "the model is whole");
}

static void toggle_section(struct viewer *viewer) {
    change_section(viewer, 0);
}

/* ---- The table ---- */

const shortcut *viewer_shortcuts(void) {
    static const shortcut table[] = {
        {.names = "the viewer"},
        {.with_ctrl = SDLK_o, .names = "ctrl+o", .help = "open a file", .act = toggle_open_panel},
        {{SDL_SCANCODE_TAB}, "tab, shift+tab", "next and previous rig", .step = step_rig},
        {{SDL_SCANCODE_F1, SDL_SCANCODE_SLASH}, "F1, ?", "this help", .act = toggle_help},
        {{SDL_SCANCODE_ESCAPE}, "escape", "free the pointer; stop a preview", .act = back_out},
        {{SDL_SCANCODE_I}, "i", "cut the model open", .act = toggle_section},
        {{SDL_SCANCODE_U, SDL_SCANCODE_J}, "u, j", "raise and lower the cut", .step = change_section, .repeats = true},
        {{SDL_SCANCODE_T}, "t, shift+t", "play a tour; keep it as keyframes", .step = take_tour},
        {{SDL_SCANCODE_V}, "v", "keep this view for the views rig", .act = save_viewpoint},
        {{SDL_SCANCODE_F2}, "F2", "copy the view", .act = copy_view},
        {{SDL_SCANCODE_F3}, "F3", "go to a copied view", .act = paste_view},
        {{SDL_SCANCODE_F4}, "F4", "hide the overlay", .act = toggle_overlay},
        {{SDL_SCANCODE_F6}, "F6", "tune the camera", .act = toggle_tuning_panel},
        {{SDL_SCANCODE_F7}, "F7", "the model's axis, unit and parts", .act = toggle_model_panel},
        {{SDL_SCANCODE_F8}, "F8", "show the camera's guides", .act = toggle_sketch},
        {{SDL_SCANCODE_F11}, "F11", "full screen", .act = toggle_full_screen},
        {{SDL_SCANCODE_F12}, "F12", "save a screenshot", .act = take_screenshot},
        {{SDL_SCANCODE_F10}, "F10", "quit", .act = viewer_quit},
        {.names = "keyframes"},
        {{SDL_SCANCODE_F9}, "F9", "show the timeline", .act = toggle_timeline},
        {{SDL_SCANCODE_K}, "k", "add one", .act = edits_add},
        {{SDL_SCANCODE_DELETE, SDL_SCANCODE_BACKSPACE}, "delete, backspace", "delete this one", .act = edits_delete},
        {{SDL_SCANCODE_PERIOD, SDL_SCANCODE_COMMA},
         "comma, period",
         "previous and next",
         .step = edits_step,
         .repeats = true},
        {{SDL_SCANCODE_M, SDL_SCANCODE_B},
         "b, m",
         "reach this one sooner or later",
         .step = edits_stretch,
         .repeats = true},
        {{SDL_SCANCODE_RETURN}, "enter", "play and stop", .act = preview_toggle},
        {{SDL_SCANCODE_F5}, "F5", "save them", .act = edits_save},
        {.with_ctrl = SDLK_z, .names = "ctrl+z", .help = "undo", .act = edits_undo, .repeats = true},
        {.with_ctrl = SDLK_y, .names = "ctrl+y", .help = "redo", .act = edits_redo, .repeats = true},
        {.with_ctrl = SDLK_e, .names = "ctrl+e", .help = "export a video", .act = video_start},
        {.names = NULL},
    };
    return table;
}

/* Chords with alt or meta are the desktop's: alt+tab, alt+F4. */
void viewer_press(struct viewer *viewer, const SDL_KeyboardEvent *key) {
    const SDL_Scancode position = key->keysym.scancode;
    if (position == SDL_SCANCODE_UNKNOWN || (key->keysym.mod & (KMOD_ALT | KMOD_GUI))) return;
    for (const shortcut *row = viewer_shortcuts(); row->names; row++) {
        if ((position != row->keys[0] && position != row->keys[1]) || (key->repeat && !row->repeats)) continue;
        const bool is_back = row->keys[1] ? position == row->keys[1] : (key->keysym.mod & KMOD_SHIFT) != 0;
        if (row->act)
            row->act(viewer);
        else
            row->step(viewer, is_back ? -1 : 1);
        viewer->is_overlay_stale = true;
    }
}

void viewer_do_key(struct viewer *viewer, SDL_Scancode key, bool with_shift) {
    viewer_press(viewer, &(SDL_KeyboardEvent){.keysym = {.scancode = key, .mod = with_shift ? KMOD_LSHIFT : 0}});
}

/* In a layout that has no Latin letters, they are where a US keyboard has them. */
static SDL_Keycode letter_of(SDL_Keysym key) {
    return key.sym <= SDLK_z ? key.sym : SDLK_a + (SDL_Keycode)key.scancode - SDL_SCANCODE_A;
}

bool viewer_press_chord(struct viewer *viewer, const SDL_KeyboardEvent *key) {
    if (!(key->keysym.mod & KMOD_CTRL) || (key->keysym.mod & (KMOD_ALT | KMOD_GUI))) return false;
    const SDL_Keycode typed = letter_of(key->keysym);
    const SDL_Keycode letter = typed == SDLK_z && (key->keysym.mod & KMOD_SHIFT) ? SDLK_y : typed;
    for (const shortcut *row = viewer_shortcuts(); row->names; row++) {
        if (!row->with_ctrl || row->with_ctrl != letter || viewer_rig_binds(viewer, row->names)) continue;
        if (!key->repeat || row->repeats) row->act(viewer);
        viewer->is_overlay_stale = true;
        return true;
    }
    return false;
}
