/* Reading a whole file, or its start. */
#ifndef APP_FILES_INPUT_H
#define APP_FILES_INPUT_H

#include "report.h"

/* Returns its bytes and a terminator, for the caller to free; or NULL. A pipe works too, up to 4 GiB. */
char *input_read(const char *name, size_t *length, failure *why);

/* Up to `size` bytes from the start of an ordinary file, to tell what it is. Returns how many: 0 for anything else, as
 * a pipe would lose them. The file does not become one of the run's inputs. */
size_t input_peek(const char *name, char *bytes, size_t size);

#endif
