/* The options that every rig has, and those of the camera as a whole. settings.c describes each. */
#ifndef ROAM_CORE_SETTINGS_H
#define ROAM_CORE_SETTINGS_H

#include "input/input.h"

enum { RM_HOME_FIT_BOX, RM_HOME_FIT_SPHERE };

typedef struct rm_rig_settings {
    int32_t preset;
    rm_input_options input;
    double tick;
    bool capture_pointer, pose_resets, resize_resets;
    double switch_time, move_time;
    double home_heading, home_pitch, home_distance;
    int32_t home_fit;
    double extrapolation;
} rm_rig_settings;

enum { RM_EASE_SMOOTH, RM_EASE_SMOOTHER, RM_EASE_OUT, RM_EASE_LINEAR };
enum { RM_BLEND_AUTO, RM_BLEND_LINE, RM_BLEND_ARC };

typedef struct rm_camera_settings {
    int32_t up;
    double fov, ortho_height;
    double near_plane, far_plane, near_ratio;
    double lens_shift_x, lens_shift_y, pixel_aspect;
    double inset_left, inset_right, inset_top, inset_bottom, fit_margin;
    double pick_radius;
    int32_t easing, blend_path;
} rm_camera_settings;

const roam_option *rm_rig_settings_table(void);
const roam_option *rm_camera_settings_table(void);

/* For a choice of the option `up`. */
roam_axes rm_level_axes(int32_t up);

#endif
