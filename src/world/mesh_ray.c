/* A ray against a mesh. */
#include "world/bvh_avx2.h"
#include "world/bvh_leaf.h"
#include "world/mesh_search.h"

typedef struct mesh_ray {
    rm_mesh_search search;
    rm_ray_frame frame;
    rm_best first;
} mesh_ray;

static RM_INLINE double ray_hits_leaf(mesh_ray *ray, rm_leaf leaf) {
    for (uint32_t place = leaf.first, index; place < leaf.end; place++) {
        if (!rm_is_searched(&ray->search, place, &index)) continue;
        const rm_triangle triangle = rm_searched_triangle(&ray->search, index);
        rm_improve_best(&ray->first, rm_ray_depth(&ray->frame, &triangle), index);
    }
    return ray->first.distance;
}

static double ray_past_leaf(void *user, rm_leaf leaf) {
    return ray_hits_leaf(user, leaf);
}

#ifdef RM_AVX2

/* One corner of each of a leaf's triangles. */
typedef struct wide_corner {
    __m256d x, y, z;
} wide_corner;

/* This and the next are rm_sheared_corner and rm_side_of_edge, step for step, so they round alike. */
static RM_AVX2 RM_INLINE wide_corner shear_wide_corner(const rm_ray_frame *ray, const rm_lanes corner[3]) {
    const __m256d depth = _mm256_cvtps_pd(corner[ray->axes[2]]) - ray->origin[2];
    return (wide_corner){_mm256_cvtps_pd(corner[ray->axes[0]]) - ray->origin[0] - ray->shear[0] * depth,
                         _mm256_cvtps_pd(corner[ray->axes[1]]) - ray->origin[1] - ray->shear[1] * depth,
                         depth * ray->shear[2]};
}

/* A bit for each triangle that has the ray left of one edge and right of another. */
static RM_AVX2 RM_INLINE unsigned wide_ray_misses(const wide_corner corners[3]) {
    __m256d any_left = _mm256_setzero_pd(), any_right = any_left;
    for (int k = 0; k < 3; k++) {
        const wide_corner *const from = &corners[k], *const to = &corners[(k + 1) % 3];
        const __m256d left = from->x * to->y, right = from->y * to->x;
        any_left = _mm256_or_pd(any_left, _mm256_cmp_pd(left, right, _CMP_GT_OQ));
        any_right = _mm256_or_pd(any_right, _mm256_cmp_pd(left, right, _CMP_LT_OQ));
    }
    return (unsigned)_mm256_movemask_pd(_mm256_and_pd(any_left, any_right));
}

/* Returns whether it has a sooner hit. */
static RM_AVX2 RM_INLINE bool wide_ray_hits_leaf(mesh_ray *ray, rm_leaf leaf) {
    rm_lanes xyz[3][3];
    rm_load_leaf(&ray->search.mesh->triangles, leaf, xyz);
    wide_corner corners[3];
    for (int k = 0; k < 3; k++) corners[k] = shear_wide_corner(&ray->frame, xyz[k]);
    bool is_sooner = false;
    for (unsigned kept = rm_whole_leaf(leaf) & ~wide_ray_misses(corners); kept; kept &= kept - 1) {
        const unsigned lane = rm_lowest_bit(kept);
        uint32_t index;
        if (!rm_is_searched(&ray->search, leaf.first + lane, &index)) continue;
        const rm_triangle triangle = rm_searched_triangle(&ray->search, index);
        roam_vec3 seen[3];
        for (int k = 0; k < 3; k++) seen[k] = roam_vec(corners[k].x[lane], corners[k].y[lane], corners[k].z[lane]);
        is_sooner |=
            rm_improve_best(&ray->first, rm_depth_between(&ray->frame, &triangle, seen[0], seen[1], seen[2]), index);
    }
    return is_sooner;
}

static RM_AVX2 double wide_ray_past_leaf(void *user, rm_leaf leaf) {
    mesh_ray *const ray = user;
    wide_ray_hits_leaf(ray, leaf);
    return ray->first.distance;
}

/* A ray does so little at a leaf that calls would show, so it has the walk and the tests in one loop. */
static RM_AVX2 void walk_wide_ray(mesh_ray *ray) {
    rm_wide_fork forks[RM_WIDE_FORKS];
    rm_wide_walk wide = rm_widen_walk(&ray->search.walk, RM_WALK_LINE, ray->first.distance, forks);
    for (rm_leaf leaf; rm_wide_next(&wide, &leaf);)
        if (wide_ray_hits_leaf(ray, leaf)) rm_limit_wide_walk(&wide, ray->first.distance);
}

#endif

static void follow_ray(mesh_ray *ray) {
#ifdef RM_AVX2
    if (ray->search.mesh->triangles.uses_avx2) {
        if (ray->search.nearby)
            rm_search_leaves(&ray->search, ray->first.distance, wide_ray_past_leaf, ray);
        else
            walk_wide_ray(ray);
        return;
    }
#endif
    if (ray->search.nearby)
        rm_search_leaves(&ray->search, ray->first.distance, ray_past_leaf, ray);
    else
        for (rm_leaf leaf; rm_walk_next(&ray->search.walk, ray->first.distance, &leaf);) ray_hits_leaf(ray, leaf);
}

bool rm_cast_ray(const roam_mesh *mesh, const rm_nearby *nearby, const roam_query *query, roam_hit *hit) {
    const roam_vec3 origin = roam_minus(query->origin, mesh->origin), direction = query->direction;
    mesh_ray ray;
    const rm_probe probe = {origin, direction, query->length, 0};
    if (!rm_begin_mesh_search(&ray.search, mesh, nearby, query->mask, &probe, RM_WALK_LINE)) return false;
    ray.frame = rm_frame_of_ray(origin, direction);
    ray.first = (rm_best){query->length, RM_NO_TRIANGLE};
    follow_ray(&ray);
    if (ray.first.index == RM_NO_TRIANGLE) return false;

    const rm_triangle first = rm_searched_triangle(&ray.search, ray.first.index);
    const roam_vec3 face = rm_triangle_normal(&first), normal = roam_is_zero(face) ? direction : face;
    *hit = (roam_hit){ray.first.distance, roam_along(query->origin, direction, ray.first.distance),
                      roam_scaled(normal, -copysign(1, roam_dot(normal, direction)))};
    return true;
}
