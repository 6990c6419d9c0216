#include "parts/course.h"

#include "parts/gaze.h"

/* Degrees of pitch. */
#define SHALLOW_PITCH 30.0  /* below it, an upright target heads where its nose points */
#define STEEP_PITCH 70.0    /* above it, the nose's swings count for less and less */
#define VERTICAL_PITCH 80.0 /* and from here on for nothing */

/* Degrees of bank. */
#define UPRIGHT_BANK 45.0
#define INVERTED_BANK 135.0

static double ramp(double radians, double from_degrees, double to_degrees) {
    return roam_clamp((roam_degrees(radians) - from_degrees) / (to_degrees - from_degrees), 0, 1);
}

static double steepness_of(roam_vec3 level_nose) {
    return acos(fmin(1, roam_length(level_nose)));
}

/* Within SHALLOW_PITCH and UPRIGHT_BANK, as nearly every target is. It takes no trigonometry to tell. */
static bool is_on_even_keel(roam_vec3 level_nose, double side_rise, double top_rise) {
    return roam_length(level_nose) > cos(roam_radians(SHALLOW_PITCH)) &&
           fabs(side_rise) < tan(roam_radians(UPRIGHT_BANK)) * top_rise;
}

double rm_follow_course(rm_course *course, const roam_step *step, const roam_pose *target) {
    if (!step->has_target) *course = (rm_course){0};
    const roam_axes axes = roam_step_axes(step, target->position);
    const roam_vec3 side = roam_rotate(target->orientation, step->level.side);
    const roam_vec3 top = roam_rotate(target->orientation, step->level.up);
    const roam_vec3 nose = roam_flattened(roam_cross(side, top), axes.up);
    const double pointing = rm_heading_along(axes, nose);
    if (step->has_target && is_on_even_keel(nose, roam_dot(side, axes.up), roam_dot(top, axes.up))) {
        *course = (rm_course){nose, nose};
        return pointing;
    }
    const double pitch = steepness_of(nose);
    double heading = pointing;
    if (!roam_is_zero(course->ahead)) {
        const double trust = 1 - ramp(fmax(pitch, steepness_of(course->nose)), STEEP_PITCH, VERTICAL_PITCH);
        const double swing = rm_turn_between(rm_heading_along(axes, course->nose), pointing);
        const double held = rm_heading_along(axes, course->ahead) + trust * swing;

        /* The play closes as the target comes level and upright, which brings the heading round with no jump. */
        const double bank = fabs(atan2(roam_dot(side, axes.up), roam_dot(top, axes.up)));
        const double play =
            ROAM_PI * fmax(ramp(pitch, SHALLOW_PITCH, VERTICAL_PITCH), ramp(bank, UPRIGHT_BANK, INVERTED_BANK));
        heading += roam_clamp(rm_turn_between(pointing, held), -play, play);
    } else if (roam_degrees(pitch) > VERTICAL_PITCH) {
        heading = rm_heading_along(axes, roam_cross(side, axes.up));
    }
    if (step->has_target) *course = (rm_course){rm_bearing(axes, heading), nose};
    return heading;
}
