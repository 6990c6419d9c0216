#include "files/input.h"

#include "files/used_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A device such as /dev/zero never ends. */
#define LONGEST_STREAM UINT32_MAX

/* Returns 0 or an errno. Either way `bytes` is the caller's to free. */
static int read_to_end(int file, char **bytes, size_t *length) {
    struct stat status;
    if (fstat(file, &status) != 0) return errno;
    size_t capacity = 0;
    for (ssize_t got = -1; got != 0;) {
        if (*length == capacity) {
            if (!S_ISREG(status.st_mode) && capacity >= LONGEST_STREAM) return EFBIG;
            capacity = capacity > 0 ? 2 * capacity : (size_t)status.st_size + 4096;
            char *const grown = realloc(*bytes, capacity + 1);
            if (!grown) return ENOMEM;
            *bytes = grown;
        }
        got = read(file, *bytes + *length, capacity - *length);
        if (got < 0 && errno != EINTR) return errno;
        if (got > 0) *length += (size_t)got;
    }
    (*bytes)[*length] = '\0';
    return 0;
}

char *input_read(const char *name, size_t *length, failure *why) {
    char *bytes = NULL;
    *length = 0;
    const int file = open(name, O_RDONLY | O_CLOEXEC);
    const int error = file < 0 ? errno : used_files_add(name) ? read_to_end(file, &bytes, length) : ENOMEM;
    if (file >= 0) close(file);
    if (error == 0) return bytes;
    free(bytes);
    fail_at(why, name, 0, "cannot read it: %s", strerror(error));
    return NULL;
}

size_t input_peek(const char *name, char *bytes, size_t size) {
    FILE *const file = file_stamp_of(name).size > 0 ? fopen(name, "rbe") : NULL;
    if (!file) return 0;
    const size_t length = fread(bytes, 1, size, file);
    fclose(file);
    return length;
}
