/* Both directions rest on one exact operation: the whole part of n * 2^a * 5^b, and whether anything was dropped. */
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* No midpoint of two doubles has more than 768 digits, so the digits beyond can only break a tie. */
enum { DIGITS_THAT_MATTER = 800, WIDE_LIMBS = 96, LEAST_BINARY_EXPONENT = DBL_MIN_EXP - DBL_MANT_DIG };

typedef struct wide_number {
    int length;
    bool is_inexact;            /* the true value is greater, by less than 1 */
    uint32_t limbs[WIDE_LIMBS]; /* the least significant first */
} wide_number;

static void wide_set(wide_number *n, uint64_t value) {
    n->is_inexact = false;
    for (n->length = 0; value > 0; value >>= 32) n->limbs[n->length++] = (uint32_t)value;
}

static uint64_t wide_low_bits(const wide_number *n) {
    return (n->length > 0 ? n->limbs[0] : 0) | (n->length > 1 ? (uint64_t)n->limbs[1] << 32 : 0);
}

static void wide_multiply_add(wide_number *n, uint32_t factor, uint64_t carry) {
    for (int i = 0; i < n->length; i++, carry >>= 32) {
        carry += (uint64_t)n->limbs[i] * factor;
        n->limbs[i] = (uint32_t)carry;
    }
    if (carry > 0) n->limbs[n->length++] = (uint32_t)carry;
}

static void wide_divide(wide_number *n, uint32_t divisor) {
    uint64_t remainder = 0;
    for (int i = n->length - 1; i >= 0; i--) {
        const uint64_t part = remainder << 32 | n->limbs[i];
        n->limbs[i] = (uint32_t)(part / divisor);
        remainder = part % divisor;
    }
    if (n->length > 0 && n->limbs[n->length - 1] == 0) n->length--;
    if (remainder > 0) n->is_inexact = true;
}

/* The whole part of n * 2^twos * 5^fives, which must fit in 64 bits. */
static uint64_t wide_scaled(wide_number *n, int twos, int fives) {
    static const uint32_t five_to[] = {1,     5,      25,      125,     625,      3125,      15625,
                                       78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};
    for (int left = fives; left > 0; left -= 13) wide_multiply_add(n, five_to[left < 13 ? left : 13], 0);
    for (int left = twos; left > 0; left -= 31) wide_multiply_add(n, UINT32_C(1) << (left < 31 ? left : 31), 0);
    for (int left = -fives; left > 0; left -= 13) wide_divide(n, five_to[left < 13 ? left : 13]);
    for (int left = -twos; left > 0; left -= 31) wide_divide(n, UINT32_C(1) << (left < 31 ? left : 31));
    return wide_low_bits(n);
}

/* ---- Reading ---- */

/* digits * 10^exponent */
typedef struct decimal_number {
    wide_number digits;
    int digit_count; /* without leading zeros */
    int64_t exponent;
} decimal_number;

static bool is_decimal_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static const char *scan_sign(const char *at, const char *end, bool *is_negative) {
    *is_negative = at < end && *at == '-';
    return at < end && (*at == '-' || *at == '+') ? at + 1 : at;
}

static const char *scan_digits(const char *at, const char *end, bool is_fraction, decimal_number *number) {
    while (is_decimal_digit(at, end) && number->digit_count < DIGITS_THAT_MATTER) {
        uint32_t group = 0, factor = 1;
        for (; is_decimal_digit(at, end) && factor < 1000000000; at++, factor *= 10) {
            group = group * 10 + (uint32_t)(*at - '0');
            if (group > 0 || number->digit_count > 0) number->digit_count++;
            if (is_fraction) number->exponent--;
        }
        wide_multiply_add(&number->digits, factor, group);
    }
    for (; is_decimal_digit(at, end); at++) {
        if (*at != '0') number->digits.is_inexact = true;
        if (!is_fraction) number->exponent++;
    }
    return at;
}

/* Returns whether the rest of the word is nothing, or an exponent. */
static bool scan_exponent(const char *at, const char *end, decimal_number *number) {
    if (at == end) return true;
    if (*at != 'e' && *at != 'E') return false;
    bool is_negative;
    at = scan_sign(at + 1, end, &is_negative);
    if (at == end) return false;
    int64_t exponent = 0;
    for (; is_decimal_digit(at, end); at++)
        if (exponent < INT64_MAX / 100) exponent = exponent * 10 + (*at - '0');
    number->exponent += is_negative ? -exponent : exponent;
    return at == end;
}

static double nearest_double(decimal_number *number) {
    static const double ten_to[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const int64_t magnitude = number->digit_count + number->exponent;
    if (number->digit_count == 0 || magnitude < -324) return 0;
    if (magnitude > DBL_MAX_10_EXP + 1) return INFINITY;
    const int tens = (int)number->exponent;

    /* Two exact doubles, and so one rounding. */
    if (FLT_EVAL_METHOD == 0 && number->digit_count <= DBL_DIG && tens >= -22 && tens <= 22) {
        const double digits = (double)wide_low_bits(&number->digits);
        return tens < 0 ? digits / ten_to[-tens] : digits * ten_to[tens];
    }

    /* Scaled to between 2^57 and 2^62, it has bits to spare for rounding. */
    const int twos = 61 - (int)floor((double)magnitude * 3.321928094887362);
    uint64_t bits = wide_scaled(&number->digits, twos + tens, tens);
    bool beyond_half = number->digits.is_inexact, half = false;
    int exponent = -twos;
    for (; bits >> DBL_MANT_DIG > 0 || exponent < LEAST_BINARY_EXPONENT; bits >>= 1, exponent++) {
        beyond_half = beyond_half || half;
        half = bits & 1;
    }
    if (half && (beyond_half || (bits & 1))) bits++;
    return ldexp((double)bits, exponent);
}

bool rm_read_number(rm_span word, double *value) {
    if (word.length == 0) return false;
    const char *const end = word.start + word.length;
    decimal_number number;
    number.digit_count = 0;
    number.exponent = 0;
    wide_set(&number.digits, 0);

    bool is_negative;
    const char *const first = scan_sign(word.start, end, &is_negative);
    const char *at = scan_digits(first, end, false, &number);
    const bool has_point = at < end && *at == '.';
    if (has_point) at = scan_digits(at + 1, end, true, &number);
    if (at - first == (has_point ? 1 : 0) || !scan_exponent(at, end, &number)) return false;

    const double size = nearest_double(&number);
    if (isinf(size)) return false;
    *value = is_negative ? -size : size;
    return true;
}

/* ---- Writing ---- */

/* The fewest digits, times 10^exponent, that are nearer to a positive `value` than to its neighbours. */
static uint64_t shortest_digits(double value, int *exponent) {
    int twos;
    (void)frexp(value, &twos);
    twos = twos - DBL_MANT_DIG < LEAST_BINARY_EXPONENT ? LEAST_BINARY_EXPONENT : twos - DBL_MANT_DIG;
    const uint64_t mantissa = (uint64_t)ldexp(value, -twos);
    const bool gap_below_is_half = mantissa == UINT64_C(1) << (DBL_MANT_DIG - 1) && twos > LEAST_BINARY_EXPONENT;
    const bool wins_ties = mantissa % 2 == 0;

    /* Count in quarters of the gap, scaled so that a quarter is between 10 and 100. */
    twos -= 2;
    int tens = (int)floor(twos * 0.30102999566398120) - 1;
    wide_number n;
    wide_set(&n, 4 * mantissa - (gap_below_is_half ? 1 : 2));
    uint64_t least = wide_scaled(&n, twos - tens, -tens);
    if (n.is_inexact || !wins_ties) least++;
    wide_set(&n, 4 * mantissa + 2);
    uint64_t most = wide_scaled(&n, twos - tens, -tens);
    if (!n.is_inexact && !wins_ties) most--;
    wide_set(&n, 4 * mantissa);
    uint64_t digits = wide_scaled(&n, twos - tens, -tens);

    uint64_t dropped = 0;
    for (; (least + 9) / 10 <= most / 10; least = (least + 9) / 10, most /= 10, digits /= 10, tens++) {
        if (dropped > 0) n.is_inexact = true;
        dropped = digits % 10;
    }
    if (dropped > 5 || (dropped == 5 && (n.is_inexact || digits % 2 == 1))) digits++;
    *exponent = tens;
    return digits < least ? least : digits > most ? most : digits;
}

static int decimal_length(uint64_t digits) {
    int length = 1;
    for (uint64_t bound = 10; digits >= bound; bound *= 10) length++;
    return length;
}

/* Puts `count` digits, with leading zeros, and a point after the first `whole` if any follow. Returns the end. */
static char *put_decimal(char *at, uint64_t digits, int count, int whole) {
    char *const end = at + count + (whole < count ? 1 : 0);
    for (at = end; count > 0; digits /= 10) {
        *--at = (char)('0' + digits % 10);
        if (--count == whole) *--at = '.';
    }
    return end;
}

/* As in JavaScript, there is an exponent below 1e-6 and from 1e21 up. */
static char *put_magnitude(char *at, double value) {
    int exponent = 0;
    const uint64_t digits = value > 0 ? shortest_digits(value, &exponent) : 0;
    const int count = decimal_length(digits), whole = count + exponent;
    if (whole < -5 || whole > 21) {
        at = put_decimal(at, digits, count, 1);
        *at++ = 'e';
        if (whole < 1) *at++ = '-';
        const uint64_t power = (uint64_t)(whole < 1 ? 1 - whole : whole - 1);
        return put_decimal(at, power, decimal_length(power), 3);
    }
    if (whole < 1) return put_decimal(at, digits, 1 - exponent, 1);
    at = put_decimal(at, digits, count, whole);
    for (; exponent > 0; exponent--) *at++ = '0';
    return at;
}

size_t rm_write_number(double value, char text[RM_NUMBER_SIZE]) {
    char *at = text;
    if (signbit(value) && !isnan(value)) *at++ = '-';
    if (!isfinite(value)) {
        memcpy(at, isnan(value) ? "nan" : "inf", 4);
        return strlen(text);
    }
    at = put_magnitude(at, fabs(value));
    *at = '\0';
    return (size_t)(at - text);
}
