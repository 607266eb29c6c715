#include "gl/compute/shaders.h"
#include "gl/state.h"

static BufferBinding save_buffer(const GlApi *gl, GLuint index, GLenum binding, GLenum start,
                                 GLenum size) {
    BufferBinding saved = {.generic = gl_integer(gl, binding)};
    gl->GetIntegeri_v(binding, index, &saved.name);
    gl->GetInteger64i_v(start, index, &saved.start);
    gl->GetInteger64i_v(size, index, &saved.size);
    return saved;
}

static void restore_buffer(const GlApi *gl, GLenum target, GLuint index,
                           const BufferBinding *saved) {
    if (saved->name && saved->size > 0)
        gl->BindBufferRange(target, index, (GLuint)saved->name, saved->start, saved->size);
    else
        gl->BindBufferBase(target, index, (GLuint)saved->name);
    gl->BindBuffer(target, saved->generic);
}

void units_begin(const GlApi *gl, Units *saved) {
    saved->program = gl_integer(gl, GL_CURRENT_PROGRAM);
    saved->active_texture = gl_integer(gl, GL_ACTIVE_TEXTURE);
    saved->uniforms = save_buffer(gl, 0, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                                  GL_UNIFORM_BUFFER_SIZE);
    for (GLuint i = 0; i < COUNT_OF(saved->storage); i++)
        saved->storage[i] =
            save_buffer(gl, i, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                        GL_SHADER_STORAGE_BUFFER_SIZE);
    saved->texture_count = saved->image_count = 0;
}

void units_bind_texture(const GlApi *gl, Units *saved, GLuint unit, GLuint texture,
                        GLuint sampler) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    if (unit == saved->texture_count) {
        saved->textures[unit] = gl_integer(gl, GL_TEXTURE_BINDING_2D);
        saved->samplers[saved->texture_count++] = gl_integer(gl, GL_SAMPLER_BINDING);
        gl->BindSampler(unit, sampler);
    }
    gl->BindTexture(GL_TEXTURE_2D, texture);
}

void units_bind_image(const GlApi *gl, Units *saved, GLuint unit, GLuint texture, GLenum format) {
    if (unit == saved->image_count) {
        ImageBinding *image = &saved->images[saved->image_count++];
        gl->GetIntegeri_v(GL_IMAGE_BINDING_NAME, unit, &image->name);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LEVEL, unit, &image->level);
        gl->GetBooleani_v(GL_IMAGE_BINDING_LAYERED, unit, &image->layered);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LAYER, unit, &image->layer);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_ACCESS, unit, &image->access);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_FORMAT, unit, &image->format);
    }
    gl->BindImageTexture(unit, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, format);
}

void units_end(const GlApi *gl, const Units *saved) {
    for (GLuint unit = 0; unit < saved->texture_count; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, saved->textures[unit]);
        gl->BindSampler(unit, saved->samplers[unit]);
    }
    for (GLuint unit = 0; unit < saved->image_count; unit++) {
        const ImageBinding *image = &saved->images[unit];
        // An empty unit may report a format that OpenGL ES does not take back.
        gl->BindImageTexture(unit, (GLuint)image->name, image->level, image->layered, image->layer,
                             (GLenum)image->access,
                             gl->es && !image->name ? GL_R32UI : (GLenum)image->format);
    }
    restore_buffer(gl, GL_UNIFORM_BUFFER, 0, &saved->uniforms);
    for (GLuint i = 0; i < COUNT_OF(saved->storage); i++)
        restore_buffer(gl, GL_SHADER_STORAGE_BUFFER, i, &saved->storage[i]);
    gl->ActiveTexture(saved->active_texture);
    gl_restore_program(gl, saved->program);
}
