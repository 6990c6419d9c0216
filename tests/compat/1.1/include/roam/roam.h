/* roam: timed input in, camera out.
 *
 *     roam_camera *cam = roam_create(NULL);
 *     roam_add(cam, roam_orbit(), "distance=5");
 *     roam_viewport(cam, 1280, 720);
 *     for (;;) {
 *         ... roam_pointer, roam_button, roam_wheel, roam_key, or one call from sdl2.h or glfw.h ...
 *         const roam_shot *shot = roam_update(cam, now);
 *         if (shot->flags & ROAM_SHOT_CHANGED) draw(cam);
 *     }
 *
 * Space    Right-handed. The camera looks down its own -Z, with +Y up. Matrices are column-major.
 *          engines.h converts to and from left-handed engines.
 * Pixels   From the window's top left corner, y down, in whatever unit the host's pointer events use.
 * Angles   Degrees.
 * Time     Seconds on any clock of the host's; game.h has slow motion. The first time given starts the camera. One
 *          that is earlier than the latest counts as the latest, and so does none. If the times of the updates step
 *          back and run on from there, the camera carries on with them.
 * Errors   A call that returns int32_t gives a negative ROAM_ERROR_ code if it fails. It has then changed nothing,
 *          and roam_error names the cause. NaN, infinity and sizes above 1e30 are refused, and so is a call that
 *          cannot have its effect.
 * Threads  Cameras share nothing. Use each from one thread at a time.
 * Memory   Only roam_create, roam_add, roam_attach, roam_set_mover and roam_replay allocate, and planning (route.h).
 */
#ifndef ROAM_H
#define ROAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "keys.h"

#define ROAM_VERSION "1.1.0"

#if defined(_WIN32) && defined(ROAM_EXPORTS)
#define ROAM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define ROAM_API __attribute__((visibility("default")))
#else
#define ROAM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Values ---- */

typedef struct roam_vec2 {
    double x, y;
} roam_vec2;

typedef struct roam_vec3 {
    double x, y, z;
} roam_vec3;

typedef struct roam_quat {
    double x, y, z, w;
} roam_quat;

typedef struct roam_pose {
    roam_vec3 position;
    roam_quat orientation; /* takes the camera's, or the object's, space to world space */
} roam_pose;

typedef struct roam_box {
    roam_vec3 low, high;
} roam_box;

/* All that decides the picture. At a depth z it is `height + 2 z tan(fov / 2)` high. */
typedef struct roam_view {
    roam_pose pose;
    double distance; /* to the focus, which lies straight ahead; world units */
    double fov;      /* vertical field of view; 0 when orthographic */
    double height;   /* world units; 0 in perspective. Both are above 0 while one projection blends into the other */
} roam_view;

enum {
    ROAM_ERROR_VALUE = -1,    /* an argument is out of range, or not finite */
    ROAM_ERROR_TEXT = -2,     /* text is malformed, or names something unknown */
    ROAM_ERROR_MEMORY = -3,   /* the allocator refused, or a stated limit was reached */
    ROAM_ERROR_STATE = -4,    /* the call needs something that is not there yet: a rig, say */
    ROAM_ERROR_NO_EFFECT = -5 /* it would do nothing: placing a camera that is playing a path, say */
};

/* Why a call that has no camera failed. */
typedef struct roam_problem {
    int64_t line; /* of the text being read, from 1; 0 if there is none to name */
    char cause[248];
} roam_problem;

typedef struct roam_allocator {
    size_t size; /* sizeof(roam_allocator) */
    void *user;
    void *(*allocate)(void *user, size_t bytes); /* aligned as malloc's; NULL if there is none */
    void (*release)(void *user, void *memory);
} roam_allocator;

/* Takes the next piece of a text, which is not terminated. */
typedef void roam_write_fn(void *user, const char *text, size_t length);

/* ---- The camera ---- */

typedef struct roam_camera roam_camera;

/* With a NULL allocator it uses malloc. Returns NULL if there is no memory. */
ROAM_API roam_camera *roam_create(const roam_allocator *allocator);
ROAM_API void roam_destroy(roam_camera *cam);

/* The cause of the latest failure, as one line. */
ROAM_API const char *roam_error(const roam_camera *cam);

/* The version of the library that is running; ROAM_VERSION is that of the headers. */
ROAM_API const char *roam_version(void);

ROAM_API int32_t roam_viewport(roam_camera *cam, double width, double height);

/* A viewport that is part of a window. Presses, touches and the wheel outside it are not used. */
ROAM_API int32_t roam_viewport_at(roam_camera *cam, double x, double y, double width, double height);

/* ---- Rigs: the ways of moving ---- */

typedef struct roam_rig_type roam_rig_type; /* rig.h shows how to write one */

ROAM_API const roam_rig_type *roam_orbit(void);        /* inspect an object, with the horizon level */
ROAM_API const roam_rig_type *roam_trackball(void);    /* the same, free to tumble */
ROAM_API const roam_rig_type *roam_multitouch(void);   /* a trackball whose OpenSceneGraph preset takes fingers */
ROAM_API const roam_rig_type *roam_spherical(void);    /* heading and elevation about the focus */
ROAM_API const roam_rig_type *roam_terrain(void);      /* a map, never under the ground */
ROAM_API const roam_rig_type *roam_tracker(void);      /* an orbit carried by the target */
ROAM_API const roam_rig_type *roam_first_person(void); /* a free-flying eye */
ROAM_API const roam_rig_type *roam_flight(void);       /* an aircraft */
ROAM_API const roam_rig_type *roam_drive(void);        /* a car */
ROAM_API const roam_rig_type *roam_ufo(void);          /* a hovering craft, flown by keys */
ROAM_API const roam_rig_type *roam_playback(void);     /* "path": plays what roam_lend_path gave it */
ROAM_API const roam_rig_type *roam_views(void);        /* steps through what roam_lend_views gave it */
ROAM_API const roam_rig_type *roam_follow(void);       /* a third-person boom on the target */
ROAM_API const roam_rig_type *roam_watch(void);        /* stays put and keeps the target in view */
ROAM_API const roam_rig_type *roam_chase(void);        /* follow, with roam's own character (character.h) */
ROAM_API const roam_rig_type *roam_walk(void);         /* the same character, from its eyes */
ROAM_API const roam_rig_type *roam_side(void);         /* a side-scroller's or top-down camera: it never turns */
ROAM_API const roam_rig_type *roam_rail(void);         /* slides along roam_lend_path's path, and watches the target */

/* The built-in types, counted from 0; NULL after the last. */
ROAM_API const roam_rig_type *roam_builtin(int32_t index);

/* The built-in type of that name, such as "first-person", or NULL. */
ROAM_API const roam_rig_type *roam_builtin_named(const char *name);

/* Adds a rig, with `options` as for roam_set, or NULL. Returns its id: 1 for the first, which goes live, 2 for the
 * next, and so on. The digit keys select the rigs by id. */
ROAM_API int32_t roam_add(roam_camera *cam, const roam_rig_type *type, const char *options);

/* Wherever a rig's id is asked for, this stands for the live one. */
enum { ROAM_LIVE = 0 };

/* Puts a part (parts.h, or your own) on top of a rig, whose options it joins. `options` is as for roam_set, or NULL. */
ROAM_API int32_t roam_attach(roam_camera *cam, int32_t rig, const roam_rig_type *part, const char *options);

/* Makes another rig live. It takes over the view, and what it cannot take is blended in `seconds`, while both run. */
ROAM_API int32_t roam_switch(roam_camera *cam, double time, int32_t rig, double seconds);

/* The live rig's id, or 0 if there is none. */
ROAM_API int32_t roam_live_rig(const roam_camera *cam);

/* NULL if there is no such rig. */
ROAM_API const char *roam_rig_name(const roam_camera *cam, int32_t rig);

enum {
    ROAM_NEEDS_BOUNDS = 1 << 0,     /* its speeds or its limits come from roam_bounds */
    ROAM_NEEDS_WORLD = 1 << 1,      /* it collides, or stands on the ground: roam_world */
    ROAM_NEEDS_TARGET = 1 << 2,     /* roam_target */
    ROAM_NEEDS_PATH = 1 << 3,       /* roam_lend_path */
    ROAM_NEEDS_VIEWS = 1 << 4,      /* roam_lend_views */
    ROAM_NEEDS_BODY = 1 << 5,       /* it has the camera's character, or steers it: draw the shot's `body` */
    ROAM_NEEDS_SUBJECTS = 1 << 6,   /* roam_subject (game.h) */
    ROAM_NEEDS_WORLD_TIME = 1 << 7, /* it travels in the world, so roam_time_scale (game.h) scales its steps */
    ROAM_NEEDS_POINTER = 1 << 8     /* it heeds where the pointer is, with no button held: roam_pointer */
};

/* What a rig wants from the host, as ROAM_NEEDS_ flags; 0 if there is no such rig. */
ROAM_API uint32_t roam_rig_needs(const roam_camera *cam, int32_t rig);

/* ---- Options and bindings ---- */

/* Sets options of a rig, or of the camera as a whole, from words such as "preset=osg wheel_zoom=0.2 up=z".
 * A preset first puts all of the rig's options and bindings back; the other words then apply in order. */
ROAM_API int32_t roam_set(roam_camera *cam, int32_t rig, const char *options);

/* One option as a number. A switch is 0 or 1, and a choice is its position among the choices. */
ROAM_API int32_t roam_set_number(roam_camera *cam, int32_t rig, const char *name, double value);
ROAM_API int32_t roam_get_number(roam_camera *cam, int32_t rig, const char *name, double *value);

enum { ROAM_OPTION_NUMBER, ROAM_OPTION_SWITCH, ROAM_OPTION_CHOICE };

/* A row of a table of options. */
typedef struct roam_option {
    const char *name;
    int32_t kind;        /* ROAM_OPTION_ */
    size_t offset;       /* of the double, bool or int32_t that holds it in the rig's state */
    const char *unit;    /* "" if it has none */
    double initial;      /* a rig's `defaults` may override it: roam_get_number tells */
    double least, most;  /* of a number */
    const char *choices; /* of a choice, as "stop|push" */
    const char *help;
} roam_option;

/* The options that roam_set takes for a rig, counted from 0: its own, those of every rig, then the camera's.
 * NULL after the last. */
ROAM_API const roam_option *roam_option_at(const roam_camera *cam, int32_t rig, int32_t index);

/* Whether that option exists only so that a preset can match another program. Leave it out of a tuning panel. */
ROAM_API bool roam_option_is_hidden(const roam_camera *cam, int32_t rig, int32_t index);

/* Changes bindings, from words such as "right-drag=turn shift+wheel=pan-up space=none p=vertical_lock=0". */
ROAM_API int32_t roam_bind(roam_camera *cam, int32_t rig, const char *bindings);

enum {
    ROAM_DEVICE_MOUSE = 1 << 0,
    ROAM_DEVICE_KEYBOARD = 1 << 1,
    ROAM_DEVICE_TOUCH = 1 << 2,
    ROAM_DEVICE_GAMEPAD = 1 << 3,
    ROAM_DEVICE_3D_MOUSE = 1 << 4,
    ROAM_DEVICE_ALL = 0xff
};

/* The names of the actions that a rig's bindings can use, counted from 0; NULL after the last. `help` may be NULL. */
ROAM_API const char *roam_action_at(const roam_camera *cam, int32_t rig, int32_t index, const char **help);

/* A plain value. The texts last until the rig's bindings change. */
typedef struct roam_binding {
    char control[96];   /* as roam_bind takes it: "shift+left-drag" */
    uint32_t device;    /* ROAM_DEVICE_ */
    const char *action; /* its name, or the setting "KEY=VALUE", or "none" */
    const char *help;
    double scale;
} roam_binding;

/* A rig's bindings, counted from 0. Returns false after the last. */
ROAM_API bool roam_binding_at(const roam_camera *cam, int32_t rig, int32_t index, roam_binding *binding);

/* Lists a rig's controls on those devices. Each line has some controls, a tab, and what they do. Like snprintf, it
 * returns the length of the whole text and writes as much as fits. */
ROAM_API int32_t roam_help(roam_camera *cam, int32_t rig, uint32_t devices, char *text, size_t capacity);

/* ---- Input. Each call returns 1 if roam used the event, and 0 if it is the host's to use ---- */

ROAM_API int32_t roam_pointer(roam_camera *cam, double time, double x, double y);
ROAM_API int32_t roam_button(roam_camera *cam, double time, int32_t button, bool down, double x, double y);

/* `notches` may be fractional, and is positive away from the user. */
ROAM_API int32_t roam_wheel(roam_camera *cam, double time, double notches, double x, double y);

/* A tilting wheel, or a trackpad's sideways scroll; positive to the right. */
ROAM_API int32_t roam_wheel_sideways(roam_camera *cam, double time, double notches, double x, double y);

/* The motion of a captured pointer, in pixels. */
ROAM_API int32_t roam_look(roam_camera *cam, double time, double dx, double dy);

/* `phase` is a ROAM_TOUCH_. Consecutive touches with the same time happened together. */
ROAM_API int32_t roam_touch(roam_camera *cam, double time, int64_t finger, int32_t phase, double x, double y);

/* A key or a gamepad's button (keys.h). Going down while held is an auto-repeat. */
ROAM_API int32_t roam_key(roam_camera *cam, double time, int32_t key, bool down);

/* A ROAM_AXIS_ holds `value`, from -1 to 1, from now on. Pass it raw: roam has the dead zone and the curve. */
ROAM_API int32_t roam_axis(roam_camera *cam, double time, int32_t axis, double value);

/* For a host with an input system of its own: any action that a binding can name, such as "turn-left", "zoom" or
 * "jump". roam_nudge is a displacement, in pixels or notches. roam_hold is a rate, as from a key (1), a stick, or
 * neither (0), and holds until it is given again, through a switch of rigs too. */
ROAM_API int32_t roam_nudge(roam_camera *cam, double time, const char *action, double amount);
ROAM_API int32_t roam_hold(roam_camera *cam, double time, const char *action, double rate);

/* The window lost focus: every key, button, finger, axis and hold is let go, with no throw. */
ROAM_API int32_t roam_blur(roam_camera *cam, double time);

/* Says whether a user interface has the pointer and the keyboard. roam ignores their events meanwhile, except for
 * the release of what it saw pressed. */
ROAM_API int32_t roam_ui_has(roam_camera *cam, double time, bool pointer, bool keyboard);

/* Forgets the gesture in progress, and stops a throw or a vehicle. */
ROAM_API int32_t roam_reset(roam_camera *cam, double time);

/* ---- The shot ---- */

enum {
    ROAM_SHOT_CHANGED = 1 << 0,         /* it differs from the one before: draw */
    ROAM_SHOT_MOVING = 1 << 1,          /* it may change with no more input: keep updating. Otherwise it is at rest */
    ROAM_SHOT_ANIMATING = 1 << 2,       /* a blend or a timed move is running; roam_finish ends it */
    ROAM_SHOT_PIVOT = 1 << 3,           /* a gesture is working about `pivot`: mark it */
    ROAM_SHOT_WARP_POINTER = 1 << 4,    /* move the pointer to the middle of the viewport */
    ROAM_SHOT_CAPTURE_POINTER = 1 << 5, /* the rig is best with the pointer captured, and sent to roam_look */
    ROAM_SHOT_CUT = 1 << 6 /* it does not continue the shot before: drop motion blur and any history of frames */
};

typedef struct roam_body roam_body; /* character.h */

/* The library owns it, and may add fields at its end. Every number is finite. */
typedef struct roam_shot {
    roam_view view;
    roam_vec3 focus;
    roam_vec3 pivot;
    double near_plane, far_plane; /* depths; from the scene's bounds unless the options `near` and `far` fix them */
    double target_distance;       /* from the eye to the body that it follows, to fade that out; else to the focus */
    const roam_body *body;        /* roam's own character, or NULL if no rig has one */
    int32_t rig;                  /* the live one's id, or 0 if there is none */
    uint32_t flags;               /* ROAM_SHOT_ */
    int32_t cue;                  /* of the cutscene that is playing (game.h), from 1; otherwise 0 */
} roam_shot;

/* The camera at `time`. How often it is called makes no difference to the path that the camera takes.
 * The shot is never NULL, and stays at the same address. A time that is not finite counts as the latest. */
ROAM_API const roam_shot *roam_update(roam_camera *cam, double time);

/* Moves the clock on, so that the calls that take no time act at this one. */
ROAM_API int32_t roam_advance(roam_camera *cam, double time);

/* Everything from here to roam_project describes the latest shot. */

/* World to camera, and its inverse. */
ROAM_API void roam_view_matrix(const roam_camera *cam, double matrix[16]);
ROAM_API void roam_camera_matrix(const roam_camera *cam, double matrix[16]);

/* Clip space: one of the first three, to which ROAM_CLIP_REVERSED may be added. */
enum {
    ROAM_CLIP_OPENGL = 0,       /* y up, depth from -1 to 1 */
    ROAM_CLIP_DIRECT3D = 1,     /* y up, depth from 0 to 1; also Metal and WebGPU */
    ROAM_CLIP_VULKAN = 2,       /* y down, depth from 0 to 1 */
    ROAM_CLIP_REVERSED = 1 << 2 /* the near plane has the greatest depth */
};

ROAM_API void roam_projection_matrix(const roam_camera *cam, uint32_t clip, double matrix[16]);

/* The same in floats, for geometry that is stored relative to `origin` (NULL for the world's). An origin near the
 * scene keeps a large world from trembling. */
ROAM_API void roam_view_matrix_f(const roam_camera *cam, const roam_vec3 *origin, float matrix[16]);
ROAM_API void roam_camera_matrix_f(const roam_camera *cam, const roam_vec3 *origin, float matrix[16]);
ROAM_API void roam_projection_matrix_f(const roam_camera *cam, uint32_t clip, float matrix[16]);

/* The pose as OpenCV has it: a world point X is at `rotation X + translation` for a camera that looks down +Z with
 * y down. `rotation` is row-major, like a cv::Mat. */
ROAM_API void roam_opencv_pose(const roam_camera *cam, double rotation[9], double translation[3]);

/* The view as one line of text that roam_restore_view reads back exactly. Like snprintf, it returns the line's length
 * and writes as much as fits. ROAM_VIEW_TEXT_SIZE is always enough. */
enum { ROAM_VIEW_TEXT_SIZE = 512 };
ROAM_API int32_t roam_save_view(const roam_camera *cam, char *text, size_t capacity);

typedef struct roam_ray {
    roam_vec3 origin, direction; /* the direction has length 1 */
} roam_ray;

ROAM_API roam_ray roam_pixel_ray(const roam_camera *cam, double x, double y);

/* A point's pixel. Returns false, and leaves `pixel` alone, for a point behind the eye. */
ROAM_API bool roam_project(const roam_camera *cam, roam_vec3 point, roam_vec2 *pixel);

/* ---- Placing the camera. With `seconds` above 0 it is a timed move, which input interrupts. Asking again for the
 * view that a move is heading for changes nothing. The live rig takes as much of a view as it can, and the call fails
 * if that is none of it ---- */

ROAM_API int32_t roam_set_pose(roam_camera *cam, double time, const roam_pose *pose, double seconds);
ROAM_API int32_t roam_set_view(roam_camera *cam, double time, const roam_view *view, double seconds);
ROAM_API int32_t roam_restore_view(roam_camera *cam, double time, const char *text, double seconds);
ROAM_API int32_t roam_set_view_matrix(roam_camera *cam, double time, const double matrix[16]);
ROAM_API int32_t roam_set_camera_matrix(roam_camera *cam, double time, const double matrix[16]);
ROAM_API int32_t roam_set_opencv_pose(roam_camera *cam, double time, const double rotation[9],
                                      const double translation[3]);

/* `up` is NULL for the world's. To read these back: the shot's position and focus, and roam_up_of (math.h). */
ROAM_API int32_t roam_look_at(roam_camera *cam, double time, roam_vec3 eye, roam_vec3 centre, const roam_vec3 *up,
                              double seconds);

/* Moves by x to the right, y up and z forward: in the camera's own frame or, if it is not NULL, in `frame`. */
ROAM_API int32_t roam_move(roam_camera *cam, double time, roam_vec3 by, const roam_quat *frame);

/* Turns on the spot, to the right and upward. If `locked`, the horizon stays level and the pitch stops at the poles. */
ROAM_API int32_t roam_turn(roam_camera *cam, double time, double yaw, double pitch, bool locked);

/* Frames things tightly from the present direction, clear of the options `inset_left` and so on. A NULL box is the
 * scene's. `points` is x, y and z for each. */
ROAM_API int32_t roam_fit(roam_camera *cam, double time, const roam_box *box, double seconds);
ROAM_API int32_t roam_fit_sphere(roam_camera *cam, double time, roam_vec3 centre, double radius, double seconds);
ROAM_API int32_t roam_fit_points(roam_camera *cam, double time, const double *points, size_t count, double seconds);

enum {
    ROAM_SIDE_FRONT,
    ROAM_SIDE_BACK,
    ROAM_SIDE_LEFT,
    ROAM_SIDE_RIGHT,
    ROAM_SIDE_TOP,
    ROAM_SIDE_BOTTOM,
    ROAM_SIDE_ISOMETRIC,
    ROAM_SIDE_NEAREST /* whichever of the others is closest to the present direction */
};

/* Goes round the focus to look at it from a ROAM_SIDE_. */
ROAM_API int32_t roam_look_from(roam_camera *cam, double time, int32_t side, double seconds);

typedef struct roam_home_view {
    roam_vec3 eye, centre, up;
} roam_home_view;

/* With NULL, which is how a camera starts, home is computed from the bounds each time. */
ROAM_API int32_t roam_set_home(roam_camera *cam, const roam_home_view *home);
ROAM_API roam_home_view roam_get_home(const roam_camera *cam);

/* Sends every rig home. */
ROAM_API int32_t roam_home(roam_camera *cam, double time, double seconds);

/* Jumps to the end of whatever sets ROAM_SHOT_ANIMATING. */
ROAM_API int32_t roam_finish(roam_camera *cam, double time);

/* ---- The lens. Its other settings are options: `fov`, `fov_axis`, `ortho_height`, `near`, `far` ---- */

/* Across the side that `fov_axis` names. It may be called every frame, with the same angle or a changing one. */
ROAM_API int32_t roam_set_fov(roam_camera *cam, double time, double degrees, double seconds);

/* Changes the projection, keeping the size of what is at the focus. It fails if the live rig cannot show it: of the
 * built-in rigs, only the orbiting ones and `side` can be made orthographic. */
ROAM_API int32_t roam_set_ortho(roam_camera *cam, double time, bool ortho, double seconds);

/* A pinhole camera's lens, in pixels of the present viewport. As in OpenCV, the middle of the top left pixel is
 * (0, 0), so a centred lens has cx = (width - 1) / 2. */
ROAM_API int32_t roam_set_intrinsics(roam_camera *cam, double fx, double fy, double cx, double cy);

/* ---- The world. mesh.h answers all of this from triangles ---- */

/* Who is asking, so that the host can filter: glass may stop a body and let the pointer through. */
enum { ROAM_MASK_PICK = 1 << 0, ROAM_MASK_EYE = 1 << 1, ROAM_MASK_BODY = 1 << 2, ROAM_MASK_ALL = 0xff };

/* A query and a hit are plain values, which hosts may make too. */
typedef struct roam_query {
    roam_vec3 origin;
    roam_vec3 direction; /* of length 1 */
    double length;       /* how far to go */
    double radius;       /* of the sphere at the origin; 0 for a ray */
    double spread;       /* of a pick: what its radius gains for each unit of length */
    roam_vec2 pixel;     /* of a pick: where it is in the window */
    uint32_t mask;       /* ROAM_MASK_ */
} roam_query;

typedef struct roam_hit {
    double distance; /* travelled before touching; for the nearest point, the distance to it */
    roam_vec3 point; /* on the surface */
    roam_vec3
        normal; /* of length 1: from the point to the sphere's centre or, for a ray, the face's on the ray's side */
} roam_hit;

/* Returns whether it found anything. It must have no side effects, as previews ask too. */
typedef bool roam_query_fn(void *user, const roam_query *query, roam_hit *hit);

/* The first surface that a ray or a moving sphere touches, from either side. A sphere that starts out touching a
 * surface hits it at distance 0 if it is moving closer, and otherwise ignores it. NULL takes the world away. */
ROAM_API void roam_world(roam_camera *cam, roam_query_fn *cast, void *user);

/* Optional: the nearest surface point within `radius` of `origin`. It lets a body get out of geometry, and keeps
 * the near plane from cutting thin things. */
ROAM_API void roam_world_nearest(roam_camera *cam, roam_query_fn *nearest, void *user);

/* Optional: the point under the pointer, for point clouds and depth buffers. Only the hit's `point` is read.
 * Without it a ray is cast. */
ROAM_API void roam_world_pick(roam_camera *cam, roam_query_fn *pick, void *user);

/* Optional: the up direction at a position, for a globe. Without it, up is the option `up` everywhere. */
typedef void roam_up_fn(void *user, const roam_vec3 *position, roam_vec3 *up); /* of any length */
ROAM_API void roam_world_up(roam_camera *cam, roam_up_fn *up, void *user);

/* The scene's extent, or NULL for none. Home, speeds, limits and the near and far planes take their scale from it. */
ROAM_API int32_t roam_bounds(roam_camera *cam, const roam_box *bounds);

/* Optional: a larger box, round strays or a backdrop too. They are then drawn and picked, but set no scale. */
ROAM_API int32_t roam_outer_bounds(roam_camera *cam, const roam_box *bounds);

typedef struct roam_axes {
    roam_vec3 side, front, up;
} roam_axes;

/* The level directions at a position: X, Y, Z if Z is up, and X, -Z, Y if Y is. */
ROAM_API roam_axes roam_local_axes(const roam_camera *cam, roam_vec3 position);

/* ---- What some rigs need ---- */

/* Where the object that a rig follows is: call it every frame, or every physics step. `velocity` may be NULL.
 * With one such object, ROAM_LIVE is enough: a rig that goes live is handed the target, if its own is older.
 * A NULL `pose` ends the target, so that the rigs that had it follow the camera's character again. */
ROAM_API int32_t roam_target(roam_camera *cam, double time, int32_t rig, const roam_pose *pose,
                             const roam_vec3 *velocity);

/* The object was teleported. The camera goes with it, and the framing is as before. */
ROAM_API int32_t roam_warp(roam_camera *cam, double time, int32_t rig, const roam_pose *pose);

/* Where roam's own character or car starts, and where home puts it; with NULL it finds a floor itself. With Y up, a
 * heading h faces (sin h, 0, cos h). */
ROAM_API int32_t roam_stand(roam_camera *cam, const roam_vec3 *feet, double heading);

/* Lent data must stay valid and unchanged until other data, or NULL, is lent in its place. A rig that has no use for it
 * refuses it. */
typedef struct roam_path roam_path; /* path.h */
ROAM_API int32_t roam_lend_path(roam_camera *cam, int32_t rig, const roam_path *path);

typedef struct roam_viewpoint {
    const char *name;
    roam_view view; /* a distance of 0 keeps the camera's, and so does a lens whose fov and height are both 0 */
} roam_viewpoint;

ROAM_API int32_t roam_lend_views(roam_camera *cam, int32_t rig, const roam_viewpoint *views, size_t count);

#ifdef __cplusplus
}
#endif

#endif
