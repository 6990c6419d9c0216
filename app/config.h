/* The user's file of options and bindings. docs/viewer.md has its format. */
#ifndef APP_CONFIG_H
#define APP_CONFIG_H

#include "report.h"

/* Applies a file to a camera that has its rigs. With NULL it is $XDG_CONFIG_HOME/roam/config, which need not exist. */
bool config_apply(roam_camera *cam, const char *file, failure *why);

/* Gives KEY=VALUE to every rig that takes it. It fails only if none does. */
bool config_set_everywhere(roam_camera *cam, const char *setting, failure *why);

#endif
