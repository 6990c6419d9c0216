/* A triangle is out of a sphere's reach if there is a direction along which the two lie apart. The directions that
 * are tried are only guesses, which a sliver may make wild. But any direction at all gives a true bound. */
#include "world/bvh_sieve.h"

/* With no vector instructions, a sift would cost more than the tests that it saves. */
#define SIEVE_IS_SLOW (RM_LANES_AT_ONCE == 1)

/* Keeps a square from being zero, or too small for a float to hold well. */
#define SIEVE_LEAST_SQUARE 0x1p-120F

static RM_INLINE rm_vectors vectors_minus(rm_vectors a, rm_vectors b) {
    return (rm_vectors){rm_lanes_sub(a.x, b.x), rm_lanes_sub(a.y, b.y), rm_lanes_sub(a.z, b.z)};
}

static RM_INLINE rm_lanes vectors_dot_xy(rm_vectors a, rm_vectors b) {
    return rm_lanes_add(rm_lanes_mul(a.x, b.x), rm_lanes_mul(a.y, b.y));
}

static RM_INLINE rm_vectors vectors_scaled(rm_vectors v, rm_lanes factors) {
    return (rm_vectors){rm_lanes_mul(v.x, factors), rm_lanes_mul(v.y, factors), rm_lanes_mul(v.z, factors)};
}

/* Never less than the truth, nor zero. */
static RM_INLINE rm_lanes vectors_length(rm_vectors v) {
    return rm_lanes_sqrt(rm_lanes_add(rm_vectors_dot(v, v), rm_lanes_all(SIEVE_LEAST_SQUARE)));
}

static RM_INLINE rm_vectors vectors_cross(rm_vectors a, rm_vectors b) {
    return (rm_vectors){rm_lanes_sub(rm_lanes_mul(a.y, b.z), rm_lanes_mul(a.z, b.y)),
                        rm_lanes_sub(rm_lanes_mul(a.z, b.x), rm_lanes_mul(a.x, b.z)),
                        rm_lanes_sub(rm_lanes_mul(a.x, b.y), rm_lanes_mul(a.y, b.x))};
}

static RM_INLINE rm_lanes lanes_up_to(rm_lanes v, rm_lanes most) {
    return rm_lanes_min(rm_lanes_max(v, rm_lanes_all(0)), most);
}

/* A leaf's triangles, in a frame where the sphere starts at the origin and moves up the z axis. */
typedef struct sieve_view {
    rm_vectors corners[3];
    bool moves;
    rm_lanes length, reach;
} sieve_view;

static RM_INLINE rm_vectors cross_of_view(const sieve_view *view) {
    return vectors_cross(vectors_minus(view->corners[0], view->corners[1]),
                         vectors_minus(view->corners[2], view->corners[0]));
}

typedef struct sieve_span {
    rm_lanes low, high;
} sieve_span;

static RM_INLINE sieve_span span_along(const sieve_view *view, rm_vectors way) {
    const rm_lanes a = rm_vectors_dot(way, view->corners[0]), b = rm_vectors_dot(way, view->corners[1]);
    const rm_lanes c = rm_vectors_dot(way, view->corners[2]);
    return (sieve_span){rm_lanes_min(rm_lanes_min(a, b), c), rm_lanes_max(rm_lanes_max(a, b), c)};
}

/* A bit for each triangle that lies apart from all of the sphere's path along a direction, which has any length. */
static RM_INLINE unsigned apart_along(const sieve_view *view, rm_vectors way) {
    const sieve_span span = span_along(view, way);
    const rm_lanes zero = rm_lanes_all(0), end = view->moves ? rm_lanes_mul(way.z, view->length) : zero;
    const rm_lanes ahead = rm_lanes_sub(span.low, rm_lanes_max(end, zero));
    const rm_lanes behind = rm_lanes_sub(rm_lanes_min(end, zero), span.high);
    return rm_lanes_below(rm_lanes_mul(view->reach, vectors_length(way)), rm_lanes_max(ahead, behind));
}

/* How far three numbers all lie outside the range from 0 to `end`. */
static RM_INLINE rm_lanes gap_to_range(rm_lanes a, rm_lanes b, rm_lanes c, rm_lanes end) {
    const rm_lanes above = rm_lanes_sub(rm_lanes_min(rm_lanes_min(a, b), c), end);
    return rm_lanes_max(above, rm_lanes_abs(rm_lanes_min(rm_lanes_max(rm_lanes_max(a, b), c), rm_lanes_all(0))));
}

/* A bit for each triangle whose box is out of reach. */
static RM_INLINE unsigned apart_by_box(const sieve_view *view) {
    const rm_vectors a = view->corners[0], b = view->corners[1], c = view->corners[2];
    const rm_lanes zero = rm_lanes_all(0);
    const rm_vectors gaps = {gap_to_range(a.x, b.x, c.x, zero), gap_to_range(a.y, b.y, c.y, zero),
                             gap_to_range(a.z, b.z, c.z, view->length)};
    return rm_lanes_below(rm_lanes_mul(view->reach, view->reach), rm_vectors_dot(gaps, gaps));
}

/* The shortest way from the path to an edge. */
static RM_INLINE rm_vectors way_from_path(const sieve_view *view, rm_vectors start, rm_vectors end) {
    const rm_vectors back = vectors_minus(start, end);
    const rm_lanes one = rm_lanes_all(1), inward = vectors_dot_xy(start, back);
    const rm_lanes sideways = rm_lanes_add(vectors_dot_xy(back, back), rm_lanes_all(SIEVE_LEAST_SQUARE));
    if (view->moves) {
        const rm_lanes passing = rm_lanes_mul(back.z, lanes_up_to(rm_lanes_div(inward, sideways), one));
        start.z = rm_lanes_sub(start.z, lanes_up_to(rm_lanes_sub(start.z, passing), view->length));
    }
    const rm_lanes along = rm_lanes_add(inward, rm_lanes_mul(start.z, back.z));
    const rm_lanes share = lanes_up_to(rm_lanes_div(along, rm_lanes_add(sideways, rm_lanes_mul(back.z, back.z))), one);
    return vectors_minus(start, vectors_scaled(back, share));
}

static RM_INLINE rm_vectors shorter_ways(rm_vectors a, rm_vectors b) {
    const rm_lanes of_a = rm_vectors_dot(a, a), of_b = rm_vectors_dot(b, b);
    return (rm_vectors){rm_lanes_if_below(of_a, of_b, a.x, b.x), rm_lanes_if_below(of_a, of_b, a.y, b.y),
                        rm_lanes_if_below(of_a, of_b, a.z, b.z)};
}

/* The cheapest test comes first. The other two miss nothing, as a triangle comes nearest to the path either with its
 * face or with an edge. */
static RM_INLINE unsigned sift_view(const sieve_view *view, rm_leaf leaf) {
    unsigned kept = rm_whole_leaf(leaf) & ~apart_by_box(view);
    if (kept) kept &= ~apart_along(view, cross_of_view(view));
    if (!kept) return 0;
    const rm_vectors a = view->corners[0], b = view->corners[1], c = view->corners[2];
    const rm_vectors way = shorter_ways(way_from_path(view, a, b), way_from_path(view, b, c));
    return kept & ~apart_along(view, shorter_ways(way, way_from_path(view, c, a)));
}

static RM_INLINE sieve_view view_of_leaf(const rm_sieve *sieve, rm_leaf leaf, double radius) {
    sieve_view view = {.reach = rm_lanes_all((float)(rm_lesser(radius, sieve->span) + sieve->error))};
    rm_lanes xyz[3][3];
    rm_load_leaf(sieve->bvh, leaf, xyz);
    for (int k = 0; k < 3; k++)
        view.corners[k] = vectors_minus((rm_vectors){xyz[k][0], xyz[k][1], xyz[k][2]}, sieve->origin);
    return view;
}

unsigned rm_sift_for_point(const rm_sieve *sieve, rm_leaf leaf, double radius) {
    if (SIEVE_IS_SLOW || sieve->is_open) return rm_whole_leaf(leaf);
    const sieve_view view = view_of_leaf(sieve, leaf, radius);
    return sift_view(&view, leaf);
}

rm_leaf_planes rm_planes_of_leaf(const rm_sieve *sieve, rm_leaf leaf) {
    rm_leaf_planes planes = {.low = {0}};
    if (SIEVE_IS_SLOW || sieve->is_open) return planes;
    const sieve_view view = view_of_leaf(sieve, leaf, 0);
    const rm_vectors cross = cross_of_view(&view);
    const rm_vectors normals = vectors_scaled(cross, rm_lanes_div(rm_lanes_all(1), vectors_length(cross)));
    const sieve_span span = span_along(&view, normals);
    rm_lanes_store(planes.normals[0], normals.x);
    rm_lanes_store(planes.normals[1], normals.y);
    rm_lanes_store(planes.normals[2], normals.z);
    rm_lanes_store(planes.low, rm_lanes_sub(span.low, view.reach));
    rm_lanes_store(planes.high, rm_lanes_add(span.high, view.reach));
    return planes;
}

unsigned rm_sift_for_sweep(const rm_sweep_sieve *sieve, rm_leaf leaf, double length) {
    if (SIEVE_IS_SLOW || sieve->start.is_open) return rm_whole_leaf(leaf);
    sieve_view view = view_of_leaf(&sieve->start, leaf, sieve->radius);
    for (int k = 0; k < 3; k++) {
        const rm_vectors corner = view.corners[k];
        view.corners[k] = (rm_vectors){rm_vectors_dot(corner, sieve->axes[0]), rm_vectors_dot(corner, sieve->axes[1]),
                                       rm_vectors_dot(corner, sieve->axes[2])};
    }
    view.moves = true;
    view.length = rm_lanes_all((float)rm_lesser(length, sieve->start.span));
    return sift_view(&view, leaf);
}
