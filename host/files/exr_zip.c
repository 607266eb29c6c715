#include "files/exr_zip.h"

#include <libdeflate.h>
#include <string.h>

// Each byte is the one before, plus its stored difference, plus this.
enum { BIAS = 128 };

static uint8_t advance(uint8_t last, const uint8_t *differences, size_t count) {
    for (size_t i = 0; i < count; i++)
        last = (uint8_t)(last + differences[i]);
    return (uint8_t)(last + count * BIAS);
}

bool zip_open(ZipCursor *cursor, struct libdeflate_decompressor *inflater, const char *stored,
              size_t stored_size, char *scratch, size_t size) {
    if (stored_size == size) {
        *cursor = (ZipCursor){.even = (const uint8_t *)stored};
        return true;
    }
    if (libdeflate_zlib_decompress(inflater, stored, stored_size, scratch, size, NULL) != 0)
        return false;
    const uint8_t *even = (const uint8_t *)scratch;
    *cursor = (ZipCursor){even, even + size / 2, BIAS, advance(BIAS, even, size / 2)};
    return true;
}

void zip_skip(ZipCursor *cursor, size_t size) {
    if (!cursor->odd) {
        cursor->even += size;
        return;
    }
    cursor->last_even = advance(cursor->last_even, cursor->even, size / 2);
    cursor->last_odd = advance(cursor->last_odd, cursor->odd, size / 2);
    cursor->even += size / 2;
    cursor->odd += size / 2;
}

// The next four bytes, in the low halves of 16-bit lanes: one product forms their running sums.
static uint64_t sum_four(const uint8_t *differences, uint8_t *last) {
    const uint64_t ones = 0x0001000100010001U, low_bytes = 0x00ff00ff00ff00ffU;
    uint32_t packed;
    memcpy(&packed, differences, sizeof packed);
    uint64_t lanes = packed ^ 0x80808080U;
    lanes = (lanes | lanes << 16) & 0x0000ffff0000ffffU;
    lanes = (lanes | lanes << 8) & low_bytes;
    uint64_t sums = lanes * ones;
    uint64_t bytes = (sums + *last * ones) & low_bytes;
    *last = (uint8_t)(*last + (sums >> 48));
    return bytes;
}

void zip_read(ZipCursor *cursor, char *bytes, size_t size) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "EXR's bytes are used as they are");
    ZipCursor at = *cursor;
    if (!at.odd) {
        memcpy(bytes, at.even, size);
        cursor->even += size;
        return;
    }
    for (; size >= 8; size -= 8, bytes += 8, at.even += 4, at.odd += 4) {
        uint64_t eight = sum_four(at.even, &at.last_even) | sum_four(at.odd, &at.last_odd) << 8;
        memcpy(bytes, &eight, sizeof eight);
    }
    for (; size; size -= 2) {
        *bytes++ = (char)(at.last_even = advance(at.last_even, at.even++, 1));
        *bytes++ = (char)(at.last_odd = advance(at.last_odd, at.odd++, 1));
    }
    *cursor = at;
}
