//!DESC Gathers the vertical cracks left and right of a pixel into one word, for `seed` to follow.
//!INPUT cracks radius=6,0 or-zero
//!OUTPUT row-word int
//!COST 12

INLINE ilane stage(PIXEL) {
    ilane word = 0;
    UNROLL for (int i = -WORD_REACH; i < WORD_REACH; i++) word =
        with_crack(word, i, cracks(i, 0).x);
    return word;
}
