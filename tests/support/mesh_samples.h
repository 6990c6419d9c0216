/* Seeded meshes of every awkward kind. Their arrays are exactly as long as they need to be. */
#ifndef TESTS_MESH_SAMPLES_H
#define TESTS_MESH_SAMPLES_H

#include <roam/mesh.h>

typedef enum sample_kind {
    SAMPLE_TERRAIN,  /* a grid of quads, with slopes under 45 degrees */
    SAMPLE_BALL,     /* closed and lumpy, round the middle */
    SAMPLE_SHUFFLED, /* the same, with its triangles in no order */
    SAMPLE_SOUP,     /* no indices; triangles of all sizes, with masks; and a cloud */
    SAMPLE_NEEDLES,  /* long and thin, all across the scene */
    SAMPLE_FLAWED,   /* duplicates, lines and points */
    SAMPLE_NESTED,   /* each nearer to one corner, and smaller, than the last */
    SAMPLE_CLOUD,    /* points alone */
    SAMPLE_KINDS
} sample_kind;

/* About `count` triangles or points, all within `size` of `middle` on each axis. */
roam_mesh_data make_sample(sample_kind kind, size_t count, double size, roam_vec3 middle);
void free_sample(const roam_mesh_data *data);

/* In the world's coordinates. */
roam_vec3 sample_corner(const roam_mesh_data *data, size_t triangle, size_t corner);

#endif
