/* One triangle against a point and a moving sphere, in double precision. */
#ifndef ROAM_WORLD_TRIANGLE_H
#define ROAM_WORLD_TRIANGLE_H

#include "base/arithmetic.h"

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
