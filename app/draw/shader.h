/* Compiling GLSL. */
#ifndef APP_DRAW_SHADER_H
#define APP_DRAW_SHADER_H

#include <epoxy/gl.h>

#include "draw/mat4.h"

/* `prelude` goes before both sources, after the version line. If the driver refuses them, it warns with the driver's
 * reason and returns a program that draws nothing. */
GLuint shader_build(const char *prelude, const char *vertex, const char *fragment);

/* A vertex shader for glDrawArrays(GL_TRIANGLES, 0, 3) that covers the picture at the uniform depth `far`.
 * It gives `place`, from -1 to 1. */
extern const char *const shader_whole_picture;

/* Feeds an input of the vertex shader from the bound buffer. Bytes are read as 0 to 1. */
void shader_feed(GLuint location, int size, GLenum type, size_t stride, size_t offset);

/* An offset into a buffer, as OpenGL takes it. */
const void *buffer_offset(size_t bytes);

/* These set a uniform of `program`, which is in use. Where it has none of that name they do nothing. */
void shader_set_float(GLuint program, const char *name, double value);
void shader_set_vec2(GLuint program, const char *name, double x, double y);
void shader_set_vec3(GLuint program, const char *name, roam_vec3 xyz);
void shader_set_vec4(GLuint program, const char *name, roam_vec3 xyz, double w);
void shader_set_matrix(GLuint program, const char *name, const mat4 *value);

#endif
