#include "report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A file's name or contents may hold a newline or a terminal's escape, and the message must stay one plain line. */
__attribute__((format(printf, 2, 0))) static void append(failure *message, const char *format, va_list arguments) {
    const size_t used = strlen(message->text);
    vsnprintf(message->text + used, sizeof message->text - used, format, arguments);
    for (char *c = message->text; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
}

bool fail_with(failure *why, const char *format, ...) {
    failure message = {""};
    va_list arguments;
    va_start(arguments, format);
    append(&message, format, arguments);
    va_end(arguments);
    *why = message;
    return false;
}

bool fail_at(failure *why, const char *file, int64_t line, const char *format, ...) {
    failure message;
    if (line > 0)
        fail_with(&message, "%s:%" PRId64 ": ", file, line);
    else
        fail_with(&message, "%s: ", file);
    va_list arguments;
    va_start(arguments, format);
    append(&message, format, arguments);
    va_end(arguments);
    *why = message;
    return false;
}

int report(int status, const char *format, ...) {
    failure message = {""};
    va_list arguments;
    va_start(arguments, format);
    append(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "roam: %s\n", message.text);
    return status;
}

void report_warning(const char *format, ...) {
    failure message = {""};
    va_list arguments;
    va_start(arguments, format);
    append(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "roam: warning: %s\n", message.text);
}

bool finish_printing(failure *why) {
    return (fflush(stdout) == 0 && !ferror(stdout)) || fail_with(why, "cannot write the output: %s", strerror(errno));
}
