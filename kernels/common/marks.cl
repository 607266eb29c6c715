// Planes that are zero almost everywhere, between kernels. Each has a mark for every pixel that is
// not zero, 32 of a row to a word. Only marked pixels are stored and loaded, and a kernel that
// walks a list visits only the pixels near them.

INLINE int words_in_row(int width) {
    return (width + 31) / 32;
}

INLINE int word_of(Place at) {
    return at.y * words_in_row(at.width) + (at.x >> 5);
}

INLINE bool is_marked(__global const uint *marks, Place at) {
    return (word_at(marks, word_of(at)) >> (at.x & 31) & 1u) != 0u;
}

INLINE void set_mark(__global uint *marks, Place at) {
    or_word(marks, word_of(at), 1u << (at.x & 31));
}

// Pixels from `left` up to `right`, and from `top` up to `bottom`.
typedef struct {
    int left, top, right, bottom;
} Area;

INLINE Area area_of(int left, int top, int right, int bottom) {
    Area area;
    area.left = left, area.top = top, area.right = right, area.bottom = bottom;
    return area;
}

INLINE int words_across(Area area) {
    return words_in_row(area.right) - (area.left >> 5);
}

INLINE int words_in_area(Area area) {
    return words_across(area) * (area.bottom - area.top);
}

// The first pixel of the area's word number `i`.
INLINE Place start_of_word(Area area, int i, int width) {
    int across = words_across(area);
    return place_at(((area.left >> 5) + i % across) * 32, area.top + i / across, width, true);
}

INLINE uint bits_in_area(Area area, Place start) {
    return (0xffffffffu << max(area.left - start.x, 0)) &
           (0xffffffffu >> max(start.x + 32 - area.right, 0));
}

// For all the work-items of a group. Its tile may share words with the next.
INLINE void clear_marks(__global uint *marks, Area area, int width, int me, int items) {
    for (int i = me; i < words_in_area(area); i += items) {
        Place start = start_of_word(area, i, width);
        and_word(marks, word_of(start), ~bits_in_area(area, start));
    }
}

// A bit for each of the 32 pixels from `start` on that has a mark within the radius.
INLINE uint marks_near(__global const uint *marks, Place start, int height, int radius_x,
                       int radius_y) {
    int pitch = words_in_row(start.width), own = start.x >> 5, aside = words_in_row(radius_x);
    uint found = 0u;
    for (int word = max(own - aside, 0); word < min(own + aside + 1, pitch); word++) {
        uint column = 0u;
        for (int y = max(start.y - radius_y, 0); y < min(start.y + radius_y + 1, height); y++)
            column |= word_at(marks, y * pitch + word);
        int apart = 32 * (word - own), last = min(apart + radius_x, 31);
        for (int shift = max(apart - radius_x, -31); column != 0u && shift <= last; shift++)
            found |= column << max(shift, 0) >> max(-shift, 0);
    }
    return found;
}

// A list is its length, and then each pixel's row and column in the area, as two halves of a word.
INLINE void append_pixels(__local int *list, Area area, Place start, uint bits) {
    bits &= bits_in_area(area, start);
    if (bits == 0u)
        return;
    int end = add_to_int(list, 0, count_bits(bits));
    for (; bits != 0u; bits &= bits - 1u)
        int_at(list, ++end) =
            (start.y - area.top) << 16 | (start.x - area.left + count_bits((bits - 1u) & ~bits));
}

INLINE Place listed_pixel(__local const int *list, int i, Area area, int width) {
    int entry = int_at(list, 1 + i);
    return place_at(area.left + (entry & 0xffff), area.top + (entry >> 16), width, true);
}
