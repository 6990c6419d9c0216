/* Replays the reference traces that it is given, on a platform that has no cmocka. */
#include "support/reference.h"

#include <stdio.h>

int main(int argc, char **argv) {
    int failed = 0;
    for (int i = 1; i < argc; i++) {
        reference_result result;
        if (reference_check(argv[i], &result)) continue;
        printf("%s: %s\n", argv[i], result.fault);
        failed++;
    }
    printf("%d passed, %d failed\n", argc - 1 - failed, failed);
    return argc > 1 && failed == 0 ? 0 : 1;
}
