/* A third-person camera on a game's own hero, with the game's own physics step and collision. The world is a floor
 * and some boulders, and the one question that the camera asks of it is how far a sphere gets. */
#include <roam/math.h>
#include <stdio.h>

#define PHYSICS_RATE 50.0
#define FRAME_RATE 144.0

typedef struct boulder {
    roam_vec3 centre;
    double radius;
} boulder;

typedef struct level {
    boulder boulders[3];
} level;

/* Each of these two is the distance to the first touch: 0 for a sphere that touches already and is moving closer, and
 * infinity for one that is moving away. */

static double sweep_to_floor(const roam_query *query) {
    return query->direction.y < 0 ? fmax(0, (query->radius - query->origin.y) / query->direction.y) : INFINITY;
}

static double sweep_to_boulder(const roam_query *query, const boulder *rock) {
    const roam_vec3 way = roam_minus(rock->centre, query->origin);
    const double ahead = roam_dot(way, query->direction), reach = rock->radius + query->radius;
    const double half_chord_squared = reach * reach - (roam_dot(way, way) - ahead * ahead);
    return ahead > 0 && half_chord_squared > 0 ? fmax(0, ahead - sqrt(half_chord_squared)) : INFINITY;
}

static bool sweep_level(void *user, const roam_query *query, roam_hit *hit) {
    const level *world = user;
    *hit = (roam_hit){.distance = sweep_to_floor(query), .normal = {0, 1, 0}};
    for (int i = 0; i < 3; i++) {
        const double distance = sweep_to_boulder(query, &world->boulders[i]);
        if (distance >= hit->distance) continue;
        hit->distance = distance;
        hit->normal =
            roam_unit(roam_minus(roam_along(query->origin, query->direction, distance), world->boulders[i].centre));
    }
    if (hit->distance > query->length) return false;
    hit->point = roam_along(roam_along(query->origin, query->direction, hit->distance), hit->normal, -query->radius);
    return true;
}

/* The hero runs along the row of boulders, with its back to them. */
static roam_pose hero_at(double time) {
    return (roam_pose){{3 * time, 0, 0}, roam_identity()};
}

int main(void) {
    level world = {{{{5, 1, -3}, 1.5}, {{12, 2, -4.5}, 3}, {{19, 1, -1.8}, 1.2}}};
    roam_camera *cam = roam_create(NULL);
    roam_world(cam, sweep_level, &world);
    const int32_t boom = roam_add(cam, roam_follow(), "distance=4 shoulder=0.5");

    int step = 0;
    double least_gap = INFINITY;
    for (int frame = 0; frame < 9 * FRAME_RATE; frame++) {
        const double now = frame / FRAME_RATE;
        for (; step / PHYSICS_RATE <= now; step++) {
            const roam_pose hero = hero_at(step / PHYSICS_RATE);
            roam_target(cam, step / PHYSICS_RATE, boom, &hero, NULL);
        }
        const roam_shot *shot = roam_update(cam, now);
        const double opacity = roam_clamp(shot->target_distance - 0.4, 0, 1);
        if (frame % 72 == 0)
            printf("%.1f s: %.2f m from the hero, opacity %.2f\n", now, shot->target_distance, opacity);
        for (const boulder *rock = world.boulders; rock < world.boulders + 3; rock++)
            least_gap = fmin(least_gap, roam_distance(shot->view.pose.position, rock->centre) - rock->radius);
    }
    printf("The eye kept %.2f m from the boulders.\n", least_gap);
    roam_destroy(cam);
    return least_gap < 0.1;
}
