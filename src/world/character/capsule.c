/* A stride has three parts. The head and the knees glide level. A sphere is dropped from the head, and so sweeps out
 * the whole capsule: it finds the ground, or something that the two spheres let pass. Then the head rises to its place.
 * What stops the second or the third part is a barrier: the motion is pushed clear of it, and tried again.
 */
#include "base/arithmetic.h"
#include "world/character/stride.h"

/* These are shares of the radius. */
#define CAPSULE_SKIN 0.01   /* level sweeps are this much fatter, so that upright ones do not graze the walls */
#define LONGEST_STRIDE 0.8  /* too short to step over a thin thing */
#define BARRIER_MARGIN 2e-4 /* beyond what a barrier needs */
#define DUCKING_DEPTH 2.7   /* how far ahead of the axis the way must be open, to be worth a crouch */
#define HOST_ROUNDING 0.05  /* what floats can account for, in a world 100 km across */

#define WALL_BIAS 1e-4 /* radians away from a wall, so that rounding does not meet it again */
#define CEILING (-0.7) /* the upward part of a normal */
#define MARGIN_GROWTH 2.5
#define SAME_BARRIER 0.99 /* the cosine between two normals */

enum { MOST_WALLS = 4, MOST_TRIES = 7, MOST_STRIDES = 256 };

static roam_vec3 deflected(roam_vec3 v, roam_vec3 normal) {
    return roam_along(v, normal, fmax(0, -roam_dot(v, normal)));
}

static void halt_sideways(rm_capsule *capsule, roam_vec3 up) {
    capsule->velocity = roam_scaled(up, roam_dot(capsule->velocity, up));
}

/* Momentum that a wall has turned against the wish would only come back, and rock the capsule in a corner. */
static bool is_turned_back(const rm_stride *s, roam_vec3 motion) {
    return roam_dot(motion, s->from.wish) < 0;
}

/* On stairs the round base rides up to a step above the treads, and the legs reach below it. */
static double least_stature(const rm_walker *walker, const rm_capsule *capsule) {
    const bool is_on_stairs = capsule->support > CAPSULE_SKIN * walker->radius;
    return is_on_stairs ? fmin(walker->lowest, fmax(walker->lowest - walker->step, 2.2 * walker->radius))
                        : walker->lowest;
}

/* A beam has a way under it; a wall that leans has not. */
static bool is_worth_ducking(const rm_stride *s, const roam_hit *hit) {
    const rm_walker *walker = s->walker;
    if (!walker->ducks || !s->from.on_ground) return false;
    const double radius = walker->radius, height = rm_height_of(s, hit->point);
    const roam_vec3 ahead = roam_scaled(rm_away_from(walker, hit), -1);
    if (height >= walker->lowest)
        return rm_is_ray_open(walker, rm_on_axis(s, walker->lowest - CAPSULE_SKIN * radius), ahead,
                              DUCKING_DEPTH * radius);

    /* Stairs may lead under something lower. That has to be a floor, and not their own handrail. */
    const double least = least_stature(walker, &s->from);
    const roam_vec3 chin = rm_on_axis(s, least - radius);
    return least < walker->lowest && height > least - radius && rm_is_ray_open(walker, chin, ahead, 1.7 * radius) &&
           !rm_is_ray_open(walker, roam_along(chin, ahead, 1.7 * radius), walker->up, height - least + 2 * radius);
}

static bool duck_under(rm_stride *s, const roam_hit *hit) {
    if (s->has_ducked || !is_worth_ducking(s, hit)) return false;
    s->has_ducked = true;
    s->head = fmin(s->head, least_stature(s->walker, &s->from) - s->walker->radius);
    return true;
}

/* ---- Gliding ---- */

static bool sweep_level(const rm_stride *s, double height, roam_vec3 motion, roam_hit *hit) {
    const roam_vec3 centre = rm_on_axis(s, height);
    return s->walker->cast(s->walker->user, centre, roam_plus(centre, motion), s->walker->radius * (1 + CAPSULE_SKIN),
                           hit);
}

static bool meet_wall(rm_stride *s, roam_vec3 motion, roam_hit *wall) {
    const double radius = s->walker->radius;
    bool stops_knees = sweep_level(s, rm_lesser(radius + s->walker->step, s->head), motion, wall);
    if (stops_knees && roam_dot(wall->normal, s->walker->up) < -CAPSULE_SKIN && duck_under(s, wall))
        stops_knees = sweep_level(s, rm_lesser(radius + s->walker->step, s->head), motion, wall);
    const double open = stops_knees ? wall->distance - RM_STRIDE_ROUNDING * radius : roam_length(motion);
    const roam_vec3 rest = roam_scaled(roam_unit(motion), open);
    roam_hit above;
    if (open <= 0 || !sweep_level(s, s->head, rest, &above)) return stops_knees;
    if (duck_under(s, &above) && !sweep_level(s, s->head, rest, &above)) return stops_knees;
    *wall = above;
    return true;
}

static void glide(rm_stride *s, roam_vec3 motion) {
    roam_vec3 left = motion, wall_before = {0, 0, 0};
    s->way = roam_vec(0, 0, 0);
    for (int walls = 0; walls < MOST_WALLS && !roam_is_zero(left); walls++) {
        roam_hit hit;
        const bool is_blocked = meet_wall(s, left, &hit);
        const double share = is_blocked ? fmin(1, hit.distance / roam_length(left)) : 1;
        s->way = roam_along(s->way, left, share);
        if (!is_blocked) return;

        const roam_vec3 wall = rm_away_from(s->walker, &hit);
        left = roam_scaled(roam_along(deflected(left, wall), wall, WALL_BIAS * roam_length(left)), 1 - share);
        s->to.velocity = deflected(s->to.velocity, wall);
        if (roam_dot(left, wall_before) < 0 || roam_dot(left, motion) < 0 ||
            (roam_dot(wall, s->from.wish) < 0 && is_turned_back(s, left))) {
            halt_sideways(&s->to, s->walker->up);
            return;
        }
        wall_before = wall;
    }
}

/* ---- Barriers ---- */

/* As rm_way_past_face, but past a point, for the base to be at `level`. */
static double way_past_edge(const rm_stride *s, const roam_hit *hit, double level) {
    const double radius = s->walker->radius;
    const double below = roam_clamp(level + radius - rm_height_of(s, hit->point), 0, radius);
    return sqrt(radius * radius - below * below) - radius * roam_length(roam_flattened(hit->normal, s->walker->up));
}

static bool note_barrier(rm_stride *s, const roam_hit *hit, double way_out) {
    const roam_vec3 out = rm_away_from(s->walker, hit);
    /* One that is met again needs more room than it seemed to: it is an edge that runs downward, as on a column that
     * tapers, or the host's answer was rough. */
    s->margin = roam_dot(out, s->barrier_before) < SAME_BARRIER ? BARRIER_MARGIN : MARGIN_GROWTH * s->margin;
    s->push = roam_scaled(out, roam_clamp(way_out, 0, s->walker->radius) + s->margin * s->walker->radius);
    s->to.velocity = deflected(s->to.velocity, out);
    if (s->from.on_ground && is_turned_back(s, s->to.velocity)) halt_sideways(&s->to, s->walker->up);
    return false;
}

/* Sliding along either of two barriers leads into the other. */
static bool is_cornered(const rm_stride *s) {
    const roam_vec3 first = s->barrier_before, second = roam_unit(s->push), wish = s->from.wish;
    return roam_dot(first, second) < RM_LEVEL_ENOUGH && roam_dot(deflected(wish, first), second) < 0 &&
           roam_dot(deflected(wish, second), first) < 0;
}

/* ---- The ground ---- */

/* Drops a sphere from the head until the base would be at `level`. */
static bool drop_sphere(rm_stride *s, double level, roam_hit *hit) {
    const rm_walker *walker = s->walker;
    const double bottom = level + walker->radius;
    const bool is_hit = bottom < s->head &&
                        walker->cast(walker->user, rm_on_axis(s, s->head), rm_on_axis(s, bottom), walker->radius, hit);
    if (!s->from.has_plane) return is_hit;
    const double plane = rm_height_of(s, s->from.plane), to_plane = s->head - walker->radius - plane;
    s->to.plane = rm_on_axis(s, plane);
    if (plane < level || (is_hit && hit->distance <= to_plane)) return is_hit;
    *hit = (roam_hit){to_plane, s->to.plane, walker->up};
    return true;
}

/* With the base at `level`. */
static void feel_for_sole(rm_stride *s, const roam_hit *contact, double level) {
    const rm_walker *walker = s->walker;
    const double legs = rm_greater(walker->step, walker->radius * (1 / walker->steepest - 1 + CAPSULE_SKIN));
    roam_hit under;
    s->has_sole =
        s->rise <= 0 && roam_dot(contact->normal, walker->up) < RM_LEVEL_ENOUGH &&
        walker->cast(walker->user, rm_on_axis(s, level + walker->radius), rm_on_axis(s, level - legs), 0, &under) &&
        rm_is_walkable(walker, &under);
    if (!s->has_sole) return;
    s->sole = level + walker->radius - under.distance;
    s->slope = under.normal;
}

static void rest_on(rm_stride *s, const roam_hit *contact) {
    const rm_walker *walker = s->walker;
    rm_capsule *to = &s->to;
    to->on_ground = s->rise <= 0;
    if (!to->on_ground) return;
    to->velocity = roam_flattened(to->velocity, walker->up);
    to->support = to->sole = rm_height_of(s, contact->point) - s->level;
    to->is_firm = roam_dot(contact->normal, walker->up) >= RM_LEVEL_ENOUGH;
    to->has_plane = to->has_plane && roam_distance(contact->point, to->plane) == 0;
    if (!s->has_sole) return;
    to->is_firm = true;
    to->sole = s->sole - s->level;
    to->slope = s->slope;
}

static void offer_wedge(rm_stride *s, double level) {
    const double highest = s->from.is_wedged ? roam_length(s->way) * rm_steepest_gradient(s->walker) : 0;
    if (s->rise > 0 || level > highest + RM_STRIDE_ROUNDING * s->walker->radius) return;
    const bool has_room =
        s->head - level + (1 + RM_STRIDE_ROUNDING) * s->walker->radius >= fmin(s->walker->lowest, s->from.stature);
    if (!has_room || (s->can_wedge && level >= roam_dot(s->wedge, s->walker->up))) return;
    s->can_wedge = true;
    s->wedge = roam_along(s->way, s->walker->up, level);
}

static bool set_down(rm_stride *s) {
    const rm_walker *walker = s->walker;
    const double skin = CAPSULE_SKIN * walker->radius;
    const double reach = rm_greater(walker->step, roam_length(s->way) * rm_steepest_gradient(walker)) + skin;
    const double goal = s->from.is_wedged ? -skin : s->rise;
    s->level = goal;
    roam_hit hit;
    if (!drop_sphere(s, s->from.on_ground ? -reach : goal, &hit)) return true;

    const double level = s->head - walker->radius - hit.distance;
    if (s->from.on_ground && level < goal && rm_height_of(s, hit.point) < s->from.support - reach) return true;
    feel_for_sole(s, &hit, level);
    const rm_ground_kind kind = rm_judge_ground(s, &hit);
    if (kind == RM_GROUND_HOLDS) {
        s->level = level;
        rest_on(s, &hit);
        return true;
    }
    if (s->from.on_ground && level < goal - skin) return true;
    if (s->from.is_wedged && roam_is_zero(s->way)) {
        /* Left alone, it must not creep down a groove. */
        s->level = 0;
        s->to.on_ground = s->to.is_wedged = true;
        return true;
    }
    if (duck_under(s, &hit)) return false;
    offer_wedge(s, level);
    note_barrier(s, &hit,
                 kind == RM_STEEP_FACE ? rm_way_past_face(walker, &hit, level - goal) : way_past_edge(s, &hit, goal));
    if (s->rise < 0 && kind == RM_STEEP_FACE) s->to.velocity = deflected(s->to.velocity, hit.normal);
    return false;
}

/* ---- The head ---- */

static bool raise_head(rm_stride *s) {
    const rm_walker *walker = s->walker;
    const double radius = walker->radius, gap = 1.5 * CAPSULE_SKIN * radius;
    const double wanted = s->level + s->stature - radius;
    roam_hit hit;
    s->to.stature = s->stature;
    if (wanted <= s->head + RM_STRIDE_ROUNDING * radius ||
        !walker->cast(walker->user, rm_on_axis(s, s->head), rm_on_axis(s, wanted + gap), radius, &hit))
        return true;

    /* It keeps a gap under a ceiling, for the fatter sphere to glide in. */
    const bool is_ceiling = roam_dot(hit.normal, walker->up) < CEILING;
    const double top = fmin(wanted, s->head + fmax(0, hit.distance - (is_ceiling ? gap : 0))) + radius;
    const double squeezed = fmin(least_stature(walker, &s->from), least_stature(walker, &s->to));
    const double least = fmin(s->has_ducked ? squeezed : s->stature, s->from.stature);
    s->to.stature = top - s->level;
    if (s->to.stature >= least - RM_STRIDE_ROUNDING * radius) return true;
    if (s->to.on_ground && s->to.stature >= squeezed && (is_ceiling ? walker->ducks : is_worth_ducking(s, &hit)))
        return true;
    if (!is_ceiling || s->level != s->rise || s->rise <= 0)
        return note_barrier(s, &hit, rm_way_past_face(walker, &hit, least - s->to.stature));

    /* A jump ends here. It has been shown only that the capsule fits at the top of the rise, so the stride is redone.
     */
    s->rise = fmax(0, top - least);
    s->to.velocity = deflected(s->to.velocity, roam_scaled(walker->up, -1));
    return false;
}

/* ---- Strides ---- */

static void begin_try(rm_stride *s) {
    const roam_vec3 velocity = s->to.velocity;
    s->to = (rm_capsule){.velocity = velocity,
                         .wish = s->from.wish,
                         .balked = s->from.balked,
                         .slope = s->walker->up,
                         .has_plane = s->from.has_plane,
                         .plane = s->from.plane};
    s->push = roam_vec(0, 0, 0);
}

/* A capsule that stands still must not be stirred by rounding, or the camera would never rest. Its first stride on the
 * spot finds the ground exactly. After that, a small difference is the host's rounding. */
static rm_capsule finished_stride(const rm_stride *s) {
    const double nothing = (s->from.is_settled ? HOST_ROUNDING : RM_STRIDE_ROUNDING) * s->walker->radius;
    rm_capsule capsule = s->to;
    capsule.is_settled = roam_is_zero(s->way) && s->from.on_ground && s->to.on_ground;
    const bool is_still = capsule.is_settled && fabs(s->level) < nothing;
    capsule.base = is_still ? s->from.base : rm_on_axis(s, s->level);
    const bool is_cramped = capsule.stature != s->stature;
    if (is_still && is_cramped && fabs(capsule.stature - s->from.stature) < nothing) capsule.stature = s->from.stature;
    return capsule;
}

static bool take_stride(const rm_walker *walker, rm_capsule *capsule, roam_vec3 motion, double rise, double stature) {
    rm_stride s = {.walker = walker,
                   .from = *capsule,
                   .to = *capsule,
                   .rise = rise,
                   .stature = stature,
                   .head = rm_lesser(stature, capsule->stature) - walker->radius};
    const bool is_walking = capsule->on_ground && !capsule->is_wedged && !roam_is_zero(motion);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        begin_try(&s);
        glide(&s, motion);
        if (set_down(&s) && raise_head(&s)) {
            *capsule = finished_stride(&s);
            return true;
        }
        motion = roam_plus(s.way, s.push);
        if (is_walking && is_cornered(&s)) {
            capsule->balked = capsule->wish;
            return false;
        }
        if (is_walking && !is_turned_back(&s, s.way) && is_turned_back(&s, motion)) return false;
        s.barrier_before = roam_unit(s.push);
    }
    if (!s.can_wedge) return false;
    begin_try(&s);
    *capsule = s.to;
    capsule->base = roam_plus(s.from.base, s.wedge);
    capsule->velocity = roam_flattened(s.from.velocity, walker->up);
    if (roam_dot(s.wedge, capsule->velocity) <= 0 || rise < 0) capsule->velocity = roam_vec(0, 0, 0);
    capsule->stature = fmin(fmin(stature, s.from.stature), s.head + walker->radius - roam_dot(s.wedge, walker->up));
    capsule->on_ground = capsule->is_wedged = true;
    return true;
}

void rm_move_capsule(const rm_walker *walker, rm_capsule *capsule, roam_vec3 motion, double stature) {
    const double strides = rm_greater(ceil(roam_length(motion) / (LONGEST_STRIDE * walker->radius)), 1);
    const roam_vec3 across = roam_scaled(roam_flattened(motion, walker->up), 1 / strides), still = {0, 0, 0};
    const double rise = roam_dot(motion, walker->up) / strides;
    if (!capsule->on_ground || !roam_is_zero(roam_minus(capsule->balked, capsule->wish))) capsule->balked = still;
    const bool is_balked = !roam_is_zero(capsule->balked);
    for (int i = 0; i < MOST_STRIDES && i < strides; i++) {
        const double up_by = capsule->on_ground ? 0 : rise;
        if (!is_balked && take_stride(walker, capsule, across, up_by, stature)) continue;
        halt_sideways(capsule, walker->up);
        if (!take_stride(walker, capsule, still, up_by, stature)) capsule->velocity = still;
        if (capsule->on_ground) return;
    }
}
