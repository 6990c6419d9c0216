/* What the columns of an XYZ or PTS file mean: by their names, or else by their values. */
#ifndef APP_SCENE_CLOUD_COLUMNS_H
#define APP_SCENE_CLOUD_COLUMNS_H

#include "scene/scene.h"

enum { MOST_COLUMNS = 256, MOST_EXTRAS = 7 };

typedef struct columns {
    int count;
    int position[3];
    int extras[MOST_EXTRAS], extra_count; /* those that may hold a colour or a normal */
    bool are_named;
    char separator;     /* between the names; 0 for blanks */
    int colour, normal; /* if they are named: the first of three extras, or -1 */
} columns;

/* Whether a row names columns x, y and z. If not, `named` is left alone. */
bool columns_read_names(const char *row, columns *named);

/* The position comes first. */
columns columns_unnamed(int count);

/* Gives the points their colours and normals, from `extra_count` values for each. In a row of PTS, an intensity comes
 * before them. */
void columns_apply(const columns *layout, const float *extras, bool is_pts, scene *model);

#endif
