#include "support/judge.h"

#include <roam/math.h>
#include <stdlib.h>

#define CELL_SIZE 1.0

enum { CELLS_ACROSS = 128 }; /* the grid is level, and wraps round */

typedef struct facet {
    roam_vec3 corners[3];
    roam_box box;
} facet;

struct judge {
    facet *facets;
    size_t count;
    size_t starts[CELLS_ACROSS * CELLS_ACROSS + 1];
    uint32_t *members;
};

static roam_box box_about(roam_vec3 a, roam_vec3 b, roam_vec3 c, double margin) {
    const roam_vec3 low = {fmin(a.x, fmin(b.x, c.x)), fmin(a.y, fmin(b.y, c.y)), fmin(a.z, fmin(b.z, c.z))};
    const roam_vec3 high = {fmax(a.x, fmax(b.x, c.x)), fmax(a.y, fmax(b.y, c.y)), fmax(a.z, fmax(b.z, c.z))};
    return (roam_box){roam_along(low, roam_vec(1, 1, 1), -margin), roam_along(high, roam_vec(1, 1, 1), margin)};
}

static bool boxes_meet(const roam_box *a, const roam_box *b) {
    return a->low.y <= b->high.y && b->low.y <= a->high.y && a->low.x <= b->high.x && b->low.x <= a->high.x &&
           a->low.z <= b->high.z && b->low.z <= a->high.z;
}

/* ---- The grid ---- */

typedef struct cell_range {
    size_t x, z, across, count;
} cell_range;

static cell_range cells_under(const roam_box *box) {
    const double x = floor(box->low.x / CELL_SIZE), z = floor(box->low.z / CELL_SIZE);
    const size_t across = (size_t)fmin(floor(box->high.x / CELL_SIZE) - x + 1, CELLS_ACROSS);
    const size_t along = (size_t)fmin(floor(box->high.z / CELL_SIZE) - z + 1, CELLS_ACROSS);
    return (cell_range){(size_t)(int64_t)x, (size_t)(int64_t)z, across, across * along};
}

static size_t cell_at(const cell_range *range, size_t index) {
    return (range->x + index % range->across) % CELLS_ACROSS * CELLS_ACROSS +
           (range->z + index / range->across) % CELLS_ACROSS;
}

static bool fill_cells(judge *world) {
    const size_t cells = (size_t)CELLS_ACROSS * CELLS_ACROSS;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < world->count; i++) {
            const cell_range range = cells_under(&world->facets[i].box);
            for (size_t k = 0; k < range.count; k++) {
                size_t *start = &world->starts[cell_at(&range, k)];
                if (world->members)
                    world->members[--*start] = i;
                else
                    ++*start;
            }
        }
        if (pass > 0) break;
        for (size_t cell = 1; cell <= cells; cell++) world->starts[cell] += world->starts[cell - 1];
        world->members = calloc(world->starts[cells] + 1, sizeof *world->members);
        if (!world->members) return false;
    }
    return true;
}

judge *judge_create(const roam_mesh_data *data) {
    judge *world = calloc(1, sizeof *world);
    if (world) world->facets = calloc(data->triangle_count + 1, sizeof *world->facets);
    for (size_t i = 0; world && world->facets && i < data->triangle_count; i++) {
        if (data->masks && !(data->masks[i] & ROAM_MASK_BODY)) continue;
        facet *next = &world->facets[world->count++];
        for (size_t k = 0; k < 3; k++) {
            const float *v = data->vertices + 3 * (data->indices ? data->indices[3 * i + k] : 3 * i + k);
            next->corners[k] = roam_plus(data->origin, roam_vec(v[0], v[1], v[2]));
        }
        next->box = box_about(next->corners[0], next->corners[1], next->corners[2], 0);
    }
    if (world && world->facets && fill_cells(world)) return world;
    judge_destroy(world);
    return NULL;
}

void judge_destroy(judge *world) {
    if (!world) return;
    free(world->facets);
    free(world->members);
    free(world);
}

/* ---- Distances ---- */

static double gap_to_segment(roam_vec3 point, roam_vec3 a, roam_vec3 b) {
    const roam_vec3 way = roam_minus(b, a);
    const double share = roam_is_zero(way) ? 0 : roam_dot(roam_minus(point, a), way) / roam_dot(way, way);
    return roam_distance(point, roam_along(a, way, roam_clamp(share, 0, 1)));
}

/* The least is at an end of one of them, or where their lines come closest. */
static double gap_between_segments(roam_vec3 p, roam_vec3 q, roam_vec3 a, roam_vec3 b) {
    const roam_vec3 way = roam_minus(q, p), edge = roam_minus(b, a), across = roam_cross(way, edge);
    const double share =
        roam_is_zero(across) ? 0 : roam_dot(roam_cross(roam_minus(a, p), edge), across) / roam_dot(across, across);
    const double at_ends = fmin(fmin(gap_to_segment(p, a, b), gap_to_segment(q, a, b)), gap_to_segment(a, p, q));
    return fmin(at_ends, gap_to_segment(roam_along(p, way, roam_clamp(share, 0, 1)), a, b));
}

static roam_vec3 normal_of(const facet *face) {
    const roam_vec3 *c = face->corners;
    return roam_unit(roam_cross(roam_minus(c[1], c[0]), roam_minus(c[2], c[0])));
}

static bool is_over(const facet *face, roam_vec3 normal, roam_vec3 point) {
    for (int i = 0; i < 3; i++) {
        const roam_vec3 a = face->corners[i], b = face->corners[(i + 1) % 3];
        if (roam_dot(roam_cross(roam_minus(b, a), roam_minus(point, a)), normal) < 0) return false;
    }
    return !roam_is_zero(normal);
}

static double gap_to_facet(const facet *face, roam_vec3 from, roam_vec3 to, double limit) {
    const roam_vec3 normal = normal_of(face), *c = face->corners;
    const double first = roam_dot(roam_minus(from, c[0]), normal), last = roam_dot(roam_minus(to, c[0]), normal);
    if (first * last > 0 && fmin(fabs(first), fabs(last)) >= limit) return limit;
    if (first * last < 0 && is_over(face, normal, roam_lerp(from, to, first / (first - last)))) return 0;
    if (is_over(face, normal, from)) limit = fmin(limit, fabs(first));
    if (is_over(face, normal, to)) limit = fmin(limit, fabs(last));
    for (int i = 0; i < 3; i++) limit = fmin(limit, gap_between_segments(from, to, c[i], c[(i + 1) % 3]));
    return limit;
}

double judge_gap(const judge *world, roam_vec3 from, roam_vec3 to, double limit) {
    const roam_box box = box_about(from, to, to, limit);
    const cell_range range = cells_under(&box);
    for (size_t k = 0; k < range.count && limit > 0; k++) {
        const size_t cell = cell_at(&range, k);
        for (size_t i = world->starts[cell]; i < world->starts[cell + 1]; i++) {
            const facet *face = &world->facets[world->members[i]];
            if (boxes_meet(&face->box, &box)) limit = gap_to_facet(face, from, to, limit);
        }
    }
    return limit;
}

bool judge_floor(const judge *world, double share, roam_vec3 *point) {
    if (world->count == 0) return false;
    const facet *face = &world->facets[(size_t)(share * (double)(world->count - 1))];
    *point = roam_scaled(roam_plus(roam_plus(face->corners[0], face->corners[1]), face->corners[2]), 1.0 / 3);
    return fabs(normal_of(face).y) > 0.8;
}
