/* A moving sphere against a mesh. */
#include "world/bvh_sieve.h"
#include "world/mesh_search.h"

/* ---- The faces that it rests on ---- */

/* A corner has three. */
enum { MOST_RESTING_FACES = 6 };

/* A contact, and the triangle that it is with. */
typedef struct mesh_contact {
    rm_contact at;
    uint32_t index;
} mesh_contact;

static bool is_sooner_contact(const mesh_contact *a, const mesh_contact *b) {
    if (a->at.distance != b->at.distance) return a->at.distance < b->at.distance;
    return a->at.gap != b->at.gap ? a->at.gap < b->at.gap : a->index < b->index;
}

/* The faces that a sphere starts out touching, and is not moving closer to. */
typedef struct resting_faces {
    mesh_contact faces[MOST_RESTING_FACES];
    int count;
} resting_faces;

/* Normals are alike if they fall in one cell of a fine grid. Unlike mere nearness, that sorts them into the same
 * groups in any order. The axes are in the middle of cells. */
static bool are_normals_alike(roam_vec3 a, roam_vec3 b) {
    const double cells = 1 / FLT_EPSILON, shift = cells + 0.5;
    return (int32_t)(a.x * cells + shift) == (int32_t)(b.x * cells + shift) &&
           (int32_t)(a.y * cells + shift) == (int32_t)(b.y * cells + shift) &&
           (int32_t)(a.z * cells + shift) == (int32_t)(b.z * cells + shift);
}

/* Keeps the nearest face of each group, and the nearest groups. */
static void add_resting_face(resting_faces *resting, const mesh_contact *face) {
    mesh_contact *farthest = resting->faces;
    for (mesh_contact *known = resting->faces; known < resting->faces + resting->count; known++) {
        if (are_normals_alike(known->at.normal, face->at.normal)) {
            if (is_sooner_contact(face, known)) *known = *face;
            return;
        }
        if (is_sooner_contact(farthest, known)) farthest = known;
    }
    if (resting->count < MOST_RESTING_FACES)
        resting->faces[resting->count++] = *face;
    else if (is_sooner_contact(face, farthest))
        *farthest = *face;
}

/* Whether a triangle lies in or behind a face's plane, as nearly as floats can put it there. */
static bool is_behind_face(const rm_sphere_path *path, const rm_contact *face, const rm_triangle *triangle) {
    for (int i = 0; i < 3; i++) {
        const roam_vec3 corner = rm_widened(triangle->corners[i]), normal = face->normal;
        const double blur = fabs(corner.x * normal.x) + fabs(corner.y * normal.y) + fabs(corner.z * normal.z);
        const double allowed = rm_lesser(path->slack + 4 * FLT_EPSILON * blur, face->gap / 64);
        if (roam_dot(roam_minus(corner, path->origin), normal) + face->gap > allowed) return false;
    }
    return true;
}

/* ---- The sweep ---- */

typedef struct mesh_sweep {
    rm_mesh_search search;
    rm_sphere_path path;
    double length;
    bool is_framed; /* and has its sieve */
    rm_sweep_sieve sieve;
    resting_faces resting;
    bool knows_resting; /* all of them, so that they can hide what is behind */
    mesh_contact first;
} mesh_sweep;

static bool is_hidden_from_sweep(const mesh_sweep *sweep, uint32_t index) {
    for (int i = 0; i < sweep->resting.count; i++) {
        const rm_triangle triangle = rm_searched_triangle(&sweep->search, index);
        if (is_behind_face(&sweep->path, &sweep->resting.faces[i].at, &triangle)) return true;
    }
    return false;
}

/* The test is given the whole length, as its rounding must not depend on what was found before. */
static void sweep_past_triangle(mesh_sweep *sweep, uint32_t index) {
    if (sweep->knows_resting && is_hidden_from_sweep(sweep, index)) return;
    const rm_triangle triangle = rm_searched_triangle(&sweep->search, index);
    mesh_contact contact;
    contact.index = index;
    const rm_sweep_result result = rm_sweep_triangle(&sweep->path, &triangle, sweep->length, &contact.at);
    if (result == RM_SWEEP_RESTS && !sweep->knows_resting) add_resting_face(&sweep->resting, &contact);
    if (result == RM_SWEEP_HITS && is_sooner_contact(&contact, &sweep->first)) sweep->first = contact;
}

static double sweep_past_leaf(void *user, rm_leaf leaf) {
    mesh_sweep *const sweep = user;
    /* Worked out only now, while the first leaf is on its way from memory. */
    if (!sweep->is_framed) {
        rm_frame_sphere_path(&sweep->path);
        rm_sieve_for_sweep(&sweep->sieve, &sweep->search.mesh->triangles, &sweep->path);
        sweep->is_framed = true;
    }
    uint32_t index;
    for (unsigned kept = rm_sift_for_sweep(&sweep->sieve, leaf, sweep->first.at.distance); kept; kept &= kept - 1)
        if (rm_is_searched(&sweep->search, leaf.first + rm_lowest_bit(kept), &index)) sweep_past_triangle(sweep, index);
    return sweep->first.at.distance;
}

static bool find_first_contact(mesh_sweep *sweep, const roam_mesh *mesh, const rm_nearby *nearby, uint32_t mask) {
    const rm_probe probe = {sweep->path.origin, sweep->path.direction, sweep->length,
                            sweep->path.radius + sweep->path.slack};
    if (!rm_begin_mesh_search(&sweep->search, mesh, nearby, mask, &probe, RM_WALK_LINE)) return false;
    sweep->first = (mesh_contact){{.distance = sweep->length, .gap = INFINITY}, RM_NO_TRIANGLE};
    rm_search_leaves(&sweep->search, sweep->length, sweep_past_leaf, sweep);
    return sweep->first.index != RM_NO_TRIANGLE;
}

bool rm_cast_sphere(const roam_mesh *mesh, const rm_nearby *nearby, const roam_query *query, roam_hit *hit) {
    mesh_sweep sweep;
    rm_sphere_path *const path = &sweep.path;
    path->origin = roam_minus(query->origin, mesh->origin);
    path->direction = rm_exact_direction(query);
    path->radius = rm_lesser(query->radius, RM_LARGEST_QUERY);
    /* The host rounded its position in the world's coordinates, and the tests round it in the mesh's. */
    const double start = rm_largest_part(path->origin) + path->radius;
    const double met = rm_lesser(mesh->triangles.shapes.magnitude, start + query->length + mesh->widest);
    path->slack = 4 * DBL_EPSILON * rm_largest_part(query->origin) + 32 * DBL_EPSILON * (start + met);
    if (path->radius <= 16 * path->slack) return rm_cast_ray(mesh, nearby, query, hit);

    sweep.length = rm_lesser(query->length, RM_LARGEST_QUERY);
    sweep.resting.count = 0;
    sweep.is_framed = sweep.knows_resting = false;
    if (!find_first_contact(&sweep, mesh, nearby, query->mask)) return false;
    /* It may have come upon a seam that a face hides. */
    sweep.knows_resting = true;
    if (is_hidden_from_sweep(&sweep, sweep.first.index) && !find_first_contact(&sweep, mesh, nearby, query->mask))
        return false;

    const rm_contact *const first = &sweep.first.at;
    const roam_vec3 centre = roam_along(query->origin, path->direction, first->distance);
    *hit = (roam_hit){first->distance, roam_along(centre, first->normal, -first->gap), first->normal};
    return true;
}
