// LUTs and images as values.
#include "base/decoder.h"
#include "base/file.h"
#include "base/srgb.h"
#include "style/ramp.h"
#include "style/source.h"
#include "style/value.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_IMAGE_BYTES = 256 << 20, MAX_IMAGE_SIDE = 65536, MAX_IMAGE_TEXELS = 4096 * 4096 };

static void convert_texels(const void *pixels, bool is_hdr, bool is_srgb, ParamImage *image) {
    size_t count = (size_t)image->width * (size_t)image->height * 3;
    for (size_t i = 0; i < count; i++) {
        if (is_hdr) {
            image->texels[i] = fminf(((const float *)pixels)[i], MAX_MAGNITUDE);
        } else {
            double stored = ((const uint16_t *)pixels)[i] / 65535.0;
            image->texels[i] = (float)(is_srgb ? srgb_to_linear(stored) : stored);
        }
    }
}

static cel_status decode(Span file, const char *label, bool is_lut, ParamImage *image,
                         cel_error *error) {
    ImageHeader header;
    if (!decoder_header(file.start, file.length, &header))
        return FAIL(error, CEL_ERROR_FILE, "%s is not a PNG, JPEG, HDR, TGA or BMP image", label);
    if (header.width > MAX_IMAGE_SIDE || header.height > MAX_IMAGE_TEXELS / header.width)
        return FAIL(error, CEL_ERROR_LIMIT, "%s is %dx%d; scale it to 4096x4096 or less", label,
                    header.width, header.height);
    void *pixels = decoder_pixels(file.start, file.length, &header);
    if (!pixels)
        return FAIL(error, CEL_ERROR_FILE, "%s is damaged or cut short", label);
    *image = (ParamImage){.width = header.width, .height = header.height};
    image->texels = malloc((size_t)image->width * (size_t)image->height * 3 * sizeof(float));
    if (image->texels)
        convert_texels(pixels, header.is_hdr, !is_lut, image);
    free(pixels);
    if (!image->texels)
        return FAIL_MEMORY(error);
    return is_lut ? ramp_from_image(image, label, error) : CEL_OK;
}

static cel_status load_file(Span written, const char *anchor, bool is_lut, ParamValue *value,
                            cel_error *error) {
    cel_status status = path_resolve(written, anchor, &value->text, error);
    if (status == CEL_ERROR_FILE && is_lut && path_stem(written).length == written.length) {
        shelf_refuse(&lut_shelf, written, error);
        return CEL_ERROR_STYLE;
    }
    TRY(status);
    char *data = NULL;
    size_t size = 0;
    TRY(file_read(value->text, MAX_IMAGE_BYTES, &data, &size, error));
    status = decode((Span){data, size}, value->text, is_lut, &value->image, error);
    free(data);
    return status;
}

static cel_status load_builtin(const EmbeddedFile *file, ParamValue *value, cel_error *error) {
    value->text = span_copy(file ? shelf_name(&lut_shelf, file->path) : span_of("none"));
    if (!value->text)
        return FAIL_MEMORY(error);
    return file ? decode((Span){file->data, file->size}, file->path, true, &value->image, error)
                : CEL_OK;
}

cel_status value_load_image(const Param *param, Span text, const char *anchor, ParamValue *value,
                            cel_error *error) {
    *value = (ParamValue){0};
    text = span_unquote(span_trim(text));
    if (text.length == 0)
        return FAIL(error, CEL_ERROR_STYLE, "%s takes %s", param->key,
                    param_types[param->type].expected);
    bool is_lut = param->type == CEL_PARAM_LUT;
    const EmbeddedFile *builtin = is_lut ? shelf_find(&lut_shelf, text) : NULL;
    cel_status status = builtin || span_is(text, "none")
                            ? load_builtin(builtin, value, error)
                            : load_file(text, anchor, is_lut, value, error);
    if (status != CEL_OK) {
        value_free(value);
        error_set(error, status, "%s: %s", param->key, error ? error->message : "");
    }
    return status;
}
