/* Camera paths: keyframes, the curve through them, and their files.
 *
 *     roam_path *path = roam_path_create(NULL);
 *     roam_path_add(path, &(roam_keyframe){.time = 0, .pose = here});
 *     roam_path_add(path, &(roam_keyframe){.time = 4, .pose = there});
 *     const roam_path_style style = {sizeof style, ROAM_PATH_SPLINE, .ease_in = 1, .ease_out = 1};
 *     roam_pose halfway = roam_path_sample(path, &style, 2).pose;
 *
 * To play one, lend it to a `path` rig with roam_lend_path. A call that fails returns a negative ROAM_ERROR_ code and
 * has changed nothing. Calls on a const path never allocate, and any number of threads may make them at once.
 */
#ifndef ROAM_PATH_H
#define ROAM_PATH_H

#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Keys ---- */

typedef struct roam_keyframe {
    double time; /* seconds on any clock */
    roam_pose pose;
    double fov; /* vertical, in degrees and below 180; 0 for none */
} roam_keyframe;

enum { ROAM_PATH_MOST_KEYS = 100000000 };

/* With a NULL allocator it uses malloc. Returns NULL if there is no memory. */
ROAM_API roam_path *roam_path_create(const roam_allocator *allocator);
ROAM_API void roam_path_destroy(roam_path *path);

/* Why the latest change to the path failed, as one line. roam_path_read has a roam_problem instead. */
ROAM_API const char *roam_path_error(const roam_path *path);

/* The keys in order of time, with unit quaternions. They stay where they are until the path changes. */
ROAM_API int32_t roam_path_count(const roam_path *path);
ROAM_API const roam_keyframe *roam_path_keys(const roam_path *path);

/* Adds a key, or replaces the one that has its time, and returns its index. It is quickest at the end. */
ROAM_API int32_t roam_path_add(roam_path *path, const roam_keyframe *key);
ROAM_API int32_t roam_path_remove(roam_path *path, int32_t index);

/* The same keys as views, whose lens may be orthographic; a roam_keyframe has no room for that. A path keeps no
 * `distance`, and gives 0. An index that is out of range gives the identity. */
ROAM_API int32_t roam_path_add_view(roam_path *path, double time, const roam_view *view);
ROAM_API roam_view roam_path_view(const roam_path *path, int32_t index);

/* Adds a shot's view as a key: call it every frame. However long the camera rests, that takes two keys. If the
 * clock steps back, the recording carries on from where it was. */
ROAM_API int32_t roam_path_record(roam_path *path, double time, const roam_shot *shot);

/* Adds a key of any path again, with the whole of its lens, at another time. */
ROAM_API int32_t roam_path_copy_key(roam_path *path, double time, const roam_path *from, int32_t index);

/* ---- Calibrated lenses ---- */

/* A pinhole camera, in pixels. As in roam_set_intrinsics, the middle of the top left pixel is (0, 0). */
typedef struct roam_intrinsics {
    int32_t width, height; /* from 1 to a million */
    double fx, fy, cx, cy;
} roam_intrinsics;

/* Adds a key that keeps this lens, for the files that hold one. Its `fov`, which is what plays, is
 * 2 atan(height / 2 fy). */
ROAM_API int32_t roam_path_add_calibrated(roam_path *path, double time, const roam_pose *pose,
                                          const roam_intrinsics *lens);

/* A key's lens, scaled to a picture of that size; a size of 0 by 0 stands for its own. A key with only a `fov` gets a
 * centred lens, whose own size is the first key's, or else 1280 by 720. For a key with no `fov`, all but the size is 0.
 */
ROAM_API roam_intrinsics roam_path_intrinsics(const roam_path *path, int32_t index, int32_t width, int32_t height);

/* ---- Between the keys ---- */

enum {
    ROAM_PATH_SPLINE = 1 << 0,         /* a smooth curve that never overshoots or loops; otherwise straight lines */
    ROAM_PATH_CONSTANT_SPEED = 1 << 1, /* in the same total time. Pauses go; it slows for a sudden turn */
    ROAM_PATH_CLOSED = 1 << 2, /* carries on from the last key to the first, which adds time unless they agree */
    ROAM_PATH_LOOK_AT = 1 << 3 /* keeps looking at `target`, whichever way the keys look */
};

/* How a path is travelled. NULL is all zeros: straight lines and slerp, as in OpenSceneGraph. */
typedef struct roam_path_style {
    size_t size;              /* sizeof(roam_path_style) */
    uint32_t flags;           /* ROAM_PATH_ */
    double ease_in, ease_out; /* seconds spent gathering and losing speed; the duration stays the same */
    roam_vec3 target;
    roam_vec3 up; /* the world's. A spline stays between the heights of two keys, and keeps the horizon level, as does
                     looking at the target. With 0 0 0 the keys give the roll, and suggest the vertical axis */
} roam_path_style;

/* The camera `seconds` after the first key; before the start and after the end it holds still. Where only one of two
 * keys has a lens, that one holds between them. An empty path gives the identity. */
ROAM_API roam_keyframe roam_path_sample(const roam_path *path, const roam_path_style *style, double seconds);
ROAM_API roam_view roam_path_sample_view(const roam_path *path, const roam_path_style *style, double seconds);

ROAM_API double roam_path_duration(const roam_path *path, const roam_path_style *style);
ROAM_API double roam_path_length(const roam_path *path, const roam_path_style *style);

/* The point that is `length` along the way, whatever the keys' times. A closed path goes round and round, and an open
 * one stops at its ends. An empty path gives the origin. */
ROAM_API roam_vec3 roam_path_point(const roam_path *path, const roam_path_style *style, double length);

/* ---- Reworking a path ---- */

/* Replaces the keys with `fps` samples a second, and one at the end. */
ROAM_API int32_t roam_path_resample(roam_path *path, const roam_path_style *style, double fps);

/* Takes out as much shake as it can while no key moves more than `distance` or turns more than `degrees`.
 * The first and last keys, the times and the lenses stay as they are. */
ROAM_API int32_t roam_path_smooth(roam_path *path, double distance, double degrees);

/* Removes keys. At the time of each, both the straight lines and the spline through those that remain are within
 * `distance` of its position and orthographic height, and within `degrees` of its orientation and of its field of view.
 */
ROAM_API int32_t roam_path_thin(roam_path *path, double distance, double degrees);

/* Turns the path about the origin, the short way, for a world with another up axis. From +Z to +Y, for one,
 * (x, y, z) becomes (x, z, -y). */
ROAM_API int32_t roam_path_change_up(roam_path *path, roam_vec3 from, roam_vec3 to);

/* ---- Files, in memory ---- */

enum {
    ROAM_FORMAT_OSG,            /* .path: OpenSceneGraph's. It has no lens */
    ROAM_FORMAT_TUM,            /* .tum or .txt: a TUM trajectory. It has no lens */
    ROAM_FORMAT_TABLE,          /* .csv: roam's pose table */
    ROAM_FORMAT_GLTF,           /* .gltf: an animated camera. The library only writes it */
    ROAM_FORMAT_KITTI,          /* a 3 x 4 matrix to a row. It has no times and no lens */
    ROAM_FORMAT_EUROC,          /* a table in nanoseconds. It has no lens */
    ROAM_FORMAT_COLMAP,         /* images.txt. It has no times */
    ROAM_FORMAT_COLMAP_CAMERAS, /* cameras.txt: the lenses of images.txt. roam_path_read_colmap reads the two */
    ROAM_FORMAT_NERFSTUDIO,     /* .json: a data set's transforms.json. It has no times */
    ROAM_FORMAT_NERFSTUDIO_PATH /* .json, with camera_path in its name: a film's evenly timed frames */
};

/* The ROAM_FORMAT_ that a file's extension names, in any case; ROAM_ERROR_TEXT if it names none. */
ROAM_API int32_t roam_path_format(const char *file_name);

/* The ROAM_FORMAT_ that a file's contents show, as those from KITTI on do; otherwise what roam_path_format says.
 * The start of the contents is enough, and `file_name` may be NULL. */
ROAM_API int32_t roam_path_detect(const char *file_name, const char *text, size_t length);

/* Replaces the keys with those in a file's contents. `problem` may be NULL. After a success its cause is empty, or is a
 * remark for the user, such as how rows were taken whose times repeat, or that a lens's distortion is left out. */
ROAM_API int32_t roam_path_read(roam_path *path, int32_t format, const char *text, size_t length,
                                roam_problem *problem);

/* The same for COLMAP's images.txt, with the lenses from its cameras.txt unless `cameras` is NULL. */
ROAM_API int32_t roam_path_read_colmap(roam_path *path, const char *images, size_t images_length, const char *cameras,
                                       size_t cameras_length, roam_problem *problem);

/* Fails, before it writes anything, for a path with no keys, and with ROAM_ERROR_VALUE if the format's numbers cannot
 * hold its times or its lenses. Where a format demands a lens, a key with none gets a field of view of 55 degrees. */
ROAM_API int32_t roam_path_write(const roam_path *path, int32_t format, roam_write_fn *write, void *user);

#ifdef __cplusplus
}
#endif

#endif
