#include "compare.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

// Rounded intermediates move values a little.
enum { ROUNDING_DIFFERENCE = 2 };

cel_status reference_render(const cel_frame *frame, const ClassicParams *params,
                            ReferencePicture *picture, cel_error *error) {
    *picture = (ReferencePicture){.width = frame->width, .height = frame->height};
    TRY(classic_covers(frame, error));
    size_t count = (size_t)frame->width * (size_t)frame->height;
    picture->rgba = malloc(count * 4);
    picture->alternative = malloc(count * 4);
    picture->borderline = malloc(count * sizeof(bool));
    if (!picture->rgba || !picture->alternative || !picture->borderline) {
        reference_free(picture);
        return FAIL_MEMORY(error);
    }
    ClassicParams chosen = params ? *params : classic_defaults();
    size_t index = 0;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++, index++) {
            ClassicPixel pixel = classic_pixel(frame, &chosen, x, y);
            memcpy(picture->rgba + 4 * index, pixel.display, 4);
            memcpy(picture->alternative + 4 * index, pixel.alternative, 4);
            picture->borderline[index] = pixel.borderline;
        }
    return CEL_OK;
}

void reference_free(ReferencePicture *picture) {
    free(picture->rgba);
    free(picture->alternative);
    free(picture->borderline);
    *picture = (ReferencePicture){0};
}

int pixel_difference(const uint8_t *a, const uint8_t *b) {
    int largest = 0;
    for (int c = 0; c < 4; c++)
        if (abs(a[c] - b[c]) > largest)
            largest = abs(a[c] - b[c]);
    return largest;
}

static int difference_at(const ReferencePicture *picture, const uint8_t *rgba, size_t index) {
    int first = pixel_difference(picture->rgba + 4 * index, rgba + 4 * index);
    int second = pixel_difference(picture->alternative + 4 * index, rgba + 4 * index);
    return first < second ? first : second;
}

cel_status reference_compare(const ReferencePicture *picture, const uint8_t *rgba,
                             ReferenceComparison *comparison, cel_error *error) {
    size_t width = (size_t)picture->width, count = width * (size_t)picture->height;
    size_t borderline = 0, first = 0;
    ReferenceComparison found = {0};
    for (size_t i = 0; i < count; i++) {
        borderline += picture->borderline[i];
        int difference = picture->borderline[i] ? 0 : difference_at(picture, rgba, i);
        if (difference > found.largest_difference)
            found.largest_difference = difference;
        if (difference > 1 && found.wrong++ == 0)
            first = i;
    }
    found.borderline_share = (double)borderline / (double)count;
    if (comparison)
        *comparison = found;

    const uint8_t *got = rgba + 4 * first, *wanted = picture->rgba + 4 * first;
    if (found.wrong)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "%zu pixels differ from the reference, by up to %d/255; the first, at %zu,%zu, "
                    "is %d %d %d %d and should be %d %d %d %d",
                    found.wrong, found.largest_difference, first % width, first / width, got[0],
                    got[1], got[2], got[3], wanted[0], wanted[1], wanted[2], wanted[3]);
    if (found.borderline_share > REFERENCE_MAX_BORDERLINE_SHARE)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "%.0f%% of the pixels sit on a threshold, too many to verify the picture",
                    100 * found.borderline_share);
    return CEL_OK;
}

cel_status picture_compare(const ReferencePicture *picture, const uint8_t *rgba, bool exact,
                           ReferenceComparison *comparison, cel_error *error) {
    if (picture->borderline)
        return reference_compare(picture, rgba, comparison, error);
    size_t pixels = (size_t)picture->width * (size_t)picture->height;
    *comparison = (ReferenceComparison){0};
    for (size_t i = 0; i < pixels; i++) {
        int difference = pixel_difference(picture->rgba + 4 * i, rgba + 4 * i);
        comparison->wrong += difference > (exact ? 0 : ROUNDING_DIFFERENCE);
        if (difference > comparison->largest_difference)
            comparison->largest_difference = difference;
    }
    if ((double)comparison->wrong <= (exact ? 0 : MAX_FLIPPED_SHARE * (double)pixels))
        return CEL_OK;
    return FAIL(error, CEL_ERROR_SCHEDULE,
                "%zu pixels differ from the reference picture, by up to %d/255", comparison->wrong,
                comparison->largest_difference);
}
