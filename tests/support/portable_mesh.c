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
#define rm_sift_for_point portable_sift_for_point
#define rm_sift_for_sweep portable_sift_for_sweep
#define rm_planes_of_leaf portable_planes_of_leaf
#define rm_start_nearby portable_start_nearby
#define rm_gather_nearby portable_gather_nearby
#define rm_list_nearby portable_list_nearby
#define rm_nearby_cast portable_nearby_cast
#define rm_nearby_nearest portable_nearby_nearest
#define rm_search_leaves portable_search_leaves
#define rm_cast_ray portable_cast_ray
#define rm_cast_sphere portable_cast_sphere
#define rm_find_nearest_triangle portable_find_nearest_triangle
/* NOLINTBEGIN(bugprone-suspicious-include): compiling them again is the point */
#include "world/bvh_build.c"
#include "world/bvh_items.c"
#include "world/bvh_node.c"
#include "world/bvh_sieve.c"
#include "world/bvh_split.c"
#include "world/bvh_walk.c"
#include "world/mesh.c"
#include "world/mesh_nearby.c"
#include "world/mesh_nearest.c"
#include "world/mesh_query.c"
#include "world/mesh_ray.c"
#include "world/mesh_search.c"
#include "world/mesh_sweep.c"
/* NOLINTEND(bugprone-suspicious-include) */

#include "support/portable_mesh.h"

const mesh_build portable_mesh_build = {portable_create, portable_destroy, portable_cast, portable_nearest,
                                        portable_pick};
