#include "stage/collider.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct collider {
    const scene *model;
    uint8_t *part_masks;
    bool has_thread;
    pthread_t thread;

    /* The builder's until `is_finished`. */
    atomic_bool is_finished;
    uint8_t *masks;
    roam_mesh *mesh;
    roam_problem problem;
};

collider *collider_create(const scene *model, const part_rules *rules) {
    collider *const solid = malloc(sizeof *solid + model->part_count);
    if (!solid) return NULL;
    *solid = (collider){.model = model, .part_masks = (uint8_t *)(solid + 1), .problem.cause = "out of memory"};
    for (uint32_t i = 0; i < model->part_count; i++) solid->part_masks[i] = part_mask(rules, model, &model->parts[i]);
    return solid;
}

/* Most models need none, as every triangle answers every query. */
static bool spread_masks(collider *solid) {
    const scene *const model = solid->model;
    bool is_needed = false;
    for (uint32_t i = 0; i < model->part_count; i++) is_needed |= solid->part_masks[i] != ROAM_MASK_ALL;
    if (!is_needed || model->triangle_count == 0) return true;
    solid->masks = malloc(model->triangle_count);
    for (uint32_t i = 0; solid->masks && i < model->part_count; i++)
        memset(solid->masks + model->parts[i].first_triangle, solid->part_masks[i], model->parts[i].triangle_count);
    return solid->masks != NULL;
}

static void *build(void *user) {
    collider *const solid = user;
    const scene *const model = solid->model;
    if (spread_masks(solid)) {
        const roam_mesh_data data = {.size = sizeof data,
                                     .vertices = model->vertices.positions,
                                     .vertex_count = model->vertices.count,
                                     .indices = model->indices,
                                     .triangle_count = model->triangle_count,
                                     .points = model->points.positions,
                                     .point_count = model->points.count,
                                     .masks = solid->masks,
                                     .origin = model->origin};
        solid->mesh = roam_mesh_create(&data, NULL, &solid->problem);
    }
    solid->is_finished = true;
    return NULL;
}

/* The thread takes no signals, so that they still wake the main one. Without a thread it is built here. */
void collider_start(collider *solid) {
    if (solid->has_thread || solid->is_finished) return;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    solid->has_thread = pthread_create(&solid->thread, NULL, build, solid) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!solid->has_thread) build(solid);
}

roam_mesh *collider_peek(collider *solid) {
    return solid->is_finished ? solid->mesh : NULL;
}

static void join(collider *solid) {
    if (solid->has_thread) pthread_join(solid->thread, NULL);
    solid->has_thread = false;
}

roam_mesh *collider_wait(collider *solid, failure *why) {
    join(solid);
    if (!solid->is_finished) build(solid);
    if (!solid->mesh && why) fail_with(why, "cannot make the model solid: %s", solid->problem.cause);
    return solid->mesh;
}

void collider_destroy(collider *solid) {
    if (!solid) return;
    join(solid);
    roam_mesh_destroy(solid->mesh);
    free(solid->masks);
    free(solid);
}
