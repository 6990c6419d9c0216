/* A ray against a triangle, by the watertight test of Woop, Benthin and Wald. */
#ifndef ROAM_WORLD_TRIANGLE_RAY_H
#define ROAM_WORLD_TRIANGLE_RAY_H

#include "world/triangle.h"

/* A shear that takes a ray to the z axis. */
typedef struct rm_ray_frame {
    int axes[3];
    double origin[3], shear[3];
} rm_ray_frame;

static inline rm_ray_frame rm_frame_of_ray(roam_vec3 origin, roam_vec3 direction) {
    const double from[3] = {origin.x, origin.y, origin.z}, way[3] = {direction.x, direction.y, direction.z};
    const int first = fabs(way[1]) > fabs(way[0]);
    const int last = fabs(way[2]) > rm_greater(fabs(way[0]), fabs(way[1]));
    const int z = 2 * last + (first & !last), x = (z + 1) % 3, y = (z + 2) % 3;
    const double inverse = 1 / way[z];
    return (rm_ray_frame){{x, y, z}, {from[x], from[y], from[z]}, {way[x] * inverse, way[y] * inverse, inverse}};
}

/* A vertex lands in the same place whichever triangle it belongs to, which is why nothing leaks. */
static inline roam_vec3 rm_sheared_corner(const rm_ray_frame *ray, const float corner[3]) {
    const double depth = corner[ray->axes[2]] - ray->origin[2];
    return roam_vec(corner[ray->axes[0]] - ray->origin[0] - ray->shear[0] * depth,
                    corner[ray->axes[1]] - ray->origin[1] - ray->shear[1] * depth, depth * ray->shear[2]);
}

/* Bit 0 if the ray passes left of the edge, bit 1 if right. Comparing the products, where the usual test subtracts
 * them, gives both triangles of an edge the same answer even from a compiler that fuses multiply-adds. */
static inline int rm_side_of_edge(roam_vec3 from, roam_vec3 to) {
    const double left = from.x * to.y, right = from.y * to.x;
    return (left > right) | (left < right) << 1;
}

/* Whether the ray hits within `*distance`, which then becomes the hit's. */
static inline bool rm_ray_hits(const rm_ray_frame *ray, const rm_triangle *triangle, double *distance) {
    const roam_vec3 a = rm_sheared_corner(ray, triangle->corners[0]);
    const roam_vec3 b = rm_sheared_corner(ray, triangle->corners[1]);
    const roam_vec3 c = rm_sheared_corner(ray, triangle->corners[2]);
    if ((rm_side_of_edge(a, b) | rm_side_of_edge(b, c) | rm_side_of_edge(c, a)) == 3) return false;
    /* Seen edge on, a triangle is a line, and the sides say only that the ray is somewhere on that line. */
    if (rm_all_beyond(a.x, b.x, c.x, 0, 0) || rm_all_beyond(a.y, b.y, c.y, 0, 0)) return false;

    const double weight_a = fabs(b.x * c.y - b.y * c.x);
    const double weight_b = fabs(c.x * a.y - c.y * a.x);
    const double weight_c = fabs(a.x * b.y - a.y * b.x);
    const double total = weight_a + weight_b + weight_c;
    if (total == 0) return false;
    const double depth = a.z + (weight_b * (b.z - a.z) + weight_c * (c.z - a.z)) / total;
    if (!(depth >= 0 && depth <= *distance)) return false;
    *distance = depth;
    return true;
}

#endif
