#include "world/triangle.h"

/* ---- A triangle as seen from a point ---- */

typedef struct facet {
    roam_vec3 corners[3]; /* from the point */
    roam_vec3 edges[3];   /* from each corner to the next; taken from the floats, so a far point does not blur them */
    roam_vec3 normal;
} facet;

roam_vec3 rm_triangle_normal(const rm_triangle *triangle) {
    const roam_vec3 first = rm_widened(triangle->corners[0]);
    return roam_unit(roam_cross(roam_minus(rm_widened(triangle->corners[1]), first),
                                roam_minus(rm_widened(triangle->corners[2]), first)));
}

static facet facet_from(const rm_triangle *triangle, roam_vec3 point) {
    const roam_vec3 a = rm_widened(triangle->corners[0]);
    const roam_vec3 b = rm_widened(triangle->corners[1]);
    const roam_vec3 c = rm_widened(triangle->corners[2]);
    return (facet){{roam_minus(a, point), roam_minus(b, point), roam_minus(c, point)},
                   {roam_minus(b, a), roam_minus(c, b), roam_minus(a, c)},
                   rm_triangle_normal(triangle)};
}

/* In the face's plane, at right angles to an edge. */
static roam_vec3 facet_inward(const facet *face, int edge) {
    return roam_cross(face->normal, face->edges[edge]);
}

static bool is_over_facet(const facet *face) {
    for (int i = 0; i < 3; i++)
        if (roam_dot(facet_inward(face, i), face->corners[i]) > 0) return false;
    return !roam_is_zero(face->normal);
}

static roam_vec3 way_to_edge(roam_vec3 start, roam_vec3 edge) {
    const double along = -roam_dot(start, edge), squared = roam_dot(edge, edge);
    return along <= 0 ? start : roam_along(start, edge, along >= squared ? 1 : along / squared);
}

static roam_vec3 way_to_facet(const facet *face) {
    if (is_over_facet(face)) return roam_scaled(face->normal, roam_dot(face->normal, face->corners[0]));
    roam_vec3 best = way_to_edge(face->corners[0], face->edges[0]);
    for (int i = 1; i < 3; i++) {
        const roam_vec3 way = way_to_edge(face->corners[i], face->edges[i]);
        if (roam_dot(way, way) < roam_dot(best, best)) best = way;
    }
    return best;
}

roam_vec3 rm_way_to_triangle(const rm_triangle *triangle, roam_vec3 point) {
    const facet face = facet_from(triangle, point);
    return way_to_facet(&face);
}

/* ---- Rays, by the watertight test of Woop, Benthin and Wald ---- */

rm_ray_frame rm_frame_of_ray(roam_vec3 origin, roam_vec3 direction) {
    const double from[3] = {origin.x, origin.y, origin.z}, way[3] = {direction.x, direction.y, direction.z};
    const int first = fabs(way[1]) > fabs(way[0]);
    const int z = fabs(way[2]) > fabs(way[first]) ? 2 : first, x = (z + 1) % 3, y = (z + 2) % 3;
    const double inverse = 1 / way[z];
    return (rm_ray_frame){{x, y, z}, {from[x], from[y], from[z]}, {way[x] * inverse, way[y] * inverse, inverse}};
}

/* A vertex lands in the same place whichever triangle it belongs to, which is why nothing leaks. */
static inline roam_vec3 sheared_corner(const rm_ray_frame *ray, const float corner[3]) {
    const double depth = corner[ray->axes[2]] - ray->origin[2];
    return roam_vec(corner[ray->axes[0]] - ray->origin[0] - ray->shear[0] * depth,
                    corner[ray->axes[1]] - ray->origin[1] - ray->shear[1] * depth, depth * ray->shear[2]);
}

/* Bit 0 if the ray passes left of the edge, bit 1 if right. Comparing the products, where the usual test subtracts
 * them, gives both triangles of an edge the same answer even from a compiler that fuses multiply-adds. */
static inline int side_of_edge(roam_vec3 from, roam_vec3 to) {
    const double left = from.x * to.y, right = from.y * to.x;
    return (left > right) | (left < right) << 1;
}

static inline bool all_beyond(double a, double b, double c, double least, double most) {
    return (rm_lesser(rm_lesser(a, b), c) > most) | (rm_greater(rm_greater(a, b), c) < least);
}

bool rm_ray_hits(const rm_ray_frame *ray, const rm_triangle *triangle, double *distance) {
    const roam_vec3 a = sheared_corner(ray, triangle->corners[0]);
    const roam_vec3 b = sheared_corner(ray, triangle->corners[1]);
    const roam_vec3 c = sheared_corner(ray, triangle->corners[2]);
    if ((side_of_edge(a, b) | side_of_edge(b, c) | side_of_edge(c, a)) == 3) return false;
    /* Seen edge on, a triangle is a line, and the sides say only that the ray is somewhere on that line. */
    if (all_beyond(a.x, b.x, c.x, 0, 0) || all_beyond(a.y, b.y, c.y, 0, 0)) return false;

    const double weight_a = fabs(b.x * c.y - b.y * c.x);
    const double weight_b = fabs(c.x * a.y - c.y * a.x);
    const double weight_c = fabs(a.x * b.y - a.y * b.x);
    const double total = weight_a + weight_b + weight_c;
    if (total == 0) return false;
    const double depth = a.z + (weight_b * (b.z - a.z) + weight_c * (c.z - a.z)) / total;
    if (!(depth >= 0 && depth <= *distance)) return false;
    *distance = depth;
    return true;
}

/* ---- Moving spheres: the centre against a slab over the face, a cylinder on each edge and a ball at each corner ---
 */

rm_sphere_path rm_path_of_sphere(roam_vec3 origin, roam_vec3 direction, double radius, double slack) {
    /* A level first axis suits the usual scene, whose triangles are lined up with the world's axes. */
    const roam_vec3 pole = fabs(direction.y) < 0.75 ? roam_vec(0, 1, 0) : roam_vec(1, 0, 0);
    const roam_vec3 side = roam_unit(roam_cross(direction, pole));
    return (rm_sphere_path){.origin = origin,
                            .direction = direction,
                            .across = {side, roam_cross(direction, side)},
                            .radius = radius,
                            .slack = slack,
                            .grazing = rm_lesser(slack / radius, 0x1p-20)};
}

/* Whether the triangle lies outside the box round the sphere's path. Most do, and this is cheap. */
static bool is_off_path(const rm_sphere_path *path, const rm_triangle *triangle, double length) {
    const roam_vec3 a = roam_minus(rm_widened(triangle->corners[0]), path->origin);
    const roam_vec3 b = roam_minus(rm_widened(triangle->corners[1]), path->origin);
    const roam_vec3 c = roam_minus(rm_widened(triangle->corners[2]), path->origin);
    const roam_vec3 x = path->across[0], y = path->across[1], z = path->direction;
    const double reach = path->radius + path->slack;
    return all_beyond(roam_dot(a, y), roam_dot(b, y), roam_dot(c, y), -reach, reach) ||
           all_beyond(roam_dot(a, x), roam_dot(b, x), roam_dot(c, x), -reach, reach) ||
           all_beyond(roam_dot(a, z), roam_dot(b, z), roam_dot(c, z), -reach, length + reach);
}

/* When a point that leaves zero at `velocity` comes within the radius of `centre`; infinite if it at most grazes.
 * Going by the closest approach keeps the precision that the quadratic formula loses over a long way. */
static double time_to_reach(const rm_sphere_path *path, roam_vec3 centre, roam_vec3 velocity) {
    const double closing = roam_dot(centre, velocity), speed_squared = roam_dot(velocity, velocity);
    if (closing <= 0 || speed_squared <= path->grazing * path->grazing) return INFINITY;
    const double closest = closing / speed_squared;
    const roam_vec3 miss = roam_along(centre, velocity, -closest);
    const double room = path->radius * path->radius - roam_dot(miss, miss);
    if (room <= 2 * path->radius * path->slack) return INFINITY;
    return closest - sqrt(room / speed_squared);
}

/* Keeps the earlier of `contact` and a touch at `time` of the point `touched`. */
static bool keep_touch(const rm_sphere_path *path, double time, roam_vec3 touched, rm_contact *contact) {
    if (!(time >= 0 && time <= contact->distance)) return false;
    contact->distance = time;
    contact->normal = roam_unit(roam_minus(roam_scaled(path->direction, time), touched));
    return true;
}

static bool sweep_edge(const rm_sphere_path *path, roam_vec3 start, roam_vec3 edge, rm_contact *contact) {
    const double squared = roam_dot(edge, edge);
    if (squared == 0) return false;
    const double start_share = roam_dot(start, edge) / squared, rate = roam_dot(path->direction, edge) / squared;
    const double time =
        time_to_reach(path, roam_along(start, edge, -start_share), roam_along(path->direction, edge, -rate));
    if (isinf(time)) return false;
    const double share = time * rate - start_share;
    return share >= 0 && share <= 1 && keep_touch(path, time, roam_along(start, edge, share), contact);
}

static bool sweep_rim(const rm_sphere_path *path, const facet *face, rm_contact *contact) {
    bool found = false;
    for (int i = 0; i < 3; i++) {
        const double time = time_to_reach(path, face->corners[i], path->direction);
        found |= !isinf(time) && keep_touch(path, time, face->corners[i], contact);
        found |= sweep_edge(path, face->corners[i], face->edges[i], contact);
    }
    return found;
}

/* The first time from `enter` to `leave` at which the centre is over the face; infinite if there is none. */
static double time_over_facet(const facet *face, roam_vec3 direction, double enter, double leave) {
    for (int i = 0; i < 3; i++) {
        const roam_vec3 inward = facet_inward(face, i);
        const double outside = roam_dot(inward, face->corners[i]), rate = roam_dot(inward, direction);
        if (rate > 0)
            enter = rm_greater(enter, outside / rate);
        else if (rate < 0)
            leave = rm_lesser(leave, outside / rate);
        else if (outside > 0)
            return INFINITY;
    }
    return enter <= leave ? enter : INFINITY;
}

/* For a sphere that starts out touching. The distance to a triangle is convex along a line, so one that is not
 * moving closer now never will. `facing` is the face's normal on the sphere's side, and `height` is above its plane. */
static rm_sweep_result sweep_from_touch(const rm_sphere_path *path, roam_vec3 way, roam_vec3 facing, double height,
                                        rm_contact *contact) {
    const double gap = roam_length(way);
    if (gap <= path->slack) return RM_SWEEP_MISSES; /* a centre on the surface can get no closer */
    const bool on_face = !roam_is_zero(facing) && roam_length(roam_along(way, facing, height)) <= path->slack;
    *contact = (rm_contact){0, gap, on_face ? facing : roam_scaled(way, -1 / gap)};
    if (roam_dot(contact->normal, path->direction) < -path->grazing) return RM_SWEEP_HITS;
    return on_face ? RM_SWEEP_RESTS : RM_SWEEP_MISSES;
}

rm_sweep_result rm_sweep_triangle(const rm_sphere_path *path, const rm_triangle *triangle, double length,
                                  rm_contact *contact) {
    if (is_off_path(path, triangle, length)) return RM_SWEEP_MISSES;
    const facet face = facet_from(triangle, path->origin);
    const double offset = roam_dot(face.normal, face.corners[0]), height = fabs(offset);
    const roam_vec3 facing = roam_scaled(face.normal, offset > 0 ? -1 : 1);
    const double reach = path->radius + path->slack;
    if (height <= reach) {
        const roam_vec3 way = way_to_facet(&face);
        if (roam_dot(way, way) <= reach * reach) return sweep_from_touch(path, way, facing, height, contact);
    }

    const double closing = -roam_dot(facing, path->direction);
    const bool is_closing = closing > path->grazing;
    if (height >= path->radius - path->slack && closing <= (height <= reach ? path->grazing : 0))
        return RM_SWEEP_MISSES;
    *contact = (rm_contact){length, path->radius, facing};
    bool found = false;
    if (is_closing || height > reach) {
        const double enter = rm_greater((height - path->radius) / closing, 0);
        if (enter > length) return RM_SWEEP_MISSES;
        /* Coming in over an edge counts too, in case that edge was passed over as merely grazed. */
        const double over = time_over_facet(&face, path->direction, enter, rm_lesser(length, height / closing));
        found = !isinf(over);
        if (found) contact->distance = over;
        if (over == enter) return RM_SWEEP_HITS;
    }
    found |= sweep_rim(path, &face, contact);
    return found ? RM_SWEEP_HITS : RM_SWEEP_MISSES;
}
