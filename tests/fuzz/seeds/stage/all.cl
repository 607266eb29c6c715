//!DESC Every declaration.
//!INPUT color radius=taps,1 optional unless=light when=mode
//!INPUT seed radius=step or-skip
//!INPUT depth radius=reach
//!OUTPUT seed float
//!FLOOD
//!NEEDS view
//!DISABLED
//!COST 12 taps
//!USES s.enabled
//!PARAM gain float 0.5 range=-2..2
//!  Help with `code` and a | bar.
//!PARAM tint color #ff8040
//!PARAM sun.direction vector 0 0 1
//!PARAM width width 2px 1% range=0..8
//!PARAM steps floats 0.25 0.5
//!PARAM palette colors #ff0000, 1 1 0
//!PARAM taps int 3 range=0..8
//!PARAM soft bool false
//!PARAM mode choice(fill|outline) fill
//!PARAM lut lut two-band
//!PARAM paper image none
#define TWO 2
__constant float weights[2] = {1, 2}; /* "text" */
INLINE lane stage(PIXEL) {
    return seed(STEP, 0) * TWO;
}
