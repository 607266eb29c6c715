// As arithmetic.cl. The host defines CHAINS(X), ROUNDS and the group's size.
layout(binding = 0, r32ui) uniform writeonly restrict uimage2D target;
uniform float factor = 0.5;

#define START(i) float chain##i = float(int(gl_GlobalInvocationID.x) + i);
#define STEP(i) chain##i = chain##i * factor + factor;
#define ADD(i) +chain##i

void main() {
    CHAINS(START)
    for (int pass = 0; pass < ROUNDS; pass++) {
        CHAINS(STEP)
    }
    imageStore(target, ivec2(gl_GlobalInvocationID.xy), uvec4(floatBitsToUint(0.0 CHAINS(ADD))));
}
