/* JavaScript calls roam's own functions. These few spare it the layouts of C's structs, and callbacks. */
#include <roam/character.h>
#include <roam/math.h>
#include <roam/mesh.h>
#include <roam/trace.h>
#include <stdlib.h>
#include <string.h>

/* All doubles, in the order in which roam.js reads them. */
typedef struct web_frame {
    double camera[16], projection[16];
    roam_pose eye;
    roam_vec3 feet;
    roam_quat facing;
    double rig, flags, head_distance, travelled, speed, crouch, on_ground;
} web_frame;

typedef struct web_text {
    char *text;
    size_t length, capacity;
} web_text;

ROAM_API roam_mesh *web_mesh(const float *corners, size_t triangle_count);
ROAM_API const web_frame *web_update(roam_camera *cam, double time);
ROAM_API web_text *web_record(roam_camera *cam);
ROAM_API const char *web_text_of(const web_text *recording);

roam_mesh *web_mesh(const float *corners, size_t triangle_count) {
    const roam_mesh_data data = {
        .size = sizeof data, .vertices = corners, .vertex_count = 3 * triangle_count, .triangle_count = triangle_count};
    return roam_mesh_create(&data, NULL, NULL);
}

const web_frame *web_update(roam_camera *cam, double time) {
    static const roam_body nobody;
    static web_frame frame;
    const roam_shot *shot = roam_update(cam, time);
    const roam_body *body = shot->body ? shot->body : &nobody;
    frame = (web_frame){.eye = shot->view.pose,
                        .feet = body->feet,
                        .facing = body->pose.orientation,
                        .rig = shot->rig,
                        .flags = shot->flags,
                        .head_distance = roam_distance(shot->view.pose.position, body->eyes),
                        .travelled = body->travelled,
                        .speed = roam_length(body->velocity),
                        .crouch = body->crouch,
                        .on_ground = body->on_ground};
    roam_camera_matrix(cam, frame.camera);
    roam_projection_matrix(cam, ROAM_CLIP_OPENGL, frame.projection);
    return &frame;
}

static void append(void *user, const char *text, size_t length) {
    web_text *recording = user;
    if (recording->length + length >= recording->capacity) {
        recording->capacity = 2 * (recording->length + length + 1);
        recording->text = realloc(recording->text, recording->capacity);
        if (!recording->text) abort();
    }
    memcpy(recording->text + recording->length, text, length);
    recording->length += length;
    recording->text[recording->length] = '\0';
}

web_text *web_record(roam_camera *cam) {
    web_text *recording = calloc(1, sizeof *recording);
    if (!recording) abort();
    roam_record(cam, append, recording);
    return recording;
}

const char *web_text_of(const web_text *recording) {
    return recording->text;
}
