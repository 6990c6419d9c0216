/* Making text of a file's bytes, and of a number. The bytes are UTF-8, or UTF-16 if they begin with its byte-order
 * mark, and the text is UTF-8 with no mark. */
#ifndef APP_FILES_TEXT_H
#define APP_FILES_TEXT_H

#include "report.h"

/* As input_read, for a file of text. */
char *text_read(const char *name, size_t *length, failure *why);

/* Its steps, for a reader that takes a large file a piece at a time. A zero must follow the bytes. */
bool text_is_utf16(const char *bytes);
const char *text_skip_mark(const char *bytes);

/* Returns the text, for the caller to free, and changes `length` to its length; or NULL and a cause. */
char *text_from_utf16(char *bytes, size_t *length, const char **cause);

enum { EXACT_NUMBER_SIZE = 32 };

/* Digits that read back as the same number. Returns `text`. */
const char *exact_number(double value, char text[EXACT_NUMBER_SIZE]);

#endif
