// The maths that stages are written in, on top of a device's own. This folder is in the stage
// language itself, so every back end shares it.

// The depth of nothing.
#define SKY 1e30f
// An albedo under this in every channel is black. Lossy compression leaves noise around 0.
#define BLACK 0.003f

INLINE bool none(mask m) {
    return !some(m);
}

INLINE ilane ipick(mask m, ilane yes, ilane no) {
    return m ? yes : no;
}

INLINE lane limit(lane x, lane low, lane high) {
    return lesser(greater(x, low), high);
}

INLINE lane sat(lane x) {
    return limit(x, 0.0f, 1.0f);
}

INLINE lane one_if(mask m) {
    return pick(m, 1.0f, 0.0f);
}

// Exact at both ends, however far apart they are: ink keeps its colour over the sun.
INLINE lane lerp(lane from, lane to, lane t) {
    return (from - from * t) + to * t;
}

// Towards zero, for |x| under 2^31.
INLINE lane truncated(lane x) {
    return to_lane(to_ilane(x));
}

INLINE lane square(lane x) {
    return x * x;
}

// A step from 0 to 1 at `edge`, spread over `width`; with no width it is 1 from the edge on.
INLINE lane soft_step(lane x, lane edge, lane width) {
    if (none(magnitude(x - edge) < 0.51f * width))
        return one_if(x >= edge);
    return pick(width > 1e-20f, sat((x - edge) * rough_inverse(width) + 0.5f), one_if(x >= edge));
}

INLINE vec3 grey(lane value) {
    return make3(value, value, value);
}

INLINE vec3 add(vec3 a, vec3 b) {
    return make3(a.x + b.x, a.y + b.y, a.z + b.z);
}

INLINE vec3 sub(vec3 a, vec3 b) {
    return make3(a.x - b.x, a.y - b.y, a.z - b.z);
}

INLINE vec3 mul(vec3 a, vec3 b) {
    return make3(a.x * b.x, a.y * b.y, a.z * b.z);
}

INLINE vec3 scale(vec3 v, lane factor) {
    return mul(v, grey(factor));
}

// a * b + c
INLINE vec3 mul_add(vec3 a, vec3 b, vec3 c) {
    return make3(a.x * b.x + c.x, a.y * b.y + c.y, a.z * b.z + c.z);
}

// a + b * factor
INLINE vec3 add_scaled(vec3 a, vec3 b, lane factor) {
    return make3(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

INLINE vec3 lerp3(vec3 from, vec3 to, lane t) {
    return make3(lerp(from.x, to.x, t), lerp(from.y, to.y, t), lerp(from.z, to.z, t));
}

INLINE vec3 pick3(mask m, vec3 yes, vec3 no) {
    return make3(pick(m, yes.x, no.x), pick(m, yes.y, no.y), pick(m, yes.z, no.z));
}

INLINE vec4 pick4(mask m, vec4 yes, vec4 no) {
    return make4(pick(m, yes.x, no.x), pick(m, yes.y, no.y), pick(m, yes.z, no.z),
                 pick(m, yes.w, no.w));
}

INLINE ivec4 ipick4(mask m, ivec4 yes, ivec4 no) {
    return imake4(ipick(m, yes.x, no.x), ipick(m, yes.y, no.y), ipick(m, yes.z, no.z),
                  ipick(m, yes.w, no.w));
}

INLINE vec3 limit3(vec3 v, lane low, lane high) {
    return make3(limit(v.x, low, high), limit(v.y, low, high), limit(v.z, low, high));
}

INLINE lane dot3(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE lane distance_squared(vec3 a, vec3 b) {
    return dot3(sub(a, b), sub(a, b));
}

INLINE lane inverse_root(lane x) {
    lane guess = rough_inverse_root(x);
    return guess * (1.5f - 0.5f * x * guess * guess); // one step of Newton's
}

INLINE lane inverse_length(vec3 v) {
    return inverse_root(greater(dot3(v, v), 1e-20f));
}

// A vector of no length stays so.
INLINE vec3 unit(vec3 v) {
    return scale(v, inverse_length(v));
}

INLINE lane luma(vec3 color) {
    return dot3(color, make3(0.3f, 0.59f, 0.11f));
}

INLINE lane brightest(vec3 color) {
    return greater(color.x, greater(color.y, color.z));
}

INLINE lane darkest(vec3 color) {
    return lesser(color.x, lesser(color.y, color.z));
}

// 0 at `from` and 1 at `to`, and no further.
INLINE lane fade(lane x, lane from, lane to) {
    return sat((x - from) * (1.0f / (to - from)));
}

INLINE vec3 xyz(vec4 v) {
    return make3(v.x, v.y, v.z);
}

INLINE vec4 join(vec3 v, lane w) {
    return make4(v.x, v.y, v.z, w);
}

// The brightness that the plane `key` holds as a weighted sum.
INLINE lane full_light(vec4 key) {
    return luma(xyz(key)) / key.w;
}

// 0 for what lies far beyond most of the scene, as a skybox does, by the plane `meter`.
INLINE lane foreground(lane depth, vec4 meter) {
    return fade(depth * meter.z, 20.0f, 10.0f);
}

// 1 where a pixel shows one surface. Fog, blur and edges mix several normals into a shorter one.
INLINE lane wholeness(vec3 normal) {
    return fade(dot3(normal, normal), 0.85f, 0.97f);
}

// Depth is one sample. In fog or blur it may miss a surface that a shortened normal shows.
INLINE mask is_sky(lane depth, vec3 normal) {
    return depth >= SKY && magnitude(dot3(normal, normal) - 0.5f) > 0.45f;
}

// A shadow catcher gives a transparent frame no colour, and its shadow as alpha.
INLINE mask is_catcher(vec3 color, lane alpha) {
    return brightest(color) < 1e-4f && alpha < 0.999f;
}

// Which of `count` items a number from 1 selects, repeating: item i for a result just over i.
INLINE lane palette_entry(lane number, int count) {
    lane turns = (lesser(number, 65536.0f) - 0.5f) / to_float(count);
    return (turns - round_down(turns)) * to_float(count);
}
