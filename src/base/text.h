/* Writing text into a buffer of fixed size, without stdio. */
#ifndef ROAM_BASE_TEXT_H
#define ROAM_BASE_TEXT_H

#include "base/span.h"

#include <stdarg.h>

/* Always terminated. `length` counts what did not fit, too. */
typedef struct rm_text {
    char *buffer;
    size_t capacity, length;
} rm_text;

rm_text rm_text_in(char *buffer, size_t capacity);
void rm_put(rm_text *text, rm_span piece);

/* %s is a string, %d an int and %g a double, exactly. %w is an rm_span that a user wrote: it is quoted, shortened
 * and made safe to print. */
void rm_print(rm_text *text, const char *format, ...);
void rm_print_list(rm_text *text, const char *format, va_list arguments);

/* Fills in `problem`, which may be NULL, as rm_print would, and returns `code`. */
int32_t rm_fail(roam_problem *problem, int32_t code, int64_t line, const char *format, ...);

/* Fails with "unknown `what` 'word'`where`; did you mean 'best'?". */
int32_t rm_fail_unknown(roam_problem *problem, const char *what, const rm_guess *guess, const char *where);

#endif
