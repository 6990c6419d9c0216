#include "commands/viewer.h"

#include "config.h"
#include "files/output.h"
#include "files/path_file.h"
#include "session/rigs.h"
#include "window/loop.h"
#include "window/open_files.h"
#include "window/signals.h"

#include <unistd.h>

static const char about[] = "Opens a model in a window or, with none, a built-in level. F1 there lists the controls.\n"
                            "\n"
                            "Other commands, each with a --help of its own:\n"
                            "  roam render [MODEL] -o OUT   draw a picture or a video, with no display\n"
                            "  roam info MODEL              count its triangles, and list its cameras and clips\n"
                            "  roam route [MODEL] ...       find a way from one point to another\n"
                            "  roam tour [MODEL] ...        walk through every room, into a video or a path\n"
                            "  roam path IN [-o OUT]        measure, convert or smooth a camera path\n"
                            "  roam replay FILE.trace       print the poses of a recording\n"
                            "  roam options [RIG | PART]    list the rigs and parts, or the options of one";

typedef struct viewer_job {
    struct viewer viewer;
    session_options options;
    const char *trace_name, *path_name;
    bool wants_version, is_config_bad;
    output *trace;
} viewer_job;

static viewer_job *unfinished;

static bool read_command_line(viewer_job *job, int argc, char **argv, int *status) {
    const argument table[] = {
        {"size", 0, "WxH", "the size of the window (1280x720)", argument_size, &job->viewer.first_size},
        {"record", 0, "FILE.trace", "write all input to a trace, for 'roam replay'", argument_text, &job->trace_name},
        {"output", 'o', "FILE", "the keyframes to load, and for F5 to save: .csv, .path, .tum, .json or .gltf",
         argument_text, &job->path_name},
        {"config", 0, "FILE", "a file of options and bindings ($XDG_CONFIG_HOME/roam/config)", argument_text,
         &job->viewer.config_name},
        {"stay", 0, NULL, "explain a bad model or config file in the window, instead of ending", argument_flag,
         &job->viewer.stays_open},
        {"version", 0, NULL, "print the version", argument_flag, &job->wants_version},
        {0},
    };
    const command_line command = {"roam", "[MODEL] [OPTION...]", about, table, 0, 1};
    if (!session_options_read(&job->options, &command, &argc, argv, status)) return false;
    failure why;
    if (job->wants_version)
        *status = printf("roam %s\n", roam_version()) < 0 ? STATUS_FAILED : STATUS_OK;
    else if (job->path_name && path_file_format(job->path_name, &why) < 0)
        *status = report(STATUS_USAGE, "%s", why.text);
    else if (job->path_name && job->trace_name && output_names_clash(job->path_name, job->trace_name))
        *status = report(STATUS_USAGE, "%s: -o and --record cannot share a file", job->path_name);
    else
        return true;
    return false;
}

/* On a spare camera, as a file that fails halfway has been half applied. */
static bool check_config(const char *file, failure *why) {
    roam_camera *const spare = roam_create(NULL);
    const bool is_good =
        spare ? rigs_add(spare, why) && config_apply(spare, file, why) : fail_with(why, "out of memory");
    roam_destroy(spare);
    return is_good;
}

static bool apply_config(void *user, roam_camera *cam, failure *why) {
    const viewer_job *const job = user;
    return rigs_suit_viewer(cam, why) && (job->is_config_bad || config_apply(cam, job->viewer.config_name, why));
}

static int save_work(viewer_job *job) {
    failure why;
    unfinished = NULL;
    video_release(&job->viewer.video);
    keyframes_rescue(&job->viewer.keyframes, job->viewer.model, &why);
    output *const trace = job->trace;
    job->trace = NULL;
    return !trace || output_finish(trace, &why) ? STATUS_OK : report(STATUS_FAILED, "%s", why.text);
}

/* A load cannot be called off, so a signal ends the program from inside it. Other threads are still at work, and must
 * not see the handlers of exit run. */
static void show_progress(void *user, double share) {
    viewer_job *const job = user;
    if (signals_caught()) _exit(save_work(job));
    viewer_show_progress(&job->viewer, share);
}

static bool check_outputs(const viewer_job *job, failure *why) {
    const char *const name = job->path_name;
    return (!name || path_file_check(name, path_file_present_format(name), why)) &&
           (!job->trace_name || output_check(job->trace_name, FILE_TRACE, why));
}

static bool open_window(viewer_job *job, failure *why) {
    struct viewer *const viewer = &job->viewer;
    viewer->cam = session_camera(viewer->session);
    viewer->planner = roam_planner_create(viewer->cam);
    if (!viewer->planner) return fail_with(why, "%s", roam_error(viewer->cam));
    viewer->samples = job->options.samples;
    if (!viewer_open_first(viewer, &job->options, job->path_name, why) || !check_outputs(job, why) ||
        (!viewer->screen.window && !screen_open(&viewer->screen, viewer->first_size, why)) || !signals_catch(why))
        return false;
    if (!job->options.path && keyframes_count(&viewer->keyframes) > 0)
        viewer_show_message(viewer, "%s has %d keyframes; k adds to them", job->path_name,
                            keyframes_count(&viewer->keyframes));
    return true;
}

/* The outputs are checked before a load that may be long, and again when its files are known. */
static int start(viewer_job *job, failure *why) {
    struct viewer *const viewer = &job->viewer;
    job->is_config_bad = !check_config(viewer->config_name, why);
    if (job->is_config_bad && !viewer->stays_open) return STATUS_FAILED;
    const failure config_fault = *why;
    if (!check_outputs(job, why)) return STATUS_FAILED;
    if (job->trace_name) job->trace = output_begin(job->trace_name, FILE_TRACE, why);
    if (job->trace_name && !job->trace) return STATUS_FAILED;

    const session_host host = {.width = viewer->first_size.width,
                               .height = viewer->first_size.height,
                               .record = job->trace ? output_write : NULL,
                               .record_user = job->trace,
                               .configure = apply_config,
                               .progress = show_progress,
                               .user = job};
    viewer->session = session_create(&job->options, &host, why);
    if (!viewer->session) return STATUS_USAGE;
    if (!open_window(job, why)) return STATUS_FAILED;
    if (job->is_config_bad) report(STATUS_FAILED, "%s", config_fault.text);
    if (job->is_config_bad && !viewer->error_title)
        viewer_show_error(viewer, "The config file is not used", config_fault.text);
    return STATUS_OK;
}

/* When the display goes away, Xlib ends the program. */
static void save_work_at_exit(void) {
    if (unfinished) save_work(unfinished);
}

static int run_to_end(viewer_job *job) {
    failure why;
    unfinished = job;
    atexit(save_work_at_exit);
    const int status = viewer_run(&job->viewer, &why) ? STATUS_OK : report(STATUS_FAILED, "%s", why.text);
    return save_work(job) == STATUS_OK ? status : STATUS_FAILED;
}

static void release(viewer_job *job) {
    struct viewer *const viewer = &job->viewer;
    signals_stop_waking();
    screen_close(&viewer->screen);
    roam_planner_destroy(viewer->planner);
    if (viewer->session) session_destroy(viewer->session);
    output_abandon(job->trace);
    keyframes_release(&viewer->keyframes);
    lines_release(&viewer->preview.lines);
    file_list_release(&viewer->files);
    part_list_release(&viewer->parts);
    roam_destroy(viewer->tuning.defaults);
    roam_destroy(viewer->tuning.bare);
    roam_destroy(viewer->tuning.plain);
    free(viewer->file_to_open);
    free(viewer->model);
}

int viewer_command(int argc, char **argv) {
    viewer_job job = {.viewer.first_size = {1280, 720}, .options.samples = 4};
    int status;
    if (!read_command_line(&job, argc, argv, &status)) return status;
    failure why = {""};
    status = start(&job, &why);
    if (status != STATUS_OK) report(status, "%s", why.text);
    if (status == STATUS_OK) status = run_to_end(&job);
    release(&job);
    return status;
}
