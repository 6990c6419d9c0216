#include "support/mesh_samples.h"

#include "support/check.h"

#include <stdlib.h>
#include <string.h>

typedef struct sampler {
    uint64_t seed;
    double size;
    roam_vec3 middle;
} sampler;

static void place(const sampler *s, float *xyz, size_t index, roam_vec3 unit) {
    const roam_vec3 at = roam_along(s->middle, unit, s->size);
    memcpy(xyz + 3 * index, (float[]){(float)at.x, (float)at.y, (float)at.z}, 3 * sizeof(float));
}

static roam_vec3 anywhere(sampler *s, double reach) {
    const roam_vec3 direction = random_direction(&s->seed);
    return roam_scaled(direction, reach * cbrt(random_in(&s->seed, 0, 1)));
}

static roam_vec3 grid_vertex(sampler *s, sample_kind kind, uint32_t column, uint32_t row, uint32_t cells) {
    const double u = (double)column / cells, v = (double)row / cells, lump = random_in(&s->seed, -0.2, 0.2) / cells;
    if (kind == SAMPLE_TERRAIN) return roam_vec(2 * u - 1, 0.1 * sin(5 * u) * cos(4 * v) + lump, 2 * v - 1);
    if (row == 0 || row == cells) return roam_vec(0, row == 0 ? 0.8 : -0.8, 0);
    const double ring = sin(ROAM_PI * v), angle = 2 * ROAM_PI * u;
    return roam_scaled(roam_vec(ring * cos(angle), cos(ROAM_PI * v), ring * sin(angle)), 0.8 + lump);
}

static void shuffle_triangles(sampler *s, uint32_t *indices, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const size_t other = (size_t)random_in(&s->seed, 0, (double)i);
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t kept = indices[3 * i + corner];
            indices[3 * i + corner] = indices[3 * other + corner];
            indices[3 * other + corner] = kept;
        }
    }
}

static void make_grid(sampler *s, sample_kind kind, size_t count, roam_mesh_data *data) {
    const uint32_t cells = (uint32_t)fmax(sqrt((double)count / 2), 3), width = cells + (kind == SAMPLE_TERRAIN);
    data->vertex_count = width * (cells + 1);
    data->triangle_count = 2 * cells * cells;
    float *const vertices = malloc(3 * data->vertex_count * sizeof *vertices);
    uint32_t *const indices = calloc(3 * data->triangle_count, sizeof *indices);
    for (uint32_t i = 0; i < data->vertex_count; i++)
        place(s, vertices, i, grid_vertex(s, kind, i % width, i / width, cells));
    for (uint32_t quad = 0; quad < cells * cells; quad++) {
        const uint32_t row = quad / cells * width, a = row + quad % cells, b = row + (quad % cells + 1) % width;
        memcpy(indices + 6 * quad, (uint32_t[]){a, a + width, b + width, a, b + width, b}, 6 * sizeof *indices);
    }
    if (kind == SAMPLE_SHUFFLED) shuffle_triangles(s, indices, data->triangle_count);
    data->vertices = vertices;
    data->indices = indices;
}

/* Changes the corners of the previous triangle into the next one's. */
static void next_loose_triangle(sampler *s, sample_kind kind, size_t index, size_t count, roam_vec3 corners[3]) {
    const double share = (double)index / (double)count;
    if (kind == SAMPLE_FLAWED && index % 100 >= 50) return;
    const double scale = kind == SAMPLE_NESTED ? exp2(-110 * share) : 1;
    const double spread = kind == SAMPLE_SOUP ? 0.3 * exp2(random_in(&s->seed, -5, 0)) : 0.2;
    const roam_vec3 centre = kind == SAMPLE_NESTED ? roam_vec(0.5, 0.5, 0.5) : anywhere(s, 0.7);
    for (int i = 0; i < 3; i++) corners[i] = roam_scaled(roam_plus(centre, anywhere(s, spread)), scale);
    if (kind == SAMPLE_NEEDLES) {
        corners[1] = anywhere(s, 0.9);
        corners[2] = roam_plus(corners[1], anywhere(s, 1e-3));
    }
    if (kind == SAMPLE_FLAWED && index % 3 < 2) corners[2] = corners[1];
    if (kind == SAMPLE_FLAWED && index % 3 < 1) corners[0] = corners[1];
}

static void make_loose(sampler *s, sample_kind kind, size_t count, roam_mesh_data *data) {
    float *const vertices = malloc(9 * count * sizeof *vertices);
    uint8_t *const masks = kind == SAMPLE_SOUP ? malloc(count) : NULL;
    roam_vec3 corners[3] = {{0, 0, 0}};
    for (size_t i = 0; i < count; i++) {
        next_loose_triangle(s, kind, i, count, corners);
        for (size_t corner = 0; corner < 3; corner++) place(s, vertices, 3 * i + corner, corners[corner]);
        if (masks) masks[i] = (uint8_t)(7 - i % 8);
    }
    data->vertices = vertices;
    data->vertex_count = 3 * count;
    data->triangle_count = count;
    data->masks = masks;
}

roam_mesh_data make_sample(sample_kind kind, size_t count, double size, roam_vec3 middle) {
    sampler s = {count * SAMPLE_KINDS + kind, size, middle};
    roam_mesh_data data = {.size = sizeof data};
    if (kind <= SAMPLE_SHUFFLED)
        make_grid(&s, kind, count, &data);
    else if (kind != SAMPLE_CLOUD)
        make_loose(&s, kind, count, &data);
    if (kind == SAMPLE_SOUP || kind == SAMPLE_CLOUD) {
        float *const points = malloc(3 * count * sizeof *points);
        for (size_t i = 0; i < count; i++) place(&s, points, i, anywhere(&s, 1));
        data.points = points;
        data.point_count = count;
    }
    return data;
}

void free_sample(const roam_mesh_data *data) {
    free((void *)data->vertices);
    free((void *)data->indices);
    free((void *)data->points);
    free((void *)data->masks);
}

roam_vec3 sample_corner(const roam_mesh_data *data, size_t triangle, size_t corner) {
    const size_t vertex = data->indices ? data->indices[3 * triangle + corner] : 3 * triangle + corner;
    const float *const xyz = data->vertices + 3 * vertex;
    return roam_plus(data->origin, roam_vec(xyz[0], xyz[1], xyz[2]));
}
