#include "draw/shader.h"

#include <string.h>

#include "report.h"

const char *const shader_whole_picture = "uniform float far;\n"
                                         "out vec2 place;\n"
                                         "void main() {\n"
                                         "    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1;\n"
                                         "    gl_Position = vec4(place, far, 1);\n"
                                         "}\n";

static void warn_with_log(GLuint object, PFNGLGETSHADERINFOLOGPROC get_log) {
    char log[512] = "";
    get_log(object, sizeof log, NULL, log);
    report_warning("OpenGL refused a shader: %.*s", (int)strcspn(log, "\n"), log);
}

static bool attach_stage(GLuint program, GLenum stage, const char *prelude, const char *source) {
    const char *const pieces[] = {"#version 330 core\n", prelude, source};
    const GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
    glShaderSource(shader, 3, pieces, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) warn_with_log(shader, glGetShaderInfoLog);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

GLuint shader_build(const char *prelude, const char *vertex, const char *fragment) {
    const GLuint program = glCreateProgram();
    if (attach_stage(program, GL_VERTEX_SHADER, prelude, vertex) &&
        attach_stage(program, GL_FRAGMENT_SHADER, prelude, fragment)) {
        GLint linked = 0;
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (!linked) warn_with_log(program, glGetProgramInfoLog);
    }
    return program;
}

const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): OpenGL's interface asks for it */
}

void shader_feed(GLuint location, int size, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, size, type, type != GL_FLOAT, (GLsizei)stride, buffer_offset(offset));
}

void shader_set_float(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void shader_set_vec2(GLuint program, const char *name, double x, double y) {
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

void shader_set_vec3(GLuint program, const char *name, roam_vec3 xyz) {
    glUniform3f(glGetUniformLocation(program, name), (float)xyz.x, (float)xyz.y, (float)xyz.z);
}

void shader_set_vec4(GLuint program, const char *name, roam_vec3 xyz, double w) {
    glUniform4f(glGetUniformLocation(program, name), (float)xyz.x, (float)xyz.y, (float)xyz.z, (float)w);
}

void shader_set_matrix(GLuint program, const char *name, const mat4 *value) {
    float values[16];
    for (int i = 0; i < 16; i++) values[i] = (float)value->m[i];
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, values);
}
