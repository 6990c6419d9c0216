#include "info.h"
#include "path_command.h"
#include "replay.h"
#include "report.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} commands[] = {{"info", info_command}, {"path", path_command}, {"replay", replay_command}};

int main(int argc, char **argv) {
    for (size_t i = 0; argc > 1 && i < sizeof commands / sizeof *commands; i++)
        if (strcmp(argv[1], commands[i].name) == 0) return commands[i].run(argc - 1, argv + 1);
    if (argc == 2 && strcmp(argv[1], "--version") == 0) return puts("roam " ROAM_VERSION) < 0;
    return report(STATUS_USAGE, "unknown command");
}
