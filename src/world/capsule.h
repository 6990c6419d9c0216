/* An upright capsule that walks, knowing the world only through sweeps of spheres and the nearest point. */
#ifndef ROAM_WORLD_CAPSULE_H
#define ROAM_WORLD_CAPSULE_H

#include <roam/math.h>

/* What a capsule is like, and what is around it. Lengths are world units. */
typedef struct rm_walker {
    bool (*cast)(const void *user, roam_vec3 from, roam_vec3 to, double radius, roam_hit *hit);
    bool (*nearest)(const void *user, roam_vec3 position, double radius, roam_hit *hit);
    const void *user;
    roam_vec3 up;
    double radius, height;
    double lowest;   /* its height in a full crouch; at least twice the radius */
    double step;     /* the highest that it climbs */
    double steepest; /* the cosine of the steepest slope that it stands on */
    bool ducks;      /* it crouches by itself to pass under things */
} rm_walker;

typedef struct rm_capsule {
    roam_vec3 base; /* its lowest point */
    roam_vec3 velocity;
    roam_vec3 wish;   /* the way that it is trying to go, or zero */
    roam_vec3 balked; /* a wish that has led into a corner of steep slopes, and is not worth trying again */
    double stature;   /* its present height */
    bool on_ground;
    bool is_wedged;  /* it is held between surfaces that are each too steep to stand on */
    bool is_firm;    /* there is ground under its axis, and not only under its rim */
    double support;  /* height above the base of the point that it rests on */
    double sole;     /* the same of the ground under its axis, if that is firm */
    roam_vec3 slope; /* that ground's normal */

    /* Where the world has no floor, a level plane through this point serves as one until a real one turns up. */
    bool has_plane;
    roam_vec3 plane;
} rm_capsule;

/* ---- capsule.c ---- */

/* Slides along whatever is in the way, which also deflects the velocity. On the ground `motion` is level, and the
 * capsule follows stairs and slopes. It grows or shrinks to `stature`, as far as there is room. */
void rm_move_capsule(const rm_walker *walker, rm_capsule *capsule, roam_vec3 motion, double stature);

/* ---- capsule_fit.c ---- */

/* If it overlaps anything, moves it to the nearest place where it fits. Returns false if there is none nearby. */
bool rm_free_capsule(const rm_walker *walker, rm_capsule *capsule);

/* Whether a capsule of full height can stand on a point of the floor, or close beside it. */
bool rm_has_room_on(const rm_walker *walker, roam_vec3 floor);

/* Two level directions at right angles. */
roam_axes rm_axes_about(roam_vec3 up);

/* ---- floors.c ---- */

/* The first floor with room on it, no more than `depth` below a point. */
bool rm_floor_below(const rm_walker *walker, roam_vec3 point, double depth, roam_vec3 *floor);

/* A good place in the bounds to start from, and the direction in which it is most open. */
bool rm_choose_floor(const rm_walker *walker, const roam_box *bounds, roam_axes axes, roam_ray *start);

/* Half of a box's extent along a direction. */
double rm_half_extent(const roam_box *box, roam_vec3 direction);

#endif
