/* Drawing the triangles, points and lines of the world and of the actors. */
#include "draw/passes.h"

#include "scene/build.h"

enum { MOST_BLOBS = 2 };

/* One drawable, as it is placed in a frame. */
typedef struct placement {
    const pass_context *context;
    drawable *shape;
    mat4 to_world, to_view, to_clip;
    double opacity;
    uint32_t variant; /* what all its materials share */
    GLuint program;   /* the one in use */
} placement;

static uint32_t world_variant(const struct frame *frame) {
    uint32_t variant = frame->section ? WITH_SECTION : 0;
    for (size_t i = 0; i < frame->actor_count; i++)
        if (frame->actors[i].shadow_radius > 0) variant |= WITH_BLOBS;
    return variant;
}

static placement place(const pass_context *context, const struct actor *actor) {
    const struct frame *const frame = context->frame;
    placement placed = {.context = context, .shape = actor ? actor->shape : frame->world, .opacity = 1};
    roam_pose pose = {.orientation = roam_identity()};
    if (actor) {
        const roam_vec3 origin = roam_rotate(actor->pose.orientation, actor->shape->model->origin);
        pose = actor->pose;
        pose.position = roam_along(roam_minus(pose.position, frame->world->model->origin), origin, actor->scale);
        placed.opacity = fmin(actor->opacity, 1);
    }
    placed.to_world = mat4_placing(pose, actor ? actor->scale : 1);
    placed.to_view = mat4_times(&context->to_view, &placed.to_world);
    placed.to_clip = mat4_times(&context->projection, &placed.to_view);
    placed.variant = (actor ? 0 : world_variant(frame)) | (frame->light == LIGHTING_DAYLIGHT ? WITH_SUN : 0);
    return placed;
}

/* ---- Uniforms ---- */

/* Haze tells near walls from far ones. It fades away as the eye leaves the model, whose colours are then true. */
static void set_haze(const pass_context *context, GLuint program) {
    const roam_box bounds = context->frame->world->model->core;
    const double radius = roam_distance(bounds.low, bounds.high) / 2;
    const roam_vec3 centre = to_camera_space(context, roam_lerp(bounds.low, bounds.high, 0.5));
    const double most = context->frame->light == LIGHTING_DAYLIGHT ? 0.1 : 0.75;
    if (radius > 0 && isfinite(radius) && context->frame->view.height == 0)
        shader_set_vec2(program, "haze", most * roam_clamp(3 - 2 * roam_length(centre) / radius, 0, 1), 1 / radius);
    else
        shader_set_vec2(program, "haze", 0, 0);
}

static void set_blobs(const pass_context *context, GLuint program) {
    static const char *const names[MOST_BLOBS] = {"blobs[0]", "blobs[1]"};
    int count = 0;
    for (size_t i = 0; i < context->frame->actor_count && count < MOST_BLOBS; i++) {
        const struct actor *const actor = &context->frame->actors[i];
        if (actor->shadow_radius > 0)
            shader_set_vec4(program, names[count++], to_camera_space(context, actor->shadow_centre),
                            1 / actor->shadow_radius);
    }
    for (; count < MOST_BLOBS; count++) shader_set_vec4(program, names[count], roam_vec(0, 0, 0), 0);
}

/* A cloud samples surfaces, so its points are about this far apart. */
static double point_spacing(const scene *model) {
    const roam_vec3 size = roam_minus(model->core.high, model->core.low);
    return sqrt((size.x * size.y + size.y * size.z + size.z * size.x) / fmax(model->points.count, 1));
}

/* The plane whose value is 0 at the height `zero` and 1 at `one`. */
static void set_ramp(const placement *placed, GLuint program, const char *name, double zero, double one) {
    const roam_vec3 up = placed->context->frame->up;
    const double slope = one != zero ? 1 / (one - zero) : 0;
    shader_set_vec4(program, name, roam_scaled(up, slope), (roam_dot(up, placed->shape->model->origin) - zero) * slope);
}

static void set_points(const placement *placed, GLuint program) {
    const pass_context *const context = placed->context;
    const scene *const model = placed->shape->model;
    const double a = roam_dot(context->frame->up, model->core.low), b = roam_dot(context->frame->up, model->core.high);
    shader_set_vec2(program, "point_size", point_spacing(model) * context->projection.m[5] * context->height / 2,
                    context->pixel_scale);
    set_ramp(placed, program, "ramp", fmin(a, b), fmax(a, b));
}

static void use_variant(placement *placed, uint32_t variant) {
    const pass_context *const context = placed->context;
    GLuint *const known = &context->renderer->surfaces[variant];
    if (!*known) *known = surface_shader(variant);
    if (*known == placed->program) return;
    const GLuint program = placed->program = *known;
    const mat4 to_sun = mat4_times(&context->frame->world->to_sun, &placed->to_world);
    const roam_view *const view = &context->frame->view;
    const double cut = context->frame->section_height - roam_dot(context->frame->up, placed->shape->model->origin);
    glUseProgram(program);
    shader_set_matrix(program, "to_view", &placed->to_view);
    shader_set_matrix(program, "projection", &context->projection);
    shader_set_matrix(program, "to_sun", &to_sun);
    shader_set_vec3(program, "up", context->up);
    shader_set_vec3(program, "sun", context->sun);
    shader_set_vec2(program, "lens", view->fov > 0 ? 1 : 0, view->distance > 0 ? 1 / view->distance : 1);
    shader_set_vec4(program, "section", roam_scaled(context->frame->up, -1), cut);
    glUniform1i(glGetUniformLocation(program, "sun_depths"), SUN_TEXTURE_UNIT);
    glUniform1i(glGetUniformLocation(program, "emission_image"), EMISSION_TEXTURE_UNIT);
    set_haze(context, program);
    if (variant & WITH_BLOBS) set_blobs(context, program);
    if (variant & WITH_POINTS) set_points(placed, program);
}

static uint32_t variant_of(const scene_vertices *vertices) {
    return (vertices->normals ? WITH_NORMALS : 0U) | (vertices->colours ? WITH_COLOURS : 0U);
}

static void use_material(placement *placed, const scene_material *material, uint32_t variant) {
    const float *const colour = material->colour, *const emission = material->emission;
    drawable_bind_textures(placed->shape, material);
    if (material->texture != SCENE_NONE) variant |= WITH_TEXTURE;
    if (material->emission_texture != SCENE_NONE) variant |= WITH_EMISSION_MAP;
    if (material->is_single_sided)
        glEnable(GL_CULL_FACE);
    else
        glDisable(GL_CULL_FACE);
    const bool masks_blend = material->alpha == SCENE_BLENDED && placed->context->wants_only_depths;
    const double cutoff = masks_blend ? LEAST_OPACITY_WITH_DEPTH : material->alpha_cutoff;
    use_variant(placed, placed->variant | variant | (material->alpha == SCENE_MASKED || masks_blend ? WITH_MASK : 0));
    shader_set_vec4(placed->program, "paint", roam_vec(colour[0], colour[1], colour[2]), colour[3]);
    shader_set_vec4(placed->program, "glow", roam_vec(emission[0], emission[1], emission[2]), material->unlit);
    shader_set_vec3(placed->program, "alpha", roam_vec(placed->opacity, material->alpha == SCENE_BLENDED, cutoff));
}

/* ---- Drawing ---- */

/* Subpixel culling pays where there are more triangles than pixels to show them. Those that move are not where the
 * scene has them. */
static bool wants_subpixel_cull(const placement *placed) {
    const pass_context *const context = placed->context;
    const scene *const model = placed->shape->model;
    return context->may_cull_subpixel && model->triangle_count > (double)context->width * context->height / 4 &&
           scene_moving_vertices(model).count == 0;
}

static uint64_t draw_parts(placement *placed, uint32_t from, uint32_t to) {
    drawable *const shape = placed->shape;
    const scene *const model = shape->model;
    triangle_run run = {.shape = shape};
    subpixel_culler culler;
    if (wants_subpixel_cull(placed)) {
        culler = subpixel_culler_for(&placed->to_view, &placed->context->projection, stored_box(model, model->bounds),
                                     placed->context->width, placed->context->height);
        run.culler = &culler;
    }
    uint32_t material = UINT32_MAX;
    for (uint32_t i = from; i < to; i++) {
        if (!drawable_shows(shape, shape->order[i].part, &placed->to_clip)) continue;
        const scene_part *const part = &model->parts[shape->order[i].part];
        if (part->material != material) {
            run_flush(&run);
            material = part->material;
            use_material(placed, &model->materials[material], variant_of(&model->vertices));
            glBindVertexArray(shape->mesh.layout);
        }
        run_add_part(&run, part, &placed->to_clip);
    }
    run_flush(&run);
    return run.drawn;
}

static void draw_points(placement *placed) {
    const scene_vertices *const points = &placed->shape->model->points;
    const uint32_t count = scene_lone_points(placed->shape->model);
    if (count == 0) return;
    scene_material plain = scene_coloured(1, 1, 1);
    plain.unlit = points->colours || !points->normals; /* a scan's colours have its light in them already */
    use_material(placed, &plain, variant_of(points) | WITH_POINTS);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindVertexArray(placed->shape->cloud.layout);
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
}

static void draw_lines(placement *placed) {
    const scene *const model = placed->shape->model;
    if (model->line_count == 0) return;
    scene_material plain = scene_coloured(1, 1, 1);
    plain.unlit = true;
    use_material(placed, &plain, model->points.colours ? WITH_COLOURS : 0);
    glBindVertexArray(placed->shape->cloud.layout);
    glDrawArrays(GL_LINES, (GLint)scene_lone_points(model), (GLsizei)(2 * model->line_count));
}

static void begin_pass(const placement *placed) {
    if (placed->variant & WITH_SECTION) glEnable(GL_CLIP_DISTANCE0);
}

/* A material's sampler that stayed bound would blank the text that is drawn next. */
static void end_pass(void) {
    drawable_unbind();
    glDisable(GL_CULL_FACE);
    glDisable(GL_CLIP_DISTANCE0);
}

static uint64_t draw_pass(placement *placed, bool solid) {
    const drawable *const shape = placed->shape;
    begin_pass(placed);
    const uint64_t triangles = solid ? draw_parts(placed, 0, shape->solid_count)
                                     : draw_parts(placed, shape->solid_count, shape->model->part_count);
    if (solid) draw_points(placed);
    if (solid) draw_lines(placed);
    end_pass();
    return triangles;
}

uint64_t draw_solid(const pass_context *context, const struct actor *actor) {
    placement placed = place(context, actor);
    return draw_pass(&placed, true);
}

uint64_t draw_blended(const pass_context *context, const struct actor *actor) {
    placement placed = place(context, actor);
    drawable_sort_blended(placed.shape, &placed.to_view);
    return draw_pass(&placed, false);
}

uint64_t draw_ghosts(const pass_context *context, const struct actor *actor) {
    placement placed = place(context, actor);
    const scene *const model = placed.shape->model;
    triangle_run run = {.shape = placed.shape};
    begin_pass(&placed);
    for (uint32_t i = 0; i < model->part_count; i++) {
        placed.opacity = placed.shape->ghosts[i];
        if (placed.opacity == 0) continue;
        use_material(&placed, &model->materials[model->parts[i].material], variant_of(&model->vertices));
        glBindVertexArray(placed.shape->mesh.layout);
        run_add_part(&run, &model->parts[i], &placed.to_clip);
        run_flush(&run);
    }
    end_pass();
    return run.drawn;
}
