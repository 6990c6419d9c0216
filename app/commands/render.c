#include "commands/render.h"

#include "commands/lens_options.h"
#include "commands/render_keys.h"
#include "commands/render_trace.h"
#include "session/rigs.h"

#include <roam/math.h>

#define TURN_SECONDS 8.0
#define LONGEST_SECONDS 1e6
#define USUAL_FPS 30.0
#define FASTEST_RATE 1e6 /* of the `path` rig */

/* ---- The command line ---- */

const char *render_read_fps(const char *text, void *to) {
    const double *const fps = to;
    return !argument_number(text, to) && *fps >= 0.01 && *fps <= 1000 ? NULL : "a number from 0.01 to 1000";
}

static const char *read_time(const char *text, void *to) {
    return !argument_not_negative(text, to) && *(double *)to <= LONGEST_SECONDS ? NULL : "seconds, from 0 to 1000000";
}

const char *render_read_seconds(const char *text, void *to) {
    return !read_time(text, to) && *(double *)to >= 0.1 ? NULL : "seconds, from 0.1 to 1000000";
}

const char *render_read_colours(const char *text, void *to) {
    const int32_t *const count = to;
    return !argument_count(text, to) && *count >= 4 && *count <= 256 ? NULL : "a whole number from 4 to 256";
}

render_options render_usual_options(void) {
    return (render_options){.session.samples = 4, .start = -1, .seconds = -1, .size = {1280, 720}};
}

static bool read_options(render_options *options, int argc, char **argv, int *status) {
    const argument table[] = {
        {"output", 'o', "OUT", "a .png, a series such as shot-%04d.png, or an .mp4, .webm or .gif", argument_text,
         &options->output},
        RENDER_PICTURE_ARGUMENTS(options),
        {.help = "What moves the camera (one of these, or --path):"},
        {"trace", 0, "FILE", "replay a trace, as written by --record", argument_text, &options->trace},
        {"camera", 0, "NAME", "look through one of the model's own cameras", argument_text, &options->camera},
        {"turntable", 0, NULL, "go once round the model", argument_flag, &options->is_turntable},
        {"at", 0, "SECONDS", "how far into the motion to start, or to take a single picture", read_time,
         &options->start},
        {"seconds", 0, "SECONDS",
         "how long the video is: a path or a turntable (8) is fitted to it;\nof another motion, or of a path with "
         "--at, that much is taken",
         render_read_seconds, &options->seconds},
        {.help = "Data sets:"},
        {"each-key", 0, NULL, "draw one frame at each pose of --path, with its lens and its size", argument_flag,
         &options->is_each_key},
        {"intrinsics", 0, "FX,FY,CX,CY", INTRINSICS_HELP, lens_argument, &options->lens},
        {"depth", 0, "OUT.npy", "also write each frame's depths, such as to depth-%04d.npy", argument_text,
         &options->depth},
        {0},
    };
    const command_line command = {"roam render",
                                  "[MODEL] [OPTION...] -o OUT",
                                  "Draws a model, or the built-in level, with no display: its home view, or a motion.",
                                  table,
                                  0,
                                  1};
    *options = render_usual_options();
    return session_options_read(&options->session, &command, &argc, argv, status);
}

static bool plays_path(const render_options *options) {
    return options->session.path || options->make_path;
}

static int count_motions(const render_options *options) {
    return plays_path(options) + (options->trace != NULL) + (options->camera != NULL) + options->is_turntable;
}

static bool check_options(const render_options *options, failure *why) {
    const session_options *const given = &options->session;
    if (!options->output) return fail_with(why, "-o OUT is missing; see 'roam render --help'");
    if (frames_format_of(options->output) == FRAMES_UNKNOWN)
        return fail_at(why, options->output, 0, "the name must end in .png, .mp4, .webm or .gif");
    if (options->colours > 0 && frames_format_of(options->output) != FRAMES_GIF)
        return fail_with(why, "--colours is for a .gif");
    if (count_motions(options) > 1) return fail_with(why, "choose one of --path, --trace, --camera and --turntable");
    if ((given->rig || given->view) && count_motions(options) > 0 && !options->is_turntable)
        return fail_with(why, "--rig and --view do not go with --path, --trace or --camera, which place the camera");
    if (options->trace && (given->settings.count + given->passable.count > 0 || given->stand.is_given || given->up ||
                           given->unit > 0 || given->section.is_on))
        return fail_with(why, "--set, --up, --unit, --stand, --passable and --section do not go with --trace, which "
                              "has its own");
    if (!render_keys_check(options, why)) return false;
    return given->settings.count < MOST_REPEATS || fail_with(why, "--set is given too often");
}

static void apply_defaults(render_options *options) {
    const frames_format kind = frames_format_of(options->output);
    picture_size *const size = &options->size;
    if (options->given_size.width > 0) *size = options->given_size;
    if (kind == FRAMES_STILL && options->fps > 0) report_warning("--fps has no effect on a single picture");
    if (options->fps == 0)
        options->fps = kind == FRAMES_GIF ? 20 : USUAL_FPS; /* a GIF's delays are in hundredths of a second */
    if (kind == FRAMES_GIF && options->fps > GIF_MOST_FPS) {
        options->fps = GIF_MOST_FPS;
        report_warning("no GIF plays faster than %g frames a second, so it will have that many", options->fps);
    }
    if (kind == FRAMES_VIDEO && (size->width % 2 != 0 || size->height % 2 != 0)) {
        *size = (picture_size){size->width + size->width % 2, size->height + size->height % 2};
        report_warning("a video needs even sides, so it will be %dx%d", size->width, size->height);
    }
    if (kind != FRAMES_STILL && count_motions(options) == 0 && options->seconds < 0)
        report_warning("there is only one frame; for more, add --turntable, --path, --trace or --camera");
}

/* ---- The motions ---- */

typedef struct motion {
    double duration;
    bool loops;
} motion;

static motion motion_of_path(const struct session *session) {
    const roam_path_style style = session_path_style(session);
    const double rate = fabs(rigs_option(session_camera(session), ROAM_LIVE, "playback_rate"));
    return (motion){rate > 0 ? roam_path_duration(session_path(session), &style) / rate : 0,
                    (style.flags & ROAM_PATH_CLOSED) != 0};
}

/* Round the focus at one speed, so that the video loops. The option `auto_rotate` would start gently. */
static void place_on_turntable(const struct session *session, roam_view view, double time, double share) {
    const roam_vec3 focus = roam_focus_of(&view);
    const roam_quat turn = roam_rotation(session_up(session), 2 * ROAM_PI * share);
    view.pose = (roam_pose){roam_plus(focus, roam_rotate(turn, roam_minus(view.pose.position, focus))),
                            roam_times(turn, view.pose.orientation)};
    roam_set_view(session_camera(session), time, &view, 0);
}

/* A closed path has no end to stop at, and one that is played backward starts from its end. */
static void set_path_start(const struct session *session, const render_options *options, motion move) {
    const double rate = rigs_option(session_camera(session), ROAM_LIVE, "playback_rate");
    const char *const rig = roam_rig_name(session_camera(session), ROAM_LIVE);
    if (move.loops && !session_options_setting(&options->session, rig, "loop"))
        roam_set(session_camera(session), ROAM_LIVE, "loop=repeat");
    if (rate < 0 && !session_options_setting(&options->session, rig, "position"))
        roam_set_number(session_camera(session), ROAM_LIVE, "position", -rate * move.duration);
}

/* The last frame shows the end, unless that is the start again. */
static void fit_path(const struct session *session, const render_options *options, motion *move) {
    const double frames = ceil(options->seconds * options->fps - FRAME_ROUNDING);
    const double seconds = move->loops || frames < 2 ? options->seconds : (frames - 1) / options->fps;
    const double rate = rigs_option(session_camera(session), ROAM_LIVE, "playback_rate") * move->duration / seconds;
    roam_set_number(session_camera(session), ROAM_LIVE, "playback_rate", roam_clamp(rate, -FASTEST_RATE, FASTEST_RATE));
    *move = motion_of_path(session);
}

static bool start_motion(struct session *session, const render_options *options, motion *move, failure *why) {
    *move = (motion){fmax(options->start, 0), false};
    if (options->make_path && !options->make_path(session, options, why)) return false;
    if (plays_path(options)) {
        *move = motion_of_path(session);
        if (options->seconds > 0 && options->start < 0 && move->duration > 0) fit_path(session, options, move);
        set_path_start(session, options, *move);
    }
    if (options->is_turntable) *move = (motion){options->seconds > 0 ? options->seconds : TURN_SECONDS, true};
    return !options->camera || session_look_through(session, options->camera, &move->duration, why);
}

/* Adds the setting that the motion needs before the user's own, which may override it. */
static session_options session_options_for(const render_options *options) {
    session_options wanted = options->session;
    const char *const setting = plays_path(options) ? "loop=once" : options->is_turntable ? "home_fit=sphere" : NULL;
    text_list *const settings = &wanted.settings;
    if (options->make_path) wanted.rig = "path";
    if (!setting) return wanted;
    for (int i = settings->count++; i > 0; i--) settings->items[i] = settings->items[i - 1];
    settings->items[0] = setting;
    return wanted;
}

/* The camera skips most of a long wait between updates, as if the program had stalled. So a rig that moves by itself
 * is taken through the time before a frame in steps of the usual frame rate. The motions follow the clock. */
static void step_up_to(struct session *session, double from, double time) {
    progress meter = progress_begin("skipping ahead");
    const double end = time * USUAL_FPS - FRAME_ROUNDING;
    for (int64_t step = (int64_t)(from * USUAL_FPS + FRAME_ROUNDING) + 1; (double)step < end; step++) {
        if (!(session_update(session, (double)step / USUAL_FPS)->flags & ROAM_SHOT_MOVING)) break;
        if (from == 0) progress_show(&meter, (double)step / end);
    }
    progress_end(&meter);
}

/* The window can go on to another rig, but a film keeps to one. */
static void warn_of_idle_options(const struct session *session, const session_options *given) {
    const roam_camera *const cam = session_camera(session);
    const char *const rig = roam_rig_name(cam, ROAM_LIVE);
    const uint32_t needs = roam_rig_needs(cam, ROAM_LIVE);
    if (given->follow && !(needs & ROAM_NEEDS_TARGET))
        report_warning("--follow has no effect, as the rig %s follows nothing; try --rig tracker", rig);
    if (given->character.file && !session_shows_character(session, cam))
        report_warning("--character has no effect, as the rig %s does not show it; try --rig chase", rig);
}

static bool render_frames(render_job *job, struct session *session, failure *why) {
    motion move;
    schedule times;
    /* From the usual home, nothing is near enough to ask about, so those pictures are spared the collider. */
    const session_options *const given = &job->options->session;
    const bool is_placed =
        given->rig || given->settings.count > 0 || plays_path(job->options) || given->view || job->options->camera;
    if (is_placed && !session_wait_for_collider(session, why)) return false;
    if (!render_keys_set_lens(session, job->options, why) || !start_motion(session, job->options, &move, why) ||
        !schedule_plan(&times, job->options, move.duration, move.loops, why) || !render_job_begin(job, &times, why))
        return false;
    const char *const advice = session_advice(session);
    if (*advice) report_warning("%s", advice);
    const roam_view first = session_update(session, 0)->view;
    for (int64_t i = 0; i < times.count; i++) {
        const double time = schedule_time(&times, i);
        if (count_motions(job->options) == 0) step_up_to(session, i > 0 ? schedule_time(&times, i - 1) : 0, time);
        if (job->options->is_turntable) place_on_turntable(session, first, time, time / move.duration);
        session_update(session, time);
        if (!render_job_add_frame(job, session, why)) return false;
    }
    return true;
}

static int render_model(render_job *job, failure *why) {
    const session_options wanted = session_options_for(job->options);
    int status = STATUS_OK;
    struct session *const session = render_job_open_session(job, &wanted, &status, why);
    if (session && !(job->options->is_each_key ? render_each_key : render_frames)(job, session, why))
        status = STATUS_FAILED;
    if (status == STATUS_OK) warn_of_idle_options(session, &wanted);
    session_destroy(session);
    return status;
}

int render_with_options(render_options *options) {
    failure why;
    if (!check_options(options, &why)) return report(STATUS_USAGE, "%s", why.text);
    if (!frame_writer_check(options->output, &why) || !render_keys_check_depth(options, &why))
        return report(STATUS_FAILED, "%s", why.text);
    apply_defaults(options);

    render_job job = {.options = options};
    const int status = options->trace ? render_trace(&job, &why) : render_model(&job, &why);
    render_job_release(&job);
    return status == STATUS_OK ? status : report(status, "%s", why.text);
}

int render_command(int argc, char **argv) {
    render_options options;
    int status = STATUS_OK;
    return read_options(&options, argc, argv, &status) ? render_with_options(&options) : status;
}
