/* What the commands that plan share: a model that is solid at once, and progress while the planner works. */
#ifndef APP_COMMANDS_PLANNING_H
#define APP_COMMANDS_PLANNING_H

#include "session/session.h"

#include <roam/route.h>

/* NULL if it fails, and then `status` is the command's. */
struct session *planning_open_session(const session_options *options, int *status, failure *why);

/* Works until the plan that has been begun is done. NULL if that fails. */
const roam_route *planning_finish(roam_planner *planner, const roam_camera *cam, failure *why);

/* The session's path, in that ROAM_FORMAT_. glTF has Y up, whatever the model has. */
bool planning_save(const struct session *session, const char *name, int32_t format, failure *why);

#endif
