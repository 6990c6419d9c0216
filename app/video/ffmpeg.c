#include "video/ffmpeg.h"

#include "files/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_HELD_BYTES 1e9 /* to share one palette, ffmpeg holds all of a GIF's frames */
#define TO_VIDEO_COLOURS "scale=out_color_matrix=bt709,format=yuv420p"
#define VIDEO_COLOUR_TAGS "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"

enum { MOST_WORDS = 64, LONGEST_OPTIONS = 512 };

struct encoder {
    const char *name;
    output *file;
    size_t frame_bytes;
    pid_t child;      /* 0 once it has been waited for */
    int frames;       /* its stdin, or -1 */
    FILE *complaints; /* its stderr: a file and not a pipe, so that it can never be kept waiting */
};

/* ---- The command ---- */

static void describe_gif(const video_plan *plan, char *text, size_t size) {
    const bool shares = 4.0 * plan->size.width * plan->size.height * (double)plan->frames <= MOST_HELD_BYTES;
    snprintf(text, size,
             "-vf split[a][b];[a]palettegen=max_colors=%d:stats_mode=%s[p];[b][p]paletteuse=dither=%s:new=%d -f gif",
             plan->colours > 0 ? plan->colours : 256, shares ? "full" : "single",
             plan->colours > 0 ? "none" : "bayer:bayer_scale=4", !shares);
}

static void describe(video_format format, const video_plan *plan, char text[LONGEST_OPTIONS]) {
    const size_t used =
        (size_t)snprintf(text, LONGEST_OPTIONS,
                         "ffmpeg -v error -xerror -y -f rawvideo -pix_fmt rgba -s %dx%d -framerate %.9g -i pipe:0 ",
                         plan->size.width, plan->size.height, plan->fps);
    if (format == VIDEO_GIF)
        describe_gif(plan, text + used, LONGEST_OPTIONS - used);
    else
        snprintf(text + used, LONGEST_OPTIONS - used, "-vf " TO_VIDEO_COLOURS " " VIDEO_COLOUR_TAGS " %s",
                 format == VIDEO_MP4 ? "-c:v libx264 -crf 18 -preset fast -movflags +faststart -f mp4"
                                     : "-c:v libvpx-vp9 -crf 28 -b:v 0 -cpu-used 5 -row-mt 1 -f webm");
}

/* Returns 0 or an errno. Its stdout is ours, for a name such as /dev/stdout. */
static int spawn(encoder *coder, char *options, int frames_end) {
    char target[PATH_MAX + 8], *words[MOST_WORDS + 2], *rest = NULL;
    int count = 0;
    for (char *word = strtok_r(options, " ", &rest); word && count < MOST_WORDS; word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    snprintf(target, sizeof target, "file:%s", output_temporary_name(coder->file));
    words[count++] = target;
    words[count] = NULL;

    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error != 0) return error;
    error = posix_spawn_file_actions_adddup2(&actions, frames_end, STDIN_FILENO);
    if (error == 0) error = posix_spawn_file_actions_adddup2(&actions, fileno(coder->complaints), STDERR_FILENO);
    if (error == 0) error = posix_spawnp(&coder->child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) coder->child = 0;
    output_set_writer(coder->file, coder->child);
    return error;
}

static int launch(encoder *coder, char *options) {
    int ends[2];
    coder->complaints = tmpfile();
    if (!coder->complaints || pipe2(ends, O_CLOEXEC) != 0) return errno;
    coder->frames = ends[1];
#ifdef F_SETPIPE_SZ
    fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);
#endif
    const int error = spawn(coder, options, ends[0]);
    close(ends[0]);
    signal(SIGPIPE, SIG_IGN);
    return error;
}

encoder *encoder_start(const char *name, video_format format, const video_plan *plan, failure *why) {
    encoder *const coder = malloc(sizeof *coder);
    if (!coder) {
        fail_with(why, "out of memory");
        return NULL;
    }
    *coder =
        (encoder){name, output_begin(name, why), 4 * (size_t)plan->size.width * (size_t)plan->size.height, 0, -1, NULL};
    char options[LONGEST_OPTIONS];
    describe(format, plan, options);
    const int error = coder->file ? launch(coder, options) : 0;
    if (coder->file && error == 0) return coder;
    if (error == ENOENT)
        fail_at(why, name, 0,
                "a video needs ffmpeg, which is not installed; without it, write a series such as %%04d.png");
    else if (error != 0)
        fail_at(why, name, 0, "cannot start ffmpeg: %s", strerror(error));
    encoder_abandon(coder);
    return NULL;
}

/* ---- Its end ---- */

/* Returns its status, as from waitpid. */
static int await(encoder *coder) {
    int status = 0;
    if (coder->frames >= 0) close(coder->frames);
    coder->frames = -1;
    while (coder->child > 0 && waitpid(coder->child, &status, 0) < 0 && errno == EINTR) continue;
    coder->child = 0;
    if (coder->file) output_set_writer(coder->file, 0);
    return status;
}

/* The first line names the cause, and the rest its consequences. "" if it said nothing. */
static void read_complaint(const encoder *coder, char *line, int size) {
    if (fseek(coder->complaints, 0, SEEK_SET) != 0 || !fgets(line, size, coder->complaints)) line[0] = '\0';
    line[strcspn(line, "\r\n")] = '\0';
}

static bool explain(const encoder *coder, int status, failure *why) {
    char line[400];
    read_complaint(coder, line, sizeof line);
    if (WIFSIGNALED(status))
        return fail_at(why, coder->name, 0, "ffmpeg was stopped (%s)", strsignal(WTERMSIG(status)));
    if (*line) return fail_at(why, coder->name, 0, "ffmpeg failed: %s", line);
    return fail_at(why, coder->name, 0, "ffmpeg ended with status %d before it had made the video",
                   WEXITSTATUS(status));
}

bool encoder_add(encoder *coder, const uint8_t *rgba, failure *why) {
    for (size_t done = 0; done < coder->frame_bytes;) {
        const ssize_t written = write(coder->frames, rgba + done, coder->frame_bytes - done);
        if (written < 0 && errno != EINTR) return explain(coder, await(coder), why);
        if (written > 0) done += (size_t)written;
    }
    return true;
}

static bool is_still_empty(const output *file) {
    struct stat made;
    return stat(output_temporary_name(file), &made) == 0 && S_ISREG(made.st_mode) && made.st_size == 0;
}

/* Some versions of ffmpeg exit with 0 after failing to write the end of the file, so any complaint is a failure. */
bool encoder_finish(encoder *coder, failure *why) {
    const int status = await(coder);
    char line[8];
    read_complaint(coder, line, sizeof line);
    bool is_made = (status == 0 && !*line && !is_still_empty(coder->file)) || explain(coder, status, why);
    if (is_made) {
        is_made = output_finish(coder->file, why);
        coder->file = NULL;
    }
    encoder_abandon(coder);
    return is_made;
}

void encoder_abandon(encoder *coder) {
    if (!coder) return;
    if (coder->child > 0) kill(coder->child, SIGKILL);
    await(coder);
    output_abandon(coder->file);
    if (coder->complaints) fclose(coder->complaints);
    free(coder);
}
