/* Exporting the keyframes as a video, a frame for each turn of the main loop. */
#ifndef APP_WINDOW_VIDEO_H
#define APP_WINDOW_VIDEO_H

#include "video/ffmpeg.h"

#include <limits.h>

struct viewer;

/* Starts as {0}. */
typedef struct video {
    struct encoder *encoder; /* NULL unless an export is running */
    char name[PATH_MAX];
    video_plan plan;
    double rate; /* of the path, as in the preview */
    int64_t drawn;
    uint8_t *pixels;
    bool plays_clips;
} video;

/* To a new MODEL-video-N.mp4 in the working directory. Each of these tells the user what came of it. */
void video_start(struct viewer *viewer);
void video_add_frame(struct viewer *viewer);
void video_cancel(struct viewer *viewer);

/* What is unfinished leaves no trace. */
void video_release(video *job);

#endif
