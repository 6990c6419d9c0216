/* Rows of numbers, as scanners and spreadsheets write them. */
#ifndef APP_SCENE_CLOUD_ROWS_H
#define APP_SCENE_CLOUD_ROWS_H

#include <stdbool.h>

/* Whether the commas of a file that has this row are between its cells, as in "1,2,3", and are not decimal marks, as in
 * "1,5 2,5 3,5". */
bool row_is_split_by_commas(const char *row);

/* Turns quotes and whatever is between the cells into blanks, so that scene/words.h can read them. Returns the first
 * cell; or NULL for a row with none, or a comment. */
const char *row_to_words(char *row, bool is_split_by_commas);

/* How many cells a row has between its separators, empty ones included. A separator in quotes does not count. */
int row_count_cells(const char *row, char separator);

/* Cuts the next such cell off a row, and turns its quotes into blanks. */
const char *row_take_cell(char **row, char separator);

#endif
