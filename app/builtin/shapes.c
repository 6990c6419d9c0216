#include "builtin/shapes.h"

scene *begin_scene(failure *why) {
    scene *const model = scene_create();
    if (model)
        model->materials[0] = scene_coloured(1, 1, 1);
    else
        fail_with(why, "out of memory");
    return model;
}

brush brush_for(scene *model) {
    return (brush){model, {.orientation = roam_identity()}, 0xFFFFFF, 0};
}

brush mottled(brush pen, uint32_t colour, double mottle) {
    pen.colour = colour;
    pen.mottle = mottle;
    return pen;
}

brush painted(brush pen, uint32_t colour) {
    return mottled(pen, colour, 0);
}

static roam_vec3 placed(const brush *pen, roam_vec3 point) {
    return roam_plus(pen->frame.position, roam_rotate(pen->frame.orientation, point));
}

brush moved(brush pen, roam_vec3 at, double heading) {
    pen.frame.position = placed(&pen, at);
    pen.frame.orientation = roam_times(pen.frame.orientation, roam_rotation(roam_vec(0, 1, 0), roam_radians(heading)));
    return pen;
}

void begin_part(brush pen, const char *name) {
    scene_begin_part(pen.model, name, SCENE_NONE, 0, 0);
}

double scatter(roam_vec3 place) {
    /* Rounding first keeps it the same where a processor's sines differ in their last bit. */
    uint32_t bits = (uint32_t)lround(place.x * 97 + 0.123) * 0x9E3779B1U +
                    (uint32_t)lround(place.y * 97 + 0.123) * 0x85EBCA77U +
                    (uint32_t)lround(place.z * 97 + 0.123) * 0xC2B2AE3DU;
    for (int i = 0; i < 2; i++) bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return bits / (UINT32_MAX / 2.0) - 1;
}

uint32_t mixed(uint32_t from, uint32_t to, double share) {
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double a = from >> shift & 0xFF, b = to >> shift & 0xFF;
        result |= (uint32_t)lround(roam_clamp(a + (b - a) * share, 0, 255)) << shift;
    }
    return result;
}

double smoothstep(double from, double to, double value) {
    const double share = roam_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

roam_vec3 polar(double heading, double radius, double height) {
    const double angle = roam_radians(fmod(heading, 360)); /* so that a ring closes exactly */
    return roam_vec(radius * sin(angle), height, radius * cos(angle));
}

static uint32_t add_vertex(const brush *pen, roam_vec3 point, const float *normal, uint32_t colour) {
    const uint8_t bytes[4] = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, 255};
    return scene_add_vertex(pen->model, placed(pen, point), normal, NULL, bytes);
}

void add_face(brush pen, const roam_vec3 *corners, int count) {
    const double stray = scatter(placed(&pen, roam_lerp(roam_lerp(corners[0], corners[1], 0.3), corners[2], 0.4)));
    const uint32_t colour = mixed(pen.colour, 0, pen.mottle * stray);
    const uint32_t first = add_vertex(&pen, corners[0], NULL, colour);
    uint32_t previous = add_vertex(&pen, corners[1], NULL, colour);
    for (int i = 2; i < count; i++) {
        const uint32_t next = add_vertex(&pen, corners[i], NULL, colour);
        const roam_vec3 area = roam_cross(roam_minus(corners[i - 1], corners[0]), roam_minus(corners[i], corners[0]));
        if (roam_length(area) > 1e-9) scene_add_triangle(pen.model, first, previous, next); /* none at a cone's tip */
        previous = next;
    }
}

static void add_quad(brush pen, roam_vec3 a, roam_vec3 b, roam_vec3 c, roam_vec3 d) {
    add_face(pen, (roam_vec3[]){a, b, c, d}, 4);
}

void add_prism(brush pen, const roam_vec3 bottom[4], const roam_vec3 top[4]) {
    add_face(pen, top, 4);
    add_quad(pen, bottom[3], bottom[2], bottom[1], bottom[0]);
    for (int i = 0; i < 4; i++) add_quad(pen, bottom[i], bottom[(i + 1) % 4], top[(i + 1) % 4], top[i]);
}

void add_box(brush pen, double x0, double y0, double z0, double x1, double y1, double z1) {
    add_prism(pen, (roam_vec3[]){{x0, y0, z0}, {x0, y0, z1}, {x1, y0, z1}, {x1, y0, z0}},
              (roam_vec3[]){{x0, y1, z0}, {x0, y1, z1}, {x1, y1, z1}, {x1, y1, z0}});
}

void add_sector(brush pen, sector piece, double bottom, double top) {
    roam_vec3 levels[2][4];
    for (int i = 0; i < 8; i++)
        levels[i / 4][i % 4] =
            polar(i % 4 < 2 ? piece.from : piece.to, i % 4 % 3 ? piece.outer : piece.inner, i < 4 ? bottom : top);
    add_prism(pen, levels[0], levels[1]);
}

void add_lathe(brush pen, const roam_vec2 *outline, int count, int sides) {
    for (int side = 0; side < sides; side++) {
        const double from = 360.0 * side / sides, to = 360.0 * (side + 1) / sides;
        for (const roam_vec2 *low = outline, *high = low + 1; high < outline + count; low++, high++)
            add_quad(pen, polar(from, low->x, low->y), polar(to, low->x, low->y), polar(to, high->x, high->y),
                     polar(from, high->x, high->y));
    }
}

void add_cone(brush pen, double bottom_radius, double top_radius, double bottom, double top, int sides) {
    add_lathe(pen, (roam_vec2[]){{0, bottom}, {bottom_radius, bottom}, {top_radius, top}, {0, top}}, 4, sides);
}

static roam_vec3 stretched(roam_vec3 v, roam_vec3 by) {
    return roam_vec(v.x * by.x, v.y * by.y, v.z * by.z);
}

enum { LUMP_RINGS = 5, LUMP_SIDES = 8 };

/* Each ring is turned half a step from the last, so the facets are triangles. */
static roam_vec3 lump_point(const brush *pen, roam_vec3 centre, roam_vec3 radii, int ring, int side) {
    const double angle = ROAM_PI * ring / LUMP_RINGS;
    const roam_vec3 direction =
        polar((side + ring / 2.0) * 360 / LUMP_SIDES, ring % LUMP_RINGS ? sin(angle) : 0, -cos(angle));
    return roam_along(centre, stretched(direction, radii),
                      1 + 0.13 * scatter(placed(pen, roam_plus(centre, direction))));
}

void add_lump(brush pen, roam_vec3 centre, roam_vec3 radii) {
    for (int ring = 0; ring < LUMP_RINGS; ring++) {
        for (int side = 0; side < LUMP_SIDES; side++) {
            roam_vec3 p[4];
            for (int i = 0; i < 4; i++) p[i] = lump_point(&pen, centre, radii, ring + i / 2, side + i % 2);
            add_face(pen, p, 3);
            add_face(pen, (roam_vec3[]){p[1], p[3], p[2]}, 3);
        }
    }
}

static roam_vec3 raised(roam_vec3 v, double power) {
    return roam_vec(copysign(pow(fabs(v.x), power), v.x), copysign(pow(fabs(v.y), power), v.y),
                    copysign(pow(fabs(v.z), power), v.z));
}

/* A superellipsoid, whose normals are the same shape with the complementary power. */
void add_pebble(brush pen, roam_vec3 centre, roam_vec3 radii, double squareness) {
    enum { RINGS = 12, SIDES = 20 };
    const double power = 1 - 0.8 * squareness;
    uint32_t above[SIDES + 1] = {0}, below[SIDES + 1] = {0};
    for (int ring = 0; ring <= RINGS; ring++) {
        const double angle = ROAM_PI * ring / RINGS;
        for (int side = 0; side <= SIDES; side++) {
            const roam_vec3 direction = polar(360.0 * side / SIDES, ring % RINGS ? sin(angle) : 0, -cos(angle));
            const roam_vec3 slope =
                stretched(raised(direction, 2 - power), roam_vec(1 / radii.x, 1 / radii.y, 1 / radii.z));
            const roam_vec3 n = roam_rotate(pen.frame.orientation, roam_unit(slope));
            below[side] = above[side];
            above[side] = add_vertex(&pen, roam_plus(centre, stretched(raised(direction, power), radii)),
                                     (float[]){(float)n.x, (float)n.y, (float)n.z}, pen.colour);
            if (side > 0 && ring > 1) scene_add_triangle(pen.model, below[side - 1], below[side], above[side]);
            if (side > 0 && ring % RINGS) scene_add_triangle(pen.model, below[side - 1], above[side], above[side - 1]);
        }
    }
}
