#include "scene/off.h"

#include "scene/store.h"
#include "scene/words.h"

#include <inttypes.h>
#include <string.h>

/* The next line that is neither blank nor a comment, or NULL. */
static const char *next_line(source *from) {
    const char *at = source_line(from);
    while (at && !word_follows(&at)) at = source_line(from);
    return at;
}

static bool take_count(source *from, const char **at, int64_t *count) {
    if (*at && !word_follows(at)) *at = next_line(from);
    return *at && word_integer(at, count) && *count >= 0;
}

bool off_check(source *from) {
    const char *at = source_begin_text(from) ? next_line(from) : NULL, *const magic = at ? strstr(at, "OFF") : NULL;
    const bool has_dimension = magic && magic > at && magic[-1] == 'n';
    if (magic) at = magic + strlen("OFF");
    int64_t dimension = 0, vertices = 0, faces = 0;
    if ((has_dimension && !take_count(from, &at, &dimension)) || !take_count(from, &at, &vertices) ||
        !take_count(from, &at, &faces))
        return !from->failed; /* Assimp says what is wrong with the header */
    if (vertices > SCENE_MOST_VERTICES) return source_fail(from, SCENE_TOO_MANY_VERTICES);
    if (faces > SCENE_MOST_TRIANGLES) return source_fail(from, SCENE_TOO_MANY_TRIANGLES);
    for (int64_t done = 0; done < vertices + faces; done++)
        if (!next_line(from))
            return source_fail(
                from, "it is cut off, or lacks a line for each of its %" PRId64 " vertices and %" PRId64 " faces",
                vertices, faces);
    from->line = 0;
    from->unterminated = false;
    return true;
}
