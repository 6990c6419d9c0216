/* The library's vector code and its plain C, each against brute force, and against each other. */
#include "support/check.h"

/* A second copy of the mesh, in plain C and under other names. */
#define ROAM_PORTABLE
#define roam_mesh_create portable_create
#define roam_mesh_destroy portable_destroy
#define roam_mesh_bounds portable_bounds
#define roam_mesh_cast portable_cast
#define roam_mesh_nearest portable_nearest
#define roam_mesh_pick portable_pick
#define rm_bvh_build portable_bvh_build
#define rm_bvh_release portable_bvh_release
#define rm_make_items portable_make_items
#define rm_close_node portable_close_node
#define rm_split_group portable_split_group
#define rm_halve_group portable_halve_group
#define rm_gather_runs portable_gather_runs
#define rm_walk_line portable_walk_line
#define rm_walk_cone portable_walk_cone
#define rm_walk_ball portable_walk_ball
#define rm_walk_next portable_walk_next
/* NOLINTBEGIN(bugprone-suspicious-include): compiling them again is the point */
#include "world/bvh_build.c"
#include "world/bvh_items.c"
#include "world/bvh_node.c"
#include "world/bvh_split.c"
#include "world/bvh_walk.c"
#include "world/mesh.c"
#include "world/mesh_query.c"
/* NOLINTEND(bugprone-suspicious-include) */

#include "support/mesh_trial.h"

static void both_builds_give_the_answers_of_brute_force(void **state) {
    (void)state;
    const mesh_build portable = {portable_create, portable_destroy, portable_cast, portable_nearest, portable_pick};
    const trial_result plain = run_mesh_trial(&portable, 100), vector = run_mesh_trial(&linked_mesh_build, 100);
    assert_int_equal(vector.wrong, 0);
    assert_int_equal(plain.wrong, 0);
    assert_int_equal(plain.digest, vector.digest);
    for (int kind = 0; kind < TRIAL_KINDS; kind++) {
        assert_at_least(vector.hits[kind], 300);
        assert_at_least(vector.misses[kind], 300);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_builds_give_the_answers_of_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
