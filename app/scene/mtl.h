/* The material libraries of OBJ files. Nothing that is wrong in one is worse than a warning. */
#ifndef APP_SCENE_MTL_H
#define APP_SCENE_MTL_H

#include "scene/source.h"
#include "scene/texture.h"

/* What a name stands for: a material of the scene, and the map from the OBJ's uvs to its texture's. */
typedef struct mtl_mapping {
    uint32_t material;
    double scale[2], offset[2];
} mtl_mapping;

/* It starts as {.cache = {.model = model}}. */
typedef struct mtl_library {
    texture_cache cache;
    struct mtl_entry *entries;
    uint32_t count;
    bool is_sorted;
    bool is_partial; /* a file could not be read */
    const char **paths;
    uint32_t path_count;
} mtl_library;

/* Reads the files that follow "mtllib" on the present line of an OBJ file. */
void mtl_read_named(mtl_library *library, const source *obj, const char *names);

/* The first use of a name adds its material to the scene. An unknown name gets the plain one. */
mtl_mapping mtl_use(mtl_library *library, const char *name);

void mtl_free(mtl_library *library);

#endif
