#include "draw/atlas.h"

#include <string.h>

void atlas_bind(atlas *sheet) {
    if (sheet->texture) {
        glBindTexture(GL_TEXTURE_2D, sheet->texture);
        return;
    }
    glGenTextures(1, &sheet->texture);
    glBindTexture(GL_TEXTURE_2D, sheet->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static bool find_room(atlas *sheet, glyph_box box) {
    if (sheet->x + box.width > ATLAS_SIDE) {
        sheet->x = 0;
        sheet->y += sheet->row_height;
        sheet->row_height = 0;
    }
    if (box.height > sheet->row_height) sheet->row_height = box.height;
    return sheet->y + box.height <= ATLAS_SIDE && sheet->count < ATLAS_SLOTS / 2;
}

const glyph *atlas_glyph(atlas *sheet, uint32_t character, int size) {
    const uint32_t key = character * (GLYPH_MOST_SIZE + 1) + (uint32_t)size;
    uint32_t slot = key % ATLAS_SLOTS;
    for (; sheet->slots[slot].key; slot = (slot + 1) % ATLAS_SLOTS)
        if (sheet->slots[slot].key == key) return &sheet->slots[slot];

    uint8_t coverage[GLYPH_SIDE][GLYPH_SIDE];
    const glyph_box box = font_draw(sheet->face, character, size, coverage);
    if (!find_room(sheet, box)) return NULL;
    atlas_bind(sheet);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, GLYPH_SIDE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, sheet->x, sheet->y, box.width, box.height, GL_RED, GL_UNSIGNED_BYTE, coverage);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    sheet->slots[slot] = (glyph){key, sheet->x, sheet->y, box};
    sheet->x += box.width;
    sheet->count++;
    return &sheet->slots[slot];
}

void atlas_empty(atlas *sheet) {
    memset(sheet->slots, 0, sizeof sheet->slots);
    sheet->count = sheet->x = sheet->y = sheet->row_height = 0;
}

void atlas_release(atlas *sheet) {
    glDeleteTextures(1, &sheet->texture);
    font_close(sheet->face);
}
