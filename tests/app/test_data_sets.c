/* The files of data sets, through `roam path`, the viewer's keyframes and `roam render`. */
#include "commands/path.h"
#include "commands/render.h"
#include "files/path_file.h"
#include "support/folder.h"
#include "support/trial.h"
#include "window/keyframes.h"

#include <png.h>
#include <string.h>
#include <unistd.h>

/* Both cameras are at the origin and look along +Z. The second is rolled a quarter turn. */
#define IMAGES "1 1 0 0 0 0 0 0 1 a.jpg\n\n2 1 0 0 1 0 0 0 2 b.jpg\n\n"
#define CAMERAS "1 PINHOLE 32 24 20 25 13.25 10.25\n2 PINHOLE 20 30 21 18 11.25 16.25\n"

/* A red slope, z = 4 + x / 2 for x and y from -1 to 1, behind a pane of clear glass. */
static void put_scene(void) {
    put_file("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl glass\nKd 0 1 0\nd 0.05\n");
    put_file("a.obj", "mtllib a.mtl\nv -1 -1 3.5\nv 1 -1 4.5\nv 1 1 4.5\nv -1 1 3.5\nusemtl red\nf 1 2 3 4\n"
                      "v -9 -9 2\nv 9 -9 2\nv 0 9 2\nusemtl glass\nf 5 6 7\n");
    put_file("images.txt", IMAGES);
    put_file("cameras.txt", CAMERAS);
}

static int run(const char *line) {
    return call_command(strncmp(line, "path", 4) == 0 ? path_command : render_command, line);
}

static void must_run(const char *line) {
    if (run(line) != STATUS_OK) fail_msg("%s: %s", line, text_in_file("err"));
}

static void assert_refused(const char *line, const char *cause) {
    if (run(line) == STATUS_OK || !strstr(text_in_file("err"), cause)) fail_msg("%s: %s", line, text_in_file("err"));
}

enum { MOST_PIXELS = 64 * 48 };

static void read_depths(const char *name, roam_intrinsics lens, float depths[MOST_PIXELS]) {
    char header[129] = "", shape[64];
    FILE *const file = fopen(name, "rb");
    assert_non_null(file);
    assert_int_equal(fread(header, 1, 128, file), 128);
    assert_int_equal(fread(depths, sizeof *depths, MOST_PIXELS, file), lens.width * lens.height);
    fclose(file);
    snprintf(shape, sizeof shape, "'shape': (%d, %d)", lens.height, lens.width);
    assert_memory_equal(header, "\x93NUMPY\1\0\x76\0{'descr': '<f4'", 25);
    assert_true(strstr(header + 10, shape) && header[127] == '\n');
}

/* Compares each pixel with the ray through its centre. With no `picture`, only the depths. */
static void assert_shows_slope(const char *picture, const char *depth_map, roam_intrinsics lens, bool is_rolled) {
    static float depths[MOST_PIXELS];
    static uint8_t colours[MOST_PIXELS][3];
    png_image file = {.version = PNG_IMAGE_VERSION};
    read_depths(depth_map, lens, depths);
    if (picture) {
        assert_true(png_image_begin_read_from_file(&file, picture));
        assert_true((int)file.width == lens.width && (int)file.height == lens.height);
        assert_true(png_image_finish_read(&file, NULL, colours, 0, NULL));
    }
    int hits = 0;
    for (int i = 0; i < lens.width * lens.height; i++) {
        const int column = i % lens.width, row = i / lens.width;
        const double u = (column - lens.cx) / lens.fx, v = (row - lens.cy) / lens.fy;
        const double x = is_rolled ? v : u, y = is_rolled ? -u : v, z = 4 / (1 - x / 2);
        const double reach = z * fmax(fabs(x), fabs(y));
        if (fabs(reach - 1) < 0.003) continue;
        hits += reach < 1;
        assert_near(depths[i], reach < 1 ? z : 0, 1e-3);
        if (picture) assert_int_equal(colours[i][0] > colours[i][2], reach < 1);
    }
    assert_at_least(hits, 50);
}

TEST(each_key_gives_an_exact_picture_and_depth_map) {
    put_scene();
    const roam_intrinsics first = {32, 24, 20, 25, 12.75, 9.75}, second = {20, 30, 21, 18, 10.75, 15.75};
    must_run("render a.obj --path images.txt --each-key --samples 0 -o %d.png --depth %d.npy");
    assert_string_equal(text_in_file("err"), "");
    assert_shows_slope("0.png", "0.npy", first, false);
    assert_shows_slope("1.png", "1.npy", second, true);
    must_run("render a.obj --path images.txt --each-key --size 64x48 -o %d.png --depth %d.npy");
    assert_shows_slope(NULL, "0.npy", (roam_intrinsics){64, 48, 40, 50, 26, 20}, false);
    must_run("render a.obj --path images.txt --each-key --intrinsics 30,20,9,11 -o %d.png --depth %d.npy");
    assert_shows_slope(NULL, "1.npy", (roam_intrinsics){20, 30, 30, 20, 9, 11}, true);
}

TEST(a_film_takes_a_lens_and_has_depths_too) {
    put_scene();
    put_file("a.csv", "t,px,py,pz,qx,qy,qz,qw,fov\n0,0,0,0,1,0,0,0,10\n1,0,0,0,1,0,0,0,80\n");
    must_run("render a.obj --up -y --path a.csv --fps 2 --size 32x24 --intrinsics 30,20,9,11 -o %d.png --depth %d.npy");
    assert_shows_slope(NULL, "1.npy", (roam_intrinsics){32, 24, 30, 20, 9, 11}, false);
}

TEST(what_cannot_be_rendered_is_refused_before_any_file_is_made) {
    put_scene();
    put_file("1.npy", "my notes");
    assert_refused("render a.obj --each-key -o %d.png", "needs --path");
    assert_refused("render a.obj --path images.txt --each-key -o 0.png", "needs a number");
    assert_refused("render a.obj --path images.txt --each-key -o %d.png --depth 0.npy", "needs a number");
    assert_refused("render a.obj --path images.txt --each-key -o %d.png --depth %d.npy", "not a NumPy array");
    assert_refused("render a.obj --path images.txt --each-key -o %d.png --depth %d.exr", "must end in .npy");
    assert_refused("render a.obj --path images.txt --each-key -o a.mp4", "differ in size");
    assert_refused("render a.obj --intrinsics 0,1,2,3 -o 0.png", "FX,FY,CX,CY");
    assert_true(access("0.png", F_OK) != 0 && access("0.npy", F_OK) != 0);
}

TEST(writing_a_colmap_model_keeps_each_old_file) {
    put_scene();
    put_file("points3D.txt", "# POINT3D_ID, X, Y, Z\n1 0 0 0\n");
    must_run("path images.txt -o a.json");
    must_run("path a.json --size 64x48 --to colmap -o images.txt");
    assert_non_null(strstr(text_in_file("cameras.txt"), "\n1 PINHOLE 64 48 40 50 26.5 20.5\n2 PINHOLE 64 48 67.2"));
    assert_string_equal(text_in_file("points3D.txt"), "");
    assert_string_equal(text_in_file("images-old-1.txt"), IMAGES);
    assert_string_equal(text_in_file("cameras-old-1.txt"), CAMERAS);
    assert_non_null(strstr(text_in_file("points3D-old-1.txt"), "1 0 0 0"));

    put_file("cameras.txt", "the cameras that I own");
    assert_refused("path a.json --to colmap -o images.txt", "cameras.txt: it is not a part of a COLMAP model");
    put_file("package.json", "{\"name\": \"mine\"}");
    assert_refused("path a.json -o package.json", "not replaced");
}

TEST(what_is_left_out_or_missing_gets_a_warning) {
    put_scene();
    must_run("path images.txt -o a.csv");
    assert_non_null(strstr(text_in_file("err"), "calibration is left out"));
    unlink("cameras.txt");
    must_run("path images.txt -o a.json");
    assert_true(strstr(text_in_file("err"), "no cameras.txt") && strstr(text_in_file("err"), "55 degrees"));
    assert_refused("path images.txt --size 8x8", "no lens");
    assert_refused("path images.bin", "model_converter");
    put_file("bug", "roam-trace 1\n");
    assert_refused("path bug", "it is a trace");
}

TEST(a_file_that_is_reworked_in_place_keeps_its_format) {
    put_scene();
    put_file("00.txt", "1 0 0 5 0 1 0 6 0 0 1 7\n");
    must_run("path 00.txt --up y --to-up z -o ./00.txt");
    assert_int_equal(path_file_present_format("00.txt"), ROAM_FORMAT_KITTI);
    must_run("path images.txt --size 64x48 -o images.txt");
    assert_non_null(strstr(text_in_file("cameras.txt"), "\n1 PINHOLE 64 48 "));
    must_run("path images.txt -o 00.txt");
    assert_int_equal(path_file_present_format("00.txt"), ROAM_FORMAT_TUM);
}

TEST(what_is_idle_or_misleading_gets_a_warning) {
    static const char *const cases[][2] = {
        {"path a.csv --to tum -o b.csv", "unless --from tum"},
        {"path a.csv --to path -o b.txt", "read as TUM's"},
        {"path a.csv --to tum -o c.txt", NULL},
        {"path images.txt -o a.json", "their old names"},
        {"path a.csv --intrinsics 525,525,319.5,239.5", "add --size"},
        {"path a.csv --intrinsics 525,525,319.5,239.5 --size 640x480", NULL},
        {"path images.txt --intrinsics 20,20,16,12", NULL},
        {"render a.obj --path images.txt --each-key --intrinsics 20,20,30,12 -o %d.png", "32x24; if it is for another"},
        {"render a.obj --size 8x8 --fps 10 -o a.png", "--fps has no effect"},
        {"render a.obj --size 8x8 --idle-clip rest -o a.png", "without --character"},
        {"render a.obj --size 8x8 --character a.obj -o a.png", "--character has no effect"},
        {"render --size 8x8 --follow lift -o a.png", "--follow has no effect"},
        {"render --size 8x8 --follow lift --rig tracker -o a.png", NULL},
        {"render --size 8x8 --up z -o a.png", "--up has no effect"}};
    put_scene();
    put_file("a.csv", "0 1 2 3 0 0 0 1\n");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        must_run(cases[i][0]);
        const char *const said = text_in_file("err");
        if (cases[i][1] ? !strstr(said, cases[i][1]) : strstr(said, "warning") != NULL)
            fail_msg("%s: %s", cases[i][0], said);
    }
}

TEST(the_viewer_s_keyframes_keep_their_file_s_format_and_their_lenses) {
    put_scene();
    failure why;
    keyframes keys = {0};
    roam_path *const path = path_file_load("images.txt", NULL, &why);
    assert_true(path && keyframes_replace(&keys, path, &why));
    roam_path_destroy(path);
    keyframes_set_file(&keys, "images.txt", true);
    assert_true(keyframes_add(&keys, &(roam_view){.pose.orientation = roam_identity(), .fov = 60}, &why));
    assert_true(keyframes_save(&keys, NULL, &why));
    assert_non_null(strstr(text_in_file("cameras.txt"), CAMERAS "3 PINHOLE 32 24 "));
    assert_string_equal(text_in_file("images-old-1.txt"), IMAGES);
    keyframes_release(&keys);
}

#define folder_test(name) cmocka_unit_test_setup_teardown(name, make_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(each_key_gives_an_exact_picture_and_depth_map),
        folder_test(a_film_takes_a_lens_and_has_depths_too),
        folder_test(what_cannot_be_rendered_is_refused_before_any_file_is_made),
        folder_test(writing_a_colmap_model_keeps_each_old_file),
        folder_test(what_is_left_out_or_missing_gets_a_warning),
        folder_test(a_file_that_is_reworked_in_place_keeps_its_format),
        folder_test(what_is_idle_or_misleading_gets_a_warning),
        folder_test(the_viewer_s_keyframes_keep_their_file_s_format_and_their_lenses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
