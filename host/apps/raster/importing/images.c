#include "raster/importing/images.h"

#include "raster/importing/paths.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_IMAGE_SIZE = 16384 };

// Returns what is wrong, or NULL.
static const char *decode(Scene *scene, Image *image, const void *bytes, size_t size) {
    int channels = 0;
    if (size > INT32_MAX ||
        !stbi_info_from_memory(bytes, (int)size, &image->width, &image->height, &channels))
        return "it is not a PNG, JPEG, TGA or BMP";
    if (abs(image->width) > MAX_IMAGE_SIZE || abs(image->height) > MAX_IMAGE_SIZE)
        return "it is over 16384 pixels across";
    stbi_uc *pixels =
        stbi_load_from_memory(bytes, (int)size, &image->width, &image->height, &channels, 4);
    size_t count = pixels ? (size_t)image->width * (size_t)image->height : 0;
    if (count > 0 && (image->pixels = scene_alloc(scene, count, 4)))
        memcpy(image->pixels, pixels, count * 4);
    stbi_image_free(pixels);
    if (count == 0)
        return "it is damaged";
    return image->pixels ? NULL : "out of memory";
}

static void warn(Scene *scene, const Image *image, const char *fault) {
    scene_warn(scene, "drawn without the texture '%.200s': %s", image->source, fault);
}

void image_decode(Scene *scene, Image *image, const void *bytes, size_t size) {
    const char *fault = decode(scene, image, bytes, size);
    if (fault)
        warn(scene, image, fault);
}

void image_read_linked(Scene *scene, Image *image) {
    char *bytes = NULL;
    size_t size = 0;
    if (path_read_linked(scene, image->source, &bytes, &size))
        image_decode(scene, image, bytes, size);
    else
        warn(scene, image, "there is no such file; put it beside the model");
    free(bytes);
}
