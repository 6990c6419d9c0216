/* Checking a glTF file, and rewording its JSON so that Assimp reads it rightly. */
#ifndef APP_SCENE_GLTF_H
#define APP_SCENE_GLTF_H

#include "scene/gltf_indices.h"
#include "scene/source.h"
#include "scene/store.h"

/* A file as Assimp is to see it: `head`, and then the real file from `resume` on. */
typedef struct file_patch {
    uint8_t *head; /* from malloc */
    size_t head_size;
    uint64_t resume;
} file_patch;

/* A track whose interpolation is STEP, which Assimp does not pass on. */
typedef struct gltf_step {
    int clip, node;
    scene_channel channel;
} gltf_step;

typedef struct gltf_notes {
    gltf_step *steps; /* sorted */
    uint32_t step_count;
    uint32_t twin_count; /* the last clips are not the file's: see gltf_cubic.h */
    gltf_indices indices;
} gltf_notes;

void gltf_notes_free(gltf_notes *notes);

bool gltf_is_recognised(const source *from);

/* Fails for a file that is cut off, is not JSON, or needs an extension that cannot be read. */
bool gltf_patch(source *from, scene *model, file_patch *patch, gltf_notes *notes);

/* Assimp ties bones, keys and cameras to nodes by name, so the patch puts a number in front of every node's. */
const char *gltf_unnumbered(const char *name);

bool gltf_steps(const gltf_notes *notes, uint32_t clip, const char *numbered_node, scene_channel channel);

#endif
