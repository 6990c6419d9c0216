/* Lines in the scene, such as a camera's path. They show faintly through what hides them. */
#ifndef APP_DRAW_LINES_H
#define APP_DRAW_LINES_H

#include <roam/roam.h>

typedef struct line_segment {
    roam_vec3 from, to; /* in the coordinates of the world's file */
    uint32_t colour;    /* sRGB, as 0xRRGGBBAA */
} line_segment;

/* Starts as {0}; set `count` to 0 to use it again. If memory runs out, further lines are left out. */
typedef struct line_list {
    line_segment *lines;
    size_t count, capacity;
} line_list;

void lines_add(line_list *list, roam_vec3 from, roam_vec3 to, uint32_t colour);

/* A camera's frustum, `depth` long, with a peak that marks its top. `aspect` is width over height. */
void lines_add_camera(line_list *list, const roam_view *view, double aspect, double depth, uint32_t colour);

void lines_release(line_list *list);

#endif
