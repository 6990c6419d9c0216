/* The photographs of a data set, as COLMAP and nerfstudio list them: in any order, each with a name and a lens. */
#ifndef ROAM_FORMATS_ALBUM_H
#define ROAM_FORMATS_ALBUM_H

#include "formats/path_file.h"

#define RM_DISTORTED "the lens has distortion or is not a pinhole's, and is taken as a plain pinhole"
#define RM_INVALID_LENS "the lens needs whole sides from 1 to 1000000 pixels, and focal lengths above 0"

#define RM_USUAL_PHOTO_FOV 55.0 /* degrees, as a camera has by default */

enum { RM_MOST_PHOTOS = 10000000 };

typedef struct rm_photo {
    rm_span name;
    int64_t line;
    roam_pose pose;
    double fov;
    rm_calibration calibration;
} rm_photo;

/* Starts with its allocator, and the rest 0. */
typedef struct rm_album {
    const roam_allocator *allocator;
    rm_photo *photos;
    int32_t count, capacity;
    int32_t *order; /* by name, once it is sorted */
} rm_album;

int32_t rm_album_add(rm_album *album, const rm_photo *photo, roam_problem *problem);
void rm_album_release(rm_album *album);

/* Digits in a name count as a number, so r_9 comes before r_10. Equal names keep their order. */
int32_t rm_album_sort(rm_album *album, roam_problem *problem);

/* In a sorted album: one that has the name, or NULL; and the later of two that share a name, or NULL. */
const rm_photo *rm_album_find(const rm_album *album, rm_span name);
const rm_photo *rm_album_repeat(const rm_album *album);

/* Appends a sorted album's photographs as keys, over that many seconds. */
int32_t rm_album_to_draft(const rm_album *album, double seconds, roam_path *draft, roam_problem *problem);

/* In these files, as here, the first pixel's centre is (0.5, 0.5). */
typedef struct rm_pinhole {
    double width, height, fx, fy, cx, cy;
} rm_pinhole;

/* False if the lens is out of range. */
bool rm_calibrate_photo(rm_photo *photo, rm_pinhole pinhole, rm_lens_fit fit);

/* ---- Writing ---- */

/* A key's lens, or the usual one. */
rm_pinhole rm_pinhole_of_key(const roam_path *path, int32_t index);
bool rm_is_same_pinhole(rm_pinhole a, rm_pinhole b);

/* Whether there are few enough keys, and every lens would be read back. */
bool rm_fits_album(const roam_path *path);

/* 00000.png and so on, which sort in order. */
void rm_emit_photo_name(const rm_sink *sink, int32_t index, int32_t count);

#endif
