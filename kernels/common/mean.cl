// The mean of a stage over a fixed grid of samples. Its memory holds the result, the sums of the
// columns, then those of each sampled row. A column is one channel of one pixel of a run.

#define MEAN_ROW_SAMPLES (MEAN_RUNS * MEAN_RUN)
#define MEAN_COLUMNS (4 * MEAN_RUN)
#define COLUMN_SUMS 4
#define SLOT_SUMS (COLUMN_SUMS + MEAN_COLUMNS)

INLINE int mean_y(const View *view, int row) {
    return (2 * row + 1) * view->full_height / (2 * MEAN_ROWS) - view->top;
}

// Each row's runs are shifted, so that the samples do not line up in columns.
INLINE int mean_x(int width, int row, int sample) {
    int sixteenths = sample / MEAN_RUN * 16 + row * 7 % 16;
    return sixteenths * max(width - MEAN_RUN + 1, 0) / (16 * MEAN_RUNS) + sample % MEAN_RUN;
}

INLINE void keep_sample(__local float *samples, int sample, vec4 v) {
    write_tile_vec4(samples + sample / MEAN_RUN * MEAN_COLUMNS + sample % MEAN_RUN, MEAN_RUN, v);
}

INLINE void add_runs(__global float *memory, int row, __local const float *samples, int me,
                     int items) {
    for (int column = me * LANES; column < MEAN_COLUMNS; column += items * LANES) {
        lane sum = 0.0f;
        for (int run = 0; run < MEAN_RUNS; run++)
            sum += load_lanes(__local, float, samples + run * MEAN_COLUMNS + column);
        store_lanes(__global, float, sum, memory + SLOT_SUMS + row * MEAN_COLUMNS + column);
    }
}

// For all the work-items of one group.
INLINE void add_rows(__global float *memory, int me, int items) {
    for (int column = me * LANES; column < MEAN_COLUMNS; column += items * LANES) {
        lane sum = 0.0f;
        UNROLL for (int row = 0; row < MEAN_ROWS; row++) sum +=
            load_lanes(__global, float, memory + SLOT_SUMS + row * MEAN_COLUMNS + column);
        store_lanes(__global, float, sum, memory + COLUMN_SUMS + column);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int channel = me; channel < 4; channel += items) {
        float sum = 0.0f;
        for (int i = 0; i < MEAN_RUN; i++)
            sum += float_at(memory, COLUMN_SUMS + channel * MEAN_RUN + i);
        float_at(memory, channel) = sum / to_float(MEAN_ROWS * MEAN_ROW_SAMPLES);
    }
}
