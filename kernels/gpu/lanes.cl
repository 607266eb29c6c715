// One pixel to a lane. kernels/cpu/lanes.cl says what each of these is for.

#define ROW INLINE
#define LANE_NUMBERS 0
#define first_lane(value) (value)
#define load_lanes(space, type, pointer) (*(pointer))
#define store_lanes(space, type, value, pointer) (*(pointer) = (value))
#define extend_sides(bits, x, held_x, width) (bits)
#define gather(table, index) ((table)[index])

typedef int Column;

INLINE bool some(mask m) {
    return m != 0;
}

INLINE bool every(mask m) {
    return m != 0;
}

// One wide load, which the reads of the other words share.
INLINE uint load_word(__global const uint *p, int words, int index) {
    uint4 all = words == 1   ? (uint4)*p
                : words == 2 ? (*(__global const uint2 *)p).xyxy
                             : *(__global const uint4 *)p;
    return index == 0 ? all.x : index == 1 ? all.y : index == 2 ? all.z : all.w;
}

INLINE void store_words(__global uint *p, int words, uint a, uint b, uint c, uint d) {
    if (words == 1)
        *p = a;
    else if (words == 2)
        *(__global uint2 *)p = (uint2)(a, b);
    else
        *(__global uint4 *)p = (uint4)(a, b, c, d);
}
