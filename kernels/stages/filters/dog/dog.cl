//!DESC Draws lines where the narrow blur is darker than the wide one.
//!INPUT narrow
//!INPUT wide
//!OUTPUT picture float
//!PARAM threshold float 0.004 range=0..1
//!  The difference at which a line begins. Raise it to keep noise down.
//!PARAM gain float 35 range=0..10000
//!  How quickly a line darkens from there.

INLINE lane stage(PIXEL) {
    lane ink = sat(param(gain) * (wide(0, 0) - narrow(0, 0) - param(threshold)));
    return square(1.0f - ink); // from lightness back to light
}
