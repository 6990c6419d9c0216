/* Options by name. `rig` may be NULL, for the camera's alone. A failure is the camera's. */
#ifndef ROAM_CORE_OPTIONS_H
#define ROAM_CORE_OPTIONS_H

#include "core/camera.h"

typedef struct rm_option_slot {
    const roam_option *row;
    void *field;
} rm_option_slot;

/* ---- options.c ---- */

bool rm_find_option(roam_camera *cam, rm_rig *rig, rm_span name, rm_option_slot *slot);
void rm_store_option(rm_option_slot slot, double value);
double rm_load_option(rm_option_slot slot);

/* One KEY=VALUE word, or many. Unless it `stores` them, the second only checks. */
int32_t rm_read_setting(roam_camera *cam, rm_rig *rig, rm_span word, rm_option_slot *slot, double *value);
int32_t rm_read_settings(roam_camera *cam, rm_rig *rig, rm_span text, bool stores);

void rm_reset_table(const roam_option *table, void *state);
void rm_reset_levels(rm_levels *levels);

/* ---- presets.c ---- */

/* Gives a new rig the options and bindings of its type, after checking those of every preset. */
int32_t rm_equip(roam_camera *cam, rm_rig *rig);
int32_t rm_load_preset(roam_camera *cam, rm_rig *rig, int32_t index);

/* ---- tuning.c ---- */

/* Stores settings that have been checked, and tells the rig. */
void rm_apply_options(roam_camera *cam, rm_rig *rig, rm_span text);

#endif
