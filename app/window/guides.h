/* What the camera is thinking, from roam_sketch. */
#ifndef APP_WINDOW_GUIDES_H
#define APP_WINDOW_GUIDES_H

#include "draw/canvas.h"
#include "draw/lines.h"

/* To draw in the scene. */
void guides_add_lines(const roam_camera *cam, line_list *lines);

/* The picture shows a boom end on, so two panes under the gizmo show it from above and from the side. */
void guides_draw_boom(const roam_camera *cam, const roam_view *view, struct canvas *canvas);

#endif
