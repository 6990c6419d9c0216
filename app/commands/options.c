#include "commands/options.h"

#include "arguments.h"
#include "config.h"
#include "session/rigs.h"
#include "session/tuning.h"

#include <roam/parts.h>
#include <roam/rig.h>
#include <stdio.h>
#include <string.h>

enum { FIELD_SIZE = 256, HELP_SIZE = 8192, HELP_COLUMN = 38 };

/* Which of a rig's options a section lists. */
typedef enum option_scope { OF_THE_RIG, OF_EVERY_RIG, OF_THE_CAMERA } option_scope;

typedef struct listing {
    roam_camera *cam;
    int32_t rig, plain_rig; /* the second has no options of its own */
    bool is_rig;            /* and not a part, nor the list of them all */
    bool is_tsv, shows_all;
} listing;

static void write_range(char text[FIELD_SIZE], const roam_option *option) {
    if (option->kind != ROAM_OPTION_NUMBER)
        snprintf(text, FIELD_SIZE, "%s", option->kind == ROAM_OPTION_CHOICE ? option->choices : "0|1");
    else
        snprintf(text, FIELD_SIZE, "%g to %g", option->least, option->most);
}

static option_scope scope_of(const listing *list, const roam_camera *bare, const roam_option *option) {
    if (tuning_find_option(bare, ROAM_LIVE, option) >= 0) return OF_THE_CAMERA;
    return tuning_find_option(list->cam, list->plain_rig, option) >= 0 ? OF_EVERY_RIG : OF_THE_RIG;
}

static void print_options(const listing *list, const roam_camera *bare, option_scope scope) {
    static const char *const headings[] = {"Its own options", "Options of every rig", "Options of the camera"};
    static const char *const tags[] = {"rig", "common", "camera"};
    if (!list->is_tsv) printf("\n%s:\n", headings[scope]);
    for (int32_t i = 0; roam_option_at(list->cam, list->rig, i); i++) {
        const roam_option *option = roam_option_at(list->cam, list->rig, i);
        const bool is_plain_preset = !list->is_rig && strcmp(option->name, "preset") == 0;
        if (scope_of(list, bare, option) != scope || is_plain_preset) continue;
        if (!list->shows_all && roam_option_is_hidden(list->cam, list->rig, i)) continue;
        char value[FIELD_SIZE], range[FIELD_SIZE];
        tuning_value(option, rigs_option(list->cam, list->rig, option->name), value);
        write_range(range, option);
        if (list->is_tsv) {
            printf("%s\t%s\t%s\t%s\t%s\t%s\n", tags[scope], option->name, value, option->unit, range, option->help);
        } else {
            const int width = printf("  %s=%s%s%s", option->name, value, *option->unit ? " " : "", option->unit);
            printf("%*s %s (%s)\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help, range);
        }
    }
}

static void print_controls(const listing *list) {
    char help[HELP_SIZE];
    roam_help(list->cam, list->rig, ROAM_DEVICE_ALL, help, sizeof help);
    if (!list->is_tsv && *help) printf("\nControls:\n");
    char *rest = NULL;
    for (const char *line = strtok_r(help, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        const int width = (int)strcspn(line, "\t");
        if (list->is_tsv)
            printf("control\t%s\n", line);
        else
            printf("  %-36s %.*s\n", line + width + (line[width] != '\0'), width, line);
    }
}

static void print_actions(const listing *list) {
    if (!list->is_tsv) printf("\nActions that a control can be bound to:\n");
    const char *help = "", *name;
    for (int32_t i = 0; (name = roam_action_at(list->cam, list->rig, i, &help)); i++)
        printf(list->is_tsv ? "action\t%s\t%s\n" : "  %-24s %s\n", name, help);
}

static void print_bindings(const listing *list) {
    if (!list->is_tsv) printf("\nBindings, as the config file's 'bind' takes them:\n");
    roam_binding binding;
    for (int32_t i = 0; roam_binding_at(list->cam, list->rig, i, &binding); i++) {
        printf(list->is_tsv ? "binding\t%s=%s" : "  %s=%s", binding.control, binding.action);
        if (binding.scale != 1) printf("*%g", binding.scale);
        putchar('\n');
    }
}

static void print_types(const listing *list) {
    if (!list->is_tsv) printf("Rigs ('roam options RIG' lists the controls and options of one):\n");
    for (int32_t i = 0; roam_builtin(i); i++)
        printf(list->is_tsv ? "type\t%s\t%s\n" : "  %-14s %s\n", roam_builtin(i)->name, roam_builtin(i)->help);
    if (!list->is_tsv) printf("\nParts that can be attached to a rig ('roam options PART' lists those of one):\n");
    const roam_rig_type *part;
    for (int32_t i = 0; (part = roam_builtin_part(i)); i++)
        printf(list->is_tsv ? "part\t%s\t%s\n" : "  %-14s %s\n", part->name, part->help);
}

/* A part goes on a plain rig, so that all that is listed is its own. */
static int32_t add_rigs(listing *list, const roam_rig_type *type, const char *settings) {
    list->rig = list->plain_rig = roam_add(list->cam, tuning_plain_rig(), NULL);
    if (!type) return roam_set(list->cam, list->rig, settings);
    list->is_rig = !type->is_part;
    list->rig = type->is_part ? roam_add(list->cam, tuning_plain_rig(), NULL) : roam_add(list->cam, type, settings);
    return type->is_part && list->rig > 0 ? roam_attach(list->cam, list->rig, type, settings) : list->rig;
}

static int print_listing(listing *list, const roam_camera *bare, const roam_rig_type *type, const char *settings) {
    if (add_rigs(list, type, settings) < 0) return report(STATUS_FAILED, "%s", roam_error(list->cam));
    if (type) {
        if (!list->is_tsv) printf("%s: %s\n", type->name, type->help);
        print_controls(list);
        print_options(list, bare, OF_THE_RIG);
    } else {
        print_types(list);
    }
    if (type && !list->is_tsv && !list->shows_all) {
        printf("\n'roam options' lists the options of every rig and of the camera. --all adds them here, with the\n"
               "actions, the bindings, and the options that only serve to match OpenSceneGraph or Ogre.\n");
    } else {
        print_options(list, bare, OF_EVERY_RIG);
        print_options(list, bare, OF_THE_CAMERA);
    }
    if (type && list->shows_all) {
        print_actions(list);
        print_bindings(list);
    }
    failure why;
    return finish_printing(&why) ? STATUS_OK : report(STATUS_FAILED, "%s", why.text);
}

static const char *append_setting(const char *text, void *to) {
    char *settings = to;
    const size_t used = strlen(settings);
    return snprintf(settings + used, HELP_SIZE - used, "%s ", text) < (int)(HELP_SIZE - used) ? NULL : "less text";
}

int options_command(int argc, char **argv) {
    char settings[HELP_SIZE] = "";
    listing list = {0};
    const argument table[] = {
        {"set", 0, "KEY=VALUE", "show the values that a setting gives, such as preset=osg", append_setting, settings},
        {"all", 0, NULL,
         "also list the actions, the bindings, and the options that only serve\nto match OpenSceneGraph or Ogre",
         argument_flag, &list.shows_all},
        {"tsv", 0, NULL, "print columns with tabs between them, for scripts", argument_flag, &list.is_tsv},
        {0},
    };
    const command_line command = {"roam options",
                                  "[RIG | PART] [OPTION...]",
                                  "Lists the rigs and parts, or the controls and options of one.",
                                  table,
                                  0,
                                  1};
    int status = STATUS_OK;
    if (!arguments_read(&command, &argc, argv, &status)) return status;
    const roam_rig_type *type = argc > 1 ? roam_builtin_named(argv[1]) : NULL;
    if (argc > 1 && !type) type = config_part_named(argv[1]);
    if (argc > 1 && !type) return report(STATUS_USAGE, "unknown rig or part '%s'; 'roam options' lists them", argv[1]);

    roam_camera *bare = roam_create(NULL);
    list.cam = roam_create(NULL);
    status = bare && list.cam ? print_listing(&list, bare, type, settings) : report(STATUS_FAILED, "out of memory");
    roam_destroy(list.cam);
    roam_destroy(bare);
    return status;
}
