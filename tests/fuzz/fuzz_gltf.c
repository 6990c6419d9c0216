#include "model.h"

#include "scene/gltf/gltf.h"

static bool read_here(source *from, scene *model) {
    return gltf_read_scaled(from, model, 1);
}

static void play_clips(const scene *model) {
    scene_pose *pose = scene_pose_create(model);
    float *positions = calloc(scene_moving_vertices(model).count + 1, 6 * sizeof *positions);
    if (!pose || !positions) abort();
    scene_pose_loop(pose, 0.7);
    scene_deform(pose, positions, positions + 3 * (size_t)scene_moving_vertices(model).count);
    free(positions);
    scene_pose_free(pose);
}

/* All of the reader but Draco's decoder, which the program gives a child process to crash in. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char draco_mark[] = "DRACO";
    if (memmem(data, size, draco_mark, strlen(draco_mark))) return 0;
    char path[64];
    write_input(path, "model.gltf", data, size);
    source from;
    failure why = {""};
    const scene_options options = {.flags = size % 8 == 0 ? SCENE_GEOMETRY_ONLY : 0};
    scene *model = source_open(&from, path, options, &why) ? scene_read(&from, read_here) : NULL;
    if (model ? !scene_is_valid(model) : strncmp(why.text, path, strlen(path)) != 0) abort();
    if (model) play_clips(model);
    source_close(&from);
    scene_free(model);
    unlink(path);
    return 0;
}
