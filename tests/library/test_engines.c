/* Left-handed engines and two eyes, against each engine's textbook formulas. */
#include "support/machines.h"
#include "support/trial.h"

#include <roam/character.h>
#include <roam/engines.h>
#include <roam/movers.h>
#include <roam/route.h>
#include <string.h>

typedef struct convention {
    int32_t engine;
    uint32_t clip;
    roam_vec3 right, up, forward;
} convention;

static const convention conventions[] = {
    {ROAM_ENGINE_UNITY, ROAM_CLIP_OPENGL, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {ROAM_ENGINE_UNREAL, ROAM_CLIP_DIRECT3D | ROAM_CLIP_REVERSED, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}},
    {ROAM_ENGINE_DIRECT3D, ROAM_CLIP_DIRECT3D, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
};

static roam_vec3 place_in(const convention *c, double right, double up, double forward) {
    return roam_along(roam_along(roam_scaled(c->right, right), c->up, up), c->forward, forward);
}

static roam_camera *open_camera(const roam_rig_type *type, const char *options) {
    roam_camera *cam = roam_create(NULL);
    assert_ok(roam_add(cam, type, options));
    assert_ok(roam_viewport(cam, 1600, 900));
    return cam;
}

static roam_vec3 through(const float m[16], roam_vec3 p) {
    const double in[4] = {p.x, p.y, p.z, 1};
    double out[4] = {0};
    for (size_t i = 0; i < 16; i++) out[i % 4] += (double)m[i] * in[i / 4];
    assert_true(out[3] > 0);
    return roam_vec(out[0] / out[3], out[1] / out[3], out[2] / out[3]);
}

static roam_vec3 clip_of(const roam_engine_view *view, roam_vec3 point) {
    return through(view->projection_matrix, through(view->view_matrix, point));
}

static void assert_matrix(const float matrix[16], const double wanted[16]) {
    for (size_t i = 0; i < 16; i++) assert_near((double)matrix[i], wanted[i], 2e-7 * fmax(1, fabs(wanted[i])));
}

TEST(conversions_are_exact_both_ways) {
    uint64_t seed = 5;
    for (int32_t engine = ROAM_ENGINE_NONE; engine <= ROAM_ENGINE_DIRECT3D; engine++) {
        const roam_pose pose = {random_direction(&seed), roam_rotation(random_direction(&seed), 2)};
        const roam_pose back[] = {roam_pose_to_engine(engine, roam_pose_from_engine(engine, pose)),
                                  roam_camera_to_engine(engine, roam_camera_from_engine(engine, pose))};
        for (size_t i = 0; i < COUNT(back); i++) assert_memory_equal(&back[i], &pose, sizeof pose);
        const roam_box box = {{1, 2, 3}, {4, 6, 8}},
                       again = roam_box_to_engine(engine, roam_box_from_engine(engine, box));
        assert_memory_equal(&again, &box, sizeof box);
    }
    const roam_box box = roam_box_from_engine(ROAM_ENGINE_UNREAL, (roam_box){{1, 2, 3}, {4, 6, 8}});
    assert_vec_near(box.low, roam_vec(-6, 3, 1), 0);
    assert_vec_near(box.high, roam_vec(-2, 8, 4), 0);
}

TEST(a_pose_keeps_its_right_up_and_forward) {
    uint64_t seed = 6;
    for (const convention *c = conventions; c < conventions + COUNT(conventions); c++)
        for (int i = 0; i < 100; i++) {
            const roam_quat q = roam_rotation(random_direction(&seed), random_in(&seed, -4, 4));
            const roam_quat camera = roam_camera_from_engine(c->engine, (roam_pose){.orientation = q}).orientation;
            const roam_quat object = roam_pose_from_engine(c->engine, (roam_pose){.orientation = q}).orientation;
            assert_vec_near(roam_vec_to_engine(c->engine, roam_right_of(camera)), roam_rotate(q, c->right), 1e-14);
            assert_vec_near(roam_vec_to_engine(c->engine, roam_up_of(camera)), roam_rotate(q, c->up), 1e-14);
            assert_vec_near(roam_vec_to_engine(c->engine, roam_forward_of(camera)), roam_rotate(q, c->forward), 1e-14);
            assert_vec_near(roam_rotate(object, roam_vec(0, 0, 1)), roam_forward_of(camera), 1e-14);
            assert_vec_near(roam_rotate(object, roam_vec(0, 1, 0)), roam_up_of(camera), 1e-14);
        }
}

/* In all three engines, a positive turn about up is to the right. */
TEST(a_boom_stands_behind_the_right_shoulder_of_an_engines_target) {
    for (const convention *c = conventions; c < conventions + COUNT(conventions); c++) {
        roam_camera *cam = open_camera(roam_follow(), "shoulder=0.5");
        const roam_pose player = {place_in(c, 10, 0, 20), roam_rotation(c->up, ROAM_PI / 2)};
        const roam_pose target = roam_pose_from_engine(c->engine, player);
        assert_ok(roam_target(cam, 0, ROAM_LIVE, &target, NULL));
        assert_ok(roam_home(cam, 0, 0));
        roam_update(cam, 1);
        const roam_engine_view view = roam_view_for_engine(cam, c->engine, c->clip, NULL);
        const roam_vec3 out = roam_minus(view.pose.position, player.position);
        assert_at_most(roam_dot(out, c->right), -3);
        assert_near(roam_dot(out, c->forward), -0.5, 1e-9);
        assert_at_least(roam_dot(out, c->up), 1);
        assert_at_least(roam_dot(roam_rotate(view.pose.orientation, c->forward), c->right), 0.9);
        assert_at_most(clip_of(&view, player.position).x, -0.01);
        roam_destroy(cam);
    }
}

/* XMMatrixLookAtLH. Unreal's is the same in its own axes, and Unity's has the third column negated. */
TEST(view_matrices_are_the_textbooks) {
    for (const convention *c = conventions; c < conventions + COUNT(conventions); c++) {
        roam_camera *cam = open_camera(roam_orbit(), NULL);
        const roam_vec3 origin = {4e6, -3e6, 5e6}, eye = {3, 4, -5}, at = {-1, 2, 0.5};
        assert_ok(roam_look_at(cam, 0, roam_vec_from_engine(c->engine, roam_plus(origin, eye)),
                               roam_vec_from_engine(c->engine, roam_plus(origin, at)), NULL, 0));
        roam_vec3 z = roam_unit(roam_minus(at, eye));
        const roam_vec3 x = roam_unit(roam_cross(c->up, z)), y = roam_cross(z, x);
        if (c->engine == ROAM_ENGINE_UNITY) z = roam_scaled(z, -1);
        const double wanted[16] = {x.x,
                                   y.x,
                                   z.x,
                                   0,
                                   x.y,
                                   y.y,
                                   z.y,
                                   0,
                                   x.z,
                                   y.z,
                                   z.z,
                                   0,
                                   -roam_dot(x, eye),
                                   -roam_dot(y, eye),
                                   -roam_dot(z, eye),
                                   1};
        const roam_engine_view view = roam_view_for_engine(cam, c->engine, c->clip, &origin);
        assert_matrix(view.view_matrix, wanted);
        assert_vec_near(view.pose.position, roam_plus(origin, eye), 1e-8);
        roam_destroy(cam);
    }
}

/* Matrix4x4.Perspective, FReversedZPerspectiveMatrix and XMMatrixPerspectiveFovLH. */
TEST(perspective_matrices_are_the_textbooks) {
    const double n = 2, f = 50, y = 1 / tan(ROAM_PI / 6), x = y * 9 / 16;
    const double wanted[3][16] = {{[0] = x, [5] = y, [10] = (f + n) / (n - f), [11] = -1, [14] = 2 * f * n / (n - f)},
                                  {[0] = x, [5] = y, [10] = n / (n - f), [11] = 1, [14] = -f * n / (n - f)},
                                  {[0] = x, [5] = y, [10] = f / (f - n), [11] = 1, [14] = -n * f / (f - n)}};
    const double fovs[] = {60, 91.49284451967722, 60};
    roam_camera *cam = open_camera(roam_orbit(), "fov=60 near=2 far=50");
    for (const convention *c = conventions; c < conventions + COUNT(conventions); c++) {
        const roam_engine_view view = roam_view_for_engine(cam, c->engine, c->clip, NULL);
        assert_matrix(view.projection_matrix, wanted[c - conventions]);
        assert_near(view.fov, fovs[c - conventions], 1e-9);
        assert_near(view.ortho_size, 0, 0);
    }
    roam_destroy(cam);
}

/* Matrix4x4.Ortho, FReversedZOrthoMatrix and XMMatrixOrthographicLH. */
TEST(orthographic_matrices_are_the_textbooks) {
    const double n = 2, f = 50, y = 2.0 / 9, x = 2.0 / 16;
    const double wanted[3][16] = {{[0] = x, [5] = y, [10] = 2 / (n - f), [14] = (f + n) / (n - f), [15] = 1},
                                  {[0] = x, [5] = y, [10] = -1 / (f - n), [14] = 1 + n / (f - n), [15] = 1},
                                  {[0] = x, [5] = y, [10] = 1 / (f - n), [14] = n / (n - f), [15] = 1}};
    const double sizes[] = {4.5, 16, 9};
    roam_camera *cam = open_camera(roam_orbit(), "ortho_height=9 near=2 far=50");
    for (const convention *c = conventions; c < conventions + COUNT(conventions); c++) {
        const roam_engine_view view = roam_view_for_engine(cam, c->engine, c->clip, NULL);
        assert_matrix(view.projection_matrix, wanted[c - conventions]);
        assert_near(view.ortho_size, sizes[c - conventions], 1e-12);
        assert_near(view.fov, 0, 0);
    }
    roam_destroy(cam);
}

TEST(every_engine_draws_the_same_picture) {
    trial t;
    trial_open(&t, roam_trackball(), "lens_shift_x=0.3 lens_shift_y=-0.1 pixel_aspect=1.2");
    trial_drag(&t, ROAM_BUTTON_LEFT, SKY_PIXEL, GROUND_PIXEL);
    assert_ok(roam_set_ortho(t.cam, t.time, true, 1));
    for (int i = 0; i < 6; i++, trial_wait(&t, 0.25)) {
        trial_shot(&t);
        const roam_ray ray = roam_pixel_ray(t.cam, 700, 75);
        for (int32_t engine = ROAM_ENGINE_NONE; engine <= ROAM_ENGINE_DIRECT3D; engine++) {
            const roam_engine_view view = roam_view_for_engine(t.cam, engine, ROAM_CLIP_VULKAN, NULL);
            const roam_vec3 clip = clip_of(&view, roam_vec_to_engine(engine, roam_along(ray.origin, ray.direction, 9)));
            assert_vec_near(roam_vec(clip.x, clip.y, 0), roam_vec(0.75, -0.75, 0), 1e-6);
        }
    }
    trial_close(&t);
}

/* ---- The world ---- */

/* A floor, and a wall 3 m to the right. */
static roam_mesh *mesh_in(const convention *c, float vertices[18]) {
    const roam_vec3 corners[] = {place_in(c, -20, 0, -30), place_in(c, 40, 0, -30), place_in(c, 0, 0, 50),
                                 place_in(c, 3, -1, -30),  place_in(c, 3, -1, 30),  place_in(c, 3, 30, 0)};
    for (size_t i = 0; i < COUNT(corners); i++) {
        vertices[3 * i] = (float)corners[i].x;
        vertices[3 * i + 1] = (float)corners[i].y;
        vertices[3 * i + 2] = (float)corners[i].z;
    }
    return roam_mesh_create(
        &(roam_mesh_data){.size = sizeof(roam_mesh_data), .vertices = vertices, .vertex_count = 6, .triangle_count = 2},
        NULL, NULL);
}

TEST(the_character_walks_right_into_an_engines_wall) {
    for (const convention *c = conventions; c < conventions + COUNT(conventions); c++)
        for (int by_callback = 0; by_callback < 2; by_callback++) {
            float vertices[18];
            roam_mesh *mesh = mesh_in(c, vertices);
            const roam_engine_world world = {.size = sizeof world,
                                             .engine = c->engine,
                                             .mesh = by_callback ? NULL : mesh,
                                             .cast = by_callback ? roam_mesh_cast : NULL,
                                             .user = by_callback ? mesh : NULL};
            roam_camera *cam = open_camera(roam_chase(), NULL);
            assert_ok(roam_world_from_engine(cam, &world));
            assert_ok(roam_stand(cam, &(roam_vec3){0, 0, 0}, 0));
            if (!by_callback)
                assert_vec_near(roam_vec_to_engine(c->engine, roam_get_home(cam).centre), place_in(c, 10, 14.5, 10),
                                1e-9);
            assert_ok(roam_key(cam, 0, letter_key('d'), true));
            const roam_pose body = roam_pose_to_engine(c->engine, roam_update(cam, 0)->body->pose);
            assert_vec_near(roam_rotate(body.orientation, c->forward), c->forward, 1e-9);
            for (int i = 1; i < 30; i++) roam_update(cam, i / 10.0);
            const roam_vec3 feet = roam_vec_to_engine(c->engine, roam_update(cam, 3)->body->feet);
            assert_near(roam_dot(feet, c->right), 2.7, 0.15);
            assert_near(roam_dot(feet, c->up), 0, 0.05);
            assert_ok(roam_world_from_engine(cam, NULL));
            roam_mesh_destroy(mesh);
            roam_update(cam, 4);
            roam_destroy(cam);
        }
}

/* It walks round a door that slides across its way, and into a zone. All is given in the engine's terms. */
static roam_vec3 walk_past_a_mover(const convention *c) {
    float vertices[18], door_vertices[BOX_FLOATS];
    const roam_mesh_data data = box_data(roam_vec(-1, 0, -0.1), roam_vec(1, 3, 0.1), door_vertices);
    roam_mesh *mesh = mesh_in(c, vertices), *door = roam_mesh_create(&data, NULL, NULL);
    const roam_engine_world world = {.size = sizeof world, .engine = c->engine, .mesh = mesh};
    const roam_box zone = roam_box_from_engine(c->engine, (roam_box){place_in(c, -9, -1, 6), place_in(c, 9, 3, 9)});
    roam_camera *cam = open_camera(roam_chase(), NULL);
    assert_ok(roam_world_from_engine(cam, &world));
    assert_ok(roam_stand(cam, &(roam_vec3){0, 0, 0}, 0));
    assert_ok(roam_zone(cam, roam_add(cam, roam_watch(), "steers_body=1"), &zone, 0.3));
    assert_ok(roam_set_mover(cam, 1, door));
    double widest = 0;
    for (int frame = 0; frame < 240; frame++) {
        const double time = frame / 30.0;
        const roam_pose own = {place_in(c, fmax(0.5, 2 - 3 * time), 0, 4), roam_rotation(c->up, 0.3)};
        const roam_pose pose = roam_pose_from_engine(c->engine, own);
        assert_ok(roam_place_mover(cam, time, 1, &pose));
        if (frame == 1) assert_ok(roam_go(cam, time, roam_vec_from_engine(c->engine, place_in(c, 0.5, 0, 8))));
        widest = fmin(widest, roam_dot(roam_vec_to_engine(c->engine, roam_update(cam, time)->body->feet), c->right));
    }
    assert_at_most(widest, -0.6);
    assert_int_equal(roam_going(cam, NULL), ROAM_ROUTE_REACHED);
    const roam_shot *shot = roam_update(cam, 8);
    assert_int_equal(shot->rig, 2);
    assert_vec_near(roam_vec_to_engine(c->engine, shot->body->feet), place_in(c, 0.5, 0, 8), 0.2);
    const roam_vec3 eye = shot->view.pose.position;
    roam_destroy(cam);
    roam_mesh_destroy(mesh);
    roam_mesh_destroy(door);
    return eye;
}

TEST(movers_zones_and_routes_work_alike_in_every_engine) {
    const roam_vec3 first = walk_past_a_mover(conventions);
    for (size_t i = 1; i < COUNT(conventions); i++) assert_vec_near(walk_past_a_mover(&conventions[i]), first, 1e-6);
}

TEST(an_engines_world_lets_go_of_the_mesh_from_before) {
    float old_vertices[18], vertices[18];
    roam_mesh *old = mesh_in(conventions, old_vertices), *mesh = mesh_in(conventions, vertices);
    const roam_engine_world world = {.size = sizeof world, .engine = ROAM_ENGINE_UNITY, .mesh = mesh};
    roam_camera *cam = open_camera(roam_chase(), NULL);
    assert_ok(roam_world_mesh(cam, old));
    assert_ok(roam_world_from_engine(cam, &world));
    roam_mesh_destroy(old);
    assert_ok(roam_stand(cam, &(roam_vec3){0, 0, 0}, 0));
    assert_ok(roam_key(cam, 0, letter_key('w'), true));
    for (int i = 0; i < 30; i++) roam_update(cam, i / 10.0);
    assert_at_least(roam_update(cam, 3)->body->feet.z, 5);
    roam_destroy(cam);
    roam_mesh_destroy(mesh);
}

static void away_from(void *centre, const roam_vec3 *position, roam_vec3 *up) {
    *up = roam_minus(*position, *(const roam_vec3 *)centre);
}

TEST(a_globe_and_a_world_that_is_refused) {
    roam_vec3 centre = {10, 20, 30};
    const roam_engine_world world = {
        .size = sizeof world, .engine = ROAM_ENGINE_UNREAL, .up = away_from, .user = &centre};
    roam_camera *cam = open_camera(roam_orbit(), NULL);
    assert_ok(roam_world_from_engine(cam, &world));
    assert_int_equal(roam_world_from_engine(cam, &(roam_engine_world){0}), ROAM_ERROR_VALUE);
    assert_int_equal(roam_world_from_engine(cam, &(roam_engine_world){.size = sizeof world, .engine = 9}),
                     ROAM_ERROR_VALUE);
    const roam_vec3 up = roam_local_axes(cam, roam_vec_from_engine(world.engine, roam_vec(13, 24, 30))).up;
    assert_vec_near(roam_vec_to_engine(world.engine, up), roam_vec(0.6, 0.8, 0), 1e-12);
    roam_destroy(cam);
}

/* ---- Two eyes ---- */

/* XMMatrixPerspectiveOffCenterLH, through a window that both eyes share at the convergence. */
TEST(each_eye_has_the_textbooks_off_axis_frustum) {
    roam_camera *cam = open_camera(roam_orbit(), "fov=90 near=2 far=50");
    roam_engine_view eyes[2];
    assert_ok(roam_views_for_eyes(cam, ROAM_ENGINE_DIRECT3D, ROAM_CLIP_DIRECT3D, NULL, &(roam_stereo){0.5, 9}, eyes));
    const roam_pose middle = roam_view_for_engine(cam, ROAM_ENGINE_DIRECT3D, ROAM_CLIP_DIRECT3D, NULL).pose;
    for (int i = 0; i < 2; i++) {
        const double n = 2, f = 50, offset = i ? 0.25 : -0.25, l = (-16 - offset) * n / 9, r = (16 - offset) * n / 9;
        const double wanted[16] = {[0] = 2 * n / (r - l), [5] = 1,  [8] = (l + r) / (l - r),
                                   [10] = f / (f - n),    [11] = 1, [14] = n * f / (n - f)};
        assert_matrix(eyes[i].projection_matrix, wanted);
        assert_memory_equal(&eyes[i].pose.orientation, &middle.orientation, sizeof(roam_quat));
        assert_vec_near(eyes[i].pose.position,
                        roam_plus(middle.position, roam_rotate(middle.orientation, roam_vec(offset, 0, 0))), 1e-12);
    }
    roam_destroy(cam);
}

static void check_eyes(roam_camera *cam, int32_t engine, uint32_t clip) {
    const roam_shot *shot = roam_update(cam, 0);
    roam_engine_view eyes[2];
    assert_ok(roam_views_for_eyes(cam, engine, clip, NULL, NULL, eyes));
    const roam_engine_view middle = roam_view_for_engine(cam, engine, clip, NULL);
    const double depths[] = {0.5, 1, 4};
    for (size_t i = 0; i < COUNT(depths); i++) {
        const roam_vec3 seen = roam_scaled(roam_vec(0.01, 0.02, -depths[i]), shot->view.distance);
        const roam_vec3 point = roam_vec_to_engine(
            engine, roam_plus(shot->view.pose.position, roam_rotate(shot->view.pose.orientation, seen)));
        const double parallax = 0.02 * (shot->view.fov > 0 ? 1 - 1 / depths[i] : depths[i] - 1);
        assert_vec_near(clip_of(&eyes[0], point), roam_plus(clip_of(&middle, point), roam_vec(-parallax, 0, 0)), 1e-5);
        assert_vec_near(clip_of(&eyes[1], point), roam_plus(clip_of(&middle, point), roam_vec(parallax, 0, 0)), 1e-5);
    }
}

TEST(the_eyes_agree_at_the_focus_and_differ_only_sideways) {
    const char *const lenses[] = {"fov=55", "fov=8 lens_shift_x=0.4", "pixel_aspect=0.5 up=z", "ortho_height=3"};
    for (size_t i = 0; i < COUNT(lenses); i++) {
        roam_camera *cam = open_camera(roam_orbit(), lenses[i]);
        for (int32_t engine = ROAM_ENGINE_NONE; engine <= ROAM_ENGINE_DIRECT3D; engine++)
            for (uint32_t clip = ROAM_CLIP_OPENGL; clip <= ROAM_CLIP_VULKAN; clip++) {
                check_eyes(cam, engine, clip);
                check_eyes(cam, engine, clip | ROAM_CLIP_REVERSED);
            }
        roam_destroy(cam);
    }
}

TEST(eyes_that_make_no_sense_are_refused) {
    roam_camera *cam = open_camera(roam_orbit(), NULL);
    const roam_stereo bad[] = {{-1, 0}, {NAN, 1}, {0, -2}, {1, INFINITY}, {1, 1e-300}};
    roam_engine_view eyes[2];
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_int_equal(roam_views_for_eyes(cam, ROAM_ENGINE_NONE, 0, NULL, &bad[i], eyes), ROAM_ERROR_VALUE);
        assert_non_null(strstr(roam_error(cam), i < 2 ? "separation" : "convergence"));
    }
    assert_int_equal(roam_views_for_eyes(cam, ROAM_ENGINE_NONE, 0, NULL, NULL, NULL), ROAM_ERROR_VALUE);
    roam_destroy(cam);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conversions_are_exact_both_ways),
        cmocka_unit_test(a_pose_keeps_its_right_up_and_forward),
        cmocka_unit_test(a_boom_stands_behind_the_right_shoulder_of_an_engines_target),
        cmocka_unit_test(view_matrices_are_the_textbooks),
        cmocka_unit_test(perspective_matrices_are_the_textbooks),
        cmocka_unit_test(orthographic_matrices_are_the_textbooks),
        cmocka_unit_test(every_engine_draws_the_same_picture),
        cmocka_unit_test(the_character_walks_right_into_an_engines_wall),
        cmocka_unit_test(movers_zones_and_routes_work_alike_in_every_engine),
        cmocka_unit_test(an_engines_world_lets_go_of_the_mesh_from_before),
        cmocka_unit_test(a_globe_and_a_world_that_is_refused),
        cmocka_unit_test(each_eye_has_the_textbooks_off_axis_frustum),
        cmocka_unit_test(the_eyes_agree_at_the_focus_and_differ_only_sideways),
        cmocka_unit_test(eyes_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
