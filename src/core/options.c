/* Finding an option in its table, and reading its value from text. */
#include "core/options.h"

#include "base/number.h"

#include <string.h>

enum { MOST_TABLES = 2 * RM_MOST_LEVELS + 3 };

typedef struct option_table {
    const roam_option *rows;
    void *state;
} option_table;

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

static rm_option_slot slot_in(option_table table, const roam_option *row) {
    return (rm_option_slot){row, (unsigned char *)table.state + row->offset};
}

bool rm_find_option(roam_camera *cam, rm_rig *rig, rm_span name, rm_option_slot *slot) {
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

void rm_store_option(rm_option_slot slot, double value) {
    if (slot.row->kind == ROAM_OPTION_NUMBER)
        *(double *)slot.field = value;
    else if (slot.row->kind == ROAM_OPTION_SWITCH)
        *(bool *)slot.field = value != 0;
    else
        *(int32_t *)slot.field = (int32_t)value;
}

double rm_load_option(rm_option_slot slot) {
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

int32_t rm_read_setting(roam_camera *cam, rm_rig *rig, rm_span word, rm_option_slot *slot, double *value) {
    if (!memchr(word.start, '=', word.length)) {
        rm_fail(&cam->problem, ROAM_ERROR_TEXT, 0, "expected KEY=VALUE, not %w", word);
        return ROAM_ERROR_TEXT;
    }
    if (!rm_find_option(cam, rig, rm_take_until(&word, '='), slot)) return ROAM_ERROR_TEXT;
    return read_value(slot->row, word, value, &cam->problem);
}

int32_t rm_read_settings(roam_camera *cam, rm_rig *rig, rm_span text, bool stores) {
    for (rm_span word = rm_take_word(&text); word.length > 0; word = rm_take_word(&text)) {
        rm_option_slot slot;
        double value = 0;
        const int32_t status = rm_read_setting(cam, rig, word, &slot, &value);
        if (status < 0) return status;
        if (stores) rm_store_option(slot, value);
    }
    return 0;
}

void rm_reset_table(const roam_option *table, void *state) {
    for (const roam_option *row = table; row->name; row++)
        rm_store_option(slot_in((option_table){table, state}, row), row->initial);
}

void rm_reset_levels(rm_levels *levels) {
    option_table tables[RM_MOST_LEVELS];
    for (int i = list_levels(levels, tables); i-- > 0;) rm_reset_table(tables[i].rows, tables[i].state);
}
