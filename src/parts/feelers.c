#include "parts/feelers.h"

#define GLIDE_SKIN 0.002     /* of the ball's radius, kept between it and a surface */
#define GLIDE_REBOUND 1.0001 /* a little more than all of the motion into a surface goes, so it is not met again */
#define DRIVER_HEIGHT 1.5    /* m */

enum { MOST_GLIDES = 4 };

/* The size alone would make giants of a village on a wide plain, and the height alone ants of a flat one. */
static double eye_height_for_scene(const roam_step *step) {
    const double by_size = step->size / 40;
    if (!step->has_bounds) return by_size;
    const roam_vec3 up = roam_step_up(step, step->bounds.high), sides = roam_minus(step->bounds.high, step->bounds.low);
    const double height = roam_dot(roam_vec(fabs(up.x), fabs(up.y), fabs(up.z)), sides);
    return height < 1e-4 * step->size ? by_size : roam_clamp(height / 12, step->size / 1000, by_size);
}

/* A `unit` of 1 is also that of a host that has never said, whose scene may be in any. */
double rm_usual_eye_height(const roam_step *step) {
    return fmin(eye_height_for_scene(step), step->unit == 1 ? INFINITY : DRIVER_HEIGHT * step->unit);
}

bool rm_feel(const roam_step *step, roam_vec3 from, roam_vec3 direction, double length, roam_hit *hit) {
    return roam_step_cast(step, from, roam_along(from, direction, length), 0, ROAM_MASK_BODY, hit);
}

bool rm_feel_down(const roam_step *step, roam_vec3 from, roam_hit *hit) {
    const double depth = step->has_bounds ? roam_distance(from, step->bounds.low) + 3 * step->size : 1000 * step->size;
    return rm_feel(step, from, roam_step_up(step, from), -depth, hit);
}

/* ---- Gliding ---- */

/* The normal to slide along, or 0 to stop. To level motion walls are upright, and vertical motion grips the ground. */
static roam_vec3 sliding_normal(roam_vec3 normal, roam_vec3 up, bool is_level) {
    const double flatness = roam_dot(normal, up);
    if (!is_level) return fabs(flatness) < RM_GROUND_FLATNESS ? normal : roam_vec(0, 0, 0);
    return flatness > 0 && flatness < RM_GROUND_FLATNESS ? roam_unit(roam_flattened(normal, up)) : normal;
}

static roam_vec3 glide_ball(const roam_step *step, roam_vec3 centre, double radius, roam_vec3 motion, bool is_level) {
    const roam_vec3 up = roam_step_up(step, centre), wanted = motion;
    const double skin = GLIDE_SKIN * radius;
    roam_vec3 made = {0, 0, 0};

    /* A slide that has turned against the motion is in a corner, and would tremble there. */
    for (int i = 0; i < MOST_GLIDES && roam_dot(motion, wanted) > 1e-3 * roam_dot(wanted, wanted); i++) {
        const roam_vec3 from = roam_plus(centre, made), direction = roam_unit(motion);
        const double length = roam_length(motion);
        roam_hit hit;
        if (!roam_step_cast(step, from, roam_along(from, direction, length + skin), radius, ROAM_MASK_BODY, &hit))
            return roam_plus(made, motion);
        const double clear = hit.distance > 1.01 * skin ? hit.distance - skin : 0;
        const roam_vec3 normal = sliding_normal(hit.normal, up, is_level),
                        rest = roam_scaled(direction, length - clear);
        made = roam_along(made, direction, clear);
        if (roam_is_zero(normal)) break;
        motion = roam_along(rest, normal, -GLIDE_REBOUND * roam_dot(rest, normal));
    }
    return made;
}

roam_vec3 rm_glide_level(const roam_step *step, roam_vec3 centre, double radius, roam_vec3 motion) {
    return glide_ball(step, centre, radius, motion, true);
}

roam_vec3 rm_glide_vertical(const roam_step *step, roam_vec3 centre, double radius, double rise) {
    return glide_ball(step, centre, radius, roam_scaled(roam_step_up(step, centre), rise), false);
}

/* ---- Finding a place to start ---- */

#define START_UNEVENNESS 0.06 /* eye heights up or down, within half of one */
#define GOLDEN_ANGLE 2.399963229728653

enum { START_COLUMNS = 160, START_LAYERS = 4, START_HEADINGS = 8, LONGEST_RUN = 16, SHORTEST_RUN = 8, ROOF_RUN = 10 };

/* How many eye heights can be driven before a wall; -1 if the ground falls away first, as on a roof. */
static int clear_run(const roam_step *step, roam_vec3 point, roam_vec3 ahead, roam_vec3 up, double stride) {
    for (int run = 0; run < LONGEST_RUN; run++) {
        const roam_vec3 bumper = roam_along(point, up, stride / 2);
        roam_hit hit;
        if (rm_feel(step, bumper, ahead, stride, &hit)) return run;
        if (!rm_feel(step, roam_along(bumper, ahead, stride), up, -1.25 * stride, &hit))
            return run < ROOF_RUN ? -1 : run;
        point = hit.point;
    }
    return LONGEST_RUN;
}

static bool is_open_ground(const roam_step *step, const roam_hit *ground, double eye_height, roam_vec3 *ahead) {
    const roam_axes axes = roam_step_axes(step, ground->point);
    const roam_vec3 eye = roam_along(ground->point, axes.up, eye_height);
    roam_hit hit;
    if (rm_feel(step, roam_lerp(ground->point, eye, 0.05), axes.up, 1.5 * eye_height, &hit)) return false;
    const double unevenness = START_UNEVENNESS * eye_height;
    int longest = 0;
    for (int i = 0; i < START_HEADINGS; i++) {
        const roam_vec3 direction = roam_rotate(roam_rotation(axes.up, 2 * ROAM_PI * i / START_HEADINGS), axes.front);
        const roam_vec3 beside = roam_along(roam_along(ground->point, direction, eye_height / 2), axes.up, unevenness);
        if (!rm_feel(step, beside, axes.up, -2 * unevenness, &hit)) return false;
        const int run = clear_run(step, ground->point, direction, axes.up, eye_height);
        if (run < 1) return false;
        if (run > longest) *ahead = direction;
        if (run > longest) longest = run;
    }
    return longest >= SHORTEST_RUN;
}

/* The surface that has `layer` others above it, in a column on a spiral that is densest in the middle. */
static bool surface_in_column(const roam_step *step, roam_vec3 middle, int column, int layer, double gap,
                              roam_hit *hit) {
    const roam_axes axes = roam_step_axes(step, middle);
    const double share = (double)column / START_COLUMNS;
    const roam_vec3 outward = roam_rotate(roam_rotation(axes.up, GOLDEN_ANGLE * column), axes.side);
    roam_vec3 from = roam_along(middle, outward, share * share * step->size);
    for (; rm_feel_down(step, from, hit); from = roam_along(hit->point, axes.up, -gap))
        if (layer-- == 0) return true;
    return false;
}

/* Ground under the sky comes first, because what lies under a hill looks just like a hall. */
bool rm_find_open_ground(const roam_step *step, roam_vec3 above, double eye_height, roam_vec3 *point,
                         roam_vec3 *ahead) {
    if (!roam_step_has_world(step)) return false;
    for (int layer = 0; layer < START_LAYERS; layer++) {
        for (int column = 0; column < START_COLUMNS; column++) {
            roam_hit hit;
            if (!surface_in_column(step, above, column, layer, eye_height, &hit) ||
                !is_open_ground(step, &hit, eye_height, ahead))
                continue;
            *point = hit.point;
            return true;
        }
    }
    return false;
}
