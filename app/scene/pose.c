#include "scene/pose.h"

#include "scene/matrix.h"
#include "scene/store.h"

#include <stdlib.h>

struct scene_pose {
    const scene *model;
    scene_transform *locals; /* of each node, in its parent's frame */
    scene_matrix *frames;    /* of each node, in the world */
    scene_matrix *joints;    /* from the frame of the bindings to the world */
    bool *marked;            /* scratch, for each node */
    bool *jumped;            /* for each node */
    double looped_time;
};

/* With no `locals`, at rest. */
static void chain_frames(const scene *model, const scene_transform *locals, scene_matrix *frames) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        const scene_node *node = &model->nodes[i];
        const scene_matrix local = locals && node->keyed ? matrix_of(locals[i]) : node->matrix;
        frames[i] = node->parent == SCENE_NONE ? local : matrix_times(&frames[node->parent], &local);
    }
}

scene_matrix *scene_rest_frames(const scene *model) {
    scene_matrix *frames = calloc(model->node_count + 1, sizeof *frames);
    if (frames) chain_frames(model, NULL, frames);
    return frames;
}

static void place_joints(scene_pose *pose) {
    const scene_store *store = pose->model->store;
    for (uint32_t i = 0; i < store->joint_count; i++)
        pose->joints[i] = matrix_times(&pose->frames[store->joints[i].node], &store->joints[i].inverse_bind);
}

scene_pose *scene_pose_create(const scene *model) {
    scene_pose *pose = malloc(sizeof *pose);
    if (!pose) return NULL;
    const size_t nodes = model->node_count + 1;
    *pose = (scene_pose){.model = model,
                         .locals = calloc(nodes, sizeof *pose->locals),
                         .frames = calloc(nodes, sizeof *pose->frames),
                         .joints = calloc(model->store->joint_count + 1, sizeof *pose->joints),
                         .marked = calloc(nodes, sizeof *pose->marked),
                         .jumped = calloc(nodes, sizeof *pose->jumped)};
    if (!pose->locals || !pose->frames || !pose->joints || !pose->marked || !pose->jumped) {
        scene_pose_free(pose);
        return NULL;
    }
    scene_pose_play(pose, SCENE_NONE, 0);
    return pose;
}

void scene_pose_free(scene_pose *pose) {
    if (!pose) return;
    free(pose->locals);
    free(pose->frames);
    free(pose->joints);
    free(pose->marked);
    free(pose->jumped);
    free(pose);
}

/* ---- Playing ---- */

static roam_quat rotation_at(const scene_key *key) {
    return roam_normalised((roam_quat){key->value[0], key->value[1], key->value[2], key->value[3]});
}

static void sample(const scene_track *track, double time, scene_transform *local) {
    uint32_t low = 0, high = track->key_count - 1;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (track->keys[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    const scene_key *from = &track->keys[low], *to = &track->keys[high];
    double share = time >= to->time ? 1 : 0;
    if (!track->steps && time > from->time && time < to->time) share = (time - from->time) / (to->time - from->time);
    if (track->channel == CHANNEL_ROTATION) {
        local->rotation = roam_slerp(rotation_at(from), rotation_at(to), share);
        return;
    }
    roam_vec3 *value = track->channel == CHANNEL_SCALE ? &local->scale : &local->translation;
    *value = roam_lerp(vec_from_floats(from->value), vec_from_floats(to->value), share);
}

void scene_pose_play(scene_pose *pose, int32_t clip, double time) {
    const scene *model = pose->model;
    for (uint32_t i = 0; i < model->node_count; i++) pose->locals[i] = model->nodes[i].rest;
    for (uint32_t i = 0; clip != SCENE_NONE && i < model->clips[clip].track_count; i++) {
        const scene_track *track = &model->clips[clip].tracks[i];
        sample(track, time, &pose->locals[track->node]);
    }
    chain_frames(model, clip == SCENE_NONE ? NULL : pose->locals, pose->frames);
    place_joints(pose);
}

void scene_pose_play_with_others(scene_pose *pose, int32_t clip, double time) {
    const scene *model = pose->model;
    for (uint32_t i = 0; i < model->node_count; i++) {
        pose->locals[i] = model->nodes[i].rest;
        pose->marked[i] = false;
    }
    for (uint32_t i = 0; clip != SCENE_NONE && i < model->clips[clip].track_count; i++)
        pose->marked[model->clips[clip].tracks[i].node] = true;
    for (int32_t each = 0; each < (int32_t)model->clip_count; each++)
        for (uint32_t i = 0; i < model->clips[each].track_count; i++) {
            const scene_track *track = &model->clips[each].tracks[i];
            if (each == (pose->marked[track->node] ? clip : model->nodes[track->node].looped_clip))
                sample(track, time, &pose->locals[track->node]);
        }
    chain_frames(model, pose->locals, pose->frames);
    place_joints(pose);
}

void scene_pose_blend(scene_pose *pose, const scene_pose *other, double share) {
    for (uint32_t i = 0; i < pose->model->node_count; i++) {
        const scene_transform a = pose->locals[i], b = other->locals[i];
        pose->locals[i] =
            (scene_transform){roam_lerp(a.translation, b.translation, share), roam_slerp(a.rotation, b.rotation, share),
                              roam_lerp(a.scale, b.scale, share)};
    }
    chain_frames(pose->model, pose->locals, pose->frames);
    place_joints(pose);
}

void scene_pose_turn(scene_pose *pose, int32_t node, roam_quat rotation) {
    const roam_vec3 pivot = pose->frames[node].at;
    const scene_matrix about_pivot =
        matrix_of((scene_transform){roam_minus(pivot, roam_rotate(rotation, pivot)), rotation, {1, 1, 1}});
    for (int32_t i = node; i < (int32_t)pose->model->node_count; i++) {
        const int32_t parent = pose->model->nodes[i].parent;
        pose->marked[i] = i == node || (parent >= node && pose->marked[parent]);
        if (pose->marked[i]) pose->frames[i] = matrix_times(&about_pivot, &pose->frames[i]);
    }
    place_joints(pose);
}

void scene_pose_put(scene_pose *pose, int32_t node, roam_pose place) {
    const scene_matrix stretch = scene_pose_stretch(pose, node);
    const scene_matrix placing = matrix_of((scene_transform){place.position, place.orientation, {1, 1, 1}});
    pose->frames[node] = matrix_times(&placing, &stretch);
}

void scene_pose_settle(scene_pose *pose) {
    for (uint32_t i = 0; i < pose->model->node_count; i++) {
        const scene_node *node = &pose->model->nodes[i];
        if (!node->keyed && node->parent != SCENE_NONE)
            pose->frames[i] = matrix_times(&pose->frames[node->parent], &node->matrix);
    }
    place_joints(pose);
}

/* ---- Looping ---- */

/* A clip is at its end, and not yet at its start again, at the time that a lap ends. */
static double laps_before(const scene_clip *clip, double time) {
    return clip->duration > 0 ? fmax(0, ceil(time / clip->duration) - 1) : 0;
}

/* How far a track's value goes from one time to another, in a straight line. */
static double change_between(const scene_track *track, double from, double to) {
    scene_transform a = {.rotation = roam_identity()}, b = a;
    sample(track, from, &a);
    sample(track, to, &b);
    const roam_quat turn = roam_times(roam_inverse(a.rotation), b.rotation);
    return roam_distance(a.translation, b.translation) + roam_distance(a.scale, b.scale) +
           roam_length(roam_vec(turn.x, turn.y, turn.z));
}

/* Exporters may leave out a loop's last frame, so ends that are less than two frames' motion apart still meet. */
static bool ends_elsewhere(const scene_track *track, double duration) {
    const double frame = 1.0 / 30, rounding = 1e-6;
    return change_between(track, 0, duration) > 2 * change_between(track, duration - frame, duration) + rounding;
}

static void loop_clip(scene_pose *pose, int32_t index, double time) {
    const scene_clip *clip = &pose->model->clips[index];
    const double laps = laps_before(clip, time), earlier_laps = laps_before(clip, pose->looped_time);
    const double now = time - laps * clip->duration, before = pose->looped_time - earlier_laps * clip->duration;
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const scene_track *track = &clip->tracks[i];
        const scene_node *node = &pose->model->nodes[track->node];

        /* A node that no clip changes may still be held away from its rest. */
        if (index != (node->looped_clip != SCENE_NONE ? node->looped_clip : node->clip)) continue;
        sample(track, now, &pose->locals[track->node]);
        pose->jumped[track->node] |= track->steps ? change_between(track, before, now) > 1e-12
                                                  : laps != earlier_laps && ends_elsewhere(track, clip->duration);
    }
}

void scene_pose_loop(scene_pose *pose, double time) {
    const scene *model = pose->model;
    for (uint32_t i = 0; i < model->node_count; i++) {
        pose->locals[i] = model->nodes[i].rest;
        pose->jumped[i] = false;
    }
    for (int32_t clip = 0; clip < (int32_t)model->clip_count; clip++) loop_clip(pose, clip, time);
    for (uint32_t i = 0; i < model->node_count; i++)
        if (model->nodes[i].parent != SCENE_NONE) pose->jumped[i] |= pose->jumped[model->nodes[i].parent];
    pose->looped_time = time;
    chain_frames(model, pose->locals, pose->frames);
    place_joints(pose);
}

bool scene_pose_has_jumped(const scene_pose *pose, int32_t node) {
    return pose->jumped[node];
}

/* ---- Asking ---- */

scene_matrix scene_pose_stretch(const scene_pose *pose, int32_t node) {
    const scene_matrix *frame = &pose->frames[node];
    const roam_quat back = roam_inverse(scene_pose_of_node(pose, node).orientation);
    return (scene_matrix){
        roam_rotate(back, frame->x), roam_rotate(back, frame->y), roam_rotate(back, frame->z), {0, 0, 0}};
}

roam_pose scene_pose_of_node(const scene_pose *pose, int32_t node) {
    return matrix_pose(&pose->frames[node], (roam_pose){{0, 0, 0}, roam_identity()});
}

roam_pose scene_pose_of_camera(const scene_pose *pose, int32_t camera) {
    const scene_camera *chosen = &pose->model->cameras[camera];
    return matrix_pose(&pose->frames[chosen->node], chosen->local);
}

int32_t scene_clip_moving(const scene *model, int32_t node) {
    return node == SCENE_NONE ? SCENE_NONE : model->nodes[node].clip;
}

/* ---- Skinning ---- */

scene_range scene_moving_vertices(const scene *model) {
    return model->store->moving;
}

scene_matrix scene_binding_matrix(const scene_binding *binding, const scene_matrix *joints) {
    scene_matrix sum = {0};
    for (int i = 0; i < JOINTS_PER_VERTEX && binding->weights[i] > 0; i++) {
        const scene_matrix *joint = &joints[binding->joints[i]];
        const double weight = binding->weights[i];
        sum = (scene_matrix){roam_along(sum.x, joint->x, weight), roam_along(sum.y, joint->y, weight),
                             roam_along(sum.z, joint->z, weight), roam_along(sum.at, joint->at, weight)};
    }
    return sum;
}

static const scene_binding *binding_of(const scene *model, uint32_t vertex) {
    return &model->store->bindings[vertex - model->store->moving.first];
}

roam_vec3 scene_pose_of_vertex(const scene_pose *pose, uint32_t vertex) {
    const scene_binding *binding = binding_of(pose->model, vertex);
    const scene_matrix skin = scene_binding_matrix(binding, pose->joints);
    return matrix_point(&skin, vec_from_floats(binding->position));
}

int32_t scene_node_of_triangle(const scene *model, uint32_t triangle) {
    const uint32_t *corners = model->indices + 3 * (size_t)triangle;
    const uint32_t a = binding_of(model, corners[0])->joints[0], b = binding_of(model, corners[1])->joints[0];
    return model->store->joints[b == binding_of(model, corners[2])->joints[0] ? b : a].node;
}

/* Adds the offsets of a vertex, which begin at `next` if it has any. Returns where those of later ones begin. */
static uint32_t morph(const scene_pose *pose, uint32_t next, size_t vertex, roam_vec3 *position, roam_vec3 *normal) {
    const scene_store *store = pose->model->store;
    for (; next < store->offset_count && store->offsets[next].vertex == vertex; next++) {
        const scene_offset *offset = &store->offsets[next];
        const double weight =
            pose->locals[offset->node].translation.x - pose->model->nodes[offset->node].rest.translation.x;
        *position = roam_along(*position, vec_from_floats(offset->position), weight);
        *normal = roam_along(*normal, vec_from_floats(offset->normal), weight);
    }
    return next;
}

void scene_deform(const scene_pose *pose, float *positions, float *normals) {
    const scene *model = pose->model;
    const scene_store *store = model->store;
    if (!model->vertices.normals) normals = NULL;
    uint32_t next_offset = 0;
    for (size_t i = 0; i < store->moving.count; i++) {
        const scene_binding *binding = &store->bindings[i];
        if (binding->weights[0] <= 0) {
            const size_t at = 3 * (store->moving.first + i);
            vec_to_floats(vec_from_floats(model->vertices.positions + at), positions + 3 * i);
            if (normals) vec_to_floats(vec_from_floats(model->vertices.normals + at), normals + 3 * i);
            continue;
        }
        const scene_matrix skin = scene_binding_matrix(binding, pose->joints);
        roam_vec3 position = vec_from_floats(binding->position), normal = vec_from_floats(binding->normal);
        next_offset = morph(pose, next_offset, store->moving.first + i, &position, &normal);
        vec_to_floats(roam_minus(matrix_point(&skin, position), model->origin), positions + 3 * i);
        if (!normals) continue;
        const scene_matrix turn = matrix_for_normals(&skin);
        vec_to_floats(roam_unit(matrix_direction(&turn, normal)), normals + 3 * i);
    }
}
