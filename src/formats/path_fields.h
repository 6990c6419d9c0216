/* The cells of a table, however a person, a script or a spreadsheet has saved it. */
#ifndef ROAM_FORMATS_PATH_FIELDS_H
#define ROAM_FORMATS_PATH_FIELDS_H

#include "base/span.h"

enum { RM_MOST_FIELDS = 256 };

typedef struct rm_fields {
    int32_t count;   /* without the empty ones at the end; above RM_MOST_FIELDS if the rest did not fit */
    int32_t cells;   /* with them */
    bool is_comment; /* the whole line is one, and these are its words */
    rm_span at[RM_MOST_FIELDS];
} rm_fields;

/* Splits a line at its bars, semicolons, commas, tabs or blanks, and takes off quotes and a comment. */
void rm_split_fields(rm_span line, rm_fields *fields);

/* Also takes a decimal comma, and a typographer's minus. `mark` is set to the '.' or ',' that it has, or to 0. */
bool rm_read_field(rm_span field, double *value, char *mark);

/* How many numbers a line holds, whatever stands between them; up to RM_MOST_FIELDS. */
int32_t rm_count_numbers(rm_span line);

/* Whether a text is UTF-16: by its byte order mark or, without one, by the zeros in its first two characters. */
bool rm_is_utf16(rm_span text);

/* Writes it as UTF-8, which takes up to one and a half times the room, and returns that. */
rm_span rm_utf16_to_utf8(rm_span text, char *room);

#endif
