/* Running another program: ffmpeg or IfcConvert. It is found on PATH, and no shell sees its words. */
#ifndef APP_FILES_PROGRAM_H
#define APP_FILES_PROGRAM_H

#include <stdio.h>
#include <sys/types.h>

enum { LONGEST_REMARKS = 600 };

/* It starts as all zeros. */
typedef struct program {
    pid_t id;         /* 0 unless it has been started and not waited for */
    FILE *complaints; /* its stderr: a file and not a pipe, so that it can never be kept waiting */
} program;

/* `words` ends with NULL. `pipe_end` becomes its `stream`, STDIN_FILENO or STDOUT_FILENO, and it shares the other with
 * us. Returns 0 or an errno, which is ENOENT if there is no such program. Release it either way. */
int program_start(program *child, char *const *words, int pipe_end, int stream);

/* Returns its status, as from waitpid. */
int program_await(program *child);

/* The start of what it said, on one line, as the cause may come after a remark that does not matter. */
void program_remarks(const program *child, char text[LONGEST_REMARKS]);

void program_release(program *child);

#endif
