/* glTF's skins, morph targets and clips. */
#include "gltf_maker.h"

#include "files/camera_path.h"
#include "session/session.h"

#define SKINNED MESH_OF("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}")
#define MORPHED(weights)                                                                                               \
    "'meshes':[{" weights "'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1},{'POSITION':2}]}]}],"
#define CLIP(input, output, path, interpolation)                                                                       \
    ",'animations':[{'samplers':[{'input':" #input ",'output':" #output ",'interpolation':'" interpolation "'}],"      \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}]"

/* Of a model that is one moving triangle. */
static roam_vec3 corner_in(const scene_pose *pose, size_t corner) {
    float positions[9];
    scene_deform(pose, positions, NULL);
    return vec_from_floats(positions + 3 * corner);
}

static void add_skinned_triangle(void) {
    add_triangle();
    ADD(uint8_t, GLTF_UNSIGNED_BYTE, "VEC4", 3, "", 0, 9, 9, 9, 0, 1, 0, 0, 0, 0, 0, 0);
    ADD(uint8_t, GLTF_UNSIGNED_BYTE, "VEC4", 3, NORMALISED, 255, 0, 0, 0, 204, 51, 0, 0, 0, 0, 0, 0);
}

/* The second skin's joints are not in the scene. The last vertex has no weight, and so follows its node. */
static void one_mesh_bends_to_each_of_its_skins(void **state) {
    (void)state;
    add_skinned_triangle();
    scene *model = load(write_glb(SKINNED "'skins':[{'joints':[2,3]},{'joints':[5,4]}],'scenes':[{'nodes':[0,1,2,3]}],"
                                          "'nodes':[{'mesh':0,'skin':0,'translation':[0,7,0]},{'mesh':0,'skin':1},"
                                          "{'translation':[0,0,1]},{'translation':[0,0,6]},"
                                          "{'translation':[0,0,-5],'children':[5],'mesh':0},{'translation':[0,0,5]}]"));
    const roam_vec3 wanted[] = {{0, 0, 1}, {1.5, 0, 2}, {0, 9, 0}, {0, 0, 0}, {1.5, 0, -1}, {0, 2, 0}};
    assert_int_equal(model->triangle_count, 2);
    for (size_t i = 0; i < COUNT(wanted); i++) assert_vec_near(corner_at(model, i), wanted[i], 1e-6);
    scene_free(model);
    assert_refused(write_glb(SKINNED "'skins':[{'joints':[1]}],'nodes':[{'mesh':0,'skin':0},{}]"),
                   "mesh 0 uses joint 1, and its skin has only 1");
}

static void the_heaviest_four_of_all_joints_count(void **state) {
    (void)state;
    ADD_FLOATS("VEC3", 1, 0, 0, 0);
    ADD(uint16_t, GLTF_UNSIGNED_SHORT, "VEC4", 1, "", 0, 0, 0, 0);
    ADD_FLOATS("VEC4", 1, 0.1F, 0.1F, 0.1F, 0.05F);
    ADD(uint16_t, GLTF_UNSIGNED_SHORT, "VEC4", 1, "", 1, 0, 0, 0);
    ADD_FLOATS("VEC4", 1, 0.6F, 0.05F, 0, 0);
    scene *model = load(write_glb(MESH_OF("'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,"
                                          "'WEIGHTS_1':4}") "'skins':[{'joints':[1,2]}],'nodes':[{'mesh':0,'skin':0},{}"
                                                            ",{'translation':[9,0,0]}]"));
    assert_vec_near(model->bounds.low, roam_vec(6, 0, 0), 1e-6);
    scene_free(model);
}

static void a_mirrored_skeleton_keeps_its_front(void **state) {
    (void)state;
    add_skinned_triangle();
    scene *model = load(write_glb(
        SKINNED "'skins':[{'joints':[1,2]}],'nodes':[{'mesh':0,'skin':0},{'scale':[-1,1,1],'children':[2]},{}]"));
    assert_vec_near(facing_of(model, 0), roam_vec(0, 0, 1.5), 1e-6);
    scene_free(model);
}

static void add_morphed_triangle(void) {
    add_triangle();
    ADD_FLOATS("VEC3", 3, 0, 0, 0, 0, 0, 0, 0, 4, 0);
    ADD_FLOATS("VEC3", 3, 0, 0, 2, 0, 0, 0, 0, 0, 2);
}

static void a_node_s_weights_outrank_its_mesh_s(void **state) {
    (void)state;
    add_morphed_triangle();
    scene *model = load(write_glb(MORPHED("'weights':[0.5,0],") "'nodes':[{'mesh':0},{'mesh':0,'weights':[0,-1]}]"));
    assert_vec_near(corner_at(model, 2), roam_vec(0, 4, 0), 0);
    assert_vec_near(corner_at(model, 5), roam_vec(0, 2, -2), 0);
    assert_int_equal(scene_moving_vertices(model).count, 0);
    scene_free(model);
}

static void a_clip_plays_loops_and_blends_weights(void **state) {
    (void)state;
    add_morphed_triangle();
    ADD_FLOATS("SCALAR", 2, 0, 2);
    ADD(uint8_t, GLTF_UNSIGNED_BYTE, "SCALAR", 4, NORMALISED, 0, 0, 255, 255);
    scene *model = load(write_glb(
        MORPHED("'weights':[0.25,0],") "'nodes':[{'mesh':0,'scale':[1,1,3]}]" CLIP(3, 4, "weights", "LINEAR")));
    assert_int_equal(model->parts[0].flags, SCENE_PART_MOVES | SCENE_PART_MORPHS);
    scene_pose *pose = scene_pose_create(model), *rest = scene_pose_create(model);
    assert_vec_near(corner_in(pose, 2), roam_vec(0, 3, 0), 1e-6);
    scene_pose_play(pose, 0, 2);
    assert_vec_near(corner_in(pose, 2), roam_vec(0, 6, 6), 1e-6);
    scene_pose_blend(pose, rest, 0.5);
    assert_vec_near(corner_in(pose, 2), roam_vec(0, 4.5, 3), 1e-6);
    scene_pose_loop(pose, 5);
    assert_vec_near(corner_in(pose, 0), roam_vec(0, 0, 3), 1e-6);
    assert_vec_near(corner_in(pose, 1), roam_vec(1.5, 0, 0), 1e-6);
    assert_vec_near(corner_in(pose, 2), roam_vec(0, 4, 3), 1e-6);
    scene_pose_free(pose);
    scene_pose_free(rest);
    scene_free(model);
}

/* A key has the tangents into it of both targets, then their values, and then their tangents out. */
static void cubic_weights_follow_their_tangents(void **state) {
    (void)state;
    add_morphed_triangle();
    ADD_FLOATS("SCALAR", 2, 0, 2);
    ADD_FLOATS("SCALAR", 12, 9, 9, 0, 0, 0, 2, 0, -2, 1, 0, 9, 9);
    scene *model = load(write_glb(MORPHED("") "'nodes':[{'mesh':0}]" CLIP(3, 4, "weights", "CUBICSPLINE")));
    scene_pose *pose = scene_pose_create(model);
    scene_pose_play(pose, 0, 0.5);
    assert_vec_near(corner_in(pose, 2), roam_vec(0, 2 + 4 * 0.15625, 2 * 0.75), 1e-6);
    scene_pose_free(pose);
    scene_free(model);
}

static void a_turning_node_keeps_a_mirroring_scale(void **state) {
    (void)state;
    add_triangle();
    ADD_FLOATS("SCALAR", 2, 0, 1);
    ADD(int16_t, GLTF_SHORT, "VEC4", 2, NORMALISED, 0, 0, 0, 32767, 0, 0, -23170, 23170);
    scene *model = load(write_glb(PLAIN_MESH "'nodes':[{'mesh':0,'scale':[1,-1,1]}]" CLIP(1, 2, "rotation", "LINEAR")));
    scene_pose *pose = scene_pose_create(model);
    scene_pose_play(pose, 0, 1);
    assert_vec_near(corner_in(pose, 1), roam_vec(0, -1.5, 0), 1e-6);
    assert_vec_near(corner_in(pose, 2), roam_vec(-2, 0, 0), 1e-6);
    scene_pose_free(pose);
    scene_free(model);
    assert_refused(write_glb(PLAIN_MESH "'nodes':[{'mesh':0}]" CLIP(1, 2, "rotation", "CUBICSPLINE")),
                   "accessor 2 has 2 elements for the values of keys, where 6 are needed");
}

/* The third clip is another take of the dolly's, and is not played. */
static void a_camera_and_its_dolly_each_obey_their_own_clip(void **state) {
    (void)state;
    add_triangle();
    ADD_FLOATS("SCALAR", 2, 0, 1);
    ADD_FLOATS("VEC3", 2, 0, 0, 0, 0, 3, 0);
    ADD_FLOATS("SCALAR", 2, 0, 2);
    ADD_FLOATS("VEC3", 2, 0, 0, 0, 8, 0, 0);
#define SLIDE(node, input, output)                                                                                     \
    "{'samplers':[{'input':" #input ",'output':" #output "}],"                                                         \
    "'channels':[{'sampler':0,'target':{'node':" #node ",'path':'translation'}}]}"
    const char *const file =
        write_glb(PLAIN_MESH "'cameras':[{}],'nodes':[{'mesh':0,'children':[1]},{'camera':0,'name':'rider'}],"
                             "'animations':[" SLIDE(1, 1, 2) "," SLIDE(0, 3, 4) "," SLIDE(0, 1, 2) "]");
    scene *model = load(file);
    failure why;
    roam_path *const path = camera_path(model, NULL, "a.glb", &why);
    assert_int_equal(roam_path_count(path), 3);
    assert_vec_near(roam_path_sample(path, NULL, 1).pose.position, roam_vec(4, 3, 0), 1e-6);
    assert_vec_near(roam_path_sample(path, NULL, 2).pose.position, roam_vec(8, 3, 0), 1e-6);
    roam_path_destroy(path);
    scene_free(model);

    const session_options options = {.model = file};
    struct session *const session = session_create(&options, &(session_host){.width = 800, .height = 600}, &why);
    double duration = 0;
    assert_true(session && session_load(session, file, 0, &why));
    assert_true(session_look_through(session, "rider", &duration, &why));
    assert_near(duration, 2, 0);
    assert_vec_near(session_update(session, 1)->view.pose.position, roam_vec(4, 3, 0), 1e-6);
    session_destroy(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GLTF_TEST(one_mesh_bends_to_each_of_its_skins),    GLTF_TEST(the_heaviest_four_of_all_joints_count),
        GLTF_TEST(a_mirrored_skeleton_keeps_its_front),    GLTF_TEST(a_node_s_weights_outrank_its_mesh_s),
        GLTF_TEST(a_clip_plays_loops_and_blends_weights),  GLTF_TEST(cubic_weights_follow_their_tangents),
        GLTF_TEST(a_turning_node_keeps_a_mirroring_scale), GLTF_TEST(a_camera_and_its_dolly_each_obey_their_own_clip),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
