#include "builtin/robot.h"

#include "builtin/shapes.h"

enum { SHELL = 0xF4F1EA, ORANGE = 0xF2762E, DARK = 0x333B4C, VISOR = 0x161C28, BLUE = 0x2F8F9B, LIGHT = 0x8DF0FF };

/* Those of the limbs are at +x. */
static const struct {
    const char *name;
    int32_t parent;
    roam_vec3 at;
} joints[] = {[HIPS] = {"hips", SCENE_NONE, {0, HIP_HEIGHT, 0}},
              [CHEST] = {"chest", HIPS, {0, 0.92, 0}},
              [HEAD] = {"head", CHEST, {0, 1.38, 0}},
              [SHOULDER] = {"shoulder", CHEST, {0.26, 1.26, 0}},
              [ELBOW] = {"elbow", SHOULDER, {0.26, 1, 0}},
              [THIGH] = {"thigh", HIPS, {0.105, HIP_HEIGHT, 0}},
              [KNEE] = {"knee", THIGH, {0.105, ANKLE_HEIGHT + BONE_LENGTH, 0}},
              [ANKLE] = {"ankle", KNEE, {0.105, ANKLE_HEIGHT, 0}}};

/* One whose centre is off the middle has a twin on the other side. */
typedef struct piece {
    int32_t joint;
    uint32_t colour;
    roam_vec3 centre, radii;
    double squareness;
} piece;

static const piece pieces[] = {{HIPS, DARK, {0, 0.86, 0}, {0.17, 0.11, 0.125}, 0.4},
                               {CHEST, ORANGE, {0, 1.13, 0}, {0.205, 0.22, 0.15}, 0.5},
                               {CHEST, SHELL, {0, 1.15, 0.125}, {0.115, 0.1, 0.04}, 0.6},
                               {CHEST, LIGHT, {0, 1.17, 0.16}, {0.035, 0.035, 0.014}, 0},
                               {CHEST, BLUE, {0, 1.14, -0.19}, {0.15, 0.17, 0.08}, 0.65},
                               {CHEST, SHELL, {0, 1.08, -0.26}, {0.1, 0.06, 0.03}, 0.65},
                               {CHEST, DARK, {0, 1.36, 0}, {0.085, 0.06, 0.085}, 0.3},
                               {HEAD, SHELL, {0, 1.575, 0}, {0.235, 0.19, 0.2}, 0.45},
                               {HEAD, VISOR, {0, 1.57, 0.11}, {0.185, 0.12, 0.105}, 0.55},
                               {HEAD, LIGHT, {0.075, 1.58, 0.208}, {0.03, 0.047, 0.012}, 0.2},
                               {HEAD, ORANGE, {0.235, 1.57, 0}, {0.035, 0.08, 0.08}, 0.3},
                               {HEAD, ORANGE, {0, 1.73, -0.02}, {0.04, 0.07, 0.15}, 0.3},
                               {SHOULDER, SHELL, {0.26, 1.26, 0}, {0.08, 0.08, 0.085}, 0.1},
                               {SHOULDER, DARK, {0.26, 1.11, 0}, {0.045, 0.15, 0.045}, 0.4},
                               {ELBOW, SHELL, {0.26, 0.9, 0}, {0.06, 0.12, 0.062}, 0.4},
                               {ELBOW, ORANGE, {0.26, 0.745, 0.005}, {0.055, 0.07, 0.066}, 0.2},
                               {THIGH, SHELL, {0.105, 0.66, 0}, {0.078, 0.17, 0.085}, 0.4},
                               {KNEE, DARK, {0.105, 0.46, 0}, {0.062, 0.065, 0.066}, 0},
                               {KNEE, SHELL, {0.105, 0.27, 0}, {0.072, 0.17, 0.078}, 0.45},
                               {ANKLE, ORANGE, {0.105, 0.08, 0.04}, {0.085, 0.065, 0.145}, 0.45},
                               {ANKLE, DARK, {0.105, 0.022, 0.04}, {0.088, 0.022, 0.15}, 0.6}};

static int32_t on_side(int32_t joint, int side) {
    return joint >= SHOULDER && side < 0 ? joint + LIMB_JOINTS : joint;
}

static roam_vec3 mirrored(roam_vec3 point, int side) {
    return roam_vec(side * point.x, point.y, point.z);
}

static void add_joint(scene *model, int32_t joint, int side) {
    const int32_t parent = joints[joint].parent;
    const roam_vec3 offset = parent == SCENE_NONE ? joints[joint].at : roam_minus(joints[joint].at, joints[parent].at);
    scene_add_node(model, joints[joint].name, on_side(parent, side),
                   (scene_transform){mirrored(offset, side), roam_identity(), {1, 1, 1}});
}

static void add_piece(scene *model, const piece *shape, int side, uint32_t lamp) {
    scene_begin_part(model, joints[shape->joint].name, on_side(shape->joint, side), shape->colour == LIGHT ? lamp : 0,
                     SCENE_PART_MOVES);
    add_pebble(painted(brush_for(model), shape->colour), mirrored(shape->centre, side), shape->radii,
               shape->squareness);
}

scene *robot_create(failure *why) {
    scene *const model = begin_scene(why);
    if (!model) return NULL;
    scene_material glowing = scene_coloured(1, 1, 1);
    glowing.unlit = true;
    const uint32_t lamp = scene_add_material(model, glowing);
    for (int32_t joint = HIPS; joint <= ANKLE; joint++) add_joint(model, joint, 1);
    for (int32_t joint = SHOULDER; joint <= ANKLE; joint++) add_joint(model, joint, -1);
    for (int i = 0; i < LENGTH(pieces); i++) {
        add_piece(model, &pieces[i], 1, lamp);
        if (pieces[i].centre.x != 0) add_piece(model, &pieces[i], -1, lamp);
    }
    return scene_finish(model, "the built-in figure", why);
}
