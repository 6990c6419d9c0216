/* What all of a camera's rigs have in common: its picture and its world. Only the host changes them. */
#ifndef ROAM_RIG_SURROUNDINGS_H
#define ROAM_RIG_SURROUNDINGS_H

#include "rig/common_options.h"
#include "view/view.h"
#include "world/answers.h"
#include "world/subjects.h"

typedef struct rm_surroundings {
    rm_camera_options options;
    roam_vec2 viewport, corner; /* pixels */
    rm_world world;
    rm_subjects subjects;
    bool has_bounds, has_outer_bounds, has_home, has_stand;
    roam_box bounds, outer_bounds;
    roam_home_view home;
    roam_vec3 stand;
    double stand_heading; /* degrees */
} rm_surroundings;

static inline rm_film rm_film_of(const rm_surroundings *around) {
    return (rm_film){around->viewport.x / around->viewport.y * around->options.pixel_aspect,
                     {around->options.lens_shift_x, around->options.lens_shift_y}};
}

/* The length of the side that the option `fov_axis` names, in heights of a picture of that aspect. */
static inline double rm_side_at_aspect(const rm_camera_options *options, double aspect) {
    return options->fov_axis == RM_FOV_VERTICAL ? 1 : options->fov_axis == RM_FOV_HORIZONTAL ? aspect : fmin(1, aspect);
}

static inline double rm_held_side(const rm_surroundings *around) {
    return rm_side_at_aspect(&around->options, rm_film_of(around).aspect);
}

/* Of a field of view across that side. */
static inline double rm_vertical_fov(const rm_surroundings *around, double fov) {
    return rm_scaled_fov(fov, 1 / rm_held_side(around));
}

/* As in roam_step. */
double rm_scene_size(const rm_surroundings *around);

static inline const roam_axes *rm_level_axes(const rm_surroundings *around) {
    /* Each is Y up turned about X, or else about Z. -Y up is a depth camera's frame, and faces +Z as that does. */
    static const roam_axes axes[] = {
        {{0, -1, 0}, {0, 0, -1}, {1, 0, 0}}, {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {{0, 1, 0}, {0, 0, -1}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}, {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
    };
    return &axes[around->options.up];
}

static inline roam_axes rm_axes_at(const rm_surroundings *around, roam_vec3 position) {
    const roam_axes *level = rm_level_axes(around);
    return around->world.up ? rm_world_axes(&around->world, level, position) : *level;
}

/* The host's home, or one computed from the bounds by a rig's options, which may be NULL. It is in perspective. */
roam_view rm_home_view(const rm_surroundings *around, const rm_rig_options *options);

#endif
