#include "commands/render_trace.h"

#include "files/text.h"
#include "session/trace_lines.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_WAIT 0.5 /* s between frames; the camera would skip most of a long one */

/* ---- A first pass, which finds any bad line and the span of the frames before the drawing starts ---- */

typedef struct extent {
    bool has_frames;
    double first, last;
} extent;

static void note_frame(void *user, double time, const roam_shot *shot, const trace_state *state) {
    extent *const span = user;
    (void)shot, (void)state;
    *span = (extent){true, span->has_frames ? span->first : time, time};
}

/* The `frame` lines that are still to be added to the trace. */
typedef struct frame_lines {
    schedule times;
    int64_t next; /* picture */
    double last;  /* the time of the latest line */
} frame_lines;

/* A single picture shows where the recording ended. */
static bool plan_frames(const render_options *options, const char *text, size_t length, frame_lines *pending,
                        failure *why) {
    extent span = {0};
    schedule *const times = &pending->times;
    if (!trace_play(options->trace, text, length, (trace_listener){note_frame, &span}, why)) return false;
    if (!span.has_frames) return fail_at(why, options->trace, 0, "it has no 'frame' line");
    if (!schedule_plan(times, options, span.last - span.first, false, why)) return false;
    const bool shows_end = frames_format_of(options->output) == FRAMES_STILL && options->start < 0;
    times->start = shows_end ? span.last : span.first + times->start;
    pending->last = shows_end ? span.last : span.first;
    return true;
}

/* ---- The trace with a `frame` line for each picture, as its own may be uneven, and stop while nothing moves ---- */

/* The time that a line starts with, or below 0 for none. */
static double time_of(const char *line) {
    line += strspn(line, " \t");
    if (isspace((unsigned char)*line)) return -1; /* strtod would read on into the next line */
    char *end;
    const double time = strtod(line, &end);
    return end > line && isblank((unsigned char)*end) ? time : -1;
}

static void add_frames_before(FILE *out, frame_lines *pending, double time) {
    while (pending->next < pending->times.count) {
        const double picture_time = schedule_time(&pending->times, pending->next),
                     soonest = pending->last + LONGEST_WAIT;
        const double due = soonest > pending->last ? fmin(picture_time, soonest) : picture_time;
        if (due >= time) return;
        char digits[EXACT_NUMBER_SIZE];
        fprintf(out, "%s frame\n", exact_number(due, digits));
        pending->last = due;
        if (due == picture_time) pending->next++;
    }
}

static char *with_frames(const char *text, size_t *length, frame_lines *pending) {
    const char *const end = text + *length;
    char *whole = NULL;
    FILE *const out = open_memstream(&whole, length);
    if (!out) return NULL;
    for (const char *line = text, *stop = text; line < end; line = ++stop) {
        while (stop < end && *stop != '\n' && *stop != '\r') stop++;
        add_frames_before(out, pending, time_of(line));
        fwrite(line, 1, (size_t)(stop - line), out);
        fputc('\n', out);
    }
    add_frames_before(out, pending, INFINITY);
    const bool has_failed = ferror(out);
    if (fclose(out) == 0 && !has_failed) return whole;
    free(whole);
    return NULL;
}

/* ---- The second pass, which draws ---- */

typedef struct trace_rendering {
    render_job *job;
    schedule times;
    struct session *session;
    int32_t model_count; /* the trace's, at the latest frame */
    size_t switch_count; /* how many of that model's switches it has had */
    int status;
    failure *why;
} trace_rendering;

/* The trace's clips and head bone belong to its own character, so --character drops them. */
static character_options character_for(character_options given, const character_options *recorded) {
    if (given.file) return given;
    given.file = recorded->file;
    for (int i = 0; i < GAIT_COUNT; i++)
        if (!given.clips[i]) given.clips[i] = recorded->clips[i];
    if (!given.head_bone) given.head_bone = recorded->head_bone;
    return given;
}

/* Whatever the command line does not give is as it was recorded. */
static bool match_session(trace_rendering *run, const trace_state *state) {
    session_options wanted = run->job->options->session;
    const bool is_same_model = run->model_count == state->model_count;
    run->model_count = state->model_count;
    if (!is_same_model) run->switch_count = 0;
    if (run->session && (wanted.model || is_same_model)) return true;
    if (!wanted.model) wanted.model = state->world.model.file;
    if (!wanted.follow) wanted.follow = state->follow;
    wanted.is_still = !state->rules.is_animated;
    wanted.character = character_for(wanted.character, &state->character);
    for (int i = 0; i < state->rules.hidden.count && wanted.hidden.count < MOST_REPEATS; i++)
        wanted.hidden.items[wanted.hidden.count++] = state->rules.hidden.items[i];
    session_destroy(run->session);
    run->session = render_job_open_session(run->job, &wanted, &run->status, run->why);
    return run->session != NULL;
}

static bool match_switches(trace_rendering *run, const trace_state *state, double time) {
    while (run->switch_count < state->switch_count && run->status == STATUS_OK)
        if (!session_switch_parts(run->session, state->switches[run->switch_count++], time, run->why))
            run->status = STATUS_FAILED;
    return run->status == STATUS_OK;
}

static void show_frame(void *user, double time, const roam_shot *shot, const trace_state *state) {
    trace_rendering *const run = user;
    render_job *const job = run->job;
    if (run->status != STATUS_OK || job->drawn == run->times.count || !match_session(run, state) ||
        !match_switches(run, state, time))
        return;
    session_update_from_replay(run->session, &state->world, shot, time);
    if (time < schedule_time(&run->times, job->drawn)) return;
    /* The output is opened only now, when the files of the model and the character are known and so are safe. */
    if ((job->drawn == 0 && !render_job_begin(job, &run->times, run->why)) ||
        !render_job_add_frame(job, run->session, run->why))
        run->status = STATUS_FAILED;
}

static int render_text(render_job *job, const char *text, size_t length, failure *why) {
    frame_lines pending = {0};
    if (!plan_frames(job->options, text, length, &pending, why)) return STATUS_FAILED;
    trace_rendering run = {.job = job, .times = pending.times, .why = why};
    char *const steady = with_frames(text, &length, &pending);
    const bool is_played =
        steady ? trace_play(job->options->trace, steady, length, (trace_listener){show_frame, &run}, why)
               : fail_with(why, "out of memory");
    session_destroy(run.session);
    free(steady);
    return is_played ? run.status : STATUS_FAILED;
}

int render_trace(render_job *job, failure *why) {
    size_t length = 0;
    char *const text = text_read(job->options->trace, &length, why);
    const int status = text ? render_text(job, text, length, why) : STATUS_FAILED;
    free(text);
    return status;
}
