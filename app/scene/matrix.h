/* Affine maps. */
#ifndef APP_SCENE_MATRIX_H
#define APP_SCENE_MATRIX_H

#include "scene/scene.h"

#include <roam/math.h>

static inline roam_vec3 matrix_direction(const scene_matrix *m, roam_vec3 v) {
    return roam_along(roam_along(roam_scaled(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline roam_vec3 matrix_point(const scene_matrix *m, roam_vec3 p) {
    return roam_plus(matrix_direction(m, p), m->at);
}

static inline roam_vec3 vec_from_floats(const float *xyz) {
    return roam_vec(xyz[0], xyz[1], xyz[2]);
}

static inline void vec_to_floats(roam_vec3 v, float *xyz) {
    xyz[0] = (float)v.x;
    xyz[1] = (float)v.y;
    xyz[2] = (float)v.z;
}

scene_matrix matrix_identity(void);
scene_matrix matrix_of(scene_transform transform);

/* Applies `b`, and then `a`. */
scene_matrix matrix_times(const scene_matrix *a, const scene_matrix *b);

/* Negative for a map that mirrors. */
double matrix_determinant(const scene_matrix *m);

/* The identity if there is none. */
scene_matrix matrix_inverse(const scene_matrix *m);

/* The map that keeps normals square to a surface under `m`. It does not keep their length. */
scene_matrix matrix_for_normals(const scene_matrix *m);

/* Any shear is lost. */
scene_transform matrix_split(const scene_matrix *m);

/* Where a camera at `local` in this frame is, and which way it looks. */
roam_pose matrix_pose(const scene_matrix *m, roam_pose local);

#endif
