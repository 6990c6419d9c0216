/* Making a video by feeding frames to the program ffmpeg. It gets no shell, and no text of the user's but the folder.
 */
#ifndef APP_VIDEO_FFMPEG_H
#define APP_VIDEO_FFMPEG_H

#include "arguments.h"

typedef enum video_format { VIDEO_MP4, VIDEO_WEBM, VIDEO_GIF } video_format;

typedef struct video_plan {
    picture_size size; /* even both ways, except for a GIF */
    double fps;
    int64_t frames;
    int32_t colours; /* of a GIF, from 4 to 256; 0 is all of them, with dithering */
} video_plan;

typedef struct encoder encoder;

/* NULL if it fails. `name` must outlive it. From now on SIGPIPE is ignored. */
encoder *encoder_start(const char *name, video_format format, const video_plan *plan, failure *why);
bool encoder_add(encoder *coder, const uint8_t *rgba, failure *why);

/* Each frees it. */
bool encoder_finish(encoder *coder, failure *why);
void encoder_abandon(encoder *coder); /* leaves no trace; takes NULL */

#endif
