/* A camera in a small yard, with a clock that draws frames while a test waits. Tests think in metres with Y up; a
 * trial's world carries that to the camera and back. */
#ifndef TESTS_TRIAL_H
#define TESTS_TRIAL_H

#include "support/check.h"

#include <roam/mesh.h>
#include <roam/path.h>
#include <roam/rig.h>

enum { TRIAL_WIDTH = 800, TRIAL_HEIGHT = 600, TRIAL_VERTICES = 6 * 31 };

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define assert_ok(call) assert_true((call) >= 0)

/* From the home view, these pixels show the open ground and the sky. */
#define GROUND_PIXEL ((roam_vec2){470, 390})
#define SKY_PIXEL ((roam_vec2){100, 4})
#define MIDDLE_PIXEL ((roam_vec2){400, 300})
#define TRIAL_EYE roam_vec(7, 8, 9)

typedef struct trial_world {
    double scale; /* 0 is 1 */
    roam_vec3 offset;
    bool z_up, is_empty;
} trial_world;

typedef struct trial {
    roam_camera *cam;
    roam_mesh *mesh;
    roam_path *path;
    roam_viewpoint views[3];
    float vertices[3 * TRIAL_VERTICES];
    trial_world world;
    double time, fps;
    void (*watcher)(struct trial *t, const roam_shot *shot); /* sees each frame that is drawn while waiting */
    void *user;
} trial;

/* Up to the first rig: `trial_add` gives each what it needs. `trial_open` does both, in the usual world. */
void trial_begin(trial *t, trial_world world, roam_write_fn *record, void *user);
int32_t trial_add(trial *t, const roam_rig_type *type, const char *options);
void trial_open(trial *t, const roam_rig_type *type, const char *options);
void trial_close(trial *t);

roam_vec3 trial_point(const trial *t, roam_vec3 point);
roam_view trial_view(const trial *t, const roam_shot *shot); /* in the test's own terms */

void trial_wait(trial *t, double seconds);
const roam_shot *trial_shot(trial *t);
roam_view trial_settle(trial *t); /* waits two seconds */

/* `trial_pull` leaves the button down, `trial_drag` lets go at a standstill, and `trial_flick` in motion. */
void trial_pull(trial *t, int32_t button, roam_vec2 from, roam_vec2 to, double seconds);
void trial_drag(trial *t, int32_t button, roam_vec2 from, roam_vec2 to);
void trial_flick(trial *t, int32_t button, roam_vec2 from, roam_vec2 to);
void trial_wheel(trial *t, double notches, roam_vec2 at);
void trial_hold(trial *t, int32_t key, double seconds);

/* A few seconds of most controls of any rig, at times that suit no frame rate. Vehicles are left moving. */
void trial_workout(trial *t);

/* The surface under a pixel of the latest shot, and how far from a pixel a point is drawn. */
roam_vec3 trial_pick(trial *t, roam_vec2 pixel);
double trial_miss(trial *t, roam_vec3 point, roam_vec2 pixel);

/* About how many pixels apart two views draw what is at their focus. */
double views_apart(const roam_view *a, const roam_view *b);

static inline int32_t letter_key(char letter) {
    return ROAM_KEY_A + (letter - 'a');
}

#endif
