#include "draw/passes.h"

#include <stdlib.h>

renderer *renderer_create(void) {
    renderer *const painter = calloc(1, sizeof *painter);
    if (!painter) return NULL;
    painter->reversed = epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control");
    glGenVertexArrays(1, &painter->no_inputs);
    return painter;
}

void renderer_destroy(renderer *painter) {
    if (!painter) return;
    for (int i = 0; i < SURFACE_VARIANTS; i++) glDeleteProgram(painter->surfaces[i]);
    glDeleteProgram(painter->backdrops[LIGHTING_STUDIO]);
    glDeleteProgram(painter->backdrops[LIGHTING_DAYLIGHT]);
    glDeleteProgram(painter->creases);
    glDeleteProgram(painter->strokes);
    glDeleteVertexArrays(1, &painter->no_inputs);
    free(painter);
}

uint32_t renderer_clip(const renderer *painter) {
    return painter->reversed ? ROAM_CLIP_DIRECT3D | ROAM_CLIP_REVERSED : ROAM_CLIP_OPENGL;
}

roam_vec3 stage_point(const stage *set, roam_vec3 position) {
    return mat4_point(&set->to_view, roam_minus(position, set->picture->world->model->origin));
}

static stage set_stage(renderer *painter, const target *out, const frame *picture) {
    stage set = {.painter = painter,
                 .picture = picture,
                 .width = out->drawn.width,
                 .height = out->drawn.height,
                 .pixel_scale =
                     (picture->pixel_scale > 0 ? picture->pixel_scale : 1) * out->drawn.width / out->plain.width,
                 .to_view = mat4_from_floats(picture->view_matrix),
                 .projection = mat4_from_floats(picture->projection),
                 .may_sift = out->drawn.samples == 0 && is_software_gl()};
    set.up = mat4_direction(&set.to_view, picture->up);
    set.sun = mat4_direction(&set.to_view, sun_direction(picture->up));
    return set;
}

static void clear(const stage *set) {
    const bool reversed = set->painter->reversed;
    glViewport(0, 0, set->width, set->height);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glDepthFunc(reversed ? GL_GEQUAL : GL_LEQUAL);
    glClearDepth(reversed ? 0 : 1);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* Its depths go first, so that it fades as a whole and does not show its insides. */
static uint64_t draw_faded(const stage *set, const actor *who) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_TRUE);
    draw_solid(set, who);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_FALSE);
    return draw_solid(set, who);
}

static uint64_t draw_all_solid(const stage *set) {
    const frame *const picture = set->picture;
    uint64_t triangles = 0;

    for (size_t i = 0; i < picture->actor_count; i++)
        if (picture->actors[i].opacity >= 1) triangles += draw_solid(set, &picture->actors[i]);
    return triangles + draw_solid(set, NULL);
}

static uint64_t draw_all_blended(const stage *set) {
    uint64_t triangles = draw_blended(set, NULL);
    for (size_t i = 0; i < set->picture->actor_count; i++) {
        const actor *const who = &set->picture->actors[i];
        if (who->opacity <= 0) continue;
        if (who->opacity < 1) triangles += draw_faded(set, who);
        triangles += draw_blended(set, who);
    }
    return triangles;
}

uint64_t renderer_draw(renderer *painter, target *out, const frame *picture) {
    const stage set = set_stage(painter, out, picture);
    if (painter->reversed) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    if (picture->light == LIGHTING_DAYLIGHT) sun_prepare(painter, picture->world, picture->up);
    clear(&set);
    uint64_t triangles = draw_all_solid(&set);

    glDepthMask(GL_FALSE);
    draw_backdrop(&set);
    glEnable(GL_BLEND);
    draw_creases(&set, target_copy_depth(out));

    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    triangles += draw_all_blended(&set);
    if (picture->lines) draw_strokes(&set, picture->lines);
    return triangles;
}
