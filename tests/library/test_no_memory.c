/* Each allocation of a whole game is refused in turn. The call must say so, and work when it is made again, and the
 * game must end as it does with no refusal. */
#include "support/arena.h"
#include "support/machines.h"
#include "support/paths.h"

#include <roam/movers.h>
#include <roam/parts.h>
#include <roam/route.h>
#include <stdlib.h>
#include <string.h>

static struct {
    int calls, refused; /* the call that is refused, from 1 */
    int blocks;
} books;

static void *allocate(__attribute__((unused)) void *user, size_t bytes) {
    if (++books.calls == books.refused) return NULL;
    books.blocks++;
    return malloc(bytes);
}

static void release(__attribute__((unused)) void *user, void *memory) {
    books.blocks--;
    free(memory);
}

static const roam_allocator allocator = {sizeof allocator, NULL, allocate, release};

static bool was_refused(int32_t status, int calls_before) {
    if (status >= 0) return false;
    assert_int_equal(status, ROAM_ERROR_MEMORY);
    assert_in_range(books.refused, calls_before + 1, books.calls);
    return true;
}

#define INSIST(call) for (int before = books.calls; was_refused(call, before); before = books.calls)

/* `play` returns a number that depends on all that it did. */
static void refuse_each(double (*play)(void), int least_calls) {
    books.calls = books.refused = 0;
    const double right = play();
    const int calls = books.calls;
    assert_at_least(calls, least_calls);
    for (books.refused = 1; books.refused <= calls; books.refused++) {
        books.calls = 0;
        assert_near(play(), right, 0);
        assert_int_equal(books.blocks, 0);
    }
}

static roam_camera *new_camera(void) {
    roam_camera *cam = roam_create(&allocator);
    return cam ? cam : roam_create(&allocator);
}

static double sum_of(const roam_pose *pose) {
    return roam_dot(roam_plus(pose->position, roam_forward_of(pose->orientation)), roam_vec(1, 3, 7));
}

static double sum_of_keys(const roam_path *path) {
    double sum = 0;
    for (int32_t i = 0; i < roam_path_count(path); i++)
        sum += roam_path_keys(path)[i].time + sum_of(&roam_path_keys(path)[i].pose);
    return sum;
}

static roam_mesh *new_box(roam_vec3 low, roam_vec3 high, float vertices[BOX_FLOATS]) {
    const roam_mesh_data data = box_data(low, high, vertices);
    roam_mesh *mesh = roam_mesh_create(&data, &allocator, NULL);
    return mesh ? mesh : roam_mesh_create(&data, &allocator, NULL);
}

/* ---- A game, which changes as it runs ---- */

static void cast_game(roam_camera *cam, double time) {
    static const roam_cue cues[] = {{2, 0.3, 0.1, "fov=30"}, {1, 0.3, 0.1, "distance=2"}};
    INSIST(roam_attach(cam, 1, roam_part_lock_on(), "lock_subject=1"))
    assert_non_null(strstr(roam_error(cam), "memory"));
    INSIST(roam_add(cam, roam_watch(), "fixed_eye=1 eye_y=3 eye_z=9"))
    assert_non_null(strstr(roam_error(cam), "memory"));
    INSIST(roam_attach(cam, 2, roam_part_speed(), "speed_fov=9")) continue;
    INSIST(roam_zone(cam, 2, &(roam_box){{-9, 0, 2}, {9, 3, 9}}, 0.2)) continue;
    INSIST(roam_subject(cam, time, 1, &(roam_vec3){3, 1, 9}, 0.5)) continue;
    INSIST(roam_cutscene(cam, time, cues, COUNT(cues), 0.1)) continue;
}

static double play_game(void) {
    float vertices[BOX_FLOATS];
    roam_mesh *slab = new_box(roam_vec(-4, -0.3, -4), roam_vec(4, 0, 4), vertices);
    roam_camera *cam = new_camera();
    INSIST(roam_add(cam, roam_chase(), NULL)) continue;
    assert_ok(roam_stand(cam, &(roam_vec3){0, 0, 0}, 0));
    double sum = 0;
    for (int32_t frame = 0; frame < 70; frame++) {
        const double time = frame / 30.0;
        INSIST(roam_set_mover(cam, frame + 1, slab)) assert_non_null(strstr(roam_error(cam), "memory"));
        for (int32_t id = 1; id <= frame + 1; id++)
            assert_ok(roam_place_mover(cam, time, id, &(roam_pose){{9 * (id - 1), 0, 2 * time}, roam_identity()}));
        if (frame == 10) cast_game(cam, time);
        sum += sum_of(&roam_update(cam, time)->view.pose);
    }
    assert_int_equal(roam_live_rig(cam), 2);
    roam_destroy(cam);
    roam_mesh_destroy(slab);
    return sum;
}

TEST(a_game_outlives_any_refusal) {
    refuse_each(play_game, 8);
}

/* ---- Routes ---- */

static const roam_vec3 here = {0, 0, -2}, there = {0.5, 0, 2};
static roam_mesh *yard;

static int open_yard(__attribute__((unused)) void **state) {
    static arena c;
    c.count = 0;
    arena_box(&c, roam_vec(-3, -0.2, -3), roam_vec(3, 0, 3));
    arena_box(&c, roam_vec(-1, 0, -0.1), roam_vec(1, 3, 0.1));
    const roam_mesh_data data = arena_data(&c);
    yard = roam_mesh_create(&data, NULL, NULL);
    return yard ? 0 : -1;
}

static int close_yard(__attribute__((unused)) void **state) {
    roam_mesh_destroy(yard);
    return 0;
}

static int32_t join_keys(roam_planner *planner, const roam_path *keys) {
    const int32_t status = roam_plan_join(planner, keys, 0);
    return status < 0 ? status : roam_plan(planner, 0)->status;
}

static double play_join(void) {
    const double rows[][7] = {{0, 0, 1.65, -2, 0, 0, 50}, {1, 0.5, 1.65, 2, 90, 0, 50}};
    roam_path *keys = path_through(rows, COUNT(rows));
    roam_camera *cam = new_camera();
    assert_ok(roam_world_mesh(cam, yard));
    roam_planner *planner = roam_planner_create(cam);
    if (!planner) planner = roam_planner_create(cam);
    INSIST(join_keys(planner, keys)) assert_non_null(strstr(roam_error(cam), "memory"));
    assert_at_least(roam_path_count(roam_plan(planner, 0)->path), 3);
    const double sum = sum_of_keys(roam_plan(planner, 0)->path);
    roam_planner_destroy(planner);
    roam_destroy(cam);
    roam_path_destroy(keys);
    return sum;
}

TEST(a_join_outlives_any_refusal) {
    refuse_each(play_join, 10);
}

static int32_t go_all_the_way(roam_camera *cam, double *time, roam_vec3 goal) {
    int32_t status = roam_go(cam, *time, goal);
    if (status < 0) return status;
    do {
        roam_update(cam, *time += 0.1);
        status = roam_going(cam, NULL);
    } while (status == ROAM_ROUTE_PLANNING || status == ROAM_ROUTE_GOING);
    return status;
}

/* A refusal costs time, so only the arrivals are compared. */
static double play_going(void) {
    const roam_vec3 lifted = {0, 1.5, 0};
    roam_camera *cam = new_camera();
    INSIST(roam_add(cam, roam_chase(), NULL)) continue;
    INSIST(roam_add(cam, roam_first_person(), "detours=1")) continue;
    assert_ok(roam_world_mesh(cam, yard));
    assert_ok(roam_stand(cam, &here, 0));
    double time = 0;
    INSIST(go_all_the_way(cam, &time, there)) continue;
    assert_vec_near(roam_update(cam, time)->body->feet, there, 0.2);
    assert_ok(roam_switch(cam, time, 2, 0));
    assert_ok(roam_look_at(cam, time, roam_plus(there, lifted), lifted, NULL, 0));
    INSIST(go_all_the_way(cam, &time, roam_plus(here, lifted))) continue;
    assert_vec_near(roam_update(cam, time)->view.pose.position, roam_plus(here, lifted), 0.01);

    /* With no memory for a detour, a move goes straight. */
    assert_ok(roam_look_at(cam, time, roam_plus(there, lifted), lifted, NULL, 0.5));
    for (int frame = 0; frame < 40; frame++) roam_update(cam, time += 0.1);
    assert_vec_near(roam_update(cam, time)->view.pose.position, roam_plus(there, lifted), 1e-9);
    roam_destroy(cam);
    return 0;
}

TEST(walks_flights_and_detours_outlive_any_refusal) {
    refuse_each(play_going, 20);
}

/* ---- Files ---- */

enum { FORMATS = ROAM_FORMAT_NERFSTUDIO_PATH + 1 };
static char *texts[FORMATS];

static int32_t read_text(roam_path *path, int32_t format) {
    const char *text = texts[format], *cameras = texts[ROAM_FORMAT_COLMAP_CAMERAS];
    return format == ROAM_FORMAT_COLMAP
               ? roam_path_read_colmap(path, text, strlen(text), cameras, strlen(cameras), NULL)
               : roam_path_read(path, format, text, strlen(text), NULL);
}

static double play_reading(void) {
    roam_path *path = roam_path_create(&allocator);
    if (!path) path = roam_path_create(&allocator);
    double sum = 0;
    for (int32_t format = 0; format < FORMATS; format++) {
        if (format == ROAM_FORMAT_GLTF || format == ROAM_FORMAT_COLMAP_CAMERAS) continue;
        const double kept = sum_of_keys(path);
        INSIST(read_text(path, format)) assert_near(sum_of_keys(path), kept, 0);
        sum += sum_of_keys(path);
    }
    roam_path_destroy(path);
    return sum;
}

TEST(a_path_keeps_its_keys_when_a_reader_is_refused) {
    uint64_t seed = 1;
    roam_path *path = circling_path(&seed, 70, 0.1);
    for (int32_t format = 0; format < FORMATS; format++) texts[format] = text_of_path(path, format);
    refuse_each(play_reading, 16);
    for (int32_t format = 0; format < FORMATS; format++) free(texts[format]);
    roam_path_destroy(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_outlives_any_refusal),
        cmocka_unit_test(a_join_outlives_any_refusal),
        cmocka_unit_test(walks_flights_and_detours_outlive_any_refusal),
        cmocka_unit_test(a_path_keeps_its_keys_when_a_reader_is_refused),
    };
    return cmocka_run_group_tests(tests, open_yard, close_yard);
}
