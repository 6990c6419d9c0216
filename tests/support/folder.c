#include "support/folder.h"

#include "support/check.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int make_folder(void **state) {
    char *const name = strdup("/tmp/roam-test-XXXXXX");
    *state = name;
    return name && mkdtemp(name) ? chdir(name) : -1;
}

static int remove_entry(const char *name, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(name);
}

int remove_folder(void **state) {
    const int status = chdir("/") == 0 ? nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
    free(*state);
    return status;
}

int files_in_folder(void) {
    DIR *const folder = opendir(".");
    if (!folder) return -1;
    int count = -2;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

void put_file(const char *name, const char *text) {
    FILE *const file = fopen(name, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

const char *text_in_file(const char *name) {
    static char text[1 << 16];
    const int file = open(name, O_RDONLY);
    const ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    assert_true(length >= 0);
    text[length > 0 ? length : 0] = '\0';
    return text;
}

/* Points a stream at an open file, and returns the one that it had. */
static int swap_file(FILE *stream, int file) {
    fflush(stream);
    const int old = dup(fileno(stream));
    dup2(file, fileno(stream));
    close(file);
    return old;
}

/* Such as "rendering: 50%, 2 s left", which only a slow machine prints. */
static void drop_lines_of_progress(const char *name) {
    const char *line = text_in_file(name);
    FILE *const file = fopen(name, "w");
    assert_non_null(file);
    for (size_t length; *line; line += length) {
        length = strcspn(line, "\n");
        length += line[length] == '\n';
        char sign = 0;
        if (sscanf(line, "%*[a-z ]: %*[0-9]%c", &sign) != 1 || sign != '%') fwrite(line, 1, length, file);
    }
    assert_int_equal(fclose(file), 0);
}

int call_command(int (*command)(int argc, char **argv), const char *line) {
    char words[1024], *argv[64] = {0};
    int argc = 0;
    snprintf(words, sizeof words, "%s", line);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) argv[argc++] = word;
    const int out = swap_file(stdout, creat("out", 0600)), err = swap_file(stderr, creat("err", 0600));
    const int status = command(argc, argv);
    close(swap_file(stdout, out));
    close(swap_file(stderr, err));
    drop_lines_of_progress("err");
    return status;
}
