//!DESC Flat highlights, from the light in the scene that the albedo cannot explain.
//!INPUT picture
//!INPUT color radius=1 or-skip
//!INPUT albedo radius=1 or-skip
//!INPUT emission radius=1 optional
//!INPUT depth
//!INPUT key
//!OUTPUT picture half3
//!PARAM threshold float 0.32 range=0..1000
//!  How much light beyond the diffuse makes a highlight, with 1 for full light.
//!PARAM color color 1.2 range=0..100
//!  Of highlights.
//!COST 24

// The white that is left when the albedo explains as much as it can. It may claim several times
// the full light, as a pool of light in a dark scene has that much.
INLINE lane beyond_diffuse(PIXEL, int dx, int dy) {
    vec3 light = scale(sub(color(dx, dy), emission(dx, dy)), 1.0f / key(0, 0));
    vec3 albedo = albedo(dx, dy);
    lane diffuse = lesser(brightest(light) * rough_inverse(brightest(albedo) + 1e-6f), 4.0f);
    lane white = darkest(light) - darkest(albedo) * diffuse;
    // A lamp with no emission pass may be of any hue.
    lane glare = brightest(light) - brightest(albedo) * diffuse - 1.0f;
    return lesser(greater(white, glare), 3.0f * param(threshold));
}

// A quick test, free of division, that there can be half a highlight's worth of that.
INLINE mask may_shine(PIXEL) {
    vec3 light = has(emission) ? sub(color(0, 0), emission(0, 0)) : color(0, 0),
         albedo = albedo(0, 0);
    lane least = 0.5f * param(threshold) * key(0, 0), most = brightest(albedo);
    return (darkest(light) - least) * most > darkest(albedo) * brightest(light) ||
           brightest(light) - least > 4.0f * key(0, 0) * most;
}

INLINE vec3 stage(PIXEL) {
    vec3 picture = picture(0, 0);
    mask glint = may_shine(HERE) && brightest(albedo(0, 0)) >= BLACK && depth(0, 0) < SKY;
    if (none(glint))
        return picture;

    vec3 scene = color(0, 0);
    lane centre = beyond_diffuse(HERE, 0, 0);
    lane left = beyond_diffuse(HERE, -1, 0), right = beyond_diffuse(HERE, 1, 0);
    lane above = beyond_diffuse(HERE, 0, -1), below = beyond_diffuse(HERE, 0, 1);
    // A lone bright pixel is noise, so a highlight needs its neighbours' support.
    lane shine =
        lesser(0.2f * (left + right + above + below + centre), lesser(left + right, above + below));
    lane slope = 0.6f * root(square(right - left) + square(below - above));
    lane highlight = soft_step(shine, param(threshold), lesser(slope, param(threshold)));
    // What is far from white keeps its hue.
    lane peak = greater(brightest(scene), 1e-20f);
    vec3 hue = lerp3(scale(scene, 1.0f / peak), grey(1.0f), sat(3.0f * darkest(scene) / peak));
    return pick3(glint, lerp3(picture, mul(param(color), hue), highlight), picture);
}
