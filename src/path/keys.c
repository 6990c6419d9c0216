#include "path/keys.h"

#include "base/arithmetic.h"
#include "base/memory.h"
#include "path/route.h"

#include <roam/math.h>
#include <string.h>

bool rm_path_accepts(double value) {
    return fabs(value) <= 1e30;
}

bool rm_admit_key(roam_keyframe *key) {
    const roam_vec3 p = key->pose.position;
    const roam_quat q = key->pose.orientation;
    const double numbers[] = {key->time, p.x, p.y, p.z, q.x, q.y, q.z, q.w};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (!rm_path_accepts(numbers[i])) return false;
    if (!(key->fov >= 0 && key->fov < 180) || fabs(q.x) + fabs(q.y) + fabs(q.z) + fabs(q.w) < 1e-100) return false;
    key->pose.orientation = roam_normalised(q);
    return true;
}

bool rm_same_view(const roam_keyframe *a, const roam_keyframe *b) {
    const roam_quat p = a->pose.orientation, q = b->pose.orientation;
    const double sign = rm_quat_dot(p, q) < 0 ? -1 : 1;
    return roam_is_zero(roam_minus(a->pose.position, b->pose.position)) && a->fov == b->fov && p.x == sign * q.x &&
           p.y == sign * q.y && p.z == sign * q.z && p.w == sign * q.w;
}

/* ---- Drafts ---- */

roam_path rm_draft_for(const roam_path *path) {
    return (roam_path){.allocator = path->allocator};
}

void rm_draft_discard(roam_path *draft) {
    rm_release(&draft->allocator, draft->keys);
    *draft = rm_draft_for(draft);
}

int32_t rm_draft_reserve(roam_path *draft, int32_t capacity) {
    if (capacity <= draft->capacity) return 0;
    roam_keyframe *const keys = rm_allocate(&draft->allocator, (size_t)capacity, sizeof *keys + sizeof(rm_milestone));
    if (!keys) return ROAM_ERROR_MEMORY;
    rm_milestone *const milestones = (rm_milestone *)(keys + capacity);
    if (draft->count > 0) {
        memcpy(keys, draft->keys, (size_t)draft->count * sizeof *keys);
        memcpy(milestones, draft->milestones, (size_t)draft->count * sizeof *milestones);
    }
    rm_release(&draft->allocator, draft->keys);
    *draft = (roam_path){draft->allocator, keys, milestones, draft->count, capacity, draft->fault};
    return 0;
}

static int32_t make_room_for_a_key(roam_path *path) {
    if (path->count < path->capacity) return 0;
    if (path->count == ROAM_PATH_MOST_KEYS) return ROAM_ERROR_MEMORY;
    const int32_t wanted = 2 * path->count + 16;
    return rm_draft_reserve(path, wanted < ROAM_PATH_MOST_KEYS ? wanted : ROAM_PATH_MOST_KEYS);
}

int32_t rm_draft_append(roam_path *draft, const roam_keyframe *admitted) {
    if (make_room_for_a_key(draft) < 0) return ROAM_ERROR_MEMORY;
    draft->keys[draft->count++] = *admitted;
    return 0;
}

/* A merge sort, as it keeps equal times in order. `spare` has room for half of the keys. */
static void sort_keys(roam_keyframe *keys, size_t count, roam_keyframe *spare) {
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t first = 0; first + run < count; first += 2 * run) {
            size_t left = run, right = count - first < 2 * run ? count - first - run : run;
            roam_keyframe *const pair = keys + first;
            memcpy(spare, pair + run, right * sizeof *keys);
            while (right > 0) {
                roam_keyframe *const last = &pair[left + right - 1];
                *last = left > 0 && pair[left - 1].time > spare[right - 1].time ? pair[--left] : spare[--right];
            }
        }
    }
}

static bool keys_are_sorted(const roam_path *draft) {
    for (int32_t i = 1; i < draft->count; i++)
        if (draft->keys[i].time < draft->keys[i - 1].time) return false;
    return true;
}

int32_t rm_draft_adopt(roam_path *draft, roam_path *path) {
    if (!keys_are_sorted(draft)) {
        roam_keyframe *const spare = rm_allocate(&draft->allocator, (size_t)draft->count / 2, sizeof *spare);
        if (!spare) {
            rm_draft_discard(draft);
            return rm_path_outcome(path, ROAM_ERROR_MEMORY);
        }
        sort_keys(draft->keys, (size_t)draft->count, spare);
        rm_release(&draft->allocator, spare);
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < draft->count; i++)
        if (i + 1 == draft->count || draft->keys[i + 1].time > draft->keys[i].time)
            draft->keys[kept++] = draft->keys[i];
    draft->count = kept;
    rm_survey_route(draft, 0);
    rm_draft_discard(path);
    *path = *draft;
    return 0;
}

/* ---- Editing ---- */

#define BAD_KEY "the key is missing, not finite, or has no orientation or a field of view of 180 or more"

int32_t rm_path_refuse(roam_path *path, const char *cause) {
    path->fault = cause;
    return ROAM_ERROR_VALUE;
}

int32_t rm_path_outcome(roam_path *path, int32_t status) {
    if (status == ROAM_ERROR_MEMORY) path->fault = "there is no memory for the keys, or they are over 100 million";
    if (status == ROAM_ERROR_VALUE) path->fault = "a key would be out of range";
    return status;
}

const char *roam_path_error(const roam_path *path) {
    return path->fault ? path->fault : "";
}

roam_path *roam_path_create(const roam_allocator *allocator) {
    roam_allocator chosen;
    if (!rm_choose_allocator(allocator, &chosen)) return NULL;
    roam_path *const path = rm_allocate(&chosen, 1, sizeof *path);
    if (path) *path = (roam_path){.allocator = chosen};
    return path;
}

void roam_path_destroy(roam_path *path) {
    if (!path) return;
    const roam_allocator allocator = path->allocator;
    rm_release(&allocator, path->keys);
    rm_release(&allocator, path);
}

int32_t roam_path_count(const roam_path *path) {
    return path->count;
}

const roam_keyframe *roam_path_keys(const roam_path *path) {
    return path->keys;
}

int32_t roam_path_add(roam_path *path, const roam_keyframe *key) {
    if (!key) return rm_path_refuse(path, BAD_KEY);
    roam_keyframe admitted = *key;
    if (!rm_admit_key(&admitted)) return rm_path_refuse(path, BAD_KEY);
    int32_t index = path->count;
    while (index > 0 && path->keys[index - 1].time >= admitted.time) index--;
    if (index == path->count || path->keys[index].time != admitted.time) {
        if (make_room_for_a_key(path) < 0) return rm_path_outcome(path, ROAM_ERROR_MEMORY);
        memmove(path->keys + index + 1, path->keys + index, (size_t)(path->count - index) * sizeof admitted);
        path->count++;
    }
    path->keys[index] = admitted;
    rm_survey_route(path, index);
    return index;
}

int32_t roam_path_remove(roam_path *path, int32_t index) {
    if (index < 0 || index >= path->count) return rm_path_refuse(path, "the path has no key with that index");
    path->count--;
    memmove(path->keys + index, path->keys + index + 1, (size_t)(path->count - index) * sizeof *path->keys);
    rm_survey_route(path, index);
    return 0;
}

int32_t roam_path_record(roam_path *path, double time, const roam_shot *shot) {
    if (!shot) return rm_path_refuse(path, BAD_KEY);
    roam_keyframe key = {time, shot->view.pose, shot->view.fov};
    if (!rm_admit_key(&key)) return rm_path_refuse(path, BAD_KEY);
    const int32_t last = path->count - 1;
    const bool still_resting = last > 0 && time > path->keys[last].time && rm_same_view(&key, &path->keys[last]) &&
                               rm_same_view(&key, &path->keys[last - 1]);
    if (still_resting) path->count--;
    return roam_path_add(path, &key);
}
