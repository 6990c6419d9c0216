/* The body follows a planned way as a player would take it there: by the move keys alone. Lengths here are for a
 * character of the usual size, and grow with its radius. */
#include "director/director.h"

#define USUAL_RADIUS 0.3 /* m */
#define LEAST_LEAD 0.15  /* m, to the point that it heads for */
#define CLOSE_ENOUGH 0.02
#define SLOWING 5.0       /* m/s^2, for the end */
#define CORNERING 4.0     /* m/s^2 sideways */
#define BEND_STRETCH 0.4  /* s of the way, over which a bend is measured */
#define SLOWEST_BEND 0.35 /* of the speed */
#define HEADWAY 0.1       /* m, less than which in PATIENCE seconds is being stuck */
#define PATIENCE 1.0
#define LEAST_IMPATIENCE 0.3 /* the share of the time that counts while it waits for the view */
#define ASTRAY 1.0           /* m from the way */
#define WATCHED 2.0          /* m of the way ahead */

#define GAZE_LEAD 1.2      /* m */
#define GAZE_PITCH (-0.09) /* radians, on the level */
#define OWN_LOOK 12.0      /* pixels; less is a hand at rest on the mouse */
#define FACING_ENOUGH 0.55 /* radians between the eyes and the way, beyond which it slows to let them come round */
#define FACING_AWAY 1.0
#define LEAST_TURN_RATE 0.2 /* radians a second */
#define LONGEST_BALK 0.4    /* s */

/* How the view is turned to the way. Radians and seconds. */
typedef struct gaze_manner {
    double top_rate, gain, half_life;
} gaze_manner;

static const gaze_manner of_eyes = {170 * ROAM_PI / 180, 6, 0.04}, of_boom = {100 * ROAM_PI / 180, 2.5, 0.08};

/* ---- The way ---- */

static const rm_trail *way_of(const rm_director *director) {
    return &rm_planner_of(director->guide)->trail;
}

static double gap_after_bead(const rm_trail *way, int32_t leg) {
    return roam_distance(way->beads[leg].position, way->beads[leg + 1].position);
}

static roam_vec3 bead_in_world(const rm_director *director, int32_t bead) {
    return rm_carry_point(&director->journey.carriage, way_of(director)->beads[bead].position);
}

/* `*distance` becomes less if the way ends sooner. */
static roam_vec3 look_along_way(const rm_director *director, double *distance) {
    const rm_trail *way = way_of(director);
    double left = director->journey.walking.along + *distance;
    for (int32_t leg = director->journey.walking.leg; leg + 1 < way->count; leg++) {
        const double length = gap_after_bead(way, leg);
        if (left < length)
            return roam_lerp(bead_in_world(director, leg), bead_in_world(director, leg + 1), left / length);
        left -= length;
    }
    *distance -= left;
    return bead_in_world(director, way->count - 1);
}

static roam_vec3 point_ahead(const rm_director *director, double distance) {
    return look_along_way(director, &distance);
}

/* Moves on to the point of the way that is abreast of the feet, and never back. Returns how far that was. */
static double keep_abreast(rm_walking *walking, const rm_trail *way, roam_vec3 feet, roam_vec3 up) {
    double gained = 0;
    for (; walking->leg + 1 < way->count; walking->leg++, walking->along = 0) {
        const roam_vec3 from = way->beads[walking->leg].position;
        const roam_vec3 run = roam_flattened(roam_minus(way->beads[walking->leg + 1].position, from), up);
        const double share = roam_is_zero(run) ? 1 : roam_dot(roam_minus(feet, from), run) / roam_dot(run, run);
        const double along = fmax(walking->along, fmin(share, 1) * gap_after_bead(way, walking->leg));
        gained += along - walking->along;
        walking->along = along;
        if (share < 1) break;
    }
    return gained;
}

static double metre_of(const roam_body *body) {
    return body->radius / USUAL_RADIUS;
}

static double heading_along(roam_axes axes, roam_vec3 direction) {
    return atan2(roam_dot(direction, axes.side), 0 - roam_dot(direction, axes.front));
}

/* By which a view that faces `heading` has to turn to the left, to look along the way. */
static double turn_to_way(const rm_director *director, roam_axes axes, double metre, double heading) {
    const roam_vec3 way = roam_minus(point_ahead(director, GAZE_LEAD * metre), point_ahead(director, 0));
    if (roam_is_zero(roam_flattened(way, axes.up))) return 0;
    return remainder(heading_along(axes, way) - heading, 2 * ROAM_PI);
}

static double turn_at_corner(roam_axes axes, roam_vec3 a, roam_vec3 b, roam_vec3 c) {
    const roam_vec3 in = roam_flattened(roam_minus(b, a), axes.up), out = roam_flattened(roam_minus(c, b), axes.up);
    return atan2(roam_length(roam_cross(in, out)), roam_dot(in, out));
}

/* ---- The keys ---- */

static bool turns_view(const rm_director *director) {
    return director->live->rig.setup->body_type && !rm_is_in_cutscene(director) &&
           director->journey.walking.looked < OWN_LOOK;
}

/* The share of its speed that leaves it time for the next bend, and for the end. */
static double throttle_for(const rm_director *director, roam_axes axes, double metre) {
    const double speed = director->journey.walking.speed, stretch = BEND_STRETCH * speed;
    const double turn = turn_at_corner(axes, point_ahead(director, 0), point_ahead(director, stretch / 2),
                                       point_ahead(director, stretch));
    double left = speed * speed / (2 * SLOWING * metre);
    look_along_way(director, &left);
    const double for_bend = sqrt(CORNERING * metre * stretch / 2 / fmax(turn, 1e-9)) / speed;
    return fmin(fmax(for_bend, SLOWEST_BEND), sqrt(2 * SLOWING * metre * fmax(left, 0)) / speed);
}

static void press_keys(roam_steering *steering, roam_vec3 *keys, double course, double throttle) {
    if (steering->style != ROAM_STEERING_EYES) *steering = (roam_steering){ROAM_STEERING_CAMERA, false, course, 1, 0};
    steering->turn_rate = 0;
    *keys = roam_vec(throttle * sin(steering->heading - course), 0, throttle * cos(steering->heading - course));
}

/* The share of its speed at which it goes while the eyes are that far off the way. If they do not come round, something
 * holds them, such as a lock on a foe, and they are left to that. */
static double wait_for_eyes(rm_walking *walking, double off, double dt) {
    const bool is_balked = off > (FACING_ENOUGH + FACING_AWAY) / 2 && walking->off - off <= LEAST_TURN_RATE * dt;
    walking->balked_for = is_balked ? walking->balked_for + dt : 0;
    walking->off = off;
    if (walking->balked_for > LONGEST_BALK) walking->looked = INFINITY;
    return roam_clamp((FACING_AWAY - off) / (FACING_AWAY - FACING_ENOUGH), 0, 1);
}

/* A velocity that trails the keys by `lag` keeps to a curve if they point to where it will be in twice that time. */
static void walk_on(rm_director *director, const roam_body *body, roam_vec3 *keys) {
    rm_walking *walking = &director->journey.walking;
    roam_step *step = &director->body->step.visible;
    const roam_axes axes = rm_axes_at(director->around, body->feet);
    const double metre = metre_of(body), coast = roam_length(body->velocity) * walking->lag;
    walking->headway +=
        keep_abreast(walking, way_of(director), rm_carry_back(&director->journey.carriage, body->feet), axes.up);
    double lead = fmax(2 * coast, LEAST_LEAD * metre);
    const roam_vec3 aim = roam_minus(look_along_way(director, &lead), body->feet);
    if (lead <= coast + CLOSE_ENOUGH * metre && roam_length(aim) < ASTRAY * metre) {
        rm_end_journey(&director->journey, rm_planner_of(director->guide)->route.status);
        return;
    }
    const double course = heading_along(axes, aim);
    const bool leads_eyes = step->steering.style == ROAM_STEERING_EYES && turns_view(director);
    const double patience =
        leads_eyes ? wait_for_eyes(walking, fabs(turn_to_way(director, axes, metre, step->steering.heading)), step->dt)
                   : 1;
    press_keys(&step->steering, keys, course, patience * throttle_for(director, axes, metre));
    walking->stuck_for += fmax(patience, LEAST_IMPATIENCE) * step->dt;
    if (walking->headway > HEADWAY * metre) walking->headway = walking->stuck_for = 0;
}

void rm_lead_body(rm_director *director, roam_vec3 rates[RM_INTENT_COUNT]) {
    roam_step *step = &director->body->step.visible;
    if (!roam_is_zero(step->rates[ROAM_INTENT_MOVE])) rm_end_journey(&director->journey, ROAM_ROUTE_NONE);
    if (!director->journey.has_course) return;
    for (int32_t i = 0; i < RM_INTENT_COUNT; i++) rates[i] = step->rates[i];
    step->rates = rates;
    step->is_led = true;
    walk_on(director, rm_shown_body(director, director->live), &rates[ROAM_INTENT_MOVE]);
}

bool rm_is_walk_blocked(const rm_director *director) {
    const rm_walking *walking = &director->journey.walking;
    const rm_trail *way = way_of(director);
    const roam_body *body = rm_shown_body(director, director->live);
    const double metre = metre_of(body);
    roam_vec3 from = point_ahead(director, 0);
    if (walking->stuck_for > PATIENCE || roam_distance(from, body->feet) > ASTRAY * metre) return true;

    /* A thin sphere at the waist meets nothing that was there when the way was planned. */
    const roam_vec3 up = rm_axes_at(director->around, from).up;
    const roam_vec3 waist = roam_scaled(up, rm_planner_of(director->guide)->scout.walker.lowest * 0.6);
    double watched = 0;
    for (int32_t i = walking->leg + 1; i < way->count && watched < WATCHED * metre; i++) {
        const roam_vec3 to = bead_in_world(director, i);
        roam_hit hit;
        if (roam_step_cast(&director->body->step.visible, roam_plus(from, waist), roam_plus(to, waist),
                           body->radius / 2, ROAM_MASK_BODY, &hit))
            return watched + hit.distance < WATCHED * metre;
        watched += roam_distance(from, to);
        from = to;
    }
    return false;
}

/* ---- The view ---- */

/* To the left and upward. The eyes also follow a stair by half its slope, while a boom keeps its pitch. */
static roam_vec2 turn_of_view(const rm_director *director, const roam_framing *framing) {
    const roam_axes axes = rm_axes_at(director->around, framing->body->feet);
    const roam_vec3 here = point_ahead(director, 0);
    const roam_vec3 way = roam_minus(point_ahead(director, GAZE_LEAD * metre_of(framing->body)), here);
    const double run = roam_length(roam_flattened(way, axes.up));
    const double left = turn_to_way(director, axes, metre_of(framing->body), roam_heading_of(framing->gaze, axes));
    const double pitch = GAZE_PITCH + atan2(roam_dot(way, axes.up), run) / 2;
    const bool has_eyes = framing->steering.style == ROAM_STEERING_EYES;
    return (roam_vec2){left, has_eyes ? (pitch - roam_pitch_of(framing->gaze, axes.up)) / 2 : 0};
}

void rm_lead_view(rm_director *director, double dt) {
    rm_walking *walking = &director->journey.walking;
    if (!roam_is_zero(director->input->rates[ROAM_INTENT_TURN])) walking->looked = INFINITY;
    if (!director->journey.has_course || !turns_view(director) || dt == 0) return;
    const roam_framing framing = rm_own_framing(director, director->live);
    if (!framing.has_gaze || framing.steering.is_behind) return;

    const gaze_manner *manner = framing.steering.style == ROAM_STEERING_EYES ? &of_eyes : &of_boom;
    const roam_vec2 turn = turn_of_view(director, &framing);
    const double gain = fmin(manner->gain, manner->top_rate / fmax(hypot(turn.x, turn.y), 1e-9));
    const double kept = roam_decay(manner->half_life, dt);
    walking->turning = (roam_vec2){kept * walking->turning.x + (1 - kept) * gain * turn.x,
                                   kept * walking->turning.y + (1 - kept) * gain * turn.y};
    roam_intent intent = rm_intent_at(director->input, ROAM_INTENT_STEER, ROAM_PHASE_CHANGE, NULL);
    intent.amount = roam_vec(-roam_degrees(walking->turning.x * dt), roam_degrees(walking->turning.y * dt), 0);
    rm_give_intent(&director->live->rig, &intent);
}
