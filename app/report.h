/* Messages on stderr, one line each. */
#ifndef APP_REPORT_H
#define APP_REPORT_H

#include <roam/roam.h>

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

/* Why something failed, as one line such as "house.obj:12: a face needs three vertices". */
typedef struct failure {
    char text[1024];
} failure;

/* Each fills in `why` and returns false. A `line` of 0 is left out. */
bool fail_with(failure *why, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool fail_at(failure *why, const char *file, int64_t line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Prints "roam: ...", and returns `status`. */
int report(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints "roam: warning: ...". */
void report_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Flushes stdout. False if any of what was printed there is lost. */
bool finish_printing(failure *why);

#endif
