#include "window/guides.h"

#include "draw/theme.h"

#include <roam/math.h>
#include <roam/sketch.h>

#define PANE_SPAN 1.7 /* lengths of the boom */

enum { MOST_LINES = 4096, PANE_SIDE = 132, TITLE_SIZE = 11 };

static const uint32_t colours[] = {
    [ROAM_SKETCH_BOOM] = COLOUR_TEXT,        [ROAM_SKETCH_FEELER] = 0x8BD450FF,  [ROAM_SKETCH_BLOCKED] = 0xFF6B6BFF,
    [ROAM_SKETCH_DEAD_ZONE] = COLOUR_ACCENT, [ROAM_SKETCH_SUBJECT] = 0xE08BFFFF, [ROAM_SKETCH_ZONE] = 0xFFE866FF,
    [ROAM_SKETCH_ROUTE] = COLOUR_PATH};

typedef struct sketch {
    const roam_sketch_line *first, *end;
} sketch;

/* It lasts until the next call. */
static sketch sketch_of(const roam_camera *cam) {
    static roam_sketch_line lines[MOST_LINES];
    const int32_t count = roam_sketch(cam, lines, MOST_LINES);
    return (sketch){lines, lines + (count < MOST_LINES ? count : MOST_LINES)};
}

void guides_add_lines(const roam_camera *cam, line_list *lines) {
    const sketch all = sketch_of(cam);
    for (const roam_sketch_line *line = all.first; line < all.end; line++)
        lines_add(lines, line->from, line->to, colours[line->kind]);
}

/* ---- The panes ---- */

/* From the body to the eye, and to where the eye would be with no walls, which keeps the panes' scale steady. */
typedef struct boom {
    roam_vec3 root, eye, free_eye;
} boom;

static bool find_boom(sketch all, boom *found) {
    bool has_boom = false;
    for (const roam_sketch_line *line = all.first; line < all.end; line++) {
        if (line->kind == ROAM_SKETCH_BOOM) *found = (boom){has_boom ? found->root : line->from, line->to, line->to};
        has_boom |= line->kind == ROAM_SKETCH_BOOM;
        if (has_boom && line->kind == ROAM_SKETCH_BLOCKED && roam_distance(line->from, found->eye) == 0)
            found->free_eye = line->to;
    }
    return has_boom && roam_distance(found->root, found->free_eye) > 0;
}

typedef struct pane {
    const char *title;
    rect area;
    roam_vec3 right, up; /* in the world */
} pane;

static roam_vec2 place_in(const pane *it, const boom *arm, roam_vec3 point) {
    const roam_vec3 offset = roam_minus(point, roam_lerp(arm->root, arm->free_eye, 0.5));
    const double scale = PANE_SIDE / (PANE_SPAN * roam_distance(arm->root, arm->free_eye));
    return (roam_vec2){it->area.x + PANE_SIDE / 2.0 + scale * roam_dot(offset, it->right),
                       it->area.y + PANE_SIDE / 2.0 - scale * roam_dot(offset, it->up)};
}

static void draw_pane(struct canvas *canvas, const pane *it, const boom *arm, sketch all) {
    draw_card(canvas, it->area, 1);
    canvas_clip(canvas, &it->area);
    for (int32_t kind = ROAM_SKETCH_ROUTE; kind >= 0; kind--) /* the boom on top */
        for (const roam_sketch_line *line = all.first; line < all.end; line++)
            if (line->kind == kind && kind != ROAM_SKETCH_DEAD_ZONE)
                canvas_line(canvas, place_in(it, arm, line->from), place_in(it, arm, line->to),
                            kind == ROAM_SKETCH_BOOM ? 2 : 1, colours[kind]);
    canvas_disc(canvas, place_in(it, arm, arm->root), 3, COLOUR_TEXT);
    canvas_ring(canvas, place_in(it, arm, arm->eye), 4, 1.5, COLOUR_ACCENT);
    canvas_clip(canvas, NULL);
    canvas_text(canvas, (roam_vec2){it->area.x + 8, it->area.y + 12}, TITLE_SIZE, COLOUR_FAINT, phrase_of(it->title));
}

void guides_draw_boom(const roam_camera *cam, const roam_view *view, struct canvas *canvas) {
    const sketch all = sketch_of(cam);
    boom arm = {0};
    if (!find_boom(all, &arm)) return;
    const roam_vec3 up = roam_local_axes(cam, arm.root).up, right = roam_right_of(view->pose.orientation);
    const roam_vec3 ahead = roam_cross(up, right);
    const double x = canvas_size(canvas).x - MARGIN - PANE_SIDE, y = TOOLBAR_HEIGHT + GIZMO_ROOM;
    draw_pane(canvas, &(pane){"from above", {x, y, PANE_SIDE, PANE_SIDE}, right, ahead}, &arm, all);
    const double below = y + PANE_SIDE + 6;
    if (below + PANE_SIDE <= canvas_size(canvas).y)
        draw_pane(canvas, &(pane){"from the side", {x, below, PANE_SIDE, PANE_SIDE}, ahead, up}, &arm, all);
}
