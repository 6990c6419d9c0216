/* Options and bindings from text. A text is checked whole before any of it is applied. */
#include "base/number.h"
#include "core/camera.h"

#include <string.h>

enum { MOST_TABLES = 2 * RM_MOST_LEVELS + 3 };

typedef struct option_table {
    const roam_option *rows;
    void *state;
} option_table;

typedef struct option_slot {
    const roam_option *row;
    void *field;
} option_slot;

/* ---- Finding ---- */

static int list_levels(const rm_levels *levels, option_table *tables) {
    int count = 0;
    for (void *state = roam_base_state(levels->top); state; state = roam_base_state(state))
        if (rm_type_of_state(state)->options) tables[count++] = (option_table){rm_type_of_state(state)->options, state};
    return count;
}

static int list_tables(rm_camera_settings *settings, const rm_levels *body, rm_rig *rig, option_table *tables) {
    int count = 0;
    if (rig) {
        tables[count++] = (option_table){rig->preset_row, &rig->settings};
        count += list_levels(&rig->levels, tables + count);
        if (rig->body_type) count += list_levels(body, tables + count);
        tables[count++] = (option_table){rm_rig_settings_table(), &rig->settings};
    }
    tables[count++] = (option_table){rm_camera_settings_table(), settings};
    return count;
}

static option_slot slot_in(option_table table, const roam_option *row) {
    return (option_slot){row, (unsigned char *)table.state + row->offset};
}

static bool find_option(roam_camera *cam, rm_rig *rig, rm_span name, option_slot *slot) {
    option_table tables[MOST_TABLES];
    const int count = list_tables(&cam->settings, &cam->body, rig, tables);
    for (int i = 0; i < count; i++) {
        for (const roam_option *row = tables[i].rows; row->name; row++) {
            if (!rm_span_is(name, row->name)) continue;
            *slot = slot_in(tables[i], row);
            return true;
        }
    }
    rm_guess guess = {.word = name};
    for (int i = 0; i < count; i++)
        for (const roam_option *row = tables[i].rows; row->name; row++) rm_guess_offer(&guess, row->name);
    char where[80];
    rm_text text = rm_text_in(where, sizeof where);
    if (rig) rm_print(&text, " for rig %s", rig->type->name);
    rm_fail_unknown(&cam->problem, "option", &guess, where);
    return false;
}

const roam_option *roam_option_at(const roam_camera *cam, int32_t rig, int32_t index) {
    rm_rig *found = rm_rig_with_id(cam, rig);
    if (!found && rig != ROAM_LIVE) return NULL;
    option_table tables[MOST_TABLES];
    const int count = list_tables(NULL, &cam->body, found, tables);
    for (int i = 0; i < count && index >= 0; i++)
        for (const roam_option *row = tables[i].rows; row->name; row++)
            if (index-- == 0) return row;
    return NULL;
}

/* ---- Values ---- */

static void store_value(option_slot slot, double value) {
    if (slot.row->kind == ROAM_OPTION_NUMBER)
        *(double *)slot.field = value;
    else if (slot.row->kind == ROAM_OPTION_SWITCH)
        *(bool *)slot.field = value != 0;
    else
        *(int32_t *)slot.field = (int32_t)value;
}

static double load_value(option_slot slot) {
    if (slot.row->kind == ROAM_OPTION_NUMBER) return *(const double *)slot.field;
    return slot.row->kind == ROAM_OPTION_SWITCH ? *(const bool *)slot.field : *(const int32_t *)slot.field;
}

static int32_t read_value(const roam_option *row, rm_span word, double *value, roam_problem *problem) {
    if (row->kind == ROAM_OPTION_NUMBER) {
        if (!rm_read_number(word, value))
            return rm_fail(problem, ROAM_ERROR_TEXT, 0, "option '%s' takes a number, not %w", row->name, word);
        if (*value >= row->least && *value <= row->most) return 0;
        return rm_fail(problem, ROAM_ERROR_VALUE, 0, "option '%s' goes from %g to %g, not to %g", row->name, row->least,
                       row->most, *value);
    }
    const bool is_switch = row->kind == ROAM_OPTION_SWITCH;
    const int32_t index = rm_choice_index(is_switch ? "0|1|off|on|false|true" : row->choices, word);
    *value = is_switch ? index % 2 : index;
    if (index >= 0) return 0;
    return rm_fail(problem, ROAM_ERROR_TEXT, 0, "option '%s' takes %s, not %w", row->name,
                   is_switch ? "0 or 1" : row->choices, word);
}

static int32_t read_setting(roam_camera *cam, rm_rig *rig, rm_span word, option_slot *slot, double *value) {
    if (!memchr(word.start, '=', word.length)) {
        rm_fail(&cam->problem, ROAM_ERROR_TEXT, 0, "expected KEY=VALUE, not %w", word);
        return ROAM_ERROR_TEXT;
    }
    if (!find_option(cam, rig, rm_take_until(&word, '='), slot)) return ROAM_ERROR_TEXT;
    return read_value(slot->row, word, value, &cam->problem);
}

static int32_t read_settings(roam_camera *cam, rm_rig *rig, rm_span text, bool stores) {
    for (rm_span word = rm_take_word(&text); word.length > 0; word = rm_take_word(&text)) {
        option_slot slot;
        double value = 0;
        const int32_t status = read_setting(cam, rig, word, &slot, &value);
        if (status < 0) return status;
        if (stores) store_value(slot, value);
    }
    return 0;
}

int32_t rm_check_options(roam_camera *cam, rm_rig *rig, rm_span text) {
    return read_settings(cam, rig, text, false);
}

void rm_reset_table(const roam_option *table, void *state) {
    for (const roam_option *row = table; row->name; row++)
        store_value(slot_in((option_table){table, state}, row), row->initial);
}

void rm_reset_levels(rm_levels *levels) {
    option_table tables[RM_MOST_LEVELS];
    for (int i = list_levels(levels, tables); i-- > 0;) rm_reset_table(tables[i].rows, tables[i].state);
}

/* ---- Presets ---- */

static int32_t bind_checked(roam_camera *cam, rm_rig *rig, rm_bindings *bindings, const char *text) {
    int32_t status = rm_bind(bindings, rig->type, rm_span_of(text), &cam->problem);
    for (int32_t row = 0; row < bindings->count && status == 0; row++)
        status = rm_check_options(cam, rig, rm_span_of(bindings->rows[row].setting));
    return status;
}

static int32_t layer(roam_camera *cam, rm_rig *rig, const char *options, const char *bindings) {
    const int32_t status = read_settings(cam, rig, rm_span_of(options), true);
    return status < 0 ? status : bind_checked(cam, rig, &rig->bindings, bindings);
}

/* The type and its bases, the most basic first. */
static int list_lineage(const roam_rig_type *type, const roam_rig_type *lineage[RM_MOST_LEVELS]) {
    int count = 0;
    for (const roam_rig_type *level = type; level; level = rm_base_of(level)) count++;
    for (int i = count; type && i-- > 0; type = rm_base_of(type)) lineage[i] = type;
    return count;
}

static int32_t load_preset(roam_camera *cam, rm_rig *rig, int32_t index) {
    rm_reset_table(rm_rig_settings_table(), &rig->settings);
    rm_reset_levels(&rig->levels);
    if (rig->body_type) rm_reset_levels(&cam->body);
    rig->bindings.count = 0;

    const roam_rig_type *lineage[RM_MOST_LEVELS] = {NULL};
    const int count = list_lineage(rig->type, lineage);
    int32_t status = layer(cam, rig, NULL, "home=home");
    for (int i = 0; i < count && status == 0; i++) status = layer(cam, rig, lineage[i]->defaults, lineage[i]->bindings);
    for (int i = 0; i < count; i++)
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
        return rm_fail(&cam->problem, ROAM_ERROR_MEMORY, 0, "the presets of rig %s have too many letters",
                       rig->type->name);
    rig->preset_row[0] = (roam_option)ROAM_CHOICE(rm_rig_settings, preset, rig->preset_names, 0,
                                                  "a set of options and bindings; choosing one puts all others back");
    int32_t status = 0;
    while (count-- > 0 && status == 0) status = load_preset(cam, rig, count);
    return status;
}

/* ---- Applying ---- */

static void tell_every_rig(roam_camera *cam) {
    for (rm_rig *rig = cam->rigs; rig; rig = rig->next) rm_tell_rig(cam, rig, ROAM_PLACE_OPTION, NULL);
}

static void apply_ortho_height(roam_camera *cam) {
    const roam_view wanted = rm_wanted_view(cam);
    roam_view view = rm_reprojected(&wanted, cam->settings.ortho_height > 0, cam->now.step.fov);
    view.height = cam->settings.ortho_height;
    rm_move_to(cam, ROAM_PLACE_VIEW, &view, 0);
}

static void apply_value(roam_camera *cam, rm_rig *rig, option_slot slot, double value) {
    const bool is_seen = cam->has_started && rig && rig == cam->live;
    const rm_departure from = is_seen ? rm_depart(cam) : (rm_departure){0};
    cam->now.wanted_blend = -1;
    if (rig && slot.row == rig->preset_row) {
        load_preset(cam, rig, (int32_t)value);
        if (rig == cam->live) rm_forget_motion(cam);
        slot.field = NULL;
    } else {
        store_value(slot, value);
    }
    rm_aim(cam, cam->live);
    if (slot.field == &cam->settings.fov) {
        cam->now.step.fov = value;
        cam->now.zoom.is_running = false;
    } else if (slot.field == &cam->settings.up) {
        cam->level = rm_level_axes(cam->settings.up);
        tell_every_rig(cam);
    } else if (slot.field == &cam->settings.ortho_height && cam->live) {
        apply_ortho_height(cam);
    } else if (rig) {
        rm_tell_rig(cam, rig, ROAM_PLACE_OPTION, slot.field);
        if (is_seen && cam->now.wanted_blend >= 0) rm_start_blend(cam, &from, cam->now.wanted_blend, false);
    }
}

void rm_apply_options(roam_camera *cam, rm_rig *rig, rm_span text) {
    for (int pass = 0; pass < 2; pass++) {
        rm_span rest = text;
        for (rm_span word = rm_take_word(&rest); word.length > 0; word = rm_take_word(&rest)) {
            option_slot slot;
            double value = 0;
            if (read_setting(cam, rig, word, &slot, &value) < 0) continue;
            const bool is_preset = rig && slot.row == rig->preset_row;
            if (is_preset == (pass == 0)) apply_value(cam, rig, slot, value);
        }
    }
    rm_reconfigure(cam);
}

/* An option may have its value and still do something when it is set, as an orbit's distance does after a zoom. */
static bool acts_again(roam_camera *cam, rm_rig *rig, option_slot slot, double value) {
    if (slot.field == &cam->settings.fov) return cam->now.step.fov != value;
    if (slot.field == &cam->settings.ortho_height) return rm_wanted_view(cam).height != value;
    if (!rig || slot.row == rig->preset_row) return rig != NULL;
    const rm_state before = cam->now;
    const uint32_t flags = cam->shot.flags;
    rm_save_levels(&rig->levels);
    rm_save_levels(&cam->body);
    rm_tell_rig(cam, rig, ROAM_PLACE_OPTION, slot.field);
    const bool acted = rm_differs_from_saved(&rig->levels) || rm_differs_from_saved(&cam->body);
    rm_restore_levels(&rig->levels);
    rm_restore_levels(&cam->body);
    cam->now = before;
    cam->shot.flags = flags;
    return acted;
}

/* A tuning panel sets its options every frame, which must not make a frame an event. */
static bool changes_anything(roam_camera *cam, rm_rig *rig, rm_span text) {
    for (rm_span word = rm_take_word(&text); word.length > 0; word = rm_take_word(&text)) {
        option_slot slot;
        double value = 0;
        if (read_setting(cam, rig, word, &slot, &value) < 0) continue;
        if (load_value(slot) != value || acts_again(cam, rig, slot, value)) return true;
    }
    return false;
}

/* ---- The host's calls ---- */

static int32_t find_rig_or_camera(roam_camera *cam, int32_t id, rm_rig **rig) {
    return id == ROAM_LIVE && !cam->live ? 0 : rm_find_rig(cam, id, rig);
}

int32_t roam_set(roam_camera *cam, int32_t rig, const char *options) {
    rm_rig *found = NULL;
    int32_t status = find_rig_or_camera(cam, rig, &found);
    if (status == 0) status = rm_check_options(cam, found, rm_span_of(options));
    if (status < 0 || (cam->has_started && !changes_anything(cam, found, rm_span_of(options)))) return status;
    rm_commit_latest(cam);
    if (found == cam->live)
        RM_RECORD(cam, "set%t", rm_span_of(options));
    else
        RM_RECORD(cam, "set %d%t", (int)rig, rm_span_of(options));
    rm_apply_options(cam, found, rm_span_of(options));
    return 0;
}

static int32_t find_named(roam_camera *cam, int32_t rig, const char *name, option_slot *slot) {
    rm_rig *found = NULL;
    const int32_t status = find_rig_or_camera(cam, rig, &found);
    return status < 0 ? status : find_option(cam, found, rm_span_of(name), slot) ? 0 : ROAM_ERROR_TEXT;
}

int32_t roam_set_number(roam_camera *cam, int32_t rig, const char *name, double value) {
    option_slot slot;
    const int32_t status = isfinite(value) ? find_named(cam, rig, name, &slot) : rm_refuse(cam, "the option's value");
    if (status < 0 || !isfinite(value)) return status;
    char setting[256];
    rm_text text = rm_text_in(setting, sizeof setting);
    rm_print(&text, "%s=", name);
    const bool is_index = slot.row->kind == ROAM_OPTION_CHOICE && value >= 0 && value < 1000 && value == floor(value);
    const rm_span choice = rm_choice_at(is_index ? slot.row->choices : "", is_index ? (int32_t)value : 0);
    if (choice.length > 0)
        rm_put(&text, choice);
    else
        rm_print(&text, "%g", value);
    return roam_set(cam, rig, setting);
}

int32_t roam_get_number(roam_camera *cam, int32_t rig, const char *name, double *value) {
    if (!value) return rm_refuse(cam, "the place for the value");
    option_slot slot;
    const int32_t status = find_named(cam, rig, name, &slot);
    if (status == 0) *value = load_value(slot);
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
