// The mean of a stage over a fixed grid of samples. Its memory holds the result, the sums of the
// columns, then the sums of the slots: one for each pixel of a run on each sampled row.

#define COLUMN_SUMS 4
#define SLOT_SUMS (COLUMN_SUMS + 4 * MEAN_RUN)

INLINE int mean_y(const View *view, int slot) {
    return (2 * (slot / MEAN_RUN) + 1) * view->full_height / (2 * MEAN_ROWS) - view->top;
}

// Each row's runs are shifted, so that the samples do not line up in columns.
INLINE int mean_x(int width, int slot, int run) {
    int sixteenths = 16 * run + slot / MEAN_RUN * 7 % 16;
    return sixteenths * max(width - MEAN_RUN + 1, 0) / (16 * MEAN_RUNS) + slot % MEAN_RUN;
}

INLINE void store_sums(__global float *memory, int slot, vec4 sum) {
    __global float *first = memory + SLOT_SUMS + slot / MEAN_RUN * 4 * MEAN_RUN + slot % MEAN_RUN;
    store_lanes(__global, float, sum.x, first);
    store_lanes(__global, float, sum.y, first + MEAN_RUN);
    store_lanes(__global, float, sum.z, first + 2 * MEAN_RUN);
    store_lanes(__global, float, sum.w, first + 3 * MEAN_RUN);
}

INLINE void add_rows(__global float *memory, int me, int items) {
    for (int column = me; column < 4 * MEAN_RUN; column += items) {
        float sum = 0.0f;
        for (int row = 0; row < MEAN_ROWS; row++)
            sum += memory[SLOT_SUMS + row * 4 * MEAN_RUN + column];
        memory[COLUMN_SUMS + column] = sum;
    }
}

INLINE void add_columns(__global float *memory, int me, int items) {
    for (int channel = me; channel < 4; channel += items) {
        float sum = 0.0f;
        for (int i = 0; i < MEAN_RUN; i++)
            sum += memory[COLUMN_SUMS + channel * MEAN_RUN + i];
        memory[channel] = sum / (MEAN_ROWS * MEAN_RUNS * MEAN_RUN);
    }
}
