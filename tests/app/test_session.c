#include "sample_models.h"

#include "session/draw_list.h"
#include "session/rigs.h"
#include "session/trace_lines.h"

#include <roam/character.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static failure why;

static struct session *open_with(session_options options, session_host host) {
    host.width = 800;
    host.height = 600;
    struct session *const session = session_create(&options, &host, &why);
    if (!session || !session_load(session, options.model, 0, &why)) fail_msg("%s", why.text);
    return session;
}

static struct session *open_session(session_options options) {
    return open_with(options, (session_host){0});
}

/* Where a press in the middle takes hold. With nothing there, that is the centre. */
static roam_vec3 picked(struct session *session, double time, roam_vec3 eye, roam_vec3 centre) {
    roam_camera *const cam = session_camera(session);
    roam_look_at(cam, time, eye, centre, NULL, 0);
    roam_button(cam, time, ROAM_BUTTON_LEFT, true, 400, 300);
    const roam_vec3 pivot = session_update(session, time + 0.1)->pivot;
    roam_blur(cam, time + 0.1);
    return pivot;
}

/* ---- Parts ---- */

static void marks_and_patterns_choose_what_answers(void **state) {
    (void)state;
    enum { PICK = ROAM_MASK_PICK, SOLID = ROAM_MASK_ALL & ~PICK, ALL = ROAM_MASK_ALL };
    const struct {
        part_rules rules;
        int masks[5]; /* floor, roof, door, curtain, collider */
    } cases[] = {{{0}, {ALL, ALL, ALL, ALL, ALL}},
                 {{.obeys_marks = true}, {ALL, ALL, PICK, ALL, SOLID}},
                 {{true, {{"ROOF", "*_collider"}, 2}, {{"curt*"}, 1}, false}, {ALL, 0, PICK, PICK, SOLID}},
                 {{true, {{"door"}, 1}, {{"wall"}, 1}, false}, {ALL, ALL, 0, ALL, 0}}};
    put_file("house.obj", HOUSE);
    scene *const model = scene_load("house.obj", NULL, &why);
    assert_int_equal(model->part_count, 5);
    for (size_t i = 0; i < COUNT(cases); i++)
        for (int part = 0; part < 5; part++)
            assert_int_equal(part_mask(&cases[i].rules, model, &model->parts[part]), cases[i].masks[part]);
    scene_free(model);
}

static double walked_to(session_options options) {
    options.model = "house.obj";
    options.rig = "walk";
    options.stand = (stand_option){true, {0, 0, 0}, 180};
    struct session *const session = open_session(options);
    roam_key(session_camera(session), 0, ROAM_KEY_W, true);
    for (int frame = 0; frame < 16; frame++) session_update(session, frame / 4.0);
    const double z = session_update(session, 4)->body->pose.position.z;
    session_destroy(session);
    return z;
}

static void a_walker_passes_doors_and_what_is_named(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    assert_near(walked_to((session_options){0}), -3.7, 0.05);
    assert_near(walked_to((session_options){.passable = {{"curtain"}, 1}}), -5.7, 0.05);
    assert_near(walked_to((session_options){.unit = 0.5}), -3.85, 0.05);
}

static void a_door_stands_open_while_it_is_in_the_way(void **state) {
    (void)state;
    scene_part door = {.bounds = {{-0.5, 0, -0.02}, {0.5, 2, 0.02}}};
    const scene model = {.parts = &door, .part_count = 1};
    const struct {
        double walker, eye, reach, opacity;
    } cases[] = {{2, 6, 1, 1}, {1.32, 6, 1, 0.5}, {0.9, 5, 1, 0}, {-3, 1, 1, 0}, {0, 4, 0, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const door_traffic traffic = {
            .eye = {0, 2, cases[i].eye}, .walker = {0, 1.6, cases[i].walker}, .reach = cases[i].reach};
        assert_near(door_opacity(&traffic, &model, 0), cases[i].opacity, 1e-9);
    }
}

static void a_path_opens_only_the_doors_that_it_goes_through(void **state) {
    (void)state;
    enum { LEAF, HANDLE, CUPBOARD, PARTS };
    scene_part parts[PARTS] = {{.bounds = {{-0.5, 0, -0.02}, {0.5, 2, 0.02}}, .flags = SCENE_PART_DOOR},
                               {.bounds = {{0.3, 1, 0.02}, {0.4, 1.1, 0.1}}, .flags = SCENE_PART_DOOR},
                               {.bounds = {{0.4, 0, 2}, {0.45, 2, 3}}, .flags = SCENE_PART_DOOR}};
    const scene model = {.parts = parts, .part_count = PARTS};
    roam_path *const path = roam_path_create(NULL);
    roam_path_add(path, &(roam_keyframe){0, {{0, 1.6, 10}, roam_identity()}, 0});
    roam_path_add(path, &(roam_keyframe){20, {{0, 1.6, -10}, roam_identity()}, 0});
    double *const crossings = doors_crossed_by(&model, path, NULL, 1);
    for (int time = 0; time <= 20; time += 4) {
        const roam_vec3 eye = roam_path_sample(path, NULL, time).pose.position;
        const door_traffic traffic = {eye, eye, 0.7, crossings, time};
        assert_near(door_opacity(&traffic, &model, LEAF), time < 8, 0);
        assert_near(door_opacity(&traffic, &model, HANDLE), time < 8, 0);
        assert_near(door_opacity(&traffic, &model, CUPBOARD), 1, 0);
    }
    free(crossings);
    roam_path_destroy(path);
}

/* Doors and the timeline go by it. */
static void the_style_of_the_path_is_that_of_its_rig(void **state) {
    (void)state;
    put_file("keys.path", "0 0 9 0 0 0 0 1\n9 1 9 0 0 0 0 1\n10 9 9 0 0 0 0 1\n");
    struct session *const session =
        open_session((session_options){.path = "keys.path", .settings = {{"constant_speed=1", "ease_in=2"}, 2}});
    const roam_path_style style = session_path_style(session);
    assert_int_equal(roam_set(session_camera(session), ROAM_LIVE, "paused=1 position=5"), 0);
    assert_vec_near(session_update(session, 0)->view.pose.position,
                    roam_path_sample(session_path(session), &style, 5).pose.position, 1e-9);
    session_destroy(session);
}

static void another_model_does_not_inherit_the_standing_point(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    struct session *const session =
        open_session((session_options){.model = "house.obj", .rig = "walk", .stand = {true, {50, 0, 50}, 0}});
    assert_near(session_update(session, 0)->body->pose.position.x, 50, 1e-9);
    assert_true(session_load(session, "house.obj", 1, &why));
    assert_at_most(fabs(session_update(session, 1)->body->pose.position.x), 10);
    session_destroy(session);
}

static void picks_miss_until_the_collider_is_built_and_respect_the_section(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    struct session *const session = open_session((session_options){.model = "house.obj"});
    const roam_vec3 above = {0, 9, 9}, centre = {0, 6, 8}, below = {0, -3, 5};
    assert_vec_near(picked(session, 0, above, centre), centre, 1e-9);
    session_start_collider(session);
    assert_true(session_wait_for_collider(session, &why));
    assert_vec_near(picked(session, 1, above, centre), roam_vec(0, 3, 7), 1e-9);
    session_update(session, 5);
    session_set_section(session, (struct section){true, 2});
    assert_true(session_update(session, 5)->flags & ROAM_SHOT_CHANGED);
    assert_vec_near(picked(session, 6, above, centre), roam_vec(0, 0, 6), 1e-9);
    assert_vec_near(picked(session, 7, below, centre), roam_vec(0, 0, 6), 1e-9);
    assert_vec_near(picked(session, 8, roam_vec(0, 1.5, 6.5), centre), centre, 1e-9);
    assert_near(session_heights(session).y, 3, 0);
    session_destroy(session);
}

static void home_frames_a_model_and_not_its_vast_ground(void **state) {
    (void)state;
    char text[4096], *end = stpcpy(text, "o ground\nv -900 0 -900\nv 900 0 0\nv 0 0 900\nf 1 2 3\n"
                                         "o town\nv 50 0 0\nv 52 0 0\nv 52 2 2\n");
    for (int faces = 1; faces <= 30; faces++) {
        end = stpcpy(end, "f 4 5 6\n");
        if (faces % 15 != 0) continue;
        put_file("town.obj", text);
        struct session *const session = open_session((session_options){.model = "town.obj"});
        assert_vec_near(session_update(session, 0)->focus, roam_vec(faces == 30 ? 51 : 0, 1, faces == 30 ? 1 : 0),
                        1e-6);
        session_destroy(session);
    }
}

/* ---- Options ---- */

static double option_of(const struct session *session, const char *rig, const char *name) {
    double value = NAN;
    roam_get_number(session_camera(session), rigs_find(session_camera(session), rig), name, &value);
    return value;
}

static void settings_reach_every_rig_or_the_one_named(void **state) {
    (void)state;
    struct session *const session = open_session(
        (session_options){.rig = "ufo", .settings = {{"sensitivity=3", "terrain.sensitivity=2", "preset=osg"}, 3}});
    assert_string_equal(roam_rig_name(session_camera(session), ROAM_LIVE), "ufo");
    assert_near(option_of(session, "orbit", "sensitivity"), 3, 0);
    assert_near(option_of(session, "terrain", "sensitivity"), 2, 0);
    assert_near(option_of(session, "orbit", "smoothing"), 0, 0);
    session_destroy(session);
}

static void wrong_usage_is_found_before_any_file_is_read(void **state) {
    (void)state;
    const struct {
        session_options options;
        const char *cause;
    } cases[] = {{{.rig = "orbti"}, "unknown rig 'orbti'; there are orbit, "},
                 {{.settings = {{"nonsense=1"}, 1}}, "--set nonsense=1: "},
                 {{.settings = {{"boat.speed=1"}, 1}}, "unknown rig 'boat'"},
                 {{.view = "1 2 3"}, "--view: "}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_null(session_create(&cases[i].options, &(session_host){0}, &why));
        assert_says(why.text, cases[i].cause);
    }
}

static void up_follows_the_format_unless_it_is_given(void **state) {
    (void)state;
    put_file("a.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\n"
                      "endfacet\nendsolid\n");
    const session_options options[] = {{.model = "a.stl"},
                                       {.model = "a.stl", .up = "-x"},
                                       {.model = "a.stl", .settings = {{"up=y"}, 1}},
                                       {.model = "a.stl", .settings = {{"fov=30 up=x smoothing=0"}, 1}},
                                       {.model = "a.stl", .settings = {{"walk.up=-y"}, 1}}};
    const roam_vec3 ups[] = {{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {0, -1, 0}};
    for (size_t i = 0; i < COUNT(ups); i++) {
        struct session *const session = open_session(options[i]);
        assert_vec_near(session_up(session), ups[i], 0);
        session_destroy(session);
    }
}

static void a_given_unit_outlasts_the_panel_and_spares_the_level(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    struct session *const session = open_session((session_options){.model = "house.obj", .unit = 1000});
    session_set_unit(session, 100, 0);
    assert_near(option_of(session, "walk", "unit"), 100, 0);
    for (int i = 0; i < 3; i++) {
        assert_true(session_load(session, i == 1 ? NULL : "house.obj", 0, &why));
        assert_near(option_of(session, "walk", "unit"), i == 1 ? 1 : 1000, 0);
        assert_near(option_of(session, "drive", "eye_height"), i == 1 ? 1.5 : 1500, 0);
    }
    session_destroy(session);
}

static void a_rig_that_cannot_work_gets_advice(void **state) {
    (void)state;
    put_file("mm.obj", "v 0 0 0\nv 9000 0 0\nv 0 0 9000\nv 0 2700 0\nf 1 2 3\nf 1 2 4\n");
    put_file("z-up.path", "0 0 -9 0 0.707 0 0 0.707\n");
    put_file("plan.path", "0 0 9 0 -0.707 0 0 0.707\n");
    put_file("toy.obj", "v 0 0 0\nv 0.2 0 0\nv 0 0 0.2\nf 1 2 3\n");
    put_file("house.obj", HOUSE);
    const struct {
        session_options options;
        const char *advice;
    } cases[] = {{{.model = "mm.obj", .rig = "walk"}, "--unit 1000"},
                 {{.model = "toy.obj", .rig = "chase"}, "--unit 0.01"},
                 {{.model = "mm.obj", .rig = "walk", .unit = 1000}, NULL},
                 {{.model = "mm.obj"}, NULL},
                 {{.model = "house.obj", .path = "z-up.path"}, "another up axis"},
                 {{.model = "house.obj", .path = "z-up.path", .up = "z"}, NULL},
                 {{.model = "house.obj", .path = "plan.path"}, NULL},
                 {{.model = "house.obj", .rig = "walk"}, NULL},
                 {{.model = "house.obj", .hidden = {{"*"}, 1}}, "--hide leaves nothing"},
                 {{.model = "house.obj", .section = {.is_on = true, .height = -100}}, "cuts away the whole model"},
                 {{.model = "house.obj", .section = {.is_on = true, .height = 1}}, NULL},
                 {{.model = "house.obj", .rig = "tracker"}, "follows the character"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct session *const session = open_session(cases[i].options);
        if (cases[i].advice)
            assert_says(session_advice(session), cases[i].advice);
        else
            assert_string_equal(session_advice(session), "");
        session_destroy(session);
    }
}

/* ---- What moves ---- */

static void the_model_plays_only_while_it_is_followed(void **state) {
    (void)state;
    put_cart("cart.gltf");
    struct session *const session = open_session((session_options){.model = "cart.gltf"});
    session_update(session, 0);
    assert_int_equal(session_update(session, 10)->flags & (ROAM_SHOT_CHANGED | ROAM_SHOT_MOVING), 0);
    assert_null(session_draw_list(session)->pose);
    roam_switch(session_camera(session), 10, rigs_find(session_camera(session), "tracker"), 0);
    for (int frame = 0; frame < 60; frame++)
        assert_true(session_update(session, 10 + frame / 60.0)->flags & ROAM_SHOT_MOVING);
    assert_vec_near(session_update(session, 11)->focus, roam_vec(2, 0, 0), 1e-5);
    assert_vec_near(session_update(session, 12.5)->focus, roam_vec(1, 0, 0), 1e-5);
    roam_switch(session_camera(session), 12.5, rigs_find(session_camera(session), "orbit"), 0);
    session_update(session, 15);
    assert_int_equal(session_update(session, 16)->flags & (ROAM_SHOT_CHANGED | ROAM_SHOT_MOVING), 0);
    session_destroy(session);
}

static void the_rail_has_the_path_too(void **state) {
    (void)state;
    put_file("track.path", "0 -90 30 40 0 0 0 1\n9 90 30 40 0 0 0 1\n");
    struct session *const session = open_session((session_options){.rig = "rail", .path = "track.path"});
    session_update(session, 0);
    const roam_shot *const shot = session_update(session, 0.01);
    assert_vec_near(shot->view.pose.position, roam_vec(shot->focus.x, 30, 40), 0.5);
    session_destroy(session);
}

static bool draws_character(const struct session *session) {
    return session_draw_list(session)->actors[ACTOR_CHARACTER].model != NULL;
}

static void the_character_is_drawn_while_it_is_steered_or_watched(void **state) {
    (void)state;
    put_file("house.obj", HOUSE);
    const struct {
        session_options options;
        bool is_drawn;
    } cases[] = {{{.rig = "orbit"}, false},
                 {{.rig = "watch"}, false}, /* it has the drone */
                 {{.rig = "watch", .settings = {{"steers_body=1"}, 1}}, true},
                 {{.rig = "side"}, false},
                 {{.rig = "side", .settings = {{"steers_body=1"}, 1}}, true},
                 {{.rig = "views", .settings = {{"steers_body=1"}, 1}}, true},
                 {{.rig = "watch", .model = "house.obj"}, true},
                 {{.rig = "follow", .model = "house.obj"}, true},
                 {{.rig = "watch", .model = "house.obj", .follow = "roof"}, false}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct session *const session = open_session(cases[i].options);
        session_update(session, 0);
        const roam_shot *const shot = session_update(session, 3);
        assert_int_equal(draws_character(session), cases[i].is_drawn);
        if (cases[i].is_drawn && (roam_rig_needs(session_camera(session), ROAM_LIVE) & ROAM_NEEDS_TARGET)) {
            roam_vec2 pixel = {0, 0};
            assert_true(shot->body->on_ground && roam_project(session_camera(session), shot->body->feet, &pixel));
            assert_near(pixel.x, 400, 200);
            assert_near(pixel.y, 300, 300);
        }
        session_destroy(session);
    }
}

static void the_character_stays_until_a_blend_away_from_it_ends(void **state) {
    (void)state;
    struct session *const session = open_session((session_options){.rig = "chase"});
    session_update(session, 0);
    roam_switch(session_camera(session), 0, rigs_find(session_camera(session), "tracker"), 1);
    session_update(session, 0.5);
    assert_true(draws_character(session));
    assert_true(session_update(session, 1.5)->flags & ROAM_SHOT_CHANGED);
    assert_false(draws_character(session));
    session_destroy(session);
}

/* The first frame of an orbit is drawn before the collider is built. */
static void the_character_has_a_floor_after_a_start_with_no_collider(void **state) {
    (void)state;
    static const char *const rigs[] = {"chase", "watch", "follow", "tracker"};
    put_file("deck.obj", "v -10 7 -10\nv -10 7 10\nv 10 7 10\nv 10 7 -10\nv 10 15 10\nf 1 2 3 4\nf 3 4 5\n");
    for (size_t i = 0; i < COUNT(rigs); i++) {
        struct session *const session = open_session((session_options){.model = "deck.obj"});
        session_update(session, 0);
        session_start_collider(session);
        session_update(session, 1);
        roam_switch(session_camera(session), 1, rigs_find(session_camera(session), rigs[i]), 0);
        for (int frame = 0; frame < 8; frame++) session_update(session, 1 + frame / 4.0);
        const roam_body *const body = session_update(session, 3)->body;
        if (!draws_character(session) || !body->on_ground) fail_msg("%s: it is at y = %g", rigs[i], body->feet.y);
        assert_near(body->feet.y, 7, 0.01);
        session_destroy(session);
    }
}

static void another_node_can_be_followed_or_looked_through(void **state) {
    (void)state;
    put_cart("cart.gltf");
    struct session *const session =
        open_session((session_options){.model = "cart.gltf", .rig = "tracker", .follow = "POST"});
    assert_vec_near(session_update(session, 0)->focus, roam_vec(0, 0, -3), 1e-9);
    double duration = 0;
    assert_false(session_look_through(session, "driver", &duration, &why));
    assert_says(why.text, "cart.gltf: it has no camera 'driver', only 'rider'");
    assert_true(session_look_through(session, "rider", &duration, &why));
    assert_near(duration, 2, 1e-6);
    const roam_view view = session_update(session, 1.5)->view;
    assert_vec_near(view.pose.position, roam_vec(3, 1, 6), 1e-5);
    assert_near(view.fov, roam_degrees(0.7), 1e-4);
    session_destroy(session);
}

static void views_has_the_cameras_and_then_those_saved(void **state) {
    (void)state;
    put_cart("cart.gltf");
    struct session *const session = open_session((session_options){.model = "cart.gltf"});
    roam_camera *const cam = session_camera(session);
    const roam_vec3 home = session_update(session, 0)->view.pose.position;
    assert_string_equal(session_save_viewpoint(session, &why), "saved view 1");
    assert_string_equal(session_save_viewpoint(session, &why), "saved view 2");
    assert_int_equal(session_viewpoint_count(session), 3);
    roam_switch(cam, 0, rigs_find(session_camera(session), "views"), 0);
    roam_home(cam, 0, 0);
    assert_vec_near(session_update(session, 5)->view.pose.position, roam_vec(0, 1, 6), 1e-9);
    roam_key(cam, 5, ROAM_KEY_RIGHT_BRACKET, true);
    assert_vec_near(session_update(session, 10)->view.pose.position, home, 1e-9);

    assert_false(session_load(session, "missing.obj", 10, &why));
    assert_int_equal(session_viewpoint_count(session), 3);
    assert_vec_near(session_update(session, 11)->view.pose.position, home, 1e-9);
    session_destroy(session);
}

/* ---- Recording ---- */

enum { FRAMES = 900 };

typedef struct shown_views {
    roam_view views[FRAMES];
    int count;
} shown_views;

static void write_trace(void *file, const char *text, size_t length) {
    fwrite(text, 1, length, file);
}

static void compare_frame(void *user, double time, const roam_shot *shot, const trace_state *state) {
    shown_views *const seen = user;
    assert_true(seen->count < FRAMES);
    const roam_view *const was = &seen->views[seen->count++];
    if (roam_distance(was->pose.position, shot->view.pose.position) != 0)
        fail_msg("%s differs at %g s", roam_rig_name(state->world.cam, ROAM_LIVE), time);
    assert_memory_equal(&was->pose.orientation, &shot->view.pose.orientation, sizeof(roam_quat));
}

static void edit_path(struct session *session, roam_path *path, uint64_t *seed) {
    const roam_pose pose = {random_direction(seed), roam_looking(random_direction(seed), session_up(session))};
    roam_path_add(path, &(roam_keyframe){random_in(seed, 0, 5), pose, random_in(seed, 20, 80)});
    assert_true(session_set_path(session, path, &why));
}

static void give_random_input(struct session *session, roam_path *path, double time, uint64_t *seed) {
    roam_camera *const cam = session_camera(session);
    const double x = random_in(seed, 200, 600), y = random_in(seed, 150, 450), choice = random_in(seed, 0, 1);
    roam_pointer(cam, time, x, y);
    if (choice < 0.3) roam_button(cam, time, ROAM_BUTTON_LEFT, choice < 0.2, x, y);
    if (choice > 0.3 && choice < 0.45) roam_wheel(cam, time, 1, x, y);
    if (choice > 0.45 && choice < 0.6) roam_key(cam, time, ROAM_KEY_W, choice < 0.57);
    if (choice > 0.6 && choice < 0.65)
        session_set_section(session, (struct section){choice > 0.61, random_in(seed, 0, 3)});
    if (choice > 0.65 && choice < 0.7) edit_path(session, path, seed);
    if (choice > 0.7 && choice < 0.73) assert_non_null(session_save_viewpoint(session, &why));
    if (choice > 0.73 && choice < 0.78) roam_key(cam, time, ROAM_KEY_RIGHT_BRACKET, choice < 0.76);
}

/* Every rig in turn, on the level, on a model with awkward names, and on one that moves. */
static void a_recording_replays_exactly_from_anywhere(void **state) {
    (void)state;
    static const char name[] = "d\xc3\xa9p\xc3\xb4t/ my #1 \"house\" \\x41\n.OBJ";
    assert_int_equal(mkdir("d\xc3\xa9p\xc3\xb4t", 0700), 0);
    put_file(name, HOUSE);
    put_cart("a  cart.gltf");
    put_file("keys.path", "0 1 2 3 0 0 0 1\n1 2 2 3 0 0.1 0 1\n");
    char *text = NULL;
    size_t length = 0;
    FILE *const trace = open_memstream(&text, &length);
    struct session *const session = open_with(
        (session_options){
            .path = "keys.path", .hidden = {{"roof", " #"}, 2}, .passable = {{"curtain"}, 1}, .section = {true, 2.5}},
        (session_host){.record = write_trace, .record_user = trace});
    static shown_views seen;
    roam_path *const path = roam_path_create(NULL);
    uint64_t seed = 7;
    for (int frame = 0; frame < FRAMES; frame++) {
        const double time = frame / 30.0 + random_in(&seed, 0, 0.01);
        if (frame == 300 || frame == 600)
            assert_true(session_load(session, frame == 300 ? name : "a  cart.gltf", time, &why));
        if (frame % 18 == 17)
            roam_switch(session_camera(session), time, 1 + frame / 18 % session_rig_count(session), 0.2);
        give_random_input(session, path, time, &seed);
        seen.views[frame] = session_update(session, time + 0.01)->view;
    }
    roam_path_destroy(path);
    session_destroy(session);
    fclose(trace);

    assert_int_equal(unlink("keys.path") + chdir("/"), 0);
    if (!trace_play("elsewhere/a.trace", text, length, (trace_listener){compare_frame, &seen}, &why))
        fail_msg("%s", why.text);
    assert_int_equal(seen.count, FRAMES);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(marks_and_patterns_choose_what_answers),
        IN_FOLDER(a_walker_passes_doors_and_what_is_named),
        IN_FOLDER(a_door_stands_open_while_it_is_in_the_way),
        IN_FOLDER(a_path_opens_only_the_doors_that_it_goes_through),
        IN_FOLDER(the_style_of_the_path_is_that_of_its_rig),
        IN_FOLDER(another_model_does_not_inherit_the_standing_point),
        IN_FOLDER(picks_miss_until_the_collider_is_built_and_respect_the_section),
        IN_FOLDER(home_frames_a_model_and_not_its_vast_ground),
        IN_FOLDER(settings_reach_every_rig_or_the_one_named),
        IN_FOLDER(wrong_usage_is_found_before_any_file_is_read),
        IN_FOLDER(up_follows_the_format_unless_it_is_given),
        IN_FOLDER(a_given_unit_outlasts_the_panel_and_spares_the_level),
        IN_FOLDER(a_rig_that_cannot_work_gets_advice),
        IN_FOLDER(the_model_plays_only_while_it_is_followed),
        IN_FOLDER(the_rail_has_the_path_too),
        IN_FOLDER(the_character_is_drawn_while_it_is_steered_or_watched),
        IN_FOLDER(the_character_stays_until_a_blend_away_from_it_ends),
        IN_FOLDER(the_character_has_a_floor_after_a_start_with_no_collider),
        IN_FOLDER(another_node_can_be_followed_or_looked_through),
        IN_FOLDER(views_has_the_cameras_and_then_those_saved),
        IN_FOLDER(a_recording_replays_exactly_from_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
