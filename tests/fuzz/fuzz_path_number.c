/* Numbers must read as the C library reads them, and be written so that they read back. */
#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void check_written(double value) {
    char text[RM_NUMBER_SIZE];
    double again;
    const size_t length = rm_write_number(value, text);
    if (!isfinite(value)) return;
    if (!rm_read_number((rm_span){text, length}, &again) || again != value || strtod(text, NULL) != value) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    double value = 0;
    if (size >= sizeof value) memcpy(&value, data, sizeof value);
    check_written(value);

    char *const text = calloc(size + 1, 1), *end;
    if (!text) abort();
    memcpy(text, data, size);
    const double wanted = strtod(text, &end);
    const bool is_number = size > 0 && strspn(text, "0123456789+-.eE") == size && !*end && isfinite(wanted);
    if (rm_read_number((rm_span){(const char *)data, size}, &value) != is_number) abort();
    if (is_number && value != wanted) abort();
    if (is_number) check_written(value);
    free(text);
    return 0;
}
