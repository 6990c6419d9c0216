/* Pure functions of a view. Clip positions run from -1 to 1, y up. */
#ifndef ROAM_VIEW_VIEW_H
#define ROAM_VIEW_VIEW_H

#include <roam/math.h>

/* ---- lens.c: the geometry of a view's picture ---- */

typedef struct rm_film {
    double aspect;   /* the picture's width against its height, in the world */
    roam_vec2 shift; /* the clip position of the lens's axis */
} rm_film;

static inline double rm_slope_of(double fov) {
    return tan(roam_radians(fov) / 2);
}

static inline double rm_fov_of_slope(double slope) {
    return fmin(179, roam_degrees(2 * atan(slope)));
}

/* The field of view across a picture that is `factor` times as large. A factor of 1 keeps it bit for bit. */
static inline double rm_scaled_fov(double fov, double factor) {
    return factor == 1 || fov == 0 ? fov : fmax(0.001, rm_fov_of_slope(rm_slope_of(fov) * factor));
}

static inline double rm_half_height_at(const roam_view *view, double depth) {
    return view->height / 2 + (view->fov == 0 ? 0 : depth * rm_slope_of(view->fov));
}

static inline roam_vec2 rm_clip_of(roam_vec2 pixel, roam_vec2 span) {
    return (roam_vec2){2 * pixel.x / span.x - 1, 1 - 2 * pixel.y / span.y};
}

/* From the eye to the point at that position and depth, in the world's axes. */
roam_vec3 rm_offset_at(const rm_film *film, const roam_view *view, roam_vec2 clip, double depth);

/* The reverse: a point's clip position, and its depth as z. Returns false for a point behind the eye. */
bool rm_locate(const rm_film *film, const roam_view *view, roam_vec3 point, roam_vec3 *place);

/* It starts at that depth. */
roam_ray rm_ray_at(const rm_film *film, const roam_view *view, roam_vec2 clip, double depth);

/* From the eye to the farthest corner of the picture at that depth. */
double rm_corner_at(const rm_film *film, const roam_view *view, double depth);

/* The same focus at the same size, in one projection. `fov` is for perspective. */
roam_view rm_reprojected(const roam_view *view, bool ortho, double fov);

/* Whether a picture can be drawn from it: it is finite, and has a distance and a lens. */
bool rm_is_usable_view(const roam_view *view);

/* To within rounding. The first leaves the lens out. */
bool rm_is_same_place(const roam_view *a, const roam_view *b);
bool rm_look_the_same(const roam_view *a, const roam_view *b);

/* ---- depth_range.c: where the near and far planes go. In a range of depths, x is the least and y the greatest ---- */

/* The near plane comes no closer than this share of the far one. */
#define RM_LEAST_NEAR_RATIO 1e-9

/* The camera's options `near`, `far` and `near_ratio`. */
typedef struct rm_depth_options {
    double near_plane, far_plane, near_ratio;
} rm_depth_options;

roam_vec2 rm_depths_of(const roam_box *bounds, const roam_pose *pose);

/* Fits the planes round a scene of that size, whose `bounds` may be NULL. What is at the distance `closest` is seen. */
roam_vec2 rm_depth_range(const roam_view *view, const rm_depth_options *options, const roam_box *bounds, double size,
                         double closest);

/* Moves those planes that are automatic out, to take in a box round a few things that lie far from the scene. */
roam_vec2 rm_widened_depth_range(roam_vec2 range, const roam_view *view, const rm_depth_options *options,
                                 const roam_box *outer);

/* ---- fit.c: framing things tightly from a view's own direction ---- */

/* Balls of one radius. `centres` is x, y and z for each. */
typedef struct rm_balls {
    const double *centres;
    size_t count;
    double radius;
} rm_balls;

/* What is left empty, as shares of the picture: at each side, and then of what remains. */
typedef struct rm_fit_margins {
    double left, right, top, bottom, all_round;
} rm_fit_margins;

/* There must be a ball. An orthographic eye stands where one with the lens `fov` would. */
roam_view rm_fitted_view(const rm_film *film, const rm_fit_margins *margins, roam_view view, double fov,
                         const rm_balls *balls);

/* A box's eight corners, which it writes into `xyz`. */
rm_balls rm_corners_of(const roam_box *box, double xyz[8 * 3]);

/* How far from a box's middle an eye that looks at it must be, for its corners to lie within that slope. */
double rm_distance_to_see(const rm_film *film, const roam_box *box, roam_quat orientation, double slope);

/* ---- sides.c: views in a given direction: toward a point, and from the standard sides ---- */

/* With the lens of `like`, and its distance if the eye is on the centre. `axes` are the eye's; `up` may be NULL. */
roam_view rm_view_looking(roam_view like, roam_axes axes, roam_vec3 eye, roam_vec3 centre, const roam_vec3 *up);

/* The same focus from a ROAM_SIDE_. `axes` are the focus's. */
roam_view rm_seen_from(roam_view view, roam_axes axes, int32_t side);

/* ---- matrices.c: a view as matrices, and a pose from one. All are column-major ---- */

/* From the pose's own space to the world's, and the reverse. */
void rm_matrix_of(const roam_pose *pose, double matrix[16]);
void rm_inverse_matrix_of(const roam_pose *pose, double matrix[16]);

/* `depths` are the near and far planes, and `clip` is ROAM_CLIP_. */
void rm_projection_of(const rm_film *film, const roam_view *view, roam_vec2 depths, uint32_t clip, double matrix[16]);

/* To floats, all finite. */
void rm_narrow_matrix(const double wide[16], float matrix[16]);

/* The reverse of the first two, for a matrix whose axes may be scaled. Returns NULL, or what is wrong with it. */
const char *rm_pose_of_matrix(const double matrix[16], bool is_inverse, roam_pose *pose);

/* ---- mix.c: views between two others ---- */

/* The choices of the option `easing`. */
enum { RM_EASE_SMOOTH, RM_EASE_SMOOTHER, RM_EASE_OUT, RM_EASE_LINEAR };

/* `share` is clamped to 0 to 1. */
double rm_ease(int32_t easing, double share);

/* The choices that are made once, so that a mix of two views that move never flips from one way to another. */
typedef struct rm_mix_plan {
    roam_vec3 up;
    bool is_arc; /* the eye goes round the focus */
    bool keeps_horizon;
    double yaw; /* radians about `up`; it fixes which way round to go */
} rm_mix_plan;

rm_mix_plan rm_plan_mix(const roam_view *a, const roam_view *b, roam_vec3 up, bool is_arc);

/* Whether a line comes much nearer a point than its ends do. */
bool rm_cuts_in_toward(roam_vec3 from, roam_vec3 to, roam_vec3 focus);

/* Whether the views circle one focus, or a line between them would cut in toward either's. */
bool rm_wants_arc(const roam_view *a, const roam_view *b);

/* A share above 1 carries on. Level views stay level. */
roam_view rm_mix_views(const roam_view *a, const roam_view *b, const rm_mix_plan *plan, double share);

/* The same, but a point that both views show goes straight across the picture from one place to the other. The eye
 * either `goes_round` the point, or keeps to a line and turns to it. */
roam_view rm_mix_views_keeping(const rm_film *film, const roam_view *a, const roam_view *b, const rm_mix_plan *plan,
                               roam_vec3 point, bool goes_round, double share);

/* Whether the point is near enough to both pictures for that to make any difference. */
bool rm_can_keep(const rm_film *film, const roam_view *a, const roam_view *b, roam_vec3 point);

/* `b` as it would be if it were carried over a globe to above or below `a`, and the turn that takes it back. */
roam_view rm_carried_over(const roam_view *a, const roam_view *b, roam_vec3 centre, roam_quat *turn);

/* Turned about a point. */
roam_view rm_swung_view(roam_view view, roam_vec3 pivot, roam_quat turn);

#endif
