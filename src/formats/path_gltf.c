#include "formats/path_gltf.h"

#include "base/text.h"
#include "path/keys.h"

#include <roam/math.h>
#include <string.h>

/* glTF demands a lens, even of a path that has none. */
#define GLTF_USUAL_FOV 45.0

typedef struct gltf_writer {
    const roam_path *path;
    roam_write_fn *write;
    void *user;
    unsigned char bytes[768]; /* waiting to be encoded; whole floats, and whole groups of three */
    size_t byte_count;
} gltf_writer;

static void gltf_print(const gltf_writer *out, const char *format, ...) {
    char buffer[1024];
    rm_text text = rm_text_in(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    rm_print_list(&text, format, arguments);
    va_end(arguments);
    out->write(out->user, buffer, strlen(buffer));
}

static void gltf_flush_base64(gltf_writer *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    char text[sizeof out->bytes / 3 * 4];
    size_t length = 0;
    for (size_t i = 0; i < out->byte_count; i += 3) {
        const size_t left = out->byte_count - i;
        uint32_t group = 0;
        for (size_t n = 0; n < 3; n++) group = group << 8 | (n < left ? out->bytes[i + n] : 0U);
        for (size_t n = 0; n < 4; n++) text[length++] = digits[n <= left ? group >> (18 - 6 * n) & 63 : 64];
    }
    if (length > 0) out->write(out->user, text, length);
    out->byte_count = 0;
}

static void gltf_put_floats(gltf_writer *out, const double *values, int count) {
    for (int i = 0; i < count; i++) {
        const float value = (float)values[i];
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        for (int shift = 0; shift < 32; shift += 8) out->bytes[out->byte_count++] = (unsigned char)(bits >> shift);
        if (out->byte_count == sizeof out->bytes) gltf_flush_base64(out);
    }
}

static double gltf_time(const roam_path *path, int32_t index) {
    return (float)(path->keys[index].time - path->keys[0].time);
}

/* Times must rise, so of the keys whose times are the same float only the first is written. */
static int32_t gltf_next_key(const roam_path *path, int32_t index) {
    const double time = gltf_time(path, index);
    while (index < path->count && gltf_time(path, index) == time) index++;
    return index;
}

static void gltf_put_buffer(gltf_writer *out) {
    const roam_path *const path = out->path;
    for (int32_t i = 0; i < path->count; i = gltf_next_key(path, i))
        gltf_put_floats(out, (const double[]){gltf_time(path, i)}, 1);
    for (int32_t i = 0; i < path->count; i = gltf_next_key(path, i)) {
        const roam_vec3 p = path->keys[i].pose.position;
        gltf_put_floats(out, (const double[]){p.x, p.y, p.z}, 3);
    }
    /* Some importers blend the four numbers as they are, and would go the long way round from q to near -q. */
    roam_quat before = path->keys[0].pose.orientation;
    for (int32_t i = 0; i < path->count; i = gltf_next_key(path, i)) {
        roam_quat q = path->keys[i].pose.orientation;
        if (roam_times(roam_inverse(before), q).w < 0) q = (roam_quat){-q.x, -q.y, -q.z, -q.w};
        gltf_put_floats(out, (const double[]){q.x, q.y, q.z, q.w}, 4);
        before = q;
    }
    gltf_flush_base64(out);
}

static void gltf_put_camera(const gltf_writer *out) {
    const roam_path *const path = out->path;
    double fov = GLTF_USUAL_FOV;
    for (int32_t i = path->count - 1; i >= 0; i--)
        if (path->keys[i].fov > 0) fov = fmax(path->keys[i].fov, 1e-6);
    const double near_plane = fmax(roam_path_length(path, NULL) / 1000, 1e-3);
    const roam_vec3 p = path->keys[0].pose.position;
    const roam_quat q = path->keys[0].pose.orientation;
    gltf_print(out,
               "  \"scene\": 0,\n"
               "  \"scenes\": [{\"nodes\": [0]}],\n"
               "  \"nodes\": [{\"name\": \"camera\", \"camera\": 0, \"translation\": [%g, %g, %g],"
               " \"rotation\": [%g, %g, %g, %g]}],\n"
               "  \"cameras\": [{\"name\": \"camera\", \"type\": \"perspective\","
               " \"perspective\": {\"yfov\": %g, \"znear\": %g}}],\n",
               p.x, p.y, p.z, roam_clamp(q.x, -1, 1), roam_clamp(q.y, -1, 1), roam_clamp(q.z, -1, 1),
               roam_clamp(q.w, -1, 1), roam_radians(fov), fmin(near_plane, 0.1));
}

static void gltf_put_animation(const gltf_writer *out, double count) {
    gltf_print(out, "  \"animations\": [{\n"
                    "    \"name\": \"path\",\n"
                    "    \"samplers\": [{\"input\": 0, \"output\": 1}, {\"input\": 0, \"output\": 2}],\n"
                    "    \"channels\": [{\"sampler\": 0, \"target\": {\"node\": 0, \"path\": \"translation\"}},\n"
                    "                 {\"sampler\": 1, \"target\": {\"node\": 0, \"path\": \"rotation\"}}]\n"
                    "  }],\n");
    gltf_print(out,
               "  \"accessors\": [\n"
               "    {\"bufferView\": 0, \"componentType\": 5126, \"count\": %g, \"type\": \"SCALAR\","
               " \"min\": [0], \"max\": [%g]},\n"
               "    {\"bufferView\": 1, \"componentType\": 5126, \"count\": %g, \"type\": \"VEC3\"},\n"
               "    {\"bufferView\": 2, \"componentType\": 5126, \"count\": %g, \"type\": \"VEC4\"}\n"
               "  ],\n",
               count, gltf_time(out->path, out->path->count - 1), count, count);
    gltf_print(out,
               "  \"bufferViews\": [\n"
               "    {\"buffer\": 0, \"byteOffset\": 0, \"byteLength\": %g},\n"
               "    {\"buffer\": 0, \"byteOffset\": %g, \"byteLength\": %g},\n"
               "    {\"buffer\": 0, \"byteOffset\": %g, \"byteLength\": %g}\n"
               "  ],\n",
               4 * count, 4 * count, 12 * count, 16 * count, 16 * count);
}

void rm_write_gltf(const roam_path *path, roam_write_fn *write, void *user) {
    gltf_writer out = {.path = path, .write = write, .user = user};
    double count = 0;
    for (int32_t i = 0; i < path->count; i = gltf_next_key(path, i)) count++;
    gltf_print(&out, "{\n  \"asset\": {\"version\": \"2.0\", \"generator\": \"roam\"},\n");
    gltf_put_camera(&out);
    gltf_put_animation(&out, count);
    gltf_print(&out, "  \"buffers\": [{\"byteLength\": %g, \"uri\": \"data:application/octet-stream;base64,",
               32 * count);
    gltf_put_buffer(&out);
    gltf_print(&out, "\"}]\n}\n");
}
