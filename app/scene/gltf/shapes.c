#include "scene/gltf/shapes.h"

#include "scene/box.h"
#include "scene/cloud/cloud.h"
#include "scene/gltf/nodes.h"
#include "scene/gltf/vertices.h"
#include "scene/matrix.h"
#include "scene/readers.h"

/* In the order that the scene needs: the vertices that move are one run, and the ends of lines are the last points. */
typedef enum pass { STILL_TRIANGLES, MOVING_TRIANGLES, POINTS, LINES, PASSES } pass;

enum { BATCH = 1024, SHAPES_BETWEEN_REPORTS = 1 << 16 };

typedef struct copying {
    gltf_file *file;
    const scene_matrix *frames, *joints; /* at rest */
    gltf_size size;
    int64_t shapes_unreported, points_left_out;

    /* For each vertex of a primitive, one more than its index in the scene. Primitives may share a great array and use
     * little of it, so a vertex is added when a corner first names it. Entries from earlier copies are lower. */
    uint32_t *added;
} copying;

static bool check_corners(const gltf_copy *copy, const uint32_t *corners, uint32_t count) {
    const uint32_t vertex_count = copy->primitive->positions.count;
    for (uint32_t i = 0; i < count; i++)
        if (corners[i] >= vertex_count)
            return source_fail(copy->file->from, "mesh %u uses vertex %u, and has only %u",
                               copy->placement->mesh->index, corners[i], vertex_count);
    return true;
}

static void report_progress(copying *job, uint32_t shapes) {
    job->shapes_unreported += shapes;
    if (job->shapes_unreported < SHAPES_BETWEEN_REPORTS) return;
    const scene *const model = job->file->model;
    const double done = (double)model->triangle_count + model->vertices.count + model->points.count;
    source_report_progress(job->file->from, 0.6 + 0.35 * done / (job->size.triangles + job->size.vertices));
    job->shapes_unreported = 0;
}

/* The copy's vertices in the scene begin at `first_vertex`. */
static void add_triangles(copying *job, const gltf_copy *copy, uint32_t *corners, uint32_t count,
                          uint32_t first_vertex) {
    for (uint32_t i = 0; i < 3 * count; i++) {
        uint32_t *const added = &job->added[corners[i]];
        if (*added <= first_vertex) *added = gltf_add_vertex(copy, corners[i]) + 1;
        corners[i] = *added - 1;
    }
    const size_t second = copy->is_mirrored ? 2 : 1;
    for (const uint32_t *at = corners; at < corners + 3 * count; at += 3)
        scene_add_triangle(job->file->model, at[0], at[second], at[3 - second]);
}

static void add_copy(copying *job, const gltf_copy *copy) {
    scene *const model = job->file->model;
    const uint32_t total = gltf_shape_count(copy->primitive), each = gltf_corners_each(copy->primitive);
    const uint32_t first_vertex = model->vertices.count;
    uint32_t corners[3 * BATCH];
    for (uint32_t done = 0; done < total && gltf_goes_on(job->file); done += BATCH) {
        const uint32_t count = total - done < BATCH ? total - done : BATCH;
        gltf_read_corners(copy->primitive, done, count, corners);
        if (!check_corners(copy, corners, each * count)) return;
        if (each == 3)
            add_triangles(job, copy, corners, count, first_vertex);
        else
            for (uint32_t i = 0; i < each * count; i++) job->points_left_out += !gltf_add_point(copy, corners[i]);
        if (each == 2) model->line_count += count;
        report_progress(job, count);
    }
}

static pass pass_of(const scene *model, const gltf_placement *placement, const gltf_primitive *primitive) {
    if (primitive->mode < GLTF_TRIANGLES) return primitive->mode == GLTF_POINTS ? POINTS : LINES;
    const bool moves = model->nodes[placement->node].moves || placement->weight_nodes != SCENE_NONE ||
                       (placement->skin && primitive->influence_count > 0);
    return moves ? MOVING_TRIANGLES : STILL_TRIANGLES;
}

/* All the instances of a primitive make one part. */
static void add_primitive(copying *job, const gltf_placement *placement, const gltf_primitive *primitive, pass kind) {
    scene *const model = job->file->model;
    const bool moves = kind == MOVING_TRIANGLES;
    const int64_t own_joint = moves ? (int64_t)scene_add_joint(model, placement->node, matrix_identity()) : SCENE_NONE;
    const uint32_t flags =
        (moves ? SCENE_PART_MOVES : 0U) | (placement->weight_nodes != SCENE_NONE ? SCENE_PART_MORPHS : 0U);
    if (kind < POINTS)
        scene_begin_part(model, placement->mesh->name.text, placement->node, primitive->material->in_scene, flags);
    for (uint32_t i = 0; i < placement->instance_count && gltf_goes_on(job->file); i++) {
        gltf_copy copy = gltf_copy_of(job->file, placement, primitive, i, &job->frames[placement->node], job->joints);
        copy.own_joint = own_joint;
        add_copy(job, &copy);
    }
}

static void add_pass(copying *job, pass kind) {
    const gltf_file *const file = job->file;
    for (uint32_t i = 0; i < file->shown_count && gltf_goes_on(file); i++) {
        const gltf_placement *const placement = file->open_nodes[file->shown[i]].placement;
        for (uint32_t k = 0; k < placement->mesh->primitive_count && placement->instance_count > 0; k++)
            if (pass_of(file->model, placement, &placement->mesh->primitives[k]) == kind)
                add_primitive(job, placement, &placement->mesh->primitives[k], kind);
    }
}

static uint32_t most_vertices(const gltf_file *file) {
    uint32_t most = 0;
    for (const gltf_mesh *mesh = file->open_meshes; mesh < file->open_meshes + file->meshes.count; mesh++)
        for (uint32_t i = 0; i < mesh->primitive_count; i++)
            if (mesh->primitives[i].positions.count > most) most = mesh->primitives[i].positions.count;
    return most;
}

/* Scales that are in range one by one may multiply out of it. */
static bool check_frames(const gltf_file *file, const scene_matrix *frames) {
    for (uint32_t i = 0; i < file->nodes.count; i++) {
        if (file->open_nodes[i].in_scene == SCENE_NONE) continue;
        const scene_matrix *const m = &frames[file->open_nodes[i].in_scene];
        if (!(scene_is_in_range(m->x) && scene_is_in_range(m->y) && scene_is_in_range(m->z) &&
              scene_is_in_range(m->at)))
            return gltf_fail(gltf_at(&file->nodes, i), "is moved or scaled beyond 1e30");
    }
    return true;
}

bool gltf_add_shapes(gltf_file *file, gltf_size size) {
    const scene_store *const store = file->model->store;
    const scene_matrix *const frames = gltf_keep(file, scene_rest_frames(file->model));
    scene_matrix *const joints = gltf_allocate(file, store->joint_count, sizeof *joints);
    copying job = {file, frames, joints, size, .added = gltf_allocate(file, most_vertices(file), sizeof *job.added)};
    if (!gltf_goes_on(file) || !check_frames(file, frames)) return false;
    for (uint32_t i = 0; i < store->joint_count; i++)
        joints[i] = matrix_times(&frames[store->joints[i].node], &store->joints[i].inverse_bind);
    file->floats = box_around_nothing();
    for (pass kind = STILL_TRIANGLES; kind < PASSES; kind++) add_pass(&job, kind);
    warn_of_floats(file->from, file->model, file->floats);
    cloud_warn_of_gaps(&(cloud){file->from, file->model, job.points_left_out});
    return gltf_goes_on(file);
}
