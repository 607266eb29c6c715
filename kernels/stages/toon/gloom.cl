//!DESC The share of the frame that lies in deep darkness, as at night.
//!MEAN
//!INPUT lighting channels=4 or-skip
//!INPUT key
//!OUTPUT gloom float

INLINE lane stage(PIXEL) {
    return lighting(0, 0).w * fade(luma(xyz(lighting(0, 0))) / full_light(key(0, 0)), 0.16f, 0.08f);
}
