#include "pixels.h"

#include <math.h>
#include <string.h>

typedef enum { UNSIGNED, SIGNED, SMALL_FLOAT, SINGLE_FLOAT } Coding;

// Where and how one channel is stored: `bits` bits from bit `shift` of a word of `bytes` bytes.
typedef struct {
    size_t bytes;
    int shift, bits;
    Coding coding;
    bool normalized;
} Field;

static Field field_of(cel_format format, int channel) {
    switch (CEL_FORMAT_COMPONENT(format)) {
    case CEL_UNORM8:
    case CEL_SRGB8:
        return (Field){1, 0, 8, UNSIGNED, true};
    case CEL_SNORM8:
        return (Field){1, 0, 8, SIGNED, true};
    case CEL_UINT8:
        return (Field){1, 0, 8, UNSIGNED, false};
    case CEL_UNORM16:
        return (Field){2, 0, 16, UNSIGNED, true};
    case CEL_SNORM16:
        return (Field){2, 0, 16, SIGNED, true};
    case CEL_UINT16:
        return (Field){2, 0, 16, UNSIGNED, false};
    case CEL_HALF:
        return (Field){2, 0, 16, SMALL_FLOAT, false};
    case CEL_UINT32:
        return (Field){4, 0, 32, UNSIGNED, false};
    case CEL_PACKED_RGB10A2:
        return (Field){4, 10 * channel, channel < 3 ? 10 : 2, UNSIGNED, true};
    case CEL_PACKED_RG11B10F:
        return (Field){4, 11 * channel, channel < 2 ? 11 : 10, SMALL_FLOAT, false};
    case CEL_PACKED_DEPTH24:
        return (Field){4, 8, 24, UNSIGNED, true};
    default:
        return (Field){4, 0, 32, SINGLE_FLOAT, false};
    }
}

static uint32_t low_bits(int count) {
    return (uint32_t)((UINT64_C(1) << count) - 1);
}

static double largest_code(Field field) {
    return low_bits(field.coding == SIGNED ? field.bits - 1 : field.bits);
}

double texel_unit(cel_format format, int channel) {
    Field field = field_of(format, channel);
    return field.normalized ? largest_code(field) : 0;
}

// ---- Numbers ----

double texel_decode_srgb(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double texel_encode_srgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

// Half floats and the 11- and 10-bit floats all have five bits of exponent; only halves a sign.
static int fraction_bits(int bits) {
    return bits == 16 ? 10 : bits - 5;
}

static double small_float_value(uint32_t code, int bits) {
    int precision = fraction_bits(bits), exponent = (int)(code >> precision & 31);
    uint32_t fraction = code & low_bits(precision);
    double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                  : exponent == 0 ? ldexp(fraction, -14 - precision)
                                  : ldexp(fraction + (1U << precision), exponent - 15 - precision);
    return code >> 15 ? -size : size;
}

static uint32_t small_float_code(double value, int bits) {
    int precision = fraction_bits(bits);
    uint32_t infinity = 31U << precision, sign = value < 0 ? 0x8000 : 0;
    if (isnan(value))
        return infinity | 1U << (precision - 1);
    if (sign && bits != 16)
        return 0;
    double size = fmin(fabs(value), 65536);
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    // The leading one of a normal number carries into the exponent, as does rounding up.
    uint32_t significand = (uint32_t)nearbyint(ldexp(size, precision - exponent));
    return sign | (((uint32_t)(exponent + 14) << precision) + significand);
}

typedef union {
    uint32_t code;
    float value;
} FloatBits;

static double decode(Field field, uint32_t code) {
    double largest = largest_code(field);
    switch (field.coding) {
    case SINGLE_FLOAT:
        return (FloatBits){.code = code}.value;
    case SMALL_FLOAT:
        return small_float_value(code, field.bits);
    case SIGNED:
        return fmax((code > largest ? code - 2 * (largest + 1) : code) / largest, -1);
    default:
        return field.normalized ? code / largest : code;
    }
}

static uint32_t encode(Field field, double value) {
    if (field.coding == SINGLE_FLOAT)
        return (FloatBits){.value = (float)value}.code;
    if (field.coding == SMALL_FLOAT)
        return small_float_code(value, field.bits);
    double largest = largest_code(field), smallest = field.coding == SIGNED ? -largest : 0;
    double scaled = isnan(value) ? 0 : value * (field.normalized ? largest : 1);
    return (uint32_t)llround(fmin(fmax(scaled, smallest), largest)) & low_bits(field.bits);
}

// ---- Addresses ----

static size_t words_in_pixel(cel_format format) {
    bool packed = CEL_FORMAT_COMPONENT(format) >= CEL_PACKED_RGB10A2;
    return packed ? 1 : (size_t)CEL_FORMAT_CHANNELS(format);
}

typedef struct {
    size_t pixel, row, word; // bytes from one to the next
} Strides;

static Strides strides_of(const cel_frame *frame, const cel_plane *plane) {
    size_t word = field_of(plane->format, 0).bytes;
    size_t pixel = plane->channel_pitch ? word : word * words_in_pixel(plane->format);
    return (Strides){.pixel = pixel,
                     .row = plane->pitch ? plane->pitch : pixel * (size_t)frame->width,
                     .word = plane->channel_pitch ? plane->channel_pitch : word};
}

size_t texel_plane_bytes(const cel_frame *frame, const cel_plane *plane) {
    return plane->offset + strides_of(frame, plane).row * (size_t)frame->height +
           plane->channel_pitch * (words_in_pixel(plane->format) - 1);
}

static size_t clamped(int coordinate, int size) {
    return (size_t)(coordinate < 0 ? 0 : coordinate >= size ? size - 1 : coordinate);
}

static uint8_t *address_of(const cel_frame *frame, const cel_plane *plane, int x, int y,
                           int channel) {
    Strides strides = strides_of(frame, plane);
    int row = plane->origin == CEL_ORIGIN_BOTTOM ? frame->height - 1 - y : y;
    size_t word = words_in_pixel(plane->format) > 1 ? (size_t)channel : 0;
    return (uint8_t *)plane->data + plane->offset + clamped(row, frame->height) * strides.row +
           clamped(x, frame->width) * strides.pixel + word * strides.word;
}

// Words are little-endian, as on every OpenCL device.
static uint32_t load_word(const uint8_t *address, size_t bytes) {
    uint32_t word = 0;
    for (size_t i = 0; i < bytes; i++)
        word |= (uint32_t)address[i] << 8 * i;
    return word;
}

static bool is_srgb(cel_format format, int channel) {
    return CEL_FORMAT_COMPONENT(format) == CEL_SRGB8 && channel < 3;
}

Texel texel_read(const cel_frame *frame, const cel_plane *plane, int x, int y) {
    Texel texel = {{0, 0, 0, 1}};
    for (int c = 0; c < CEL_FORMAT_CHANNELS(plane->format); c++) {
        Field field = field_of(plane->format, c);
        uint32_t word = load_word(address_of(frame, plane, x, y, c), field.bytes);
        double value = decode(field, word >> field.shift & low_bits(field.bits));
        texel.channel[c] = is_srgb(plane->format, c) ? texel_decode_srgb(value) : value;
    }
    return texel;
}

void texel_write(const cel_frame *frame, const cel_plane *plane, int x, int y, Texel texel) {
    for (int c = 0; c < CEL_FORMAT_CHANNELS(plane->format); c++) {
        Field field = field_of(plane->format, c);
        uint8_t *address = address_of(frame, plane, x, y, c);
        double value = texel.channel[c];
        uint32_t code = encode(field, is_srgb(plane->format, c) ? texel_encode_srgb(value) : value);
        uint32_t others = load_word(address, field.bytes) & ~(low_bits(field.bits) << field.shift);
        uint32_t word = others | code << field.shift;
        memcpy(address, &word, field.bytes);
    }
}
