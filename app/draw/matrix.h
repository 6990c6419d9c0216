/* Column-major 4 x 4 matrices, in doubles until they are handed to OpenGL. */
#ifndef APP_DRAW_MATRIX_H
#define APP_DRAW_MATRIX_H

#include <roam/math.h>

typedef struct matrix {
    double m[16];
} matrix;

matrix matrix_from_floats(const float values[16]);

/* Scales, then rotates, then moves. */
matrix matrix_placing(roam_pose pose, double scale);

/* Applies `b`, and then `a`. */
matrix matrix_times(const matrix *a, const matrix *b);

/* These two take the matrix to be affine. */
roam_vec3 matrix_direction(const matrix *a, roam_vec3 direction);
roam_vec3 matrix_point(const matrix *a, roam_vec3 point);

typedef enum overlap { OVERLAP_NONE, OVERLAP_SOME, OVERLAP_ALL } overlap;

/* How much of a box is on the screen and ahead of the eye. It errs toward OVERLAP_SOME. */
overlap matrix_sees(const matrix *to_clip, const roam_box *box);

#endif
