// cel_gl_apply, as a forward renderer calls it: in place, on 8-bit colour and window depth alone.
#include "bench/measuring/interfaces.h"
#include "bench/reference/pixels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float near_plane = 0.1F;

typedef struct {
    BenchDevice device; // its framebuffer goes with it
    cel_pipeline *pipeline;
    cel_frame frame; // what the framebuffer holds, in host memory
    Oracle oracle;
    GLuint framebuffer, color;
} Applied;

// Each frame starts from the scene, as the last has drawn over it.
static cel_status redraw(void *state, cel_error *error) {
    const Applied *self = state;
    TRY(bench_enter(&self->device, error));
    glBindTexture(GL_TEXTURE_2D, self->color);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, self->frame.width, self->frame.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, self->frame.color.data);
    glFinish();
    return glkit_check("filling a framebuffer", error);
}

static cel_status run(void *state, cel_error *error) {
    const Applied *self = state;
    TRY(bench_enter(&self->device, error));
    TRY(cel_gl_apply(self->pipeline, self->framebuffer, self->frame.camera.clip, error));
    glFinish();
    return CEL_OK;
}

static cel_status read_picture(void *state, uint8_t *pixels, cel_error *error) {
    const Applied *self = state;
    TRY(bench_enter(&self->device, error));
    for (int y = 0; y < self->frame.height; y++)
        glReadPixels(0, self->frame.height - 1 - y, self->frame.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels + 4 * (size_t)y * (size_t)self->frame.width);
    return glkit_check("reading a framebuffer", error);
}

static void destroy(void *state) {
    Applied *self = state;
    bench_enter(&self->device, NULL);
    cel_pipeline_destroy(&self->pipeline);
    any_context_close(&self->device.gl, &self->device.context);
    oracle_destroy(&self->oracle);
    free(self->frame.color.data);
    free(self->frame.depth.data);
    free(self);
}

// The camera has no far plane, so that every scene fits.
static cel_status convert(const cel_frame *from, cel_frame *frame, cel_error *error) {
    if (!from->color.memory || !from->depth.memory || !(from->camera.fov_y > 0) ||
        from->camera.depth_encoding != CEL_DEPTH_LINEAR)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "a framebuffer is made from colour, linear depth and a field of view");
    size_t pixels = (size_t)from->width * (size_t)from->height;
    float zoom = 1 / tanf(from->camera.fov_y * (float)M_PI / 360);
    *frame = (cel_frame){
        .width = from->width,
        .height = from->height,
        .color = {CEL_MEMORY_HOST, CEL_SRGB8_A8, CEL_ORIGIN_BOTTOM, .data = calloc(pixels, 4)},
        .depth = {CEL_MEMORY_HOST, CEL_R32F, CEL_ORIGIN_BOTTOM, .data = calloc(pixels, 4)},
        .camera.depth_encoding = CEL_DEPTH_GL,
        .camera.clip = {zoom * (float)from->height / (float)from->width, [5] = zoom, [10] = -1,
                        [11] = -1, [14] = -2 * near_plane}};
    if (!frame->color.data || !frame->depth.data)
        return FAIL_MEMORY(error);
    for (int y = 0; y < from->height; y++)
        for (int x = 0; x < from->width; x++) {
            double z = texel_read(from, &from->depth, x, y).channel[0];
            texel_write(frame, &frame->color, x, y, texel_read(from, &from->color, x, y));
            texel_write(frame, &frame->depth, x, y,
                        (Texel){{z > 0 ? fmax(1 - near_plane / z, 0) : 1}});
        }
    return CEL_OK;
}

static GLuint attach(const cel_frame *frame, GLenum attachment, GLint internal, GLenum layout,
                     GLenum type, const void *pixels) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, internal, frame->width, frame->height, 0, layout, type, pixels);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
    return texture;
}

cel_status candidate_applied(const Testbed *testbed, const char *schedule, Candidate *candidate,
                             cel_error *error) {
    Applied *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    *candidate = (Candidate){.state = self,
                             .run = run,
                             .read = read_picture,
                             .destroy = destroy,
                             .enter = redraw,
                             .oracle = &self->oracle};
    const cel_frame *frame = &self->frame;
    TRY(convert(&testbed->workload.frame, &self->frame, error));
    Workload workload = testbed->workload;
    workload.frame = *frame;
    TRY(bench_enter(&testbed->device, error));
    TRY(oracle_from_schedule(&workload, testbed->device.oracle_schedule, &self->oracle, error));

    BenchDevice like = testbed->device;
    like.context_desc.profile = false;
    TRY(bench_open_gl(&like, CEL_GL_AUTO, &self->device, error));
    snprintf(candidate->detail, sizeof candidate->detail, "from colour and depth alone, on %s",
             cel_context_device(self->device.context)->name);
    glGenFramebuffers(1, &self->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glViewport(0, 0, frame->width, frame->height);
    self->color = attach(frame, GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    attach(frame, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT,
           frame->depth.data);
    TRY(redraw(self, error));
    TRY(testbed_pipeline(testbed, &self->device, schedule, &self->pipeline, error));
    cel_frame own = cel_gl_frame(self->framebuffer, frame->camera.clip);
    return cel_prepare(self->pipeline, &own, error);
}
