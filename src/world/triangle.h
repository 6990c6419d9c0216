/* One triangle against a ray, a point and a moving sphere, in double precision. */
#ifndef ROAM_WORLD_TRIANGLE_H
#define ROAM_WORLD_TRIANGLE_H

#include <roam/math.h>

typedef struct rm_triangle {
    const float *corners[3];
} rm_triangle;

static inline roam_vec3 rm_widened(const float xyz[3]) {
    return roam_vec(xyz[0], xyz[1], xyz[2]);
}

/* Unlike fmin and fmax, these are one instruction. */
static inline double rm_lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double rm_greater(double a, double b) {
    return a > b ? a : b;
}

static inline double rm_largest_part(roam_vec3 v) {
    return rm_greater(rm_greater(fabs(v.x), fabs(v.y)), fabs(v.z));
}

/* Of length 1, or zero for a triangle with no area. */
roam_vec3 rm_triangle_normal(const rm_triangle *triangle);

/* The way from `point` to the triangle's nearest point. */
roam_vec3 rm_way_to_triangle(const rm_triangle *triangle, roam_vec3 point);

/* A shear that takes a ray to the z axis. */
typedef struct rm_ray_frame {
    int axes[3];
    double origin[3], shear[3];
} rm_ray_frame;

rm_ray_frame rm_frame_of_ray(roam_vec3 origin, roam_vec3 direction);

/* Whether the ray hits within `*distance`, which then becomes the hit's. */
bool rm_ray_hits(const rm_ray_frame *ray, const rm_triangle *triangle, double *distance);

typedef struct rm_sphere_path {
    roam_vec3 origin, direction;
    roam_vec3 across[2]; /* with the direction, an orthonormal frame */
    double radius;
    double slack;   /* a length that rounding can account for */
    double grazing; /* a rate of approach that rounding can account for */
} rm_sphere_path;

rm_sphere_path rm_path_of_sphere(roam_vec3 origin, roam_vec3 direction, double radius, double slack);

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

/* Fills in `contact` unless the sphere misses within `length`. */
rm_sweep_result rm_sweep_triangle(const rm_sphere_path *path, const rm_triangle *triangle, double length,
                                  rm_contact *contact);

#endif
