/* A mesh's answers: checking a query, and the cloud's share of it. */
#include "world/mesh_search.h"

static bool is_sound_place(roam_vec3 place) {
    return roam_dot(place, place) <= RM_LARGEST_QUERY * RM_LARGEST_QUERY;
}

static bool is_sound_line(const roam_query *query) {
    const double squared = roam_dot(query->direction, query->direction);
    return is_sound_place(query->origin) && squared > 0.25 && squared < 4 && query->length >= 0 && query->radius >= 0;
}

/* ---- Casts ---- */

static bool cast_in_mesh(const roam_mesh *mesh, const rm_nearby *nearby, const roam_query *query, roam_hit *hit) {
    if (!mesh || !is_sound_line(query)) return false;
    return query->radius > 0 ? rm_cast_sphere(mesh, nearby, query, hit) : rm_cast_ray(mesh, nearby, query, hit);
}

bool roam_mesh_cast(void *mesh, const roam_query *query, roam_hit *hit) {
    return cast_in_mesh(mesh, NULL, query, hit);
}

bool rm_nearby_cast(void *nearby, const roam_query *query, roam_hit *hit) {
    return cast_in_mesh(((const rm_nearby *)nearby)->mesh, nearby, query, hit);
}

/* ---- The nearest point ---- */

static bool find_nearest_cloud_point(const roam_mesh *mesh, const roam_query *query, double radius, roam_hit *hit) {
    const roam_vec3 origin = roam_minus(query->origin, mesh->origin);
    rm_walk walk;
    rm_walk_ball(&walk, &mesh->points, origin);
    bool is_found = false;
    for (rm_leaf leaf; rm_walk_next(&walk, radius, &leaf);)
        for (uint32_t place = leaf.first; place < leaf.end; place++) {
            const roam_vec3 point =
                rm_widened(mesh->points.shapes.vertices + 3 * (size_t)rm_bvh_shape(&mesh->points, place));
            if (roam_distance(point, origin) > radius) continue;
            radius = roam_distance(point, origin);
            *hit = (roam_hit){radius, roam_plus(mesh->origin, point),
                              radius > 0 ? roam_unit(roam_minus(origin, point)) : roam_vec(0, 1, 0)};
            is_found = true;
        }
    return is_found;
}

static bool find_nearest_in_mesh(const roam_mesh *mesh, const rm_nearby *nearby, const roam_query *query,
                                 roam_hit *hit) {
    if (!mesh || !is_sound_place(query->origin) || !(query->radius >= 0)) return false;
    const bool on_triangle = rm_find_nearest_triangle(mesh, nearby, query, hit);
    const double radius = on_triangle ? hit->distance : query->radius;
    return (query->mask == ROAM_MASK_PICK && find_nearest_cloud_point(mesh, query, radius, hit)) || on_triangle;
}

bool roam_mesh_nearest(void *mesh, const roam_query *query, roam_hit *hit) {
    return find_nearest_in_mesh(mesh, NULL, query, hit);
}

bool rm_nearby_nearest(void *nearby, const roam_query *query, roam_hit *hit) {
    return find_nearest_in_mesh(((const rm_nearby *)nearby)->mesh, nearby, query, hit);
}

/* ---- Picks ---- */

static bool pick_cloud_point(const roam_mesh *mesh, const roam_query *query, double length, roam_hit *hit) {
    const roam_vec3 origin = roam_minus(query->origin, mesh->origin), direction = rm_exact_direction(query);
    const double radius = rm_lesser(query->radius, RM_LARGEST_QUERY);
    const double spread = rm_lesser(query->spread, RM_LARGEST_QUERY);
    rm_walk walk;
    rm_walk_cone(&walk, &mesh->points, origin, direction, radius, spread);
    const float *first = NULL;
    double first_aside = INFINITY;
    for (rm_leaf leaf; rm_walk_next(&walk, length, &leaf);)
        for (uint32_t place = leaf.first; place < leaf.end; place++) {
            const float *const point = mesh->points.shapes.vertices + 3 * (size_t)rm_bvh_shape(&mesh->points, place);
            const roam_vec3 way = roam_minus(rm_widened(point), origin);
            const double depth = roam_dot(way, direction);
            if (depth < 0 || depth > length) continue;
            /* Of points at one depth, as on a wall seen square on, the one nearest the ray is meant. */
            const double aside = roam_length(roam_along(way, direction, -depth));
            if (aside > radius + spread * depth || (depth == length && aside >= first_aside)) continue;
            first = point;
            first_aside = aside;
            length = depth;
        }
    if (!first) return false;
    *hit = (roam_hit){length, roam_plus(mesh->origin, rm_widened(first)), roam_scaled(direction, -1)};
    return true;
}

bool roam_mesh_pick(void *mesh, const roam_query *query, roam_hit *hit) {
    if (!mesh || !is_sound_line(query) || !(query->spread >= 0)) return false;
    const bool on_triangle = rm_cast_ray(mesh, NULL, query, hit);
    return pick_cloud_point(mesh, query, on_triangle ? hit->distance : query->length, hit) || on_triangle;
}
