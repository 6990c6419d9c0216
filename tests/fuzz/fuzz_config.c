/* Any bytes leave a camera that works, and are taken or refused with a line that names the file. */
#include "config.h"
#include "model.h"

#include <roam/math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char path[64];
    write_input(path, "config", data, size);
    roam_camera *const cam = roam_create(NULL);
    roam_add(cam, roam_orbit(), NULL);
    roam_add(cam, roam_builtin((int32_t)(size % 16)), NULL);
    failure why = {""};
    if (!config_apply(cam, path, &why) && (strstr(why.text, path) != why.text || strchr(why.text, '\n'))) abort();
    roam_switch(cam, 0, 2, 0.05);
    const roam_pose pose = roam_update(cam, 0.1)->view.pose;
    if (!isfinite(roam_length(pose.position) + roam_length(roam_up_of(pose.orientation)))) abort();
    roam_destroy(cam);
    unlink(path);
    return 0;
}
