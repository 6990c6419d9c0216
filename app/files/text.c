#include "files/text.h"

#include "files/input.h"

#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool text_is_utf16(const char *bytes) {
    return strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0;
}

const char *text_skip_mark(const char *bytes) {
    while (strncmp(bytes, "\xef\xbb\xbf", 3) == 0) bytes += 3;
    return bytes;
}

char *text_from_utf16(char *bytes, size_t *length, const char **cause) {
    size_t left = *length, room = left / 2 * 3;
    char *const text = malloc(room + 1), *end = text;
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");
    const bool is_ready = text && (intptr_t)decoder != -1;
    const bool is_decoded = is_ready && iconv(decoder, &bytes, &left, &end, &room) != (size_t)-1;
    if ((intptr_t)decoder != -1) iconv_close(decoder);
    if (!is_decoded) {
        *cause = is_ready ? "its UTF-16 text is damaged or cut off" : "there is not enough memory";
        free(text);
        return NULL;
    }
    *end = '\0';
    *length = (size_t)(end - text);
    return text;
}

char *text_read(const char *name, size_t *length, failure *why) {
    char *text = input_read(name, length, why);
    if (text && text_is_utf16(text)) {
        char *const bytes = text;
        const char *cause = NULL;
        text = text_from_utf16(bytes, length, &cause);
        free(bytes);
        if (!text) fail_at(why, name, 0, "%s", cause);
    }
    const size_t mark = text ? (size_t)(text_skip_mark(text) - text) : 0;
    *length -= mark;
    return mark > 0 ? memmove(text, text + mark, *length + 1) : text;
}

const char *exact_number(double value, char text[EXACT_NUMBER_SIZE]) {
    snprintf(text, EXACT_NUMBER_SIZE, "%.15g", value);
    if (strtod(text, NULL) != value) snprintf(text, EXACT_NUMBER_SIZE, "%.17g", value);
    return text;
}
