/* Random parts on random rigs, through a random game. A second run has another frame rate, and keeps going wrong and
 * rewinding. Both must show the same, every number must be finite, and the camera must come to rest. */
#include "support/machines.h"
#include "support/trial.h"

#include <roam/movers.h>
#include <roam/parts.h>
#include <roam/route.h>
#include <roam/shake.h>
#include <roam/snapshot.h>
#include <stdlib.h>

enum { GAMES = 60, RIGS = 3, TURNS = 150, SUBJECTS = 3, MOVERS = 3 };

#define TURN_TIME 0.0231 /* s; it suits no frame rate */

typedef struct game {
    trial t;
    roam_cue cues[2];
    float slab_vertices[BOX_FLOATS];
    roam_mesh *slab;
} game;

static int pick(uint64_t *seed, int count) {
    return (int)random_in(seed, 0, count);
}

static const roam_rig_type *pick_type(uint64_t *seed, const roam_rig_type *(*builtin)(int32_t)) {
    int count = 0;
    while (builtin(count)) count++;
    return builtin(pick(seed, count));
}

/* A rig refuses those that it does not have. */
static const char *const settings[] = {"steers_body=1",
                                       "lock_subject=1",
                                       "lock_subject=0",
                                       "screen_x=0.3",
                                       "dead_zone_x=0.2",
                                       "lead_time=0.3",
                                       "keep_aim=1",
                                       "speed_fov=10",
                                       "tilt_share=0.5",
                                       "boom=behind",
                                       "edge_scroll=20",
                                       "loop=once",
                                       "detours=1",
                                       "confine=eye box_min_x=-5 box_max_x=5",
                                       "confine=frame box_min_z=-9 box_max_z=9"};
static const char *const goals[] = {"distance=2", "distance=9 fov=35", "shoulder=0.6",    "pivot_height=1",
                                    "fov=60",     "screen_y=0.2",      "ortho_height=12", "walk_speed=4"};

static void set_up(game *g, uint64_t seed, double fps) {
    trial_begin(&g->t, (trial_world){0}, NULL, NULL);
    g->t.fps = fps;
    roam_camera *cam = g->t.cam;
    for (int32_t rig = 1; rig <= RIGS; rig++) {
        trial_add(&g->t, pick_type(&seed, roam_builtin), NULL);
        for (int parts = pick(&seed, 4); parts > 0; parts--) {
            const int32_t status = roam_attach(cam, rig, pick_type(&seed, roam_builtin_part), NULL);
            if (status < 0 && status != ROAM_ERROR_NO_EFFECT)
                fail_msg("%s: %s", roam_rig_name(cam, rig), roam_error(cam));
        }
        for (int i = 0; i < 8; i++) roam_set(cam, rig, settings[pick(&seed, COUNT(settings))]);
        const double x = random_in(&seed, -6, 4);
        if (pick(&seed, 2))
            assert_ok(roam_zone(cam, rig, &(roam_box){{x, -1, -9}, {x + 2, 5, 9}}, pick(&seed, 2) * 0.4));
    }
    for (int i = 0; i < 2; i++) g->cues[i] = (roam_cue){1 + pick(&seed, RIGS), 0.31, pick(&seed, 2) * 0.2, NULL};
    const roam_mesh_data slab = box_data(roam_vec(-1.5, -0.3, -1.5), roam_vec(1.5, 0, 1.5), g->slab_vertices);
    g->slab = roam_mesh_create(&slab, NULL, NULL);
    for (int32_t id = 1; id <= MOVERS; id++) assert_ok(roam_set_mover(cam, id, g->slab));
    trial_shot(&g->t);
}

static void close_game(game *g) {
    trial_close(&g->t);
    roam_mesh_destroy(g->slab);
}

/* A lift that turns under the start, a wall that sweeps over it, and one that tumbles nearby. */
static void place_movers(trial *t, double phase) {
    const roam_pose poses[MOVERS] = {
        {{0, 0.5 - 0.6 * cos(2 * phase), 0}, roam_rotation(roam_vec(0, 1, 0), 0.5 * phase)},
        {{4 * cos(phase), 1.5, 0.5}, roam_rotation(roam_vec(0, 0, 1), ROAM_PI / 2)},
        {{-1, 2, 3}, roam_rotation(roam_vec(1, 0, 0), phase)}};
    for (int32_t id = 1; id <= MOVERS; id++) assert_ok(roam_place_mover(t->cam, t->time, id, &poses[id - 1]));
}

static void do_something(game *g, uint64_t *seed) {
    roam_camera *cam = g->t.cam;
    const double time = g->t.time, amount = random_in(seed, -1, 1), seconds = pick(seed, 3) * 0.3;
    switch (pick(seed, 36)) {
    case 0: assert_ok(roam_switch(cam, time, 1 + pick(seed, RIGS), seconds)); break;
    case 1:
    case 2: roam_ease(cam, time, 1 + pick(seed, RIGS), goals[pick(seed, COUNT(goals))], seconds); break;
    case 3: roam_steer(cam, time, 40 * amount, 5 * amount); break;
    case 4: assert_ok(roam_time_scale(cam, time, seconds * 2)); break;
    case 5:
    case 6: assert_ok(roam_key(cam, time, letter_key("wasd"[pick(seed, 4)]), amount > -0.3)); break;
    case 7: assert_ok(roam_look(cam, time, 90 * amount, 20 * amount)); break;
    case 8: assert_ok(roam_wheel(cam, time, 2 * amount, 400, 300)); break;
    case 9: assert_ok(roam_hold(cam, time, "jump", amount > 0)); break;
    case 10:
        assert_ok(roam_advance(cam, time));
        roam_set(cam, ROAM_LIVE, settings[pick(seed, COUNT(settings))]);
        break;
    case 11: assert_ok(roam_subject(cam, time, 1 + pick(seed, SUBJECTS), NULL, 0)); break;
    case 12: assert_ok(roam_impulse(cam, time, &(roam_tremor){sizeof(roam_tremor), 1, 1, 0.1, 9}, 0.3, NULL, 0)); break;
    case 13:
        if (amount > 0.6) assert_ok(roam_cutscene(cam, time, g->cues, 2, seconds));
        break;
    case 14: assert_ok(roam_place_mover(cam, time, 1 + pick(seed, MOVERS), NULL)); break;
    case 15: roam_go(cam, time, roam_vec(6 * amount, seconds, 4)); break;
    case 16: roam_look_at(cam, time, roam_vec(6 * amount, 1.5, 0.5), roam_vec(0, 0, 0), NULL, seconds); break;
    default: break;
    }
}

static void check_finite(trial *t, const roam_shot *shot) {
    (void)t;
    const roam_view *view = &shot->view;
    assert_true(isfinite(roam_length(view->pose.position) + roam_length(roam_forward_of(view->pose.orientation)) +
                         view->distance + view->fov + view->height + shot->near_plane + shot->far_plane));
}

static roam_view play_turn(game *g, int turn, uint64_t seed) {
    trial *t = &g->t;
    t->watcher = check_finite;
    t->time = turn * TURN_TIME;
    trial_wait(t, TURN_TIME);
    const double time = t->time = (turn + 1) * TURN_TIME;
    const roam_pose target = {{5 * sin(time), 0, 3 * cos(2 * time)},
                              roam_rotation(roam_unit(roam_vec(0.2, 1, 0)), time)};
    assert_ok(roam_target(t->cam, time, ROAM_LIVE, &target, NULL));
    for (int id = 1; id <= SUBJECTS; id++)
        assert_ok(roam_subject(t->cam, time, id, &(roam_vec3){4 * id * cos(time + id), id, 7 * sin(time * id)}, 0.5));
    place_movers(t, time);
    seed = seed * 1000003 + (uint64_t)turn;
    random_in(&seed, 0, 1);
    do_something(g, &seed);
    return trial_shot(t)->view;
}

/* Plays some turns of another game, and then takes them back. */
static void mispredict(game *g, int turn, uint64_t seed) {
    static unsigned char bytes[1 << 17];
    const size_t size = roam_snapshot(g->t.cam, bytes, sizeof bytes);
    assert_at_most(size, sizeof bytes);
    const roam_view first = play_turn(g, turn, seed);
    for (int i = 1; i < 8; i++) play_turn(g, turn + i, seed + 7919);
    assert_ok(roam_rewind(g->t.cam, bytes, size));
    const roam_view again = play_turn(g, turn, seed);
    assert_memory_equal(&first, &again, sizeof first);
    assert_ok(roam_rewind(g->t.cam, bytes, size));
}

static bool comes_to_rest(trial *t) {
    trial_wait(t, TURN_TIME);
    place_movers(t, TURNS * TURN_TIME);
    assert_ok(roam_blur(t->cam, t->time));
    assert_ok(roam_time_scale(t->cam, t->time, 1));
    trial_wait(t, 2);
    assert_ok(roam_reset(t->cam, t->time));
    for (int32_t rig = 1; rig <= RIGS; rig++) roam_set(t->cam, rig, "paused=1");
    t->fps = 4;
    trial_wait(t, 12);
    return !(trial_shot(t)->flags & ROAM_SHOT_MOVING);
}

static void play_game(uint64_t seed) {
    static game plain, troubled;
    set_up(&plain, seed, 20);
    set_up(&troubled, seed, 144);
    for (int turn = 0; turn < TURNS; turn++) {
        if (turn % 19 == 3) mispredict(&troubled, turn, seed);
        const roam_view a = play_turn(&plain, turn, seed), b = play_turn(&troubled, turn, seed);
        if (!(views_apart(&a, &b) <= 1e-9))
            fail_msg("game %d, turn %d, rig %s: %g px apart", (int)seed, turn, roam_rig_name(plain.t.cam, ROAM_LIVE),
                     views_apart(&a, &b));
    }
    if (!comes_to_rest(&plain.t))
        fail_msg("game %d: rig %s does not rest", (int)seed, roam_rig_name(plain.t.cam, ROAM_LIVE));
    close_game(&plain);
    close_game(&troubled);
}

/* ROAM_GAMES asks for more. */
TEST(any_mixture_ignores_the_frame_rate_and_rewinds_and_comes_to_rest) {
    const char *asked = getenv("ROAM_GAMES");
    const uint64_t games = asked ? strtoull(asked, NULL, 10) : GAMES;
    for (uint64_t seed = 1; seed <= games; seed++) play_game(seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mixture_ignores_the_frame_rate_and_rewinds_and_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
