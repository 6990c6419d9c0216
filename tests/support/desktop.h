/* A display of a test's own, with one program on it and a user's hands. It needs Xvfb and xdotool. */
#ifndef TESTS_DESKTOP_H
#define TESTS_DESKTOP_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { DESKTOP_WIDTH = 800, DESKTOP_HEIGHT = 600 };

/* cmocka's set-up and tear-down. They include make_folder's, and that folder is also HOME and XDG_CONFIG_HOME. */
int open_desktop(void **state);
int close_desktop(void **state);

/* Tries a condition again and again, and fails the test if two minutes pass. */
#define wait_until(condition)                                                                                          \
    for (const double give_up_at = desktop_clock() + 120; !(condition);) desktop_pause(give_up_at, #condition)

double desktop_clock(void);
void desktop_pause(double give_up_at, const char *condition);

/* Starts a program, whose stdout and stderr go to the files "out" and "err". `arguments` is split at its spaces. */
pid_t desktop_start(const char *program, const char *arguments);

/* Waits for it to end. Returns its exit status, or 128 and the signal's number. */
int desktop_exit_status(void);

/* Whether a window's title fits a regular expression. */
bool desktop_has_title(const char *pattern);

/* Waits for such a window to be drawn, and gives it the keyboard. */
void desktop_focus(const char *pattern);

/* Runs xdotool. `commands` is split at its spaces. */
void desktop_do(const char *commands);

/* Waits until the program has slept for a while, and returns a hash of the screen's pixels. */
uint64_t desktop_picture_at_rest(void);
uint64_t desktop_picture(void);

/* Ends the display, as a crash of it would. */
void desktop_lose_display(void);

#endif
