/* The nearest point of a mesh's triangles. */
#include "world/bvh_sieve.h"
#include "world/mesh_search.h"

typedef struct mesh_ball {
    rm_mesh_search search;
    roam_vec3 centre;
    rm_sieve sieve;
    rm_best nearest;
    roam_vec3 way; /* to it */
} mesh_ball;

static double shrink_ball_to_leaf(void *user, rm_leaf leaf) {
    mesh_ball *const ball = user;
    for (unsigned kept = rm_sift_for_point(&ball->sieve, leaf, ball->nearest.distance); kept; kept &= kept - 1) {
        uint32_t index;
        if (!rm_is_searched(&ball->search, leaf.first + rm_lowest_bit(kept), &index)) continue;
        const rm_triangle triangle = rm_searched_triangle(&ball->search, index);
        const roam_vec3 way = rm_way_to_triangle(&triangle, ball->centre);
        if (rm_improve_best(&ball->nearest, roam_length(way), index)) ball->way = way;
    }
    return ball->nearest.distance;
}

bool rm_find_nearest_triangle(const roam_mesh *mesh, const rm_nearby *nearby, const roam_query *query, roam_hit *hit) {
    const roam_vec3 origin = roam_minus(query->origin, mesh->origin);
    mesh_ball ball;
    const rm_probe probe = {.origin = origin, .radius = query->radius};
    if (!rm_begin_mesh_search(&ball.search, mesh, nearby, query->mask, &probe, RM_WALK_BALL)) return false;
    ball.centre = origin;
    rm_sieve_for_point(&ball.sieve, &mesh->triangles, origin);
    ball.nearest = (rm_best){query->radius, RM_NO_TRIANGLE};
    rm_search_leaves(&ball.search, query->radius, shrink_ball_to_leaf, &ball);
    if (ball.nearest.index == RM_NO_TRIANGLE) return false;

    /* From a point on the surface there is no way to it, so the face's front has to do. */
    const double distance = ball.nearest.distance;
    const rm_triangle nearest = rm_searched_triangle(&ball.search, ball.nearest.index);
    const roam_vec3 normal = distance > 0 ? roam_unit(roam_scaled(ball.way, -1)) : rm_triangle_normal(&nearest);
    *hit = (roam_hit){distance, roam_plus(query->origin, ball.way), roam_is_zero(normal) ? roam_vec(0, 1, 0) : normal};
    return true;
}
