#include "commands/path.h"

#include "commands/lens_options.h"
#include "files/path_file.h"

#include <inttypes.h>
#include <roam/math.h>
#include <stdio.h>

enum { USUAL_FPS = 30 };

typedef struct tolerance {
    bool is_given;
    double distance, degrees;
} tolerance;

typedef struct request {
    const char *input, *output, *camera;
    int32_t input_format, output_format;
    picture_size size;
    roam_intrinsics lens;
    tolerance smooth, thin;
    double fps; /* 0 to keep the keys */
    bool linear, constant_speed, closed;
    roam_path_style style;
    roam_vec3 to_up; /* 0 0 0 to keep the up axis */
} request;

static const char *read_tolerance(const char *text, void *to) {
    double v[2];
    if (!argument_numbers(text, v, 2) || v[0] < 0 || v[1] < 0) return "a distance and degrees, such as 0.01,0.5";
    *(tolerance *)to = (tolerance){true, v[0], v[1]};
    return NULL;
}

static const char *read_ease(const char *text, void *to) {
    double v[2];
    if (argument_numbers(text, v, 1))
        v[1] = v[0];
    else if (!argument_numbers(text, v, 2))
        v[0] = v[1] = -1;
    roam_path_style *const style = to;
    style->ease_in = v[0];
    style->ease_out = v[1];
    return v[0] >= 0 && v[1] >= 0 ? NULL : "seconds, such as 1 or 0.5,2";
}

static const char *read_target(const char *text, void *to) {
    roam_path_style *const style = to;
    style->flags |= ROAM_PATH_LOOK_AT;
    return argument_vector(text, &style->target);
}

static bool read_request(int argc, char **argv, request *job, int *status) {
    const argument options[] = {
        {"output", 'o', "OUT", "a .path, .tum, .txt, .csv, .json or .gltf file to write", argument_text, &job->output},
        {"camera", 0, "NAME", "which of a model's cameras to read (the first that moves)", argument_text, &job->camera},
        {"from", 0, "FORMAT", "read as path, tum, csv, kitti, euroc, colmap or nerfstudio", path_file_format_argument,
         &job->input_format},
        {"to", 0, "FORMAT", "write as one of those, or as gltf, whatever the name", path_file_format_argument,
         &job->output_format},
        {"up", 0, "AXIS", "the up axis of IN: x, y, z, -x, -y or -z", argument_axis, &job->style.up},
        {.help = "Changes, in the order in which they are made:"},
        {"size", 0, "WxH", "scale the lens to a picture of this size", argument_size, &job->size},
        {"intrinsics", 0, "FX,FY,CX,CY", INTRINSICS_HELP, lens_argument, &job->lens},
        {"smooth", 0, "DIST,DEG", "take out shake, moving no pose more than this", read_tolerance, &job->smooth},
        {"fps", 0, "N", "resample along a spline, N times a second", argument_positive, &job->fps},
        {"thin", 0, "DIST,DEG", "drop poses, straying no more than this", read_tolerance, &job->thin},
        {"to-up", 0, "AXIS", "turn from --up to this up axis (y for glTF)", argument_axis, &job->to_up},
        {.help = "How to resample; any of these without --fps means --fps 30:"},
        {"linear", 0, NULL, "move along straight lines, as OpenSceneGraph plays", argument_flag, &job->linear},
        {"constant-speed", 0, NULL, "move at one speed, in the same total time", argument_flag, &job->constant_speed},
        {"ease", 0, "IN[,OUT]", "seconds to speed up at the start and to slow down at the end", read_ease, &job->style},
        {"closed", 0, NULL, "go on from the last pose back to the first", argument_flag, &job->closed},
        {"look-at", 0, "X,Y,Z", "always face this point", read_target, &job->style},
        {0},
    };
    const command_line command = {
        "roam path",
        "IN [-o OUT] [OPTION...]",
        "Converts and reworks a camera path: a .path, .tum, .txt or .csv file, the poses of KITTI,\n"
        "EuRoC, COLMAP or nerfstudio, or a model's animated camera.\n"
        "Without -o it prints the number of poses, the duration and the length.",
        options,
        1,
        1};
    if (!arguments_read(&command, &argc, argv, status)) return false;
    job->input = argv[1];
    return true;
}

/* A data set's file that is reworked in place stays in its format, which its extension does not tell. */
static int32_t usual_output_format(const request *job, failure *why) {
    const int32_t named = path_file_format(job->output, why);
    return named >= 0 && output_names_clash(job->input, job->output) ? path_file_present_format(job->output) : named;
}

/* Fills in what the options leave unsaid. */
static bool complete_request(request *job, failure *why) {
    roam_path_style *const style = &job->style;
    if (job->constant_speed) style->flags |= ROAM_PATH_CONSTANT_SPEED;
    if (job->closed) style->flags |= ROAM_PATH_CLOSED;
    if (job->fps == 0 && (job->linear || style->flags || style->ease_in + style->ease_out > 0)) job->fps = USUAL_FPS;
    if (!job->linear) style->flags |= ROAM_PATH_SPLINE;

    if (!job->output && job->output_format != PATH_ANY_FORMAT) return fail_with(why, "--to needs -o");
    if (job->output && job->output_format == PATH_ANY_FORMAT) job->output_format = usual_output_format(job, why);
    if (job->output && job->output_format < 0) return false;

    if (roam_is_zero(style->up))
        return roam_is_zero(job->to_up) || fail_with(why, "--to-up needs --up, the axis of IN");
    if (roam_is_zero(job->to_up) && job->output_format == ROAM_FORMAT_GLTF) job->to_up = roam_vec(0, 1, 0);
    return true;
}

static int32_t rework(roam_path *path, const request *job) {
    int32_t status = 0;
    if (job->smooth.is_given) status = roam_path_smooth(path, job->smooth.distance, job->smooth.degrees);
    if (status == 0 && job->fps > 0) status = roam_path_resample(path, &job->style, job->fps);
    if (status == 0 && job->thin.is_given) status = roam_path_thin(path, job->thin.distance, job->thin.degrees);
    if (status == 0 && !roam_is_zero(job->to_up)) status = roam_path_change_up(path, job->style.up, job->to_up);
    return status;
}

static bool rework_and_deliver(roam_path *path, const request *job, failure *why) {
    const double samples = job->fps * roam_path_duration(path, &job->style);
    if (samples >= ROAM_PATH_MOST_KEYS)
        return fail_at(why, job->input, 0, "%g s at --fps %g is over the limit of %d poses; are its times in seconds?",
                       samples / job->fps, job->fps, ROAM_PATH_MOST_KEYS);
    const int32_t status = rework(path, job);
    if (status < 0)
        return fail_at(why, job->input, 0, status == ROAM_ERROR_MEMORY ? "out of memory" : "a result is beyond 1e30");
    if (job->output) return path_file_save_as(path, job->output, job->output_format, why);
    printf("poses: %" PRId32 "\nduration: %.9g\nlength: %.9g\n", roam_path_count(path), roam_path_duration(path, NULL),
           roam_path_length(path, NULL));
    return finish_printing(why);
}

static roam_path *load_with_lens(const request *job, failure *why) {
    roam_path *const path = path_file_load_as(job->input, job->input_format, job->camera, why);
    if (!path || (job->size.width == 0 && job->lens.fy == 0)) return path;
    const roam_intrinsics own = roam_path_intrinsics(path, 0, 0, 0);
    const bool has_lens = job->lens.fy > 0 || own.fy > 0;
    if (job->size.width == 0) lens_warn_of_size(job->lens, (picture_size){own.width, own.height});
    if (!has_lens) fail_at(why, job->input, 0, "it has no lens for --size to scale; add --intrinsics");
    roam_path *const changed = has_lens ? lens_applied_to(path, job->size, job->lens, why) : NULL;
    roam_path_destroy(path);
    return changed;
}

static void warn_of_renamed_images(const request *job, int32_t input_format) {
    if (path_format_has_images(input_format) && path_format_has_images(job->output_format))
        report_warning("%s: the images are numbered in order from 00000.png, and do not go by their old names",
                       job->output);
}

int path_command(int argc, char **argv) {
    request job = {.input_format = PATH_ANY_FORMAT, .output_format = PATH_ANY_FORMAT, .style.size = sizeof job.style};
    int status;
    failure why;
    if (!read_request(argc, argv, &job, &status)) return status;
    if (!complete_request(&job, &why)) return report(STATUS_USAGE, "%s", why.text);
    if (job.output && !path_file_check(job.output, job.output_format, &why))
        return report(STATUS_FAILED, "%s", why.text);
    const int32_t format = job.input_format < 0 ? path_file_present_format(job.input) : job.input_format;
    roam_path *const path = load_with_lens(&job, &why);
    const bool is_done = path && rework_and_deliver(path, &job, &why);
    roam_path_destroy(path);
    if (is_done) warn_of_renamed_images(&job, format);
    return is_done ? STATUS_OK : report(STATUS_FAILED, "%s", why.text);
}
