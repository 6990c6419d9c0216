#include "support/check.h"

void check_order(double low, double high, const char *claim, const char *file, int line) {
    if (low <= high) return;
    print_error("%s does not hold: %.17g, %.17g\n", claim, low, high);
    _fail(file, line);
}

void check_near(double value, double wanted, double tolerance, const char *name, const char *file, int line) {
    if (fabs(value - wanted) <= tolerance) return;
    print_error("%s is %.17g, not within %g of %.17g\n", name, value, tolerance, wanted);
    _fail(file, line);
}

double random_in(uint64_t *seed, double low, double high) {
    /* SplitMix64 */
    uint64_t bits = *seed += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return low + (high - low) * ldexp((double)((bits ^ (bits >> 31)) >> 11), -53);
}

roam_vec3 random_direction(uint64_t *seed) {
    const double y = random_in(seed, -1, 1), angle = random_in(seed, 0, 2 * ROAM_PI);
    return roam_vec(sqrt(1 - y * y) * cos(angle), y, sqrt(1 - y * y) * sin(angle));
}
