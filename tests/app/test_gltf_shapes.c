/* glTF's accessors, primitives, compression, instances and materials. */
#include "gltf_maker.h"

#include "files/used_files.h"

#include <meshoptimizer.h>

/* A PNG of one red pixel. */
#define RED_PNG                                                                                                        \
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/"                  \
    "pLvAAAAAElFTkSuQmCC"

static roam_vec3 point_at(const scene *model, size_t index) {
    return vec_from_floats(model->points.positions + 3 * index);
}

static void integers_are_normalised_or_taken_as_they_are(void **state) {
    (void)state;
    ADD(int8_t, GLTF_BYTE, "VEC3", 1, NORMALISED, -128, -127, 127);
    ADD(uint8_t, GLTF_UNSIGNED_BYTE, "VEC3", 1, NORMALISED, 0, 51, 255);
    ADD(int16_t, GLTF_SHORT, "VEC3", 1, NORMALISED, -32768, 0, 32767);
    ADD(uint16_t, GLTF_UNSIGNED_SHORT, "VEC3", 1, NORMALISED, 0, 13107, 65535);
    ADD(int8_t, GLTF_BYTE, "VEC3", 1, "", -128, -1, 127);
    ADD(uint16_t, GLTF_UNSIGNED_SHORT, "VEC3", 1, "", 0, 300, 65535);
    const roam_vec3 wanted[] = {{-1, -1, 1}, {0, 0.2, 1}, {-1, 0, 1}, {0, 0.2, 1}, {-128, -1, 127}, {0, 300, 65535}};
    char *members = repeated("'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}},",
                             "{'mode':0,'attributes':{'POSITION':#}}", 5, "]}]," ONE_NODE);
    scene *model = load(write_glb(members));
    assert_int_equal(model->points.count, COUNT(wanted));
    for (size_t i = 0; i < COUNT(wanted); i++) assert_vec_near(point_at(model, i), wanted[i], 1e-7);
    scene_free(model);
    free(members);
}

static void sparse_elements_replace_strided_ones_or_zeros(void **state) {
    (void)state;
    static const char sparse[] =
        ",'sparse':{'count':2,'indices':{'bufferView':0,'componentType':5121},'values':{'bufferView':1}}";
    add_view((uint8_t[]){1, 2}, 2, "");
    add_view((float[]){1.5F, 0, 0, 0, 2, 0}, 24, "");
    add_accessor(-1, GLTF_FLOAT, "VEC3", 3, sparse);
    assert_plain_triangle(write_glb(PLAIN_MESH ONE_NODE));

    const float strided[] = {1, 1, 1, 9, 7, 7, 7, 9, 7, 7, 7, 9, 3, 4, 5};
    add_accessor(add_view(strided, sizeof strided, ",'byteStride':16"), GLTF_FLOAT, "VEC3", 4, sparse);
    scene *model = load(write_glb(MESH_OF("'mode':0,'attributes':{'POSITION':1}") ONE_NODE));
    assert_memory_equal(model->points.positions, ((float[]){1, 1, 1, 1.5F, 0, 0, 0, 2, 0, 3, 4, 5}), 48);
    scene_free(model);
}

static void every_mode_joins_its_corners(void **state) {
    (void)state;
    ADD_FLOATS("VEC3", 4, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
    ADD(uint8_t, GLTF_UNSIGNED_BYTE, "SCALAR", 4, "", 0, 1, 3, 2);
    scene *model = load(write_glb("'meshes':[{'primitives':[{'mode':1,'attributes':{'POSITION':0}},"
                                  "{'mode':2,'attributes':{'POSITION':0}},{'mode':3,'attributes':{'POSITION':0}},"
                                  "{'mode':0,'attributes':{'POSITION':0},'indices':1},{'attributes':{}},"
                                  "{'mode':5,'attributes':{'POSITION':0},'indices':1},"
                                  "{'mode':6,'attributes':{'POSITION':0}}]}]," ONE_NODE));
    assert_int_equal(model->triangle_count, 4);
    for (size_t i = 0; i < 4; i++) assert_vec_near(facing_of(model, i), roam_vec(0, 0, 0.5), 0);
    assert_int_equal(model->vertices.count, 8);
    assert_int_equal(model->line_count, 2 + 4 + 3);
    static const char ends[] = "0132"
                               "0123"
                               "01122330"
                               "011223";
    const roam_vec3 square[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    assert_int_equal(model->points.count, strlen(ends));
    for (size_t i = 0; ends[i]; i++) assert_vec_near(point_at(model, i), square[ends[i] - '0'], 0);
    scene_free(model);
}

static void colours_have_three_numbers_or_four(void **state) {
    (void)state;
    add_triangle();
    ADD_FLOATS("VEC3", 3, 1, 0.5F, 0, 0, 0, 0, 0, 0, 0);
    ADD(uint16_t, GLTF_UNSIGNED_SHORT, "VEC4", 3, NORMALISED, 0, 32768, 65535, 13107, 0, 0, 0, 0, 0, 0, 0, 0);
    scene *model = load(write_glb("'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.5,0,1,1]}}],"
                                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':1}},"
                                  "{'attributes':{'POSITION':0,'COLOR_0':2}},"
                                  "{'mode':0,'material':0,'attributes':{'POSITION':0,'COLOR_0':1}}]}]," ONE_NODE));
    assert_memory_equal(model->vertices.colours, ((uint8_t[]){255, 188, 0, 255}), 4);
    assert_memory_equal(model->vertices.colours + 12, ((uint8_t[]){0, 188, 255, 51}), 4);
    assert_memory_equal(model->points.colours, ((uint8_t[]){188, 0, 0, 255}), 4);
    scene_free(model);
}

static void a_primitive_takes_only_the_vertices_that_it_uses(void **state) {
    (void)state;
    ADD_FLOATS("VEC3", 5, NAN, 0, 0, 0, 2, 0, 0, 0, 0, 9, 9, 9, 1.5F, 0, 0);
    ADD(uint16_t, GLTF_UNSIGNED_SHORT, "SCALAR", 3, "", 2, 4, 1);
    assert_plain_triangle(write_glb(MESH_OF("'attributes':{'POSITION':0},'indices':1") ONE_NODE));
    assert_refused(write_glb(PLAIN_MESH ONE_NODE), SCENE_BAD_COORDINATE);
    scene *model = load(write_glb(MESH_OF("'mode':0,'attributes':{'POSITION':0}") ONE_NODE));
    assert_int_equal(model->points.count, 4);
    assert_warned_once(model, "left out 1 ");
    scene_free(model);
}

static void instances_are_placed_within_their_node(void **state) {
    (void)state;
    add_triangle();
    ADD_FLOATS("VEC3", 2, 1, 0, 0, 0, 0, 4);
    ADD(int16_t, GLTF_SHORT, "VEC4", 2, NORMALISED, 0, 0, 23170, 23170, 0, 0, 0, 32767);
    ADD_FLOATS("VEC3", 2, 1, 1, 1, -2, 1, 1);
    scene *model = load(write_glb(PLAIN_MESH "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'scale':[2,2,2],"
                                             "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':"
                                             "{'TRANSLATION':1,'ROTATION':2,'SCALE':3}}}}]"));
    assert_int_equal(model->triangle_count, 2);
    assert_vec_near(corner_at(model, 1), roam_vec(2, 3, 0), 1e-6);
    assert_vec_near(corner_at(model, 5), roam_vec(-6, 0, 8), 1e-6);
    assert_vec_near(facing_of(model, 1), roam_vec(0, 0, 12), 1e-6);
    scene_free(model);
}

static void a_survey_is_exact_in_a_node_and_not_in_floats(void **state) {
    (void)state;
    add_triangle();
    scene *model = load(write_glb(PLAIN_MESH "'nodes':[{'mesh':0,'translation':[500000.123,5400000.456,0]}]"));
    assert_vec_near(corner_at(model, 1), roam_vec(500001.623, 5400000.456, 0), 1e-6);
    assert_int_equal(model->store->warning_count, 0);
    scene_free(model);
    ADD_FLOATS("VEC3", 3, 0, 5400000.1F, 0, 9, 5400000.1F, 0, 0, 5400009.1F, 0);
    model = load(write_glb(MESH_OF("'attributes':{'POSITION':1}") ONE_NODE));
    assert_warned_once(model, "may be off by 0.3");
    scene_free(model);
}

/* ---- Compression ---- */

static int add_meshopt_view(const uint8_t *packed, size_t size, const char *members) {
    append_item(made.views,
                ",{'buffer':1,'byteLength':99,'extensions':{'EXT_meshopt_compression':"
                "{'buffer':0,'byteOffset':%zu,'byteLength':%zu,%s}}}",
                add_bytes(packed, size), size, members);
    return made.view_count++;
}

static const char *write_meshopt(const char *members, size_t cut) {
    const unsigned corners[] = {0, 1, 2};
    uint32_t filtered[9];
    uint8_t packed[1024];
    start_afresh(NULL);
    meshopt_encodeFilterExp(filtered, 3, 12, 15, (float[]){0, 0, 0, 1.5F, 0, 0, 0, 2, 0});
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 3, 12);
    add_accessor(add_meshopt_view(packed, size - cut, members), GLTF_FLOAT, "VEC3", 3, "");
    size = meshopt_encodeIndexBuffer(packed, sizeof packed, corners, 3);
    add_accessor(add_meshopt_view(packed, size, "'mode':'TRIANGLES','count':3,'byteStride':2"), GLTF_UNSIGNED_SHORT,
                 "SCALAR", 3, "");
    return write_glb("'extensionsRequired':['EXT_meshopt_compression','KHR_mesh_quantization']," MESH_OF(
        "'attributes':{'POSITION':0},'indices':1") ONE_NODE);
}

static void meshopt_is_decoded_and_filtered(void **state) {
    (void)state;
    meshopt_encodeVertexVersion(0);
    assert_plain_triangle(write_meshopt("'mode':'ATTRIBUTES','count':3,'byteStride':12,'filter':'EXPONENTIAL'", 0));
    assert_refused(write_meshopt("'mode':'ATTRIBUTES','count':3,'byteStride':12", 9), "meshopt data that is damaged");
    assert_refused(write_meshopt("'mode':'ATTRIBUTES','count':3e9,'byteStride':12", 0), "claims more than");
    assert_refused(write_meshopt("'mode':'ATTRIBUTES','count':3,'byteStride':13", 0), "do not go together");
    assert_refused(write_meshopt("'mode':'TRIANGLES','count':4,'byteStride':2", 0), "do not go together");
    assert_refused(write_meshopt("'mode':'ATTRIBUTES','count':3,'byteStride':12,'filter':'QUATERNION'", 0),
                   "do not go together");
}

/* The plain triangle with red, green and blue corners, as Draco 1.5 encodes it: a head, and then the attributes. */
static const uint8_t draco_mesh[] = {'D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0, 1, 3, 1, 0, 1, 2};
static const uint8_t draco_cloud[] = {'D', 'R', 'A', 'C', 'O', 2, 3, 0, 0, 0, 0, 3, 0, 0, 0};
static const uint8_t draco_attributes[] = {1,  2,   0,  9, 3, 0,   0,   2,  2,  3,   0,  1, 0, 1,   0, 0, 0, 0, 0,
                                           0,  0,   0,  0, 0, 0,   0,   0,  0,  192, 63, 0, 0, 0,   0, 0, 0, 0, 0,
                                           0,  0,   0,  0, 0, 0,   0,   64, 0,  0,   0,  0, 0, 1,   1, 0, 3, 3, 85,
                                           21, 173, 42, 3, 4, 112, 129, 49, 48, 0,   0,  0, 0, 255, 0, 0, 0};

static const char *write_draco(const uint8_t *head, size_t head_size, size_t cut, int mode, int colour_id) {
    uint8_t packed[256];
    char members[512];
    start_afresh(NULL);
    memcpy(mempcpy(packed, head, head_size), draco_attributes, sizeof draco_attributes);
    add_view(packed, head_size + sizeof draco_attributes - cut, "");
    add_accessor(-1, GLTF_FLOAT, "VEC3", 3, "");
    add_accessor(-1, GLTF_UNSIGNED_BYTE, "VEC3", 3, NORMALISED);
    snprintf(members, sizeof members,
             MESH_OF("'mode':%d,'attributes':{'POSITION':0,'COLOR_0':1},'extensions':{'KHR_draco_mesh_compression':"
                     "{'bufferView':0,'attributes':{'POSITION':0,'COLOR_0':%d}}}") ONE_NODE,
             mode, colour_id);
    return write_glb(members);
}

static void draco_gives_meshes_and_clouds(void **state) {
    (void)state;
    static const uint8_t colours[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255};
    assert_plain_triangle(write_draco(draco_mesh, sizeof draco_mesh, 0, 4, 1));
    scene *model = load("a.glb");
    assert_memory_equal(model->vertices.colours, colours, sizeof colours);
    scene_free(model);
    model = load(write_draco(draco_cloud, sizeof draco_cloud, 0, 0, 1));
    assert_int_equal(model->points.count, 3);
    assert_memory_equal(model->points.colours, colours, sizeof colours);
    scene_free(model);
    assert_refused(write_draco(draco_mesh, sizeof draco_mesh, 40, 4, 1), "mesh 0 has Draco data that is damaged");
    assert_refused(write_draco(draco_mesh, sizeof draco_mesh, 0, 4, 7), "mesh 0 has no COLOR_0 in its Draco data");
}

/* ---- Materials ---- */

static scene *load_material(const char *material) {
    char members[1024];
    snprintf(members, sizeof members,
             MESH_OF("'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2},'material':0") ONE_NODE
             ",'materials':[%s],'images':[{'uri':'" RED_PNG "'},{'uri':'lost.png'},{'uri':'normals.png'}],"
             "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9985},{'minFilter':9728}],"
             "'textures':[{'source':0,'sampler':0},{'source':0,'sampler':1},{'source':1}]",
             material);
    start_afresh(NULL);
    add_triangle();
    ADD_FLOATS("VEC2", 3, 0, 0, 1, 0, 0, 1);
    ADD(uint8_t, GLTF_UNSIGNED_BYTE, "VEC2", 3, NORMALISED, 255, 255, 0, 255, 255, 0);
    return load(write_glb(members));
}

static void each_map_has_its_own_sampler_and_uvs(void **state) {
    (void)state;
    write_text("normals.png", "never drawn");
    scene *model = load_material(
        "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'emissiveFactor':[1,0.5,0],"
        "'emissiveTexture':{'index':1,'extensions':{'KHR_texture_transform':{'texCoord':1,'scale':[2,3]}}},"
        "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}}}");
    const scene_material *const material = &model->materials[model->parts[0].material];
    const scene_sampler base = material->sampler, emission = material->emission_sampler;
    assert_true(model->texture_count == 1 && material->texture == 0 && material->emission_texture == 0);
    assert_memory_equal(model->textures[0].pixels, "\xff\0\0\xff", 4);
    assert_true(base.wrap[0] == SCENE_CLAMP && base.wrap[1] == SCENE_MIRROR && base.enlarging == SCENE_NEAREST);
    assert_true(base.shrinking == SCENE_LINEAR && base.mipmaps == SCENE_NEAREST && !base.skips_mipmaps);
    assert_true(emission.enlarging == SCENE_LINEAR && emission.shrinking == SCENE_NEAREST && emission.skips_mipmaps);
    assert_memory_equal(material->emission, ((float[]){4, 2, 0}), 12);
    assert_memory_equal(model->vertices.uvs, ((float[]){0, 0, 1, 0, 0, 1}), 24);
    assert_memory_equal(model->vertices.emission_uvs, ((float[]){2, 3, 0, 3, 2, 0}), 24);
    assert_true(material->is_single_sided);
    assert_true(used_files_has(file_stamp_of("normals.png")));
    scene_free(model);
}

static void an_emission_goes_with_its_lost_map(void **state) {
    (void)state;
    scene *model = load_material("{'doubleSided':true,'emissiveFactor':[1,1,1],'emissiveTexture':{'index':2}}");
    assert_warned_once(model, "'lost.png'");
    assert_near(model->materials[1].emission[0], 0, 0);
    assert_false(model->materials[1].is_single_sided);
    scene_free(model);
}

static void glass_and_older_materials_keep_their_look(void **state) {
    (void)state;
    scene *model = load_material("{'extensions':{'KHR_materials_transmission':{'transmissionFactor':1},"
                                 "'KHR_materials_unlit':{},'KHR_materials_pbrSpecularGlossiness':"
                                 "{'diffuseFactor':[0.5,1,0,0],'diffuseTexture':{'index':0}}}}");
    const scene_material *const material = &model->materials[1];
    assert_memory_equal(material->colour, ((float[]){0.5F, 1, 0, 0.25F}), 16);
    assert_true(material->alpha == SCENE_BLENDED && material->unlit && material->texture == 0);
    scene_free(model);
    start_afresh(NULL);
    model = load_material("{'alphaMode':'BLEND','extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}}");
    assert_near(model->materials[1].colour[3], 0.25, 0);
    scene_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GLTF_TEST(integers_are_normalised_or_taken_as_they_are),
        GLTF_TEST(sparse_elements_replace_strided_ones_or_zeros),
        GLTF_TEST(every_mode_joins_its_corners),
        GLTF_TEST(colours_have_three_numbers_or_four),
        GLTF_TEST(a_primitive_takes_only_the_vertices_that_it_uses),
        GLTF_TEST(instances_are_placed_within_their_node),
        GLTF_TEST(a_survey_is_exact_in_a_node_and_not_in_floats),
        GLTF_TEST(meshopt_is_decoded_and_filtered),
        GLTF_TEST(draco_gives_meshes_and_clouds),
        GLTF_TEST(each_map_has_its_own_sampler_and_uvs),
        GLTF_TEST(an_emission_goes_with_its_lost_map),
        GLTF_TEST(glass_and_older_materials_keep_their_look),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
