/* A scratch folder for each test, as cmocka's set-up and tear-down. It is the working directory meanwhile. */
#ifndef TESTS_FOLDER_H
#define TESTS_FOLDER_H

int make_folder(void **state);
int remove_folder(void **state);

/* Hidden ones too. */
int files_in_folder(void);

void put_file(const char *name, const char *text);

/* Valid until the next call. It fails the test if there is no such file. */
const char *text_in_file(const char *name);

/* Calls a command with its stdout and stderr going to the files "out" and "err", but for its progress. `line` is split
 * at its spaces. */
int call_command(int (*command)(int argc, char **argv), const char *line);

#endif
