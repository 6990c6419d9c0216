#include "files/camera_path.h"

#include "scene/key_times.h"
#include "scene/pose.h"

#include <roam/math.h>
#include <stdio.h>
#include <string.h>

/* A stretch between two keys is split into 256 at most. */
enum { MOST_HALVINGS = 8 };

typedef struct camera_sampler {
    const scene *model;
    int32_t camera, clip;
    scene_pose *pose;
    roam_path *path;
} camera_sampler;

static int32_t first_moving_camera(const scene *model) {
    for (uint32_t i = 0; i < model->camera_count; i++)
        if (scene_clip_moving(model, model->cameras[i].node) != SCENE_NONE) return (int32_t)i;
    return 0;
}

static int32_t choose_camera(const scene *model, const char *name, const char *file, failure *why) {
    if (model->camera_count == 0) {
        fail_at(why, file, 0, "it has no camera");
        return SCENE_NONE;
    }
    const int32_t camera = name ? scene_find_camera(model, name) : first_moving_camera(model);
    if (camera != SCENE_NONE) return camera;
    char names[400] = "";
    for (uint32_t i = 0; i < model->camera_count; i++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s'%s'", i > 0 ? ", " : "", model->cameras[i].name);
    }
    fail_at(why, file, 0, "it has no camera '%s', only %s", name, names);
    return SCENE_NONE;
}

static roam_keyframe sample_key(const camera_sampler *sampler, double time) {
    if (sampler->clip != SCENE_NONE) scene_pose_play_with_others(sampler->pose, sampler->clip, time);
    return (roam_keyframe){time, scene_pose_of_camera(sampler->pose, sampler->camera), 0};
}

static int32_t add_key(const camera_sampler *sampler, const roam_keyframe *key) {
    const scene_camera *const camera = &sampler->model->cameras[sampler->camera];
    const roam_view view = {key->pose, 0, camera->ortho_height > 0 ? 0 : camera->fov, camera->ortho_height};
    return roam_path_add_view(sampler->path, key->time, &view);
}

/* A camera on a turning parent swings in an arc, which takes more keys than the model has. */
static bool runs_straight(const camera_sampler *sampler, const roam_keyframe *from, const roam_keyframe *to) {
    const roam_pose middle = sample_key(sampler, (from->time + to->time) / 2).pose;
    const double rounding = fmin(1e-6 * roam_length(middle.position), 1e-4);
    const double slack = 2e-3 * roam_distance(from->pose.position, to->pose.position) + rounding;
    return roam_distance(middle.position, roam_lerp(from->pose.position, to->pose.position, 0.5)) <= slack &&
           roam_angle_between(middle.orientation, roam_slerp(from->pose.orientation, to->pose.orientation, 0.5)) <=
               1e-3;
}

/* Adds keys from the path's last one up to `time`. */
static int32_t sample_until(const camera_sampler *sampler, double time) {
    roam_keyframe pending[MOST_HALVINGS + 1] = {sample_key(sampler, time)};
    int halvings[MOST_HALVINGS + 1] = {0};
    for (int top = 0; top >= 0;) {
        const int32_t count = roam_path_count(sampler->path);
        const roam_keyframe *const last = count > 0 ? &roam_path_keys(sampler->path)[count - 1] : NULL;
        if (last && halvings[top] < MOST_HALVINGS && !runs_straight(sampler, last, &pending[top])) {
            pending[top + 1] = sample_key(sampler, (last->time + pending[top].time) / 2);
            halvings[top + 1] = ++halvings[top];
            top++;
            continue;
        }
        const int32_t status = add_key(sampler, &pending[top--]);
        if (status < 0) return status;
    }
    return 0;
}

static int32_t sample_clip(const camera_sampler *sampler) {
    if (sampler->clip == SCENE_NONE) return sample_until(sampler, 0);
    const int32_t node = sampler->model->cameras[sampler->camera].node;
    int32_t status = 0;
    double time = scene_next_key_time(sampler->model, node, -INFINITY);
    while (isfinite(time) && status == 0) {
        status = sample_until(sampler, time);
        time = scene_next_key_time(sampler->model, node, time);
    }
    return status;
}

roam_path *camera_path(const scene *model, const char *camera, const char *file, failure *why) {
    const int32_t chosen = choose_camera(model, camera, file, why);
    if (chosen == SCENE_NONE) return NULL;
    const camera_sampler sampler = {model, chosen, scene_clip_moving(model, model->cameras[chosen].node),
                                    scene_pose_create(model), roam_path_create(NULL)};
    const int32_t status = sampler.pose && sampler.path ? sample_clip(&sampler) : ROAM_ERROR_MEMORY;
    scene_pose_free(sampler.pose);
    if (status == 0) return sampler.path;
    roam_path_destroy(sampler.path);
    fail_at(why, file, 0, "camera '%s' %s", model->cameras[chosen].name,
            status == ROAM_ERROR_MEMORY ? "has more keys than fit in memory" : "has a pose or a lens out of range");
    return NULL;
}
