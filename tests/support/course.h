/* A camera with one rig in a small scene of quads, with Y up, and a clock to work it by. */
#ifndef TESTS_COURSE_H
#define TESTS_COURSE_H

#include "support/check.h"

#include <roam/mesh.h>

enum { COURSE_MOST_QUADS = 256 };

#define COURSE_FRAME (1.0 / 60)
#define LETTER(letter) (ROAM_KEY_A + (letter) - 'a')

typedef struct course {
    roam_camera *cam;
    const roam_shot *shot;
    double time;
    roam_mesh *mesh;
    size_t quad_count;
    float vertices[COURSE_MOST_QUADS * 18];
} course;

/* The viewport is 800 x 600. */
course *course_open(const roam_rig_type *type, const char *options);
void course_close(course *run);

/* A sheet across x from -width to width, whose edges are at (y, z) = `from` and `to`: a floor, a ramp or a wall. */
void course_sheet(course *run, double width, roam_vec2 from, roam_vec2 to);
void course_box(course *run, roam_vec3 low, roam_vec3 high);

/* Gives the camera the scene, moved by `offset`. */
void course_build(course *run, roam_vec3 offset);

void course_home(course *run, roam_vec3 eye, roam_vec3 centre);
void course_key(course *run, int32_t key, bool down);

/* These draw a frame at the end, and return where the eye then is. */
roam_vec3 course_wait(course *run, double seconds);
roam_vec3 course_hold(course *run, int32_t key, double seconds);

roam_vec3 course_forward(const course *run);
double course_number(const course *run, const char *option);

/* After `seconds` the shot says that it is at rest, and stays the same bit for bit. */
void assert_rests_within(course *run, double seconds);

#endif
