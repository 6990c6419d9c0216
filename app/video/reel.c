#include "video/reel.h"

#include "files/output.h"
#include "scene/files.h"
#include "video/png_file.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct reel {
    const char *name;
    picture_size size;
    int64_t count;
    encoder *coder; /* NULL for PNGs */
};

/* The first "%d" or "%04d" after the last slash, or NULL. */
static const char *find_number(const char *name) {
    const char *const slash = strrchr(name, '/');
    for (const char *at = strchr(slash ? slash : name, '%'); at; at = strchr(at + 1, '%')) {
        const size_t digits = strspn(at + 1, "0123456789");
        if (digits <= 2 && at[1 + digits] == 'd') return at;
    }
    return NULL;
}

static const char *name_frame(const char *name, int64_t index, char numbered[2 * PATH_MAX]) {
    const char *const number = reel_kind_of(name) == REEL_SERIES ? find_number(name) : NULL;
    if (!number) return name;
    char *letter;
    const int width = (int)strtol(number + 1, &letter, 10);
    snprintf(numbered, 2 * (size_t)PATH_MAX, "%.*s%0*" PRId64 "%s", (int)(number - name), name, width, index,
             letter + 1);
    return numbered;
}

reel_kind reel_kind_of(const char *name) {
    if (file_has_extension(name, ".png")) return find_number(name) ? REEL_SERIES : REEL_STILL;
    if (file_has_extension(name, ".gif")) return REEL_GIF;
    return file_has_extension(name, ".mp4") || file_has_extension(name, ".webm") ? REEL_VIDEO : REEL_UNKNOWN;
}

/* Opening a named pipe would use up its reader. */
bool reel_check(const char *name, failure *why) {
    char numbered[2 * PATH_MAX];
    const char *const first = name_frame(name, 0, numbered);
    struct stat old;
    if (stat(first, &old) == 0 && S_ISFIFO(old.st_mode)) return true;
    output *const trial = output_begin(first, why);
    const bool is_writable = trial != NULL;
    output_abandon(trial);
    return is_writable;
}

reel *reel_begin(const char *name, const video_plan *plan, failure *why) {
    const reel_kind kind = reel_kind_of(name);
    const video_format format = kind == REEL_GIF                   ? VIDEO_GIF
                                : file_has_extension(name, ".mp4") ? VIDEO_MP4
                                                                   : VIDEO_WEBM;
    const bool is_video = kind == REEL_GIF || kind == REEL_VIDEO;
    encoder *const coder = is_video ? encoder_start(name, format, plan, why) : NULL;
    if (is_video && !coder) return NULL;
    reel *const frames = malloc(sizeof *frames);
    if (frames) {
        *frames = (reel){name, plan->size, 0, coder};
    } else {
        encoder_abandon(coder);
        fail_with(why, "out of memory");
    }
    return frames;
}

bool reel_add(reel *frames, const uint8_t *rgba, failure *why) {
    if (frames->coder) return encoder_add(frames->coder, rgba, why);
    char numbered[2 * PATH_MAX];
    return png_file_save(name_frame(frames->name, frames->count++, numbered), rgba, frames->size, why);
}

bool reel_finish(reel *frames, failure *why) {
    const bool is_finished = !frames->coder || encoder_finish(frames->coder, why);
    free(frames);
    return is_finished;
}

void reel_abandon(reel *frames) {
    if (frames) encoder_abandon(frames->coder);
    free(frames);
}
