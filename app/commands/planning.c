#include "commands/planning.h"

#include "files/path_file.h"
#include "files/progress.h"

#include <roam/math.h>

enum { QUERIES_BETWEEN_REPORTS = 5000 };

struct session *planning_open_session(const session_options *options, int *status, failure *why) {
    progress meter = progress_begin("loading");
    const session_host host = {.width = 1280, .height = 720, .progress = progress_show, .user = &meter};
    struct session *const session = session_create(options, &host, why);
    const bool is_ready =
        session && session_load(session, options->model, 0, why) && session_wait_for_collider(session, why);
    progress_end(&meter);
    if (is_ready) {
        session_update(session, 0);
        return session;
    }
    *status = session ? STATUS_FAILED : STATUS_USAGE;
    session_destroy(session);
    return NULL;
}

const roam_route *planning_finish(roam_planner *planner, const roam_camera *cam, failure *why) {
    progress meter = progress_begin("planning");
    const roam_route *route;
    while ((route = roam_plan(planner, QUERIES_BETWEEN_REPORTS))->status == ROAM_ROUTE_PLANNING)
        progress_show(&meter, route->progress);
    progress_end(&meter);
    if (route->status >= 0) return route;
    fail_with(why, "%s", roam_error(cam));
    return NULL;
}

bool planning_save(const struct session *session, const char *name, int32_t format, failure *why) {
    if (format != ROAM_FORMAT_GLTF) return path_file_save_as(session_path(session), name, format, why);
    roam_path *const path = session_copy_path(session);
    if (!path) return fail_with(why, "out of memory");
    roam_path_change_up(path, session_up(session), roam_vec(0, 1, 0));
    const bool is_saved = path_file_save_as(path, name, format, why);
    roam_path_destroy(path);
    return is_saved;
}
