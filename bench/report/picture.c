// Pictures go into the page itself, as PNG in data URLs.
#include "bench/report/page.h"

#include <stb_image_write.h>

#include <stdlib.h>

enum { LONGEST_SIDE = 960 };

static int divide_up(int size, int factor) {
    return (size + factor - 1) / factor;
}

// The mean of the square of `factor` pixels at (left, top), as far as it lies in the picture.
static uint8_t mean_of_square(const ReportPicture *picture, int left, int top, int factor,
                              int channel) {
    int sum = 0, count = 0;
    for (int y = top; y < top + factor && y < picture->height; y++)
        for (int x = left; x < left + factor && x < picture->width; x++, count++)
            sum +=
                picture
                    ->rgba[4 * ((size_t)y * (size_t)picture->width + (size_t)x) + (size_t)channel];
    return (uint8_t)(count ? (sum + count / 2) / count : 0);
}

static void put_base64(void *user, void *data, int size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Page *page = user;
    const uint8_t *bytes = data;
    for (int at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (int i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (int i = 0; i < 4; i++)
            text_append(&page->html, at + i <= size ? &digits[group >> (18 - 6 * i) & 63] : "=", 1);
    }
}

static cel_status put_picture(Page *page, const ReportPicture *picture, cel_error *error) {
    int longest = picture->width > picture->height ? picture->width : picture->height;
    int factor = divide_up(longest, LONGEST_SIDE);
    int width = divide_up(picture->width, factor), height = divide_up(picture->height, factor);
    uint8_t *small = malloc((size_t)width * (size_t)height * 4), *next = small;
    if (!small)
        return FAIL_MEMORY(error);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int c = 0; c < 4; c++)
                *next++ = mean_of_square(picture, x * factor, y * factor, factor, c);

    put_between(page, "<figure><img alt=\"", picture->caption, "\" src=\"data:image/png;base64,");
    // It hands over the whole file in one call.
    int written = stbi_write_png_to_func(put_base64, page, width, height, 4, small, 0);
    put_between(page, "\"><figcaption>", picture->caption, "</figcaption></figure>\n");
    free(small);
    return written ? CEL_OK : FAIL_MEMORY(error);
}

cel_status put_pictures(Page *page, const ReportPicture *pictures, int count, cel_error *error) {
    put(page, "<div class=pictures>\n");
    for (int i = 0; i < count; i++)
        TRY(put_picture(page, &pictures[i], error));
    put(page, "</div>\n");
    return CEL_OK;
}
