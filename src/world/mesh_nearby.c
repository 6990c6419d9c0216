/* Gathering a neighbourhood, and picking out the leaves of it that a query may touch. */
#include "world/mesh_nearby.h"

#define NEARBY_SPARE 1.3    /* how much wider a ball is gathered than was asked for */
#define NEARBY_BLUR 0x1p-12 /* of its radius: far more than any rounding, in the slices or in the exact tests */

void rm_start_nearby(rm_nearby *nearby, const roam_mesh *mesh) {
    nearby->mesh = mesh;
    nearby->centre = roam_vec(0, 0, 0);
    nearby->radius = 0;
    nearby->is_listed = false;
}

/* `offset` is from the centre. NaN is not held. */
static inline bool holds_ball(const rm_nearby *nearby, roam_vec3 offset, double radius) {
    const double room = nearby->radius - radius;
    return room > 0 && roam_dot(offset, offset) < room * room;
}

/* ---- Gathering ---- */

static inline size_t slice_at(const rm_nearby *nearby, double offset) {
    return (size_t)(int)rm_lesser(rm_greater(offset * nearby->density + RM_NEARBY_SLICES / 2.0, 0),
                                  RM_NEARBY_SLICES - 1);
}

/* Only those where the leaf begins and ends. */
static void mark_slices(rm_nearby *nearby, rm_leaf leaf, size_t place) {
    const rm_bvh *const bvh = &nearby->mesh->triangles;
    rm_lanes low = rm_lanes_all(FLT_MAX), high = rm_lanes_all(-FLT_MAX);
    for (uint32_t i = leaf.first; i < leaf.end; i++) {
        const rm_triangle triangle = rm_triangle_at(&bvh->shapes, rm_bvh_shape(bvh, i));
        for (int k = 0; k < 3; k++) {
            low = rm_lanes_min(low, rm_lanes_load_xyz(triangle.corners[k]));
            high = rm_lanes_max(high, rm_lanes_load_xyz(triangle.corners[k]));
        }
    }
    float lows[4], highs[4];
    rm_lanes_store(lows, low);
    rm_lanes_store(highs, high);
    const double centre[3] = {nearby->centre.x, nearby->centre.y, nearby->centre.z};
    const uint64_t bit = (uint64_t)1 << place % 64;
    for (int axis = 0; axis < 3; axis++) {
        nearby->begun[axis][slice_at(nearby, lows[axis] - centre[axis])].words[place / 64] |= bit;
        nearby->unfinished[axis][slice_at(nearby, highs[axis] - centre[axis])].words[place / 64] |= bit;
    }
}

static inline void join_sets(rm_nearby_set *set, const rm_nearby_set *other) {
    for (int i = 0; i < RM_NEARBY_WORDS; i++) set->words[i] |= other->words[i];
}

static bool list_leaves(rm_nearby *nearby) {
    const rm_bvh *const bvh = &nearby->mesh->triangles;
    const double reach = nearby->radius * (1 + NEARBY_BLUR);
    rm_walk walk;
    rm_walk_ball(&walk, bvh, nearby->centre);
    size_t count = 0;
    for (rm_leaf leaf; rm_walk_next(&walk, reach, &leaf); nearby->leaves[count++] = leaf)
        if (count == RM_NEARBY_LEAVES) return false;

    nearby->density = RM_NEARBY_SLICES / (2 * reach);
    memset(nearby->begun, 0, sizeof nearby->begun);
    memset(nearby->unfinished, 0, sizeof nearby->unfinished);
    rm_sieve sieve;
    rm_sieve_for_point(&sieve, bvh, nearby->centre);
    for (size_t i = 0; i < count; i++) {
        mark_slices(nearby, nearby->leaves[i], i);
        nearby->planes[i] = rm_planes_of_leaf(&sieve, nearby->leaves[i]);
    }
    for (int axis = 0; axis < 3; axis++)
        for (int up = 1, down = RM_NEARBY_SLICES - 2; down >= 0; up++, down--) {
            join_sets(&nearby->begun[axis][up], &nearby->begun[axis][up - 1]);
            join_sets(&nearby->unfinished[axis][down], &nearby->unfinished[axis][down + 1]);
        }
    return true;
}

void rm_gather_nearby(rm_nearby *nearby, roam_vec3 centre, double radius) {
    const roam_mesh *const mesh = nearby->mesh;
    if (!mesh) return;
    centre = roam_minus(centre, mesh->origin);
    if (holds_ball(nearby, roam_minus(centre, nearby->centre), radius) && nearby->radius < 2 * radius) return;
    nearby->centre = centre;
    nearby->radius = NEARBY_SPARE * radius;
    /* Its blur must outweigh rounding where it is, and floats must hold both its radius and its density. */
    const double size = roam_length(centre) + mesh->triangles.shapes.magnitude;
    nearby->is_listed = radius > 0x1p-24 * size + 0x1p-100 && radius < 0x1p100 && list_leaves(nearby);
}

/* ---- Asking ---- */

/* A probe in floats, about the centre. */
typedef struct nearby_probe {
    rm_lanes from, to, reach;
} nearby_probe;

static inline rm_nearby_set leaves_in_box(const rm_nearby *nearby, const nearby_probe *probe) {
    const rm_lanes density = rm_lanes_all((float)nearby->density), middle = rm_lanes_all(RM_NEARBY_SLICES / 2.0F);
    const rm_lanes low = rm_lanes_sub(rm_lanes_min(probe->from, probe->to), probe->reach);
    const rm_lanes high = rm_lanes_add(rm_lanes_max(probe->from, probe->to), probe->reach);
    int32_t first[4], last[4];
    rm_lanes_truncate(first, rm_lanes_add(rm_lanes_mul(low, density), middle));
    rm_lanes_truncate(last, rm_lanes_add(rm_lanes_mul(high, density), middle));
    rm_nearby_set met;
    for (int i = 0; i < RM_NEARBY_WORDS; i++) {
        met.words[i] = UINT64_MAX;
        for (int axis = 0; axis < 3; axis++)
            met.words[i] &= nearby->begun[axis][last[axis]].words[i] & nearby->unfinished[axis][first[axis]].words[i];
    }
    return met;
}

static inline rm_lanes heights_of(const rm_leaf_planes *planes, rm_lanes point) {
    const rm_vectors normals = {rm_lanes_load(planes->normals[0]), rm_lanes_load(planes->normals[1]),
                                rm_lanes_load(planes->normals[2])};
    return rm_vectors_dot(
        normals, (rm_vectors){rm_lanes_spread(point, 0), rm_lanes_spread(point, 1), rm_lanes_spread(point, 2)});
}

static inline bool is_clear_of_planes(const rm_leaf_planes *planes, const nearby_probe *probe) {
    const rm_lanes from = heights_of(planes, probe->from), to = heights_of(planes, probe->to);
    const rm_lanes above = rm_lanes_sub(rm_lanes_min(from, to), rm_lanes_load(planes->high));
    const rm_lanes below = rm_lanes_sub(rm_lanes_load(planes->low), rm_lanes_max(from, to));
    return rm_lanes_below(probe->reach, rm_lanes_max(above, below)) == 0xf;
}

bool rm_list_nearby(const rm_nearby *nearby, const rm_probe *probe, rm_nearby_set *set) {
    if (!nearby->is_listed || !(probe->length < 4 * nearby->radius)) return false;
    const roam_vec3 start = roam_minus(probe->origin, nearby->centre);
    const roam_vec3 end = roam_along(start, probe->direction, probe->length);
    if (!holds_ball(nearby, start, probe->radius) || !holds_ball(nearby, end, probe->radius)) return false;

    const nearby_probe rough = {rm_lanes_of_vec(start), rm_lanes_of_vec(end),
                                rm_lanes_all((float)(probe->radius + nearby->radius * NEARBY_BLUR / 2))};
    *set = leaves_in_box(nearby, &rough);
    for (size_t word = 0; word < RM_NEARBY_WORDS; word++)
        for (uint64_t left = set->words[word]; left; left &= left - 1) {
            const unsigned bit = rm_lowest_bit(left);
            set->words[word] ^= (uint64_t)is_clear_of_planes(&nearby->planes[64 * word + bit], &rough) << bit;
        }
    return true;
}
