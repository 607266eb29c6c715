//!DESC Blends the mean colours of the eight sectors of an ellipse, favouring the most even ones.
//!INPUT roots radius=radius
//!INPUT flow
//!OUTPUT picture float3
//!PARAM radius int 6 range=2..16
//!  Half the ellipse's length, in pixels. The time grows with its square.
//!PARAM stretch float 1 range=0..2
//!  How much the ellipse narrows along an edge. At 0 it stays a disc.
//!PARAM hardness float 2000 range=0..100000
//!  How strongly an uneven sector is shunned. At 0 the filter is a blur.

// Kyprianidis, Semmo, Kang and Doellner, "Anisotropic Kuwahara Filtering with Polynomial Weighting
// Functions", 2010. The ellipse keeps its length here, and weights fall to 0 at its rim.

// The weight of a place in the unit disc, for the sector at k eighths of a turn.
INLINE lane petal(int k, lane u, lane v) {
    lane x = k % 2 == 0 ? u : 0.70710678f * (u + v), y = k % 2 == 0 ? v : 0.70710678f * (v - u);
    lane along = k % 4 < 2 ? x : y, aside = k % 4 < 2 ? y : x;
    return square(greater((k < 4 ? along : -along) + (1.0f / 3.0f - 3.77f * square(aside)), 0.0f));
}

// A colour and its square, whose means give the variance.
INLINE vec4 moments(vec3 c) {
    return join(c, dot3(c, c));
}

INLINE vec4 add_weighted(vec4 sum, vec4 term, lane weight) {
    return join(add_scaled(xyz(sum), xyz(term), weight), sum.w + term.w * weight);
}

INLINE vec3 stage(PIXEL) {
    const int radius = setting(radius);
    vec3 edge = flow(0, 0);
    lane per_length = 1.0f / to_float(radius);
    lane per_width = per_length * square(1.0f + param(stretch) * edge.z);

    // Sectors k and k + 4 are opposite, so they have the same total weight.
    vec4 sums[8];
    lane totals[4];
    UNROLL for (int k = 0; k < 8; k++) {
        sums[k] = add_weighted(join(grey(0.0f), 0.0f), moments(roots(0, 0)), 0.125f);
        totals[k % 4] = 0.125f;
    }

    // Each step takes a pixel and its mirror image, whose weights are the opposite sectors'.
    ROLLED for (int dy = 0; dy < radius; dy++) {
        ROLLED for (int dx = dy == 0 ? 1 : 1 - radius; dx < radius; dx++) {
            if (dx * dx + dy * dy >= radius * radius)
                continue;
            lane u = (edge.x * to_float(dx) + edge.y * to_float(dy)) * per_width;
            lane v = (edge.x * to_float(dy) - edge.y * to_float(dx)) * per_length;
            lane falloff = square(greater(1.0f - square(u) - square(v), 0.0f));
            if (none(falloff > 0.0f))
                continue;
            lane petals[8];
            lane all_petals = 1e-9f;
            UNROLL for (int k = 0; k < 8; k++) {
                petals[k] = petal(k, u, v);
                all_petals += petals[k];
            }
            lane share = falloff / all_petals;
            vec4 ahead = moments(roots(dx, dy)), behind = moments(roots(-dx, -dy));
            UNROLL for (int k = 0; k < 4; k++) {
                lane own = share * petals[k], opposite = share * petals[k + 4];
                sums[k] = add_weighted(add_weighted(sums[k], ahead, own), behind, opposite);
                sums[k + 4] = add_weighted(add_weighted(sums[k + 4], ahead, opposite), behind, own);
                totals[k] += own + opposite;
            }
        }
    }

    vec4 blend = join(grey(0.0f), 0.0f);
    UNROLL for (int k = 0; k < 8; k++) {
        lane each = 1.0f / totals[k % 4];
        vec3 mean = scale(xyz(sums[k]), each);
        lane unevenness =
            limit(param(hardness) * (sums[k].w * each - dot3(mean, mean)), 0.0f, 1e6f);
        blend = add_weighted(blend, join(mean, 1.0f), 1.0f / (1.0f + square(square(unevenness))));
    }
    vec3 c = scale(xyz(blend), 1.0f / blend.w);
    return mul(c, c);
}
