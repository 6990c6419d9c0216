/* The built-in collider: triangles, or a point cloud, that answer a camera's questions about the world.
 *
 *     const roam_mesh_data data = {.size = sizeof data, .vertices = xyz, .vertex_count = 8,
 *                                  .indices = corners, .triangle_count = 12};
 *     roam_mesh *mesh = roam_mesh_create(&data, NULL, NULL);
 *     roam_world_mesh(cam, mesh);
 *
 * A mesh never changes, so any number of cameras and threads may query it at once. Queries do not allocate.
 */
#ifndef ROAM_MESH_H
#define ROAM_MESH_H

#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most triangles that one mesh holds, and the most points. */
enum { ROAM_MESH_LIMIT = 500000000 };

/* The arrays are borrowed: they must stay valid and unchanged until the mesh is destroyed. */
typedef struct roam_mesh_data {
    size_t size;           /* sizeof(roam_mesh_data) */
    const float *vertices; /* x, y and z for each, with no padding */
    size_t vertex_count;
    const uint32_t *indices; /* three for each triangle; NULL if each three vertices in turn are one */
    size_t triangle_count;
    const float *points; /* x, y and z for each point of a cloud, which is seen but is not solid */
    size_t point_count;
    const uint8_t *masks; /* optional: for each triangle, the ROAM_MASK_ bits of the queries that it answers */
    roam_vec3 origin;     /* added to every vertex and point, for survey coordinates that floats cannot hold */
} roam_mesh_data;

typedef struct roam_mesh roam_mesh;

/* Returns NULL if the data is bad or there is no memory, and says why in `problem`. Both `allocator` and `problem` may
 * be NULL. */
ROAM_API roam_mesh *roam_mesh_create(const roam_mesh_data *data, const roam_allocator *allocator,
                                     roam_problem *problem);
ROAM_API void roam_mesh_destroy(roam_mesh *mesh);

/* The box round the triangles and the points. Returns false, and leaves `bounds` alone, if there are none. */
ROAM_API bool roam_mesh_bounds(const roam_mesh *mesh, roam_box *bounds);

/* Gives a camera the three queries below and the mesh's bounds. NULL takes them all away. */
ROAM_API int32_t roam_world_mesh(roam_camera *cam, const roam_mesh *mesh);

/* Each of these is a roam_query_fn whose user pointer is a roam_mesh, which it only reads. A length or a radius may be
 * infinite. A miss leaves `hit` alone, and so does a query that holds NaN or a negative size. */

/* A ray or a moving sphere, as roam_world describes. No ray slips between triangles that share an edge or a vertex,
 * and one that starts on a surface hits it. A sphere that starts out touching a face, and is not moving closer, also
 * ignores all that lies in or behind that face's plane, so it slides over seams however deep it has sunk. */
ROAM_API bool roam_mesh_cast(void *mesh, const roam_query *query, roam_hit *hit);

/* The nearest point of any triangle within `radius` of `origin`. The normal points from it to `origin`. The
 * cloud's points count too if the mask is ROAM_MASK_PICK alone. */
ROAM_API bool roam_mesh_nearest(void *mesh, const roam_query *query, roam_hit *hit);

/* Whichever is in front: the triangle that the ray hits, or the first point of the cloud that lies within
 * `radius + spread * distance` of the ray. A point's normal faces back along the ray. */
ROAM_API bool roam_mesh_pick(void *mesh, const roam_query *query, roam_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
