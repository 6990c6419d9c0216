/* The part of the command line that the commands which open a model share. */
#ifndef APP_SESSION_OPTIONS_H
#define APP_SESSION_OPTIONS_H

#include "arguments.h"

enum { MOST_REPEATS = 64 };

/* The values of an option that may be given more than once. */
typedef struct text_list {
    const char *items[MOST_REPEATS];
    int count;
} text_list;

typedef enum gait { GAIT_IDLE, GAIT_WALK, GAIT_RUN, GAIT_JUMP, GAIT_COUNT } gait;

/* A character's model. What is NULL is found by its usual name. */
typedef struct character_options {
    const char *file; /* NULL for the built-in figure */
    const char *clips[GAIT_COUNT];
    const char *head_bone;
} character_options;

typedef struct stand_option {
    bool is_given;
    roam_vec3 feet;
    double heading;
} stand_option;

/* A level plane, above which the model is neither drawn nor picked. */
struct section {
    bool is_on;
    double height; /* along the up axis */
};

/* All zeros is every default. The texts are borrowed. */
typedef struct session_options {
    const char *model; /* NULL for the built-in level */
    const char *up;    /* "x" to "-z"; NULL for the format's usual one */
    const char *rig, *view, *path, *follow;
    text_list settings, hidden, passable;
    double unit;   /* the model's units in a metre; 0 if it was not given */
    bool is_still; /* to draw a trace that has no `animated` line */
    stand_option stand;
    struct section section;
    character_options character;
    int32_t samples; /* for the command, which sets its own default before reading */
} session_options;

/* As arguments_read, with the shared rows after the command's own. An operand becomes the model. */
bool session_options_read(session_options *options, const command_line *command, int *argc, char **argv, int *status);

/* The same for a command that has a use for only some. `names`, such as "up", ends with NULL. */
bool session_options_read_only(session_options *options, const command_line *command, const char *const *names,
                               int *argc, char **argv, int *status);

/* What the last --set gives an option of that rig, or with NULL of any: its value, which more words may follow. NULL if
 * there is none. */
const char *session_options_setting(const session_options *options, const char *rig, const char *key);

#endif
