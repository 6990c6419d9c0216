#include "sample_models.h"

#include "commands/render.h"
#include "files/used_files.h"
#include "report.h"
#include "session/session.h"
#include "video/frame_writer.h"

#include <png.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 64, HEIGHT = 48 };

typedef struct image {
    uint8_t pixels[HEIGHT][WIDTH][3];
} image;

static int render(const char *words) {
    char line[512];
    snprintf(line, sizeof line, "render --size 64x48 --samples 0 %s", words);
    return call_command(render_command, line);
}

static void must_render(const char *words) {
    if (render(words) != STATUS_OK) fail_msg("%s: %s", words, text_in_file("err"));
}

static image image_in(const char *name) {
    image read = {0};
    png_image file = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&file, name)) fail_msg("%s: %s", name, file.message);
    assert_true(file.width == WIDTH && file.height == HEIGHT && file.format == PNG_FORMAT_RGB);
    assert_true(png_image_finish_read(&file, NULL, read.pixels, 0, NULL));
    return read;
}

static int pixels_apart(const char *first, const char *second) {
    const image a = image_in(first), b = image_in(second);
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += abs(a.pixels[i / WIDTH][i % WIDTH][0] - b.pixels[i / WIDTH][i % WIDTH][0]) > 8;
    return count;
}

static bool exists(const char *name) {
    return access(name, F_OK) == 0;
}

/* The model is lighter than the backdrop. */
static bool shows_model(const char *name, int x, int y) {
    return image_in(name).pixels[y][x][0] > 150;
}

#define FROM_THE_FRONT "0 1 6 0 0 0 1"

static void a_picture_is_the_right_way_up_and_obeys_hide_and_section(void **state) {
    (void)state;
    put_cart("cart.gltf");
    put_file("a.path", "0 " FROM_THE_FRONT "\n");
    must_render("cart.gltf --path a.path --set fov=45 -o 100%.PNG");
    assert_string_equal(text_in_file("err"), "");
    assert_true(shows_model("100%.PNG", 25, 32) && shows_model("100%.PNG", 32, 20) && !shows_model("100%.PNG", 25, 16));
    must_render("cart.gltf --path a.path --set fov=45 --section 1 -o cut.png");
    assert_true(shows_model("cut.png", 25, 32) && !shows_model("cut.png", 32, 20));
    must_render("cart.gltf --path a.path --set fov=45 --hide cart --hide hat -o hidden.png");
    assert_true(!shows_model("hidden.png", 25, 32) && shows_model("hidden.png", 32, 24));
    assert_string_equal(text_in_file("err"), "roam: warning: --hide 'hat' matches no part\n");
}

static void a_path_gives_both_its_ends(void **state) {
    (void)state;
    put_cart("cart.gltf");
    put_file("a.path", "7 3 1 6 0 0 0 1\n7.3 " FROM_THE_FRONT "\n");
    put_file("end.path", "0 " FROM_THE_FRONT "\n");
    must_render("cart.gltf --path a.path --fps 10 -o %s-%03d.png");
    must_render("cart.gltf --path end.path -o end.png");
    assert_false(exists("%s-004.png"));
    assert_int_equal(pixels_apart("%s-003.png", "end.png"), 0);
    assert_at_least(pixels_apart("%s-000.png", "end.png"), 100);
    must_render("cart.gltf --path a.path --at 0.1 -o at.png");
    assert_int_equal(pixels_apart("%s-001.png", "at.png"), 0);
}

static void seconds_fit_a_path_unless_at_takes_a_piece_of_it(void **state) {
    (void)state;
    put_cart("cart.gltf");
    put_file("a.path", "0 3 1 6 0 0 0 1\n8 " FROM_THE_FRONT "\n");
    must_render("cart.gltf --path a.path --fps 0.25 -o own%d.png");
    must_render("cart.gltf --path a.path --fps 1 --seconds 3 -o fit%d.png");
    assert_int_equal(pixels_apart("own1.png", "fit1.png") + pixels_apart("own2.png", "fit2.png"), 0);
    assert_false(exists("fit3.png"));
    must_render("cart.gltf --path a.path --fps 0.25 --at 0 --seconds 5 -o piece%d.png");
    assert_int_equal(pixels_apart("own1.png", "piece1.png"), 0);
    assert_false(exists("piece2.png"));
}

static void a_door_fades_for_a_path_that_goes_through_it(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    put_file("through.path", "0 0 1 0 0 0 0 1\n6 0 1 0 0 0 0 1\n6.1 0 1 -3 0 0 0 1\n");
    put_file("short.path", "0 0 1 0 0 0 0 1\n6 0 1 0 0 0 0 1\n6.1 0 1 -1.9 0 0 0 1\n");
    must_render("house.obj --hide curtain --path short.path --at 5 -o shut.png");
    must_render("house.obj --hide curtain --hide door --path short.path --at 5 -o gone.png");
    must_render("house.obj --hide curtain --path through.path --at 1 -o early.png");
    must_render("house.obj --hide curtain --path through.path --at 2.6 -o fading.png");
    must_render("house.obj --hide curtain --path through.path --at 5 -o late.png");
    assert_int_equal(pixels_apart("early.png", "shut.png") + pixels_apart("late.png", "gone.png"), 0);
    assert_at_least(fmin(pixels_apart("fading.png", "shut.png"), pixels_apart("fading.png", "gone.png")), 500);
}

static void a_path_plays_backward_and_a_closed_one_goes_round_from_anywhere(void **state) {
    (void)state;
    put_cart("cart.gltf");
    put_file("a.path", "0 3 1 6 0 0 0 1\n1 " FROM_THE_FRONT "\n2 0 3 6 0 0 0 1\n");
    must_render("cart.gltf --path a.path --fps 1 -o on%d.png");
    must_render("cart.gltf --path a.path --fps 1 --set playback_rate=-1 -o back%d.png");
    assert_int_equal(pixels_apart("on2.png", "back0.png") + pixels_apart("on1.png", "back1.png"), 0);
    must_render("cart.gltf --path a.path --fps 1 --set closed=1 --at 2 --seconds 3 -o round%d.png");
    assert_at_least(pixels_apart("round2.png", "on0.png"), 50);
}

static void any_moment_looks_the_same_in_a_still_and_at_any_rate(void **state) {
    (void)state;
    static const char *const motions[] = {"cart.gltf --rig orbit --set auto_rotate=15 --set auto_rotate_delay=1.5",
                                          "cart.gltf --rig follow", "--trace a.trace"};
    put_cart("cart.gltf");
    put_file("a.trace",
             "roam-trace 1\nscene cart.gltf\nrig orbit auto_rotate=15 auto_rotate_delay=0\n0 frame\n5.1 frame\n");
    for (size_t i = 0; i < COUNT(motions); i++) {
        static const char *const takes[] = {"--seconds 5.1 --fps 2 -o fast%d.png",
                                            "--seconds 5.1 --fps 0.2 -o slow%d.png", "--at 5 -o at.png"};
        for (size_t k = 0; k < COUNT(takes); k++) {
            char words[256];
            snprintf(words, sizeof words, "%s %s", motions[i], takes[k]);
            must_render(words);
        }
        assert_at_least(pixels_apart("fast0.png", "fast10.png"), 10);
        assert_int_equal(pixels_apart("fast10.png", "at.png") + pixels_apart("slow1.png", "at.png"), 0);
    }
}

static void a_turntable_goes_once_round(void **state) {
    (void)state;
    put_cart("cart.gltf");
    must_render("cart.gltf --turntable --seconds 2 --fps 2 -o %d.png");
    must_render("cart.gltf --turntable --seconds 2 --at 2 -o again.png");
    assert_true(exists("3.png") && !exists("4.png"));
    assert_int_equal(pixels_apart("0.png", "again.png"), 0);
    assert_at_least(pixels_apart("0.png", "1.png"), 50);
}

static void a_camera_moves_with_the_model(void **state) {
    (void)state;
    put_cart("cart.gltf");
    must_render("cart.gltf --camera rider --fps 1 -o %d.png");
    assert_true(exists("2.png") && !exists("3.png"));
    assert_true(shows_model("0.png", 32, 28) && shows_model("2.png", 32, 28));
    assert_true(!shows_model("0.png", 3, 28) && shows_model("2.png", 3, 28));
}

/* Its viewport has another shape than the picture, and it has no frame between its ends. */
static void a_trace_is_drawn_at_a_steady_rate_with_its_own_scene(void **state) {
    (void)state;
    put_cart("cart.gltf");
    put_file("a.path", "0 " FROM_THE_FRONT "\n");
    put_file("a.trace", "roam-trace 1\r\nviewport 100 400\r\nscene cart.gltf\r\nrig trackball\r\n5 frame\r\n"
                        "5.5 pose " FROM_THE_FRONT "\r\n5.7 pose 2 1 6 0 0 0 1\r\n6 frame");
    must_render("cart.gltf --path a.path -o front.png");
    must_render("--trace a.trace --fps 2 -o %d.png");
    must_render("cart.gltf --trace a.trace -o last.png");
    assert_false(exists("3.png"));
    assert_int_equal(pixels_apart("1.png", "front.png"), 0);
    assert_int_equal(pixels_apart("2.png", "last.png"), 0);
    assert_at_least(pixels_apart("1.png", "2.png"), 100);
}

static void a_trace_is_drawn_without_the_parts_that_were_switched_off(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    put_file("a.trace", "roam-trace 1\nscene house.obj\nrig trackball\n0 pose 0 9 20 0 0 0 1\n0 frame\n"
                        "1 part hidden roof\n2 part shown roof\n2 frame\n");
    must_render("--trace a.trace --fps 1 -o %d.png");
    must_render("--trace a.trace --hide roof --at 0 -o roofless.png");
    assert_at_least(pixels_apart("0.png", "1.png"), 20);
    assert_int_equal(pixels_apart("1.png", "roofless.png"), 0);
    assert_int_equal(pixels_apart("0.png", "2.png"), 0);
}

static void the_character_is_drawn_in_chase(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    put_cart("cart.gltf");
    must_render("house.obj --rig chase --stand 0,0,5 -o figure.png");
    must_render("house.obj --rig chase --stand 0,0,5 --character cart.gltf -o cart.png");
    assert_at_least(pixels_apart("figure.png", "cart.png"), 20);
    must_render("house.obj --rig walk --stand 0,0,5 -o figure.png");
    must_render("house.obj --rig walk --stand 0,0,5 --character cart.gltf -o cart.png");
    assert_int_equal(pixels_apart("figure.png", "cart.png"), 0);
}

static void write_to_stream(void *stream, const char *text, size_t length) {
    fwrite(text, 1, length, stream);
}

static void record_a_second(session_options options) {
    failure why;
    FILE *const trace = fopen("a.trace", "w");
    const session_host host = {.width = WIDTH, .height = HEIGHT, .record = write_to_stream, .record_user = trace};
    struct session *const session = session_create(&options, &host, &why);
    if (!session || !session_load(session, options.model, 0, &why)) fail_msg("%s", why.text);
    for (int frame = 0; frame <= 10; frame++) session_update(session, frame / 10.0);
    session_destroy(session);
    fclose(trace);
}

static void a_trace_keeps_its_character_and_what_it_followed(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    put_cart("my #1 cart.gltf");
    put_cart("cart.gltf");
    record_a_second((session_options){.model = "house.obj",
                                      .rig = "chase",
                                      .stand = {true, {0, 0, 5}, 0},
                                      .character = {.file = "my #1 cart.gltf", .clips[GAIT_IDLE] = "roll"}});
    must_render("--trace a.trace -o recorded.png");
    must_render("--trace a.trace --character cart.gltf --idle-clip roll -o given.png");
    must_render("--trace a.trace --character cart.gltf -o other.png");
    assert_int_equal(pixels_apart("recorded.png", "given.png"), 0);
    assert_at_least(pixels_apart("recorded.png", "other.png"), 20);

    record_a_second((session_options){.model = "cart.gltf", .rig = "tracker", .follow = "post"});
    assert_says(text_in_file("a.trace"), "follow post\n");

    /* In a trace with no `play` lines, the clips play only if they move what is followed. */
    put_file("a.trace", "roam-trace 1\nfollow post\nscene cart.gltf\nrig tracker\n0 frame\n0.5 frame\n1 frame\n");
    must_render("--trace a.trace -o recorded.png");
    must_render("--trace a.trace --follow post -o given.png");
    must_render("--trace a.trace --follow cart -o other.png");
    assert_int_equal(pixels_apart("recorded.png", "given.png"), 0);
    assert_at_least(pixels_apart("recorded.png", "other.png"), 20);
}

#define OLD_PNG "\x89PNG old"
#define OLD_MP4 "....ftypisom old"

static void assert_refused(const char *words, int status, const char *cause) {
    put_file("old.png", OLD_PNG);
    put_file("old.mp4", OLD_MP4);
    put_file("out", "");
    put_file("err", "");
    const int files = files_in_folder();
    assert_int_equal(render(words), status);
    const char *const message = text_in_file("err");
    assert_says(message, cause);
    assert_string_equal(strchr(message, '\n'), "\n");
    assert_string_equal(text_in_file("old.png"), OLD_PNG);
    assert_string_equal(text_in_file("old.mp4"), OLD_MP4);
    assert_int_equal(files_in_folder(), files);
}

static void every_error_is_one_line_and_loses_nothing(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    put_file("bad.trace", "roam-trace 1\nrig orbit\n0 frame\n1 frame\n2 jiggle\n");
    put_file("long.path", "0 " FROM_THE_FRONT "\n1e9 " FROM_THE_FRONT "\n");
    assert_refused("house.obj", STATUS_USAGE, "-o OUT is missing");
    assert_refused("house.obj -o a.jpg", STATUS_USAGE, "a.jpg: the name must end in");
    assert_refused("house.obj --turntable --camera a -o old.png", STATUS_USAGE, "choose one of");
    assert_refused("house.obj --rig boat -o old.png", STATUS_USAGE, "unknown rig 'boat'");
    assert_refused("house.obj --fps 0 -o old.png", STATUS_USAGE, "--fps needs");
    assert_refused("--trace bad.trace --unit 2 -o old.png", STATUS_USAGE, "do not go with --trace");
    assert_refused("gone.obj -o old.png", STATUS_FAILED, "gone.obj: ");
    assert_refused("house.obj -o gone/a.png", STATUS_FAILED, "gone/a.png: cannot write it");
    assert_refused("house.obj --camera a -o old.png", STATUS_FAILED, "house.obj: it has no camera");
    assert_refused("house.obj --path gone.path -o old.mp4", STATUS_FAILED, "gone.path: ");
    assert_refused("house.obj --path long.path -o old.mp4", STATUS_FAILED, "more than 10000000 frames");
    assert_refused("house.obj --trace bad.trace -o %d.png", STATUS_FAILED, "bad.trace:5: ");
}

/* ---- Names ---- */

static void no_picture_takes_the_place_of_an_input_or_of_another_kind(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    must_render("house.obj -o paint3.png");
    must_render("house.obj -o bumps.png");
    must_render("house.obj -o skin.png");
    put_file("sign.obj", "mtllib sign.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    put_file("sign.mtl", "newmtl a\nmap_Kd paint3.png\nnewmtl unused\nbump -bm 2 BUMPS.png\n");
    put_gltf("hero.gltf",
             "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'images':[{'uri':'skin.png'}],'animations':[" CLIP(
                 "idle", 2) "," CLIP("run", 2) "]");
    put_file("a.trace", "roam-trace 1\nscene sign.obj\nrig orbit\n0 frame\n");
    put_file("notes.png", "not a picture");
    assert_int_equal(link("paint3.png", "hard.png") + symlink("paint3.png", "soft.png"), 0);
    static const char *const lines[] = {"sign.obj -o hard.png",
                                        "sign.obj -o soft.png",
                                        "sign.obj -o bumps.png",
                                        "sign.obj --turntable --fps 1 -o paint%d.png",
                                        "house.obj --character hero.gltf -o skin.png",
                                        "house.obj --trace a.trace -o paint3.png"};
    for (size_t i = 0; i < COUNT(lines); i++) {
        used_files_clear();
        assert_refused(lines[i], STATUS_FAILED, "one of this command's inputs");
    }
    assert_refused("gone.obj -o notes.png", STATUS_FAILED, "notes.png: it is not a PNG picture");
    used_files_clear();
    must_render("house.obj -o paint3.png");
}

static void only_a_frame_number_makes_a_series(void **state) {
    (void)state;
    static const char *const plain[] = {"50%dark.png", "a%20d.png", "b%5b2%5d.png", "n%3d5.png", "%d/a.png", "%0d.png"};
    static const char *const series[] = {"%d.png", "a%d_left.png", "%4d.png", "%04dL.png", "my%20dog-%03d.png"};
    for (size_t i = 0; i < COUNT(plain); i++) assert_int_equal(frames_format_of(plain[i]), FRAMES_STILL);
    for (size_t i = 0; i < COUNT(series); i++) assert_int_equal(frames_format_of(series[i]), FRAMES_SERIES);
}

static void a_shorter_series_removes_its_old_frames_and_nothing_else(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    must_render("house.obj --turntable --seconds 4 --fps 1 -o %d.png");
    must_render("house.obj -o 4.png");
    must_render("house.obj --turntable --seconds 2 --fps 1 -o %d.png");
    assert_true(exists("1.png") && !exists("2.png") && !exists("3.png") && exists("4.png"));
    assert_says(text_in_file("err"), "4.png is not a part of this series");
}

/* ---- ffmpeg ---- */

static void put_ffmpeg(const char *script) {
    put_file("ffmpeg", script);
    assert_int_equal(chmod("ffmpeg", 0700), 0);
}

static void an_absent_or_failing_ffmpeg_is_reported(void **state) {
    const char *const before = getenv("PATH");
    char *const search = strdup(before ? before : "");
    static const char video[] = "house.obj --turntable --seconds 1 --fps 3 -o old.mp4";
    put_file("house.obj", HOUSE);
    setenv("PATH", *state, 1);
    assert_refused(video, STATUS_FAILED, "old.mp4: a video needs ffmpeg");
    put_ffmpeg("#!/bin/sh\necho A remark >&2\necho The cause >&2\nexit 1\n");
    assert_refused(video, STATUS_FAILED, "old.mp4: ffmpeg failed: A remark The cause");
    put_ffmpeg("#!/bin/sh\necho \"Unrecognized option 'preset'.\" >&2\nexit 1\n");
    assert_refused(video, STATUS_FAILED, "no libx264 encoder; install one that has, or write a .webm");
    put_ffmpeg("#!/bin/sh\nkill -9 $$\n");
    assert_refused(video, STATUS_FAILED, "old.mp4: ffmpeg was stopped");
    put_ffmpeg("#!/bin/sh\nwhile read -r line; do :; done\n");
    assert_refused(video, STATUS_FAILED, "old.mp4: ffmpeg ended with status 0");
    setenv("PATH", search, 1);
    free(search);
}

static void each_kind_of_video_is_made_under_any_name(void **state) {
    (void)state;
    static const struct {
        const char *name, *mark;
        size_t offset;
    } kinds[] = {{"-y;$(a)%d.mp4", "ftyp", 4}, {"http:a.WEBM", "\x1a\x45\xdf\xa3", 0}, {"a.gif", "GIF89a", 0}};
    put_file("house.obj", HOUSE);
    for (size_t i = 0; i < COUNT(kinds); i++) {
        char words[128];
        snprintf(words, sizeof words, "house.obj --turntable --seconds 1 --fps 3 --size 63x47 -o %s", kinds[i].name);
        must_render(words);
        assert_memory_equal(text_in_file(kinds[i].name) + kinds[i].offset, kinds[i].mark, strlen(kinds[i].mark));
    }
    assert_int_equal(files_in_folder(), 6);
}

static int run_program(int argc, char **argv) {
    (void)argc;
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, argv[0], NULL, NULL, argv, environ) == 0) waitpid(child, &status, 0);
    return status;
}

static const char *probed(const char *entries, const char *name) {
    char line[256];
    snprintf(line, sizeof line, "ffprobe -v error -min_delay 0 -show_entries %s -of csv=p=0 %s", entries, name);
    assert_int_equal(call_command(run_program, line), 0);
    return text_in_file("out");
}

static void a_gif_lasts_as_long_as_its_motion_at_any_rate(void **state) {
    (void)state;
    static const double rates[] = {0.3, 7, 33, 144};
    put_file("house.obj", HOUSE);
    for (size_t i = 0; i < COUNT(rates); i++) {
        char words[128];
        snprintf(words, sizeof words, "house.obj --turntable --seconds 0.6 --fps %g -o a.gif", rates[i]);
        must_render(words);
        long total = 0;
        for (const char *line = probed("packet=duration", "a.gif"); *line; line = strchr(line, '\n') + 1) {
            const long delay = strtol(line, NULL, 10);
            assert_true(delay >= 2);
            total += delay;
        }
        assert_int_equal(total, 60);
    }
}

static void a_remark_of_ffmpegs_loses_a_video_only_if_that_is_cut_off(void **state) {
    const char *const before = getenv("PATH");
    char *const search = strdup(before ? before : ""), script[8192];
    static const char *const names[] = {"a.mp4", "a.webm", "a.gif"};
    put_file("house.obj", HOUSE);
    setenv("PATH", *state, 1);
    for (size_t i = 0; i < 2 * COUNT(names); i++) {
        const bool cuts = i % 2;
        snprintf(script, sizeof script,
                 "#!/bin/sh\nPATH='%s'\necho A remark >&2\nffmpeg \"$@\"\nfor last; do :; done\ntruncate -s -%d "
                 "\"${last#file:}\"\n",
                 search, cuts ? 9 : 0);
        put_ffmpeg(script);
        snprintf(script, sizeof script, "house.obj --turntable --seconds 1 --fps 3 -o %s", names[i / 2]);
        assert_int_equal(render(script), cuts ? STATUS_FAILED : STATUS_OK);
        assert_says(text_in_file("err"), "A remark");
    }
    setenv("PATH", search, 1);
    free(search);
    for (size_t i = 0; i < 2; i++)
        assert_string_equal(probed("stream=color_range,color_space,color_transfer,color_primaries", names[i]),
                            "tv,bt709,iec61966-2-1,bt709\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_picture_is_the_right_way_up_and_obeys_hide_and_section),
        IN_FOLDER(a_path_gives_both_its_ends),
        IN_FOLDER(seconds_fit_a_path_unless_at_takes_a_piece_of_it),
        IN_FOLDER(a_door_fades_for_a_path_that_goes_through_it),
        IN_FOLDER(a_path_plays_backward_and_a_closed_one_goes_round_from_anywhere),
        IN_FOLDER(any_moment_looks_the_same_in_a_still_and_at_any_rate),
        IN_FOLDER(a_turntable_goes_once_round),
        IN_FOLDER(a_camera_moves_with_the_model),
        IN_FOLDER(a_trace_is_drawn_at_a_steady_rate_with_its_own_scene),
        IN_FOLDER(a_trace_is_drawn_without_the_parts_that_were_switched_off),
        IN_FOLDER(the_character_is_drawn_in_chase),
        IN_FOLDER(a_trace_keeps_its_character_and_what_it_followed),
        IN_FOLDER(every_error_is_one_line_and_loses_nothing),
        IN_FOLDER(no_picture_takes_the_place_of_an_input_or_of_another_kind),
        cmocka_unit_test(only_a_frame_number_makes_a_series),
        IN_FOLDER(a_shorter_series_removes_its_old_frames_and_nothing_else),
        IN_FOLDER(a_gif_lasts_as_long_as_its_motion_at_any_rate),
        IN_FOLDER(a_remark_of_ffmpegs_loses_a_video_only_if_that_is_cut_off),
        IN_FOLDER(an_absent_or_failing_ffmpeg_is_reported),
        IN_FOLDER(each_kind_of_video_is_made_under_any_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
