/* A host as it was written for 1.0, with two rigs of its own. It prints what the library answers. */
#include <roam/character.h>
#include <roam/head.h>
#include <roam/mesh.h>
#include <roam/path.h>
#include <roam/rig.h>
#include <roam/trace.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- A rig from nothing: a lift that rises on a key, turns on a drag and stops under the roof ---- */

typedef struct lift {
    double speed;
    bool stops;
    roam_view view;
} lift;

static void lift_place(void *state, roam_step *step, const roam_placement *placement) {
    (void)step;
    if (placement->has_view) ((lift *)state)->view = placement->view;
}

static bool lift_act(void *state, roam_step *step, const roam_intent *intent) {
    roam_pose *pose = &((lift *)state)->view.pose;
    if (intent->id != ROAM_INTENT_TURN) return intent->id == ROAM_INTENT_OWN;
    pose->orientation =
        roam_turned_locked(pose->orientation, roam_step_up(step, pose->position), intent->amount.x / 200, 0);
    return true;
}

static bool lift_advance(void *state, roam_step *step) {
    lift *rig = state;
    const roam_vec3 from = rig->view.pose.position;
    const double rise = step->rates[ROAM_INTENT_OWN].x * rig->speed * step->dt;
    const roam_vec3 to = roam_along(from, roam_step_up(step, from), rise);
    roam_hit hit;
    if (!rig->stops || !roam_step_cast(step, from, to, 0.25, ROAM_MASK_EYE, &hit)) rig->view.pose.position = to;
    return rise != 0;
}

static void lift_view(const void *state, const roam_step *step, roam_framing *framing) {
    (void)step;
    framing->view.pose = ((const lift *)state)->view.pose;
}

static const roam_option lift_options[] = {
    ROAM_NUMBER(lift, speed, "units/s", 1, 0, 10, "how fast it rises"),
    ROAM_SWITCH(lift, stops, true, "it stops under a roof"),
    {0},
};
static const roam_action lift_actions[] = {{"ascend", ROAM_INTENT_OWN, {1, 0, 0}, "go up"}, {0}};
static const roam_preset lift_presets[] = {{"express", "speed=4.3", NULL}, {0}};
static const roam_rig_type lift_type = {.size = sizeof lift_type,
                                        .name = "lift",
                                        .state_size = sizeof(lift),
                                        .options = lift_options,
                                        .actions = lift_actions,
                                        .bindings = "w=ascend left-drag=turn",
                                        .presets = lift_presets,
                                        .place = lift_place,
                                        .act = lift_act,
                                        .advance = lift_advance,
                                        .view = lift_view};

/* ---- A derived rig: an orbit that leans ---- */

static void leaning_view(const void *state, const roam_step *step, roam_framing *framing) {
    roam_base_view(state, step, framing);
    framing->view.pose.orientation = roam_turned_free(framing->view.pose.orientation, 0, 0, 0.2);
}

static const roam_rig_type leaning_type = {
    .size = sizeof leaning_type, .name = "leaning", .base = roam_orbit, .view = leaning_view};

/* ---- Printing ---- */

static void need(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "host: %s\n", what);
    exit(1);
}

static void print_numbers(const char *name, const double *numbers, int count) {
    printf("%s", name);
    for (int i = 0; i < count; i++) printf(" %.12g", numbers[i]);
    printf("\n");
}

static void print_pose(const char *name, const roam_pose *pose) {
    const roam_vec3 p = pose->position, f = roam_forward_of(pose->orientation), u = roam_up_of(pose->orientation);
    print_numbers(name, (const double[]){p.x, p.y, p.z, f.x, f.y, f.z, u.x, u.y, u.z}, 9);
}

static void print_shot(const roam_shot *shot) {
    print_pose("eye", &shot->view.pose);
    print_numbers("lens", (const double[]){shot->view.distance, shot->view.fov, shot->view.height, shot->rig}, 4);
    if (shot->body) print_pose("body", &shot->body->pose);
    if (shot->body) printf("phase %d, on the ground %d\n", shot->body->phase, shot->body->on_ground);
}

static const char *read_file(const char *name) {
    static char text[4096];
    FILE *file = fopen(name, "rb");
    need(file != NULL, name);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

/* ---- The host ---- */

static void *allocate(void *user, size_t bytes) {
    ++*(int *)user;
    return malloc(bytes);
}

static void release(void *user, void *memory) {
    if (memory) --*(int *)user;
    free(memory);
}

/* A floor, and a roof 4 above it. */
static roam_mesh *make_hall(const roam_allocator *allocator) {
    static const float vertices[] = {-20, 0, -20, 20, 0, -20, 20, 0, 20, -20, 0, 20,
                                     -20, 4, -20, 20, 4, -20, 20, 4, 20, -20, 4, 20};
    static const uint32_t indices[] = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7};
    const roam_mesh_data data = {
        .size = sizeof data, .vertices = vertices, .vertex_count = 8, .indices = indices, .triangle_count = 4};
    return roam_mesh_create(&data, allocator, NULL);
}

/* Drags and holds W, for two seconds from `start`. */
static void drive(roam_camera *cam, int32_t rig, double start) {
    need(roam_switch(cam, start, rig, 0.25) >= 0, roam_error(cam));
    printf("%s\n", roam_rig_name(cam, rig));
    roam_key(cam, start + 0.3, ROAM_KEY_A + ('w' - 'a'), true);
    roam_button(cam, start + 0.3, ROAM_BUTTON_LEFT, true, 300, 200);
    roam_pointer(cam, start + 0.4, 360, 205);
    print_shot(roam_update(cam, start + 0.5));
    roam_blur(cam, start + 1.25);
    print_shot(roam_update(cam, start + 2));
}

static void show_lens(roam_camera *cam, double time) {
    need(roam_restore_view(cam, time, read_file("saved.view"), 0) >= 0, roam_error(cam));
    print_shot(roam_update(cam, time));
    double matrix[16];
    roam_view_matrix(cam, matrix);
    print_numbers("view", matrix, 16);
    roam_projection_matrix(cam, ROAM_CLIP_VULKAN | ROAM_CLIP_REVERSED, matrix);
    print_numbers("projection", matrix, 16);
    const roam_ray ray = roam_pixel_ray(cam, 100, 50);
    print_numbers("ray", (const double[]){ray.direction.x, ray.direction.y, ray.direction.z}, 3);

    roam_head head = roam_default_head();
    const roam_pose neck = {{0, 1.6, 0}, roam_identity()};
    print_pose("head", &(roam_pose){neck.position, roam_turn_head(&head, &neck, &ray.origin, 0.1)});
}

static void sample_path(const roam_allocator *allocator, const char *name) {
    roam_path *path = roam_path_create(allocator);
    const char *text = read_file(name);
    need(path && roam_path_read(path, roam_path_format(name), text, strlen(text), NULL) >= 0, name);
    const roam_path_style style = {sizeof style, ROAM_PATH_SPLINE | ROAM_PATH_CONSTANT_SPEED, .ease_in = 0.5};
    for (int i = 0; i < 4; i++) {
        const roam_keyframe key = roam_path_sample(path, i % 2 ? &style : NULL, 0.9 * i);
        print_pose(name, &key.pose);
        print_numbers("fov", &key.fov, 1);
    }
    roam_path_destroy(path);
}

static void print_frame(void *user, double time, const roam_shot *shot) {
    (void)user;
    print_numbers("frame", &time, 1);
    print_shot(shot);
}

static void replay_with_own_rig(const roam_allocator *allocator) {
    static const char trace[] = "roam-trace 1\nviewport 640 480\nrig lift speed=2\n0 keydown w\n0.5 frame\n";
    static const roam_rig_type *const types[] = {&lift_type, NULL};
    const roam_replay_host host = {.size = sizeof host, .types = types, .frame = print_frame};
    roam_camera *cam = roam_create(allocator);
    roam_problem problem = {0, "no memory"};
    need(cam && roam_replay(cam, trace, strlen(trace), &host, &problem) >= 0, problem.cause);
    roam_destroy(cam);
}

int main(void) {
    int blocks = 0;
    const roam_allocator allocator = {sizeof allocator, &blocks, allocate, release};
    roam_camera *cam = roam_create(&allocator);
    roam_mesh *hall = make_hall(&allocator);
    need(cam && hall, "no memory");
    roam_viewport(cam, 640, 480);
    roam_world_mesh(cam, hall);
    roam_stand(cam, &(roam_vec3){1, 0, 2}, 30);
    const int32_t rigs[] = {roam_add(cam, &lift_type, "preset=express"), roam_add(cam, &leaning_type, NULL),
                            roam_add(cam, roam_builtin_named("chase"), NULL), roam_add(cam, roam_first_person(), NULL)};
    printf("refused %d\n", roam_set(cam, rigs[0], "sped=2"));
    roam_look_at(cam, 0, roam_vec(2, 1, 6), roam_vec(0, 1, 0), NULL, 0);
    for (int i = 0; i < 4; i++) drive(cam, rigs[i], 2.0 * i);
    show_lens(cam, 8.5);
    roam_destroy(cam);
    roam_mesh_destroy(hall);

    sample_path(&allocator, "tour.path");
    sample_path(&allocator, "tour.tum");
    sample_path(&allocator, "tour.csv");
    replay_with_own_rig(&allocator);
    need(blocks == 0, "memory was not given back");
    return 0;
}
