#include "raster/drawing/programs.h"

#include "style/embedded.h"

#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile raster_shaders[];

static const char *shader_text(const char *name) {
    const EmbeddedFile *file = raster_shaders;
    while (file->path && strcmp(file->path, name) != 0)
        file++;
    return file->data;
}

static cel_status build(Pass pass, unsigned features, GLuint *program, cel_error *error) {
    static const char *const names[] = {
        [PASS_SHADOW] = "shadow.frag", [PASS_SURFACE] = "surface.frag",
        [PASS_SHADE] = "shade.frag",   [PASS_VEIL] = "veil.frag",
        [PASS_MARK] = "mark.frag",     [PASS_LIGHT] = "light.frag"};
    bool meshes = pass != PASS_LIGHT;
    Text text = {0};
    text_printf(&text, "#define FEATURES %u\n%s%s", features,
                meshes ? shader_text("material.glsl") : "", shader_text(names[pass]));
    char *fragment = NULL;
    TRY(text_finish(&text, &fragment, error));
    ShaderSource source = {.name = names[pass],
                           .prefix = "#version 430 core\n",
                           .vertex = shader_text(meshes ? "mesh.vert" : "screen.vert"),
                           .fragment = fragment};
    cel_status status = shader_build(&source, program, error);
    free(fragment);
    return status;
}

cel_status programs_use(Programs *programs, Pass pass, unsigned features, cel_error *error) {
    GLuint *program = &programs->built[pass][features];
    if (!*program)
        TRY(build(pass, features, program, error));
    glUseProgram(*program);
    programs->current = *program;
    return CEL_OK;
}

void programs_destroy(Programs *programs) {
    for (int pass = 0; pass < COUNT_OF(programs->built); pass++)
        for (int features = 0; features < FEATURE_SETS; features++)
            glDeleteProgram(programs->built[pass][features]);
}

GLint uniform_at(const Programs *programs, const char *name) {
    return glGetUniformLocation(programs->current, name);
}

void set_flag(const Programs *programs, const char *name, bool value) {
    glUniform1i(uniform_at(programs, name), value);
}

void set_number(const Programs *programs, const char *name, int value) {
    glUniform1ui(uniform_at(programs, name), (GLuint)value);
}

void set_float(const Programs *programs, const char *name, float value) {
    glUniform1f(uniform_at(programs, name), value);
}

void set_vector(const Programs *programs, const char *name, vec3s value) {
    glUniform3fv(uniform_at(programs, name), 1, value.raw);
}

void set_matrix(const Programs *programs, const char *name, mat4s value) {
    glUniformMatrix4fv(uniform_at(programs, name), 1, GL_FALSE, (const float *)&value);
}
