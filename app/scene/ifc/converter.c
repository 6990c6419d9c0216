#include "scene/ifc/converter.h"

#include "files/program.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- The folder ---- */

/* The input, the output, and IfcConvert's own. A signal's handler can only remove what it knows by name. */
static const char *const file_names[CONVERTER_FILES] = {"model.ifc", "model.glb", "model.glb.tmp",
                                                        "model.glb.tmp.indices.tmp", "model.glb.tmp.vertices.tmp"};

static char *name_in(const converter *job, int file, char name[PATH_MAX]) {
    snprintf(name, PATH_MAX, "%s/%s", job->folder, file_names[file]);
    return name;
}

static bool make_folder(converter *job) {
    const char *const chosen = getenv("TMPDIR");
    snprintf(job->folder, sizeof job->folder, "%s/roam-XXXXXX", chosen && *chosen == '/' ? chosen : "/tmp");
    if (!mkdtemp(job->folder)) {
        *job->folder = '\0';
        return false;
    }
    char name[PATH_MAX];
    for (int i = 0; i < CONVERTER_FILES; i++) job->noted[i] = temp_file_note(name_in(job, i, name));
    job->noted[CONVERTER_FILES] = temp_file_note(job->folder);
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void converter_clean(converter *job) {
    if (*job->folder) nftw(job->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    for (int i = 0; i <= CONVERTER_FILES; i++) temp_file_forget(job->noted[i]);
}

/* IfcConvert gets a copy, as it reads no archive and no byte-order mark. */
static bool write_copy(const char *name, const char *text, size_t length) {
    FILE *const file = fopen(name, "wbe");
    if (!file) return false;
    const bool is_written = fwrite(text, 1, length, file) == length;
    return fclose(file) == 0 && is_written;
}

/* ---- The program ---- */

/* It prints a dot for each hundredth of the elements. Progress goes on ten times a second, to keep a window alive. */
static void follow_progress(const source *from, int pipe_end) {
    for (double dots = 0;;) {
        source_report_progress(from, 0.95 * fmin(dots / 100, 1));
        if (poll(&(struct pollfd){.fd = pipe_end, .events = POLLIN}, 1, 100) <= 0) continue;
        char said[256];
        const ssize_t length = read(pipe_end, said, sizeof said);
        if (length == 0 || (length < 0 && errno != EINTR)) return;
        for (ssize_t i = 0; i < length; i++) dots += said[i] == '.';
    }
}

/* It complains of good files too, so its remarks count only if it fails. */
static conversion judge(const converter *job, const program *child, int status, failure *cause) {
    if (status == 0 && access(job->glb, F_OK) == 0) return CONVERSION_DONE;
    if (WIFSIGNALED(status)) {
        const int number = WTERMSIG(status);
        fail_with(cause, "IfcConvert was stopped (%s)", strsignal(number));
        return number == SIGINT || number == SIGTERM || number == SIGHUP ? CONVERSION_STOPPED : CONVERSION_FAILED;
    }
    char remarks[LONGEST_REMARKS];
    program_remarks(child, remarks);
    fail_with(cause, "IfcConvert failed: %s", *remarks ? remarks : "it made no model, and gave no reason");
    return CONVERSION_FAILED;
}

static void note_writer(const converter *job, pid_t writer) {
    if (job->noted[0]) job->noted[0]->writer = writer;
}

conversion converter_run(converter *job, const source *from, const char *text, size_t length, failure *cause) {
    char copy[PATH_MAX];
    int ends[2];
    if (!make_folder(job) || !write_copy(name_in(job, 0, copy), text, length) || pipe2(ends, O_CLOEXEC) != 0) {
        fail_with(cause, "cannot write a temporary copy for IfcConvert: %s", strerror(errno));
        return CONVERSION_FAILED;
    }
    char name[] = "IfcConvert", yes[] = "-y", quiet[] = "-q", ids[] = "--use-element-guids";
    char *const words[] = {name, yes, quiet, ids, copy, name_in(job, 1, job->glb), NULL};
    program child = {0};
    const int error = program_start(&child, words, ends[1], STDOUT_FILENO);
    close(ends[1]);
    conversion result = error == ENOENT ? CONVERSION_MISSING : CONVERSION_FAILED;
    if (error == 0) {
        note_writer(job, child.id);
        follow_progress(from, ends[0]);
        const int status = program_await(&child);
        note_writer(job, 0);
        result = judge(job, &child, status, cause);
    } else {
        fail_with(cause, "cannot start IfcConvert: %s", strerror(error));
    }
    close(ends[0]);
    program_release(&child);
    return result;
}
