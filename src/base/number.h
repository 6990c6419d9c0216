/* Numbers to and from text, exactly, whatever the locale. */
#ifndef ROAM_BASE_NUMBER_H
#define ROAM_BASE_NUMBER_H

#include "base/span.h"

enum { RM_NUMBER_SIZE = 32 };

/* Reads a whole word such as 12, +1, -.5 or 1e-3, correctly rounded. False for anything else, or for overflow. */
bool rm_read_number(rm_span word, double *value);

/* Writes the shortest text that reads back as `value`, with a terminator, and returns its length. */
size_t rm_write_number(double value, char text[RM_NUMBER_SIZE]);

#endif
