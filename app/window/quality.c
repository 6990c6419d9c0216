#include "window/quality.h"

/* Seconds for a frame. The gaps between the limits keep the quality from going up and down in turn. */
#define QUICK 0.012
#define TOO_SLOW_FOR_BEST 0.02
#define TOO_SLOW_FOR_PLAIN 0.06

enum { PATIENCE = 3 }; /* one slow frame may only have compiled a shader */

void quality_note_frame(quality_judge *judge, quality drawn, double seconds) {
    if (seconds < QUICK && drawn == QUALITY_BEST) *judge = (quality_judge){QUALITY_BEST, 0};
    if (seconds < QUICK && drawn == QUALITY_DRAFT) *judge = (quality_judge){QUALITY_PLAIN, 0};
    if (seconds < TOO_SLOW_FOR_PLAIN && drawn == QUALITY_BEST && judge->in_motion == QUALITY_DRAFT)
        *judge = (quality_judge){QUALITY_PLAIN, 0};
    if (drawn != judge->in_motion || drawn == QUALITY_DRAFT) return;

    const double limit = drawn == QUALITY_BEST ? TOO_SLOW_FOR_BEST : TOO_SLOW_FOR_PLAIN;
    judge->slow_frames = seconds > limit ? judge->slow_frames + 1 : 0;
    if (judge->slow_frames == PATIENCE)
        *judge = (quality_judge){drawn == QUALITY_BEST ? QUALITY_PLAIN : QUALITY_DRAFT, 0};
}
