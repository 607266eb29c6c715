//!DESC Gathers the horizontal cracks above and below a pixel into one word, for `seed` to follow.
//!INPUT cracks radius=0,6 or-zero
//!OUTPUT column-word float
//!COST 12

INLINE lane stage(PIXEL) {
    lane word = 0.0f;
    UNROLL for (int i = -WORD_REACH; i < WORD_REACH; i++) word =
        with_crack(word, i, cracks(0, i).y);
    return word;
}
