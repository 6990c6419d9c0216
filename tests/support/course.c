#include "support/course.h"

course *course_open(const roam_rig_type *type, const char *options) {
    course *run = test_calloc(1, sizeof *run);
    run->cam = roam_create(NULL);
    roam_viewport(run->cam, 800, 600);
    if (roam_add(run->cam, type, options) != 1) fail_msg("%s", roam_error(run->cam));
    return run;
}

void course_close(course *run) {
    roam_destroy(run->cam);
    roam_mesh_destroy(run->mesh);
    test_free(run);
}

static void add_quad(course *run, roam_vec3 corner, roam_vec3 a, roam_vec3 b) {
    assert_true(run->quad_count < COURSE_MOST_QUADS);
    const roam_vec3 by_a = roam_plus(corner, a), by_b = roam_plus(corner, b);
    const roam_vec3 points[] = {corner, by_a, by_b, by_b, by_a, roam_plus(by_a, b)};
    float *next = run->vertices + 18 * run->quad_count++;
    for (size_t i = 0; i < COUNT(points); i++) {
        *next++ = (float)points[i].x;
        *next++ = (float)points[i].y;
        *next++ = (float)points[i].z;
    }
}

void course_sheet(course *run, double width, roam_vec2 from, roam_vec2 to) {
    add_quad(run, roam_vec(-width, from.x, from.y), roam_vec(2 * width, 0, 0),
             roam_vec(0, to.x - from.x, to.y - from.y));
}

void course_box(course *run, roam_vec3 low, roam_vec3 high) {
    const roam_vec3 sides[] = {{high.x - low.x, 0, 0}, {0, high.y - low.y, 0}, {0, 0, high.z - low.z}};
    for (int i = 0; i < 3; i++) {
        add_quad(run, low, sides[(i + 1) % 3], sides[(i + 2) % 3]);
        add_quad(run, roam_plus(low, sides[i]), sides[(i + 1) % 3], sides[(i + 2) % 3]);
    }
}

void course_build(course *run, roam_vec3 offset) {
    const roam_mesh_data data = {.size = sizeof data,
                                 .vertices = run->vertices,
                                 .vertex_count = 6 * run->quad_count,
                                 .triangle_count = 2 * run->quad_count,
                                 .origin = offset};
    run->mesh = roam_mesh_create(&data, NULL, NULL);
    assert_non_null(run->mesh);
    assert_int_equal(roam_world_mesh(run->cam, run->mesh), 0);
}

void course_home(course *run, roam_vec3 eye, roam_vec3 centre) {
    assert_int_equal(roam_set_home(run->cam, &(roam_home_view){eye, centre, {0, 1, 0}}), 0);
}

void course_key(course *run, int32_t key, bool down) {
    assert_true(roam_key(run->cam, run->time, key, down) >= 0);
}

roam_vec3 course_wait(course *run, double seconds) {
    const double start = run->time;
    for (int frame = 0; frame * COURSE_FRAME < seconds - 1e-9; frame++)
        roam_update(run->cam, start + frame * COURSE_FRAME);
    run->time = start + seconds;
    run->shot = roam_update(run->cam, run->time);
    return run->shot->view.pose.position;
}

roam_vec3 course_hold(course *run, int32_t key, double seconds) {
    course_key(run, key, true);
    course_wait(run, seconds);
    course_key(run, key, false);
    return course_wait(run, 0);
}

roam_vec3 course_forward(const course *run) {
    return roam_forward_of(run->shot->view.pose.orientation);
}

double course_number(const course *run, const char *option) {
    double value = NAN;
    assert_int_equal(roam_get_number(run->cam, ROAM_LIVE, option, &value), 0);
    return value;
}

void assert_rests_within(course *run, double seconds) {
    course_wait(run, seconds);
    assert_false(run->shot->flags & ROAM_SHOT_MOVING);
    const roam_view view = run->shot->view;

    /* A hovering pointer wakes the rig, which must find nothing to do. */
    for (int i = 0; i < 10; i++) {
        roam_pointer(run->cam, run->time, 400, 300);
        course_wait(run, 0.05);
        assert_memory_equal(&view, &run->shot->view, sizeof view);
    }
}
