/* Draws a scene as a camera sees it:
 *
 *     struct frame frame = {.view = shot->view, .up = up, .world = shape};
 *     roam_view_matrix_f(cam, &model->origin, frame.view_matrix);
 *     roam_projection_matrix_f(cam, renderer_clip(renderer), frame.projection);
 *     renderer_draw(renderer, &out, &frame);
 *
 * Everything in draw/ needs a current OpenGL 3.3 core context, also to be destroyed, and takes the context's state for
 * its own. Shaders are compiled when first used. */
#ifndef APP_DRAW_RENDERER_H
#define APP_DRAW_RENDERER_H

#include "draw/drawable.h"
#include "draw/lines.h"
#include "draw/target.h"

typedef enum lighting {
    LIGHTING_STUDIO,  /* soft light from all sides and from the eye, which suits any model */
    LIGHTING_DAYLIGHT /* a sun that casts shadows, over a sea: for a level of about a hundred metres that stands still
                       */
} lighting;

/* Another scene, placed in the world: a character or a vehicle. The section does not cut it. */
struct actor {
    drawable *shape;
    roam_pose pose; /* takes its file's coordinates, once they are scaled, to the world's */
    double scale;
    double opacity; /* 0 to 1; at 0 there is only its shadow, and `shape` may be NULL */

    /* A round shadow, which lies on whatever is straight below `shadow_centre`. Two actors may have one. */
    roam_vec3 shadow_centre; /* the ground under its feet, or the feet themselves if that is not known */
    double shadow_radius;    /* 0 for none */
};

/* Positions are in the coordinates of the world's file. What is left 0 is off. */
struct frame {
    float view_matrix[16]; /* relative to the origin of the world's scene */
    float projection[16];  /* for renderer_clip */
    roam_view view;
    roam_vec3 up;       /* of length 1 */
    double pixel_scale; /* pixels in a point, for the width of lines and points; 0 counts as 1 */

    drawable *world;
    lighting light;
    bool section;          /* whether the world is cut away above `section_height` */
    double section_height; /* along `up` */

    const struct actor *actors;
    size_t actor_count;
    const line_list *lines;
};

struct renderer;

/* NULL if there is no memory. */
struct renderer *renderer_create(void);
void renderer_destroy(struct renderer *renderer);

/* The ROAM_CLIP_ value for the projection: reversed depth where the driver can make use of it. */
uint32_t renderer_clip(const struct renderer *renderer);

/* Fills a target that has begun. Returns the number of triangles that were not culled. */
uint64_t renderer_draw(struct renderer *renderer, target *out, const struct frame *frame);

/* Draws the frame again, with no antialiasing, and gives each pixel's depth along the view's axis: the top row first,
 * and 0 where there is nothing. A surface counts if it is at least half opaque. */
void renderer_draw_depths(struct renderer *renderer, target *out, const struct frame *frame, float *depths);

#endif
