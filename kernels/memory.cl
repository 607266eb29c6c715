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

// The pixels from (x, y) on. Only `near_side` can some of them lie beyond the frame.
typedef struct {
    int x, y, width;
    bool near_side;
} Place;

// How a buffer holds its pixels: `count` components of `size` bytes each.
typedef struct {
    int size, count;
    bool planar, aligned;
} Packing;

INLINE Packing packing(int size, int count, bool planar, bool aligned) {
    Packing p = {size, count, planar, aligned};
    return p;
}

// An intermediate plane keeps the channels of each row together, one after another.
INLINE Rows planar_rows(int width, int alignment, int size, int channels) {
    long bytes = (width + alignment - 1) / alignment * alignment * size;
    Rows rows = {0, bytes * channels, bytes};
    return rows;
}

INLINE Place place_at(int x, int y, int width, bool near_side) {
    Place at = {x, y, width, near_side};
    return at;
}

INLINE Place moved(Place at, int dx, int dy, int radius_x, int radius_y) {
    at.x += dx < -radius_x ? -radius_x : dx > radius_x ? radius_x : dx;
    at.y += dy < -radius_y ? -radius_y : dy > radius_y ? radius_y : dy;
    return at;
}

// The nearest place with at least one lane inside the frame.
INLINE Place within(Place at, int height) {
    if (at.near_side)
        at.x = min(max(at.x, 1 - LANES), at.width - 1);
    at.y = min(max(at.y, 0), height - 1);
    return at;
}

INLINE bool crosses_side(Place at) {
    return LANES > 1 && at.near_side && __builtin_expect(at.x < 0 || at.x + LANES > at.width, 0);
}

// Any `stride` in components, one lane at a time, repeating the pixels at the sides.
#define LOAD_EACH(type)                                                                            \
    ulane load_each_##type(__global const uchar *row, int x, int width, int stride) {              \
        uint values[LANES];                                                                        \
        UNROLL for (int i = 0; i < LANES; i++) values[i] =                                         \
            ((__global const type *)row)[min(max(x + i, 0), width - 1) * stride];                  \
        return load_lanes(values);                                                                 \
    }
#if LANES == 1
INLINE LOAD_EACH(uchar)
INLINE LOAD_EACH(ushort)
INLINE LOAD_EACH(uint);
#else
RARE LOAD_EACH(uchar)
RARE LOAD_EACH(ushort)
RARE LOAD_EACH(uint);
#endif

#if LANES > 1
// Every second word of two lanes.
INLINE ulane alternate(ulane a, ulane b, int phase) {
    return phase ? (ulane)(a.odd, b.odd) : (ulane)(a.even, b.even);
}

// The first or second half of a and b, taking turns.
INLINE ulane weave(ulane a, ulane b, int second) {
    ulane woven;
    woven.even = second ? a.hi : a.lo;
    woven.odd = second ? b.hi : b.lo;
    return woven;
}
#endif

// Word `index` of pixels of 1, 2 or 4 words.
INLINE ulane load_word(__global const uint *p, int words, int index) {
    if (words == 1)
        return load_lanes(p);
#if LANES == 1
    // One wide load, which the reads of the other words share.
    uint4 all = words == 2 ? (*(__global const uint2 *)p).xyxy : *(__global const uint4 *)p;
    return index == 0 ? all.x : index == 1 ? all.y : index == 2 ? all.z : all.w;
#else
    ulane first = alternate(load_lanes(p), load_lanes(p + LANES), index & 1);
    if (words == 2)
        return first;
    ulane second = alternate(load_lanes(p + 2 * LANES), load_lanes(p + 3 * LANES), index & 1);
    return alternate(first, second, index >> 1);
#endif
}

INLINE ulane load_component(Buffer buffer, Packing p, Place at, int channel) {
    __global const uchar *row = buffer.top_row + at.y * buffer.pitch;
    int stride = p.planar ? 1 : p.count;
    int words = p.aligned ? p.size * stride / 4 : 0;
    if (words) {
        int byte = channel * p.size;
        ulane word = crosses_side(at)
                         ? load_each_uint(row + byte / 4 * 4, at.x, at.width, words)
                         : load_word((__global const uint *)row + at.x * words, words, byte / 4);
        return (word >> (byte % 4 * 8)) & (0xffffffffu >> (32 - 8 * p.size));
    }
    row += channel * (p.planar ? buffer.channel_pitch : p.size);
    if (stride > 1 || crosses_side(at))
        return p.size == 1   ? load_each_uchar(row, at.x, at.width, stride)
               : p.size == 2 ? load_each_ushort(row, at.x, at.width, stride)
                             : load_each_uint(row, at.x, at.width, stride);
    return p.size == 1   ? WIDE(convert_uint)(load_lanes(row + at.x))
           : p.size == 2 ? WIDE(convert_uint)(load_lanes((__global const ushort *)row + at.x))
                         : load_lanes((__global const uint *)row + at.x);
}

RARE void store_each(__global uchar *first, int size, int stride, int count, ulane bits) {
    uint values[LANES];
    store_lanes(bits, values);
    for (int i = 0; i < count; i++)
        if (size == 1)
            first[i * stride] = (uchar)values[i];
        else if (size == 2)
            ((__global ushort *)first)[i * stride] = (ushort)values[i];
        else
            ((__global uint *)first)[i * stride] = values[i];
}

INLINE void store_words(__global uint *p, int words, ulane a, ulane b, ulane c, ulane d) {
    if (words == 1) {
        store_lanes(a, p);
        return;
    }
#if LANES == 1
    if (words == 2)
        *(__global uint2 *)p = (uint2)(a, b);
    else
        *(__global uint4 *)p = (uint4)(a, b, c, d);
#else
    UNROLL for (int part = 0; part < words; part++) {
        ulane woven = words == 2 ? weave(a, b, part)
                                 : weave(weave(a, c, part / 2), weave(b, d, part / 2), part % 2);
        store_lanes(woven, p + part * LANES);
    }
#endif
}

INLINE void store_component(Buffer buffer, Packing p, Place at, int channel, ulane bits) {
    int stride = p.planar ? 1 : p.count;
    __global uchar *first = buffer.top_row + at.y * buffer.pitch + at.x * stride * p.size +
                            channel * (p.planar ? buffer.channel_pitch : p.size);
    if (LANES > 1 && (stride > 1 || crosses_side(at)))
        store_each(first, p.size, stride, min(LANES, at.width - at.x), bits);
    else if (p.size == 1)
        store_lanes(WIDE(convert_uchar)(bits), first);
    else if (p.size == 2)
        store_lanes(WIDE(convert_ushort)(bits), (__global ushort *)first);
    else
        store_lanes(bits, (__global uint *)first);
}

INLINE void store_components(Buffer buffer, Packing p, Place at, ulane a, ulane b, ulane c,
                             ulane d) {
    int words = p.aligned ? p.size * p.count / 4 : 0;
    if (words && !crosses_side(at)) {
        __global uint *first = (__global uint *)(buffer.top_row + at.y * buffer.pitch);
        if (p.size == 1)
            a |= b << 8 | c << 16 | d << 24;
        if (p.size == 2) {
            a |= b << 16;
            b = c | d << 16;
        }
        store_words(first + at.x * words, words, a, b, c, d);
        return;
    }
    UNROLL for (int channel = 0; channel < p.count; channel++) {
        ulane bits = channel == 0 ? a : channel == 1 ? b : channel == 2 ? c : d;
        store_component(buffer, p, at, channel, bits);
    }
}

// ---- Local tiles: floats, with the channels of a cell `apart`. ----

#define TILE_FUNCTIONS(type, channels, get, put)                                                   \
    INLINE type read_tile_##type(__local const float *cell, int apart) {                           \
        lane c[4];                                                                                 \
        UNROLL for (int i = 0; i < channels; i++) c[i] = load_lanes(cell + i * apart);             \
        return get;                                                                                \
    }                                                                                              \
    INLINE void write_tile_##type(__local float *cell, int apart, type v) {                        \
        lane c[4] = put;                                                                           \
        UNROLL for (int i = 0; i < channels; i++) store_lanes(c[i], cell + i * apart);             \
    }
#define LIST(...)                                                                                  \
    { __VA_ARGS__ }
TILE_FUNCTIONS(lane, 1, c[0], LIST(v))
TILE_FUNCTIONS(vec2, 2, make2(c[0], c[1]), LIST(v.x, v.y))
TILE_FUNCTIONS(vec3, 3, make3(c[0], c[1], c[2]), LIST(v.x, v.y, v.z))
TILE_FUNCTIONS(vec4, 4, make4(c[0], c[1], c[2], c[3]), LIST(v.x, v.y, v.z, v.w))
