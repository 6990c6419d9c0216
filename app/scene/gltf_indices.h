/* The triangles of a GLB file. Assimp allocates for each one, which takes most of its time and memory on a big model,
 * so it is shown only the vertices, and the indices are read here. Whatever is unusual is left to it. */
#ifndef APP_SCENE_GLTF_INDICES_H
#define APP_SCENE_GLTF_INDICES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct cJSON;

typedef struct gltf_triangles {
    int mesh, primitive;
    uint64_t offset; /* in the file */
    uint32_t count, index_size;
} gltf_triangles;

typedef struct gltf_indices {
    gltf_triangles *withheld; /* sorted */
    int *mesh_of_node;
    uint32_t withheld_count, node_count;
} gltf_indices;

/* Takes the indices out of the JSON. The file's own buffer runs from `start` to `end`. */
gltf_indices indices_withhold(struct cJSON *root, uint64_t start, uint64_t end);
void indices_free(gltf_indices *all);

/* NULL if Assimp has the triangles. */
const gltf_triangles *indices_of(const gltf_indices *all, const char *numbered_node, unsigned primitive);

/* Reads the corners of `count` triangles, from the `first` on. */
bool indices_read(FILE *file, const gltf_triangles *list, uint32_t first, uint32_t count, uint32_t *corners);

#endif
