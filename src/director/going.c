/* Starting a journey, and planning it. The planner works between steps, on a beat of the clock, so that the way is
 * found at the same time at any frame rate. */
#include "base/arithmetic.h"
#include "director/director.h"

#define BEAT_RATE 60.0   /* a second */
#define WATCH_RATE 10.0  /* of looks at the way ahead */
#define COASTING 0.3     /* s, in which an eye that the user was flying comes to rest */
#define DETOUR_WAIT 0.75 /* s for which a move waits for its route */

/* Metres. */
#define OFF_SURFACE 0.4 /* from a point that was picked, toward the eye */
#define STAND_BACK 1.2  /* the same, where a flight ends */
#define DECK_DEPTH 2.0  /* under a goal, within which a mover is its floor */
#define HEAD_ROOM 1.6   /* under a flight's end, if there is that much */

enum { MOST_PLANS = 8 };

/* ---- Starting ---- */

/* Whether it takes a place as it is given, in one direction at least, since it may be at a limit. A vehicle that
 * keeps its height over the ground would hop at every roof. */
static bool can_be_flown(const rm_director *director) {
    const uint32_t of_ground_vehicle = ROAM_NEEDS_WORLD | ROAM_NEEDS_WORLD_TIME;
    if ((director->live->rig.setup->needs & of_ground_vehicle) == of_ground_vehicle) return false;
    roam_view probe = rm_wanted_view(director);
    const roam_vec3 eye = probe.pose.position;
    const roam_vec3 aside = roam_rotate(probe.pose.orientation, roam_vec(0.01, 0.01, 0.01));
    for (int way = 1; way >= -1; way -= 2) {
        probe.pose.position = roam_along(eye, aside, way * probe.distance);
        const roam_vec3 tried = rm_tried_view(director, ROAM_PLACE_POSE, &probe).pose.position;
        if (roam_distance(tried, probe.pose.position) < 1e-3 * probe.distance) return true;
    }
    return false;
}

bool rm_can_go(const rm_director *director) {
    return rm_is_steering_body(director) || can_be_flown(director);
}

/* An eye that is on a route brakes along it. */
static void prepare_flight(rm_director *director) {
    const rm_journey before = director->journey;
    const bool is_gliding =
        rm_is_in_air(&before) && before.has_course && (before.kind == RM_FLIGHT || director->blend.is_running);
    director->blend.yields_to_input |= before.kind == RM_DETOUR;
    rm_interrupt(director);
    rm_forget_motion(director);
    director->journey = (rm_journey){0};
    const bool is_coasting = !is_gliding && rm_depart(director).is_moving;
    director->journey = is_gliding ? before : (rm_journey){.still_at = director->time + (is_coasting ? COASTING : 0)};
    director->journey.kind = RM_FLIGHT;
    if (is_gliding) rm_brake(director, INFINITY);
}

static bool find_mover_pose(const rm_director *director, int32_t id, roam_pose *pose) {
    const rm_mover *mover = rm_mover_with_id(&director->around->world.movers, id);
    const rm_inquiry inquiry = rm_inquiry_of(director);
    if (!mover || !mover->samples.is_known) return false;
    *pose = rm_pose_of_mover(mover, &inquiry.instant);
    return true;
}

/* A goal on the lift or the deck that the body stands on goes along with that. */
static rm_carriage carriage_for(const rm_director *director, roam_vec3 goal) {
    const roam_body *body = rm_shown_body(director, director->live);
    const roam_vec3 up = rm_axes_at(director->around, goal).up;
    const roam_vec3 under = roam_along(goal, up, -DECK_DEPTH * director->around->options.unit);
    roam_contact floor;
    roam_pose pose;
    const bool is_aboard = find_mover_pose(director, body->ground, &pose) &&
                           roam_step_contact(&director->live->rig.step.visible, roam_along(goal, up, body->radius),
                                             under, body->radius / 4, ROAM_MASK_BODY, &floor) &&
                           floor.mover == body->ground;
    return is_aboard ? (rm_carriage){body->ground, pose, pose} : (rm_carriage){0};
}

void rm_go(rm_director *director, roam_vec3 goal) {
    rm_journey *journey = &director->journey;
    if (rm_is_steering_body(director))
        *journey = (rm_journey){.kind = RM_WALK, .carriage = carriage_for(director, goal), .still_at = director->time};
    else
        prepare_flight(director);
    journey->phase = RM_STOPPING;
    journey->status = ROAM_ROUTE_PLANNING;
    journey->goal = journey->end = goal;
    journey->plans = 0;
    rm_wake(director);
}

static double room_toward(const roam_step *step, roam_vec3 from, roam_vec3 direction, double reach, uint32_t mask) {
    roam_hit hit;
    return roam_step_cast(step, from, roam_along(from, direction, reach), 0, mask, &hit) ? hit.distance : reach;
}

/* Feet go to the floor before the surface, and an eye stops where it can see the point from. */
void rm_go_to_pixel(rm_director *director, roam_vec2 pixel) {
    const roam_step *step = &director->live->rig.step.visible;
    const roam_view shown = rm_shown_view(director);
    roam_vec3 point;
    if (!rm_can_go(director) || !roam_step_pick(step, &shown, pixel, &point)) return;
    const roam_vec3 back = roam_minus(shown.pose.position, point), up = roam_step_up(step, point);
    const roam_vec3 down = roam_scaled(up, -1);
    const bool is_on_foot = rm_is_steering_body(director);
    const double half_way = roam_length(back) / 2;
    const roam_vec3 before =
        roam_along(point, roam_unit(back), fmin((is_on_foot ? OFF_SURFACE : STAND_BACK) * step->unit, half_way));
    if (is_on_foot) {
        const double hair = OFF_SURFACE * step->unit / 8, reach = 2 * (step->size + half_way);
        const bool is_floor = room_toward(step, roam_along(point, up, hair), down, 2 * hair, ROAM_MASK_BODY) < 2 * hair;
        const double depth = room_toward(step, before, down, reach, ROAM_MASK_BODY);
        rm_go(director, is_floor || depth == reach ? point : roam_along(before, down, depth));
        return;
    }
    const double wanted = fmin(HEAD_ROOM * step->unit, half_way);
    const double below = room_toward(step, before, down, wanted, ROAM_MASK_EYE);
    const double above = room_toward(step, before, up, 2 * wanted, ROAM_MASK_EYE);
    rm_go(director, roam_along(before, up, fmax(0, fmin(wanted, (above + below) * 2 / 3) - below)));
}

/* ---- Planning ---- */

static bool is_plan_for(const rm_errand_plan *plan, const rm_errand *errand) {
    const rm_errand *own = &plan->errand;
    return plan->has_errand && own->time == errand->time && own->is_on_foot == errand->is_on_foot &&
           rm_is_same_vec(own->to, errand->to) && rm_is_same_vec(own->from.position, errand->from.position) &&
           rm_quat_dot(own->from.orientation, errand->from.orientation) > 1 - 1e-12;
}

static void brief_guide(const rm_director *director, rm_errand_plan *plan) {
    rm_brief_scout(director, &plan->planner.scout);
    plan->planner.scout.carriage = director->journey.carriage;
}

/* Each plan starts from cold, so that it takes as long when it is made again after a rewind. */
static void give_errand(const rm_director *director, rm_errand_plan *plan) {
    const rm_errand *errand = &director->journey.errand;
    plan->has_errand = true;
    plan->errand = *errand;
    plan->beats = 0;
    plan->planner.scout.edition++;
    brief_guide(director, plan);
    if (errand->is_on_foot)
        rm_begin_walk(&plan->planner, errand->from.position, errand->to);
    else
        rm_begin_flight(&plan->planner, &errand->from, errand->to);
}

/* Brings the journey's plan as far as the journey has got, and returns whether it is finished by then. */
static bool work_up_to_date(rm_director *director) {
    rm_guide *guide = director->guide;
    const rm_journey *journey = &director->journey;
    if (!is_plan_for(&guide->plans[guide->current], &journey->errand)) guide->current = 1 - guide->current;
    rm_errand_plan *plan = &guide->plans[guide->current];
    if (!is_plan_for(plan, &journey->errand)) give_errand(director, plan);
    for (; plan->planner.route.status == ROAM_ROUTE_PLANNING && plan->beats < journey->beats; plan->beats++) {
        brief_guide(director, plan);
        rm_work_on_plan(&plan->planner, (int64_t)director->around->options.plan_budget);
    }
    return plan->planner.route.status != ROAM_ROUTE_PLANNING && plan->beats <= journey->beats;
}

static void begin_planning(rm_director *director) {
    rm_journey *journey = &director->journey;
    roam_pose from = journey->gliding.pose;
    if (journey->kind == RM_WALK) {
        const roam_body *body = rm_shown_body(director, director->live);
        if (!body->on_ground) return;
        from = (roam_pose){rm_carry_back(&journey->carriage, body->feet), roam_identity()};
    } else if (journey->kind == RM_FLIGHT) {
        rm_reset_live(director);
        director->live->rig.given = rm_wanted_view(director);
        from = journey->gliding.pose = director->live->rig.given.pose;
    }
    journey->errand = (rm_errand){from, journey->goal, director->time, journey->kind == RM_WALK};
    journey->phase = RM_PLANNING;
    journey->has_course = false;
    journey->beats = 0;
    journey->plans++;

    /* A plan from before a rewind saw a future that may now go otherwise, so it must match no errand. */
    for (rm_errand_plan *plan = director->guide->plans; plan < director->guide->plans + 2; plan++)
        if (is_plan_for(plan, &journey->errand)) plan->errand.time = -INFINITY;
}

static void give_up(rm_director *director) {
    rm_journey *journey = &director->journey;
    const roam_vec3 place =
        journey->kind == RM_WALK ? rm_shown_body(director, director->live)->feet : journey->gliding.pose.position;
    rm_end_journey(journey, ROAM_ROUTE_NO_WAY);
    journey->end = place;
}

static void give_up_detour(rm_director *director) {
    const rm_departure from = rm_depart(director);
    const bool yields = director->blend.yields_to_input;
    rm_start_blend(director, &from, RM_KEEP_NOTHING, director->journey.seconds);
    director->blend.yields_to_input = yields;
}

/* The host may change these on the way. */
static void read_gait(rm_director *director) {
    rm_walking *walking = &director->journey.walking;
    walking->speed = rm_character_option(director, "speed", 0) * director->around->options.unit;
    walking->lag = rm_character_option(director, "speed_half_life", 0) / log(2);
    if (walking->speed == 0) give_up(director);
}

static void start_walking(rm_director *director) {
    director->journey.walking = (rm_walking){.looked = director->journey.walking.looked};
    read_gait(director);
}

static void plan_on(rm_director *director) {
    rm_journey *journey = &director->journey;
    const bool is_done = work_up_to_date(director);
    const roam_route *route = &rm_planner_of(director->guide)->route;
    if (journey->kind == RM_DETOUR &&
        (is_done ? route->status != ROAM_ROUTE_REACHED : journey->beats > DETOUR_WAIT * BEAT_RATE)) {
        give_up_detour(director);
    } else if (is_done && route->status < 0) {
        rm_end_journey(journey, route->status);
    } else if (is_done) {
        journey->phase = RM_TRAVELLING;
        if (journey->kind != RM_DETOUR) journey->status = ROAM_ROUTE_GOING;
        journey->has_course = true;
        journey->end = route->end;
        journey->length = route->length;
        (journey->kind == RM_WALK ? start_walking : rm_start_gliding)(director);
    }
}

/* ---- Planning again ---- */

static void stop_to_plan(rm_director *director) {
    rm_journey *journey = &director->journey;
    journey->phase = RM_STOPPING;
    if (journey->kind != RM_DETOUR) journey->status = ROAM_ROUTE_PLANNING;
    if (!journey->has_course) journey->still_at = director->time;
}

static void watch_way(rm_director *director) {
    rm_journey *journey = &director->journey;
    if (journey->kind == RM_WALK) {
        read_gait(director);
        if (!journey->has_course || !rm_is_walk_blocked(director)) return;
        journey->has_course = false;
    } else {
        const double room = rm_room_to_glide(director);
        if (isinf(room)) return;
        rm_brake(director, room);
    }
    stop_to_plan(director);
}

void rm_recall_course(rm_director *director) {
    rm_journey *journey = &director->journey;
    const bool is_done = work_up_to_date(director);
    const roam_route *route = &rm_planner_of(director->guide)->route;
    if (is_done && route->status > 0 && route->length == journey->length) return;
    journey->has_course = false;
    stop_to_plan(director);
}

void rm_guide_journey(rm_director *director, double before) {
    rm_journey *journey = &director->journey;
    if (journey->kind == RM_DETOUR && !rm_is_same_vec(rm_wanted_view(director).pose.position, journey->goal)) {
        give_up_detour(director);
        return;
    }
    if (journey->carriage.mover) find_mover_pose(director, (int32_t)journey->carriage.mover, &journey->carriage.now);
    if (journey->phase == RM_STOPPING && director->time >= journey->still_at) {
        const bool may_plan = journey->plans < MOST_PLANS || journey->kind == RM_DETOUR;
        (may_plan ? begin_planning : give_up)(director);
    }
    const double beats = floor(director->time * BEAT_RATE) - floor(before * BEAT_RATE);
    if (journey->phase == RM_PLANNING && beats > 0) {
        journey->beats += (int32_t)fmin(beats, RM_LONGEST_STEP * BEAT_RATE);
        plan_on(director);
    } else if (journey->phase == RM_TRAVELLING && journey->kind != RM_DETOUR &&
               floor(director->time * WATCH_RATE) > floor(before * WATCH_RATE)) {
        watch_way(director);
    }
}
