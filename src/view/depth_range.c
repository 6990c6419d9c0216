#include "view/view.h"

#include "base/arithmetic.h"

#define DEPTH_SLACK 0.25       /* scene sizes beyond the bounds, for what the host draws around them */
#define UNBOUNDED_REACH 1000.0 /* distances to the focus, with no bounds to go by */
#define NEAR_SHARE 0.05        /* of the distance to the closest thing that must be seen */
#define STRAY_NEAR 1e-3        /* of the distance to the focus: the least depth at which a stray is drawn */
#define ORTHO_REACH 200.0      /* heights of the view: with more, a step of depth would be a visible share of a pixel */
#define LEAST_PLANE 1e-30      /* what the host fixes must leave room to divide by */

roam_vec2 rm_depths_of(const roam_box *bounds, const roam_pose *pose) {
    const roam_vec3 forward = roam_forward_of(pose->orientation);
    const roam_vec3 half = roam_scaled(roam_minus(bounds->high, bounds->low), 0.5);
    const double middle = roam_dot(roam_minus(roam_plus(bounds->low, half), pose->position), forward);
    const double reach = fabs(forward.x) * half.x + fabs(forward.y) * half.y + fabs(forward.z) * half.z;
    return (roam_vec2){middle - reach, middle + reach};
}

roam_vec2 rm_depth_range(const roam_view *view, const rm_depth_options *options, const roam_box *bounds, double size,
                         double closest) {
    const double reach = UNBOUNDED_REACH * rm_greater(view->distance, size), slack = DEPTH_SLACK * size;
    const roam_vec2 depths = bounds ? rm_depths_of(bounds, &view->pose) : (roam_vec2){-reach, reach};
    const double last = options->far_plane > 0 ? rm_greater(options->far_plane, LEAST_PLANE)
                                               : rm_greater(depths.y, view->distance) + slack;

    /* An orthographic view shows what is behind its eye too, as far back as its sides are apart. */
    double first = rm_lesser(depths.x, view->distance) - slack;
    if (view->height == 0) {
        first = rm_greater(first / 2, rm_lesser(last * options->near_ratio, NEAR_SHARE * closest));
        first = rm_greater(first, RM_LEAST_NEAR_RATIO * last);
    } else if (view->fov > 0) {
        first = rm_greater(first, -0.25 * view->height / rm_slope_of(view->fov));
    }
    if (options->near_plane > 0) first = rm_greater(options->near_plane, LEAST_PLANE);
    if (first < last * (1 - RM_LEAST_NEAR_RATIO)) return (roam_vec2){first, last};

    /* Planes that are out of order give way to the one that the host fixed. */
    return options->near_plane > 0 ? (roam_vec2){first, 2 * first} : (roam_vec2){last / 2, last};
}

roam_vec2 rm_widened_depth_range(roam_vec2 range, const roam_view *view, const rm_depth_options *options,
                                 const roam_box *outer) {
    const roam_vec2 depths = rm_depths_of(outer, &view->pose);
    const double slack = 0.01 * (depths.y - depths.x), reach = ORTHO_REACH * view->height;
    const double least = view->height == 0 ? STRAY_NEAR * view->distance : view->fov > 0 ? 0 : view->distance - reach;
    const double most = view->height == 0 ? INFINITY : view->distance + reach;
    return (roam_vec2){options->near_plane > 0 ? range.x : rm_lesser(range.x, rm_greater(depths.x - slack, least)),
                       options->far_plane > 0 ? range.y : rm_greater(range.y, rm_lesser(depths.y + slack, most))};
}
