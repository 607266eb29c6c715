// Between the bits of a stored component and its value. `kind` is a constant at every call.

// Without this, LLVM compares the halves themselves, one lane at a time. PoCL 6, which comes with a
// later Clang, aborts on inline assembly in a kernel's own body.
#if defined(__clang_major__) && __clang_major__ <= 15
#define KEEP_AS_FLOATS(operand) __asm__("" : operand)
#else
#define KEEP_AS_FLOATS(operand)
#endif

INLINE lane half_to_float(ulane bits) {
#if CPU_BUILTIN(__builtin_ia32_vcvtph2ps512_mask) && LANES == 16 && defined(__AVX512F__)
    short16 halves = as_short16(converted(ushort, bits));
    lane value = __builtin_ia32_vcvtph2ps512_mask(halves, (lane)0.0f, 0xffff, 4);
    KEEP_AS_FLOATS("+v"(value));
    return value;
#elif CPU_BUILTIN(__builtin_ia32_vcvtph2ps256) && LANES == 8 && defined(__F16C__)
    lane value = __builtin_ia32_vcvtph2ps256(as_short8(converted(ushort, bits)));
    KEEP_AS_FLOATS("+x"(value));
    return value;
#else
    WIDE(ushort) halves = converted(ushort, bits);
    return WIDE(vload_half)(0, (const half *)&halves);
#endif
}

INLINE ulane float_to_half(lane value) {
#if CPU_BUILTIN(__builtin_ia32_vcvtps2ph512_mask) && LANES == 16 && defined(__AVX512F__)
    short16 halves = __builtin_ia32_vcvtps2ph512_mask(value, 0, (short16)0, 0xffff);
    return converted(uint, as_ushort16(halves));
#elif CPU_BUILTIN(__builtin_ia32_vcvtps2ph256) && LANES == 8 && defined(__F16C__)
    return converted(uint, as_ushort8(__builtin_ia32_vcvtps2ph256(value, 0)));
#else
    WIDE(ushort) halves;
    WIDE(vstore_half)(value, 0, (half *)&halves);
    return converted(uint, halves);
#endif
}

// Signed conversions are single instructions where unsigned ones may not be.
INLINE lane small_to_float(ulane bits) {
    return to_lane(as_ilane(bits));
}

INLINE ulane quantize(lane value, float low, float high) {
    return as_ulane(to_ilane(limit(value, low, high) + (0.5f - low)) + (int)low);
}

// A packed format's `bits` are its whole word.
INLINE lane decode(int kind, int channel, ulane bits) {
    REGROUP
    switch (kind) {
    case SRGB8:
    case UNORM8: {
        lane code = small_to_float(bits);
        return kind == SRGB8 && channel < 3 ? srgb8_to_linear(code) : code * (1.0f / 255.0f);
    }
    case UNORM16:
        return small_to_float(bits) * (1.0f / 65535.0f);
    case SNORM8:
        return greater(to_lane(as_ilane(bits << 24) >> 24) * (1.0f / 127.0f), -1.0f);
    case SNORM16:
        return greater(to_lane(as_ilane(bits << 16) >> 16) * (1.0f / 32767.0f), -1.0f);
    case HALF:
        return half_to_float(bits);
    case FLOAT:
        return as_lane(bits);
    case UINT32:
        return to_lane(bits);
    case RGB10A2:
        return channel == 3 ? small_to_float(bits >> 30) * (1.0f / 3.0f)
                            : small_to_float(bits & (1023u << (10 * channel))) *
                                  (1.0f / (1023 << (10 * channel)));
    case RG11B10F: // halves with no sign and a shorter mantissa
        return half_to_float(channel < 2 ? ((bits >> (11 * channel)) & 2047u) << 4
                                         : bits >> 22 << 5);
    case DEPTH24:
        return small_to_float(bits >> 8) / 16777215.0f;
    default:
        return small_to_float(bits);
    }
}

// A packed format's bits come back in their place in the word.
INLINE ulane encode(int kind, int channel, lane value) {
    switch (kind) {
    case SRGB8:
    case UNORM8:
        if (kind == SRGB8 && channel < 3)
            return as_ulane(to_ilane(linear_to_srgb8(sat(value))));
        return quantize(value * 255.0f, 0.0f, 255.0f);
    case UNORM16:
        return quantize(value * 65535.0f, 0.0f, 65535.0f);
    case SNORM8:
        return quantize(value * 127.0f, -127.0f, 127.0f) & 0xffu;
    case SNORM16:
        return quantize(value * 32767.0f, -32767.0f, 32767.0f) & 0xffffu;
    case UINT8:
    case UINT16:
    case UINT32:
        return quantize(value, 0.0f, kind == UINT8 ? 255.0f : kind == UINT16 ? 65535.0f : 2e9f);
    case HALF:
        return float_to_half(limit(value, -65504.0f, 65504.0f));
    case RGB10A2: {
        float top = channel < 3 ? 1023.0f : 3.0f;
        return quantize(value * top, 0.0f, top) << (10 * channel);
    }
    case RG11B10F: {
        ulane bits = float_to_half(limit(value, 0.0f, 64512.0f));
        return channel < 2 ? (bits + 8u) >> 4 << (11 * channel) : (bits + 16u) >> 5 << 22;
    }
    case DEPTH24:
        return min(quantize(value * 16777215.0f, 0.0f, 16777215.0f), 0xffffffu) << 8;
    default:
        return as_ulane(value);
    }
}

// Channels that the format lacks are never used, and cost nothing.
INLINE vec4 read_buffer(Buffer buffer, int kind, Packing p, Place at) {
    lane c[4];
    UNROLL for (int i = 0; i < 4; i++) {
        bool stored = kind >= RGB10A2 || i < p.count;
        c[i] = stored ? decode(kind, i, load_component(buffer, p, at, i % p.count)) : (lane)0.0f;
    }
    return make4(c[0], c[1], c[2], c[3]);
}

INLINE void write_buffer(Buffer buffer, int kind, Packing p, Place at, vec4 v) {
    ulane first = encode(kind, 0, v.x);
    if (kind == RGB10A2 || kind == RG11B10F)
        first |= encode(kind, 1, v.y) | encode(kind, 2, v.z);
    if (kind == RGB10A2)
        first |= encode(kind, 3, v.w);
    store_components(buffer, p, at, first, encode(kind, 1, v.y), encode(kind, 2, v.z),
                     encode(kind, 3, v.w));
}

// For 32-bit components.
INLINE ivec4 read_whole_buffer(Buffer buffer, int kind, Packing p, Place at) {
    ilane c[4];
    UNROLL for (int i = 0; i < 4; i++) c[i] = as_ilane(load_component(buffer, p, at, i % p.count));
    return imake4(c[0], c[1], c[2], c[3]);
}

INLINE void write_whole_buffer(Buffer buffer, int kind, Packing p, Place at, ivec4 v) {
    store_components(buffer, p, at, as_ulane(v.x), as_ulane(v.y), as_ulane(v.z), as_ulane(v.w));
}
