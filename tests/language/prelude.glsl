// What kernels/gpu and kernels/opencl give a stage, in GLSL. What would reach a frame is only
// declared.
precision highp float;
precision highp int;
layout(local_size_x = 8, local_size_y = 8) in;

#define INLINE
#define UNROLL
#define ROLLED
#define PIXEL ivec2 at
#define HERE at
#define INFINITY uintBitsToFloat(0x7f800000u)

#define lane float
#define ilane int
#define ulane uint
#define mask bool

float to_lane(int x) { return float(x); }
float to_float(int x) { return float(x); }
int to_ilane(float x) { return int(x); }
int to_int(float x) { return int(x); }
float as_lane(int bits) { return intBitsToFloat(bits); }
int as_ilane(float x) { return floatBitsToInt(x); }
int clamp_int(int x, int low, int high) { return clamp(x, low, high); }

vec2 make2(float x, float y) { return vec2(x, y); }
vec3 make3(float x, float y, float z) { return vec3(x, y, z); }
vec4 make4(float x, float y, float z, float w) { return vec4(x, y, z, w); }
ivec2 imake2(int x, int y) { return ivec2(x, y); }
ivec3 imake3(int x, int y, int z) { return ivec3(x, y, z); }
ivec4 imake4(int x, int y, int z, int w) { return ivec4(x, y, z, w); }

bool some(bool m) { return m; }
bool every(bool m) { return m; }
bool everywhere(bool condition) { return condition; }
float pick(bool m, float yes, float no) { return m ? yes : no; }

float lesser(float a, float b) { return min(a, b); }
float greater(float a, float b) { return max(a, b); }
float magnitude(float x) { return abs(x); }
float limit_magnitude(float x, float most) { return clamp(x, -most, most); }
float root(float x) { return sqrt(x); }
float rough_root(float x) { return sqrt(x); }
float rough_inverse(float x) { return 1.0 / x; }
float rough_inverse_root(float x) { return inversesqrt(x); }
float round_down(float x) { return floor(x); }
float log_two(float x) { return log2(x); }
float two_to(float x) { return exp2(x); }
float power(float x, float exponent) { return x > 0.0 ? pow(x, exponent) : 0.0; }
float raised(float x, float exponent) { return exponent == 0.0 ? 1.0 : power(x, exponent); }

const bool ORTHOGRAPHIC = false;
const int REACH = 1, STEP = 1, TAPS_X = 1, TAPS_Y = 1;
float pixel_x();
float pixel_y();
float frame_width();
float frame_height();
int frame_number();
float inside_x(int dx);
float inside_y(int dy);
float pixel_size(float depth);
float depth_step(float depth);
float width_at(vec3 width, float depth);
vec3 to_view(vec3 v);
vec3 from_view(vec3 v);
vec3 to_eye();
