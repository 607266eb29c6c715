#include "files/images/exr_zip.h"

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

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint16_t Pairs __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

// Adds to each byte all those an even number of places before it, in three doubling steps.
static Bytes running_sums(Bytes sums) {
    sums += (Bytes)((Halves)sums << 16);
    sums += (Bytes)((Halves)sums << 32);
    Halves carried = (Halves){0, ((Halves)sums)[0]} >> 48;
    carried |= carried << 16;
    return sums + (Bytes)(carried | carried << 32);
}

void zip_read(ZipCursor *cursor, char *restrict bytes, size_t size) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "EXR's bytes are used as they are");
    const uint8_t *even = cursor->even, *odd = cursor->odd;
    if (!odd) {
        memcpy(bytes, even, size);
        cursor->even += size;
        return;
    }
    for (size_t i = 0; i < size / 2; i++) {
        bytes[2 * i] = (char)(even[i] + BIAS);
        bytes[2 * i + 1] = (char)(odd[i] + BIAS);
    }
    Bytes last = (Bytes)((Pairs){0} + (uint16_t)(cursor->last_even | cursor->last_odd << 8));
    for (size_t i = 0; i < size; i += sizeof(Bytes)) {
        Bytes sums;
        memcpy(&sums, bytes + i, sizeof sums);
        sums = running_sums(sums);
        Bytes values = sums + last;
        memcpy(bytes + i, &values, sizeof values);
        last += (Bytes)((Pairs){0} + ((Pairs)sums)[7]);
    }
    *cursor = (ZipCursor){even + size / 2, odd + size / 2, (uint8_t)bytes[size - 2],
                          (uint8_t)bytes[size - 1]};
}

size_t zip_pack(struct libdeflate_compressor *deflater, const char *restrict pixels, size_t size,
                char *restrict scratch, char *stored) {
    size_t half = size / 2;
    scratch[0] = pixels[0];
    scratch[half] = (char)(pixels[1] - pixels[size - 2] + BIAS);
    for (size_t i = 1; i < half; i++) {
        scratch[i] = (char)(pixels[2 * i] - pixels[2 * i - 2] + BIAS);
        scratch[half + i] = (char)(pixels[2 * i + 1] - pixels[2 * i - 1] + BIAS);
    }
    size_t packed = libdeflate_zlib_compress(deflater, scratch, size, stored, size - 1);
    if (!packed) // a chunk that would not shrink is stored plain
        memcpy(stored, pixels, size);
    return packed ? packed : size;
}
