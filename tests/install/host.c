/* What each way of installing must be able to build, as C and as C++: it drags an orbit a quarter of the way round. */
#include <roam/math.h>
#include <roam/roam.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    roam_camera *cam = roam_create(NULL);
    if (!cam || roam_add(cam, roam_orbit(), "turn_speed=0.5 allow_throw=0") < 0) return 1;
    roam_viewport(cam, 800, 600);
    roam_look_at(cam, 0, roam_vec(0, 0, 5), roam_vec(0, 0, 0), NULL, 0);
    roam_button(cam, 0.1, ROAM_BUTTON_LEFT, true, 400, 300);
    roam_pointer(cam, 0.2, 220, 300);
    roam_button(cam, 0.3, ROAM_BUTTON_LEFT, false, 220, 300);
    for (int second = 1; second < 4; second++) roam_update(cam, second);

    const roam_vec3 eye = roam_update(cam, 4)->view.pose.position;
    printf("roam %s put the eye at %.3f %.3f %.3f\n", roam_version(), eye.x, eye.y, eye.z);
    roam_destroy(cam);
    return roam_distance(eye, roam_vec(5, 0, 0)) < 1e-3 && strcmp(roam_version(), ROAM_VERSION) == 0 ? 0 : 1;
}
