/* The steps of reading, in their order. All that could refuse a file for its size comes before anything large is made.
 */
#include "scene/gltf/gltf.h"

#include "scene/files.h"
#include "scene/gltf/buffers.h"
#include "scene/gltf/clips.h"
#include "scene/gltf/draco.h"
#include "scene/gltf/meshopt.h"
#include "scene/gltf/nodes.h"
#include "scene/gltf/placements.h"
#include "scene/gltf/shapes.h"
#include "scene/subprocess.h"

/* ---- Extensions ---- */

static bool begins_with_any(const char *name, const char *const *starts) {
    while (*starts && strncmp(name, *starts, strlen(*starts)) != 0) starts++;
    return *starts != NULL;
}

static bool check_extensions(const gltf_file *file) {
    /* These are read, or change only the shading, or lead to an image that gets its own warning. */
    static const char *const harmless[] = {GLTF_DRACO,
                                           GLTF_MESHOPT,
                                           "KHR_mesh_quantization",
                                           "EXT_mesh_gpu_instancing",
                                           "KHR_texture_",
                                           "EXT_texture_",
                                           "MSFT_texture_",
                                           "KHR_materials_",
                                           "KHR_lights_",
                                           "EXT_lights_",
                                           "KHR_technique",
                                           "KHR_xmp",
                                           NULL};
    /* A file may call these optional, but what is shown differs without them. */
    static const char *const missed[] = {"KHR_animation_pointer", "KHR_node_visibility", "KHR_gaussian_splatting",
                                         NULL};
    char unread[256] = "";
    for (const cJSON *name = json_first(file->container.root, "extensionsRequired"); name; name = name->next) {
        if (!cJSON_IsString(name) || begins_with_any(name->valuestring, harmless)) continue;
        const size_t used = strlen(unread);
        snprintf(unread + used, sizeof unread - used, "%s%s", used ? " and " : "", name->valuestring);
    }
    if (*unread) return source_fail(file->from, "it needs the glTF extension %s, which roam cannot read", unread);
    for (const cJSON *name = json_first(file->container.root, "extensionsUsed"); name; name = name->next)
        if (cJSON_IsString(name) && begins_with_any(name->valuestring, missed))
            scene_warn(file->model, file->from->path, 0, "ignored the glTF extension %s", name->valuestring);
    return true;
}

static bool check_version(const gltf_file *file) {
    const char *const version = json_text(json_member(file->container.root, "asset"), "version");
    return !version || *version == '2' ||
           source_fail(file->from, "it is glTF of version '%.16s', and roam reads 1 and 2", version);
}

/* ---- Reading ---- */

static bool index_lists(gltf_file *file) {
    const cJSON *const root = file->container.root;
    file->buffers = gltf_list_of(file, root, "buffers", "buffer");
    file->views = gltf_list_of(file, root, "bufferViews", "buffer view");
    file->accessors = gltf_list_of(file, root, "accessors", "accessor");
    file->images = gltf_list_of(file, root, "images", "image");
    file->samplers = gltf_list_of(file, root, "samplers", "sampler");
    file->textures = gltf_list_of(file, root, "textures", "texture");
    file->materials = gltf_list_of(file, root, "materials", "material");
    file->meshes = gltf_list_of(file, root, "meshes", "mesh");
    file->skins = gltf_list_of(file, root, "skins", "skin");
    file->cameras = gltf_list_of(file, root, "cameras", "camera");
    file->nodes = gltf_list_of(file, root, "nodes", "node");
    file->scenes = gltf_list_of(file, root, "scenes", "scene");
    file->animations = gltf_list_of(file, root, "animations", "animation");
    return gltf_goes_on(file);
}

static bool read_container(source *from, scene *model, const gltf_container *container, double scale) {
    gltf_file file = {.from = from, .model = model, .container = *container, .scale = scale};
    gltf_size size;
    subprocess_allow_for(from->size);
    source_report_progress(from, 0.1);
    if (check_version(&file) && check_extensions(&file) && index_lists(&file) && gltf_check_accessors(&file) &&
        gltf_check_buffers(&file) && gltf_prepare_materials(&file) && gltf_add_nodes(&file) &&
        gltf_open_placements(&file) && gltf_add_clips(&file) && gltf_check_size(&file, &size) &&
        gltf_load_images(&file))
        gltf_add_shapes(&file, size);
    gltf_free(&file);
    return !from->failed;
}

bool gltf_read_scaled(source *from, scene *model, double scale) {
    gltf_container container;
    const bool is_read = gltf_open_container(from, &container) && read_container(from, model, &container, scale);
    cJSON_Delete(container.root);
    return is_read;
}

/* ---- Choosing how ---- */

bool gltf_is_recognised(const source *from) {
    return gltf_is_binary(from) || file_has_extension(from->path, ".gltf") || file_has_extension(from->path, ".glb");
}

static bool uses_draco(const cJSON *root) {
    for (const cJSON *mesh = json_first(root, "meshes"); mesh; mesh = mesh->next)
        for (const cJSON *primitive = json_first(mesh, "primitives"); primitive; primitive = primitive->next)
            if (json_member(json_member(primitive, "extensions"), GLTF_DRACO)) return true;
    return false;
}

static bool read_parsed(source *from, scene *model) {
    return read_container(from, model, from->parsed, 1);
}

scene *gltf_load(source *from, scene *(*load_older)(source *from)) {
    gltf_container container;
    scene *model = NULL;
    if (gltf_open_container(from, &container)) {
        from->parsed = &container;
        if (container.is_older)
            model = load_older(from);
        else if (uses_draco(container.root))
            model = scene_read_in_subprocess(from, read_parsed, SUBPROCESS_SECONDS);
        else
            model = scene_read(from, read_parsed);
        from->parsed = NULL;
    }
    cJSON_Delete(container.root);
    return model;
}
