#include "route/scout.h"

#include "base/arithmetic.h"

#define FEELER 0.25 /* the radius of a sphere that feels for a surface, as a share of its reach */

enum { MOST_PUSHES = 5 };

static bool is_on_plane(const rm_scout *scout, roam_vec3 point) {
    if (scout->plane_margin == 0) return true;
    const roam_axes axes = rm_scout_axes(scout, scout->plane);
    const roam_vec3 out = roam_minus(point, roam_lerp(scout->bounds.low, scout->bounds.high, 0.5));
    return fabs(roam_dot(out, axes.side)) <= rm_half_extent(&scout->bounds, axes.side) + scout->plane_margin &&
           fabs(roam_dot(out, axes.front)) <= rm_half_extent(&scout->bounds, axes.front) + scout->plane_margin;
}

static bool meets_plane(const rm_scout *scout, const roam_query *query, roam_hit *hit) {
    const roam_vec3 up = rm_scout_axes(scout, scout->plane).up;
    const double closing = -roam_dot(query->direction, up);
    const double height = roam_dot(roam_minus(query->origin, scout->plane), up);
    if (closing < 1e-6 || height < 0 || height - query->radius > closing * query->length) return false;
    const double distance = rm_greater(0, height - query->radius) / closing;
    const roam_vec3 point = roam_along(roam_along(query->origin, query->direction, distance), up, -query->radius);
    if (!is_on_plane(scout, point)) return false;
    *hit = (roam_hit){distance, point, up};
    return true;
}

typedef bool world_question(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query,
                            roam_contact *contact);

static bool ask_world(rm_scout *scout, world_question *ask, roam_query query, roam_hit *hit) {
    roam_contact contact;
    query.origin = rm_carry_point(&scout->carriage, query.origin);
    query.direction = rm_carry_direction(&scout->carriage, query.direction);
    const bool is_hit = ask(scout->world, &scout->inquiry, &query, &contact);
    *hit = is_hit ? contact.hit : (roam_hit){0};
    if (is_hit && scout->carriage.mover) {
        const rm_carriage back = rm_reversed_carriage(&scout->carriage);
        *hit = (roam_hit){hit->distance, rm_carry_point(&back, hit->point), rm_carry_direction(&back, hit->normal)};
    }
    return is_hit;
}

bool rm_scout_cast(rm_scout *scout, roam_vec3 from, roam_vec3 to, double radius, uint32_t mask, roam_hit *hit) {
    const roam_vec3 way = roam_minus(to, from);
    roam_query query = {
        .origin = from, .direction = roam_unit(way), .length = roam_length(way), .radius = radius, .mask = mask};
    scout->asked++;
    *hit = (roam_hit){0};
    const bool is_hit = query.length > 0 && ask_world(scout, rm_world_cast, query, hit);
    if (!scout->has_plane || mask != ROAM_MASK_BODY) return is_hit;
    if (is_hit) query.length = hit->distance;
    return meets_plane(scout, &query, hit) || is_hit;
}

static bool ask_nearest(rm_scout *scout, roam_vec3 position, double radius, uint32_t mask, roam_hit *hit) {
    const roam_query query = {.origin = position, .direction = {0, 0, 1}, .radius = radius, .mask = mask};
    scout->asked++;
    return ask_world(scout, rm_world_nearest, query, hit);
}

/* A small sphere goes each way along the axes and the level diagonals. What passes between them is missed. */
static bool feel_around(rm_scout *scout, roam_vec3 position, double radius, uint32_t mask, roam_hit *hit) {
    static const roam_vec3 spokes[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},  {0, -1, 0}, {0, 0, 1},
                                       {0, 0, -1}, {1, 1, 0},  {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0}};
    const roam_axes axes = rm_scout_axes(scout, position);
    const double feeler = FEELER * rm_lesser(radius, scout->unit / 2);
    bool is_found = false;
    for (size_t i = 0; i < sizeof spokes / sizeof *spokes; i++) {
        const roam_vec3 level = roam_along(roam_scaled(axes.side, spokes[i].x), axes.front, spokes[i].y);
        const roam_vec3 end = roam_along(position, roam_unit(roam_along(level, axes.up, spokes[i].z)), radius);
        roam_hit felt;
        if (!rm_scout_cast(scout, position, end, feeler, mask, &felt)) continue;
        felt.distance = roam_distance(felt.point, position);
        if (felt.distance >= radius) continue;
        if (felt.distance > 0) felt.normal = roam_unit(roam_minus(position, felt.point));
        *hit = felt;
        radius = felt.distance;
        is_found = true;
    }
    return is_found;
}

bool rm_scout_nearest(rm_scout *scout, roam_vec3 position, double radius, uint32_t mask, roam_hit *hit) {
    if (rm_knows_nearest(scout)) return ask_nearest(scout, position, radius, mask, hit);
    *hit = (roam_hit){0};
    return feel_around(scout, position, radius, mask, hit);
}

double rm_push_clear(rm_scout *scout, roam_vec3 *point, double wanted, uint32_t mask) {
    const roam_vec3 up = rm_scout_axes(scout, *point).up;
    roam_vec3 trial = *point;
    roam_hit hit, before = {0};
    double best = -1;
    for (int i = 0; i < MOST_PUSHES; i++) {
        const double clearance = rm_scout_nearest(scout, trial, wanted, mask, &hit) ? hit.distance : wanted;
        if (clearance > best) {
            best = clearance;
            *point = trial;
        }
        if (roam_dot(hit.normal, before.normal) < -0.5)
            wanted = rm_lesser(wanted, (clearance + roam_distance(trial, before.point)) / 2);
        if (clearance > 0.97 * wanted) break;
        const bool is_level = mask == ROAM_MASK_BODY && roam_dot(hit.normal, up) > 0;
        const roam_vec3 away = is_level ? roam_flattened(hit.normal, up) : hit.normal;
        trial = roam_along(trial, away, (wanted - clearance) / rm_greater(roam_dot(away, away), 0.25));
        before = hit;
    }
    return best;
}

/* A walker holds a pointer to const, and this one's questions are counted. */
typedef union lent_scout {
    const void *user;
    rm_scout *scout;
} lent_scout;

static bool cast_for_walker(const void *user, roam_vec3 from, roam_vec3 to, double radius, roam_hit *hit) {
    return rm_scout_cast((lent_scout){user}.scout, from, to, radius, ROAM_MASK_BODY, hit);
}

static bool nearest_for_walker(const void *user, roam_vec3 position, double radius, roam_hit *hit) {
    return ask_nearest((lent_scout){user}.scout, position, radius, ROAM_MASK_BODY, hit);
}

rm_walker rm_walker_at(rm_scout *scout, roam_vec3 position) {
    rm_walker walker = scout->walker;
    walker.cast = cast_for_walker;
    walker.nearest = nearest_for_walker;
    walker.user = scout;
    walker.up = rm_scout_axes(scout, position).up;
    return walker;
}
