/* cmocka, with assertions on doubles and a seeded source of random numbers. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <roam/math.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* All of these fail on NaN. */
#define assert_at_most(value, limit) check_order((value), (limit), #value " <= " #limit, __FILE__, __LINE__)
#define assert_at_least(value, limit) check_order((limit), (value), #limit " <= " #value, __FILE__, __LINE__)
#define assert_near(a, b, tolerance) check_near((a), (b), (tolerance), #a, __FILE__, __LINE__)
#define assert_vec_near(a, b, tolerance) assert_at_most(roam_distance((a), (b)), tolerance)

void check_order(double low, double high, const char *claim, const char *file, int line);
void check_near(double value, double wanted, double tolerance, const char *name, const char *file, int line);

/* Uniform from `low` up to `high`. */
double random_in(uint64_t *seed, double low, double high);
roam_vec3 random_direction(uint64_t *seed);

#endif
