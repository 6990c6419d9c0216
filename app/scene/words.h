/* The words and numbers in a line of a model file. No locale has a say. */
#ifndef APP_SCENE_WORDS_H
#define APP_SCENE_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool word_is_blank(char c) {
    return c != '\0' && (unsigned char)c <= ' ';
}

static inline bool word_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Whether a word stops here: at a blank, a comment or the end of the line. */
static inline bool word_stops(const char *at) {
    return (unsigned char)*at <= ' ' || *at == '#';
}

static inline const char *word_skip_blanks(const char *at) {
    while (word_is_blank(*at)) at++;
    return at;
}

/* Skips blanks, and says whether anything but a comment is left. */
static inline bool word_follows(const char **at) {
    *at = word_skip_blanks(*at);
    return !word_stops(*at);
}

size_t word_length(const char *at);

/* For a line that ends in a name, where a comment's "#" must stand alone: 3ds Max writes "Material #25". */
void word_cut_comment(char *line);

/* Whether these letters are a word of a list, whatever the case. Each word of the list has a space after it. */
bool word_is_listed(const char *at, size_t length, const char *list);
/* How much of a word to quote in a message. */
int word_shown_length(const char *at);

/* Each of these moves on past the next word if that is what it asks for, and otherwise just past the blanks. */

/* `keyword` is in lower case, and the word may be in either. */
bool word_take(const char **at, const char *keyword);

/* A decimal number, with a point or a comma, to within a few units in its last place; or any C library's way of
 * printing NaN or infinity, which gives NaN. */
bool word_number(const char **at, double *value);

/* Reads a sign and digits, whatever follows them. A huge number comes out as some other huge number. */
static inline bool word_integer(const char **at, int64_t *value) {
    const char *c = *at + (**at == '-' || **at == '+');
    if (!word_is_digit(*c)) return false;
    int64_t size = 0;
    for (; word_is_digit(*c); c++)
        if (size < INT64_MAX / 100) size = size * 10 + (*c - '0');
    *value = **at == '-' ? -size : size;
    *at = c;
    return true;
}

#endif
