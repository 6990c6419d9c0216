/* A command's line, read by a table that also makes its --help.
 *
 *     const argument table[] = {
 *         {"fps", 0, "N", "frames a second (30)", argument_positive, &fps},
 *         {"output", 'o', "FILE", "where to write", argument_text, &output},
 *         {0},
 *     };
 *     const command_line command = {"roam render", "MODEL [OPTION...]", "Draws a model.", table, 1, 1};
 *     int status;
 *     if (!arguments_read(&command, &argc, argv, &status)) return status;
 *     ... argv[1] is the model ...
 */
#ifndef APP_ARGUMENTS_H
#define APP_ARGUMENTS_H

#include "report.h"

/* Stores an option's value in `to` and returns NULL, or returns what it wanted, such as "a number". It is called each
 * time that the option is given. `text` is NULL for an option that takes no value. */
typedef const char *argument_reader(const char *text, void *to);

/* A table of these ends with {0}. A row with `help` and no `name` is a heading in the help. */
typedef struct argument {
    const char *name;  /* without its two dashes */
    char letter;       /* of its short form, or 0 */
    const char *value; /* what the help calls its value; NULL if it takes none */
    const char *help;  /* may have several lines */
    argument_reader *read;
    void *to;
} argument;

typedef struct command_line {
    const char *name;     /* "roam path" */
    const char *synopsis; /* "IN [OPTION...]"; its first word names a missing operand */
    const char *about;    /* printed above the options */
    const argument *options;
    int least_operands, most_operands;
} command_line;

/* Reads `--name VALUE`, `--name=VALUE`, `-o VALUE` and `-oVALUE` from anywhere before a `--`, and leaves only the
 * operands after argv[0]. Returns false if the command should now exit with `status`: after printing the help for
 * --help or -h, or one line about wrong usage. Names cannot be shortened, as a later option might make that ambiguous.
 */
bool arguments_read(const command_line *command, int *argc, char **argv, int *status);

typedef struct picture_size {
    int32_t width, height;
} picture_size;

enum { ARGUMENT_LONGEST_SIDE = 16384 };

/* Each reader's `to` points to: */
argument_reader argument_flag;         /* a bool, which it sets */
argument_reader argument_text;         /* a const char *; the text must not be empty */
argument_reader argument_number;       /* a double */
argument_reader argument_positive;     /* a double above 0 */
argument_reader argument_not_negative; /* a double, 0 or more */
argument_reader argument_count;        /* an int32_t, 1 or more */
argument_reader argument_size;         /* a picture_size, from WxH */
argument_reader argument_vector;       /* a roam_vec3, from X,Y,Z */
argument_reader argument_axis;         /* a roam_vec3, from x, y, z, -x, -y or -z */

/* For readers of your own: exactly `count` numbers with commas between them, in any locale, each within 1e30. */
bool argument_numbers(const char *text, double *values, int count);

#endif
