//!DESC Counts the specks beside a pixel in its row, for `sift`.
//!INPUT grain radius=4,0 or-zero
//!OUTPUT grain int
//!COST 10

INLINE ilane stage(PIXEL) {
    ilane sum = grain(0, 0);
    UNROLL for (int i = 1; i <= 4; i++) sum +=
        (grain(-i, 0) & SPECK_BITS) + (grain(i, 0) & SPECK_BITS);
    return sum;
}
