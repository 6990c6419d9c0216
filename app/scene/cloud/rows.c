#include "scene/cloud/rows.h"

#include "scene/words.h"

#include <limits.h>
#include <string.h>

bool row_is_split_by_commas(const char *row) {
    if (strpbrk(row, ";|")) return false;
    int words = 0;
    for (; word_follows(&row); row += word_length(row), words++)
        if (row[0] == ',' || row[word_length(row) - 1] == ',') return true;
    return words < 3;
}

const char *row_to_words(char *row, bool is_split_by_commas) {
    bool is_quoted = false;
    for (char *c = row; *c; c++) {
        is_quoted ^= *c == '"';
        if (*c == '"' || *c == ';' || *c == '|' || (*c == ',' && is_split_by_commas && !is_quoted)) *c = ' ';
    }
    const char *first = row;
    return word_follows(&first) && strncmp(first, "//", 2) != 0 ? first : NULL;
}

static size_t cell_length(const char *cell, char separator) {
    size_t length = 0;
    for (bool is_quoted = false; cell[length] && (is_quoted || cell[length] != separator); length++)
        is_quoted ^= cell[length] == '"';
    return length;
}

int row_count_cells(const char *row, char separator) {
    int count = 1;
    for (; *(row += cell_length(row, separator)) && count < INT_MAX; row++) count++;
    return count;
}

const char *row_take_cell(char **row, char separator) {
    char *const cell = *row, *const end = cell + cell_length(cell, separator);
    *row = *end ? end + 1 : end;
    *end = '\0';
    for (char *c = cell; c < end; c++)
        if (*c == '"') *c = ' ';
    return word_skip_blanks(cell);
}
