#include "files/gbuffers/exr_planes.h"
#include "files/gbuffers/naming.h"
#include "files/images/parallel.h"
#include "files/images/pixels.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The files of one frame, while they are being read.
typedef struct {
    GBuffer *gbuffer;
    const GBufferSource *source;
    ExrPlanes *exrs[OUTPUT_SLOT + 1]; // the multilayer one first
    int exr_count;
    int image_inputs[OUTPUT_SLOT], image_count;
    Image images[OUTPUT_SLOT]; // by input
} Load;

// ---- Choosing ----

static cel_status open_exr(Load *load, int input, cel_error *error) {
    ExrPlanes *planes = calloc(1, sizeof *planes);
    if (!planes)
        return FAIL_MEMORY(error);
    load->exrs[load->exr_count++] = planes;
    planes->gbuffer = load->gbuffer;
    planes->source = load->source;
    return input == MULTILAYER ? exr_planes_choose_all(planes, error)
                               : exr_planes_choose_one(planes, input, error);
}

static cel_status open_files(Load *load, cel_error *error) {
    char *const *paths = load->gbuffer->files->paths;
    if (paths[MULTILAYER])
        TRY(open_exr(load, MULTILAYER, error));
    for (int input = 0; input < OUTPUT_SLOT; input++) {
        ImageType type = IMAGE_EXR;
        if (!paths[input])
            continue;
        TRY(image_type(paths[input], &type, error));
        if (type == IMAGE_EXR)
            TRY(open_exr(load, input, error));
        else
            load->image_inputs[load->image_count++] = input;
    }
    return load->exr_count + load->image_count > 0
               ? CEL_OK
               : FAIL(error, CEL_ERROR_ARGUMENT, "no G-buffer was given");
}

// The frame is the data window: filled out with sky, a crop would get an outline.
static cel_status frame_the_data(Load *load, cel_error *error) {
    const ExrPlanes *first = load->exrs[0];
    const ExrHeader *header = exr_header(first->file);
    PixelBox whole = {0, 0, header->display.width, header->display.height}, data = {0};
    for (int i = 0; i < load->exr_count; i++)
        data = box_union(data, exr_planes_window(load->exrs[i]));
    // Other formats have no overscan.
    if (!load->source->for_exr || load->image_count > 0)
        data = box_overlap(data, whole);
    if (data.width == 0 || (load->image_count > 0 && load->image_inputs[0] == INPUT_COLOR))
        data = whole;
    TRY(pixels_check_size(first->path, data.width, data.height, error));
    ShotFacts *shot = &load->gbuffer->shot;
    *shot = (ShotFacts){header->display, data, .pixel_aspect = header->pixel_aspect};
    load->gbuffer->frame.width = data.width;
    load->gbuffer->frame.height = data.height;
    return load->source->for_exr
               ? exr_attributes_copy(first->file, first->passes.view, &shot->attributes, error)
               : CEL_OK;
}

// ---- Planes in other formats ----

static cel_status load_image(void *user, int index, int worker, cel_error *error) {
    (void)worker;
    Load *load = user;
    int input = load->image_inputs[index];
    GBufferFiles *files = load->gbuffer->files;
    load->images[input] = (Image){.block = &files->planes[input].block,
                                  .pin_for = files->pin_for,
                                  .color = load->source->conventions.color};
    return image_load(files->paths[input], &files->kinds[input], &load->images[input], error);
}

static bool has_alpha(const cel_plane *plane) {
    return CEL_FORMAT_CHANNELS(plane->format) == 4;
}

static cel_status load_images(Load *load, cel_error *error) {
    cel_status status = parallel_run(load->image_count, load_image, load, error);
    bool transparent =
        has_alpha(&load->images[INPUT_COLOR].plane) || has_alpha(&load->gbuffer->frame.color);
    for (int i = 0; i < load->image_count; i++) {
        int input = load->image_inputs[i];
        Image *image = &load->images[input];
        if (status == CEL_OK && transparent &&
            load->gbuffer->files->kinds[input].meaning == MEANING_COLOR)
            status = image_premultiply(image, error);
        if (status == CEL_OK)
            status = image_keep(image, error);
        free(image->decoded);
        GBufferFiles *files = load->gbuffer->files;
        files->planes[input] =
            (LoadedPlane){files->paths[input], .width = image->width, .height = image->height,
                          .color = image->color, .block = files->planes[input].block};
        *frame_plane(&load->gbuffer->frame, input) = image->plane;
    }
    return status;
}

// ---- Whole G-buffers ----

static cel_status agree_on_size(const Load *load, cel_error *error) {
    GBuffer *gbuffer = load->gbuffer;
    const char *first = load->exr_count > 0 ? load->exrs[0]->path : NULL;
    PixelBox *whole = &gbuffer->shot.display;
    for (int input = 0; input < OUTPUT_SLOT; input++) {
        const LoadedPlane *plane = &gbuffer->files->planes[input];
        if (plane->path && !first) {
            first = plane->path;
            gbuffer->shot.data = *whole = (PixelBox){0, 0, plane->width, plane->height};
            gbuffer->shot.pixel_aspect = 1;
            gbuffer->frame.width = plane->width;
            gbuffer->frame.height = plane->height;
        }
        if (plane->path && (plane->width != whole->width || plane->height != whole->height))
            return FAIL(error, CEL_ERROR_FILE,
                        "the planes differ in size: %s is %dx%d, but the %s plane %s is %dx%d",
                        first, whole->width, whole->height, gbuffer->files->kinds[input].name,
                        plane->path, plane->width, plane->height);
    }
    return CEL_OK;
}

static void place_window(const Load *load) {
    cel_frame *frame = &load->gbuffer->frame;
    PixelBox data = load->gbuffer->shot.data, whole = load->gbuffer->shot.display;
    frame->window = (cel_window){data.x, data.y, whole.width, whole.height};
    for (int i = 0; i < load->image_count; i++)
        pixels_crop(frame_plane(frame, load->image_inputs[i]), whole.width, whole.height, data);
}

// That of the first colour plane.
static ColorSpace shot_color(const GBufferFiles *files) {
    for (int input = 0; input < CEL_INPUT_COUNT; input++)
        if (files->planes[input].path && files->kinds[input].meaning == MEANING_COLOR)
            return files->planes[input].color;
    return (ColorSpace){0};
}

// A pass that we do not know by name may be the very one that is missing.
static void note_doubt(const Load *load) {
    GBuffer *gbuffer = load->gbuffer;
    const cel_frame *frame = &gbuffer->frame;
    const GBufferSource *source = load->source;
    bool no_beauty =
        is_wanted(source, INPUT_COLOR) && !source->planes[INPUT_COLOR] && !frame->color.memory;
    bool no_surface = is_wanted(source, INPUT_DEPTH) && !source->planes[INPUT_DEPTH] &&
                      (frame->depth.memory ? gbuffer->files->all_sky : !frame->normal.memory);
    if (!gbuffer->files->paths[MULTILAYER] || !(no_beauty || no_surface))
        return;
    Text unused = {0};
    passes_list_unused(&load->exrs[0]->passes, load->exrs[0]->chosen, OUTPUT_SLOT, &unused);
    if (unused.data)
        error_set(&gbuffer->doubt, CEL_ERROR_MISSING_PLANE,
                  "%s shows no %s; if it is among these passes, name it with %s: %s",
                  load->exrs[0]->path,
                  !no_surface ? "beauty"
                  : no_beauty ? "beauty and no surface"
                              : "surface",
                  !no_surface ? "--color"
                  : no_beauty ? "--color, --depth or --normal"
                              : "--depth or --normal",
                  unused.data);
    text_free(&unused);
}

static cel_status read_names(Load *load, cel_error *error) {
    TRY(open_files(load, error));
    for (int i = 0; i < load->exr_count; i++)
        naming_peek(load->exrs[i]);
    return names_settle(load->gbuffer, load->source, error);
}

static cel_status finish_colors(Load *load, cel_error *error) {
    GBuffer *gbuffer = load->gbuffer;
    for (int i = 0; i < load->exr_count; i++)
        TRY(exr_planes_finish(load->exrs[i], error));
    if (!load->source->for_exr || color_space_has_rec709(&gbuffer->shot.color))
        return CEL_OK;
    return gamut_set_aside(&gbuffer->frame.color, gbuffer->frame.width, gbuffer->frame.height,
                           &gbuffer->shot.loss, error);
}

static cel_status read_files(Load *load, cel_error *error) {
    GBuffer *gbuffer = load->gbuffer;
    TRY(open_files(load, error));
    if (load->exr_count > 0)
        TRY(frame_the_data(load, error));
    for (int i = 0; i < load->exr_count; i++)
        TRY(exr_planes_decode(load->exrs[i], error));
    TRY(load_images(load, error));
    TRY(agree_on_size(load, error));
    if (!shot_is_whole(&gbuffer->shot))
        place_window(load);
    gbuffer->shot.color = shot_color(gbuffer->files);
    gbuffer->frame.transparent = has_alpha(&gbuffer->frame.color);
    TRY(conventions_settle(gbuffer, load->source, error));
    note_doubt(load);
    for (int i = 0; i < load->exr_count; i++)
        TRY(naming_finish(load->exrs[i], error));
    TRY(names_settle(gbuffer, load->source, error));
    if (load->source->on_layout)
        load->source->on_layout(load->source->user, gbuffer);
    return finish_colors(load, error);
}

// Forgets the last frame, but for the memory of its planes.
static void reset(GBuffer *gbuffer) {
    GBufferFiles *files = gbuffer->files, fresh = {.spare = files->spare};
    for (int i = 0; i < COUNT_OF(files->paths); i++)
        free(files->paths[i]);
    text_free(&files->holds);
    text_free(&files->views);
    shot_free(&gbuffer->shot);
    for (int i = 0; i < OUTPUT_SLOT; i++) {
        fresh.planes[i].block = files->planes[i].block;
        name_list_free(&files->planes[i].names);
    }
    *files = fresh;
    free(gbuffer->hints);
    *gbuffer = (GBuffer){.files = files};
}

static cel_status keep_paths(GBufferFiles *files, const GBufferSource *source, cel_error *error) {
    for (int i = 0; i < COUNT_OF(files->paths); i++) {
        const char *path = i == MULTILAYER ? source->file : source->planes[i];
        if (path && strcasecmp(path, "none") != 0 && !(files->paths[i] = strdup(path)))
            return FAIL_MEMORY(error);
    }
    return CEL_OK;
}

static void list_kinds(GBuffer *gbuffer, const GBufferSource *source) {
    GBufferFiles *files = gbuffer->files;
    memcpy(files->kinds, input_kinds, FIRST_NAMED_SLOT * sizeof *files->kinds);
    memcpy(files->named, source->named, sizeof files->named);
    for (int i = 0; i < CEL_MAX_NAMED && *files->named[i].name; i++) {
        const NamedInput *named = &files->named[i];
        files->kinds[FIRST_NAMED_SLOT + i] = (InputKind){
            .name = named->name, .channels = named->channels, .meaning = named->meaning};
        gbuffer->frame.named[i].name = named->name;
    }
}

cel_status gbuffer_load(GBuffer *gbuffer, const GBufferSource *source, cel_error *error) {
    if (!gbuffer->files && !(gbuffer->files = calloc(1, sizeof *gbuffer->files)))
        return FAIL_MEMORY(error);
    reset(gbuffer);
    list_kinds(gbuffer, source);
    gbuffer->files->pin_for = source->pin_for;
    GBufferSource actual = *source;
    ImageType type = IMAGE_EXR;
    if (actual.file)
        TRY(image_type(actual.file, &type, error));
    if (type != IMAGE_EXR) {
        if (actual.planes[INPUT_COLOR])
            return FAIL(error, CEL_ERROR_ARGUMENT, "%s and --color both give the colour; drop one",
                        actual.file);
        actual.planes[INPUT_COLOR] = actual.file;
        actual.file = NULL;
    }
    if (*actual.copies && !actual.file)
        return FAIL(error, CEL_ERROR_ARGUMENT, "--copy-pass needs a multilayer EXR to copy from");
    TRY(keep_paths(gbuffer->files, &actual, error));
    Load load = {.gbuffer = gbuffer, .source = &actual};
    cel_status status = (source->names_only ? read_names : read_files)(&load, error);
    for (int i = 0; i < load.exr_count; i++) {
        exr_planes_close(load.exrs[i]);
        free(load.exrs[i]);
    }
    return status;
}

size_t gbuffer_bytes(const GBuffer *gbuffer) {
    const cel_frame *frame = &gbuffer->frame;
    size_t pixel = 0;
    for (int input = 0; input < OUTPUT_SLOT; input++)
        pixel += cel_format_size(frame_plane(frame, input)->format);
    return pixel * (size_t)frame->width * (size_t)frame->height;
}

void gbuffer_free(GBuffer *gbuffer) {
    if (!gbuffer->files)
        return;
    reset(gbuffer);
    for (int i = 0; i < OUTPUT_SLOT; i++)
        block_free(&gbuffer->files->planes[i].block);
    block_free(&gbuffer->files->spare);
    free(gbuffer->files);
    gbuffer->files = NULL;
}
