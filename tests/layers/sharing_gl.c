// The sharing layer: its own use of GL, and its watch on the caller's.
#include "shared_object.h"

#include "gl/state.h"

#include <EGL/egl.h>
#include <string.h>

// libglvnd's functions serve whichever context is current, of EGL or of GLX.
static const GlApi *real(void) {
    static GlApi gl;
    if (!gl.Finish)
        gl_api_load(&gl, eglGetProcAddress, NULL);
    return &gl;
}

// ---- The layer's own use ----

// A subset of the specification's table, as a driver might offer. RGBA8 arrives as BGRA.
static const struct {
    GLint internal;
    GLenum layout, type;
    size_t pixel_size;
    cl_image_format image;
} formats[] = {
    {GL_RGBA8, GL_BGRA, GL_UNSIGNED_BYTE, 4, {CL_BGRA, CL_UNORM_INT8}},
    {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, {CL_RGBA, CL_UNORM_INT8}},
    {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8, {CL_RGBA, CL_UNORM_INT16}},
    {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8, {CL_RGBA, CL_HALF_FLOAT}},
    {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16, {CL_RGBA, CL_FLOAT}},
    {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, {CL_R, CL_UNORM_INT8}},
    {GL_R32F, GL_RED, GL_FLOAT, 4, {CL_R, CL_FLOAT}},
    {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, 1, {CL_R, CL_UNSIGNED_INT8}},
    {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4, {CL_R, CL_UNSIGNED_INT32}},
};

static cl_int inspect_bound_texture(SharedObject *object, cl_image_format *format) {
    const GlApi *gl = real();
    GLint width = 0, height = 0, internal = 0, next_width = 0, minify = 0, magnify = 0, last = 0;
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &height);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &internal);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 1, GL_TEXTURE_WIDTH, &next_width);
    gl->GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &minify);
    gl->GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &magnify);
    gl->GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, &last);
    if (next_width > 0)
        return violation("a shared texture has no mipmaps", CL_INVALID_GL_OBJECT);
    if (width == 0 || (minify != GL_NEAREST && minify != GL_LINEAR && last > 0))
        return violation("a shared texture is complete", CL_INVALID_GL_OBJECT);
    for (int i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].internal != internal)
            continue;
        if (formats[i].layout == GL_RED_INTEGER && (minify != GL_NEAREST || magnify != GL_NEAREST))
            return violation("a shared texture is complete", CL_INVALID_GL_OBJECT);
        object->width = (size_t)width;
        object->height = (size_t)height;
        object->layout = formats[i].layout;
        object->type = formats[i].type;
        object->pixel_size = formats[i].pixel_size;
        *format = formats[i].image;
        return CL_SUCCESS;
    }
    return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
}

cl_int inspect_texture(SharedObject *object, cl_image_format *format) {
    const GlApi *gl = real();
    if (!gl->IsTexture(object->name))
        return violation("a shared texture exists", CL_INVALID_GL_OBJECT);
    GlTransferState saved = gl_transfer_begin(gl);
    gl->BindTexture(GL_TEXTURE_2D, object->name);
    cl_int code = gl->GetError() ? violation("a shared texture is 2D", CL_INVALID_GL_OBJECT)
                                 : inspect_bound_texture(object, format);
    gl_transfer_end(gl, &saved);
    return code;
}

cl_int inspect_buffer(SharedObject *object) {
    const GlApi *gl = real();
    GLint size = 0;
    GlTransferState saved = gl_transfer_begin(gl);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, object->name);
    ((PFNGLGETBUFFERPARAMETERIVPROC)eglGetProcAddress("glGetBufferParameteriv"))(
        GL_PIXEL_PACK_BUFFER, GL_BUFFER_SIZE, &size);
    gl_transfer_end(gl, &saved);
    object->width = (size_t)size;
    object->height = object->pixel_size = 1;
    return size > 0 ? CL_SUCCESS : violation("a shared buffer has a store", CL_INVALID_GL_OBJECT);
}

static void *map_buffer(const SharedObject *object, GLbitfield access) {
    real()->BindBuffer(GL_PIXEL_PACK_BUFFER, object->name);
    return real()->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)object->width, access);
}

void read_from_gl(const SharedObject *object, void *pixels) {
    const GlApi *gl = real();
    GlTransferState saved = gl_transfer_begin(gl);
    if (object->is_texture) {
        gl->BindTexture(GL_TEXTURE_2D, object->name);
        gl->GetTexImage(GL_TEXTURE_2D, 0, object->layout, object->type, pixels);
    } else {
        memcpy(pixels, map_buffer(object, GL_MAP_READ_BIT), object->width);
        gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    }
    gl_transfer_end(gl, &saved);
}

void write_to_gl(const SharedObject *object, const void *pixels) {
    const GlApi *gl = real();
    GlTransferState saved = gl_transfer_begin(gl);
    if (object->is_texture) {
        gl->BindTexture(GL_TEXTURE_2D, object->name);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)object->width, (GLsizei)object->height,
                          object->layout, object->type, pixels);
    } else {
        memcpy(map_buffer(object, GL_MAP_WRITE_BIT), pixels, object->width);
        gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    }
    gl_transfer_end(gl, &saved);
}

// ---- The caller's use ----

static bool busy;

bool gl_is_busy(void) {
    return busy;
}

static void note_work(void) {
    busy = true;
    for (SharedObject *object = shared_objects; object < shared_objects + MAX_SHARED; object++)
        if (object->ownership != OWNED_BY_GL)
            violation("GL waits until the release has finished", 0);
}

static void note_change(bool is_texture, GLuint name) {
    for (SharedObject *object = shared_objects; object < shared_objects + MAX_SHARED; object++)
        if (object->memory && object->is_texture == is_texture && object->name == name) {
            object->stale = true;
            violation("a cl_mem is released before its GL object is deleted or redefined", 0);
        }
}

static void watch_Finish(void) {
    busy = false;
    real()->Finish();
}

static void watch_GetTexImage(GLenum target, GLint level, GLenum layout, GLenum type, void *to) {
    note_work();
    real()->GetTexImage(target, level, layout, type, to);
}

static void watch_ReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout,
                             GLenum type, void *to) {
    note_work();
    real()->ReadPixels(x, y, width, height, layout, type, to);
}

static void watch_TexSubImage2D(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                                GLsizei height, GLenum layout, GLenum type, const void *from) {
    note_work();
    real()->TexSubImage2D(target, level, x, y, width, height, layout, type, from);
}

static void watch_TexImage2D(GLenum target, GLint level, GLint internal, GLsizei width,
                             GLsizei height, GLint border, GLenum layout, GLenum type,
                             const void *from) {
    note_work();
    note_change(true, gl_integer(real(), GL_TEXTURE_BINDING_2D));
    real()->TexImage2D(target, level, internal, width, height, border, layout, type, from);
}

static void watch_BufferData(GLenum target, GLsizeiptr size, const void *from, GLenum usage) {
    if (target == GL_PIXEL_PACK_BUFFER)
        note_change(false, gl_integer(real(), GL_PIXEL_PACK_BUFFER_BINDING));
    if (target == GL_PIXEL_UNPACK_BUFFER)
        note_change(false, gl_integer(real(), GL_PIXEL_UNPACK_BUFFER_BINDING));
    real()->BufferData(target, size, from, usage);
}

static void watch_DeleteTextures(GLsizei count, const GLuint *names) {
    for (int i = 0; i < count; i++)
        note_change(true, names[i]);
    real()->DeleteTextures(count, names);
}

static void watch_DeleteBuffers(GLsizei count, const GLuint *names) {
    for (int i = 0; i < count; i++)
        note_change(false, names[i]);
    real()->DeleteBuffers(count, names);
}

cel_gl_function sharing_layer_loader(const char *name) {
#define WATCH(function)                                                                            \
    if (strcmp(name, "gl" #function) == 0)                                                         \
    return (cel_gl_function)watch_##function
    WATCH(Finish);
    WATCH(GetTexImage);
    WATCH(ReadPixels);
    WATCH(TexSubImage2D);
    WATCH(TexImage2D);
    WATCH(BufferData);
    WATCH(DeleteTextures);
    WATCH(DeleteBuffers);
    return eglGetProcAddress(name);
}
