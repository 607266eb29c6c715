// Giving shaders their textures for one strip of a frame.
#include "gl/compute/shaders.h"
#include "gl/state.h"

#include <stdlib.h>
#include <string.h>

// Gives a storage buffer `size` new bytes. Those from `start` on are `contents`, unless it is NULL.
static void renew_storage(const GlApi *gl, GLuint buffer, size_t size, size_t start,
                          const void *contents) {
    GLuint callers = gl_integer(gl, GL_SHADER_STORAGE_BUFFER_BINDING);
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    gl->BufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_COPY);
    if (contents)
        gl->BufferSubData(GL_SHADER_STORAGE_BUFFER, (GLintptr)start, (GLsizeiptr)(size - start),
                          contents);
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, callers);
}

// New storage each time, as frames that the GPU has yet to run read the old.
cel_status shaders_load_tables(Executable *executable, const float *tables, size_t length,
                               cel_error *error) {
    const Shaders *self = shaders_of(executable);
    size_t start = self->mean_floats * sizeof *tables;
    renew_storage(self->gl, self->floats, start + length * sizeof *tables, start, tables);
    return gl_check(self->gl, "loading a style's tables", error);
}

// ---- Host planes ----

// Components that lie `from_step` and `to_step` bytes apart.
static inline void copy_strided(char *to, size_t to_step, const char *from, size_t from_step,
                                size_t size, size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + i * from_step, size);
}

// Between a host plane's rows and `tight` ones, whose pixels are `pixel` bytes.
static void repack(const cel_plane *plane, Stretch stretch, size_t width, char *tight, size_t pixel,
                   bool to_host) {
    size_t size = component_size(plane->format), channels = cel_format_size(plane->format) / size;
    size_t step = stretch.shape.row_bytes / width;
    size_t apart = stretch.shape.layers > 1 ? stretch.shape.channel_pitch : size;
    for (size_t y = 0; y < (size_t)stretch.count; y++)
        for (size_t c = 0; c < channels; c++) {
            char *host = (char *)plane->data + stretch.start + y * stretch.shape.pitch + c * apart;
            char *own = tight + y * width * pixel + c * size;
            char *to = to_host ? host : own, *from = to_host ? own : host;
            size_t to_step = to_host ? step : pixel, from_step = to_host ? pixel : step;
            if (size == 4) // with a constant size, a copy is one instruction
                copy_strided(to, to_step, from, from_step, 4, width);
            else if (size == 2)
                copy_strided(to, to_step, from, from_step, 2, width);
            else
                copy_strided(to, to_step, from, from_step, 1, width);
        }
}

// Between a host plane and its copy.
static cel_status transfer(Shaders *self, const Strip *strip, int slot, cel_error *error) {
    const cel_plane *plane = frame_plane(strip->frame, slot);
    const GlFormat *format = gl_format_holding(plane->format);
    const GlSurface *copy = &self->planes[slot].copy;
    Stretch stretch = stretch_of(strip, slot);
    size_t width = (size_t)copy->width, pixel = cel_format_size(format->format);
    bool as_it_is =
        stretch.shape.row_bytes == width * pixel && stretch.shape.pitch == width * pixel;
    char *tight = as_it_is ? (char *)plane->data + stretch.start
                           : calloc((size_t)stretch.count, width * pixel);
    if (!tight)
        return FAIL_MEMORY(error);
    if (is_output_slot(slot))
        gl_read_pixels(self->gl, &self->bridge->tools, copy, format, tight);
    if (!as_it_is)
        repack(plane, stretch, width, tight, pixel, is_output_slot(slot));
    if (!is_output_slot(slot))
        gl_upload(self->gl, format, tight, (GlArea){0, 0, copy->width, copy->height}, copy);
    if (!as_it_is)
        free(tight);
    return CEL_OK;
}

// ---- Strips ----

static cel_status bind_plane(Shaders *self, const Strip *strip, int slot, cel_error *error) {
    const cel_plane *plane = frame_plane(strip->frame, slot);
    TexturePlane *bound = &self->planes[slot];
    Stretch stretch = stretch_of(strip, slot);
    if (plane->memory == CEL_MEMORY_GL) {
        GlArea area = self->bridge->area;
        bound->texture = plane->texture;
        bound->rows = rows_of(stretch, (size_t)area.y + (size_t)stretch.first_stored, 1, 0);
        bound->rows.left = area.x;
        return CEL_OK;
    }
    cel_format format =
        is_output_slot(slot) ? image_format(plane->format, strip->plan->language) : plane->format;
    gl_texture_reserve(self->gl, &bound->copy, gl_format_holding(format), strip->view.width,
                       stretch.count);
    bound->texture = bound->copy.name;
    bound->rows = rows_of(stretch, 0, 1, 0);
    return is_output_slot(slot) ? CEL_OK : transfer(self, strip, slot, error);
}

static void reserve_marks(Shaders *self, size_t size) {
    if (size <= self->marks_size)
        return;
    renew_storage(self->gl, self->marks, size, 0, NULL);
    self->marks_size = size;
}

static cel_status bind_nodes(Shaders *self, const Strip *strip, cel_error *error) {
    const Plan *plan = strip->plan;
    int side = (int)gl_integer(self->gl, GL_MAX_TEXTURE_SIZE);
    if (larger(strip->view.width, strip->view.height) > side)
        return FAIL(error, CEL_ERROR_LIMIT, "this OpenGL has textures of at most %dx%d pixels",
                    side, side);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        self->planes[slot].texture = 0;
    for (int n = 0; n < plan->graph.count; n++) {
        const Node *node = &plan->graph.nodes[n];
        if (!strip_takes(strip, n) || node->kind == NODE_MEAN)
            continue;
        if (!is_frame_plane(node))
            gl_texture_grow(self->gl, &self->intermediates[n],
                            gl_format_holding(plan_plane_layout(plan, n).format), strip->view.width,
                            strip->view.height);
        else if (!self->planes[node->slot].texture)
            TRY(bind_plane(self, strip, node->slot, error));
    }
    reserve_marks(self, marks_size(plan, strip->view.height));
    return gl_check(self->gl, "making textures for a frame", error);
}

// After a failure a texture may be half made.
cel_status shaders_bind(Executable *executable, const Strip *strip, cel_error *error) {
    Shaders *self = shaders_of(executable);
    GlTransferState saved = gl_transfer_begin(self->gl);
    cel_status status = bind_nodes(self, strip, error);
    if (status != CEL_OK)
        shaders_free_textures(self);
    gl_transfer_end(self->gl, &saved);
    return status;
}

cel_status shaders_unbind(Executable *executable, const Strip *strip, bool ran, cel_error *error) {
    Shaders *self = shaders_of(executable);
    if (!ran || !frame_has(strip->frame, CEL_MEMORY_HOST))
        return CEL_OK;
    cel_status status = CEL_OK;
    GlTransferState saved = gl_transfer_begin(self->gl);
    for (int slot = OUTPUT_SLOT; slot < SLOT_COUNT && status == CEL_OK; slot++)
        if (self->planes[slot].texture &&
            frame_plane(strip->frame, slot)->memory == CEL_MEMORY_HOST)
            status = transfer(self, strip, slot, error);
    gl_transfer_end(self->gl, &saved);
    return status == CEL_OK ? gl_check(self->gl, "reading an output", error) : status;
}

void shaders_free_textures(Shaders *self) {
    self->marks_size = 0;
    for (int n = 0; n < MAX_NODES; n++)
        gl_texture_delete(self->gl, &self->intermediates[n]);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        gl_texture_delete(self->gl, &self->planes[slot].copy);
}
