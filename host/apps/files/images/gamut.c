#include "files/images/gamut.h"

#include "files/images/pixels.h"

#include <cglm/cglm.h>
#include <stdlib.h>

static float *parts_at(const GamutLoss *loss, int x, int y) {
    return loss->parts + 3 * ((size_t)y * (size_t)loss->width + (size_t)x);
}

cel_status gamut_set_aside(const cel_plane *color, int width, int height, GamutLoss *loss,
                           cel_error *error) {
    *loss = (GamutLoss){NULL, width, height};
    for (int y = 0; y < height && CEL_FORMAT_CHANNELS(color->format) >= 3; y++)
        for (int x = 0; x < width; x++) {
            vec3 rgb;
            for (int c = 0; c < 3; c++)
                rgb[c] = pixel_value(color, width, height, x, y, c);
            if (!(glm_vec3_min(rgb) < 0 && glm_vec3_max(rgb) > 0))
                continue;
            if (!loss->parts && !(loss->parts = calloc((size_t)width * (size_t)height, sizeof rgb)))
                return FAIL_MEMORY(error);
            for (int c = 0; c < 3; c++)
                parts_at(loss, x, y)[c] = glm_clamp(rgb[c] / glm_vec3_max(rgb), -1, 0);
        }
    return CEL_OK;
}

void gamut_give_back(const GamutLoss *loss, const cel_plane *picture, int width, int height) {
    // Only a channel that is still about zero gets it, so ink and paper keep their own colours.
    const float about_zero = 0.1F;
    for (int y = 0; loss->parts && y < height; y++)
        for (int x = 0; x < width; x++) {
            float *rgb = (void *)pixel_address(picture, width, height, x, y, 0);
            const float *parts = parts_at(loss, x * loss->width / width, y * loss->height / height);
            float largest = glm_vec3_max(rgb);
            for (int c = 0; c < 3; c++)
                if (parts[c] < 0 && rgb[c] >= 0)
                    rgb[c] += parts[c] * fmaxf(largest - rgb[c] / about_zero, 0);
        }
}
