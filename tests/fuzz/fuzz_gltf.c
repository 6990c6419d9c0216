#include "model.h"

#include "scene/gltf.h"

/* Our own part of reading glTF: the container and the rewording. Assimp has a child process to crash in. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char path[64];
    write_input(path, "model.gltf", data, size);
    scene *model = scene_create();
    source from;
    failure why;
    file_patch patch = {0};
    gltf_notes notes = {0};
    const bool patched = source_open(&from, path, (scene_options){0}, &why) && gltf_patch(&from, model, &patch, &notes);
    if (patched ? !patch.head || patch.resume > size : !from.failed) abort();
    free(patch.head);
    for (uint32_t i = 0; i < notes.indices.withheld_count; i++) {
        const gltf_triangles *list = &notes.indices.withheld[i];
        if (list->offset + 3 * (uint64_t)list->count * list->index_size > size) abort();
    }
    gltf_notes_free(&notes);
    source_close(&from);
    scene_free(model);
    unlink(path);
    return 0;
}
