/* Any bytes leave a camera that works, and are taken or refused with a line that names the file. */
#include "config.h"
#include "model.h"

#include <roam/math.h>

/* Adding rigs costs far more than reading a file, so one camera is made in an arena, which is put back each time. */
static max_align_t arena[1 << 13], fresh[sizeof arena / sizeof *arena];
static size_t used;

static void *allocate(void *user, size_t bytes) {
    (void)user;
    void *const memory = arena + used;
    used += bytes / sizeof *arena + 1;
    if (used > sizeof arena / sizeof *arena) abort();
    return memory;
}

static void release(void *user, void *memory) {
    (void)user, (void)memory;
}

static roam_camera *fresh_camera(void) {
    static roam_camera *cam;
    if (!cam) {
        cam = roam_create(&(roam_allocator){sizeof(roam_allocator), NULL, allocate, release});
        if (roam_add(cam, roam_orbit(), NULL) < 0 || roam_add(cam, roam_chase(), NULL) < 0) abort();
        memcpy(fresh, arena, used * sizeof *arena);
    }
    memcpy(arena, fresh, used * sizeof *arena);
    return cam;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char path[64];
    write_input(path, "config", data, size);
    roam_camera *const cam = fresh_camera();
    failure why = {""};
    if (!config_apply(cam, path, &why) && (strstr(why.text, path) != why.text || strchr(why.text, '\n'))) abort();
    roam_switch(cam, 0, 2, 0.02);
    const roam_pose pose = roam_update(cam, 0.03)->view.pose;
    if (!isfinite(roam_length(pose.position) + roam_length(roam_up_of(pose.orientation)))) abort();
    unlink(path);
    return 0;
}
