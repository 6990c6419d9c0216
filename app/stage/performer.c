#include "stage/performer.h"

#include "builtin/figure.h"
#include "stage/puppet.h"

#include <roam/head.h>
#include <roam/math.h>
#include <stdlib.h>

#define FIGURE_HEIGHT 1.8
#define UNSEEN_WITHIN 1.4 /* radii from the body's axis to the eye */
#define SOLID_BEYOND 3.0
#define DEEPEST_SHADOW 20 /* body heights below the feet */

struct performer {
    figure *robot; /* or else */
    puppet *doll;
    roam_head head;
};

performer *performer_create(const costume *dress, const part_rules *rules, failure *why) {
    performer *const hero = malloc(sizeof *hero);
    if (!hero) {
        fail_with(why, "out of memory");
        return NULL;
    }
    *hero = (performer){dress->file ? NULL : figure_create(why), dress->file ? puppet_load(dress, rules, why) : NULL,
                        roam_default_head()};
    if (hero->robot || hero->doll) return hero;
    free(hero);
    return NULL;
}

void performer_destroy(performer *hero) {
    if (!hero) return;
    figure_destroy(hero->robot);
    puppet_destroy(hero->doll);
    free(hero);
}

const scene *performer_scene(const performer *hero) {
    return hero->robot ? figure_scene(hero->robot) : puppet_scene(hero->doll);
}

static bool act_figure(figure *robot, const roam_body *body, roam_quat head, double dt, player *seen) {
    static const figure_phase phases[] = {
        [ROAM_BODY_IDLE] = FIGURE_IDLE,         [ROAM_BODY_WALK] = FIGURE_WALK, [ROAM_BODY_RUN] = FIGURE_RUN,
        [ROAM_BODY_TAKE_OFF] = FIGURE_TAKE_OFF, [ROAM_BODY_AIR] = FIGURE_AIR,   [ROAM_BODY_LANDING] = FIGURE_LANDING};
    const double scale = body->height / FIGURE_HEIGHT;
    const roam_vec3 velocity = roam_rotate(roam_inverse(body->pose.orientation), body->velocity);
    const double speed = hypot(velocity.x, velocity.z) / scale;
    const figure_motion motion = {.phase = phases[body->phase],
                                  .speed = speed,
                                  .distance = body->travelled / scale,
                                  .direction = speed > 1e-6 ? atan2(velocity.x, velocity.z) : 0,
                                  .crouch = body->crouch,
                                  .head = head};
    const bool is_moving = figure_animate(robot, &motion, dt);
    seen->model = figure_scene(robot);
    seen->pose = figure_pose(robot);
    seen->scale = scale;
    seen->place = (roam_pose){roam_along(body->feet, roam_up_of(body->pose.orientation), -scale * figure_drop(robot)),
                              body->pose.orientation};
    return is_moving;
}

/* It is gone before the near plane can cut into it, and so is never seen from its own eyes. */
static double opacity_from(const roam_body *body, roam_vec3 eye) {
    const roam_vec3 up = roam_up_of(body->pose.orientation);
    const double level = roam_clamp(roam_dot(roam_minus(eye, body->feet), up), 0, body->height);
    const double radii = roam_distance(eye, roam_along(body->feet, up, level)) / body->radius;
    return roam_clamp((radii - UNSEEN_WITHIN) / (SOLID_BEYOND - UNSEEN_WITHIN), 0, 1);
}

static roam_vec3 ground_below(const roam_body *body, roam_mesh *ground) {
    const roam_vec3 up = roam_up_of(body->pose.orientation);
    const roam_query query = {.origin = roam_along(body->feet, up, body->radius),
                              .direction = roam_scaled(up, -1),
                              .length = DEEPEST_SHADOW * body->height,
                              .mask = ROAM_MASK_BODY};
    roam_hit hit;
    return !body->on_ground && ground && roam_mesh_cast(ground, &query, &hit) ? hit.point : body->feet;
}

bool performer_act(performer *hero, const roam_shot *shot, roam_mesh *ground, double dt, player *seen) {
    const roam_body *const body = shot->body;
    const roam_vec3 *const eye = &shot->view.pose.position;
    *seen = (player){.opacity = opacity_from(body, *eye),
                     .shadow_centre = ground_below(body, ground),
                     .shadow_radius = 1.6 * body->radius};

    const roam_pose rest = {body->eyes, body->pose.orientation};
    const roam_vec3 *const point = body->phase == ROAM_BODY_IDLE && seen->opacity > 0 ? eye : NULL;
    const roam_quat head = roam_turn_head(&hero->head, &rest, point, dt);
    roam_head later = hero->head;
    roam_turn_head(&later, &rest, point, 1);
    const bool is_turning = later.yaw != hero->head.yaw || later.pitch != hero->head.pitch;

    const bool is_moving =
        hero->robot ? act_figure(hero->robot, body, head, dt, seen) : puppet_act(hero->doll, body, head, dt, seen);
    return seen->opacity > 0 && (is_moving || is_turning);
}
