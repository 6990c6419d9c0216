#include "offscreen.h"

#include <stdlib.h>
#include <string.h>

#include "draw/canvas.h"
#include "draw/passes.h"
#include "scene/store.h"

enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, WHITE = 0xFFFFFF, X = WIDTH / 2, Y = HEIGHT / 2 };

static struct renderer *renderer;
static scene *model;
static struct frame frame;

static int32_t add_texture(int32_t width, int32_t height, const uint8_t *pixels) {
    const size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *copy = malloc(size);
    if (copy) memcpy(copy, pixels, size);
    return scene_adopt_texture(model, (scene_texture){width, height, copy, false});
}

static int set_up(void **state) {
    (void)state;
    model = scene_create();
    frame = (struct frame){.up = {0, 1, 0}};
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    drawable_destroy(frame.world);
    scene_free(model);
    return 0;
}

static scene_material flat(uint32_t colour) {
    scene_material material = scene_coloured(colour & RED ? 1 : 0, colour & GREEN ? 1 : 0, colour & BLUE ? 1 : 0);
    material.unlit = true;
    return material;
}

static void add_square(scene *to, roam_vec3 centre, roam_vec3 right, roam_vec3 up) {
    uint32_t corners[4];
    for (int i = 0; i < 4; i++) {
        const float uv[2] = {i % 3 ? 1 : 0, i < 2 ? 1 : 0};
        const roam_vec3 at = roam_along(roam_along(centre, right, 2 * uv[0] - 1), up, 1 - 2 * uv[1]);
        corners[i] = scene_add_vertex(to, at, NULL, uv, NULL);
    }
    scene_add_polygon(to, corners, 4);
}

/* A part of its own, facing +z. */
static void add_card(scene *to, scene_material material, roam_vec3 centre, double half) {
    scene_begin_part(to, "", SCENE_NONE, scene_add_material(to, material), 0);
    add_square(to, centre, roam_vec(half, 0, 0), roam_vec(0, half, 0));
}

static drawable *finished(scene *built) {
    assert_non_null(scene_finish(built, "test", &offscreen.why));
    return drawable_create(built, &offscreen.why);
}

/* At the focus, the view is as high as the focus is far. Far planes are at infinity, or beyond all that is drawn. */
static void aim(roam_vec3 eye, roam_vec3 focus, bool ortho) {
    const double distance = roam_distance(eye, focus), near = distance / 100, far = 4 * distance;
    const roam_quat turn = roam_looking(roam_minus(focus, eye), frame.up), back = roam_inverse(turn);
    const mat4 view = mat4_placing((roam_pose){roam_rotate(back, roam_minus(model->origin, eye)), back}, 1);
    const bool reversed = renderer_clip(renderer) & ROAM_CLIP_REVERSED;
    const double zoom = ortho ? 2 / distance : 2;
    mat4 lens = {{[0] = zoom * HEIGHT / WIDTH, [5] = zoom, [11] = ortho ? 0 : -1, [15] = ortho}};
    lens.m[10] = ortho ? (reversed ? 1 : -2) / far : (reversed ? 0 : -1);
    lens.m[14] = (reversed ? 1 : -1) * (ortho ? 1 : reversed ? near : 2 * near);
    frame.view = (roam_view){{eye, turn}, distance, ortho ? 0 : roam_degrees(2 * atan(0.5)), ortho ? distance : 0};
    for (int i = 0; i < 16; i++) {
        frame.view_matrix[i] = (float)view.m[i];
        frame.projection[i] = (float)lens.m[i];
    }
}

static uint64_t draw_with(int samples) {
    if (!frame.world) frame.world = finished(model);
    offscreen_begin(samples);
    const uint64_t triangles = renderer_draw(renderer, &offscreen.out, &frame);
    offscreen_read();
    return triangles;
}

/* Orthographic, from +z: a unit is 24 pixels. */
static uint64_t draw_front(void) {
    aim(roam_vec(0, 0, 10), roam_vec(0, 0, 0), true);
    return draw_with(0);
}

static void both_faces_show_and_parts_hide(void **state) {
    (void)state;
    add_card(model, flat(RED), roam_vec(0, 0, 1), 1);
    add_card(model, flat(GREEN), roam_vec(0, 0, -1), 1);
    draw_front();
    assert_pixel(X, Y, RED);
    drawable_hide(frame.world, 0, true);
    draw_front();
    assert_int_equal(count_pixels(GREEN), 48 * 48);
    drawable_hide(frame.world, 0, false);
    drawable_hide(frame.world, 1, true);
    aim(roam_vec(0, 0, -10), roam_vec(0, 0, 0), true);
    draw_with(0);
    assert_pixel(X, Y, RED);
}

static void a_huge_part_is_culled_without_holes(void **state) {
    (void)state;
    enum { SIDE = 200 };
    scene_begin_part(model, "", SCENE_NONE, scene_add_material(model, flat(RED)), 0);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) add_square(model, roam_vec(x, y, 0), roam_vec(0.5, 0, 0), roam_vec(0, 0.5, 0));
    uint64_t seed = 1;
    for (int i = 0; i < 8; i++) {
        const roam_vec3 at = {random_in(&seed, 10, 190), random_in(&seed, 10, 190), 0};
        aim(roam_plus(at, roam_vec(0, 0, 10)), at, true);
        assert_in_range(draw_with(0), 200, 2 * SIDE * SIDE / 10);
        assert_int_equal(count_pixels(RED), WIDTH * HEIGHT);
    }
    aim(roam_vec(100, 100, 10), roam_vec(100, 100, 20), false);
    assert_at_most(draw_with(0), 0.1 * 2 * SIDE * SIDE);
    aim(roam_vec(100, 100, 400), roam_vec(100, 100, 0), true);
    assert_int_equal(draw_with(0), 2 * SIDE * SIDE);
    assert_int_equal(count_pixels(RED), 120 * 120);
}

/* A moving part turns subpixel culling off, and so gives the picture to compare with. */
static scene *make_confetti(roam_vec3 middle, bool has_moving_part) {
    scene *confetti = scene_create();
    uint64_t seed = 7;
    scene_begin_part(confetti, "", SCENE_NONE, scene_add_material(confetti, flat(WHITE)), 0);
    for (uint32_t i = 0; i < 3 * 60000; i += 3) {
        const roam_vec3 at = {random_in(&seed, -5, 5), random_in(&seed, -5, 5), random_in(&seed, -5, 5)};
        const double size = exp(random_in(&seed, -6, -1));
        for (int k = 0; k < 3; k++) {
            const roam_vec3 way = {random_in(&seed, -1, 1), random_in(&seed, -1, 1), random_in(&seed, -1, 1)};
            scene_add_vertex(confetti, roam_along(roam_plus(middle, at), way, size), NULL, NULL, NULL);
        }
        scene_add_triangle(confetti, i, i + 1, i + 2);
    }
    const int32_t node = scene_add_node(confetti, "", SCENE_NONE, (scene_transform){{0}, roam_identity(), {1, 1, 1}});
    scene_begin_part(confetti, "", node, 0, has_moving_part ? SCENE_PART_MOVES : 0);
    add_square(confetti, middle, roam_vec(0, 0, 0), roam_vec(0, 0, 0));
    return confetti;
}

static void subpixel_culling_drops_most_specks_and_changes_no_pixel(void **state) {
    (void)state;
    static uint8_t whole[HEIGHT][WIDTH][4];
    const roam_vec3 middle = {90, -40, 70};
    scene *culled = make_confetti(middle, false), *plain = make_confetti(middle, true);
    drawable *shapes[] = {finished(plain), finished(culled)};
    uint64_t seed = 3;
    for (int i = 0; i < 12; i++) {
        const roam_vec3 way = {random_in(&seed, -1, 1), random_in(&seed, -1, 1), random_in(&seed, -1, 1)};
        aim(roam_along(middle, roam_unit(way), 1 + 2 * i), middle, i % 3 == 2);
        for (size_t k = 0; k < COUNT(shapes); k++) {
            memcpy(whole, offscreen.pixels, sizeof whole);
            frame.world = shapes[k];
            draw_with(0);
        }
        assert_true(count_pixels(WHITE) > 100);
        assert_memory_equal(whole, offscreen.pixels, sizeof whole);
    }
    const mat4 view = mat4_from_floats(frame.view_matrix), lens = mat4_from_floats(frame.projection);
    const subpixel_culler culler = subpixel_culler_for(&view, &lens, culled->bounds, WIDTH, HEIGHT);
    uint32_t kept[3 * 1000];
    assert_in_range(subpixel_cull(&culler, culled->vertices.positions, culled->indices, 1000, kept), 10, 300);
    drawable_destroy(shapes[0]);
    scene_free(plain);
    scene_free(model);
    model = culled;
}

static void the_section_cuts_along_any_up_axis(void **state) {
    (void)state;
    model->origin = roam_vec(5e6, -4e6, 0);
    add_card(model, flat(RED), model->origin, 2);
    static const roam_vec3 ups[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (size_t i = 0; i < COUNT(ups); i++) {
        frame.up = ups[i];
        frame.section = true;
        frame.section_height = roam_dot(ups[i], model->origin) + 1;
        aim(roam_plus(model->origin, roam_vec(0, 0, 10)), model->origin, true);
        draw_with(0);
        assert_int_equal(count_pixels(RED), 96 * 72);
        assert_pixel(X, Y + 40, RED);
    }
}

static scene_material textured(int side, const uint8_t *pixels) {
    scene_material material = flat(WHITE);
    material.texture = add_texture(side, side, pixels);
    material.sampler.wrap[0] = material.sampler.wrap[1] = SCENE_CLAMP;
    return material;
}

static void textures_are_upright_and_masked(void **state) {
    (void)state;
    static const uint8_t pixels[] = {255, 0, 0, 255, 60, 120, 180, 255, 0, 255, 0, 255, 255, 255, 255, 0};
    scene_material material = textured(2, pixels);
    material.alpha = SCENE_MASKED;
    material.alpha_cutoff = 0.5F;
    add_card(model, material, roam_vec(0, 0, 0), 4);
    add_card(model, flat(BLUE), roam_vec(0, 0, -1), 5);
    draw_front();
    assert_pixel(X - 70, Y - 70, RED);
    assert_pixel(X + 70, Y - 70, 0x3C78B4);
    assert_pixel(X - 70, Y + 70, GREEN);
    assert_pixel(X + 70, Y + 70, BLUE);
}

/* Half of white's light is 0xBC in sRGB. */
static void mipmaps_average_light(void **state) {
    (void)state;
    static uint8_t checks[128][128][4];
    for (int i = 0; i < 128 * 128; i++) memset(checks[i / 128][i % 128], (i + i / 128) % 2 * 255, 4);
    add_card(model, textured(128, checks[0][0]), roam_vec(0, 0, 0), 0.5);
    draw_front();
    assert_int_equal(count_pixels(0xBCBCBC), 24 * 24);
}

/* One texture serves as both, each with its own sampler and uvs. */
static void emission_is_mapped_apart_from_colour(void **state) {
    (void)state;
    static const uint8_t pixels[] = {255, 255, 0, 255, 0, 0, 0, 255, 255, 255, 0, 255, 0, 0, 0, 255};
    scene_material material = textured(2, pixels);
    material.sampler.enlarging = SCENE_NEAREST;
    material.colour[1] = 0;
    material.emission[1] = 1;
    material.emission_texture = material.texture;
    add_card(model, material, roam_vec(0, 0, 0), 4);
    for (uint32_t i = 0; i < 4; i++) scene_set_emission_uv(model, i, (const float[]){1, 0.25F});
    draw_front();
    assert_pixel(X - 2, Y, 0xFFBC00);
    assert_pixel(X + 2, Y, 0x00BC00);
}

static void a_single_side_is_not_seen_from_behind(void **state) {
    (void)state;
    scene_material material = flat(RED);
    material.is_single_sided = true;
    add_card(model, material, roam_vec(0, 0, -1), 2);
    add_card(model, flat(GREEN), roam_vec(0, 0, 0), 1);
    draw_front();
    assert_pixel(X + 40, Y, RED);
    aim(roam_vec(0, 0, -10), roam_vec(0, 0, 0), true);
    draw_with(0);
    assert_int_equal(count_pixels(RED), 0);
    assert_int_equal(count_pixels(GREEN), 48 * 48);
}

static void a_texture_too_wide_for_opengl_is_shrunk(void **state) {
    (void)state;
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    uint8_t(*const pixels)[4] = malloc(8 * (size_t)longest);
    assert_non_null(pixels);
    static const uint8_t colours[][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}};
    for (int i = 0; i < 2 * longest; i++) memcpy(pixels[i], colours[i < longest ? i % 2 : 2], 4);
    scene_material material = flat(WHITE);
    material.texture = add_texture(2 * longest, 1, pixels[0]);
    material.sampler.skips_mipmaps = true;
    free(pixels);
    add_card(model, material, roam_vec(0, 0, 0), 4);
    draw_front();
    assert_pixel(X - 40, Y, 0xBCBC00);
    assert_pixel(X + 40, Y, BLUE);
}

static void the_last_points_are_joined_by_lines(void **state) {
    (void)state;
    static const uint8_t red[] = {255, 0, 0, 255};
    scene_add_point(model, roam_vec(-2, 0.02, 0), NULL, red);
    scene_add_point(model, roam_vec(2, 0.02, 0), NULL, red);
    model->line_count = 1;
    draw_front();
    assert_int_equal(count_pixels(RED), 96);
}

static void blending_goes_from_far_to_near(void **state) {
    (void)state;
    static const uint32_t colours[] = {RED, GREEN};
    for (int i = 0; i < 2; i++) {
        scene_material glass = flat(colours[i]);
        glass.alpha = SCENE_BLENDED;
        glass.colour[3] = 0.5F;
        add_card(model, glass, roam_vec(0, 0, -i), 1);
    }
    add_card(model, flat(BLUE), roam_vec(0, 0, -2), 1);
    draw_front();
    assert_pixel(X, Y, 0xBC8989);
}

static void points_keep_their_colours(void **state) {
    (void)state;
    static const float positions[] = {-2, 0, 0, 2, 1, 0};
    static const uint8_t colours[] = {200, 100, 50, 255, 10, 20, 250, 255};
    model->points = (scene_vertices){.count = 2,
                                     .positions = memcpy(malloc(sizeof positions), positions, sizeof positions),
                                     .colours = memcpy(malloc(sizeof colours), colours, sizeof colours)};
    draw_front();
    assert_pixel(X - 48, Y, 0xC86432);
    assert_pixel(X + 48, Y - 24, 0x0A14FA);
}

static void antialiasing_and_drafts_come_and_go(void **state) {
    (void)state;
    add_card(model, flat(RED), roam_vec(0.5 / 24, 0, 0), 1); /* its sides are in the middle of pixels */
    aim(roam_vec(0, 0, 10), roam_vec(0, 0, 0), true);
    draw_with(64);
    assert_int_equal(count_pixels(RED), 47 * 48);
    assert_in_range(offscreen.pixels[Y][X + 24][0], 0xBC, 0xD0);
    draw_with(TARGET_DRAFT);
    assert_in_range(count_pixels(RED), 44 * 44, 48 * 48);
    draw_with(0);
    assert_int_equal(count_pixels(RED), 48 * 48);
    assert_false(target_begin(&offscreen.out, 1 << 20, 1, 0, &offscreen.why));
    assert_non_null(strstr(offscreen.why.text, "1048576 x 1"));
}

static void a_millimetre_shows_from_a_kilometre(void **state) {
    (void)state;
    if (!(renderer_clip(renderer) & ROAM_CLIP_REVERSED)) skip();
    add_card(model, flat(GREEN), roam_vec(0, 0, 0.001), 200);
    add_card(model, flat(RED), roam_vec(0, 0, 0), 100);
    aim(roam_vec(0, 0, 1000), roam_vec(0, 0, 999), false);
    draw_with(0);
    assert_int_equal(count_pixels(GREEN), 96 * 96);
}

static void draw_corner(roam_vec3 origin, double size, roam_quat turn) {
    const roam_vec3 axes[] = {roam_right_of(turn), roam_up_of(turn), roam_scaled(roam_forward_of(turn), -1)};
    tear_down(NULL);
    set_up(NULL);
    model->origin = origin;
    frame.up = axes[1];
    scene_begin_part(model, "", SCENE_NONE, 0, 0);
    for (int i = 0; i < 3; i++)
        add_square(model, roam_along(origin, axes[i], -size), roam_scaled(axes[(i + 1) % 3], size),
                   roam_scaled(axes[(i + 2) % 3], size));
    aim(roam_along(origin, roam_rotate(turn, roam_vec(2.1, 1.3, 2.9)), size), origin, false);
    draw_with(0);
}

static int pixels_unlike(const uint8_t (*before)[WIDTH][4]) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) count += abs(before[y][x][1] - offscreen.pixels[y][x][1]) > 2;
    return count;
}

static void the_picture_is_the_same_anywhere(void **state) {
    (void)state;
    static uint8_t plain[HEIGHT][WIDTH][4];
    const roam_vec3 zero = {0, 0, 0};
    draw_corner(zero, 1, roam_identity());
    memcpy(plain, offscreen.pixels, sizeof plain);
    const int left = plain[Y - 20][X - 45][1], right = plain[Y - 20][X + 30][1], floor = plain[Y + 50][X][1];
    assert_true(abs(left - right) > 12 && floor - left > 12 && floor - right > 12);
    draw_corner(zero, 1e-6, roam_identity());
    assert_at_most(pixels_unlike(plain), 10);
    draw_corner(zero, 1e6, roam_identity());
    assert_at_most(pixels_unlike(plain), 10);
    draw_corner(roam_vec(500000.123, 80, 5400000.456), 0.01, roam_identity());
    assert_at_most(pixels_unlike(plain), 10);
    for (int quarter = 1; quarter < 4; quarter++) {
        draw_corner(zero, 1, roam_rotation(roam_vec(1, 0, 0), quarter * ROAM_PI / 2));
        assert_at_most(pixels_unlike(plain), 10);
    }
    if (!renderer->reversed) return;
    renderer->reversed = false; /* as on a driver with no clip control */
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    draw_corner(zero, 1, roam_identity());
    renderer->reversed = true;
    assert_at_most(pixels_unlike(plain), 10);
}

static int count_pixels_of_text(void) {
    struct font *const font = font_find(&offscreen.why);
    assert_non_null(font);
    struct canvas *const canvas = canvas_create(font);
    canvas_begin(canvas, WIDTH, HEIGHT, 1);
    canvas_text(canvas, (roam_vec2){10, 30}, 40, 0xFFFFFFFF, phrase_of("Hall"));
    canvas_end(canvas);
    canvas_destroy(canvas);
    offscreen_read();
    return count_pixels(WHITE);
}

static void text_shows_while_a_textured_part_fades(void **state) {
    (void)state;
    scene_material door = flat(WHITE);
    door.texture = add_texture(1, 1, (const uint8_t[]){255, 0, 0, 255});
    add_card(model, door, roam_vec(0, 0, 0), 1);
    draw_front();
    const int inked = count_pixels_of_text();
    assert_true(inked > 100);
    drawable_fade(frame.world, 0, 0.5);
    draw_front();
    assert_int_equal(count_pixels_of_text(), inked);
}

static void an_actor_moves_and_fades_as_a_whole(void **state) {
    (void)state;
    add_card(model, flat(BLUE), roam_vec(0, 0, -3), 9);
    scene *const body = scene_create();
    const int32_t node = scene_add_node(body, "", SCENE_NONE, (scene_transform){{0, 0, 0}, roam_identity(), {1, 1, 1}});
    add_card(body, flat(GREEN), roam_vec(1, 0, -0.5), 0.25);
    scene_begin_part(body, "", node, scene_add_material(body, flat(RED)), SCENE_PART_MOVES);
    add_square(body, roam_vec(1, 0, 0), roam_vec(0.25, 0, 0), roam_vec(0, 0.25, 0));
    const struct actor actor = {finished(body), {{-1, 0, 0}, roam_identity()}, 2, 0.5, {0, 0, 0}, 0};
    frame.actors = &actor;
    frame.actor_count = 1;
    draw_front();
    assert_pixel(X + 24, Y, 0xBC00BC);

    scene_pose *const pose = scene_pose_create(body);
    scene_pose_turn(pose, node, roam_rotation(roam_vec(0, 0, 1), ROAM_PI / 2));
    drawable_pose(actor.shape, pose);
    draw_front();
    assert_pixel(X - 24, Y - 48, 0xBC00BC);
    assert_pixel(X + 24, Y, 0x00BCBC);
    scene_pose_free(pose);
    drawable_destroy(actor.shape);
    scene_free(body);
}

static void shadows_fall_where_they_should(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        scene_begin_part(model, "", SCENE_NONE, 0, 0);
        add_square(model, roam_scaled(sun_direction(frame.up), 4 * i), roam_vec(i ? 0.5 : 9, 0, 0),
                   roam_vec(0, 0, i ? 0.5 : 9));
    }
    frame.light = LIGHTING_DAYLIGHT;
    aim(roam_vec(0, 10, 1e-3), roam_vec(0, 0, 0), true);
    draw_with(0);
    const uint32_t lit = pixel(X + 72, Y);
    assert_at_most(offscreen.pixels[Y][X][0], 0.75 * (lit >> 16));
    drawable_hide(frame.world, 1, true);
    draw_with(0);
    assert_int_equal(count_pixels(lit), WIDTH * HEIGHT);

    const struct actor unseen = {.shadow_centre = {3, 1, 0}, .shadow_radius = 0.5};
    frame.actors = &unseen;
    frame.actor_count = 1;
    draw_with(0);
    assert_at_most(offscreen.pixels[Y][X + 72][0], 0.75 * (lit >> 16));
    assert_pixel(X + 72 + 14, Y, lit);
}

static void lines_are_faint_behind_things_and_may_pass_the_eye(void **state) {
    (void)state;
    line_list list = {0};
    add_card(model, flat(BLUE), roam_vec(0, 0, 0), 1);
    for (int i = 0; i < 600; i++) lines_add(&list, roam_vec(0, 0, 20), roam_vec(1, 0, 30), 0xFFFFFFFF);
    lines_add(&list, roam_vec(-4, 0, -1), roam_vec(4, 0, -1), 0xFF0000FF);
    lines_add(&list, roam_vec(0, -2, 0), roam_vec(0, -2, 50), 0x00FF00FF);
    frame.lines = &list;
    aim(roam_vec(0, 0, 10), roam_vec(0, 0, 0), false);
    draw_with(0);
    assert_pixel(X + 60, Y, RED);
    assert_in_range(offscreen.pixels[Y][X][0], 60, 160);
    assert_pixel(X, HEIGHT - 1, GREEN);
    assert_false(alike(pixel(X, 10), GREEN));
    assert_int_equal(count_pixels(WHITE), 0);
    lines_release(&list);
}

static void an_empty_scene_shows_the_backdrop(void **state) {
    (void)state;
    assert_int_equal(draw_front(), 0);
    assert_int_equal(count_pixels(0), 0);
    assert_true(offscreen.pixels[0][X][2] > offscreen.pixels[HEIGHT - 1][X][2]);
}

static int open_renderer(void **state) {
    if (offscreen_open(state) != 0) return -1;
    renderer = renderer_create();
    return 0;
}

static int close_renderer(void **state) {
    renderer_destroy(renderer);
    return offscreen_close(state);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(both_faces_show_and_parts_hide),
        TEST(a_huge_part_is_culled_without_holes),
        TEST(subpixel_culling_drops_most_specks_and_changes_no_pixel),
        TEST(the_section_cuts_along_any_up_axis),
        TEST(textures_are_upright_and_masked),
        TEST(mipmaps_average_light),
        TEST(emission_is_mapped_apart_from_colour),
        TEST(a_single_side_is_not_seen_from_behind),
        TEST(a_texture_too_wide_for_opengl_is_shrunk),
        TEST(the_last_points_are_joined_by_lines),
        TEST(blending_goes_from_far_to_near),
        TEST(points_keep_their_colours),
        TEST(antialiasing_and_drafts_come_and_go),
        TEST(a_millimetre_shows_from_a_kilometre),
        TEST(the_picture_is_the_same_anywhere),
        TEST(text_shows_while_a_textured_part_fades),
        TEST(an_actor_moves_and_fades_as_a_whole),
        TEST(shadows_fall_where_they_should),
        TEST(lines_are_faint_behind_things_and_may_pass_the_eye),
        TEST(an_empty_scene_shows_the_backdrop),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
