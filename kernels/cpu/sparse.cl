// Rings of planes that are zero almost everywhere. Beside each vector of cells lies a flag: a word
// with a bit for each lane that is not zero. A stage with an `or-zero` input visits only the
// vectors that have flags within its radius.

// Empties `rows` rows that are `pitch` apart, as far as `width`.
INLINE void clear_cells(__local void *first, int rows, int pitch, int width) {
    for (int row = 0; row < rows; row++)
        for (int x = 0; x < width; x += LANES)
            store_lanes(__local, int, (ilane)0, (__local int *)first + row * pitch + x);
}

INLINE void clear_flags(__local uint *first, int count) {
    for (int i = 0; i < count; i++)
        first[i] = 0;
}

// False if the cells need no writing, as they are zero and stay so.
INLINE bool renew_flag(__local uint *flag, ulane bits) {
    uint old = *flag;
    *flag = lane_bits(bits != 0);
    return (*flag | old) != 0;
}

// For LANES vectors from the one of `flag` on: the flags up to `radius` pixels to either side.
INLINE ulane flags_within(__local const uint *flag, int radius) {
    ulane found = load_lanes(__local, uint, flag);
    UNROLL for (int i = 0; i < (radius + LANES - 1) / LANES; i++) {
        int lanes = clamp_int(radius - i * LANES, 0, LANES);
        found |= load_lanes(__local, uint, flag - 1 - i) >> (LANES - lanes);
        found |= load_lanes(__local, uint, flag + 1 + i) & ((1u << lanes) - 1);
    }
    return found;
}
