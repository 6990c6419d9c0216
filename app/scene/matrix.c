#include "scene/matrix.h"

scene_matrix matrix_identity(void) {
    return (scene_matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

scene_matrix matrix_of(scene_transform transform) {
    const roam_quat q = transform.rotation;
    return (scene_matrix){roam_scaled(roam_right_of(q), transform.scale.x),
                          roam_scaled(roam_up_of(q), transform.scale.y),
                          roam_scaled(roam_forward_of(q), -transform.scale.z), transform.translation};
}

scene_matrix matrix_times(const scene_matrix *a, const scene_matrix *b) {
    return (scene_matrix){matrix_direction(a, b->x), matrix_direction(a, b->y), matrix_direction(a, b->z),
                          matrix_point(a, b->at)};
}

double matrix_determinant(const scene_matrix *m) {
    return roam_dot(m->x, roam_cross(m->y, m->z));
}

static scene_matrix scaled_cofactors(const scene_matrix *m, double factor) {
    return (scene_matrix){roam_scaled(roam_cross(m->y, m->z), factor), roam_scaled(roam_cross(m->z, m->x), factor),
                          roam_scaled(roam_cross(m->x, m->y), factor), roam_vec(0, 0, 0)};
}

scene_matrix matrix_inverse(const scene_matrix *m) {
    const double determinant = matrix_determinant(m);
    if (!isnormal(determinant)) return matrix_identity();
    const scene_matrix rows = scaled_cofactors(m, 1 / determinant);
    scene_matrix inverse = {
        {rows.x.x, rows.y.x, rows.z.x}, {rows.x.y, rows.y.y, rows.z.y}, {rows.x.z, rows.y.z, rows.z.z}, {0, 0, 0}};
    inverse.at = roam_scaled(matrix_direction(&inverse, m->at), -1);
    return inverse;
}

scene_matrix matrix_for_normals(const scene_matrix *m) {
    return scaled_cofactors(m, matrix_determinant(m) < 0 ? -1 : 1);
}

scene_transform matrix_split(const scene_matrix *m) {
    const double mirror = matrix_determinant(m) < 0 ? -1 : 1;
    return (scene_transform){m->at, roam_looking(roam_scaled(m->z, -1), m->y),
                             roam_vec(mirror * roam_length(m->x), roam_length(m->y), roam_length(m->z))};
}

roam_pose matrix_pose(const scene_matrix *m, roam_pose local) {
    return (roam_pose){matrix_point(m, local.position),
                       roam_looking(matrix_direction(m, roam_forward_of(local.orientation)),
                                    matrix_direction(m, roam_up_of(local.orientation)))};
}
