#include "commands/render_job.h"

#include "commands/lens_options.h"
#include "video/frame_names.h"
#include "video/npy_file.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

#define MOST_FRAMES 1e7

bool schedule_plan(schedule *times, const render_options *options, double duration, bool loops, failure *why) {
    const double start = fmax(options->start, 0);
    if (start > duration && options->seconds < 0)
        return fail_with(why, "--at %g is past the end, which is at %g s", start, duration);
    const double span = options->seconds >= 0 ? options->seconds : loops ? duration : duration - start;
    const bool leaves_end = loops || options->seconds >= 0;
    double count = leaves_end ? fmax(1, ceil(span * options->fps - FRAME_ROUNDING))
                              : floor(span * options->fps + FRAME_ROUNDING) + 1;
    if (frames_format_of(options->output) == FRAMES_STILL) count = 1;
    if (count > MOST_FRAMES)
        return fail_with(why, "%g s at %g frames a second is more than %.0f frames", span, options->fps, MOST_FRAMES);
    *times = (schedule){start, options->fps, (int64_t)count, leaves_end && span > 0 ? span : count / options->fps};
    return true;
}

/* ---- Loading ---- */

typedef struct load_task {
    struct session *session;
    const char *model;
    progress meter;
    sem_t started;
    bool has_signalled, is_loaded;
    failure why;
} load_task;

static void signal_start(load_task *task) {
    if (!task->has_signalled) sem_post(&task->started);
    task->has_signalled = true;
}

static void note_progress(void *user, double share) {
    load_task *const task = user;
    signal_start(task);
    progress_show(&task->meter, share);
}

static void *load(void *user) {
    load_task *const task = user;
    task->is_loaded = session_load(task->session, task->model, 0, &task->why);
    progress_end(&task->meter);
    signal_start(task);
    return NULL;
}

static bool open_gl(render_job *job, failure *why) {
    if (!job->gl) job->gl = headless_open(why);
    if (!job->gl) return false;
    session_renderer_destroy(job->renderer);
    job->renderer = session_renderer_create(why);
    return job->renderer != NULL;
}

/* OpenGL starts at the load's first progress: by then an importer has forked, which is unsafe while a driver loads. */
static bool load_while_gl_opens(render_job *job, load_task *task, failure *why) {
    pthread_t loader;
    sem_init(&task->started, 0, 0);
    const bool has_thread = pthread_create(&loader, NULL, load, task) == 0;
    if (!has_thread) load(task);
    while (sem_wait(&task->started) != 0 && errno == EINTR) continue;
    const bool is_open = open_gl(job, why);
    if (has_thread) pthread_join(loader, NULL);
    sem_destroy(&task->started);
    if (!task->is_loaded) *why = task->why;
    return task->is_loaded && is_open;
}

struct session *render_job_open_session(render_job *job, const session_options *wanted, int *status, failure *why) {
    load_task task = {.model = wanted->model, .meter = progress_begin("loading")};
    const picture_size size = job->options->size;
    const session_host host = {.width = size.width, .height = size.height, .progress = note_progress, .user = &task};
    task.session = session_create(wanted, &host, why);
    if (task.session && load_while_gl_opens(job, &task, why)) return task.session;
    *status = task.session ? STATUS_FAILED : STATUS_USAGE;
    session_destroy(task.session);
    return NULL;
}

/* ---- Drawing ---- */

bool render_job_resize(render_job *job, picture_size size, failure *why) {
    void *const pixels = realloc(job->pixels, 4 * (size_t)size.width * (size_t)size.height);
    if (!pixels) return fail_with(why, "out of memory for %d x %d pixels", size.width, size.height);
    job->pixels = pixels;
    job->size = size;
    if (job->writer) frame_writer_resize(job->writer, size);
    return true;
}

static bool check_depth_names(const char *name, int64_t count, failure *why) {
    if (count > 1 && !frame_name_is_numbered(name))
        return fail_at(why, name, 0,
                       "there are %" PRId64 " depth maps, so the name needs a number, as in depth-%%04d.npy", count);
    return frame_names_check(name, count, FILE_NPY, why);
}

bool render_job_begin(render_job *job, const schedule *times, failure *why) {
    const render_options *const options = job->options;
    if ((!job->pixels && !render_job_resize(job, options->size, why)) ||
        (options->depth && !check_depth_names(options->depth, times->count, why)))
        return false;
    if (options->given_size.width == 0) lens_warn_of_size(options->lens, job->size);
    job->writer = frame_writer_begin(
        options->output, &(video_plan){job->size, times->fps, times->count, times->seconds, options->colours}, why);
    job->count = times->count;
    job->meter = progress_begin("rendering");
    return job->writer != NULL;
}

static bool add_depth_map(render_job *job, const struct session *session, double pixel_scale, failure *why) {
    const char *const name = job->options->depth;
    char numbered[2 * PATH_MAX];
    if (!session_renderer_draw_depths(job->renderer, session, &job->out, pixel_scale, job->pixels, why) ||
        !npy_file_save(frame_name(name, job->drawn, numbered), job->pixels, job->size, why))
        return false;
    if (job->drawn + 1 == job->count && frame_name_is_numbered(name) &&
        access(frame_name(name, job->count, numbered), F_OK) == 0)
        report_warning("%s is not a part of this series, which ends before it", numbered);
    return true;
}

bool render_job_add_frame(render_job *job, const struct session *session, failure *why) {
    const render_options *const options = job->options;
    const double pixel_scale = fmax(1, job->size.height / 720.0);
    if (!target_begin(&job->out, job->size.width, job->size.height, options->session.samples, why) ||
        !session_renderer_draw(job->renderer, session, &job->out, pixel_scale, NULL, why))
        return false;
    target_read(&job->out, job->pixels);
    if (!frame_writer_add(job->writer, job->pixels, why) ||
        (options->depth && !add_depth_map(job, session, pixel_scale, why)))
        return false;
    if (++job->drawn < job->count) {
        progress_show(&job->meter, (double)job->drawn / (double)job->count);
        return true;
    }
    frame_writer *const whole = job->writer;
    job->writer = NULL;
    return frame_writer_finish(whole, why);
}

void render_job_release(render_job *job) {
    progress_end(&job->meter);
    frame_writer_abandon(job->writer);
    free(job->pixels);
    target_release(&job->out);
    session_renderer_destroy(job->renderer);
    headless_close(job->gl);
}
