#include "session/options.h"

#include <roam/math.h>
#include <string.h>

enum { MOST_OWN_ROWS = 32 };

static const char *read_repeated(const char *text, void *to) {
    text_list *const list = to;
    if (list->count == MOST_REPEATS) return "to be given at most 64 times";
    return argument_text(text, &list->items[list->count++]);
}

static const char *read_setting(const char *text, void *to) {
    return strchr(text, '=') ? read_repeated(text, to) : "KEY=VALUE";
}

static const char *read_up(const char *text, void *to) {
    static const char *const names[] = {"x", "y", "z", "-x", "-y", "-z"};
    roam_vec3 axis;
    const char *const wanted = argument_axis(text, &axis);
    if (!wanted) *(const char **)to = names[(axis.y != 0) + 2 * (axis.z != 0) + 3 * (axis.x + axis.y + axis.z < 0)];
    return wanted;
}

static const char *read_stand(const char *text, void *to) {
    double v[4] = {0};
    if (!argument_numbers(text, v, 3) && !argument_numbers(text, v, 4)) return "X,Y,Z or X,Y,Z,HEADING";
    *(stand_option *)to = (stand_option){true, roam_vec(v[0], v[1], v[2]), v[3]};
    return NULL;
}

static const char *read_section(const char *text, void *to) {
    struct section *const section = to;
    section->is_on = true;
    return argument_number(text, &section->height);
}

static const char *read_samples(const char *text, void *to) {
    double count;
    if (!argument_numbers(text, &count, 1) || count < 0 || count > 64 || count != floor(count))
        return "a whole number from 0 to 64";
    *(int32_t *)to = (int32_t)count;
    return NULL;
}

/* With no list, all are. A heading is in none. */
static bool is_named(const char *const *names, const argument *row) {
    for (const char *const *name = names; name && *name && row->name; name++)
        if (strcmp(row->name, *name) == 0) return true;
    return !names;
}

bool session_options_read_only(session_options *options, const command_line *command, const char *const *names,
                               int *argc, char **argv, int *status) {
    character_options *const character = &options->character;
    const argument shared[] = {
        {.help = "The model:"},
        {"up", 0, "AXIS", "its up axis: x, y, z, -x, -y or -z (the format's usual one)", read_up, &options->up},
        {"unit", 0, "N", "its units in a metre, such as 1000 for millimetres (what the file states, or 1)",
         argument_positive, &options->unit},
        {"hide", 0, "PATTERN", "leave out the parts whose names match, the character's too", read_repeated,
         &options->hidden},
        {"passable", 0, "PATTERN", "let the camera through the parts that match, as through doors", read_repeated,
         &options->passable},
        {"section", 0, "HEIGHT", "cut away what is above this height", read_section, &options->section},
        {"samples", 0, "N", "antialiasing samples a pixel; 0 is none (4)", read_samples, &options->samples},
        {.help = "The camera:"},
        {"rig", 0, "NAME", "the rig to start with; 'roam options' lists them", argument_text, &options->rig},
        {"set", 0, "[RIG.]KEY=VALUE", "set an option in every rig that has it, or in the one named", read_setting,
         &options->settings},
        {"view", 0, "TEXT", "start at a view that the viewer copied", argument_text, &options->view},
        {"path", 0, "FILE", "a camera path to play", argument_text, &options->path},
        {"follow", 0, "NODE", "the target of rigs that follow one (the first node that moves)", argument_text,
         &options->follow},
        {.help = "The character:"},
        {"stand", 0, "X,Y,Z[,HEADING]", "where its feet start, and its heading in degrees", read_stand,
         &options->stand},
        {"character", 0, "FILE", "a skinned model in place of the built-in figure", argument_text, &character->file},
        {"idle-clip", 0, "NAME", "its clip for standing still (found by name)", argument_text,
         &character->clips[GAIT_IDLE]},
        {"walk-clip", 0, "NAME", "its clip for walking (found by name)", argument_text, &character->clips[GAIT_WALK]},
        {"run-clip", 0, "NAME", "its clip for running (found by name)", argument_text, &character->clips[GAIT_RUN]},
        {"jump-clip", 0, "NAME", "its clip for a whole jump (found by name)", argument_text,
         &character->clips[GAIT_JUMP]},
        {"head-bone", 0, "NAME", "the bone that turns to look at the camera", argument_text, &character->head_bone},
        {0},
    };
    argument table[MOST_OWN_ROWS + sizeof shared / sizeof *shared];
    size_t count = 0;
    for (; count < MOST_OWN_ROWS && command->options[count].help; count++) table[count] = command->options[count];
    for (const argument *row = shared; row->help; row++)
        if (is_named(names, row)) table[count++] = *row;
    table[count] = (argument){0};

    command_line whole = *command;
    whole.options = table;
    if (!arguments_read(&whole, argc, argv, status)) return false;
    if (*argc > 1) options->model = argv[1];
    return true;
}

bool session_options_read(session_options *options, const command_line *command, int *argc, char **argv, int *status) {
    return session_options_read_only(options, command, NULL, argc, argv, status);
}

const char *session_options_setting(const session_options *options, const char *rig, const char *key) {
    const size_t length = strlen(key);
    const char *value = NULL;
    for (int i = 0; i < options->settings.count; i++) {
        const char *word = options->settings.items[i];
        const size_t named = strcspn(word, ".=");
        if (word[named] == '.' && rig && (strlen(rig) != named || strncmp(word, rig, named) != 0)) continue;
        for (word += word[named] == '.' ? named + 1 : 0; *(word += strspn(word, " \t")); word += strcspn(word, " \t"))
            if (strncmp(word, key, length) == 0 && word[length] == '=') value = word + length + 1;
    }
    return value;
}
