/* The header of a PLY file (ply_header.c), which says how to read its body (ply.c). */
#ifndef APP_SCENE_PLY_H
#define APP_SCENE_PLY_H

#include "scene/source.h"

typedef enum ply_format { PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } ply_format;

typedef enum ply_type {
    PLY_INT8,
    PLY_UINT8,
    PLY_INT16,
    PLY_UINT16,
    PLY_INT32,
    PLY_UINT32,
    PLY_INT64,
    PLY_UINT64,
    PLY_FLOAT32,
    PLY_FLOAT64
} ply_type;

static inline size_t ply_size_of(ply_type type) {
    return type == PLY_FLOAT32 ? 4 : type == PLY_FLOAT64 ? 8 : (size_t)1 << (type / 2);
}

/* What a property means to us. The last two are lists. */
typedef enum ply_role {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_U,
    PLY_V,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_TEXTURE,
    PLY_UNUSED,
    PLY_CORNERS,
    PLY_CORNER_UVS,
    PLY_ROLES
} ply_role;

typedef struct ply_property {
    ply_role role;
    ply_type type, length_type;
    bool is_list;
} ply_property;

typedef enum ply_kind { PLY_VERTICES, PLY_FACES, PLY_STRIPS, PLY_OTHERS } ply_kind;

typedef struct ply_element {
    const char *name;
    ply_kind kind;
    int64_t count, line;
    ply_property *properties;
    uint32_t property_count;
    bool has[PLY_ROLES];
    double white; /* the value of a colour's channel at its fullest */
} ply_element;

typedef struct ply_header {
    ply_format format;
    ply_element *elements;
    uint32_t element_count;
    int64_t vertex_count, face_count;
    const char **textures;
    uint32_t texture_count;
} ply_header;

/* Names are kept in `model`. Free the header even if it fails. */
bool ply_read_header(source *from, scene *model, ply_header *header);
void ply_free_header(ply_header *header);

#endif
