#include "window/overlay.h"

#include "panels/panels.h"
#include "session/rigs.h"
#include "window/edits.h"
#include "window/guides.h"
#include "window/preview.h"
#include "window/shortcuts.h"

#include <roam/math.h>

enum { HELP_SIZE = 8192, DIGITS = 9, LEAST_DRAG = 3, WIDEST_CONTROLS = 34 /* letters */ };

typedef struct help_text {
    char text[HELP_SIZE];
    size_t length;
} help_text;

__attribute__((format(printf, 2, 3))) static void add_help(help_text *help, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(help->text + help->length, sizeof help->text - help->length, format, arguments);
    va_end(arguments);
    help->length += strlen(help->text + help->length);
}

/* A long list of controls is broken after a comma, as one such would widen the whole column. */
static void add_controls(help_text *help, const char *controls, const char *meaning) {
    while (strlen(controls) > WIDEST_CONTROLS) {
        const char *const comma = memrchr(controls, ',', WIDEST_CONTROLS);
        if (!comma) break;
        add_help(help, "%.*s\t%s\n", (int)(comma + 1 - controls), controls, meaning);
        controls = comma + strlen(", ");
        meaning = "";
    }
    add_help(help, "%s\t%s\n", controls, meaning);
}

static void add_rig_help(help_text *help, const struct viewer *viewer) {
    char text[HELP_SIZE / 2] = "", *rest = text;
    roam_help(viewer->cam, ROAM_LIVE, viewer->devices, text, sizeof text);
    add_help(help, "%s\n", roam_rig_name(viewer->cam, ROAM_LIVE));
    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *const controls = strsep(&line, "\t");
        if (line) add_controls(help, controls, line);
    }
}

static void add_digits(help_text *help, const struct viewer *viewer) {
    add_help(help, "the main rigs\n");
    for (int32_t rig = 1; rig + 2 <= DIGITS && roam_rig_name(viewer->cam, rig + 2); rig += 3)
        add_help(help, "%d, %d, %d\t%s, %s, %s\n", rig, rig + 1, rig + 2, roam_rig_name(viewer->cam, rig),
                 roam_rig_name(viewer->cam, rig + 1), roam_rig_name(viewer->cam, rig + 2));
}

static void draw_help(struct viewer *viewer) {
    help_text help = {"", 0};
    add_rig_help(&help, viewer);
    add_digits(&help, viewer);
    for (const shortcut *row = viewer_shortcuts(); row->names; row++)
        if (!viewer_rig_binds(viewer, row->names))
            add_help(&help, "%s%s%s\n", row->names, row->help ? "\t" : "", row->help ? row->help : "");
    widget_help(viewer->screen.overlay, help.text);
}

static roam_vec2 overlay_size(const struct viewer *viewer) {
    return screen_to_overlay(&viewer->screen, screen_points(&viewer->screen));
}

static bool can_be_clicked(const struct viewer *viewer) {
    return !viewer->hides_overlay && !SDL_GetRelativeMouseMode();
}

static roam_vec3 axis_at(const struct viewer *viewer, roam_vec2 at) {
    if (!can_be_clicked(viewer)) return roam_vec(0, 0, 0);
    return widget_gizmo_hit(overlay_size(viewer), viewer->shot->view.pose.orientation, at);
}

static roam_vec3 pointed_axis(const struct viewer *viewer) {
    return viewer->is_hovering ? axis_at(viewer, viewer->pointer) : roam_vec(0, 0, 0);
}

static void draw_goal(const struct viewer *viewer) {
    roam_vec3 goal;
    roam_vec2 pixel;
    const int32_t going = roam_going(viewer->cam, &goal);
    if ((going == ROAM_ROUTE_PLANNING || going == ROAM_ROUTE_GOING) && roam_project(viewer->cam, goal, &pixel))
        widget_goal(viewer->screen.overlay, screen_to_overlay(&viewer->screen, pixel));
}

void overlay_draw(struct viewer *viewer) {
    struct canvas *const canvas = viewer->screen.overlay;
    const roam_shot *const shot = viewer->shot;
    if (!viewer->hides_overlay && !viewer->video.encoder) {
        roam_vec2 pivot;
        if ((shot->flags & ROAM_SHOT_PIVOT) && roam_project(viewer->cam, shot->pivot, &pivot))
            widget_pivot(canvas, screen_to_overlay(&viewer->screen, pivot));
        draw_goal(viewer);
        if (viewer->shows_sketch) guides_draw_boom(viewer->cam, &shot->view, canvas);
        widget_gizmo(canvas, shot->view.pose.orientation, pointed_axis(viewer));
        if (preview_has_timeline(viewer)) widget_timeline(canvas, &viewer->preview.timeline);
    }
    if (viewer->shows_help) draw_help(viewer);
    panels_draw(viewer);
    widget_message(canvas, viewer->message.text, 1);
}

/* ---- Clicks ---- */

static timeline_hit timeline_at(const struct viewer *viewer, roam_vec2 at) {
    if (!can_be_clicked(viewer) || !preview_has_timeline(viewer)) return (timeline_hit){TIMELINE_NOTHING, 0, 0};
    return widget_timeline_hit(overlay_size(viewer), &viewer->preview.timeline, at);
}

/* A click on the axis end that already points at the user looks from the opposite side. */
static void look_along(struct viewer *viewer, roam_vec3 end) {
    const roam_pose *const pose = &viewer->shot->view.pose;
    if (roam_dot(roam_forward_of(pose->orientation), end) < -0.9999) end = roam_scaled(end, -1);
    const roam_axes axes = roam_local_axes(viewer->cam, pose->position);
    const double up = roam_dot(end, axes.up), right = roam_dot(end, axes.side);
    const int32_t side = fabs(up) > 0.5                  ? (up > 0 ? ROAM_SIDE_TOP : ROAM_SIDE_BOTTOM)
                         : fabs(right) > 0.5             ? (right > 0 ? ROAM_SIDE_RIGHT : ROAM_SIDE_LEFT)
                         : roam_dot(end, axes.front) > 0 ? ROAM_SIDE_BACK
                                                         : ROAM_SIDE_FRONT;
    preview_stop(viewer);
    viewer_explain_refusal(
        viewer, roam_look_from(viewer->cam, viewer_now(), side, rigs_option(viewer->cam, ROAM_LIVE, "move_time")));
}

static bool take_press(struct viewer *viewer, roam_vec2 at) {
    const roam_vec3 axis = axis_at(viewer, at);
    const timeline_hit hit = timeline_at(viewer, at);
    if (!roam_is_zero(axis))
        look_along(viewer, axis);
    else if (hit.part == TIMELINE_PLAY)
        preview_toggle(viewer);
    else if (hit.part == TIMELINE_KEY && hit.key > 0)
        edits_grab(viewer, hit.key);
    else if (hit.part != TIMELINE_NOTHING && keyframes_count(&viewer->keyframes) > 0)
        preview_scrub(viewer, hit.time);
    viewer->preview.grabbed_x = at.x;
    return !roam_is_zero(axis) || hit.part != TIMELINE_NOTHING;
}

static void note_pointer(struct viewer *viewer, roam_vec2 at, bool is_hovering) {
    const roam_vec3 before = pointed_axis(viewer);
    viewer->pointer = at;
    viewer->is_hovering = is_hovering;
    viewer->is_overlay_stale |= roam_distance(before, pointed_axis(viewer)) > 0;
}

static void let_go(struct viewer *viewer) {
    preview_end_scrub(viewer);
    edits_drop(viewer);
}

static bool take_motion(struct viewer *viewer, const SDL_MouseMotionEvent *motion) {
    const roam_vec2 at = screen_to_overlay(&viewer->screen, (roam_vec2){motion->x, motion->y});
    note_pointer(viewer, at, motion->state == 0);
    if (!(motion->state & SDL_BUTTON_LMASK)) let_go(viewer); /* its release may have gone to another window */
    if (viewer->preview.is_scrubbing) preview_scrub(viewer, timeline_at(viewer, at).time);
    if (viewer->preview.dragged && fabs(at.x - viewer->preview.grabbed_x) >= LEAST_DRAG) {
        viewer->preview.grabbed_x = INFINITY;
        edits_drag(viewer, timeline_at(viewer, at).time);
    }
    return viewer->preview.is_scrubbing || viewer->preview.dragged;
}

/* A finger works the controls through the mouse events that SDL makes of it, and must not turn the camera too. */
static bool is_on_control(const struct viewer *viewer, const SDL_TouchFingerEvent *finger) {
    const roam_vec2 size = overlay_size(viewer), at = {finger->x * size.x, finger->y * size.y};
    return !roam_is_zero(axis_at(viewer, at)) || timeline_at(viewer, at).part != TIMELINE_NOTHING;
}

bool overlay_take(struct viewer *viewer, const SDL_Event *event) {
    const SDL_MouseButtonEvent *const button = &event->button;
    switch (event->type) {
    case SDL_MOUSEMOTION: return take_motion(viewer, &event->motion);
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) note_pointer(viewer, viewer->pointer, false);
        return false;
    case SDL_FINGERDOWN: return is_on_control(viewer, &event->tfinger);
    case SDL_MOUSEBUTTONDOWN:
        return button->button == SDL_BUTTON_LEFT &&
               take_press(viewer, screen_to_overlay(&viewer->screen, (roam_vec2){button->x, button->y}));
    case SDL_MOUSEBUTTONUP:
        if (button->button == SDL_BUTTON_LEFT) let_go(viewer);
        return false;
    default: return false;
    }
}
