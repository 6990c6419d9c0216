#include "commands/tour.h"

#include "commands/planning.h"
#include "commands/render.h"
#include "files/path_file.h"

#include <inttypes.h>
#include <roam/math.h>

static bool read_tour_options(render_options *options, int argc, char **argv, int *status) {
    const argument table[] = {
        {"output", 'o', "OUT",
         "a camera path (.csv, .path, .tum or .gltf), or a video (.mp4,\n.webm, .gif, or a series such as "
         "shot-%04d.png)",
         argument_text, &options->output},
        {"seconds", 0, "SECONDS", "how long it is to take; a short tour hurries, and leaves out rooms",
         render_read_seconds, &options->seconds},
        {.help = "For a video:"},
        RENDER_PICTURE_ARGUMENTS(options),
        {0},
    };
    const command_line command = {"roam tour",
                                  "[MODEL] [OPTION...] -o OUT",
                                  "Walks through every room of a model, or of the built-in level, or turns round a\n"
                                  "model that has none. It starts from --stand, if that is given.",
                                  table,
                                  0,
                                  1};
    *options = render_usual_options();
    const char *const shared[] = {"up", "unit", "hide", "passable", "section", "samples", "set", "stand", NULL};
    return session_options_read_only(&options->session, &command, shared, &argc, argv, status);
}

static bool check_tour_options(const render_options *options, failure *why) {
    const session_options *const given = &options->session;
    if (!options->output) return fail_with(why, "-o OUT is missing; see 'roam tour --help'");
    const frames_format frames = frames_format_of(options->output);
    if (frames == FRAMES_STILL)
        return fail_at(why, options->output, 0, "a tour is no single picture; for frames, write shot-%%04d.png");
    if (frames == FRAMES_UNKNOWN && roam_path_format(options->output) < 0)
        return fail_at(why, options->output, 0, "the name must end in .csv, .path, .tum, .gltf, .mp4, .webm or .gif");
    const bool has_picture = options->fps + options->colours + options->given_size.width > 0 || given->section.is_on;
    if (frames == FRAMES_UNKNOWN && has_picture)
        return fail_with(why, "--size, --fps, --colours and --section are for a video");
    if (given->stand.heading != 0)
        report_warning("a tour chooses which way to face, so the heading of --stand is not used");
    return true;
}

static bool print_tour(const roam_route *route, const render_options *options, failure *why) {
    if (route->rooms_left_out > 0 && options->seconds <= 0)
        report_warning("to keep it short, the tour leaves out %" PRId32 " of the %" PRId32
                       " rooms; a greater --seconds shows more",
                       route->rooms_left_out, route->room_count);
    printf("rooms: %" PRId32 "\nduration: %.9g\n", route->room_count, roam_path_duration(route->path, NULL));
    return finish_printing(why);
}

/* It becomes the session's path. */
static bool plan_tour(struct session *session, const render_options *options, failure *why) {
    roam_camera *const cam = session_camera(session);
    const stand_option *const stand = &options->session.stand;
    roam_planner *const planner = roam_planner_create(cam);
    const bool has_begun =
        planner && roam_plan_tour(planner, stand->is_given ? &stand->feet : NULL, fmax(options->seconds, 0)) >= 0;
    if (!has_begun) fail_with(why, "%s", roam_error(cam));
    const roam_route *const route = has_begun ? planning_finish(planner, cam, why) : NULL;
    const bool is_planned = route && session_set_path(session, route->path, why) && print_tour(route, options, why);
    roam_planner_destroy(planner);
    return is_planned;
}

static int write_tour_path(const render_options *options, failure *why) {
    int status = STATUS_FAILED;
    if (!path_file_check(options->output, roam_path_format(options->output), why)) return status;
    struct session *const session = planning_open_session(&options->session, &status, why);
    if (!session) return status;
    const bool is_written = plan_tour(session, options, why) &&
                            planning_save(session, options->output, roam_path_format(options->output), why);
    session_destroy(session);
    return is_written ? STATUS_OK : STATUS_FAILED;
}

int tour_command(int argc, char **argv) {
    render_options options;
    failure why;
    int status = STATUS_OK;
    if (!read_tour_options(&options, argc, argv, &status)) return status;
    if (!check_tour_options(&options, &why)) return report(STATUS_USAGE, "%s", why.text);
    options.make_path = plan_tour;
    if (frames_format_of(options.output) != FRAMES_UNKNOWN) return render_with_options(&options);
    status = write_tour_path(&options, &why);
    return status == STATUS_OK ? status : report(status, "%s", why.text);
}
