#include "base/text.h"

#include "base/number.h"

#include <string.h>

enum { LONGEST_QUOTE = 60 };

rm_text rm_text_in(char *buffer, size_t capacity) {
    if (!buffer) capacity = 0;
    if (capacity > 0) buffer[0] = '\0';
    return (rm_text){buffer, capacity, 0};
}

void rm_put(rm_text *text, rm_span piece) {
    if (text->length + 1 < text->capacity && piece.length > 0) {
        const size_t room = text->capacity - 1 - text->length;
        const size_t copied = piece.length < room ? piece.length : room;
        memcpy(text->buffer + text->length, piece.start, copied);
        text->buffer[text->length + copied] = '\0';
    }
    text->length += piece.length;
}

static void put_number(rm_text *text, double value) {
    char digits[RM_NUMBER_SIZE];
    const size_t length = rm_write_number(value, digits);
    rm_put(text, (rm_span){digits, length});
}

static void put_quoted(rm_text *text, rm_span word) {
    size_t shown = word.length < LONGEST_QUOTE ? word.length : LONGEST_QUOTE;
    while (shown > 0 && shown < word.length && (word.start[shown] & 0xc0) == 0x80) shown--; /* keep UTF-8 whole */
    rm_put(text, rm_span_of("'"));
    for (size_t i = 0; i < shown; i++) {
        const bool is_control = (unsigned char)word.start[i] < ' ' || word.start[i] == 0x7f;
        rm_put(text, (rm_span){is_control ? "?" : word.start + i, 1});
    }
    rm_put(text, rm_span_of(shown < word.length ? "...'" : "'"));
}

void rm_print_list(rm_text *text, const char *format, va_list arguments) {
    rm_span rest = rm_span_of(format);
    for (rm_put(text, rm_take_until(&rest, '%')); rest.length > 0; rm_put(text, rm_take_until(&rest, '%'))) {
        if (rm_take_prefix(&rest, "s"))
            rm_put(text, rm_span_of(va_arg(arguments, const char *)));
        else if (rm_take_prefix(&rest, "d"))
            put_number(text, (double)va_arg(arguments, int));
        else if (rm_take_prefix(&rest, "g"))
            put_number(text, va_arg(arguments, double));
        else if (rm_take_prefix(&rest, "w"))
            put_quoted(text, va_arg(arguments, rm_span));
    }
}

void rm_print(rm_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rm_print_list(text, format, arguments);
    va_end(arguments);
}

int32_t rm_fail(roam_problem *problem, int32_t code, int64_t line, const char *format, ...) {
    if (!problem) return code;
    problem->line = line;
    rm_text cause = rm_text_in(problem->cause, sizeof problem->cause);
    va_list arguments;
    va_start(arguments, format);
    rm_print_list(&cause, format, arguments);
    va_end(arguments);
    return code;
}

int32_t rm_fail_unknown(roam_problem *problem, const char *what, const rm_guess *guess, const char *where) {
    const char *format = guess->best ? "unknown %s %w%s; did you mean '%s'?" : "unknown %s %w%s";
    return rm_fail(problem, ROAM_ERROR_TEXT, 0, format, what, guess->word, where, guess->best);
}
