/* Every shape is a rounded box, whose edge the fragment shader finds by its distance. A character is a box that takes
 * its coverage from the atlas instead. So one shader draws them all, in order. */
#include "draw/canvas.h"

#include <stdlib.h>
#include <string.h>

#include <roam/math.h>

#include "draw/atlas.h"
#include "draw/shader.h"

enum { MOST_BOXES = 1024 };

/* In pixels. */
typedef struct box {
    float centre[2], along[2]; /* `along` is the direction of its width */
    float half[2], radius;
    float thickness; /* of the outline; negative for a character */
    float texel[2];  /* a character's centre in the atlas */
    uint8_t colour[4];
} box;

struct canvas {
    atlas sheet;
    GLuint program, layout, buffer;
    int width, height;
    double scale;
    int count;
    box boxes[MOST_BOXES];
};

static const char vertex_source[] =
    "layout(location = 0) in vec4 frame;\n"
    "layout(location = 1) in vec4 box_shape;\n"
    "layout(location = 2) in vec2 box_texel;\n"
    "layout(location = 3) in vec4 box_colour;\n"
    "uniform vec2 picture;\n"
    "out vec2 local, texel;\n"
    "flat out vec4 shape, colour;\n"
    "void main() {\n"
    "    shape = box_shape;\n"
    "    colour = box_colour;\n"
    "    local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1) * (shape.xy + step(0, shape.w));\n"
    "    texel = box_texel + local;\n"
    "    vec2 pixel = frame.xy + frame.zw * local.x + vec2(-frame.w, frame.z) * local.y;\n"
    "    gl_Position = vec4((pixel / picture * 2 - 1) * vec2(1, -1), 0, 1);\n"
    "}\n";

static const char fragment_source[] =
    "uniform sampler2D atlas;\n"
    "in vec2 local, texel;\n"
    "flat in vec4 shape, colour;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec2 corner = abs(local) - shape.xy + shape.z;\n"
    "    float outside = length(max(corner, 0)) + min(max(corner.x, corner.y), 0) - shape.z;\n"
    "    float cover = clamp(0.5 - outside, 0, 1) * clamp(0.5 + outside + shape.w, 0, 1);\n"
    "    float ink = texelFetch(atlas, ivec2(max(texel, 0)), 0).r;\n"
    /* Light text on a dark panel looks thin when blended in sRGB, so its edges are strengthened. */
    "    result = vec4(colour.rgb, colour.a * (shape.w < 0 ? ink * (1.35 - 0.35 * ink) : cover));\n"
    "}\n";

canvas *canvas_create(font *face) {
    canvas *const page = calloc(1, sizeof *page);
    if (page)
        page->sheet.face = face;
    else
        font_close(face);
    return page;
}

void canvas_destroy(canvas *page) {
    if (!page) return;
    glDeleteProgram(page->program);
    glDeleteVertexArrays(1, &page->layout);
    glDeleteBuffers(1, &page->buffer);
    atlas_release(&page->sheet);
    free(page);
}

static void prepare(canvas *page) {
    page->program = shader_build("", vertex_source, fragment_source);
    glGenVertexArrays(1, &page->layout);
    glGenBuffers(1, &page->buffer);
    glBindVertexArray(page->layout);
    glBindBuffer(GL_ARRAY_BUFFER, page->buffer);
    shader_feed(0, 4, GL_FLOAT, sizeof(box), offsetof(box, centre));
    shader_feed(1, 4, GL_FLOAT, sizeof(box), offsetof(box, half));
    shader_feed(2, 2, GL_FLOAT, sizeof(box), offsetof(box, texel));
    shader_feed(3, 4, GL_UNSIGNED_BYTE, sizeof(box), offsetof(box, colour));
    for (GLuint i = 0; i < 4; i++) glVertexAttribDivisor(i, 1);
}

static void flush(canvas *page) {
    if (page->count == 0) return;
    if (!page->program) prepare(page);
    glUseProgram(page->program);
    shader_set_vec2(page->program, "picture", page->width, page->height);
    atlas_bind(&page->sheet);
    glBindVertexArray(page->layout);
    glBindBuffer(GL_ARRAY_BUFFER, page->buffer);
    glBufferData(GL_ARRAY_BUFFER, page->count * (GLsizeiptr)sizeof(box), page->boxes, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, page->count);
    page->count = 0;
}

void canvas_begin(canvas *page, int width, int height, double scale) {
    page->width = width;
    page->height = height;
    page->scale = scale;
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void canvas_end(canvas *page) {
    flush(page);
}

roam_vec2 canvas_size(const canvas *page) {
    return (roam_vec2){page->width / page->scale, page->height / page->scale};
}

static void add_box(canvas *page, box shape, uint32_t colour) {
    if (page->count == MOST_BOXES) flush(page);
    for (int i = 0; i < 4; i++) shape.colour[i] = (uint8_t)(colour >> (24 - 8 * i));
    page->boxes[page->count++] = shape;
}

/* ---- Shapes ---- */

static const double FILLED = 1e6; /* an outline that reaches the middle */

static void add_shape(canvas *page, roam_vec2 centre, double angle, roam_vec2 half, double radius, double thickness,
                      uint32_t colour) {
    const double scale = page->scale;
    const box shape = {.centre = {(float)(centre.x * scale), (float)(centre.y * scale)},
                       .along = {(float)cos(angle), (float)sin(angle)},
                       .half = {(float)(half.x * scale), (float)(half.y * scale)},
                       .radius = (float)(fmin(radius, fmin(half.x, half.y)) * scale),
                       .thickness = (float)(thickness * scale)};
    if (half.x > 0 && half.y > 0) add_box(page, shape, colour);
}

static double on_a_pixel(const canvas *page, double points) {
    return round(points * page->scale) / page->scale;
}

void canvas_outline(canvas *page, rect area, double corner_radius, double thickness, uint32_t colour) {
    const roam_vec2 half = {on_a_pixel(page, area.width) / 2, on_a_pixel(page, area.height) / 2};
    const roam_vec2 centre = {on_a_pixel(page, area.x) + half.x, on_a_pixel(page, area.y) + half.y};
    add_shape(page, centre, 0, half, corner_radius, thickness, colour);
}

void canvas_panel(canvas *page, rect area, double corner_radius, uint32_t colour) {
    canvas_outline(page, area, corner_radius, FILLED, colour);
}

void canvas_line(canvas *page, roam_vec2 from, roam_vec2 to, double thickness, uint32_t colour) {
    const double dx = to.x - from.x, dy = to.y - from.y;
    const roam_vec2 half = {(hypot(dx, dy) + thickness) / 2, thickness / 2};
    add_shape(page, (roam_vec2){from.x + dx / 2, from.y + dy / 2}, atan2(dy, dx), half, half.y, FILLED, colour);
}

void canvas_ring(canvas *page, roam_vec2 centre, double radius, double thickness, uint32_t colour) {
    add_shape(page, centre, 0, (roam_vec2){radius, radius}, radius, thickness, colour);
}

void canvas_disc(canvas *page, roam_vec2 centre, double radius, uint32_t colour) {
    canvas_ring(page, centre, radius, FILLED, colour);
}

void canvas_diamond(canvas *page, roam_vec2 centre, double radius, uint32_t colour) {
    const double half = radius * M_SQRT1_2;
    add_shape(page, centre, ROAM_PI / 4, (roam_vec2){half, half}, half / 4, FILLED, colour);
}

uint32_t colour_faded(uint32_t colour, double opacity) {
    return (colour & ~0xFFU) | (uint32_t)lround((colour & 0xFFU) * roam_clamp(opacity, 0, 1));
}

/* ---- Text. Each character starts on a whole pixel, which keeps it sharp ---- */

phrase phrase_of(const char *text) {
    return (phrase){text, text + strlen(text)};
}

static const glyph *glyph_of(canvas *page, uint32_t character, int size) {
    const glyph *const known = atlas_glyph(&page->sheet, character, size);
    if (known) return known;
    flush(page);
    atlas_empty(&page->sheet);
    return atlas_glyph(&page->sheet, character, size);
}

static void add_glyph(canvas *page, const glyph *letter, float pen, float baseline, uint32_t colour) {
    const float half_width = (float)letter->box.width / 2, half_height = (float)letter->box.height / 2;
    const box shape = {
        .centre = {pen + (float)letter->box.left + half_width, baseline + (float)letter->box.top + half_height},
        .along = {1, 0},
        .half = {half_width, half_height},
        .thickness = -1,
        .texel = {(float)letter->x + half_width, (float)letter->y + half_height}};
    add_box(page, shape, colour);
}

double canvas_text(canvas *page, roam_vec2 left, double size, uint32_t colour, phrase text) {
    const double capital_height = 0.72; /* of the em */
    const int pixels = (int)lround(roam_clamp(size * page->scale, 1, GLYPH_MOST_SIZE));
    const float start = (float)round(left.x * page->scale);
    const float baseline = (float)round(left.y * page->scale + pixels * capital_height / 2);
    float pen = start;
    while (text.start < text.end) {
        const uint32_t character = utf8_next(&text.start, text.end);
        const glyph *const letter = glyph_of(page, character < ' ' ? ' ' : character, pixels);
        if (colour & 0xFFU) add_glyph(page, letter, pen, baseline, colour);
        pen += roundf(letter->box.advance);
    }
    return (pen - start) / page->scale;
}

double canvas_text_width(canvas *page, double size, phrase text) {
    return canvas_text(page, (roam_vec2){0, 0}, size, 0, text);
}
