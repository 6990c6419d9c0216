/* Simple closed solids, added to a scene that is being built. */
#ifndef APP_BUILTIN_SHAPES_H
#define APP_BUILTIN_SHAPES_H

#include <roam/math.h>

#include "scene/build.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

/* Where shapes go, and how they look. It is passed by value, so a changed copy lasts as long as its variable. */
typedef struct brush {
    scene *model;
    roam_pose frame; /* of the shapes' coordinates */
    uint32_t colour; /* sRGB, as 0xRRGGBB */
    double mottle;   /* how far each face's brightness strays, as a share */
} brush;

/* An empty scene whose plain material is white, so that colours are as they are painted. */
scene *begin_scene(failure *why);

brush brush_for(scene *model);
brush painted(brush pen, uint32_t colour);
brush mottled(brush pen, uint32_t colour, double mottle);

/* Moves the frame to `at`, and turns it about y so that +z faces `heading` degrees toward +x. */
brush moved(brush pen, roam_vec3 at, double heading);

/* Starts a part with the plain material. */
void begin_part(brush pen, const char *name);

/* A number from -1 to 1 that looks random, and is always the same for the same place. */
double scatter(roam_vec3 place);

uint32_t mixed(uint32_t from, uint32_t to, double share);
double smoothstep(double from, double to, double value);

/* The point at a heading in degrees, as for `moved`, and a distance from the y axis. */
roam_vec3 polar(double heading, double radius, double height);

/* A convex polygon, anticlockwise from the front. */
void add_face(brush pen, const roam_vec3 *corners, int count);

/* The solid between two quadrilaterals, each anticlockwise as seen from beyond `top`. */
void add_prism(brush pen, const roam_vec3 bottom[4], const roam_vec3 top[4]);
void add_box(brush pen, double x0, double y0, double z0, double x1, double y1, double z1);

/* A piece of a ring round the y axis, between two headings. */
typedef struct sector {
    double from, to, inner, outer;
} sector;
void add_sector(brush pen, sector piece, double bottom, double top);

/* Turns an outline of (radius, height) pairs, which runs upward on the outside, round the y axis in flat facets. */
void add_lathe(brush pen, const roam_vec2 *outline, int count, int sides);
void add_cone(brush pen, double bottom_radius, double top_radius, double bottom, double top, int sides);

/* A faceted, uneven ball: a rock, or the crown of a tree. */
void add_lump(brush pen, roam_vec3 centre, roam_vec3 radii);

/* Smoothly shaded, from an ellipsoid at a `squareness` of 0 to nearly a box at 1. */
void add_pebble(brush pen, roam_vec3 centre, roam_vec3 radii, double squareness);

#endif
