/* Any text is replayed or refused with one line. Every shot is finite, and the camera's own recording of the session
 * replays to the same last shot. */
#include <roam/math.h>
#include <roam/mesh.h>
#include <roam/path.h>
#include <roam/trace.h>
#include <stdlib.h>
#include <string.h>

/* A trace may fairly ask for hours of stepping; only the fuzzer has no time for that. */
enum { LATEST_TIME = 20 };

typedef struct session {
    roam_camera *cam;
    const roam_mesh *mesh;
    const roam_path *path;
    roam_view last;
    char *recording;
    size_t length;
} session;

static void require(bool claim) {
    if (!claim) abort();
}

static void append(void *user, const char *text, size_t length) {
    session *const run = user;
    char *const grown = realloc(run->recording, run->length + length);
    if (!grown) abort();
    memcpy(grown + run->length, text, length);
    run->recording = grown;
    run->length += length;
}

static void check_frame(void *user, double time, const roam_shot *shot) {
    const roam_view *const view = &shot->view;
    const roam_quat q = view->pose.orientation;
    require(isfinite(time + roam_length(view->pose.position) + roam_length(shot->focus) + roam_length(shot->pivot)));
    require(isfinite(view->distance + view->fov + view->height + shot->near_plane + shot->far_plane));
    require(fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-9);
    ((session *)user)->last = *view;
}

/* Every file is the same scene, or the same path. */
static int32_t open_file(void *user, const char *word, const char *rest, int32_t rig, roam_problem *problem) {
    const session *const run = user;
    (void)problem;
    if (strcmp(word, "scene") == 0) {
        roam_record_line(run->cam, "scene");
        return roam_world_mesh(run->cam, run->mesh) == 0;
    }
    if (strcmp(word, "file") != 0 && strcmp(word, "lend") != 0) return 0;
    if (word[0] == 'l') rig = (int32_t)(strlen(rest) % 100);
    if (!roam_rig_name(run->cam, rig) || rig >= 100) return 0;
    char line[128] = "lend "; /* the rig's id in unary */
    memset(line + strlen(line), '|', (size_t)rig);
    roam_record_line(run->cam, line);
    return roam_lend_path(run->cam, rig, run->path) == 0;
}

/* A floor, with a wall and a ramp on it. */
static roam_mesh *make_mesh(void) {
    static const float corners[] = {-9, 0, -9, 9, 0, 9,  9, 0, -9, -9, 0, -9, -9, 0, 9, 9, 0, 9,
                                    -3, 0, -2, 3, 0, -2, 0, 4, -2, 2,  0, 1,  2,  0, 4, 6, 2, 2};
    return roam_mesh_create(
        &(roam_mesh_data){.size = sizeof(roam_mesh_data), .vertices = corners, .vertex_count = 12, .triangle_count = 4},
        NULL, NULL);
}

static roam_path *make_path(void) {
    roam_path *const path = roam_path_create(NULL);
    for (int i = 0; i < 3; i++)
        roam_path_add(path, &(roam_keyframe){i * i, {{i, 2, i * i}, roam_rotation(roam_vec(0, 1, 0), i)}, 40 + i});
    return path;
}

static bool runs_long(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && text[i - 1] != '\n' && text[i - 1] != '\r') continue;
        char start[400] = "";
        memcpy(start, text + i, length - i < sizeof start ? length - i : sizeof start - 1);
        if (strtod(start, NULL) > LATEST_TIME) return true;
    }
    return false;
}

static bool play(session *run, const char *text, size_t length) {
    const roam_replay_host host = {.size = sizeof host, .user = run, .frame = check_frame, .line = open_file};
    roam_problem problem;
    run->cam = roam_create(NULL);
    roam_record(run->cam, append, run);
    const bool is_played = roam_replay(run->cam, text, length, &host, &problem) == 0;
    require(is_played || (problem.cause[0] && !strchr(problem.cause, '\n')));
    roam_destroy(run->cam);
    return is_played;
}

static bool are_same(const roam_view *a, const roam_view *b) {
    const roam_quat p = a->pose.orientation, q = b->pose.orientation;
    return roam_distance(a->pose.position, b->pose.position) == 0 && p.x == q.x && p.y == q.y && p.z == q.z &&
           p.w == q.w && a->fov == b->fov && a->height == b->height;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (runs_long((const char *)data, size)) return -1;
    roam_mesh *const mesh = make_mesh();
    roam_path *const path = make_path();
    session first = {.mesh = mesh, .path = path}, second = first;
    if (play(&first, (const char *)data, size))
        require(play(&second, first.recording, first.length) && are_same(&first.last, &second.last));
    free(first.recording);
    free(second.recording);
    roam_path_destroy(path);
    roam_mesh_destroy(mesh);
    return 0;
}
