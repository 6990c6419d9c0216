#include "arguments.h"

#include <locale.h>
#include <roam/math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 30 };

/* ---- Values ---- */

/* Reads a number that is followed by one of `ends`, or by nothing if that is empty. Returns what comes next, or NULL.
 */
static const char *take_number(const char *text, const char *ends, double *value) {
    char digits[64];
    text += strspn(text, " ");
    const size_t length = strspn(text, "0123456789+-.eE");
    const char *const next = text + length + strspn(text + length, " ");
    if (length == 0 || length >= sizeof digits || (*ends ? !*next || !strchr(ends, *next) : *next)) return NULL;
    snprintf(digits, length + 1, "%s", text);

    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain) return NULL;
    char *end;
    *value = strtod_l(digits, &end, plain);
    freelocale(plain);
    if (*end || fabs(*value) > 1e30) return NULL;
    return *next ? next + 1 : next;
}

bool argument_numbers(const char *text, double *values, int count) {
    for (int i = 0; i < count && text; i++) text = take_number(text, i + 1 < count ? "," : "", &values[i]);
    return text != NULL;
}

const char *argument_flag(const char *text, void *to) {
    (void)text;
    *(bool *)to = true;
    return NULL;
}

const char *argument_text(const char *text, void *to) {
    *(const char **)to = text;
    return *text ? NULL : "a value";
}

const char *argument_number(const char *text, void *to) {
    return argument_numbers(text, to, 1) ? NULL : "a number";
}

const char *argument_positive(const char *text, void *to) {
    return argument_numbers(text, to, 1) && *(double *)to > 0 ? NULL : "a number above 0";
}

const char *argument_not_negative(const char *text, void *to) {
    return argument_numbers(text, to, 1) && *(double *)to >= 0 ? NULL : "a number, 0 or more";
}

static bool is_count(double value, double most) {
    return value >= 1 && value <= most && value == floor(value);
}

const char *argument_count(const char *text, void *to) {
    double value;
    if (!argument_numbers(text, &value, 1) || !is_count(value, INT32_MAX)) return "a whole number, 1 or more";
    *(int32_t *)to = (int32_t)value;
    return NULL;
}

const char *argument_size(const char *text, void *to) {
    double width, height;
    text = take_number(text, "xX", &width);
    if (!text || !take_number(text, "", &height) || !is_count(width, ARGUMENT_LONGEST_SIDE) ||
        !is_count(height, ARGUMENT_LONGEST_SIDE))
        return "a size such as 1280x720, with sides from 1 to 16384";
    *(picture_size *)to = (picture_size){(int32_t)width, (int32_t)height};
    return NULL;
}

const char *argument_vector(const char *text, void *to) {
    double v[3];
    if (!argument_numbers(text, v, 3)) return "three numbers, as X,Y,Z";
    *(roam_vec3 *)to = roam_vec(v[0], v[1], v[2]);
    return NULL;
}

const char *argument_axis(const char *text, void *to) {
    const double sign = *text == '-' ? -1 : 1;
    if (*text == '-' || *text == '+') text++;
    if (strlen(text) != 1 || !strchr("xyzXYZ", *text)) return "an axis: x, y, z, -x, -y or -z";
    const int axis = *text - (*text < 'x' ? 'X' : 'x');
    *(roam_vec3 *)to = roam_vec(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
    return NULL;
}

/* ---- Help ---- */

static void print_option(const argument *option) {
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    column += printf("--%s%s%s", option->name, option->value ? " " : "", option->value ? option->value : "");
    if (column > HELP_COLUMN - 2) {
        putchar('\n');
        column = 0;
    }
    for (const char *line = option->help; *line; column = 0) {
        const int length = (int)strcspn(line, "\n");
        printf("%*s%.*s\n", HELP_COLUMN - column, "", length, line);
        line += length + (line[length] ? 1 : 0);
    }
}

static int print_help(const command_line *command) {
    printf("usage: %s %s\n\n%s\n\n", command->name, command->synopsis, command->about);
    print_option(&(argument){.name = "help", .letter = 'h', .help = "print this and exit"});
    for (const argument *option = command->options; option->help; option++) {
        if (option->name)
            print_option(option);
        else
            printf("\n%s\n", option->help);
    }
    failure why;
    return finish_printing(&why) ? STATUS_OK : report(STATUS_FAILED, "%s", why.text);
}

/* ---- The line ---- */

/* Also finds a value that is joined to the word, or sets it to NULL. */
static const argument *find_option(const argument *options, const char *word, const char **value) {
    const bool is_long = word[1] == '-';
    const size_t length = is_long ? strcspn(word + 2, "=") : 0;
    const char *const rest = word + 2 + length;
    *value = *rest ? rest + (is_long ? 1 : 0) : NULL;
    for (const argument *option = options; option->help; option++) {
        if (!option->name) continue;
        if (is_long && strlen(option->name) == length && strncmp(option->name, word + 2, length) == 0) return option;
        if (!is_long && option->letter == word[1] && (option->value || !*rest)) return option;
    }
    return NULL;
}

/* Moves `words` on to the option's value, if that is a word of its own. */
static int read_option(const command_line *command, char ***words, char *const *end) {
    const char *value;
    const argument *const option = find_option(command->options, **words, &value);
    if (!option) return report(STATUS_USAGE, "unknown option '%s'; see '%s --help'", **words, command->name);
    if (!option->value && value) return report(STATUS_USAGE, "--%s takes no value", option->name);
    if (option->value && !value) {
        if (++*words == end) return report(STATUS_USAGE, "--%s needs a value, %s", option->name, option->value);
        value = **words;
    }
    const char *const wanted = option->read(value, option->to);
    if (!wanted) return STATUS_OK;
    return report(STATUS_USAGE, "--%s needs %s, not '%s'", option->name, wanted, value ? value : "");
}

static int check_operands(const command_line *command, int count, char *const *operands) {
    if (count < command->least_operands)
        return report(STATUS_USAGE, "%.*s is missing; usage: %s %s", (int)strcspn(command->synopsis, " "),
                      command->synopsis, command->name, command->synopsis);
    if (count > command->most_operands)
        return report(STATUS_USAGE, "unexpected '%s'; usage: %s %s", operands[command->most_operands], command->name,
                      command->synopsis);
    return STATUS_OK;
}

bool arguments_read(const command_line *command, int *argc, char **argv, int *status) {
    char *const *const end = argv + *argc;
    int operands = 0;
    bool options_ended = false;
    *status = STATUS_OK;
    for (char **word = argv + 1; word < end && *status == STATUS_OK; word++) {
        if (options_ended || (*word)[0] != '-' || !(*word)[1]) {
            argv[++operands] = *word;
        } else if (strcmp(*word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0) {
            *status = print_help(command);
            return false;
        } else {
            *status = read_option(command, &word, end);
        }
    }
    if (operands + 1 < *argc) argv[operands + 1] = NULL;
    *argc = operands + 1;
    if (*status == STATUS_OK) *status = check_operands(command, operands, argv + 1);
    return *status == STATUS_OK;
}
