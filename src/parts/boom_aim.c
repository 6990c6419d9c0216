/* keep_aim: as an option moves the eye, the boom turns to keep the same surface point in the middle of the view. */
#include "parts/boom.h"

/* Metres. */
#define FARTHEST_AIM 1e4
#define NEAREST_AIM 0.5 /* across the ground from the pivot: to keep a nearer point the boom would have to spin */

#define NEAREST_SHOULDERS 1.5 /* the same, in widths of the shoulder */
#define SAME_CHANGE 0.1       /* s; after a longer pause the world is asked again */
#define SAME_DIRECTION 1e-7   /* radians */
#define SHOULDER_ROOM 1.5     /* radii that the shoulder keeps from a wall */

enum { AIMING_ROUNDS = 8 };

typedef struct middle_ray {
    roam_vec3 origin, direction;
} middle_ray;

/* It starts at the focus's depth, past any wall that shortens the boom, and beside any that holds the shoulder in. */
static middle_ray middle_of(const rm_boom *boom, const roam_step *step) {
    roam_framing framing = {0};
    rm_show_boom(boom, step, &framing);
    roam_view *view = &framing.view;
    const roam_vec3 eye = view->pose.position, pivot = boom->mount.pivot, shoulder = framing.tether.shoulder;
    view->pose.position = roam_vec(0, 0, 0);
    const roam_vec3 way = roam_step_point(step, view, (roam_vec2){step->span.x / 2, step->span.y / 2}, 1);
    middle_ray ray = {roam_along(eye, way, boom->length * boom->mount.unit), roam_unit(way)};
    roam_hit hit;
    if (framing.tether.radius > 0 &&
        roam_step_cast(step, pivot, shoulder, SHOULDER_ROOM * framing.tether.radius, ROAM_MASK_EYE, &hit))
        ray.origin =
            roam_along(ray.origin, roam_minus(pivot, shoulder), 1 - hit.distance / roam_distance(pivot, shoulder));
    return ray;
}

static bool passes_through(middle_ray ray, roam_vec3 point) {
    return roam_distance(roam_unit(roam_minus(point, ray.origin)), ray.direction) < SAME_DIRECTION;
}

/* The point is kept for as long as nothing else moves the middle off it, even if something comes in front. */
static bool find_aim(rm_kept_aim *aim, const rm_boom *before, const roam_step *step) {
    const middle_ray ray = middle_of(before, step);
    if (aim->has_point && step->time - aim->time < SAME_CHANGE && passes_through(ray, aim->point)) return true;
    roam_hit hit;
    const roam_vec3 end = roam_along(ray.origin, ray.direction, FARTHEST_AIM * step->unit);
    aim->has_point = roam_step_cast(step, ray.origin, end, 0, ROAM_MASK_PICK, &hit);
    if (aim->has_point) aim->point = roam_along(ray.origin, ray.direction, hit.distance);
    return aim->has_point;
}

static void aim_boom_at(rm_boom *boom, const roam_step *step, roam_vec3 point) {
    const roam_axes axes = boom->mount.axes;
    for (int i = 0; i < AIMING_ROUNDS; i++) {
        const middle_ray ray = middle_of(boom, step);
        if (passes_through(ray, point)) return;
        const roam_vec3 wanted = roam_minus(point, ray.origin);
        const double turn = rm_turn_between(rm_heading_along(axes, ray.direction), rm_heading_along(axes, wanted));
        const double rise = rm_elevation_along(wanted, axes.up) - rm_elevation_along(ray.direction, axes.up);
        rm_point_gaze(&boom->gaze, boom->gaze.heading + turn, boom->gaze.pitch + rise);
        boom->gaze.turned_at = step->time;
    }
}

void rm_keep_aim(rm_boom *boom, rm_boom before, const roam_step *step, const void *option) {
    rm_kept_aim *aim = &boom->aim;
    before.shoulder = aim->shoulder;
    before.pivot_height = aim->pivot_height;
    aim->shoulder = boom->shoulder;
    aim->pivot_height = boom->pivot_height;
    const bool has_moved = (option == &boom->distance && boom->length != before.length) ||
                           (option == &boom->shoulder && boom->shoulder != before.shoulder) ||
                           (option == &boom->pivot_height && boom->pivot_height != before.pivot_height);
    if (!boom->keep_aim || !has_moved || !find_aim(aim, &before, step)) return;
    aim->time = step->time;
    const double across = roam_length(roam_flattened(roam_minus(aim->point, boom->mount.pivot), boom->mount.axes.up));
    const double widest = fmax(fabs(boom->shoulder), fabs(before.shoulder));
    if (across > fmax(NEAREST_AIM, NEAREST_SHOULDERS * widest) * step->unit) aim_boom_at(boom, step, aim->point);
}
