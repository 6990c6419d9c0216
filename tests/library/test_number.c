/* The C library is the reference. */
#include "base/number.h"
#include "support/check.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double any_double(uint64_t *seed) {
    return ldexp(random_in(seed, -1, 1), (int)random_in(seed, -1075, 1024));
}

static void assert_reads_like_strtod(const char *text) {
    const double wanted = strtod(text, NULL);
    double value = 0;
    if (rm_read_number(rm_span_of(text), &value) != (bool)isfinite(wanted)) fail_msg("%s: wrong verdict", text);
    if (isfinite(wanted) && (value != wanted || !signbit(value) != !signbit(wanted)))
        fail_msg("%s: %a, not %a", text, value, wanted);
}

static int significant_digits(const char *text) {
    int count = 0, kept = 0;
    for (; *text && *text != 'e'; text++) {
        if (*text < '0' || (*text == '0' && count == 0)) continue;
        count++;
        if (*text != '0') kept = count;
    }
    return kept;
}

static void assert_written_shortest(double value) {
    char text[RM_NUMBER_SIZE], shorter[40];
    const size_t length = rm_write_number(value, text);
    assert_int_equal(length, strlen(text));
    if (strtod(text, NULL) != value) fail_msg("%a was written as %s", value, text);
    assert_reads_like_strtod(text);
    const int digits = significant_digits(text);
    if (digits < 2) return;
    snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
    if (strtod(shorter, NULL) == value) fail_msg("%s is shorter than %s", shorter, text);
}

static void reads_hard_cases(void **state) {
    (void)state;
    char cases[] = "0 -0 +1 -.5 5. 1e-3 1E+3 007 0.000 0e999999999999999999999 1e-999999999999999999999 1e23 8.41e21 "
                   "9007199254740993 9007199254740993.0000000000000000000000001 9007199254740995 1305031098.6659 "
                   "2.2250738585072011e-308 2.2250738585072014e-308 4.9e-324 2.4703282292062327e-324 9.9e-325 "
                   "2.4703282292062328e-324 1.7976931348623158e308 1.7976931348623159e308 1e309 1e99999999999999999999";
    for (const char *word = strtok(cases, " "); word; word = strtok(NULL, " ")) assert_reads_like_strtod(word);
}

static void refuses_what_is_not_a_number(void **state) {
    (void)state;
    const char *const words[] = {"",      "-",   "+",  ".",  "-.",  "e1",  ".e1", "1e",   "1e+", "1e1.5",
                                 "1.2.3", "1,5", " 1", "1 ", "--1", "nan", "inf", "0x10", "1f"};
    double value = 7;
    for (size_t i = 0; i < COUNT(words); i++) assert_false(rm_read_number(rm_span_of(words[i]), &value));
    assert_near(value, 7, 0);
}

static void reads_any_number_of_digits(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 30000; i++) {
        char text[64];
        snprintf(text, sizeof text, "%.*e", i % 25, i % 2 ? any_double(&seed) : random_in(&seed, -1000, 1000));
        assert_reads_like_strtod(text);
    }
}

static void rounds_midpoints_by_their_last_digit(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 1500; i++) {
        const double low = i < 20 ? i * DBL_TRUE_MIN : any_double(&seed);
        char text[1100];
        snprintf(text, sizeof text, "%.1000Le", ((long double)low + nextafter(low, DBL_MAX)) / 2);
        assert_reads_like_strtod(text);
        strchr(text, 'e')[-1] = '1';
        assert_reads_like_strtod(text);
    }
}

static void writes_plainly(void **state) {
    (void)state;
    const struct {
        double value;
        const char *text;
    } cases[] = {{0, "0"},
                 {-0.0, "-0"},
                 {1200, "1200"},
                 {0.1, "0.1"},
                 {-12.5, "-12.5"},
                 {1e-6, "0.000001"},
                 {1.5e-7, "1.5e-7"},
                 {1e20, "100000000000000000000"},
                 {1e23, "1e23"},
                 {DBL_TRUE_MIN, "5e-324"},
                 {0.1 + 0.2, "0.30000000000000004"},
                 {1305031098.6659, "1305031098.6659"},
                 {DBL_MAX, "1.7976931348623157e308"},
                 {-INFINITY, "-inf"},
                 {NAN, "nan"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[RM_NUMBER_SIZE];
        rm_write_number(cases[i].value, text);
        assert_string_equal(text, cases[i].text);
    }
}

static void writes_the_shortest_text_that_reads_back(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int power = -1074; power < 1024; power++) {
        assert_written_shortest(ldexp(1, power));
        assert_written_shortest(nextafter(ldexp(1, power), 0));
    }
    for (int i = 0; i < 20000; i++) {
        assert_written_shortest(any_double(&seed));
        assert_written_shortest(round(random_in(&seed, -1e9, 1e9)) / pow(10, i % 16));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_hard_cases),
        cmocka_unit_test(refuses_what_is_not_a_number),
        cmocka_unit_test(reads_any_number_of_digits),
        cmocka_unit_test(rounds_midpoints_by_their_last_digit),
        cmocka_unit_test(writes_plainly),
        cmocka_unit_test(writes_the_shortest_text_that_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
