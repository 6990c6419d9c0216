#include "replay.h"

#include "arguments.h"
#include "files/input.h"
#include "files/path_file.h"
#include "scene/scene.h"

#include <libgen.h>
#include <roam/character.h>
#include <roam/mesh.h>
#include <roam/trace.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct pose_row {
    double time;
    roam_pose pose;
    roam_vec3 body;
    double heading, height;
} pose_row;

typedef struct replay {
    const char *name;
    roam_camera *cam;
    scene *model;
    roam_mesh *mesh;
    roam_path *paths[64];
    size_t path_count;
    pose_row *rows;
    size_t row_count, row_room;
    bool has_body, has_height, out_of_memory;
} replay;

static void add_row(void *user, double time, const roam_shot *shot) {
    replay *run = user;
    if (run->row_count == run->row_room) {
        pose_row *rows = reallocarray(run->rows, 2 * run->row_room + 256, sizeof *rows);
        run->out_of_memory |= !rows;
        if (!rows) return;
        run->rows = rows;
        run->row_room = 2 * run->row_room + 256;
    }
    const roam_body none = {0}, *body = shot->body ? shot->body : &none;
    run->rows[run->row_count++] =
        (pose_row){time, shot->view.pose, body->pose.position, body->heading, shot->view.height};
    run->has_body |= shot->body != NULL;
    run->has_height |= shot->view.height > 0;
}

static char *beside_trace(const replay *run, const char *file) {
    const char *slash = strrchr(run->name, '/');
    const int folder = slash && file[0] != '/' ? (int)(slash + 1 - run->name) : 0;
    char *path = NULL;
    return asprintf(&path, "%.*s%s", folder, run->name, file) < 0 ? NULL : path;
}

static bool load_scene(replay *run, const char *path, failure *why) {
    roam_world_mesh(run->cam, NULL);
    roam_mesh_destroy(run->mesh);
    scene_free(run->model);
    run->mesh = NULL;
    run->model = scene_load(path, &(scene_options){.flags = SCENE_GEOMETRY_ONLY | SCENE_MAY_BE_EMPTY}, why);
    const scene *model = run->model;
    if (!model) return false;
    const roam_mesh_data data = {
        sizeof data,           model->vertices.positions, model->vertices.count, model->indices,
        model->triangle_count, model->points.positions,   model->points.count,   NULL,
        model->origin};
    roam_problem problem;
    run->mesh = roam_mesh_create(&data, NULL, &problem);
    if (!run->mesh) return fail_at(why, path, 0, "%s", problem.cause);
    return roam_world_mesh(run->cam, run->mesh) == 0 || fail_at(why, path, 0, "%s", roam_error(run->cam));
}

static bool load_path(replay *run, const char *path, int32_t rig, failure *why) {
    if (run->path_count == sizeof run->paths / sizeof *run->paths) return fail_with(why, "too many camera paths");
    roam_path *loaded = path_file_load(path, NULL, why);
    if (loaded) roam_lend_path(run->cam, rig, run->paths[run->path_count++] = loaded);
    return loaded != NULL;
}

static int32_t play_host_line(void *user, const char *word, const char *rest, int32_t rig, roam_problem *problem) {
    replay *run = user;
    const bool is_scene = strcmp(word, "scene") == 0;
    if (!is_scene && strcmp(word, "file") != 0) return 0;
    failure why = {"out of memory"};
    char *path = beside_trace(run, rest);
    const bool loaded = path && (is_scene ? load_scene(run, path, &why) : load_path(run, path, rig, &why));
    free(path);
    snprintf(problem->cause, sizeof problem->cause, "%.240s", why.text);
    return loaded ? 1 : ROAM_ERROR_TEXT;
}

static void print_table(const replay *run) {
    printf("t,px,py,pz,qx,qy,qz,qw%s%s\n", run->has_body ? ",bx,by,bz,byaw" : "", run->has_height ? ",height" : "");
    for (const pose_row *row = run->rows; row < run->rows + run->row_count; row++) {
        const roam_vec3 p = row->pose.position;
        const roam_quat q = row->pose.orientation;
        printf("%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g", row->time, p.x, p.y, p.z, q.x, q.y, q.z, q.w);
        if (run->has_body) printf(",%.17g,%.17g,%.17g,%.17g", row->body.x, row->body.y, row->body.z, row->heading);
        if (run->has_height) printf(",%.17g", row->height);
        putchar('\n');
    }
}

int replay_command(int argc, char **argv) {
    const argument table[] = {{0}};
    const command_line command = {
        "roam replay", "FILE.trace", "Prints the camera's pose at each frame of a trace.", table, 1, 1};
    int status = STATUS_OK;
    if (!arguments_read(&command, &argc, argv, &status)) return status;
    failure why;
    size_t length = 0;
    char *text = input_read(argv[1], &length, &why);
    if (!text) return report(STATUS_FAILED, "%s", why.text);

    replay run = {.name = argv[1], .cam = roam_create(NULL)};
    const roam_replay_host host = {.size = sizeof host, .user = &run, .frame = add_row, .line = play_host_line};
    roam_problem problem = {0, "out of memory"};
    if (!run.cam || roam_replay(run.cam, text, length, &host, &problem) < 0 || run.out_of_memory) {
        fail_at(&why, run.name, problem.line, "%s", problem.cause);
        status = report(STATUS_FAILED, "%s", why.text);
    } else {
        print_table(&run);
    }
    roam_destroy(run.cam);
    roam_mesh_destroy(run.mesh);
    scene_free(run.model);
    for (size_t i = 0; i < run.path_count; i++) roam_path_destroy(run.paths[i]);
    free(run.rows);
    free(text);
    return status;
}
