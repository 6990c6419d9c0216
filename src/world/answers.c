#include "world/answers.h"

#include "base/finite.h"

#define FLUSH 1e-4 /* of a sphere's radius: a mover that is level with the host's floor is the one that is stood on */

/* Eight numbers, none of which is NaN or far beyond RM_HUGE. */
static bool is_sane_query(const roam_query *query) {
    const double squares = roam_dot(query->origin, query->origin) + roam_dot(query->direction, query->direction) +
                           query->length * query->length + query->radius * query->radius;
    return squares <= 8 * RM_HUGE * RM_HUGE && query->radius >= 0;
}

bool rm_world_cast(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query, roam_contact *contact) {
    if (!is_sane_query(query)) return false;
    const bool is_hit = rm_host_cast(world, inquiry, query, contact);
    if (!world->movers.levels) return is_hit;
    roam_query rest = *query;
    const double open = is_hit ? contact->hit.distance : query->length;
    rest.length = rm_lesser(query->length, open + FLUSH * query->radius);
    if (!rm_ask_movers(&world->movers, &inquiry->instant, RM_ASK_CAST, &rest, contact)) return is_hit;
    contact->hit.distance = rm_lesser(contact->hit.distance, open);
    return true;
}

bool rm_world_nearest(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query,
                      roam_contact *contact) {
    if (!is_sane_query(query)) return false;
    const bool is_hit = rm_host_nearest(world, inquiry, query, contact);
    if (!world->movers.levels) return is_hit;
    roam_query rest = *query;
    if (is_hit) rest.radius = contact->hit.distance;
    return rm_ask_movers(&world->movers, &inquiry->instant, RM_ASK_NEAREST, &rest, contact) || is_hit;
}

bool rm_world_pick(const rm_world *world, const rm_inquiry *inquiry, const roam_query *query, roam_vec3 *point) {
    if (!is_sane_query(query)) return false;
    roam_contact contact;
    roam_query rest = *query;
    bool is_hit = rm_host_pick(world, inquiry, query, &contact);
    const double ahead = is_hit ? roam_dot(roam_minus(contact.hit.point, query->origin), query->direction) : 0;
    is_hit = ahead > 0 && ahead <= query->length;
    if (is_hit) rest.length = ahead;
    if (rm_ask_movers(&world->movers, &inquiry->instant, RM_ASK_PICK, &rest, &contact))
        is_hit = contact.hit.distance > 0;
    if (is_hit) *point = contact.hit.point;
    return is_hit;
}

roam_axes rm_world_axes(const rm_world *world, const roam_axes *level, roam_vec3 position) {
    if (!world->up || !rm_is_sane_vec(position)) return *level;
    roam_vec3 up = level->up;
    world->up(world->up_user, &position, &up);
    if (!rm_is_sane_vec(up) || roam_length(up) < 1 / RM_HUGE) return *level;
    const roam_quat tip = roam_arc(level->up, up);
    return (roam_axes){roam_rotate(tip, level->side), roam_rotate(tip, level->front), roam_unit(up)};
}
