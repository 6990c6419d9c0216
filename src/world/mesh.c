/* Checking a host's arrays, and making a mesh of them. */
#include "world/mesh.h"

#include "base/memory.h"
#include "base/text.h"

/* As everywhere in roam. */
static const float largest_mesh_coordinate = 1e30F;

static int32_t check_mesh_counts(const roam_mesh_data *data, roam_problem *problem) {
    if (data->triangle_count > ROAM_MESH_LIMIT || data->point_count > ROAM_MESH_LIMIT)
        return rm_fail(problem, ROAM_ERROR_MEMORY, 0, "a mesh holds at most %d triangles, and as many points",
                       (int)ROAM_MESH_LIMIT);
    if (data->vertex_count > UINT32_MAX / 2)
        return rm_fail(problem, ROAM_ERROR_MEMORY, 0, "a mesh holds at most %d vertices", (int)(UINT32_MAX / 2));
    if (data->vertex_count > 0 && !data->vertices)
        return rm_fail(problem, ROAM_ERROR_VALUE, 0, "vertex_count is %d, but vertices is NULL",
                       (int)data->vertex_count);
    if (data->point_count > 0 && !data->points)
        return rm_fail(problem, ROAM_ERROR_VALUE, 0, "point_count is %d, but points is NULL", (int)data->point_count);
    if (!data->indices && data->vertex_count / 3 < data->triangle_count)
        return rm_fail(problem, ROAM_ERROR_VALUE, 0, "with no indices, %d triangles need %d vertices, but there are %d",
                       (int)data->triangle_count, (int)(3 * data->triangle_count), (int)data->vertex_count);
    return 0;
}

/* This and the next have no early exit, so that compilers vectorise them. */
static uint32_t largest_vertex_index(const uint32_t *indices, size_t count) {
    uint32_t largest = 0;
    for (size_t i = 0; i < count; i++) largest = indices[i] > largest ? indices[i] : largest;
    return largest;
}

/* Without their signs, floats are in the same order as their bits, and NaN comes last. */
static float largest_coordinate(const float *xyz, size_t count) {
    int32_t largest = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        int32_t bits;
        memcpy(&bits, &xyz[i], sizeof bits);
        bits &= INT32_MAX;
        largest = bits > largest ? bits : largest;
    }
    float value;
    memcpy(&value, &largest, sizeof value);
    return value;
}

static int32_t check_mesh_indices(const roam_mesh_data *data, roam_problem *problem) {
    if (!data->indices || data->triangle_count == 0) return 0;
    if (largest_vertex_index(data->indices, 3 * data->triangle_count) < data->vertex_count) return 0;
    size_t bad = 0;
    while (data->indices[bad] < data->vertex_count) bad++;
    return rm_fail(problem, ROAM_ERROR_VALUE, 0, "triangle %d uses vertex %g, but there are %d vertices",
                   (int)(bad / 3), (double)data->indices[bad], (int)data->vertex_count);
}

/* Also finds their magnitude. */
static int32_t check_mesh_coordinates(rm_shapes *shapes, size_t count, roam_problem *problem) {
    shapes->magnitude = largest_coordinate(shapes->vertices, count);
    if (shapes->magnitude <= largest_mesh_coordinate) return 0;
    size_t bad = 0;
    while (fabsf(shapes->vertices[bad]) <= largest_mesh_coordinate) bad++;
    return rm_fail(problem, ROAM_ERROR_VALUE, 0, "%s %d is not finite, or is beyond 1e30",
                   shapes->are_points ? "point" : "vertex", (int)(bad / 3));
}

static int32_t check_mesh_data(const roam_mesh_data *data, roam_problem *problem) {
    if (!data) return rm_fail(problem, ROAM_ERROR_VALUE, 0, "the mesh's data is NULL");
    if (data->size < sizeof *data)
        return rm_fail(problem, ROAM_ERROR_VALUE, 0, "set the size of the mesh's data to sizeof(roam_mesh_data)");
    if (!(roam_length(data->origin) <= largest_mesh_coordinate))
        return rm_fail(problem, ROAM_ERROR_VALUE, 0, "the mesh's origin is not finite, or is beyond 1e30");
    const int32_t status = check_mesh_counts(data, problem);
    return status < 0 ? status : check_mesh_indices(data, problem);
}

/* A far stray must not blur the sweeps among the rest. Only a vast mesh is worth measuring for that. */
static double widest_triangle(const rm_shapes *shapes) {
    if (shapes->magnitude < 0x1p24F) return 2 * shapes->magnitude;
    float widest = 0;
    for (uint32_t i = 0; i < shapes->count; i++) {
        const rm_triangle triangle = rm_triangle_at(shapes, i);
        for (int k = 0; k < 9; k++)
            widest = fmaxf(widest, fabsf(triangle.corners[k / 3][k % 3] - triangle.corners[(k / 3 + 1) % 3][k % 3]));
    }
    return widest;
}

roam_mesh *roam_mesh_create(const roam_mesh_data *data, const roam_allocator *allocator, roam_problem *problem) {
    roam_allocator chosen;
    if (!rm_choose_allocator(allocator, &chosen)) {
        rm_fail(problem, ROAM_ERROR_VALUE, 0, "the allocator needs its size, allocate and release");
        return NULL;
    }
    if (check_mesh_data(data, problem) < 0) return NULL;
    rm_shapes triangles = {
        .vertices = data->vertices, .indices = data->indices, .count = (uint32_t)data->triangle_count};
    rm_shapes points = {.vertices = data->points, .count = (uint32_t)data->point_count, .are_points = true};
    if (check_mesh_coordinates(&triangles, data->vertex_count, problem) < 0) return NULL;
    if (check_mesh_coordinates(&points, data->point_count, problem) < 0) return NULL;

    roam_mesh *const mesh = rm_allocate(&chosen, 1, sizeof *mesh);
    if (mesh) {
        *mesh = (roam_mesh){
            .allocator = chosen, .origin = data->origin, .masks = data->masks, .widest = widest_triangle(&triangles)};
        if (rm_bvh_build(&mesh->triangles, &triangles, &chosen) && rm_bvh_build(&mesh->points, &points, &chosen))
            return mesh;
    }
    roam_mesh_destroy(mesh);
    rm_fail(problem, ROAM_ERROR_MEMORY, 0, "out of memory for a mesh of %d triangles and %d points",
            (int)triangles.count, (int)points.count);
    return NULL;
}

void roam_mesh_destroy(roam_mesh *mesh) {
    if (!mesh) return;
    const roam_allocator allocator = mesh->allocator;
    rm_bvh_release(&mesh->triangles, &allocator);
    rm_bvh_release(&mesh->points, &allocator);
    rm_release(&allocator, mesh);
}

bool roam_mesh_bounds(const roam_mesh *mesh, roam_box *bounds) {
    if (!mesh || (mesh->triangles.shapes.count == 0 && mesh->points.shapes.count == 0)) return false;
    const roam_box a = mesh->triangles.bounds, b = mesh->points.bounds;
    const roam_vec3 low = {fmin(a.low.x, b.low.x), fmin(a.low.y, b.low.y), fmin(a.low.z, b.low.z)};
    const roam_vec3 high = {fmax(a.high.x, b.high.x), fmax(a.high.y, b.high.y), fmax(a.high.z, b.high.z)};
    *bounds = (roam_box){roam_plus(mesh->origin, low), roam_plus(mesh->origin, high)};
    return true;
}
