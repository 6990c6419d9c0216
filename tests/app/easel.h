/* A context with no display, and the pixels last drawn in it. */
#ifndef TESTS_EASEL_H
#define TESTS_EASEL_H

#include "support/check.h"

#include "draw/headless.h"
#include "draw/target.h"

enum { WIDTH = 320, HEIGHT = 240 };

static struct {
    headless *gl;
    target out;
    uint8_t pixels[HEIGHT][WIDTH][4];
    failure why;
} easel;

static inline int easel_open(void **state) {
    (void)state;
    easel.gl = headless_open(&easel.why);
    if (!easel.gl) print_error("%s\n", easel.why.text);
    return easel.gl ? 0 : -1;
}

static inline int easel_close(void **state) {
    (void)state;
    target_release(&easel.out);
    headless_close(easel.gl);
    return 0;
}

static inline void easel_begin(int samples) {
    assert_true(target_begin(&easel.out, WIDTH, HEIGHT, samples, &easel.why));
}

static inline void easel_read(void) {
    target_read(&easel.out, easel.pixels[0][0]);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

/* As 0xRRGGBB. */
static inline uint32_t pixel(int x, int y) {
    const uint8_t *const p = easel.pixels[y][x];
    return (uint32_t)p[0] << 16 | (uint32_t)p[1] << 8 | p[2];
}

/* Drivers round sRGB a little differently. */
static inline bool alike(uint32_t a, uint32_t b) {
    for (int shift = 0; shift < 24; shift += 8)
        if (fabs((double)(a >> shift & 0xFF) - (b >> shift & 0xFF)) > 2) return false;
    return true;
}

#define assert_pixel(x, y, colour) assert_int_equal(alike(pixel(x, y), colour) ? (colour) : pixel(x, y), colour)

static inline int count_pixels(uint32_t colour) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) count += alike(pixel(i % WIDTH, i / WIDTH), colour);
    return count;
}

#endif
