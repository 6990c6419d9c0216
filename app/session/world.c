#include "session/world.h"

#include "builtin/level.h"
#include "scene/box.h"

#include <roam/math.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_COORDINATE 1e30 /* that a camera takes */

/* ---- The model ---- */

static double largest_of(roam_vec3 v) {
    return fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
}

static bool is_moved_by_clips(const scene *model) {
    for (uint32_t i = 0; i < model->node_count; i++)
        if (model->nodes[i].clip != SCENE_NONE && model->clips[model->nodes[i].clip].duration > 0) return true;
    return false;
}

static bool prepare_animation(loaded_model *loaded, const part_rules *rules, failure *why) {
    if (!is_moved_by_clips(loaded->scene)) return true;
    loaded->pose = scene_pose_create(loaded->scene);
    if (!loaded->pose) return fail_with(why, "out of memory");
    if (rules->is_animated) loaded->movers = movers_create(loaded->scene, loaded->pose, rules, why);
    return loaded->movers || !rules->is_animated;
}

static bool complete(loaded_model *loaded, const char *file, const part_rules *rules, failure *why) {
    loaded->has_bounds = parts_bounds(rules, loaded->scene, &loaded->outer_bounds);
    loaded->bounds = parts_core(rules, loaded->scene, &loaded->outer_bounds);
    if (file && loaded->has_bounds &&
        fmax(largest_of(loaded->outer_bounds.low), largest_of(loaded->outer_bounds.high)) > LARGEST_COORDINATE)
        return fail_at(why, file, 0, "it has coordinates above %g", LARGEST_COORDINATE);
    if (!prepare_animation(loaded, rules, why)) return false;
    loaded->collider = collider_create(loaded->scene, rules, loaded->movers != NULL);
    loaded->file = file ? strdup(file) : NULL;
    return (loaded->collider && (loaded->file || !file)) || fail_with(why, "out of memory");
}

bool loaded_model_load(loaded_model *loaded, const char *file, const part_rules *rules, const scene_options *how,
                       failure *why) {
    *loaded = (loaded_model){0};
    if (file)
        loaded->scene = scene_load(file, how, why);
    else
        loaded->scene = rules->is_animated ? level_create_animated(why) : level_create(why);
    if (loaded->scene && complete(loaded, file, rules, why)) return true;
    loaded_model_release(loaded);
    return false;
}

bool loaded_model_revise(loaded_model *next, loaded_model *from, const part_rules *rules, failure *why) {
    *next = (loaded_model){.scene = from->scene};
    const bool is_whole = complete(next, from->file, rules, why);
    (is_whole ? from : next)->scene = NULL;
    if (!is_whole) loaded_model_release(next);
    return is_whole;
}

void loaded_model_release(loaded_model *loaded) {
    collider_destroy(loaded->collider);
    movers_destroy(loaded->movers);
    scene_pose_free(loaded->pose);
    scene_free(loaded->scene);
    free(loaded->file);
    *loaded = (loaded_model){0};
}

/* ---- Queries ---- */

/* Shortens a query to its stretch below the section. Returns how much it lost at its start, or below 0 for all. */
static double clip_to_section(const struct world *world, roam_query *query) {
    const roam_vec3 up = roam_local_axes(world->cam, query->origin).up;
    const double above = roam_dot(query->origin, up) - world->section.height, climb = roam_dot(query->direction, up);
    if (above <= 0) {
        if (climb > 0) query->length = fmin(query->length, -above / climb);
        return 0;
    }
    if (climb >= 0 || above > -climb * query->length) return -1;
    const double skipped = above / -climb;
    query->origin = roam_along(query->origin, query->direction, skipped);
    query->length = fmax(0, query->length - skipped);
    query->radius += query->spread * skipped;
    return skipped;
}

static roam_mesh *mesh_for(const struct world *world, const roam_query *query) {
    const bool waits =
        world->waits == WAIT_ALWAYS || (world->waits == WAIT_UNLESS_PICKING && query->mask != ROAM_MASK_PICK);
    return waits ? collider_wait(world->model.collider, NULL) : collider_peek(world->model.collider);
}

static bool pick_below_section(const struct world *world, roam_query_fn *ask, roam_mesh *mesh, roam_query query,
                               roam_hit *hit) {
    const double skipped = clip_to_section(world, &query);
    if (skipped < 0) return false;
    const bool is_hit = ask(mesh, &query, hit);
    const roam_query rest = {.origin = query.origin,
                             .direction = query.direction,
                             .length = is_hit ? hit->distance : query.length,
                             .radius = ask == roam_mesh_cast ? query.radius : 0,
                             .mask = MASK_DRAWN};
    if (!movers_cast(world->model.movers, world->cam, rest, hit) && !is_hit) return false;
    hit->distance += skipped;
    return true;
}

static bool ask_along(const struct world *world, roam_query_fn *ask, roam_query query, roam_hit *hit) {
    roam_mesh *const mesh = mesh_for(world, &query);
    if (mesh && world->section.is_on && query.mask == ROAM_MASK_PICK)
        return pick_below_section(world, ask, mesh, query, hit);
    return mesh && ask(mesh, &query, hit);
}

static bool cast(void *world, const roam_query *query, roam_hit *hit) {
    return ask_along(world, roam_mesh_cast, *query, hit);
}

static bool pick(void *world, const roam_query *query, roam_hit *hit) {
    return ask_along(world, roam_mesh_pick, *query, hit);
}

static bool nearest(void *world, const roam_query *query, roam_hit *hit) {
    roam_mesh *const mesh = mesh_for(world, query);
    return mesh && roam_mesh_nearest(mesh, query, hit);
}

/* ---- Changes ---- */

void world_set_model(struct world *world, const loaded_model *loaded) {
    loaded_model before = world->model;
    world->model = *loaded;
    world->has_played = false;
    world->played = (playhead){0, SCENE_NONE, SCENE_NONE};
    movers_take_back(before.movers, world->cam);
    movers_lend(loaded->movers, world->cam);
    movers_reshape(loaded->movers, world->cam, SCENE_NONE, world->section.is_on);
    roam_world(world->cam, cast, world);
    roam_world_nearest(world->cam, nearest, world);
    roam_world_pick(world->cam, pick, world);
    roam_bounds(world->cam, loaded->has_bounds ? &loaded->bounds : NULL);
    const bool has_strays = loaded->has_bounds && box_diagonal(loaded->bounds) < box_diagonal(loaded->outer_bounds);
    roam_outer_bounds(world->cam, has_strays ? &loaded->outer_bounds : NULL);
    loaded_model_release(&before);
}

void world_play(struct world *world, playhead to) {
    if (to.clip == SCENE_NONE)
        scene_pose_loop(world->model.pose, to.time);
    else
        scene_pose_play_with_others(world->model.pose, to.clip, to.time);
    movers_reshape(world->model.movers, world->cam, to.followed, world->section.is_on);
    world->played = to;
    world->has_played = true;
}

void world_set_section(struct world *world, struct section section) {
    world->section = section;
    movers_reshape(world->model.movers, world->cam, world->played.followed, section.is_on);
}
