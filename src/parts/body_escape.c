/* Where a crushed body goes: the nearest place where it fits, in any level direction or straight up, or else round one
 * corner. The way there may lead through what is crushing it, but through the world that stands still only if the body
 * is shut in. It does not end inside a mover. */
#include "parts/body.h"

/* Radii. */
#define FARTHEST_ESCAPE 300.0
#define ROOM_TO_SPARE 1.04
#define PAST_A_SURFACE 1e-3
#define FARTHEST_CORNER 16.0

enum { ESCAPE_SPOKES = 16, CORNER_SPOKES = 8, ESCAPE_TURNS = 4, ESCAPE_HALVINGS = 8, MOST_CROSSINGS = 16 };

/* A line from the body's waist, and the surfaces of movers that it crosses. */
typedef struct escape_way {
    roam_vec3 direction;
    double open; /* as far as the first surface that stands still */
    int32_t count, movers[MOST_CROSSINGS];
    double distances[MOST_CROSSINGS];
} escape_way;

typedef struct escape_search {
    const roam_step *step;
    roam_axes axes;
    rm_walker walker;
    bool passes_walls;
    rm_capsule from, best;
    double distance;   /* to the best so far */
    escape_way behind; /* what was crossed on the way to `from`, at distances below 0 */
} escape_search;

static escape_way trace_escape(const escape_search *search, roam_vec3 direction) {
    const rm_walker *walker = &search->walker;
    const roam_vec3 waist = roam_along(search->from.base, walker->up, walker->lowest - walker->radius);
    const roam_vec3 end = roam_along(waist, direction, 2 * FARTHEST_ESCAPE * walker->radius);
    escape_way way = search->behind;
    way.direction = direction;
    way.open = search->distance;
    roam_contact contact;
    for (double done = 0;
         roam_step_contact(search->step, roam_along(waist, direction, done), end, 0, ROAM_MASK_BODY, &contact);) {
        done += contact.hit.distance;
        const bool is_full = way.count == MOST_CROSSINGS;
        const bool is_wall = contact.mover == 0 && roam_is_zero(contact.velocity);
        if (is_full || (is_wall && !search->passes_walls)) way.open = fmin(way.open, done);
        if (is_full || (way.count == 0 && done >= way.open)) break;
        way.movers[way.count] = contact.mover;
        way.distances[way.count++] = done;
        done += PAST_A_SURFACE * walker->radius;
    }
    return way;
}

/* It has gone into a mover and is yet to come out. A single sheet has no inside. */
static bool is_inside_mover(const escape_way *way, double distance) {
    for (int32_t i = 0; i < way->count && way->distances[i] < distance; i++) {
        bool is_odd[2] = {false, false};
        for (int32_t k = 0; k < way->count; k++)
            if (way->movers[k] == way->movers[i]) is_odd[way->distances[k] >= distance] ^= true;
        if (is_odd[0] && is_odd[1]) return true;
    }
    return false;
}

/* An engine may not report a sphere that starts so deep. */
static bool is_at_surface(const escape_way *way, double distance, double radius) {
    for (int32_t i = 0; i < way->count; i++)
        if (fabs(way->distances[i] - distance) < radius) return true;
    return false;
}

static bool try_escape(escape_search *search, const escape_way *way, double distance) {
    rm_capsule capsule = search->from;
    if (is_at_surface(way, distance, search->walker.radius * 0.9) || is_inside_mover(way, distance) ||
        !rm_fit_capsule_at(&search->walker, roam_along(capsule.base, way->direction, distance), &capsule))
        return false;
    search->best = capsule;
    search->distance = distance;
    return true;
}

/* Returns whether it found a nearer place that way. */
static bool escape_along(escape_search *search, roam_vec3 direction) {
    const escape_way way = trace_escape(search, direction);
    const double limit = way.open * (1 - 1e-6);
    double blocked = 0;
    for (;;) {
        const double next = fmin(limit, blocked + fmax(search->walker.radius / 2, blocked / 8));
        if (try_escape(search, &way, next)) break;
        if (next == limit) return false;
        blocked = next;
    }
    for (int i = 0; i < ESCAPE_HALVINGS; i++) {
        const double middle = (blocked + search->distance) / 2;
        if (!try_escape(search, &way, middle)) blocked = middle;
    }
    return true;
}

static bool escape_straight(escape_search *search) {
    const double farthest = search->distance;
    double best = 0, apart = 2 * ROAM_PI / ESCAPE_SPOKES;
    for (int i = 0; i < ESCAPE_SPOKES; i++)
        if (escape_along(search, rm_bearing(search->axes, i * apart))) best = i * apart;
    for (int i = 0; i < ESCAPE_TURNS && search->distance < farthest; i++) {
        apart /= 2;
        if (escape_along(search, rm_bearing(search->axes, best + apart)))
            best += apart;
        else if (escape_along(search, rm_bearing(search->axes, best - apart)))
            best -= apart;
    }
    escape_along(search, search->axes.up);
    return search->distance < farthest;
}

/* Goes as far as it can that way, and searches on from there. */
static bool escape_round_corner(escape_search *search, roam_vec3 direction) {
    const double radius = search->walker.radius;
    escape_search onward = *search;
    escape_way *way = &onward.behind;
    *way = trace_escape(search, direction);
    const double leg = fmin(way->open - radius, FARTHEST_CORNER * radius);
    if (leg <= 0) return false;
    while (way->count > 0 && way->distances[way->count - 1] >= leg) way->count--;
    for (int32_t i = 0; i < way->count; i++) way->distances[i] -= leg;
    onward.from.base = roam_along(onward.from.base, direction, leg);
    onward.distance -= leg;
    if (!escape_straight(&onward)) return false;
    search->best = onward.best;
    search->distance = leg + onward.distance;
    return true;
}

/* In a nook or on a winding stair, no straight way leads anywhere. */
static bool escape_winding(escape_search *search) {
    const roam_vec3 down = roam_scaled(search->axes.up, -1);
    bool is_found = escape_along(search, down);
    is_found |= escape_round_corner(search, down);
    is_found |= escape_round_corner(search, search->axes.up);
    for (int i = 0; i < CORNER_SPOKES; i++)
        is_found |= escape_round_corner(search, rm_bearing(search->axes, 2 * ROAM_PI * i / CORNER_SPOKES));
    return is_found;
}

bool rm_escape(rm_body *body, const roam_step *step) {
    escape_search search = {
        .step = step, .axes = body->axes, .walker = rm_walker_of(body, step), .from = body->capsule};
    search.distance = FARTHEST_ESCAPE * search.walker.radius;
    search.walker.radius *= ROOM_TO_SPARE;
    search.passes_walls = !escape_straight(&search) && !escape_winding(&search);
    if (search.passes_walls && !escape_straight(&search)) return false;
    body->capsule = search.best;
    return true;
}
