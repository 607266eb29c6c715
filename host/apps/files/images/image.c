#include "files/images/image.h"

#include "files/images/pfm.h"
#include "files/images/pixels.h"
#include "files/images/png.h"

#include <errno.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    const char *path;
    FILE *stream;
    size_t size;
    ImageType type;
    char start[PFM_HEADER_SIZE];
    bool ran_out; // the decoder asked for more than there is
} ImageFile;

static cel_status fail_reading(const char *path, const char *reason, cel_error *error) {
    return FAIL(error, CEL_ERROR_FILE, "cannot read %s: %s", path, reason);
}

static cel_status open_image(const char *path, ImageFile *file, cel_error *error) {
    static const struct {
        const char *magic;
        ImageType type;
    } types[] = {{"v/1\x01", IMAGE_EXR}, {"PF", IMAGE_PFM},        {"Pf", IMAGE_PFM},
                 {"\x89PNG", IMAGE_PNG}, {"\xff\xd8", IMAGE_JPEG}, {"#?", IMAGE_HDR}};
    *file = (ImageFile){.path = path};
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_reading(path, strerror(errno), error);
    if (S_ISDIR(status.st_mode))
        return fail_reading(path, "it is a folder; name its frames, as in frame.####.exr", error);
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return fail_reading(path, S_ISREG(status.st_mode) ? "it is empty" : "it is not a file",
                            error);
    file->size = (size_t)status.st_size;
    if (!(file->stream = fopen(path, "rb")))
        return fail_reading(path, strerror(errno), error);
    size_t got = fread(file->start, 1, sizeof file->start, file->stream);
    for (int i = 0; got > 0 && i < COUNT_OF(types); i++)
        if (memcmp(file->start, types[i].magic, strlen(types[i].magic)) == 0) {
            file->type = types[i].type;
            return CEL_OK;
        }
    fclose(file->stream);
    return fail_reading(path, "it is not an EXR, PNG, JPEG, HDR or PFM file", error);
}

cel_status image_type(const char *path, ImageType *type, cel_error *error) {
    ImageFile file;
    TRY(open_image(path, &file, error));
    fclose(file.stream);
    *type = file.type;
    return CEL_OK;
}

static cel_status load_pfm(ImageFile *file, Image *image, cel_error *error) {
    TRY(pfm_check(file->start, sizeof file->start, file->size, file->path, error));
    if (block_reserve(image->block, file->size, image->pin_for, error) != CEL_OK)
        return fail_reading(file->path, "out of memory", error);
    size_t size = fseek(file->stream, 0, SEEK_SET) == 0
                      ? fread(image->block->data, 1, file->size, file->stream)
                      : 0;
    return pfm_decode(image->block->data, size, file->path, &image->plane, &image->width,
                      &image->height, error);
}

// ---- stb_image, which would pad a short file without a word ----

static int read_bytes(void *user, char *bytes, int size) {
    ImageFile *file = user;
    int got = (int)fread(bytes, 1, (size_t)size, file->stream);
    file->ran_out |= got == 0 && size > 0;
    if (got == 0 && file->type == IMAGE_HDR) { // zeros would be runs of no length, for ever
        memset(bytes, '\n', (size_t)size);
        return size;
    }
    return got;
}

static void skip_bytes(void *user, int count) {
    ImageFile *file = user;
    file->ran_out |= fseek(file->stream, count, SEEK_CUR) != 0;
}

static int at_end(void *user) {
    return ((ImageFile *)user)->ran_out;
}

static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};

static ImageFile *rewound(ImageFile *file) {
    clearerr(file->stream);
    file->ran_out = fseek(file->stream, 0, SEEK_SET) != 0;
    return file;
}

static cel_status check_header(ImageFile *file, cel_error *error) {
    enum { MOST_PIXELS_A_BYTE = 8 * 1032 }; // deflate at its best, on one bit a pixel
    int width = 0, height = 0, channels = 0;
    if (!stbi_info_from_callbacks(&callbacks, rewound(file), &width, &height, &channels))
        return fail_reading(file->path, "its header is damaged, or states more than 2^30 values",
                            error);
    TRY(pixels_check_size(file->path, width, height, error));
    if ((size_t)width * (size_t)height / MOST_PIXELS_A_BYTE > file->size)
        return fail_reading(file->path, "it ends early", error);
    return CEL_OK;
}

static cel_status load_with_stb(ImageFile *file, Image *image, cel_error *error) {
    TRY(check_header(file, error));
    int *width = &image->width, *height = &image->height, channels = 0;
    cel_component type = file->type == IMAGE_HDR                                    ? CEL_FLOAT
                         : stbi_is_16_bit_from_callbacks(&callbacks, rewound(file)) ? CEL_UNORM16
                                                                                    : CEL_UNORM8;
    void *pixels = NULL;
    if (type == CEL_FLOAT)
        pixels = stbi_loadf_from_callbacks(&callbacks, rewound(file), width, height, &channels, 0);
    else if (type == CEL_UNORM16)
        pixels =
            stbi_load_16_from_callbacks(&callbacks, rewound(file), width, height, &channels, 0);
    else
        pixels = stbi_load_from_callbacks(&callbacks, rewound(file), width, height, &channels, 0);
    image->decoded = pixels;
    image->plane = cel_host(pixels, CEL_FORMAT(type, channels));
    if (file->ran_out || (!pixels && feof(file->stream)))
        return fail_reading(file->path, "it ends early or is damaged", error);
    return pixels ? CEL_OK : fail_reading(file->path, "it is damaged or too large", error);
}

// ---- What the values mean ----

static size_t pixel_count(const Image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static unsigned level_at(const Image *image, size_t index) {
    return cel_format_size(image->plane.format) == (size_t)CEL_FORMAT_CHANNELS(image->plane.format)
               ? ((const uint8_t *)image->plane.data)[index]
               : ((const uint16_t *)image->plane.data)[index];
}

// Room in the block for the decoded pixels in another format, or NULL.
static void *begin_conversion(Image *image, cel_format format) {
    size_t size = pixel_count(image) * cel_format_size(format);
    return block_reserve(image->block, size, image->pin_for, NULL) == CEL_OK ? image->block->data
                                                                             : NULL;
}

static void end_conversion(Image *image, cel_format format) {
    free(image->decoded);
    image->decoded = NULL;
    image->plane = cel_host(image->block->data, format);
}

// For the colours that the engine has no format for. Grey with alpha becomes RGBA.
static cel_status linearize(Image *image, cel_error *error) {
    size_t from = (size_t)CEL_FORMAT_CHANNELS(image->plane.format), to = from == 2 ? 4 : from;
    unsigned top = CEL_FORMAT_COMPONENT(image->plane.format) == CEL_UNORM16 ? 65535 : 255;
    float *linear = malloc((top + 1) * sizeof *linear);
    float *pixels = linear ? begin_conversion(image, CEL_FORMAT(CEL_FLOAT, to)) : NULL;
    for (unsigned level = 0; pixels && level <= top; level++)
        linear[level] = color_decode(&image->color, (float)level / (float)top);
    for (size_t i = 0; pixels && i < pixel_count(image); i++)
        for (size_t c = 0; c < to; c++)
            pixels[i * to + c] = c == 3 ? (float)level_at(image, (i + 1) * from - 1) / (float)top
                                        : linear[level_at(image, i * from + (from < 3 ? 0 : c))];
    free(linear);
    if (!pixels)
        return FAIL_MEMORY(error);
    end_conversion(image, CEL_FORMAT(CEL_FLOAT, to));
    return CEL_OK;
}

// A grey pixel's index is its level. Other colours get 24-bit indices that no grey has.
static cel_status index_colors(Image *image, cel_error *error) {
    size_t channels = (size_t)CEL_FORMAT_CHANNELS(image->plane.format);
    unsigned shift = CEL_FORMAT_COMPONENT(image->plane.format) == CEL_UNORM16 ? 8 : 0;
    uint32_t *indices = begin_conversion(image, CEL_R32UI);
    if (!indices)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < pixel_count(image); i++) {
        unsigned r = level_at(image, i * channels), g = level_at(image, i * channels + 1),
                 b = level_at(image, i * channels + 2);
        indices[i] = r ^ (g ^ r) >> shift << 8 ^ (b ^ r) >> shift << 16;
    }
    end_conversion(image, CEL_R32UI);
    return CEL_OK;
}

static cel_status decode_colors(Image *image, cel_error *error) {
    cel_component type = CEL_FORMAT_COMPONENT(image->plane.format);
    int channels = CEL_FORMAT_CHANNELS(image->plane.format);
    if (type != CEL_FLOAT && !color_space_is_known(&image->color))
        color_space_named("srgb", &image->color);
    ColorSpace left = image->color; // to be undone
    if (type == CEL_UNORM8 && channels != 2 && left.gamma == SRGB_CURVE &&
        color_space_has_rec709(&left)) {
        image->plane.format = CEL_FORMAT(CEL_SRGB8, channels);
        return CEL_OK;
    }
    if (type != CEL_FLOAT) {
        TRY(linearize(image, error));
        left.gamma = 1;
    }
    color_to_working(&left, &image->plane, image->width, image->height);
    return CEL_OK;
}

static cel_status interpret(Image *image, const InputKind *kind, cel_error *error) {
    cel_component type = CEL_FORMAT_COMPONENT(image->plane.format);
    int channels = CEL_FORMAT_CHANNELS(image->plane.format);
    if (kind->meaning == MEANING_COLOR)
        return decode_colors(image, error);
    if (kind->meaning == MEANING_INDEX && type != CEL_FLOAT) {
        if (channels >= 3)
            return index_colors(image, error);
        image->plane.format = CEL_FORMAT(type == CEL_UNORM16 ? CEL_UINT16 : CEL_UINT8, channels);
    }
    return CEL_OK;
}

cel_status image_load(const char *path, const InputKind *kind, Image *image, cel_error *error) {
    ImageFile file;
    TRY(open_image(path, &file, error));
    cel_status status = (file.type == IMAGE_PFM ? load_pfm : load_with_stb)(&file, image, error);
    if (status == CEL_OK && file.type == IMAGE_PNG && kind->meaning == MEANING_COLOR &&
        !color_space_is_known(&image->color))
        status = png_read_color_space(file.stream, path, &image->color, error);
    fclose(file.stream);
    if (status == CEL_OK && is_vector(kind) && CEL_FORMAT_CHANNELS(image->plane.format) < 3)
        status = FAIL(error, CEL_ERROR_FILE, "%s is grey, but the %s plane needs three channels",
                      path, kind->name);
    if (status == CEL_OK && interpret(image, kind, error) != CEL_OK)
        status = fail_reading(path, "out of memory", error);
    return status;
}

cel_status image_premultiply(Image *image, cel_error *error) {
    if (CEL_FORMAT_CHANNELS(image->plane.format) != 4)
        return CEL_OK;
    if (image->plane.format == CEL_SRGB8_A8) {
        bool opaque = true;
        for (size_t i = 0; opaque && i < pixel_count(image); i++)
            opaque = ((const uint8_t *)image->plane.data)[i * 4 + 3] == 255;
        if (opaque)
            return CEL_OK;
        TRY(linearize(image, error));
    }
    float *pixel = image->plane.data;
    for (size_t i = 0; i < pixel_count(image); i++, pixel += 4)
        for (int c = 0; c < 3; c++)
            pixel[c] *= pixel[3];
    return CEL_OK;
}

cel_status image_keep(Image *image, cel_error *error) {
    void *decoded = image->decoded;
    if (!decoded)
        return CEL_OK;
    image->decoded = NULL;
    size_t size = pixel_count(image) * cel_format_size(image->plane.format);
    TRY(block_adopt(image->block, decoded, size, image->pin_for, error));
    image->plane.data = image->block->data;
    return CEL_OK;
}
