#include "files/images/picture.h"

#include "base/file.h"
#include "base/text.h"
#include "files/images/exr.h"
#include "files/images/pfm.h"
#include "files/images/pixels.h"
#include "files/images/png.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <strings.h>

cel_status picture_type(const char *path, PictureType *type, cel_error *error) {
    static const struct {
        const char *extension;
        PictureType type;
    } types[] = {{".png", PICTURE_PNG},
                 {".jpg", PICTURE_JPEG},
                 {".jpeg", PICTURE_JPEG},
                 {".exr", PICTURE_EXR},
                 {".pfm", PICTURE_PFM}};
    const char *extension = strrchr(path, '.');
    for (int i = 0; extension && i < COUNT_OF(types); i++)
        if (strcasecmp(extension, types[i].extension) == 0) {
            *type = types[i].type;
            return CEL_OK;
        }
    return FAIL(error, CEL_ERROR_ARGUMENT,
                "cannot tell what to write to %s; end its name in .png, .jpg, .exr or .pfm", path);
}

bool is_exr_name(const char *path) {
    PictureType type;
    return path && picture_type(path, &type, NULL) == CEL_OK && type == PICTURE_EXR;
}

cel_format picture_format(PictureType type, bool alpha) {
    bool linear = type == PICTURE_EXR || type == PICTURE_PFM;
    return CEL_FORMAT(linear ? CEL_FLOAT : CEL_SRGB8, alpha && type != PICTURE_PFM ? 4 : 3);
}

cel_status picture_allocate(Picture *picture, int width, int height, int layer_count,
                            uint32_t alphas, cel_error *error) {
    enum { ALIGNMENT = 4096 };
    size_t starts[PICTURE_MAX_LAYERS], size = 0;
    for (int i = 0; i < layer_count; i++) {
        cel_format format = picture_format(picture->type, alphas >> i & 1);
        picture->layers[i].plane = cel_host(NULL, format);
        starts[i] = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        size = starts[i] + (size_t)width * (size_t)height * cel_format_size(format);
    }
    TRY(block_reserve(&picture->block, size, picture->pin_for, error));
    for (int i = 0; i < layer_count; i++)
        picture->layers[i].plane.data = (char *)picture->block.data + starts[i];
    picture->width = width;
    picture->height = height;
    picture->layer_count = layer_count;
    return CEL_OK;
}

void picture_free(Picture *picture) {
    cel_wait(&picture->fence, NULL);
    block_free(&picture->block);
    shot_free(&picture->shot);
    *picture = (Picture){.type = picture->type};
}

static void append_bytes(void *text, void *bytes, int size) {
    text_append(text, bytes, (size_t)size);
}

// JPEG has no alpha, so the picture goes on white, where its lines show.
static cel_status jpeg_encode(const cel_plane *plane, int width, int height, char **bytes,
                              size_t *size, cel_error *error) {
    enum { QUALITY = 95 };
    int channels = CEL_FORMAT_CHANNELS(plane->format);
    if ((int64_t)width * height * 3 > INT32_MAX)
        return FAIL(error, CEL_ERROR_LIMIT, "the picture is too large for JPEG; write a PNG");
    uint8_t *flat = malloc((size_t)width * (size_t)height * 3), *to = flat;
    if (!flat)
        return FAIL_MEMORY(error);
    for (int y = 0; y < height; y++) {
        const uint8_t *from = (const uint8_t *)pixel_address(plane, width, height, 0, y, 0);
        for (int x = 0; x < width; x++, from += channels) {
            int alpha = channels % 2 ? 255 : from[channels - 1];
            for (int c = 0; c < 3; c++)
                *to++ = (uint8_t)(255 - (255 - from[channels < 3 ? 0 : c]) * alpha / 255);
        }
    }
    Text file = {0};
    stbi_write_jpg_to_func(append_bytes, &file, width, height, 3, flat, QUALITY);
    free(flat);
    *size = file.length;
    return text_finish(&file, bytes, error);
}

static cel_status check_layers(const Picture *picture, cel_error *error) {
    if (picture->layer_count != 1 && picture->type != PICTURE_EXR)
        return FAIL(error, CEL_ERROR_ARGUMENT, "only an EXR holds several layers");
    for (int i = 0; i < picture->layer_count; i++) {
        cel_component type = CEL_FORMAT_COMPONENT(picture->layers[i].plane.format);
        bool fits = picture->type == PICTURE_EXR   ? type == CEL_FLOAT || type == CEL_HALF
                    : picture->type == PICTURE_PFM ? type == CEL_FLOAT
                                                   : type == CEL_SRGB8 || type == CEL_UNORM8;
        if (!fits || picture->layers[i].plane.channel_pitch)
            return FAIL(error, CEL_ERROR_ARGUMENT, "that type of file cannot hold these pixels");
    }
    return CEL_OK;
}

// Copies the layers to (x, y) in a new picture, which is black and clear around them.
static cel_status copy_layers(const Picture *from, int x, int y, Picture *to, cel_error *error) {
    size_t size = 0;
    for (int i = 0; i < from->layer_count; i++)
        size +=
            (size_t)to->width * (size_t)to->height * cel_format_size(from->layers[i].plane.format);
    TRY(block_reserve(&to->block, size, NULL, error));
    char *next = memset(to->block.data, 0, size);
    PixelBox box = box_overlap((PixelBox){x, y, from->width, from->height},
                               (PixelBox){0, 0, to->width, to->height});
    for (to->layer_count = 0; to->layer_count < from->layer_count; to->layer_count++) {
        const PictureLayer *layer = &from->layers[to->layer_count];
        size_t pixel = cel_format_size(layer->plane.format);
        cel_plane plane = cel_host(next, layer->plane.format);
        for (int row = box.y; row < box.y + box.height; row++)
            memcpy(pixel_address(&plane, to->width, to->height, box.x, row, 0),
                   pixel_address(&layer->plane, from->width, from->height, box.x - x, row - y, 0),
                   (size_t)box.width * pixel);
        to->layers[to->layer_count] = (PictureLayer){layer->name, plane, layer->content};
        next += (size_t)to->width * (size_t)to->height * pixel;
    }
    return CEL_OK;
}

static cel_status encode_layer(const Picture *picture, char **bytes, size_t *size,
                               cel_error *error) {
    return (picture->type == PICTURE_PNG    ? png_encode
            : picture->type == PICTURE_JPEG ? jpeg_encode
                                            : pfm_encode)(&picture->layers[0].plane, picture->width,
                                                          picture->height, bytes, size, error);
}

cel_status picture_encode(const Picture *picture, char **bytes, size_t *size, cel_error *error) {
    TRY(check_layers(picture, error));
    if (picture->type == PICTURE_EXR)
        return FAIL(error, CEL_ERROR_ARGUMENT, "an EXR can only be written to a file");
    const ShotFacts *shot = &picture->shot;
    if (shot_is_whole(shot))
        return encode_layer(picture, bytes, size, error);
    Picture whole = {picture->type, .width = shot->display.width, .height = shot->display.height};
    cel_status status = copy_layers(picture, shot->data.x, shot->data.y, &whole, error);
    if (status == CEL_OK)
        status = encode_layer(&whole, bytes, size, error);
    picture_free(&whole);
    return status;
}

static cel_status write_layers(const Picture *picture, const ShotFacts *shot, const char *path,
                               cel_error *error) {
    ExrOutputChannel channels[PICTURE_MAX_LAYERS * 4];
    ExrOutput output = {picture->width, picture->height, .channels = channels, .shot = shot};
    for (int i = 0; i < picture->layer_count; i++) {
        const PictureLayer *layer = &picture->layers[i];
        int count = CEL_FORMAT_CHANNELS(layer->plane.format);
        for (int c = 0; c < count; c++)
            channels[output.channel_count++] =
                exr_output_channel(&layer->plane, picture->width, picture->height, c, layer->name,
                                   (count < 3 ? "YA" : "RGBA")[c]);
    }
    return exr_write(&output, path, error);
}

static cel_status save_exr(const Picture *picture, const char *path, cel_error *error) {
    TRY(check_layers(picture, error));
    const ShotFacts *shot = &picture->shot;
    if (color_space_has_rec709(&shot->color))
        return write_layers(picture, shot, path, error);
    Picture converted = {PICTURE_EXR, .width = picture->width, .height = picture->height};
    cel_status status = copy_layers(picture, 0, 0, &converted, error);
    for (int i = 0; i < converted.layer_count; i++) {
        const PictureLayer *layer = &converted.layers[i];
        if (layer->content == LAYER_PICTURE)
            gamut_give_back(&shot->loss, &layer->plane, picture->width, picture->height);
        if (layer->content != LAYER_DATA)
            color_from_working(&shot->color, &layer->plane, picture->width, picture->height);
    }
    if (status == CEL_OK)
        status = write_layers(&converted, shot, path, error);
    picture_free(&converted);
    return status;
}

cel_status picture_save(const Picture *picture, const char *path, cel_error *error) {
    file_make_parents(path);
    if (picture->type == PICTURE_EXR)
        return save_exr(picture, path, error);
    char *bytes = NULL;
    size_t size = 0;
    TRY(picture_encode(picture, &bytes, &size, error));
    cel_status status = file_write(path, bytes, size, error);
    free(bytes);
    return status;
}

cel_status picture_save_plane(const cel_plane *plane, int width, int height, const char *path,
                              cel_error *error) {
    Picture picture = {.width = width, .height = height, .layer_count = 1};
    picture.layers[0].plane = *plane;
    TRY(picture_type(path, &picture.type, error));
    return picture_save(&picture, path, error);
}
