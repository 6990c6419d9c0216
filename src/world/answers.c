#include "world/answers.h"

#include "base/finite.h"

static bool ask_oracle(const rm_oracle *oracle, const roam_query *query, roam_hit *hit) {
    const bool is_sane = rm_is_sane_vec(query->origin) && rm_is_sane_vec(query->direction) &&
                         rm_is_sane(query->length) && rm_is_sane(query->radius) && query->radius >= 0;
    *hit = (roam_hit){0};
    return oracle->ask && is_sane && oracle->ask(oracle->user, query, hit) && rm_is_sane_vec(hit->point);
}

static bool tidy_hit(roam_hit *hit, double reach, roam_vec3 fallback_normal) {
    /* A host that works in floats may land a little beyond the end. */
    if (!(hit->distance >= -1e-3 * reach && hit->distance <= 1.001 * reach)) return false;
    hit->distance = roam_clamp(hit->distance, 0, reach);
    hit->normal = rm_is_sane_vec(hit->normal) ? roam_unit(hit->normal) : roam_vec(0, 0, 0);
    if (roam_is_zero(hit->normal)) hit->normal = roam_unit(fallback_normal);
    return !roam_is_zero(hit->normal);
}

bool rm_world_cast(const rm_world *world, const roam_query *query, roam_hit *hit) {
    return ask_oracle(&world->cast, query, hit) && tidy_hit(hit, query->length, roam_scaled(query->direction, -1));
}

bool rm_world_nearest(const rm_world *world, const roam_query *query, roam_hit *hit) {
    return ask_oracle(&world->nearest, query, hit) &&
           tidy_hit(hit, query->radius, roam_minus(query->origin, hit->point));
}

bool rm_world_pick(const rm_world *world, const roam_query *query, roam_vec3 *point) {
    roam_hit hit;
    roam_query ray = *query;
    ray.radius = ray.spread = 0;
    if (!(world->pick.ask ? ask_oracle(&world->pick, query, &hit) : rm_world_cast(world, &ray, &hit))) return false;
    const double ahead = roam_dot(roam_minus(hit.point, query->origin), query->direction);
    *point = hit.point;
    return ahead > 0 && ahead <= query->length;
}

roam_axes rm_world_axes(const rm_world *world, const roam_axes *level, roam_vec3 position) {
    if (!world->up || !rm_is_sane_vec(position)) return *level;
    roam_vec3 up = level->up;
    world->up(world->up_user, &position, &up);
    if (!rm_is_sane_vec(up) || roam_length(up) < 1 / RM_HUGE) return *level;
    const roam_quat tip = roam_arc(level->up, up);
    return (roam_axes){roam_rotate(tip, level->side), roam_rotate(tip, level->front), roam_unit(up)};
}
