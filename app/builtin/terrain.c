/* The island's ground, its shore and the water round it. */
#include "builtin/island.h"

enum { RINGS = 28, RIM_POINTS = 6 * RINGS };

static const roam_vec3 MIDDLE = {-4, 0, -5};
static const double LAWN = -0.04, SEA_LEVEL = -3.2;

typedef struct hill {
    double x, z, radius, height;
} hill;

static const hill hills[] = {
    {-20.5, -25.5, 16, 4.6}, {-32, -3, 11, 4}, {5, -31, 12, 3.8}, {-24, 15, 8, 1.8}, {21, -17, 7, 1.5}};

roam_vec3 summit(void) {
    return polar(SUMMIT_HEADING, CLIMB_END + TEMPLE_RADIUS, CLIMB_STEPS * RISE);
}

/* Levels the summit, and cuts an even slope for the steps up to it. */
static double landscaped(double x, double z, double height) {
    const roam_vec3 top = summit(), way = polar(SUMMIT_HEADING, 1, 0);
    const double along = x * way.x + z * way.z, across = fabs(x * way.z - z * way.x);
    const double slope = top.y * roam_clamp((along - CLIMB_START) / (CLIMB_END - CLIMB_START), 0, 1);
    height += (top.y - height) * smoothstep(8, TEMPLE_RADIUS, hypot(x - top.x, z - top.z));
    return along > 0 && along < CLIMB_END + TEMPLE_RADIUS ? height + (slope - height) * smoothstep(5, 2, across)
                                                          : height;
}

double ground_height(double x, double z) {
    double height = 0.25 + 0.25 * sin(0.5 * x) * cos(0.43 * z);
    for (int i = 0; i < LENGTH(hills); i++)
        height += hills[i].height * smoothstep(hills[i].radius, 0, hypot(x - hills[i].x, z - hills[i].z));
    const double beyond_road = roam_clamp((hypot(x, z) - ROAD_OUTER - 1.3) / 5, 0, 1);
    return LAWN + landscaped(x, z, height * beyond_road * (2 - beyond_road));
}

static double shore_radius(double heading) {
    const double angle = roam_radians(fmod(heading, 360));
    return 34.5 + 1.5 * sin(3 * angle + 2.2) + 0.8 * sin(5 * angle);
}

/* Ring n has 6 n points, so the triangles are all about one size. */
static roam_vec3 ground_point(int ring, int index) {
    const double heading = ring ? 60.0 * index / ring : 0;
    roam_vec3 point = roam_plus(MIDDLE, polar(heading, shore_radius(heading) * ring / RINGS, 0));
    point.y = ground_height(point.x, point.z);
    return point;
}

static void add_turf(brush pen, roam_vec3 a, roam_vec3 b, roam_vec3 c) {
    const double steepness = 1 - roam_unit(roam_cross(roam_minus(b, a), roam_minus(c, a))).y;
    const double patch = 0.4 + 0.3 * sin(0.31 * a.x + 1) * sin(0.27 * a.z) + a.y / 12;
    const uint32_t grass = mixed(0x5F9A48, 0x93B352, patch);
    add_face(mottled(pen, mixed(grass, 0x8F9A62, smoothstep(0.15, 0.4, steepness)), 0.022), (roam_vec3[]){a, b, c}, 3);
}

static void add_ground(brush pen) {
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int outer = 0; outer < 6 * ring; outer++) {
            const int inner = outer - outer / ring;
            const roam_vec3 hub = ground_point(ring - 1, inner), next = ground_point(ring, outer + 1);
            add_turf(pen, hub, ground_point(ring, outer), next);
            if ((outer + 1) % ring) add_turf(pen, hub, next, ground_point(ring - 1, inner + 1));
        }
    }
}

/* ---- The shore ---- */

enum { CLIFF_LEVELS = 4 };

static roam_vec3 cliff_point(int level, int index) {
    const roam_vec3 rim = ground_point(RINGS, index);
    const double share = (double)level / CLIFF_LEVELS, angle = roam_radians(360.0 * (index % RIM_POINTS) / RIM_POINTS);
    if (level == 0) return rim;
    const double rough = scatter(roam_vec(level, index % RIM_POINTS, 0));
    const double out = 0.9 + share * share * (3 + 1.3 * sin(11 * angle)) + 0.45 * rough;
    const double height = rim.y + (SEA_LEVEL - 0.5 - rim.y) * share + 0.3 * rough;
    return roam_vec(rim.x + out * sin(angle), height, rim.z + out * cos(angle));
}

static void add_cliffs(brush pen) {
    for (int level = 0; level < CLIFF_LEVELS; level++) {
        const brush rock = mottled(pen, mixed(0xC9AE88, 0x8E8074, level / (CLIFF_LEVELS - 1.0)), 0.06);
        for (int i = 0; i < RIM_POINTS; i++) {
            const roam_vec3 top = cliff_point(level, i), bottom = cliff_point(level + 1, i + 1);
            add_face(rock, (roam_vec3[]){top, cliff_point(level + 1, i), bottom}, 3);
            add_face(rock, (roam_vec3[]){top, bottom, cliff_point(level, i + 1)}, 3);
        }
    }
}

static void add_sea_wall(brush pen) {
    roam_vec3 rim[RIM_POINTS + 1];
    for (int i = 0; i <= RIM_POINTS; i++) rim[i] = ground_point(RINGS, i);
    add_parapet(painted(pen, STONE), MARBLE, rim, LENGTH(rim));
    for (int i = 0; i < RIM_POINTS; i += 4)
        add_box(moved(painted(pen, MARBLE), rim[i], 360.0 * i / RIM_POINTS), -0.28, -0.8, -0.28, 0.28, 1.3, 0.28);
}

void add_terrain(brush pen) {
    begin_part(pen, "ground");
    add_ground(pen);
    begin_part(pen, "cliffs");
    add_cliffs(pen);
    begin_part(pen, "sea wall");
    add_sea_wall(pen);
}

/* Shallows that fade into the backdrop's sea, so that the level's bounds stay close to the island. */
void add_sea(brush pen) {
    static const struct {
        double out;
        uint8_t colour[4];
    } bands[] = {{-2.5, {255, 255, 255, 255}}, {0.2, {240, 252, 250, 245}}, {0.7, {125, 222, 212, 235}},
                 {3.5, {64, 192, 200, 170}},   {7, {50, 165, 190, 60}},     {11, {50, 150, 185, 0}}};
    scene_material water = scene_coloured(1, 1, 1);
    water.alpha = SCENE_BLENDED;
    scene_begin_part(pen.model, "sea", SCENE_NONE, scene_add_material(pen.model, water), 0);
    const uint32_t spoke = LENGTH(bands); /* vertices from the shore outward */
    for (int i = 0; i <= RIM_POINTS; i++) {
        const double heading = 360.0 * i / RIM_POINTS;
        const roam_vec3 foot = roam_minus(cliff_point(CLIFF_LEVELS, i), MIDDLE);
        for (uint32_t band = 0; band < spoke; band++) {
            const double shore = bands[band].out < 1 ? hypot(foot.x, foot.z) : shore_radius(heading) + 4;
            const roam_vec3 at = roam_plus(MIDDLE, polar(heading, shore + bands[band].out, SEA_LEVEL));
            const uint32_t last = scene_add_vertex(pen.model, at, NULL, NULL, bands[band].colour);
            if (i > 0 && band > 0)
                scene_add_polygon(pen.model, (uint32_t[]){last - spoke - 1, last - spoke, last, last - 1}, 4);
        }
    }
}
