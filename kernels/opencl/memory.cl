// Moving the components of LANES pixels between memory and lanes of bits. Sizes, counts and
// channels are constants at every call, so each function folds to one of its cases.

// Where a plane's rows are: in bytes for a buffer, in rows for an image. The pitch is negative if
// the plane starts at the bottom.
typedef struct {
    long top, pitch, channel_pitch;
} Rows;

typedef struct {
    __global uchar *top_row;
    long pitch, channel_pitch;
} Buffer;

INLINE Buffer buffer_of(__global const uchar *start, Rows rows) {
    Buffer buffer = {(__global uchar *)start + rows.top, rows.pitch, rows.channel_pitch};
    return buffer;
}

// No struct may have a `bool`. For one, NVIDIA's driver keeps it, and all that it points to, in
// memory instead of registers, which makes a kernel 15 times as slow.

// The pixels from (x, y) on. Only `near_side` can some of them lie beyond the frame.
typedef struct {
    Column x;
    int y, width, near_side;
} Place;

// How a buffer holds its pixels: `count` components of `size` bytes each.
typedef struct {
    int size, count, planar, aligned, long_offsets;
} Packing;

INLINE Packing packing(int size, int count, int planar, int aligned, int long_offsets) {
    Packing p = {size, count, planar, aligned, long_offsets};
    return p;
}

// If its channels lie apart, those of each row follow one another.
INLINE Rows intermediate_rows(int width, int alignment, int size, int channels) {
    int bytes = (width + alignment - 1) / alignment * alignment * size;
    Rows rows = {0, bytes * channels, bytes};
    return rows;
}

// For `unit` a power of two up to 16 that divides `bytes`.
INLINE int in_units(long bytes, int unit) {
    return (int)bytes >> ((unit > 1) + (unit > 2) + (unit > 4) + (unit > 8));
}

// A GPU has no 64-bit arithmetic, but adds a scaled 32-bit index to an address in one instruction.
INLINE __global uchar *address_of(Buffer buffer, Packing p, Column x, int y, int channel) {
    int step = p.planar ? p.size : p.size * p.count, unit = p.aligned ? step : p.size;
    if (p.long_offsets)
        return buffer.top_row + y * buffer.pitch + (long)x * step +
               channel * (p.planar ? buffer.channel_pitch : p.size);
    int index = y * in_units(buffer.pitch, unit) + (int)x * (step / unit);
    if (p.planar)
        index += channel * in_units(buffer.channel_pitch, unit);
    return buffer.top_row + (long)index * unit + (p.planar ? 0 : channel * p.size);
}

INLINE Place place_at(Column x, int y, int width, int near_side) {
    Place at = {x, y, width, near_side};
    return at;
}

INLINE Place moved(Place at, int dx, int dy, int radius_x, int radius_y) {
    at.x += clamp_int(dx, -radius_x, radius_x);
    at.y += clamp_int(dy, -radius_y, radius_y);
    return at;
}

// The nearest place with at least one lane inside the frame.
INLINE Place within(Place at, int height) {
    if (at.near_side)
        at.x = clamp_int(at.x, 1 - LANES, at.width - 1);
    at.y = clamp_int(at.y, 0, height - 1);
    return at;
}

INLINE bool crosses_side(Place at) {
    return LANES > 1 && at.near_side && __builtin_expect(at.x < 0 || at.x + LANES > at.width, 0);
}

INLINE ulane load_strided(__global const uchar *first, int size, int stride) {
    uint values[LANES];
    UNROLL for (int i = 0; i < LANES; i++) {
        values[i] = size == 1   ? first[i * stride]
                    : size == 2 ? ((__global const ushort *)first)[i * stride]
                                : ((__global const uint *)first)[i * stride];
    }
    return load_lanes(__private, uint, values);
}

// How many 32-bit words a pixel is moved as, or 0 if it is moved a component at a time.
INLINE int words_of(Packing p) {
    return p.aligned ? p.size * p.count / 4 : 0;
}

// One word or one component of each pixel. Near a side it loads the nearest lanes that are all
// inside the frame, which is never narrower than LANES, and moves them over.
INLINE ulane load_part(Buffer buffer, Packing p, Place at, int part) {
    Column x = at.near_side ? clamp_int(at.x, 0, at.width - LANES) : at.x;
    int stride = p.planar ? 1 : p.count;
    __global const uchar *own = address_of(buffer, p, x, at.y, words_of(p) ? 0 : part);
    ulane bits;
    if (words_of(p))
        bits = load_word((__global const uint *)own, words_of(p), part);
    else if (stride > 1)
        bits = load_strided(own, p.size, stride);
    else if (p.size == 1)
        bits = converted(uint, load_lanes(__global, uchar, own));
    else if (p.size == 2)
        bits = converted(uint, load_lanes(__global, ushort, (__global const ushort *)own));
    else
        bits = load_lanes(__global, uint, (__global const uint *)own);
    return at.near_side ? extend_sides(bits, at.x, x, at.width) : bits;
}

INLINE ulane component_in(ulane word, int byte, int size) {
    return (word >> (byte % 4 * 8)) & (0xffffffffu >> (32 - 8 * size));
}

INLINE ulane load_component(Buffer buffer, Packing p, Place at, int channel) {
    if (!words_of(p))
        return load_part(buffer, p, at, channel);
    int byte = channel * p.size;
    return component_in(load_part(buffer, p, at, byte / 4), byte, p.size);
}

// The bits in which the first `channels` of two places differ, found without decoding them.
INLINE ulane differing_bits(Buffer buffer, Packing p, int channels, Place a, Place b) {
    int parts = words_of(p) ? (channels * p.size + 3) / 4 : channels;
    ulane bits = 0;
    UNROLL for (int i = 0; i < parts; i++) bits |=
        load_part(buffer, p, a, i) ^ load_part(buffer, p, b, i);
    return bits;
}

RARE void store_each(__global uchar *first, int size, int stride, int count, ulane bits) {
    uint values[LANES];
    store_lanes(__private, uint, bits, values);
    for (int i = 0; i < count; i++)
        if (size == 1)
            first[i * stride] = (uchar)values[i];
        else if (size == 2)
            ((__global ushort *)first)[i * stride] = (ushort)values[i];
        else
            ((__global uint *)first)[i * stride] = values[i];
}

INLINE void store_component(Buffer buffer, Packing p, Place at, int channel, ulane bits) {
    int stride = p.planar ? 1 : p.count;
    __global uchar *first = address_of(buffer, p, at.x, at.y, channel);
    if (LANES > 1 && (stride > 1 || crosses_side(at)))
        store_each(first, p.size, stride, clamp_int(at.width - at.x, 0, LANES), bits);
    else if (p.size == 1)
        store_lanes(__global, uchar, converted(uchar, bits), first);
    else if (p.size == 2)
        store_lanes(__global, ushort, converted(ushort, bits), (__global ushort *)first);
    else
        store_lanes(__global, uint, bits, (__global uint *)first);
}

// From a pixel's first two components to its first two words.
INLINE void join_components(Packing p, ulane *a, ulane *b, ulane c, ulane d) {
    if (p.size == 1)
        *a |= *b << 8 | c << 16 | d << 24;
    if (p.size == 2) {
        *a |= *b << 16;
        *b = c | d << 16;
    }
}

INLINE void store_components(Buffer buffer, Packing p, Place at, ulane a, ulane b, ulane c,
                             ulane d) {
    int words = words_of(p);
    if (words && !crosses_side(at)) {
        join_components(p, &a, &b, c, d);
        store_words((__global uint *)address_of(buffer, p, at.x, at.y, 0), words, a, b, c, d);
        return;
    }
    UNROLL for (int channel = 0; channel < p.count; channel++) {
        ulane bits = channel == 0 ? a : channel == 1 ? b : channel == 2 ? c : d;
        store_component(buffer, p, at, channel, bits);
    }
}

// ---- Local tiles, with the channels of a cell `apart` ----

#define TILE_FUNCTIONS(type, one, cells, channels, get, c0, c1, c2, c3)                            \
    INLINE type read_tile_##type(__local const cells *cell, int apart) {                           \
        one c[4];                                                                                  \
        UNROLL for (int i = 0; i < channels; i++) c[i] =                                           \
            load_lanes(__local, cells, cell + i * apart);                                          \
        return get;                                                                                \
    }                                                                                              \
    INLINE void write_tile_##type(__local cells *cell, int apart, type v) {                        \
        one c[4] = {c0, c1, c2, c3};                                                               \
        UNROLL for (int i = 0; i < channels; i++)                                                  \
            store_lanes(__local, cells, c[i], cell + i * apart);                                   \
    }                                                                                              \
    INLINE ulane set_bits_##type(type v) {                                                         \
        return as_ulane(c0) | as_ulane(c1) | as_ulane(c2) | as_ulane(c3);                          \
    }
#define TILES_OF(one, vec, make, cells)                                                            \
    TILE_FUNCTIONS(one, one, cells, 1, c[0], v, v, v, v)                                           \
    TILE_FUNCTIONS(vec##2, one, cells, 2, make##2(c[0], c[1]), v.x, v.y, v.y, v.y)                 \
    TILE_FUNCTIONS(vec##3, one, cells, 3, make##3(c[0], c[1], c[2]), v.x, v.y, v.z, v.z)           \
    TILE_FUNCTIONS(vec##4, one, cells, 4, make##4(c[0], c[1], c[2], c[3]), v.x, v.y, v.z, v.w)
TILES_OF(lane, vec, make, float)
TILES_OF(ilane, ivec, imake, int)
