// What the parts of the compute back end share. The functions named shaders_ are those of Backend.
#ifndef CEL_GL_COMPUTE_SHADERS_H
#define CEL_GL_COMPUTE_SHADERS_H

#include "gl/bridge.h"
#include "runtime/backend.h"

// A plane of the frame, as the present strip's kernels get it.
typedef struct {
    GLuint texture;
    Rows rows;
    GlSurface copy; // of a host plane
} TexturePlane;

// This back end's Executable.
typedef struct {
    GlBridge *bridge;
    const GlApi *gl;
    uint64_t source_hash;
    GLuint shaders[CEL_MAX_KERNELS], programs[CEL_MAX_KERNELS];
    int started, finished; // of the kernels' compiling
    GLuint sampler, arguments, floats, marks;
    size_t marks_size;
    size_t mean_floats; // come before the tables in `floats`
    GlSurface intermediates[MAX_NODES];
    TexturePlane planes[SLOT_COUNT];
} Shaders;

static inline Shaders *shaders_of(const Executable *executable) {
    return (Shaders *)executable;
}

// ---- program.c ----

cel_status shaders_compile(cel_context *context, const Plan *plan, const char *source,
                           Executable **executable, bool *from_source, cel_error *error);
cel_status shaders_compile_some(cel_context *context, const Plan *plan, const char *source,
                                Executable **executable, bool *done, cel_error *error);
void shaders_discard(Executable *executable);

// ---- binding.c ----

cel_status shaders_load_tables(Executable *executable, const float *tables, size_t length,
                               cel_error *error);
cel_status shaders_bind(Executable *executable, const Strip *strip, cel_error *error);
cel_status shaders_unbind(Executable *executable, const Strip *strip, bool ran, cel_error *error);
void shaders_free_textures(Shaders *self);

// ---- dispatch.c ----

cel_status shaders_dispatch(Executable *executable, const Strip *strip, KernelTime *times,
                            cel_error *error);

// ---- units.c: putting aside what a dispatch changes of the caller's state ----

typedef struct {
    GLint name;
    GLint64 start, size;
    GLuint generic;
} BufferBinding;

typedef struct {
    GLint name, level, layer, access, format;
    GLboolean layered;
} ImageBinding;

// Each unit is saved when it is first used, and units are used from 0 up.
typedef struct {
    GLuint program, active_texture;
    BufferBinding uniforms, storage[2];
    GLuint textures[MAX_NODES], samplers[MAX_NODES];
    ImageBinding images[MAX_NODES];
    GLuint texture_count, image_count;
} Units;

void units_begin(const GlApi *gl, Units *saved);
void units_bind_texture(const GlApi *gl, Units *saved, GLuint unit, GLuint texture, GLuint sampler);
void units_bind_image(const GlApi *gl, Units *saved, GLuint unit, GLuint texture, GLenum format);
void units_end(const GlApi *gl, const Units *saved);

#endif
