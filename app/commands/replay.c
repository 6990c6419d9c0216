#include "commands/replay.h"

#include "files/text.h"
#include "scene/array.h"
#include "session/trace_lines.h"

#include <roam/character.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { T, PX, PY, PZ, QX, QY, QZ, QW, BX, BY, BZ, BYAW, HEIGHT, FOV, NEAR, CUT, COLUMN_COUNT };

static const char *const column_names[COLUMN_COUNT] = {"t",  "px", "py", "pz",   "qx",     "qy",  "qz",   "qw",
                                                       "bx", "by", "bz", "byaw", "height", "fov", "near", "cut"};

typedef struct column_list {
    int items[COLUMN_COUNT];
    int count;
} column_list;

typedef struct pose_row {
    double values[COLUMN_COUNT];
} pose_row;

/* It is kept whole until the end, since the last frame may add a column, and a bad line must print no half table. */
typedef struct pose_table {
    pose_row *rows;
    size_t count;
    column_list asked; /* by --with */
    bool has_body, has_height, has_fov, is_out_of_memory;
} pose_table;

/* A column that is there already keeps its place. */
static void add_column(column_list *list, int column) {
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == column) return;
    list->items[list->count++] = column;
}

static const char *read_columns(const char *text, void *to) {
    for (;; text++) {
        const size_t length = strcspn(text, ",");
        int column = FOV;
        while (strlen(column_names[column]) != length || strncmp(column_names[column], text, length) != 0)
            if (++column == COLUMN_COUNT) return "some of fov, near and cut, with commas between them";
        add_column(to, column);
        text += length;
        if (!*text) return NULL;
    }
}

static void add_row(void *user, double time, const roam_shot *shot, const trace_state *state) {
    pose_table *const table = user;
    (void)state;
    table->is_out_of_memory = table->is_out_of_memory || !ARRAY_ROOM(table->rows, table->count);
    if (table->is_out_of_memory) return;
    const roam_body none = {0}, *const body = shot->body ? shot->body : &none;
    const roam_vec3 p = shot->view.pose.position, b = body->pose.position;
    const roam_quat q = shot->view.pose.orientation;
    table->rows[table->count++] =
        (pose_row){{time, p.x, p.y, p.z, q.x, q.y, q.z, q.w, b.x, b.y, b.z, body->heading, shot->view.height,
                    shot->view.fov, shot->near_plane, (shot->flags & ROAM_SHOT_CUT) != 0}};
    table->has_body |= shot->body != NULL;
    table->has_height |= shot->view.height > 0;
    table->has_fov |= shot->view.height > 0 && shot->view.fov > 0; /* between projections, a lens needs both */
}

static column_list columns_of(const pose_table *table) {
    column_list columns = {0};
    for (int column = T; column <= (table->has_body ? BYAW : QW); column++) add_column(&columns, column);
    if (table->has_height) add_column(&columns, HEIGHT);
    if (table->has_fov) add_column(&columns, FOV);
    for (int i = 0; i < table->asked.count; i++) add_column(&columns, table->asked.items[i]);
    return columns;
}

static bool print_table(const pose_table *table, failure *why) {
    const column_list columns = columns_of(table);
    for (int i = 0; i < columns.count; i++)
        printf("%s%c", column_names[columns.items[i]], i + 1 < columns.count ? ',' : '\n');
    for (size_t row = 0; row < table->count && !ferror(stdout); row++) {
        char line[COLUMN_COUNT * EXACT_NUMBER_SIZE], digits[EXACT_NUMBER_SIZE], *end = line;
        for (int i = 0; i < columns.count; i++)
            end =
                stpcpy(stpcpy(end, i > 0 ? "," : ""), exact_number(table->rows[row].values[columns.items[i]], digits));
        puts(line);
    }
    return finish_printing(why);
}

int replay_command(int argc, char **argv) {
    pose_table table = {0};
    const argument options[] = {
        {"with", 0, "COLUMNS",
         "add columns, such as fov,near,cut: the vertical field of view,\nthe near plane, and 1 where the picture cuts",
         read_columns, &table.asked},
        {0},
    };
    const command_line command = {"roam replay",
                                  "FILE.trace [OPTION...]",
                                  "Prints the camera's pose at each frame of a trace, as CSV.",
                                  options,
                                  1,
                                  1};
    int status = STATUS_OK;
    if (!arguments_read(&command, &argc, argv, &status)) return status;
    signal(SIGPIPE, SIG_IGN); /* so that a closed pipe is reported, like any other failed write */

    failure why;
    size_t length = 0;
    char *const text = text_read(argv[1], &length, &why);
    const bool is_done = text && trace_play(argv[1], text, length, (trace_listener){add_row, &table}, &why) &&
                         (table.is_out_of_memory ? fail_at(&why, argv[1], 0, "more frames than fit in memory")
                                                 : print_table(&table, &why));
    free(table.rows);
    free(text);
    return is_done ? STATUS_OK : report(STATUS_FAILED, "%s", why.text);
}
