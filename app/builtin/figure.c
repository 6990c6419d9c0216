/* Posing the built-in figure. Its feet are placed, and its knees follow. Angles are radians. */
#include "builtin/figure.h"

#include <stdlib.h>

#include <roam/math.h>

#include "builtin/robot.h"

/* How strongly each way of moving shows. Each eases toward what the motion asks for, so the pose never jumps. */
enum { STRIDING, RUNNING, LEAPING, FALLING, LANDING, CROUCHING, BACKING, TWISTING, BLENDS };

struct figure {
    scene *model;
    scene_pose *pose;
    double blends[BLENDS];
    double cycle;    /* of the gait, from 0 to 1 */
    double distance; /* at the last frame */
    double drop;
};

typedef struct limbs {
    double foot_ahead, foot_lift, foot_pitch;
    double arm_swing, arm_spread, elbow; /* forward, outward and forward */
} limbs;

typedef struct stance {
    double drop, lean, sway; /* the sway turns the shoulders against the hips */
    limbs sides[2];
} stance;

static const double STEP_REACH = 0.33; /* how far ahead of the hips a foot lands */

/* The ground covered by two steps. */
static double stride_length(const figure *robot) {
    return 1.7 + 1.1 * robot->blends[RUNNING] - 0.2 * robot->blends[CROUCHING];
}

/* A planted foot moves back exactly as fast as the ground; then it swings forward through the air. */
static limbs striding_limbs(const figure *robot, double cycle) {
    const double run = robot->blends[RUNNING], planted = 2 * STEP_REACH / stride_length(robot);
    const double arm = -cos(2 * ROAM_PI * (cycle + 0.05));
    limbs side = {
        STEP_REACH * (1 - 2 * cycle / planted), 0, 0, (0.5 + 0.45 * run) * arm, 0, 0.45 + 0.8 * run + 0.2 * arm};
    if (cycle > planted) {
        const double swing = (cycle - planted) / (1 - planted), arc = sin(ROAM_PI * swing);
        side.foot_ahead = -STEP_REACH * cos(ROAM_PI * swing) - (0.06 + 0.1 * run) * sin(2 * ROAM_PI * swing);
        side.foot_lift = (0.15 + 0.2 * run) * arc * (1.25 - 0.6 * swing) * (1 - 0.6 * robot->blends[CROUCHING]);
        side.foot_pitch = (1.1 + 0.8 * run) * arc * (0.7 - swing);
    }
    return side;
}

static stance striding(const figure *robot) {
    const double run = robot->blends[RUNNING], angle = 2 * ROAM_PI * robot->cycle;
    return (stance){0.07 + 0.02 * cos(2 * angle - 1.8),
                    0.07 + 0.2 * run,
                    0.16 * cos(angle),
                    {striding_limbs(robot, robot->cycle), striding_limbs(robot, fmod(robot->cycle + 0.5, 1))}};
}

static void add_stance(stance *sum, const stance *more, double weight) {
    sum->drop += weight * more->drop;
    sum->lean += weight * more->lean;
    sum->sway += weight * more->sway;
    for (int i = 0; i < 2; i++) {
        limbs *const to = &sum->sides[i];
        const limbs *const from = &more->sides[i];
        to->foot_ahead += weight * from->foot_ahead;
        to->foot_lift += weight * from->foot_lift;
        to->foot_pitch += weight * from->foot_pitch;
        to->arm_swing += weight * from->arm_swing;
        to->arm_spread += weight * from->arm_spread;
        to->elbow += weight * from->elbow;
    }
}

static stance blended_stance(const figure *robot) {
    static const stance leaping = {
        0, -0.05, 0.15, {{0.2, 0.3, 0.3, -0.7, 0.25, 0.5}, {-0.22, 0.08, 0.8, 1.5, 0.2, 0.8}}};
    static const stance falling = {0, 0.1, 0, {{0.16, 0.17, 0.2, 0.1, 1, 0.5}, {-0.14, 0.12, 0.6, 0.3, 1, 0.5}}};
    static const stance landing = {0.17, 0.3, 0, {{0, 0, 0, 0.4, 0.35, 0.4}, {0, 0, 0, 0.4, 0.35, 0.4}}};
    static const stance crouching = {0.42, 0.95, 0, {{0.1, 0, 0, 0.8, 0.1, 0.7}, {0.1, 0, 0, 0.8, 0.1, 0.7}}};
    const double *const blends = robot->blends;
    const stance gait = striding(robot);
    stance sum = {0.004, 0, 0, {{0.01, 0, 0, -0.05, 0.12, 0.25}, {-0.01, 0, 0, -0.05, 0.12, 0.25}}};
    add_stance(&sum, &gait, blends[STRIDING]);
    add_stance(&sum, &leaping, blends[LEAPING] * (1 - blends[CROUCHING]));
    add_stance(&sum, &falling, blends[FALLING] * (1 - blends[CROUCHING]));
    add_stance(&sum, &landing, blends[LANDING] * (1 - blends[CROUCHING]));
    add_stance(&sum, &crouching, blends[CROUCHING]);
    return sum;
}

/* ---- Joints. Children are turned before their parents, so every axis is the one at rest ---- */

static const roam_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static void turn(const figure *robot, int32_t joint, roam_vec3 axis, double angle) {
    scene_pose_turn(robot->pose, joint, roam_rotation(axis, angle));
}

static void pose_side(const figure *robot, const limbs *side, int index) {
    const int32_t offset = index * LIMB_JOINTS;
    /* A foot that passed close to the hip would whip the knee round. */
    const double down = fmax(2 * BONE_LENGTH - robot->drop - side->foot_lift, 0.2);
    const double aim = atan2(side->foot_ahead, down);
    const double bend = acos(fmin(hypot(side->foot_ahead, down) / (2 * BONE_LENGTH), 1));
    turn(robot, ANKLE + offset, X, side->foot_pitch + aim - bend);
    turn(robot, KNEE + offset, X, 2 * bend);
    turn(robot, THIGH + offset, X, -aim - bend);
    turn(robot, ELBOW + offset, X, -side->elbow);
    turn(robot, SHOULDER + offset, Z, index ? -side->arm_spread : side->arm_spread);
    turn(robot, SHOULDER + offset, X, -side->arm_swing);
}

static void pose_joints(figure *robot, roam_quat head) {
    const stance now = blended_stance(robot);
    const roam_quat hips = roam_rotation(Y, robot->blends[TWISTING]);
    const roam_quat chest =
        roam_times(roam_rotation(Y, now.sway + 0.3 * robot->blends[TWISTING]), roam_rotation(X, now.lean));
    robot->drop = now.drop;
    scene_pose_play(robot->pose, SCENE_NONE, 0);
    for (int i = 0; i < 2; i++) pose_side(robot, &now.sides[i], i);
    scene_pose_turn(robot->pose, HEAD, roam_times(roam_inverse(chest), roam_normalised(head)));
    scene_pose_turn(robot->pose, CHEST, roam_times(roam_inverse(hips), chest));
    scene_pose_turn(robot->pose, HIPS, hips);
}

/* ---- Time ---- */

static void choose_goals(const figure *robot, const figure_motion *motion, double goals[BLENDS]) {
    const bool airborne = motion->phase == FIGURE_TAKE_OFF || motion->phase == FIGURE_AIR;
    const double striding = airborne || motion->phase == FIGURE_IDLE ? 0 : roam_clamp(motion->speed / 1.2, 0, 1);
    /* The hips turn toward the travel, or away from it when backing. The threshold leans toward no change. */
    const bool backing = cos(motion->direction) < (robot->blends[BACKING] > 0.5 ? -0.1 : -0.4);
    goals[STRIDING] = striding;
    goals[RUNNING] = roam_clamp((motion->speed - 2.5) / 3.5, 0, 1);
    goals[LEAPING] = motion->phase == FIGURE_TAKE_OFF;
    goals[FALLING] = motion->phase == FIGURE_AIR;
    goals[LANDING] = motion->phase == FIGURE_LANDING ? 1 - 0.5 * striding : 0;
    goals[CROUCHING] = roam_clamp(motion->crouch, 0, 1);
    goals[BACKING] = backing;
    goals[TWISTING] =
        striding * roam_clamp(remainder(motion->direction + (backing ? ROAM_PI : 0), 2 * ROAM_PI), -1.3, 1.3);
}

bool figure_animate(figure *robot, const figure_motion *motion, double dt) {
    static const double half_lives[BLENDS] = {
        [STRIDING] = 0.06, [RUNNING] = 0.1,    [LEAPING] = 0.06, [FALLING] = 0.09,
        [LANDING] = 0.045, [CROUCHING] = 0.07, [BACKING] = 0.05, [TWISTING] = 0.08};
    double goals[BLENDS];
    bool changing = false;
    choose_goals(robot, motion, goals);
    for (int i = 0; i < BLENDS; i++) {
        const double gap = (robot->blends[i] - goals[i]) * roam_decay(half_lives[i], fmax(dt, 0));
        const bool settled = fabs(gap) < 1e-3;
        robot->blends[i] = settled ? goals[i] : goals[i] + gap;
        changing |= !settled;
    }
    const double strides = (motion->distance - robot->distance) / stride_length(robot);
    robot->cycle += strides * (1 - 2 * robot->blends[BACKING]);
    robot->cycle -= floor(robot->cycle);
    robot->distance = motion->distance;
    pose_joints(robot, motion->head);
    return changing;
}

figure *figure_create(failure *why) {
    scene *const model = robot_create(why);
    if (!model) return NULL;
    scene_pose *const pose = scene_pose_create(model);
    figure *const robot = pose ? malloc(sizeof *robot) : NULL;
    if (!robot) {
        scene_pose_free(pose);
        scene_free(model);
        fail_with(why, "out of memory");
        return NULL;
    }
    *robot = (figure){.model = model, .pose = pose};
    pose_joints(robot, roam_identity());
    return robot;
}

void figure_destroy(figure *robot) {
    if (!robot) return;
    scene_pose_free(robot->pose);
    scene_free(robot->model);
    free(robot);
}

const scene *figure_scene(const figure *robot) {
    return robot->model;
}

const scene_pose *figure_pose(const figure *robot) {
    return robot->pose;
}

double figure_drop(const figure *robot) {
    return robot->drop;
}
