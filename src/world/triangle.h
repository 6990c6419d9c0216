/* One triangle against a point, a ray and a moving sphere, in double precision. */
#ifndef ROAM_WORLD_TRIANGLE_H
#define ROAM_WORLD_TRIANGLE_H

#include "base/arithmetic.h"
#include "world/hints.h"

typedef struct rm_triangle {
    const float *corners[3];
} rm_triangle;

static inline roam_vec3 rm_widened(const float xyz[3]) {
    return roam_vec(xyz[0], xyz[1], xyz[2]);
}

static inline double rm_largest_part(roam_vec3 v) {
    return rm_greater(rm_greater(fabs(v.x), fabs(v.y)), fabs(v.z));
}

static inline bool rm_all_beyond(double a, double b, double c, double least, double most) {
    return rm_lesser(rm_lesser(a, b), c) > most || rm_greater(rm_greater(a, b), c) < least;
}

/* Its length is twice the area. It is taken from the floats themselves, so it is good even for a sliver. */
static inline roam_vec3 rm_triangle_cross(const rm_triangle *triangle) {
    const roam_vec3 first = rm_widened(triangle->corners[0]);
    return roam_cross(roam_minus(rm_widened(triangle->corners[1]), first),
                      roam_minus(rm_widened(triangle->corners[2]), first));
}

/* Of length 1, or zero for a triangle with no area. */
static inline roam_vec3 rm_triangle_normal(const rm_triangle *triangle) {
    return roam_unit(rm_triangle_cross(triangle));
}

/* The way from `point` to the triangle's nearest point. */
roam_vec3 rm_way_to_triangle(const rm_triangle *triangle, roam_vec3 point);

/* ---- A ray, by the watertight test of Woop, Benthin and Wald ---- */

/* A shear that takes a ray to the z axis. */
typedef struct rm_ray_frame {
    int axes[3];
    double origin[3], direction[3], shear[3];
} rm_ray_frame;

static inline rm_ray_frame rm_frame_of_ray(roam_vec3 origin, roam_vec3 direction) {
    const double from[3] = {origin.x, origin.y, origin.z}, way[3] = {direction.x, direction.y, direction.z};
    const int first = fabs(way[1]) > fabs(way[0]);
    const int last = fabs(way[2]) > rm_greater(fabs(way[0]), fabs(way[1]));
    const int z = 2 * last + (first & !last), x = (z + 1) % 3, y = 3 - z - x;
    const double inverse = 1 / way[z];
    return (rm_ray_frame){{x, y, z},
                          {from[x], from[y], from[z]},
                          {way[x], way[y], way[z]},
                          {way[x] * inverse, way[y] * inverse, inverse}};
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

/* Rounding decides how deep a ray hits a triangle that it sees nearly edge on. This keeps the hit within the
 * triangle's box, where a search counts on finding it. Returns NaN if the ray misses the box. */
double rm_depth_within_box(const rm_ray_frame *ray, const rm_triangle *triangle, double depth);

/* How far along the ray it hits a triangle whose edges all have it on one side, given the sheared corners. A miss is
 * NaN. */
static RM_INLINE double rm_depth_between(const rm_ray_frame *ray, const rm_triangle *triangle, roam_vec3 a, roam_vec3 b,
                                         roam_vec3 c) {
    /* Seen edge on, a triangle is a line, and the sides say only that the ray is somewhere on that line. */
    if (rm_all_beyond(a.x, b.x, c.x, 0, 0) || rm_all_beyond(a.y, b.y, c.y, 0, 0)) return NAN;

    const double weight_a = fabs(b.x * c.y - b.y * c.x);
    const double weight_b = fabs(c.x * a.y - c.y * a.x);
    const double weight_c = fabs(a.x * b.y - a.y * b.x);
    const double total = weight_a + weight_b + weight_c;
    if (total == 0) return NAN;
    const double depth = a.z + (weight_b * (b.z - a.z) + weight_c * (c.z - a.z)) / total;

    /* The weights should lead to a point on the ray. */
    const double aside_x = weight_a * a.x + weight_b * b.x + weight_c * c.x;
    const double aside_y = weight_a * a.y + weight_b * b.y + weight_c * c.y;
    const bool is_sound =
        fabs(aside_x) + fabs(aside_y) <= 8 * DBL_EPSILON * total * (fabs(a.x) + fabs(a.y) + fabs(a.z));
    const double kept = is_sound ? depth : rm_depth_within_box(ray, triangle, depth);
    return kept >= 0 ? kept : NAN;
}

/* The same for any triangle. */
static inline double rm_ray_depth(const rm_ray_frame *ray, const rm_triangle *triangle) {
    const roam_vec3 a = rm_sheared_corner(ray, triangle->corners[0]);
    const roam_vec3 b = rm_sheared_corner(ray, triangle->corners[1]);
    const roam_vec3 c = rm_sheared_corner(ray, triangle->corners[2]);
    if ((rm_side_of_edge(a, b) | rm_side_of_edge(b, c) | rm_side_of_edge(c, a)) == 3) return NAN;
    return rm_depth_between(ray, triangle, a, b, c);
}

/* ---- A moving sphere ---- */

typedef struct rm_sphere_path {
    roam_vec3 origin, direction;
    double radius;
    double slack; /* a length that rounding can account for */

    roam_vec3 across[2]; /* with the direction, the path's own frame, in which the sphere moves up the z axis */
    double grazing;      /* a rate of approach that rounding can account for */
} rm_sphere_path;

/* Works out the last two fields from the others. */
void rm_frame_sphere_path(rm_sphere_path *path);

typedef struct rm_contact {
    double distance;  /* travelled */
    double gap;       /* from the surface to the centre: the radius, unless it started out nearer */
    roam_vec3 normal; /* from the surface to the centre */
} rm_contact;

typedef enum rm_sweep_result {
    RM_SWEEP_MISSES,
    RM_SWEEP_HITS,
    RM_SWEEP_RESTS /* it starts out touching the face, and is not moving closer */
} rm_sweep_result;

/* Fills in `contact` unless the sphere misses within `length`, which is finite. */
rm_sweep_result rm_sweep_triangle(const rm_sphere_path *path, const rm_triangle *triangle, double length,
                                  rm_contact *contact);

#endif
