#include "session/tuning.h"

#include "files/text.h"
#include "session/rigs.h"

#include <stdlib.h>
#include <string.h>

int32_t tuning_find_option(const roam_camera *cam, int32_t rig, const roam_option *option) {
    const roam_option *row;
    for (int32_t i = 0; (row = roam_option_at(cam, rig, i)); i++)
        if (row == option) return i;
    return -1;
}

static void show_nothing(const void *state, const roam_step *step, roam_framing *framing) {
    (void)state;
    (void)step;
    framing->view.pose.orientation = roam_identity();
}

const roam_rig_type *tuning_plain_rig(void) {
    static const roam_rig_type plain = {
        .size = sizeof plain, .name = "plain", .bindings = "all=none", .view = show_nothing};
    return &plain;
}

bool tuning_offers(const roam_camera *cam, int32_t rig, int32_t index) {
    static const char *const passing[] = {"up", "unit", "position", "paused", "index"};
    const roam_option *const option = roam_option_at(cam, rig, index);
    if (option->kind == ROAM_OPTION_CHOICE && !strchr(option->choices, '|')) return false;
    for (size_t i = 0; i < sizeof passing / sizeof *passing; i++)
        if (strcmp(option->name, passing[i]) == 0) return false;
    return !roam_option_is_hidden(cam, rig, index);
}

const char *tuning_value(const roam_option *option, double value, char text[TUNING_VALUE_SIZE]) {
    if (option->kind == ROAM_OPTION_CHOICE) {
        const char *choice = option->choices;
        for (int i = 0; i < (int)value && strchr(choice, '|'); i++) choice = strchr(choice, '|') + 1;
        snprintf(text, TUNING_VALUE_SIZE, "%.*s", (int)strcspn(choice, "|"), choice);
    } else {
        exact_number(value, text);
    }
    return text;
}

/* ---- Parts. A rig has one if it has that part's options ---- */

static bool is_in_table(const roam_option *table, const roam_option *option) {
    for (; table && table->name; table++)
        if (table == option) return true;
    return false;
}

static bool is_of_part(const roam_rig_type *part, const roam_option *option) {
    for (; part; part = part->base ? part->base() : NULL)
        if (is_in_table(part->options, option)) return true;
    return false;
}

int32_t tuning_count_options(const roam_camera *cam, int32_t rig) {
    int32_t count = 0;
    while (roam_option_at(cam, rig, count)) count++;
    return count;
}

bool tuning_has_part(const roam_camera *cam, int32_t rig, const roam_rig_type *part) {
    const roam_option *option;
    for (int32_t i = 0; (option = roam_option_at(cam, rig, i)); i++)
        if (is_of_part(part, option)) return true;
    return false;
}

static const roam_rig_type *part_with(const roam_option *option) {
    for (int32_t i = 0; roam_builtin_part(i); i++)
        if (is_of_part(roam_builtin_part(i), option)) return roam_builtin_part(i);
    return NULL;
}

/* The topmost part's options are listed first. */
bool tuning_match_parts(const roam_camera *cam, int32_t rig, roam_camera *other, int32_t other_rig,
                        const roam_rig_type *added[TUNING_MOST_PARTS]) {
    int count = 0;
    for (int32_t i = tuning_count_options(cam, rig) - 1; i >= 0 && count + 1 < TUNING_MOST_PARTS; i--) {
        const roam_rig_type *const part = part_with(roam_option_at(cam, rig, i));
        if (!part || tuning_has_part(other, other_rig, part)) continue;
        if (roam_attach(other, other_rig, part, NULL) < 0) return false;
        added[count++] = part;
    }
    added[count] = NULL;
    return true;
}

/* ---- Defaults ---- */

roam_camera *tuning_defaults(roam_camera *cam, int32_t rig, const roam_rig_type *added[TUNING_MOST_PARTS]) {
    roam_camera *const defaults = roam_create(NULL);
    const double preset = rigs_option(cam, rig, "preset");
    if (defaults && roam_add(defaults, roam_builtin_named(roam_rig_name(cam, rig)), NULL) > 0 &&
        tuning_match_parts(cam, rig, defaults, ROAM_LIVE, added) &&
        (preset == 0 || roam_set_number(defaults, ROAM_LIVE, "preset", preset) >= 0))
        return defaults;
    roam_destroy(defaults);
    return NULL;
}

double tuning_default(roam_camera *defaults, const roam_option *option) {
    return strcmp(option->name, "preset") == 0 ? 0 : rigs_option(defaults, ROAM_LIVE, option->name);
}

static void write_attachment(FILE *out, const roam_rig_type *part) {
    fputs("roam_attach(cam, ROAM_LIVE, roam_part_", out);
    for (const char *c = part->name; *c; c++) fputc(*c == '-' ? '_' : *c, out);
    fputs("(), NULL);\n", out);
}

static void write_settings(FILE *out, roam_camera *cam, int32_t rig, roam_camera *defaults) {
    const roam_option *option;
    const char *gap = "";
    fputs("roam_set(cam, ROAM_LIVE, \"", out);
    for (int32_t i = 0; (option = roam_option_at(cam, rig, i)); i++) {
        const double value = rigs_option(cam, rig, option->name);
        char text[TUNING_VALUE_SIZE];
        if (!tuning_offers(cam, rig, i) || value == tuning_default(defaults, option)) continue;
        fprintf(out, "%s%s=%s", gap, option->name, tuning_value(option, value, text));
        gap = " ";
    }
    fputs("\");\n", out);
}

char *tuning_as_c(roam_camera *cam, int32_t rig) {
    const roam_rig_type *added[TUNING_MOST_PARTS];
    roam_camera *const defaults = tuning_defaults(cam, rig, added);
    char *text = NULL;
    size_t length;
    FILE *const out = defaults ? open_memstream(&text, &length) : NULL;
    if (out) {
        for (int i = 0; added[i]; i++) write_attachment(out, added[i]);
        write_settings(out, cam, rig, defaults);
        fclose(out);
    }
    roam_destroy(defaults);
    return text;
}
