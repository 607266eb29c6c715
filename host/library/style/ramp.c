#include "style/ramp.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// An image read as rows or as columns. Steps are in texels.
typedef struct {
    const float *texels;
    int count, length;
    size_t line_step, step;
} Lines;

static const float *texel(Lines lines, int line, int at) {
    return lines.texels + 3 * ((size_t)line * lines.line_step + (size_t)at * lines.step);
}

static float brightness(const float *rgb) {
    return rgb[0] + rgb[1] + rgb[2];
}

// How far, on average, a value is from its like in the middle line.
static double disagreement(Lines lines) {
    double sum = 0;
    for (int line = 0; line < lines.count; line++)
        for (int at = 0; at < lines.length; at++)
            for (int c = 0; c < 3; c++)
                sum += fabsf(texel(lines, line, at)[c] - texel(lines, lines.count / 2, at)[c]);
    return sum / (3.0 * lines.count * lines.length);
}

// A sheet of several ramps: each row is flat, or brightens with no great setback.
static bool all_brighten(Lines rows) {
    for (int row = 0; row < rows.count; row++) {
        float start = brightness(texel(rows, row, 0)), peak = start, setback = 0;
        for (int x = 1; x < rows.length; x++) {
            peak = fmaxf(peak, brightness(texel(rows, row, x)));
            setback = fmaxf(setback, peak - brightness(texel(rows, row, x)));
        }
        if (setback > 0.25F * (peak - start) + 0.03F)
            return false;
    }
    return true;
}

cel_status ramp_from_image(ParamImage *image, const char *label, cel_error *error) {
    const double noise = 0.004, clearly = 4; // a level of 8 bits; a factor
    Lines rows = {image->texels, image->height, image->width, (size_t)image->width, 1};
    Lines columns = {image->texels, image->width, image->height, 1, (size_t)image->width};
    double among_rows = disagreement(rows), among_columns = disagreement(columns);
    bool vertical = among_rows > clearly * among_columns;
    if (!vertical && among_rows > noise && among_columns < clearly * among_rows &&
        !all_brighten(rows))
        return FAIL(error, CEL_ERROR_FILE,
                    "%s is no ramp: it should change only from left to right, or only from top to "
                    "bottom",
                    label);
    Lines lines = vertical ? columns : rows;
    int line = vertical ? lines.count / 2 : 0, last = lines.length - 1;
    bool reversed =
        vertical && brightness(texel(lines, line, 0)) > brightness(texel(lines, line, last));
    float *ramp = malloc((size_t)lines.length * 3 * sizeof *ramp);
    if (!ramp)
        return FAIL_MEMORY(error);
    for (int at = 0; at <= last; at++)
        memcpy(ramp + 3 * (size_t)at, texel(lines, line, reversed ? last - at : at),
               3 * sizeof *ramp);
    free(image->texels);
    *image = (ParamImage){lines.length, 1, ramp};
    return CEL_OK;
}
