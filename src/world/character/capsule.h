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
    bool is_settled; /* it has stood still on this ground for a stride */
    bool is_firm;    /* there is ground under its axis, and not only under its rim */
    bool has_plane;
    double support;  /* height above the base of the point that it rests on */
    double sole;     /* the same of the ground under its axis, if that is firm */
    roam_vec3 slope; /* that ground's normal */

    /* Where the world has no floor, a level plane through this point serves as one until a real one turns up. */
    roam_vec3 plane;
} rm_capsule;

static inline bool rm_is_walkable(const rm_walker *walker, const roam_hit *hit) {
    return roam_dot(hit->normal, walker->up) >= walker->steepest;
}

static inline double rm_steepest_gradient(const rm_walker *walker) {
    return sqrt(1 - walker->steepest * walker->steepest) / walker->steepest;
}

/* How far a plane with the normal `slope` rises over a level way. */
static inline double rm_rise_along(roam_vec3 way, roam_vec3 slope, roam_vec3 up) {
    return -roam_dot(way, roam_minus(slope, up)) / roam_dot(slope, up);
}

static inline bool rm_is_ray_open(const rm_walker *walker, roam_vec3 from, roam_vec3 direction, double length) {
    roam_hit hit;
    return !walker->cast(walker->user, from, roam_along(from, direction, length), 0, &hit);
}

/* ---- capsule.c ---- */

/* Slides along whatever is in the way, which also deflects the velocity. On the ground `motion` is level, and the
 * capsule follows stairs and slopes. It grows or shrinks to `stature`, as far as there is room. */
void rm_move_capsule(const rm_walker *walker, rm_capsule *capsule, roam_vec3 motion, double stature);

/* ---- capsule_fit.c ---- */

/* If it overlaps anything, moves it to the nearest place where it fits. Returns false if there is none nearby. */
bool rm_free_capsule(const rm_walker *walker, rm_capsule *capsule);

/* Whether a capsule of full height can stand on a point of the floor, or close beside it. */
bool rm_has_room_on(const rm_walker *walker, roam_vec3 floor);

/* Stands a capsule at `base`, or a little above or below it, if there is room there even crouched. */
bool rm_fit_capsule_at(const rm_walker *walker, roam_vec3 base, rm_capsule *capsule);

/* Any surface that a sphere overlaps. */
bool rm_find_overlap(const rm_walker *walker, roam_vec3 centre, double radius, roam_hit *hit);

/* Two level directions at right angles. */
roam_axes rm_axes_about(roam_vec3 up);

/* ---- capsule_shove.c ---- */

/* Lets surfaces that have come a little way into it, by less than its radius, push it out: aside, up, or into a crouch.
 * Returns false if they leave it no room. */
bool rm_shove_capsule(const rm_walker *walker, rm_capsule *capsule);

/* ---- stairs.c ---- */

/* Whether what lies `ahead` of an edge is a slope or a stair, and not a mere rib on a cliff. */
bool rm_is_tread(const rm_walker *walker, roam_vec3 edge, roam_vec3 ahead);

/* Whether the ground that a downward ray hit goes on `back` from there too far to be a rib. */
bool rm_is_broad(const rm_walker *walker, const roam_hit *floor, roam_vec3 back);

/* How far the slope or the stairs that a capsule is climbing go on rising over a level way. It is 0 on the level and
 * downhill, and for a single step. */
double rm_rise_ahead(const rm_walker *walker, const rm_capsule *capsule, roam_vec3 way);

/* ---- floors.c ---- */

/* The first floor with room on it, no more than `depth` below a point. */
bool rm_floor_below(const rm_walker *walker, roam_vec3 point, double depth, roam_vec3 *floor);

/* Whether a floor is the inside of a closed solid, no wider than `reach`, that the eye is outside of. */
bool rm_is_shut_away(const rm_walker *walker, roam_axes axes, roam_vec3 floor, roam_vec3 eye, double reach);

/* A good place in the bounds to start from, and the direction in which it is most open. */
bool rm_choose_floor(const rm_walker *walker, const roam_box *bounds, roam_axes axes, roam_ray *start);

/* The same, a column at a time. `best` starts at -1, and is the appeal of `start` once it has found one. */
enum { RM_FLOOR_COLUMNS = 160 };
void rm_try_floor_column(const rm_walker *walker, const roam_box *bounds, roam_axes axes, int32_t column, double *best,
                         roam_ray *start);

/* Half of a box's extent along a direction. */
double rm_half_extent(const roam_box *box, roam_vec3 direction);

#endif
