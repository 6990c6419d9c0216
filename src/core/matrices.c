/* The shot as matrices, rays and pixels, and poses from matrices. */
#include "base/finite.h"
#include "core/camera.h"

#define LEAST_SQUARENESS 0.999 /* the volume that a matrix's three unit axes must span */

static void list_camera_axes(const roam_camera *cam, roam_vec3 axes[3]) {
    const roam_quat q = cam->shot.view.pose.orientation;
    axes[0] = roam_right_of(q);
    axes[1] = roam_up_of(q);
    axes[2] = roam_scaled(roam_forward_of(q), -1);
}

static roam_vec3 eye_from(const roam_camera *cam, const roam_vec3 *origin) {
    return origin ? roam_minus(cam->shot.view.pose.position, *origin) : cam->shot.view.pose.position;
}

static void write_view_matrix(const roam_camera *cam, const roam_vec3 *origin, double matrix[16]) {
    roam_vec3 axes[3];
    list_camera_axes(cam, axes);
    const roam_vec3 eye = eye_from(cam, origin);
    for (size_t row = 0; row < 3; row++) {
        matrix[row] = axes[row].x;
        matrix[4 + row] = axes[row].y;
        matrix[8 + row] = axes[row].z;
        matrix[12 + row] = -roam_dot(axes[row], eye);
        matrix[4 * row + 3] = 0;
    }
    matrix[15] = 1;
}

static void write_camera_matrix(const roam_camera *cam, const roam_vec3 *origin, double matrix[16]) {
    roam_vec3 columns[4];
    list_camera_axes(cam, columns);
    columns[3] = eye_from(cam, origin);
    for (size_t column = 0; column < 4; column++) {
        matrix[4 * column] = columns[column].x;
        matrix[4 * column + 1] = columns[column].y;
        matrix[4 * column + 2] = columns[column].z;
        matrix[4 * column + 3] = column == 3;
    }
}

void roam_view_matrix(const roam_camera *cam, double matrix[16]) {
    write_view_matrix(cam, NULL, matrix);
}

void roam_camera_matrix(const roam_camera *cam, double matrix[16]) {
    write_camera_matrix(cam, NULL, matrix);
}

/* One form serves both projections and the blend between them: w is the view's half height at a depth, scaled so
 * that it is the depth itself in perspective, and 1 when orthographic. */
void roam_projection_matrix(const roam_camera *cam, uint32_t clip, double matrix[16]) {
    const roam_shot *shot = &cam->shot;
    const double slope = rm_slope_of(shot->view.fov), unit = shot->view.height > 0 ? shot->view.height / 2 : slope;
    const double w_at_eye = shot->view.height / 2 / unit, w_per_depth = slope / unit;
    const uint32_t api = clip & ~(uint32_t)ROAM_CLIP_REVERSED;
    const double lowest = api == ROAM_CLIP_OPENGL ? -1 : 0, y_sign = api == ROAM_CLIP_VULKAN ? -1 : 1;
    const double z_near = (clip & ROAM_CLIP_REVERSED ? 1 : lowest) * (w_at_eye + w_per_depth * shot->near_plane);
    const double z_far = (clip & ROAM_CLIP_REVERSED ? lowest : 1) * (w_at_eye + w_per_depth * shot->far_plane);
    const double range = shot->far_plane - shot->near_plane;
    const roam_vec2 shift = {cam->film.shift.x, y_sign * cam->film.shift.y};

    const double columns[4][4] = {
        {1 / (unit * cam->film.aspect), 0, 0, 0},
        {0, y_sign / unit, 0, 0},
        {-shift.x * w_per_depth, -shift.y * w_per_depth, (z_near - z_far) / range, -w_per_depth},
        {shift.x * w_at_eye, shift.y * w_at_eye, (z_near * shot->far_plane - z_far * shot->near_plane) / range,
         w_at_eye},
    };
    for (size_t i = 0; i < 16; i++) matrix[i] = columns[i / 4][i % 4];
}

static void narrow_matrix(const double wide[16], float matrix[16]) {
    for (size_t i = 0; i < 16; i++) matrix[i] = (float)roam_clamp(wide[i], -3e38, 3e38);
}

void roam_view_matrix_f(const roam_camera *cam, const roam_vec3 *origin, float matrix[16]) {
    double wide[16];
    write_view_matrix(cam, origin, wide);
    narrow_matrix(wide, matrix);
}

void roam_camera_matrix_f(const roam_camera *cam, const roam_vec3 *origin, float matrix[16]) {
    double wide[16];
    write_camera_matrix(cam, origin, wide);
    narrow_matrix(wide, matrix);
}

void roam_projection_matrix_f(const roam_camera *cam, uint32_t clip, float matrix[16]) {
    double wide[16];
    roam_projection_matrix(cam, clip, wide);
    narrow_matrix(wide, matrix);
}

void roam_opencv_pose(const roam_camera *cam, double rotation[9], double translation[3]) {
    double view[16];
    roam_view_matrix(cam, view);
    for (size_t row = 0; row < 3; row++) {
        const double sign = row == 0 ? 1 : -1;
        for (size_t column = 0; column < 3; column++) rotation[3 * row + column] = sign * view[4 * column + row];
        translation[row] = sign * view[12 + row];
    }
}

/* ---- Pixels ---- */

roam_ray roam_pixel_ray(const roam_camera *cam, double x, double y) {
    const roam_vec2 pixel = {x - cam->corner.x, y - cam->corner.y};
    const roam_vec2 clip = rm_is_sane(x) && rm_is_sane(y) ? rm_clip_of(pixel, cam->viewport) : (roam_vec2){0, 0};
    return rm_ray_at(&cam->film, &cam->shot.view, clip, fmin(0, cam->shot.near_plane));
}

bool roam_project(const roam_camera *cam, roam_vec3 point, roam_vec2 *pixel) {
    const roam_view *view = &cam->shot.view;
    const roam_vec3 seen = roam_rotate(roam_inverse(view->pose.orientation), roam_minus(point, view->pose.position));
    const double half = rm_half_height_at(view, -seen.z);
    if (!rm_is_sane_vec(point) || !(half > 1 / RM_HUGE)) return false;
    const roam_vec2 clip = {seen.x / (half * cam->film.aspect) + cam->film.shift.x, seen.y / half + cam->film.shift.y};
    *pixel = (roam_vec2){cam->corner.x + (1 + clip.x) * cam->viewport.x / 2,
                         cam->corner.y + (1 - clip.y) * cam->viewport.y / 2};
    return true;
}

/* ---- Poses from matrices ---- */

/* Reads a column-major matrix, whose axes may be scaled. */
static int32_t read_rigid_motion(roam_camera *cam, const double matrix[16], roam_pose *motion, roam_vec3 *scales) {
    roam_vec3 columns[4];
    for (size_t i = 0; i < 4; i++) {
        if (matrix) columns[i] = roam_vec(matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]);
        if (!matrix || !rm_is_sane_vec(columns[i])) return rm_refuse(cam, "the matrix");
    }
    if (!(fabs(matrix[3]) + fabs(matrix[7]) + fabs(matrix[11]) + fabs(matrix[15] - 1) < 1e-6))
        return rm_fail(&cam->problem, ROAM_ERROR_VALUE, 0, "the matrix's last row is not 0 0 0 1; is it row-major?");
    const roam_vec3 x = roam_unit(columns[0]), y = roam_unit(columns[1]), z = roam_unit(columns[2]);
    if (roam_dot(roam_cross(x, y), z) < LEAST_SQUARENESS)
        return rm_fail(&cam->problem, ROAM_ERROR_VALUE, 0, "the matrix mirrors, shears or flattens");
    *motion = (roam_pose){columns[3], roam_from_axes(x, y, z)};
    *scales = roam_vec(roam_length(columns[0]), roam_length(columns[1]), roam_length(columns[2]));
    return 0;
}

int32_t roam_set_camera_matrix(roam_camera *cam, double time, const double matrix[16]) {
    roam_pose pose = {0};
    roam_vec3 scales = {1, 1, 1};
    const int32_t status = read_rigid_motion(cam, matrix, &pose, &scales);
    return status < 0 ? status : roam_set_pose(cam, time, &pose, 0);
}

int32_t roam_set_view_matrix(roam_camera *cam, double time, const double matrix[16]) {
    roam_pose inverse = {0};
    roam_vec3 scales = {1, 1, 1};
    const int32_t status = read_rigid_motion(cam, matrix, &inverse, &scales);
    if (status < 0) return status;
    const roam_quat orientation = roam_inverse(inverse.orientation);
    const roam_vec3 back = roam_rotate(orientation, inverse.position);
    const roam_pose pose = {{-back.x / scales.x, -back.y / scales.y, -back.z / scales.z}, orientation};
    return roam_set_pose(cam, time, &pose, 0);
}

int32_t roam_set_opencv_pose(roam_camera *cam, double time, const double rotation[9], const double translation[3]) {
    if (!rotation || !translation) return rm_refuse(cam, "the rotation or the translation");
    double view[16] = {[15] = 1};
    for (size_t row = 0; row < 3; row++) {
        const double sign = row == 0 ? 1 : -1;
        for (size_t column = 0; column < 3; column++) view[4 * column + row] = sign * rotation[3 * row + column];
        view[12 + row] = sign * translation[row];
    }
    return roam_set_view_matrix(cam, time, view);
}
