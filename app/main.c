#include "report.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--version") == 0) return puts("roam " ROAM_VERSION) < 0;
    return report(STATUS_USAGE, "unknown command");
}
