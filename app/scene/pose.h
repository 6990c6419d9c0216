/* Playing a scene's clips: where its nodes, cameras and vertices are at a time. */
#ifndef APP_SCENE_POSE_H
#define APP_SCENE_POSE_H

#include "scene/scene.h"

/* A place for every node of one scene. */
typedef struct scene_pose scene_pose;

/* At rest; NULL if memory runs out. The scene must outlive it. */
scene_pose *scene_pose_create(const scene *model);
void scene_pose_free(scene_pose *pose);

/* Poses the nodes `time` seconds into a clip, holding its ends: a caller that loops passes fmod(time, duration).
 * SCENE_NONE is the rest pose. */
void scene_pose_play(scene_pose *pose, int32_t clip, double time);

/* The same, while each node that the clip has no keys for obeys its `looped_clip`. Blender writes a clip for each
 * object, so a camera's own is only a part of its film. */
void scene_pose_play_with_others(scene_pose *pose, int32_t clip, double time);

/* Plays all the clips at once, each over and over, for `time` seconds. A node obeys only its `looped_clip`. */
void scene_pose_loop(scene_pose *pose, double time);

/* Whether the latest scene_pose_loop, coming from the one before, took the node over a break: a key that steps, or the
 * end of a clip that begins elsewhere. */
bool scene_pose_has_jumped(const scene_pose *pose, int32_t node);

/* Cross-fades: a share of 0 keeps `pose`, and 1 makes it `other`. */
void scene_pose_blend(scene_pose *pose, const scene_pose *other, double share);

/* Turns a node about its own position, with all that hangs from it, by a rotation in world axes. It lasts until the
 * next play or blend. */
void scene_pose_turn(scene_pose *pose, int32_t node, roam_quat rotation);

/* Moves a node that has keys to a place in the world, keeping its stretch. After the last, scene_pose_settle brings
 * along the skins, and the nodes that have none. */
void scene_pose_put(scene_pose *pose, int32_t node, roam_pose place);
void scene_pose_settle(scene_pose *pose);

/* What a node's frame has besides its scene_pose_of_node: any scale, shear or mirroring. */
scene_matrix scene_pose_stretch(const scene_pose *pose, int32_t node);

/* In the file's world coordinates. The vertex is one of a part with SCENE_PART_MOVES. */
roam_vec3 scene_pose_of_vertex(const scene_pose *pose, uint32_t vertex);
roam_pose scene_pose_of_node(const scene_pose *pose, int32_t node);
roam_pose scene_pose_of_camera(const scene_pose *pose, int32_t camera);

/* The first clip that moves a node, itself or through an ancestor; or SCENE_NONE. */
int32_t scene_clip_moving(const scene *model, int32_t node);

/* The node that has most say in where a triangle goes, in a part with SCENE_PART_MOVES. */
int32_t scene_node_of_triangle(const scene *model, uint32_t triangle);

/* The one run of the scene's vertices that holds all those that can move. The count is 0 if none can. */
typedef struct scene_range {
    uint32_t first, count;
} scene_range;
scene_range scene_moving_vertices(const scene *model);

/* Writes x y z for each vertex of that run, from the start of the arrays, less the scene's origin. `normals` may be
 * NULL, and is left alone if the scene has none. */
void scene_deform(const scene_pose *pose, float *positions, float *normals);

#endif
