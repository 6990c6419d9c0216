#include "support/reference.h"

#include <roam/character.h>
#include <roam/math.h>
#include <roam/mesh.h>
#include <roam/path.h>
#include <roam/trace.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 20, MOST_NUMBERS = 1 << 14 };

typedef struct comparison {
    const char *trace;
    roam_camera *cam;
    roam_mesh *mesh;
    roam_path *path;
    float vertices[MOST_NUMBERS];
    uint32_t indices[MOST_NUMBERS];
    char *rows; /* of the table, that are still to come */
    bool has_body, is_out_of_step;
    double size, position, angle;
} comparison;

static char *read_text(const char *name) {
    char *text = calloc(1, MOST_BYTES + 1);
    FILE *file = fopen(name, "rb");
    const bool is_read = text && file && fread(text, 1, MOST_BYTES, file) > 0;
    if (file) fclose(file);
    if (is_read) return text;
    free(text);
    return NULL;
}

static void read_numbers(char **text, double *numbers, int count) {
    for (int i = 0; i < count; i++) numbers[i] = strtod(*text + (**text == ','), text);
}

/* The reference scenes have only `v` lines and triangles. */
static bool load_scene(comparison *run, char *text) {
    size_t coordinates = 0, corners = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        const char kind = *line++;
        double n[3];
        read_numbers(&line, n, 3);
        for (int i = 0; i < 3 && kind == 'v' && coordinates < MOST_NUMBERS; i++)
            run->vertices[coordinates++] = (float)n[i];
        for (int i = 0; i < 3 && kind == 'f' && corners < MOST_NUMBERS; i++)
            run->indices[corners++] = (uint32_t)n[i] - 1;
    }
    const roam_mesh_data data = {.size = sizeof data,
                                 .vertices = run->vertices,
                                 .vertex_count = coordinates / 3,
                                 .indices = run->indices,
                                 .triangle_count = corners / 3};
    roam_box bounds;
    run->mesh = roam_mesh_create(&data, NULL, NULL);
    if (!run->mesh || !roam_mesh_bounds(run->mesh, &bounds)) return false;
    run->size = fmax(run->size, roam_distance(bounds.low, bounds.high) / 2);
    return roam_world_mesh(run->cam, run->mesh) == 0;
}

static int32_t load_file(void *user, const char *word, const char *rest, int32_t rig, roam_problem *problem) {
    comparison *run = user;
    char name[1024];
    const char *slash = strrchr(run->trace, '/');
    snprintf(name, sizeof name, "%.*s%s", slash ? (int)(slash + 1 - run->trace) : 0, run->trace, rest);
    char *text = read_text(name);
    const bool is_loaded = text && (strcmp(word, "scene") == 0 ? load_scene(run, text)
                                                               : roam_path_read(run->path, ROAM_FORMAT_OSG, text,
                                                                                strlen(text), problem) >= 0 &&
                                                                     roam_lend_path(run->cam, rig, run->path) == 0);
    free(text);
    return is_loaded ? 1 : ROAM_ERROR_TEXT;
}

/* Unlike fmax, it keeps a NaN. */
static void note_worst(double *worst, double error) {
    if (isnan(error) || error > *worst) *worst = error;
}

static void compare_frame(void *user, double time, const roam_shot *shot) {
    comparison *run = user;
    double n[12] = {0};
    read_numbers(&run->rows, n, run->has_body ? 12 : 8);
    run->is_out_of_step |= fabs(n[0] - time) > 1e-6 || (run->has_body && !shot->body);
    const roam_quat wanted = {n[4], n[5], n[6], n[7]};
    run->is_out_of_step |= fabs(hypot(hypot(n[4], n[5]), hypot(n[6], n[7])) - 1) > 1e-4;
    note_worst(&run->position, roam_distance(shot->view.pose.position, roam_vec(n[1], n[2], n[3])));
    note_worst(&run->angle, roam_degrees(roam_angle_between(shot->view.pose.orientation, wanted)));
    if (!run->has_body || !shot->body) return;
    note_worst(&run->position, roam_distance(shot->body->pose.position, roam_vec(n[8], n[9], n[10])));
    note_worst(&run->angle, fabs(remainder(shot->body->heading - n[11], 360)));
}

static bool compare_all(comparison *run, char *text, char *table, reference_result *result) {
    double limits[2] = {2e-4, 0.01}, home[6] = {0};
    char *line = strstr(text, "\n# tolerance ");
    if (line && (line += strlen("\n# tolerance "))) read_numbers(&line, limits, 2);
    line = strstr(text, "\nhome ");
    if (line && (line += strlen("\nhome "))) read_numbers(&line, home, 6);
    run->size = roam_distance(roam_vec(home[0], home[1], home[2]), roam_vec(home[3], home[4], home[5]));
    run->has_body = strstr(table, "byaw") != NULL;
    run->rows = table + strcspn(table, "\n");

    const roam_replay_host host = {.size = sizeof host, .user = run, .frame = compare_frame, .line = load_file};
    roam_problem problem;
    if (roam_replay(run->cam, text, strlen(text), &host, &problem) < 0) {
        snprintf(result->fault, sizeof result->fault, "line %d: %s", (int)problem.line, problem.cause);
        return false;
    }
    result->position = run->position / (run->size > 0 ? run->size : 1);
    result->angle = run->angle;
    const bool is_in_step = !run->is_out_of_step && run->rows[strspn(run->rows, "\r\n")] == '\0';
    snprintf(result->fault, sizeof result->fault, "%soff by %g scene sizes and %g degrees",
             is_in_step ? "" : "the rows do not match the frames; ", result->position, result->angle);
    return is_in_step && result->position <= limits[0] && result->angle <= limits[1];
}

bool reference_check(const char *trace, reference_result *result) {
    *result = (reference_result){.fault = "cannot read the trace or its table"};
    char table_name[1024];
    snprintf(table_name, sizeof table_name, "%.*scsv", (int)(strlen(trace) - strlen("trace")), trace);
    char *text = read_text(trace), *table = read_text(table_name);
    comparison *run = calloc(1, sizeof *run);
    bool passes = false;
    if (run && text && table) {
        run->trace = trace;
        run->cam = roam_create(NULL);
        run->path = roam_path_create(NULL);
        passes = compare_all(run, text, table, result);
        roam_destroy(run->cam);
        roam_path_destroy(run->path);
        roam_mesh_destroy(run->mesh);
    }
    free(run);
    free(table);
    free(text);
    return passes;
}
