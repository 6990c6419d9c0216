/* One stride of a capsule, while it is being tried. Heights are measured from where the base was before it. */
#ifndef ROAM_WORLD_STRIDE_H
#define ROAM_WORLD_STRIDE_H

#include "world/character/capsule.h"

#define RM_STRIDE_ROUNDING 1e-7 /* of the radius */
#define RM_LEVEL_ENOUGH 0.9999  /* the cosine between two directions that count as one */

typedef struct rm_stride {
    const rm_walker *walker;
    rm_capsule from, to;
    double rise, stature;
    double head;  /* height of the head's centre */
    double level; /* of the base, as far as this try has got */
    bool has_ducked;
    roam_vec3 way;            /* the level motion of this try */
    roam_vec3 push;           /* out of its barrier */
    roam_vec3 barrier_before; /* the level normal of the one before */
    double margin;            /* of that push, as a share of the radius */
    bool can_wedge;           /* `wedge` is the lowest that any try could rest on a barrier */
    roam_vec3 wedge;
    bool has_sole; /* there is walkable ground under the axis, where the dropped sphere rests on a slope or an edge */
    double sole;   /* its height */
    roam_vec3 slope;
} rm_stride;

static inline roam_vec3 rm_on_axis(const rm_stride *s, double height) {
    return roam_along(roam_plus(s->from.base, s->way), s->walker->up, height);
}

static inline double rm_height_of(const rm_stride *s, roam_vec3 point) {
    return roam_dot(roam_minus(point, s->from.base), s->walker->up);
}

static inline roam_vec3 rm_away_from(const rm_walker *walker, const roam_hit *hit) {
    return roam_unit(roam_flattened(hit->normal, walker->up));
}

/* How far sideways a sphere must go to sink, or to rise, by `depth` past a plane. */
static inline double rm_way_past_face(const rm_walker *walker, const roam_hit *hit, double depth) {
    const double across = roam_length(roam_flattened(hit->normal, walker->up));
    return depth * fabs(roam_dot(hit->normal, walker->up)) / fmax(across, 0.1);
}

/* ---- foothold.c ---- */

typedef enum rm_ground_kind { RM_GROUND_HOLDS, RM_STEEP_FACE, RM_STEEP_EDGE } rm_ground_kind;

/* Whether what a dropped sphere has met can be stood on. */
rm_ground_kind rm_judge_ground(const rm_stride *s, const roam_hit *contact);

#endif
