/* Left-handed engines, and views for two eyes. docs/other-engines.md shows each engine's axes.
 *
 *     const roam_pose target = roam_pose_from_engine(ROAM_ENGINE_UNITY, player);
 *     roam_target(cam, now, ROAM_LIVE, &target, NULL);
 *     roam_update(cam, now);
 *     const roam_engine_view view = roam_view_for_engine(cam, ROAM_ENGINE_UNITY, ROAM_CLIP_OPENGL, NULL);
 *
 * An engine's up becomes roam's +Y and its forward +Z, so leave the option `up` alone. Lengths are not scaled: for
 * Unreal's centimetres, set `unit=100`.
 */
#ifndef ROAM_ENGINES_H
#define ROAM_ENGINES_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ROAM_ENGINE_NONE,    /* roam's own conventions. Any number that is not listed here counts as this */
    ROAM_ENGINE_UNITY,   /* +X right, +Y up, +Z forward */
    ROAM_ENGINE_UNREAL,  /* +X forward, +Y right, +Z up */
    ROAM_ENGINE_DIRECT3D /* +X right, +Y up, +Z forward, as in DirectXMath's functions that end in LH */
};

/* ---- Converting. Each pair is exact, and one undoes the other ---- */

/* A point, a direction, a velocity or a normal. */
ROAM_API roam_vec3 roam_vec_from_engine(int32_t engine, roam_vec3 v);
ROAM_API roam_vec3 roam_vec_to_engine(int32_t engine, roam_vec3 v);

ROAM_API roam_box roam_box_from_engine(int32_t engine, roam_box box);
ROAM_API roam_box roam_box_to_engine(int32_t engine, roam_box box);

/* An object that faces the engine's forward when it is not rotated: a target, or roam's own character. */
ROAM_API roam_pose roam_pose_from_engine(int32_t engine, roam_pose pose);
ROAM_API roam_pose roam_pose_to_engine(int32_t engine, roam_pose pose);

/* A camera. The engine's looks along its forward, and roam's down -Z. */
ROAM_API roam_pose roam_camera_from_engine(int32_t engine, roam_pose pose);
ROAM_API roam_pose roam_camera_to_engine(int32_t engine, roam_pose pose);

/* ---- The world ---- */

/* A mesh, or callbacks, that work wholly in the engine's coordinates. Leave out what you do not have. */
typedef struct roam_engine_world {
    size_t size; /* sizeof(roam_engine_world) */
    int32_t engine;
    const roam_mesh *mesh;                /* as for roam_world_mesh; its triangles may be wound either way */
    roam_query_fn *cast, *nearest, *pick; /* as for roam_world and so on. Each takes the place of the mesh's answer */
    roam_up_fn *up;
    void *user;
} roam_engine_world;

/* Replaces all four of the camera's callbacks and, if there is a mesh, its bounds. `world` is lent: it must stay valid
 * and unchanged until the camera has another. NULL takes the callbacks away. */
ROAM_API int32_t roam_world_from_engine(roam_camera *cam, const roam_engine_world *world);

/* ---- The latest shot ---- */

/* A plain value. Set an engine's camera from the first three fields, or draw with the matrices, which are laid out as
 * a Matrix4x4, an FMatrix44f or an XMFLOAT4X4 is. */
typedef struct roam_engine_view {
    roam_pose pose;
    double fov;            /* degrees; horizontal for Unreal, otherwise vertical. 0 when orthographic */
    double ortho_size;     /* half the height for Unity, the width for Unreal, otherwise the height. 0 in perspective */
    float view_matrix[16]; /* into a space that looks down +Z for Unreal and Direct3D, and otherwise down -Z */
    float projection_matrix[16];
} roam_engine_view;

/* `clip` is ROAM_CLIP_OPENGL for Unity on every platform, and ROAM_CLIP_DIRECT3D | ROAM_CLIP_REVERSED for Unreal.
 * The view matrix is for geometry that is stored relative to `origin`, a point of the engine's, or NULL. */
ROAM_API roam_engine_view roam_view_for_engine(const roam_camera *cam, int32_t engine, uint32_t clip,
                                               const roam_vec3 *origin);

/* In world units. 0 asks for the default. */
typedef struct roam_stereo {
    double separation;  /* between the eyes; by default 1/50 of the picture's width at the convergence */
    double convergence; /* the depth that appears to lie in the screen; by default the focus's */
} roam_stereo;

/* The same for the left eye and then the right. They look the same way, and only their projections lean inward, so
 * draw with the matrices. `stereo` may be NULL. */
ROAM_API int32_t roam_views_for_eyes(roam_camera *cam, int32_t engine, uint32_t clip, const roam_vec3 *origin,
                                     const roam_stereo *stereo, roam_engine_view eyes[2]);

#ifdef __cplusplus
}
#endif

#endif
