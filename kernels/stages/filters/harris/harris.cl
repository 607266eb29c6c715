//!DESC Harris and Stephens's response: positive at corners, and negative along edges.
//!INPUT sxx
//!INPUT syy
//!INPUT sxy
//!OUTPUT picture float
//!PARAM k float 0.04 range=0..0.25
//!  How much an edge counts against a corner.
//!PARAM gain float 2000 range=0..1000000
//!  Multiplies the response, which is too faint to see as it is.

INLINE lane stage(PIXEL) {
    lane determinant = sxx(0, 0) * syy(0, 0) - square(sxy(0, 0)), trace = sxx(0, 0) + syy(0, 0);
    return param(gain) * (determinant - param(k) * square(trace));
}
