/* Walls, pillars and floors. */
#include "builtin/island.h"

enum { ARCH_STONES = 8 };

static const double TRIM = 0.14; /* the width of the frame round an opening */

/* A quadrilateral in the wall's plane, anticlockwise from the front, that stands `proud` of both faces. */
static void add_slab(brush pen, const roam_vec2 outline[4], double proud) {
    roam_vec3 back[4], front[4];
    for (int i = 0; i < 4; i++) {
        back[i] = roam_vec(outline[i].x, outline[i].y, -WALL_THICKNESS - proud);
        front[i] = roam_vec(outline[i].x, outline[i].y, proud);
    }
    add_prism(pen, back, front);
}

static void add_block(brush pen, double left, double bottom, double right, double top, double proud) {
    add_box(pen, left, bottom, -WALL_THICKNESS - proud, right, top, proud);
}

static roam_vec2 arch_point(opening hole, int stone, double out) {
    const double radius = hole.width / 2, angle = ROAM_PI * stone / ARCH_STONES;
    return (roam_vec2){hole.centre - (radius + out) * cos(angle), hole.top - radius + (radius + out) * sin(angle)};
}

/* The trim lines the opening, whose size is the clear one. */
static void add_opening(brush pen, opening hole, double height) {
    const double proud = 0.04, spring = hole.top - hole.width / 2;
    const double left = hole.centre - hole.width / 2, right = hole.centre + hole.width / 2;
    const brush frame = painted(pen, hole.sill > 0 ? TEAL : TERRACOTTA);
    for (int i = 0; i < ARCH_STONES; i++) {
        const roam_vec2 a = arch_point(hole, i, TRIM), b = arch_point(hole, i + 1, TRIM);
        add_slab(pen, (roam_vec2[]){a, b, {b.x, height}, {a.x, height}}, 0);
        add_slab(frame, (roam_vec2[]){arch_point(hole, i, 0), arch_point(hole, i + 1, 0), b, a}, proud);
    }
    add_block(frame, left - TRIM, hole.sill, left, spring, proud);
    add_block(frame, right, hole.sill, right + TRIM, spring, proud);
    if (hole.sill > 0) {
        add_block(pen, left - TRIM, 0, right + TRIM, hole.sill - 0.1, 0);
        add_block(painted(pen, MARBLE), left - 2 * TRIM, hole.sill - 0.1, right + 2 * TRIM, hole.sill, 0.1);
    }
}

void add_wall(brush pen, double length, double height, const opening *openings, int count) {
    double from = 0;
    for (int i = 0; i < count; i++) {
        const double half = openings[i].width / 2 + TRIM;
        add_block(pen, from, 0, openings[i].centre - half, height, 0);
        add_opening(pen, openings[i], height);
        from = openings[i].centre + half;
    }
    add_block(pen, from, 0, length, height, 0);
}

static roam_vec3 left_of(roam_vec3 from, roam_vec3 to) {
    return roam_unit(roam_cross(roam_vec(0, 1, 0), roam_minus(to, from)));
}

/* The step to the left that keeps a line's edge 1 from it on both sides of a corner. */
static roam_vec3 mitre(const roam_vec3 *line, int count, int corner) {
    const roam_vec3 before = left_of(line[corner > 0 ? corner - 1 : 0], line[corner > 0 ? corner : 1]);
    const roam_vec3 after = corner + 1 < count ? left_of(line[corner], line[corner + 1]) : before;
    return roam_scaled(roam_plus(before, after), 1 / (1 + roam_dot(before, after)));
}

/* A beam with upright sides along a line, from `bottom` to `top` above it. */
static void add_rail(brush pen, const roam_vec3 *line, int count, double half_width, double bottom, double top) {
    for (int piece = 0; piece + 1 < count; piece++) {
        roam_vec3 low[4], high[4];
        for (int i = 0; i < 4; i++) {
            const int end = i % 3 ? piece + 1 : piece;
            low[i] = high[i] = roam_along(line[end], mitre(line, count, end), i < 2 ? -half_width : half_width);
            low[i].y += bottom;
            high[i].y += top;
        }
        add_prism(pen, low, high);
    }
}

void add_parapet(brush pen, uint32_t coping, const roam_vec3 *line, int count) {
    add_rail(pen, line, count, 0.12, FOOTING, 0.85);
    add_rail(painted(pen, coping), line, count, 0.17, 0.85, 0.95);
}

void add_pillar(brush pen, double radius, double height) {
    const double r = radius, h = height, slab = 1.4 * r;
    const roam_vec2 shaft[] = {{1.3 * r, 0.12}, {1.3 * r, 0.2}, {r, 0.3}, {0.85 * r, h - 0.3}, {1.25 * r, h - 0.12}};
    add_box(pen, -slab, FOOTING, -slab, slab, 0.12, slab);
    add_lathe(pen, shaft, LENGTH(shaft), 12);
    add_box(pen, -slab, h - 0.12, -slab, slab, h, slab);
}

void add_rotunda(brush pen, double radius, double height, int pillars, uint32_t dome_colour) {
    enum { COURSES = 6 };
    roam_vec2 dome[COURSES + 1];
    for (int i = 0; i < pillars; i++) {
        const double heading = 360 * (i + 0.5) / pillars;
        add_pillar(moved(pen, polar(heading, radius, 0), heading), 0.06 * height, height);
    }
    for (int i = 0; i <= COURSES; i++) {
        const double angle = ROAM_PI / 2 * i / COURSES;
        dome[i] = (roam_vec2){(radius + 0.15) * cos(angle), height + 0.35 + 0.8 * radius * sin(angle)};
    }
    add_cone(pen, radius + 0.35, radius + 0.5, height, height + 0.35, 24);
    add_lathe(mottled(pen, dome_colour, 0.03), dome, LENGTH(dome), 24);
    add_cone(painted(pen, GOLD), 0.16, 0, dome[COURSES].y - 0.05, dome[COURSES].y + 0.9, 8);
}

void add_tiles(brush pen, roam_vec3 low, double width, double depth, double size, uint32_t other) {
    const int columns = (int)lround(width / size), rows = (int)lround(depth / size);
    for (int column = 0; column < columns; column++) {
        for (int row = 0; row < rows; row++) {
            const double x0 = low.x + width * column / columns, x1 = low.x + width * (column + 1) / columns;
            const double z0 = low.z + depth * row / rows, z1 = low.z + depth * (row + 1) / rows;
            add_face(mottled(pen, (column + row) % 2 ? other : pen.colour, 0.02),
                     (roam_vec3[]){{x0, low.y, z0}, {x0, low.y, z1}, {x1, low.y, z1}, {x1, low.y, z0}}, 4);
        }
    }
    const roam_vec3 corners[] = {
        low, {low.x, low.y, low.z + depth}, {low.x + width, low.y, low.z + depth}, {low.x + width, low.y, low.z}};
    for (int i = 0; i < 4; i++) { /* its edge */
        const roam_vec3 a = corners[i], b = corners[(i + 1) % 4];
        add_face(pen, (roam_vec3[]){a, {a.x, a.y - 0.1, a.z}, {b.x, b.y - 0.1, b.z}, b}, 4);
    }
}
