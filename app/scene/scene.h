/* A model in memory: what the readers make, and what the renderer and the collider use. */
#ifndef APP_SCENE_SCENE_H
#define APP_SCENE_SCENE_H

#include "report.h"

enum {
    SCENE_NONE = -1, /* in place of the index of a node, clip, camera or texture */
    SCENE_MOST_TRIANGLES = 700000000,
    SCENE_MOST_VERTICES = 2100000000,
    SCENE_MOST_NESTING = 4000 /* of nodes */
};

/* An affine map: the images of the three axes, and of the origin. */
typedef struct scene_matrix {
    roam_vec3 x, y, z, at;
} scene_matrix;

/* Scales, then rotates, then moves. */
typedef struct scene_transform {
    roam_vec3 translation;
    roam_quat rotation;
    roam_vec3 scale;
} scene_transform;

/* ---- Geometry ---- */

/* Tightly packed arrays with an entry for each vertex. Those that the file lacks are NULL. */
typedef struct scene_vertices {
    uint32_t count;
    float *positions;    /* x y z in world space, less the scene's origin; always finite */
    float *normals;      /* x y z, of any length; shade flat where they are 0 0 0 or absent */
    float *uvs;          /* u v, with v = 0 at a texture's first row (its top); a material's uv transform is applied */
    float *emission_uvs; /* the same for a material's emission texture */
    uint8_t *colours;    /* r g b a in sRGB, to multiply the material's colour */
} scene_vertices;

enum {
    SCENE_PART_DOOR = 1 << 0,     /* the file marks it as one */
    SCENE_PART_COLLIDER = 1 << 1, /* solid, and not to be drawn */
    SCENE_PART_VOID = 1 << 2,     /* neither solid nor to be drawn: an IFC space or opening */
    SCENE_PART_MOVES = 1 << 3,    /* a clip or a skin can move it: see scene_deform */
    SCENE_PART_MORPHS = 1 << 4,   /* it moves, and a clip can change its shape where it stands */
    SCENE_PART_UNSEEN = SCENE_PART_COLLIDER | SCENE_PART_VOID,

    /* No reader sets these: they are what the user has switched since. */
    SCENE_PART_SHOWN = 1 << 5,
    SCENE_PART_HIDDEN = 1 << 6,
    SCENE_PART_SOLID = 1 << 7,
    SCENE_PART_PASSABLE = 1 << 8
};

/* A run of triangles with one name and one material. The parts cover all the triangles, in order. */
typedef struct scene_part {
    uint32_t first_triangle, triangle_count;
    const char *name; /* "" if it has none */
    int32_t node;     /* or SCENE_NONE */
    uint32_t material;
    uint32_t flags;  /* SCENE_PART_ */
    roam_box bounds; /* in the file's world coordinates, at rest */
} scene_part;

typedef enum scene_alpha { SCENE_OPAQUE, SCENE_MASKED, SCENE_BLENDED } scene_alpha;
typedef enum scene_wrap { SCENE_REPEAT, SCENE_CLAMP, SCENE_MIRROR } scene_wrap;

typedef enum scene_filter { SCENE_LINEAR, SCENE_NEAREST } scene_filter;

/* How a texture is looked up. All zeros is the usual way. */
typedef struct scene_sampler {
    scene_wrap wrap[2];
    scene_filter enlarging, shrinking, mipmaps;
    bool skips_mipmaps;
} scene_sampler;

typedef struct scene_material {
    float colour[4];                   /* r g b a in linear light, to multiply the texture */
    float emission[3];                 /* in linear light, to multiply the emission texture */
    int32_t texture, emission_texture; /* or SCENE_NONE */
    scene_sampler sampler, emission_sampler;
    scene_alpha alpha;
    float alpha_cutoff; /* of SCENE_MASKED: less is a hole */
    bool unlit;
    bool is_single_sided; /* its triangles are not seen from behind */
} scene_material;

typedef struct scene_texture {
    int32_t width, height;
    uint8_t *pixels; /* r g b a in sRGB, the top row first */
    bool has_holes;  /* some pixels are clear, and some are not */
} scene_texture;

/* ---- Nodes, cameras and clips ---- */

/* A parent comes before its children. */
typedef struct scene_node {
    const char *name;
    int32_t parent;       /* or SCENE_NONE */
    int32_t clip;         /* the first that moves it, itself or through an ancestor; or SCENE_NONE */
    int32_t looped_clip;  /* the one whose keys it obeys while all of them play; or SCENE_NONE */
    scene_transform rest; /* in its parent's frame */
    scene_matrix matrix;  /* the same with any shear; it stands for `rest` unless the node is `keyed` */
    bool keyed;           /* some clip has keys for it */
    bool moves;           /* it or an ancestor is keyed */
    bool is_bone;
} scene_node;

typedef struct scene_camera {
    const char *name;
    int32_t node;
    roam_pose local;     /* in its node's frame, looking down -Z */
    roam_pose pose;      /* at rest, in the file's world coordinates */
    double fov;          /* vertical, in degrees */
    double ortho_height; /* 0 for a perspective camera */
} scene_camera;

typedef struct scene_clip {
    const char *name;
    double duration; /* seconds */
    struct scene_track *tracks;
    uint32_t track_count;
} scene_clip;

/* ---- The scene ---- */

typedef struct scene {
    roam_vec3 origin; /* add it to a position to get the file's coordinates; 0 0 0 unless the model is far from there */
    roam_box bounds;  /* of the points and of the parts that are drawn; around nothing, `low` is above `high` */
    roam_box core;    /* the same without any strays: see strays.h */
    const char *up;   /* the format's usual axis: "y" or "z" */
    double unit;      /* how many of its units make a metre; 0 unless the file says */

    scene_vertices vertices; /* of all the triangles, those that move being at rest */
    uint32_t *indices;       /* three for each triangle, anticlockwise from the front */
    uint32_t triangle_count;
    scene_vertices points; /* the point cloud; it has no uvs */
    uint32_t line_count;   /* the last points, two for each of these, are the ends of lines */

    scene_part *parts;
    scene_material *materials; /* the first is the plain one, for parts that have none */
    scene_texture *textures;
    scene_node *nodes;
    scene_camera *cameras;
    scene_clip *clips;
    uint32_t part_count, material_count, texture_count, node_count, camera_count, clip_count;

    struct scene_store *store; /* the names, the skins, and what only the builder needs */
} scene;

enum {
    SCENE_GEOMETRY_ONLY = 1 << 0, /* no materials, textures, normals, uvs or colours */
    SCENE_AS_STORED = 1 << 1,     /* the origin stays 0 0 0, however far off the model is */
    SCENE_MAY_BE_EMPTY = 1 << 2   /* otherwise a file with no triangles and no points is refused */
};

typedef struct scene_options {
    uint32_t flags;                             /* SCENE_ */
    void (*progress)(void *user, double share); /* NULL, or called now and then with a share from 0 to 1 */
    void *user;
} scene_options;

/* NULL if it fails. `options` may be NULL. What can be done without, such as a texture, gets a report_warning. */
scene *scene_load(const char *path, const scene_options *options, failure *why);
void scene_free(scene *model);

/* Whether the name of a part, or of its node or an ancestor, fits a shell pattern, whatever the case. A pattern with
 * no wildcard fits any name that contains it. */
bool scene_part_matches(const scene *model, const scene_part *part, const char *pattern);

/* Those that are not the ends of lines. */
static inline uint32_t scene_lone_points(const scene *model) {
    return model->points.count - 2 * model->line_count;
}

/* By exact name, or failing that whatever the case; SCENE_NONE if there is none. */
int32_t scene_find_node(const scene *model, const char *name);
int32_t scene_find_camera(const scene *model, const char *name);
int32_t scene_find_clip(const scene *model, const char *name);

#endif
