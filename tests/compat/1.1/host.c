/* A game as it was written for 1.1, with a part of its own. It checks what 1.1's manual promised of what was new in it,
 * and no default's value. */
#include <roam/character.h>
#include <roam/engines.h>
#include <roam/game.h>
#include <roam/movers.h>
#include <roam/parts.h>
#include <roam/rig.h>
#include <roam/route.h>
#include <roam/sketch.h>
#include <roam/snapshot.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- A part that lifts the eye of any rig, and a rig that is made of parts ---- */

typedef struct stilts {
    double stilt_height;
} stilts;

static void stilts_view(const void *state, const roam_step *step, roam_framing *framing) {
    roam_base_view(state, step, framing);
    framing->view.pose.position.y += ((const stilts *)state)->stilt_height * step->unit;
}

static const roam_option stilts_options[] = {ROAM_NUMBER(stilts, stilt_height, "m", 0, 0, 10, "lifts the eye"), {0}};
static const roam_rig_type stilts_type = {.size = sizeof stilts_type,
                                          .name = "stilts",
                                          .state_size = sizeof(stilts),
                                          .options = stilts_options,
                                          .view = stilts_view};

static roam_type_fn *const hero_parts[] = {roam_part_body, roam_part_lock_on, NULL};
static const roam_rig_type hero_type = {
    .size = sizeof hero_type, .name = "hero", .base = roam_boom, .parts = hero_parts, .defaults = "distance=3"};

/* ---- Checking ---- */

static void need(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "not so: %s\n", what);
    exit(1);
}

static bool is_near(double value, double wanted) {
    return fabs(value - wanted) < 1e-9;
}

static bool is_pose(roam_pose pose, roam_pose wanted) {
    return is_near(roam_distance(pose.position, wanted.position), 0) &&
           is_near(roam_distance(roam_forward_of(pose.orientation), roam_forward_of(wanted.orientation)), 0) &&
           is_near(roam_distance(roam_up_of(pose.orientation), roam_up_of(wanted.orientation)), 0);
}

static bool is_in_view(const roam_camera *cam, roam_vec3 point) {
    roam_vec2 pixel;
    return roam_project(cam, point, &pixel) && pixel.x > 0 && pixel.x < 640 && pixel.y > 0 && pixel.y < 480;
}

static const char *read_file(const char *name, char text[8192]) {
    FILE *file = fopen(name, "rb");
    need(file != NULL, name);
    text[fread(text, 1, 8191, file)] = '\0';
    fclose(file);
    return text;
}

/* ---- The game ---- */

typedef struct game {
    roam_camera *cam;
    int32_t hero;
    double now;
} game;

static const roam_shot *play(game *g, double seconds) {
    for (int i = 0; i < seconds * 50; i++) roam_update(g->cam, g->now += 0.02);
    return roam_update(g->cam, g->now);
}

static roam_mesh *make_quads(const float *vertices, size_t count) {
    static const uint32_t indices[] = {0, 2, 1, 0, 3, 2, 4, 6, 5, 4, 7, 6};
    const roam_mesh_data data = {.size = sizeof data,
                                 .vertices = vertices,
                                 .vertex_count = 4 * count,
                                 .indices = indices,
                                 .triangle_count = 2 * count};
    return roam_mesh_create(&data, NULL, NULL);
}

/* A floor, and a wall across most of it at z = 0. */
static const float yard[] = {-10, 0, -10, 10, 0, -10, 10, 0, 10, -10, 0, 10, -10, 0, 0, 4, 0, 0, 4, 3, 0, -10, 3, 0};
static const float cabin[] = {-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1};
static const roam_vec3 before_wall = {0, 0, 5}, behind_wall = {0, 0, -5};

static void try_routes(game *g) {
    roam_planner *planner = roam_planner_create(g->cam);
    need(planner && roam_plan_walk(planner, before_wall, behind_wall) >= 0, roam_error(g->cam));
    const roam_route *route = roam_plan(planner, 0);
    need(route->status == ROAM_ROUTE_REACHED && route->length > 12.8, "a walk is planned round the wall");
    need(roam_plan_tour(planner, &before_wall, 20) >= 0, roam_error(g->cam));
    route = roam_plan(planner, 0);
    need(route->path && fabs(roam_path_duration(route->path, NULL) - 20) < 1e-6, "a tour lasts as long as was asked");
    roam_planner_destroy(planner);

    need(roam_go(g->cam, g->now, behind_wall) >= 0, roam_error(g->cam));
    const roam_vec3 feet = play(g, 30)->body->feet;
    need(roam_going(g->cam, NULL) == ROAM_ROUTE_REACHED && roam_distance(feet, behind_wall) < 0.5, "the hero arrives");
}

static void try_lock_on(game *g) {
    const roam_vec3 foe = {-6, 1, -7};
    roam_subject(g->cam, g->now, 1, &foe, 0.5);
    need(roam_set(g->cam, g->hero, "lock_subject=1") >= 0, roam_error(g->cam));
    play(g, 2);
    need(is_in_view(g->cam, foe), "the foe is in view");
    roam_sketch_line lines[4096];
    const int32_t count = roam_sketch(g->cam, lines, 4096);
    int circles = 0;
    for (int32_t i = 0; i < count && i < 4096; i++) circles += lines[i].kind == ROAM_SKETCH_SUBJECT;
    need(circles > 0, "the sketch shows the foe");
    roam_subject(g->cam, g->now, 1, NULL, 0);
}

static void try_rewind(game *g) {
    const size_t size = roam_snapshot(g->cam, NULL, 0);
    void *bytes = malloc(size);
    need(bytes && roam_snapshot(g->cam, bytes, size) == size, "a snapshot is taken");
    const double then = g->now;
    roam_pose poses[2];
    for (int i = 0; i < 2; i++) {
        need(roam_rewind(g->cam, bytes, size) >= 0, roam_error(g->cam));
        roam_steer(g->cam, g->now = then, 30, 0);
        roam_ease(g->cam, then, g->hero, "fov=41", 0.5);
        const roam_shot *shot = play(g, 1);
        need(is_near(shot->view.fov, 41), "an eased option arrives");
        poses[i] = shot->view.pose;
    }
    need(roam_distance(poses[0].position, poses[1].position) == 0, "after a rewind the same input gives the same eye");
    free(bytes);
}

static void try_lift_and_zone(game *g, const roam_mesh *lift) {
    const int32_t watching = roam_add(g->cam, roam_watch(), "steers_body=1");
    need(roam_zone(g->cam, watching, &(roam_box){{-5, 1, -9}, {5, 9, -1}}, 0.2) >= 0, roam_error(g->cam));
    need(roam_set_mover(g->cam, 7, lift) >= 0, roam_error(g->cam));
    for (int i = 0; i <= 110; i++) {
        const roam_pose pose = {{0, fmin(0.02 * i - 0.1, 2), -5}, {0, 0, 0, 1}};
        roam_place_mover(g->cam, g->now += 0.02, 7, &pose);
        roam_update(g->cam, g->now);
    }
    const roam_shot *shot = play(g, 1);
    need(shot->body->ground == 7 && fabs(shot->body->feet.y - 2) < 0.02, "the lift has carried the hero");
    need(shot->rig == watching, "the zone's rig is live");
}

static void try_cutscene_and_part(game *g) {
    const int32_t crane = roam_add(g->cam, roam_orbit(), NULL), before = roam_live_rig(g->cam);
    const roam_cue cues[] = {{crane, 1, 0, NULL}};
    need(roam_attach(g->cam, crane, &stilts_type, NULL) >= 0, roam_error(g->cam));
    need(roam_cutscene(g->cam, g->now, cues, 1, 0) >= 0, roam_error(g->cam));
    const roam_shot *shot = play(g, 0.2);
    const double low = shot->view.pose.position.y;
    need(shot->cue == 1 && shot->rig == crane, "the cue's rig is shown");
    need(roam_set(g->cam, crane, "stilt_height=2") >= 0, roam_error(g->cam));
    need(is_near(play(g, 0.2)->view.pose.position.y, low + 2), "the part's option is the rig's");

    const roam_engine_view seen = roam_view_for_engine(g->cam, ROAM_ENGINE_UNITY, ROAM_CLIP_OPENGL, NULL);
    need(is_pose(roam_camera_from_engine(ROAM_ENGINE_UNITY, seen.pose), shot->view.pose), "Unity's pose comes back");
    need(play(g, 1)->rig == before, "the cutscene gives the camera back");
    roam_cutscene(g->cam, g->now, NULL, 0, 0);
}

/* The files hold the same poses, and those of COLMAP and nerfstudio a calibrated lens too. */
static void try_data_set(const char *name, int32_t format) {
    static const roam_pose poses[] = {{{0, 2, 12}, {0, 0, 0, 1}},
                                      {{7, 3, 8}, {0, 0.28, 0, 0.96}},
                                      {{10, 5, -1}, {-0.1, 0.7, 0.1, 0.7}},
                                      {{8, 4, -6}, {0, 0.8, 0, 0.6}}};
    static char text[8192], cameras[8192];
    read_file(name, text);
    read_file("data-sets/cameras.txt", cameras);
    need(roam_path_detect(name, text, strlen(text)) == format, name);
    roam_path *path = roam_path_create(NULL);
    const int32_t status = format == ROAM_FORMAT_COLMAP
                               ? roam_path_read_colmap(path, text, strlen(text), cameras, strlen(cameras), NULL)
                               : roam_path_read(path, format, text, strlen(text), NULL);
    need(status >= 0 && roam_path_count(path) == 4, name);
    for (int i = 0; i < 4; i++) {
        need(is_pose(roam_path_view(path, i).pose, poses[i]), name);
        const roam_intrinsics lens = roam_path_intrinsics(path, i, 0, 0);
        if (format == ROAM_FORMAT_COLMAP || format == ROAM_FORMAT_NERFSTUDIO)
            need(lens.width == 640 && is_near(lens.fx, 500) && is_near(lens.fy, 510) && is_near(lens.cx, 300), name);
    }
    roam_path_destroy(path);
}

int main(void) {
    game g = {roam_create(NULL), 0, 0};
    roam_mesh *ground = make_quads(yard, 2), *lift = make_quads(cabin, 1);
    need(g.cam && ground && lift, "there is memory");
    roam_viewport(g.cam, 640, 480);
    roam_world_mesh(g.cam, ground);
    roam_stand(g.cam, &before_wall, 0);
    g.hero = roam_add(g.cam, &hero_type, NULL);
    need(roam_rig_needs(g.cam, g.hero) & ROAM_NEEDS_BODY, "the rig has the character");
    play(&g, 0.1);
    try_routes(&g);
    try_lock_on(&g);
    try_rewind(&g);
    try_lift_and_zone(&g, lift);
    try_cutscene_and_part(&g);
    roam_destroy(g.cam);
    roam_mesh_destroy(ground);
    roam_mesh_destroy(lift);

    try_data_set("data-sets/kitti.txt", ROAM_FORMAT_KITTI);
    try_data_set("data-sets/euroc.txt", ROAM_FORMAT_EUROC);
    try_data_set("data-sets/images.txt", ROAM_FORMAT_COLMAP);
    try_data_set("data-sets/transforms.json", ROAM_FORMAT_NERFSTUDIO);
    try_data_set("data-sets/camera_path.json", ROAM_FORMAT_NERFSTUDIO_PATH);
    return 0;
}
