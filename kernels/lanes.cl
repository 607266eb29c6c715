// A lane holds one value for each of LANES neighbouring pixels of a row: 1 on GPUs, a vector on
// CPUs. Comparing lanes gives a mask; masks combine with &, | and !.

#if STRICT
#pragma OPENCL FP_CONTRACT OFF
#endif

// Some drivers define `inline` away.
#define INLINE static __attribute__((always_inline))
#define RARE static __attribute__((noinline))
#define UNROLL _Pragma("unroll")

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

#if LANES == 1
#define WIDE(name) name
#define load_lanes(pointer) (*(pointer))
#define store_lanes(value, pointer) (*(pointer) = (value))
#define first_lane(value) (value)
#else
#define WIDE(name) JOIN(name, LANES)
#define store_lanes(value, pointer) WIDE(vstore)(value, 0, pointer)
#define first_lane(value) ((value).s0)
#endif

#if LANES > 1 && defined(__clang__)
// PoCL builds vloadn from pairs, and where two loads overlap, as a stencil's do, its compiler
// shares the pairs rather than joining them up again.
#define LOAD_LANES(space, type)                                                                    \
    INLINE __attribute__((overloadable)) WIDE(type) load_lanes(space const type *pointer) {        \
        typedef WIDE(type) __attribute__((aligned(sizeof(type)), may_alias)) unaligned;            \
        return *(space const unaligned *)pointer;                                                  \
    }
LOAD_LANES(__global, uchar)
LOAD_LANES(__global, ushort)
LOAD_LANES(__global, uint)
LOAD_LANES(__local, float)
LOAD_LANES(__private, uint)
LOAD_LANES(__private, float)
#elif LANES > 1
#define load_lanes(pointer) WIDE(vload)(0, pointer)
#endif

typedef WIDE(float) lane;
typedef WIDE(int) ilane;
typedef WIDE(uint) ulane;
typedef ilane mask;

#define to_lane WIDE(convert_float)
#define to_ilane WIDE(convert_int)
#define as_lane WIDE(as_float)
#define as_ilane WIDE(as_int)
#define as_ulane WIDE(as_uint)

#if LANES == 1
#define LANE_NUMBERS 0
#elif LANES == 4
#define LANE_NUMBERS (int4)(0, 1, 2, 3)
#elif LANES == 8
#define LANE_NUMBERS (int8)(0, 1, 2, 3, 4, 5, 6, 7)
#else
#define LANE_NUMBERS (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#endif

// Compiler builtins stand in for OpenCL calls that CPU drivers are known to lower badly.
#if defined(__has_builtin) && LANES > 1 && defined(__x86_64__)
#define CPU_BUILTIN(name) __has_builtin(name)
#else
#define CPU_BUILTIN(name) 0
#endif

// A stage may return early when no lane needs the rest, if the rest would give the same bits.
INLINE bool some(mask m) {
#if LANES == 1
    return m != 0;
#elif CPU_BUILTIN(__builtin_ia32_cvtd2mask512) && LANES == 16 && defined(__AVX512DQ__)
    return __builtin_ia32_cvtd2mask512(m) != 0;
#elif CPU_BUILTIN(__builtin_ia32_movmskps256) && LANES == 8 && defined(__AVX__)
    return __builtin_ia32_movmskps256(as_lane(m)) != 0;
#else
    return any(m);
#endif
}

INLINE bool none(mask m) {
    return !some(m);
}

INLINE bool every(mask m) {
    return !some(!m);
}

INLINE lane pick(mask m, lane yes, lane no) {
    return m ? yes : no;
}

// Lanes that lie beyond the frame's sides take the value at the side. `x` is where the first lane
// should be, and `computed_x` where it was when `value` was computed.
RARE lane extend_sides(lane value, int x, int computed_x, int width) {
    float computed[LANES], extended[LANES];
    store_lanes(value, computed);
    for (int i = 0; i < LANES; i++)
        extended[i] = computed[clamp(x + i, 0, width - 1) - computed_x];
    return load_lanes(extended);
}

RARE lane gather_each(__global const float *table, ilane index) {
    int indices[LANES];
    float values[LANES];
    store_lanes(index, indices);
    for (int i = 0; i < LANES; i++)
        values[i] = table[indices[i]];
    return load_lanes(values);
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
