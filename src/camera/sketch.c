/* The host's call of sketch.h. */
#include "camera/camera.h"

#include <roam/sketch.h>

enum { CIRCLE_LINES = 16 };

typedef struct sketch_pad {
    roam_sketch_line *lines;
    int32_t count, capacity;
} sketch_pad;

static void sketch_line(sketch_pad *pad, int32_t kind, roam_vec3 from, roam_vec3 to) {
    if (roam_distance(from, to) == 0) return;
    if (pad->count < pad->capacity) pad->lines[pad->count] = (roam_sketch_line){from, to, kind};
    pad->count++;
}

/* ---- The boom ---- */

/* A world that draws each cast, and has the real one answer it. */
typedef struct sketching_world {
    sketch_pad *pad;
    const rm_step *real;
} sketching_world;

static bool sketch_cast(void *user, double time, const roam_query *query, roam_contact *contact) {
    (void)time;
    const sketching_world *world = user;
    const bool is_hit = rm_world_cast(&world->real->around->world, &world->real->inquiry, query, contact);
    const roam_vec3 end = roam_along(query->origin, query->direction, query->length);
    const roam_vec3 stop = is_hit ? roam_along(query->origin, query->direction, contact->hit.distance) : end;
    sketch_line(world->pad, ROAM_SKETCH_FEELER, query->origin, stop);
    sketch_line(world->pad, ROAM_SKETCH_BLOCKED, stop, end);
    return is_hit;
}

static void sketch_feelers(sketch_pad *pad, const rm_slot *slot) {
    const rm_foresight *foresight = &slot->avoidance.foresight;
    sketching_world world = {pad, &slot->rig.step};
    rm_surroundings around = *slot->rig.step.around;
    around.world = (rm_world){.cast = {.user = &world, .ask_in_time = sketch_cast}};
    rm_step step = slot->rig.step;
    step.around = &around;
    rm_feel_ahead(&step.visible, &foresight->felt, foresight->motion, foresight->mover, foresight->goal.stance);
}

static void sketch_boom(sketch_pad *pad, const rm_director *director, const roam_framing *own) {
    const rm_slot *slot = director->live;
    const roam_vec3 head = rm_head_of_tether(&slot->rig.step.visible, &own->tether);
    const roam_vec3 eye = rm_clear_framing(director, slot).view.pose.position;
    sketch_line(pad, ROAM_SKETCH_BOOM, own->tether.root, head);
    sketch_line(pad, ROAM_SKETCH_BOOM, head, eye);
    if (rm_is_avoiding(&slot->avoidance)) sketch_line(pad, ROAM_SKETCH_BLOCKED, eye, own->view.pose.position);
    if (own->has_foresight && slot->avoidance.foresight.has_felt) sketch_feelers(pad, slot);
}

/* ---- Shapes ---- */

static void sketch_dead_zone(sketch_pad *pad, const roam_camera *cam, const roam_dead_zone *zone) {
    const rm_film film = rm_film_of(&cam->around);
    const roam_view *view = &cam->frame.shot.view;
    roam_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        const roam_vec2 clip = {zone->centre.x + (i == 1 || i == 2 ? 1 : -1) * zone->reach.x,
                                zone->centre.y + (i >= 2 ? 1 : -1) * zone->reach.y};
        corners[i] = roam_plus(view->pose.position, rm_offset_at(&film, view, clip, view->distance));
    }
    for (int i = 0; i < 4; i++) sketch_line(pad, ROAM_SKETCH_DEAD_ZONE, corners[i], corners[(i + 1) % 4]);
}

static roam_vec3 point_on_circle(int axis, int index) {
    const double angle = 2 * ROAM_PI * index / CIRCLE_LINES, parts[3] = {0, cos(angle), sin(angle)};
    return roam_vec(parts[axis], parts[(axis + 1) % 3], parts[(axis + 2) % 3]);
}

static void sketch_subjects(sketch_pad *pad, const rm_director *director) {
    for (int32_t i = 0; i < ROAM_MOST_SUBJECTS; i++) {
        const rm_subject *subject = &director->around->subjects.list[i];
        if (!subject->motion.is_known) continue;
        roam_pose pose;
        roam_vec3 velocity;
        rm_target_at(&subject->motion, director->latest, &pose, &velocity);
        for (int axis = 0; axis < 3; axis++)
            for (int k = 0; k < CIRCLE_LINES; k++)
                sketch_line(pad, ROAM_SKETCH_SUBJECT,
                            roam_along(pose.position, point_on_circle(axis, k), subject->radius),
                            roam_along(pose.position, point_on_circle(axis, k + 1), subject->radius));
    }
}

/* A side that is open, or as good as, is drawn no farther than `most` from the eye. */
static double side_in_sight(double low, double high, bool is_high, double eye, double most) {
    return is_high ? fmin(high, fmax(low, eye) + most) : fmax(low, fmin(high, eye) - most);
}

static roam_vec3 corner_in_sight(const roam_shot *shot, const roam_box *box, int corner) {
    const roam_vec3 eye = shot->view.pose.position;
    return roam_vec(side_in_sight(box->low.x, box->high.x, corner & 1, eye.x, shot->far_plane),
                    side_in_sight(box->low.y, box->high.y, corner & 2, eye.y, shot->far_plane),
                    side_in_sight(box->low.z, box->high.z, corner & 4, eye.z, shot->far_plane));
}

static void sketch_box(sketch_pad *pad, const roam_shot *shot, const roam_box *box) {
    for (int corner = 0; corner < 8; corner++)
        for (int side = 1; side < 8; side *= 2)
            if (!(corner & side))
                sketch_line(pad, ROAM_SKETCH_ZONE, corner_in_sight(shot, box, corner),
                            corner_in_sight(shot, box, corner | side));
}

static void sketch_route(sketch_pad *pad, const rm_trail *trail, const rm_carriage *carriage) {
    for (int32_t i = 1; i < trail->count; i++)
        sketch_line(pad, ROAM_SKETCH_ROUTE, rm_carry_point(carriage, trail->beads[i - 1].position),
                    rm_carry_point(carriage, trail->beads[i].position));
}

int32_t roam_sketch(const roam_camera *cam, roam_sketch_line *lines, int32_t capacity) {
    const rm_director *director = &cam->director;
    const roam_shot *shot = &cam->frame.shot;
    sketch_pad pad = {lines, 0, lines ? capacity : 0};
    if (!director->live) return 0;
    const roam_framing own = rm_own_framing(director, director->live);
    if (own.tether.radius > 0) sketch_boom(&pad, director, &own);
    sketch_dead_zone(&pad, cam, &own.dead_zone);
    sketch_subjects(&pad, director);
    if (own.confinement.what != ROAM_CONFINE_NONE) sketch_box(&pad, shot, &own.confinement.box);
    for (int32_t i = 0; i < cam->schedule.zone_count; i++) sketch_box(&pad, shot, &cam->schedule.zones[i].box);
    if (director->journey.has_course)
        sketch_route(&pad, &rm_planner_of(&cam->guide)->trail, &director->journey.carriage);
    return pad.count;
}
