#include "scene/cloud/columns.h"

#include "scene/store.h"
#include "scene/texture.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { POSITION = 0, COLOUR = 3, NORMAL = 6, MEANINGS = 9, NONE = -1 };

/* ---- By name ---- */

/* A unit may follow the name, as in "X (m)". */
static int meaning_of(const char *cell) {
    static const char *const names[MEANINGS][3] = {{"x", "easting", "east"},      {"y", "northing", "north"},
                                                   {"z", "elevation", "height"},  {"r", "red", "rf"},
                                                   {"g", "green", "gf"},          {"b", "blue", "bf"},
                                                   {"nx", "normal_x", "normalx"}, {"ny", "normal_y", "normaly"},
                                                   {"nz", "normal_z", "normalz"}};
    cell += strspn(cell, " \"'");
    size_t length = 0;
    while (isalnum((unsigned char)cell[length]) || cell[length] == '_') length++;
    for (int meaning = 0; meaning < MEANINGS; meaning++)
        for (int i = 0; i < 3; i++)
            if (strlen(names[meaning][i]) == length && strncasecmp(cell, names[meaning][i], length) == 0)
                return meaning;
    return NONE;
}

static bool has_all(const int three[3]) {
    return three[0] != NONE && three[1] != NONE && three[2] != NONE;
}

static int add_extras(columns *named, const int three[3]) {
    if (!has_all(three)) return NONE;
    memcpy(named->extras + named->extra_count, three, 3 * sizeof *three);
    named->extra_count += 3;
    return named->extra_count - 3;
}

bool columns_read_names(const char *row, columns *named) {
    int places[MEANINGS], count = 0;
    for (int i = 0; i < MEANINGS; i++) places[i] = NONE;
    row += strspn(row, "#/ \t");
    const size_t label = strcspn(row, ":,;|\t "); /* as in "# columns: x y z" */
    if (row[label] == ':') row += label + 1 + strspn(row + label + 1, " \t");
    const char separator = row[strcspn(row, ",;|\t")], *const separators = separator ? ",;|\t" : " ";
    for (; *row && count < MOST_COLUMNS; row += strcspn(row, separators), row += strspn(row, separators)) {
        if (*row == '(' || *row == '[') continue;
        const int meaning = meaning_of(row);
        if (meaning != NONE && places[meaning] == NONE) places[meaning] = count;
        count++;
    }
    if (!has_all(places + POSITION)) return false;
    *named = (columns){
        .count = count, .position = {places[0], places[1], places[2]}, .are_named = true, .separator = separator};
    named->colour = add_extras(named, places + COLOUR);
    named->normal = add_extras(named, places + NORMAL);
    return true;
}

/* ---- By value ---- */

columns columns_unnamed(int count) {
    columns layout = {.count = count, .position = {0, 1, 2}};
    for (int i = 3; count >= 6 && i < count && layout.extra_count < MOST_EXTRAS; i++)
        layout.extras[layout.extra_count++] = i;
    return layout;
}

typedef struct spread {
    float low, high;
    bool has_fractions;
} spread;

static spread joined(spread a, spread b) {
    return (spread){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high,
                    a.has_fractions || b.has_fractions};
}

static spread spread_of_three(const spread *each) {
    return joined(joined(each[0], each[1]), each[2]);
}

/* Noughts and ones alone are the normals of floors and walls, and not colours. */
static int find_normal(const spread *each, int count) {
    for (int first = 0; first + 3 <= count; first++) {
        const spread values = spread_of_three(each + first);
        if (values.low >= -1.01f && values.high <= 1.01f && values.low < values.high) return first;
    }
    return NONE;
}

/* Values that fit a byte are likelier to be the colour than one that may be an intensity. */
static int find_colour(const spread *each, int count, int normal, bool is_pts) {
    static const float whites[] = {UINT8_MAX, UINT16_MAX};
    for (size_t i = 0; i < sizeof whites / sizeof *whites; i++)
        for (int first = is_pts && count % 3 == 1; first + 3 <= count; first++) {
            const spread values = spread_of_three(each + first);
            const bool is_free = normal == NONE || abs(first - normal) >= 3;
            if (is_free && values.low >= 0 && values.high <= whites[i] && !values.has_fractions) return first;
        }
    return NONE;
}

/* ---- Applying them ---- */

static void set_colours(scene *model, const float *rgb, size_t stride, spread values) {
    const double white = values.high <= 1 ? 1 : values.high <= UINT8_MAX ? UINT8_MAX : UINT16_MAX;
    uint8_t *rgba = model->points.colours = malloc(4 * (size_t)model->points.count);
    if (!scene_has_room(model, rgba != NULL) || !rgba) return;
    for (size_t i = 0; i < model->points.count; i++, rgba += 4) {
        for (size_t k = 0; k < 3; k++) rgba[k] = colour_byte(rgb[i * stride + k] / white);
        rgba[3] = UINT8_MAX;
    }
}

static void set_normals(scene *model, const float *xyz, size_t stride) {
    float *const normals = model->points.normals = calloc(model->points.count, 3 * sizeof *normals);
    if (!scene_has_room(model, normals != NULL) || !normals) return;
    for (size_t i = 0; i < model->points.count; i++) memcpy(normals + 3 * i, xyz + i * stride, 3 * sizeof *normals);
}

void columns_apply(const columns *layout, const float *extras, bool is_pts, scene *model) {
    if (model->points.count == 0) return;
    const size_t stride = (size_t)layout->extra_count;
    spread each[MOST_EXTRAS] = {{0}};
    for (size_t i = 0; i < model->points.count; i++)
        for (size_t k = 0; k < stride; k++) {
            const float value = extras[i * stride + k];
            each[k] = joined(each[k], (spread){value, value, value != floorf(value)});
        }
    const int normal = layout->are_named ? layout->normal : find_normal(each, layout->extra_count);
    const int colour = layout->are_named ? layout->colour : find_colour(each, layout->extra_count, normal, is_pts);
    if (colour != NONE && spread_of_three(each + colour).high > 0)
        set_colours(model, extras + colour, stride, spread_of_three(each + colour));
    if (normal != NONE) set_normals(model, extras + normal, stride);
}
