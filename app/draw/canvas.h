/* Flat shapes and text over the picture, with smooth edges. widgets.h builds the viewer's controls from them.
 *
 * Positions and sizes are points, from the top left with y down: a point is `scale` pixels. Colours are sRGB, as
 * 0xRRGGBBAA. */
#ifndef APP_DRAW_CANVAS_H
#define APP_DRAW_CANVAS_H

#include <roam/roam.h>

#include "draw/font.h"

struct canvas;

typedef struct rect {
    double x, y, width, height;
} rect;

/* It takes over `font`. Returns NULL if there is no memory. */
struct canvas *canvas_create(struct font *font);
void canvas_destroy(struct canvas *canvas);

/* Shapes go between these two, on a target that has been resolved. Its size is given in pixels. */
void canvas_begin(struct canvas *canvas, int width, int height, double scale);
void canvas_end(struct canvas *canvas);

/* While it is muted, it measures text and draws nothing. It may then be used at any time after its first frame. */
void canvas_mute(struct canvas *canvas, bool is_muted);

/* Cuts off what falls outside an area, until it is given NULL. */
void canvas_clip(struct canvas *canvas, const rect *area);

/* In points. */
roam_vec2 canvas_size(const struct canvas *canvas);

void canvas_panel(struct canvas *canvas, rect area, double corner_radius, uint32_t colour);
void canvas_outline(struct canvas *canvas, rect area, double corner_radius, double thickness, uint32_t colour);
void canvas_line(struct canvas *canvas, roam_vec2 from, roam_vec2 to, double thickness, uint32_t colour);
void canvas_disc(struct canvas *canvas, roam_vec2 centre, double radius, uint32_t colour);
void canvas_ring(struct canvas *canvas, roam_vec2 centre, double radius, double thickness, uint32_t colour);
void canvas_diamond(struct canvas *canvas, roam_vec2 centre, double radius, uint32_t colour);

/* A piece of UTF-8 text, which need not be terminated. */
typedef struct phrase {
    const char *start, *end;
} phrase;

phrase phrase_of(const char *text);

/* One line of text, whose capitals are centred on the height `left.y`. `size` is its em. Both return its width. */
double canvas_text(struct canvas *canvas, roam_vec2 left, double size, uint32_t colour, phrase text);
double canvas_text_width(struct canvas *canvas, double size, phrase text);

/* The same colour, with its alpha multiplied by `opacity`. */
uint32_t colour_faded(uint32_t colour, double opacity);

#endif
