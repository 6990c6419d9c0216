#include "support/site.h"

#include <string.h>

arena site;
roam_planner *site_planner;

void open_site(const char *options) {
    arena_open_anywhere(&site, roam_builtin_named("walk"), options);
    site_planner = roam_planner_create(site.cam);
}

int close_site(void **state) {
    (void)state;
    roam_planner_destroy(site_planner);
    arena_close(&site);
    memset(&site, 0, sizeof site);
    return 0;
}

void carry_site(roam_quat turn, double scale) {
    for (float *xyz = site.vertices; xyz < site.vertices + 9 * site.count; xyz += 3) {
        const roam_vec3 moved = roam_scaled(roam_rotate(turn, roam_vec(xyz[0], xyz[1], xyz[2])), scale);
        xyz[0] = (float)moved.x;
        xyz[1] = (float)moved.y;
        xyz[2] = (float)moved.z;
    }
}
