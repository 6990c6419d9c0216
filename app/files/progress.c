#include "files/progress.h"

#include <pthread.h>
#include <roam/math.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

progress progress_begin(const char *doing) {
    const double now = seconds_now();
    return (progress){doing, stderr, isatty(STDERR_FILENO), false, now, now + 1};
}

static void describe_time_left(double seconds, char *text, size_t size) {
    const int whole = (int)ceil(fmin(seconds, 1e9));
    if (whole < 60)
        snprintf(text, size, ", %d s left", whole);
    else if (whole < 3600)
        snprintf(text, size, ", %d min %d s left", whole / 60, whole % 60);
    else
        snprintf(text, size, ", %d h %d min left", whole / 3600, whole / 60 % 60);
}

void progress_show_at(progress *meter, double share, double now) {
    if (now < meter->next_line) return;
    meter->next_line = now + (meter->is_terminal ? 0.1 : 5);
    meter->is_showing = meter->is_terminal;
    share = share > 0 ? fmin(share, 1) : 0;
    char left[48] = "";
    if (share > 0) describe_time_left((now - meter->began) * (1 - share) / share, left, sizeof left);
    fprintf(meter->stream, "%s%s: %d%%%s%s", meter->is_terminal ? WIPE_LINE : "", meter->doing, (int)(100 * share),
            left, meter->is_terminal ? "" : "\n");
}

void progress_show(void *meter, double share) {
    progress_show_at(meter, share, seconds_now());
}

double progress_elapsed(const progress *meter) {
    return seconds_now() - meter->began;
}

typedef struct ticker {
    progress *meter;
    double total; /* seconds from the meter's beginning to the expected end */
    atomic_bool is_done;
} ticker;

static void *tick(void *user) {
    ticker *const clock = user;
    while (!clock->is_done) {
        progress_show(clock->meter, fmin(progress_elapsed(clock->meter) / clock->total, 0.99));
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    return NULL;
}

void progress_during(progress *meter, double expected, void (*work)(void *job), void *job) {
    ticker clock = {meter, progress_elapsed(meter) + expected, false};
    pthread_t thread;
    const bool is_ticking = pthread_create(&thread, NULL, tick, &clock) == 0;
    work(job);
    clock.is_done = true;
    if (is_ticking) pthread_join(thread, NULL);
}

void progress_end(progress *meter) {
    if (meter->is_showing) fputs(WIPE_LINE, meter->stream);
    meter->is_showing = false;
}
