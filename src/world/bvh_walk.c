#include "world/bvh.h"

void rm_walk_ball(rm_walk *walk, const rm_bvh *bvh, roam_vec3 centre) {
    (void)centre;
    walk->left = bvh->shapes.count;
}

void rm_walk_line(rm_walk *walk, const rm_bvh *bvh, roam_vec3 origin, roam_vec3 direction, double radius) {
    (void)direction, (void)radius;
    rm_walk_ball(walk, bvh, origin);
}

void rm_walk_cone(rm_walk *walk, const rm_bvh *bvh, roam_vec3 origin, roam_vec3 direction, double radius,
                  double spread) {
    rm_walk_line(walk, bvh, origin, direction, radius + spread);
}

bool rm_walk_next(rm_walk *walk, double limit, rm_leaf *leaf) {
    (void)limit;
    *leaf = (rm_leaf){0, walk->left};
    walk->left = 0;
    return leaf->end > 0;
}
