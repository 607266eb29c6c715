// A lane holds one value for each of LANES neighbouring pixels of a row: 1 on GPUs, a vector on
// CPUs. Comparing lanes gives a mask.

#if STRICT
#pragma OPENCL FP_CONTRACT OFF
#endif

// Lets the compiler merge the constant factors of the functions that start with it.
#if !STRICT && defined(__clang_major__) && __clang_major__ >= 11
#define REGROUP _Pragma("clang fp reassociate(on) contract(fast)")
#else
#define REGROUP
#endif

// Some drivers define `inline` away.
#define INLINE static __attribute__((always_inline))
#define RARE static __attribute__((noinline))
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

#if LANES == 1
#define WIDE(name) name
#else
#define WIDE(name) JOIN(name, LANES)
#endif

typedef WIDE(float) lane;
typedef WIDE(int) ilane;
typedef WIDE(uint) ulane;
typedef ilane mask;

#define as_lane WIDE(as_float)
#define as_ilane WIDE(as_int)
#define as_ulane WIDE(as_uint)
#define to_float(x) ((float)(x))
#define to_int(x) ((int)(x))
#define count_bits(x) ((int)popcount(x))
#define every_lane(x) ((lane)(x))
#define every_ulane(x) ((ulane)(x))

// What GLSL has no pointers for.
#define float_at(pointer, index) (pointer)[index]
#define int_at(pointer, index) (pointer)[index]
#define word_at(pointer, index) (pointer)[index]
#define add_to_int(pointer, index, value) atomic_add((pointer) + (index), value)
#define and_word(pointer, index, bits) atomic_and((pointer) + (index), bits)
#define or_word(pointer, index, bits) atomic_or((pointer) + (index), bits)
#define LOCAL_FLOATS(name, count) __local float name[count]
#define LOCAL_INTS(name, count) __local int name[count]

// Compiler builtins stand in for OpenCL calls that CPU drivers are known to lower badly.
#if defined(__has_builtin) && LANES > 1 && defined(__x86_64__)
#define CPU_BUILTIN(name) __has_builtin(name)
#else
#define CPU_BUILTIN(name) 0
#endif

// A driver may link its own conversions in late, after optimizing around them as unknown calls.
#if CPU_BUILTIN(__builtin_convertvector)
#define converted(type, x) __builtin_convertvector(x, WIDE(type))
#else
#define converted(type, x) WIDE(convert_##type)(x)
#endif
#define to_lane(x) converted(float, x)
#define to_ilane(x) converted(int, x)

INLINE int clamp_int(int x, int low, int high) {
    return x < low ? low : x > high ? high : x;
}
