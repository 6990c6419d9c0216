/* A rig's options and bindings as its type and its preset give them, and the host's changes to the bindings. */
#include "core/options.h"

static int32_t bind_checked(roam_camera *cam, rm_rig *rig, rm_bindings *bindings, const char *text) {
    int32_t status = rm_bind(bindings, rig->type, rm_span_of(text), &cam->problem);
    for (int32_t row = 0; row < bindings->count && status == 0; row++)
        status = rm_read_settings(cam, rig, rm_span_of(bindings->rows[row].setting), false);
    return status;
}

static int32_t layer(roam_camera *cam, rm_rig *rig, const char *options, const char *bindings) {
    const int32_t status = rm_read_settings(cam, rig, rm_span_of(options), true);
    return status < 0 ? status : bind_checked(cam, rig, &rig->bindings, bindings);
}

int32_t rm_load_preset(roam_camera *cam, rm_rig *rig, int32_t index) {
    rm_reset_table(rm_rig_settings_table(), &rig->settings);
    rm_reset_levels(&rig->levels);
    if (rig->body_type) rm_reset_levels(&cam->body);
    rig->bindings.count = 0;

    /* The most basic type comes last here, and applies first. */
    const roam_rig_type *lineage[RM_MOST_LEVELS];
    int count = 0;
    for (const roam_rig_type *type = rig->type; type; type = rm_base_of(type)) lineage[count++] = type;
    int32_t status = layer(cam, rig, NULL, "home=home");
    for (int i = count - 1; i >= 0 && status == 0; i--)
        status = layer(cam, rig, lineage[i]->defaults, lineage[i]->bindings);
    for (int i = count - 1; i >= 0; i--)
        for (const roam_preset *preset = lineage[i]->presets; preset && preset->name && status == 0; preset++)
            if (rm_span_is(rm_choice_at(rig->preset_names, index), preset->name))
                status = layer(cam, rig, preset->options, preset->bindings);
    rig->settings.preset = index;
    return status;
}

int32_t rm_equip(roam_camera *cam, rm_rig *rig) {
    rm_text names = rm_text_in(rig->preset_names, sizeof rig->preset_names);
    rm_print(&names, "default");
    int32_t count = 1;
    for (const roam_rig_type *type = rig->type; type; type = rm_base_of(type)) {
        for (const roam_preset *preset = type->presets; preset && preset->name; preset++) {
            if (rm_choice_index(rig->preset_names, rm_span_of(preset->name)) >= 0) continue;
            rm_print(&names, "|%s", preset->name);
            count++;
        }
    }
    if (names.length >= names.capacity)
        return rm_fail(&cam->problem, ROAM_ERROR_MEMORY, 0, "the names of the presets are too long");
    rig->preset_row[0] = (roam_option)ROAM_CHOICE(rm_rig_settings, preset, rig->preset_names, 0,
                                                  "a set of options and bindings; choosing one puts all others back");
    int32_t status = 0;
    while (count-- > 0 && status == 0) status = rm_load_preset(cam, rig, count);
    return status;
}

int32_t roam_bind(roam_camera *cam, int32_t rig, const char *bindings) {
    rm_rig *found = NULL;
    int32_t status = rm_find_rig(cam, rig, &found);
    if (status < 0) return status;
    rm_bindings changed = found->bindings;
    status = bind_checked(cam, found, &changed, bindings);
    if (status < 0) return status;
    rm_commit_latest(cam);
    RM_RECORD(cam, "bind %d%t", (int)found->id, rm_span_of(bindings));
    found->bindings = changed;
    if (found == cam->live) rm_forget_gestures(&cam->input);
    rm_reconfigure(cam);
    return 0;
}

int32_t roam_help(roam_camera *cam, int32_t rig, uint32_t devices, char *text, size_t capacity) {
    rm_rig *found = NULL;
    const int32_t status = rm_find_rig(cam, rig, &found);
    if (status < 0) return status;
    rm_text help = rm_text_in(text, capacity);
    rm_put_help(&help, &found->bindings, devices);
    return (int32_t)help.length;
}
