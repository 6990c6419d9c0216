#include "scene/words.h"

#include <math.h>
#include <string.h>
#include <strings.h>

size_t word_length(const char *at) {
    size_t length = 0;
    while ((unsigned char)at[length] > ' ') length++;
    return length;
}

bool word_is_listed(const char *at, size_t length, const char *list) {
    for (; *list; list = strchr(list, ' ') + 1)
        if (strncasecmp(list, at, length) == 0 && list[length] == ' ') return true;
    return false;
}

int word_shown_length(const char *at) {
    const size_t length = word_length(at);
    return length < 40 ? (int)length : 40;
}

bool word_take(const char **at, const char *keyword) {
    const char *c = *at = word_skip_blanks(*at);
    for (; *keyword; c++, keyword++)
        if ((*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c) != *keyword) return false;
    if (!word_stops(c)) return false;
    *at = c;
    return true;
}

/* `name` is past the sign. Older Microsoft libraries print "1.#QNAN", "1.#IND" and "1.#INF". */
static bool take_non_finite(const char **at, const char *name, double *value) {
    if (!word_take(&name, "nan") && !word_take(&name, "inf") && !word_take(&name, "infinity") &&
        strncasecmp(name, "nan(", 4) != 0 && strncmp(name, "1.#", 3) != 0)
        return false;
    *at += word_length(*at);
    *value = NAN;
    return true;
}

static double times_power_of_ten(double value, int64_t exponent) {
    static const double exact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (exponent <= 0 && exponent >= -22) return value / exact[-exponent];
    if (exponent > 0 && exponent <= 22) return value * exact[exponent];
    return value == 0 ? 0 : value * pow(10, (double)exponent);
}

/* strtod would take most of the time that a large file needs, and it follows the locale. */
bool word_number(const char **at, double *value) {
    const int64_t full = INT64_MAX / 10;
    const char *start = *at = word_skip_blanks(*at);
    const char *first = start + (*start == '-' || *start == '+'), *c = first;
    if (word_stops(first)) return false;
    int64_t digits = 0, exponent = 0;
    for (; word_is_digit(*c); c++) {
        if (digits < full)
            digits = digits * 10 + (*c - '0');
        else
            exponent++;
    }
    const bool has_fraction = (*c == '.' || *c == ',') && word_is_digit(c[1]);
    if (c == first ? !has_fraction : *c == '.' && c[1] == '#') return take_non_finite(at, first, value);
    if (has_fraction || *c == '.')
        for (c++; word_is_digit(*c); c++)
            if (digits < full) {
                digits = digits * 10 + (*c - '0');
                exponent--;
            }
    if (*c == 'e' || *c == 'E') {
        int64_t power = 0;
        c++;
        if (!word_integer(&c, &power)) return false;
        exponent += power;
    }
    if (!word_stops(c)) return false;
    *value = times_power_of_ten((double)(*start == '-' ? -digits : digits), exponent);
    *at = c;
    return true;
}

void word_cut_comment(char *line) {
    for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#')) {
        if (mark == line || !word_is_blank(mark[-1]) || (unsigned char)mark[1] > ' ') continue;
        while (mark > line && word_is_blank(mark[-1])) mark--;
        *mark = '\0';
        return;
    }
}
