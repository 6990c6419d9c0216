/* A model with strays must behave as it does without them, and still show them. */
#include "sample_models.h"

#include "commands/render.h"
#include "scene/box.h"
#include "session/draw_list.h"

#include <png.h>

static failure why;
static const roam_vec3 SITE = {431000.123, 80, 5712000.456};

/* A level square, as `cuts` by `cuts` faces. */
static void put_square(FILE *file, roam_vec3 corner, double side, int cuts) {
    for (int i = 0; i < cuts * cuts; i++) {
        const int column = i % cuts, row = i / cuts;
        for (int k = 0; k < 4; k++)
            fprintf(file, "v %.17g %.17g %.17g\n", corner.x + (column + (k > 1)) * side / cuts, corner.y,
                    corner.z + (row + (k == 1 || k == 2)) * side / cuts);
        fputs("f -4 -3 -2 -1\n", file);
    }
}

/* A yard 40 across with a roof, and whatever else. */
static const char *put_site(const char *extra) {
    FILE *const file = fopen("site.obj", "w");
    assert_non_null(file);
    put_square(file, SITE, 40, 12);
    put_square(file, roam_plus(SITE, roam_vec(2, 5, 2)), 6, 1);
    fprintf(file, "o extra\n%s", extra);
    fclose(file);
    return "site.obj";
}

static struct session *open_session(session_options options) {
    struct session *const session = session_create(&options, &(session_host){.width = 800, .height = 600}, &why);
    if (!session || !session_load(session, options.model, 0, &why)) fail_msg("%s", why.text);
    return session;
}

/* Where the eye is at first, after a second of the key W, and after a fit. */
static void follow_eye(const char *model, const char *rig, roam_vec3 eyes[3]) {
    struct session *const session = open_session((session_options){.model = model, .rig = rig});
    roam_camera *const cam = session_camera(session);
    eyes[0] = session_update(session, 0)->view.pose.position;
    roam_key(cam, 0, ROAM_KEY_W, true);
    eyes[1] = session_update(session, 1)->view.pose.position;
    roam_blur(cam, 1);
    roam_fit(cam, 1, NULL, 0);
    eyes[2] = session_update(session, 1.1)->view.pose.position;
    session_destroy(session);
}

static void no_rig_is_moved_by_a_stray(void **state) {
    (void)state;
    static const char *const rigs[] = {"orbit", "terrain", "first-person", "flight", "drive", "ufo", "walk", "chase"};
    static const char *const strays[] = {"v 0 0 0\nv 1 0 0\nv 0 0 1\nf -3 -2 -1\n", /* a marker */
                                         "v 0 0 0\nv 90 0 0\nv 0 0 90\nf -3 -2 -1\n",
                                         "v 431000 -700 5712000\nv 9e6 0 0\np -1 -2\n",
                                         "v 1e15 0 0\nv 1e15 1 0\nv 1e15 0 1\nf -3 -2 -1\n"};
    for (size_t i = 0; i < COUNT(rigs); i++) {
        roam_vec3 clean[3], strayed[3];
        follow_eye(put_site(""), rigs[i], clean);
        for (size_t k = 0; k < COUNT(strays); k++) {
            follow_eye(put_site(strays[k]), rigs[i], strayed);
            for (int n = 0; n < 3; n++) assert_vec_near(strayed[n], clean[n], 1e-4);
        }
    }
}

static double core_size(const char *name) {
    scene *const model = scene_load(name, NULL, &why);
    assert_non_null(model);
    const double size = box_diagonal(model->core);
    scene_free(model);
    return size;
}

static void a_stray_vertex_does_not_stretch_the_core(void **state) {
    (void)state;
    const double clean = core_size(put_site(""));
    assert_near(core_size(put_site("v 0 0 0\nf 1 2 -1\nf 2 3 -1\n")), clean, 1e-6);
}

static void a_distant_part_is_no_stray(void **state) {
    (void)state;
    static const struct {
        double side;
        int cuts;
    } others[] = {{40, 30}, {40, 1}, {10, 4}, {4, 20}, {4000, 1}};
    for (size_t i = 0; i < COUNT(others); i++) {
        FILE *const file = fopen("two.obj", "w");
        assert_non_null(file);
        put_square(file, SITE, 40, 30);
        put_square(file, roam_plus(SITE, roam_vec(3000, 0, 0)), others[i].side, others[i].cuts);
        put_square(file, roam_vec(0, 0, 0), 0.5, 1);
        fclose(file);
        assert_near(core_size("two.obj"), hypot(3000 + others[i].side, fmax(40, others[i].side)), 1e-3);
    }
}

static const char *put_cloud(int count, double falloff, int echoes) {
    uint64_t seed = 9;
    FILE *const file = fopen("cloud.obj", "w");
    assert_non_null(file);
    for (int i = 0; i < count + echoes; i++) {
        const double range = i < count ? pow(falloff, random_in(&seed, -1, 0)) : random_in(&seed, 50, 5000);
        const roam_vec3 p = roam_scaled(random_direction(&seed), range);
        fprintf(file, "v %g %g %g\np -1\n", p.x, p.y, p.z);
    }
    fclose(file);
    return "cloud.obj";
}

static void a_cloud_loses_its_echoes_and_keeps_its_thin_edge(void **state) {
    (void)state;
    assert_near(core_size(put_cloud(3000, 1, 30)), 2 * sqrt(3), 0.05);
    assert_near(core_size(put_cloud(3000, 1e4, 30)), core_size(put_cloud(3000, 1e4, 0)), 1e-6);
    assert_at_least(core_size(put_cloud(3000, 1e4, 0)), 2.5);
    assert_at_least(core_size(put_cloud(0, 1, 5)), 1000);
}

static int middle_red(const char *options) {
    char line[256];
    snprintf(line, sizeof line, "render site.obj --size 9x9 --samples 0 --path a.path -o a.png %s", options);
    if (call_command(render_command, line) != STATUS_OK) fail_msg("%s", text_in_file("err"));
    uint8_t pixels[9][9][3] = {0};
    png_image file = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&file, "a.png") && png_image_finish_read(&file, NULL, pixels, 0, NULL));
    return pixels[4][4][0] - pixels[4][4][2];
}

static void a_stray_is_still_drawn(void **state) {
    (void)state;
    put_site("v 431018 98 5713000 1 0 0\nv 431022 98 5713000 1 0 0\nv 431020 103 5713000 1 0 0\nf -3 -2 -1\n");
    assert_at_most(core_size("site.obj"), 60);
    put_file("a.path", "0 431020 100 5713010 0 0 0 1\n"); /* with the model far behind it */
    assert_at_least(middle_red(""), 50);
    assert_at_least(middle_red("--set ortho_height=6"), 50);
    assert_at_most(middle_red("--set near=20"), 0);
    put_file("a.path", "0 431020 100 5712990 0 1 0 0\n"); /* with its back to the model */
    assert_at_least(middle_red(""), 50);
    assert_at_most(middle_red("--set far=5"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(no_rig_is_moved_by_a_stray), IN_FOLDER(a_stray_vertex_does_not_stretch_the_core),
        IN_FOLDER(a_distant_part_is_no_stray), IN_FOLDER(a_cloud_loses_its_echoes_and_keeps_its_thin_edge),
        IN_FOLDER(a_stray_is_still_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
