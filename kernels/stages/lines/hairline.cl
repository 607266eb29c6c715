//!DESC How much of a pixel is covered by something too thin for the depth, as filtered normals show.
//!INPUT suspects or-zero int
//!INPUT normal radius=4 or-skip
//!OUTPUT hairline half
//!COST 20

// The least mixed of four normals in one direction, and its mixture.
INLINE vec4 flank(PIXEL, mask mixed, int dx, int dy) {
    vec4 best = make4(0.0f, 0.0f, 0.0f, 1.0f);
    ROLLED for (int i = 1; i <= 4; i++) {
        vec3 n = normal(i * dx, i * dy);
        best = pick4(mixture(n) < best.w - 0.01f, make4(n.x, n.y, n.z, mixture(n)), best);
        if (none(mixed && best.w > 0.01f))
            break;
    }
    return best;
}

// A wire's normals average to this length, at about a right angle to what is behind it.
#define WIRE 0.785f

// Fog shortens normals and does not turn them, so that counts for little.
INLINE lane coverage(vec3 normal, vec3 behind) {
    normal = add_scaled(normal, behind, 0.6f * (dot3(behind, behind) - dot3(normal, behind)));
    return rough_root(distance_squared(normal, behind) *
                      rough_inverse(0.16f * dot3(behind, behind) + square(WIRE)));
}

INLINE lane width_across(PIXEL, int x, int y, int dx, int dy, vec3 behind) {
    lane width = 0.0f;
    ROLLED for (int i = -1; i <= 1; i++) width += coverage(normal(x + i * dx, y + i * dy), behind);
    return width;
}

// A thin thing has the same plain surface on both sides, and unlike noise it goes on.
INLINE lane ridge(PIXEL, mask mixed, int dx, int dy) {
    vec4 a = flank(HERE, mixed, -dx, -dy), b = flank(HERE, mixed, dx, dy);
    vec3 first = make3(a.x, a.y, a.z), second = make3(b.x, b.y, b.z);
    lane alike = sat(2.0f - 8.0f * rough_root(distance_squared(first, second)));
    lane plain =
        alike * sat(1.25f - 25.0f * lesser(a.w, b.w)) * sat(1.5f - 10.0f * greater(a.w, b.w));
    if (none(mixed && plain > 0.0f))
        return 0.0f;
    vec3 behind = lerp3(first, second, 0.5f);
    lane going = lesser(width_across(HERE, -dy, -dx, dx, dy, behind),
                        width_across(HERE, dy, dx, dx, dy, behind));
    return plain * sat(10.0f * going - 1.0f) * coverage(normal(0, 0), behind);
}

INLINE lane stage(PIXEL) {
    mask mixed = (suspects(0, 0) & SUSPECT_MIXED) != 0;
    if (none(mixed))
        return 0.0f;
    lane most = 0.0f;
    FOR_EACH_AXIS(dx, dy) {
        most = greater(most, ridge(HERE, mixed, dx, dy));
    }
    return pick(mixed, sat(most), 0.0f);
}
