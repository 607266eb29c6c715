#include "files/gbuffers/exr_planes.h"

#include "files/gbuffers/cryptomatte.h"
#include "files/gbuffers/naming.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { POSITION_ROWS = 16 };

// ---- Choosing ----

static Pass look_up(const Passes *passes, const InputKind *kind, const char *name) {
    Pass matte = kind->meaning == MEANING_INDEX ? cryptomatte_lookup(passes, name) : (Pass){0};
    return matte.count ? matte : passes_lookup(passes, kind, name);
}

cel_status exr_planes_choose_all(ExrPlanes *load, cel_error *error) {
    const GBufferSource *source = load->source;
    GBufferFiles *files = load->gbuffer->files;
    load->path = files->paths[MULTILAYER];
    TRY(exr_open(load->path, &load->file, error));
    TRY(passes_open(&load->passes, load->file, source->layer, source->view, error));
    passes_list(&load->passes, &files->holds);
    if (exr_header(load->file)->view_count > 1) {
        text_printf(&files->views, "%s, of ", load->passes.view);
        views_list(exr_header(load->file), &files->views);
    }
    for (int input = 0; input < OUTPUT_SLOT; input++) {
        const char *name = source->planes[input];
        if (name)
            load->chosen[input] = look_up(&load->passes, &files->kinds[input], name);
        else if (files->kinds[input].name)
            TRY(passes_recognize(&load->passes, &files->kinds[input], &load->chosen[input], error));
        if (name && load->chosen[input].count) {
            free(files->paths[input]);
            files->paths[input] = NULL;
        } else if (files->paths[input] && access(files->paths[input], F_OK) != 0) {
            return FAIL(error, CEL_ERROR_FILE,
                        "%s: '%s' is neither a file nor a pass of %s, which holds %s",
                        option_for(files, input, "").text, name, source->file,
                        files->holds.data ? files->holds.data : "");
        }
    }
    naming_choose(load);
    return copied_passes_choose(load, error);
}

cel_status exr_planes_choose_one(ExrPlanes *load, int input, cel_error *error) {
    const GBufferSource *source = load->source;
    const char *path = load->path = load->gbuffer->files->paths[input];
    TRY(exr_open(path, &load->file, error));
    const char *view = exr_header(load->file)->view_count > 1 ? source->view : NULL;
    if (passes_open(&load->passes, load->file, NULL, view, error) != CEL_OK) {
        passes_free(&load->passes);
        TRY(passes_open(&load->passes, load->file, source->layer, view, error));
    }
    const InputKind *kind = &load->gbuffer->files->kinds[input];
    TRY(passes_recognize(&load->passes, kind, &load->chosen[input], error));
    if (!load->chosen[input].count)
        load->chosen[input] = naming_recognize(load, input);
    if (!load->chosen[input].count)
        load->chosen[input] = passes_plain(&load->passes, kind);
    if (load->chosen[input].count)
        return CEL_OK;
    Text holds = {0};
    passes_list(&load->passes, &holds);
    error_set(error, CEL_ERROR_FILE, "%s has no %s pass; it holds %s", path, kind->name,
              holds.data ? holds.data : "");
    text_free(&holds);
    return CEL_ERROR_FILE;
}

static PixelBox window_of(const ExrHeader *header, int channel) {
    return header->parts[header->channels[channel].part].data;
}

PixelBox exr_planes_window(const ExrPlanes *load) {
    PixelBox window = {0};
    for (const Pass *pass = load->chosen; pass < load->chosen + OUTPUT_SLOT; pass++)
        for (int c = 0; c < pass->count; c++)
            window = box_union(window, window_of(exr_header(load->file), pass->channels[c]));
    for (int channel = 0; channel < load->passes.header->channel_count; channel++)
        if (load->passes.names[channel].copied)
            window = box_union(window, window_of(load->passes.header, channel));
    return window;
}

void exr_planes_close(ExrPlanes *load) {
    passes_free(&load->passes);
    exr_close(&load->file);
}

// ---- Colour ----

// The ID wins over `chromaticities`, which programs copy from file to file unchecked.
static cel_status read_color_space(const ExrPlanes *load, const Pass *pass, ColorSpace *space,
                                   cel_error *error) {
    *space = load->source->conventions.color;
    if (color_space_is_known(space))
        return CEL_OK;
    int part = exr_header(load->file)->channels[*pass->channels].part;
    const char *id = exr_text_attribute(load->file, part, "colorInteropID");
    if (id && (color_space_named(id, space) || strcmp(id, "data") == 0))
        return CEL_OK;
    float xy[8];
    if (exr_chromaticities(load->file, part, xy)) {
        space->gamma = 1;
        return color_space_set_primaries(space, xy)
                   ? CEL_OK
                   : FAIL(error, CEL_ERROR_FILE,
                          "%s has chromaticities that span no colours; pass --color-space",
                          load->path);
    }
    if (id && *id && strcmp(id, "unknown") != 0)
        return FAIL(error, CEL_ERROR_FILE,
                    "%s has the unknown colorInteropID '%.100s'; convert it, or pass --color-space",
                    load->path, id);
    const char *arnolds = exr_text_attribute(load->file, part, "arnold/color_space");
    if (arnolds)
        color_space_named(arnolds, space);
    return CEL_OK;
}

// ---- Decoding ----

static bool covers_frame(const ExrHeader *header, const Pass *pass, PixelBox frame) {
    bool covers = true;
    for (int c = 0; c < pass->count; c++) {
        PixelBox covered = box_overlap(frame, window_of(header, pass->channels[c]));
        covers &= covered.width == frame.width && covered.height == frame.height;
    }
    return covers;
}

static cel_component common_type(const ExrHeader *header, const Pass *pass) {
    cel_component type = header->channels[pass->channels[0]].type;
    for (int c = 1; c < pass->count; c++)
        if (header->channels[pass->channels[c]].type != type)
            return CEL_FLOAT;
    return type;
}

static void add_targets(ExrPlanes *load, const Pass *pass, const cel_plane *plane, int row_step,
                        bool add, bool is_color) {
    for (int c = 0; c < pass->count; c++)
        load->targets[load->target_count++] =
            (ExrTarget){pass->channels[c],
                        CEL_FORMAT_COMPONENT(plane->format),
                        (char *)plane->data + (size_t)c * plane->channel_pitch,
                        row_step,
                        add,
                        .keep_black = pass == &load->chosen[INPUT_ALBEDO],
                        .may_wait = is_color};
}

// Zero is empty sky in every plane but window depth that ends at 1.
static bool sky_is_one(const InputKind *kind, const Conventions *conventions) {
    cel_depth_encoding encoding = conventions->camera.depth_encoding;
    return kind->meaning == MEANING_DEPTH &&
           (encoding == CEL_DEPTH_GL || encoding == CEL_DEPTH_LOG);
}

// Makes room for a pass, each channel in an array of its own and in the file's type, which is
// quickest both to decode and for the kernels.
static cel_status plan_plane(ExrPlanes *load, int input, int row_step, cel_plane *plane,
                             cel_error *error) {
    enum { LINE = 64 };
    const GBufferSource *source = load->source;
    const InputKind *kind = &load->gbuffer->files->kinds[input];
    LoadedPlane *loaded = &load->gbuffer->files->planes[input];
    PixelBox frame = load->gbuffer->shot.data;
    const ExrHeader *header = exr_header(load->file);
    const Pass *pass = &load->chosen[input];
    Pass indirect = input == INPUT_LIGHT && !source->planes[input]
                        ? passes_indirect_light(&load->passes)
                        : (Pass){0};
    bool add = indirect.count == pass->count, covered = covers_frame(header, pass, frame);
    bool ones = !covered && sky_is_one(kind, &source->conventions);
    // Normals that may have to be turned into view space are rewritten as floats.
    bool turned = input == INPUT_NORMAL &&
                  ((pass->traits & PASS_RAY_RELATIVE) ||
                   (load->chosen[INPUT_POSITION].count && !load->chosen[INPUT_DEPTH].count));
    if (kind->meaning == MEANING_COLOR)
        TRY(read_color_space(load, pass, &loaded->color, error));
    bool converted = !color_space_is_working(&loaded->color);
    cel_component type = add || ones || turned || converted ? CEL_FLOAT : common_type(header, pass);
    size_t pixels = (size_t)frame.width * (size_t)((frame.height + row_step - 1) / row_step);
    // An odd number of cache lines keeps the channels from evicting each other.
    size_t channel_size = ((pixels * exr_type_size(type) + LINE - 1) / LINE | 1) * LINE;
    size_t size = channel_size * (size_t)pass->count;

    if (block_reserve(&loaded->block, size, source->pin_for, error) != CEL_OK)
        return FAIL(error, CEL_ERROR_MEMORY, "cannot read %s: out of memory for %dx%d pixels",
                    header->path, frame.width, frame.height);
    if (add || !covered)
        memset(loaded->block.data, 0, size);
    for (size_t i = 0; ones && i < pixels; i++)
        ((float *)loaded->block.data)[i] = 1;
    *plane = cel_host(loaded->block.data, CEL_FORMAT(type, pass->count));
    plane->channel_pitch = pass->count > 1 ? channel_size : 0;
    add_targets(load, pass, plane, row_step, add, kind->meaning == MEANING_COLOR);
    if (add)
        add_targets(load, &indirect, plane, row_step, add, kind->meaning == MEANING_COLOR);
    snprintf(loaded->pass, sizeof loaded->pass, "%.250s%s%.250s", pass->name, add ? " + " : "",
             add ? indirect.name : "");
    loaded->traits = pass->traits | (exr_has_attributes(load->file, "unreal/") ? PASS_UNREAL : 0U);
    loaded->path = load->path;
    loaded->width = header->display.width;
    loaded->height = header->display.height;
    return CEL_OK;
}

// How much of a position pass that the style does not read is needed: 0 for none of it.
static int position_step(const ExrPlanes *load) {
    const GBufferSource *source = load->source;
    const GBufferFiles *files = load->gbuffer->files;
    const cel_camera *given = &source->conventions.camera;
    if (files->saved || !is_wanted(source, INPUT_DEPTH))
        return 0;
    if (!load->chosen[INPUT_DEPTH].count && !source->planes[INPUT_DEPTH])
        return 1;
    if (camera_has_lens(given) && camera_has_view(given))
        return 0;
    return load->gbuffer->frame.height / POSITION_ROWS + 1;
}

// A part is inflated once, so what may wait does so only if all of its part may.
static bool can_wait(const ExrPlanes *load, const ExrTarget *target) {
    const ExrChannel *channels = exr_header(load->file)->channels;
    for (const ExrTarget *other = load->targets; other < load->targets + load->target_count;
         other++)
        if (!other->may_wait && channels[other->channel].part == channels[target->channel].part)
            return false;
    return true;
}

static cel_status decode_urgent_targets(ExrPlanes *load, cel_error *error) {
    int count = load->target_count, waiting = 0;
    for (int i = 0; i < count; i++)
        if (can_wait(load, &load->targets[i])) {
            ExrTarget first_urgent = load->targets[waiting];
            load->targets[waiting++] = load->targets[i];
            load->targets[i] = first_urgent;
        }
    load->target_count = waiting;
    return exr_decode(load->file, load->gbuffer->shot.data, load->targets + waiting,
                      count - waiting, error);
}

cel_status exr_planes_decode(ExrPlanes *load, cel_error *error) {
    GBuffer *gbuffer = load->gbuffer;
    GBufferFiles *files = gbuffer->files;
    cel_frame *frame = &gbuffer->frame;
    TRY(header_read_camera(gbuffer, load->file, error));
    for (int input = 0; input < OUTPUT_SLOT; input++) {
        if (!load->chosen[input].count)
            continue;
        // Hints may single out materials, which the style alone does not.
        if (is_wanted(load->source, input) || (input == INPUT_MATERIAL && gbuffer->hints))
            TRY(plan_plane(load, input, 1, frame_plane(frame, input), error));
        else if (input == INPUT_POSITION && (files->position_step = position_step(load)))
            TRY(plan_plane(load, input, files->position_step, &files->position, error));
    }
    TRY(copied_passes_plan(load, error));
    TRY(decode_urgent_targets(load, error));
    for (int input = 0; input < CEL_INPUT_COUNT; input++)
        if (naming_replace_blank(load, input))
            TRY(plan_plane(load, input, 1, frame_plane(frame, input), error));
    return decode_urgent_targets(load, error);
}

cel_status exr_planes_finish(ExrPlanes *load, cel_error *error) {
    GBuffer *gbuffer = load->gbuffer;
    const cel_frame *frame = &gbuffer->frame;
    TRY(exr_decode(load->file, gbuffer->shot.data, load->targets, load->target_count, error));
    for (int input = 0; input < OUTPUT_SLOT; input++)
        if (load->chosen[input].count)
            color_to_working(&gbuffer->files->planes[input].color, frame_plane(frame, input),
                             frame->width, frame->height);
    return CEL_OK;
}
