/* Checks a build of roam_mesh against brute force, which shares no formula with it. It asserts nothing itself, so
 * that it also runs where there is no cmocka. */
#ifndef TESTS_MESH_TRIAL_H
#define TESTS_MESH_TRIAL_H

#include <roam/mesh.h>

typedef struct mesh_build {
    roam_mesh *(*create)(const roam_mesh_data *, const roam_allocator *, roam_problem *);
    void (*destroy)(roam_mesh *);
    roam_query_fn *cast, *nearest, *pick;
} mesh_build;

extern const mesh_build linked_mesh_build;

enum { TRIAL_RAY, TRIAL_SWEEP, TRIAL_NEAREST, TRIAL_PICK, TRIAL_KINDS };

typedef struct trial_result {
    int wrong; /* each is described on stderr */
    int hits[TRIAL_KINDS], misses[TRIAL_KINDS];
    uint64_t digest; /* of every bit of every answer */
} trial_result;

/* Asks `rounds` questions of each kind, of every sample, at sizes from microns to kilometres. */
trial_result run_mesh_trial(const mesh_build *build, int rounds);

/* From a point to the nearest triangle. */
double brute_force_distance(const roam_mesh_data *data, roam_vec3 point);

#endif
