/* The house, with a stair and a ramp to its roof, and the tower. */
#include "builtin/island.h"

enum { WEST = -11, EAST = 3, NORTH = -11, SOUTH = -3, HALL_WEST = -7, HALL_EAST = -1, STEPS = 20 };

static const double CEILING = 3.3, ROOF = VILLA_ROOF;

static opening doorway(double centre, double width) {
    return (opening){centre, width, 0, 2.1 + width / 3};
}

static opening window(double centre) {
    return (opening){centre, 1.1, 1, 2.6};
}

static void add_rooms(brush pen) {
    const opening front[] = {window(2), window(4.9), doorway(7, 2), window(9.1), window(12)};
    const opening back[] = {doorway(2, 1.4), window(5.5), window(8.5), window(12)};
    const opening between[] = {doorway(3.7, 1.5)}, side[] = {window(1.8)};
    const double length = EAST - WEST, depth = SOUTH - NORTH, inner = depth - 2 * WALL_THICKNESS;
    const brush wall = painted(pen, PLASTER);
    add_wall(moved(wall, roam_vec(WEST, 0, SOUTH), 0), length, CEILING, front, LENGTH(front));
    add_wall(moved(wall, roam_vec(EAST, 0, NORTH), 180), length, CEILING, back, LENGTH(back));
    add_wall(moved(wall, roam_vec(WEST, 0, NORTH + WALL_THICKNESS), -90), inner, CEILING, side, LENGTH(side));
    add_wall(moved(wall, roam_vec(EAST, 0, SOUTH - WALL_THICKNESS), 90), inner, CEILING, NULL, 0);
    add_wall(moved(painted(pen, 0xF2C879), roam_vec(HALL_WEST, 0, SOUTH - WALL_THICKNESS), 90), inner, CEILING, between,
             1);
    add_wall(moved(painted(pen, 0x9FD0CB), roam_vec(HALL_EAST, 0, NORTH + WALL_THICKNESS), -90), inner, CEILING,
             between, 1);
    add_tiles(painted(pen, 0xC98D5A), roam_vec(WEST, 0, NORTH), HALL_WEST - WEST, depth, 1, 0xBD8050);
    add_tiles(painted(pen, MARBLE), roam_vec(HALL_WEST, 0, NORTH), HALL_EAST - HALL_WEST, depth, 1, 0x7FA9B0);
    add_tiles(painted(pen, 0xDD8B66), roam_vec(HALL_EAST, 0, NORTH), EAST - HALL_EAST, depth, 1, 0xEBC9A5);
    for (int i = 0; i < 7; i++) { /* beams, whose ends show outside */
        const double x = WEST + 1 + 2 * i;
        add_box(painted(pen, WOOD), x - 0.1, CEILING - 0.2, NORTH - 0.3, x + 0.1, CEILING - 0.01, SOUTH + 0.3);
    }
}

static void add_table(brush pen) {
    add_cone(painted(pen, WOOD), 0.3, 0.08, 0, 0.7, 8);
    add_cone(painted(pen, WOOD), 0.7, 0.7, 0.7, 0.78, 16);
    add_lathe(painted(pen, TEAL), (roam_vec2[]){{0.07, 0.78}, {0.15, 0.95}, {0.05, 1.12}, {0.09, 1.2}, {0, 1.15}}, 5,
              10);
}

static void add_bookcase(brush pen) {
    static const uint32_t covers[] = {TERRACOTTA, TEAL, GOLD, 0x54628F, PLASTER};
    add_box(painted(pen, WOOD), -1.2, 0, 0, 1.2, 2.1, 0.1);
    for (int shelf = 0; shelf < 5; shelf++) {
        const double y = 0.1 + 0.48 * shelf;
        add_box(painted(pen, WOOD), -1.2, y - 0.08, 0.1, 1.2, y, 0.4);
        for (int book = 0; book < 11 && shelf < 4; book++) {
            const double x = -1.1 + 0.2 * book, chance = scatter(roam_vec(shelf, book, 0));
            add_box(painted(pen, covers[(int)(50 + 49 * chance) % LENGTH(covers)]), x, y, 0.1, x + 0.19,
                    y + 0.29 + 0.07 * chance, 0.34);
        }
    }
}

static void add_furniture(brush pen) {
    add_table(moved(pen, roam_vec(-4, 0, -9.3), 0));
    add_table(moved(pen, roam_vec(1.6, 0, -4.6), 0));
    add_bookcase(moved(pen, roam_vec(WEST + WALL_THICKNESS, 0, -6.2), 90));
    add_bookcase(moved(pen, roam_vec(EAST - WALL_THICKNESS, 0, -7.4), -90));
}

/* ---- The roof ---- */

static void add_parapets(brush pen, const roam_vec3 *corners, int count) {
    add_parapet(painted(pen, PLASTER), TERRACOTTA, corners, count);
}

/* The room on the roof, from its front left corner. */
static void add_loft(brush pen) {
    const double width = 6.4, depth = 4, height = 3, eaves = 0.45, inner = depth - 2 * WALL_THICKNESS;
    const opening front[] = {window(1.2), doorway(3.2, 1.4), window(5.2)}, back[] = {window(2), window(4.4)};
    const opening side[] = {window(inner / 2)};
    const brush wall = painted(pen, PLASTER);
    add_wall(wall, width, height, front, LENGTH(front));
    add_wall(moved(wall, roam_vec(width, 0, -depth), 180), width, height, back, LENGTH(back));
    add_wall(moved(wall, roam_vec(0, 0, WALL_THICKNESS - depth), -90), inner, height, side, 1);
    add_wall(moved(wall, roam_vec(width, 0, -WALL_THICKNESS), 90), inner, height, side, 1);
    add_box(painted(pen, MARBLE), -0.2, height, -depth - 0.2, width + 0.2, height + 0.1, 0.2);
    for (int course = 0; course < 7; course++) { /* each course of tiles laps over the one below */
        roam_vec3 levels[2][4];
        for (int i = 0; i < 8; i++) {
            const int upper = i / 4, corner = i % 4;
            const double in = 0.33 * course + 0.38 * upper - eaves;
            levels[upper][corner] = roam_vec(corner < 2 ? in : width - in, height + 0.1 + 0.22 * (course + upper),
                                             corner % 3 ? -in : in - depth);
        }
        add_prism(mottled(pen, TERRACOTTA, 0.05), levels[0], levels[1]);
    }
}

static void add_roof(brush pen) {
    const double y = ROOF, w = WEST + 0.15, e = EAST - 0.15, n = NORTH + 0.15, s = SOUTH - 0.15;
    add_box(painted(pen, MARBLE), WEST - 0.1, CEILING, NORTH - 0.1, EAST + 0.1, ROOF - 0.1, SOUTH + 0.1);
    add_tiles(painted(pen, 0xE3B48C), roam_vec(WEST, ROOF, NORTH), EAST - WEST, SOUTH - NORTH, 1, 0xDBA67C);
    add_parapets(pen, (roam_vec3[]){{w, y, -4}, {w, y, s}, {e, y, s}, {e, y, -8}}, 4);
    add_parapets(pen, (roam_vec3[]){{w, y, -6.78}, {w, y, n}, {-7.65, y, n}}, 3);
    add_parapets(pen, (roam_vec3[]){{-1.25, y, n}, {EAST, y, n}}, 2);
    add_loft(moved(pen, roam_vec(-7.65, ROOF, NORTH + 4), 0));
}

static void add_stair(brush pen) {
    const double going = 0.3, foot = -2, head = foot - STEPS * going, east = EAST + 2.2, rail = east - 0.1;
    for (int step = 0; step < STEPS; step++)
        add_box(painted(pen, step_colour(step)), EAST, FOOTING, foot - (step + 1) * going, east, (step + 1) * RISE,
                foot - step * going);
    add_box(painted(pen, STONE), EAST, FOOTING, NORTH, east, ROOF, head);
    add_parapets(pen,
                 (roam_vec3[]){{rail, RISE, foot + 0.02},
                               {rail, ROOF, head + going},
                               {rail, ROOF, NORTH + 0.15},
                               {EAST, ROOF, NORTH + 0.15}},
                 4);
}

static void add_ramp(brush pen) {
    enum { SLABS = 13 };
    const double west = WEST - 3, foot = 9, head = -4, end = -7, rail = west + 0.1;
    for (int slab = 0; slab < SLABS; slab++) {
        const double z0 = foot + (head - foot) * (slab + 1) / SLABS, z1 = foot + (head - foot) * slab / SLABS;
        const double y0 = ROOF * (slab + 1) / SLABS, y1 = ROOF * slab / SLABS;
        add_prism(painted(pen, step_colour(slab)),
                  (roam_vec3[]){{west, FOOTING, z0}, {west, FOOTING, z1}, {WEST, FOOTING, z1}, {WEST, FOOTING, z0}},
                  (roam_vec3[]){{west, y0, z0}, {west, y1, z1}, {WEST, y1, z1}, {WEST, y0, z0}});
    }
    add_box(painted(pen, STONE), west, FOOTING, end, WEST, ROOF, head);
    add_parapets(
        pen, (roam_vec3[]){{rail, 0, foot}, {rail, ROOF, head}, {rail, ROOF, end + 0.1}, {WEST, ROOF, end + 0.1}}, 4);
}

/* A stair winds round it, from the heading 0 to a landing at its top. */
static void add_tower(brush pen) {
    enum { TOWER_STEPS = 40, LANDING = 6, BANDS = 6 };
    const double core = 2, outer = 3.8, turn = 7.5, top = TOWER_STEPS * RISE, rail = outer - 0.1;
    for (int band = 0; band < BANDS; band++)
        add_cone(painted(pen, band % 2 ? MARBLE : TERRACOTTA), core, core, band ? top * band / BANDS : FOOTING,
                 top * (band + 1) / BANDS, 48);
    roam_vec3 railing[TOWER_STEPS + LANDING + 2];
    for (int step = 0; step < TOWER_STEPS + LANDING; step++) {
        const double height = fmin(step + 1, TOWER_STEPS) * RISE;
        const sector piece = {step * turn, (step + 1) * turn, core, outer};
        add_sector(painted(pen, step_colour(step)), piece, fmax(height - 0.5, FOOTING), height);
        railing[step] = polar(piece.from, rail, height);
    }
    const double end = (TOWER_STEPS + LANDING) * turn;
    railing[TOWER_STEPS + LANDING] = polar(end, rail, top);
    railing[TOWER_STEPS + LANDING + 1] = polar(end, core, top);
    add_parapets(pen, railing, LENGTH(railing));
    add_rotunda(moved(painted(pen, MARBLE), roam_vec(0, top, 0), end), core - 0.3, 2.7, 5, TERRACOTTA);
}

void add_villa(brush pen) {
    begin_part(pen, "rooms");
    add_rooms(pen);
    begin_part(pen, "furniture");
    add_furniture(pen);
    begin_part(pen, "roof");
    add_roof(pen);
    begin_part(pen, "stair");
    add_stair(pen);
    begin_part(pen, "ramp");
    add_ramp(pen);
    begin_part(pen, "tower");
    add_tower(moved(pen, roam_vec(11, 0, -6), 0));
}
