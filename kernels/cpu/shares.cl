// How the work-groups that walk rows divide a frame. It is cut into blocks of a few rows, numbered
// down one column of tiles after another, and each group starts with an even share of them. Rows
// with lines cost more than empty ones, so a group that has finished takes half of what another has
// left.

enum { FEWEST_BLOCK_ROWS = 8, MOST_BLOCKS = 0xffff, MOST_SHARES_SEARCHED = 64, NO_BLOCK = -1 };

// A share is one word: the next block, and above it the end. All are empty between kernels, so a
// group that has not started has nothing to take.
INLINE uint share_of(uint next, uint end) {
    return end << 16 | next;
}

INLINE int share_end(uint share) {
    return share >> 16;
}

INLINE int blocks_left(uint share) {
    return share_end(share) - (int)(share & 0xffff);
}

// That of the group so many after this one.
INLINE volatile __global uint *share_at(__global uint *shares, int after) {
    return shares + (get_group_id(1) + after) % get_num_groups(1) * SHARE_WORDS;
}

// Columns of one width, in whole vectors, keep less in the cache than wide ones and a remainder.
INLINE int even_width(int width, int columns) {
    return (width + columns * LANES - 1) / (columns * LANES) * LANES;
}

INLINE int rows_a_block(int columns, int rows) {
    return max(rows / (MOST_BLOCKS / columns) + 1, (int)FEWEST_BLOCK_ROWS);
}

INLINE void start_share(__global uint *shares, uint blocks) {
    uint own = get_group_id(1), groups = get_num_groups(1);
    atomic_xchg(share_at(shares, 0), share_of(blocks * own / groups, blocks * (own + 1) / groups));
}

// False if no share is worth the work that it takes to fill the rings anew.
INLINE bool take_over(__global uint *shares, int restart_blocks) {
    for (;;) {
        int busiest = 0;
        uint largest = 0;
        for (int i = 1; i < min((int)get_num_groups(1), (int)MOST_SHARES_SEARCHED); i++) {
            uint seen = atomic_or(share_at(shares, i), 0);
            if (blocks_left(seen) > blocks_left(largest))
                largest = seen, busiest = i;
        }
        int taken = (blocks_left(largest) - restart_blocks) / 2, end = share_end(largest);
        if (taken <= 0)
            return false;
        if (atomic_cmpxchg(share_at(shares, busiest), largest, largest - share_of(0, taken)) ==
            largest) {
            atomic_xchg(share_at(shares, 0), share_of(end - taken, end));
            return true;
        }
    }
}

INLINE int next_block(__global uint *shares, int restart_blocks) {
    for (;;) {
        uint seen = atomic_or(share_at(shares, 0), 0);
        if (blocks_left(seen) == 0 && !take_over(shares, restart_blocks))
            return NO_BLOCK;
        if (blocks_left(seen) > 0 && atomic_cmpxchg(share_at(shares, 0), seen, seen + 1) == seen)
            return seen & 0xffff;
    }
}
