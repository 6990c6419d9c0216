#include "commands/route.h"

#include "commands/planning.h"
#include "files/path_file.h"

#include <roam/math.h>

typedef struct route_end {
    bool is_given;
    roam_vec3 point;
} route_end;

typedef struct route_request {
    session_options session;
    route_end from, to;
    bool walks;
    const char *output;
    int32_t format;
} route_request;

static const char *read_end(const char *text, void *to) {
    route_end *const end = to;
    end->is_given = true;
    return argument_vector(text, &end->point);
}

static bool read_request(int argc, char **argv, route_request *job, int *status) {
    const argument options[] = {
        {"from", 0, "X,Y,Z", "where it starts", read_end, &job->from},
        {"to", 0, "X,Y,Z", "where it ends", read_end, &job->to},
        {"walk", 0, NULL, "go on foot: the points are feet, and the path is that of the eyes", argument_flag,
         &job->walks},
        {"output", 'o', "PATH", "a .csv, .path, .tum, .txt or .gltf file to write", argument_text, &job->output},
        {0},
    };
    const command_line command = {
        "roam route",
        "[MODEL] --from X,Y,Z --to X,Y,Z [OPTION...]",
        "Finds a way round walls, through doors and up stairs, and prints whether it gets there and its length.\n"
        "If there is none, the path leads to the nearest place that can be reached, and the exit status is 1.",
        options,
        0,
        1};
    const char *const shared[] = {"up", "unit", "hide", "passable", "set", NULL};
    return session_options_read_only(&job->session, &command, shared, &argc, argv, status);
}

static bool complete_request(route_request *job, failure *why) {
    if (!job->from.is_given || !job->to.is_given)
        return fail_with(why, "%s X,Y,Z is missing; see 'roam route --help'", job->from.is_given ? "--to" : "--from");
    if (job->output) job->format = path_file_format(job->output, why);
    return job->format >= 0;
}

static bool deliver(struct session *session, const roam_route *route, const route_request *job, failure *why) {
    if (job->output &&
        !(session_set_path(session, route->path, why) && planning_save(session, job->output, job->format, why)))
        return false;
    const bool is_reached = route->status == ROAM_ROUTE_REACHED;
    printf("reached: %s\nlength: %.6g\n", is_reached ? "yes" : "no", route->length);
    if (!is_reached) printf("nearest: %.9g,%.9g,%.9g\n", route->end.x, route->end.y, route->end.z);
    return finish_printing(why);
}

static int find_route(const route_request *job, struct session *session) {
    roam_camera *const cam = session_camera(session);
    roam_planner *const planner = roam_planner_create(cam);
    const roam_pose start = {job->from.point, {0, 0, 0, 0}};
    failure why;
    const roam_route *route = NULL;
    if (!planner || (job->walks ? roam_plan_walk(planner, start.position, job->to.point)
                                : roam_plan_flight(planner, &start, job->to.point)) < 0)
        fail_with(&why, "%s", roam_error(cam));
    else
        route = planning_finish(planner, cam, &why);
    int status = route && route->status == ROAM_ROUTE_REACHED ? STATUS_OK : STATUS_FAILED;
    if (!route || !deliver(session, route, job, &why)) status = report(STATUS_FAILED, "%s", why.text);
    roam_planner_destroy(planner);
    return status;
}

int route_command(int argc, char **argv) {
    route_request job = {0};
    int status;
    failure why;
    if (!read_request(argc, argv, &job, &status)) return status;
    if (!complete_request(&job, &why)) return report(STATUS_USAGE, "%s", why.text);
    if (job.output && !path_file_check(job.output, job.format, &why)) return report(STATUS_FAILED, "%s", why.text);
    struct session *const session = planning_open_session(&job.session, &status, &why);
    if (!session) return report(status, "%s", why.text);
    status = find_route(&job, session);
    session_destroy(session);
    return status;
}
