/* The built-in level's drone. */
#include "builtin/island.h"
#include "builtin/level.h"

enum { ROTORS = 4, DARK = 0x2B3240 };

static const double ARM = 0.62, LAP_SECONDS = 32;

static brush at_rotor(brush pen, int rotor) {
    return moved(pen, polar(45 + 90 * rotor, ARM, 0), 45 + 90 * rotor);
}

scene *drone_create(failure *why) {
    scene *const model = begin_scene(why);
    if (!model) return NULL;
    const brush pen = brush_for(model);
    const roam_vec2 guard[] = {{0.34, 0.04}, {0.36, 0.08}, {0.34, 0.12}, {0.31, 0.08}, {0.34, 0.04}};
    begin_part(pen, "drone");
    add_pebble(painted(pen, 0xF2762E), roam_vec(0, 0, 0), roam_vec(0.24, 0.14, 0.36), 0.4);
    add_pebble(painted(pen, MARBLE), roam_vec(0, 0.08, -0.02), roam_vec(0.17, 0.11, 0.25), 0.2);
    add_pebble(painted(pen, DARK), roam_vec(0, -0.06, 0.31), roam_vec(0.11, 0.11, 0.11), 0);
    add_pebble(painted(pen, 0x7FE3FF), roam_vec(0, -0.06, 0.4), roam_vec(0.05, 0.05, 0.03), 0);
    for (int i = 0; i < ROTORS; i++) {
        add_box(painted(at_rotor(pen, i), DARK), -0.03, 0, -ARM, 0.03, 0.045, 0.33);
        add_cone(painted(at_rotor(pen, i), DARK), 0.06, 0.04, -0.04, 0.13, 10);
        add_lathe(painted(at_rotor(pen, i), MARBLE), guard, LENGTH(guard), 24);
    }
    scene_material blur = scene_coloured(1, 1, 1);
    blur.colour[3] = 0.3F;
    blur.alpha = SCENE_BLENDED;
    scene_begin_part(model, "rotors", SCENE_NONE, scene_add_material(model, blur), 0);
    for (int i = 0; i < ROTORS; i++)
        add_lathe(painted(at_rotor(pen, i), DARK), (roam_vec2[]){{0.3, 0.1}, {0, 0.1}}, 2, 24);
    return scene_finish(model, "the built-in drone", why);
}

static double bearing_at(double time) {
    return 360 * time / LAP_SECONDS;
}

roam_vec3 drone_ground(double time) {
    return polar(bearing_at(time), ROAD_MIDDLE, 0);
}

/* It dips to pass through the gate, and leans into its turn and its travel. */
roam_pose drone_pose(double time) {
    const double bearing = roam_radians(bearing_at(time));
    const roam_quat heading = roam_rotation(roam_vec(0, 1, 0), bearing + ROAM_PI / 2);
    const roam_quat lean = roam_rotation(roam_unit(roam_vec(1, 0, -0.8 + 0.4 * sin(5 * bearing))), 0.17);
    roam_vec3 position = drone_ground(time);
    position.y = 4.3 - 1.6 * cos(2 * (bearing - roam_radians(GATE_HEADING)));
    return (roam_pose){position, roam_times(heading, lean)};
}
