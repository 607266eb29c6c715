#include "raster/drawing/targets.h"

#include <stdlib.h>

enum { MOST_ATTACHMENTS = 8 };

typedef struct {
    GLenum internal, layout, type;
    cel_format format;
} Storage;

static Storage storage_of(int plane) {
    switch (plane) {
    case INPUT_DEPTH:
    case INPUT_CUSTOM_DEPTH:
        return (Storage){GL_R32F, GL_RED, GL_FLOAT, CEL_R32F};
    case INPUT_ID:
        return (Storage){GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, CEL_R32UI};
    case INPUT_MATERIAL:
        return (Storage){GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, CEL_R16UI};
    case INPUT_STENCIL:
        return (Storage){GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, CEL_R8UI};
    case INPUT_GLOSS:
    case INPUT_RIM_MASK:
        return (Storage){GL_R16F, GL_RED, GL_HALF_FLOAT, CEL_FORMAT(CEL_HALF, 1)};
    case INPUT_POSITION:
        return (Storage){GL_RGBA32F, GL_RGBA, GL_FLOAT, CEL_RGBA32F};
    default:
        return (Storage){GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, CEL_RGBA16F};
    }
}

GLuint texture_create(GLenum format, int width, int height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

cel_status targets_resize(Targets *targets, int width, int height, uint32_t planes,
                          cel_error *error) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (width > limit || height > limit)
        return FAIL(error, CEL_ERROR_LIMIT,
                    "%dx%d is past this OpenGL's limit of %d; lower the size or the supersampling",
                    width, height, limit);
    if (width != targets->width || height != targets->height) {
        targets_destroy(targets);
        *targets = (Targets){.width = width, .height = height};
        targets->depth_buffer = texture_create(GL_DEPTH_COMPONENT32F, width, height);
        glGenFramebuffers(1, &targets->framebuffer);
    }
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        GLuint *texture = &targets->planes[plane];
        if (!(planes >> plane & 1)) {
            glDeleteTextures(1, texture);
            *texture = 0;
        } else if (!*texture) {
            *texture = texture_create(storage_of(plane).internal, width, height);
        }
    }
    return glkit_check("making the G-buffer", error);
}

void targets_bind(const Targets *targets, const int *planes, int count) {
    glBindFramebuffer(GL_FRAMEBUFFER, targets->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, targets->depth_buffer, 0);
    GLenum buffers[MOST_ATTACHMENTS];
    for (int i = 0; i < MOST_ATTACHMENTS; i++) {
        GLuint texture = i < count ? targets->planes[planes[i]] : 0;
        GLenum attachment = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
        buffers[i] = texture ? attachment : GL_NONE;
    }
    glDrawBuffers(count, buffers);
    glViewport(0, 0, targets->width, targets->height);
}

void targets_clear(const Targets *targets, const int *planes, int count) {
    targets_bind(targets, planes, count);
    for (int i = 0; i < count; i++) {
        if (storage_of(planes[i]).layout == GL_RED_INTEGER)
            glClearBufferuiv(GL_COLOR, i, (GLuint[4]){0});
        else
            glClearBufferfv(GL_COLOR, i, (GLfloat[4]){0});
    }
    glClear(GL_DEPTH_BUFFER_BIT);
}

void targets_destroy(Targets *targets) {
    glDeleteTextures(PLANE_COUNT, targets->planes);
    glDeleteTextures(1, &targets->depth_buffer);
    glDeleteFramebuffers(1, &targets->framebuffer);
    *targets = (Targets){0};
}

static size_t plane_size(cel_frame *frame, int plane) {
    enum { ALIGNMENT = 64 };
    if (frame_plane(frame, plane)->memory != CEL_MEMORY_GL)
        return 0;
    size_t pixels = (size_t)frame->width * (size_t)frame->height;
    size_t size = pixels * cel_format_size(storage_of(plane).format);
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

cel_status targets_download(cel_frame *frame, void **memory, cel_error *error) {
    size_t total = 1;
    for (int i = 0; i < PLANE_COUNT; i++)
        total += plane_size(frame, i);
    char *next = *memory = malloc(total);
    if (!next)
        return FAIL_MEMORY(error);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int i = 0; i < PLANE_COUNT; i++) {
        size_t size = plane_size(frame, i);
        if (size == 0)
            continue;
        cel_plane *plane = frame_plane(frame, i);
        Storage storage = storage_of(i);
        glBindTexture(GL_TEXTURE_2D, plane->texture);
        glGetTexImage(GL_TEXTURE_2D, 0, storage.layout, storage.type, next);
        *plane = cel_host(next, storage.format);
        plane->origin = CEL_ORIGIN_BOTTOM;
        next += size;
    }
    return glkit_check("reading the G-buffer", error);
}
