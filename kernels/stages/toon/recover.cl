//!DESC Lighting recovered as colour over albedo, and how much the surface tells of the frame's light.
//!INPUT color or-skip
//!INPUT albedo or-skip
//!INPUT depth
//!INPUT emission optional
//!INPUT normal optional
//!INPUT alpha optional
//!OUTPUT lighting half4

// A channel that the surface hardly reflects shows sheen, not light, and follows the others.
#define light_in(i) (mean + (c.i - a.i * mean) * (a.i / square(greater(a.i, weak))))

// On a dark surface, or in fog, much would pass for light that is none.
INLINE vec4 stage(PIXEL) {
    vec3 c = limit3(sub(color(0, 0), emission(0, 0)), 0.0f, 6e4f), a = albedo(0, 0);
    lane mean = dot3(c, a) / (dot3(a, a) + 1e-10f), weak = 0.25f * brightest(a) + 1e-5f;
    lane tells = square(sat(5.0f * luma(a))) * (has(normal) ? wholeness(normal(0, 0)) : 1.0f);
    vec3 light = limit3(make3(light_in(x), light_in(y), light_in(z)), 0.0f, 6e4f);
    return join(light, pick(depth(0, 0) < SKY, tells * sat(alpha(0, 0)), 0.0f));
}
