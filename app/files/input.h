/* Reading a whole file. */
#ifndef APP_FILES_INPUT_H
#define APP_FILES_INPUT_H

#include "report.h"

/* Returns its bytes and a terminator, for the caller to free; or NULL. A pipe works too, up to 4 GiB. */
char *input_read(const char *name, size_t *length, failure *why);

#endif
