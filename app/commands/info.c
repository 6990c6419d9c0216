#include "commands/info.h"

#include "arguments.h"
#include "files/progress.h"
#include "scene/box.h"
#include "scene/pose.h"

#include <math.h>
#include <roam/math.h>
#include <stdio.h>

/* To a millionth, which keeps the detail of map coordinates, and to at least the seven digits of a float. */
static void print_number(double value) {
    const double digits = roam_clamp(floor(log10(fabs(value) + 1)) + 7, 7, 15);
    printf(" %.*g", (int)digits, value + 0.0);
}

static void print_vector(roam_vec3 v) {
    print_number(v.x);
    print_number(v.y);
    print_number(v.z);
}

static void print_camera(const scene *model, const scene_camera *camera) {
    printf("camera: %s (", camera->name);
    if (camera->ortho_height > 0)
        printf("orthographic, height %.6g", camera->ortho_height);
    else
        printf("perspective, fov %.6g", camera->fov);
    printf(", at");
    print_vector(camera->pose.position);
    const int32_t clip = scene_clip_moving(model, camera->node);
    if (clip != SCENE_NONE) printf(", moved by %s", model->clips[clip].name);
    puts(")");
}

static void print_unit(double unit) {
    static const struct {
        const char *name;
        double metres;
    } names[] = {{"metres", 1},         {"centimetres", 0.01}, {"millimetres", 0.001},
                 {"micrometres", 1e-6}, {"feet", 0.3048},      {"inches", 0.0254}};
    printf("unit: %.7g", unit);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (fabs(unit * names[i].metres - 1) < 1e-5) printf(" (%s)", names[i].name);
    printf("\n");
}

static void print_scene(const scene *model) {
    printf("triangles: %u\npoints: %u\n", model->triangle_count, scene_lone_points(model));
    if (model->line_count > 0) printf("lines: %u\n", model->line_count);
    printf("bounds:");
    print_vector(model->bounds.low);
    print_vector(model->bounds.high);
    if (box_diagonal(model->core) < box_diagonal(model->bounds)) {
        printf("\nwithout strays:");
        print_vector(model->core.low);
        print_vector(model->core.high);
    }
    printf("\n");
    if (model->unit > 0) print_unit(model->unit);
    for (uint32_t i = 0; i < model->camera_count; i++) print_camera(model, &model->cameras[i]);
    for (uint32_t i = 0; i < model->clip_count; i++)
        printf("clip: %s (%.6g s)\n", model->clips[i].name, model->clips[i].duration);
}

int info_command(int argc, char **argv) {
    const argument none[] = {{0}};
    const command_line command = {
        "roam info",
        "MODEL",
        "Prints a model's counts of triangles and points, and its bounds, unit, cameras and clips.",
        none,
        1,
        1};
    int status;
    if (!arguments_read(&command, &argc, argv, &status)) return status;

    failure why;
    progress meter = progress_begin("loading");
    scene *model = scene_load(argv[1], &(scene_options){0, progress_show, &meter}, &why);
    progress_end(&meter);
    if (!model) return report(STATUS_FAILED, "%s", why.text);
    print_scene(model);
    scene_free(model);
    return finish_printing(&why) ? STATUS_OK : report(STATUS_FAILED, "%s", why.text);
}
