#include "draw/lines.h"

#include <stdlib.h>

#include <roam/math.h>

void lines_add(line_list *list, roam_vec3 from, roam_vec3 to, uint32_t colour) {
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + 256;
        line_segment *const grown = realloc(list->lines, capacity * sizeof *grown);
        if (!grown) return;
        list->lines = grown;
        list->capacity = capacity;
    }
    list->lines[list->count++] = (line_segment){from, to, colour};
}

static roam_vec3 placed(const roam_pose *pose, double x, double y, double depth) {
    return roam_plus(pose->position, roam_rotate(pose->orientation, roam_vec(x, y, -depth)));
}

void lines_add_camera(line_list *list, const roam_view *view, double aspect, double depth, uint32_t colour) {
    static const roam_vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    const roam_pose *const pose = &view->pose;
    const double near = view->fov > 0 ? 0 : depth / 3; /* an orthographic camera is a box */
    const double y = near + depth * tan(roam_radians(view->fov) / 2), x = y * aspect;
    for (int i = 0; i < 4; i++) {
        const roam_vec2 a = corners[i], b = corners[i + 1];
        const roam_vec3 corner = placed(pose, a.x * x, a.y * y, depth);
        lines_add(list, placed(pose, a.x * near * aspect, a.y * near, 0), corner, colour);
        lines_add(list, corner, placed(pose, b.x * x, b.y * y, depth), colour);
    }
    lines_add(list, placed(pose, -y / 2, y, depth), placed(pose, 0, 1.5 * y, depth), colour);
    lines_add(list, placed(pose, y / 2, y, depth), placed(pose, 0, 1.5 * y, depth), colour);
}

void lines_release(line_list *list) {
    free(list->lines);
    *list = (line_list){0};
}
