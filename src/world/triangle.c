#include "world/triangle.h"

/* ---- A triangle as seen from a point ---- */

typedef struct facet {
    roam_vec3 corners[3]; /* from the point */
    roam_vec3 edges[3];   /* from each corner to the next; taken from the floats, so a far point does not blur them */
    roam_vec3 cross;
} facet;

static RM_INLINE facet facet_from(const rm_triangle *triangle, roam_vec3 point) {
    const roam_vec3 a = rm_widened(triangle->corners[0]);
    const roam_vec3 b = rm_widened(triangle->corners[1]);
    const roam_vec3 c = rm_widened(triangle->corners[2]);
    return (facet){{roam_minus(a, point), roam_minus(b, point), roam_minus(c, point)},
                   {roam_minus(b, a), roam_minus(c, b), roam_minus(a, c)},
                   rm_triangle_cross(triangle)};
}

/* In the face's plane, at right angles to an edge. */
static roam_vec3 facet_inward(const facet *face, int edge) {
    return roam_cross(face->cross, face->edges[edge]);
}

static bool is_over_facet(const facet *face) {
    for (int i = 0; i < 3; i++)
        if (roam_dot(facet_inward(face, i), face->corners[i]) > 0) return false;
    return !roam_is_zero(face->cross);
}

static roam_vec3 way_to_edge(roam_vec3 start, roam_vec3 edge) {
    const double along = -roam_dot(start, edge), squared = roam_dot(edge, edge);
    return along <= 0 ? start : roam_along(start, edge, along >= squared ? 1 : along / squared);
}

roam_vec3 rm_way_to_triangle(const rm_triangle *triangle, roam_vec3 point) {
    const facet face = facet_from(triangle, point);
    if (is_over_facet(&face)) {
        const roam_vec3 normal = roam_unit(face.cross);
        return roam_scaled(normal, roam_dot(normal, face.corners[0]));
    }
    roam_vec3 best = way_to_edge(face.corners[0], face.edges[0]);
    for (int i = 1; i < 3; i++) {
        const roam_vec3 way = way_to_edge(face.corners[i], face.edges[i]);
        if (roam_dot(way, way) < roam_dot(best, best)) best = way;
    }
    return best;
}

/* ---- Rays ---- */

double rm_depth_within_box(const rm_ray_frame *ray, const rm_triangle *triangle, double depth) {
    double low[3], high[3], size = 0;
    for (int i = 0; i < 3; i++) {
        const int axis = ray->axes[i];
        const double from = ray->origin[i], a = triangle->corners[0][axis] - from;
        const double b = triangle->corners[1][axis] - from, c = triangle->corners[2][axis] - from;
        low[i] = rm_lesser(rm_lesser(a, b), c);
        high[i] = rm_greater(rm_greater(a, b), c);
        size = rm_greater(size, rm_greater(-low[i], high[i]));
    }
    const double blur = 8 * DBL_EPSILON * size;
    double enter = -INFINITY, leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        if (ray->direction[i] == 0) continue;
        const double one = (low[i] - blur) / ray->direction[i], other = (high[i] + blur) / ray->direction[i];
        enter = rm_greater(enter, rm_lesser(one, other));
        leave = rm_lesser(leave, rm_greater(one, other));
    }
    return enter <= leave ? roam_clamp(depth, enter, leave) : NAN;
}

/* ---- Moving spheres: the centre against a slab on the face, a cylinder on each edge and a ball at each corner ---- */

void rm_frame_sphere_path(rm_sphere_path *path) {
    /* The frame of Duff and others, about y. */
    const roam_vec3 way = path->direction;
    const double sign = copysign(1, way.y), share = -sign / (sign + way.y);
    path->across[0] = roam_vec(way.z * way.x * share, -sign * way.z, 1 + way.z * way.z * share);
    path->across[1] = roam_cross(way, path->across[0]);
    path->grazing = rm_lesser(path->slack / path->radius, 0x1p-20);
}

static inline roam_vec3 seen_along_path(const rm_sphere_path *path, roam_vec3 way) {
    return roam_vec(roam_dot(way, path->across[0]), roam_dot(way, path->across[1]), roam_dot(way, path->direction));
}

/* The point of an edge that the sphere would touch first, in the path's frame. Returns the time, which is infinite if
 * the sphere at most grazes the edge. Going by how far the edge is from the axis keeps the precision that the quadratic
 * formula loses over a long way. */
static inline double time_to_edge(const rm_sphere_path *path, roam_vec3 start, roam_vec3 end, roam_vec3 *touched) {
    const roam_vec3 edge = roam_minus(end, start);
    const double sideways = edge.x * edge.x + edge.y * edge.y, inverse = 1 / (sideways + DBL_MIN);
    const double inward = -(start.x * edge.x + start.y * edge.y), squared_radius = path->radius * path->radius;
    const roam_vec3 closest = roam_along(start, edge, rm_lesser(rm_greater(inward * inverse, 0), 1));
    if (closest.x * closest.x + closest.y * closest.y >= squared_radius - 2 * path->radius * path->slack)
        return INFINITY;

    /* Where it would touch the edge's whole line. If that is beyond an end, it touches that end. */
    const double aside = start.x * edge.y - start.y * edge.x,
                 room = rm_greater(squared_radius * sideways - aside * aside, 0);
    const double share = sideways > 0 ? (inward - edge.z * sqrt(room / roam_dot(edge, edge))) * inverse : edge.z < 0;
    *touched = roam_along(start, edge, rm_lesser(rm_greater(share, 0), 1));
    return touched->z - sqrt(rm_greater(squared_radius - touched->x * touched->x - touched->y * touched->y, 0));
}

/* Changes `contact` if the sphere meets an edge or a corner no later. */
static bool sweep_rim(const rm_sphere_path *path, const roam_vec3 seen[3], rm_contact *contact) {
    bool found = false;
    for (int i = 0; i < 3; i++) {
        roam_vec3 touched = {0, 0, 0};
        const double time = time_to_edge(path, seen[i], seen[(i + 1) % 3], &touched);
        if (isinf(time) || time < 0 || time > contact->distance) continue;
        const roam_vec3 aside = roam_along(roam_scaled(path->across[0], touched.x), path->across[1], touched.y);
        contact->distance = time;
        contact->normal = roam_unit(roam_minus(roam_scaled(path->direction, time - touched.z), aside));
        found = true;
    }
    return found;
}

/* Whether the triangle, seen along the path, covers a point. */
static bool covers_point(const roam_vec3 seen[3], double x, double y) {
    int sides = 0;
    for (int i = 0; i < 3; i++) {
        const roam_vec3 from = seen[i], to = seen[(i + 1) % 3];
        const double left = (from.x - x) * (to.y - y), right = (from.y - y) * (to.x - x);
        sides += (left > right) - (left < right);
    }
    return sides * sides == 9;
}

/* The first time from `enter` to `leave` at which the centre is over the face; infinite if there is none. It is for a
 * sphere that is closing on the face's plane so slowly that the face is seen nearly edge on. Coming in over an edge
 * counts too, as that edge may have been passed over as merely grazed. */
static double time_to_skim(const rm_sphere_path *path, const rm_triangle *triangle, double enter, double leave) {
    const facet face = facet_from(triangle, path->origin);
    for (int i = 0; i < 3; i++) {
        const roam_vec3 inward = facet_inward(&face, i);
        const double outside = roam_dot(inward, face.corners[i]), rate = roam_dot(inward, path->direction);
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

/* A triangle's plane, from the sphere's side. A triangle with no area has all of these zero. */
typedef struct facing_plane {
    roam_vec3 normal;
    double height, closing; /* of the centre above it, and how fast that shrinks */
} facing_plane;

/* For a sphere that does not start out touching. */
static bool sweep_from_afar(const rm_sphere_path *path, const rm_triangle *triangle, const roam_vec3 seen[3],
                            const facing_plane *plane, rm_contact *contact) {
    const double radius = path->radius, height = plane->height, closing = plane->closing;
    const bool is_closing = closing > (height > radius + path->slack ? 0 : path->grazing);
    if (!is_closing) return height < radius - path->slack && sweep_rim(path, seen, contact);

    const double enter = rm_greater((height - radius) / closing, 0);
    if (enter > contact->distance) return false;
    double time = INFINITY;
    if (closing * closing * radius < 16 * path->slack)
        time = time_to_skim(path, triangle, enter, rm_lesser(contact->distance, height / closing));
    else if (height > radius && covers_point(seen, -radius * roam_dot(plane->normal, path->across[0]),
                                             -radius * roam_dot(plane->normal, path->across[1])))
        time = enter;
    if (isinf(time)) return sweep_rim(path, seen, contact);
    contact->distance = time;
    if (time > enter) sweep_rim(path, seen, contact);
    return true;
}

rm_sweep_result rm_sweep_triangle(const rm_sphere_path *path, const rm_triangle *triangle, double length,
                                  rm_contact *contact) {
    /* Most triangles' planes are clear of the path, and most of the others are outside the box round it. */
    const roam_vec3 corner = roam_minus(rm_widened(triangle->corners[0]), path->origin);
    const roam_vec3 cross = rm_triangle_cross(triangle);
    const double reach = path->radius + path->slack, clear = reach + path->slack, squared = roam_dot(cross, cross);
    const double offset = roam_dot(cross, corner), side = -copysign(1, offset);
    const double lowest = rm_lesser(fabs(offset), fabs(offset) + side * roam_dot(cross, path->direction) * length);
    if (lowest * fabs(lowest) > clear * clear * squared) return RM_SWEEP_MISSES;
    const roam_vec3 a = seen_along_path(path, corner);
    const roam_vec3 b = seen_along_path(path, roam_minus(rm_widened(triangle->corners[1]), path->origin));
    const roam_vec3 c = seen_along_path(path, roam_minus(rm_widened(triangle->corners[2]), path->origin));
    if (rm_all_beyond(a.x, b.x, c.x, -reach, reach) || rm_all_beyond(a.y, b.y, c.y, -reach, reach) ||
        rm_all_beyond(a.z, b.z, c.z, -reach, length + reach))
        return RM_SWEEP_MISSES;

    const double divisor = squared > 0 ? side * sqrt(squared) : 1;
    const roam_vec3 normal = {cross.x / divisor, cross.y / divisor, cross.z / divisor};
    const facing_plane plane = {normal, -roam_dot(normal, corner), -roam_dot(normal, path->direction)};
    if (plane.height <= reach && !rm_all_beyond(a.z, b.z, c.z, -reach, reach)) {
        const roam_vec3 way = rm_way_to_triangle(triangle, path->origin);
        if (roam_dot(way, way) <= reach * reach) return sweep_from_touch(path, way, normal, plane.height, contact);
    }
    const roam_vec3 seen[3] = {a, b, c};
    *contact = (rm_contact){length, path->radius, normal};
    return sweep_from_afar(path, triangle, seen, &plane, contact) ? RM_SWEEP_HITS : RM_SWEEP_MISSES;
}
