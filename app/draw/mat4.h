/* Column-major 4 x 4 matrices, in doubles until they are handed to OpenGL. */
#ifndef APP_DRAW_MAT4_H
#define APP_DRAW_MAT4_H

#include <roam/math.h>

typedef struct mat4 {
    double m[16];
} mat4;

mat4 mat4_from_floats(const float values[16]);

/* Scales, then rotates, then moves. */
mat4 mat4_placing(roam_pose pose, double scale);

/* Applies `b`, and then `a`. */
mat4 mat4_times(const mat4 *a, const mat4 *b);

/* These two take the matrix to be affine. */
roam_vec3 mat4_direction(const mat4 *a, roam_vec3 direction);
roam_vec3 mat4_point(const mat4 *a, roam_vec3 point);

typedef enum overlap { OVERLAP_NONE, OVERLAP_SOME, OVERLAP_ALL } overlap;

/* How much of a box is on the screen and ahead of the eye. It errs toward OVERLAP_SOME. */
overlap mat4_sees(const mat4 *to_clip, const roam_box *box);

#endif
