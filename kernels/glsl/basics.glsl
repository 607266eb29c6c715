// What kernels/gpu and kernels/opencl give a stage, in GLSL. A lane is one pixel.
precision highp float;
precision highp int;

#define NOTHING
#define INLINE
#define ROW
#define REGROUP
#define UNROLL
#define ROLLED
#define INFINITY uintBitsToFloat(0x7f800000u)

#define lane float
#define ilane int
#define ulane uint
#define mask bool
#define LANE_NUMBERS 0
#define first_lane(value) (value)

#define to_lane(x) float(x)
#define to_float(x) float(x)
#define every_lane(x) float(x)
#define to_ilane(x) int(x)
#define to_int(x) int(x)
#define count_bits(x) bitCount(x)
#define every_ulane(x) uint(x)
#define to_vec4(v) vec4(v)
float as_lane(int bits) { return intBitsToFloat(bits); }
int as_ilane(float x) { return floatBitsToInt(x); }
uint as_ulane(float x) { return floatBitsToUint(x); }
uint as_ulane(int x) { return uint(x); }
#define clamp_int(x, low, high) clamp(x, low, high)

#define make2 vec2
#define make3 vec3
#define make4 vec4
#define imake2 ivec2
#define imake3 ivec3
#define imake4 ivec4

#define some(m) (m)
#define every(m) (m)
#define everywhere(condition) (condition)
#define pick(m, yes, no) mix(float(no), float(yes), m)

#define lesser(a, b) min(a, b)
#define greater(a, b) max(a, b)
#define magnitude(x) abs(x)
#define root(x) sqrt(x)
#define rough_root(x) sqrt(x)
#define rough_inverse(x) (1.0 / (x))
#define rough_inverse_root(x) inversesqrt(x)
#define round_down(x) floor(x)
#define log_two(x) log2(x)
#define two_to(x) exp2(clamp(x, -126.0, 126.0))
float limit_magnitude(float x, float most) { return min(max(x, -most), most); }
float power(float x, float exponent) { return pick(x > 0.0, exp2(min(exponent * log2(x), 126.0)), 0.0); }
float raised(float x, float exponent) { return pick(exponent == 0.0, 1.0, power(x, exponent)); }
