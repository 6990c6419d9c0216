/* Making a scene in code: create it, add to it, finish it. When memory or a limit runs out, later calls do nothing and
 * scene_finish reports it, so nothing else needs checking. */
#ifndef APP_SCENE_BUILD_H
#define APP_SCENE_BUILD_H

#include "scene/scene.h"

/* Empty, with y up and the plain material. NULL if memory runs out. */
scene *scene_create(void);

/* Opaque and untextured, in linear light. */
scene_material scene_coloured(float red, float green, float blue);

/* Each returns the index of what it added. Names are copied. */
uint32_t scene_add_material(scene *model, scene_material material);
int32_t scene_add_node(scene *model, const char *name, int32_t parent, scene_transform rest);

/* A clip that moves one node, which has no children. Its keys follow, in order of time and in the parent's frame. */
void scene_begin_clip(scene *model, const char *name, int32_t node);
void scene_add_key(scene *model, double time, roam_pose pose);

/* The triangles added from now on belong to this part. Vertices are given in world coordinates at rest, whatever the
 * node. With SCENE_PART_MOVES they follow the node when it is posed, and no other part may use them. */
void scene_begin_part(scene *model, const char *name, int32_t node, uint32_t material, uint32_t flags);

/* `normal` (x y z), `uv` and `colour` (r g b a) may each be NULL. */
uint32_t scene_add_vertex(scene *model, roam_vec3 position, const float *normal, const float *uv,
                          const uint8_t *colour);
void scene_add_triangle(scene *model, uint32_t a, uint32_t b, uint32_t c);

/* Any simple polygon, convex or not, as `count` - 2 triangles. */
void scene_add_polygon(scene *model, const uint32_t *corners, uint32_t count);

/* Works out the bounds and returns the scene; or frees it, says why under this name and returns NULL. */
scene *scene_finish(scene *model, const char *name, failure *why);

#endif
