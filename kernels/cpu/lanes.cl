// A vector of neighbouring pixels to a lane.

// Each pass over a row is a function of its own, which compiles much faster.
#define ROW static __attribute__((noinline))

#if LANES == 4
#define LANE_NUMBERS (int4)(0, 1, 2, 3)
#elif LANES == 8
#define LANE_NUMBERS (int8)(0, 1, 2, 3, 4, 5, 6, 7)
#else
#define LANE_NUMBERS (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#endif

#define first_lane(value) ((value).s0)

// As wide as an address, or each offset from it would be widened again in every step.
typedef long Column;

// LANES values at a pointer that is aligned for one of them.
#if CPU_BUILTIN(__builtin_expect) // vload and vstore would be split into halves and quarters
typedef lane __attribute__((aligned(4))) loose_float;
typedef ilane __attribute__((aligned(4))) loose_int;
typedef ulane __attribute__((aligned(4))) loose_uint;
typedef WIDE(ushort) __attribute__((aligned(2))) loose_ushort;
typedef WIDE(uchar) __attribute__((aligned(1))) loose_uchar;
#define load_lanes(space, type, pointer) (*(space const loose_##type *)(pointer))
#define store_lanes(space, type, value, pointer) (*(space loose_##type *)(pointer) = (value))
#else
#define load_lanes(space, type, pointer) WIDE(vload)(0, pointer)
#define store_lanes(space, type, value, pointer) WIDE(vstore)(value, 0, pointer)
#endif

// A bit for each lane of a mask, where that is one instruction.
#if CPU_BUILTIN(__builtin_ia32_cvtd2mask512) && LANES == 16 && defined(__AVX512DQ__)
#define native_lane_bits(m) __builtin_ia32_cvtd2mask512(m)
#elif CPU_BUILTIN(__builtin_ia32_movmskps256) && LANES == 8 && defined(__AVX__)
#define native_lane_bits(m) __builtin_ia32_movmskps256(as_lane(m))
#endif

// A stage may return early when no lane needs the rest, if the rest would give the same bits.
INLINE bool some(mask m) {
#ifdef native_lane_bits
    return native_lane_bits(m) != 0;
#else
    return any(m);
#endif
}

INLINE bool every(mask m) {
#ifdef native_lane_bits
    return !some(!m);
#else
    return all(m);
#endif
}

INLINE uint lane_bits(mask m) {
#ifdef native_lane_bits
    return native_lane_bits(m);
#else
    ilane bits = m & ((ilane)1 << LANE_NUMBERS);
#if LANES == 16
    int4 quarter = bits.lo.lo | bits.lo.hi | bits.hi.lo | bits.hi.hi;
#elif LANES == 8
    int4 quarter = bits.lo | bits.hi;
#else
    int4 quarter = bits;
#endif
    return quarter.x | quarter.y | quarter.z | quarter.w;
#endif
}

INLINE int lowest_bit(ulong bits) {
#if CPU_BUILTIN(__builtin_ctzl)
    return __builtin_ctzl(bits);
#else
    return popcount(~bits & (bits - 1));
#endif
}

// The value in the first lane of a mask, or in the last lane if it has none.
INLINE int first_where(mask m, ilane value) {
    int values[LANES];
    store_lanes(__private, int, value, values);
    return values[lowest_bit(lane_bits(m) | 1 << (LANES - 1))];
}

// Lanes that lie beyond the frame's sides take the value at the side. `x` is where the first lane
// should be, and `held_x` where it is in `bits`.
INLINE ulane extend_sides(ulane bits, int x, int held_x, int width) {
    ilane at = x + LANE_NUMBERS;
    at = at < 0 ? 0 : at;
    ilane from = (at < width ? at : width - 1) - held_x;
#if CPU_BUILTIN(__builtin_ia32_permvarsi512) && LANES == 16 && defined(__AVX512F__)
    return as_ulane(__builtin_ia32_permvarsi512(as_ilane(bits), from));
#elif CPU_BUILTIN(__builtin_ia32_permvarsi256) && LANES == 8 && defined(__AVX2__)
    return as_ulane(__builtin_ia32_permvarsi256(as_ilane(bits), from));
#else
    return shuffle(bits, as_ulane(from));
#endif
}

RARE lane gather_each(__global const float *table, ilane index) {
    int indices[LANES];
    float values[LANES];
    store_lanes(__private, int, index, indices);
    for (int i = 0; i < LANES; i++)
        values[i] = table[indices[i]];
    return load_lanes(__private, float, values);
}

INLINE lane gather(__global const float *table, ilane index) {
    if (every(index == first_lane(index)))
        return table[first_lane(index)];
#if CPU_BUILTIN(__builtin_ia32_gathersiv16sf) && LANES == 16 && defined(__AVX512F__)
    return __builtin_ia32_gathersiv16sf((lane)0.0f, (const void *)(size_t)table, index, 0xffff, 4);
#else
    return gather_each(table, index);
#endif
}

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

// Word `index` of pixels of 1, 2 or 4 words.
INLINE ulane load_word(__global const uint *p, int words, int index) {
    if (words == 1)
        return load_lanes(__global, uint, p);
    ulane first =
        alternate(load_lanes(__global, uint, p), load_lanes(__global, uint, p + LANES), index & 1);
    if (words == 2)
        return first;
    ulane second = alternate(load_lanes(__global, uint, p + 2 * LANES),
                             load_lanes(__global, uint, p + 3 * LANES), index & 1);
    return alternate(first, second, index >> 1);
}

INLINE void store_words(__global uint *p, int words, ulane a, ulane b, ulane c, ulane d) {
    if (words == 1) {
        store_lanes(__global, uint, a, p);
        return;
    }
    UNROLL for (int part = 0; part < words; part++) {
        ulane woven = words == 2 ? weave(a, b, part)
                                 : weave(weave(a, c, part / 2), weave(b, d, part / 2), part % 2);
        store_lanes(__global, uint, woven, p + part * LANES);
    }
}
