//!DESC Gathers the horizontal cracks above and below a pixel into one word, for `seed` to follow.
//!INPUT cracks radius=0,6 or-zero
//!OUTPUT column-word int
//!COST 12

INLINE ilane stage(PIXEL) {
    ilane word = 0;
    UNROLL for (int i = -WORD_REACH; i < WORD_REACH; i++) word =
        with_crack(word, i, cracks(0, i).y);
    return word;
}
