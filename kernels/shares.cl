// Rows with lines cost more than empty ones, so a work-group that has walked its own rows takes
// over half of what another has left. A share is one word: the next row, and above it the end.
// Every share is empty between kernels, so a group that has not started has nothing to take.

enum { ROWS_A_CLAIM = 8, MOST_SHARES_SEARCHED = 64 };

INLINE uint share_of(int next, int end) {
    return (uint)end << 16 | (uint)next;
}

INLINE int share_end(uint share) {
    return share >> 16;
}

INLINE int rows_left(uint share) {
    return share_end(share) - (int)(share & 0xffff);
}

INLINE volatile __global uint *share_at(__global uint *shares, int group) {
    return shares + group * SHARE_WORDS;
}

// The end of a few more rows that are now the caller's, or 0 if the share is used up.
INLINE int claim_rows(volatile __global uint *share) {
    for (;;) {
        uint seen = atomic_or(share, 0), rest = seen + min(rows_left(seen), ROWS_A_CLAIM);
        if (atomic_cmpxchg(share, seen, rest) == seen)
            return rest == seen ? 0 : rest & 0xffff;
    }
}

typedef struct {
    int column, top, bottom;
} Walk;

INLINE Walk first_walk(int first, int end) {
    int rows = (end - first + get_num_groups(1) - 1) / get_num_groups(1);
    int top = first + get_group_id(1) * rows;
    Walk walk = {get_group_id(0), top, min(top + rows, end)};
    return walk;
}

// An empty walk if no share is worth the `start` rows' work that it takes to fill the rings anew.
INLINE Walk take_over(__global uint *shares, int own, int start) {
    int groups = get_num_groups(0) * get_num_groups(1);
    for (;;) {
        int busiest = 0;
        uint largest = 0;
        for (int i = 1; i < min(groups, MOST_SHARES_SEARCHED); i++) {
            int group = (own + i) % groups;
            uint seen = atomic_or(share_at(shares, group), 0);
            if (rows_left(seen) > rows_left(largest))
                largest = seen, busiest = group;
        }
        int rows = max(rows_left(largest) - start, 0) / 2;
        Walk walk = {busiest % (int)get_num_groups(0), share_end(largest) - rows,
                     share_end(largest)};
        if (!rows || atomic_cmpxchg(share_at(shares, busiest), largest,
                                    largest - share_of(0, rows)) == largest)
            return walk;
    }
}
