// Reads every texel of its inputs, and writes four bytes a pixel, as fast as the device can.
// The host defines:
//   INPUTS(X)  X(name, unit, bytes a pixel) for each input, a view of it as unsigned integers
//   SIZE       of the frame
//   RUN        how many rows an invocation takes
// and the group's size.

#define DECLARE(name, unit, bytes) layout(binding = unit) uniform usampler2D name;
INPUTS(DECLARE)
layout(binding = 0, r32ui) uniform writeonly restrict uimage2D target;

// What a texel adds to the sum of its plane's 32-bit words, which the host can check.
uint share(uvec4 texel, int bytes, int index) {
    return bytes == 16  ? texel.x + texel.y + texel.z + texel.w
           : bytes == 8 ? texel.x + texel.y
                        : texel.x << (index * bytes & 3) * 8;
}

#define GATHER(name, unit, bytes) sum += share(texelFetch(name, at, 0), bytes, at.y * SIZE.x + at.x);

void main() {
    for (int row = 0; row < RUN; row++) {
        ivec2 at = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, RUN) + ivec2(0, row);
        if (any(greaterThanEqual(at, SIZE)))
            return;
        uint sum = 0u;
        INPUTS(GATHER)
        imageStore(target, at, uvec4(sum));
    }
}
