// Plots with two logarithmic axes, as inline SVG.
#ifndef CEL_BENCH_REPORT_CHART_H
#define CEL_BENCH_REPORT_CHART_H

#include "bench/report/page.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    const char *title;
    double low, high; // 0 until a point is included
} Axis;

typedef struct {
    Page *page;
    Axis x, y;
    bool shown[SERIES_COLORS + 1]; // which colours the legend needs
} Chart;

// Widens the axes, before chart_open. False for a point that logarithmic axes have no place for.
bool chart_include(Chart *chart, Point point);
void chart_open(Chart *chart);
void chart_line(Chart *chart, Point from, Point to, const char *name);
void chart_dot(Chart *chart, Point point, const char *name);
// A dashed line to compare with, labelled near `from`.
void chart_guide(Chart *chart, Point from, Point to, const char *label);
void chart_close(Chart *chart);

#endif
