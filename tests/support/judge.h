/* Plain geometry on a grid, to judge the character by. It shares no code with the library's collider. */
#ifndef TESTS_JUDGE_H
#define TESTS_JUDGE_H

#include <roam/mesh.h>

typedef struct judge judge;

/* Of the triangles that stop a body. Y is up. NULL if there is no memory. */
judge *judge_create(const roam_mesh_data *data);
void judge_destroy(judge *world);

/* From a segment to the nearest triangle, or `limit` if that is less. It is 0 if the segment crosses one. */
double judge_gap(const judge *world, roam_vec3 from, roam_vec3 to, double limit);

/* The middle of a triangle that is fairly level, if the one that `share` (0 to 1) picks is. */
bool judge_floor(const judge *world, double share, roam_vec3 *point);

#endif
