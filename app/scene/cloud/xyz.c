/* XYZ and PTS: a row for each point. In PTS, a count comes before each scan. */
#include "scene/array.h"
#include "scene/cloud/cloud.h"
#include "scene/cloud/columns.h"
#include "scene/cloud/rows.h"
#include "scene/files.h"
#include "scene/readers.h"
#include "scene/store.h"
#include "scene/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TITLE_ROWS = 100, SHORTEST_ROW = sizeof "0 0 0" };

typedef struct xyz_file {
    cloud points;
    columns layout;
    bool has_begun, is_split_by_commas; /* from the first point on, the layout and the commas are settled */
    int title_rows;
    int64_t claimed, rows; /* of this scan; -1 is no claim */
    float *extras;
} xyz_file;

typedef struct xyz_row {
    const char *cells[MOST_COLUMNS];
    double values[MOST_COLUMNS];
    bool is_number[MOST_COLUMNS];
    int count;
} xyz_row;

static bool split_words(source *from, const char *at, xyz_row *row) {
    for (row->count = 0; at && word_follows(&at); row->count++) {
        if (row->count == MOST_COLUMNS) return source_fail(from, "it has more than the limit of 256 columns");
        row->cells[row->count] = at;
        row->values[row->count] = 0;
        row->is_number[row->count] = word_number(&at, &row->values[row->count]);
        if (!row->is_number[row->count]) at += word_length(at);
    }
    return true;
}

/* Under names, a cell may be empty or hold several words, as a survey's notes do. False, with the line as it was, for
 * a comment, or a line that is not divided as the names are. */
static bool split_cells(const columns *names, char *line, xyz_row *row) {
    const bool is_blank_or_comment = !line[strspn(line, ",;|\t\" ")] || *line == '#' || strncmp(line, "//", 2) == 0;
    if (!names->separator || is_blank_or_comment || row_count_cells(line, names->separator) != names->count)
        return false;
    for (row->count = 0; row->count < names->count; row->count++) {
        const char *at = row->cells[row->count] = row_take_cell(&line, names->separator);
        row->values[row->count] = 0;
        row->is_number[row->count] = word_number(&at, &row->values[row->count]) && !word_follows(&at);
    }
    return true;
}

/* ---- Counts ---- */

static bool is_count(const xyz_row *row) {
    return row->count == 1 && row->is_number[0] && row->values[0] >= 0 && row->values[0] == floor(row->values[0]);
}

static bool end_scan(const xyz_file *xyz) {
    return xyz->rows >= xyz->claimed ||
           source_fail(xyz->points.from, "it is cut off: a scan claims %" PRId64 " points, and has %" PRId64,
                       xyz->claimed, xyz->rows);
}

static bool begin_scan(xyz_file *xyz, double count) {
    if (!end_scan(xyz)) return false;
    xyz->claimed = (int64_t)fmin(count, 1e18);
    xyz->rows = 0;
    return cloud_check_count(xyz->points.from, (uint64_t)xyz->claimed, SHORTEST_ROW);
}

/* ---- Points ---- */

/* The first axis whose cell is not a number, or -1. */
static int bad_axis(const xyz_row *row, const columns *layout) {
    for (int i = 0; i < 3; i++)
        if (!row->is_number[layout->position[i]]) return i;
    return -1;
}

static bool check_position(source *from, const xyz_row *row, const columns *layout) {
    const int axis = bad_axis(row, layout);
    if (axis < 0) return true;
    const char *const cell = row->cells[layout->position[axis]];
    if (!*cell) return source_fail(from, "its %c is missing", "xyz"[axis]);
    return source_fail_expecting(from, "a number", cell);
}

static void keep_extras(xyz_file *xyz, const xyz_row *row) {
    scene *const model = xyz->points.model;
    const size_t index = model->points.count - 1, count = (size_t)xyz->layout.extra_count;
    if (!scene_has_room(model, !array_is_full(index) || array_grow(&xyz->extras, index, count * sizeof(float)))) return;
    for (size_t i = 0; i < count; i++) {
        const double value = row->values[xyz->layout.extras[i]];
        xyz->extras[index * count + i] = fabs(value) < SCENE_FARTHEST ? (float)value : 0;
    }
}

static bool add_point(xyz_file *xyz, const xyz_row *row) {
    source *const from = xyz->points.from;
    const columns *const layout = &xyz->layout;
    if (row->count != layout->count)
        return source_fail(from, "this row has %d values, and the first has %d", row->count, layout->count);
    if (!check_position(from, row, layout)) return false;
    if (xyz->rows++ == xyz->claimed)
        return source_fail(from, "a scan has more than the %" PRId64 " points that it claims", xyz->claimed);
    const int *const at = layout->position;
    const roam_vec3 position = {row->values[at[0]], row->values[at[1]], row->values[at[2]]};
    if (cloud_add(&xyz->points, position, NULL, NULL) && layout->extra_count > 0 && wants_materials(from))
        keep_extras(xyz, row);
    return true;
}

/* ---- Rows ---- */

/* Names count only if there is one for each column. */
static bool begin_points(xyz_file *xyz, const xyz_row *row) {
    if (row->count < 3) return false;
    const columns layout = xyz->layout.count == row->count ? xyz->layout : columns_unnamed(row->count);
    if (bad_axis(row, &layout) >= 0) return false;
    if (xyz->layout.are_named && memcmp(xyz->layout.position, layout.position, sizeof layout.position) != 0)
        scene_warn(xyz->points.model, xyz->points.from->path, xyz->points.from->line,
                   "this row has %d values for %d names, so its first three are taken for x, y and z", row->count,
                   xyz->layout.count);
    xyz->layout = layout;
    return xyz->has_begun = true;
}

/* A row with several numbers may be a point that went wrong, and is one if it starts as one or stands under names. */
static bool skip_title(xyz_file *xyz, const xyz_row *row) {
    source *const from = xyz->points.from;
    int numbers = 0, first_word = 0;
    for (int i = 0; i < row->count; i++) numbers += row->is_number[i];
    while (first_word < row->count && row->is_number[first_word]) first_word++;
    if (numbers >= 2 && (word_is_digit(row->cells[0][row->cells[0][0] == '-']) || xyz->layout.are_named))
        return source_fail_expecting(from, "a number", first_word < row->count ? row->cells[first_word] : "");
    if (numbers >= 2) scene_warn(xyz->points.model, from->path, from->line, "took this row for a title, not a point");
    return ++xyz->title_rows <= MOST_TITLE_ROWS ||
           source_fail(from, "none of its first %d rows begins with a point's x, y and z", MOST_TITLE_ROWS);
}

static bool read_row(xyz_file *xyz, char *line, xyz_row *row) {
    /* Files that were joined end to end repeat their names. */
    const bool may_be_names = !word_is_digit(*line) && *line != '-';
    if (may_be_names && columns_read_names(line, xyz->has_begun ? &(columns){0} : &xyz->layout)) return true;
    if (!xyz->has_begun) xyz->is_split_by_commas = xyz->layout.separator == ',' || row_is_split_by_commas(line);
    if (!split_cells(&xyz->layout, line, row) &&
        !split_words(xyz->points.from, row_to_words(line, xyz->is_split_by_commas), row))
        return false;
    if (row->count == 0) return true;
    if (is_count(row) && (!xyz->has_begun || xyz->claimed >= 0)) return begin_scan(xyz, row->values[0]);
    return xyz->has_begun || begin_points(xyz, row) ? add_point(xyz, row) : skip_title(xyz, row);
}

bool xyz_read(source *from, scene *model) {
    xyz_file xyz = {.points = {.from = from, .model = model}, .claimed = -1};
    xyz_row row = {0};
    model->up = "z";
    bool good = source_begin_text(from);
    for (char *line; good && !model->store->error && (line = source_line(from));) good = read_row(&xyz, line, &row);
    if (!from->failed && !model->store->error) {
        if (!xyz.has_begun && xyz.title_rows > 0) source_fail(from, "no row begins with a point's x, y and z");
        if (end_scan(&xyz) && xyz.extras)
            columns_apply(&xyz.layout, xyz.extras, file_has_extension(from->path, ".pts"), model);
        cloud_warn_of_gaps(&xyz.points);
    }
    free(xyz.extras);
    return !from->failed;
}
