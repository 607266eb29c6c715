// The kinds of stored component, and sRGB's curve.

// As cel_component.
enum {
    UNORM8 = 1,
    SRGB8,
    SNORM8,
    UINT8,
    UNORM16,
    SNORM16,
    UINT16,
    HALF,
    UINT32,
    FLOAT,
    RGB10A2,
    RG11B10F,
    DEPTH24
};

// Minimax polynomials: decoding is within 0.011% of the value, and encoding within 0.19 of 255.
INLINE lane srgb8_to_linear(lane code) {
    const float u = 1.0f / 255.0f, u2 = u * u, u4 = u2 * u2;
    lane c2 = code * code;
    lane low = 0.000857196173f + code * (0.0350804624f * u);
    lane middle = 0.490753188f * u2 + code * (0.810140886f * u2 * u);
    lane high =
        -0.630524077f * u4 + code * (0.417110609f * u4 * u) + c2 * (-0.123527054f * u4 * u2);
    return pick(code <= 10.3f, code * (u / 12.92f), low + c2 * (middle + c2 * high));
}

// Half a code high, so that truncating it rounds.
INLINE lane linear_to_srgb8(lane c) {
    lane s = rough_root(c);
    lane even = -8.93668767f + c * (-240.953173f + c * -78.9467908f);
    lane odd = 369.219042f + c * 214.927162f;
    return pick(c <= 0.0031308f, c * 3294.6f + 0.5f, even + s * odd);
}

INLINE lane linear_to_srgb(lane c) {
    return pick(c <= 0.0031308f, c * 12.92f, 1.055f * power(c, 1.0f / 2.4f) - 0.055f);
}

// For a plane whose format does not say that it is sRGB, or says so wrongly.
INLINE vec4 from_display(vec4 v) {
    return make4(srgb8_to_linear(255.0f * v.x), srgb8_to_linear(255.0f * v.y),
                 srgb8_to_linear(255.0f * v.z), v.w);
}

INLINE vec4 to_display(vec4 v) {
    return make4(linear_to_srgb(v.x), linear_to_srgb(v.y), linear_to_srgb(v.z), v.w);
}
