/* First-person over a small planet: one callback says where up is, and the horizon stays level all the way round. */
#include <roam/math.h>
#include <stdio.h>

static void away_from_centre(void *centre, const roam_vec3 *position, roam_vec3 *up) {
    *up = roam_minus(*position, *(const roam_vec3 *)centre);
}

int main(void) {
    roam_vec3 centre = {0, 0, 0};
    roam_camera *cam = roam_create(NULL);
    roam_world_up(cam, away_from_centre, &centre);
    roam_add(cam, roam_first_person(), "top_speed=10");
    roam_look_at(cam, 0, roam_vec(0, 50, 0), roam_vec(0, 50, -1), NULL, 0);

    roam_hold(cam, 0, "forward", 1);
    double worst_tilt = 0;
    for (int frame = 0; frame <= 32 * 60; frame++) {
        const roam_pose pose = roam_update(cam, frame / 60.0)->view.pose;
        const roam_vec3 p = pose.position;
        worst_tilt = fmax(worst_tilt, roam_distance(roam_up_of(pose.orientation), roam_local_axes(cam, p).up));
        if (frame % (4 * 60) == 0) printf("%2d s: at %6.1f %6.1f %6.1f\n", frame / 60, p.x, p.y, p.z);
    }
    roam_destroy(cam);
    return worst_tilt > 1e-9;
}
