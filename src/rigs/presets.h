/* What the presets of several rigs have in common. */
#ifndef ROAM_RIGS_PRESETS_H
#define ROAM_RIGS_PRESETS_H

/* How every manipulator of OpenSceneGraph takes input, and where its home is. */
#define RM_OSG_OPTIONS                                                                                                 \
    "tick=0 smoothing=0 wheel_smoothing=0 allow_throw=1 throw_half_life=0 zoom_stops_throw=0 flick=last-step "         \
    "pointer_span=inner switch_time=0 move_time=0 home_heading=180 home_pitch=0 home_fit=sphere pose_resets=0 "        \
    "resize_resets=1 extrapolation=0 repeats_press=1 digit_keys=always "

/* It starts from no bindings but the home key's. */
#define RM_OSG_BINDINGS "all=none home=home "

/* The right stick, and a 3D mouse's turns. */
#define RM_TURNING_AXES "right-x=turn-right right-y=turn-down ry=turn-left rx=turn-up rz=roll-left "

#endif
