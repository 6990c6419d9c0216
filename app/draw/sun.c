/* The sun's shadows: the world's depths as the sun sees them, drawn once. So what moves casts none. */
#include "draw/passes.h"
#include "scene/box.h"
#include "scene/matrix.h"

roam_vec3 sun_direction(roam_vec3 up) {
    const roam_vec3 side = roam_unit(roam_flattened(fabs(up.x) > 0.9 ? roam_vec(0, 1, 0) : roam_vec(1, 0, 0), up));
    const roam_vec3 back = roam_cross(side, up);
    return roam_unit(roam_along(roam_along(roam_scaled(up, 0.72), side, -0.38), back, 0.58));
}

static void enclose_part(roam_box *box, const scene *model, const scene_part *part, const mat4 *turning) {
    const uint32_t *const corners = &model->indices[3 * (size_t)part->first_triangle];
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        const float *const stored = &model->vertices.positions[3 * (size_t)corners[i]];
        box_include(box, mat4_direction(turning, vec_from_floats(stored)));
    }
}

/* Maps the solid parts, which cast the shadows, into the unit cube, with z away from the sun. */
static mat4 fit_to_sun(const drawable *world, roam_vec3 up) {
    const roam_quat turn = roam_inverse(roam_looking(roam_scaled(sun_direction(up), -1), up));
    const mat4 turning = mat4_placing((roam_pose){.orientation = turn}, 1);
    roam_box seen = box_around_nothing();
    for (uint32_t i = 0; i < world->solid_count; i++)
        enclose_part(&seen, world->model, &world->model->parts[world->order[i].part], &turning);
    /* A clear border, as what lies beyond the texture takes the value at its edge. */
    const roam_vec3 border = roam_scaled(roam_minus(seen.high, seen.low), 4.0 / SUN_TEXELS);
    seen = (roam_box){roam_minus(seen.low, border), roam_plus(seen.high, border)};
    const roam_vec3 size = roam_minus(seen.high, seen.low);
    const double depth = roam_length(size);

    const mat4 fitting = {{[0] = 1 / size.x,
                           [5] = 1 / size.y,
                           [10] = -1 / depth,
                           [12] = -seen.low.x / size.x,
                           [13] = -seen.low.y / size.y,
                           [14] = seen.high.z / depth,
                           [15] = 1}};
    return mat4_times(&fitting, &turning);
}

static void create_depths(drawable *world) {
    glGenTextures(1, &world->sun_depths);
    glBindTexture(GL_TEXTURE_2D, world->sun_depths);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, SUN_TEXELS, SUN_TEXELS, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

static void draw_casters(drawable *world, const mat4 *to_clip) {
    static const char vertex_source[] = "layout(location = 0) in vec4 position;\n"
                                        "uniform mat4 to_clip;\n"
                                        "void main() { gl_Position = to_clip * position; }\n";
    const GLuint program = shader_build("", vertex_source, "void main() {}\n");
    triangle_run run = {.shape = world};
    glUseProgram(program);
    shader_set_matrix(program, "to_clip", to_clip);
    glBindVertexArray(world->mesh.layout);
    for (uint32_t i = 0; i < world->solid_count; i++) {
        const uint32_t index = world->order[i].part;
        const scene_part *const part = &world->model->parts[index];
        if (!world->hidden[index] && !(part->flags & SCENE_PART_MOVES)) run_add_part(&run, part, to_clip);
    }
    run_flush(&run);
    glDeleteProgram(program);
}

static void draw_depths(drawable *world, const mat4 *to_sun, bool zero_to_one) {
    const mat4 widening = {
        {[0] = 2, [5] = 2, [10] = zero_to_one ? 1 : 2, [12] = -1, [13] = -1, [14] = zero_to_one ? 0 : -1, [15] = 1}};
    const mat4 to_clip = mat4_times(&widening, to_sun);
    GLint frame = 0;
    GLuint buffer = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &frame);
    glGenFramebuffers(1, &buffer);
    glBindFramebuffer(GL_FRAMEBUFFER, buffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, world->sun_depths, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, SUN_TEXELS, SUN_TEXELS);
    glDepthFunc(GL_LESS);
    glClearDepth(1);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_casters(world, &to_clip);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)frame);
    glDeleteFramebuffers(1, &buffer);
}

void sun_prepare(const struct renderer *renderer, drawable *world, roam_vec3 up) {

    glActiveTexture(GL_TEXTURE0 + SUN_TEXTURE_UNIT);
    if (!world->sun_depths) {
        world->to_sun = fit_to_sun(world, up);
        create_depths(world);
        draw_depths(world, &world->to_sun, renderer->reversed);
    }
    glBindTexture(GL_TEXTURE_2D, world->sun_depths);
    glActiveTexture(GL_TEXTURE0);
}
