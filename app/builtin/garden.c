/* The square, the road, and what stands and grows round them. */
#include "builtin/island.h"

static const uint32_t PAVING = 0xD9CAAE;

static void add_road(brush pen) {
    enum { PIECES = 96 };
    const double kerb = 0.3, middle = ROAD_MIDDLE, line = 0.08;
    const double edges[] = {ROAD_INNER, ROAD_INNER + kerb, middle - line, middle + line, ROAD_OUTER - kerb, ROAD_OUTER};
    for (int i = 0; i < PIECES; i++) {
        const double from = 360.0 * i / PIECES, to = 360.0 * (i + 1) / PIECES;
        for (int lane = 0; lane + 1 < LENGTH(edges); lane++) {
            const bool is_kerb = lane % 4 == 0, is_dash = lane == 2 && i % 2;
            const double inner = edges[lane], outer = edges[lane + 1];
            add_face(
                painted(pen, is_kerb || is_dash ? PAVING : 0x77767B),
                (roam_vec3[]){polar(from, inner, 0), polar(from, outer, 0), polar(to, outer, 0), polar(to, inner, 0)},
                4);
        }
    }
    /* Sloping verges, so that nothing catches a wheel. */
    add_lathe(painted(pen, PAVING), (roam_vec2[]){{ROAD_OUTER + 0.2, -0.1}, {ROAD_OUTER, 0}}, 2, PIECES);
    add_lathe(painted(pen, PAVING), (roam_vec2[]){{ROAD_INNER, 0}, {ROAD_INNER - 0.2, -0.1}}, 2, PIECES);
}

static void add_gate(brush pen) {
    const opening arch = {3.6, 5, 0, 4.6};
    add_wall(moved(painted(pen, PLASTER), roam_vec(-3.6, -0.1, 0), 0), 7.2, 5.2, &arch, 1);
    add_box(painted(pen, TERRACOTTA), -3.8, 5.1, -0.5, 3.8, 5.3, 0.2);
}

static void add_fountain(brush pen) {
    const roam_vec2 basin[] = {{2.1, RISE}, {2.1, 0.7}, {1.85, 0.7}, {1.85, 0.5}};
    const roam_vec2 bowl[] = {{0.45, 0.5},  {0.2, 0.9},   {0.2, 1.3}, {0.95, 1.65},
                              {0.95, 1.75}, {0.82, 1.75}, {0.82, 1.7}};
    add_cone(painted(pen, STONE), 2.8, 2.8, -0.1, RISE, 16);
    add_lathe(painted(pen, MARBLE), basin, LENGTH(basin), 16);
    add_lathe(painted(pen, MARBLE), bowl, LENGTH(bowl), 16);
    add_lathe(mottled(pen, 0x4DBFD0, 0.03), (roam_vec2[]){{1.85, 0.5}, {0, 0.5}}, 2, 16);
    add_lathe(mottled(pen, 0x4DBFD0, 0.03), (roam_vec2[]){{0.82, 1.7}, {0, 1.7}}, 2, 16);
    add_lathe(painted(pen, GOLD), (roam_vec2[]){{0.12, 1.7}, {0.06, 2}, {0.22, 2.2}, {0.17, 2.4}, {0, 2.6}}, 5, 8);
}

/* It runs along z. */
static void add_pergola(brush pen) {
    const double half = 1.5, height = 3, bay = 2.6, length = 3 * bay;
    for (int side = -1; side <= 1; side += 2) {
        const double x = side * half;
        for (int i = 0; i < 4; i++) add_pillar(moved(painted(pen, MARBLE), roam_vec(x, 0, i * bay), 0), 0.22, height);
        add_box(painted(pen, WOOD), x - 0.1, height, -0.6, x + 0.1, height + 0.2, length + 0.6);
    }
    for (int i = 0; i <= 12; i++) {
        const double z = i * length / 12;
        add_box(painted(pen, WOOD), -half - 0.6, height + 0.2, z - 0.07, half + 0.6, height + 0.34, z + 0.07);
        if (i % 3 == 0)
            add_lump(mottled(pen, i % 2 ? 0xD9679B : LEAF, 0.08),
                     roam_vec(half * scatter(roam_vec(i, 1, 0)), height + 0.5, z), roam_vec(0.9, 0.3, 0.8));
    }
}

static void add_crate(brush pen, double size) {
    const double half = size / 2, in = half - 0.03, edge = half - 0.1;
    add_box(mottled(pen, 0xD3A05F, 0.03), -in, 0, -in, in, size - 0.02, in);
    for (int side = 0; side < 4; side++) {
        const brush face = moved(painted(pen, WOOD), roam_vec(0, 0, 0), 90 * side);
        add_box(face, edge, 0, edge, half, size, half);
        add_box(face, -edge, 0, edge, edge, 0.1, half);
        add_box(face, -edge, size - 0.1, edge, edge, size, half);
    }
}

static void add_square(brush pen) {
    static const roam_vec3 pots[] = {{-6.6, 0, -2.2}, {-1.4, 0, -2.2}, {-0.9, 0, 10.2}, {4.9, 0, 10.2}};
    add_tiles(painted(pen, PAVING), roam_vec(-11, 0, -3), 22, 14, 1, 0xCFBD9E);
    add_tiles(painted(pen, PAVING), roam_vec(0, -0.015, 11), 4, 7, 1, 0xCFBD9E);
    add_fountain(moved(pen, roam_vec(2, 0, 4), 0));
    add_pergola(moved(pen, roam_vec(-8.3, 0, 2), 0));
    add_crate(moved(pen, roam_vec(8.2, 0, 7.6), 20), 0.6);
    add_crate(moved(pen, roam_vec(9.4, 0, 6.7), -8), 1.1);
    add_crate(moved(pen, roam_vec(9.6, 0, 5.1), 12), 1.6);
    for (int i = 0; i < LENGTH(pots); i++) {
        add_cone(moved(painted(pen, TERRACOTTA), pots[i], 0), 0.25, 0.38, 0, 0.55, 10);
        add_lump(moved(mottled(pen, LEAF, 0.08), pots[i], 0), roam_vec(0, 0.95, 0), roam_vec(0.45, 0.55, 0.45));
    }
}

/* They climb along z. */
static void add_hill_steps(brush pen) {
    const double going = (CLIMB_END - CLIMB_START) / CLIMB_STEPS;
    for (int step = 0; step < CLIMB_STEPS; step++) {
        const double z = CLIMB_START + step * going, top = (step + 1) * RISE;
        add_box(painted(pen, step_colour(step)), -1.1, top - 1, z, 1.1, top,
                step + 1 < CLIMB_STEPS ? z + going : CLIMB_END + 0.3);
    }
}

static void add_temple(brush pen) {
    for (int step = 0; step < 3; step++)
        add_cone(painted(pen, STONE), TEMPLE_RADIUS - 0.35 * step, TEMPLE_RADIUS - 0.35 * step, -1, (step + 1) * RISE,
                 24);
    add_rotunda(moved(painted(pen, MARBLE), roam_vec(0, 3 * RISE, 0), SUMMIT_HEADING), 2.4, 3.3, 8, TEAL);
}

/* ---- Plants ---- */

typedef enum plant { OAK, BLOSSOM, PINE, CYPRESS, BUSH, ROCK } plant;

static void add_plant(brush pen, plant kind, double size) {
    const double s = size, shade = 0.5 + 0.5 * scatter(pen.frame.position);
    const brush leaves = mottled(
        pen, kind == BLOSSOM ? mixed(0xF0A3B8, 0xF2B65A, round(shade)) : mixed(0x4C9147, 0x86B247, shade), 0.06);
    const brush needles = mottled(pen, mixed(0x2F7050, 0x44854C, shade), 0.06);
    if (kind < BUSH) add_cone(painted(pen, 0x7D583C), 0.24 * s, 0.14 * s, -0.6, (kind == CYPRESS ? 1 : 2.6) * s, 7);
    switch (kind) {
    case OAK:
    case BLOSSOM:
        add_lump(leaves, roam_vec(0, 3.7 * s, 0), roam_vec(1.6 * s, 1.35 * s, 1.6 * s));
        add_lump(leaves, roam_vec(1.1 * s, 3 * s, 0.3 * s), roam_vec(s, 0.8 * s, s));
        add_lump(leaves, roam_vec(-0.9 * s, 3.1 * s, -0.5 * s), roam_vec(1.1 * s, 0.85 * s, 1.1 * s));
        break;
    case PINE:
        for (int tier = 0; tier < 3; tier++)
            add_cone(needles, (1.6 - 0.38 * tier) * s, 0, (2 + 1.05 * tier) * s, (4.1 + 0.85 * tier) * s, 7);
        break;
    case CYPRESS:
        add_lathe(
            needles,
            (roam_vec2[]){{0, 0.5 * s}, {0.55 * s, 0.8 * s}, {0.7 * s, 1.9 * s}, {0.45 * s, 3.6 * s}, {0, 5.2 * s}}, 5,
            7);
        break;
    case BUSH: add_lump(leaves, roam_vec(0, 0.3 * s, 0), roam_vec(0.9 * s, 0.7 * s, 0.9 * s)); break;
    case ROCK:
        add_lump(mottled(pen, 0xA9A39B, 0.05), roam_vec(0, 0.1 * s, 0), roam_vec(1.1 * s, 0.7 * s, 0.8 * s));
        break;
    }
}

static void add_plants(brush pen) {
    /* A heading and a distance from the middle of the road's ring. */
    static const struct {
        double heading, distance;
        plant kind;
    } places[] = {
        {-3, 13, CYPRESS},     {-3, 15.8, BUSH},   {22, 13.2, CYPRESS}, {19, 16, BUSH},     {-25, 14.5, BLOSSOM},
        {-100, 25.5, BLOSSOM}, {55, 15.5, BUSH},   {76, 15, BUSH},      {152, 15, CYPRESS}, {166, 14.5, CYPRESS},
        {185, 14.6, OAK},      {205, 15, CYPRESS}, {8, 25, ROCK},       {-14, 25.5, OAK},   {-22, 27, BUSH},
        {-33, 27, BLOSSOM},    {-43, 29.5, OAK},   {-52, 25, ROCK},     {-62, 31, PINE},    {-70, 26, BUSH},
        {-78, 33, PINE},       {-88, 28, PINE},    {-96, 34, PINE},     {-112, 25, ROCK},   {-108, 31, OAK},
        {-116, 36, PINE},      {-119, 26, BUSH},   {-126, 37, PINE},    {-158, 36, PINE},   {-163, 27, ROCK},
        {-168, 33, PINE},      {-176, 27, OAK},    {177, 35, PINE},     {168, 30, PINE},    {160, 25, BUSH},
        {155, 33, PINE},       {146, 28, BLOSSOM}, {135, 29, OAK},      {126, 25, ROCK},    {116, 27, OAK},
        {104, 25.5, BUSH},     {96, 25, CYPRESS},  {76, 25.5, BLOSSOM}, {62, 24.5, BUSH},   {57, 24.3, ROCK},
        {30, 24.5, BUSH}};
    for (int i = 0; i < LENGTH(places); i++) {
        roam_vec3 at = polar(places[i].heading, places[i].distance, 0);
        at.y = ground_height(at.x, at.z);
        add_plant(moved(pen, at, 77.0 * i), places[i].kind, 1.05 + 0.15 * scatter(roam_vec(i, 0, 0)));
    }
}

void add_garden(brush pen) {
    begin_part(pen, "road");
    add_road(pen);
    begin_part(pen, "gate");
    add_gate(moved(pen, polar(GATE_HEADING, ROAD_MIDDLE, 0), GATE_HEADING + 90));
    begin_part(pen, "square");
    add_square(pen);
    begin_part(pen, "temple");
    add_hill_steps(moved(pen, roam_vec(0, 0, 0), SUMMIT_HEADING));
    add_temple(moved(pen, summit(), 0));
    begin_part(pen, "plants");
    add_plants(pen);
}
