/* Saving a picture. */
#ifndef APP_VIDEO_PNG_FILE_H
#define APP_VIDEO_PNG_FILE_H

#include "arguments.h"

/* `rgba` is as target_read gives it; the alpha is left out. It is written as output.h writes. */
bool png_file_save(const char *name, const uint8_t *rgba, picture_size size, failure *why);

#endif
