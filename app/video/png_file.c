#include "video/png_file.h"

#include "files/input.h"
#include "files/output.h"

#include <png.h>
#include <string.h>

#define FRAME_NOTE "A frame of a series by roam"

static void write_bytes(png_structp png, png_bytep bytes, size_t length) {
    output_write(png_get_io_ptr(png), (const char *)bytes, length);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static _Noreturn void give_up(png_structp png, png_const_charp cause) {
    fail_with(png_get_error_ptr(png), "cannot make a PNG: %s", cause);
    png_longjmp(png, 1);
}

/* One filter and the lightest compression: trying them all takes longer than drawing the picture. */
static bool encode(png_structp png, png_infop info, const uint8_t *rgba, picture_size size, bool is_frame) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_set_IHDR(png, info, (png_uint_32)size.width, (png_uint_32)size.height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    char key[] = "Comment", note[] = FRAME_NOTE;
    if (is_frame)
        png_set_text(png, info, &(png_text){.compression = PNG_TEXT_COMPRESSION_NONE, .key = key, .text = note}, 1);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t row = 0; row < (size_t)size.height; row++) png_write_row(png, rgba + 4 * row * (size_t)size.width);
    png_write_end(png, NULL);
    return true;
}

static bool write_png(output *file, const uint8_t *rgba, picture_size size, bool is_frame, failure *why) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, why, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    if (info) png_set_write_fn(png, file, write_bytes, flush_nothing);
    const bool is_written = info ? encode(png, info, rgba, size, is_frame) : fail_with(why, "out of memory");
    png_destroy_write_struct(&png, &info);
    return is_written;
}

static bool save_png(const char *name, const uint8_t *rgba, picture_size size, bool is_frame, failure *why) {
    output *const file = output_begin(name, FILE_PNG, why);
    if (file && write_png(file, rgba, size, is_frame, why)) return output_finish(file, why);
    output_abandon(file);
    return false;
}

bool png_file_save(const char *name, const uint8_t *rgba, picture_size size, failure *why) {
    return save_png(name, rgba, size, false, why);
}

bool png_file_save_frame(const char *name, const uint8_t *rgba, picture_size size, failure *why) {
    return save_png(name, rgba, size, true, why);
}

bool png_file_is_frame(const char *name) {
    char head[128];
    const size_t length = input_peek(name, head, sizeof head);
    return memmem(head, length, FRAME_NOTE, strlen(FRAME_NOTE)) != NULL;
}
