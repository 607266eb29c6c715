// A run is four neighbouring pixels of a row, which one work-item moves 16 bytes at a time. Its
// pixels have one or two words each.

// A half for each word, whose elements 0 to 5 are the run and a pixel to each side.
typedef uint16 Run;

INLINE bool moves_whole(__global const uchar *first, Place start) {
    return ((uint)(size_t)first & 15) == 0 && start.x + 4 <= start.width;
}

INLINE uint2 load_beside(__global const uchar *first, Packing p, int dx) {
    __global const uint *own = (__global const uint *)first + dx * words_of(p);
    return (uint2)(load_word(own, words_of(p), 0), load_word(own, words_of(p), 1));
}

// Whatever no stage reads is never loaded.
INLINE Run load_run(Buffer buffer, Packing p, Place start, int dy, int height) {
    int y = dy < 0 ? max(start.y + dy, 0) : dy > 0 ? min(start.y + dy, height - 1) : start.y;
    int room = start.width - 1 - start.x;
    __global const uchar *first = address_of(buffer, p, start.x, y, 0);
    uint8 both;
    if (!moves_whole(first, start)) {
        both = (uint8)(load_beside(first, p, 0), load_beside(first, p, min(1, room)),
                       load_beside(first, p, min(2, room)), load_beside(first, p, min(3, room)));
    } else if (words_of(p) == 1) {
        both = (*(__global const uint4 *)first).xxyyzzww;
    } else {
        both = (uint8)(((__global const uint4 *)first)[0], ((__global const uint4 *)first)[1]);
    }
    uint2 left = load_beside(first, p, -min(start.x, 1));
    uint2 right = load_beside(first, p, min(4, room));
    return (Run)(left.x, both.even, right.xxx, left.y, both.odd, right.yyy);
}

INLINE uint bits_if(bool wanted, uint bits) {
    return -(uint)wanted & bits;
}

// Where a stage's offset is no constant, LLVM turns a chain of choices into an array in memory.
INLINE uint element_of(uint8 v, int dx) {
    return bits_if(dx == -1, v.s0) | bits_if(dx == 0, v.s1) | bits_if(dx == 1, v.s2) |
           bits_if(dx == 2, v.s3) | bits_if(dx == 3, v.s4) | bits_if(dx == 4, v.s5);
}

INLINE uint2 pixel_among(Run above, Run own, Run below, Place start, Place at) {
    int dx = at.x - start.x, dy = at.y - start.y;
    Run row = dy < 0 ? above : dy > 0 ? below : own;
    return (uint2)(element_of(row.lo, dx), element_of(row.hi, dx));
}

INLINE vec4 decode_words(uint2 words, int kind, Packing p) {
    float c[4];
    UNROLL for (int i = 0; i < 4; i++) {
        int byte = i % p.count * p.size;
        uint bits = component_in(byte < 4 ? words.x : words.y, byte, p.size);
        c[i] = kind >= RGB10A2 || i < p.count ? decode(kind, i, bits) : 0.0f;
    }
    return make4(c[0], c[1], c[2], c[3]);
}

INLINE uint differing_words(uint2 a, uint2 b, Packing p, int channels) {
    return (a.x ^ b.x) | (channels * p.size > 4 ? a.y ^ b.y : 0);
}

// A run to be stored has each pixel's two words side by side. Its format is not a packed one.
INLINE void encode_into(uint8 *run, int dx, int kind, Packing p, vec4 v) {
    uint a = encode(kind, 0, v.x), b = encode(kind, 1, v.y);
    join_components(p, &a, &b, encode(kind, 2, v.z), encode(kind, 3, v.w));
    uint2 words = (uint2)(a, b);
    *run = (uint8)(dx == 0 ? words : run->s01, dx == 1 ? words : run->s23,
                   dx == 2 ? words : run->s45, dx == 3 ? words : run->s67);
}

INLINE void store_run(Buffer buffer, Packing p, Place start, uint8 run) {
    __global uchar *first = address_of(buffer, p, start.x, start.y, 0);
    if (!moves_whole(first, start)) {
        UNROLL for (int dx = 0; dx < 4; dx++, run = run.s23456701) {
            if (start.x + dx < start.width)
                store_words((__global uint *)first + dx * words_of(p), words_of(p), run.s0, run.s1,
                            0, 0);
        }
    } else if (words_of(p) == 1) {
        *(__global uint4 *)first = run.even;
    } else {
        ((__global uint4 *)first)[0] = run.lo;
        ((__global uint4 *)first)[1] = run.hi;
    }
}
