/* What the camera is thinking, as plain lines that any host can draw over its picture.
 *
 *     roam_sketch_line lines[4096];
 *     const int32_t count = roam_sketch(cam, lines, 4096);
 *     for (int32_t i = 0; i < count && i < 4096; i++) draw_line(lines[i].from, lines[i].to, colour_of(lines[i].kind));
 */
#ifndef ROAM_SKETCH_H
#define ROAM_SKETCH_H

#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ROAM_SKETCH_BOOM,      /* from the body to the eye */
    ROAM_SKETCH_FEELER,    /* a cast with which the boom looks ahead, as far as it is clear */
    ROAM_SKETCH_BLOCKED,   /* the rest of a feeler, and what the walls have taken of the boom */
    ROAM_SKETCH_DEAD_ZONE, /* a rectangle at the depth of the focus, in which the target moves freely */
    ROAM_SKETCH_SUBJECT,   /* three circles round each */
    ROAM_SKETCH_ZONE,      /* the box of each zone, and the one that confines the view */
    ROAM_SKETCH_ROUTE      /* the way that roam_go is following */
};

/* A plain value, in the world's coordinates. */
typedef struct roam_sketch_line {
    roam_vec3 from, to;
    int32_t kind; /* ROAM_SKETCH_; a later version may add kinds */
} roam_sketch_line;

/* Writes as many lines as fit, and returns how many there are. Call it after roam_update. It changes nothing and
 * allocates nothing, but it casts the feelers again. */
ROAM_API int32_t roam_sketch(const roam_camera *cam, roam_sketch_line *lines, int32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
